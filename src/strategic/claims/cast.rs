//! The names in a game that an answer may use.

use itertools::Itertools;

use crate::formula::{Scope, Text, Value, plain};
use crate::strategic::finite;

/// What must be known of a game to read claims about it.
#[derive(Debug, Clone, Default)]
pub struct Cast {
    pub names: Vec<String>,
    pub variables: Vec<String>,
    /// For each player, the number of actions, if they are all labels.
    pub labelled: Vec<Option<usize>>,
    /// For each player, the actions that are labels, in lower case.
    labels: Vec<Vec<String>>,
    scope: Scope,
    pub is_finite: bool,
    /// The `[let]` names that have a value at a profile.
    pub lets: Vec<String>,
    /// The game is 2 x 2, and leaves `p` and `q` free to be the probabilities of the first actions.
    pub has_p_and_q: bool,
}

/// The probabilities of player 1's and player 2's first action.
pub const PROBABILITIES: [&str; 2] = ["p", "q"];

impl Cast {
    /// From each player's name and variable.
    pub fn new<'a>(players: impl Iterator<Item = (&'a String, &'a String)>, scope: &Scope) -> Cast {
        let (names, variables): (Vec<_>, Vec<_>) = players.map(|(name, own)| (name.clone(), own.clone())).unzip();
        let lets = scope.named_values().into_iter().map(|(name, _)| name).collect();
        let labels = vec![Vec::new(); names.len()];
        Cast {
            labelled: vec![None; names.len()],
            labels,
            scope: scope.clone(),
            is_finite: false,
            names,
            variables,
            lets,
            has_p_and_q: false,
        }
    }

    pub fn of_finite(game: &finite::engine::Game) -> Cast {
        let mut cast = Cast::new(game.players.iter().map(|player| (&player.name, &player.variable)), &game.scope);
        for (labelled, player) in cast.labelled.iter_mut().zip(&game.players) {
            let are_labels = player.actions.iter().all(|action| matches!(action, Value::Label(_)));
            *labelled = are_labels.then_some(player.actions.len());
        }
        for (labels, player) in cast.labels.iter_mut().zip(&game.players) {
            let label =
                |action: &Value| if let Value::Label(label) = action { Some(label.to_lowercase()) } else { None };
            labels.extend(player.actions.iter().filter_map(label));
        }
        let is_free = |name: &&str| game.scope.definition_of(name).is_none() && cast.by_variable(name).is_none();
        let has_p_and_q = game.shape() == [2, 2] && PROBABILITIES.iter().all(is_free);
        Cast { has_p_and_q, is_finite: true, ..cast }
    }

    pub fn players(&self) -> Vec<&str> {
        self.names.iter().map(String::as_str).collect()
    }

    /// The player whose variable this is, also when written as `q_1` or `q1*`.
    pub fn by_variable(&self, written: &str) -> Option<usize> {
        let wanted = bare(written);
        let exact = self.variables.iter().position(|variable| variable == written);
        exact.or_else(|| self.variables.iter().position(|variable| bare(variable) == wanted))
    }

    /// The player that a variable, a name or `Player 2` stands for.
    pub fn player(&self, written: &str) -> Option<usize> {
        let wanted = bare(written).to_lowercase();
        let by_name = || self.names.iter().position(|name| bare(name).to_lowercase() == wanted);
        let by_number = || wanted.strip_prefix("player").and_then(|number| self.numbered(number));
        self.by_variable(written).or_else(by_name).or_else(by_number)
    }

    /// The player that `s1`, `P2`, `Firm 1` or `Row` stands for, unless the game has its own use for the name.
    pub fn by_custom(&self, written: &str) -> Option<usize> {
        let name = bare(written);
        if self.lets.contains(&name) || self.could_be_label(written) {
            return None;
        }
        let lower = name.to_lowercase();
        let stem = lower.trim_end_matches(|c: char| c.is_ascii_digit());
        match stem.trim_end_matches("player") {
            "row" if self.names.len() == 2 && stem == lower => Some(0),
            "column" | "col" if self.names.len() == 2 && stem == lower => Some(1),
            "s" | "σ" | "sigma" | "firm" => self.by_subscript(&name),
            // With numbers for actions, `P1` may be a price; and `p1` may be the probability of a first action.
            "p" if name.starts_with('P') && self.labelled.iter().all(Option::is_some) => self.by_subscript(&name),
            _ => self.variables.iter().position(|variable| bare(variable).to_lowercase() == lower),
        }
    }

    /// Whether this is a letter that stands for no number in the game.
    pub fn is_free(&self, written: &str) -> bool {
        let is_letter = written.chars().exactly_one().is_ok_and(char::is_alphabetic);
        let is_unknown = || self.scope.on_paper().compile(&Text::new("", written)).is_err();
        is_letter && !self.is_finite && self.by_variable(written).is_none() && (self.is_stem(written) || is_unknown())
    }

    /// Whether some label starts like this.
    pub fn could_be_label(&self, written: &str) -> bool {
        let wanted = written.to_lowercase();
        self.labels.iter().flatten().any(|label| label.starts_with(&wanted))
    }

    /// The place among a player's labels of the one that is, or alone starts with, this text.
    pub fn label(&self, player: usize, written: &str) -> Option<usize> {
        let wanted = written.to_lowercase();
        let labels = &self.labels[player];
        let begun = || labels.iter().positions(|label| label.starts_with(&wanted)).exactly_one().ok();
        labels.iter().position(|label| *label == wanted).or_else(begun).filter(|_| !wanted.is_empty())
    }

    /// The player whose number ends a name such as `u2` or `BR_1`.
    pub fn by_subscript(&self, written: &str) -> Option<usize> {
        self.numbered(bare(written).trim_start_matches(char::is_alphabetic))
    }

    /// The player whose probability `p` or `q` is.
    pub fn by_probability(&self, written: &str) -> Option<usize> {
        PROBABILITIES.iter().position(|name| self.has_p_and_q && *name == bare(written))
    }

    /// Whether this is what all the variables share, as `q` or `q_i` is for `q1` and `q2`.
    pub fn is_stem(&self, written: &str) -> bool {
        let wanted = bare(written);
        let fits = |stem: &str| wanted == stem || wanted.strip_suffix('i') == Some(stem);
        self.scope.equals_stem().is_some_and(fits)
            || self.variables.iter().all(|variable| fits(bare(variable).trim_end_matches(|c: char| c.is_ascii_digit())))
    }

    fn numbered(&self, digits: &str) -> Option<usize> {
        digits.parse::<usize>().ok()?.checked_sub(1).filter(|&player| player < self.names.len())
    }
}

/// A name without spaces, the marks of a subscript, or the star or raised letters of an equilibrium value.
pub fn bare(name: &str) -> String {
    let unstarred = name.chars().map(plain).collect::<String>();
    let is_tag = |raised: &str| raised.chars().all(|c| c.is_alphabetic() || "(){}* ".contains(c));
    let unstarred =
        unstarred.split_once('^').filter(|(_, raised)| is_tag(raised)).map_or(&*unstarred, |(name, _)| name);
    let unstarred = unstarred.trim_end_matches(['*', '^', ' ']);
    unstarred.chars().filter(|c| !c.is_whitespace() && !"_{}".contains(*c)).collect()
}
