//! Judges claims about finite games with symbols.
//!
//! A claim must hold for every allowed value of the symbols. When it fails, the witness is a game with numbers.

mod answers;
mod correspondence;
mod dominance;
mod domination;
mod lists;
mod quantities;
pub mod reading;
mod responses;
#[cfg(test)]
mod tests;
mod witness;

use std::sync::OnceLock;

pub use self::correspondence::Correspondence;
pub use self::reading::Reader;
use crate::diagnostic::Result;
use crate::document::Document;
use crate::input::toml::{Item, Table};
use crate::limits::Budget;
use crate::marking::{Claim, Examiner, Finding, Terms, once};
use crate::region::Case;
use crate::strategic::claims::{self, Demands, Statement, TABLE, Topic, vet};
use crate::strategic::finite::check::FiniteJudge;
use crate::strategic::finite::engine::Game;

use crate::strategic::symbolic::engine::{Elimination, Mixed, Model, PureEquilibrium};

/// In a larger game, a claim about one profile does not wait to learn where all the payoffs are defined.
const INSPECTED_PROFILES: usize = 10_000;

pub struct SymbolicJudge<'a> {
    game: &'a Game,
    /// The run's own budget, which pays for solving the game.
    budget: Budget,
    labels: FiniteJudge<'a>,
    model: OnceLock<Result<Model<'a>>>,
    pure: OnceLock<Result<Vec<PureEquilibrium>>>,
    mixed: OnceLock<Result<Option<Mixed>>>,
    constant_sum: OnceLock<Result<bool>>,
    eliminations: [OnceLock<Result<Vec<Case<Elimination>>>>; 3],
}

impl<'a> SymbolicJudge<'a> {
    pub fn new(game: &'a Game, budget: &Budget) -> Self {
        SymbolicJudge {
            game,
            budget: budget.clone(),
            labels: FiniteJudge::new(game, budget),
            model: OnceLock::new(),
            pure: OnceLock::new(),
            mixed: OnceLock::new(),
            constant_sum: OnceLock::new(),
            eliminations: Default::default(),
        }
    }

    fn model(&self) -> Result<&Model<'a>> {
        once(&self.model, || Model::new(self.game, &self.budget))
    }

    fn pure(&self) -> Result<&Vec<PureEquilibrium>> {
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
        claims::examine(topic, item, terms, &self.labels.cast, |statement| match statement {
            Statement::Equilibrium(profile) => self.equilibrium(profile, Demands::of(terms), budget),
            Statement::Equilibria(extent, regimes) => self.listed(*extent, regimes, budget),
            Statement::Region(condition) => self.region(condition, budget),
            Statement::Always(condition) => self.always(condition, budget),
            Statement::BestResponses(responses) => self.reader(budget)?.best_responses(responses, terms),
            Statement::Survivors(sets, kind) => self.survivors(sets, *kind, budget),
            Statement::Value(value) => self.value(value, budget),
            Statement::Quantities(claims) => self.quantities(claims, budget),
            Statement::Dominates(claim) => claim.judged_by(|claim| self.reader(budget)?.dominates(claim)),
        })
    }

    fn model_answer(&self, topic: Topic, terms: &Terms, budget: &Budget) -> Result<Option<String>> {
        self.answer_to(topic, terms, budget)
    }

    fn describe(&self, file: Option<&Table>, budget: &Budget) -> Result<Option<Document>> {
        self.labels.describe(file, budget)
    }

    fn vet_question(&self, topic: Topic, terms: &Terms, budget: &Budget) -> Result<()> {
        vet(self, &self.labels.cast, topic, terms, budget)
    }
}
