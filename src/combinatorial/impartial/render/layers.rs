//! Places a directed graph in layers, with edges pointing down wherever cycles allow.

use crate::sort::Sort;
const SWEEPS: usize = 12;
const GAP: f64 = 14.0;

/// A place: the distance from the left, and the layer from the top.
pub type Place = (f64, usize);

#[derive(Debug)]
pub struct Layers {
    /// The vertices, followed by the points at which long edges cross a layer.
    pub places: Vec<Place>,
    /// For each edge, the indices of its places from tail to head.
    pub routes: Vec<Vec<usize>>,
    pub width: f64,
    pub depth: usize,
}

pub fn arrange(widths: &[f64], edges: &[(usize, usize)]) -> Layers {
    let mut layer_of = depths(widths.len(), edges);
    let mut route = |&(from, to): &(usize, usize)| {
        let (first, last) = (layer_of[from], layer_of[to]);
        let crossed = (1..first.abs_diff(last)).map(|step| if first < last { first + step } else { first - step });
        let start = layer_of.len();
        layer_of.extend(crossed);
        [from].into_iter().chain(start..layer_of.len()).chain([to]).collect::<Vec<_>>()
    };
    let routes: Vec<Vec<usize>> = edges.iter().map(&mut route).collect();
    let mut neighbours = vec![Vec::new(); layer_of.len()];
    for link in routes.iter().flat_map(|route| route.windows(2)) {
        neighbours[link[0]].push(link[1]);
        neighbours[link[1]].push(link[0]);
    }
    let depth = layer_of.iter().max().map_or(0, |last| last + 1);
    let mut layers = vec![Vec::new(); depth];
    layer_of.iter().enumerate().for_each(|(point, &layer)| layers[layer].push(point));
    let width_of = |point: usize| widths.get(point).map_or(GAP, |width| width + 2.0 * GAP);
    let mut across = vec![0.0; layer_of.len()];
    for _ in 0..SWEEPS {
        for layer in (0..depth).chain((0..depth).rev()) {
            settle(&mut layers[layer], &mut across, &neighbours, width_of);
        }
    }
    let edge =
        |sign: f64| (0..across.len()).map(|point| sign * across[point] + width_of(point) / 2.0).fold(0.0, f64::max);
    let (left, right) = (edge(-1.0), edge(1.0));
    Layers { places: across.iter().map(|x| x + left).zip(layer_of).collect(), routes, width: left + right, depth }
}

/// Orders a layer by where its neighbours are, and sets each point as near to them as the others allow.
fn settle(layer: &mut [usize], across: &mut [f64], neighbours: &[Vec<usize>], width_of: impl Fn(usize) -> f64) {
    for &point in &*layer {
        across[point] =
            neighbours[point].iter().map(|&other| across[other]).sum::<f64>() / neighbours[point].len().max(1) as f64;
    }
    layer.order_by(|&a, &b| across[a].total_cmp(&across[b]));
    // Points that would overlap move as one block: its count, and the sum of their wishes less their offsets.
    let (mut blocks, mut offsets, mut used) = (Vec::<(usize, f64)>::new(), Vec::new(), 0.0);
    for &point in &*layer {
        let offset = used + width_of(point) / 2.0;
        let mut block = (1, across[point] - offset);
        while let Some(last) = blocks.pop_if(|last| last.1 / last.0 as f64 > block.1 / block.0 as f64) {
            block = (block.0 + last.0, block.1 + last.1);
        }
        blocks.push(block);
        offsets.push(offset);
        used += width_of(point);
    }
    let shifts = blocks.iter().flat_map(|&(count, sum)| std::iter::repeat_n(sum / count as f64, count));
    for ((&point, offset), shift) in layer.iter().zip(offsets).zip(shifts) {
        across[point] = offset + shift;
    }
}

/// The longest path to each vertex, once the edges that close cycles are turned round.
fn depths(count: usize, edges: &[(usize, usize)]) -> Vec<usize> {
    fn visit(vertex: usize, edges: &[(usize, usize)], seen: &mut [bool], finished: &mut Vec<usize>) {
        if !std::mem::replace(&mut seen[vertex], true) {
            edges.iter().filter(|edge| edge.0 == vertex).for_each(|edge| visit(edge.1, edges, seen, finished));
            finished.push(vertex);
        }
    }
    let (mut seen, mut finished) = (vec![false; count], Vec::new());
    (0..count).for_each(|vertex| visit(vertex, edges, &mut seen, &mut finished));
    let mut depths: Vec<Option<usize>> = vec![None; count];
    for &vertex in finished.iter().rev() {
        let others = edges.iter().filter_map(|&(a, b)| if a == vertex { Some(b) } else { (b == vertex).then_some(a) });
        depths[vertex] = Some(others.filter_map(|other| depths[other]).max().map_or(0, |deepest| deepest + 1));
    }
    depths.into_iter().flatten().collect()
}
