//! What a name means in a scope, and what to say when it means nothing.

use super::builtin::{BUILTINS, Builtin};
use super::scope::{Content, Entry};
use super::{Scope, Value};
use crate::diagnostic::{self, Error};

pub enum Binding<'a> {
    Entry(&'a Entry),
    Const(Value),
    /// `i`
    OwnNumber(usize),
    /// An input by its own name, such as `q1`.
    Input(usize),
    /// An input by its role: `me` or `other`.
    Role(usize),
    /// A list of inputs, such as `q` for `q1` and `q2`.
    Inputs(Vec<usize>),
    /// `others` or `everyone`.
    Crowd {
        except: Option<usize>,
    },
}

const GAME_NAMES: [&str; 6] = ["me", "other", "others", "everyone", "i", "n"];

impl Scope {
    pub(super) fn lookup(&self, name: &str) -> Option<Binding<'_>> {
        self.as_spelled(name).or_else(|| self.is_on_paper.then(|| self.respelled(name)).flatten())
    }

    fn respelled(&self, name: &str) -> Option<Binding<'_>> {
        let joined = name.replace('_', "");
        let (stem, number) = joined.split_at(joined.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let stems = [Some(stem.to_owned()), other_spelling(stem)].into_iter().flatten();
        stems
            .flat_map(|stem| [format!("{stem}{number}"), format!("{stem}_{number}")])
            .find_map(|name| self.as_spelled(&name))
    }

    fn as_spelled(&self, name: &str) -> Option<Binding<'_>> {
        let input = || self.inputs.iter().position(|input| input == name).map(Binding::Input);
        let constant =
            || self.constants.iter().find(|(key, _)| key == name).map(|(_, value)| Binding::Const(value.clone()));
        (!self.inputs_are_actions)
            .then(input)
            .flatten()
            .or_else(constant)
            .or_else(|| self.entry(name).map(Binding::Entry))
            .or_else(input)
            .or_else(|| self.built_in(name))
            .or_else(|| self.stem(name).map(Binding::Inputs))
    }

    /// The inputs that are named `name` followed by 1, 2 and so on.
    pub(super) fn stem(&self, name: &str) -> Option<Vec<usize>> {
        let mut slots = Vec::new();
        for (slot, input) in self.inputs.iter().enumerate() {
            if input.strip_prefix(name).is_some_and(|number| number == (slots.len() + 1).to_string()) {
                slots.push(slot);
            }
        }
        (slots.len() > 1).then_some(slots)
    }

    fn built_in(&self, name: &str) -> Option<Binding<'_>> {
        let actor = self.player.filter(|_| self.inputs_are_actions);
        Some(match name {
            "true" | "false" => Binding::Const((name == "true").into()),
            "n" => Binding::Const(Value::Int(self.players? as i64)),
            "i" => Binding::OwnNumber(self.player? + 1),
            "me" if self.equals.is_some() => Binding::Input(0),
            "me" => Binding::Role(actor?),
            "other" if self.inputs.len() == 2 => Binding::Role(1 - actor?),
            "others" => Binding::Crowd { except: Some(actor?) },
            "everyone" if self.inputs_are_actions => Binding::Crowd { except: None },
            _ => return None,
        })
    }

    /// Whether the name means something other than a list of inputs.
    pub(super) fn has_single(&self, name: &str) -> bool {
        self.lookup(name).is_some_and(|binding| !matches!(binding, Binding::Inputs(_)))
    }

    /// How to write `e_i` or `cj`, a player's own or the other's entry.
    fn subscript_advice(&self, name: &str) -> Option<String> {
        let stem = name.strip_suffix(['i', 'j'])?.trim_end_matches('_');
        let is_own = name.ends_with('i');
        match self.lookup(stem) {
            Some(Binding::Inputs(_)) if is_own => {
                Some(format!("write `{stem}[i]` or `me` for the player's own action"))
            }
            Some(Binding::Inputs(_)) => {
                Some("write `other` for the other's action, or `others` for the list of theirs".into())
            }
            Some(Binding::Entry(Entry { content: Content::Value(Value::List(_)), .. })) if is_own => {
                Some(format!("write `{stem}[i]`"))
            }
            None if is_own && self.has_single(&format!("{stem}1")) => {
                Some(format!("write `[{stem}1, {stem}2][i]`, with an entry for each player"))
            }
            None if name.contains('_') && self.inputs_are_actions => Some(format!(
                "for the actions, write `me` and `other`, or set `variable = \"{stem}\"` and write `{stem}[i]`"
            )),
            _ => None,
        }
    }

    pub(super) fn unknown_name(&self, name: &str, locals: &[String]) -> Error {
        let error = Error::input(format!("unknown name `{name}`"));
        let is_known = |name: &str| locals.iter().any(|local| local == name) || self.has_single(name);
        let own = self.entries.list.iter().map(|entry| &entry.name).chain(self.constants.iter().map(|(name, _)| name));
        let names = locals.iter().chain(self.inputs.iter()).chain(own).map(String::as_str);
        let names =
            names.chain(GAME_NAMES.into_iter().filter(|name| is_known(name))).chain(BUILTINS.map(|pair| pair.0));
        let mut halves = name.char_indices().skip(1).take(40).map(|(at, _)| name.split_at(at));
        match name {
            _ if Builtin::named(name).is_some() => {
                Error::input(format!("`{name}` is a function")).with_help(format!("write `{name}(...)`"))
            }
            "inf" | "infinity" | "nan" => Error::input(format!("`{name}` is not a number that a formula can use"))
                .with_help("only an end of an `interval` may be infinite"),
            "other" if self.inputs_are_actions && self.player.is_some() => {
                error.with_help("`other` needs exactly two players; `others` is the list of the others' actions")
            }
            _ if let Some(spelling) = other_spelling(name).filter(|spelling| is_known(spelling)) => {
                error.with_help(format!("this game spells it `{spelling}`"))
            }
            "others" | "everyone" if self.equals.is_some() => {
                Error::unsupported(format!("with n players, `{name}` may stand only in `sum`, `mean`, `min` or `max`"))
            }
            _ if self.equals_stem() == Some(name) => error.with_help(format!(
                "with n players, write `me` for a player's own action, and `sum({name})` for the total"
            )),
            _ if let Some(advice) = self.subscript_advice(name) => error.with_help(advice),
            _ if name.contains('_') && is_known(&name.replace('_', "")) => {
                error.with_help(format!("this game spells it `{}`", name.replace('_', "")))
            }
            _ if name.starts_with("argmax") || name.starts_with("max_") => {
                error.with_help("write just the payoff; each player is taken to maximise it")
            }
            "scoring" => error.with_help("`scoring` belongs in `moves`, as in `n - k scoring k for k in 1..3`"),
            "range" => error.with_help("write a range as `1..n`, with both ends included"),
            "enumerate" | "zip" => error.with_help("count through the places, as in `a[j] for j in 1..len(a)`"),
            "elif" => error.with_help("write `else if`"),
            "mod" => error.with_help("write the remainder as `a % b`"),
            "sin" | "cos" | "tan" => {
                Error::unsupported(format!("`{name}` has no exact value, and all arithmetic here is exact"))
                    .with_help("for an approximation, write the payoffs as decimals in a `matrix`")
            }
            _ if GAME_NAMES.contains(&name) => {
                error.with_help(format!("`{name}` has a meaning only in a player's formula"))
            }
            _ => match (halves.find(|&(a, b)| is_known(a) && is_known(b)), diagnostic::closest(name, names)) {
                (Some((a, b)), _) => error.with_help(format!("for a product, write `{a} * {b}`")),
                (_, Some(likely)) => error.with_help(format!("did you mean `{likely}`?")),
                _ if self.inputs.is_empty() || self.inputs.len() > 6 || self.equals.is_some() => {
                    error.with_help(format!("define it under [parameters] or list it in `symbols`, or write '{name}' for a label"))
                }
                _ => error.with_help(format!(
                    "the variables are {}; define other names under [parameters] or in `symbols`, and quote a label, as in '{name}'",
                    self.inputs.join(", ")
                )),
            },
        }
    }
}

/// A Greek letter's name for the letter, or the letter for its name.
fn other_spelling(name: &str) -> Option<String> {
    const NAMES: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho \
        varsigma sigma tau upsilon phi chi psi omega";
    ('α'..='ω')
        .map(String::from)
        .zip(NAMES.split(' '))
        .find_map(|(letter, word)| if name == word { Some(letter) } else { (name == letter).then(|| word.to_owned()) })
}
