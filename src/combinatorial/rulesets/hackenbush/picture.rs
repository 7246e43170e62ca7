//! A Hackenbush position as a chart.

use std::f64::consts::{PI, TAU};

use itertools::Itertools;

use super::bush::Bush;
use crate::document::figure::{Axis, Chart, End, Point, Shape, Tone};
use crate::formula::Value;

/// Bushes side by side, with their vertices' names. Each vertex stands as high as its distance from the ground.
pub fn draw(bushes: &[(Bush, Vec<Value>)]) -> Chart {
    let axis = || Axis { title: String::new(), low: 0.0, high: 1.0, ticks: Vec::new() };
    let mut chart = Chart::new("Hackenbush", axis(), axis());
    let mut curves: [Vec<Shape>; 3] = Default::default();
    let mut left = 0.0;
    for (bush, names) in bushes {
        let tree = bush.spanning_tree();
        let mut places = vec![(0.0, 0.0); bush.vertex_count()];
        let layers =
            tree.iter().chunk_by(|branch| branch.depth).into_iter().map(|(_, it)| it.collect_vec()).collect_vec();
        let width = layers.iter().map(Vec::len).max().unwrap_or(1) as f64;
        for layer in &layers {
            for (index, branch) in layer.iter().enumerate() {
                let place = (left + width * (index as f64 + 0.5) / layer.len() as f64, branch.depth as f64);
                places[branch.vertex] = place;
                chart.y.high = chart.y.high.max(place.1 + 0.5);
                if let Some(name) = names.get(branch.vertex) {
                    chart.label(place, name.to_string());
                }
            }
        }
        for (index, edge) in bush.edges.iter().enumerate() {
            let [low, high] = edge.ends.map(|end| end as usize);
            let top = if high == 0 { (left + 0.1, 0.0) } else { places[high] };
            let bottom = if low == 0 { (top.0, 0.0) } else { places[low] };
            let twins = bush.edges[..index].iter().filter(|other| other.ends == edge.ends).count();
            let bend = twins + usize::from(top.1 == bottom.1);
            let points = arc(bottom, top, 0.15 * bend as f64);
            curves[edge.owner.map_or(2, |side| side as usize)].push(Shape::Curve {
                points,
                start: End::Closed,
                end: End::Closed,
            });
        }
        left += width;
    }
    chart.x.high = left.max(1.0);
    let ground = Shape::Curve { points: vec![(0.0, 0.0), (chart.x.high, 0.0)], start: End::Plain, end: End::Plain };
    chart.add("the ground", Tone::Faint, vec![ground]);
    let legend = [("blue: Left's", Tone::First), ("red: Right's", Tone::Second), ("green: either's", Tone::Third)];
    for ((name, tone), curves) in legend.into_iter().zip(curves).filter(|(_, curves)| !curves.is_empty()) {
        chart.add(name, tone, curves);
    }
    chart
}

/// A curve that bulges by `bend`, or a loop if its ends are the same.
fn arc(from: Point, to: Point, bend: f64) -> Vec<Point> {
    let length = (to.0 - from.0).hypot(to.1 - from.1);
    let point = |t: f64| {
        if length == 0.0 {
            return (from.0 + bend * (TAU * t).sin(), from.1 + bend * (1.0 - (TAU * t).cos()));
        }
        let (along_x, along_y) = (to.0 - from.0, to.1 - from.1);
        let bulge = bend * (PI * t).sin() / length;
        (from.0 + t * along_x - bulge * along_y, from.1 + t * along_y + bulge * along_x)
    };
    let steps = if bend == 0.0 { 1 } else { 16 };
    (0..=steps).map(|step| point(f64::from(step) / f64::from(steps))).collect()
}
