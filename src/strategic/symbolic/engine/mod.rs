//! Finite games whose payoffs hold symbols: every answer comes with the values of the symbols for which it holds.

mod dominance;
mod leader;
mod mixed;
mod pure;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::algebra::RatFn;
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::formula::{Formula, Value};
use crate::limits::{Budget, Stop};
use crate::region::{Case, Domain, Evaluation, Path, Region, Space};
use crate::strategic::finite::engine::{Game, Payoff, next_profile, profile_index, symmetry};

pub use dominance::{Elimination, Removal};
pub use mixed::{Extreme, Mixed, TwoByTwo};
pub use pure::{PureEquilibrium, Reply};

/// A game together with the values that its symbols may take.
#[derive(Clone)]
pub struct Model<'a> {
    pub game: &'a Game,
    pub shape: Vec<usize>,
    pub space: Space,
    /// Disjoint parts, within the space's context.
    pub domain: Vec<Region>,
    /// What had to be assumed for every payoff to have a value, if one region says it.
    pub implicit: Region,
    /// Set if profiles that are rearrangements of one another are treated as one.
    pub symmetric: bool,
    /// Everyone's payoff by profile, where one formula of the symbols gives it on the whole domain.
    pub uniform: Arc<FxHashMap<Vec<usize>, Vec<Option<RatFn>>>>,
}

/// The most payoffs that are kept, to spare their evaluation in every case.
const KEPT_PAYOFFS: usize = 10_000;

/// Symmetric games with fewer players read better with each profile listed.
const MULTISET: usize = 3;

impl<'a> Model<'a> {
    /// Looks at no payoff, so it suits questions about one profile of a game of any size.
    pub fn assumed(game: &'a Game, budget: &Budget) -> Result<Model<'a>> {
        let Domain { space, parts } = Space::new(&game.symbols.names, &[], budget).domain(&game.symbols)?;
        let symmetric = game.players.len() >= MULTISET && game.is_symmetric_by_formula();
        Ok(Model {
            game,
            shape: game.shape(),
            space,
            domain: parts,
            implicit: Region::default(),
            symmetric,
            uniform: Arc::default(),
        })
    }

    /// Also leaves out the values of the symbols at which some payoff is undefined.
    pub fn new(game: &'a Game, budget: &Budget) -> Result<Model<'a>> {
        let mut model = Model::assumed(game, budget)?;
        let mut undefined: Vec<Region> = Vec::new();
        let mut uniform = FxHashMap::default();
        let is_plain = |payoff: &RatFn| payoff.variables().iter().all(|&var| var < game.symbols.names.len());
        for profile in model.profiles()? {
            let mut payoffs = vec![None; profile.len()];
            for player in
                model.distinct_players(&profile).filter(|&p| !matches!(game.players[p].payoff, Payoff::Table(_)))
            {
                let cases = model.explore(|path| model.try_payoff(path, player, &profile))?;
                if let [first, rest @ ..] = &cases[..]
                    && rest.iter().all(|case| case.value == first.value)
                {
                    payoffs[player] = first.value.clone().filter(is_plain);
                }
                for case in cases.into_iter().filter(|case| case.value.is_none()) {
                    if !undefined.contains(&case.region) {
                        undefined.push(case.region);
                    }
                }
            }
            if uniform.len() < KEPT_PAYOFFS / profile.len() {
                uniform.insert(profile, payoffs);
            }
        }
        model.uniform = Arc::new(uniform);
        if !undefined.is_empty() {
            model.exclude(&undefined)?;
        }
        Ok(model)
    }

    fn exclude(&mut self, undefined: &[Region]) -> Result<()> {
        let parts = self.domain.iter().map(|part| self.space.subtract(part, undefined));
        self.domain = parts.collect::<Result<Vec<_>, _>>()?.concat();
        match &self.space.simplify(self.domain.clone())?[..] {
            [] => return Err(Error::input("at every allowed value of the symbols, some payoff is undefined")),
            [only] => (self.space, self.implicit) = (self.space.within(only), only.clone()),
            _ => return Ok(()),
        }
        self.domain = vec![Region::default()];
        Ok(())
    }

    /// The same model under another budget, leaving this one as it is.
    pub fn fork(&self, budget: &Budget) -> Model<'a> {
        Model { space: self.space.fork(budget), ..self.clone() }
    }

    pub fn budget(&self) -> &Budget {
        self.space.budget()
    }

    /// Every profile, or in a symmetric game, those whose actions do not fall.
    pub fn profiles(&self) -> Result<impl Iterator<Item = Vec<usize>> + use<>> {
        if self.symmetric {
            symmetry::multiset_count(self.game, self.budget())?;
        } else {
            self.game.profile_count(self.budget())?;
        }
        Ok(profiles(self.shape.clone(), self.symmetric.then_some(0)))
    }

    /// The profiles that a player can face, with her own action 0. In a symmetric game, player 1 stands for all.
    pub fn situations(&self, player: usize) -> impl Iterator<Item = Vec<usize>> + use<> {
        let mut shape = self.shape.clone();
        shape[player] = 1;
        profiles(shape, self.symmetric.then_some(1))
    }

    /// The players, leaving out any whom symmetry makes a copy of the one before.
    pub fn distinct_players<'p>(&self, profile: &'p [usize]) -> impl Iterator<Item = usize> + Clone + use<'p> {
        let symmetric = self.symmetric;
        (0..profile.len()).filter(move |&player| !symmetric || player == 0 || profile[player] != profile[player - 1])
    }

    /// Splits the domain into the cases in which `compute` takes one course.
    pub fn explore<T>(&self, mut compute: impl FnMut(&mut Path) -> Result<T>) -> Result<Vec<Case<T>>> {
        let mut cases = Vec::new();
        for part in &self.domain {
            cases.extend(self.space.explore(part, &mut compute)?);
        }
        Ok(cases)
    }

    /// The parts of the domain on which `test` passes.
    pub fn select(&self, test: impl FnMut(&mut Path) -> Result<bool>) -> Result<Vec<Region>> {
        Ok(self.explore(test)?.into_iter().filter(|case| case.value).map(|case| case.region).collect())
    }

    /// The merged cases in which `compute` gives something, no two of which overlap.
    pub fn cases<T: Clone>(
        &self,
        compute: impl FnMut(&mut Path) -> Result<Option<T>>,
        agreement: impl Fn(&T, &T) -> Option<Region>,
    ) -> Result<Vec<Case<T>>> {
        let found = self
            .explore(compute)?
            .into_iter()
            .filter_map(|Case { region, value }| Some(Case { region, value: value? }));
        Ok(self.merged(found.collect(), agreement)?)
    }

    fn merged<T: Clone>(
        &self,
        cases: Vec<Case<T>>,
        agreement: impl Fn(&T, &T) -> Option<Region>,
    ) -> Result<Vec<Case<T>>, Stop> {
        let mut disjoint: Vec<Case<T>> = Vec::new();
        for Case { region, value } in self.space.merge(cases, agreement)? {
            let mut earlier = Vec::new();
            for case in &disjoint {
                earlier.extend((!self.space.is_empty(&region.intersect(&case.region))?).then(|| case.region.clone()));
            }
            for part in self.space.subtract(&region, &earlier)? {
                disjoint
                    .extend(self.space.tidy(&part)?.into_iter().map(|region| Case { region, value: value.clone() }));
            }
        }
        Ok(disjoint)
    }

    /// Where in the domain none of the regions holds.
    pub fn elsewhere(&self, regions: &[Region]) -> Result<Vec<Region>, Stop> {
        let parts = self.domain.iter().map(|part| self.space.subtract(part, regions));
        self.space.simplify(parts.collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// The value of a formula of the actions, or `None` where it is undefined.
    pub fn evaluate(&self, path: &mut Path, formula: &Formula, inputs: &[Value]) -> Result<Option<RatFn>> {
        self.budget().spend(300)?;
        match path.evaluate_values(formula, inputs)? {
            Evaluation::Value(value) => self.space.term(&value, formula.span()).map(Some),
            Evaluation::Undefined(..) => Ok(None),
        }
    }

    fn try_payoff(&self, path: &mut Path, player: usize, profile: &[usize]) -> Result<Option<RatFn>> {
        if let Some(payoff) = self.uniform.get(profile).and_then(|payoffs| payoffs[player].clone()) {
            self.budget().spend(30)?;
            return Ok(Some(payoff));
        }
        let own = &self.game.players[player];
        let value = match &own.payoff {
            Payoff::Table(table) => {
                self.budget().spend(30)?;
                Ok(Some(table[(profile[0], profile_index(&self.shape[1..], &profile[1..]))].clone().into()))
            }
            Payoff::Cells(cells) => self.evaluate(path, &cells[profile_index(&self.shape, profile)], &[]),
            Payoff::Formula(formula) => self.evaluate(path, formula, &self.game.actions_at(profile)),
        };
        value.map_err(|error| match error.kind() {
            ErrorKind::Input => error.with_help(self.undefined_at(player, profile)),
            _ => error,
        })
    }

    pub fn payoff(&self, path: &mut Path, player: usize, profile: &[usize]) -> Result<RatFn> {
        let undefined = || Error::unsupported(self.undefined_at(player, profile) + " for some values of the symbols");
        self.try_payoff(path, player, profile)?.ok_or_else(undefined)
    }

    fn undefined_at(&self, player: usize, profile: &[usize]) -> String {
        let actions = Value::List(self.game.actions_at(profile).into());
        format!("the payoff of {} is undefined at the profile {actions}", self.game.players[player].name)
    }

    /// What a player gets by playing `action` while the others keep to `profile`.
    pub fn payoff_from(&self, path: &mut Path, player: usize, action: usize, profile: &[usize]) -> Result<RatFn> {
        let mut changed = profile.to_vec();
        changed[player] = action;
        self.payoff(path, player, &changed)
    }

    pub fn payoffs(&self, path: &mut Path, profile: &[usize]) -> Result<Vec<RatFn>> {
        (0..profile.len()).map(|player| self.payoff(path, player, profile)).collect()
    }

    /// One player's payoff at a profile, by cases.
    pub fn payoff_cases(&self, player: usize, profile: &[usize]) -> Result<Vec<Case<RatFn>>> {
        let cases = self.explore(|path| self.payoff(path, player, profile))?;
        if cases.iter().all(|case| case.value == cases[0].value) {
            return Ok(vec![Case { region: Region::default(), value: cases[0].value.clone() }]);
        }
        Ok(self.space.merge_formulas(cases)?)
    }
}

/// Every profile in order, or only those in which the actions from `sorted_from` on do not fall.
fn profiles(shape: Vec<usize>, sorted_from: Option<usize>) -> impl Iterator<Item = Vec<usize>> {
    std::iter::successors(Some(vec![0; shape.len()]), move |profile| {
        let mut next = profile.clone();
        next_profile(&shape, &mut next).then_some(())?;
        for place in sorted_from.map_or(0..0, |first| first + 1..next.len()) {
            next[place] = next[place].max(next[place - 1]);
        }
        Some(next)
    })
}
