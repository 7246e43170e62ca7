//! Dominated actions and their iterated elimination, for any number of players.

use std::cmp::Ordering::{Equal, Greater, Less};

use nalgebra::DMatrix;

use super::weak_mixture;
use crate::limits::{Budget, Stop};
use crate::linalg::{Meter, clear_denominators};
use crate::num::{Int, Rational, integer, ratio};
use crate::polytope::envelope;
use crate::polytope::{Dictionary, Place};
use crate::sort::Sort;

/// One player's payoffs as integers: a row for each own action, and a column for each profile of the other players,
/// the last of them changing fastest.
#[derive(Debug, Clone)]
pub struct OwnPayoffs {
    /// The payoffs times `scale`.
    pub matrix: DMatrix<Int>,
    pub scale: Int,
}

impl OwnPayoffs {
    pub fn from_fn<'a>(rows: usize, columns: usize, payoff: impl Fn(usize, usize) -> &'a Rational) -> OwnPayoffs {
        let (entries, scale) = clear_denominators((0..rows * columns).map(|k| payoff(k % rows, k / rows)));
        OwnPayoffs { matrix: DMatrix::from_vec(rows, columns, entries), scale }
    }

    /// From a table laid out as `Payoff::Table` is, in a game of this shape.
    pub fn from_table(table: &DMatrix<Rational>, shape: &[usize], player: usize) -> OwnPayoffs {
        let own = shape[player];
        let later = shape[player + 1..].iter().product::<usize>();
        OwnPayoffs::from_fn(own, table.len() / own, |action, column| {
            let profile = (column / later * own + action) * later + column % later;
            &table[(profile / table.ncols(), profile % table.ncols())]
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dominance {
    /// Always worse than some action or mixture of actions.
    Strict,
    /// Always worse than some action.
    StrictPure,
    /// Never better than some action, and sometimes worse.
    Weak,
}

impl Dominance {
    pub const ALL: [Dominance; 3] = [Dominance::Strict, Dominance::StrictPure, Dominance::Weak];

    /// Its name in JSON and on answer sheets.
    pub fn key(self) -> &'static str {
        match self {
            Dominance::Strict => "strict",
            Dominance::StrictPure => "strict_pure",
            Dominance::Weak => "weak",
        }
    }
}

/// A dominated action.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Removal {
    pub player: usize,
    pub action: usize,
    /// The dominator's actions in order, with their probabilities. No single action dominates any of them,
    /// except in a mixture that dominates weakly.
    pub by: Vec<(usize, Rational)>,
    /// Whether the dominator is known always to do strictly better.
    pub strictly: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Elimination {
    /// Each round removes every dominated action of every player at once.
    pub rounds: Vec<Vec<Removal>>,
    pub survivors: Vec<Vec<usize>>,
}

/// Removes dominated actions until none is left.
pub fn eliminate(payoffs: &[OwnPayoffs], dominance: Dominance, budget: &Budget) -> Result<Elimination, Stop> {
    let everything = payoffs.iter().map(|own| (0..own.matrix.nrows()).collect()).collect();
    eliminate_among(payoffs, everything, dominance, Proof::Dominator, budget)
}

/// Removes weakly dominated actions until none is left, where a mixture may dominate.
pub fn eliminate_by_weak_mixtures(payoffs: &[OwnPayoffs], budget: &Budget) -> Result<Elimination, Stop> {
    let everything = payoffs.iter().map(|own| (0..own.matrix.nrows()).collect()).collect();
    eliminate_among(payoffs, everything, Dominance::Weak, Proof::WeakMixture, budget)
}

/// The survivors of strict dominance. It is quicker than `eliminate`, since it need not name the dominators.
pub fn undominated(payoffs: &[OwnPayoffs], budget: &Budget) -> Result<Vec<Vec<usize>>, Stop> {
    // Pure dominators go first because they are much cheaper.
    let survivors = eliminate(payoffs, Dominance::StrictPure, budget)?.survivors;
    Ok(eliminate_among(payoffs, survivors, Dominance::Strict, Proof::Any, budget)?.survivors)
}

/// What a removal must come with.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Proof {
    Dominator,
    /// A dominator, which under weak dominance may be a mixture too.
    WeakMixture,
    Any,
}

fn eliminate_among(
    payoffs: &[OwnPayoffs],
    mut survivors: Vec<Vec<usize>>,
    dominance: Dominance,
    proof: Proof,
    budget: &Budget,
) -> Result<Elimination, Stop> {
    let meter = &mut Meter::new(budget);
    let shape: Vec<usize> = payoffs.iter().map(|own| own.matrix.nrows()).collect();
    let mut views = Vec::new();
    for (player, own) in payoffs.iter().enumerate() {
        meter.spend(own.matrix.len() as u64)?;
        views.push(View::new(&own.matrix, &survivors[player], dominance));
    }
    let mut rounds: Vec<Vec<Removal>> = Vec::new();
    loop {
        let mut round = Vec::new();
        for (player, view) in views.iter_mut().enumerate() {
            // Only the others' removals can leave a player with newly dominated actions.
            if rounds.last().is_none_or(|last| last.iter().any(|removal| removal.player != player)) {
                view.restrict(columns(&shape, &survivors, player), meter)?;
                round.extend(view.dominated(player, &survivors[player], proof, budget, meter)?);
            }
        }
        if round.is_empty() {
            meter.flush()?;
            return Ok(Elimination { rounds, survivors });
        }
        for removals in round.chunk_by(|a, b| a.player == b.player) {
            let is_kept = |action: &usize| removals.binary_search_by_key(action, |removal| removal.action).is_err();
            survivors[removals[0].player].retain(is_kept);
        }
        rounds.push(round);
    }
}

/// The columns of a player's matrix in which every other player uses a surviving action.
pub fn columns(shape: &[usize], survivors: &[Vec<usize>], player: usize) -> Vec<usize> {
    (0..shape.len()).filter(|&other| other != player).fold(vec![0], |columns, other| {
        columns.iter().flat_map(|column| survivors[other].iter().map(move |a| column * shape[other] + a)).collect()
    })
}

/// The other actions. Neighbours go first, since a textbook would name the nearest dominator.
fn rivals(action: usize, actions: &[usize]) -> impl Iterator<Item = usize> {
    let (before, after) = actions.split_at(actions.partition_point(|&other| other < action));
    before.iter().rev().chain(&after[1..]).copied()
}

/// What one player knows about the shrinking game.
struct View<'a> {
    matrix: &'a DMatrix<Int>,
    dominance: Dominance,
    columns: Vec<usize>,
    is_live: Vec<bool>,
    /// For each action, the columns against which it is best (under weak dominance, the only best).
    best_against: Vec<Vec<usize>>,
    /// For each action, the columns of a mixed belief to which it is a best response, if one is known.
    beliefs: Vec<Option<Vec<usize>>>,
    /// Kept from one test to the next, since the last basis is usually a few pivots from the next.
    polyhedron: Option<Dictionary>,
    /// The column that last refuted a dominator, and is likely to refute the next.
    refuter: usize,
}

impl<'a> View<'a> {
    fn new(matrix: &'a DMatrix<Int>, actions: &[usize], dominance: Dominance) -> Self {
        let mut best_against = vec![Vec::new(); matrix.nrows()];
        for (j, column) in matrix.column_iter().enumerate() {
            let top = actions.iter().map(|&i| &column[i]).max();
            let best = actions.iter().filter(|&&i| Some(&column[i]) == top);
            if dominance != Dominance::Weak || best.clone().count() == 1 {
                best.for_each(|&i| best_against[i].push(j));
            }
        }
        let is_live = vec![false; matrix.ncols()];
        let beliefs = vec![None; matrix.nrows()];
        View { matrix, dominance, columns: Vec::new(), is_live, best_against, beliefs, polyhedron: None, refuter: 0 }
    }

    fn restrict(&mut self, columns: Vec<usize>, meter: &mut Meter) -> Result<(), Stop> {
        meter.spend(self.is_live.len() as u64 / 4)?;
        self.is_live.fill(false);
        columns.iter().for_each(|&column| self.is_live[column] = true);
        self.refuter = columns[0];
        self.columns = columns;
        if let Some(polyhedron) = &mut self.polyhedron {
            let is_gone = |variable: usize| self.is_live.get(variable) == Some(&false);
            polyhedron.remove_nonbasic(is_gone);
            for variable in polyhedron.basic().to_vec().into_iter().filter(|&variable| is_gone(variable)) {
                polyhedron.tighten(variable, meter)?;
            }
        }
        Ok(())
    }

    fn dominated(
        &mut self,
        player: usize,
        actions: &[usize],
        proof: Proof,
        budget: &Budget,
        meter: &mut Meter,
    ) -> Result<Vec<Removal>, Stop> {
        let mut removals = Vec::new();
        for &action in actions {
            meter.spend(2)?;
            if self.is_best_response(action) {
                continue;
            }
            if let Some(best) = self.pure_dominator(action, actions, meter)? {
                let strictly = self.columns.iter().all(|&j| self.matrix[(best, j)] > self.matrix[(action, j)]);
                removals.push(Removal { player, action, by: vec![(best, integer(1))], strictly });
            } else if proof == Proof::Any && self.runs_out_of_ties(action, actions, meter)? {
                removals.push(Removal { player, action, by: Vec::new(), strictly: true });
            } else if self.dominance == Dominance::Strict
                && let Some(by) = self.mixed_dominator(action, actions, meter)?
            {
                removals.push(Removal { player, action, by, strictly: true });
            } else if proof == Proof::WeakMixture {
                let mut others: Vec<_> = rivals(action, actions).collect();
                others.order();
                let by = weak_mixture::dominator(self.matrix, action, others, &self.columns, budget)?;
                removals.extend(by.map(|by| Removal { player, action, by, strictly: false }));
            }
        }
        Ok(removals)
    }

    /// Whether a belief found earlier still shows that the action is undominated.
    fn is_best_response(&mut self, action: usize) -> bool {
        let columns = &mut self.best_against[action];
        while columns.pop_if(|column| !self.is_live[*column]).is_some() {}
        !columns.is_empty()
            || self.beliefs[action].as_ref().is_some_and(|belief| belief.iter().all(|&j| self.is_live[j]))
    }

    /// Dominance is transitive, so one climb through the actions ends at one that none dominates.
    fn pure_dominator(&mut self, action: usize, actions: &[usize], meter: &mut Meter) -> Result<Option<usize>, Stop> {
        let mut best = action;
        for rival in rivals(action, actions) {
            let order = |column: usize| self.matrix[(rival, column)].cmp(&self.matrix[(best, column)]);
            let refutes = |&j: &usize| order(j) == Less || order(j) == Equal && self.dominance != Dominance::Weak;
            if refutes(&self.refuter) {
                meter.spend(1)?;
                continue;
            }
            let refuted_at = self.columns.iter().position(refutes);
            meter.spend(1 + refuted_at.unwrap_or(self.columns.len()) as u64)?;
            match refuted_at {
                Some(at) => self.refuter = self.columns[at],
                None if self.columns.iter().any(|&column| order(column) == Greater) => best = rival,
                None => {}
            }
        }
        Ok((best != action).then_some(best))
    }

    /// An action is a best response only to columns in which it ties with each rival that never does worse. That
    /// leaves fewer columns, and so more such rivals. If no column is left, some mixture strictly dominates it.
    fn runs_out_of_ties(&self, action: usize, actions: &[usize], meter: &mut Meter) -> Result<bool, Stop> {
        let mut columns = self.columns.clone();
        for rival in rivals(action, actions) {
            let order = |&column: &usize| self.matrix[(rival, column)].cmp(&self.matrix[(action, column)]);
            let refuted_at = columns.iter().position(|column| order(column) == Less);
            meter.spend(1 + refuted_at.unwrap_or(columns.len()) as u64)?;
            if refuted_at.is_none() {
                columns.retain(|column| order(column) == Equal);
            }
        }
        Ok(columns.is_empty())
    }

    /// Looks for a belief to which the action is a best response. By duality, the proof that there is none is a
    /// mixture that dominates it.
    fn mixed_dominator(
        &mut self,
        action: usize,
        actions: &[usize],
        meter: &mut Meter,
    ) -> Result<Option<Vec<(usize, Rational)>>, Stop> {
        let slacks = self.matrix.ncols();
        if self.polyhedron.is_none() {
            meter.spend(4 * (actions.len() * self.columns.len()) as u64)?;
        }
        let polyhedron = self.polyhedron.get_or_insert_with(|| envelope(self.matrix, actions, &self.columns));
        let stuck = match polyhedron.place(slacks + action) {
            Place::Row(row) if !polyhedron.drive_to_zero(row, meter)? => Some(row),
            _ => None,
        };
        let best_responses = polyhedron.columns().zip(polyhedron.nonbasic()).filter(|&(_, &v)| v >= slacks);
        let Some(row) = stuck else {
            let belief: Vec<usize> = polyhedron.positive().map(|(v, _)| v).filter(|&v| v < slacks).collect();
            best_responses.for_each(|(_, slack)| self.beliefs[slack - slacks] = Some(belief.clone()));
            return Ok(None);
        };
        let tableau = polyhedron.tableau();
        let used = best_responses.filter(|&(column, _)| tableau.sign(row, column) == Greater);
        let mut mixture: Vec<_> = used.map(|(column, slack)| (slack - slacks, tableau.entry(row, column))).collect();
        mixture.order_by_key(|&(action, _)| action);
        Ok(Some(self.simpler_dominator(action, &mixture).unwrap_or(mixture)))
    }

    /// A rounding of a short mixture that still dominates the action, and is easier to check by hand.
    fn simpler_dominator(&self, action: usize, mixture: &[(usize, Rational)]) -> Option<Vec<(usize, Rational)>> {
        let rounded = |parts: i32| -> Vec<(usize, Int)> {
            let weights = mixture.iter().map(|(part, p)| (*part, (p * Int::from(parts)).round().to_integer()));
            weights.filter(|(_, weight)| !weight.is_zero()).collect()
        };
        let dominates = |weights: &Vec<(usize, Int)>| {
            let gain =
                |j: usize| weights.iter().map(move |(i, w)| (&self.matrix[(*i, j)] - &self.matrix[(action, j)]) * w);
            self.columns.iter().all(|&j| gain(j).sum::<Int>() > Int::ZERO)
        };
        let weights = (2..=12).chain([20, 50, 100]).filter(|_| mixture.len() <= 6).map(rounded).find(dominates)?;
        let total: Int = weights.iter().map(|(_, weight)| weight).sum();
        Some(weights.into_iter().map(|(part, weight)| (part, ratio(weight, total.clone()))).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_remove_only_what_mixtures_dominate() {
        let mut random = fastrand::Rng::with_seed(1);
        let budget = Budget::default();
        let mut by_ties = 0;
        for _ in 0..1500 {
            let shape = [random.usize(2..7), random.usize(2..5)];
            let top = random.i32(1..4);
            let payoffs = [0, 1].map(|player| OwnPayoffs {
                matrix: DMatrix::from_fn(shape[player], shape[1 - player], |_, _| random.i32(0..=top).into()),
                scale: Int::ONE,
            });
            let plain = eliminate(&payoffs, Dominance::Strict, &budget).unwrap().survivors;
            assert_eq!(undominated(&payoffs, &budget).unwrap(), plain);
            let everything = shape.map(|size| Vec::from_iter(0..size)).into();
            let quick = eliminate_among(&payoffs, everything, Dominance::Strict, Proof::Any, &budget).unwrap();
            by_ties += quick.rounds.concat().iter().filter(|removal| removal.by.is_empty()).count();
        }
        assert!(by_ties > 100, "only {by_ties} removals were by ties");
    }
}
