//! Claims about impartial games.

mod answers;
mod instructions;
mod lists;
mod moves;
mod period;
mod rules;
mod samples;
mod table;
#[cfg(test)]
mod tests;
mod witness;

use std::ops::RangeInclusive;
use std::sync::{Mutex, MutexGuard, OnceLock};

use rustc_hash::FxHashMap;

use self::samples::Samples;
use self::table::Topic;
use super::report::words;
use crate::combinatorial::claims::{claimed_count, typed_text};
use crate::combinatorial::impartial::engine::{Component, Game, Grundy, Outcome, Part, Rules, Solver};
use crate::combinatorial::impartial::report::Regularity;
use crate::combinatorial::lock;
use crate::combinatorial::rulesets::Shape;
use crate::combinatorial::walk::{least_counts, meant_heaps};
use crate::diagnostic::{Error, Result};
use crate::document;
use crate::document::capitalised;
use crate::formula::plain;
use crate::input::toml::Item;
use crate::limits::Budget;
use crate::marking::{Claim, Examiner, Finding, Terms};
use crate::num::Int;

pub struct ImpartialJudge<'a> {
    game: &'a Game,
    start: Vec<Component>,
    /// The run's own budget, which pays for what all sheets share.
    budget: Budget,
    solver: Mutex<Solver>,
    /// Solves the same game with the other ending, to recognise an answer that was meant for it.
    mirror_solver: Mutex<Solver>,
    outcome: OnceLock<Result<Outcome>>,
    regularity: OnceLock<Result<Regularity>>,
    heaps: OnceLock<RangeInclusive<usize>>,
    /// For each part, the least of each coordinate that a tested position may have.
    floors: OnceLock<Vec<Vec<usize>>>,
    /// For each `Space` and `Depth`.
    samples: [[OnceLock<Result<Samples>>; 2]; 2],
    /// The findings on rules, by claim and text. A class tends to write the same few.
    rules: Mutex<FxHashMap<(Topic, String), Finding>>,
}

impl<'a> ImpartialJudge<'a> {
    pub fn new(game: &'a Game, budget: &Budget) -> ImpartialJudge<'a> {
        let mirror = Game { misere: !game.misere, ..game.clone() };
        ImpartialJudge {
            game,
            start: game.start(),
            budget: budget.clone(),
            solver: Mutex::new(Solver::new(game)),
            mirror_solver: Mutex::new(Solver::new(&mirror)),
            outcome: OnceLock::new(),
            regularity: OnceLock::new(),
            heaps: OnceLock::new(),
            floors: OnceLock::new(),
            samples: Default::default(),
            rules: Mutex::default(),
        }
    }

    fn solver(&self) -> MutexGuard<'_, Solver> {
        lock(&self.solver)
    }

    /// The rules of the only part, if there is just one.
    fn only_rules(&self) -> Option<&Rules> {
        if let [part] = &self.game.parts[..] { Some(&*part.rules) } else { None }
    }

    fn only_shape(&self) -> Option<Shape<'_>> {
        self.only_rules().map(|rules| rules.shape())
    }

    /// Whether the game is played on one graph that is given in full.
    fn is_graph(&self) -> bool {
        matches!(self.only_shape(), Some(Shape::Vertex(_)))
    }

    /// The heaps for which the first part's rules are meant.
    fn heaps(&self) -> RangeInclusive<usize> {
        let meant = self.heaps.get_or_init(|| meant_heaps(&self.game.parts[0], &self.budget));
        self.floor(0, 0).max(*meant.start())..=*meant.end()
    }

    /// `where` says which positions exist. Without it, only play shows how far down they go.
    fn floor(&self, part: usize, coordinate: usize) -> usize {
        let floors = self.floors.get_or_init(|| {
            let has_where = |part: &Part| part.start.iter().any(|it| part.rules.admits(it, &self.budget).is_some());
            let floor = |part| if has_where(part) { Vec::new() } else { least_counts(part, &self.budget) };
            self.game.parts.iter().map(floor).collect()
        });
        floors[part].get(coordinate).copied().unwrap_or(0)
    }

    fn exists(&self, component: &Component) -> bool {
        self.game.rules(component).admits(&component.position, &self.budget) != Some(false)
    }

    fn outcome(&self) -> Result<Outcome> {
        self.outcome.get_or_init(|| self.solver().outcome(&self.start, &self.budget)).clone()
    }

    fn values(&self) -> Result<Vec<Grundy>> {
        self.outcome()?;
        self.solver().values(&self.start, &self.budget)
    }

    fn judge_winner(&self, item: &Item, budget: &Budget) -> Result<Finding> {
        let claimed = read_winner(item)?;
        let outcome = self.outcome()?;
        let reason = format!("{}: {}.", capitalised(words::result(outcome)), self.why(&self.start, outcome, budget));
        let hint = "Work back from the end: a position is won if some move leads to a lost one.";
        Ok(if claimed == outcome { Finding::correct(reason) } else { Finding::wrong(reason, hint) })
    }

    fn judge_grundy(&self, item: &Item, budget: &Budget) -> Result<Finding> {
        let claimed = read_nimber(item).map_or_else(|| claimed_count(item, self.game, budget), Ok)?;
        let values = match self.values() {
            // A theorem may give the winner where the value is out of reach.
            Err(_) if claimed.is_zero() && self.outcome()? == Outcome::First => {
                let reason = format!("The value is not 0, since {}.", self.why(&self.start, Outcome::First, budget));
                return Ok(Finding::wrong(reason, "The value 0 means that the player to move loses."));
            }
            values => values?,
        };
        let total: Grundy = values.iter().sum();
        let reason = match &values[..] {
            [_] => format!("The Grundy value is {total}{}.", self.mex_of(&self.start[0], budget)),
            _ => format!("The values are {}, and their xor is {total}.", document::series(&values, "and", 20)),
        };
        if total.finite() == Some(&claimed) {
            return Ok(Finding::correct(reason));
        }
        if total.finite().is_some() && values.iter().filter_map(Grundy::finite).sum::<Int>() == claimed {
            let slip =
                "Values are combined by xor, which is binary addition without carrying, not by ordinary addition.";
            return Ok(Finding::wrong(reason, slip).noting(slip));
        }
        Ok(Finding::wrong(
            reason,
            "Find each component's value as the mex of its options' values, then take their xor.",
        ))
    }
}

impl Examiner for ImpartialJudge<'_> {
    type Topic = Topic;

    const TABLE: &'static [(Topic, Claim)] = table::TABLE;

    fn topics(&self) -> Vec<Topic> {
        let all_heaps = self.game.parts.iter().all(|part| part.dimension() == Some(1));
        let has_positions = all_heaps || self.only_rules().is_some();
        let mut topics = vec![Topic::Winner, Topic::Grundy, Topic::Move];
        if has_positions {
            topics.push(Topic::LosingPositions);
        }
        if has_positions && !self.is_graph() {
            topics.extend([Topic::LosingWhen, Topic::GrundyFormula]);
        }
        if all_heaps && self.only_rules().is_some() {
            topics.extend([Topic::GrundyValues, Topic::Period, Topic::Preperiod]);
        } else if self.is_graph() {
            topics.push(Topic::GrundyValues);
        }
        topics
    }

    fn examine(&self, topic: Topic, item: &Item, terms: &Terms, budget: &Budget) -> Result<Finding> {
        match topic {
            _ if self.game.misere && topic.needs_normal_play() => {
                let reason = "Grundy values belong to normal play, and in this game the last player to move loses.";
                Ok(Finding::wrong(reason, reason))
            }
            Topic::Winner => self.judge_winner(item, budget),
            Topic::Grundy => self.judge_grundy(item, budget),
            Topic::Move => self.judge_move(item, budget),
            Topic::Period => self.judge_period(item, budget),
            Topic::Preperiod => self.judge_preperiod(item, budget),
            Topic::GrundyValues => self.judge_values(item, terms.count, budget),
            Topic::LosingPositions => self.judge_losing(item, terms.count, budget),
            Topic::LosingWhen | Topic::GrundyFormula => self.judge_rule(topic, item, budget),
        }
    }

    fn model_answer(&self, topic: Topic, terms: &Terms, budget: &Budget) -> Result<Option<String>> {
        self.right_answer(topic, terms.count, budget)
    }
}

/// A Grundy value written as a nimber, such as *3.
fn read_nimber(item: &Item) -> Option<Int> {
    match typed_text(item).as_str().trim().strip_prefix(['*', '∗'])? {
        "" => Some(Int::ONE),
        digits => digits.parse::<u64>().ok().map(Int::from),
    }
}

fn read_winner(item: &Item) -> Result<Outcome> {
    let text = typed_text(item).as_str().chars().map(plain).collect::<String>().to_lowercase();
    let filler = ["", "the", "player", "position", "wins", "win", "a", "mover", "game", "is"];
    let words: Vec<&str> = text.split([' ', '-', '_', '.']).filter(|word| !filler.contains(word)).collect();
    match words[..] {
        ["first" | "1st" | "1" | "one" | "i" | "p1" | "n" | "next" | "先手"] => Ok(Outcome::First),
        ["second" | "2nd" | "2" | "two" | "ii" | "p2" | "p" | "previous" | "后手"] => Ok(Outcome::Second),
        ["draw" | "drawn" | "d" | "tie" | "neither" | "nobody" | "平局"] => Ok(Outcome::Draw),
        _ => Err(Error::input("`winner` is \"first\", \"second\" or \"draw\"").at(&item.span)),
    }
}
