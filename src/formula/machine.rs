//! The evaluator: one walk of the tree, over numbers and over polynomials.

use std::ops::Range;
use std::sync::Arc;

use super::arithmetic::{expected, known};
use super::glance::Glance;
use super::lists::{self, offset};
use super::meter::Meter;
use super::node::{Clause, Node, Op};
use super::recursion::Calls;
use super::syntax::{Comparison, Operator, Pattern};
use super::{Oracle, Value};
use crate::algebra::Relation;
use crate::diagnostic::{Error, Result, Span};
use crate::num::Int;

/// The deepest that lists may nest.
const MAX_LIST_DEPTH: usize = 64;

/// Shorter lists are not worth counting towards the limit on what is kept.
pub const LONG_LIST: usize = 1 << 10;

/// What lasts from one evaluation to the next, so that none allocates it again.
pub struct State {
    pub meter: Meter,
    pub locals: Vec<Value>,
    pub memo: Vec<Option<Value>>,
    pub calls: Calls,
    /// Whether this is inside the condition of a `measure`.
    pub measuring: bool,
    /// Whether to take short cuts. Tests turn them off to compare.
    pub glances: bool,
    /// If wanted, each board that `regions` was given, with its regions.
    pub boards: Option<Vec<(Value, Value)>>,
}

impl State {
    pub fn new(meter: Meter) -> State {
        State {
            meter,
            locals: Vec::new(),
            memo: Vec::new(),
            calls: Calls::default(),
            measuring: false,
            glances: true,
            boards: None,
        }
    }
}

pub struct Machine<'a> {
    pub routines: &'a [Node],
    pub inputs: &'a [Value],
    /// Where the locals of the running routine begin.
    pub frame: usize,
    pub state: &'a mut State,
    pub oracle: &'a mut dyn Oracle,
}

type Visit<'v, M> = &'v mut dyn FnMut(&mut M, Value) -> Result<()>;

/// The items of a range, not yet listed.
struct Steps {
    first: Value,
    step: Value,
    count: usize,
}

impl<'a> Machine<'a> {
    pub fn new(routines: &'a [Node], inputs: &'a [Value], state: &'a mut State, oracle: &'a mut dyn Oracle) -> Self {
        state.calls.forget();
        state.memo.clear();
        state.memo.resize(routines.len(), None);
        Machine { routines, inputs, frame: 0, state, oracle }
    }

    #[inline]
    pub fn eval(&mut self, node: &Node) -> Result<Value> {
        match &node.op {
            Op::Const(value) => Ok(value.clone()),
            Op::Input(slot) => Ok(self.inputs[*slot].clone()),
            Op::Local(slot) => Ok(self.state.locals[self.frame + slot].clone()),
            _ => match self.glance(node)? {
                Some(word) => Ok(Value::Int(word)),
                None => self.eval_compound(node).map_err(|error| error.at(&node.span)),
            },
        }
    }

    /// The value, if it is a machine word that can be found without building anything.
    #[inline]
    fn glance(&mut self, node: &Node) -> Result<Option<i64>> {
        let State { meter, locals, memo, glances: true, .. } = self.state else { return Ok(None) };
        let mut glance = Glance { inputs: self.inputs, locals: &locals[self.frame..], memo, steps: 0 };
        let word = glance.word(node);
        meter.tick(glance.steps / 2).map_err(|error| error.at(&node.span))?;
        Ok(word)
    }

    fn eval_compound(&mut self, node: &Node) -> Result<Value> {
        let span = &node.span;
        self.state.meter.tick(2)?;
        match &node.op {
            Op::Const(_) | Op::Input(_) | Op::Local(_) => self.eval(node),
            Op::Crowd { except } => {
                self.state.meter.tick(self.inputs.len() as u64)?;
                let members = self.inputs.iter().enumerate().filter(|&(slot, _)| Some(slot) != *except);
                Ok(Value::List(members.map(|(_, value)| value.clone()).collect()))
            }
            Op::Memo(routine) => self.memo(*routine),
            Op::Apply(routine, arguments) => self.eval_all(arguments).and_then(|values| self.apply(*routine, values)),
            Op::Recur(callee, arguments) => {
                let callee = *callee.get().expect("a call that is still being resolved is not folded");
                self.eval_all(arguments).and_then(|values| self.recur(callee, values, span))
            }
            Op::Nested(formula, inputs) => self.eval_all(inputs).and_then(|values| self.nested(formula, &values)),
            Op::Measure(parts) => self.measure(parts, span),
            Op::Builtin(function, arguments) => {
                self.eval_all(arguments).and_then(|values| self.call(*function, values, span))
            }
            Op::Chain(first, rest) => self.chain(first, rest, span),
            Op::Power(base, exponent) => {
                let base = self.eval(base)?;
                let exponent = self.eval(exponent)?;
                self.power(&base, &exponent, span)
            }
            Op::Compare(first, rest) => self.comparisons(first, rest, span).map(Value::from),
            Op::Not(inner) => Ok((!self.test(inner)?).into()),
            Op::Logic { ends_on, parts } => {
                for part in parts {
                    if self.test(part)? == *ends_on {
                        return Ok((*ends_on).into());
                    }
                }
                Ok((!ends_on).into())
            }
            Op::Cases(cases, otherwise) => {
                for (condition, value) in cases {
                    if self.test(condition)? {
                        return self.eval(value);
                    }
                }
                self.eval(otherwise)
            }
            Op::List(items) => self.eval_all(items).and_then(|items| self.seal(items, span)).map(Value::List),
            Op::Range(parts) => self.range(parts, span),
            Op::Comprehension(item, clauses) => {
                let mut items = Vec::new();
                self.comprehend(item, clauses, &mut items, &mut 0)?;
                self.seal(items, span).map(Value::List)
            }
            Op::Index(list, index) => self.index(list, index),
        }
    }

    fn eval_all(&mut self, nodes: &[Node]) -> Result<Vec<Value>> {
        self.state.meter.tick(nodes.len() as u64)?;
        let mut values = Vec::with_capacity(nodes.len());
        let mut held = 0;
        for node in nodes {
            let value = self.eval(node)?;
            held += value.parts().len();
            self.check_held(held)?;
            values.push(value);
        }
        Ok(values)
    }

    pub fn test(&mut self, node: &Node) -> Result<bool> {
        self.state.meter.tick(1)?;
        let value = self.eval(node)?;
        self.truth(&value, &node.span)
    }

    fn memo(&mut self, routine: usize) -> Result<Value> {
        if let Some(value) = &self.state.memo[routine] {
            return Ok(value.clone());
        }
        let value = self.apply(routine, Vec::new())?;
        self.state.memo[routine] = Some(value.clone());
        if value.parts().len() > LONG_LIST {
            self.check_held(self.state.memo.iter().flatten().map(|value| value.parts().len()).sum())?;
        }
        Ok(value)
    }

    pub fn apply(&mut self, routine: usize, arguments: Vec<Value>) -> Result<Value> {
        let caller = std::mem::replace(&mut self.frame, self.state.locals.len());
        self.state.locals.extend(arguments);
        let value = self.eval(&self.routines[routine]);
        self.state.locals.truncate(std::mem::replace(&mut self.frame, caller));
        value
    }

    fn chain(&mut self, first: &Node, rest: &[(Operator, Node)], span: &Span) -> Result<Value> {
        self.state.meter.tick(rest.len() as u64)?;
        let mut total = self.eval(first)?;
        for (operator, operand) in rest {
            let value = self.eval(operand)?;
            total = self.combine(*operator, &total, &value, span)?;
        }
        Ok(total)
    }

    fn comparisons(&mut self, first: &Node, rest: &[(Comparison, Node)], span: &Span) -> Result<bool> {
        self.state.meter.tick(rest.len() as u64)?;
        let mut left = self.eval(first)?;
        for (comparison, operand) in rest {
            let right = self.eval(operand)?;
            let holds = match comparison {
                Comparison::Is(relation) => self.compare(&left, *relation, &right, span)?,
                Comparison::In => self.contains(&right, &left, &operand.span)?,
                Comparison::NotIn => !self.contains(&right, &left, &operand.span)?,
            };
            if !holds {
                return Ok(false);
            }
            left = right;
        }
        Ok(true)
    }

    fn contains(&mut self, list: &Value, wanted: &Value, span: &Span) -> Result<bool> {
        let items = lists::list(list, span)?;
        self.state.meter.tick(items.len() as u64)?;
        for item in items {
            if self.compare(wanted, Relation::Eq, item, span)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn index(&mut self, list: &Node, index: &Node) -> Result<Value> {
        let whole = self.eval(list)?;
        if let (Value::List(items), Op::Range(parts)) = (&whole, &index.op)
            && let Some(places) = self.word_range(parts)?
            && let Some(slice) = slice(items, places)
        {
            return self.state.meter.tick(2 + slice.len() as u64 / 2).map(|()| Value::List(slice.into()));
        }
        let position = self.eval(index)?;
        let Some(items) = whole.as_list() else {
            return Err(expected("a list", &whole, &list.span).with_help("`[ ]` picks an item; group with `( )`"));
        };
        let item = |place| offset(place, items.len(), &index.span).map(|offset| items[offset].clone());
        match &position {
            Value::List(places) => {
                self.state.meter.tick(places.len() as u64)?;
                places.iter().map(item).collect::<Result<_>>().map(Value::List)
            }
            place => item(place),
        }
    }

    /// A range that a glance shows to count up in ones, within the limit.
    fn word_range(&mut self, [low, high, step]: &[Node; 3]) -> Result<Option<Range<i64>>> {
        let Op::Const(Value::Int(1)) = step.op else { return Ok(None) };
        let Some((low, high)) = self.glance(low)?.zip(self.glance(high)?) else { return Ok(None) };
        let limit = self.state.meter.budget.limits().list as i128;
        Ok(high.checked_add(1).filter(|&end| i128::from(end) - i128::from(low) <= limit).map(|end| low..end))
    }

    fn steps(&mut self, [low, high, step]: &[Node; 3], span: &Span) -> Result<Steps> {
        let first = self.eval(low)?;
        let last = self.eval(high)?;
        let stride = self.eval(step)?;
        if stride == Value::Int(0) {
            return Err(Error::input("a range cannot step by zero").at(&step.span));
        }
        let width = self.combine(Operator::Subtract, &last, &first, span)?;
        let count = match self.combine(Operator::FloorDivide, &width, &stride, span)? {
            Value::Int(strides) => Int::from(strides) + 1,
            strides => known(&strides, span)?.floor() + 1,
        };
        let limit = self.state.meter.budget.limits().list;
        match usize::try_from(Int::max(count, Int::ZERO)) {
            Ok(count) if count <= limit => Ok(Steps { first, step: stride, count }),
            _ => Err(Error::past_limit("this range has too many items", "list", limit).at(span)),
        }
    }

    fn range(&mut self, parts: &[Node; 3], span: &Span) -> Result<Value> {
        let steps = self.steps(parts, span)?;
        // Words this small cannot overflow, and a counted list is built in place.
        if let Steps { first: Value::Int(first), step: Value::Int(step), count } = steps
            && first.unsigned_abs().max(step.unsigned_abs()).max(count as u64) < 1 << 31
        {
            self.state.meter.tick(count as u64)?;
            return Ok(Value::List((0..count).map(|k| Value::Int(first + k as i64 * step)).collect()));
        }
        let mut items = Vec::new();
        self.each_step(steps, span, &mut |_, item| {
            items.push(item);
            Ok(())
        })?;
        Ok(Value::List(items.into()))
    }

    fn each_step(&mut self, steps: Steps, span: &Span, visit: Visit<Self>) -> Result<()> {
        let Steps { first: mut item, step, count } = steps;
        self.state.meter.tick(count as u64)?;
        for _ in 0..count {
            let next = self.combine(Operator::Add, &item, &step, span)?;
            visit(self, std::mem::replace(&mut item, next))?;
        }
        Ok(())
    }

    /// Visits a list's items. A range is never built.
    fn each(&mut self, source: &Node, visit: Visit<Self>) -> Result<()> {
        if let Op::Range(parts) = &source.op {
            let steps = self.steps(parts, &source.span)?;
            return self.each_step(steps, &source.span, visit);
        }
        let list = self.eval(source)?;
        let items = list.as_list().ok_or_else(|| expected("a list", &list, &source.span))?;
        self.state.meter.tick(items.len() as u64)?;
        items.iter().try_for_each(|item| visit(self, item.clone()))
    }

    fn comprehend(&mut self, item: &Node, clauses: &[Clause], items: &mut Vec<Value>, held: &mut usize) -> Result<()> {
        match clauses.split_first() {
            None => {
                let limit = self.state.meter.budget.limits().list;
                if items.len() >= limit {
                    return Err(Error::past_limit("this list has too many items", "list", limit));
                }
                let value = self.eval(item)?;
                *held += value.parts().len();
                items.push(value);
                self.check_held(*held)
            }
            Some((Clause::If(condition), rest)) if self.test(condition)? => self.comprehend(item, rest, items, held),
            Some((Clause::If(_), _)) => Ok(()),
            Some((Clause::For(Node { op: Op::Range(parts), .. }), rest))
                if let Some(range) = self.word_range(parts)? =>
            {
                self.count_through(range, item, rest, items, held)
            }
            Some((Clause::For(source), rest)) => self.each(source, &mut |machine, value| {
                machine.state.locals.push(value);
                let outcome = machine.comprehend(item, rest, items, held);
                machine.state.locals.pop();
                outcome
            }),
            Some((Clause::Unpack(source, pattern), rest)) => self.each(source, &mut |machine, value| {
                let bound = machine.state.locals.len();
                let outcome = unpack(value, pattern, &mut machine.state.locals, &source.span)
                    .and_then(|()| machine.comprehend(item, rest, items, held));
                machine.state.locals.truncate(bound);
                outcome
            }),
        }
    }

    /// The commonest loop: over machine words.
    fn count_through(
        &mut self,
        range: Range<i64>,
        item: &Node,
        clauses: &[Clause],
        items: &mut Vec<Value>,
        held: &mut usize,
    ) -> Result<()> {
        let count = range.size_hint().0;
        self.state.meter.tick(count as u64)?;
        let is_innermost = clauses.is_empty() && items.len() + count <= self.state.meter.budget.limits().list;
        items.reserve(if is_innermost { count } else { 0 });
        let slot = self.state.locals.len();
        self.state.locals.push(Value::Int(0));
        let outcome = range.into_iter().try_for_each(|word| {
            self.state.locals[slot] = Value::Int(word);
            match if is_innermost { self.glance(item)? } else { None } {
                Some(word) => items.push(Value::Int(word)),
                None => self.comprehend(item, clauses, items, held)?,
            }
            Ok(())
        });
        self.state.locals.truncate(slot);
        outcome
    }

    /// Refuses to keep this many items in several lists at once.
    #[inline]
    pub fn check_held(&self, items: usize) -> Result<()> {
        let limit = self.state.meter.budget.limits().list;
        if items / 8 <= limit {
            Ok(())
        } else {
            Err(Error::past_limit("these lists are too large together", "list", limit))
        }
    }

    /// Makes a list, unless it is too deep or too large to compare, print or free safely.
    pub fn seal(&mut self, items: Vec<Value>, span: &Span) -> Result<Arc<[Value]>> {
        let limit = self.state.meter.budget.limits().list;
        let mut room = limit.saturating_mul(8);
        weigh(&items, 1, &mut room, limit).map_err(|error| error.at(span))?;
        self.state.meter.tick(4 + (limit.saturating_mul(8) - room) as u64 / 4)?;
        Ok(items.into())
    }
}

/// The items at these places, which count from 1, if there are such.
fn slice(items: &[Value], places: Range<i64>) -> Option<&[Value]> {
    let offset = |place: i64| usize::try_from(place).ok()?.checked_sub(1);
    items.get(offset(places.start)?..offset(places.end)?)
}

fn unpack(value: Value, pattern: &Pattern, locals: &mut Vec<Value>, span: &Span) -> Result<()> {
    let Pattern::Tuple(patterns) = pattern else {
        locals.push(value);
        return Ok(());
    };
    match value.as_list() {
        Some(parts) if parts.len() == patterns.len() => {
            parts.iter().zip(patterns).try_for_each(|(part, pattern)| unpack(part.clone(), pattern, locals, span))
        }
        _ => Err(expected(&format!("an item of {} parts to unpack", patterns.len()), &value, span)),
    }
}

fn weigh(items: &[Value], depth: usize, room: &mut usize, limit: usize) -> Result<()> {
    if depth > MAX_LIST_DEPTH {
        return Err(Error::limit(format!("this list is nested past the limit of {MAX_LIST_DEPTH} levels")));
    }
    *room = room.checked_sub(items.len()).ok_or_else(|| Error::past_limit("this list is too large", "list", limit))?;
    let mut nested = items.iter().map(Value::parts).filter(|parts| !parts.is_empty());
    nested.try_for_each(|parts| weigh(parts, depth + 1, room, limit))
}
