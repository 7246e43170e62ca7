//! Answers for any number of players, from the game of one player against equal others.

use itertools::Itertools;

use super::profiles::value_on;
use super::solution::refuse_mixed;
use super::{Correspondence, Preamble, ResponseTable, Solution, Working};
use crate::algebra::{RatFn, Relation, Var};
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::document::figure::{Axis, Chart, Shape, Tone};
use crate::kind::SolveOptions;
use crate::limits::Budget;
use crate::num::{self, Rational};
use crate::region::{Region, Space, compare};
use crate::strategic::real::engine::{Game, Limit, Model, Piece, equilibria, limit};

/// An equilibrium that holds from this many players on has its limit reported.
const MANY: i64 = 1_000_000;

/// The most players in a diagram.
const MOST_DRAWN: i64 = 12;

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
    let mut solution = Solution::new(game, options);
    let mut limits = Vec::new();
    let model = Model::new(game, budget);
    let worked = model.iter().try_for_each(|model| {
        let mut found = Vec::new();
        let searched = equilibria(model, &mut found);
        solution.record(model, &found, searched)?;
        limits = limits_of(model, count, &found)?;
        if options.explain {
            solution.working = Some(Working::against_equals(model)?);
        }
        Ok(())
    });
    solution.preamble.conclude(game, model, worked)?;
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
    Ok(table)
}

/// The action in each symmetric equilibrium, and the sum of the actions, against the number of players.
pub fn figure_by_count(game: &Game, count: Var, budget: &Budget) -> Result<Chart> {
    let names = &game.symbols.names;
    if let Some(symbol) = names.iter().find(|name| **name != names[count]) {
        return Err(Error::input(format!("a diagram needs a number for every symbol but `{}`", names[count]))
            .with_program_help(format!("give each one with --set, as in --set {symbol}=1")));
    }
    let model = Model::new(game, budget)?;
    let mut found = Vec::new();
    equilibria(&model, &mut found)?;
    let mut actions: Vec<(i64, Rational)> = Vec::new();
    for (players, region) in (2..=MOST_DRAWN).cartesian_product(&found) {
        let fixed = region.and(&compare(&RatFn::var(count), Relation::Eq, &players.into()));
        for part in model.space.tidy(&fixed)? {
            let Some(point) = model.space.witness(&part)? else { continue };
            if !Piece::new(game, &model.space, part).is_point(&model.space) {
                let error = Error::unsupported("the symmetric equilibria fill an interval, which cannot be drawn");
                return Err(error.with_program_help(format!("--set {}=2 draws the best responses", names[count])));
            }
            actions.push((players, point[game.action(0)].approximate(40)));
        }
    }
    let totals: Vec<_> = actions.iter().map(|(players, action)| (*players, action * num::integer(*players))).collect();
    let heights = || actions.iter().chain(&totals).map(|(_, height)| height.clone()).chain([num::integer(0)]);
    let low = heights().min().unwrap_or_default();
    let high = heights().max().filter(|high| *high > low).unwrap_or_else(|| &low + num::integer(1));
    let x = Axis::counting(&names[count], 1, MOST_DRAWN);
    let mut chart = Chart::new("Symmetric equilibria", x, Axis::spanning("Action", &low, &high));
    for (name, tone, values) in [("Each action", Tone::First, actions), ("Sum of the actions", Tone::Second, totals)] {
        let dots = values.iter().map(|(players, height)| (*players as f64, num::to_f64(height)));
        chart.add(name, tone, vec![Shape::Dots(dots.collect())]);
    }
    Ok(chart)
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
