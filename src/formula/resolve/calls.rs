//! Calls of functions, the file's own and the built-in ones.

use super::{INPUTS, NOTHING, Resolver};
use crate::diagnostic::{Error, Result, Span};
use crate::formula::builtin::Builtin;
use crate::formula::node::{Node, Op};
use crate::formula::scope::{Content, Entry};
use crate::formula::syntax::{self, Expr, Kind, Operator};
use crate::formula::{Type, Value, types};

impl Resolver<'_> {
    pub(super) fn call(&mut self, name: &str, arguments: &[Expr], span: &Span) -> Result<Op> {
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
            let cycle = self.open.iter().position(|open| open.name == name).map(|start| &self.open[start..]);
            if cycle.is_some_and(|cycle| cycle.iter().all(|open| !open.arguments.is_empty())) {
                let callee = self.recursive.entry(&entry.name).or_default().clone();
                self.needs = INPUTS;
                return Ok(Op::Recur(callee, self.nodes(arguments)?));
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
        match (function, arguments) {
            (Builtin::Measure, [variable, low, high, condition]) => {
                return self.measure(variable, [low, high, condition]);
            }
            (Builtin::Split, [only @ Expr { kind: Kind::Comprehension(..), .. }]) => {
                return Ok(Op::Builtin(Builtin::Spread, vec![self.node(only)?]));
            }
            (_, [only]) if let Some(op) = self.over_equals(function, only, span)? => return Ok(op),
            _ => {}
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

    fn measure(&mut self, variable: &Expr, [low, high, condition]: [&Expr; 3]) -> Result<Op> {
        let Kind::Name(name) = &variable.kind else {
            return Err(Error::input("`measure` starts with the name of its variable")
                .at(&variable.span)
                .with_help("write `measure(x, 0, 1, CONDITION)`"));
        };
        if types::of(condition, self.scope) == Type::Number {
            return Err(Error::input("`measure` ends with a condition, but this is a number").at(&condition.span));
        }
        let (low, high) = (self.node(low)?, self.node(high)?);
        self.locals.push(name.clone());
        let condition = self.node(condition)?;
        self.locals.pop();
        Ok(Op::Measure(Box::new([low, high, condition])))
    }

    /// An aggregate over n players, all but one of whom take the second input.
    fn over_equals(&mut self, function: Builtin, list: &Expr, span: &Span) -> Result<Option<Op>> {
        let source = match &list.kind {
            Kind::Comprehension(_, clauses) if let [syntax::Clause::For(_, source)] = &clauses[..] => source,
            _ => list,
        };
        let (Some(players), Kind::Name(name)) = (&self.scope.equals, &source.kind) else { return Ok(None) };
        let is_aggregate = matches!(function, Builtin::Sum | Builtin::Mean | Builtin::Min | Builtin::Max);
        self.equals = match name.as_str() {
            _ if !is_aggregate || self.local(name).is_some() || self.scope.lookup(name).is_some() => return Ok(None),
            "others" => Some((name.clone(), vec![1])),
            _ if name == "everyone" || self.scope.equals_stem() == Some(name) => Some((name.clone(), vec![0, 1])),
            _ => return Ok(None),
        };
        let items = self.node(list)?;
        let node = |op| Node { op, span: span.clone() };
        let count = || node(Op::Const(players.clone()));
        if matches!(function, Builtin::Min | Builtin::Max) || function == Builtin::Mean && name == "others" {
            return Ok(Some(Op::Builtin(function, vec![items])));
        }
        let others = Op::Chain(count().into(), vec![(Operator::Subtract, node(Op::Const(Value::Int(1))))]);
        let sum = Op::Builtin(Builtin::SumWithCopies, vec![items, node(others)]);
        Ok(Some(match function {
            Builtin::Mean => Op::Chain(node(sum).into(), vec![(Operator::Divide, count())]),
            _ => sum,
        }))
    }
}
