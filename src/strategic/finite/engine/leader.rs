//! Two-player games in which one player moves first and the other sees the move.

use super::{Game, Reader, for_each_response};
use crate::diagnostic::{Error, Result};
use crate::formula::Value;
use crate::limits::Budget;

/// What follows one action of the leader.
#[derive(Debug, Clone)]
pub struct Branch {
    /// The follower's best responses, each with what it pays the leader.
    pub replies: Vec<(usize, Value)>,
    pub follower_payoff: Value,
}

/// The game solved backwards.
#[derive(Debug, Clone)]
pub struct Induction {
    pub leader: usize,
    /// One for each action of the leader.
    pub branches: Vec<Branch>,
    /// What the leader gets at least, however the follower breaks ties.
    pub guarantee: Value,
}

impl Induction {
    pub fn of(game: &Game, leader: usize, budget: &Budget) -> Result<Induction> {
        let players = game.players.len();
        if players != 2 {
            return Err(Error::input("only a game of two players can have a leader")
                .with_program_message(format!("--leader needs a game of two players, and this one has {players}")));
        }
        if leader > 1 {
            return Err(Error::input("the leader must be player 1 or player 2"));
        }
        let mut responses = Vec::new();
        for_each_response(game, 1 - leader, budget, |response| responses.push(response))?;
        let mut reader = Reader::new(game, leader, budget);
        let mut branches = Vec::new();
        for mut response in responses {
            let reply = |&action: &usize| {
                response.against[1 - leader] = action;
                Ok((action, reader.at(&response.against)?))
            };
            let replies = response.actions.iter().map(reply).collect::<Result<_>>()?;
            branches.push(Branch { replies, follower_payoff: response.payoff });
        }
        let worst = branches.iter().filter_map(|branch| branch.replies.iter().map(|(_, payoff)| payoff).min());
        let guarantee = worst.max().expect("every player has an action").clone();
        Ok(Induction { leader, branches, guarantee })
    }

    /// The outcomes of the pure subgame-perfect equilibria: the leader's action, the reply and the leader's payoff.
    ///
    /// The follower may answer every other action with the best response that is worst for the leader, so an
    /// outcome stands exactly when it pays the leader at least the guarantee.
    pub fn outcomes(&self) -> impl Iterator<Item = (usize, usize, &Value)> {
        let branches = self.branches.iter().enumerate();
        let all = branches
            .flat_map(|(action, branch)| branch.replies.iter().map(move |(reply, payoff)| (action, *reply, payoff)));
        all.filter(|(_, _, payoff)| **payoff >= self.guarantee)
    }

    /// Whether the outcome depends on how the follower breaks ties.
    pub fn ties_matter(&self) -> bool {
        self.outcomes().any(|(action, _, _)| self.branches[action].replies.len() > 1)
    }
}
