//! Judges claims about games in stages.

mod amounts;
mod path;
mod refutation;

use std::sync::OnceLock;

use super::engine::{Game, Induction};
use crate::diagnostic::{Error, ErrorKind, Result, Span};
use crate::formula::Scope;
use crate::input::toml::Item;
use crate::limits::Budget;
use crate::marking::{Claim, Examiner, Finding, Terms, Verdict, once, opened, paper};
use crate::region::Space;
use crate::strategic::claims;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Path,
    Payoffs,
    Values,
}

const TABLE: &[(Topic, Claim)] = &[
    (Topic::Path, Claim { name: "path", terms: &[], pattern: |_| "[...]".into() }),
    (Topic::Payoffs, as_for_strategic_games(claims::Topic::Payoffs)),
    (Topic::Values, as_for_strategic_games(claims::Topic::Values)),
];

const fn as_for_strategic_games(topic: claims::Topic) -> Claim {
    let mut row = 0;
    while claims::TABLE[row].0 as usize != topic as usize {
        row += 1;
    }
    Claim { ..claims::TABLE[row].1 }
}

pub struct StagesJudge<'a> {
    game: &'a Game,
    /// The run's own budget, which pays for solving the game.
    budget: Budget,
    solved: OnceLock<Result<Induction<'a>>>,
    avoiding_borders: OnceLock<Result<Option<Induction<'a>>>>,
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
        StagesJudge { game, budget: budget.clone(), solved: OnceLock::new(), avoiding_borders: OnceLock::new() }
    }

    fn examination(&self, budget: &Budget) -> Result<Examination<'a, '_>> {
        let solved = once(&self.solved, || {
            let mut induction = Induction::new(self.game, &self.budget)?;
            induction.solve().map(|()| induction)
        })?;
        Ok(Examination::new(solved, budget))
    }
}

impl<'a, 's> Examination<'a, 's> {
    fn new(solved: &'s Induction<'a>, budget: &Budget) -> Self {
        let scope = solved.game.scope.with_inputs(&[""; 0]).with_budget(budget).on_paper();
        Examination { solved, own: solved.fork(budget), scope }
    }

    fn judge(&self, topic: Topic, item: &Item, terms: &Terms) -> Result<Finding> {
        match topic {
            Topic::Path => self.path(item),
            Topic::Payoffs => self.payoffs(item),
            Topic::Values => self.values(item, terms),
        }
    }

    fn space(&self) -> &Space {
        &self.own.space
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

    fn examine(&self, topic: Topic, item: &Item, terms: &Terms, budget: &Budget) -> Result<Finding> {
        let examination = self.examination(budget)?;
        let item = &opened(item);
        let finding = examination.judge(topic, item, terms)?;
        if let Some(lenient) = once(&self.avoiding_borders, || examination.solved.avoiding_borders())?
            && Examination::new(lenient, budget).judge(topic, item, terms)?.verdict.passes(false)
        {
            let note =
                "But this is the outcome if play keeps to subgames that have an equilibrium, as textbooks assume.";
            return Ok(Finding { is_unclear: true, ..finding.noting(note) });
        }
        Ok(finding)
    }

    fn model_answer(&self, topic: Topic, terms: &Terms, budget: &Budget) -> Result<Option<String>> {
        let examination = self.examination(budget)?;
        let guess = match topic {
            Topic::Path => examination.model_path()?,
            Topic::Payoffs => examination.guess_payoffs()?,
            Topic::Values => examination.guess_values(terms)?,
        };
        let Some(guess) = guess else { return Ok(None) };
        let item = paper::read(&Span::whole("the key", &guess))?;
        Ok((self.examine(topic, &item, terms, budget)?.verdict == Verdict::Correct).then_some(guess))
    }

    fn vet_question(&self, topic: Topic, terms: &Terms, budget: &Budget) -> Result<()> {
        match self.model_answer(topic, terms, budget) {
            Ok(None) => Err(Error::input("no one answer could be proved to hold throughout this game")
                .with_help("give the symbols values, or ask for another claim")),
            Err(error) if error.kind() == ErrorKind::Input => Err(error),
            _ => Ok(()),
        }
    }
}

#[test]
fn the_manual_lists_every_claim() {
    crate::marking::assert_documented(TABLE);
}
