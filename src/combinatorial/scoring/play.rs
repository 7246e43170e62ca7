//! A scoring game, move by move.

use std::cmp::Ordering;
use std::sync::{Arc, Mutex};

use super::engine::{Mover, RatedMove, Solver};
use crate::combinatorial::game::{Component, Game, Move};
use crate::combinatorial::lock;
use crate::combinatorial::menu::{self, Offer, Round};
use crate::diagnostic::Result;
use crate::kind::{Turn, Winner};
use crate::limits::Budget;
use crate::num::Rational;

#[derive(Clone)]
struct State {
    solver: Arc<Mutex<Solver>>,
    mover: Mover,
    totals: [Rational; 2],
}

pub fn start(game: &Game) -> Turn {
    let solver = Arc::new(Mutex::new(Solver::new(game.parts[0].rules.clone())));
    menu::start(game, State { solver, mover: 0, totals: Default::default() })
}

fn offer(rated: RatedMove) -> Offer {
    Offer { chosen: Move::new(0, &rated.to), score: Some(rated.score) }
}

impl Round for State {
    fn status(&self) -> String {
        format!("The first player has {}, and the second {}.", self.totals[0], self.totals[1])
    }

    fn offers(&self, _: &Game, sum: &[Component], most: usize, budget: &Budget) -> Result<Vec<Offer>> {
        let moves = lock(&self.solver).rated_moves(&sum[0].position, self.mover, budget)?;
        Ok(moves.into_iter().take(most).map(offer).collect())
    }

    fn best_offer(&self, sum: &[Component], budget: &Budget) -> Result<Option<Offer>> {
        Ok(lock(&self.solver).best_move(&sum[0].position, self.mover, budget)?.map(offer))
    }

    fn winner(&self, sum: &[Component], budget: &Budget) -> Result<Winner> {
        let margin = lock(&self.solver).margin(&sum[0].position, self.mover, budget)?;
        Ok(match (margin + &self.totals[self.mover]).cmp(&self.totals[1 - self.mover]) {
            Ordering::Greater => Winner::First,
            Ordering::Less => Winner::Second,
            Ordering::Equal => Winner::Draw,
        })
    }

    fn after(&self, offer: &Offer) -> Arc<dyn Round> {
        let mut next = State { mover: 1 - self.mover, ..self.clone() };
        next.totals[self.mover] += offer.score.clone().unwrap_or_default();
        Arc::new(next)
    }

    fn final_score(&self, game: &Game, sum: &[Component], budget: &Budget) -> Option<String> {
        let prize = game.parts[0].rules.prize(&sum[0].position, budget).ok()?;
        Some(format!("The first player ends with {}, and the second with {}.", &self.totals[0] + prize, self.totals[1]))
    }
}
