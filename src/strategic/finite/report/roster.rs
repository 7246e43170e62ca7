//! The names of players and actions.

use crate::formula::Value;
use crate::num::{self, Rational};
use crate::strategic::finite::engine::Game;

/// A profile with more entries than this has its repeats counted.
const SPELLED_OUT: usize = 8;

#[derive(Debug, Clone, Default)]
pub struct Roster {
    pub names: Vec<String>,
    pub labels: Vec<Vec<String>>,
    numbers: Vec<Vec<Option<Rational>>>,
}

impl Roster {
    pub fn of(game: &Game) -> Roster {
        let players = game.players.iter();
        Roster {
            names: players.clone().map(|player| player.name.clone()).collect(),
            labels: players.clone().map(|player| player.actions.iter().map(Value::to_string).collect()).collect(),
            numbers: players.map(|player| player.actions.iter().map(Value::to_rational).collect()).collect(),
        }
    }

    pub fn shape(&self) -> Vec<usize> {
        self.labels.iter().map(Vec::len).collect()
    }

    pub fn label(&self, player: usize, action: usize) -> &str {
        &self.labels[player][action]
    }

    pub fn labels_at(&self, profile: &[usize]) -> Vec<&str> {
        profile.iter().enumerate().map(|(player, &action)| self.label(player, action)).collect()
    }

    /// `(T, L)`
    pub fn profile(&self, profile: &[usize]) -> String {
        Roster::tuple(&self.labels_at(profile))
    }

    /// `(T, L)`, or with many players `(Call, Wait for 49 players)`.
    pub fn tuple<T: AsRef<str> + PartialEq>(entries: &[T]) -> String {
        let run = |run: &[T]| match run.len() {
            count if count > 2 && entries.len() > SPELLED_OUT => format!("{} for {count} players", run[0].as_ref()),
            count => vec![run[0].as_ref(); count].join(", "),
        };
        format!("({})", entries.chunk_by(|a, b| a == b).map(run).collect::<Vec<_>>().join(", "))
    }

    /// A set of actions, with evenly spaced numbers shortened to `5..10` or `0..3 by 1/2`.
    pub fn runs(&self, player: usize, actions: &[usize]) -> Vec<String> {
        let number = |action: usize| self.numbers[player][action].as_ref();
        let step =
            |pair: &[usize]| Some(number(*pair.get(1)?)? - number(pair[0])?).filter(|step| *step > num::integer(0));
        let mut runs = Vec::new();
        let mut rest = actions;
        while let Some(&first) = rest.first() {
            let stride = step(rest);
            let length = 1 + rest.windows(2).take_while(|pair| stride.is_some() && step(pair) == stride).count();
            let span = || format!("{}..{}", self.label(player, first), self.label(player, rest[length - 1]));
            let (text, used) = match stride {
                Some(stride) if stride == num::integer(1) && length >= 3 => (span(), length),
                Some(stride) if length >= 5 => (format!("{} by {stride}", span()), length),
                _ => (self.label(player, first).to_owned(), 1),
            };
            runs.push(text);
            rest = &rest[used..];
        }
        runs
    }
}
