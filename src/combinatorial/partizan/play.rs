//! A partizan game, move by move.

use std::sync::{Arc, Mutex};

use super::engine::{Form, Solver};
use crate::combinatorial::game::{Component, Game, Move, Side};
use crate::combinatorial::lock;
use crate::combinatorial::menu::{self, Offer, Round};
use crate::diagnostic::Result;
use crate::kind::{Turn, Winner};
use crate::limits::Budget;

struct State {
    solver: Arc<Mutex<Solver>>,
    mover: Side,
}

pub fn start(game: &Game) -> Turn {
    menu::start(game, State { solver: Arc::new(Mutex::new(Solver::new(game))), mover: Side::Left })
}

impl State {
    fn opposite(&self) -> Arc<dyn Round> {
        Arc::new(State { solver: self.solver.clone(), mover: self.mover.other() })
    }
}

impl Round for State {
    fn status(&self) -> String {
        format!("{} to move:", self.mover)
    }

    fn offers(&self, game: &Game, sum: &[Component], most: usize, budget: &Budget) -> Result<Vec<Offer>> {
        let mut offers = Vec::new();
        for (index, component) in sum.iter().enumerate() {
            let options = game.rules(component).moves_for(self.mover, &component.position, budget)?;
            for option in options.take(most - offers.len()) {
                budget.spend(50)?;
                offers.push(Offer { chosen: Move::new(index, &option), score: None });
            }
        }
        Ok(offers)
    }

    fn best_offer(&self, sum: &[Component], budget: &Budget) -> Result<Option<Offer>> {
        if self.winner(sum, budget)? == Winner::Second {
            return Ok(None);
        }
        let winning = lock(&self.solver).winning_move(sum, Form::ZERO, self.mover, budget)?;
        Ok(winning.map(|chosen| Offer { chosen, score: None }))
    }

    fn winner(&self, sum: &[Component], budget: &Budget) -> Result<Winner> {
        let mut solver = lock(&self.solver);
        let value = solver.total(sum, budget)?;
        let wins = solver.forms.outcome(value, budget)?.wins_moving_first(self.mover);
        Ok(if wins { Winner::First } else { Winner::Second })
    }

    fn after(&self, _: &Offer) -> Arc<dyn Round> {
        self.opposite()
    }

    fn with_other_mover(&self) -> Option<Arc<dyn Round>> {
        Some(self.opposite())
    }
}
