//! Faugère's F4 algorithm, run once to learn which rows matter.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::residues::{Primes, Residue};
use super::trace::{Echelon, Matrix, Row, Step};
use crate::algebra::leads::{Leads, MAX_DEGREE, Power, Terms, staircase};
use crate::limits::{Budget, Stop};
use crate::num::Int;
use crate::sort::Sort;

/// How to find, for any lucky prime, the remainders of the monomials that multiplication calls for.
pub struct Trace {
    /// The coefficient of a plain monomial, then those of the equations.
    inputs: Vec<Int>,
    steps: Vec<Step>,
    /// Its free columns are the staircase, in falling order, so that the last is 1.
    normal_forms: Matrix,
    /// For each stair, the stair that the last variable takes it to. Where there is none, the next normal form serves.
    pub shifts: Vec<Option<usize>>,
}

impl Trace {
    /// `None` unless the equations have exactly `count` solutions modulo these primes.
    pub fn learn(
        equations: &[Terms],
        count: usize,
        primes: &mut Primes,
        budget: &Budget,
    ) -> Result<Option<Trace>, Stop> {
        let inputs = Vec::from_iter([Int::ONE].into_iter().chain(equations.iter().flatten().map(|(_, c)| c.clone())));
        let mut basis = Basis { coefficients: inputs.iter().map(|c| primes.of(c)).collect(), ..Basis::default() };
        let mut first = 1;
        let mut multiples = Vec::new();
        for terms in equations {
            multiples.push(Member { powers: terms.iter().map(|(power, _)| *power).collect(), first });
            first += terms.len();
        }
        let mut steps = Vec::new();
        let stairs = loop {
            steps.push(basis.grow(multiples, primes, budget)?);
            let leads: Vec<_> = basis.leads.active.iter().map(|&index| basis.leads.all[index]).collect();
            if let Some(stairs) = staircase(&leads, equations.len(), budget)?.filter(|stairs| stairs.len() <= count) {
                break Vec::from_iter(stairs.into_iter().rev());
            }
            let Some(next) = basis.lowest_pairs() else { return Ok(None) };
            multiples = next;
        };
        if stairs.len() < count {
            return Ok(None);
        }
        let raised = stairs.iter().map(|stair| stair.times(Power::var(equations.len() - 1)));
        let shifts: Vec<_> = raised.clone().map(|power| stairs.iter().position(|&stair| stair == power)).collect();
        let wanted = raised.zip(&shifts).filter(|(_, shift)| shift.is_none()).map(|(power, _)| power);
        let wanted = wanted.chain((0..equations.len()).map(Power::var));
        let wanted: Vec<_> = wanted.map(|power| Member { powers: vec![power], first: 0 }).collect();
        let normal_forms = basis.matrix(&wanted, &stairs, budget)?.0;
        Ok(Some(Trace { inputs, steps, normal_forms, shifts }))
    }

    /// The normal forms for `shifts`, then that of each variable.
    pub fn replay(&self, primes: &mut Primes, budget: &Budget) -> Result<Vec<Vec<Residue>>, Stop> {
        let mut coefficients = self.inputs.iter().map(|c| primes.of(c)).collect();
        self.steps.iter().try_for_each(|step| step.replay(&mut coefficients, primes, budget))?;
        self.normal_forms.remainders(&coefficients, primes, budget)
    }
}

/// A polynomial's monomials in falling order, and the place of its first coefficient.
struct Member {
    powers: Vec<Power>,
    first: usize,
}

impl Member {
    fn raised_to(&self, lead: Power) -> Member {
        let factor = lead.over(self.powers[0]);
        Member { powers: self.powers.iter().map(|power| power.times(factor)).collect(), first: self.first }
    }
}

#[derive(Default)]
struct Basis {
    members: Vec<Member>,
    /// The member for each of the leads.
    owners: Vec<usize>,
    leads: Leads,
    coefficients: Vec<Residue>,
}

impl Basis {
    /// Both halves of each pair of the lowest degree, except those that serve as reducers.
    fn lowest_pairs(&mut self) -> Option<Vec<Member>> {
        let degree = Some(self.leads.pairs.last()?.lcm.degree()).filter(|&degree| degree < MAX_DEGREE)?;
        let mut seen = FxHashSet::default();
        let mut multiples = Vec::new();
        while let Some(pair) = self.leads.pairs.pop_if(|pair| pair.lcm.degree() == degree) {
            for index in pair.members.map(|lead| self.owners[lead]) {
                if self.reducer(pair.lcm) != Some(index) && seen.insert((pair.lcm, index)) {
                    multiples.push(self.members[index].raised_to(pair.lcm));
                }
            }
        }
        Some(multiples)
    }

    /// The newest member is the most reduced.
    fn reducer(&self, power: Power) -> Option<usize> {
        self.leads.active.iter().rfind(|&&lead| self.leads.all[lead].divides(power)).map(|&lead| self.owners[lead])
    }

    /// Adds what is new in these polynomials.
    fn grow(&mut self, multiples: Vec<Member>, primes: &mut Primes, budget: &Budget) -> Result<Step, Stop> {
        let remainders = self.matrix(&multiples, &[], budget)?.0.remainders(&self.coefficients, primes, budget)?;
        let mut echelon = Echelon::default();
        let mut useful = Vec::new();
        for (multiple, mut row) in multiples.into_iter().zip(remainders) {
            budget.spend((row.len() * (1 + echelon.rows.len()) / 4) as u64)?;
            echelon.reduce(&mut row, primes);
            if let Some(lead) = row.iter().position(|entry| !primes.is_zero(entry)) {
                echelon.push(lead, &row, primes);
                useful.push(multiple);
            }
        }
        // The useful rows alone need fewer reducers, and so have other columns.
        let (matrix, free) = self.matrix(&useful, &[], budget)?;
        let mut echelon = Echelon::default();
        for mut row in matrix.remainders(&self.coefficients, primes, budget)? {
            echelon.reduce(&mut row, primes);
            echelon.push(row.iter().position(|entry| !primes.is_zero(entry)).unwrap_or(0), &row, primes);
        }
        echelon.finish(primes);
        let mut new = Vec::from_iter(self.members.len()..self.members.len() + useful.len());
        let mut members = Vec::new();
        for (lead, row) in &echelon.rows {
            let columns = Vec::from_iter((*lead..row.len()).filter(|&k| k == *lead || !primes.is_zero(&row[k])));
            let powers = columns.iter().map(|&column| free[column]).collect();
            self.members.push(Member { powers, first: self.coefficients.len() });
            self.coefficients.extend(columns.iter().map(|&column| row[column]));
            members.push(columns);
        }
        // A lead that divides another must come after it, to put it out of use.
        new.order_by_key(|&index| Reverse(self.members[index].powers[0].rank()));
        for index in new {
            self.leads.insert(self.members[index].powers[0], budget)?;
            self.owners.push(index);
        }
        Ok(Step { matrix, members })
    }

    /// The matrix that reduces these rows, with `extra` among its columns, and the monomials of its free columns.
    fn matrix(&self, rows: &[Member], extra: &[Power], budget: &Budget) -> Result<(Matrix, Vec<Power>), Stop> {
        let mut places = FxHashMap::default();
        let mut pending = Vec::from_iter(rows.iter().flat_map(|row| &row.powers).chain(extra).copied());
        pending.retain(|&power| places.insert(power, 0).is_none());
        let (mut reducers, mut free) = (Vec::new(), Vec::new());
        while let Some(power) = pending.pop() {
            let Some(reducer) = self.reducer(power).map(|index| self.members[index].raised_to(power)) else {
                free.push(power);
                continue;
            };
            budget.spend(20 + 3 * reducer.powers.len() as u64)?;
            pending.extend(reducer.powers.iter().filter(|&&power| places.insert(power, 0).is_none()));
            reducers.push(reducer);
        }
        reducers.order_by_key(|reducer| Reverse(reducer.powers[0].rank()));
        free.order_by_key(|power| Reverse(power.rank()));
        places.extend(reducers.iter().map(|reducer| reducer.powers[0]).chain(free.iter().copied()).zip(0_u32..));
        let mut terms = vec![Vec::new(); places.len()];
        for (reducer, pivot) in reducers.iter().zip(0..) {
            for (power, place) in reducer.powers.iter().zip(reducer.first as u32..).skip(1) {
                terms[places[power] as usize].push([pivot, place]);
            }
        }
        let row =
            |row: &Member| Row { columns: row.powers.iter().map(|power| places[power]).collect(), first: row.first };
        Ok((Matrix { rows: rows.iter().map(row).collect(), pivots: reducers.len(), terms }, free))
    }
}
