//! The machine-word path: a formula compiled to run on `i64` alone, without allocating.
//!
//! It gives up, with `None`, on overflow, a fraction or a fault. The evaluator then has the last word.

use std::cmp::Ordering;
use std::ops::Range;

use super::arithmetic::{on_words, power_of_words};
use super::builtin::{self, Builtin};
use super::columns::Columns;
use super::meter::Meter;
use super::node::{Node, Op};
use super::syntax::{Comparison, Operator};
use super::{Program, Value};

/// `[let]` names are written out in full, up to this many nodes.
const MAX_NODES: usize = 2_000;

/// Inputs and locals, then the items of the lists being built.
pub struct Words<'a> {
    pub registers: &'a mut [i64],
    pub items: &'a mut Vec<i64>,
    pub scratch: &'a mut Vec<i64>,
    pub meter: &'a mut Meter,
}

impl Words<'_> {
    /// Where the items of an input that is a list lie.
    #[inline]
    pub fn input(&self, slot: usize) -> Range<usize> {
        let start = self.registers[slot] as usize + 1;
        start..start + self.items[start - 1] as usize
    }
}

type Compute = Box<dyn Fn(&mut Words) -> Option<i64> + Send + Sync>;
/// Appends a list's items to `Words::items`.
pub type Fill = Box<dyn Fn(&mut Words) -> Option<()> + Send + Sync>;

pub enum Word {
    Const(i64),
    Register(usize),
    Computed(Compute),
}

impl Word {
    #[inline(always)]
    pub fn get(&self, words: &mut Words) -> Option<i64> {
        match self {
            Word::Const(n) => Some(*n),
            Word::Register(slot) => Some(words.registers[*slot]),
            Word::Computed(compute) => compute(words),
        }
    }
}

pub struct Compiled {
    pub number: Option<Word>,
    pub columns: Option<Columns>,
    pub registers: usize,
    /// The steps charged for a run, or for each turn of a loop in it.
    pub steps: u64,
}

pub fn compile(program: &Program) -> Compiled {
    let mut compiler = Compiler::new(program, 0);
    let number = compiler.word(&program.root);
    let columns = Columns::compile(program, &program.root, &[], 0);
    Compiled { number, columns, registers: compiler.registers, steps: compiler.steps() }
}

pub(super) struct Compiler<'a> {
    pub program: &'a Program,
    /// The register of each local of the routine being compiled.
    pub locals: Vec<usize>,
    /// A bit for each input that is a list. Its register says where it lies in `Words::items`, after its length.
    pub lists: u64,
    pub registers: usize,
    pub nodes: usize,
}

fn computed(compute: impl Fn(&mut Words) -> Option<i64> + Send + Sync + 'static) -> Word {
    Word::Computed(Box::new(compute))
}

fn unary(a: Word, f: impl Fn(i64) -> Option<i64> + Send + Sync + 'static) -> Word {
    computed(move |words| f(a.get(words)?))
}

fn binary(a: Word, b: Word, f: impl Fn(i64, i64) -> Option<i64> + Send + Sync + 'static) -> Word {
    computed(move |words| f(a.get(words)?, b.get(words)?))
}

/// Builds a list, reads it, and takes it off the stack again.
fn reading(list: Fill, key: Word, f: impl Fn(&[i64], i64) -> Option<i64> + Send + Sync + 'static) -> Word {
    computed(move |words| {
        let key = key.get(words)?;
        let start = words.items.len();
        list(words)?;
        let result = f(&words.items[start..], key);
        words.items.truncate(start);
        result
    })
}

pub fn listing(items: Vec<Word>) -> Fill {
    Box::new(move |words| {
        for item in &items {
            let item = item.get(words)?;
            words.items.push(item);
        }
        Some(())
    })
}

pub fn has_bit(bits: u64, place: usize) -> bool {
    place < 64 && bits >> place & 1 == 1
}

pub fn integers(value: &Value) -> Option<Vec<i64>> {
    value.as_list()?.iter().map(Value::as_word).collect()
}

#[inline]
pub fn item_at(items: &[i64], index: i64) -> Option<i64> {
    items.get(usize::try_from(index).ok()?.checked_sub(1)?).copied()
}

type Aggregate = fn(&[i64]) -> Option<i64>;

fn aggregate(function: Builtin) -> Option<Aggregate> {
    fn sum(items: &[i64]) -> Option<i64> {
        items.iter().try_fold(0_i64, |total, &item| total.checked_add(item))
    }
    Some(match function {
        Builtin::Min => |items| items.iter().min().copied(),
        Builtin::Max => |items| items.iter().max().copied(),
        Builtin::Sum => sum,
        Builtin::Product => |items| items.iter().try_fold(1_i64, |total, &item| total.checked_mul(item)),
        Builtin::Mean => |items| on_words(Operator::Divide, sum(items)?, items.len() as i64),
        Builtin::Xor => |items| Some(items.iter().fold(0, |total, item| total ^ item)),
        Builtin::BitAnd => |items| Some(items.iter().fold(-1, |total, item| total & item)),
        Builtin::BitOr => |items| Some(items.iter().fold(0, |total, item| total | item)),
        Builtin::All => |items| Some((!items.contains(&0)).into()),
        Builtin::Any => |items| Some(items.iter().any(|&item| item != 0).into()),
        Builtin::Len => |items| Some(items.len() as i64),
        _ => return None,
    })
}

impl<'a> Compiler<'a> {
    pub fn new(program: &'a Program, lists: u64) -> Compiler<'a> {
        Compiler { program, locals: Vec::new(), lists, registers: program.inputs, nodes: 0 }
    }

    pub fn is_list(&self, input: usize) -> bool {
        has_bit(self.lists, input)
    }

    /// The steps to charge for a run of all that is compiled.
    pub fn steps(&self) -> u64 {
        1 + self.nodes as u64 / 4
    }

    pub fn count(&mut self, nodes: usize) -> Option<()> {
        self.nodes += nodes;
        (self.nodes <= MAX_NODES).then_some(())
    }

    pub fn register(&mut self) -> usize {
        self.registers += 1;
        self.registers - 1
    }

    pub fn words(&mut self, nodes: &[Node]) -> Option<Vec<Word>> {
        nodes.iter().map(|node| self.word(node)).collect()
    }

    pub fn inline<T>(
        &mut self,
        routine: usize,
        locals: Vec<usize>,
        compile: fn(&mut Self, &Node) -> Option<T>,
    ) -> Option<T> {
        let outer = std::mem::replace(&mut self.locals, locals);
        let body = compile(self, &self.program.routines[routine]);
        self.locals = outer;
        body
    }

    pub fn word(&mut self, node: &Node) -> Option<Word> {
        self.count(1)?;
        Some(match &node.op {
            Op::Const(Value::Int(n)) => Word::Const(*n),
            // A fraction or a label in a case that seldom arises should not slow the other cases.
            Op::Const(value) if value.as_list().is_none() => computed(|_| None),
            Op::Input(slot) if !self.is_list(*slot) => Word::Register(*slot),
            Op::Local(slot) => Word::Register(self.locals[*slot]),
            Op::Memo(routine) => self.inline(*routine, Vec::new(), Self::word)?,
            Op::Apply(routine, arguments) => self.apply(*routine, arguments)?,
            Op::Builtin(function, arguments) => self.call(*function, arguments)?,
            Op::Chain(first, rest) => self.chain(first, rest)?,
            Op::Power(base, exponent) => match (self.word(base)?, self.word(exponent)?) {
                (base, Word::Const(2)) => unary(base, |n| n.checked_mul(n)),
                (base, exponent) => binary(base, exponent, power_of_words),
            },
            Op::Compare(first, rest) => self.comparisons(first, rest)?,
            Op::Not(inner) => unary(self.word(inner)?, |n| Some((n == 0).into())),
            &Op::Logic { ends_on, ref parts } => {
                let parts = self.words(parts)?;
                computed(move |words| {
                    for part in &parts {
                        if (part.get(words)? != 0) == ends_on {
                            return Some(ends_on.into());
                        }
                    }
                    Some((!ends_on).into())
                })
            }
            Op::Cases(cases, otherwise) => {
                let cases = cases.iter().map(|(condition, value)| self.word(condition).zip(self.word(value)));
                let cases = cases.collect::<Option<Vec<_>>>()?;
                let otherwise = self.word(otherwise)?;
                computed(move |words| {
                    for (condition, value) in &cases {
                        if condition.get(words)? != 0 {
                            return value.get(words);
                        }
                    }
                    otherwise.get(words)
                })
            }
            Op::Index(list, index) => match &list.op {
                Op::Const(list) => {
                    integers(list).zip(self.word(index)).map(|(items, k)| unary(k, move |k| item_at(&items, k)))?
                }
                &Op::Input(slot) if self.is_list(slot) => {
                    let place = self.word(index)?;
                    computed(move |words| place.get(words).and_then(|k| item_at(&words.items[words.input(slot)], k)))
                }
                _ => reading(self.list(list)?, self.word(index)?, item_at),
            },
            _ => return None,
        })
    }

    fn apply(&mut self, routine: usize, arguments: &[Node]) -> Option<Word> {
        let arguments: Vec<_> = self.words(arguments)?.into_iter().map(|word| (self.register(), word)).collect();
        let body = self.inline(routine, arguments.iter().map(|argument| argument.0).collect(), Self::word)?;
        Some(computed(move |words| {
            for (register, argument) in &arguments {
                words.registers[*register] = argument.get(words)?;
            }
            body.get(words)
        }))
    }

    fn chain(&mut self, first: &Node, rest: &[(Operator, Node)]) -> Option<Word> {
        // Each step nests a call, so a very long run is left to the evaluator.
        if rest.len() > 32 {
            return None;
        }
        let first = self.word(first)?;
        rest.iter().try_fold(first, |total, &(operator, ref operand)| {
            let operand = self.word(operand)?;
            Some(match operator {
                Operator::Add => binary(total, operand, i64::checked_add),
                Operator::Subtract => binary(total, operand, i64::checked_sub),
                Operator::Multiply | Operator::Juxtapose => binary(total, operand, i64::checked_mul),
                _ => binary(total, operand, move |a, b| on_words(operator, a, b)),
            })
        })
    }

    fn comparisons(&mut self, first: &Node, rest: &[(Comparison, Node)]) -> Option<Word> {
        let first = self.word(first)?;
        if let [(comparison @ (Comparison::In | Comparison::NotIn), list)] = rest {
            let wanted = *comparison == Comparison::In;
            return Some(reading(self.list(list)?, first, move |items, key| {
                Some((items.contains(&key) == wanted).into())
            }));
        }
        let rest = rest.iter().map(|(comparison, operand)| match comparison {
            Comparison::Is(relation) => Some((*relation, self.word(operand)?)),
            _ => None,
        });
        let rest = match <[_; 1]>::try_from(rest.collect::<Option<Vec<_>>>()?) {
            Ok([(relation, second)]) => {
                let truths = [Ordering::Less, Ordering::Equal, Ordering::Greater].map(|order| relation.holds(order));
                return Some(binary(first, second, move |a, b| Some(truths[(a.cmp(&b) as i8 + 1) as usize].into())));
            }
            Err(several) => several,
        };
        Some(computed(move |words| {
            let mut left = first.get(words)?;
            for (relation, operand) in &rest {
                let right = operand.get(words)?;
                if !relation.holds(left.cmp(&right)) {
                    return Some(0);
                }
                left = right;
            }
            Some(1)
        }))
    }

    fn call(&mut self, function: Builtin, arguments: &[Node]) -> Option<Word> {
        Some(match (function, arguments) {
            (Builtin::Len, &[Node { op: Op::Input(slot), .. }]) if self.is_list(slot) => {
                computed(move |words| Some(words.input(slot).len() as i64))
            }
            (Builtin::Abs, [x]) => unary(self.word(x)?, i64::checked_abs),
            (Builtin::Isqrt, [x]) => unary(self.word(x)?, i64::checked_isqrt),
            (Builtin::Floor | Builtin::Ceil, [x]) => self.word(x)?,
            (Builtin::IsPrime, [x]) => {
                let x = self.word(x)?;
                computed(move |words| factorable(&x, words).map(|n| builtin::is_prime(n).into()))
            }
            (Builtin::Count, [list, key]) => reading(self.list(list)?, self.word(key)?, |items, key| {
                Some(items.iter().filter(|&&item| item == key).count() as i64)
            }),
            (Builtin::Min, [a, b]) => binary(self.word(a)?, self.word(b)?, |a, b| Some(a.min(b))),
            (Builtin::Max, [a, b]) => binary(self.word(a)?, self.word(b)?, |a, b| Some(a.max(b))),
            _ => {
                let reduce = aggregate(function)?;
                let list = if let [list] = arguments { self.list(list)? } else { listing(self.words(arguments)?) };
                reading(list, Word::Const(0), move |items, _| reduce(items))
            }
        })
    }
}

pub fn factorable(x: &Word, words: &mut Words) -> Option<i64> {
    let n = x.get(words)?;
    words.meter.tick(builtin::trial_divisions(n)?).ok().map(|()| n)
}
