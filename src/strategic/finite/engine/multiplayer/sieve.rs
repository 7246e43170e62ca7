//! Deciding a support in floats with rigorous bounds, by halving it until each part is empty or holds a proved root.

use num_traits::Signed;

use super::cell::{Cell, Gain, MAX_ROWS};
use super::newton::Root;
use super::support::{Support, Tables};
use crate::limits::{Budget, Stop};
use crate::linalg::Meter;
use crate::num::{Rational, to_f64};

/// How often each unknown's range may be halved. Cells that never empty lie along a tie or a continuum.
const HALVINGS: usize = 16;

/// Rounding errors stay within their bound down to this depth.
const MAX_DEPTH: usize = 240;

/// The most profiles in a support whose linear programs are quick.
const MAX_PROFILES: usize = 1024;

/// A gain this small beside its player's range of payoffs is scaled on its own, so that it keeps its digits.
const FAINT: f64 = 1e-3;

/// Each player's payoffs, moved and scaled to lie from 0 to 1.
pub struct Sieve<'a> {
    tables: &'a Tables<'a>,
    payoffs: Vec<Vec<f64>>,
}

impl<'a> Sieve<'a> {
    pub fn new(tables: &'a Tables<'a>, budget: &Budget) -> Result<Sieve<'a>, Stop> {
        let scaled = |table: &Vec<Rational>| {
            budget.spend(40 * table.len() as u64)?;
            let Some((low, high)) = table.iter().min().zip(table.iter().max()) else { return Ok(Vec::new()) };
            let range = high - low;
            let share = |x: &Rational| if range.is_positive() { to_f64(&((x - low) / &range)) } else { 0.0 };
            Ok(table.iter().map(share).collect())
        };
        Ok(Sieve { tables, payoffs: tables.payoffs.iter().map(scaled).collect::<Result<_, Stop>>()? })
    }

    /// Every equilibrium with exactly this support, none of which lies in a continuum. `None` if floats cannot tell.
    pub fn equilibria(&self, support: &Support, budget: &Budget) -> Result<Option<Vec<Root>>, Stop> {
        let unknowns: usize = support.iter().map(|own| own.len() - 1).sum();
        let rows: usize = support.iter().zip(self.tables.shape).map(|(own, all)| own.len() * all).sum();
        let profiles = support.iter().fold(1_usize, |count, own| count.saturating_mul(own.len()));
        if rows > MAX_ROWS || profiles > MAX_PROFILES {
            return Ok(None);
        }
        let meter = &mut Meter::new(budget);
        let whole = Cell::whole(support, self.gains(support));
        let mut roots: Vec<Root> = Vec::new();
        let mut pending = vec![whole.clone()];
        while let Some(cell) = pending.pop() {
            if roots.iter().any(|root| root.covers(&cell)) || cell.is_empty(meter)? {
                continue;
            }
            if cell.depth == (HALVINGS * unknowns).min(MAX_DEPTH) {
                return Ok(None);
            }
            if cell.depth >= 3 * unknowns && cell.depth % unknowns == 0 {
                meter.spend((10 * unknowns * unknowns * (unknowns + profiles)) as u64 / 8)?;
                if let Some(found) = Root::near(cell.center(), &whole)
                    && roots.iter().all(|root| root.is_same(&found) == Some(false))
                {
                    if found.is_equilibrium.is_none() {
                        return Ok(None);
                    }
                    roots.push(found);
                }
            }
            pending.extend(cell.halves());
        }
        roots.retain(|root| root.is_equilibrium == Some(true));
        Ok(Some(roots))
    }

    fn gains(&self, support: &Support) -> Vec<Gain> {
        let mut gains = Vec::new();
        for (player, own) in support.iter().enumerate() {
            let cells = self.tables.cells(support, Some(player));
            let row = |action: usize| &self.payoffs[player][self.tables.shift(player, action)..];
            for action in (0..self.tables.shape[player]).filter(|&action| action != own[0]) {
                let (other, first) = (row(action), row(own[0]));
                let mut values = Vec::from_iter(cells.iter().map(|&cell| other[cell] - first[cell]));
                if values.iter().all(|value| value.abs() < FAINT) {
                    let exact = |action| self.tables.row(player, action, &cells);
                    values = magnified(exact(action).zip(exact(own[0])).map(|(a, b)| a - b).collect());
                }
                gains.push(Gain { player, values, tight: own.contains(&action) });
            }
        }
        gains
    }
}

/// Scaled so that the largest in size is 1.
fn magnified(values: Vec<Rational>) -> Vec<f64> {
    let largest = values.iter().map(Signed::abs).max().filter(Signed::is_positive);
    values.iter().map(|value| largest.as_ref().map_or(0.0, |largest| to_f64(&(value / largest)))).collect()
}
