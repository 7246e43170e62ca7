//! Best responses and pure equilibria, by sweeping over the profiles.

use std::ops::Range;

use super::payoffs::WordActions;
use super::totality::is_total;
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

/// Cuts the wanted profiles of the players other than `player` into runs, and hands over what `work` makes of each,
/// in order. A run lists whole profiles one after another, with the player's own entry 0.
fn for_each_run<T: Send>(
    game: &Game,
    player: usize,
    budget: &Budget,
    is_wanted: impl Fn(&[usize]) -> bool + Sync,
    work: impl Fn(&[usize], &mut Reader) -> Result<T> + Sync,
    mut visit: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let mut others = game.shape();
    let own = std::mem::replace(&mut others[player], 1);
    let total = game.profile_count(budget)? / own;
    let step = TASK.div_ceil(own);
    let task = |range: Range<usize>| {
        let mut profile = profile_at(&others, range.start);
        let mut run = Vec::with_capacity(range.len() * others.len());
        budget.spend(range.len() as u64)?;
        for _ in range {
            if is_wanted(&profile) {
                run.extend_from_slice(&profile);
            }
            next_profile(&others, &mut profile);
        }
        work(&run, &mut Reader::new(game, player, budget))
    };
    for start in (0..total).step_by(step * BATCH) {
        let done = player * total + start;
        let all = game.players.len() * total;
        budget.report("profiles", (done * own) as u64, Some((all * own) as u64));
        let tasks = (start..total).step_by(step).take(BATCH).map(|from| from..total.min(from + step));
        parallel::map(tasks.collect(), task).into_iter().try_for_each(|result| result.and_then(&mut visit))?;
    }
    Ok(())
}

/// Hands over the player's best responses to each profile of the others, in order.
pub fn for_each_response(game: &Game, player: usize, budget: &Budget, mut visit: impl FnMut(Response)) -> Result<()> {
    try_for_each_response(game, player, budget, &mut |response| {
        visit(response);
        Ok(())
    })
}

/// The same, until `visit` fails.
pub fn try_for_each_response(
    game: &Game,
    player: usize,
    budget: &Budget,
    visit: &mut dyn FnMut(Response) -> Result<()>,
) -> Result<()> {
    let respond = |run: &[usize], reader: &mut Reader| -> Result<Vec<Response>> {
        let mut payoffs = Vec::new();
        run.chunks(game.players.len()).map(|against| Response::to(against, reader, &mut payoffs)).collect()
    };
    for_each_run(game, player, budget, |_| true, respond, |responses| responses.into_iter().try_for_each(&mut *visit))
}

/// The index of each profile at which one player responds best, and whether she has another best response there.
struct BestProfiles<'a> {
    shape: &'a [usize],
    stride: usize,
    found: Vec<(usize, bool)>,
}

impl<'a> BestProfiles<'a> {
    fn in_run(
        run: &[usize],
        reader: &mut Reader,
        player: usize,
        shape: &'a [usize],
        words: Option<&WordActions>,
    ) -> Result<Self> {
        let profiles = run.chunks(shape.len());
        let mut best = BestProfiles {
            shape,
            stride: shape[player + 1..].iter().product(),
            found: Vec::with_capacity(profiles.len()),
        };
        let mut small = Vec::with_capacity(profiles.len() * shape[player]);
        let mut exact = Vec::new();
        let read = words.and_then(|actions| reader.words_against(run, actions, &mut small));
        if read.or_else(|| reader.table_against(run, &mut small)).is_some() {
            profiles.zip(small.chunks(shape[player])).for_each(|(against, payoffs)| best.add(against, payoffs));
            return Ok(best);
        }
        for against in profiles {
            reader.against(against, &mut exact)?;
            best.add(against, &exact);
        }
        Ok(best)
    }

    fn add<T: Ord>(&mut self, against: &[usize], payoffs: &[T]) {
        let base = profile_index(self.shape, against);
        let before = self.found.len();
        let most = payoffs.iter().max();
        let best = payoffs.iter().enumerate().filter(|&(_, payoff)| Some(payoff) == most);
        self.found.extend(best.map(|(action, _)| (base + action * self.stride, true)));
        if let [(_, is_tied)] = &mut self.found[before..] {
            *is_tied = false;
        }
    }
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
    /// Each player in turn strikes out profiles. A payoff that might be undefined is read even at those already
    /// struck out, so that the error is never overlooked.
    pub fn of(game: &Game, budget: &Budget) -> Result<PureEquilibria> {
        let shape = game.shape();
        let count = game.profile_count(budget)?;
        let mut members = Bits::new(count);
        let mut tied = Bits::new(count);
        let mut stopped = None;
        let words = WordActions::of(game);
        for player in 0..shape.len() {
            let mut kept = Bits::new(count);
            let stride = shape[player + 1..].iter().product();
            let may_skip = player > 0 && is_total(game, player, &budget.with_quota(count as u64));
            let is_wanted = |against: &[usize]| {
                let mut indices = (profile_index(&shape, against)..).step_by(stride).take(shape[player]);
                !may_skip || indices.any(|index| members.contains(index))
            };
            let work =
                |run: &[usize], reader: &mut Reader| BestProfiles::in_run(run, reader, player, &shape, words.as_ref());
            let pass = for_each_run(game, player, budget, is_wanted, work, |best| {
                for (index, is_tied) in best.found {
                    kept.include(index, player == 0 || members.contains(index));
                    tied.include(index, is_tied);
                }
                Ok(())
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
