//! A formula without loops, run on many rows of machine words at once, one operation at a time.
//!
//! Every case is worked out for every row. If any of it overflows, is a fraction or is undefined, the whole run gives
//! up, even where that case is not the one chosen, and the caller goes row by row.

use rustc_hash::FxHashMap;

use super::arithmetic::{on_words, power_of_words};
use super::builtin::Builtin;
use super::node::{Clause, Node, Op};
use super::small::{has_bit, integers, item_at};
use super::syntax::{Comparison, Operator};
use super::{Program, Value};
use crate::algebra::Relation;

const MAX_COLUMNS: usize = 400;

/// Rows in one run: enough to spread the cost of each step, and few enough to stay in the cache.
pub const ROWS: usize = 256;

/// How one column follows from earlier ones.
enum Step {
    Const(i64),
    Register(usize),
    Binary(Binary, usize, usize),
    /// A condition, and the values where it holds and where it does not.
    Select(usize, usize, usize),
    Lookup(Vec<i64>, usize),
}

#[derive(Clone, Copy)]
enum Binary {
    Arithmetic(Operator),
    Compare(Relation),
    Power,
    Min,
    Max,
    Xor,
    And,
    Or,
}

pub struct Columns {
    steps: Vec<Step>,
    result: usize,
}

impl Columns {
    /// `locals` holds the register of each local that `node` may use, and `lists` a bit for each input that is a list.
    pub fn compile(program: &Program, node: &Node, locals: &[usize], lists: u64) -> Option<Columns> {
        let mut compiler =
            Compiler { program, lists, steps: Vec::new(), locals: Vec::new(), memo: FxHashMap::default(), visits: 0 };
        compiler.locals = locals.iter().map(|&register| compiler.register(register)).collect::<Option<_>>()?;
        let result = compiler.column(node)?;
        Some(Columns { steps: compiler.steps, result })
    }

    /// The steps to charge for this many rows.
    pub fn cost(&self, rows: usize) -> u64 {
        (1 + self.steps.len() * rows / 8) as u64
    }

    /// `load` fills the column of a register, for 1 to [`ROWS`] rows.
    pub fn run<'a>(
        &self,
        rows: usize,
        scratch: &'a mut Vec<i64>,
        load: impl Fn(usize, &mut [i64]),
    ) -> Option<&'a [i64]> {
        scratch.resize(scratch.len().max(self.steps.len() * rows), 0);
        for (k, step) in self.steps.iter().enumerate() {
            let (earlier, rest) = scratch.split_at_mut(k * rows);
            let (out, column) = (&mut rest[..rows], |k: usize| &earlier[k * rows..][..rows]);
            match *step {
                Step::Const(n) => out.fill(n),
                Step::Register(register) => load(register, out),
                Step::Binary(binary, a, b) => binary.apply(out, column(a), column(b))?,
                Step::Select(test, yes, no) => {
                    let rows = out.iter_mut().zip(column(test)).zip(column(yes).iter().zip(column(no)));
                    rows.for_each(|((out, &test), (&yes, &no))| *out = if test != 0 { yes } else { no });
                }
                Step::Lookup(ref items, index) => each(out, column(index), column(index), |k, _| item_at(items, k))?,
            }
        }
        Some(&scratch[self.result * rows..][..rows])
    }
}

#[inline]
fn each(out: &mut [i64], a: &[i64], b: &[i64], f: impl Fn(i64, i64) -> Option<i64>) -> Option<()> {
    out.iter_mut().zip(a.iter().zip(b)).try_for_each(|(out, (&a, &b))| f(a, b).map(|value| *out = value))
}

/// As [`each`], without a branch: `f` also gives a word that is negative on overflow.
#[inline]
fn each_wrapping(out: &mut [i64], a: &[i64], b: &[i64], f: impl Fn(i64, i64) -> (i64, i64)) -> Option<()> {
    let mut overflows = 0;
    for (out, (&a, &b)) in out.iter_mut().zip(a.iter().zip(b)) {
        let (value, overflow) = f(a, b);
        (*out, overflows) = (value, overflows | overflow);
    }
    (overflows >= 0).then_some(())
}

impl Binary {
    fn apply(self, out: &mut [i64], a: &[i64], b: &[i64]) -> Option<()> {
        match self {
            Binary::Arithmetic(Operator::Add) => each_wrapping(out, a, b, |a, b| {
                let sum = a.wrapping_add(b);
                (sum, (a ^ sum) & (b ^ sum))
            }),
            Binary::Arithmetic(Operator::Subtract) => each_wrapping(out, a, b, |a, b| {
                let difference = a.wrapping_sub(b);
                (difference, (a ^ b) & (a ^ difference))
            }),
            Binary::Arithmetic(Operator::Multiply | Operator::Juxtapose) => each(out, a, b, i64::checked_mul),
            Binary::Arithmetic(operator) => each(out, a, b, |a, b| on_words(operator, a, b)),
            Binary::Compare(Relation::Lt) => each(out, a, b, |a, b| Some((a < b).into())),
            Binary::Compare(Relation::Le) => each(out, a, b, |a, b| Some((a <= b).into())),
            Binary::Compare(Relation::Eq) => each(out, a, b, |a, b| Some((a == b).into())),
            Binary::Compare(Relation::Ne) => each(out, a, b, |a, b| Some((a != b).into())),
            Binary::Compare(relation) => Binary::Compare(relation.flip()).apply(out, b, a),
            Binary::Power => each(out, a, b, power_of_words),
            Binary::Min => each(out, a, b, |a, b| Some(a.min(b))),
            Binary::Max => each(out, a, b, |a, b| Some(a.max(b))),
            Binary::Xor => each(out, a, b, |a, b| Some(a ^ b)),
            Binary::And => each(out, a, b, |a, b| Some(((a != 0) & (b != 0)).into())),
            Binary::Or => each(out, a, b, |a, b| Some((a | b != 0).into())),
        }
    }
}

const ADD: Binary = Binary::Arithmetic(Operator::Add);
const MULTIPLY: Binary = Binary::Arithmetic(Operator::Multiply);
const EQUAL: Binary = Binary::Compare(Relation::Eq);

struct Compiler<'a> {
    program: &'a Program,
    lists: u64,
    steps: Vec<Step>,
    /// The column of each local of the routine being compiled.
    locals: Vec<usize>,
    memo: FxHashMap<usize, usize>,
    /// Bounds the work where unrolling adds no step.
    visits: usize,
}

impl Compiler<'_> {
    fn push(&mut self, step: Step) -> Option<usize> {
        self.steps.push(step);
        (self.steps.len() <= MAX_COLUMNS).then_some(self.steps.len() - 1)
    }

    fn visit(&mut self) -> Option<()> {
        self.visits += 1;
        (self.visits <= 10 * MAX_COLUMNS).then_some(())
    }

    fn register(&mut self, register: usize) -> Option<usize> {
        let known = self.steps.iter().position(|step| matches!(step, Step::Register(other) if *other == register));
        known.or_else(|| self.push(Step::Register(register)))
    }

    fn constant(&mut self, n: i64) -> Option<usize> {
        let known = self.steps.iter().position(|step| matches!(step, Step::Const(other) if *other == n));
        known.or_else(|| self.push(Step::Const(n)))
    }

    fn binary(&mut self, binary: Binary, a: usize, b: usize) -> Option<usize> {
        self.push(Step::Binary(binary, a, b))
    }

    fn reduce(&mut self, binary: Binary, columns: &[usize]) -> Option<usize> {
        let (&first, rest) = columns.split_first()?;
        // A condition must come out as 0 or 1 even if it stands alone.
        let rest = if rest.is_empty() && matches!(binary, Binary::And | Binary::Or) { columns } else { rest };
        rest.iter().try_fold(first, |total, &column| self.binary(binary, total, column))
    }

    fn negation(&mut self, column: usize) -> Option<usize> {
        let zero = self.constant(0)?;
        self.binary(EQUAL, column, zero)
    }

    fn columns(&mut self, nodes: &[Node]) -> Option<Vec<usize>> {
        nodes.iter().map(|node| self.column(node)).collect()
    }

    fn routine(&mut self, routine: usize, arguments: Vec<usize>) -> Option<usize> {
        let outer = std::mem::replace(&mut self.locals, arguments);
        let body = self.column(&self.program.routines[routine]);
        self.locals = outer;
        body
    }

    fn column(&mut self, node: &Node) -> Option<usize> {
        self.visit()?;
        match &node.op {
            Op::Const(Value::Int(n)) => self.constant(*n),
            Op::Input(slot) if !has_bit(self.lists, *slot) => self.register(*slot),
            Op::Local(slot) => Some(self.locals[*slot]),
            Op::Memo(routine) => {
                let column = self.memo.get(routine).copied().or_else(|| self.routine(*routine, Vec::new()))?;
                self.memo.insert(*routine, column);
                Some(column)
            }
            Op::Apply(routine, arguments) => {
                self.columns(arguments).and_then(|columns| self.routine(*routine, columns))
            }
            Op::Builtin(function, arguments) => self.call(*function, arguments),
            Op::Chain(first, rest) => rest.iter().try_fold(self.column(first)?, |total, (operator, operand)| {
                self.column(operand).and_then(|operand| self.binary(Binary::Arithmetic(*operator), total, operand))
            }),
            Op::Power(base, exponent) => match (self.column(base)?, &exponent.op) {
                (base, Op::Const(Value::Int(2))) => self.binary(MULTIPLY, base, base),
                (base, _) => self.column(exponent).and_then(|exponent| self.binary(Binary::Power, base, exponent)),
            },
            Op::Compare(first, rest) => self.comparisons(first, rest),
            Op::Not(inner) => self.column(inner).and_then(|inner| self.negation(inner)),
            Op::Logic { ends_on, parts } => self
                .columns(parts)
                .and_then(|parts| self.reduce(if *ends_on { Binary::Or } else { Binary::And }, &parts)),
            Op::Cases(cases, otherwise) => {
                cases.iter().try_rfold(self.column(otherwise)?, |otherwise, (test, value)| {
                    let step = Step::Select(self.column(test)?, self.column(value)?, otherwise);
                    self.push(step)
                })
            }
            Op::Index(list, index) => {
                let Op::Const(list) = &list.op else { return None };
                let step = Step::Lookup(integers(list)?, self.column(index)?);
                self.push(step)
            }
            _ => None,
        }
    }

    fn comparisons(&mut self, first: &Node, rest: &[(Comparison, Node)]) -> Option<usize> {
        let mut left = self.column(first)?;
        if let [(comparison @ (Comparison::In | Comparison::NotIn), list)] = rest {
            let found = self.matches(list, left).and_then(|matches| self.reduce(Binary::Or, &matches))?;
            return if *comparison == Comparison::In { Some(found) } else { self.negation(found) };
        }
        let mut all = None;
        for (comparison, operand) in rest {
            let (Comparison::Is(relation), right) = (comparison, self.column(operand)?) else { return None };
            let holds = self.binary(Binary::Compare(*relation), std::mem::replace(&mut left, right), right)?;
            all = Some(all.map_or(Some(holds), |all| self.binary(Binary::And, all, holds))?);
        }
        all
    }

    /// For each item of a list, whether it equals `key`.
    fn matches(&mut self, list: &Node, key: usize) -> Option<Vec<usize>> {
        self.list(list)?.into_iter().map(|item| self.binary(EQUAL, item, key)).collect()
    }

    fn call(&mut self, function: Builtin, arguments: &[Node]) -> Option<usize> {
        let binary = match (function, arguments) {
            (Builtin::Abs, [x]) => {
                let (x, zero) = (self.column(x)?, self.constant(0)?);
                let negated = self.binary(Binary::Arithmetic(Operator::Subtract), zero, x)?;
                return self.binary(Binary::Max, x, negated);
            }
            (Builtin::Count, [list, key]) => {
                let key = self.column(key)?;
                return self.matches(list, key).and_then(|matches| self.reduce(ADD, &matches));
            }
            (Builtin::Sum, _) => ADD,
            (Builtin::Product, _) => MULTIPLY,
            (Builtin::Min, _) => Binary::Min,
            (Builtin::Max, _) => Binary::Max,
            (Builtin::Xor, _) => Binary::Xor,
            (Builtin::All, _) => Binary::And,
            (Builtin::Any, _) => Binary::Or,
            _ => return None,
        };
        let items = if let [list] = arguments { self.list(list) } else { self.columns(arguments) }?;
        self.reduce(binary, &items)
    }

    /// The items of a list whose length is the same in every row.
    fn list(&mut self, node: &Node) -> Option<Vec<usize>> {
        self.visit()?;
        match &node.op {
            Op::Const(list) if list.parts().len() <= MAX_COLUMNS => {
                integers(list)?.into_iter().map(|n| self.constant(n)).collect()
            }
            Op::Crowd { except } => {
                (0..self.program.inputs).filter(|slot| Some(*slot) != *except).map(|slot| self.register(slot)).collect()
            }
            Op::List(items) => self.columns(items),
            Op::Comprehension(item, clauses) => {
                let [Clause::For(source)] = &clauses[..] else { return None };
                let source = self.list(source)?;
                let unrolled = |column| {
                    self.locals.push(column);
                    self.column(item).inspect(|_| _ = self.locals.pop())
                };
                source.into_iter().map(unrolled).collect()
            }
            _ => None,
        }
    }
}
