//! From a list of moves to the closures that give its stripes.

use super::clauses::{Count, Filter};
use super::{Compiled, Emit, Layout};
use crate::formula::builtin::Builtin;
use crate::formula::node::{Clause, Node, Op};
use crate::formula::small::{Compiler, Fill, Word, Words, integers};
use crate::formula::syntax::{Comparison, Operator, Pattern};
use crate::formula::{Program, Value};

pub fn compile(program: &Program, layout: Layout) -> Compiled {
    let mut compiler = Compiler::new(program, layout.lists);
    // A position with a list is always a single row, so its row goes in a spare register.
    let last = program.inputs.checked_sub(1).filter(|_| layout.lists == 0);
    let lane = last.unwrap_or_else(|| compiler.register());
    let mut moves = Moves { compiler, lane, scores: layout.scores };
    let emit = moves.list(&program.root);
    Compiled { layout, emit, registers: moves.compiler.registers, steps: moves.compiler.steps() }
}

/// A coordinate of an option, or its score.
enum Part {
    Word(Word),
    List(Fill),
}

/// Appends the values of `parts` in one row.
#[inline]
fn push_all(parts: &[Part], words: &mut Words, out: &mut Vec<i64>) -> Option<()> {
    parts.iter().try_for_each(|part| match part {
        Part::Word(word) => word.get(words).map(|word| out.push(word)),
        Part::List(list) => push_list(list, words, out),
    })
}

fn push_list(list: &Fill, words: &mut Words, out: &mut Vec<i64>) -> Option<()> {
    let base = words.items.len();
    list(words)?;
    out.push((words.items.len() - base) as i64);
    out.extend_from_slice(&words.items[base..]);
    words.items.truncate(base);
    Some(())
}

fn row_by_row(emit: Emit) -> Emit {
    Box::new(move |words, rows, out| {
        words.meter.tick((rows.end - rows.start) as u64).ok()?;
        rows.into_iter().try_for_each(|row| emit(words, row..row + 1, out))
    })
}

struct Moves<'a> {
    compiler: Compiler<'a>,
    /// The register that holds the row.
    lane: usize,
    scores: bool,
}

impl Moves<'_> {
    fn list(&mut self, list: &Node) -> Option<Emit> {
        if let Op::Comprehension(item, clauses) = &list.op {
            let stripes = self.clauses(item, clauses)?;
            return Some(self.bundle(item, clauses).unwrap_or(stripes));
        }
        let mut unfolded = Vec::new();
        let Some(items) = items(list, &mut unfolded) else {
            return self.each(list, &Node { op: Op::Local(0), span: list.span.clone() }, &[]);
        };
        let moves: Vec<Emit> = items.iter().map(|item| self.stripe(item)).collect::<Option<_>>()?;
        Some(Box::new(move |words, rows, out| moves.iter().try_for_each(|emit| emit(words, rows.clone(), out))))
    }

    /// A loop whose items are numbers that do not change evenly is quicker as one list for each row.
    fn bundle(&mut self, item: &Node, clauses: &[Clause]) -> Option<Emit> {
        let is_plain = self.compiler.program.inputs == 1 && self.compiler.lists == 0 && !self.scores;
        (is_plain && matches!(clauses[0], Clause::For(_)) && !self.is_even(item)).then_some(())?;
        let list = self.compiler.comprehension(item, clauses)?;
        let lane = self.lane;
        Some(row_by_row(Box::new(move |words, rows, out| {
            words.registers[lane] = rows.start;
            out.extend([rows.start; 2]);
            push_list(&list, words, out)?;
            (out.len() <= words.meter.budget.limits().list).then_some(())
        })))
    }

    /// Whether it may differ between rows. It must have been compiled, which bounds its size with names written out.
    fn varies(&self, node: &Node) -> bool {
        match node.op {
            Op::Input(slot) => slot == self.lane,
            Op::Crowd { .. } => true,
            Op::Memo(routine) | Op::Apply(routine, _) if self.varies(&self.compiler.program.routines[routine]) => true,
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
    fn position(&mut self, node: &Node, parts: &mut Vec<Part>) -> Option<bool> {
        let mut unfolded = Vec::new();
        let coordinates = match self.compiler.program.inputs {
            1 => std::slice::from_ref(node),
            width => items(node, &mut unfolded).filter(|items| items.len() == width)?,
        };
        let mut is_even = true;
        for (slot, coordinate) in coordinates.iter().enumerate() {
            parts.push(match self.compiler.is_list(slot) {
                true => Part::List(self.compiler.list(coordinate)?),
                false => Part::Word(self.compiler.word(coordinate)?),
            });
            is_even &= self.is_even(coordinate);
        }
        Some(is_even)
    }

    fn stripe(&mut self, item: &Node) -> Option<Emit> {
        let mut parts = Vec::new();
        let mut is_even = true;
        match &item.op {
            _ if self.compiler.program.is_scored => {
                let mut unfolded = Vec::new();
                let [option, score] = items(item, &mut unfolded).filter(|_| self.scores)? else { return None };
                self.position(option, &mut parts)?;
                parts.push(Part::Word(self.compiler.word(score)?));
            }
            _ if self.scores => {
                self.position(item, &mut parts)?;
                parts.push(Part::Word(Word::Const(0)));
            }
            Op::Const(Value::Split(pieces)) => {
                pieces.iter().try_for_each(|piece| self.position(&constant(piece, item), &mut parts).map(drop))?;
            }
            Op::Builtin(Builtin::Split, pieces) => {
                for piece in pieces {
                    is_even &= self.position(piece, &mut parts)?;
                }
            }
            _ => is_even = self.position(item, &mut parts)?,
        }
        let lane = self.lane;
        let emit: Emit = Box::new(move |words, rows, out| {
            out.extend([rows.start, rows.end, 0]);
            let start = out.len();
            words.registers[lane] = rows.start;
            push_all(&parts, words, out)?;
            out[start - 1] = (out.len() - start) as i64;
            if rows.end - rows.start > 1 {
                words.registers[lane] = rows.end - 1;
                push_all(&parts, words, out)?;
            }
            (out.len() <= words.meter.budget.limits().list).then_some(())
        });
        Some(if is_even { emit } else { row_by_row(emit) })
    }

    fn clauses(&mut self, item: &Node, clauses: &[Clause]) -> Option<Emit> {
        match clauses.split_first() {
            None => self.stripe(item),
            Some((Clause::If(node), rest)) => {
                let condition = self.compiler.word(node)?;
                let mut pairs = Vec::new();
                let comparisons = self.settling_pairs(node, &mut pairs).map(|()| pairs);
                let filter = Filter { condition, lane: self.lane, comparisons, then: self.clauses(item, rest)? };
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
                    pairs.push((self.compiler.word(left)?, self.compiler.word(right)?));
                    left = right;
                }
                Some(())
            }
            _ => None,
        }
    }

    /// The body of a loop that binds `names` locals, with the first one's register and the steps of a turn.
    fn body(&mut self, names: usize, item: &Node, rest: &[Clause]) -> Option<(Emit, usize, u64)> {
        let bound = self.compiler.locals.len();
        let nodes = self.compiler.nodes;
        for _ in 0..names {
            let register = self.compiler.register();
            self.compiler.locals.push(register);
        }
        let body = self.clauses(item, rest)?;
        let register = *self.compiler.locals.get(bound)?;
        self.compiler.locals.truncate(bound);
        Some((body, register, 2 + (self.compiler.nodes - nodes) as u64 / 4))
    }

    fn each(&mut self, source: &Node, item: &Node, rest: &[Clause]) -> Option<Emit> {
        let lane = self.lane;
        if let Op::Range(bounds) = &source.op {
            let bounds = self.compiler.words(&bounds[..])?.try_into().ok()?;
            let (body, register, steps) = self.body(1, item, rest)?;
            let count = Count { bounds, lane, register, steps, body };
            return Some(Box::new(move |words, rows, out| count.run(words, rows, out)));
        }
        let list = self.compiler.list(source)?;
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
        Some(if self.varies(source) { row_by_row(emit) } else { emit })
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

fn constant(value: &Value, within: &Node) -> Node {
    Node { op: Op::Const(value.clone()), span: within.span.clone() }
}

/// The items of a list that is written out, even if it was folded into a constant.
fn items<'a>(list: &'a Node, unfolded: &'a mut Vec<Node>) -> Option<&'a [Node]> {
    match &list.op {
        Op::List(items) => Some(items),
        Op::Const(Value::List(values)) => {
            unfolded.extend(values.iter().map(|value| constant(value, list)));
            Some(unfolded)
        }
        _ => None,
    }
}
