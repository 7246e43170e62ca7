//! Every vertex of a polyhedron, by a walk over its lexicographically feasible bases.

use rustc_hash::FxHashSet;

use super::{Dictionary, FIRST};
use crate::limits::Stop;
use crate::linalg::Meter;

/// Shows `visit` one basis of each vertex, taking ε as zero. The dictionary must be feasible.
///
/// It stops with `Stop::Quota` once the bases that it must remember fill `most_words` words.
pub fn for_each_vertex(
    dictionary: &mut Dictionary,
    most_words: usize,
    meter: &mut Meter,
    mut visit: impl FnMut(&Dictionary, &mut Meter) -> Result<(), Stop>,
) -> Result<(), Stop> {
    remove_hidden_zeros(dictionary, meter)?;
    visit(dictionary, meter)?;
    if dictionary.columns().is_empty() {
        return Ok(());
    }
    let start = dictionary.basic().to_vec();
    let variables = start.iter().chain(dictionary.nonbasic()).max().map_or(0, |last| last + 1);
    // A vertex is known by its positive variables, since in a degenerate polyhedron it has many bases.
    let vertex = |dictionary: &Dictionary| set(dictionary.positive().map(|(variable, _)| variable), variables);
    let mut vertices = FxHashSet::from_iter([vertex(dictionary)]);
    let mut bases = FxHashSet::from_iter([set(start.iter().copied(), variables)]);
    let mut path: Vec<(usize, usize)> = Vec::new();
    let mut column = FIRST;
    loop {
        if column == dictionary.columns().end {
            let Some((row, back)) = path.pop() else { return Ok(()) };
            dictionary.pivot(row, back, meter)?;
            column = back + 1;
            continue;
        }
        meter.spend((10 + 2 * start.len() + variables / 64) as u64)?;
        if bases.len() * variables.div_ceil(64) > most_words {
            return Err(Stop::Quota);
        }
        let entering = dictionary.nonbasic()[column - FIRST];
        let unseen = dictionary.lexicographic_leaving(column, &start).filter(|&row| {
            let basis = dictionary.basic().iter().enumerate().map(|(i, &old)| if i == row { entering } else { old });
            bases.insert(set(basis, variables))
        });
        let Some(row) = unseen else {
            column += 1;
            continue;
        };
        dictionary.pivot(row, column, meter)?;
        path.push((row, column));
        column = FIRST;
        if vertices.insert(vertex(dictionary)) {
            visit(dictionary, meter)?;
        }
    }
}

/// Fixes each variable that is zero throughout. Left in, such variables multiply the bases of every vertex.
fn remove_hidden_zeros(dictionary: &mut Dictionary, meter: &mut Meter) -> Result<(), Stop> {
    if dictionary.columns().is_empty() || dictionary.positive().count() == dictionary.bounded_rows().len() {
        return Ok(());
    }
    dictionary.forget_epsilon();
    let mut doubtful = [dictionary.basic(), dictionary.nonbasic()].concat();
    let mut probe = dictionary.clone();
    loop {
        let rows = probe.bounded_rows();
        rows.filter(|&row| probe.value_sign(row).is_gt()).for_each(|row| doubtful.retain(|&v| v != probe.basic()[row]));
        let Some(variable) = doubtful.pop() else { return Ok(()) };
        meter.spend(10 + (doubtful.len() * probe.basic().len()) as u64 / 8)?;
        probe.copy_from(dictionary);
        if !(probe.require_positive(variable) && probe.restore(meter)?) {
            dictionary.eliminate(variable, meter)?;
            probe.copy_from(dictionary);
        }
    }
}

fn set(members: impl Iterator<Item = usize>, size: usize) -> Box<[u64]> {
    let mut words = vec![0; size.div_ceil(64)].into_boxed_slice();
    members.for_each(|member| words[member / 64] |= 1 << (member % 64));
    words
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::Budget;
    use crate::num::Int;

    #[test]
    fn a_cross_polytope_has_two_vertices_for_each_dimension() {
        // |x1 - 1| + ... + |x4 - 1| <= 1, where each vertex lies on eight or nine of the constraints.
        let sign = |facet: usize, k: usize| if facet >> k & 1 == 1 { 1 } else { -1 };
        let constant = |facet| Int::from(1 - (0..4).map(|k| sign(facet, k)).sum::<i32>());
        let mut dictionary = Dictionary::new((4..20).collect(), &[0, 1, 2, 3], constant, |f, k| sign(f, k).into());
        let budget = Budget::default();
        let meter = &mut Meter::new(&budget);
        assert_eq!(dictionary.restore(meter), Ok(true));
        let mut count = 0;
        let visit = |_: &Dictionary, _: &mut Meter| {
            count += 1;
            Ok(())
        };
        for_each_vertex(&mut dictionary, 1000, meter, visit).unwrap();
        assert_eq!(count, 8);
        assert_eq!(for_each_vertex(&mut dictionary, 3, meter, |_, _| Ok(())), Err(Stop::Quota));
    }
}
