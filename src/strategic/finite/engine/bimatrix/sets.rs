//! Maximal convex sets of equilibria: the maximal bicliques in the graph of extreme equilibria.

use super::equilibria::{Equilibria, capacity};
use crate::limits::{Budget, Stop};
use crate::linalg::Meter;

impl Equilibria {
    /// Each set lists corners for each player, as places in `strategies`. Any mixture of one player's corners is in
    /// equilibrium with any mixture of the other's. The sets follow the order of their first equilibria.
    ///
    /// If the search was cut short, these are still sets of equilibria, but need not be maximal.
    pub fn maximal_sets(&self, budget: &Budget) -> Result<Vec<[Vec<usize>; 2]>, Stop> {
        let meter = &mut Meter::new(budget);
        let mut partners = vec![Vec::new(); self.strategies[0].len()];
        self.pairs.iter().for_each(|&[x, y]| partners[x].push(y));
        partners.iter_mut().for_each(|list| list.sort_unstable());
        let mut sets = Vec::new();
        let mut stored = 0;
        // Close-by-one: add a later y, keep the xs that go with it, and close. A set is kept only when the closure
        // adds nothing before that y, which holds on exactly one route to it.
        let mut pending = vec![(Vec::from_iter(0..partners.len()), Vec::new(), 0)];
        while let Some((xs, ys, from)) = pending.pop() {
            let is_new = |y: &usize| *y >= from && ys.binary_search(y).is_err();
            let edges_of = |&x: &usize| partners[x].iter().filter(|y| is_new(y)).map(move |&y| (y, x));
            let mut edges: Vec<(usize, usize)> = xs.iter().flat_map(edges_of).collect();
            edges.sort_unstable();
            meter.spend(10 + 4 * edges.len() as u64)?;
            for group in edges.chunk_by(|a, b| a.0 == b.0) {
                let y = group[0].0;
                let is_common = |other: &&usize| group.iter().all(|&(_, x)| partners[x].binary_search(other).is_ok());
                let candidates = &partners[group[0].1];
                let (earlier, later) = candidates.split_at(candidates.partition_point(|&other| other < y));
                meter.spend((group.len() + earlier.len()) as u64)?;
                if earlier.iter().filter(|other| ys.binary_search(other).is_err()).any(|other| is_common(&other)) {
                    continue;
                }
                meter.spend((group.len() * later.len()) as u64)?;
                let closure = ys.iter().take_while(|&&other| other < y).chain(later.iter().filter(is_common));
                pending.push((group.iter().map(|&(_, x)| x).collect(), closure.copied().collect(), y + 1));
            }
            if !ys.is_empty() {
                stored += xs.len() + ys.len();
                sets.push([xs, ys]);
            }
            if stored > capacity(budget) {
                return Err(Stop::Quota);
            }
        }
        sets.sort_by_cached_key(|[xs, ys]| (self.rank([xs[0], ys[0]]), xs[1..].to_vec()));
        Ok(sets)
    }
}
