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
    game: Arc<Game>,
    solver: Arc<Mutex<Solver>>,
    sum: Vec<Component>,
    mover: Mover,
    totals: [Rational; 2],
}

pub fn start(game: &Game) -> Turn {
    let solver = Arc::new(Mutex::new(Solver::new(game.parts[0].rules.clone())));
    let game = Arc::new(game.clone());
    menu::turn(Arc::new(State { sum: game.start(), game, solver, mover: 0, totals: Default::default() }))
}

fn offer(rated: RatedMove) -> Offer {
    Offer { chosen: Move::new(0, &rated.to), score: Some(rated.score) }
}

impl Round for State {
    fn game(&self) -> &Game {
        &self.game
    }

    fn sum(&self) -> &[Component] {
        &self.sum
    }

    fn status(&self) -> String {
        format!("The first player has {}, and the second {}.", self.totals[0], self.totals[1])
    }

    fn offers(&self, most: usize, budget: &Budget) -> Result<Vec<Offer>> {
        let moves = lock(&self.solver).rated_moves(&self.sum[0].position, self.mover, budget)?;
        Ok(moves.into_iter().take(most).map(offer).collect())
    }

    fn best_offer(&self, budget: &Budget) -> Result<Option<Offer>> {
        Ok(lock(&self.solver).best_move(&self.sum[0].position, self.mover, budget)?.map(offer))
    }

    fn winner(&self, budget: &Budget) -> Result<Winner> {
        let margin = lock(&self.solver).margin(&self.sum[0].position, self.mover, budget)?;
        Ok(match (margin + &self.totals[self.mover]).cmp(&self.totals[1 - self.mover]) {
            Ordering::Greater => Winner::First,
            Ordering::Less => Winner::Second,
            Ordering::Equal => Winner::Draw,
        })
    }

    fn after(&self, offer: &Offer) -> Arc<dyn Round> {
        let mut next = State { sum: offer.chosen.apply(&self.sum), mover: 1 - self.mover, ..self.clone() };
        next.totals[self.mover] += offer.score.clone().unwrap_or_default();
        Arc::new(next)
    }

    fn final_score(&self) -> Option<String> {
        let glance = Budget::default().with_quota(Budget::SECOND);
        if !self.offers(1, &glance).ok()?.is_empty() {
            return None;
        }
        let prize = self.game.parts[0].rules.prize(&self.sum[0].position, &glance).ok()?;
        Some(format!("The first player ends with {}, and the second with {}.", &self.totals[0] + prize, self.totals[1]))
    }
}
