//! How the text speaks of histories, information sets and formulas.

use itertools::Itertools;

use crate::document::{Document, Line, math, prose, series, tuple};
use crate::extensive::Extensive;
use crate::extensive::engine::audit::{Cause, Fault};
use crate::extensive::engine::pieces::Piece;
use crate::extensive::engine::{Tree, amount};
use crate::formula::Value;
use crate::region::{Clause, Region, Space};

/// The longest history that is written out, and the most sets of one player whose descriptions are compared.
const MOST_LABELS: usize = 12;
const MOST_COMPARED: usize = 200;
const MOST_SETS_SHOWN: usize = 12;

impl Extensive {
    /// "(In, Share)", with the middle of a long one left out.
    pub fn history(&self, node: usize) -> String {
        let labels = self.tree.history(node);
        if labels.len() <= MOST_LABELS {
            return tuple(labels);
        }
        let gap = format!("... {} more ...", labels.len() - 8);
        tuple([&labels[..5], &[&gap], &labels[labels.len() - 3..]].concat())
    }

    pub fn subgame(&self, root: usize) -> String {
        if root == 0 { "the whole game".into() } else { format!("the subgame after {}", self.history(root)) }
    }

    pub fn mover(&self, set: usize) -> &str {
        &self.tree.players[self.tree.mover(set)]
    }

    /// A set's histories, and the places at which all have the same label, if all are short and equally long.
    fn aligned(&self, set: usize) -> Option<(Vec<Vec<&str>>, Vec<bool>)> {
        let is_short = |node| self.tree.ancestors(node).nth(MOST_LABELS).is_none();
        let histories = self.tree.members(set).map(|node| is_short(node).then(|| self.tree.history(node)));
        let histories: Vec<_> = histories.collect::<Option<_>>()?;
        let length = histories.iter().map(Vec::len).all_equal_value().ok()?;
        let common = (0..length).map(|place| histories.iter().map(|history| history[place]).all_equal()).collect();
        Some((histories, common))
    }

    /// What the mover knows at a set, which may not tell it from her others.
    fn knowledge(&self, set: usize) -> String {
        let Some((histories, common)) = self.aligned(set) else {
            let histories: Vec<_> = self.tree.members(set).take(4).map(|node| self.history(node)).collect();
            return if histories.len() < 4 {
                format!("after {}", histories.join(" or "))
            } else {
                format!("at {}", self.title(set))
            };
        };
        let own = self.typed.iter().position(|&player| player == self.tree.mover(set));
        let seen: Vec<_> =
            (self.typed.len()..common.len()).filter(|&place| common[place]).map(|place| histories[0][place]).collect();
        match (own.map(|place| histories[0][place]), seen.is_empty()) {
            (Some(own), true) => format!("as type {own}"),
            (Some(own), false) => format!("as type {own} after {}", tuple(seen)),
            (None, false) => format!("after {}", tuple(seen)),
            (None, true) => "at the start".into(),
        }
    }

    /// "after In", "as type Weak" or "at the start".
    pub fn place(&self, set: usize) -> String {
        let known = self.knowledge(set);
        let mut own = self.tree.sets_of(self.tree.mover(set));
        let is_clear = self.tree.members(set).len() == 1 && self.typed.is_empty()
            || own.len() <= MOST_COMPARED && own.all(|other| other == set || self.knowledge(other) != known);
        if is_clear { known } else { format!("at {}", self.title(set)) }
    }

    /// "set 3 (@bet)".
    pub fn title(&self, set: usize) -> String {
        format!("set {}{}", set + 1, self.tree.set_name(set).map(|name| format!(" (@{name})")).unwrap_or_default())
    }

    /// A name for each node of a set: what tells it from the others.
    pub fn cases(&self, set: usize) -> Vec<String> {
        let Some((histories, common)) = self.aligned(set) else {
            return self.tree.members(set).map(|node| self.history(node)).collect();
        };
        let differing = |history: &Vec<&str>| tuple(history.iter().zip(&common).filter(|it| !it.1).map(|it| it.0));
        histories.iter().map(differing).collect()
    }

    /// Says back who knows what, since a forgotten `@name` gives a valid but different game.
    pub fn knowledge_summary(&self) -> Document {
        let tree = &*self.tree;
        let mut document = Document::default();
        let hidden: Vec<_> = (0..tree.set_count()).filter(|&set| tree.members(set).len() > 1).collect();
        let payoffs = format!("Payoffs are in the order {}.", tuple(&tree.players[..tree.players.len().min(8)]));
        let payoffs = if (2..=8).contains(&tree.players.len()) { format!(" {payoffs}") } else { String::new() };
        if hidden.is_empty() {
            document.paragraph(format!("Every mover sees all that came before.{payoffs}"));
            return document;
        }
        document.paragraph(format!("A mover sees all that came before, except as follows.{payoffs}"));
        let blindness = |&set: &usize| {
            let name = tree.set_name(set).map(|name| format!(", @{name}")).unwrap_or_default();
            let cases = if tree.members(set).len() <= 64 {
                series(&self.cases(set), "and", 4)
            } else {
                format!("{} histories", tree.members(set).len())
            };
            let place = if self.knowledge(set) == "at the start" {
                String::new()
            } else {
                format!(", {},", self.knowledge(set))
            };
            format!("{}{place} cannot tell {cases} apart (set {}{name}).", self.mover(set), set + 1)
        };
        let shown = if hidden.len() > MOST_SETS_SHOWN { MOST_SETS_SHOWN / 2 } else { hidden.len() };
        let rest = (shown < hidden.len()).then(|| format!("There are {} more such sets.", hidden.len() - shown));
        document.bullets(hidden[..shown].iter().map(blindness).chain(rest));
        if let Some(set) = tree.forgetful_set() {
            let (name, title) = (self.mover(set), self.title(set));
            document.paragraph(format!(
                "At {title}, {name} has forgotten something that she knew or did, so recall is not perfect."
            ));
        }
        document
    }

    /// What is wrong with a profile, in a sentence.
    pub fn fault(&self, fault: &Fault, names: &Names, is_believing: bool) -> Line {
        let name = self.mover(fault.set);
        let place = self.place(fault.set);
        match &fault.cause {
            Cause::Gain { changes, gain } => {
                let change =
                    |&(set, action): &(usize, usize)| format!("{} {}", self.tree.actions(set)[action], self.place(set));
                let changes = match changes[..] {
                    [(set, action)] if self.tree.first_member(set) == fault.root => {
                        self.tree.actions(set)[action].clone()
                    }
                    _ => series(&changes.iter().take(6).map(change).collect::<Vec<_>>(), "and", 6),
                };
                let is_start = changes.is_empty() || fault.root == 0 && self.tree.first_member(fault.set) == 0;
                let setting = match fault.root {
                    _ if is_believing && self.tree.members(fault.set).len() > 1 => "Given the beliefs".to_owned(),
                    _ if is_start => "At the start".to_owned(),
                    _ if is_believing && self.tree.first_member(fault.set) != fault.root => {
                        "From that point on".to_owned()
                    }
                    0 => "Against the others' play".to_owned(),
                    root => format!("In {}", self.subgame(root)),
                };
                prose![format!("{setting}, {name} gains "), names.math(gain), format!(" by playing {changes}.")]
            }
            Cause::Bayes(beliefs) => {
                let beliefs = names.lottery(&self.cases(fault.set), beliefs);
                prose![format!("By Bayes' rule, {name}'s belief {place} must be "), beliefs, "."]
            }
            Cause::NoBelief => format!("No belief makes {name}'s play {place} a best reply.").into(),
        }
    }
}

pub fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// Writes formulas, with short letters for the free names of one piece.
pub struct Names<'a> {
    pub space: &'a Space,
    letters: Vec<(&'a str, &'static str)>,
}

impl<'a> Names<'a> {
    pub fn new(space: &'a Space) -> Names<'a> {
        Names { space, letters: Vec::new() }
    }

    pub fn of_piece(space: &'a Space, tree: &Tree, piece: &Piece) -> Names<'a> {
        let mixes =
            (0..tree.set_count()).take_while(|_| !piece.profile.is_pure()).flat_map(|set| piece.profile.mix(tree, set));
        let values = mixes.chain(piece.beliefs.iter().flatten().cloned()).filter(|value| !amount::is_known(value));
        let free = values.flat_map(|value| amount::ratfn(&value).variables()).filter(|&var| space.is_action(var));
        let is_unused = |letter: &&str| !space.names()[..space.symbol_count()].iter().any(|symbol| symbol == letter);
        let mut odds = ["p", "q", "r", "s", "x", "y", "z"].into_iter().filter(is_unused);
        let mut beliefs = ["μ", "ν", "λ", "κ", "θ"].into_iter().filter(is_unused);
        let letter = |var: usize| {
            let name = space.names()[var].as_str();
            Some((name, if name.starts_with('p') { odds.next()? } else { beliefs.next()? }))
        };
        Names { space, letters: free.sorted().dedup().filter_map(letter).collect() }
    }

    fn renamed(&self, formula: &str) -> String {
        let is_word = |c: &char| c.is_alphanumeric() || *c == '_';
        let rename = |token: String| {
            self.letters.iter().find(|(name, _)| *name == token).map_or(token.clone(), |it| it.1.into())
        };
        formula.chars().chunk_by(is_word).into_iter().map(|(_, token)| rename(token.collect())).collect()
    }

    pub fn text(&self, value: &Value) -> String {
        if let Value::Symbolic(formula) = value {
            self.renamed(&self.space.formula(formula))
        } else {
            value.to_string()
        }
    }

    pub fn math(&self, value: &Value) -> Line {
        math(self.text(value)).into()
    }

    pub fn payoffs(&self, payoffs: &[Value]) -> Line {
        let entries = Line::join(payoffs.iter().map(|payoff| self.math(payoff)), ", ");
        if payoffs.len() == 1 { entries } else { prose!["(", entries, ")"] }
    }

    /// "Call", or "Call (2/3) or Fold (1/3)".
    pub fn lottery(&self, labels: &[String], odds: &[Value]) -> Line {
        let possible: Vec<_> = labels.iter().zip(odds).filter(|(_, odds)| !amount::is_zero(odds)).collect();
        match possible[..] {
            [(label, _)] => label.into(),
            _ => Line::series(possible.iter().map(|(label, odds)| prose![*label, " (", self.math(odds), ")"]), "or"),
        }
    }

    pub fn clauses(&self, region: &Region) -> Vec<Clause> {
        let renamed = |it: Clause| Clause { subject: self.renamed(&it.subject), bound: self.renamed(&it.bound), ..it };
        if region.is_everything() { Vec::new() } else { self.space.clauses(region).into_iter().map(renamed).collect() }
    }
}
