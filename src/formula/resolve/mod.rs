//! Turns the written tree into the resolved one: binds names, refuses ambiguous spellings, folds constants.

mod calls;
mod slips;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use self::slips::ambiguous;
use super::machine::{LONG_LIST, Machine, State};
use super::meter::Meter;
use super::names::Binding;
use super::node::{Clause, Node, Op};
use super::oracle::NoCases;
use super::recursion::Callee;
use super::scope::{Content, Entry};
use super::syntax::{self, Comparison, Expr, Kind, Operator, Pattern};
use super::{Formula, Program, Scope, Value, types};
use crate::algebra::RatFn;
use crate::diagnostic::{Error, Result, Span};

/// The deepest that a formula may be once its `[let]` names are written out.
const MAX_DEPTH: usize = 320;

/// The steps that folding one formula's constants may take. What is left is worked out when it runs.
const FOLDING_STEPS: u64 = 20_000_000;

/// The lowest local that a subtree needs, counted from 1. Needing an input or a symbol ranks below every local.
type Needs = usize;
const NOTHING: Needs = usize::MAX;
const INPUTS: Needs = 0;

#[derive(Clone, Copy)]
struct Routine {
    index: usize,
    height: usize,
    needs: Needs,
}

struct Resolver<'a> {
    scope: &'a Scope,
    locals: Vec<String>,
    routines: Vec<Node>,
    compiled: FxHashMap<&'a str, Routine>,
    /// The definitions being resolved, outermost first.
    open: Vec<&'a Entry>,
    /// The functions that call themselves.
    recursive: FxHashMap<&'a str, Arc<OnceLock<Callee>>>,
    /// The list that stands for the others, or for everyone, inside a `sum` over n players.
    equals: Option<(String, Vec<usize>)>,
    needs: Needs,
    depth: usize,
    deepest: usize,
    singles_out_a_player: bool,
    inputs_used: usize,
    /// `t`, while inside `root`.
    root_variable: bool,
    folding: State,
}

pub fn formula(scope: &Scope, expr: &Expr) -> Result<Formula> {
    program(scope, expr).map(Formula::new)
}

pub(super) fn program(scope: &Scope, expr: &Expr) -> Result<Program> {
    let mut resolver = Resolver {
        scope,
        locals: Vec::new(),
        routines: Vec::new(),
        compiled: FxHashMap::default(),
        open: Vec::new(),
        recursive: FxHashMap::default(),
        equals: None,
        needs: NOTHING,
        depth: 0,
        deepest: 0,
        singles_out_a_player: false,
        inputs_used: 0,
        root_variable: false,
        folding: State::new(Meter::new(&scope.budget, FOLDING_STEPS)),
    };
    let root = resolver.node(expr)?;
    let Resolver { routines, singles_out_a_player, inputs_used, .. } = resolver;
    let written_as = types::of(expr, scope);
    Ok(Program {
        written_as,
        root,
        routines,
        inputs: scope.inputs.len(),
        inputs_used,
        singles_out_a_player,
        is_scored: false,
    })
}

impl<'a> Resolver<'a> {
    fn node(&mut self, expr: &Expr) -> Result<Node> {
        let outer = std::mem::replace(&mut self.needs, NOTHING);
        self.depth += 1;
        self.reach(self.depth, &expr.span)?;
        let mut node = Node { op: self.op(expr)?, span: expr.span.clone() };
        if self.needs > self.locals.len() && !matches!(node.op, Op::Const(_)) {
            self.fold(&mut node);
        }
        self.depth -= 1;
        self.needs = self.needs.min(outer);
        Ok(node)
    }

    fn reach(&mut self, depth: usize, span: &Span) -> Result<()> {
        self.deepest = self.deepest.max(depth);
        if depth <= MAX_DEPTH {
            return Ok(());
        }
        Err(Error::limit(format!("with its names written out, this is nested past the limit of {MAX_DEPTH} levels"))
            .at(span))
    }

    fn fold(&mut self, node: &mut Node) {
        self.folding.locals.clear();
        self.folding.locals.resize(self.locals.len(), Value::Int(0));
        match Machine::new(&self.routines, &[], &mut self.folding, &mut NoCases).eval(node) {
            Ok(value) if self.has_room_for(&value) => node.op = Op::Const(value),
            Ok(_) => self.needs = INPUTS,
            // The fault may lie in a case that never arises, so it is reported only when it is met.
            Err(_) => self.needs = INPUTS,
        }
    }

    /// Each player's formulas keep their own constants, so long lists are kept only up to a total.
    fn has_room_for(&self, value: &Value) -> bool {
        let items = value.parts().len();
        items <= LONG_LIST || self.scope.folded.fetch_add(items, Relaxed) / 8 <= self.scope.budget.limits().list
    }

    fn boxed(&mut self, expr: &Expr) -> Result<Box<Node>> {
        self.node(expr).map(Box::new)
    }

    fn nodes(&mut self, exprs: &[Expr]) -> Result<Vec<Node>> {
        exprs.iter().map(|expr| self.node(expr)).collect()
    }

    fn op(&mut self, expr: &Expr) -> Result<Op> {
        let span = &expr.span;
        let constant = |n| Node { op: Op::Const(Value::Int(n)), span: span.clone() };
        Ok(match &expr.kind {
            Kind::Scientific(_, rival) if self.local(rival).is_some() || self.scope.has_single(rival) => {
                let (factor, rest) = span.text().split_at(span.text().find(['e', 'E']).unwrap_or(0));
                return Err(ambiguous(
                    span,
                    format!("write `{factor} * {rest}` or `{factor} * 10^{}`", rest.trim_start_matches(['e', 'E'])),
                ));
            }
            Kind::Number(value) | Kind::Scientific(value, _) => Op::Const(value.clone().into()),
            Kind::Label(label) => Op::Const(Value::Label(label.as_str().into())),
            Kind::Name(name) => self.name(name, span)?,
            Kind::Group(inner) => self.node(inner)?.op,
            Kind::Negate(inner) => Op::Chain(constant(0).into(), vec![(Operator::Subtract, self.node(inner)?)]),
            Kind::Chain(first, rest) => self.chain(first, rest)?,
            Kind::Power(base, exponent) => Op::Power(self.boxed(base)?, self.boxed(exponent)?),
            Kind::Compare(first, rest) => self.comparisons(first, rest, span)?,
            Kind::Not(inner) => Op::Not(self.boxed(inner)?),
            Kind::And(parts) | Kind::Or(parts) => {
                self.refuse_number_as_clause(parts)?;
                Op::Logic { ends_on: matches!(expr.kind, Kind::Or(_)), parts: self.nodes(parts)? }
            }
            Kind::Cases(cases, otherwise) => {
                let cases = cases.iter().map(|(condition, value)| Ok((self.node(condition)?, self.node(value)?)));
                Op::Cases(cases.collect::<Result<_>>()?, self.boxed(otherwise)?)
            }
            Kind::List(items) => Op::List(self.nodes(items)?),
            Kind::Range { low, high, step } => {
                let step = step.as_ref().map_or_else(|| Ok(constant(1)), |step| self.node(step))?;
                Op::Range(Box::new([self.node(low)?, self.node(high)?, step]))
            }
            Kind::Comprehension(item, clauses) => self.comprehension(item, clauses)?,
            Kind::Index(list, index) if let Some(own) = self.own_action(list, index) => self.input(own),
            Kind::Index(list, index) => Op::Index(self.boxed(list)?, self.boxed(index)?),
            Kind::Call(name, arguments) => self.call(name, arguments, span)?,
        })
    }

    /// The input that `q[i]` stands for. Read as `me`, it leaves a symmetric game plainly symmetric.
    fn own_action(&self, list: &Expr, index: &Expr) -> Option<usize> {
        let binding = |expr: &Expr| match &expr.kind {
            Kind::Name(name) if self.local(name).is_none() => self.scope.lookup(name),
            _ => None,
        };
        match (binding(list)?, binding(index)?) {
            (Binding::Inputs(slots), Binding::OwnNumber(number)) if self.is_everyone(&slots) => Some(number - 1),
            _ => None,
        }
    }

    fn is_everyone(&self, slots: &[usize]) -> bool {
        self.scope.inputs_are_actions && slots.iter().copied().eq(0..self.scope.inputs.len())
    }

    fn input(&mut self, slot: usize) -> Op {
        self.inputs_used = self.inputs_used.max(slot + 1);
        self.needs = INPUTS;
        Op::Input(slot)
    }

    fn inputs(&mut self, slots: &[usize], span: &Span) -> Op {
        Op::List(slots.iter().map(|&slot| Node { op: self.input(slot), span: span.clone() }).collect())
    }

    fn local(&self, name: &str) -> Option<usize> {
        self.locals.iter().rposition(|local| local == name)
    }

    fn name(&mut self, name: &str, span: &Span) -> Result<Op> {
        if self.root_variable && name == "t" {
            return Ok(Op::Const(RatFn::var(0).into()));
        }
        if let Some(slot) = self.local(name) {
            self.needs = slot + 1;
            return Ok(Op::Local(slot));
        }
        if let Some((_, slots)) = self.equals.take_if(|(crowd, _)| *crowd == name) {
            return Ok(self.inputs(&slots, span));
        }
        let binding = self.scope.lookup(name).ok_or_else(|| self.scope.unknown_name(name, &self.locals).at(span))?;
        self.singles_out_a_player |= matches!(binding, Binding::OwnNumber(_) | Binding::Input(_));
        let op = match binding {
            Binding::Entry(Entry { content: Content::Value(value), .. }) => Op::Const(value.clone()),
            Binding::Entry(entry) if !entry.arguments.is_empty() => {
                let call = format!("{name}({})", entry.arguments.join(", "));
                return Err(Error::input(format!("`{name}` is a function"))
                    .at(span)
                    .with_help(format!("write `{call}`")));
            }
            Binding::Entry(entry @ Entry { content: Content::Expr(body), .. }) => {
                return self.routine(entry, body, span).map(Op::Memo);
            }
            Binding::Const(value) => Op::Const(value),
            Binding::OwnNumber(number) => Op::Const(Value::Int(number as i64)),
            Binding::Input(slot) | Binding::Role(slot) => return Ok(self.input(slot)),
            Binding::Inputs(slots) if self.is_everyone(&slots) => Op::Crowd { except: None },
            Binding::Inputs(slots) => {
                self.singles_out_a_player = true;
                return Ok(self.inputs(&slots, span));
            }
            Binding::Crowd { except } => Op::Crowd { except },
        };
        match &op {
            Op::Const(value) if !value.has_unknowns() => return Ok(op),
            Op::Crowd { .. } => self.inputs_used = self.scope.inputs.len(),
            _ => {}
        }
        self.needs = INPUTS;
        Ok(op)
    }

    /// Resolves a definition the first time that it is used.
    fn routine(&mut self, entry: &'a Entry, body: &Expr, span: &Span) -> Result<usize> {
        let name = entry.name.as_str();
        if let Some(start) = self.open.iter().position(|open| open.name == name) {
            let cycle = self.open[start..].iter().map(|open| open.name.as_str()).collect::<Vec<_>>().join(" uses ");
            return Err(Error::input(format!("`{name}` is defined in terms of itself: {cycle} uses {name}")).at(span));
        }
        if !self.compiled.contains_key(name) {
            let locals = std::mem::replace(&mut self.locals, entry.arguments.clone());
            let needs = std::mem::replace(&mut self.needs, NOTHING);
            let deepest = std::mem::replace(&mut self.deepest, self.depth);
            self.open.push(entry);
            let node = self.node(body)?;
            self.open.pop();
            let own_needs = if self.needs == INPUTS { INPUTS } else { NOTHING };
            let mut routine =
                Routine { index: self.routines.len(), height: self.deepest - self.depth, needs: own_needs };
            if let Some(callee) = self.recursive.get(name) {
                callee.get_or_init(|| Callee { routine: routine.index, height: routine.height });
                // The first call is on the stack beneath the one that it makes.
                routine.height *= 2;
            }
            self.compiled.insert(name, routine);
            self.routines.push(node);
            (self.locals, self.needs, self.deepest) = (locals, needs, deepest);
        }
        let routine = self.compiled[name];
        self.needs = self.needs.min(routine.needs);
        self.reach(self.depth + routine.height, span).map(|()| routine.index)
    }

    fn chain(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Result<Op> {
        self.refuse_list_of_actions(first)?;
        let mut left = first;
        for (operator, right) in rest {
            if *operator == Operator::Juxtapose {
                self.refuse_let_before_bracket(left, right)?;
            }
            self.refuse_list_of_actions(right)?;
            left = right;
        }
        let first = self.boxed(first)?;
        let rest = rest.iter().map(|(operator, operand)| Ok((*operator, self.node(operand)?)));
        Ok(Op::Chain(first, rest.collect::<Result<_>>()?))
    }

    fn comparisons(&mut self, first: &Expr, rest: &[(Comparison, Expr)], span: &Span) -> Result<Op> {
        let first = self.boxed(first)?;
        let mut resolved: Vec<(Comparison, Node)> = Vec::new();
        for (comparison, operand) in rest {
            if let (Comparison::In | Comparison::NotIn, Kind::List(ends)) = (comparison, &operand.kind)
                && let [low, high] = &ends[..]
                && self.is_fixed_number(low)
                && self.is_fixed_number(high)
            {
                let x = resolved.last().map_or(&*first, |step| &step.1).span.text();
                let sign = if operand.span.text().starts_with('[') { "<=" } else { "<" };
                let (low, high) = (low.span.text(), high.span.text());
                return Err(ambiguous(
                    span,
                    format!(
                        "for an interval, write `{low} {sign} {x} {sign} {high}`; for two values, write `{x} = {low} or {x} = {high}`"
                    ),
                ));
            }
            resolved.push((*comparison, self.node(operand)?));
        }
        Ok(Op::Compare(first, resolved))
    }

    fn comprehension(&mut self, item: &Expr, clauses: &[syntax::Clause]) -> Result<Op> {
        let (locals, depth) = (self.locals.len(), self.depth);
        let mut resolved = Vec::new();
        for clause in clauses {
            self.depth += 1;
            resolved.push(match clause {
                syntax::Clause::If(condition) => Clause::If(self.node(condition)?),
                syntax::Clause::For(pattern, source) => {
                    let source = self.node(source)?;
                    self.locals.extend(pattern.names());
                    match pattern {
                        Pattern::Name(_) => Clause::For(source),
                        Pattern::Tuple(_) => Clause::Unpack(source, pattern.clone()),
                    }
                }
            });
        }
        let item = self.boxed(item)?;
        self.locals.truncate(locals);
        self.depth = depth;
        Ok(Op::Comprehension(item, resolved))
    }
}
