//! Every mixed equilibrium of a game with three or more players, support by support.
//!
//! Most supports are ruled out by dominance or by linear programming. What remains is a system of polynomial
//! equations and inequalities, which is solved exactly.

mod continuum;
mod relaxation;
mod support;
mod symmetric;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::algebra::{self, Condition, Real, Solutions};
use crate::limits::{Budget, Stop};
use crate::num::Rational;
use crate::sort::Sort;

pub use continuum::{Continuum, probability_names};
pub use support::Support;
pub use symmetric::symmetric_equilibria;

use support::{Restriction, Tables};

/// The work allowed on one support before it is given up as undecided.
const SUPPORT_QUOTA: u64 = 20 * Budget::SECOND;

/// Subdividing pays only against systems with at least this many unknowns.
const MANY_UNKNOWNS: usize = 5;

/// One equilibrium. Its numbers share a field, so arithmetic among them is quick whatever their degree.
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
    let mut search = Search { found: Equilibria::default(), solved: FxHashMap::default() };
    search.found.stop = search.run(&Tables::new(shape, payoffs), budget).err();
    search.found
}

struct Search {
    found: Equilibria,
    /// In a symmetric game, many supports give the same system. A failure is remembered too.
    solved: FxHashMap<Vec<Condition>, Arc<Solutions>>,
}

impl Search {
    fn run(&mut self, tables: &Tables, budget: &Budget) -> Result<(), Stop> {
        let survivors = tables.undominated(budget)?;
        let total = support::count_within(&survivors);
        let mut done = 0;
        support::for_each_within(&survivors, &mut |support| {
            budget.report("supports", done, total);
            done += 1;
            if tables.has_dominated_action(support, budget)? {
                return Ok(());
            }
            let outcome = self.examine(&Restriction::new(tables, support, budget)?, &budget.with_quota(SUPPORT_QUOTA));
            if outcome != Ok(true) {
                budget.spend(0)?;
                self.found.undecided.push(support.clone());
            }
            Ok(())
        })
    }

    /// Records the equilibria with exactly this support, and reports whether they are all there.
    fn examine(&mut self, game: &Restriction, budget: &Budget) -> Result<bool, Stop> {
        if !relaxation::is_feasible(game, budget)? {
            return Ok(true);
        }
        let conditions = game.conditions(budget)?;
        let Some(mut system) = Condition::tidy(conditions.clone()) else { return Ok(true) };
        system.order();
        if !self.solved.contains_key(&system) {
            let mut solutions = Solutions::default();
            let mut solve = || {
                if game.unknowns() >= MANY_UNKNOWNS && relaxation::rules_out(game, budget)? {
                    return Ok(());
                }
                algebra::solve(system.clone(), game.unknowns(), &mut solutions, budget)
            };
            solutions.incomplete |= solve().is_err();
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
