//! The evaluator's short cut through the parts of a formula that only read values and give a machine word.
//!
//! It copies no value and builds no list. It gives up, with `None`, on anything else, and the evaluator goes on.

use super::Value;
use super::arithmetic::{on_words, power_of_words};
use super::builtin::Builtin;
use super::node::{Node, Op};
use super::syntax::Comparison;
use crate::algebra::Relation;

pub struct Glance<'a> {
    pub inputs: &'a [Value],
    pub locals: &'a [Value],
    pub memo: &'a [Option<Value>],
    /// The nodes and items visited.
    pub steps: u64,
}

/// A value that is only looked at.
#[derive(Clone, Copy)]
enum Seen<'a> {
    Word(i64),
    Other(&'a Value),
}

impl<'a> From<&'a Value> for Seen<'a> {
    #[inline]
    fn from(value: &'a Value) -> Seen<'a> {
        if let Value::Int(n) = value { Seen::Word(*n) } else { Seen::Other(value) }
    }
}

impl<'a> Glance<'a> {
    /// A value that is already held somewhere.
    #[inline]
    fn held(&mut self, node: &'a Node) -> Option<&'a Value> {
        match &node.op {
            Op::Const(value) => Some(value),
            Op::Input(slot) => Some(&self.inputs[*slot]),
            Op::Local(slot) => Some(&self.locals[*slot]),
            Op::Memo(routine) => self.memo[*routine].as_ref(),
            Op::Index(list, index) => self.item(list, index),
            _ => None,
        }
    }

    fn item(&mut self, list: &'a Node, index: &'a Node) -> Option<&'a Value> {
        self.steps += 1;
        self.held(list)?.as_list()?.get(usize::try_from(self.word(index)?).ok()?.checked_sub(1)?)
    }

    #[inline(always)]
    pub fn word(&mut self, node: &'a Node) -> Option<i64> {
        let value = match &node.op {
            Op::Const(value) => value,
            Op::Local(slot) => &self.locals[*slot],
            _ => return self.compound(node),
        };
        value.as_word()
    }

    fn compound(&mut self, node: &'a Node) -> Option<i64> {
        self.steps += 1;
        match &node.op {
            Op::Chain(first, rest) => {
                self.steps += rest.len() as u64;
                rest.iter()
                    .try_fold(self.word(first)?, |total, (operator, it)| on_words(*operator, total, self.word(it)?))
            }
            Op::Power(base, exponent) => power_of_words(self.word(base)?, self.word(exponent)?),
            Op::Compare(first, rest) => self.comparisons(first, rest).map(i64::from),
            Op::Not(inner) => Some((self.word(inner)? == 0).into()),
            Op::Logic { ends_on, parts } => {
                self.steps += parts.len() as u64;
                for part in parts {
                    if (self.word(part)? != 0) == *ends_on {
                        return Some((*ends_on).into());
                    }
                }
                Some((!ends_on).into())
            }
            Op::Cases(cases, otherwise) => {
                self.steps += cases.len() as u64;
                for (condition, value) in cases {
                    if self.word(condition)? != 0 {
                        return self.word(value);
                    }
                }
                self.word(otherwise)
            }
            Op::Builtin(function, arguments) => self.call(*function, arguments),
            _ => self.held(node).and_then(Value::as_word),
        }
    }

    fn call(&mut self, function: Builtin, arguments: &'a [Node]) -> Option<i64> {
        match (function, arguments) {
            (Builtin::Len, [list]) => Some(self.held(list)?.as_list()?.len() as i64),
            (Builtin::Abs, [x]) => self.word(x)?.checked_abs(),
            (Builtin::Min, [a, b]) => Some(self.word(a)?.min(self.word(b)?)),
            (Builtin::Max, [a, b]) => Some(self.word(a)?.max(self.word(b)?)),
            (Builtin::Xor, [a, b]) => Some(self.word(a)? ^ self.word(b)?),
            (Builtin::BitAnd, [a, b]) => Some(self.word(a)? & self.word(b)?),
            (Builtin::BitOr, [a, b]) => Some(self.word(a)? | self.word(b)?),
            _ => None,
        }
    }

    #[inline(always)]
    fn see(&mut self, node: &'a Node) -> Option<Seen<'a>> {
        match node.op {
            Op::Const(_) | Op::Input(_) | Op::Local(_) | Op::Memo(_) | Op::Index(..) => self.held(node).map(Seen::from),
            _ => self.compound(node).map(Seen::Word),
        }
    }

    fn comparisons(&mut self, first: &'a Node, rest: &'a [(Comparison, Node)]) -> Option<bool> {
        self.steps += rest.len() as u64;
        let mut left = self.see(first)?;
        for (comparison, operand) in rest {
            let right = self.see(operand)?;
            let holds = match (left, *comparison, right) {
                (Seen::Word(a), Comparison::Is(relation), Seen::Word(b)) => relation.holds(a.cmp(&b)),
                (_, Comparison::Is(Relation::Eq), _) => self.equal(left, right)?,
                (_, Comparison::Is(Relation::Ne), _) => !self.equal(left, right)?,
                (_, Comparison::In, Seen::Other(Value::List(items))) => self.contains(items, left)?,
                (_, Comparison::NotIn, Seen::Other(Value::List(items))) => !self.contains(items, left)?,
                _ => return None,
            };
            if !holds {
                return Some(false);
            }
            left = right;
        }
        Some(true)
    }

    fn contains(&mut self, items: &[Value], wanted: Seen) -> Option<bool> {
        self.steps += items.len() as u64;
        for item in items {
            if self.equal(wanted, item.into())? {
                return Some(true);
            }
        }
        Some(false)
    }

    #[inline]
    fn equal(&mut self, a: Seen, b: Seen) -> Option<bool> {
        match (a, b) {
            (Seen::Word(a), Seen::Word(b)) => Some(a == b),
            (Seen::Other(Value::Label(a)), Seen::Other(Value::Label(b))) => Some(a == b),
            (Seen::Other(Value::Label(_)), Seen::Word(_)) | (Seen::Word(_), Seen::Other(Value::Label(_))) => {
                Some(false)
            }
            (Seen::Other(Value::List(a)), Seen::Other(Value::List(b))) => self.equal_lists(a, b),
            _ => None,
        }
    }

    fn equal_lists(&mut self, a: &[Value], b: &[Value]) -> Option<bool> {
        for (a, b) in a.iter().zip(b) {
            self.steps += 1;
            if !self.equal(a.into(), b.into())? {
                return Some(false);
            }
        }
        Some(a.len() == b.len())
    }
}
