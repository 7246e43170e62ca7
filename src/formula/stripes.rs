//! The moves of many positions at once, on machine words.
//!
//! The positions are rows that differ only in their last coordinate. A stripe is one move made from a range of rows,
//! where each coordinate that it leads to changes evenly from row to row. So `n - k^2` is worked out twice for each k,
//! however many rows there are. Whatever does not change evenly is worked out row by row.

use std::ops::Range;

use super::builtin::Builtin;
use super::meter::{MAX_STEPS, Meter};
use super::node::{Clause, Node, Op};
use super::small::{Compiler, Word, Words, integers};
use super::syntax::{Comparison, Operator, Pattern};
use super::{Formula, Value};
use crate::limits::Budget;

/// Values of the last coordinate. There is at least one.
type Rows = Range<i64>;

/// Appends stripes. Each is its rows, a length, and that many coordinates at the first row and again at the last.
pub(super) type Emit = Box<dyn Fn(&mut Words, Rows, &mut Vec<i64>) -> Option<()> + Send + Sync>;

/// One move, from each of some rows.
#[derive(Debug)]
pub struct Stripe<'a> {
    pub rows: Range<i64>,
    /// The coordinates of each piece that the move leaves of the first row, end to end.
    pub first: &'a [i64],
    pub last: &'a [i64],
}

/// The stripes of some formulas. It keeps its memory from one use to the next.
#[derive(Debug, Default)]
pub struct Stripes {
    encoded: Vec<i64>,
    registers: Vec<i64>,
    items: Vec<i64>,
    scratch: Vec<i64>,
}

impl Stripes {
    /// Lists the moves of `count` rows from `first` on, if every step towards them is a machine word.
    pub fn list<'a>(
        &mut self,
        formulas: impl IntoIterator<Item = &'a Formula>,
        first: &[i64],
        count: usize,
        budget: &Budget,
    ) -> Option<()> {
        let Stripes { encoded, registers, items, scratch } = self;
        let start = *first.last()?;
        let rows = start..start.checked_add(count as i64)?;
        let mut meter = Meter::new(budget, MAX_STEPS);
        encoded.clear();
        items.clear();
        for formula in formulas {
            let compiled = formula.compiled();
            registers.resize(registers.len().max(compiled.registers), 0);
            registers[..first.len()].copy_from_slice(first);
            meter.tick(compiled.steps).ok()?;
            let mut words = Words { registers, items, scratch, meter: &mut meter };
            compiled.stripes.as_ref()?(&mut words, rows.clone(), encoded)?;
        }
        meter.report().ok()
    }

    pub fn iter(&self) -> impl Iterator<Item = Stripe<'_>> {
        let mut rest = &self.encoded[..];
        std::iter::from_fn(move || {
            let (&[start, end, length], tail) = rest.split_first_chunk()?;
            let (first, tail) = tail.split_at(length as usize);
            let last;
            (last, rest) = if end - start == 1 { (first, tail) } else { tail.split_at(first.len()) };
            Some(Stripe { rows: start..end, first, last })
        })
    }
}

/// Appends the values of `parts` in one row.
#[inline]
fn push_all(parts: &[Word], words: &mut Words, out: &mut Vec<i64>) -> Option<()> {
    parts.iter().try_for_each(|part| part.get(words).map(|part| out.push(part)))
}

/// A condition on the rows.
struct Filter {
    condition: Word,
    /// The register of the last coordinate.
    lane: usize,
    /// Pairs that change evenly, and whose orders settle the condition, if there are such.
    comparisons: Option<Vec<(Word, Word)>>,
    then: Emit,
}

impl Filter {
    /// Whether the condition is the same in all the rows.
    fn is_steady(&self, words: &mut Words, rows: &Rows) -> bool {
        let mut order = |(a, b): &(Word, Word), row| {
            words.registers[self.lane] = row;
            Some(a.get(words)?.cmp(&b.get(words)?))
        };
        let is_kept = |pair| order(pair, rows.start).is_some_and(|first| order(pair, rows.end - 1) == Some(first));
        self.comparisons.as_ref().is_some_and(|pairs| pairs.iter().all(is_kept))
    }

    fn run(&self, words: &mut Words, rows: Rows, out: &mut Vec<i64>) -> Option<()> {
        // The condition holds from `start` up to `row`.
        let mut start = rows.start;
        let mut row = rows.start;
        while row < rows.end {
            let mut end = if self.comparisons.is_some() { rows.end } else { row + 1 };
            while end - row > 1 && !self.is_steady(words, &(row..end)) {
                end = row + (end - row) / 2;
            }
            words.registers[self.lane] = row;
            if self.condition.get(words)? == 0 {
                if start < row {
                    (self.then)(words, start..row, out)?;
                }
                start = end;
            }
            row = end;
            words.meter.tick(1).ok()?;
        }
        if start < row { (self.then)(words, start..row, out) } else { Some(()) }
    }
}

/// A loop over a range whose ends may change from row to row.
struct Count {
    bounds: [Word; 3],
    lane: usize,
    register: usize,
    steps: u64,
    body: Emit,
}

impl Count {
    /// Takes each item once, for all the rows whose range holds it. That needs ends that never fall, and one step.
    fn run(&self, words: &mut Words, rows: Rows, out: &mut Vec<i64>) -> Option<()> {
        let base = words.items.len();
        for row in rows.clone() {
            words.registers[self.lane] = row;
            for bound in &self.bounds {
                let bound = bound.get(words)?;
                words.items.push(bound);
            }
        }
        let (ranges, _) = words.items[base..].as_chunks::<3>();
        let [mut item, _, step] = ranges[0];
        let limit = i64::try_from(words.meter.budget.limits().list).ok()?;
        for &[low, high, step] in ranges {
            (high.checked_sub(low)?.checked_div(step)? < limit).then_some(())?;
        }
        let count = ranges.len();
        let rises = |[a, b]: &[[i64; 3]; 2]| b[2] == step && a[1] <= b[1] && (a[0] == b[0] || step == 1 && a[0] < b[0]);
        if count > 1 && !(step > 0 && ranges.array_windows().all(rises)) {
            words.items.truncate(base);
            return rows.into_iter().try_for_each(|row| self.run(words, row..row + 1, out));
        }
        // The rows from `from` up to `to` hold the item.
        let (mut from, mut to) = (0, 0);
        loop {
            let is_before = |a: i64, b: i64| if step > 0 { a < b } else { a > b };
            while from < count && is_before(words.items[base + 3 * from + 1], item) {
                from += 1;
            }
            while to < count && !is_before(item, words.items[base + 3 * to]) {
                to += 1;
            }
            if from == count {
                words.items.truncate(base);
                return words.meter.tick(count as u64).ok();
            }
            if from < to {
                words.registers[self.register] = item;
                words.meter.tick(self.steps).ok()?;
                (self.body)(words, rows.start + from as i64..rows.start + to as i64, out)?;
                item = item.checked_add(step)?;
            } else {
                item = words.items[base + 3 * from];
            }
        }
    }
}

impl Compiler<'_> {
    /// Compiles a list of moves: positions with a coordinate for every input, or splits into such positions.
    pub(super) fn stripes(&mut self, list: &Node) -> Option<Emit> {
        self.program.inputs.checked_sub(1)?;
        let moves: Vec<Emit> = match &list.op {
            Op::Comprehension(item, clauses) => return self.clauses(item, clauses),
            Op::List(items) => items.iter().map(|item| self.stripe(item)).collect::<Option<_>>()?,
            Op::Const(Value::List(items)) => {
                let constant =
                    |item: &Value| self.stripe(&Node { op: Op::Const(item.clone()), span: list.span.clone() });
                items.iter().map(constant).collect::<Option<_>>()?
            }
            _ => return self.each(list, &Node { op: Op::Local(0), span: list.span.clone() }, &[]),
        };
        Some(Box::new(move |words, rows, out| moves.iter().try_for_each(|emit| emit(words, rows.clone(), out))))
    }

    fn lane(&self) -> usize {
        self.program.inputs - 1
    }

    /// Whether it may differ between rows. It must have been compiled, which bounds its size with names written out.
    fn varies(&self, node: &Node) -> bool {
        match node.op {
            Op::Input(slot) => slot == self.lane(),
            Op::Crowd { .. } => true,
            Op::Memo(routine) | Op::Apply(routine, _) if self.varies(&self.program.routines[routine]) => true,
            _ => node.children().into_iter().any(|child| self.varies(child)),
        }
    }

    /// Whether it is plainly of the form `a + b * row`. Then so is each step on the way, which cannot overflow between
    /// two rows where it does not.
    fn is_even(&self, node: &Node) -> bool {
        let Op::Chain(first, rest) = &node.op else { return matches!(node.op, Op::Input(_)) || !self.varies(node) };
        let mut varies = self.varies(first);
        self.is_even(first)
            && rest.iter().all(|(operator, operand)| {
                let operand_varies = self.varies(operand);
                let fits = match operator {
                    Operator::Add | Operator::Subtract => true,
                    Operator::Multiply | Operator::Juxtapose => !(varies && operand_varies),
                    _ => !(varies || operand_varies),
                };
                varies |= operand_varies;
                fits && self.is_even(operand)
            })
    }

    /// Appends the coordinates of a position, and says whether all change evenly.
    fn position(&mut self, node: &Node, parts: &mut Vec<Word>) -> Option<bool> {
        let nodes = match &node.op {
            Op::Const(value) => return self.constant_position(value, parts).map(|()| true),
            _ if self.program.inputs == 1 => std::slice::from_ref(node),
            Op::List(nodes) if nodes.len() == self.program.inputs => nodes,
            _ => return None,
        };
        parts.extend(self.words(nodes)?);
        Some(nodes.iter().all(|node| self.is_even(node)))
    }

    fn constant_position(&mut self, value: &Value, parts: &mut Vec<Word>) -> Option<()> {
        let coordinates = match (value, self.program.inputs) {
            (Value::Int(n), 1) => vec![*n],
            (_, 1) => return None,
            (_, width) => integers(value).filter(|coordinates| coordinates.len() == width)?,
        };
        self.count(coordinates.len()).map(|()| parts.extend(coordinates.into_iter().map(Word::Const)))
    }

    fn stripe(&mut self, item: &Node) -> Option<Emit> {
        let mut parts = Vec::new();
        let mut is_even = true;
        match &item.op {
            Op::Const(Value::Split(pieces)) => {
                pieces.iter().try_for_each(|it| self.constant_position(it, &mut parts))?
            }
            Op::Builtin(Builtin::Split, pieces) => {
                for piece in pieces {
                    is_even &= self.position(piece, &mut parts)?;
                }
            }
            _ => is_even = self.position(item, &mut parts)?,
        }
        let lane = self.lane();
        let emit: Emit = Box::new(move |words, rows, out| {
            out.extend([rows.start, rows.end, parts.len() as i64]);
            words.registers[lane] = rows.start;
            push_all(&parts, words, out)?;
            if rows.end - rows.start > 1 {
                words.registers[lane] = rows.end - 1;
                push_all(&parts, words, out)?;
            }
            (out.len() <= words.meter.budget.limits().list).then_some(())
        });
        Some(if is_even { emit } else { self.row_by_row(emit) })
    }

    fn row_by_row(&self, emit: Emit) -> Emit {
        Box::new(move |words, rows, out| {
            words.meter.tick((rows.end - rows.start) as u64).ok()?;
            rows.into_iter().try_for_each(|row| emit(words, row..row + 1, out))
        })
    }

    fn clauses(&mut self, item: &Node, clauses: &[Clause]) -> Option<Emit> {
        match clauses.split_first() {
            None => self.stripe(item),
            Some((Clause::If(node), rest)) => {
                let condition = self.word(node)?;
                let mut pairs = Vec::new();
                let comparisons = self.settling_pairs(node, &mut pairs).map(|()| pairs);
                let filter = Filter { condition, lane: self.lane(), comparisons, then: self.clauses(item, rest)? };
                Some(Box::new(move |words, rows, out| filter.run(words, rows, out)))
            }
            Some((Clause::For(source), rest)) => self.each(source, item, rest),
            Some((Clause::Unpack(source, pattern), rest)) => self.each_tuple(source, pattern, item, rest),
        }
    }

    /// Collects the comparisons through which a condition depends on the row, if both sides of each change evenly.
    fn settling_pairs(&mut self, condition: &Node, pairs: &mut Vec<(Word, Word)>) -> Option<()> {
        match &condition.op {
            _ if !self.varies(condition) => Some(()),
            Op::Not(inner) => self.settling_pairs(inner, pairs),
            Op::Logic { parts, .. } => parts.iter().try_for_each(|part| self.settling_pairs(part, pairs)),
            Op::Compare(first, rest) => {
                let mut left = &**first;
                for (comparison, right) in rest {
                    (matches!(comparison, Comparison::Is(_)) && self.is_even(left) && self.is_even(right))
                        .then_some(())?;
                    pairs.push((self.word(left)?, self.word(right)?));
                    left = right;
                }
                Some(())
            }
            _ => None,
        }
    }

    /// The body of a loop that binds `names` locals, with the first one's register and the steps of a turn.
    fn body(&mut self, names: usize, item: &Node, rest: &[Clause]) -> Option<(Emit, usize, u64)> {
        let bound = self.locals.len();
        let nodes = self.nodes;
        for _ in 0..names {
            let register = self.register();
            self.locals.push(register);
        }
        let body = self.clauses(item, rest)?;
        let register = *self.locals.get(bound)?;
        self.locals.truncate(bound);
        Some((body, register, 2 + (self.nodes - nodes) as u64 / 4))
    }

    fn each(&mut self, source: &Node, item: &Node, rest: &[Clause]) -> Option<Emit> {
        let lane = self.lane();
        if let Op::Range(bounds) = &source.op {
            let bounds = self.words(&bounds[..])?.try_into().ok()?;
            let (body, register, steps) = self.body(1, item, rest)?;
            let count = Count { bounds, lane, register, steps, body };
            return Some(Box::new(move |words, rows, out| count.run(words, rows, out)));
        }
        let list = self.list(source)?;
        let (body, register, steps) = self.body(1, item, rest)?;
        let emit: Emit = Box::new(move |words, rows, out| {
            let base = words.items.len();
            words.registers[lane] = rows.start;
            list(words)?;
            for at in base..words.items.len() {
                words.registers[register] = words.items[at];
                words.meter.tick(steps).ok()?;
                body(words, rows.clone(), out)?;
            }
            words.items.truncate(base);
            Some(())
        });
        Some(if self.varies(source) { self.row_by_row(emit) } else { emit })
    }

    /// A loop over fixed tuples, such as the steps of a piece.
    fn each_tuple(&mut self, source: &Node, pattern: &Pattern, item: &Node, rest: &[Clause]) -> Option<Emit> {
        let (Op::Const(Value::List(tuples)), Pattern::Tuple(names)) = (&source.op, pattern) else { return None };
        names.iter().all(|name| matches!(name, Pattern::Name(_))).then_some(())?;
        let tuples = tuples.iter().map(|tuple| integers(tuple).filter(|tuple| tuple.len() == names.len()));
        let tuples = tuples.collect::<Option<Vec<_>>>()?;
        let (body, register, steps) = self.body(names.len(), item, rest)?;
        Some(Box::new(move |words, rows, out| {
            tuples.iter().try_for_each(|tuple| {
                words.registers[register..][..tuple.len()].copy_from_slice(tuple);
                words.meter.tick(steps).ok()?;
                body(words, rows.clone(), out)
            })
        }))
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::formula::{Scope, Text};

    fn random_moves(random: &mut fastrand::Rng) -> String {
        let even = ["n", "m", "n - 2", "3 - n", "2 * n + m", "4", "n * m", "-1"];
        let uneven = ["n // 2", "n % 3", "isqrt(abs(n))", "min(n, 4)", "6 / (n + 9)", "n * n"];
        let mut formula = String::new();
        let shape = [
            "(#, # - k) for k in #..#",
            "(k, #) for k in #..# by 2 if # <= k or not # != #",
            "(# * k, n) for k in #..# by -1 if 0 < k * m <= # and #",
            "split((j, #), (#, k)) for k in 1..# for j in k..# if j + k != #",
            "(m - a, # - b) for (a, b) in [(1, 0), (0, 2)] if b <= #",
            "(#, d) for d in divisors(#) if d in [1, 2, #]",
            "(k, n - k) for k in [1, m, 5] if # >= k",
            "(k, n) for k in 0..5 by #",
            "(#, #), split(), (1, 2)",
        ];
        for c in random.choice(shape).unwrap().chars() {
            let pool = if random.u8(..4) == 0 { &uneven[..] } else { &even[..] };
            formula += &if c == '#' { format!("({})", random.choice(pool).unwrap()) } else { c.to_string() };
        }
        formula
    }

    #[test]
    fn stripes_agree_with_the_evaluator_or_give_up() {
        let scope = Scope::default().with_inputs(&["m", "n"]);
        let budget = Budget::default();
        let mut random = fastrand::Rng::with_seed(1);
        let mut stripes = Stripes::default();
        let mut long = 0;
        for _ in 0..1000 {
            let written = random_moves(&mut random);
            let formula = scope.compile_moves(&Text::new("moves", &written)).unwrap().0;
            let first = [random.i64(0..4), random.i64(-3..4)];
            let count = random.usize(1..8);
            if stripes.list([&formula], &first, count, &budget).is_none() {
                continue;
            }
            long += stripes.iter().filter(|stripe| stripe.rows.end - stripe.rows.start > 2).count().min(1);
            for row in (first[1]..).take(count) {
                let in_row = |Stripe { rows, first, last }| {
                    let gaps = (rows.end - rows.start - 1).max(1);
                    let between = first.iter().zip(last).map(|(a, b)| a + (b - a) / gaps * (row - rows.start));
                    rows.contains(&row).then(|| between.collect_vec())
                };
                let flat = |option: &Value| match option {
                    Value::Split(pieces) => pieces.iter().flat_map(|piece| integers(piece).unwrap()).collect(),
                    position => integers(position).unwrap(),
                };
                let expected = formula.eval(&[Value::Int(first[0]), Value::Int(row)], &budget).unwrap();
                let expected = expected.parts().iter().map(flat).collect_vec();
                assert_eq!(stripes.iter().filter_map(in_row).collect_vec(), expected, "{written} at {first:?}, {row}");
            }
        }
        assert!(long > 200, "{long}");
    }
}
