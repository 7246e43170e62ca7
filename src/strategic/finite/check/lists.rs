//! Claims that list every equilibrium.

use rustc_hash::{FxHashMap, FxHashSet};

use super::reading::Claimed;
use super::{FiniteJudge, Halt, Step, require_whole};
use crate::document::Line;
use crate::strategic::claims::{Profile, Regime};

use crate::limits::Budget;
use crate::marking::{Finding, Verdict, sentence};
use crate::num::Int;
use crate::strategic::finite::engine::regret::Mix;
use crate::strategic::finite::report::Mixed;

/// The most missing equilibria that are named.
const NAMED: usize = 4;

/// A profile on a sheet that is an equilibrium.
struct Listed {
    claimed: Vec<Claimed>,
    exact: Vec<Mix>,
    is_rounded: bool,
}

impl FiniteJudge<'_> {
    pub(super) fn pure_equilibria(&self, regimes: &[Regime], budget: &Budget) -> Step<Finding> {
        let mut listed = FxHashSet::default();
        for Listed { exact, .. } in self.confirm_each(regimes, budget)? {
            if exact.iter().any(|mix| mix.len() > 1) {
                let reason =
                    sentence!("{profile} is not pure: a player mixes in it.", profile = self.profile_text(&exact));
                return Ok(Finding::wrong(reason, "One of these profiles is not pure."));
            }
            listed.insert(exact.iter().map(|mix| mix[0].0).collect::<Vec<_>>());
        }
        let pure = self.pure()?;
        if pure.count > Int::from(listed.len()) {
            let missing = pure.listed.iter().filter(|found| !listed.contains(&found.profile));
            let hint = "Some pure equilibrium is missing. Mark every best response, ties included.";
            let finding = Finding::incomplete(
                missing_text(
                    missing.clone().map(|found| self.roster.profile(&found.profile)),
                    &pure.count - listed.len(),
                ),
                hint,
            );
            let is_tied = pure.is_listed_in_full() && missing.clone().all(|found| !found.strict);
            return Ok(if is_tied { finding.noting("A tie counts as a best response.") } else { finding });
        }
        require_whole(pure.gap.as_deref())?;
        Ok(Finding::correct(match listed.len() {
            0 => "The game has no pure equilibrium.".to_owned(),
            1 => "This is the only pure equilibrium.".into(),
            count => format!("These are all {count} pure equilibria."),
        }))
    }

    pub(super) fn equilibria(&self, regimes: &[Regime], budget: &Budget) -> Step<Finding> {
        let listed = self.confirm_each(regimes, budget)?;
        let solution = self.all()?;
        let Some(mixed) = &solution.mixed else {
            return Ok(require_whole(solution.gap()).map(|()| Finding::undecided("The game was not solved."))?);
        };
        let (found, rounded) = cover(mixed, &listed, budget)?;
        let missing: Vec<_> =
            mixed.points.iter().zip(&found).filter(|(_, found)| !**found).map(|(point, _)| point).collect();
        if !missing.is_empty() {
            let reason =
                missing_text(missing.iter().map(|point| self.profile_text(mixed.profile(point))), missing.len().into());
            if missing.iter().any(|point| mixed.is_pure(point)) {
                return Ok(Finding::incomplete(reason, "Some equilibrium is missing. Start from the best responses."));
            }
            let forgot = listed.iter().flat_map(|entry| &entry.exact).all(|mix| mix.len() == 1);
            let finding = Finding::incomplete(reason, "Some equilibrium is missing. Could a player be willing to mix?");
            return Ok(if forgot { finding.noting("The mixed equilibria have been forgotten.") } else { finding });
        }
        if let Some(continuum) = mixed.continua.first() {
            let example = self.profile_text(&continuum.example);
            let reason =
                sentence!("These are equilibria, but so is a whole continuum, which includes {example}.", example);
            return Ok(Finding::incomplete(
                reason,
                "No finite list holds them all. Look for a player who is indifferent.",
            ));
        }
        require_whole(solution.gap())?;
        let finding = match (rounded, mixed.points.len()) {
            (Some(exact), _) => Finding::rounded(self.profile_text(&exact)),
            (None, 1) => Finding::correct("This is the only equilibrium."),
            (None, count) if mixed.proper_sets().next().is_none() => {
                Finding::correct(format!("These are all {count} equilibria."))
            }
            (None, count) => Finding::correct(format!("All {count} extreme equilibria are here.")),
        };
        Ok(match mixed.proper_sets().next() {
            Some(set) => finding.noting(self.interior_text(mixed, set)),
            None => finding,
        })
    }

    /// Halts at the first profile that is not an equilibrium.
    fn confirm_each(&self, regimes: &[Regime], budget: &Budget) -> Step<Vec<Listed>> {
        let confirm = |entry: &Profile| {
            let claimed = self.read_profile(entry, budget)?;
            match self.confirm(&claimed, budget) {
                Ok((exact, is_rounded)) => Ok(Listed { claimed, exact, is_rounded }),
                Err(Halt::Found(mut finding)) if finding.verdict == Verdict::Wrong => {
                    let profile = self.profile_text(&claimed.iter().map(Claimed::mix).collect::<Vec<_>>());
                    finding.hint = sentence!("Look again at {profile}. {advice}", profile, advice = finding.hint);
                    Err(finding.opening_with(sentence!("{profile} is not an equilibrium.", profile)).into())
                }
                Err(halt) => Err(halt),
            }
        };
        let mut profiles = Vec::new();
        for regime in regimes {
            if self.applies(regime.when.as_ref(), budget)? {
                profiles.extend(&regime.profiles);
            }
        }
        profiles.into_iter().map(confirm).collect()
    }

    fn interior_text(&self, mixed: &Mixed, set: &[Vec<usize>; 2]) -> Line {
        let [first, second] = [0, 1].map(|player| {
            let name = self.name(player);
            let corners = set[player].iter().map(|&k| self.strategy_text(player, &mixed.strategies[player][k]));
            let corners = Line::join(corners, " and ");
            match set[player].len() {
                1 => sentence!("{name} plays {corners}", name, corners),
                _ => sentence!("{name} may mix {corners}", name, corners),
            }
        });
        sentence!(
            "Some are corners of a set whose interior consists of equilibria too: {first}, while {second}.",
            first,
            second
        )
    }
}

/// Which extreme equilibria are listed, and an exact profile that was given only rounded.
fn cover(mixed: &Mixed, listed: &[Listed], budget: &Budget) -> Step<(Vec<bool>, Option<Vec<Mix>>)> {
    budget.spend(50 * mixed.points.len() as u64)?;
    let places: FxHashMap<Vec<&Mix>, usize> =
        mixed.points.iter().map(|point| mixed.profile(point).collect()).zip(0..).collect();
    let mut found = vec![false; mixed.points.len()];
    let mut rounded = None;
    for entry in listed {
        let mut place = places.get(&entry.exact.iter().collect::<Vec<_>>()).copied();
        if entry.is_rounded {
            rounded.get_or_insert_with(|| entry.exact.clone());
        }
        // Decimals that fall just inside a set may stand for one of its corners.
        if place.is_none_or(|place| entry.is_rounded && found[place])
            && entry.claimed.iter().any(Claimed::may_be_rounded)
        {
            budget.spend(100 * mixed.points.len() as u64)?;
            let exact = |k: usize| mixed.profile(&mixed.points[k]);
            place = (0..found.len())
                .find(|&k| !found[k] && entry.claimed.iter().zip(exact(k)).all(|(c, mix)| c.is_rounding_of(mix)));
            rounded = place.map(|k| exact(k).cloned().collect()).or(rounded);
        }
        place.inspect(|&place| found[place] = true);
    }
    Ok((found, rounded))
}

pub fn missing_text(missing: impl Iterator<Item = impl Into<Line>>, count: Int) -> Line {
    let mut named: Vec<Line> = missing.take(NAMED).map(Into::into).collect();
    if count > Int::from(named.len()) {
        named.push(format!("{} more", &count - named.len()).into());
    }
    let all = Line::series(named, "and");
    if count == Int::ONE {
        sentence!("Nothing here is wrong, but {all} is missing.", all)
    } else {
        sentence!("Nothing here is wrong, but {all} are missing.", all)
    }
}
