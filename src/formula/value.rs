//! What a formula evaluates to.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use crate::algebra::{RatFn, Real};
use crate::num::{self, Int, Rational};

/// Every number takes the first variant that can hold it, so equal values are equal as data.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Value {
    Int(i64),
    Rational(Arc<Rational>),
    Real(Arc<Real>),
    Symbolic(Arc<RatFn>),
    Label(Arc<str>),
    List(Arc<[Value]>),
    /// The independent positions that a move leaves.
    Split(Arc<[Value]>),
}

impl Value {
    pub fn to_rational(&self) -> Option<Rational> {
        match self {
            Value::Int(n) => Some(num::integer(*n)),
            Value::Rational(x) => Some(Rational::clone(x)),
            _ => None,
        }
    }

    pub fn to_int(&self) -> Option<Int> {
        self.to_rational().filter(Rational::is_integer).map(|x| x.into_raw().0)
    }

    pub fn to_real(&self) -> Option<Real> {
        match self {
            Value::Real(x) => Some(Real::clone(x)),
            _ => self.to_rational().map(Real::from),
        }
    }

    pub fn to_ratfn(&self) -> Option<RatFn> {
        match self {
            Value::Symbolic(f) => Some(RatFn::clone(f)),
            _ => self.to_rational().map(RatFn::from),
        }
    }

    /// A whole number that fits a machine word.
    #[inline]
    pub fn as_word(&self) -> Option<i64> {
        if let Value::Int(word) = self { Some(*word) } else { None }
    }

    pub fn as_list(&self) -> Option<&[Value]> {
        if let Value::List(items) = self { Some(items) } else { None }
    }

    /// Whether this is a number, known or not.
    pub fn is_number(&self) -> bool {
        matches!(self, Value::Int(_) | Value::Rational(_) | Value::Real(_) | Value::Symbolic(_))
    }

    /// The items of a list or a split; nothing for any other value.
    pub fn parts(&self) -> &[Value] {
        if let Value::List(items) | Value::Split(items) = self { items } else { &[] }
    }

    /// Whether `test` holds for this value or for anything nested in it.
    pub fn any(&self, test: &mut impl FnMut(&Value) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.any(test))
    }

    /// How many items are nested in it, at any depth.
    pub fn size(&self) -> usize {
        self.parts().iter().map(|part| 1 + part.size()).sum()
    }

    pub fn has_unknowns(&self) -> bool {
        self.any(&mut |value| matches!(value, Value::Symbolic(_)))
    }

    /// A short phrase for messages, such as "the label 'Stag'".
    pub fn describe(&self) -> String {
        let short = || {
            let text = self.to_string();
            text.char_indices().nth(40).map_or_else(|| text.clone(), |(end, _)| format!("{}...", &text[..end]))
        };
        match self {
            Value::Label(_) => format!("the label '{}'", short()),
            Value::List(items) if items.len() <= 100 => format!("the list {}", short()),
            Value::List(items) => format!("a list of {} items", items.len()),
            Value::Split(_) => "a split".into(),
            Value::Symbolic(_) => "a formula with unknowns".into(),
            _ => format!("the number {}", short()),
        }
    }

    fn rank(&self) -> u8 {
        match self {
            Value::Int(_) | Value::Rational(_) | Value::Real(_) => 0,
            Value::Symbolic(_) => 1,
            Value::Label(_) => 2,
            Value::List(_) => 3,
            Value::Split(_) => 4,
        }
    }
}

/// Numbers by size, labels and lists as in a dictionary.
impl Ord for Value {
    fn cmp(&self, other: &Value) -> Ordering {
        match (self, other) {
            (Value::Int(a), Value::Int(b)) => a.cmp(b),
            _ if self.rank() != other.rank() => self.rank().cmp(&other.rank()),
            (Value::Symbolic(a), Value::Symbolic(b)) => a.cmp(b),
            (Value::Label(a), Value::Label(b)) => a.cmp(b),
            (Value::List(_) | Value::Split(_), _) => self.parts().cmp(other.parts()),
            (Value::Real(_), _) | (_, Value::Real(_)) => self.to_real().cmp(&other.to_real()),
            _ => self.to_rational().cmp(&other.to_rational()),
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Value {
        Value::Int(truth.into())
    }
}

impl From<Int> for Value {
    fn from(n: Int) -> Value {
        num::integer(n).into()
    }
}

impl From<Rational> for Value {
    fn from(x: Rational) -> Value {
        match i64::try_from(x.numer()) {
            Ok(n) if x.is_integer() => Value::Int(n),
            _ => Value::Rational(Arc::new(x)),
        }
    }
}

impl From<Real> for Value {
    fn from(x: Real) -> Value {
        x.as_rational().cloned().map_or_else(|| Value::Real(Arc::new(x)), Value::from)
    }
}

impl From<RatFn> for Value {
    fn from(f: RatFn) -> Value {
        f.as_constant().map_or_else(|| Value::Symbolic(Arc::new(f)), Value::from)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Int(n) => n.fmt(f),
            Value::Rational(x) => x.fmt(f),
            Value::Real(x) => x.fmt(f),
            // Only a game knows the names of its unknowns.
            Value::Symbolic(_) => f.write_str("?"),
            Value::Label(label) => label.fmt(f),
            Value::List(items) | Value::Split(items) => {
                f.write_str(if matches!(self, Value::Split(_)) { "split(" } else { "(" })?;
                for (k, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", if k == 0 { "" } else { ", " })?;
                }
                f.write_str(")")
            }
        }
    }
}
