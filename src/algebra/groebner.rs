//! Gröbner bases in graded reverse lexicographic order, by Buchberger's algorithm over the integers.

use std::cmp::Ordering;

use num_integer::Integer;

use super::dense::{common_divisor, multiplication_cost};
use super::poly::powers;
use super::{Poly, Var};
use crate::limits::{Budget, Stop};
use crate::num::{Int, bit_length, integer};
use crate::sort::Sort;

const MAX_VARIABLES: usize = 15;
const MAX_DEGREE: usize = 127;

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

    fn over(self, other: Power) -> Power {
        Power(self.0 - other.0)
    }

    fn divides(self, other: Power) -> bool {
        // A byte keeps its top bit exactly when subtracting from it needs no borrow.
        const TOP_BITS: u128 = u128::from_le_bytes([0x80; 16]);
        ((other.0 | TOP_BITS) - self.0) & TOP_BITS == TOP_BITS
    }

    fn exponent(self, place: usize) -> u8 {
        self.0.to_le_bytes()[place]
    }

    fn degree(self) -> usize {
        self.exponent(MAX_VARIABLES).into()
    }

    fn lcm(self, other: Power) -> Power {
        let mut bytes: [u8; 16] = std::array::from_fn(|place| self.exponent(place).max(other.exponent(place)));
        bytes[MAX_VARIABLES] = bytes[..MAX_VARIABLES].iter().sum();
        Power(u128::from_le_bytes(bytes))
    }

    fn rank(self) -> u128 {
        self.0 ^ (u128::MAX >> 8)
    }
}

/// Terms in falling order.
type Terms = Vec<(Power, Int)>;

/// A reduced basis. Its powers are numbered by place in `variables`.
pub struct Basis {
    pub variables: Vec<Var>,
    polys: Vec<Terms>,
}

struct Pair {
    lcm: Power,
    members: [usize; 2],
}

impl Basis {
    /// `None` if the variables or degrees are too many for a [`Power`].
    pub fn new(equations: &[Poly], budget: &Budget) -> Result<Option<Basis>, Stop> {
        let mut variables: Vec<_> = equations.iter().flat_map(Poly::variables).collect();
        variables.sort_unstable();
        variables.dedup();
        if variables.len() > MAX_VARIABLES || equations.iter().any(|poly| poly.total_degree() > MAX_DEGREE) {
            return Ok(None);
        }
        let mut inputs: Vec<_> = equations.iter().filter(|e| !e.is_zero()).map(|e| packed(e, &variables)).collect();
        inputs.order_by_key(|terms| std::cmp::Reverse(terms[0].0.rank()));
        let mut work = Buchberger::default();
        loop {
            let next = match inputs.pop() {
                Some(input) => input,
                None => match work.pairs.pop() {
                    Some(pair) if pair.lcm.degree() > MAX_DEGREE => return Ok(None),
                    Some(pair) => work.s_polynomial(&pair),
                    None => break,
                },
            };
            let rest = reduce(next, 0, &work.reducers(), budget)?.0;
            if !rest.is_empty() {
                work.insert(primitive(rest), budget)?;
            }
        }
        Ok(Some(Basis { variables, polys: work.reducers().into_iter().cloned().collect() }))
    }

    pub fn polys(&self) -> Vec<Poly> {
        let unpack = |(power, c): &(Power, Int)| {
            ((0..self.variables.len()).map(|place| power.exponent(place).into()).collect(), integer(c.clone()))
        };
        self.polys
            .iter()
            .map(|terms| Poly::from_terms(terms.iter().map(unpack)).rename(|v| self.variables[v]))
            .collect()
    }

    /// The monomials that no leading term divides, starting with 1, if they are finitely many.
    pub fn staircase(&self, budget: &Budget) -> Result<Option<Vec<Power>>, Stop> {
        let leads = || self.polys.iter().map(|terms| terms[0].0);
        let bounded = |place| leads().any(|lead| usize::from(lead.exponent(place)) == lead.degree());
        if !(0..self.variables.len()).all(bounded) {
            return Ok(None);
        }
        let standard = |power: &Power| power.degree() < MAX_DEGREE && !leads().any(|lead| lead.divides(*power));
        let mut stairs: Vec<_> = Some(Power::default()).filter(standard).into_iter().collect();
        for place in 0..self.variables.len() {
            budget.spend((stairs.len() * self.polys.len()) as u64)?;
            let climb = |start| std::iter::successors(Some(start), |p: &Power| Some(p.times(Power::var(place))));
            stairs = stairs.into_iter().flat_map(|start| climb(start).take_while(standard)).collect();
        }
        stairs.order_by_key(|power| power.rank());
        Ok(stairs.last().is_none_or(|top| top.degree() + 1 < MAX_DEGREE).then_some(stairs))
    }

    /// The remainder of a monomial: its terms, and their common denominator.
    pub fn normal_form(&self, power: Power, budget: &Budget) -> Result<(Terms, Int), Stop> {
        reduce(vec![(power, Int::ONE)], 0, &self.polys.iter().collect::<Vec<_>>(), budget)
    }
}

#[derive(Default)]
struct Buchberger {
    polys: Vec<Terms>,
    /// The polynomials whose leading term no other divides.
    active: Vec<usize>,
    /// The pair with the least multiple is last.
    pairs: Vec<Pair>,
}

impl Buchberger {
    fn lead(&self, index: usize) -> Power {
        self.polys[index][0].0
    }

    fn reducers(&self) -> Vec<&Terms> {
        self.active.iter().map(|&index| &self.polys[index]).collect()
    }

    fn s_polynomial(&self, pair: &Pair) -> Terms {
        let [a, b] = pair.members.map(|index| &self.polys[index]);
        let raised = a.iter().map(|(power, c)| (power.times(pair.lcm.over(a[0].0)), c.clone())).collect();
        cancel(raised, 0, b).0
    }

    /// Adds a polynomial, keeping only the pairs that Gebauer and Möller's criteria cannot rule out.
    fn insert(&mut self, poly: Terms, budget: &Budget) -> Result<(), Stop> {
        budget.spend((self.active.len().pow(2) + 10 * self.pairs.len()) as u64)?;
        let (new, lead) = (self.polys.len(), poly[0].0);
        self.polys.push(poly);
        let coprime = |pair: &Pair| pair.lcm == lead.times(self.lead(pair.members[0]));
        let mut fresh: Vec<_> =
            self.active.iter().map(|&old| Pair { lcm: lead.lcm(self.lead(old)), members: [old, new] }).collect();
        fresh.order_by_key(|pair| (pair.lcm.rank(), !coprime(pair)));
        let mut kept: Vec<Pair> = Vec::new();
        for pair in fresh {
            if pair.lcm.degree() > MAX_DEGREE || !kept.iter().any(|smaller| smaller.lcm.divides(pair.lcm)) {
                kept.push(pair);
            }
        }
        kept.retain(|pair| !coprime(pair));
        let chained = |pair: &Pair| {
            lead.divides(pair.lcm) && pair.members.iter().all(|&member| lead.lcm(self.polys[member][0].0) != pair.lcm)
        };
        self.pairs.retain(|pair| !chained(pair));
        self.pairs.extend(kept);
        self.pairs.order_by_key(|pair| std::cmp::Reverse(pair.lcm.rank()));
        self.active.retain(|&old| !lead.divides(self.polys[old][0].0));
        self.active.push(new);
        // Reducing the others' tails at once keeps their coefficients small.
        for index in self.active.clone() {
            if self.polys[index][1..].iter().any(|(power, _)| lead.divides(*power)) {
                self.polys[index] = primitive(reduce(self.polys[index].clone(), 1, &self.reducers(), budget)?.0);
            }
        }
        Ok(())
    }
}

fn packed(poly: &Poly, variables: &[Var]) -> Terms {
    let pack = |monomial| {
        let power = |(var, e): (Var, u32)| Power::var(variables.partition_point(|&v| v < var)).0 * u128::from(e);
        Power(powers(monomial).map(power).sum())
    };
    let poly = poly.primitive();
    let mut terms: Terms = poly.terms().iter().map(|(monomial, c)| (pack(monomial), c.to_integer())).collect();
    terms.order_by_key(|(power, _)| std::cmp::Reverse(power.rank()));
    terms
}

fn primitive(mut terms: Terms) -> Terms {
    let content = common_divisor(terms.iter().map(|(_, c)| c));
    terms.iter_mut().for_each(|(_, c)| *c /= &content);
    terms
}

/// Reduces the terms from `start` on. The result is the remainder of the polynomial times the number returned.
fn reduce(mut terms: Terms, start: usize, reducers: &[&Terms], budget: &Budget) -> Result<(Terms, Int), Stop> {
    let (mut place, mut scale) = (start, Int::ONE);
    while let Some((power, c)) = terms.get(place) {
        let usable = reducers.iter().filter(|reducer| reducer[0].0.divides(*power));
        let Some(reducer) = usable.min_by_key(|reducer| bit_length(&reducer[0].1)) else {
            place += 1;
            continue;
        };
        let cost = 3 + multiplication_cost(bit_length(c), bit_length(&reducer[0].1));
        budget.spend((terms.len() + reducer.len() + 10) as u64 * cost)?;
        let factor;
        (terms, factor) = cancel(terms, place, reducer);
        scale *= factor;
    }
    Ok((terms, scale))
}

/// Cancels the term at `place` with a multiple of `reducer`, after scaling by the number returned.
fn cancel(terms: Terms, place: usize, reducer: &Terms) -> (Terms, Int) {
    let ((power, c), (lead, lead_coefficient)) = (&terms[place], &reducer[0]);
    let common = c.gcd(lead_coefficient);
    let keep = lead_coefficient / &common;
    let take = -(c / &common);
    let shift = power.over(*lead);
    let mut sum = Vec::with_capacity(terms.len() + reducer.len());
    let mut own =
        terms.into_iter().enumerate().filter(|term| term.0 != place).map(|(_, (p, c))| (p, c * &keep)).peekable();
    let mut added = reducer[1..].iter().map(|(power, c)| (power.times(shift), c * &take)).peekable();
    while let (Some(a), Some(b)) = (own.peek(), added.peek()) {
        sum.extend(match a.0.rank().cmp(&b.0.rank()) {
            Ordering::Greater => own.next(),
            Ordering::Less => added.next(),
            Ordering::Equal => own.next().zip(added.next()).map(|(a, b)| (a.0, a.1 + b.1)).filter(|t| !t.1.is_zero()),
        });
    }
    sum.extend(own.chain(added));
    (sum, keep)
}
