//! Answers questions about the sums of one partizan game, and remembers what it has worked out.

use std::sync::Arc;

use super::search::{ByMoves, loopy};
use super::sums::LARGE_NIMBER;
use super::{Form, FormValues, Forms, Search};
use crate::combinatorial::game::{Component, Game, Move, Position, Side, pieces};
use crate::combinatorial::impartial::engine::{Grundy, Valuer};
use crate::combinatorial::rulesets::{Convention, Rules, abridged};
use crate::diagnostic::{Error, Result};
use crate::limits::Budget;
use crate::num::Int;

/// Trying a move takes about as much room as this many items of a list.
const ITEMS_PER_MOVE: usize = 20;

#[derive(Debug)]
enum Method {
    Impartial(Valuer),
    Partizan(Box<dyn FormValues>),
}

#[derive(Debug)]
pub struct Solver {
    pub forms: Forms,
    rules: Vec<Arc<Rules>>,
    methods: Vec<Method>,
}

impl Solver {
    pub fn new(game: &Game) -> Solver {
        let rules: Vec<Arc<Rules>> = game.parts.iter().map(|part| part.rules.clone()).collect();
        let method = |rules: &Arc<Rules>| match rules.form_values() {
            Some(values) => Method::Partizan(values),
            None if rules.convention() == Convention::Impartial => Method::Impartial(Valuer::new(rules.clone())),
            None => Method::Partizan(Box::new(Search::new(ByMoves::new(rules.clone())))),
        };
        Solver { forms: Forms::default(), methods: rules.iter().map(method).collect(), rules }
    }

    pub fn value(&mut self, part: usize, position: &Position, budget: &Budget) -> Result<Form> {
        budget.spend(10)?;
        match &mut self.methods[part] {
            Method::Partizan(values) => values.value(position, &mut self.forms, budget),
            Method::Impartial(valuer) => match valuer.value(position, budget)? {
                Grundy::Finite(nimber) => Ok(self.forms.nimber(nimber)),
                Grundy::Loopy(_) => Err(loopy(&format!("a position that {} leads to", abridged(position)))),
            },
        }
    }

    pub fn values(&mut self, sum: &[Component], budget: &Budget) -> Result<Vec<Form>> {
        sum.iter().map(|component| self.value(component.part, &component.position, budget)).collect()
    }

    pub fn total(&mut self, sum: &[Component], budget: &Budget) -> Result<Form> {
        let values = self.values(sum, budget)?;
        self.forms.total(&values, budget)
    }

    /// The value of what a move leaves of a component.
    pub fn option_value(&mut self, part: usize, pieces: &[Position], budget: &Budget) -> Result<Form> {
        let values = pieces.iter().map(|piece| self.value(part, piece, budget)).collect::<Result<Vec<_>>>()?;
        self.forms.total(&values, budget)
    }

    /// Shows `take` the moves in `sum` with which this player wins `sum` plus `extra`, until it returns false.
    pub fn winning_moves(
        &mut self,
        sum: &[Component],
        extra: Form,
        side: Side,
        take: &mut dyn FnMut(Move) -> bool,
        budget: &Budget,
    ) -> Result<()> {
        let values = self.values(sum, budget)?;
        // What stands after each component. Subtracting it from the total would cost more.
        let mut after = vec![Form::ZERO; sum.len()];
        for index in (1..sum.len()).rev() {
            after[index - 1] = self.forms.sum(values[index], after[index], budget)?;
        }
        let mut before = extra;
        for (index, component) in sum.iter().enumerate() {
            let rest = self.forms.sum(before, after[index], budget)?;
            let target = self.forms.negative(rest, budget)?;
            let mut take_option = |to: &[Position]| take(Move { component: index, to: to.to_vec() });
            if !self.options_as_good_as(component, target, side, &mut take_option, budget)? {
                break;
            }
            before = self.forms.sum(before, values[index], budget)?;
        }
        Ok(())
    }

    /// Says whether `take` still wants more.
    fn options_as_good_as(
        &mut self,
        from: &Component,
        target: Form,
        side: Side,
        take: &mut dyn FnMut(&[Position]) -> bool,
        budget: &Budget,
    ) -> Result<bool> {
        let limit = budget.limits().list;
        let most = limit / ITEMS_PER_MOVE;
        // A heap may be far too large to walk through, but its options are all nimbers.
        if let Method::Impartial(valuer) = &mut self.methods[from.part] {
            if self.forms.stop(target, side).numer() * side.sign() > Int::ZERO {
                return Ok(true);
            }
            if let Some(nus) = self.forms.nus(target).filter(|nus| nus.number.numer().is_zero()) {
                if nus.ups * side.sign() > 0 {
                    return Ok(true);
                }
                if nus.ups == 0 {
                    let options = valuer.options_worth(&from.position, &nus.nimber, most, budget)?;
                    return Ok(options.iter().all(|option| take(pieces(option))));
                }
            }
            let is_large =
                valuer.value(&from.position, budget)?.finite().is_some_and(|it| *it > Int::from(LARGE_NIMBER));
            if is_large && let Some(nimbers) = nimbers_as_good_as(&mut self.forms, target, side, budget)? {
                for nimber in nimbers {
                    let options = valuer.options_worth(&from.position, &nimber, most, budget)?;
                    if !options.iter().all(|option| take(pieces(option))) {
                        return Ok(false);
                    }
                }
                return Ok(true);
            }
        }
        let rules = self.rules[from.part].clone();
        for (count, option) in rules.moves_for(side, &from.position, budget)?.enumerate() {
            if count > most {
                let what = format!("{} has too many moves to try", abridged(&from.position));
                return Err(Error::past_limit(what, "list", limit));
            }
            let value = self.option_value(from.part, pieces(&option), budget)?;
            if self.forms.is_as_good(value, target, side, budget)? && !take(pieces(&option)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A move in `sum` with which this player wins `sum` plus `extra`.
    pub fn winning_move(
        &mut self,
        sum: &[Component],
        extra: Form,
        side: Side,
        budget: &Budget,
    ) -> Result<Option<Move>> {
        let mut found = None;
        let mut take = |chosen| {
            found = Some(chosen);
            false
        };
        self.winning_moves(sum, extra, side, &mut take, budget)?;
        Ok(found)
    }
}

/// The nimbers that are at least as good for this player as `target`, if only some small ones are.
fn nimbers_as_good_as(forms: &mut Forms, target: Form, side: Side, budget: &Budget) -> Result<Option<Vec<Int>>> {
    let Some(remote) = forms.remote_star(target) else { return Ok(None) };
    let mut good = Vec::new();
    for nimber in (0..=remote).map(Int::from) {
        let form = forms.nimber(nimber.clone());
        good.extend(forms.is_as_good(form, target, side, budget)?.then_some(nimber));
    }
    Ok((good.last() != Some(&Int::from(remote))).then_some(good))
}
