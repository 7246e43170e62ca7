//! The irreducible polynomials met while eliminating variables, each computed once.

use std::cmp::Reverse;
use std::ops::Index;

use rustc_hash::FxHashMap;

use super::poly::{degree, exponent};
use super::{Condition, Poly, Var};
use crate::limits::{Budget, Stop};
use crate::sort::Sort;

/// The place of an irreducible polynomial in a [`Projections`].
pub type Id = usize;

pub struct Projections<'a> {
    pub budget: &'a Budget,
    polys: Vec<Poly>,
    factors: FxHashMap<Poly, Vec<Id>>,
    pairs: FxHashMap<(Id, Id, Var), Vec<Id>>,
}

impl Projections<'_> {
    pub fn new(budget: &Budget) -> Projections<'_> {
        Projections { budget, polys: Vec::new(), factors: FxHashMap::default(), pairs: FxHashMap::default() }
    }

    pub fn factors(&mut self, poly: &Poly) -> Result<Vec<Id>, Stop> {
        let poly = poly.primitive();
        if let Some(known) = self.factors.get(&poly) {
            return Ok(known.clone());
        }
        let mut ids = Vec::new();
        for factor in poly.irreducible_factors(self.budget)? {
            let own = self.factors.entry(factor.clone()).or_insert_with(|| {
                self.polys.push(factor);
                vec![self.polys.len() - 1]
            });
            ids.push(own[0]);
        }
        self.factors.insert(poly, ids.clone());
        Ok(ids)
    }

    /// The factors that vanish where roots in `var` meet: of the resultant, or for one polynomial, of its
    /// discriminant and leading coefficient.
    pub fn crossings(&mut self, a: Id, b: Id, var: Var) -> Result<Vec<Id>, Stop> {
        let key = (a.min(b), a.max(b), var);
        if let Some(known) = self.pairs.get(&key) {
            return Ok(known.clone());
        }
        let mut ids = Vec::new();
        if a != b {
            ids = self.factors(&self[a].resultant(&self[b], var, self.budget)?)?;
        } else {
            if self[a].degree_in(var) > 1 {
                ids = self.factors(&self[a].discriminant(var, self.budget)?)?;
            }
            ids.extend(self.factors(&self[a].leading_in(var))?);
        }
        self.pairs.insert(key, ids.clone());
        Ok(ids)
    }
}

impl Index<Id> for Projections<'_> {
    type Output = Poly;
    fn index(&self, id: Id) -> &Poly {
        &self.polys[id]
    }
}

/// The order in which to choose values. By Brown's heuristic, the variables that are easy to eliminate come last.
pub fn variable_order(conditions: &[Condition]) -> Vec<Var> {
    let mut order: Vec<_> = conditions.iter().flat_map(|condition| condition.poly.variables()).collect();
    order.sort_unstable();
    order.dedup();
    order.order_by_key(|&var| {
        let terms = conditions.iter().flat_map(|condition| condition.poly.terms());
        let monomials: Vec<_> = terms.map(|term| &term.0).filter(|monomial| exponent(monomial, var) > 0).collect();
        let own = monomials.iter().map(|monomial| exponent(monomial, var)).max();
        Reverse((own, monomials.iter().map(|monomial| degree(monomial)).max(), monomials.len()))
    });
    order
}

/// The place in `order` of the last variable that the polynomial needs.
pub fn level(poly: &Poly, order: &[Var]) -> usize {
    order.iter().rposition(|&var| poly.contains(var)).unwrap_or(0)
}
