//! Best-response diagrams of two-player games.

use super::Mixed;
use super::table::table_watched;
use crate::algebra::Real;
use crate::diagnostic::{Error, Result};
use crate::document::figure::{Axis, Chart, End, Point, Shape, Tone};
use crate::limits::Budget;
use crate::num::{self, Rational};
use crate::strategic::finite::engine::Game;
use crate::strategic::finite::engine::regret::Mix;

const MAX_MARKS: usize = 100_000;
const MAX_LABELS: usize = 12;
const TONES: [Tone; 2] = [Tone::First, Tone::Second];

pub fn figure(game: &Game, budget: &Budget) -> Result<Chart> {
    match game.shape()[..] {
        [2, 2] => unit_square(game, budget),
        [_, _] => grid(game, budget),
        ref shape => Err(Error::unsupported(format!("a plot needs two players, and this game has {}", shape.len()))
            .with_program_help("`nashmex table` lists the best responses")),
    }
}

/// Dots for one player's best responses and circles for the other's.
fn grid(game: &Game, budget: &Budget) -> Result<Chart> {
    let too_many = || Error::limit(format!("the plot is past the limit of {MAX_MARKS} best responses"));
    // Each action has at least one best response to it.
    if game.shape().iter().sum::<usize>() > MAX_MARKS {
        return Err(too_many());
    }
    let mut count = 0;
    let responses = table_watched(game, budget, &mut |response| {
        count += response.actions.len();
        if count > MAX_MARKS { Err(too_many()) } else { Ok(()) }
    })?;
    budget.spend(0)?;
    let [(x, across), (y, up)] = [0, 1].map(|player| action_axis(game, player));
    let mut chart = Chart::new("Best responses", x, y);
    let mut marks = [Vec::new(), Vec::new()];
    for (player, rows) in responses.rows.iter().enumerate() {
        for (row, &action) in rows.iter().flat_map(|row| row.actions.iter().map(move |action| (row, action))) {
            let (i, j) = if player == 0 { (action, row.against[1]) } else { (row.against[0], action) };
            marks[player].push((across[i], up[j]));
        }
    }
    let [dots, circles] = marks;
    chart.add(legend(game, 0), TONES[0], vec![Shape::Dots(dots)]);
    chart.add(legend(game, 1), TONES[1], vec![Shape::Circles(circles)]);
    let equilibria: Vec<Vec<usize>> = responses.equilibria().collect();
    let place = |profile: &Vec<usize>| (across[profile[0]], up[profile[1]]);
    if equilibria.is_empty() {
        chart.title += ": no pure equilibrium";
    } else {
        chart.add("Pure equilibrium", Tone::Answer, vec![Shape::Dots(equilibria.iter().map(place).collect())]);
    }
    for profile in equilibria.iter().filter(|_| equilibria.len() <= MAX_LABELS) {
        chart.label(place(profile), responses.roster.profile(profile));
    }
    Ok(chart)
}

/// An axis, and where each action lies on it: to scale if there are many and all are numbers.
fn action_axis(game: &Game, player: usize) -> (Axis, Vec<f64>) {
    let title = format!("Action of {}", game.players[player].name);
    let actions = &game.players[player].actions;
    let numbers: Option<Vec<Rational>> = actions.iter().map(|action| action.to_rational()).collect();
    if let Some(numbers) = numbers.filter(|numbers| numbers.len() > 16)
        && let (Some(low), Some(high)) = (numbers.iter().min(), numbers.iter().max())
    {
        return (Axis::spanning(title, low, high), numbers.iter().map(num::to_f64).collect());
    }
    let labels = actions.iter().map(ToString::to_string).collect();
    (Axis::of_labels(title, labels), (0..actions.len()).map(|k| k as f64).collect())
}

/// The probability of each player's first action, with both best-response correspondences.
fn unit_square(game: &Game, budget: &Budget) -> Result<Chart> {
    let tables = game.tables(budget)?;
    let mixed = Mixed::all(game, budget)?;
    budget.spend(0)?;
    let mut axes = [0, 1].map(|player| {
        let title = format!("Probability that {} plays {}", game.players[player].name, game.players[player].actions[0]);
        Axis::of_labels(title, vec!["0".into(), "1".into()])
    });
    let shapes = [0, 1].map(|player| {
        let entry = |own, other| &tables[player][if player == 0 { (own, other) } else { (other, own) }];
        let (points, switch) = response_path([1, 0].map(|other| entry(0, other) - entry(1, other)));
        switch.inspect(|at| axes[1 - player].mark(num::to_f64(at), at.to_string()));
        let points: Vec<Point> =
            points.into_iter().map(|(own, other)| if player == 0 { (own, other) } else { (other, own) }).collect();
        if points.is_empty() { rectangle((0.0, 0.0), (1.0, 1.0)) } else { curve(points) }
    });
    let [x, y] = axes;
    let mut chart = Chart::new("Best responses in mixed strategies", x, y);
    shapes
        .into_iter()
        .enumerate()
        .for_each(|(player, shape)| chart.add(legend(game, player), TONES[player], vec![shape]));
    let first = |mix: &Mix| mix.iter().find(|(action, _)| *action == 0).map_or(Real::from(0), |(_, p)| p.clone());
    let corner = |x: usize, y: usize| (first(&mixed.strategies[0][x]), first(&mixed.strategies[1][y]));
    let place = |(p, q): &(Real, Real)| (p.to_f64(), q.to_f64());
    let set = |[xs, ys]: &[Vec<usize>; 2]| {
        let from = place(&corner(xs[0], ys[0]));
        let to = place(&corner(xs[xs.len() - 1], ys[ys.len() - 1]));
        if xs.len() > 1 && ys.len() > 1 { rectangle(from, to) } else { curve(vec![from, to]) }
    };
    let corners: Vec<_> = mixed.points.iter().map(|point| corner(point.strategies[0], point.strategies[1])).collect();
    let dots = Shape::Dots(corners.iter().map(place).collect());
    chart.add("Equilibrium", Tone::Answer, mixed.proper_sets().map(set).chain([dots]).collect());
    corners.iter().for_each(|at| chart.label(place(at), format!("({}, {})", at.0, at.1)));
    Ok(chart)
}

/// The path of (own, other's) probabilities of a best response, empty if all are, and where it switches.
///
/// `gain` is what the first action earns above the second when the other's probability is 0 and when it is 1.
fn response_path(gain: [Rational; 2]) -> (Vec<Point>, Option<Rational>) {
    let zero = Rational::default();
    let side = |gain: &Rational| if *gain > zero { 1.0 } else { 0.0 };
    if gain[0] == zero && gain[1] == zero {
        return (Vec::new(), None);
    }
    if &gain[0] * &gain[1] > zero {
        return (vec![(side(&gain[0]), 0.0), (side(&gain[0]), 1.0)], None);
    }
    let switch = &gain[0] / (&gain[0] - &gain[1]);
    let at = num::to_f64(&switch);
    let before = side(&(&gain[0] - &gain[1]));
    (vec![(before, 0.0), (before, at), (1.0 - before, at), (1.0 - before, 1.0)], Some(switch))
}

fn legend(game: &Game, player: usize) -> String {
    format!("Best responses of {}", game.players[player].name)
}

fn curve(points: Vec<Point>) -> Shape {
    Shape::Curve { points, start: End::Plain, end: End::Plain }
}

fn rectangle(from: Point, to: Point) -> Shape {
    Shape::Area(vec![from, (to.0, from.1), to, (from.0, to.1)])
}
