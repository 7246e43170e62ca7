//! The row operations that lead to a Gröbner basis, recorded once and replayed for other primes.
//!
//! The coefficients of all the polynomials stand in one list, and a matrix refers to them by their places there.

use super::residues::{BLOCK, Primes, Residue};
use crate::limits::{Budget, Stop};

/// A multiple of a known polynomial.
#[derive(Clone)]
pub struct Row {
    /// The column of each term.
    pub columns: Vec<u32>,
    /// The place of the first term's coefficient. The others follow it.
    pub first: usize,
}

/// Rows, and what reduces them. The columns that have a reducer come first, and each part is in falling order.
pub struct Matrix {
    pub rows: Vec<Row>,
    /// How many columns have a reducer.
    pub pivots: usize,
    /// For each column, the reducers with a later term there: the reducer's own column, and the term's place.
    pub terms: Vec<Vec<[u32; 2]>>,
}

impl Matrix {
    /// What is left of each row, in the columns that have no reducer.
    pub fn remainders(
        &self,
        coefficients: &[Residue],
        primes: &Primes,
        budget: &Budget,
    ) -> Result<Vec<Vec<Residue>>, Stop> {
        let mut remainders = Vec::new();
        let mut blocks = Vec::new();
        for rows in self.rows.chunks(BLOCK) {
            blocks.clear();
            blocks.resize(self.terms.len(), [Residue::ZERO; BLOCK]);
            for (k, row) in rows.iter().enumerate() {
                row.columns.iter().zip(&coefficients[row.first..]).for_each(|(&j, c)| blocks[j as usize][k] = *c);
            }
            // The reducers before the first term are not needed.
            let start = rows.iter().flat_map(|row| &row.columns).min().map_or(0, |&column| column);
            let mut work = 0;
            for (column, terms) in self.terms.iter().enumerate().skip(start as usize) {
                let needed = &terms[terms.partition_point(|term| term[0] < start)..];
                primes.subtract_terms(&mut blocks, column, needed, coefficients);
                work += 5 + needed.len() as u64;
            }
            budget.spend(work)?;
            remainders.extend((0..rows.len()).map(|k| blocks[self.pivots..].iter().map(|block| block[k]).collect()));
        }
        Ok(remainders)
    }
}

/// Rows in reduced echelon form.
#[derive(Default)]
pub struct Echelon {
    /// Each with the column of its leading 1.
    pub rows: Vec<(usize, Vec<Residue>)>,
}

impl Echelon {
    pub fn reduce(&self, row: &mut [Residue], primes: &Primes) {
        for (lead, known) in &self.rows {
            let factor = row[*lead].negated();
            primes.add_multiple(&mut row[*lead..], &factor, &known[*lead..]);
        }
    }

    /// Adds a reduced row that starts at `lead`. Those before it are cleared there by [`finish`](Echelon::finish).
    pub fn push(&mut self, lead: usize, row: &[Residue], primes: &mut Primes) {
        row[..lead].iter().for_each(|entry| primes.require_zero(entry));
        let mut scaled = vec![Residue::ZERO; row.len()];
        let inverse = primes.inverse(&row[lead]);
        primes.add_multiple(&mut scaled[lead..], &inverse, &row[lead..]);
        self.rows.push((lead, scaled));
    }

    pub fn finish(&mut self, primes: &Primes) {
        for k in (1..self.rows.len()).rev() {
            let (earlier, later) = self.rows.split_at_mut(k);
            let (lead, known) = &later[0];
            for (_, row) in earlier.iter_mut().filter(|(own, _)| own < lead) {
                let factor = row[*lead].negated();
                primes.add_multiple(&mut row[*lead..], &factor, &known[*lead..]);
            }
        }
    }
}

/// A matrix in which every row yields a new member of the basis.
pub struct Step {
    pub matrix: Matrix,
    /// For each row, the columns of the new member's terms, counted from the first that has no reducer.
    pub members: Vec<Vec<usize>>,
}

impl Step {
    /// Appends the new members' coefficients. A prime for which they have other terms is given up.
    pub fn replay(&self, coefficients: &mut Vec<Residue>, primes: &mut Primes, budget: &Budget) -> Result<(), Stop> {
        let mut echelon = Echelon::default();
        for (mut row, columns) in self.matrix.remainders(coefficients, primes, budget)?.into_iter().zip(&self.members) {
            budget.spend((100 + row.len() * (1 + echelon.rows.len()) / 4) as u64)?;
            echelon.reduce(&mut row, primes);
            echelon.push(columns[0], &row, primes);
        }
        echelon.finish(primes);
        for ((_, mut row), columns) in echelon.rows.into_iter().zip(&self.members) {
            coefficients.extend(columns.iter().map(|&column| std::mem::replace(&mut row[column], Residue::ZERO)));
            row.iter().for_each(|entry| primes.require_zero(entry));
        }
        Ok(())
    }
}
