//! Judges claims about games in stages.

mod amounts;
mod path;

use std::sync::OnceLock;

use super::engine::{Game, Induction};
use crate::diagnostic::{Error, Result};
use crate::formula::Scope;
use crate::input::toml::Item;
use crate::limits::Budget;
use crate::marking::{Claim, Examiner, Finding, Terms, once};
use crate::region::{Point, Region, Space};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Path,
    Payoffs,
    Values,
}

const TABLE: &[(Topic, Claim)] = &[
    (Topic::Path, Claim { name: "path", terms: &[], pattern: |_| "[...]".into() }),
    (Topic::Payoffs, Claim { name: "payoffs", terms: &[], pattern: |blank| blank.each_player("...") }),
    (Topic::Values, Claim { name: "values", terms: &[], pattern: |_| "{ NAME = ..., ... }".into() }),
];

pub struct StagesJudge<'a> {
    game: &'a Game,
    /// The run's own budget, which pays for solving the game.
    budget: Budget,
    solved: OnceLock<Result<Induction<'a>>>,
}

/// A solved game under one sheet's budget.
struct Examination<'a, 's> {
    solved: &'s Induction<'a>,
    /// Its assumptions, with the sheet's own space.
    own: Induction<'a>,
    /// The file's names, without the variables.
    scope: Scope,
}

impl<'a> StagesJudge<'a> {
    pub fn new(game: &'a Game, budget: &Budget) -> Self {
        StagesJudge { game, budget: budget.clone(), solved: OnceLock::new() }
    }

    fn examination(&self, budget: &Budget) -> Result<Examination<'a, '_>> {
        let solved = once(&self.solved, || {
            let mut induction = Induction::new(self.game, &self.budget)?;
            induction.solve().map(|()| induction)
        })?;
        let scope = self.game.scope.with_inputs(&[""; 0]).with_budget(budget).on_paper();
        Ok(Examination { solved, own: solved.fork(budget), scope })
    }
}

impl Examination<'_, '_> {
    fn space(&self) -> &Space {
        &self.own.space
    }

    fn sample(&self, region: &Region) -> Result<Point> {
        self.space().simple_point(region)?.ok_or_else(|| Error::unsupported("no example could be found"))
    }
}

impl Examiner for StagesJudge<'_> {
    type Topic = Topic;

    const TABLE: &'static [(Topic, Claim)] = TABLE;

    fn topics(&self) -> Vec<Topic> {
        vec![Topic::Path, Topic::Payoffs, Topic::Values]
    }

    fn player_names(&self) -> Vec<&str> {
        self.game.players.iter().map(|player| player.name.as_str()).collect()
    }

    fn examine(&self, topic: Topic, item: &Item, _: &Terms, budget: &Budget) -> Result<Finding> {
        let examination = self.examination(budget)?;
        match topic {
            Topic::Path => examination.path(item),
            Topic::Payoffs => examination.payoffs(item),
            Topic::Values => examination.values(item),
        }
    }

    fn model_answer(&self, topic: Topic, _: &Terms, budget: &Budget) -> Result<Option<String>> {
        let examination = self.examination(budget)?;
        match topic {
            Topic::Path => examination.model_path(),
            Topic::Payoffs => examination.model_payoffs(),
            Topic::Values => examination.model_values(),
        }
    }
}
