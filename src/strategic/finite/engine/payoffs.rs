//! Reading numeric payoffs, wherever the game keeps them.

use std::borrow::Cow;

use nalgebra::DMatrix;

use super::{Game, Payoff, next_profile, profile_index};
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::formula::{Evaluator, ROWS, Value};
use crate::limits::Budget;
use crate::linalg::Meter;
use crate::num::{self, Rational};

/// Bounds the memory of a game held as tables, as a share of the `profiles` limit.
const TABLE_SHARE: usize = 5;

/// Every player's actions, where all are machine words.
pub struct WordActions(Vec<Vec<i64>>);

impl WordActions {
    pub fn of(game: &Game) -> Option<WordActions> {
        game.players
            .iter()
            .map(|player| player.actions.iter().map(Value::as_word).collect())
            .collect::<Option<_>>()
            .map(WordActions)
    }
}

/// Reads one player's payoffs.
pub struct Reader<'a> {
    game: &'a Game,
    player: usize,
    shape: Vec<usize>,
    evaluator: Option<Evaluator<'a>>,
    /// The profile being read, as indices and as the evaluator's two kinds of input.
    profile: Vec<usize>,
    values: Vec<Value>,
    words: Vec<i64>,
    budget: &'a Budget,
    meter: Meter<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(game: &'a Game, player: usize, budget: &'a Budget) -> Reader<'a> {
        let evaluator = match &game.players[player].payoff {
            Payoff::Formula(formula) => Some(formula.evaluator(budget)),
            Payoff::Table(_) | Payoff::Cells(_) => None,
        };
        let profile = Vec::new();
        let values = Vec::new();
        let words = Vec::new();
        Reader {
            game,
            player,
            shape: game.shape(),
            evaluator,
            profile,
            values,
            words,
            budget,
            meter: Meter::new(budget),
        }
    }

    pub fn at(&mut self, profile: &[usize]) -> Result<Value> {
        self.go_to(profile);
        self.with_action(profile[self.player])
    }

    /// The payoff of each of the player's actions against the others' part of `profile`.
    pub fn against(&mut self, profile: &[usize], payoffs: &mut Vec<Value>) -> Result<()> {
        self.go_to(profile);
        payoffs.clear();
        for action in 0..self.shape[self.player] {
            payoffs.push(self.with_action(action)?);
        }
        Ok(())
    }

    /// As [`Reader::against`] for several profiles, one after another in `profiles`, if everything is a machine word.
    pub fn words_against(&mut self, profiles: &[usize], actions: &WordActions, payoffs: &mut Vec<i64>) -> Option<()> {
        let evaluator = self.evaluator.as_mut()?;
        let players = self.shape.len();
        let own = &actions.0[self.player];
        let player = self.player;
        payoffs.clear();
        // Each run has either several profiles with all of the player's actions, or one profile with some of them.
        for profiles in profiles.chunks(players * (ROWS / own.len()).max(1)) {
            for own in own.chunks(ROWS) {
                let load = |input: usize, column: &mut [i64]| {
                    for (rows, profile) in column.chunks_exact_mut(own.len()).zip(profiles.chunks_exact(players)) {
                        if input == player {
                            rows.copy_from_slice(own)
                        } else {
                            rows.fill(actions.0[input][profile[input]])
                        }
                    }
                };
                payoffs.extend_from_slice(evaluator.small_rows(own.len() * profiles.len() / players, load)?);
            }
        }
        Some(())
    }

    /// The same for a table of integers. Neighbouring profiles are read together, since they are near in memory.
    pub fn table_against(&mut self, profiles: &[usize], payoffs: &mut Vec<i64>) -> Option<()> {
        let Payoff::Table(table) = &self.game.players[self.player].payoff else { return None };
        let size = self.shape[self.player];
        let stride =
            if self.player == 0 { 1 } else { self.shape[self.player + 1..].iter().product::<usize>() * table.nrows() };
        let start = |profile: &[usize]| {
            profile[0] + profile_index(&self.shape[1..], &profile[1..]) * table.nrows() - profile[self.player] * stride
        };
        let starts = Vec::from_iter(profiles.chunks_exact(self.shape.len()).map(start));
        payoffs.clear();
        payoffs.resize(starts.len() * size, 0);
        for action in 0..size {
            for (place, start) in starts.iter().enumerate() {
                let (whole, 1) = num::words(&table.as_slice()[start + action * stride])? else { return None };
                payoffs[place * size + action] = whole;
            }
        }
        self.meter.spend(4 * payoffs.len() as u64).ok()
    }

    fn go_to(&mut self, profile: &[usize]) {
        self.profile.clear();
        self.profile.extend(profile);
        self.values.clear();
        self.words.clear();
        let actions = self.game.players.iter().zip(profile).map(|(player, &action)| &player.actions[action]);
        self.words.extend(actions.map_while(Value::as_word));
    }

    #[inline]
    fn with_action(&mut self, action: usize) -> Result<Value> {
        self.profile[self.player] = action;
        if let (Some(evaluator), Value::Int(own)) =
            (&mut self.evaluator, &self.game.players[self.player].actions[action])
            && self.words.len() == self.shape.len()
        {
            self.words[self.player] = *own;
            if let Some(payoff) = evaluator.small(&self.words) {
                return Ok(Value::Int(payoff));
            }
        }
        self.exactly().map_err(|error| self.locate(error))
    }

    fn exactly(&mut self) -> Result<Value> {
        self.meter.spend(4)?;
        let player = &self.game.players[self.player];
        let (value, formula) = match (&player.payoff, &mut self.evaluator) {
            (Payoff::Table(table), _) => {
                let column = profile_index(&self.shape[1..], &self.profile[1..]);
                return Ok(table[(self.profile[0], column)].clone().into());
            }
            (Payoff::Cells(cells), _) => {
                let cell = &cells[profile_index(&self.shape, &self.profile)];
                (cell.eval(&[], self.budget)?, cell)
            }
            (Payoff::Formula(formula), evaluator) => {
                if self.values.is_empty() {
                    self.values = self.game.actions_at(&self.profile);
                }
                self.values[self.player] = player.actions[self.profile[self.player]].clone();
                (evaluator.get_or_insert_with(|| formula.evaluator(self.budget)).value(&self.values)?, formula)
            }
        };
        match value {
            Value::Int(_) | Value::Rational(_) | Value::Real(_) => Ok(value),
            Value::Symbolic(_) => Err(Error::unsupported("this command needs a number for every symbol")
                .at(formula.span())
                .with_program_help("give each one with --set NAME=VALUE")),
            _ => Err(Error::input(format!("a payoff must be a number, not {}", value.describe())).at(formula.span())),
        }
    }

    #[cold]
    fn locate(&self, error: Error) -> Error {
        if error.kind() != ErrorKind::Input {
            return error;
        }
        let name = &self.game.players[self.player].name;
        let actions = self.game.actions_at(&self.profile);
        error.with_help(format!("the payoff of {name} is undefined at the profile {}", Value::List(actions.into())))
    }
}

impl Game {
    /// Every player's payoffs, laid out as in [`Payoff::Table`]. They must be rational.
    pub fn tables(&self, budget: &Budget) -> Result<Vec<Cow<'_, DMatrix<Rational>>>> {
        let table = |player: usize| match &self.players[player].payoff {
            Payoff::Table(table) => Ok(Cow::Borrowed(table)),
            _ => self.tabulate(player, budget).map(Cow::Owned),
        };
        (0..self.players.len()).map(table).collect()
    }

    fn tabulate(&self, player: usize, budget: &Budget) -> Result<DMatrix<Rational>> {
        let count = self.profile_count(budget)?;
        let limit = budget.limits().profiles / TABLE_SHARE;
        if count.saturating_mul(self.players.len()) > limit {
            let what = format!("this needs all {count} profiles in memory, and at most {limit} payoffs may be held");
            return Err(Error::limit(what)
                .with_program_help("that is a fifth of the `profiles` limit; raise it with --limit profiles=N"));
        }
        let shape = self.shape();
        let mut reader = Reader::new(self, player, budget);
        let mut table = DMatrix::from_element(shape[0], count / shape[0], Rational::default());
        let mut profile = vec![0; shape.len()];
        let columns = table.ncols();
        for index in 0..count {
            let payoff = reader.at(&profile)?;
            let irrational = || Error::unsupported(format!("this needs rational payoffs, and one is {payoff}"));
            table[(index / columns, index % columns)] = payoff.to_rational().ok_or_else(irrational)?;
            next_profile(&shape, &mut profile);
        }
        Ok(table)
    }

    /// A reader for each player.
    pub fn readers<'a>(&'a self, budget: &'a Budget) -> Vec<Reader<'a>> {
        (0..self.players.len()).map(|player| Reader::new(self, player, budget)).collect()
    }
}

/// Where the greatest of the payoffs stands, ties included.
pub fn best_actions<T: Ord>(payoffs: &[T]) -> Vec<usize> {
    let best = payoffs.iter().max();
    (0..payoffs.len()).filter(|&action| Some(&payoffs[action]) == best).collect()
}
