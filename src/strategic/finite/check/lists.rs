//! Claims that list every equilibrium.

use rustc_hash::{FxHashMap, FxHashSet};

use super::reading::Claimed;
use super::{FiniteJudge, Halt, Step, joined, require_whole};
use crate::document::series;
use crate::formula::Value;
use crate::input::toml::Item;
use crate::limits::Budget;
use crate::marking::{Finding, Verdict};
use crate::num::Int;
use crate::strategic::finite::engine::regret::Mix;
use crate::strategic::finite::report::Mixed;

/// The most missing equilibria that are named.
const NAMED: usize = 4;

const CASE_KEYS: [&str; 3] = ["when", "equilibrium", "equilibria"];

/// A profile on a sheet that is an equilibrium.
struct Listed {
    claimed: Vec<Claimed>,
    exact: Vec<Mix>,
    is_rounded: bool,
}

impl FiniteJudge<'_> {
    pub(super) fn pure_equilibria(&self, item: &Item, budget: &Budget) -> Step<Finding> {
        let mut listed = FxHashSet::default();
        for Listed { exact, .. } in self.confirm_each(item, budget)? {
            if exact.iter().any(|mix| mix.len() > 1) {
                let reason = format!("{} is not pure: a player mixes in it.", self.profile_text(&exact));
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
            0 => "The game has no pure equilibrium.".into(),
            1 => "This is the only pure equilibrium.".into(),
            count => format!("These are all {count} pure equilibria."),
        }))
    }

    pub(super) fn equilibria(&self, item: &Item, budget: &Budget) -> Step<Finding> {
        let listed = self.confirm_each(item, budget)?;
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
            let reason = format!("These are equilibria, but so is a whole continuum, which includes {example}.");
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
    fn confirm_each(&self, item: &Item, budget: &Budget) -> Step<Vec<Listed>> {
        let confirm = |entry: &Item| {
            let claimed = self.read_profile(entry, budget)?;
            match self.confirm(&claimed, budget) {
                Ok((exact, is_rounded)) => Ok(Listed { claimed, exact, is_rounded }),
                Err(Halt::Found(mut finding)) if finding.verdict == Verdict::Wrong => {
                    let profile = self.profile_text(&claimed.iter().map(Claimed::mix).collect::<Vec<_>>());
                    finding.reason = format!("{profile} is not an equilibrium. {}", finding.reason).into();
                    finding.hint = format!("Look again at {profile}. {}", finding.hint).into();
                    Err(Halt::Found(finding))
                }
                Err(halt) => Err(halt),
            }
        };
        self.claimed_profiles(item, budget)?.into_iter().map(confirm).collect()
    }

    /// The profiles in a list. An answer by cases counts where its `when` holds at the game's own numbers.
    fn claimed_profiles<'i>(&self, item: &'i Item, budget: &Budget) -> Step<Vec<&'i Item>> {
        let mut profiles = Vec::new();
        for entry in item.as_array()? {
            let cases = entry.as_table().ok().filter(|case| CASE_KEYS.iter().any(|key| case.get(key).is_some()));
            let Some(case) = cases else {
                profiles.push(entry);
                continue;
            };
            case.allow_only(&CASE_KEYS)?;
            let several = case.get("equilibria").map(Item::as_array).transpose()?;
            let single = if several.is_some() { case.get("equilibrium") } else { Some(case.require("equilibrium")?) };
            let truth = |when: &Item| self.game.scope.with_budget(budget).evaluate(&when.as_formula()?);
            if case.get("when").map(truth).transpose()? != Some(Value::Int(0)) {
                profiles.extend(several.into_iter().flatten().chain(single));
            }
        }
        Ok(profiles)
    }

    fn interior_text(&self, mixed: &Mixed, set: &[Vec<usize>; 2]) -> String {
        let side = |player: usize| {
            let corners = set[player].iter().map(|&k| self.strategy_text(player, &mixed.strategies[player][k]));
            let verb = if set[player].len() == 1 { "plays" } else { "may mix" };
            format!("{} {verb} {}", self.name(player), joined(corners, " and "))
        };
        format!("Some are corners of a set whose interior consists of equilibria too: {}, while {}.", side(0), side(1))
    }
}

/// Which extreme equilibria are listed, and an exact profile that was given only rounded.
fn cover(mixed: &Mixed, listed: &[Listed], budget: &Budget) -> Step<(Vec<bool>, Option<Vec<Mix>>)> {
    budget.spend(50 * mixed.points.len() as u64)?;
    let places: FxHashMap<Vec<&Mix>, usize> =
        mixed.points.iter().map(|point| mixed.profile(point).collect()).zip(0..).collect();
    let (mut found, mut rounded) = (vec![false; mixed.points.len()], None);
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

pub fn missing_text(missing: impl Iterator<Item = String>, count: Int) -> String {
    let mut named: Vec<String> = missing.take(NAMED).collect();
    if count > Int::from(named.len()) {
        named.push(format!("{} more", &count - named.len()));
    }
    let all = series(&named, "and", usize::MAX);
    format!("Nothing here is wrong, but {all} {} missing.", if count == Int::ONE { "is" } else { "are" })
}
