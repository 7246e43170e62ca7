//! Answers for any number of players, from the game of one player against equal others.

use super::profiles::value_on;
use super::solution::refuse_mixed;
use super::{Correspondence, Preamble, ResponseTable, Solution, Working};
use crate::algebra::{RatFn, Relation, Var};
use crate::diagnostic::{ErrorKind, Result};
use crate::kind::SolveOptions;
use crate::limits::Budget;
use crate::region::{Region, Space, compare};
use crate::strategic::real::engine::{Game, Limit, Model, Piece, limit, stationary};

/// An equilibrium that holds from this many players on has its limit reported.
const MANY: i64 = 1_000_000;

/// What is said only when the number of players is a symbol.
#[derive(Debug, Clone)]
pub struct Symmetry {
    /// That symbol.
    pub count: String,
    /// The name of the action that all the others take.
    pub common: String,
    /// What each quantity tends to as the number of players grows; `None` if it has no bound.
    pub limits: Vec<(Quantity, Option<String>)>,
}

#[derive(Debug, Clone)]
pub enum Quantity {
    Action,
    Total,
    Payoff,
    Named(String),
}

/// The symmetric pure equilibria.
pub fn solve_symmetric(game: &Game, count: Var, options: &SolveOptions, budget: &Budget) -> Result<Solution> {
    refuse_mixed(options)?;
    let mut solution = Solution::new(game);
    let mut limits = Vec::new();
    let model = Model::new(game, budget);
    let worked = model.iter().try_for_each(|model| {
        let profile = game.unknown_profile();
        let diagonal = game.feasible(None).and(&compare(&profile[0], Relation::Eq, &profile[1]));
        let mut found = Vec::new();
        let searched = stationary::equilibria(model, 1, &diagonal, &mut found);
        solution.record(model, &found, searched)?;
        limits = limits_of(model, count, &found)?;
        if options.explain {
            solution.working = Some(Working::against_equals(model)?);
        }
        Ok(())
    });
    solution.preamble.conclude(game, model, worked)?;
    solution.preamble.players.truncate(1);
    let regimes = solution.equilibria.regimes.iter_mut().flat_map(|regime| &mut regime.outcomes);
    for found in solution.equilibria.all.iter_mut().chain(regimes) {
        found.profile.truncate(1);
        found.payoffs.truncate(1);
    }
    let common = game.players[1].variable.clone();
    solution.symmetry = Some(Symmetry { count: game.symbols.names[count].clone(), common, limits });
    Ok(solution)
}

/// The best responses to others who all take one action.
pub fn table_against_equals(game: &Game, budget: &Budget) -> Result<ResponseTable> {
    let common = Some(game.players[1].variable.clone());
    let mut table = ResponseTable { preamble: Preamble::of(game), correspondences: Vec::new(), common };
    let model = Model::new(game, budget);
    let worked =
        model.iter().try_for_each(|model| Correspondence::of(model, 0).map(|it| table.correspondences.push(it)));
    table.preamble.conclude(game, model, worked)?;
    table.preamble.players.truncate(1);
    Ok(table)
}

/// Nothing, unless there is just one equilibrium when the players are many.
fn limits_of(model: &Model, count: Var, found: &[Region]) -> Result<Vec<(Quantity, Option<String>)>> {
    let many = Region::default().and(&compare(&RatFn::var(count), Relation::Ge, &MANY.into()));
    let space = model.space.within(&many);
    let mut lasting = Vec::new();
    for region in found {
        if !space.is_empty(region)? {
            lasting.push(Piece::new(model.game, &space, region.clone()));
        }
    }
    let [piece] = &lasting[..] else { return Ok(Vec::new()) };
    if !piece.is_point(&space) || !space.covers(std::slice::from_ref(&piece.when), &Region::default())? {
        return Ok(Vec::new());
    }
    let action = &piece.profile[0];
    let mut quantities = vec![(Quantity::Action, action.clone()), (Quantity::Total, action * &RatFn::var(count))];
    let named = model.game.scope.named_values().into_iter().map(|(name, formula)| (Quantity::Named(name), formula));
    for (quantity, formula) in named.chain([(Quantity::Payoff, model.game.players[0].payoff.clone())]) {
        if let Ok([only]) = value_on(&space, &formula, &piece.profile).as_deref() {
            quantities.push((quantity, only.value.clone()));
        }
    }
    let mut limits = Vec::new();
    for (quantity, value) in quantities.into_iter().filter(|(_, value)| space.varies(value, count)) {
        match tendency(&space, &value, count) {
            Err(error) if error.kind() == ErrorKind::Unsupported => {}
            end => limits.extend(end?.map(|end| (quantity, end))),
        }
    }
    Ok(limits)
}

/// The limit as `count` grows, if it is the same for all values of the other symbols.
fn tendency(space: &Space, value: &RatFn, count: Var) -> Result<Option<Option<String>>> {
    let cases =
        space.explore(&Region::default(), |path| limit(path, value, count, &None, std::cmp::Ordering::Greater))?;
    let [only] = &cases[..] else { return Ok(None) };
    Ok(Some(match &only.value {
        Limit::Finite(end) => Some(space.formula(end)),
        Limit::Infinite(_) => None,
    }))
}
