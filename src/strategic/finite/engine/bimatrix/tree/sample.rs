//! Estimating how long the list of equilibria would be, by stochastic enumeration (Rubinstein, 2013).

use std::hash::BuildHasher;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxBuildHasher;

use super::{TRIAL, Task, Tree, Worker};
use crate::limits::Stop;
use crate::parallel;
use crate::sort::Sort;

/// The nodes that stand for each level of the tree.
const WIDTH: usize = 24;

/// The most numbers that are counted in one leaf.
const COUNTED: usize = TRIAL / 10;

impl Tree<'_> {
    /// About how many equilibria there are at the least, if their list seems to hold more than `most` numbers.
    pub(super) fn estimate(&self, root: Task, most: f64) -> Result<Option<u64>, Stop> {
        self.room.store(COUNTED, Relaxed);
        let mut level = vec![root];
        let (mut weight, mut numbers, mut equilibria) = (1.0, 0.0, 0.0);
        for depth in 0_usize.. {
            self.stored.store(0, Relaxed);
            let results = parallel::map(level, |task| {
                let mut worker = Worker::new(task, self.budget);
                // A leaf that overflows still counts for the corners that it has listed.
                let _ = worker.waiting.pop_back().map(|task| self.advance(task, &mut worker));
                (worker.waiting, worker.leaves)
            });
            self.budget.spend(0)?;
            let mut children = Vec::new();
            for (waiting, leaves) in results {
                let pairs: usize = leaves.sizes.iter().map(|[xs, ys]| xs * ys).sum();
                let probabilities: usize = leaves.corners.iter().flatten().map(|corner| corner.support.len()).sum();
                equilibria += weight * pairs as f64;
                numbers += weight * (5 * pairs + probabilities) as f64;
                children.extend(waiting);
            }
            if numbers > most || children.is_empty() {
                break;
            }
            weight *= (children.len() as f64 / WIDTH as f64).max(1.0);
            let mut drawn = Vec::from_iter(children.into_iter().enumerate());
            drawn.order_by_key(|(place, _)| FxBuildHasher.hash_one(FxBuildHasher.hash_one((depth, *place))));
            level = drawn.into_iter().take(WIDTH).map(|(_, task)| task).collect();
        }
        Ok((numbers > most).then_some(equilibria as u64))
    }
}
