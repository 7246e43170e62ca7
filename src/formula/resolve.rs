//! Turns the written tree into the resolved one: binds names, refuses ambiguous spellings, folds constants.

use rustc_hash::FxHashMap;

use super::builtin::Builtin;
use super::machine::{Machine, State};
use super::meter::Meter;
use super::names::Binding;
use super::node::{Clause, Node, Op};
use super::oracle::NoCases;
use super::scope::{Content, Entry};
use super::syntax::{self, Comparison, Expr, Kind, Operator};
use super::{Formula, Program, Scope, Value};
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
    open: Vec<&'a str>,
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
    let mut resolver = Resolver {
        scope,
        locals: Vec::new(),
        routines: Vec::new(),
        compiled: FxHashMap::default(),
        open: Vec::new(),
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
    Ok(Formula::new(Program { root, routines, inputs: scope.inputs.len(), inputs_used, singles_out_a_player }))
}

fn ambiguous(span: &Span, help: String) -> Error {
    Error::input(format!("`{}` is ambiguous", span.text())).at(span).with_help(help)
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
            Ok(value) => node.op = Op::Const(value),
            // The fault may lie in a case that never arises, so it is reported only when it is met.
            Err(_) => self.needs = INPUTS,
        }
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
            Kind::Scientific(_, rival) if self.local(rival).is_some() || self.scope.lookup(rival).is_some() => {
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
            Kind::And(parts) => Op::Logic { ends_on: false, parts: self.nodes(parts)? },
            Kind::Or(parts) => Op::Logic { ends_on: true, parts: self.nodes(parts)? },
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
            Kind::Index(list, index) => Op::Index(self.boxed(list)?, self.boxed(index)?),
            Kind::Call(name, arguments) => self.call(name, arguments, span)?,
        })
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
            Binding::Input(slot) | Binding::Role(slot) => Op::Input(slot),
            Binding::Crowd { except } => Op::Crowd { except },
        };
        match &op {
            Op::Const(value) if !value.has_unknowns() => return Ok(op),
            Op::Input(slot) => self.inputs_used = self.inputs_used.max(slot + 1),
            Op::Crowd { .. } => self.inputs_used = self.scope.inputs.len(),
            _ => {}
        }
        self.needs = INPUTS;
        Ok(op)
    }

    /// Resolves a definition the first time that it is used.
    fn routine(&mut self, entry: &'a Entry, body: &Expr, span: &Span) -> Result<usize> {
        let name = entry.name.as_str();
        if let Some(start) = self.open.iter().position(|&open| open == name) {
            let cycle = self.open[start..].join(" uses ");
            return Err(Error::input(format!("`{name}` is defined in terms of itself: {cycle} uses {name}")).at(span));
        }
        if !self.compiled.contains_key(name) {
            let locals = std::mem::replace(&mut self.locals, entry.arguments.clone());
            let needs = std::mem::replace(&mut self.needs, NOTHING);
            let deepest = std::mem::replace(&mut self.deepest, self.depth);
            self.open.push(name);
            let node = self.node(body)?;
            self.open.pop();
            let own_needs = if self.needs == INPUTS { INPUTS } else { NOTHING };
            let routine = Routine { index: self.routines.len(), height: self.deepest - self.depth, needs: own_needs };
            self.compiled.insert(name, routine);
            self.routines.push(node);
            (self.locals, self.needs, self.deepest) = (locals, needs, deepest);
        }
        let routine = self.compiled[name];
        self.needs = self.needs.min(routine.needs);
        self.reach(self.depth + routine.height, span).map(|()| routine.index)
    }

    fn call(&mut self, name: &str, arguments: &[Expr], span: &Span) -> Result<Op> {
        let miscounted = |wanted: usize| {
            let plural = if wanted == 1 { "" } else { "s" };
            Error::input(format!("`{name}` takes {wanted} argument{plural}, not {}", arguments.len())).at(span)
        };
        if let Some(entry @ Entry { content: Content::Expr(body), .. }) = self.scope.entry(name)
            && !entry.arguments.is_empty()
        {
            if entry.arguments.len() != arguments.len() {
                return Err(miscounted(entry.arguments.len()));
            }
            return Ok(Op::Apply(self.routine(entry, body, span)?, self.nodes(arguments)?));
        }
        let Some(function) = Builtin::named(name) else {
            let is_known = self.local(name).is_some() || self.scope.lookup(name).is_some();
            let error = Error::input(format!("`{name}` is not a function"))
                .with_help(format!("a key such as \"{name}(x, y)\" under [let] defines one"));
            return Err(if is_known { error } else { self.scope.unknown_name(name, &self.locals) }.at(span));
        };
        if !function.arity().contains(&arguments.len()) {
            return Err(miscounted(*function.arity().start()));
        }
        let outer = self.root_variable;
        self.root_variable |= function == Builtin::Root;
        let arguments = self.nodes(arguments)?;
        self.root_variable = outer;
        if function == Builtin::Root && self.needs != NOTHING {
            return Err(Error::input("`root` takes a polynomial in `t` alone, and two numbers").at(span));
        }
        Ok(Op::Builtin(function, arguments))
    }

    fn chain(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Result<Op> {
        let mut left = first;
        for (operator, right) in rest {
            if *operator == Operator::Juxtapose {
                self.refuse_let_before_bracket(left, right)?;
            }
            left = right;
        }
        let first = self.boxed(first)?;
        let rest = rest.iter().map(|(operator, operand)| Ok((*operator, self.node(operand)?)));
        Ok(Op::Chain(first, rest.collect::<Result<_>>()?))
    }

    /// `P(Q)` looks like a call, and would silently be a product.
    fn refuse_let_before_bracket(&self, mut left: &Expr, mut right: &Expr) -> Result<()> {
        while let Kind::Negate(inner) | Kind::Power(_, inner) = &left.kind {
            left = inner;
        }
        while let Kind::Power(inner, _) | Kind::Index(inner, _) = &right.kind {
            right = inner;
        }
        let (Kind::Name(name), Kind::Group(_)) = (&left.kind, &right.kind) else { return Ok(()) };
        if self.local(name).is_some() || !matches!(self.scope.lookup(name), Some(Binding::Entry(entry)) if entry.is_let)
        {
            return Ok(());
        }
        let help = format!(
            "for a product, write `{name} * {}`; for the value, write `{name}` alone; for a function, make its key \"{name}(x)\"",
            right.span.text()
        );
        Err(ambiguous(&left.span.with_range(left.span.range.start..right.span.range.end), help))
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

    /// Whether this is arithmetic on numbers, parameters and symbols alone.
    fn is_fixed_number(&self, expr: &Expr) -> bool {
        match &expr.kind {
            Kind::Number(_) | Kind::Scientific(..) => true,
            Kind::Name(name) if self.local(name).is_none() => match self.scope.lookup(name) {
                Some(Binding::Entry(Entry { content: Content::Value(value), .. })) => value.is_number(),
                Some(Binding::Const(value)) => value.is_number(),
                binding => binding.is_none() && name == "inf",
            },
            Kind::Group(inner) | Kind::Negate(inner) => self.is_fixed_number(inner),
            Kind::Power(base, exponent) => self.is_fixed_number(base) && self.is_fixed_number(exponent),
            Kind::Chain(first, rest) => {
                self.is_fixed_number(first) && rest.iter().all(|step| self.is_fixed_number(&step.1))
            }
            _ => false,
        }
    }

    fn comprehension(&mut self, item: &Expr, clauses: &[syntax::Clause]) -> Result<Op> {
        let (locals, depth) = (self.locals.len(), self.depth);
        let mut resolved = Vec::new();
        for clause in clauses {
            self.depth += 1;
            resolved.push(match clause {
                syntax::Clause::If(condition) => Clause::If(self.node(condition)?),
                syntax::Clause::For(name, source) => {
                    let source = self.node(source)?;
                    self.locals.push(name.clone());
                    Clause::For(source)
                }
            });
        }
        let item = self.boxed(item)?;
        self.locals.truncate(locals);
        self.depth = depth;
        Ok(Op::Comprehension(item, resolved))
    }
}
