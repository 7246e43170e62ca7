//! A graph of positions as SVG.

use svg::node::element::{Group, Marker, Path, Rectangle, Text, Title};
use svg::{Document, Node};
use unicode_width::UnicodeWidthStr;

use super::layers::{Layers, arrange};
use crate::combinatorial::impartial::engine::Outcome;
use crate::combinatorial::impartial::report::{Diagram, Vertex};
use crate::document::printable;

const HEIGHT: f64 = 42.0;
const LAYER: f64 = 92.0;
const MARGIN: f64 = 30.0;
const TOP: f64 = 56.0;
const LEGEND_LINE: f64 = 24.0;
const INK: &str = "#222222";

/// How an edge is drawn: its arrowhead's name, its colour and its width.
type Stroke = (&'static str, &'static str, f64);
const PLAIN: Stroke = ("move", "#8a8a8a", 1.1);
const WINNING: Stroke = ("win", "#0072b2", 2.4);

pub fn draw(diagram: &Diagram) -> String {
    let widths: Vec<f64> =
        diagram.vertices.iter().map(|it| breadth(&it.name).max(breadth(&caption(it))) + 18.0).collect();
    let layers = arrange(&widths, &diagram.edges);
    let width = (layers.width.max(breadth(&diagram.title) * 1.2).max(300.0) + 2.0 * MARGIN).ceil();
    let bottom = TOP + LAYER * layers.depth.saturating_sub(1) as f64 + HEIGHT + MARGIN;
    let (legend, lines) = legend(diagram);
    let height = bottom + LEGEND_LINE * lines as f64 + 10.0;
    let mut graph =
        Group::new().set("transform", format!("translate({:.0} {})", (width - layers.width) / 2.0, TOP + HEIGHT / 2.0));
    for stroke in [PLAIN, WINNING] {
        for route in &layers.routes {
            if (diagram.vertices[route[route.len() - 1]].outcome == Outcome::Second) == (stroke == WINNING) {
                graph.append(arrow(edge_path(route, &layers, &widths), stroke));
            }
        }
    }
    for ((vertex, &width), &(x, layer)) in diagram.vertices.iter().zip(&widths).zip(&layers.places) {
        let y = LAYER * layer as f64;
        graph.append(frame((x - width / 2.0, y - HEIGHT / 2.0), (width, HEIGHT), vertex.outcome, vertex.is_start));
        graph.append(text(&vertex.name, (x, y - 3.0)).set("text-anchor", "middle").set("font-weight", "bold"));
        graph.append(text(&caption(vertex), (x, y + 14.0)).set("text-anchor", "middle").set("font-size", 12));
    }
    let picture = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("font-size", 14)
        .set("fill", INK)
        .add(Title::new(printable(&diagram.title)))
        .add(arrowhead(PLAIN))
        .add(arrowhead(WINNING))
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", "white"))
        .add(text(&diagram.title, (MARGIN, 30.0)).set("font-size", 16).set("font-weight", "bold"))
        .add(graph)
        .add(legend.set("transform", format!("translate({MARGIN} {bottom})")));
    format!("{picture}\n")
}

fn caption(vertex: &Vertex) -> String {
    let letter = vertex.outcome.letter();
    vertex.value.as_ref().map_or(letter.into(), |value| format!("{letter}, G = {value}"))
}

fn breadth(text: &str) -> f64 {
    7.6 * text.width() as f64
}

fn text(content: &str, (x, y): (f64, f64)) -> Text {
    Text::new(printable(content)).set("x", x.round()).set("y", y.round())
}

fn frame((x, y): (f64, f64), (width, height): (f64, f64), outcome: Outcome, is_start: bool) -> Rectangle {
    let (fill, dashes) = match outcome {
        Outcome::First => ("white", "none"),
        Outcome::Second => ("#f9d99a", "none"),
        Outcome::Draw => ("#e6e6e6", "4 3"),
    };
    let shape =
        Rectangle::new().set("x", x.round()).set("y", y.round()).set("width", width.round()).set("height", height);
    let outline = if is_start { 3 } else { 1 };
    shape.set("rx", 6).set("fill", fill).set("stroke", INK).set("stroke-width", outline).set("stroke-dasharray", dashes)
}

fn arrowhead((name, colour, _): Stroke) -> Marker {
    let marker = Marker::new().set("id", name).set("markerUnits", "userSpaceOnUse").set("orient", "auto");
    let marker = marker.set("markerWidth", 10).set("markerHeight", 8).set("refX", 7).set("refY", 4);
    marker.add(Path::new().set("d", "M0 0L10 4L0 8z").set("fill", colour))
}

fn arrow(path: String, (name, colour, width): Stroke) -> Path {
    let line = Path::new().set("d", path).set("fill", "none").set("stroke", colour).set("stroke-width", width);
    line.set("marker-end", format!("url(#{name})"))
}

fn edge_path(route: &[usize], layers: &Layers, widths: &[f64]) -> String {
    let place = |point: usize| (layers.places[point].0, LAYER * layers.places[point].1 as f64);
    let (tail, head) = (route[0], route[route.len() - 1]);
    if tail == head {
        let (x, y) = place(tail);
        return format!("M{:.1} {:.1}c32 -16 32 34 4 18", x + widths[tail] / 2.0, y - 9.0);
    }
    let down = (place(head).1 - place(tail).1).signum();
    // An edge meets a vertex on the side of its other end. One that points up keeps clear of its opposite.
    let x_towards = |point: usize, other: usize| {
        let Some(width) = widths.get(point) else { return place(point).0 };
        let lean = (place(other).0 - place(point).0) / 4.0 + if down < 0.0 { 14.0 } else { 0.0 };
        place(point).0 + lean.clamp(6.0 - width / 2.0, width / 2.0 - 6.0)
    };
    let mut path = String::new();
    for link in route.windows(2) {
        let (x0, y0) = (x_towards(link[0], link[1]), place(link[0]).1 + down * HEIGHT / 2.0);
        let clearance = if link[1] == head { 3.0 } else { 0.0 };
        let (x1, y1) = (x_towards(link[1], link[0]), place(link[1]).1 - down * (HEIGHT / 2.0 + clearance));
        let middle = (y0 + y1) / 2.0;
        // Only an end that runs on through a layer needs to be upright.
        let bend =
            |point: usize, x: f64| if point < widths.len() { (3.0 * x + (x0 + x1) / 2.0 * 2.0) / 5.0 } else { x };
        let (command, c0, c1) = (if path.is_empty() { 'M' } else { 'L' }, bend(link[0], x0), bend(link[1], x1));
        path += &format!("{command}{x0:.1} {y0:.1}C{c0:.1} {middle:.1} {c1:.1} {middle:.1} {x1:.1} {y1:.1}");
    }
    path
}

/// The legend, and its number of lines.
fn legend(diagram: &Diagram) -> (Group, usize) {
    let has = |outcome: Outcome| diagram.vertices.iter().any(|vertex| vertex.outcome == outcome);
    let boxes = [
        (Outcome::Second, false, "P: the player to move loses"),
        (Outcome::First, false, "N: the player to move wins"),
        (Outcome::Draw, false, "D: a draw"),
        (Outcome::First, true, "where play starts"),
    ];
    let (mut group, mut lines) = (Group::new(), 0);
    let mut label = |group: &mut Group, words: &str| {
        let y = LEGEND_LINE * lines as f64;
        group.append(text(words, (38.0, y + 13.0)));
        lines += 1;
        y
    };
    for (outcome, is_start, words) in boxes.into_iter().filter(|&(outcome, is_start, _)| is_start || has(outcome)) {
        let y = label(&mut group, words);
        group.append(frame((0.0, y), (28.0, 16.0), outcome, is_start));
    }
    let y = label(&mut group, "a winning move");
    group.append(arrow(format!("M0 {}h25", y + 8.0), WINNING));
    if diagram.vertices.iter().any(|vertex| vertex.value.is_some()) {
        label(&mut group, "G is the Grundy value");
    }
    (group, lines)
}
