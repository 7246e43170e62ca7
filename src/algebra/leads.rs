//! What a Gröbner basis in graded reverse lexicographic order does with leading monomials alone.

use std::cmp::Reverse;

use super::poly::powers;
use super::{Poly, Var};
use crate::limits::{Budget, Stop};
use crate::num::Int;
use crate::sort::Sort;

pub const MAX_VARIABLES: usize = 15;
pub const MAX_DEGREE: usize = 127;

/// A monomial in one word: a byte for each exponent, and the total degree in the top byte.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Power(u128);

impl Power {
    pub fn var(place: usize) -> Power {
        Power(1 << (8 * place) | 1 << (8 * MAX_VARIABLES))
    }

    pub fn times(self, other: Power) -> Power {
        Power(self.0 + other.0)
    }

    pub fn over(self, other: Power) -> Power {
        Power(self.0 - other.0)
    }

    pub fn divides(self, other: Power) -> bool {
        // A byte keeps its top bit exactly when subtracting from it needs no borrow.
        const TOP_BITS: u128 = u128::from_le_bytes([0x80; 16]);
        ((other.0 | TOP_BITS) - self.0) & TOP_BITS == TOP_BITS
    }

    pub fn exponent(self, place: usize) -> u8 {
        self.0.to_le_bytes()[place]
    }

    pub fn degree(self) -> usize {
        self.exponent(MAX_VARIABLES).into()
    }

    pub fn lcm(self, other: Power) -> Power {
        let mut bytes: [u8; 16] = std::array::from_fn(|place| self.exponent(place).max(other.exponent(place)));
        bytes[MAX_VARIABLES] = bytes[..MAX_VARIABLES].iter().sum();
        Power(u128::from_le_bytes(bytes))
    }

    pub fn rank(self) -> u128 {
        self.0 ^ (u128::MAX >> 8)
    }
}

/// Terms in falling order.
pub type Terms = Vec<(Power, Int)>;

/// The terms of a polynomial with integer coefficients, its variables numbered by place in `variables`.
pub fn packed(poly: &Poly, variables: &[Var]) -> Terms {
    let pack = |monomial| {
        let power = |(var, e): (Var, u32)| Power::var(variables.partition_point(|&v| v < var)).0 * u128::from(e);
        Power(powers(monomial).map(power).sum())
    };
    let mut terms: Terms = poly.terms().iter().map(|(monomial, c)| (pack(monomial), c.to_integer())).collect();
    terms.order_by_key(|(power, _)| Reverse(power.rank()));
    terms
}

pub struct Pair {
    pub lcm: Power,
    pub members: [usize; 2],
}

/// The leading monomials of a growing basis, and the pairs whose S-polynomials are still to be reduced.
#[derive(Default)]
pub struct Leads {
    pub all: Vec<Power>,
    /// Those that no later one divides.
    pub active: Vec<usize>,
    /// The pair with the least multiple is last.
    pub pairs: Vec<Pair>,
}

impl Leads {
    /// Keeps only the pairs that Gebauer and Möller's criteria cannot rule out.
    pub fn insert(&mut self, lead: Power, budget: &Budget) -> Result<(), Stop> {
        budget.spend((self.active.len().pow(2) + 10 * self.pairs.len()) as u64)?;
        let new = self.all.len();
        self.all.push(lead);
        let coprime = |pair: &Pair| pair.lcm == lead.times(self.all[pair.members[0]]);
        let mut fresh: Vec<_> =
            self.active.iter().map(|&old| Pair { lcm: lead.lcm(self.all[old]), members: [old, new] }).collect();
        fresh.order_by_key(|pair| (pair.lcm.rank(), !coprime(pair)));
        let mut kept: Vec<Pair> = Vec::new();
        for pair in fresh {
            if pair.lcm.degree() > MAX_DEGREE || !kept.iter().any(|smaller| smaller.lcm.divides(pair.lcm)) {
                kept.push(pair);
            }
        }
        kept.retain(|pair| !coprime(pair));
        let chained = |pair: &Pair| {
            lead.divides(pair.lcm) && pair.members.iter().all(|&member| lead.lcm(self.all[member]) != pair.lcm)
        };
        self.pairs.retain(|pair| !chained(pair));
        self.pairs.extend(kept);
        self.pairs.order_by_key(|pair| Reverse(pair.lcm.rank()));
        self.active.retain(|&old| !lead.divides(self.all[old]));
        self.active.push(new);
        Ok(())
    }
}

/// The monomials that none of `leads` divides, starting with 1, if they are finitely many.
pub fn staircase(leads: &[Power], variables: usize, budget: &Budget) -> Result<Option<Vec<Power>>, Stop> {
    let bounded = |place| leads.iter().any(|lead| usize::from(lead.exponent(place)) == lead.degree());
    if !(0..variables).all(bounded) {
        return Ok(None);
    }
    let standard = |power: &Power| power.degree() < MAX_DEGREE && !leads.iter().any(|lead| lead.divides(*power));
    let mut stairs: Vec<_> = Some(Power::default()).filter(standard).into_iter().collect();
    for place in 0..variables {
        budget.spend((stairs.len() * leads.len()) as u64)?;
        let climb = |start| std::iter::successors(Some(start), |p: &Power| Some(p.times(Power::var(place))));
        stairs = stairs.into_iter().flat_map(|start| climb(start).take_while(standard)).collect();
    }
    stairs.order_by_key(|power| power.rank());
    Ok(stairs.last().is_none_or(|top| top.degree() + 1 < MAX_DEGREE).then_some(stairs))
}
