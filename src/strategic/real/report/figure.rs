//! The diagram of two players' best responses.

use super::curves::Tracer;
use crate::algebra::{Condition, Poly, RatFn, Real, Relation};
use crate::diagnostic::{Error, Result};
use crate::document::figure::{self, Axis, Chart, End, Shape, Tone};
use crate::limits::Budget;
use crate::num::{self, Rational};
use crate::region::{Point, Region, Space};
use crate::sort::Sort;
use crate::strategic::real::engine::{self, Game, Model, Piece};

/// A longer number is labelled with a decimal.
const LONGEST_LABEL: usize = 16;

pub fn figure(game: &Game, budget: &Budget) -> Result<Chart> {
    if game.players.len() != 2 {
        return Err(Error::unsupported("only a game of two players can be drawn"));
    }
    if let Some(symbol) = game.symbols.names.first() {
        return Err(Error::input("a diagram needs a number for every symbol")
            .with_program_help(format!("give each one with --set, as in --set {symbol}=1")));
    }
    let model = Model::new(game, budget)?;
    if model.is_curved {
        return curved(&model);
    }
    let space = &model.space;
    let feasible = game.feasible(None);
    let responses = [engine::existing_responses(&model, 0)?, engine::existing_responses(&model, 1)?];
    let mut sets = Vec::new();
    for (player, cases) in responses.iter().enumerate() {
        sets.push(
            space.simplify(engine::graph(cases, player).iter().map(|piece| piece.intersect(&feasible)).collect())?,
        );
    }
    let mut equilibria = Vec::new();
    engine::equilibria(&model, &mut equilibria)?;
    sets.push(equilibria);
    if sets.iter().flatten().flat_map(Region::conditions).any(|condition| space.action_degree(&condition.poly) > 1) {
        return curved(&model);
    }

    let landmarks: Vec<Point> = sets.iter().flatten().flat_map(|region| corners(space, region)).collect();
    let ranges = [0, 1].map(|player| range(game, player, &landmarks));
    let mut chart = frame(game, &ranges, &landmarks);
    let view = View { space, window: window(&ranges), feasible };
    for (player, tone) in [Tone::First, Tone::Second].into_iter().enumerate() {
        view.draw(&mut chart, format!("Best response of {}", game.players[player].name), tone, &sets[player]);
    }
    view.draw(&mut chart, "Equilibrium".to_owned(), Tone::Answer, &sets[2]);
    let mut marked: Vec<Point> = sets[2].iter().flat_map(|region| corners(space, region)).collect();
    marked.order();
    marked.dedup();
    for point in marked.iter().filter(|point| sets[2].iter().any(|region| space.contains(region, point))) {
        chart.label(place(point), format!("({}, {})", label(&point[0]), label(&point[1])));
    }
    Ok(chart)
}

fn frame(game: &Game, ranges: &[(Rational, Rational); 2], marks: &[Point]) -> Chart {
    let [x, y] = [0, 1].map(|player| {
        let own = &game.players[player];
        let mut axis = Axis::spanning(format!("{} ({})", own.variable, own.name), &ranges[player].0, &ranges[player].1);
        marks.iter().for_each(|point| axis.mark(point[player].to_f64(), label(&point[player])));
        axis
    });
    Chart::new("Best responses and equilibria", x, y)
}

/// The diagram from sample points. The equilibria are still exact.
fn curved(model: &Model) -> Result<Chart> {
    let game = model.game;
    let space = &model.space;
    let mut equilibria = Vec::new();
    engine::equilibria(model, &mut equilibria)?;
    let pieces = equilibria.iter().map(|region| Piece::new(game, space, region.clone()));
    let (points, sets): (Vec<Piece>, Vec<Piece>) = pieces.partition(|piece| piece.is_point(space));
    let is_curved = |c: &Condition| space.action_degree(&c.poly) > 1 || space.hides_actions(&c.poly);
    let (curves, sets): (Vec<Region>, Vec<Region>) =
        sets.into_iter().map(|piece| piece.region).partition(|region| region.conditions().iter().any(is_curved));
    let near =
        |piece: &Piece| piece.profile.iter().map(|entry| space.estimate(entry).unwrap_or_else(|| 0.into())).collect();
    let dots: Vec<Point> = points.iter().map(near).collect();
    // Curves show their shape only well beyond the point where they cross.
    let inside = curves.iter().filter_map(|curve| space.simple_point(curve).transpose());
    let inside: Vec<Point> = inside.collect::<Result<_, _>>()?;
    let beyond = dots.iter().chain(&inside).map(|point| point.iter().map(|x| x * &Real::from(3)).collect());
    let landmarks: Vec<Point> = beyond.chain(sets.iter().flat_map(|region| corners(space, region))).collect();
    let ranges = [0, 1].map(|player| range(game, player, &landmarks));
    let mut chart = frame(game, &ranges, &[]);
    for (player, tone) in [Tone::First, Tone::Second].into_iter().enumerate() {
        let shapes = Tracer { model, player, set: None, ranges: &ranges }.shapes()?;
        chart.add(format!("Best response of {}", game.players[player].name), tone, shapes);
    }
    let view = View { space, window: window(&ranges), feasible: game.feasible(None) };
    view.draw(&mut chart, "Equilibrium".to_owned(), Tone::Answer, &sets);
    let mut shapes = Vec::new();
    for curve in &curves {
        shapes.extend(Tracer { model, player: 1, set: Some(curve), ranges: &ranges }.shapes()?);
    }
    shapes.extend((!dots.is_empty()).then(|| Shape::Dots(dots.iter().map(|point| place(point)).collect())));
    if !shapes.is_empty() {
        chart.add(if sets.is_empty() { "Equilibrium" } else { "" }, Tone::Answer, shapes);
    }
    for (piece, point) in points.iter().zip(&dots) {
        let [x, y] = [0, 1].map(|player| match space.formula(&piece.profile[player]) {
            exact if exact.len() <= LONGEST_LABEL => label(&exact),
            _ => format!("≈{:.3}", point[player].to_f64()),
        });
        chart.label(place(point), format!("({x}, {y})"));
    }
    Ok(chart)
}

/// The player's interval, cut a little beyond the last point of interest where it has no end.
fn range(game: &Game, player: usize, landmarks: &[Point]) -> (Rational, Rational) {
    let interval = &game.players[player].interval;
    let [low, high] = [&interval.low, &interval.high].map(|end| end.as_ref().and_then(|end| end.value.as_constant()));
    let values = || landmarks.iter().map(|point| point[player].approximate(40)).chain(low.clone()).chain(high.clone());
    let least = values().min().unwrap_or_default();
    let most = values().max().unwrap_or_default();
    let margin = if least < most {
        (&most - &least) / num::integer(4)
    } else {
        num::integer(1).max(num_traits::Signed::abs(&most))
    };
    (low.clone().unwrap_or(least - &margin), high.clone().unwrap_or(most + margin))
}

fn window(ranges: &[(Rational, Rational); 2]) -> Region {
    let side = |var, end: &Rational, relation| Condition::new(Poly::var(var) - Poly::from(end.clone()), relation);
    let sides = |(var, (low, high)): (usize, &(Rational, Rational))| {
        [side(var, low, Relation::Ge), side(var, high, Relation::Le)]
    };
    ranges.iter().enumerate().flat_map(sides).collect()
}

fn label(number: &impl ToString) -> String {
    number.to_string().replace("*sqrt", "√").replace("sqrt", "√")
}

fn place(point: &[Real]) -> figure::Point {
    (point[0].to_f64(), point[1].to_f64())
}

fn value(space: &Space, poly: &Poly, point: &[Real]) -> Real {
    space.value_at(&RatFn::from(poly.clone()), point).unwrap_or_else(|| 0.into())
}

fn touches(space: &Space, region: &Region, point: &[Real]) -> bool {
    region.conditions().iter().all(|c| space.holds_at(c, point) || value(space, &c.poly, point).is_zero())
}

/// The vertices of a region's closure, in order round it.
fn corners(space: &Space, region: &Region) -> Vec<Point> {
    let origin = [0.into(), 0.into()];
    let line =
        |c: &Condition| [&c.poly.derivative(0), &c.poly.derivative(1), &c.poly].map(|poly| value(space, poly, &origin));
    let lines: Vec<[Real; 3]> = region.conditions().iter().map(line).collect();
    let pairs = lines.iter().enumerate().flat_map(|(k, first)| lines[..k].iter().map(move |second| (first, second)));
    let crossings = pairs.filter_map(|([a, b, c], [d, e, f])| {
        let determinant = a * e - b * d;
        Some(vec![(b * f - c * e).checked_div(&determinant)?, (c * d - a * f).checked_div(&determinant)?])
    });
    let mut corners: Vec<Point> = crossings.filter(|point| touches(space, region, point)).collect();
    corners.order();
    corners.dedup();
    let count = corners.len() as f64;
    let centre =
        corners.iter().map(|point| place(point)).fold((0.0, 0.0), |sum, (x, y)| (sum.0 + x / count, sum.1 + y / count));
    let angle = |point: &Point| (place(point).1 - centre.1).atan2(place(point).0 - centre.0);
    corners.order_by(|a, b| angle(a).total_cmp(&angle(b)));
    corners
}

struct View<'a> {
    space: &'a Space,
    window: Region,
    feasible: Region,
}

impl View<'_> {
    fn draw(&self, chart: &mut Chart, name: String, tone: Tone, set: &[Region]) {
        let mut shapes = Vec::new();
        let mut open_edges = Vec::new();
        for region in set {
            match &corners(self.space, &region.intersect(&self.window))[..] {
                [] => {}
                [point] => shapes.push(Shape::Dots(vec![place(point)])),
                [start, end] => shapes.push(self.edge(set, start, end)),
                polygon => {
                    shapes.insert(0, Shape::Area(polygon.iter().map(|point| place(point)).collect()));
                    for (start, end) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
                        let half = Real::from(num::ratio(1, 2));
                        let middle: Point = start.iter().zip(end).map(|(a, b)| (a + b) * &half).collect();
                        if self.is_cut_off(&middle) {
                            continue;
                        }
                        if self.includes(set, &middle) {
                            shapes.push(self.edge(set, start, end));
                        } else {
                            open_edges.push(Shape::Curve {
                                points: vec![place(start), place(end)],
                                start: End::Plain,
                                end: End::Plain,
                            });
                        }
                    }
                }
            }
        }
        if !open_edges.is_empty() {
            let is_named = chart.series.iter().any(|series| series.tone == Tone::Faint);
            chart.add(if is_named { "" } else { "Edge left out" }, Tone::Faint, open_edges);
        }
        if !shapes.is_empty() {
            chart.add(name, tone, shapes);
        }
    }

    fn includes(&self, set: &[Region], point: &[Real]) -> bool {
        set.iter().any(|region| self.space.contains(region, point))
    }

    /// Whether a point is on a side of the picture beyond which the actions go on.
    fn is_cut_off(&self, point: &[Real]) -> bool {
        let is_real_end = |side: &Condition| self.feasible.conditions().iter().any(|end| end.poly == side.poly);
        self.window.conditions().iter().any(|side| !is_real_end(side) && value(self.space, &side.poly, point).is_zero())
    }

    fn edge(&self, set: &[Region], start: &[Real], end: &[Real]) -> Shape {
        let mark = |point: &[Real]| {
            let pieces = set.iter().filter(|region| touches(self.space, region, point)).count();
            match (self.is_cut_off(point), self.includes(set, point), pieces) {
                (false, false, _) => End::Open,
                (false, true, 1) => End::Closed,
                _ => End::Plain,
            }
        };
        Shape::Curve { points: vec![place(start), place(end)], start: mark(start), end: mark(end) }
    }
}
