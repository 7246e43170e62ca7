//! Sets of profiles with their payoffs, arranged by cases of the symbols.

use super::merging;
use crate::algebra::RatFn;
use crate::diagnostic::Result;
use crate::formula::Formula;
use crate::limits::{Budget, Stop};
use crate::region::{Case, Clause, Region, Space};
use crate::sort::Sort;
use crate::strategic::real::engine::{Piece, Setting};

/// Past this many regimes, it is shorter to give each outcome with its own conditions.
const MAX_REGIMES: usize = 12;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Profile {
    /// An entry that is free is the player's own variable.
    pub profile: Vec<String>,
    pub when: Vec<Clause>,
    pub payoffs: Vec<String>,
    /// The `[let]` names and their values.
    pub values: Vec<(String, String)>,
    /// Whether it is one profile at each value of the symbols.
    pub is_point: bool,
    /// Whether the text leaves out the payoffs.
    pub is_brief: bool,
}

/// All the outcomes for some values of the symbols.
#[derive(Debug, Clone)]
pub struct Regime {
    /// Any one of these lists of conditions.
    pub when: Vec<Vec<Clause>>,
    pub outcomes: Vec<Profile>,
}

#[derive(Debug, Clone, Default)]
pub struct Profiles {
    /// Each outcome once, with all its conditions.
    pub all: Vec<Profile>,
    /// The same by disjoint cases of the symbols. Empty if there is just one case, or there are too many.
    pub regimes: Vec<Regime>,
    /// `all` in fewer pieces, if that can be done.
    pub merged: Option<Vec<Profile>>,
}

impl Profile {
    /// Whether it is a set on which some payoff needs cases of its own.
    pub(super) fn has_cases(&self) -> bool {
        !self.is_point && self.payoffs.iter().any(|payoff| payoff.contains(" else "))
    }
}

impl Profiles {
    /// Describes tidy regions.
    pub(super) fn list(setting: &Setting, regions: &[Region]) -> Result<Profiles> {
        Ok(Profiles { all: describe_all(setting, &setting.space, regions, true)?, ..Profiles::default() })
    }

    /// What the text lists if there are no regimes.
    pub fn shown(&self) -> &[Profile] {
        self.merged.as_ref().unwrap_or(&self.all)
    }

    /// Keeps out of the text those payoffs of a set of profiles that need cases of their own.
    pub(super) fn abridge(&mut self) {
        let in_regimes = self.regimes.iter_mut().flat_map(|regime| &mut regime.outcomes);
        for found in self.all.iter_mut().chain(self.merged.iter_mut().flatten()).chain(in_regimes) {
            found.is_brief = found.has_cases();
        }
    }

    /// Adds the regimes of the same regions. Unless pieces are to be kept `apart`, they are merged where possible.
    pub(super) fn arrange(&mut self, setting: &Setting, regions: &[Region], apart: bool) -> Result<()> {
        let Some(cases) = split(setting, regions)?.filter(|cases| (2..=MAX_REGIMES).contains(&cases.len())) else {
            if !apart && merging::applies(&self.all) {
                self.merged = Some(describe_all(setting, &setting.space, regions, false)?);
            }
            return Ok(());
        };
        let space = &setting.space;
        let mut groups = Vec::<(Vec<Region>, Vec<Profile>)>::new();
        for case in cases {
            let members = narrow(space, case.value.iter().map(|&place| &regions[place]), &case.region)?;
            let outcomes = describe_all(setting, &space.within(&case.region), &members, apart)?;
            match groups.iter_mut().find(|(_, known)| *known == outcomes) {
                Some((parts, _)) => parts.push(case.region),
                None => groups.push((vec![case.region], outcomes)),
            }
        }
        let regime = |(parts, outcomes): (Vec<Region>, _)| {
            let parts = if parts.len() > 1 { space.simplify(parts)? } else { parts };
            Ok(Regime { when: parts.iter().map(|part| space.clauses(part)).collect(), outcomes })
        };
        self.regimes = groups.into_iter().map(regime).collect::<Result<_>>()?;
        Ok(())
    }
}

/// The values of the symbols, split by which of the regions have a point there.
pub(super) fn split(setting: &Setting, regions: &[Region]) -> Result<Option<Vec<Case<Vec<usize>>>>, Stop> {
    let space = &setting.space;
    if space.symbol_count() == 0 {
        return Ok(Some(vec![Case { region: Region::default(), value: (0..regions.len()).collect() }]));
    }
    let projections = regions.iter().map(|region| space.symbol_values(std::slice::from_ref(region)));
    let projections: Option<Vec<_>> = projections.collect::<Result<_, _>>()?;
    projections.map(|projections| space.regimes(&setting.domain, &projections)).transpose()
}

/// The regions as they are within one regime.
pub(super) fn narrow<'a>(
    space: &Space,
    regions: impl Iterator<Item = &'a Region>,
    regime: &Region,
) -> Result<Vec<Region>, Stop> {
    space.within(regime).simplify(regions.map(|region| region.intersect(regime)).collect())
}

fn describe_all(setting: &Setting, space: &Space, regions: &[Region], apart: bool) -> Result<Vec<Profile>> {
    let piece =
        |region: &Region| Case { region: region.clone(), value: Piece::new(setting.game, space, region.clone()) };
    let mut pieces: Vec<_> = regions.iter().map(piece).collect();
    if pieces.iter().all(|piece| piece.value.when.conditions().iter().all(|c| space.has_actions(&c.poly))) {
        space.sort_cases(&mut pieces)?;
    }
    pieces.order_by_key(|piece| !piece.value.is_point(space));
    let profiles: Vec<Profile> =
        pieces.iter().map(|piece| describe(setting, space, &piece.value)).collect::<Result<_>>()?;
    if apart || !merging::applies(&profiles) {
        return Ok(profiles);
    }
    let regions: Vec<&Region> = pieces.iter().map(|piece| &piece.value.when).collect();
    // Merging only changes how the answer reads, so it has a small budget of its own.
    let brief = space.with_budget(&Budget::default().with_quota(Budget::SECOND / 2));
    Ok(merging::merged(&brief, &profiles, &regions).unwrap_or(profiles))
}

pub(super) fn describe(setting: &Setting, space: &Space, piece: &Piece) -> Result<Profile> {
    let game = setting.game;
    let inside = space.within(&piece.when);
    let write = |formula: &Formula| Ok(inside.piecewise(&value_on(&inside, formula, &piece.profile)?)?);
    let payoffs = game.deciders().iter().map(|player| write(&player.payoff)).collect::<Result<_>>()?;
    let mut values = Vec::new();
    for (name, formula) in game.scope.named_values() {
        // A name may stand for a list or a label, which is no part of the answer.
        match write(&formula) {
            Ok(value) if !value.is_empty() && formula.as_constant().is_none() => values.push((name, value)),
            Err(error) if error.stop().is_some() => return Err(error),
            _ => {}
        }
    }
    let entries = piece.profile.iter().take(game.deciders().len());
    let profile = entries.map(|entry| inside.formula(&inside.restricted(entry, inside.context()))).collect();
    Ok(Profile {
        profile,
        when: space.clauses(&piece.when),
        payoffs,
        values,
        is_point: piece.is_point(space),
        is_brief: false,
    })
}

/// A formula's value at a profile, in as few cases of the context as possible.
pub fn value_on(space: &Space, formula: &Formula, profile: &[RatFn]) -> Result<Vec<Case<RatFn>>> {
    let mut cases = space.cases(formula, profile, &Region::default())?;
    cases.iter_mut().for_each(|case| case.value = space.restricted(&case.value, space.context()));
    cases.order_by_key(|case| std::cmp::Reverse(case.value.variables().len()));
    let mut cases = space.merge_formulas(cases)?;
    cases.iter_mut().for_each(|case| case.value = space.restricted(&case.value, &case.region));
    Ok(cases)
}
