//! Gröbner bases in graded reverse lexicographic order, by Buchberger's algorithm over the integers.

use std::cmp::Ordering;

use num_integer::Integer;

use super::dense::{common_divisor, multiplication_cost};
use super::leads::{Leads, MAX_DEGREE, MAX_VARIABLES, Pair, Power, Terms, packed, staircase};
use super::{Poly, Var};
use crate::limits::{Budget, Stop};
use crate::num::{Int, bit_length, integer};
use crate::sort::Sort;

/// A reduced basis. Its powers are numbered by place in `variables`.
pub struct Basis {
    pub variables: Vec<Var>,
    polys: Vec<Terms>,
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
        let mut inputs: Vec<_> =
            equations.iter().filter(|e| !e.is_zero()).map(|e| packed(&e.primitive(), &variables)).collect();
        inputs.order_by_key(|terms| std::cmp::Reverse(terms[0].0.rank()));
        let mut work = Buchberger::default();
        loop {
            let next = match inputs.pop() {
                Some(input) => input,
                None => match work.leads.pairs.pop() {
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
        staircase(&Vec::from_iter(self.polys.iter().map(|terms| terms[0].0)), self.variables.len(), budget)
    }

    /// The remainder of a monomial: its terms, and their common denominator.
    pub fn normal_form(&self, power: Power, budget: &Budget) -> Result<(Terms, Int), Stop> {
        reduce(vec![(power, Int::ONE)], 0, &self.polys.iter().collect::<Vec<_>>(), budget)
    }
}

#[derive(Default)]
struct Buchberger {
    polys: Vec<Terms>,
    leads: Leads,
}

impl Buchberger {
    fn reducers(&self) -> Vec<&Terms> {
        self.leads.active.iter().map(|&index| &self.polys[index]).collect()
    }

    fn s_polynomial(&self, pair: &Pair) -> Terms {
        let [a, b] = pair.members.map(|index| &self.polys[index]);
        let raised = a.iter().map(|(power, c)| (power.times(pair.lcm.over(a[0].0)), c.clone())).collect();
        cancel(raised, 0, b).0
    }

    fn insert(&mut self, poly: Terms, budget: &Budget) -> Result<(), Stop> {
        let lead = poly[0].0;
        self.leads.insert(lead, budget)?;
        self.polys.push(poly);
        // Reducing the others' tails at once keeps their coefficients small.
        for index in self.leads.active.clone() {
            if self.polys[index][1..].iter().any(|(power, _)| lead.divides(*power)) {
                self.polys[index] = primitive(reduce(self.polys[index].clone(), 1, &self.reducers(), budget)?.0);
            }
        }
        Ok(())
    }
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
