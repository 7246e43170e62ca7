//! How values compare.

use std::cmp::Ordering;
use std::sync::Arc;

use super::{Form, Forms};
use crate::combinatorial::game::Side;
use crate::diagnostic::Result;
use crate::limits::Budget;
use crate::num::Int;

/// The most comparisons to remember from one question to the next.
const REMEMBERED: usize = 1 << 23;

/// Who wins under best play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Left,
    Right,
    /// Whoever moves first.
    Next,
    /// Whoever moves second.
    Previous,
}

impl Outcome {
    pub fn letter(self) -> &'static str {
        match self {
            Outcome::Left => "L",
            Outcome::Right => "R",
            Outcome::Next => "N",
            Outcome::Previous => "P",
        }
    }

    pub fn wins_moving_first(self, side: Side) -> bool {
        matches!((self, side), (Outcome::Next, _) | (Outcome::Left, Side::Left) | (Outcome::Right, Side::Right))
    }
}

/// Is G <= H? It is, unless H is at most a Left option of G, or a Right option of H is at most G.
struct Question {
    pair: (Form, Form),
    left_of_first: Arc<[Form]>,
    right_of_second: Arc<[Form]>,
    /// How many of these options are known to be no objection.
    cleared: usize,
}

impl Question {
    fn next_objection(&self) -> Option<(Form, Form)> {
        let (g, h) = self.pair;
        match self.cleared.checked_sub(self.left_of_first.len()) {
            None => Some((h, self.left_of_first[self.cleared])),
            Some(index) => self.right_of_second.get(index).map(|&option| (option, g)),
        }
    }
}

impl Forms {
    /// The outcome of G - H.
    pub fn compare(&mut self, g: Form, h: Form, budget: &Budget) -> Result<Outcome> {
        Ok(match (self.at_most(h, g, budget)?, self.at_most(g, h, budget)?) {
            (true, true) => Outcome::Previous,
            (true, false) => Outcome::Left,
            (false, true) => Outcome::Right,
            (false, false) => Outcome::Next,
        })
    }

    pub fn outcome(&mut self, g: Form, budget: &Budget) -> Result<Outcome> {
        self.compare(g, Form::ZERO, budget)
    }

    /// Whether G is at least as good as H for this player.
    pub fn is_as_good(&mut self, g: Form, h: Form, side: Side, budget: &Budget) -> Result<bool> {
        if side == Side::Left { self.at_most(h, g, budget) } else { self.at_most(g, h, budget) }
    }

    pub fn at_most(&mut self, g: Form, h: Form, budget: &Budget) -> Result<bool> {
        if let Some(answer) = self.known_order((g, h)) {
            return Ok(answer);
        }
        if self.order.len() > REMEMBERED {
            self.order.clear();
        }
        let mut open = vec![self.question((g, h), budget)?];
        let mut answer = false;
        while let Some(question) = open.last_mut() {
            let objection = question.next_objection();
            answer = match objection.map(|pair| (pair, self.known_order(pair))) {
                None => true,
                Some((_, Some(true))) => false,
                Some((_, Some(false))) => {
                    question.cleared += 1;
                    continue;
                }
                Some((pair, None)) => {
                    self.check_room(open.len() + self.order.len().saturating_sub(REMEMBERED) / 8, budget)?;
                    open.push(self.question(pair, budget)?);
                    continue;
                }
            };
            let (g, h) = question.pair;
            let memory = if g == Form::TRIAL || h == Form::TRIAL { &mut self.trial_order } else { &mut self.order };
            memory.insert((g, h), answer);
            open.pop();
        }
        Ok(answer)
    }

    fn question(&mut self, (g, h): (Form, Form), budget: &Budget) -> Result<Question> {
        let left_of_first = self.threats(g, Side::Left, h)?;
        let right_of_second = self.threats(h, Side::Right, g)?;
        budget.spend(10 + 2 * (left_of_first.len() + right_of_second.len()) as u64)?;
        Ok(Question { pair: (g, h), left_of_first, right_of_second, cleared: 0 })
    }

    /// The options of G for this player, unless it is plain that none is as good for her as H.
    pub(super) fn threats(&mut self, g: Form, side: Side, h: Form) -> Result<Arc<[Form]>> {
        // All the options of a number with ups and a nimber have that number as their stops.
        let order = self.compare_numbers(self.stop_form(g, side), self.stop_form(h, side));
        let falls_short = self.nus(g).is_some() && if side == Side::Left { order.is_lt() } else { order.is_gt() };
        // Beside a game that is not a number, nobody needs to move in a number.
        if falls_short || self.is_number(g) { Ok(Arc::default()) } else { self.options_beside(g, side, h) }
    }

    /// Whether G <= H, if that needs no look at their options.
    fn known_order(&self, (g, h): (Form, Form)) -> Option<bool> {
        if g == h {
            return Some(true);
        }
        let stops = |of_g, of_h| self.compare_numbers(self.stop_form(g, of_g), self.stop_form(h, of_h));
        if stops(Side::Left, Side::Right) == Ordering::Less {
            return Some(true);
        }
        if stops(Side::Left, Side::Left).is_gt() || stops(Side::Right, Side::Right).is_gt() {
            return Some(false);
        }
        if let (Some(a), Some(b)) = (self.nus(g), self.nus(h)) {
            // The numbers are equal. One up outweighs every nimber but star, and two ups outweigh that too.
            let lead = i128::from(b.ups) - i128::from(a.ups);
            return Some(lead > 1 || (lead == 1 && &a.nimber ^ &b.nimber != Int::ONE));
        }
        let memory = if g == Form::TRIAL || h == Form::TRIAL { &self.trial_order } else { &self.order };
        memory.get(&(g, h)).copied()
    }
}
