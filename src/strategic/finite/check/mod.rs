//! Claims about finite games with numeric payoffs.

mod answers;
mod conditions;
mod dominance;
mod lists;
mod profile;
mod reading;
mod responses;
mod rounding;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

pub use self::reading::entries;
use crate::diagnostic::{Error, Result};
use crate::formula::Value;
use crate::input::toml::Item;
use crate::kind::Search;
use crate::limits::{Budget, Stop};
use crate::marking::{Claim, Examiner, Finding, Judge, Terms};
use crate::strategic::claims::{TABLE, Topic, vet};
use crate::strategic::finite::engine::Game;
use crate::strategic::finite::engine::dominance::Elimination;
use crate::strategic::finite::engine::regret::Mix;
use crate::strategic::finite::report::{Pure, Roster, Solution};

/// The work allowed for each kind of solution that claims are compared with.
const SOLVING_QUOTA: u64 = 60 * Budget::SECOND;

pub struct FiniteJudge<'a> {
    game: &'a Game,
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
        topics
    }

    fn player_names(&self) -> Vec<&str> {
        self.roster.names.iter().map(String::as_str).collect()
    }

    fn examine(&self, topic: Topic, item: &Item, terms: &Terms, budget: &Budget) -> Result<Finding> {
        let step = match topic {
            Topic::Equilibrium => self.equilibrium(item, budget),
            Topic::PureEquilibria => self.pure_equilibria(item, budget),
            Topic::Equilibria | Topic::Regime => self.equilibria(item, budget),
            Topic::Region => self.region(item, budget),
            Topic::Always => self.always(item, budget),
            Topic::ResponseList | Topic::ResponseFunction => self.best_responses(item, terms, budget),
            Topic::Survivors => self.survivors(item, terms, budget),
            Topic::Value => self.value(item, budget),
        };
        step.or_else(Halt::finding)
    }

    fn model_answer(&self, topic: Topic, terms: &Terms, budget: &Budget) -> Result<Option<String>> {
        self.answer_to(topic, terms, budget).map_err(|halt| match halt {
            Halt::Found(finding) => Error::input(finding.reason_text().trim_end_matches('.')),
            Halt::Failed(error) => error,
        })
    }

    fn vet_question(&self, topic: Topic, terms: &Terms, budget: &Budget) -> Result<()> {
        vet(self, topic, terms, budget)
    }
}

impl<'a> FiniteJudge<'a> {
    pub fn new(game: &'a Game, budget: &Budget) -> FiniteJudge<'a> {
        FiniteJudge {
            game,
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

    /// `T`, or `{T: 1/3, B: 2/3}`.
    fn strategy_text(&self, player: usize, mix: &Mix) -> String {
        let label = |action: usize| self.roster.label(player, action);
        match mix[..] {
            [(action, _)] => label(action).into(),
            _ => format!("{{{}}}", joined(mix.iter().map(|(action, p)| format!("{}: {p}", label(*action))), ", ")),
        }
    }

    fn profile_text<'m>(&self, profile: impl IntoIterator<Item = &'m Mix>) -> String {
        Roster::tuple(&Vec::from_iter(profile.into_iter().enumerate().map(|(k, mix)| self.strategy_text(k, mix))))
    }

    /// "Against 7", or "Against (T, L)".
    fn against_text(&self, profile: &[Mix], player: usize) -> String {
        let others = profile.iter().enumerate().filter(|&(other, _)| other != player);
        match &others.map(|(other, mix)| self.strategy_text(other, mix)).collect::<Vec<_>>()[..] {
            [] => "Playing alone".into(),
            [other] => format!("Against {other}"),
            others => format!("Against {}", Roster::tuple(others)),
        }
    }
}

/// A claim about all equilibria cannot be confirmed from some of them.
fn require_whole(gap: Option<&str>) -> Result<()> {
    gap.map_or(Ok(()), |gap| Err(Error::limit(format!("the game was not solved in full, because {gap}"))))
}

fn joined(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    parts.into_iter().collect::<Vec<_>>().join(separator)
}
