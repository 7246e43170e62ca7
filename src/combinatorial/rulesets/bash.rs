//! Bash's game: take from 1 to `most` from one heap.

use std::sync::Arc;

use num_integer::Integer;

use super::heaps::{self, HEAPS};
use super::keys::at_least;
use super::{Holds, Key, Law, Moves, Notation, Reading, Repetition, Rules, Ruleset, Shape};
use crate::combinatorial::game::{Position, as_heap};
use crate::combinatorial::impartial::engine::Values;
use crate::diagnostic::Result;
use crate::document::{Document, prose, strong};
use crate::formula::Value;
use crate::limits::Budget;
use crate::num::Int;

pub const NOTATION: Notation = Notation {
    name: "bash",
    keys: &[
        HEAPS,
        Key { name: "most", holds: Holds::Quantity, description: "bash: a move takes from 1 to this many." },
    ],
    read: |table, scope, _| {
        let most = at_least(1, table.require("most")?, "`most`", scope)?;
        heaps::part(rules(most), table, scope)
    },
};

/// `most` must be positive.
pub fn rules(most: Int) -> Arc<Rules> {
    Arc::new(Bash { modulus: &most + 1, most })
}

#[derive(Debug, Clone)]
struct Bash {
    most: Int,
    /// A heap's value is its remainder on division by this.
    modulus: Int,
}

impl Bash {
    /// The option that leaves this remainder. There is at most one.
    fn options_leaving(&self, from: &Position, remainder: &Int) -> Vec<Value> {
        let heap = as_heap(from);
        let take = (&heap - remainder).mod_floor(&self.modulus);
        let is_legal = *remainder < self.modulus && !take.is_zero() && take <= heap;
        Vec::from_iter(is_legal.then(|| (heap - take).into()))
    }

    fn show_divisions(&self, reason: String, positions: &[Position]) -> Document {
        let modulus = &self.modulus;
        let division = |heap: Int| format!("{heap} = {} × {modulus} + {}", &heap / modulus, &heap % modulus);
        let mut document = Document::default();
        document.paragraph(reason);
        document.display(positions.iter().map(as_heap).map(division));
        document
    }
}

impl Ruleset for Bash {
    fn moves<'a>(&'a self, from: &Position, _: &Budget) -> Result<Moves<'a>> {
        let heap = as_heap(from);
        let takes = heaps::one_to((&self.most).min(&heap).clone());
        Ok(Box::new(takes.map(move |take| Value::from(&heap - take))))
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Heap
    }

    fn name(&self) -> String {
        format!("take 1 to {}", self.most)
    }

    fn description(&self) -> String {
        if self.most == Int::ONE {
            "A move takes one counter from one heap.".into()
        } else {
            format!("A move takes 1 to {} counters from one heap.", self.most)
        }
    }

    fn read_move(&self, from: &Position, written: &[Value], _: &Budget) -> Result<Reading> {
        let objection = |take: &Int| (*take > self.most).then(|| format!("at most {} may be taken", self.most));
        Ok(heaps::read_plain_move(&as_heap(from), written, objection))
    }

    fn constants(&self) -> Vec<(&'static str, Value)> {
        vec![("most", self.most.clone().into())]
    }

    fn values(&self) -> Option<Box<dyn Values>> {
        Some(Box::new(self.clone()))
    }

    fn reduces_to_misere_nim(&self) -> bool {
        true
    }

    fn is_losing(&self, position: &Position, misere: bool) -> Option<bool> {
        misere.then(|| as_heap(position) % &self.modulus == Int::ONE)
    }

    fn losing_options(&self, from: &Position, misere: bool, _: usize) -> Option<Vec<Value>> {
        misere.then(|| self.options_leaving(from, &Int::ONE))
    }

    fn law(&self, misere: bool) -> Option<Law> {
        let modulus = &self.modulus;
        let rule = if misere {
            format!(" A heap is lost exactly when it leaves the remainder 1 on division by {modulus}.")
        } else {
            format!(" A heap has as its value its remainder on division by {modulus}.")
        };
        Some(Law {
            statement: prose![strong(format!("Period {modulus}, preperiod 0.")), rule],
            repetition: Some(Repetition::Periodic { start: 0, length: modulus.clone() }),
        })
    }

    fn losing_condition(&self, misere: bool) -> Option<String> {
        Some(format!("n % {} = {}", self.modulus, u8::from(misere)))
    }

    fn grundy_formula(&self) -> Option<String> {
        Some(format!("n % {}", self.modulus))
    }

    fn explain_outcome(&self, position: &Position, misere: bool) -> Option<Document> {
        let modulus = &self.modulus;
        let reason = format!(
            "Any take can be answered so that the two add up to {modulus}. So a heap is lost exactly when it leaves \
             the remainder 1 on division by {modulus}: its player ends up with the last counter."
        );
        misere.then(|| self.show_divisions(reason, std::slice::from_ref(position)))
    }

    fn explain_values(&self, positions: &[Position]) -> Option<Document> {
        let modulus = &self.modulus;
        let reason =
            format!("A heap can move to every remainder on division by {modulus} but its own, so that is its value.");
        Some(self.show_divisions(reason, positions))
    }
}

impl Values for Bash {
    fn value(&mut self, position: &Position, _: &Budget) -> Result<Int> {
        Ok(as_heap(position) % &self.modulus)
    }

    fn options_worth(&mut self, from: &Position, target: &Int, _: usize, _: &Budget) -> Result<Option<Vec<Value>>> {
        Ok(Some(self.options_leaving(from, target)))
    }
}
