//! Charts as plain data. Floats place things; every label is exact.

use crate::num::{self, Rational};

pub type Point = (f64, f64);

#[derive(Debug, Clone)]
pub struct Chart {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    /// Drawn and listed in the legend in this order. Whatever lies outside the axes is clipped.
    pub series: Vec<Series>,
    pub labels: Vec<Label>,
    /// A landscape plot, for sequences. Otherwise it is square.
    pub wide: bool,
}

#[derive(Debug, Clone)]
pub struct Axis {
    pub title: String,
    /// The range of the data; the drawer adds a margin.
    pub low: f64,
    pub high: f64,
    /// The drawer drops a tick whose label would overlap an earlier one's, so list the important ones first.
    pub ticks: Vec<Tick>,
}

#[derive(Debug, Clone)]
pub struct Tick {
    pub at: f64,
    pub label: String,
}

/// Shapes that share a colour and a line of the legend.
#[derive(Debug, Clone)]
pub struct Series {
    /// Left out of the legend when empty.
    pub name: String,
    pub tone: Tone,
    pub shapes: Vec<Shape>,
}

/// Each tone has its own colour and its own line style.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    First,
    Second,
    Third,
    /// For equilibria and other answers. Its dots are diamonds.
    Answer,
    /// For guide lines.
    Faint,
}

#[derive(Debug, Clone)]
pub enum Shape {
    Dots(Vec<Point>),
    /// Rings large enough to go round a dot.
    Circles(Vec<Point>),
    /// Straight lines through the points.
    Curve {
        points: Vec<Point>,
        start: End,
        end: End,
    },
    /// A shaded polygon, without an outline.
    Area(Vec<Point>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    Plain,
    /// The end point is left out: a hollow dot.
    Open,
    /// The end point belongs: a solid dot.
    Closed,
}

/// Text beside a point, on whichever side has room.
#[derive(Debug, Clone)]
pub struct Label {
    pub at: Point,
    pub text: String,
}

impl Chart {
    pub fn new(title: impl Into<String>, x: Axis, y: Axis) -> Chart {
        Chart { title: title.into(), x, y, series: Vec::new(), labels: Vec::new(), wide: false }
    }

    pub fn add(&mut self, name: impl Into<String>, tone: Tone, shapes: Vec<Shape>) {
        self.series.push(Series { name: name.into(), tone, shapes });
    }

    pub fn label(&mut self, at: Point, text: impl Into<String>) {
        self.labels.push(Label { at, text: text.into() });
    }
}

impl Axis {
    /// An axis with about ten ticks at round numbers.
    pub fn spanning(title: impl Into<String>, low: &Rational, high: &Rational) -> Axis {
        Axis::with_step(title.into(), low, high, &round_step(&(high - low)))
    }

    /// As [`Axis::spanning`], but with ticks at whole numbers only.
    pub fn counting(title: impl Into<String>, low: i64, high: i64) -> Axis {
        let (low, high) = (num::integer(low), num::integer(high));
        Axis::with_step(title.into(), &low, &high, &round_step(&(&high - &low)).max(num::integer(1)))
    }

    /// An axis with the labels at 0, 1, 2, ...
    pub fn of_labels(title: impl Into<String>, labels: Vec<String>) -> Axis {
        let high = labels.len().saturating_sub(1) as f64;
        let ticks = labels.into_iter().enumerate().map(|(at, label)| Tick { at: at as f64, label }).collect();
        Axis { title: title.into(), low: 0.0, high, ticks }
    }

    /// Adds a tick that takes precedence over the others.
    pub fn mark(&mut self, at: f64, label: impl Into<String>) {
        self.ticks.insert(0, Tick { at, label: label.into() });
    }

    fn with_step(title: String, low: &Rational, high: &Rational, step: &Rational) -> Axis {
        let ticks = std::iter::successors(Some((low / step).ceil() * step), |at| Some(at + step))
            .take_while(|at| at <= high)
            .map(|at| Tick { at: num::to_f64(&at), label: at.to_string() })
            .collect();
        Axis { title, low: num::to_f64(low), high: num::to_f64(high), ticks }
    }
}

/// The least of 1, 2 or 5 times a power of ten that covers `length` in twelve steps.
fn round_step(length: &Rational) -> Rational {
    let least = length / num::integer(12);
    let ten = num::integer(10);
    let mut power = num::integer(1);
    if least <= num::integer(0) {
        return power;
    }
    while power > least {
        power /= &ten;
    }
    while &power * &ten <= least {
        power *= &ten;
    }
    [1, 2, 5].into_iter().map(|m| &power * num::integer(m)).find(|step| *step >= least).unwrap_or(&power * ten)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_exact() {
        let labels = |axis: Axis| axis.ticks.into_iter().map(|tick| tick.label).collect::<Vec<_>>().join(" ");
        assert_eq!(labels(Axis::spanning("", &num::ratio(-1, 3), &num::integer(3))), "0 1/2 1 3/2 2 5/2 3");
        assert_eq!(labels(Axis::counting("", 0, 3)), "0 1 2 3");
        assert_eq!(labels(Axis::counting("", 5, 5)), "5");
    }
}
