//! Sign conditions on polynomials.

use std::cmp::Ordering;

use num_traits::Signed;

use super::Poly;
use crate::num::{Int, Rational};
use crate::polytope::Comparison;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Relation {
    Lt,
    Le,
    Eq,
    Ne,
    Ge,
    Gt,
}

impl Relation {
    /// The relation that allows exactly these signs: none if it allows all three, or none of them.
    pub fn allowing(allowed: impl Fn(Ordering) -> bool) -> Option<Relation> {
        let signs = [Ordering::Less, Ordering::Equal, Ordering::Greater];
        [Relation::Lt, Relation::Le, Relation::Eq, Relation::Ne, Relation::Ge, Relation::Gt]
            .into_iter()
            .find(|relation| signs.iter().all(|&sign| relation.holds(sign) == allowed(sign)))
    }

    /// Whether the relation holds between two sides that compare like this.
    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Relation::Lt => order.is_lt(),
            Relation::Le => order.is_le(),
            Relation::Eq => order.is_eq(),
            Relation::Ne => order.is_ne(),
            Relation::Ge => order.is_ge(),
            Relation::Gt => order.is_gt(),
        }
    }

    /// The relation that holds exactly when this one fails.
    pub fn negate(self) -> Relation {
        match self {
            Relation::Lt => Relation::Ge,
            Relation::Le => Relation::Gt,
            Relation::Eq => Relation::Ne,
            Relation::Ne => Relation::Eq,
            Relation::Ge => Relation::Lt,
            Relation::Gt => Relation::Le,
        }
    }

    /// The same relation with its sides exchanged.
    pub fn flip(self) -> Relation {
        match self {
            Relation::Lt => Relation::Gt,
            Relation::Le => Relation::Ge,
            Relation::Ge => Relation::Le,
            Relation::Gt => Relation::Lt,
            symmetric => symmetric,
        }
    }

    /// Whether it excludes equality.
    pub fn is_strict(self) -> bool {
        !self.holds(Ordering::Equal)
    }

    /// The same as a constraint of a linear program, which has no `!=`.
    pub fn comparison(self) -> Option<Comparison> {
        match self {
            Relation::Lt => Some(Comparison::Lt),
            Relation::Le => Some(Comparison::Le),
            Relation::Eq => Some(Comparison::Eq),
            Relation::Ge => Some(Comparison::Ge),
            Relation::Gt => Some(Comparison::Gt),
            Relation::Ne => None,
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Relation::Lt => "<",
            Relation::Le => "<=",
            Relation::Eq => "=",
            Relation::Ne => "!=",
            Relation::Ge => ">=",
            Relation::Gt => ">",
        }
    }
}

/// `poly` stands in `relation` to zero.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Condition {
    pub poly: Poly,
    pub relation: Relation,
}

impl Condition {
    pub fn new(poly: Poly, relation: Relation) -> Condition {
        Condition { poly, relation }
    }

    pub fn negate(&self) -> Condition {
        Condition::new(self.poly.clone(), self.relation.negate())
    }

    /// The same condition on a primitive polynomial, so that multiples compare equal.
    pub fn normalized(&self) -> Condition {
        let flipped = self.poly.leading_coefficient().is_negative();
        Condition::new(self.poly.primitive(), if flipped { self.relation.flip() } else { self.relation })
    }

    /// The truth of a condition without variables.
    pub fn as_constant(&self) -> Option<bool> {
        self.poly.as_constant().map(|value| self.relation.holds(sign(&value)))
    }

    pub fn holds(&self, point: &[Rational]) -> bool {
        self.relation.holds(sign(&self.poly.eval(point)))
    }
}

pub(super) fn sign(value: &Rational) -> Ordering {
    value.numer().cmp(&Int::ZERO)
}
