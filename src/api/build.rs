//! Finite games made in code.

use itertools::Itertools;

use super::{Game, Number};
use crate::diagnostic::{Error, Result, Span};
use crate::formula::Value;
use crate::input::labels;
use crate::input::matrix::{Entry, Matrix};
use crate::limits::Budget;
use crate::num::{self, LiteralError, MAX_BITS};
use crate::strategic::finite::engine::next_profile;
use crate::strategic::load::{MAX_PLAYERS, matrix};

/// The work of taking in one payoff.
const PAYOFF_COST: u64 = 10;

/// Makes a finite strategic game from matrices or from a closure.
///
/// ```
/// use nashmex::{Budget, GameBuilder};
///
/// let game = GameBuilder::new()
///     .player("Ann", ["Heads", "Tails"])
///     .player("Bob", ["Heads", "Tails"])
///     .payoffs(|profile| if profile[0] == profile[1] { [1, -1] } else { [-1, 1] }, &Budget::default())?;
/// assert!(game.check("value = 0", &Budget::default())?.passes);
/// # Ok::<(), nashmex::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct GameBuilder {
    title: Option<String>,
    names: Vec<String>,
    actions: Vec<Vec<Value>>,
}

impl Game {
    /// A game of two players from their payoff matrices, within the default limits. In both, the rows are the first
    /// player's actions.
    pub fn from_matrices(
        first: impl IntoIterator<Item: IntoIterator<Item: Into<Number>>>,
        second: impl IntoIterator<Item: IntoIterator<Item: Into<Number>>>,
    ) -> Result<Game> {
        GameBuilder::new().matrices(first, second, &Budget::default())
    }
}

impl GameBuilder {
    /// A game with no players yet.
    pub fn new() -> GameBuilder {
        GameBuilder::default()
    }

    /// Sets the title of the game's reports.
    #[must_use]
    pub fn title(mut self, title: impl Into<String>) -> GameBuilder {
        self.title = Some(title.into());
        self
    }

    /// Adds a player, with the labels of the player's actions. As in a file, a label that reads as a number is one.
    #[must_use]
    pub fn player(mut self, name: impl Into<String>, actions: impl IntoIterator<Item: ToString>) -> GameBuilder {
        self.names.push(name.into());
        self.actions.push(actions.into_iter().map(|label| labels::from_label(&label.to_string())).collect());
        self
    }

    /// The game of two players with these payoff matrices. In both, the rows are the first player's actions. If no
    /// player was added, the players and actions are numbered.
    pub fn matrices(
        &self,
        first: impl IntoIterator<Item: IntoIterator<Item: Into<Number>>>,
        second: impl IntoIterator<Item: IntoIterator<Item: Into<Number>>>,
        budget: &Budget,
    ) -> Result<Game> {
        let matrices = [rows(first), rows(second)];
        let height = matrices[0].len();
        let width = matrices[0].first().map_or(0, Vec::len);
        if width == 0 {
            return Err(Error::input("a matrix needs at least one row and one column"));
        }
        if matrices.iter().any(|rows| rows.len() != height || rows.iter().any(|row| row.len() != width)) {
            return Err(Error::input(format!("both matrices must have {height} rows of {width} payoffs each")));
        }
        if !self.names.is_empty() && self.shape() != [height, width] {
            let shape = self.shape().iter().join(" by ");
            return Err(Error::input(format!("the matrices are {height} by {width}, but the actions are {shape}")));
        }
        let cell = |profile: &[usize]| matrices.iter().map(|rows| rows[profile[0]][profile[1]].clone()).collect();
        self.build(vec![height, width], &mut { cell }, budget)
    }

    /// The game in which `payoffs` gives every player's payoff at a profile, which holds each player's action as an
    /// index from 0. It is called once for each profile, with the last player's action changing fastest.
    pub fn payoffs<P: IntoIterator<Item: Into<Number>>>(
        &self,
        mut payoffs: impl FnMut(&[usize]) -> P,
        budget: &Budget,
    ) -> Result<Game> {
        if self.names.is_empty() {
            return Err(Error::input("a game needs at least one player"));
        }
        self.build(self.shape(), &mut |profile| payoffs(profile).into_iter().map(Into::into).collect(), budget)
    }

    fn shape(&self) -> Vec<usize> {
        self.actions.iter().map(Vec::len).collect()
    }

    fn build(&self, shape: Vec<usize>, payoffs: Payoffs, budget: &Budget) -> Result<Game> {
        let nowhere = Span::whole("game", "");
        if self.names.len() > MAX_PLAYERS {
            return Err(Error::limit(format!("this is past the limit of {MAX_PLAYERS} players")));
        }
        if let Some(name) = self.names.iter().duplicates().next() {
            return Err(Error::input(format!("two players have the name `{name}`")));
        }
        self.actions.iter().try_for_each(|actions| labels::check(actions, &nowhere)).map_err(Error::without_place)?;
        let layers = tabulate(&shape, payoffs, budget)?;
        let mut table = Matrix::unlabelled(nowhere, shape, layers);
        table.title = self.title.clone();
        if !self.names.is_empty() {
            table.names = Some(self.names.clone());
            table.labels = self.actions.iter().cloned().map(Some).collect();
        }
        matrix::whole_game(table, None).map(Game)
    }
}

type Payoffs<'a> = &'a mut dyn FnMut(&[usize]) -> Vec<Number>;

fn rows(matrix: impl IntoIterator<Item: IntoIterator<Item: Into<Number>>>) -> Vec<Vec<Number>> {
    matrix.into_iter().map(|row| row.into_iter().map(Into::into).collect()).collect()
}

/// Each player's payoff at every profile.
fn tabulate(shape: &[usize], payoffs: Payoffs, budget: &Budget) -> Result<Vec<Vec<Entry>>> {
    let players = shape.len();
    // The solvers hold no larger table either.
    let most = budget.limits().profiles / 5;
    if shape.iter().try_fold(players, |count, &actions| count.checked_mul(actions)).is_none_or(|count| count > most) {
        return Err(Error::limit(format!("the game has more than {most} payoffs, a fifth of the `profiles` limit"))
            .with_help("a game file with a `payoff` formula needs no table"));
    }
    let mut layers: Vec<Vec<Entry>> = shape.iter().map(|_| Vec::new()).collect();
    let mut profile = vec![0; players];
    loop {
        budget.spend(PAYOFF_COST * players as u64)?;
        let cell = payoffs(&profile);
        if cell.len() != players {
            let count = cell.len();
            return Err(Error::input(format!("the profile {profile:?} needs {players} payoffs, and has {count}")));
        }
        for (layer, Number(payoff)) in layers.iter_mut().zip(cell) {
            if num::bit_length(payoff.numer()).max(num::bit_length(payoff.denom())) > MAX_BITS {
                return Err(LiteralError::TooLarge.into());
            }
            layer.push(Entry::from(payoff));
        }
        if !next_profile(shape, &mut profile) {
            return Ok(layers);
        }
    }
}
