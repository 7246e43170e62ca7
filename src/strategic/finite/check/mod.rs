//! Claims about finite games with numeric payoffs.

mod answers;
mod conditions;
mod dominance;
mod lists;
mod profile;
mod quantities;
mod reading;
mod responses;
mod rounding;
mod spelling;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

pub use self::spelling::Spelling;
use crate::diagnostic::{Error, Result};
use crate::document::{Document, Line};
use crate::formula::Value;
use crate::input::toml::{Item, Table};
use crate::kind::Search;
use crate::limits::{Budget, Stop};
use crate::marking::{Claim, Examiner, Finding, Terms, sentence};
use crate::strategic::claims::{self, Cast, Demands, Extent, Statement, TABLE, Topic, phrases, vet};
use crate::strategic::finite::engine::Game;
use crate::strategic::finite::engine::dominance::Elimination;
use crate::strategic::finite::engine::regret::Mix;
use crate::strategic::finite::report::{Pure, Roster, Solution};
use crate::strategic::symbolic::check::Reader;
use crate::strategic::symbolic::engine::Model;

/// The work allowed for each kind of solution that claims are compared with.
const SOLVING_QUOTA: u64 = 60 * Budget::SECOND;

pub struct FiniteJudge<'a> {
    game: &'a Game,
    pub cast: Cast,
    roster: Roster,
    /// For each player, the place of each action.
    places: Vec<FxHashMap<&'a Value, usize>>,
    budget: Budget,
    pure: OnceLock<Result<Pure>>,
    all: OnceLock<Result<Solution>>,
    one: OnceLock<Result<Solution>>,
    eliminations: [OnceLock<Result<Elimination>>; 3],
}

/// Ends the judging of a claim early.
enum Halt {
    Found(Box<Finding>),
    Failed(Error),
}

type Step<T> = std::result::Result<T, Halt>;

impl Halt {
    fn finding(self) -> Result<Finding> {
        match self {
            Halt::Found(finding) => Ok(*finding),
            Halt::Failed(error) => Err(error),
        }
    }
}

impl From<Finding> for Halt {
    fn from(finding: Finding) -> Halt {
        Halt::Found(Box::new(finding))
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Failed(error)
    }
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Halt {
        Halt::Failed(stop.into())
    }
}

impl Examiner for FiniteJudge<'_> {
    type Topic = Topic;

    const TABLE: &'static [(Topic, Claim)] = TABLE;

    fn topics(&self) -> Vec<Topic> {
        use Topic::*;
        let mut topics = vec![Equilibrium, PureEquilibria, Equilibria, Regime, Region, Always, ResponseList, Survivors];
        topics.extend((self.game.players.len() == 2).then_some(Value));
        topics.extend([Payoffs, Values, Dominates]);
        topics
    }

    fn player_names(&self) -> Vec<&str> {
        self.cast.players()
    }

    fn examine(&self, topic: Topic, item: &Item, terms: &Terms, budget: &Budget) -> Result<Finding> {
        claims::examine(topic, item, terms, &self.cast, |statement| {
            let step =
                match statement {
                    Statement::Equilibrium(profile) => self.equilibrium(profile, Demands::of(terms), budget),
                    Statement::Equilibria(Extent::Pure, regimes) => self.pure_equilibria(regimes, budget),
                    Statement::Equilibria(_, regimes) => self.equilibria(regimes, budget),
                    Statement::Region(condition) => self.region(condition, budget),
                    Statement::Always(condition) => self.always(condition, budget),
                    Statement::BestResponses(responses) => self.best_responses(responses, terms, budget),
                    Statement::Survivors(sets, kind) => self.survivors(sets, *kind, budget),
                    Statement::Value(value) => self.value(value, budget),
                    Statement::Quantities(claims) => self.quantities(claims, budget),
                    Statement::Dominates(claim) => Ok(claim
                        .judged_by(|claim| Reader::new(Model::assumed(self.game, budget)?, self).dominates(claim))?),
                };
            step.or_else(Halt::finding)
        })
    }

    fn model_answer(&self, topic: Topic, terms: &Terms, budget: &Budget) -> Result<Option<String>> {
        self.answer_to(topic, terms, budget).map_err(|halt| match halt {
            Halt::Found(finding) => Error::input(finding.reason_text().trim_end_matches('.')),
            Halt::Failed(error) => error,
        })
    }

    fn describe(&self, file: Option<&Table>, budget: &Budget) -> Result<Option<Document>> {
        claims::handout::finite(self.game, file, budget)
    }

    fn vet_question(&self, topic: Topic, terms: &Terms, budget: &Budget) -> Result<()> {
        vet(self, &self.cast, topic, terms, budget)
    }
}

impl<'a> FiniteJudge<'a> {
    pub fn new(game: &'a Game, budget: &Budget) -> FiniteJudge<'a> {
        FiniteJudge {
            game,
            cast: Cast::of_finite(game),
            roster: Roster::of(game),
            places: game.players.iter().map(|player| player.actions.iter().zip(0..).collect()).collect(),
            budget: budget.clone(),
            pure: OnceLock::new(),
            all: OnceLock::new(),
            one: OnceLock::new(),
            eliminations: Default::default(),
        }
    }

    fn once<'s, T>(&self, cell: &'s OnceLock<Result<T>>, solve: impl FnOnce(&Budget) -> Result<T>) -> Result<&'s T> {
        cell.get_or_init(|| solve(&self.budget.with_quota(SOLVING_QUOTA))).as_ref().map_err(Error::clone)
    }

    fn pure(&self) -> Result<&Pure> {
        self.once(&self.pure, |budget| Pure::of(self.game, budget))
    }

    fn all(&self) -> Result<&Solution> {
        self.once(&self.all, |budget| Solution::of(self.game, Search::Mixed, budget))
    }

    fn one(&self) -> Result<&Solution> {
        self.once(&self.one, |budget| Solution::of(self.game, Search::One, budget))
    }

    fn name(&self, player: usize) -> &str {
        &self.roster.names[player]
    }

    fn strategy_text(&self, player: usize, mix: &Mix) -> Line {
        phrases::strategy(&Vec::from_iter(mix.iter().map(|(action, p)| (self.roster.label(player, *action), p))))
    }

    fn profile_text<'m>(&self, profile: impl IntoIterator<Item = &'m Mix>) -> Line {
        phrases::profile(profile.into_iter().enumerate().map(|(player, mix)| self.strategy_text(player, mix)).collect())
    }

    /// "against 7", or "against (T, L)".
    fn against_text(&self, profile: &[Mix], player: usize) -> Line {
        if profile.len() == 1 {
            return "playing alone".into();
        }
        let others = profile.iter().enumerate().filter(|&(other, _)| other != player);
        let others = others.map(|(other, mix)| self.strategy_text(other, mix)).collect();
        sentence!("against {others}", others = phrases::strategies(others))
    }
}

/// A claim about all equilibria cannot be confirmed from some of them.
fn require_whole(gap: Option<&str>) -> Result<()> {
    gap.map_or(Ok(()), |gap| Err(Error::limit(format!("the game was not solved in full, because {gap}"))))
}
