//! The list of a game's extreme equilibria.

use super::Strategy;
use crate::limits::{Budget, Stop};
use crate::parallel;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Equilibria {
    /// For each player, the distinct strategies that occur, in order.
    pub strategies: [Vec<Strategy>; 2],
    /// Each equilibrium once, as places in `strategies`. Those with fewer actions in play come first.
    pub pairs: Vec<[usize; 2]>,
    /// Why there may be more. Past `capacity`, this is `Stop::Quota`.
    pub stopped: Option<Stop>,
    /// If none is listed because a sample of the search showed far too many, about how many it came to.
    pub estimate: Option<u64>,
}

/// How many numbers a list of equilibria may hold, so that a game with billions does not fill the memory.
pub(super) fn capacity(budget: &Budget) -> usize {
    budget.limits().list.saturating_mul(5)
}

/// What the leaves of a search have yielded. In each leaf, every pair of corners is an extreme equilibrium.
#[derive(Default)]
pub(super) struct Leaves {
    /// For each player, the corners of one leaf after another.
    pub corners: [Vec<Strategy>; 2],
    /// How many of them each leaf has.
    pub sizes: Vec<[usize; 2]>,
}

impl Equilibria {
    pub(super) fn new(all: Vec<Leaves>, stopped: Option<Stop>) -> Equilibria {
        let mut corners = [Vec::new(), Vec::new()];
        let mut sizes = Vec::new();
        for leaves in all {
            corners.iter_mut().zip(leaves.corners).for_each(|(list, more)| list.extend(more));
            sizes.extend(leaves.sizes);
        }
        let [xs, ys] = corners;
        // Waking a thread costs more than sorting a short list.
        let ((xs, x_places), (ys, y_places)) = if xs.len() > 500 {
            parallel::join(|| distinct(xs), || distinct(ys))
        } else {
            (distinct(xs), distinct(ys))
        };
        let mut found = Equilibria { strategies: [xs, ys], pairs: Vec::new(), stopped, estimate: None };
        let mut pairs = Vec::new();
        let mut rest = [&x_places[..], &y_places[..]];
        for size in sizes {
            let [xs, ys] = [0, 1].map(|side| rest[side].split_off(..size[side]).unwrap_or_default());
            pairs.extend(xs.iter().flat_map(|&x| ys.iter().map(move |&y| [x, y])).map(|pair| found.rank(pair)));
        }
        pairs.sort_unstable();
        found.pairs = pairs.into_iter().map(|[_, x, y]| [x, y]).collect();
        found
    }

    pub(super) fn rank(&self, [x, y]: [usize; 2]) -> [usize; 3] {
        [self.strategies[0][x].support.len() + self.strategies[1][y].support.len(), x, y]
    }
}

/// The distinct strategies in order, and the place among them of each one given.
fn distinct(mut all: Vec<Strategy>) -> (Vec<Strategy>, Vec<usize>) {
    // A key of one machine word settles most comparisons. It holds the size of the support, then which of the
    // first actions are unplayed.
    let key = |strategy: &Strategy| {
        let early = strategy.support.iter().take_while(|(action, _)| *action < 64);
        let lacking = early.fold(u64::MAX, |mask, (action, _)| mask ^ 1 << (63 - action));
        (strategy.support.len() as u128) << 64 | u128::from(lacking)
    };
    let mut order: Vec<(u128, usize)> = all.iter().map(key).zip(0..).collect();
    order.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| all[a.1].cmp(&all[b.1])));
    let mut kept = Vec::with_capacity(all.len());
    let mut places = vec![0; all.len()];
    let mut last_key = 0;
    for (key, at) in order {
        if key != last_key || kept.last() != Some(&all[at]) {
            kept.push(Strategy { actions: all[at].actions, support: std::mem::take(&mut all[at].support) });
        }
        places[at] = kept.len() - 1;
        last_key = key;
    }
    (kept, places)
}
