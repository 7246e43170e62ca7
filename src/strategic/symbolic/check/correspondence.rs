//! Best responses to mixtures in a 2 x 2 game, with or without symbols.

use crate::algebra::{RatFn, Relation};
use crate::diagnostic::Result;
use crate::document::typed;
use crate::formula::{Text, Value};
use crate::limits::Budget;
use crate::marking::{Finding, condition, sentence};
use crate::region::{Case, Domain, Path, Region, Space, compare};
use crate::strategic::claims::phrases::with_symbols;
use crate::strategic::claims::{self, PROBABILITIES, writing};
use crate::strategic::finite::engine::Game;
use crate::strategic::symbolic::engine::Model;

/// One player's best responses, as a part of the unit square of `p` and `q`.
pub struct Correspondence<'a> {
    model: Model<'a>,
    player: usize,
    probabilities: [RatFn; 2],
}

impl<'a> Correspondence<'a> {
    pub fn new(game: &'a Game, player: usize, budget: &Budget) -> Result<Self> {
        let names = PROBABILITIES.map(String::from);
        let Domain { space, parts } = Space::new(&game.symbols.names, &names, budget).domain(&game.symbols)?;
        let probabilities = [0, 1].map(|player| RatFn::var(game.symbols.names.len() + player));
        let bounds = |p: &RatFn| [compare(p, Relation::Ge, &RatFn::zero()), compare(p, Relation::Le, &RatFn::one())];
        let square: Region = probabilities.iter().flat_map(bounds).collect();
        let model = Model { space: space.within(&square), domain: parts, ..Model::assumed(game, budget)? };
        Ok(Correspondence { model, player, probabilities })
    }

    /// What is wrong with, or missing from, a condition that is said to describe it.
    pub fn flaw(&self, text: &Text) -> Result<Option<Finding>> {
        let Correspondence { model, player, probabilities } = self;
        let space = &model.space;
        let formula = condition(&model.game.scope.with_inputs(&PROBABILITIES).with_budget(model.budget()), text)?;
        let inputs = probabilities.clone().map(Value::from);
        let cases = model.explore(|path| {
            let (is_best, values) = self.is_best(path)?;
            Ok((claims::is_met(path, &formula, &inputs)?, is_best, values))
        })?;
        let slips = cases.iter().filter(|case| case.value.0 != case.value.1);
        let Some(Case { region, value: (is_said, _, values) }) = slips.min_by_key(|case| !case.value.0) else {
            return Ok(None);
        };
        let point = claims::sample(space, region)?;
        let equation = |of: usize| typed(format!("{} = {}", PROBABILITIES[of], point[space.symbol_count() + of]));
        let [own, other] = [*player, 1 - player].map(equation);
        let name = &model.game.players[*player].name;
        if !is_said {
            let rest = sentence!("against {other}, {own} is a best response of {name} too.", other, own, name);
            let hint = format!("Something is missing. Where is {name} indifferent between the two actions?");
            return Ok(Some(Finding::incomplete(with_symbols(space, &point, rest), hint)));
        }
        let [a, b] = values.each_ref().map(|value| space.value_at(value, &point).unwrap_or_else(|| 0.into()));
        let [first, second] = [0, 1].map(|action| model.game.players[*player].actions[action].to_string());
        let rest = sentence!(
            "against {other}, {name} gets {a} from {first} and {b} from {second}, so {own} is not a best response.",
            other,
            name,
            a,
            first,
            b,
            second,
            own
        );
        let hint = format!("Work out what each action gives {name}, in terms of the other's probability.");
        Ok(Some(Finding::wrong(with_symbols(space, &point, rest), hint)))
    }

    /// The right answer, as a value on a sheet.
    pub fn answer(&self) -> Result<String> {
        let space = &self.model.space;
        let graph = space.simplify(self.model.select(|path| Ok(self.is_best(path)?.0))?)?;
        let conditions =
            graph.iter().map(|region| writing::condition(space, region).unwrap_or_else(|| "p >= 0".into()));
        let any = writing::any_of(conditions.map(|condition| format!("({condition})")));
        Ok(writing::list([writing::response_graph(self.player, &any)]))
    }

    /// Whether the player's probability is a best response to the other's, and what each action pays.
    fn is_best(&self, path: &mut Path) -> Result<(bool, [RatFn; 2])> {
        let own = &self.probabilities[self.player];
        let other = &self.probabilities[1 - self.player];
        let mut values = [RatFn::zero(), RatFn::zero()];
        for (action, value) in values.iter_mut().enumerate() {
            let [first, second] = [0, 1].map(|reply| self.model.payoff_from(path, self.player, action, &[reply; 2]));
            *value = &(other * &first?) + &(&(&RatFn::one() - other) * &second?);
        }
        let is_best = match path.compare(&values[0], &values[1])? {
            std::cmp::Ordering::Equal => true,
            std::cmp::Ordering::Greater => path.holds(&(own - &RatFn::one()), Relation::Eq)?,
            std::cmp::Ordering::Less => path.holds(own, Relation::Eq)?,
        };
        Ok((is_best, values))
    }
}
