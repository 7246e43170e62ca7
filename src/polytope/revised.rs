//! Lemke's path in floats, by the revised method: only the entering column is worked out, from factors of the basis.

use super::complementarity::Slack;
use super::equations::{Scalar, Terms};
use super::factors::Factors;
use crate::limits::{Budget, Stop};
use crate::linalg::Meter;
use crate::num;

/// A rate this small may be a rounding error.
const LEAST_PIVOT: f64 = 1e-9;

/// The basis is factored afresh once its updates have cost as much as this many solutions with fresh factors.
const REFRESH: u64 = 60;

/// With n slacks, variables 0..n are the slacks, n..2n the unknowns, and 2n is the artificial one.
struct Basis {
    columns: Vec<Terms<f64>>,
    constants: Vec<f64>,
    variables: Vec<usize>,
    values: Vec<f64>,
    factors: Option<Factors<f64>>,
    /// Each pivot since: its place, its rate and the other rates.
    updates: Vec<(usize, f64, Terms<f64>)>,
    update_cost: u64,
}

impl Basis {
    fn new(slacks: &[Slack], nudge: f64) -> Basis {
        let size = slacks.len();
        let mut columns: Vec<Terms<f64>> = (0..size).map(|row| vec![(row, 1.0)]).collect();
        columns.resize(2 * size + 1, Vec::new());
        for (row, slack) in slacks.iter().enumerate() {
            slack.terms.iter().for_each(|(unknown, x)| columns[size + unknown].push((row, -num::to_f64(x))));
            columns[2 * size].extend(slack.is_covered.then_some((row, -1.0)));
        }
        // Multiples of the golden ratio are spread evenly, and the same on every machine.
        let noise = |row: usize| 1.0 + (row as f64 * 0.618_033_988_749_895).fract();
        let constants = (0..size).map(|row| num::to_f64(&slacks[row].constant) + nudge * noise(row)).collect();
        let variables = (0..size).collect();
        Basis { columns, constants, variables, values: Vec::new(), factors: None, updates: Vec::new(), update_cost: 0 }
    }

    fn refresh(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let mut rows = vec![Vec::new(); self.variables.len()];
        for (place, &variable) in self.variables.iter().enumerate() {
            self.columns[variable].iter().for_each(|&(row, entry)| rows[row].push((place, entry)));
        }
        self.factors = Factors::of(rows, meter)?;
        self.values = self.factors.as_ref().map(|factors| factors.solve(self.constants.clone())).unwrap_or_default();
        self.updates.clear();
        self.update_cost = 0;
        Ok(())
    }

    /// How fast each basic variable falls as this one rises. `None` if rounding has made the basis singular.
    fn rates(&mut self, entering: usize, meter: &mut Meter) -> Result<Option<Vec<f64>>, Stop> {
        if self.factors.as_ref().is_none_or(|factors| self.update_cost > REFRESH * factors.cost) {
            self.refresh(meter)?;
        }
        let Some(factors) = &self.factors else { return Ok(None) };
        let mut column = vec![0.0; self.variables.len()];
        self.columns[entering].iter().for_each(|&(row, entry)| column[row] = entry);
        let mut rates = factors.solve(column);
        let mut cost = self.updates.len() as u64;
        for (place, pivot, others) in &self.updates {
            if !rates[*place].is_negligible() {
                let rate = rates[*place] / pivot;
                others.iter().for_each(|(other, entry)| rates[*other] -= entry * rate);
                rates[*place] = rate;
                cost += others.len() as u64;
            }
        }
        self.update_cost += cost;
        meter.spend(1 + (factors.cost + cost) / 6)?;
        Ok(Some(rates))
    }

    /// Returns the variable that leaves. The artificial one enters where a slack is most negative.
    fn exchange(&mut self, entering: usize, rates: &[f64]) -> Option<usize> {
        let is_first = entering == 2 * self.variables.len();
        let mut others: Terms<f64> = rates.iter().copied().enumerate().filter(|it| !it.1.is_negligible()).collect();
        let falling = (0..others.len()).filter(|&k| is_first || others[k].1 > LEAST_PIVOT);
        let ratios = falling.map(|k| (k, self.values[others[k].0] / others[k].1.abs()));
        let (least, _) = ratios.min_by(|a, b| a.1.total_cmp(&b.1))?;
        let (place, pivot) = others.swap_remove(least);
        let step = self.values[place] / pivot;
        others.iter().for_each(|(other, rate)| self.values[*other] -= rate * step);
        self.values[place] = step;
        self.updates.push((place, pivot, others));
        Some(std::mem::replace(&mut self.variables[place], entering))
    }
}

/// The unknowns that seem to be basic at the end of the path. `nudge` shifts the constants, to break ties.
pub fn guess_support(slacks: &[Slack], nudge: f64, budget: &Budget) -> Result<Option<Vec<usize>>, Stop> {
    let size = slacks.len();
    let mut basis = Basis::new(slacks, nudge);
    if basis.constants.iter().all(|&constant| constant >= 0.0) {
        return Ok(Some(Vec::new()));
    }
    let meter = &mut Meter::new(budget);
    let artificial = 2 * size;
    let mut entering = artificial;
    for step in 0..1000 + 50 * size {
        budget.report("pivots", step as u64, None);
        let Some(leaving) = basis.rates(entering, meter)?.and_then(|rates| basis.exchange(entering, &rates)) else {
            break;
        };
        if leaving == artificial {
            return Ok(Some(basis.variables.iter().filter_map(|variable| variable.checked_sub(size)).collect()));
        }
        entering = (leaving + size) % artificial;
    }
    Ok(None)
}
