//! Nim: take any number from one heap.

use std::sync::Arc;

use super::heaps::{self, HEAPS};
use super::{Law, Moves, Notation, Reading, Repetition, Rules, Ruleset, Shape};
use crate::combinatorial::game::{Position, as_heap};
use crate::combinatorial::impartial::engine::Values;
use crate::diagnostic::Result;
use crate::document::{Document, prose, strong};
use crate::formula::Value;
use crate::limits::Budget;
use crate::num::Int;

pub const NOTATION: Notation =
    Notation { name: "nim", keys: &[HEAPS], read: |table, scope, _| heaps::part(rules(), table, scope) };

pub fn rules() -> Arc<Rules> {
    Arc::new(Nim)
}

#[derive(Debug)]
struct Nim;

impl Ruleset for Nim {
    fn moves<'a>(&'a self, from: &Position, _: &Budget) -> Result<Moves<'a>> {
        Ok(Box::new(heaps::below(as_heap(from)).map(Value::from)))
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Heap
    }

    fn name(&self) -> String {
        "Nim".into()
    }

    fn description(&self) -> String {
        "A move takes any number of counters from one heap.".into()
    }

    fn read_move(&self, from: &Position, written: &[Value], _: &Budget) -> Result<Reading> {
        Ok(heaps::read_plain_move(&as_heap(from), written, |_| None))
    }

    fn plays_as_nim(&self) -> bool {
        true
    }

    fn values(&self) -> Option<Box<dyn Values>> {
        Some(Box::new(Nim))
    }

    fn law(&self, misere: bool) -> Option<Law> {
        Some(if misere {
            Law {
                statement: "A heap of 1 is lost, and every other heap is won.".into(),
                repetition: Some(Repetition::Periodic { start: 2, length: Int::ONE }),
            }
        } else {
            Law {
                statement: prose![strong("There is no period:"), " a heap of n has the Grundy value n."],
                repetition: Some(Repetition::Never("A Nim heap of n has the value n, so no value repeats.")),
            }
        })
    }

    fn losing_condition(&self, misere: bool) -> Option<String> {
        Some(if misere { "xor(heaps) = (if max(heaps) > 1 then 0 else 1)" } else { "xor(heaps) = 0" }.into())
    }

    fn grundy_formula(&self) -> Option<String> {
        Some("n".into())
    }

    fn explain_values(&self, _: &[Position]) -> Option<Document> {
        let mut document = Document::default();
        document.paragraph(
            "A Nim heap of n can move to every smaller heap, so its Grundy value, the least that it cannot move to, is n.",
        );
        Some(document)
    }
}

impl Values for Nim {
    fn value(&mut self, position: &Position, _: &Budget) -> Result<Int> {
        Ok(as_heap(position))
    }

    fn options_worth(&mut self, from: &Position, target: &Int, _: usize, _: &Budget) -> Result<Option<Vec<Value>>> {
        let option = (*target < as_heap(from)).then(|| target.clone().into());
        Ok(Some(Vec::from_iter(option)))
    }
}
