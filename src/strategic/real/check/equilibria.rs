//! Claims about the equilibria of a game with real actions.

use super::ContinuousJudge;
use super::reading::{Claimed, Reader};
use crate::algebra::{RatFn, Real, Relation};
use crate::diagnostic::{Error, Result};
use crate::document::{Line, typed};
use crate::formula::{Text, Value};
use crate::input::toml::Item;
use crate::limits::Budget;
use crate::marking::{Finding, Verdict, Written, condition, sentence};
use crate::region::{Case, Point, Region, compare};
use crate::strategic::claims::phrases::with_symbols;
use crate::strategic::claims::{Demands, Profile, Regime, is_met};
use crate::strategic::real::engine::{Piece, equilibrium_within};

impl ContinuousJudge<'_> {
    pub(super) fn equilibrium(&self, profile: &Profile, demands: Demands, budget: &Budget) -> Result<Finding> {
        let mut reader = self.reader(budget)?;
        let mut claimed = Claimed::default();
        reader.profile(profile, &reader.setting.domain, &mut claimed)?;
        let mut solved = None;
        if claimed.regions.iter().any(|region| !reader.piece(region).is_point(reader.space())) {
            let equilibria;
            (reader, equilibria) = self.solved_reader(budget)?;
            claimed = Claimed::default();
            reader.profile(profile, &reader.setting.domain, &mut claimed)?;
            solved = Some(equilibria);
        }
        let is_symmetric =
            demands.symmetric && reader.space().excess(&claimed.regions, &[reader.diagonal()])?.is_none();
        let accept = |finding| demands.unmet(false, is_symmetric).unwrap_or(finding);
        let Some(fault) = reader.fault(&claimed, solved)? else {
            return Ok(accept(Finding::correct(format!("No player gains by changing action{}.", reader.generality()))));
        };
        let Some(ranges) = reader.roundings(profile) else { return Ok(fault) };
        if reader.setting.is_curved {
            let (reader, equilibria) = self.solved_reader(budget)?;
            let exact = reader.unrounded(profile, equilibria)?;
            return Ok(exact.map_or(fault, |exact| accept(Finding::rounded(reader.written(&exact)))));
        }
        Ok(equilibrium_within(&reader.setting, &ranges)?
            .map_or(fault, |exact| accept(Finding::rounded(reader.written(&exact)))))
    }

    pub(super) fn listed(&self, regimes: &[Regime], budget: &Budget) -> Result<Finding> {
        let (reader, equilibria) = self.solved_reader(budget)?;
        let mut claimed = Claimed::default();
        let mut rounded = Vec::new();
        for regime in regimes {
            let within = reader.within(regime.when.as_ref())?;
            for profile in &regime.profiles {
                let mut own = Claimed::default();
                reader.profile(profile, &within, &mut own)?;
                if let Some(exact) = reader.unrounded(profile, equilibria)?
                    && reader.space().excess(&own.regions, equilibria)?.is_some()
                {
                    let entries = reader.pinned(&exact)?.1;
                    own.regions = vec![
                        reader.unknowns.iter().zip(&entries).map(|(x, at)| compare(x, Relation::Eq, at)).collect(),
                    ];
                    rounded.push(reader.written(&exact));
                }
                claimed.regions.extend(own.regions);
                claimed.undefined.extend(own.undefined);
            }
        }
        let finding = reader.exactly(&claimed, equilibria)?;
        Ok(if finding.verdict == Verdict::Correct && !rounded.is_empty() {
            Finding::rounded(Line::join(rounded, ", "))
        } else {
            finding
        })
    }

    pub(super) fn region(&self, text: &Text, budget: &Budget) -> Result<Finding> {
        let (reader, equilibria) = self.solved_reader(budget)?;
        let regions = reader.truth(&condition(&reader.scope, text)?, &reader.everywhere())?;
        reader.exactly(&Claimed { regions, undefined: Vec::new() }, equilibria)
    }

    pub(super) fn always(&self, text: &Text, budget: &Budget) -> Result<Finding> {
        let (reader, equilibria) = self.solved_reader(budget)?;
        let space = reader.space();
        let condition = condition(&reader.scope, text)?;
        for piece in equilibria.iter().map(|region| reader.piece(region)) {
            let inputs: Vec<Value> = piece.profile.iter().cloned().map(Value::from).collect();
            let failures = space.select(&piece.when, |path| is_met(path, &condition, &inputs).map(|truth| !truth))?;
            if let Some(failure) = failures.first() {
                let point = reader.sample(&failure.intersect(&piece.region))?;
                let reason = sentence!("this fails in the equilibrium {profile}.", profile = reader.written(&point));
                let hint = "Test it on every equilibrium, corner solutions and borderline cases included.";
                return Ok(Finding::wrong(with_symbols(space, &point, reason), hint));
            }
        }
        Ok(Finding::correct(match equilibria {
            [] => "There is no pure equilibrium, so nothing can break this.".to_owned(),
            _ => format!("This holds in every pure equilibrium{}.", reader.generality()),
        }))
    }

    pub(super) fn value(&self, item: &Item, budget: &Budget) -> Result<Finding> {
        let (reader, _) = self.solved_reader(budget)?;
        let space = reader.space();
        let formula = crate::marking::number(&reader.scope.with_inputs(&[""; 0]), &item.as_formula()?)?;
        for Case { region, value } in self.game_value(&reader)? {
            let differs = |path: &mut crate::region::Path| match path.number(&formula, &[])? {
                Some(claimed) => Ok::<_, Error>(path.holds(&(&claimed - &value), Relation::Ne)?),
                None => Ok(true),
            };
            let Some(failure) = space.select(&region, differs)?.into_iter().next() else { continue };
            let point = reader.sample(&failure)?;
            let exact =
                space.exactly_at(&value, &point)?.and_then(|it| space.standing_for(&it)).unwrap_or_else(|| 0.into());
            if reader.decimals(std::slice::from_ref(item)).is_some_and(|written| written[0].is_rounding_of(&exact)) {
                return Ok(Finding::rounded(typed(space.show(&exact))));
            }
            let name = &self.game.players[0].name;
            let profile = reader.written(&point);
            let reason =
                sentence!("the equilibrium {profile} gives {name} {exact}.", profile, name, exact = space.show(&exact));
            return Ok(Finding::wrong(
                with_symbols(space, &point, reason),
                format!("Find an equilibrium, and what {name} gets in it."),
            ));
        }
        Ok(Finding::correct(format!("That is what {} gets in every equilibrium.", self.game.players[0].name)))
    }

    /// The first player's payoff on the equilibria of a constant-sum game.
    pub(super) fn game_value(&self, reader: &Reader) -> Result<Vec<Case<RatFn>>> {
        let space = reader.space();
        let payoffs = &self.model()?.payoffs;
        let equilibria = self.equilibria()?;
        let no_value = || Error::input("only a game of two players whose payoffs have a constant sum has a value");
        let [first, second] = &payoffs[..] else { return Err(no_value()) };
        let mut total = None;
        for (a, b) in first.iter().flat_map(|a| second.iter().map(move |b| (a, b))) {
            for region in space.tidy(&a.region.intersect(&b.region))? {
                let sum = &a.value + &b.value;
                let total = total.get_or_insert_with(|| space.restricted(&sum, &region));
                if space.has_actions(total.numer()) || !space.implies(&region, &compare(&sum, Relation::Eq, total))? {
                    return Err(no_value());
                }
            }
        }
        let settled = space.symbol_values(equilibria)?.unwrap_or_default();
        if space.excess(&reader.setting.domain, &settled)?.is_some() {
            return Err(Error::unsupported("without a pure equilibrium, the value would need mixed strategies"));
        }
        let cases = equilibria.iter().flat_map(|region| first.iter().map(move |cell| (region, cell)));
        Ok(cases
            .map(|(region, cell)| Case {
                region: region.intersect(&cell.region),
                value: space.restricted(&cell.value, region),
            })
            .collect())
    }
}

impl Reader<'_> {
    pub fn piece(&self, region: &Region) -> Piece {
        Piece::new(self.setting.game, self.space(), region.clone())
    }

    pub fn generality(&self) -> &'static str {
        if self.space().symbol_count() == 0 { "" } else { ", for all allowed values of the symbols" }
    }

    /// The finding if something claimed is no equilibrium. Without `equilibria`, every piece must be a point.
    fn fault(&self, claimed: &Claimed, equilibria: Option<&[Region]>) -> Result<Option<Finding>> {
        if let Some(gap) = claimed.undefined.first() {
            let reason = with_symbols(self.space(), &self.sample(gap)?, "one of the formulas has no value.");
            return Ok(Some(Finding::wrong(reason, "Check when a denominator is zero, or a square root is not real.")));
        }
        for region in &claimed.regions {
            let unstable = match equilibria {
                Some(equilibria) => self.space().outside(region, equilibria)?,
                None => self.unstable_part(&self.piece(region))?,
            };
            if let Some(unstable) = unstable {
                return self.refute(&self.sample(&unstable)?).map(Some);
            }
        }
        Ok(None)
    }

    /// Whether what is claimed is all the equilibria and nothing else.
    fn exactly(&self, claimed: &Claimed, equilibria: &[Region]) -> Result<Finding> {
        if let Some(fault) = self.fault(claimed, Some(equilibria))? {
            return Ok(fault);
        }
        for region in equilibria {
            if let Some(missing) = self.space().outside(region, &claimed.regions)? {
                return self.missing(&self.sample(&missing)?, region, claimed.regions.is_empty());
            }
        }
        Ok(Finding::correct(match equilibria {
            [] => "There is indeed no pure equilibrium.".to_owned(),
            _ => format!("These are exactly the pure equilibria{}.", self.generality()),
        }))
    }

    fn missing(&self, point: &[Real], region: &Region, claims_none: bool) -> Result<Finding> {
        let (game, space) = (self.setting.game, self.space());
        let profile = self.written(point);
        if claims_none {
            let reason = with_symbols(
                space,
                point,
                sentence!("the profile {profile} is an equilibrium, and it is missing.", profile),
            );
            return Ok(Finding::incomplete(reason, "There is an equilibrium. Look for where the best responses meet."));
        }
        let reason = with_symbols(space, point, sentence!("the profile {profile} is an equilibrium too.", profile));
        let is_corner = game.players.iter().zip(self.actions(point)).any(|(player, action)| {
            player.interval.ends().any(|end| space.value_at(end, point).as_ref() == Some(action))
        });
        Ok(if !self.piece(region).is_point(space) {
            let hint = "Something is missing. Look for profiles at which a player is indifferent over a whole range.";
            let conditions = Line::join(crate::region::chained(&space.clauses(region)).iter().map(typed), " and ");
            Finding::incomplete(reason, hint).noting(sentence!("So is every profile with {conditions}.", conditions))
        } else if is_corner {
            Finding::incomplete(reason, "Something is missing. Look at the ends of the intervals.")
                .noting("A corner solution is missed.")
        } else {
            Finding::incomplete(reason, "Something is missing. Look for every place where the best responses meet.")
        })
    }

    /// The numbers as written, if some of them may have been rounded.
    pub fn decimals(&self, items: &[Item]) -> Option<Vec<Written>> {
        let read = |item| Written::read(item, &self.scope, self.space().budget()).ok();
        let written: Vec<Written> = items.iter().map(read).collect::<Option<_>>()?;
        (self.space().symbol_count() == 0 && written.iter().any(|number| number.places.is_some())).then_some(written)
    }

    /// Where `action` would be written as `number`, give or take how halves are rounded.
    pub fn rounds_to(&self, action: &RatFn, number: &Written) -> Option<Region> {
        let written = RatFn::from(self.space().express(&number.value)?);
        let error = RatFn::from(number.tolerance());
        Some(
            [compare(action, Relation::Ge, &(&written - &error)), compare(action, Relation::Le, &(&written + &error))]
                .into_iter()
                .collect(),
        )
    }

    /// For each entry of a profile written in decimals, the actions that round to it.
    fn roundings(&self, profile: &Profile) -> Option<Vec<Region>> {
        let written = self.decimals(&profile.entries)?;
        self.unknowns.iter().zip(&written).map(|(action, number)| self.rounds_to(action, number)).collect()
    }

    /// An equilibrium that rounds to the profile.
    fn unrounded(&self, profile: &Profile, equilibria: &[Region]) -> Result<Option<Point>> {
        let Some(sides) = self.roundings(profile) else { return Ok(None) };
        let near = sides.iter().fold(Region::default(), |near, side| near.intersect(side));
        Ok(equilibria
            .iter()
            .map(|region| self.space().witness(&region.intersect(&near)))
            .find_map(Result::transpose)
            .transpose()?)
    }
}
