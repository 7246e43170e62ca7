//! What `plot` draws: the thermograph, or the position where the thermograph is only a mast.

use crate::combinatorial::game::Game;
use crate::combinatorial::partizan::engine::{Solver, Style, Thermograph, Wall};
use crate::diagnostic::{Error, Result};
use crate::document::figure::{Axis, Chart, End, Shape, Tone};
use crate::limits::Budget;
use crate::num::{self, Rational};

pub fn figure(game: &Game, budget: &Budget) -> Result<Chart> {
    let mut solver = Solver::new(game);
    let value = solver.total(&game.start(), budget)?;
    let thermograph = solver.forms.thermograph(value, budget)?;
    let name = solver.forms.text(value, Style::Book, 50);
    if let [part] = &game.parts[..]
        && thermograph.temperature <= num::integer(0)
        && let Some(chart) = part.rules.chart(part, false, None)
    {
        let chart = chart?;
        let title = name.map_or_else(|| chart.title.clone(), |name| format!("{}, worth {name}", chart.title));
        return Ok(Chart { title, ..chart });
    }
    let title = name.map_or("The thermograph".into(), |name| format!("The thermograph of {name}"));
    thermograph_chart(title, &thermograph)
}

/// As in the books, values grow towards the left, which is Left's side.
fn thermograph_chart(title: String, Thermograph { walls, mean, temperature }: &Thermograph) -> Result<Chart> {
    let zero = num::integer(0);
    let base = temperature.max(&zero);
    let size = if *base > zero { base.clone() } else { num::integer(1) };
    let top = &size * num::ratio(3, 2);
    let reach = &size * num::ratio(5, 4);
    if num::to_f64(&(mean / &size)).abs() > 1e9 || !(1e-30..1e30).contains(&num::to_f64(&size)) {
        return Err(Error::limit("the numbers in this thermograph are too far apart to draw"));
    }
    let place = |t: &Rational, value: &Rational| (-num::to_f64(value), num::to_f64(t));
    let low = -num::to_f64(&(mean + &reach));
    let high = -num::to_f64(&(mean - &reach));
    let mut x = Axis { title: "value".into(), low, high, ticks: Vec::new() };
    let mut y = Axis { title: "temperature".into(), low: 0.0, high: num::to_f64(&top), ticks: Vec::new() };
    let bends = walls.iter().flat_map(|wall| wall.bends.iter().rev());
    for (t, value) in bends.chain([&(base.clone(), mean.clone())]) {
        x.mark(place(t, value).0, value.to_string());
        y.mark(place(t, value).1, t.to_string());
    }
    let mut chart = Chart::new(title, x, y);
    let curve = |points| vec![Shape::Curve { points, start: End::Plain, end: End::Plain }];
    let wall = |wall: &Wall| curve(wall.bends.iter().map(|(t, value)| place(t, value)).collect());
    if *base > zero {
        chart.add("Left's wall: the stop when Left starts", Tone::First, wall(&walls[0]));
        chart.add("Right's wall: the stop when Right starts", Tone::Second, wall(&walls[1]));
    }
    let mast = curve(vec![place(base, mean), place(&top, mean)]);
    chart.add(format!("the mast: mean {mean}, temperature {temperature}"), Tone::Answer, mast);
    Ok(chart)
}
