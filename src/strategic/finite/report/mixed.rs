//! Mixed equilibria from the solvers, each checked against the definition before it is kept.

use nalgebra::DMatrix;
use rustc_hash::FxHashMap;

use super::{Pure, gap_from, with_grace};
use crate::algebra::{Poly, Real};
use crate::diagnostic::{Error, Result};
use crate::formula::Value;
use crate::limits::{Budget, Stop};
use crate::num::Rational;
use crate::parallel;
use crate::region::{Region, Space, chained};
use crate::sort::Sort;
use crate::strategic::finite::engine::bimatrix::{self, Strategy};
use crate::strategic::finite::engine::multiplayer::{self, Support, probability_names};
use crate::strategic::finite::engine::regret::{self, Answerer, Mix, mix_of, pure_mix};
use crate::strategic::finite::engine::{Game, Reader};

#[derive(Debug, Clone, Default)]
pub struct Mixed {
    /// For each player, the strategies that `points` and `sets` refer to.
    pub strategies: Vec<Vec<Mix>>,
    /// The extreme equilibria, the pure ones included.
    pub points: Vec<Point>,
    /// With two players, the maximal convex sets, as corners for each player.
    pub sets: Option<Vec<[Vec<usize>; 2]>>,
    pub continua: Vec<Continuum>,
    pub undecided: Vec<Support>,
    /// Why some may be missing.
    pub gap: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Point {
    pub strategies: Vec<usize>,
    pub payoffs: Vec<Real>,
}

/// Infinitely many equilibria of three or more players, as formulas.
#[derive(Debug, Clone)]
pub struct Continuum {
    pub profile: Vec<Vec<String>>,
    pub payoffs: Vec<String>,
    pub when: Vec<String>,
    /// `when`, with pairs of bounds joined.
    pub bounds: Vec<String>,
    pub example: Vec<Mix>,
}

/// The equilibria in which everyone uses the same mixture of two actions.
#[derive(Debug, Clone)]
pub struct Symmetric {
    /// What each action is expected to pay when the others play the first with probability `p`.
    pub expected: [Poly; 2],
    /// The shared strategy and its payoff. If the two polynomials are equal, every mixture is one too.
    pub equilibria: Vec<(Mix, Real)>,
}

impl Mixed {
    pub fn all(game: &Game, budget: &Budget) -> Result<Mixed> {
        let fill = if game.players.len() == 2 { Mixed::all_of_two } else { Mixed::all_of_many };
        Mixed::filled(game, |mixed| fill(mixed, game, budget))
    }

    pub fn one(game: &Game, pure: &Pure, budget: &Budget) -> Result<Mixed> {
        Mixed::filled(game, |mixed| match pure.listed.first() {
            Some(first) => mixed.add(game, first.profile.iter().copied().map(pure_mix).collect(), &with_grace(budget)),
            None if game.players.len() == 2 => {
                let tables = game.tables(budget)?;
                let [x, y] = bimatrix::one_equilibrium(&tables[0], &tables[1], budget)?.strategies;
                mixed.add_pairs([&tables[0], &tables[1]], [vec![x], vec![y]], &[[0, 0]], budget)
            }
            None => mixed.one_of_many(game, budget),
        })
    }

    /// If the search could not even start, the equilibria that are known by other means.
    pub(super) fn or_known(mut self, pure: &Pure, symmetric: Option<&Symmetric>) -> Mixed {
        if !self.points.is_empty() || !self.continua.is_empty() {
            return self;
        }
        for known in pure.listed.iter().take(10_000) {
            let payoffs = known.payoffs.iter().filter_map(Value::to_real).collect();
            self.push(known.profile.iter().copied().map(pure_mix).collect(), payoffs);
        }
        let players = self.strategies.len();
        for (mix, payoff) in symmetric.iter().flat_map(|found| &found.equilibria).filter(|(mix, _)| mix.len() > 1) {
            self.push(vec![mix.clone(); players], vec![payoff.clone(); players]);
        }
        self
    }

    pub fn profile<'a>(&'a self, point: &'a Point) -> impl Iterator<Item = &'a Mix> + Clone {
        self.strategies.iter().zip(&point.strategies).map(|(strategies, &k)| &strategies[k])
    }

    pub fn is_pure(&self, point: &Point) -> bool {
        self.profile(point).all(|mix| mix.len() == 1)
    }

    /// For a symmetric game: of the mixed equilibria that differ only in the players' order, the first and how many.
    pub fn up_to_order(&self) -> Vec<(&Point, usize)> {
        let mut places = FxHashMap::default();
        let mut families = Vec::new();
        for point in self.points.iter().filter(|point| !self.is_pure(point)) {
            let mut strategies: Vec<&Mix> = self.profile(point).collect();
            strategies.order();
            let place = *places.entry(strategies).or_insert(families.len());
            if place == families.len() {
                families.push((point, 0));
            }
            families[place].1 += 1;
        }
        families
    }

    /// The sets that hold more than one equilibrium.
    pub fn proper_sets(&self) -> impl Iterator<Item = &[Vec<usize>; 2]> {
        self.sets.iter().flatten().filter(|set| set.iter().any(|corners| corners.len() > 1))
    }

    fn filled(game: &Game, fill: impl FnOnce(&mut Mixed) -> Result<()>) -> Result<Mixed> {
        let mut mixed = Mixed { strategies: vec![Vec::new(); game.players.len()], ..Mixed::default() };
        mixed.gap = fill(&mut mixed).err().map(gap_from).transpose()?;
        Ok(mixed)
    }

    fn all_of_two(&mut self, game: &Game, budget: &Budget) -> Result<()> {
        let tables = game.tables(budget)?;
        let found = bimatrix::extreme_equilibria(&tables[0], &tables[1], budget);
        let sets = found.maximal_sets(&with_grace(budget));
        let added = self.add_pairs([&tables[0], &tables[1]], found.strategies, &found.pairs, &with_grace(budget));
        let stop = found.stopped.or(sets.as_ref().err().copied());
        self.sets = sets.ok().filter(|_| added.is_ok());
        match stop {
            Some(Stop::Quota) if budget.spend(0).is_ok() => {
                let count = found.estimate.map_or_else(String::new, |count| {
                    format!(" (a sample suggests over 10^{} extreme ones)", count.max(1).ilog10())
                });
                let what = format!("there are too many equilibria to hold{count}");
                Err(Error::past_limit(what, "list", budget.limits().list))
            }
            Some(stop) => Err(budget.spend(0).err().unwrap_or(stop).into()),
            None => added,
        }
    }

    /// Works out the best responses to each distinct strategy once, and keeps the pairs that pass.
    fn add_pairs(
        &mut self,
        tables: [&DMatrix<Rational>; 2],
        strategies: [Vec<Strategy>; 2],
        pairs: &[[usize; 2]],
        budget: &Budget,
    ) -> Result<()> {
        let sides =
            parallel::map(strategies.into_iter().enumerate().collect(), |(player, own): (usize, Vec<Strategy>)| {
                let opponent = Answerer::new(tables[1 - player], 1 - player);
                let answers: Vec<_> = own.iter().map(|strategy| opponent.answer(&strategy.support, budget)).collect();
                let mix =
                    |strategy: Strategy| strategy.support.into_iter().map(|(action, p)| (action, p.into())).collect();
                (own.into_iter().map(mix).collect::<Vec<Mix>>(), answers)
            });
        let answers: Vec<_>;
        (self.strategies, answers) = sides.into_iter().unzip();
        for pair in pairs {
            let payoff = |player: usize| {
                let answer = answers[1 - player][pair[1 - player]].as_ref().map_err(|stop| *stop)?.as_ref();
                let own = &self.strategies[player][pair[player]];
                let passed = answer.filter(|answer| own.iter().all(|(action, _)| answer.is_best[*action]));
                passed.map(|answer| answer.payoff.clone().into()).ok_or_else(failed_check)
            };
            self.points.push(Point { strategies: pair.to_vec(), payoffs: vec![payoff(0)?, payoff(1)?] });
        }
        Ok(())
    }

    fn all_of_many(&mut self, game: &Game, budget: &Budget) -> Result<()> {
        let shape = game.shape();
        let found = multiplayer::equilibria(&shape, &flat_tables(game, budget)?, budget);
        let grace = with_grace(budget);
        let mut keep = || -> Result<()> {
            found.points.iter().try_for_each(|point| self.add_found(game, point, &grace))?;
            let space = Space::new(&[], &probability_names(&shape), &grace);
            for continuum in &found.continua {
                let example = mixes(&continuum.example);
                regret::verify(game, &example, &grace)?.ok_or_else(failed_check)?;
                let region = Region::from_iter(continuum.when.iter().cloned());
                let formulas = |row: &Vec<_>| row.iter().map(|value| space.formula(value)).collect();
                self.continua.push(Continuum {
                    profile: continuum.profile.iter().map(formulas).collect(),
                    payoffs: formulas(&continuum.payoffs),
                    when: space.when(&region),
                    bounds: chained(&space.clauses(&region)),
                    example,
                });
            }
            Ok(())
        };
        let kept = keep();
        self.undecided = found.undecided;
        match found.stop {
            Some(stop) => Err(stop.into()),
            None if !self.undecided.is_empty() => Err(Error::unsupported("some supports could not be decided")),
            None => kept,
        }
    }

    /// Searches with ever larger quotas, since the first equilibrium usually comes long before the last.
    fn one_of_many(&mut self, game: &Game, budget: &Budget) -> Result<()> {
        if let Some((mix, _)) = Symmetric::of(game, budget)?.and_then(|found| found.equilibria.into_iter().next()) {
            return self.add(game, vec![mix; game.players.len()], &with_grace(budget));
        }
        let tables = flat_tables(game, budget)?;
        let mut quota = Budget::SECOND / 16;
        loop {
            let found = multiplayer::equilibria(&game.shape(), &tables, &budget.with_quota(quota));
            if let Some(point) = found.points.first() {
                return self.add_found(game, point, &with_grace(budget));
            }
            if let Some(continuum) = found.continua.first() {
                return self.add(game, mixes(&continuum.example), &with_grace(budget));
            }
            budget.spend(0)?;
            if found.stop.is_none() {
                return Err(Error::unsupported("every equilibrium lies on a support that could not be decided"));
            }
            quota = quota.saturating_mul(4);
        }
    }

    fn add_found(&mut self, game: &Game, found: &multiplayer::Equilibrium, budget: &Budget) -> Result<()> {
        let profile = mixes(&found.profile);
        if !regret::is_unwieldy(&profile) {
            return self.add(game, profile, budget);
        }
        if !regret::is_plausible(game, &profile, &found.payoffs, budget)? {
            return Err(failed_check());
        }
        self.push(profile, found.payoffs.clone());
        Ok(())
    }

    fn add(&mut self, game: &Game, profile: Vec<Mix>, budget: &Budget) -> Result<()> {
        let payoffs = regret::verify(game, &profile, budget)?.ok_or_else(failed_check)?;
        payoffs.iter().try_for_each(|payoff| payoff.prepare_display(budget))?;
        self.push(profile, payoffs);
        Ok(())
    }

    fn push(&mut self, profile: Vec<Mix>, payoffs: Vec<Real>) {
        self.points.push(Point { strategies: self.strategies.iter().map(Vec::len).collect(), payoffs });
        self.strategies.iter_mut().zip(profile).for_each(|(own, mix)| own.push(mix));
    }
}

impl Symmetric {
    pub(super) fn of(game: &Game, budget: &Budget) -> Result<Option<Symmetric>> {
        let players = game.players.len();
        if players < 3 || game.players[0].actions.len() != 2 || !game.is_symmetric(budget)? {
            return Ok(None);
        }
        let budget = &budget.with_quota(5 * super::QUICK);
        let mut reader = Reader::new(game, 0, budget);
        let mut payoffs = |own: usize| -> Result<Option<Vec<Rational>>> {
            let profile = |k: usize| [vec![own], vec![0; k], vec![1; players - 1 - k]].concat();
            (0..players).map(|k| Ok(reader.at(&profile(k))?.to_rational())).collect()
        };
        let (Some(first), Some(second)) = (payoffs(0)?, payoffs(1)?) else { return Ok(None) };
        let found = multiplayer::symmetric_equilibria(&first, &second, budget)?;
        let mut equilibria = Vec::new();
        for mixture in found.mixtures {
            let mix = mix_of(&[mixture.probability.clone(), &Real::from(1) - &mixture.probability]);
            let values = [&first, &second].map(|payoffs| regret::binomial_mean(payoffs, &mixture.probability));
            if !mix.iter().all(|(action, _)| values[*action] >= values[1 - action]) {
                return Err(failed_check());
            }
            mix.iter().try_for_each(|(_, probability)| probability.prepare_display(budget))?;
            equilibria.push((mix, mixture.payoff));
        }
        Ok(Some(Symmetric { expected: found.expected, equilibria }))
    }

    pub fn is_every_mixture(&self) -> bool {
        self.expected[0] == self.expected[1]
    }
}

fn flat_tables(game: &Game, budget: &Budget) -> Result<Vec<Vec<Rational>>> {
    Ok(game.tables(budget)?.iter().map(|table| table.transpose().as_slice().to_vec()).collect())
}

fn mixes(profile: &[Vec<Real>]) -> Vec<Mix> {
    profile.iter().map(|probabilities| mix_of(probabilities)).collect()
}

fn failed_check() -> Error {
    Error::unsupported("a result failed its final check and was withheld, which is a fault in nashmex")
}
