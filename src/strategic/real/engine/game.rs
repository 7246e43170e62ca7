//! A game in which each player picks a real number.

use super::Interval;
use crate::algebra::{RatFn, Relation, Var};
use crate::diagnostic::Span;
use crate::formula::{Formula, Scope, Symbols};
use crate::region::{Region, compare};

#[derive(Debug, Clone)]
pub struct Game {
    pub players: Vec<Player>,
    pub symbols: Symbols,
    pub scope: Scope,
}

#[derive(Debug, Clone)]
pub struct Player {
    pub name: String,
    pub variable: String,
    pub interval: Interval,
    pub interval_span: Span,
    /// Its inputs are all the players' actions.
    pub payoff: Formula,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bound {
    pub value: RatFn,
    pub closed: bool,
}

impl Game {
    /// The unknown that stands for a player's action.
    pub fn action(&self, player: usize) -> Var {
        self.symbols.names.len() + player
    }

    /// If the number of players is a symbol, that symbol. The first player then stands for each, and the second for
    /// all the others, who take one action together and have no payoff of their own.
    pub fn count(&self) -> Option<Var> {
        self.symbols.count
    }

    /// The players who have payoffs, and an entry in a written profile.
    pub fn deciders(&self) -> &[Player] {
        if self.count().is_some() { &self.players[..1] } else { &self.players }
    }

    /// An entry for every player, from one for each decider.
    pub fn for_all<T: Clone>(&self, entries: &[T]) -> Vec<T> {
        entries.iter().cycle().take(self.players.len()).cloned().collect()
    }

    /// The profiles among which equilibria and optima are sought.
    pub fn candidates(&self) -> Region {
        let profile = self.unknown_profile();
        let alike = self.count().map(|_| compare(&profile[0], Relation::Eq, &profile[1]));
        self.feasible(None).intersect(&alike.into_iter().collect())
    }

    /// Whether the players are plainly alike: one interval, and one payoff that ignores the order of the others.
    pub fn is_symmetric(&self) -> bool {
        let first = &self.players[0];
        self.players.iter().all(|player| {
            player.payoff.is_symmetric()
                && player.payoff.span().text() == first.payoff.span().text()
                && player.interval == first.interval
        })
    }

    /// The profile in which every action is unknown.
    pub fn unknown_profile(&self) -> Vec<RatFn> {
        (0..self.players.len()).map(|player| RatFn::var(self.action(player))).collect()
    }

    /// Where a player's action lies in its interval.
    pub fn allowed(&self, player: usize) -> Region {
        self.players[player].interval.around(&RatFn::var(self.action(player)))
    }

    /// Where every action, except that of the player left out, lies in its interval.
    pub fn feasible(&self, except: Option<usize>) -> Region {
        let players = (0..self.players.len()).filter(|&player| Some(player) != except);
        players.fold(Region::default(), |region, player| region.intersect(&self.allowed(player)))
    }
}
