//! Every mixed equilibrium of a game with three or more players, support by support.
//!
//! Most supports are ruled out by dominance, or by bounds in floats. What remains is a system of polynomial equations
//! and inequalities, which is solved exactly.

mod cell;
mod continuum;
mod newton;
mod relaxation;
mod sieve;
mod support;
mod symmetric;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::algebra::multilinear::System;
use crate::algebra::{self, Condition, Real, Relation, Solutions};
use crate::limits::{Budget, Stop};
use crate::num::Rational;
use crate::parallel;
use crate::sort::Sort;

pub use continuum::{Continuum, probability_names};
pub use support::Support;
pub use symmetric::symmetric_equilibria;

use newton::Root;
use sieve::Sieve;
use support::{Restriction, Tables};

/// The work allowed on one support before it is given up as undecided.
const SUPPORT_QUOTA: u64 = 20 * Budget::SECOND;

/// The supports that are sieved side by side.
const BATCH: usize = 256;

/// A system with at most this many complex solutions is solved in one field.
const SMALL_DEGREE: usize = 4;

/// One equilibrium. Unless their degree is high its numbers share a field, so that arithmetic among them is quick.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Equilibrium {
    /// A probability for each action of each player.
    pub profile: Vec<Vec<Real>>,
    pub payoffs: Vec<Real>,
}

#[derive(Debug, Clone, Default)]
pub struct Equilibria {
    /// Every pure equilibrium, and every mixed one that lies in no continuum, smallest supports first.
    pub points: Vec<Equilibrium>,
    /// None lies inside another, though they may meet.
    pub continua: Vec<Continuum>,
    /// Supports that may hold more equilibria.
    pub undecided: Vec<Support>,
    /// Why the search ended before the last support.
    pub stop: Option<Stop>,
}

impl Equilibrium {
    pub fn is_pure(&self) -> bool {
        self.profile.iter().all(|strategy| strategy.iter().filter(|p| !p.is_zero()).count() == 1)
    }
}

impl Equilibria {
    fn add_point(&mut self, point: Equilibrium, budget: &Budget) -> Result<(), Stop> {
        for continuum in self.continua.iter().filter(|_| !point.is_pure()) {
            if continuum.contains(&point.profile, budget)? {
                return Ok(());
            }
        }
        point.profile.iter().flatten().chain(&point.payoffs).try_for_each(|x| x.prepare_display(budget))?;
        self.points.push(point);
        Ok(())
    }

    fn add_continuum(&mut self, new: Continuum, budget: &Budget) -> Result<(), Stop> {
        for old in &self.continua {
            if old.includes(&new, budget)? {
                return Ok(());
            }
        }
        let absorbed = self.continua.iter().map(|old| new.includes(old, budget)).collect::<Result<Vec<_>, _>>()?;
        let inside = self.points.iter().map(|point| Ok(!point.is_pure() && new.contains(&point.profile, budget)?));
        let mut flags = inside.collect::<Result<Vec<_>, Stop>>()?.into_iter().chain(absorbed);
        self.points.retain(|_| flags.next() == Some(false));
        self.continua.retain(|_| flags.next() == Some(false));
        self.continua.push(new);
        Ok(())
    }
}

/// `payoffs[player]` has an entry for each profile, the last player changing fastest.
pub fn equilibria(shape: &[usize], payoffs: &[Vec<Rational>], budget: &Budget) -> Equilibria {
    let mut search = Search::default();
    search.found.stop = search.run(&Tables::new(shape, payoffs), budget).err();
    search.found
}

#[derive(Default)]
struct Search {
    found: Equilibria,
    /// In a symmetric game, many supports give the same system. A failure is remembered too.
    solved: FxHashMap<Vec<Condition>, Arc<Solutions>>,
}

impl Search {
    fn run(&mut self, tables: &Tables, budget: &Budget) -> Result<(), Stop> {
        let survivors = tables.undominated(budget)?;
        let total = support::count_within(&survivors);
        let sieve = Sieve::new(tables, budget)?;
        let mut batch = Vec::new();
        let mut done = 0;
        support::for_each_within(&survivors, &mut |support| {
            batch.push(support.clone());
            done += 1;
            // The first batches are small, so that an early stop still leaves the simplest equilibria.
            if batch.len() as u64 <= done / 4 && batch.len() < BATCH {
                return Ok(());
            }
            budget.report("supports", done, total);
            self.decide(std::mem::take(&mut batch), tables, &sieve, budget)
        })?;
        self.decide(batch, tables, &sieve, budget)
    }

    fn decide(&mut self, supports: Vec<Support>, tables: &Tables, sieve: &Sieve, budget: &Budget) -> Result<(), Stop> {
        let sieved = parallel::map(supports.iter().collect(), |support: &Support| {
            if tables.has_dominated_action(support, budget)? {
                return Ok(Some(Vec::new()));
            }
            sieve.equilibria(support, &budget.with_quota(SUPPORT_QUOTA)).or_else(|_| budget.spend(0).map(|()| None))
        });
        let sieved = sieved.into_iter().collect::<Result<Vec<_>, Stop>>()?;
        let open = supports.into_iter().zip(sieved).filter(|(_, roots)| roots.as_ref().is_none_or(|r| !r.is_empty()));
        for (support, roots) in open {
            let game = Restriction::new(tables, &support, budget)?;
            if let Some(roots) = &roots
                && self.add_roots(&game, roots, budget)?
            {
                continue;
            }
            let limited = &budget.with_quota(SUPPORT_QUOTA);
            let outcome = match if roots.is_some() { Ok(true) } else { relaxation::is_feasible(&game, limited) } {
                Ok(true) => self.examine(&game, limited),
                ruled_out => ruled_out.map(|_| true),
            };
            if outcome != Ok(true) {
                budget.spend(0)?;
                self.found.undecided.push(support);
            }
        }
        Ok(())
    }

    /// Records the equilibria at proved roots of a large system, and reports whether it could.
    fn add_roots(&mut self, game: &Restriction, roots: &[Root], budget: &Budget) -> Result<bool, Stop> {
        let groups = Vec::from_iter(game.sizes().iter().map(|size| size - 1));
        let conditions = game.conditions(budget)?.into_iter();
        let equations = Vec::from_iter(conditions.filter(|c| c.relation == Relation::Eq).map(|c| c.poly));
        let system = System { groups: &groups, equations: &equations };
        if system.degree() <= SMALL_DEGREE {
            return Ok(false);
        }
        let mut boxes = Vec::from_iter(roots.iter().map(Root::isolated));
        boxes.order_by(|a, b| b.center.cmp(&a.center));
        let values = [game.probabilities().concat(), game.payoffs()].concat();
        let Some(solutions) = system.values_at(&boxes, &values, budget)? else { return Ok(false) };
        for solution in solutions {
            let mut values = solution.into_iter();
            let profile = game.tables.shape.iter().map(|&size| values.by_ref().take(size).collect()).collect();
            self.found.points.push(Equilibrium { profile, payoffs: values.collect() });
        }
        Ok(true)
    }

    /// Records the equilibria with exactly this support, and reports whether they are all there.
    fn examine(&mut self, game: &Restriction, budget: &Budget) -> Result<bool, Stop> {
        let conditions = game.conditions(budget)?;
        let Some(mut system) = Condition::tidy(conditions.clone()) else { return Ok(true) };
        system.order();
        if !self.solved.contains_key(&system) {
            let mut solutions = Solutions::default();
            solutions.incomplete |= algebra::solve(system.clone(), game.unknowns(), &mut solutions, budget).is_err();
            self.solved.insert(system.clone(), Arc::new(solutions));
        }
        let solutions = self.solved[&system].clone();
        for family in &solutions.families {
            for continuum in Continuum::closures(game, family, &conditions, budget)? {
                self.found.add_continuum(continuum, budget)?;
            }
        }
        let mut points: Vec<_> = solutions.points.iter().collect();
        points.order_by(|a, b| b.cmp(a));
        for point in points {
            let payoffs = game.payoffs().iter().map(|payoff| payoff.at(point, budget)).collect::<Result<_, _>>()?;
            let strategy = |row: &Vec<algebra::Poly>| row.iter().map(|p| p.at(point, budget)).collect();
            let profile = game.probabilities().iter().map(strategy).collect::<Result<_, _>>()?;
            self.found.add_point(Equilibrium { profile, payoffs }, budget)?;
        }
        Ok(!solutions.incomplete)
    }
}
