//! The claim `path`: the actions that are taken in some subgame-perfect equilibrium, in the order of play.

use itertools::Itertools;

use super::Examination;
use crate::algebra::Real;
use crate::diagnostic::{Error, Result};
use crate::document::{Line, typed};
use crate::extensive::stages::engine::{Choices, Entry, Piece, Variable, graph};
use crate::extensive::stages::render::setting;
use crate::extensive::stages::report::literal;
use crate::formula::{Scope, Text, Value};
use crate::input::labels::from_label;
use crate::input::toml::{Data, Item};
use crate::marking::{Finding, Written, number, quoted, sentence};
use crate::region::{Case, Path, Region};
use crate::sort::Sort;
use crate::strategic::claims::phrases::with_symbols;
use crate::strategic::claims::sample;

/// The most actions that a reason lists.
const NAMED_CHOICES: usize = 10;

/// One entry of a claimed path, with the place of its variable if the sheet names that.
struct Step {
    place: Option<usize>,
    item: Item,
}

/// The entries of every variable, or the rest of a sentence on why the steps are no way to play.
type Walk = Result<Vec<Entry>, Line>;

impl Examination<'_, '_> {
    pub(super) fn path(&self, item: &Item) -> Result<Finding> {
        let game = self.solved.game;
        let space = self.space();
        let steps = self.steps(item)?;
        let outcomes: Vec<Piece> = self.solved.outcomes.iter().map(|piece| graph(game, piece.clone(), 0)).collect();
        for part in &self.own.domain {
            for Case { region, value } in space.explore(part, |path| self.walk(path, &steps))? {
                let finding = match value {
                    Err(reason) => {
                        let reason = with_symbols(space, &sample(space, &region)?, reason);
                        let hint = "This is not a way to play the game. List each action taken, in order.";
                        Finding { is_unclear: true, ..Finding::wrong(reason, hint) }
                    }
                    Ok(entries) => {
                        let claimed = graph(game, Case { region, value: entries }, 0);
                        let alike = outcomes.iter().filter(|outcome| outcome.value == claimed.value);
                        let alike: Vec<Region> = alike.map(|outcome| outcome.region.clone()).collect();
                        let Some(wrong) = space.outside(&claimed.region, &alike)? else { continue };
                        self.refutation(&claimed.value, &sample(space, &wrong)?, &outcomes)?
                    }
                };
                return Ok(self.rounding(&steps).unwrap_or(finding));
            }
        }
        Ok(Finding::correct("Some subgame-perfect equilibrium follows this path."))
    }

    fn steps(&self, item: &Item) -> Result<Vec<Step>> {
        let variables = &self.solved.game.variables;
        let place_of = |name: &str| variables.iter().position(|variable| variable.name == name.trim());
        let mut steps = Vec::new();
        if let Data::Table(table) = &item.data {
            for (name, item) in table.entries() {
                let unknown = || Error::input(format!("there is no variable `{}`", name.as_str())).at(name.span());
                steps.push(Step { place: Some(place_of(name.as_str()).ok_or_else(unknown)?), item: item.clone() });
            }
        } else {
            let items = item.one_or_many().iter().flat_map(|item| self.by_stage(item));
            steps.extend(items.map(|item| Step { place: None, item: item.clone() }));
        }
        // `p1 = p2 = 1` gives both.
        let named = |item: &Item| {
            let text = item.as_text().ok()?;
            let (name, value) = text.as_str().split_once('=')?;
            let value = text.slice(text.as_str().len() - value.trim_start().len()..text.as_str().len());
            Some((place_of(name)?, Item { span: item.span.clone(), data: Data::String(value) }))
        };
        for Step { place, mut item } in std::mem::take(&mut steps) {
            let mut places = Vec::from_iter(place);
            while let Some((place, value)) = named(&item) {
                places.push(place);
                item = value;
            }
            match places[..] {
                [] => steps.push(Step { place: None, item }),
                _ => steps.extend(places.into_iter().map(|place| Step { place: Some(place), item: item.clone() })),
            }
        }
        if steps.iter().all(|step| step.place.is_some()) {
            steps.order_by_key(|step| step.place);
        }
        Ok(steps)
    }

    /// The entries of a bracket that holds one stage's real actions, as in `(0, 1), (1, 1)`.
    fn by_stage<'i>(&self, item: &'i Item) -> &'i [Item] {
        let game = self.solved.game;
        let entries = item.one_or_many();
        let mut stages = game.stages.iter().map(|stage| &game.variables[stage.variables.clone()]);
        let fits = stages.any(|own| own.len() > 1 && own.len() == entries.len() && own.iter().all(Variable::is_real));
        if fits { entries } else { std::slice::from_ref(item) }
    }

    /// Plays the steps through the stages.
    fn walk(&self, path: &mut Path, steps: &[Step]) -> Result<Walk> {
        let game = self.solved.game;
        let mut evaluator = self.own.evaluator();
        let mut entries = Vec::new();
        let mut steps = steps.iter();
        // A later action may be given as a reply to the earlier ones.
        let mut scope = self.scope.clone();
        for (number, stage) in game.stages.iter().enumerate() {
            let Some(options) = evaluator.choices(path, number, &entries)? else {
                entries.resize(stage.variables.end, Entry::Skipped);
                continue;
            };
            for (place, choices) in stage.variables.clone().zip(&options) {
                let name = typed(&game.variables[place].name);
                let Some(step) = steps.next().filter(|step| step.place.is_none_or(|named| named == place)) else {
                    return Ok(Err(sentence!("play comes to {name}, and the path gives no action for it.", name)));
                };
                match (self.entry(path, &scope, &step.item, choices)?, choices) {
                    (Some(entry), _) => entries.push(entry),
                    (None, Choices::Listed(actions)) if actions.len() <= NAMED_CHOICES => {
                        let choices = Line::series(actions.iter().map(Value::to_string), "or");
                        return Ok(Err(sentence!("{name} must be {choices} there.", name, choices)));
                    }
                    _ => return Ok(Err(sentence!("the action given for {name} is not allowed there.", name))),
                }
                if let Some(Entry::Real(action)) = entries.last() {
                    scope = scope.with_constant(&game.variables[place].name, action.clone().into());
                }
            }
        }
        Ok(if steps.next().is_none() { Ok(entries) } else { Err("the game ends before the path does.".into()) })
    }

    /// `None` if the item is none of the choices.
    fn entry(&self, path: &mut Path, scope: &Scope, item: &Item, choices: &Choices) -> Result<Option<Entry>> {
        match choices {
            Choices::Listed(actions) => Ok(self.listed(item, actions).map(Entry::Listed)),
            Choices::Interval(interval) => {
                let Some(action) = path.number(&number(scope, &item.as_formula()?)?, &[])? else {
                    return Ok(None);
                };
                let allowed = interval.around(&action);
                let is_allowed = !allowed.is_contradictory() && path.satisfies_all(allowed.conditions())?;
                Ok(is_allowed.then_some(Entry::Real(action)))
            }
        }
    }

    fn listed(&self, item: &Item, actions: &[Value]) -> Option<Value> {
        let label = item.as_text().ok().map(Text::as_str).map(str::trim);
        let readings = [label.map(from_label), item.value(&self.scope).ok()];
        let exact = readings.into_iter().flatten().find(|value| actions.contains(value));
        let is_alike =
            |action: &&Value| label.is_some_and(|label| label.to_lowercase() == action.to_string().to_lowercase());
        exact.or_else(|| actions.iter().filter(is_alike).exactly_one().ok().cloned())
    }

    /// The finding on steps that are an outcome with its numbers rounded.
    fn rounding(&self, steps: &[Step]) -> Option<Finding> {
        let space = self.space();
        let is_rounding = |(step, (place, entry)): (&Step, (usize, &Entry))| {
            step.place.is_none_or(|named| named == place)
                && match entry {
                    Entry::Listed(value) => self.listed(&step.item, std::slice::from_ref(value)).is_some(),
                    Entry::Real(value) => (Written::read(&step.item, &self.scope, space.budget()).ok())
                        .zip(space.number(value))
                        .is_some_and(|(written, exact)| written.is_rounding_of(&exact)),
                    Entry::Skipped => false,
                }
        };
        let outcome = self.solved.outcomes.iter().find(|outcome| {
            let taken = || outcome.value.iter().enumerate().filter(|(_, entry)| **entry != Entry::Skipped);
            outcome.region.is_everything()
                && taken().count() == steps.len()
                && steps.iter().zip(taken()).all(is_rounding)
        })?;
        Some(Finding::rounded(self.describe(&outcome.value, 0, &vec![Real::from(0); space.names().len()])))
    }

    /// The entries from a place on, at a point.
    pub(super) fn describe(&self, entries: &[Entry], from: usize, point: &[Real]) -> Line {
        let space = self.space();
        let written = |(entry, variable): (&Entry, &Variable)| match entry {
            Entry::Skipped => None,
            Entry::Listed(value) => Some(setting(&variable.name, value)),
            Entry::Real(value) => Some(
                typed(format!("{} = {}", variable.name, space.formula(&space.exactly_at(value, point).ok()??))).into(),
            ),
        };
        Line::series(entries.iter().zip(&self.solved.game.variables).skip(from).filter_map(written), "and")
    }

    /// A path that holds for all allowed values of the symbols, if the outcomes have one pattern that always occurs.
    pub(super) fn model_path(&self) -> Result<Option<String>> {
        let game = self.solved.game;
        let space = self.space();
        let pattern = |piece: &Piece| graph(game, piece.clone(), 0).value;
        for shape in self.solved.outcomes.iter().map(pattern) {
            let mut cases: Vec<Piece> = Vec::new();
            for outcome in self.solved.outcomes.iter().filter(|outcome| pattern(outcome) == shape) {
                let Some(outcome) = self.without_free_entries(outcome)? else { continue };
                let taken: Vec<Region> = cases.iter().map(|case| case.region.clone()).collect();
                let parts = space.subtract(&outcome.region, &taken)?;
                cases.extend(parts.into_iter().map(|region| Case { region, value: outcome.value.clone() }));
            }
            if space
                .excess(&self.own.domain, &cases.iter().map(|case| case.region.clone()).collect::<Vec<_>>())?
                .is_some()
            {
                continue;
            }
            let mut written = Vec::new();
            for (place, entry) in shape.iter().enumerate() {
                let formula = |case: &Piece| match &case.value[place] {
                    Entry::Real(value) => Some(Case { region: case.region.clone(), value: value.clone() }),
                    _ => None,
                };
                written.push(match entry {
                    Entry::Skipped => continue,
                    Entry::Listed(Value::Label(label)) => quoted(label),
                    Entry::Listed(value) => quoted(literal(value)),
                    Entry::Real(_) => {
                        quoted(space.piecewise(&space.merge_formulas(cases.iter().filter_map(formula).collect())?)?)
                    }
                });
            }
            return Ok(Some(format!("[{}]", written.join(", "))));
        }
        Ok(None)
    }

    /// An outcome as it is, or without symbols one point of it.
    fn without_free_entries(&self, outcome: &Piece) -> Result<Option<Piece>> {
        let space = self.space();
        if self.solved.game.free(&outcome.value, 0).is_empty() {
            return Ok(Some(outcome.clone()));
        }
        if space.symbol_count() > 0 {
            return Ok(None);
        }
        let point = sample(space, &outcome.region)?;
        let fixed = |entry: &Entry| match entry {
            Entry::Real(value) => Some(Entry::Real(space.express(&space.value_at(value, &point)?)?.into())),
            _ => Some(entry.clone()),
        };
        let entries: Option<Vec<Entry>> = outcome.value.iter().map(fixed).collect();
        Ok(entries.map(|value| Case { region: Region::default(), value }))
    }
}
