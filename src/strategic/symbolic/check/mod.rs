//! Judges claims about finite games with symbols.
//!
//! A claim must hold for every allowed value of the symbols. When it fails, the witness is a game with numbers.

mod answers;
mod claims;
mod dominance;
mod lists;
mod responses;
#[cfg(test)]
mod tests;
mod witness;

use std::sync::OnceLock;

use self::claims::Reader;
use crate::diagnostic::Result;
use crate::input::toml::Item;
use crate::limits::Budget;
use crate::marking::{Claim, Examiner, Finding, Terms, once};
use crate::region::Case;
use crate::strategic::claims::{TABLE, Topic, dominance, vet};
use crate::strategic::finite::check::FiniteJudge;
use crate::strategic::finite::engine::Game;

use crate::strategic::symbolic::engine::{Elimination, Mixed, Model, Outcome};

/// In a larger game, a claim about one profile does not wait to learn where all the payoffs are defined.
const INSPECTED_PROFILES: usize = 10_000;

pub struct SymbolicJudge<'a> {
    game: &'a Game,
    /// The run's own budget, which pays for solving the game.
    budget: Budget,
    labels: FiniteJudge<'a>,
    model: OnceLock<Result<Model<'a>>>,
    pure: OnceLock<Result<Vec<Outcome>>>,
    mixed: OnceLock<Result<Option<Mixed>>>,
    constant_sum: OnceLock<Result<bool>>,
    eliminations: [OnceLock<Result<Vec<Case<Elimination>>>>; 3],
}

impl<'a> SymbolicJudge<'a> {
    pub fn new(game: &'a Game, budget: &Budget) -> Self {
        let (model, pure, mixed, constant_sum) = Default::default();
        SymbolicJudge {
            game,
            budget: budget.clone(),
            labels: FiniteJudge::new(game, budget),
            model,
            pure,
            mixed,
            constant_sum,
            eliminations: Default::default(),
        }
    }

    fn model(&self) -> Result<&Model<'a>> {
        once(&self.model, || Model::new(self.game, &self.budget))
    }

    fn pure(&self) -> Result<&Vec<Outcome>> {
        once(&self.pure, || {
            let mut found = Vec::new();
            self.model()?.for_each_equilibrium(|outcome| {
                found.push(outcome);
                Ok(())
            })?;
            Ok(found)
        })
    }

    /// `None` if the game is too large for its mixed equilibria to be found.
    fn mixed(&self) -> Result<Option<&Mixed>> {
        let solve = || self.model()?.two_by_two()?.map(|core| self.model()?.mixed(core)).transpose();
        once(&self.mixed, solve).map(Option::as_ref)
    }

    /// Made after any solving that the claim needs, so that it knows the square roots met there.
    fn reader(&self, budget: &Budget) -> Result<Reader<'_>> {
        let is_small = self.game.profile_count(budget).is_ok_and(|count| count <= INSPECTED_PROFILES);
        let known = is_small || self.model.get().is_some_and(Result::is_ok);
        Ok(Reader::new(
            if known { self.model()?.fork(budget) } else { Model::assumed(self.game, budget)? },
            &self.labels,
        ))
    }
}

impl Examiner for SymbolicJudge<'_> {
    type Topic = Topic;

    const TABLE: &'static [(Topic, Claim)] = TABLE;

    fn topics(&self) -> Vec<Topic> {
        self.labels.topics()
    }

    fn player_names(&self) -> Vec<&str> {
        self.labels.player_names()
    }

    fn examine(&self, topic: Topic, item: &Item, terms: &Terms, budget: &Budget) -> Result<Finding> {
        match topic {
            Topic::Equilibrium => self.equilibrium(item, budget),
            Topic::PureEquilibria | Topic::Equilibria | Topic::Regime => self.listed(topic, item, budget),
            Topic::Region => self.region(item, budget),
            Topic::Always => self.always(item, budget),
            Topic::ResponseList | Topic::ResponseFunction => self.reader(budget)?.best_responses(item, terms),
            Topic::Survivors => self.survivors(item, dominance(terms)?, budget),
            Topic::Value => self.value(item, budget),
        }
    }

    fn model_answer(&self, topic: Topic, terms: &Terms, budget: &Budget) -> Result<Option<String>> {
        self.answer_to(topic, terms, budget)
    }

    fn vet_question(&self, topic: Topic, terms: &Terms, budget: &Budget) -> Result<()> {
        vet(self, topic, terms, budget)
    }
}
