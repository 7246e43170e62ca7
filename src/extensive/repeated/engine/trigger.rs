//! Grim trigger in a finite game: a deviator faces for ever the stage equilibrium that is worst for her.

use crate::algebra::{Condition, Poly, Real, Relation, find_point};
use crate::diagnostic::{Error, Result};
use crate::limits::{Budget, Stop};
use crate::num::{Rational, ratio};
use crate::strategic::finite::engine::analysis::{NormalForm, pure_maxmin};
use crate::strategic::finite::engine::multiplayer::{self, Continuum};
use crate::strategic::finite::engine::{Game, PureEquilibria, bimatrix, profile_at, profile_index};

/// A profile that is no stage equilibrium, and the factors at which nobody leaves it.
#[derive(Debug, Clone)]
pub struct Sustained {
    pub profile: Vec<usize>,
    pub payoffs: Vec<Rational>,
    /// Each player's best other action and its payoff, if she has another.
    pub deviations: Vec<Option<(usize, Rational)>>,
    pub least: Real,
    /// Set if some player prefers her punishment, and so deviates when patient enough.
    pub greatest: Option<Real>,
}

/// Each player's least payoff over all equilibria, pure or mixed.
pub fn worst_equilibrium_payoffs(game: &Game, form: &NormalForm, budget: &Budget) -> Result<Vec<Real>> {
    if let Some(floors) = floors_if_reached(game, form, budget)? {
        return Ok(floors);
    }
    let mut found: Vec<Vec<Real>> = Vec::new();
    let mut continua = Vec::new();
    if let [first, second] = &game.tables(budget)?[..] {
        let equilibria = bimatrix::extreme_equilibria(first, second, budget);
        equilibria.stopped.map_or(Ok(()), Err)?;
        // Payoffs are linear in each player's mixture, so the least is at an extreme equilibrium.
        for &[row, column] in &equilibria.pairs {
            let rows = &equilibria.strategies[0][row].support;
            let columns = &equilibria.strategies[1][column].support;
            budget.spend(100 * (rows.len() * columns.len()) as u64)?;
            let cells = || rows.iter().flat_map(|(i, p)| columns.iter().map(move |(j, q)| ((*i, *j), p * q)));
            let expected = [first, second].map(|table| cells().map(|(cell, p)| &table[cell] * p).sum::<Rational>());
            found.push(expected.map(Real::from).into());
        }
    } else {
        let tables: Vec<Vec<Rational>> =
            game.tables(budget)?.iter().map(|table| table.transpose().iter().cloned().collect()).collect();
        let equilibria = multiplayer::equilibria(&form.shape, &tables, budget);
        equilibria.stop.map_or(Ok(()), Err)?;
        if !equilibria.undecided.is_empty() {
            return Err(out_of_reach());
        }
        found.extend(equilibria.points.into_iter().map(|point| point.payoffs));
        continua = equilibria.continua;
    }
    let worst = |player: usize| found.iter().map(|payoffs| payoffs[player].clone()).min().ok_or_else(out_of_reach);
    let worst: Vec<Real> = form.players().map(worst).collect::<Result<_>>()?;
    for continuum in &continua {
        for (player, least) in worst.iter().enumerate() {
            if may_pay_less(continuum, player, least, budget)? {
                return Err(out_of_reach());
            }
        }
    }
    Ok(worst)
}

fn out_of_reach() -> Error {
    Error::unsupported("the worst equilibrium of one round could not be found")
}

/// No equilibrium pays less than a player can guarantee, so pure ones that pay just that spare the search for others.
fn floors_if_reached(game: &Game, form: &NormalForm, budget: &Budget) -> Result<Option<Vec<Real>>> {
    let floors: Vec<Rational> = form.own.iter().map(|own| pure_maxmin(own).0).collect();
    let mut is_reached = vec![false; floors.len()];
    for (profile, _) in PureEquilibria::of(game, budget)?.iter() {
        budget.spend(100 * floors.len() as u64)?;
        for (player, payoff) in form.payoffs(profile_index(&form.shape, &profile)).iter().enumerate() {
            is_reached[player] |= *payoff == floors[player];
        }
    }
    Ok((!is_reached.contains(&false)).then(|| floors.into_iter().map(Real::from).collect()))
}

fn may_pay_less(continuum: &Continuum, player: usize, least: &Real, budget: &Budget) -> Result<bool, Stop> {
    let Some(least) = least.as_rational() else { return Ok(true) };
    let payoff = &continuum.payoffs[player];
    let excess = (payoff.numer() - &(payoff.denom() * &Poly::from(least.clone()))) * payoff.denom().clone();
    let conditions = [&continuum.when[..], &[Condition::new(excess, Relation::Lt)]].concat();
    Ok(find_point(&conditions, continuum.profile.iter().map(Vec::len).sum(), budget)?.is_some())
}

pub fn sustained_profiles(form: &NormalForm, punished: &[Real], budget: &Budget) -> Result<Vec<Sustained>, Stop> {
    let rivals: Vec<_> = form.players().map(|player| two_best(form, player)).collect();
    let mut sustained = Vec::new();
    for index in 0..form.profiles() {
        budget.spend(400 * form.shape.len() as u64)?;
        let profile = profile_at(&form.shape, index);
        let deviation = |player: usize| {
            let others = |values: &[usize]| [&values[..player], &values[player + 1..]].concat();
            let column = profile_index(&others(&form.shape), &others(&profile));
            let action = *rivals[player][column].iter().find(|&&action| action != profile[player])?;
            let own = &form.own[player];
            Some((action, ratio(own.matrix[(action, column)].clone(), own.scale.clone())))
        };
        let deviations: Vec<_> = form.players().map(deviation).collect();
        let payoffs = form.payoffs(index);
        if let Some((least, greatest)) = factors(&payoffs, &deviations, punished) {
            sustained.push(Sustained { profile, payoffs, deviations, least, greatest });
        }
    }
    Ok(sustained)
}

/// A player's two best actions against each profile of the others.
fn two_best(form: &NormalForm, player: usize) -> Vec<Vec<usize>> {
    let matrix = &form.own[player].matrix;
    let best = |column: usize, except: Option<usize>| {
        let actions = (0..matrix.nrows()).rev().filter(|&action| Some(action) != except);
        actions.max_by_key(|&action| &matrix[(action, column)])
    };
    let both = |column| best(column, None).into_iter().chain(best(column, best(column, None))).collect();
    (0..matrix.ncols()).map(both).collect()
}

/// The factors d with `agreed >= (1 - d)*cheating + d*punished` for all, unless there are none or nobody is tempted.
fn factors(
    payoffs: &[Rational],
    deviations: &[Option<(usize, Rational)>],
    punished: &[Real],
) -> Option<(Real, Option<Real>)> {
    let mut lower = Vec::new();
    let mut upper = Vec::new();
    for ((agreed, deviation), punished) in payoffs.iter().zip(deviations).zip(punished) {
        let Some((_, cheating)) = deviation else { continue };
        let gain = Real::from(cheating - agreed);
        let bound = || gain.checked_div(&(&Real::from(cheating.clone()) - punished));
        match (gain.sign().is_gt(), Real::from(agreed.clone()).cmp(punished)) {
            (true, order) if order.is_gt() => lower.push(bound()?),
            (true, _) => return None,
            (false, order) if order.is_lt() => upper.push(bound()?),
            (false, _) => {}
        }
    }
    let least = lower.into_iter().max()?;
    let greatest = upper.into_iter().min();
    greatest.as_ref().is_none_or(|greatest| least <= *greatest).then_some((least, greatest))
}
