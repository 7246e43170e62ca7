//! The feasible and the individually rational payoffs, as a chart.

use super::Folk;
use crate::diagnostic::{Error, Result};
use crate::document::figure::{Axis, Chart, End, Point, Shape, Tone};
use crate::document::tuple;
use crate::extensive::repeated::engine::{Corner, Game};
use crate::limits::Budget;
use crate::num::{self, Rational};
use crate::strategic;
use crate::strategic::finite::engine::analysis::NormalForm;

/// More corners than this are left without labels.
const MAX_LABELS: usize = 12;

pub fn figure(game: &Game, budget: &Budget) -> Result<Chart> {
    let stage = match &game.stage {
        strategic::Game::Finite(stage) if stage.players.len() == 2 && stage.symbols.names.is_empty() => stage,
        _ => {
            return Err(Error::unsupported(
                "the payoffs of a repeated game are drawn for two players with finite actions and no symbols",
            ));
        }
    };
    let Folk { minmax, feasible, rational } = Folk::new(&NormalForm::of(stage, budget)?, budget)?;
    let floors = minmax.map(|own| own.mixed);
    let [(left, right), (bottom, top)] = [0, 1].map(|player| extent(&feasible, player));
    let title = |player: usize| format!("Payoff of {}", stage.players[player].name);
    let mut x = Axis::spanning(title(0), &left, &right);
    let mut y = Axis::spanning(title(1), &bottom, &top);
    x.mark(num::to_f64(&floors[0]), floors[0].to_string());
    y.mark(num::to_f64(&floors[1]), floors[1].to_string());
    let mut chart = Chart::new("Average payoffs in endless play", x, y);
    let across = line(&[[left, floors[1].clone()], [right, floors[1].clone()]]);
    let up = line(&[[floors[0].clone(), bottom], [floors[0].clone(), top]]);
    chart.add("Minmax values", Tone::Faint, vec![across, up]);
    chart.add("Feasible", Tone::First, vec![outline(&feasible), Shape::Dots(points(&feasible))]);
    let shaded = vec![Shape::Area(points(&rational)), outline(&rational), Shape::Dots(points(&rational))];
    chart.add("Also individually rational", Tone::Answer, shaded);
    let new = rational.iter().filter(|corner| !feasible.contains(corner));
    let corners: Vec<&Corner> = feasible.iter().chain(new).collect();
    for corner in corners.iter().filter(|_| corners.len() <= MAX_LABELS) {
        chart.label(point(corner), tuple(corner.iter()));
    }
    Ok(chart)
}

fn extent(corners: &[Corner], player: usize) -> (Rational, Rational) {
    let payoffs = || corners.iter().map(|corner| corner[player].clone());
    let low = payoffs().min().unwrap_or_default();
    let high = payoffs().max().unwrap_or_default();
    let room = num::integer(u8::from(low == high));
    (low - &room, high + room)
}

fn point(corner: &Corner) -> Point {
    (num::to_f64(&corner[0]), num::to_f64(&corner[1]))
}

fn points(corners: &[Corner]) -> Vec<Point> {
    corners.iter().map(point).collect()
}

fn line(corners: &[Corner]) -> Shape {
    Shape::Curve { points: points(corners), start: End::Plain, end: End::Plain }
}

fn outline(corners: &[Corner]) -> Shape {
    line(&[corners, &corners[..corners.len().min(1)]].concat())
}
