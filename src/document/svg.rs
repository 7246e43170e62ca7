//! Charts as SVG.

use svg::node::element::{Circle, ClipPath, Group, Line, Polygon, Polyline, Rectangle, Text, Title};
use svg::{Document, Node};
use unicode_width::UnicodeWidthStr;

use super::printable;
use crate::document::figure::{Axis, Chart, End, Point, Series, Shape, Tick, Tone};

const FONT: f64 = 14.0;
const INK: &str = "#222222";
/// Room inside the frame, so that marks on the edge of the data are whole.
const INSET: f64 = 18.0;
const LEGEND_LINE: f64 = 22.0;

pub fn draw(chart: &Chart) -> String {
    let frame = Frame::new(chart);
    let legend: Vec<&Series> = chart.series.iter().filter(|s| !s.name.is_empty() && !s.shapes.is_empty()).collect();
    let widest = legend.iter().map(|series| breadth(&series.name) + 40.0).fold(breadth(&chart.title) * 1.25, f64::max);
    let width = (frame.left + frame.width.max(widest) + 30.0).ceil();
    let height = frame.bottom() + 70.0 + LEGEND_LINE * legend.len() as f64;
    let mut picture = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("font-size", FONT)
        .set("fill", INK)
        .add(Title::new(printable(&chart.title)))
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", "white"))
        .add(ClipPath::new().set("id", "frame").add(frame.rectangle()))
        .add(text(&chart.title, (frame.left, 30.0), "start").set("font-size", 16).set("font-weight", "bold"))
        .add(frame.axes());
    let mut data = Group::new().set("clip-path", "url(#frame)");
    // Areas go under every line.
    for areas in [true, false] {
        for series in &chart.series {
            for shape in series.shapes.iter().filter(|shape| matches!(shape, Shape::Area(_)) == areas) {
                data.append(paint(shape, series.tone, frame.dot, &|point| frame.place(point)));
            }
        }
    }
    picture.append(data);
    picture.append(frame.labels());
    for (k, series) in legend.into_iter().enumerate() {
        picture.append(legend_entry(series, (frame.left, frame.bottom() + 70.0 + LEGEND_LINE * k as f64)));
    }
    format!("{picture}\n")
}

/// The plotting area, in pixels.
struct Frame<'a> {
    chart: &'a Chart,
    left: f64,
    top: f64,
    width: f64,
    height: f64,
    /// The radius of a dot: smaller where dots are crowded.
    dot: f64,
}

impl<'a> Frame<'a> {
    fn new(chart: &'a Chart) -> Frame<'a> {
        let left = 44.0 + chart.y.ticks.iter().map(|tick| breadth(&tick.label)).fold(0.0, f64::max);
        let (width, height) = if chart.wide { (760.0, 340.0) } else { (480.0, 480.0) };
        let mut frame = Frame { chart, left: left.ceil(), top: 46.0, width, height, dot: 4.0 };
        let dots = frame.shapes().filter(|shape| matches!(shape, Shape::Dots(_) | Shape::Circles(_)));
        let columns: std::collections::BTreeSet<i64> =
            dots.flat_map(points).map(|&p| frame.place(p).0 as i64).collect();
        frame.dot = (width / (4.5 * columns.len() as f64)).clamp(1.3, 4.0);
        frame
    }

    fn shapes(&self) -> impl Iterator<Item = &'a Shape> + use<'a> {
        self.chart.series.iter().flat_map(|series| &series.shapes)
    }

    fn bottom(&self) -> f64 {
        self.top + self.height
    }

    fn place(&self, (x, y): Point) -> Point {
        let along = |axis: &Axis, at: f64, length: f64| {
            let share = (at - axis.low) / (axis.high - axis.low);
            INSET + (length - 2.0 * INSET) * if share.is_finite() { share } else { 0.5 }
        };
        let x = along(&self.chart.x, x, self.width);
        let y = along(&self.chart.y, y, self.height);
        (rounded(self.left + x), rounded(self.bottom() - y))
    }

    fn rectangle(&self) -> Rectangle {
        Rectangle::new().set("x", self.left).set("y", self.top).set("width", self.width).set("height", self.height)
    }

    fn axes(&self) -> Group {
        let chart = self.chart;
        let mut group = Group::new();
        let rule = |from: Point, to: Point| segment(from, to).set("stroke", "#e4e4e4");
        for (x, label) in spaced(&chart.x, |at| self.place((at, 0.0)).0, breadth) {
            group.append(rule((x, self.top), (x, self.bottom())));
            group.append(text(label, (x, self.bottom() + 19.0), "middle"));
        }
        for (y, label) in spaced(&chart.y, |at| self.place((0.0, at)).1, |_| FONT) {
            group.append(rule((self.left, y), (self.left + self.width, y)));
            group.append(text(label, (self.left - 7.0, y + 5.0), "end"));
        }
        let middle = (self.left + self.width / 2.0, self.top + self.height / 2.0);
        group
            .add(self.rectangle().set("fill", "none").set("stroke", "#777777"))
            .add(text(&chart.x.title, (middle.0, self.bottom() + 42.0), "middle"))
            .add(text(&chart.y.title, (-middle.1, 22.0), "middle").set("transform", "rotate(-90)"))
    }

    /// Puts each label on the side of its point where it covers least.
    fn labels(&self) -> Group {
        let mut group = Group::new();
        let mut ink = if self.chart.labels.is_empty() { Vec::new() } else { self.inked_points() };
        for label in &self.chart.labels {
            let (x, y) = self.place(label.at);
            let width = breadth(&label.text);
            let right = x + 12.0;
            let left = x - 12.0 - width;
            let centre = x - width / 2.0;
            let sides = [(right, -11.0), (left, -11.0), (right, 22.0), (left, 22.0), (centre, -16.0), (centre, 27.0)];
            let cost = |&(x, y): &Point| {
                let inside =
                    x >= self.left && x + width <= self.left + self.width && y - FONT >= self.top && y <= self.bottom();
                let covers =
                    |p: &&Point| (x - 5.0..x + width + 5.0).contains(&p.0) && (y - FONT - 3.0..y + 7.0).contains(&p.1);
                (!inside, ink.iter().filter(covers).count())
            };
            let at = sides.into_iter().map(|(x, rise)| (x, y + rise)).min_by_key(cost).unwrap_or((x, y));
            ink.extend(along((at.0, at.1 - 5.0), (at.0 + width, at.1 - 5.0)));
            let halo = text(&label.text, at, "start").set("stroke", "white").set("stroke-width", 4);
            group.append(halo.set("stroke-linejoin", "round").set("aria-hidden", "true"));
            group.append(text(&label.text, at, "start"));
        }
        group
    }

    fn inked_points(&self) -> Vec<Point> {
        let mut ink = Vec::new();
        for shape in self.shapes() {
            let placed: Vec<Point> = points(shape).iter().map(|&point| self.place(point)).collect();
            match shape {
                Shape::Curve { .. } => ink.extend(placed.windows(2).flat_map(|pair| along(pair[0], pair[1]))),
                Shape::Dots(_) | Shape::Circles(_) => ink.extend(placed),
                Shape::Area(_) => {}
            }
        }
        ink
    }
}

/// Points a few pixels apart on a segment.
fn along(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let steps = ((to.0 - from.0).hypot(to.1 - from.1) / 4.0).clamp(1.0, 400.0) as u32;
    let shares = (0..=steps).map(move |k| f64::from(k) / f64::from(steps));
    shares.map(move |share| (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share))
}

/// The ticks in range whose labels leave room for those before them.
fn spaced(axis: &Axis, place: impl Fn(f64) -> f64, size: impl Fn(&str) -> f64) -> Vec<(f64, &str)> {
    let mut kept: Vec<(f64, &str)> = Vec::new();
    for Tick { at, label } in axis.ticks.iter().filter(|tick| (axis.low..=axis.high).contains(&tick.at)) {
        let at = place(*at);
        if kept.iter().all(|(other, text)| (at - other).abs() >= (size(label) + size(text)) / 2.0 + 6.0) {
            kept.push((at, label));
        }
    }
    kept
}

fn points(shape: &Shape) -> &[Point] {
    match shape {
        Shape::Dots(points) | Shape::Circles(points) | Shape::Curve { points, .. } | Shape::Area(points) => points,
    }
}

/// Blue, vermilion and bluish green stay apart in the common kinds of colour blindness; dashes and shapes do so in grey.
fn look(tone: Tone) -> (&'static str, f64, &'static str) {
    match tone {
        Tone::First => ("#0072b2", 3.0, "none"),
        Tone::Second => ("#d55e00", 3.0, "9 5"),
        Tone::Third => ("#009e73", 5.5, "none"),
        Tone::Answer => ("#000000", 5.5, "none"),
        Tone::Faint => ("#888888", 1.2, "3 4"),
    }
}

fn paint(shape: &Shape, tone: Tone, dot: f64, place: &dyn Fn(Point) -> Point) -> Group {
    let (colour, thickness, dashes) = look(tone);
    let placed: Vec<Point> = points(shape).iter().map(|&point| place(point)).collect();
    let path = |points: &[Point]| points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ");
    let circle = |(x, y): Point, radius: f64| Circle::new().set("cx", x).set("cy", y).set("r", rounded(radius));
    let group = Group::new().set("fill", colour);
    match shape {
        Shape::Dots(_) if tone == Tone::Answer => {
            let r = (dot * 1.8).max(4.0);
            let diamond =
                |&(x, y): &Point| Polygon::new().set("points", path(&[(x - r, y), (x, y - r), (x + r, y), (x, y + r)]));
            placed.iter().map(diamond).fold(group.set("stroke", "white"), Group::add)
        }
        Shape::Dots(_) => placed.iter().map(|&at| circle(at, dot)).fold(group, Group::add),
        Shape::Circles(_) => {
            let group = group.set("fill", "none").set("stroke", colour).set("stroke-width", rounded(dot / 2.0));
            placed.iter().map(|&at| circle(at, dot * 2.2)).fold(group, Group::add)
        }
        Shape::Area(_) => {
            let opacity = if tone == Tone::Answer { 0.4 } else { 0.22 };
            group.add(Polygon::new().set("points", path(&placed)).set("fill-opacity", opacity))
        }
        Shape::Curve { start, end, .. } => {
            let line = Polyline::new().set("points", path(&placed)).set("fill", "none").set("stroke-width", thickness);
            let mut group = group.set("stroke", colour).add(line.set("stroke-dasharray", dashes));
            for (at, end) in [(placed.first(), start), (placed.last(), end)] {
                let Some(&at) = at.filter(|_| *end != End::Plain) else { continue };
                let fill = if *end == End::Open { "white" } else { colour };
                group.append(circle(at, 3.0 + thickness / 2.0).set("fill", fill).set("stroke-width", 2));
            }
            group
        }
    }
}

/// A sample of each kind of shape in the series, and its name.
fn legend_entry(series: &Series, (x, y): Point) -> Group {
    let sample = |shape: &Shape| match shape {
        Shape::Area(_) => (0, Shape::Area(vec![(0.0, -7.0), (30.0, -7.0), (30.0, 7.0), (0.0, 7.0)])),
        Shape::Curve { .. } => {
            (1, Shape::Curve { points: vec![(0.0, 0.0), (30.0, 0.0)], start: End::Plain, end: End::Plain })
        }
        Shape::Circles(_) => (2, Shape::Circles(vec![(15.0, 0.0)])),
        Shape::Dots(_) => (3, Shape::Dots(vec![(15.0, 0.0)])),
    };
    let samples: std::collections::BTreeMap<u8, Shape> =
        series.shapes.iter().filter(|shape| !points(shape).is_empty()).map(sample).collect();
    let group = Group::new().add(text(&series.name, (x + 40.0, y), "start"));
    samples.values().map(|shape| paint(shape, series.tone, 4.0, &|p| (x + p.0, y - 5.0 + p.1))).fold(group, Group::add)
}

fn text(content: &str, (x, y): Point, anchor: &str) -> Text {
    Text::new(printable(content)).set("x", rounded(x)).set("y", rounded(y)).set("text-anchor", anchor)
}

fn segment(from: Point, to: Point) -> Line {
    Line::new().set("x1", from.0).set("y1", from.1).set("x2", to.0).set("y2", to.1)
}

/// A guess at the width of some text.
fn breadth(text: &str) -> f64 {
    text.width() as f64 * FONT * 0.53
}

fn rounded(pixels: f64) -> f64 {
    (pixels * 10.0).round() / 10.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_never_markup() {
        let name = "<script>&\x07";
        let mut chart = Chart::new(name, Axis::of_labels(name, vec![name.into()]), Axis::counting(name, 0, 3));
        chart.add(name, Tone::First, vec![Shape::Dots(vec![(0.0, 1.0)])]);
        chart.label((0.0, 1.0), name);
        let picture = draw(&chart);
        assert!(!picture.contains("<script") && !picture.contains('\x07') && !picture.contains("NaN"));
        assert!(picture.contains("&lt;script&gt;&amp;"));
    }

    #[test]
    fn crowded_ticks_give_way_to_earlier_ones() {
        let mut axis = Axis::counting("", 0, 2);
        axis.mark(1.05, "21/20");
        let kept: Vec<&str> = spaced(&axis, |at| at * 100.0, breadth).into_iter().map(|(_, label)| label).collect();
        assert_eq!(kept, ["21/20", "0", "2"]);
    }
}
