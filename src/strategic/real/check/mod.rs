//! Judges claims about games with real actions.
//!
//! A claim is read as a set of profiles and compared with the true set, so the way it is written does not matter.

mod answers;
mod deviation;
mod equilibria;
mod quantities;
mod reading;
mod responses;
#[cfg(test)]
mod tests;
mod witness;

use std::sync::OnceLock;

use self::reading::Reader;

use super::engine;
use crate::diagnostic::{Error, Result};
use crate::document::Document;
use crate::input::toml::{Item, Table};
use crate::limits::Budget;
use crate::marking::{Claim, Examiner, Finding, Terms, once};
use crate::region::{Case, Region};
use crate::strategic::claims::{self, Cast, Demands, Statement, TABLE, Topic, vet};
use crate::strategic::real::engine::{Game, Model, Response, Setting};

const QUICK_MODEL: u64 = Budget::SECOND / 4;

pub struct ContinuousJudge<'a> {
    game: &'a Game,
    cast: Cast,
    /// The run's own budget, which pays for solving the game.
    budget: Budget,
    model: OnceLock<Result<Model<'a>>>,
    /// The model, if it is quick to build.
    quick_model: OnceLock<Option<Model<'a>>>,
    responses: Vec<OnceLock<Result<Vec<Case<Response>>>>>,
    occasions: Vec<OnceLock<Result<Vec<Region>>>>,
    equilibria: OnceLock<Result<Vec<Region>>>,
}

impl<'a> ContinuousJudge<'a> {
    pub fn new(game: &'a Game, budget: &Budget) -> Self {
        let responses = game.players.iter().map(|_| OnceLock::new()).collect();
        let cast = Cast::new(game.deciders().iter().map(|player| (&player.name, &player.variable)), &game.scope);
        ContinuousJudge {
            game,
            cast,
            budget: budget.clone(),
            model: OnceLock::new(),
            quick_model: OnceLock::new(),
            responses,
            occasions: game.players.iter().map(|_| OnceLock::new()).collect(),
            equilibria: OnceLock::new(),
        }
    }

    fn model(&self) -> Result<&Model<'a>> {
        once(&self.model, || Model::new(self.game, &self.budget))
    }

    fn responses(&self, player: usize) -> Result<&Vec<Case<Response>>> {
        once(&self.responses[player], || engine::existing_responses(self.model()?, player))
    }

    /// The symbols and the others' actions at which the player has some action that is not left out of the game.
    fn occasions(&self, player: usize) -> Result<&Vec<Region>> {
        once(&self.occasions[player], || {
            let model = self.model()?;
            if model.left_out.is_empty() {
                return Ok(model.domain.clone());
            }
            Ok(engine::best_responses(model, player)?.into_iter().map(|case| case.region).collect())
        })
    }

    fn equilibria(&self) -> Result<&Vec<Region>> {
        once(&self.equilibria, || {
            let mut found = Vec::new();
            engine::equilibria(self.model()?, &mut found)?;
            Ok(found)
        })
    }

    /// For claims about one profile, which can be judged even in a game with too many cells to list.
    /// Only the model can tell which profiles, and which values of the symbols, make no sense.
    fn reader(&self, budget: &Budget) -> Result<Reader<'a>> {
        if !self.game.symbols.names.is_empty() {
            return Ok(Reader::new(self.model()?.fork(budget)));
        }
        let quick = self.quick_model.get_or_init(|| Model::new(self.game, &self.budget.with_quota(QUICK_MODEL)).ok());
        Ok(Reader::new(quick.as_ref().map_or_else(|| Setting::new(self.game, budget), |model| Ok(model.fork(budget)))?))
    }

    fn solved_reader(&self, budget: &Budget) -> Result<(Reader<'a>, &[Region])> {
        let equilibria = self.equilibria()?;
        Ok((Reader::new(self.model()?.fork(budget)), equilibria))
    }
}

impl Examiner for ContinuousJudge<'_> {
    type Topic = Topic;

    const TABLE: &'static [(Topic, Claim)] = TABLE;

    fn topics(&self) -> Vec<Topic> {
        use Topic::*;
        if self.game.count().is_some() {
            return vec![Equilibrium, PureEquilibria, Equilibria, Always, Regime, ResponseFunction, Payoffs, Values];
        }
        vec![
            Equilibrium,
            PureEquilibria,
            Equilibria,
            Region,
            Always,
            Regime,
            ResponseFunction,
            Value,
            Payoffs,
            Values,
            Dominates,
        ]
    }

    fn player_names(&self) -> Vec<&str> {
        self.cast.players()
    }

    fn examine(&self, topic: Topic, item: &Item, terms: &Terms, budget: &Budget) -> Result<Finding> {
        let finding = claims::examine(topic, item, terms, &self.cast, |statement| match statement {
            Statement::Equilibrium(profile) => self.equilibrium(profile, Demands::of(terms), budget),
            Statement::Equilibria(_, regimes) => self.listed(regimes, budget),
            Statement::Region(condition) => self.region(condition, budget),
            Statement::Always(condition) => self.always(condition, budget),
            Statement::BestResponses(responses) => self.best_responses(responses, terms, budget),
            Statement::Value(value) => self.value(value, budget),
            Statement::Quantities(claims) => self.quantities(claims, budget),
            Statement::Dominates(claim) => {
                claim.judged_by(|claim| super::dominance::judge(&self.model()?.fork(budget), claim))
            }
            Statement::Survivors(..) => Err(Error::input("this does not apply to a game with real actions")),
        })?;
        let is_about_all = !matches!(topic, Topic::Equilibrium | Topic::ResponseFunction);
        Ok(match self.game.count() {
            Some(_) if is_about_all => finding.noting("Only symmetric equilibria are considered."),
            _ => finding,
        })
    }

    fn model_answer(&self, topic: Topic, terms: &Terms, budget: &Budget) -> Result<Option<String>> {
        self.answer_to(topic, terms, budget)
    }

    fn describe(&self, file: Option<&Table>, _budget: &Budget) -> Result<Option<Document>> {
        Ok(self.game.count().is_none().then(|| claims::handout::real(self.game, file)))
    }

    fn vet_question(&self, topic: Topic, terms: &Terms, budget: &Budget) -> Result<()> {
        vet(self, &self.cast, topic, terms, budget)
    }
}
