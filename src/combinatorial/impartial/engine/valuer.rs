//! The quickest known way to the Grundy values of each ruleset, under normal play.

use std::fmt::Debug;
use std::sync::Arc;

use super::positions::Positions;
use super::search::{Goal, Search};
use super::sweep::Sweeps;
use super::{Grundy, Position, Rules, Sequence, pieces};
use crate::diagnostic::Result;
use crate::formula::Value;
use crate::limits::Budget;
use crate::num::Int;

/// A ruleset's own way to its Grundy values, with whatever it has worked out so far.
pub trait Values: Debug + Send {
    fn value(&mut self, position: &Position, budget: &Budget) -> Result<Int>;

    /// The options of value `target`, or at least `most` of them, if they can be found without trying every move.
    fn options_worth(
        &mut self,
        _from: &Position,
        _target: &Int,
        _most: usize,
        _budget: &Budget,
    ) -> Result<Option<Vec<Value>>> {
        Ok(None)
    }

    /// The values by heap size, if a period of theirs can be proved.
    fn sequence(&mut self) -> Option<&mut Sequence> {
        None
    }
}

#[derive(Debug)]
enum Method {
    Own(Box<dyn Values>),
    Search(Box<Search<Positions>>),
}

#[derive(Debug)]
pub struct Valuer {
    rules: Arc<Rules>,
    method: Method,
    sweeps: Sweeps,
}

impl Valuer {
    pub fn new(rules: Arc<Rules>) -> Valuer {
        let search = || Method::Search(Box::new(Search::new(Positions::new(rules.clone()), Goal::Values)));
        let method = rules.values().map_or_else(search, Method::Own);
        Valuer { rules, method, sweeps: Sweeps::default() }
    }

    pub fn sequence(&mut self) -> Option<&mut Sequence> {
        if let Method::Own(values) = &mut self.method { values.sequence() } else { None }
    }

    pub fn value(&mut self, position: &Position, budget: &Budget) -> Result<Grundy> {
        budget.spend(5)?;
        Ok(match &mut self.method {
            Method::Own(values) => Grundy::Finite(values.value(position, budget)?),
            Method::Search(search) => {
                let mut search =
                    |budget: &Budget| search.arena.node(position, budget).and_then(|node| search.value(node, budget));
                self.sweeps.race(position, &|| self.rules.sweep(position, budget), &mut search, budget)?
            }
        })
    }

    /// The value of an item of the ruleset's moves.
    pub fn option_value(&mut self, option: &Value, budget: &Budget) -> Result<Grundy> {
        pieces(option).iter().try_fold(Grundy::ZERO, |sum, piece| Ok(&sum + &self.value(piece, budget)?))
    }

    /// Up to `most` options whose value passes `test`.
    pub fn options_where(
        &mut self,
        from: &Position,
        test: impl Fn(&Grundy) -> bool,
        most: usize,
        budget: &Budget,
    ) -> Result<Vec<Value>> {
        let rules = self.rules.clone();
        let mut found = Vec::new();
        for option in rules.moves(from, budget)? {
            if found.len() == most {
                break;
            }
            if test(&self.option_value(&option, budget)?) {
                found.push(option);
            }
        }
        Ok(found)
    }

    /// The options of value `target`, or at least `most` of them, without walking through those of a huge heap.
    pub fn options_worth(&mut self, from: &Position, target: &Int, most: usize, budget: &Budget) -> Result<Vec<Value>> {
        if let Method::Own(values) = &mut self.method
            && let Some(options) = values.options_worth(from, target, most, budget)?
        {
            return Ok(options);
        }
        if target.is_zero()
            && let Some(options) = self.rules.losing_options(from, false, most)
        {
            return Ok(options);
        }
        self.options_where(from, |value| value.finite() == Some(target), most, budget)
    }

    /// How far a move sets the winner back, in the order in which the search valued positions. A move that can
    /// never be undone is the best progress there is.
    pub fn setback(&mut self, from: &Position, to: &[Position], budget: &Budget) -> Result<i64> {
        let (Method::Search(search), [to]) = (&mut self.method, to) else { return Ok(i64::MIN) };
        let from = search.arena.node(from, budget)?;
        let to = search.arena.node(to, budget)?;
        Ok(search.rank(to) - search.rank(from))
    }
}
