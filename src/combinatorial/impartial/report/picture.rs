//! What `plot` draws: a sequence, the losing pairs, a graph, or the game graph of a small position.

use rustc_hash::FxHashMap;

use super::table::{Entry, Layout, Section, table};
use super::words;
use crate::combinatorial::impartial::engine::{Component, Game, Graph, Grundy, Move, Outcome, Solver};
use crate::diagnostic::{Error, Result};
use crate::document::figure::{Axis, Chart, End, Shape, Tone};
use crate::limits::Budget;
use crate::sort::Sort;

const MOST_VERTICES: usize = 120;
const MOST_EDGES: usize = 1500;
const MOST_DOTS: usize = 200_000;

pub const LOSING_LEGEND: &str = "P: the player to move loses";

#[derive(Debug, Clone)]
pub enum Picture {
    Chart(Chart),
    Diagram(Diagram),
}

/// A directed graph of positions.
#[derive(Debug, Clone)]
pub struct Diagram {
    pub title: String,
    pub vertices: Vec<Vertex>,
    pub edges: Vec<(usize, usize)>,
}

#[derive(Debug, Clone)]
pub struct Vertex {
    pub name: String,
    pub outcome: Outcome,
    /// The Grundy value, under normal play.
    pub value: Option<String>,
    pub is_start: bool,
}

/// `up_to` asks for a chart even where the game graph is small enough to draw.
pub fn figure(game: &Game, up_to: Option<usize>, budget: &Budget) -> Result<Picture> {
    let charted = (0..game.parts.len()).find(|&part| matches!(game.parts[part].dimension(), Some(1 | 2)));
    let room = match (&game.parts[..], charted) {
        ([part], None) if let Some(graph) = part.rules.graph() => return token_graph(game, graph, budget),
        (_, None) => MOST_VERTICES,
        _ if up_to.is_some() || game.start().len() < 2 => 0,
        _ if game.parts.iter().all(|part| part.rules.plays_as_nim()) => 24,
        _ => 14,
    };
    if let Some(diagram) = game_graph(game, room, budget)? {
        return Ok(Picture::Diagram(diagram));
    }
    let part = game.parts[charted.ok_or_else(too_large)?].clone();
    if let Some(chart) = part.rules.chart(&part, game.misere, up_to) {
        return chart.map(Picture::Chart);
    }
    let chart = if part.dimension() == Some(1) { sequence_chart } else { grid_chart };
    chart(&Game { parts: vec![part], ..game.clone() }, up_to, budget).map(Picture::Chart)
}

fn too_large() -> Error {
    Error::limit(format!("a drawn graph may have at most {MOST_VERTICES} positions and {MOST_EDGES} moves"))
        .with_help("start from a smaller position, or list the positions with `table`")
}

fn vertex(game: &Game, sum: &[Component], is_start: bool, solver: &mut Solver, budget: &Budget) -> Result<Vertex> {
    let values = if game.misere { None } else { Some(solver.values(sum, budget)?) };
    let value = values.map(|values| values.iter().sum::<Grundy>().to_string());
    Ok(Vertex { name: words::sum(sum), outcome: solver.outcome(sum, budget)?, value, is_start })
}

fn token_graph(game: &Game, graph: &Graph, budget: &Budget) -> Result<Picture> {
    let positions = graph.vertices();
    if positions.len() > MOST_VERTICES {
        return Err(too_large());
    }
    let mut solver = Solver::new(game);
    let mut vertices = Vec::new();
    let mut edges = Vec::new();
    for (from, position) in positions.iter().enumerate() {
        let has_token = game.parts[0].start.contains(position);
        vertices.push(vertex(game, &[Component::new(0, position.clone())], has_token, &mut solver, budget)?);
        edges.extend(
            graph.successors(position).filter_map(|to| Some((from, positions.iter().position(|it| it == to)?))),
        );
    }
    let diagram = Diagram { title: "The graph, for one token".into(), vertices, edges };
    if diagram.edges.len() > MOST_EDGES { Err(too_large()) } else { Ok(Picture::Diagram(diagram)) }
}

/// Every sum that play can reach, if there are at most `room`. Sums that differ only in order are drawn once.
fn game_graph(game: &Game, room: usize, budget: &Budget) -> Result<Option<Diagram>> {
    let sorted = |mut sum: Vec<Component>| {
        sum.order();
        sum
    };
    let mut sums = vec![sorted(game.start())];
    let mut numbers = FxHashMap::from_iter([(sums[0].clone(), 0)]);
    let mut edges = Vec::new();
    let mut from = 0;
    while let Some(sum) = sums.get(from).cloned() {
        for (index, component) in sum.iter().enumerate() {
            for option in game.rules(component).moves(&component.position, budget)? {
                budget.spend(20 * sum.len() as u64)?;
                let to = *numbers.entry(sorted(Move::new(index, &option).apply(&sum))).or_insert_with_key(|after| {
                    sums.push(after.clone());
                    sums.len() - 1
                });
                if !edges.contains(&(from, to)) {
                    edges.push((from, to));
                }
                if sums.len() > room || edges.len() > MOST_EDGES {
                    return Ok(None);
                }
            }
        }
        from += 1;
    }
    let mut solver = Solver::new(game);
    let vertices = sums.iter().enumerate().map(|(index, sum)| vertex(game, sum, index == 0, &mut solver, budget));
    let title = format!("The game graph of {}", words::sum(&sums[0]));
    Ok(Some(Diagram { title, vertices: vertices.collect::<Result<_>>()?, edges }).filter(|_| room > 0))
}

fn whole_section(game: &Game, last: usize, cells: usize, budget: &Budget) -> Result<Section> {
    check_dots(cells)?;
    let mut table = table(game, Some(last), budget)?;
    table.stopped.map_or_else(|| Ok(table.sections.swap_remove(0)), Err)
}

/// Refuses a chart of too many positions.
pub fn check_dots(count: usize) -> Result<()> {
    if count <= MOST_DOTS {
        return Ok(());
    }
    let error = Error::limit(format!("a chart may show at most {MOST_DOTS} positions"));
    Err(error.with_program_help("give a smaller --up-to"))
}

fn dots(section: &Section, outcome: Outcome, place: impl Fn(usize, Entry) -> (usize, usize)) -> Vec<Shape> {
    let entries = section.entries.iter().enumerate().filter_map(|(index, entry)| Some((index, (*entry)?)));
    let places = entries.filter(|(_, entry)| entry.outcome == outcome).map(|(index, entry)| place(index, entry));
    let points: Vec<_> = places.map(|(x, y)| (x as f64, y as f64)).collect();
    if points.is_empty() { Vec::new() } else { vec![Shape::Dots(points)] }
}

/// A plain straight line.
pub fn guide(from: (f64, f64), to: (f64, f64)) -> Shape {
    Shape::Curve { points: vec![from, to], start: End::Plain, end: End::Plain }
}

fn sequence_chart(game: &Game, up_to: Option<usize>, budget: &Budget) -> Result<Chart> {
    let usual = || {
        let default = table(game, None, budget)?.sections.first().map_or(0, |section| section.entries.len());
        Ok::<_, Error>(if game.misere {
            default.max(2) - 1
        } else {
            default.max(game.parts[0].largest_count().clamp(40, 1000))
        })
    };
    let last = up_to.map_or_else(usual, Ok)?;
    let section = whole_section(game, last, last, budget)?;
    let has_values = section.rows().all(|(_, entry)| entry.value.is_some());
    let height =
        |entry: Entry| entry.value.filter(|_| has_values).map_or([1, 0, 2][entry.outcome as usize], |it| it as usize);
    let top = section.rows().map(|(_, entry)| height(entry)).max().unwrap_or(0).max(1);
    let (title, y) = match has_values {
        true => ("Grundy values", Axis::counting("Grundy value", 0, top as i64)),
        false => {
            ("Outcomes", Axis::of_labels("outcome", ["P", "N", "D"][..=top].iter().map(|&it| it.into()).collect()))
        }
    };
    let title = format!("{title} of one heap: {}", game.parts[0].rules.name());
    let mut chart = Chart { wide: true, ..Chart::new(title, Axis::counting("heap", 0, last as i64), y) };
    if let Layout::Heaps { period: Some(period), .. } = section.layout
        && last / period.length <= 40
    {
        let starts = (period.start..=last).step_by(period.length).map(|heap| heap as f64);
        let name = format!("period {}, from heap {}", period.length, period.start);
        chart.add(name, Tone::Faint, starts.map(|x| guide((x, 0.0), (x, top as f64))).collect());
    }
    let place = |heap, entry| (heap, height(entry));
    chart.add("N: the player to move wins", Tone::First, dots(&section, Outcome::First, place));
    chart.add(LOSING_LEGEND, Tone::Answer, dots(&section, Outcome::Second, place));
    chart.add("D: a draw", Tone::Second, dots(&section, Outcome::Draw, place));
    Ok(chart)
}

fn grid_chart(game: &Game, up_to: Option<usize>, budget: &Budget) -> Result<Chart> {
    let last = up_to.unwrap_or(game.parts[0].largest_count().clamp(10, 40));
    let section = whole_section(game, last, last.saturating_mul(last), budget)?;
    let Layout::Grid { side, names } = &section.layout else { return Err(too_large()) };
    let [x, y] = names.each_ref().map(|name| Axis::counting(name, 0, last as i64));
    let mut chart = Chart::new("Losing positions", x, y);
    let place = |index, _| (index / side, index % side);
    chart.add(LOSING_LEGEND, Tone::Answer, dots(&section, Outcome::Second, place));
    chart.add("D: a draw", Tone::Second, dots(&section, Outcome::Draw, place));
    Ok(chart)
}
