//! The winner and the winning moves, as the library's data.

use super::engine::{self, Grundy, Outcome};
use super::report;
use crate::kind::{Component, Position, Solution, Solved, Winner};

impl Solved for report::Solution {
    fn to_data(&self) -> Solution {
        let finite = |value: &Grundy| value.finite().map(ToString::to_string);
        let component = |(index, component): (usize, &engine::Component)| Component {
            position: Position::of(&component.position),
            grundy: self.values.as_ref().and_then(|values| finite(&values[index])),
        };
        let moves = || self.moves.to_data(&self.components);
        let is_drawn = self.outcome == Some(Outcome::Draw);
        Solution::Impartial {
            winner: self.outcome.map(winner),
            grundy: self.total().as_ref().and_then(finite),
            components: self.components.iter().enumerate().map(component).collect(),
            winning_moves: if is_drawn { Vec::new() } else { moves() },
            drawing_moves: if is_drawn { moves() } else { Vec::new() },
            more_moves: self.moves.more,
        }
    }
}

pub fn winner(outcome: Outcome) -> Winner {
    match outcome {
        Outcome::First => Winner::First,
        Outcome::Second => Winner::Second,
        Outcome::Draw => Winner::Draw,
    }
}
