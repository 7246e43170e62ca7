//! The game's formulas, evaluated after a history.

use itertools::Itertools;

use super::{Choices, End, Entry, Induction, Options, Piece, Variable};
use crate::algebra::{Condition, RatFn, Relation};
use crate::diagnostic::{Error, ErrorKind, Result, Span};
use crate::formula::{Formula, Value};
use crate::region::{Case, Evaluation, Path, Region, Space, chained};
use crate::strategic::real::engine::{Bound, Interval};

impl Induction<'_> {
    /// The options of a stage's variables, unless it is skipped.
    pub fn choices(&mut self, path: &mut Path, stage: usize, history: &[Entry]) -> Result<Option<Vec<Choices>>> {
        let game = self.game;
        let stage = &game.stages[stage];
        let inputs = game.values(history);
        if let Some(when) = &stage.when {
            let truth = self.number(path, when, &inputs)?;
            if path.holds(&truth, Relation::Eq)? {
                return Ok(None);
            }
        }
        let variables = game.variables[stage.variables.clone()].iter();
        variables.map(|variable| self.options(path, variable, &inputs)).collect::<Result<_>>().map(Some)
    }

    fn options(&mut self, path: &mut Path, variable: &Variable, inputs: &[Value]) -> Result<Choices> {
        let [low, high] = match &variable.options {
            Options::Listed(formula) => return listed(self.value(path, formula, inputs)?, &variable.span),
            Options::Interval(ends) => ends,
        };
        let mut bound = |end: &Option<End>| -> Result<Option<Bound>> {
            let Some(End { formula, closed }) = end else { return Ok(None) };
            Ok(Some(Bound { value: self.number(path, formula, inputs)?, closed: *closed }))
        };
        let interval = Interval { low: bound(low)?, high: bound(high)? };
        let existence = interval.existence();
        let empty = |place: &str| Error::input(format!("this interval is empty{place}")).at(&variable.span);
        if existence.is_contradictory() {
            return Err(empty(""));
        }
        for condition in existence.conditions() {
            if !path.satisfies(condition)? {
                return Err(empty(&self.lacking(condition)));
            }
        }
        Ok(Choices::Interval(interval))
    }

    /// A formula's value on disjoint parts of a piece.
    pub fn cells(&mut self, space: &Space, formula: &Formula, piece: &Piece) -> Result<Vec<Case<RatFn>>> {
        let inputs = self.game.values(&piece.value);
        space.explore(&piece.region, |path| self.number(path, formula, &inputs))
    }

    /// Where a payoff has no value, because of the actions and not of the symbols alone.
    pub(super) fn gaps(&mut self, space: &Space, payoff: &Formula, history: &[Entry]) -> Result<Vec<Region>> {
        let inputs = self.game.values(history);
        space.select(&Region::default(), |path| match self.evaluation(path, payoff, &inputs)? {
            Evaluation::Undefined(needed, _) if needed.poly.is_constant() || space.has_actions(&needed.poly) => {
                Ok(true)
            }
            Evaluation::Undefined(needed, span) => Err(self.undefined(&needed, &span)),
            Evaluation::Value(value) => self.term(&value, payoff, &inputs).map(|_| false),
        })
    }

    fn number(&mut self, path: &mut Path, formula: &Formula, inputs: &[Value]) -> Result<RatFn> {
        let value = self.value(path, formula, inputs)?;
        self.term(&value, formula, inputs)
    }

    fn term(&self, value: &Value, formula: &Formula, inputs: &[Value]) -> Result<RatFn> {
        self.space.term(value, formula.span()).map_err(|error| self.with_skipped(error, inputs))
    }

    /// Names the variables without a value, if a formula has tripped over one.
    fn with_skipped(&self, error: Error, inputs: &[Value]) -> Error {
        let places = self.game.inputs.iter().zip(inputs).filter(|(_, value)| matches!(value, Value::Split(_)));
        let mut names = places.map(|(&place, _)| &self.game.variables[place].name);
        let text = error.span().map_or("", Span::text);
        let is_used = |name: &&String| text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == *name);
        match (names.find(is_used), error.span()) {
            (Some(name), Some(span)) if error.kind() == ErrorKind::Input => {
                Error::input(format!("`{name}` has no value where its stage is skipped"))
                    .at(span)
                    .with_help("use it only inside an `if` that repeats the stage's `when`")
            }
            _ => error,
        }
    }

    fn value(&mut self, path: &mut Path, formula: &Formula, inputs: &[Value]) -> Result<Value> {
        match self.evaluation(path, formula, inputs)? {
            Evaluation::Value(value) => Ok(value),
            Evaluation::Undefined(needed, span) => Err(self.undefined(&needed, &span)),
        }
    }

    fn evaluation(&self, path: &mut Path, formula: &Formula, inputs: &[Value]) -> Result<Evaluation> {
        self.space.budget().spend(300)?;
        path.evaluate_values(formula, inputs).map_err(|error| self.with_skipped(error, inputs))
    }

    fn undefined(&mut self, needed: &Condition, span: &Span) -> Error {
        let error = Error::unsupported(format!("this has no value{}", self.lacking(needed))).at(span);
        error.with_help("give that case a value of its own with `if`, or leave it out of the intervals")
    }

    /// Says where a condition fails. If it is about the symbols alone, the game is solved again assuming it.
    fn lacking(&mut self, needed: &Condition) -> String {
        if !self.space.has_actions(&needed.poly) {
            self.wanted = Some(needed.clone());
        }
        let place = chained(&self.space.clauses(&Region::default().and(&needed.negate())));
        if place.is_empty() { String::new() } else { format!(" when {}", place.join(" and ")) }
    }
}

fn listed(value: Value, span: &Span) -> Result<Choices> {
    let Some(actions) = value.as_list() else {
        return Err(Error::input(format!("expected a list of actions, found {}", value.describe())).at(span));
    };
    if actions.is_empty() {
        return Err(Error::input("a player needs at least one action, and this list can be empty").at(span));
    }
    if value.has_unknowns() {
        return Err(Error::unsupported("a list of actions cannot depend on a symbol or on a real action").at(span));
    }
    Ok(Choices::Listed(actions.iter().unique().cloned().collect()))
}
