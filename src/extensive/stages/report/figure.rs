//! The payoff of the first real mover on the path, against her action, with later play put in.

use num_traits::Signed;

use crate::algebra::{RatFn, Real, Relation};
use crate::diagnostic::{Error, Result};
use crate::document::figure::{Axis, Chart, End, Point, Shape, Tone};
use crate::extensive::stages::engine::{Entry, Game, Induction, graph};
use crate::limits::Budget;
use crate::num::{self, Rational};
use crate::region::{Region, compare, zero_of};

const STEPS: i64 = 240;

pub fn figure(game: &Game, budget: &Budget) -> Result<Chart> {
    if !game.symbols.names.is_empty() {
        return Err(Error::unsupported("a picture needs a value for every symbol")
            .with_program_help("give each one a value with --set NAME=VALUE"));
    }
    let nothing = || Error::unsupported("the picture shows a real action on the equilibrium path, and there is none");
    let mut induction = Induction::new(game, budget)?;
    induction.solve()?;
    let space = &induction.space;
    let outcome = graph(game, induction.outcomes.first().ok_or_else(nothing)?.clone(), 0);
    let mut point = space.simple_point(&outcome.region)?.ok_or_else(nothing)?;
    let place = outcome.value.iter().position(|entry| matches!(entry, Entry::Real(_))).ok_or_else(nothing)?;
    let variable = &game.variables[place];
    let var = game.unknown(place);
    let mut subgames = induction.subgames.iter().filter(|subgame| outcome.value.starts_with(&subgame.history));
    let subgame = subgames.find(|subgame| game.stages[subgame.stage].variables.contains(&place)).ok_or_else(nothing)?;
    let mut objectives = subgame.objectives.iter().filter(|objective| objective.player == variable.player);
    let entries = &outcome.value[subgame.history.len()..];
    let objective = objectives.find(|objective| entries.starts_with(&objective.entries)).ok_or_else(nothing)?;
    let allowed = subgame.allowed(game, &|other| other == place);

    let chosen = point[var].clone();
    let payoff = induction.evaluator().cells(space, &game.players[variable.player].payoff, &outcome)?;
    let earned = payoff.iter().find(|cell| space.contains(&cell.region, &point));
    let earned = earned.and_then(|cell| space.value_at(&cell.value, &point)).ok_or_else(nothing)?;
    let [low, high] = window(&induction, &allowed, var, &chosen)?;
    let mut curves: Vec<(usize, Vec<Point>)> = Vec::new();
    let mut heights = vec![earned.approximate(20)];
    for step in 0..=STEPS {
        budget.spend(10_000)?;
        let action = &low + (&high - &low) * num::ratio(step, STEPS);
        point[var] = action.clone().into();
        let holds = |region: &Region| space.contains(&allowed, &point) && space.contains(region, &point);
        let Some(cell) = objective.payoff.iter().position(|cell| holds(&cell.region)) else { continue };
        let Some(height) = space.value_at(&objective.payoff[cell].value, &point) else { continue };
        if curves.last().is_none_or(|(last, _)| *last != cell) {
            curves.push((cell, Vec::new()));
        }
        curves.last_mut().into_iter().for_each(|(_, curve)| curve.push((num::to_f64(&action), height.to_f64())));
        heights.push(height.approximate(20));
    }
    let bottom = heights.iter().min().cloned().unwrap_or_default();
    let top = heights.iter().max().cloned().unwrap_or_default();
    let room = num::integer(u8::from(bottom == top));
    let title = format!("Payoff of {}", game.players[variable.player].name);
    let x = Axis::spanning(&variable.name, &low, &high);
    let y = Axis::spanning(&title, &(bottom - &room), &(top + room));
    let mut chart = Chart::new(format!("{title}, given later play"), x, y);
    let shape = |(_, points): (usize, Vec<Point>)| match points.len() {
        1 => Shape::Dots(points),
        _ => Shape::Curve { points, start: End::Plain, end: End::Plain },
    };
    let name = if objective.is_tied { "With later ties broken against her" } else { "Payoff" };
    chart.add(name, Tone::First, curves.into_iter().map(shape).collect());
    let at = (chosen.to_f64(), earned.to_f64());
    chart.add("Equilibrium", Tone::Answer, vec![Shape::Dots(vec![at])]);
    chart.label(at, format!("{} = {}", variable.name, space.show(&chosen)));
    Ok(chart)
}

/// The action's interval, cut to about twice the chosen action where it has no end.
fn window(induction: &Induction, allowed: &Region, var: usize, chosen: &Real) -> Result<[Rational; 2]> {
    let centre = chosen.approximate(20);
    let reach = if centre == num::integer(0) { num::integer(1) } else { centre.abs() };
    let mut ends = [&centre - &reach, &centre + &reach];
    for condition in allowed.conditions() {
        let Some(end) = zero_of(&condition.poly, var).and_then(|end| end.as_constant()) else { continue };
        let is_upper =
            induction.space.implies(allowed, &compare(&RatFn::var(var), Relation::Le, &end.clone().into()))?;
        ends[usize::from(is_upper)] = end;
    }
    Ok(ends)
}
