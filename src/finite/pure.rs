//! Best responses and pure equilibria, by visiting every profile.

use std::ops::Range;

use super::{Game, Reader, best_actions, next_profile, profile_at, profile_index};
use crate::diagnostic::Result;
use crate::formula::Value;
use crate::limits::{Budget, Stop};
use crate::parallel;

/// Payoffs read by one task, and tasks whose results are held at once.
const TASK: usize = 1 << 14;
const BATCH: usize = 64;

/// A player's best responses to one profile of the others.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Response {
    /// A whole profile; the player's own entry is 0.
    pub against: Vec<usize>,
    pub actions: Vec<usize>,
    pub payoff: Value,
}

impl Response {
    pub fn to(against: &[usize], reader: &mut Reader, payoffs: &mut Vec<Value>) -> Result<Response> {
        reader.against(against, payoffs)?;
        let actions = best_actions(payoffs);
        Ok(Response { against: against.to_vec(), payoff: payoffs[actions[0]].clone(), actions })
    }
}

/// Hands over the player's best responses to each profile of the others, in order.
pub fn for_each_response(game: &Game, player: usize, budget: &Budget, mut visit: impl FnMut(Response)) -> Result<()> {
    let mut others = game.shape();
    let own = std::mem::replace(&mut others[player], 1);
    let (total, step) = (game.profile_count(budget)? / own, TASK.div_ceil(own));
    let respond = |range: Range<usize>| -> Result<Vec<Response>> {
        let (mut reader, mut payoffs) = (Reader::new(game, player, budget), Vec::new());
        let mut profile = profile_at(&others, range.start);
        let next =
            |_| Response::to(&profile, &mut reader, &mut payoffs).inspect(|_| _ = next_profile(&others, &mut profile));
        range.map(next).collect()
    };
    for start in (0..total).step_by(step * BATCH) {
        let (done, all) = (player * total + start, game.players.len() * total);
        budget.report("profiles", (done * own) as u64, Some((all * own) as u64));
        let tasks = (start..total).step_by(step).take(BATCH).map(|from| from..total.min(from + step));
        for responses in parallel::map(tasks.collect(), respond) {
            responses?.into_iter().for_each(&mut visit);
        }
    }
    Ok(())
}

/// The pure equilibria, as sets of profile indices.
pub struct PureEquilibria {
    shape: Vec<usize>,
    members: Bits,
    /// Where some player has another best response.
    tied: Bits,
    /// Why some may be missing.
    pub stopped: Option<Stop>,
}

impl PureEquilibria {
    /// Reads every payoff, so that an undefined one is never overlooked.
    pub fn of(game: &Game, budget: &Budget) -> Result<PureEquilibria> {
        let (shape, count) = (game.shape(), game.profile_count(budget)?);
        let (mut members, mut tied, mut stopped) = (Bits::new(count), Bits::new(count), None);
        for player in 0..shape.len() {
            let stride: usize = shape[player + 1..].iter().product();
            let mut kept = Bits::new(count);
            let pass = for_each_response(game, player, budget, |response| {
                let base = profile_index(&shape, &response.against);
                for index in response.actions.iter().map(|action| base + action * stride) {
                    kept.include(index, player == 0 || members.contains(index));
                    tied.include(index, response.actions.len() > 1);
                }
            });
            members = kept;
            if let Err(error) = pass {
                stopped = Some(error.stop().ok_or(error)?);
                if player + 1 < shape.len() {
                    members = Bits::new(0);
                }
                break;
            }
        }
        Ok(PureEquilibria { shape, members, tied, stopped })
    }

    pub fn count(&self) -> usize {
        self.members.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Each profile in order, and whether it is strict.
    pub fn iter(&self) -> impl Iterator<Item = (Vec<usize>, bool)> {
        self.members.iter().map(|index| (profile_at(&self.shape, index), !self.tied.contains(index)))
    }
}

struct Bits(Vec<u64>);

impl Bits {
    fn new(size: usize) -> Bits {
        Bits(vec![0; size.div_ceil(64)])
    }

    fn include(&mut self, index: usize, wanted: bool) {
        self.0[index / 64] |= u64::from(wanted) << (index % 64);
    }

    fn contains(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    fn iter(&self) -> impl Iterator<Item = usize> {
        let words = self.0.iter().enumerate().filter(|&(_, &word)| word != 0);
        words.flat_map(|(k, _)| k * 64..(k + 1) * 64).filter(|&index| self.contains(index))
    }
}
