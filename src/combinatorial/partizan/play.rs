//! A partizan game, move by move. Left starts.

use std::sync::{Arc, Mutex};

use super::engine::{Form, Solver};
use crate::combinatorial::game::{Component, Game, Move, Side};
use crate::combinatorial::lock;
use crate::combinatorial::menu::{self, Offer, Round};
use crate::diagnostic::Result;
use crate::kind::{Turn, Winner};
use crate::limits::Budget;

#[derive(Clone)]
struct State {
    game: Arc<Game>,
    solver: Arc<Mutex<Solver>>,
    sum: Arc<[Component]>,
    mover: Side,
}

pub fn start(game: &Game) -> Turn {
    let solver = Arc::new(Mutex::new(Solver::new(game)));
    menu::turn(Arc::new(State { game: Arc::new(game.clone()), solver, sum: game.start().into(), mover: Side::Left }))
}

impl Round for State {
    fn game(&self) -> &Game {
        &self.game
    }

    fn sum(&self) -> &[Component] {
        &self.sum
    }

    fn status(&self) -> String {
        format!("{} to move:", self.mover)
    }

    fn offers(&self, most: usize, budget: &Budget) -> Result<Vec<Offer>> {
        let mut offers = Vec::new();
        for (index, component) in self.sum.iter().enumerate() {
            let options = self.game.rules(component).moves_for(self.mover, &component.position, budget)?;
            for option in options.take(most - offers.len()) {
                budget.spend(50)?;
                offers.push(Offer { chosen: Move::new(index, &option), score: None });
            }
        }
        Ok(offers)
    }

    fn best_offer(&self, budget: &Budget) -> Result<Option<Offer>> {
        if self.winner(budget)? == Winner::Second {
            return Ok(self.offers(1, budget)?.pop());
        }
        let winning = lock(&self.solver).winning_move(&self.sum, Form::ZERO, self.mover, budget)?;
        Ok(winning.map(|chosen| Offer { chosen, score: None }))
    }

    fn winner(&self, budget: &Budget) -> Result<Winner> {
        let mut solver = lock(&self.solver);
        let value = solver.total(&self.sum, budget)?;
        let wins = solver.forms.outcome(value, budget)?.wins_moving_first(self.mover);
        Ok(if wins { Winner::First } else { Winner::Second })
    }

    fn after(&self, offer: &Offer) -> Arc<dyn Round> {
        Arc::new(State { sum: offer.chosen.apply(&self.sum).into(), mover: self.mover.other(), ..self.clone() })
    }
}
