//! Judges claims about game trees.

mod answers;
mod lists;
mod naming;
mod paths;
mod profiles;
mod reading;

use std::sync::OnceLock;

use super::Extensive;
use super::report::{Solution, default_concept};
use crate::diagnostic::{Error, Result};
use crate::input::toml::Item;
use crate::kind::{Concept, Search};
use crate::limits::Budget;
use crate::marking::{Blank, Claim, Examiner, Finding, Terms, once};

/// The work of finding every mixed equilibrium, past which a claim that needs them is undecided.
const PATIENCE: u64 = 10 * Budget::SECOND;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Equilibrium,
    PureEquilibria,
    SubgamePerfect,
    PureSubgamePerfect,
    Path,
    PerfectBayesian,
    Payoffs,
    Value,
}

const TABLE: &[(Topic, Claim)] = &[
    (Topic::Equilibrium, Claim { name: "equilibrium", terms: &[], pattern: profile }),
    (Topic::PureEquilibria, Claim { name: "pure_equilibria", terms: &[], pattern: profiles }),
    (Topic::SubgamePerfect, Claim { name: "subgame_perfect", terms: &[], pattern: profile }),
    (Topic::PureSubgamePerfect, Claim { name: "pure_subgame_perfect", terms: &[], pattern: profiles }),
    (Topic::Path, Claim { name: "path", terms: &[], pattern: |_| "[\"...\", ...]".into() }),
    (Topic::PerfectBayesian, Claim { name: "perfect_bayesian", terms: &[], pattern: assessment }),
    (Topic::Payoffs, Claim { name: "payoffs", terms: &[], pattern: |blank| blank.each_player("...") }),
    (Topic::Value, Claim { name: "value", terms: &[], pattern: |_| "\"...\"".into() }),
];

fn profile(blank: &Blank) -> String {
    blank.each_player("\"...\"")
}

fn profiles(blank: &Blank) -> String {
    format!("[{}, ...]", profile(blank))
}

fn assessment(blank: &Blank) -> String {
    format!("{{ profile = {}, beliefs = {{ ... }} }}", profile(blank))
}

pub struct TreeJudge<'a> {
    game: &'a Extensive,
    budget: Budget,
    /// Without beliefs and with them; each pure and mixed.
    solutions: [[OnceLock<Result<Solution>>; 2]; 2],
}

impl<'a> TreeJudge<'a> {
    pub fn new(game: &'a Extensive, budget: &Budget) -> TreeJudge<'a> {
        TreeJudge { game, budget: budget.clone(), solutions: Default::default() }
    }

    fn solution(&self, concept: Concept, mixed: bool) -> Result<&Solution> {
        let cell = &self.solutions[usize::from(concept == Concept::PerfectBayesian)][usize::from(mixed)];
        once(cell, || match mixed {
            true => Solution::of(self.game, concept, Search::Mixed, &self.budget.with_quota(PATIENCE)),
            false => {
                let solution = Solution::of(self.game, concept, Search::Pure, &self.budget)?;
                solution.stopped.map_or(Ok(solution), |stop| Err(stop.into()))
            }
        })
    }

    /// The equilibria that plain `solve` is about, mixed ones included where there is recall.
    fn plain_solution(&self) -> Result<&Solution> {
        self.solution(default_concept(&self.game.tree, &self.budget)?, self.game.tree.forgetful_set().is_none())
    }

    /// Has the normal form's own judge decide. An answer with a `*` in it is about the reduced one.
    fn in_normal_form(&self, claim: &str, item: &Item, budget: &Budget) -> Result<Finding> {
        let game = self.game.normal_form(self.game.reduced || item.span.text().contains('*'), budget)?;
        game.judge(budget)?.judge(claim, item, &Terms::default(), budget)
    }
}

impl Examiner for TreeJudge<'_> {
    type Topic = Topic;

    const TABLE: &'static [(Topic, Claim)] = TABLE;

    fn topics(&self) -> Vec<Topic> {
        let has_value = self.game.tree.players.len() == 2 && !self.game.tree.has_symbols();
        TABLE.iter().map(|(topic, _)| *topic).filter(|&topic| topic != Topic::Value || has_value).collect()
    }

    fn player_names(&self) -> Vec<&str> {
        self.game.tree.players.iter().map(String::as_str).collect()
    }

    fn examine(&self, topic: Topic, item: &Item, _terms: &Terms, budget: &Budget) -> Result<Finding> {
        match topic {
            Topic::Equilibrium => self.nash(item, budget),
            Topic::PureEquilibria => self.all_nash(item, budget),
            Topic::SubgamePerfect => self.one_profile(Concept::SubgamePerfect, item, None, budget),
            Topic::PureSubgamePerfect => self.all_subgame_perfect(item, budget),
            Topic::Path => self.path(item, budget),
            Topic::PerfectBayesian => self.assessment(item, budget),
            Topic::Payoffs => self.payoffs(item, budget),
            Topic::Value => self.value(item, budget),
        }
    }

    fn model_answer(&self, topic: Topic, _terms: &Terms, budget: &Budget) -> Result<Option<String>> {
        self.answer_to(topic, budget)
    }

    fn vet_question(&self, topic: Topic, _terms: &Terms, _budget: &Budget) -> Result<()> {
        if topic == Topic::Value && self.game.tree.constant_sum().is_none() {
            return Err(Error::input("this game has no value, because its payoffs have no constant sum"));
        }
        Ok(())
    }
}

#[test]
fn the_manual_lists_every_claim() {
    crate::marking::assert_documented(TABLE);
}
