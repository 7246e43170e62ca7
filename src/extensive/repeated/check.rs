//! Judges the claim `discount`: the factors at which the plan is subgame perfect.

use std::sync::OnceLock;

use super::engine::{self, Game, Stakes, Verdict, Worth};
use super::render::breach;
use super::report::{Breach, Factors, factor_clauses};
use crate::algebra::{RatFn, Real, Relation};
use crate::diagnostic::{Error, Result};
use crate::document::{Line, typed};
use crate::formula::{Scope, Type};
use crate::input::toml::Item;
use crate::limits::Budget;
use crate::marking::{Claim, Examiner, Finding, Terms, Written, once, quoted, sentence};
use crate::region::{Clause, Region, Space};
use crate::strategic::claims::phrases::with_symbols;
use crate::strategic::preamble::when;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Discount,
}

const TABLE: &[(Topic, Claim)] =
    &[(Topic::Discount, Claim { name: "discount", terms: &[], pattern: |_| quoted("...") })];

const NO_PLAN: &str = "`discount` is about a plan, and this game has no [[phase]] tables; \
    `nashmex example limited-punishment` shows one";

pub struct PlanJudge<'a> {
    game: &'a Game,
    /// The run's own budget, which pays for solving the game.
    budget: Budget,
    solved: OnceLock<Result<Solved>>,
}

/// The plan at every discount factor, whichever the file gives.
struct Solved {
    stakes: Stakes,
    worths: Vec<Worth>,
    perfect: Verdict,
    /// The least factor, if it is a number and every greater one will do.
    threshold: Option<Real>,
}

impl<'a> PlanJudge<'a> {
    pub fn new(game: &'a Game, budget: &Budget) -> Self {
        PlanJudge { game, budget: budget.clone(), solved: OnceLock::new() }
    }

    fn solved(&self) -> Result<&Solved> {
        once(&self.solved, || {
            if self.game.phases.is_empty() {
                return Err(Error::unsupported(NO_PLAN));
            }
            let stakes = Stakes::new(self.game, &self.budget)?;
            let worths = stakes.worth(&self.game.phases, &RatFn::var(self.game.free))?;
            let perfect = Verdict::subgame_perfect(&stakes.space, &worths)?;
            let threshold = match perfect.intervals(&stakes.space)?.as_deref() {
                Some([[low, high]]) if *high == Real::from(1) => Some(low.clone()),
                _ => None,
            };
            Ok(Solved { stakes, worths, perfect, threshold })
        })
    }

    fn name(&self) -> &str {
        &self.game.symbols.names[self.game.free]
    }

    fn scope(&self, budget: &Budget) -> Scope {
        self.game.scope.with_budget(budget).on_paper().with_constant(self.name(), RatFn::var(self.game.free).into())
    }

    /// The values of the symbols at which the sheet says that the plan holds. It may give a bound or a condition.
    fn claimed(&self, space: &Space, domain: &[Region], item: &Item) -> Result<Vec<Region>> {
        let text = item.as_formula()?;
        let formula = self.scope(space.budget()).compile(&text)?;
        let is_condition = formula.type_of() == Type::Condition;
        let mut claimed = Vec::new();
        for part in domain {
            if is_condition {
                claimed.extend(space.truth(&formula, &[], part)?);
                continue;
            }
            claimed.extend(space.select(part, |path| -> Result<bool> {
                let Some(bound) = path.number(&formula, &[])? else { return Ok(false) };
                Ok(path.holds(&(&RatFn::var(self.game.free) - &bound), Relation::Ge)?)
            })?);
        }
        Ok(claimed)
    }

    fn discount(&self, item: &Item, budget: &Budget) -> Result<Finding> {
        let Solved { stakes, worths, perfect, threshold } = self.solved()?;
        let space = stakes.space.fork(budget);
        let truth = || -> Result<Line> {
            let factors = Factors::new(&space, perfect, self.game.free)?;
            Ok(match &factors.when[..] {
                [] => "The plan is never subgame perfect.".into(),
                [only] if only.is_empty() => "The plan is subgame perfect at every discount factor.".into(),
                _ => sentence!("The plan is subgame perfect exactly when {set}.", set = factors.describe(self.name())),
            })
        };
        if let Some(exact) = threshold
            && let Ok(written) = Written::read(item, &self.scope(budget), budget)
        {
            if written.value == *exact {
                return Ok(Finding::correct(truth()?));
            }
            if written.is_rounding_of(exact) {
                return Ok(Finding::rounded(typed(exact)));
            }
        }
        let claimed = self.claimed(&space, &stakes.domain, item)?;
        let sample =
            |region: &Region| space.simple_point(region)?.ok_or_else(|| Error::unsupported("no example was found"));
        if let Some(broken) = space.excess(&claimed, &perfect.regions)? {
            let found = Breach::at(&space, worths, &sample(&broken)?);
            let found = found.ok_or_else(|| Error::unsupported("no example was found"))?;
            let reason = breach(&found, &self.game.phases, &engine::names(&self.game.stage));
            let phase = &self.game.phases[found.phase].name;
            let finding = Finding::wrong(reason, sentence!("Look again at deviations in the phase {phase}.", phase));
            return Ok(match &found.deviation {
                Some(deviation) if !deviation.is_near => {
                    finding.with_deviation(found.player, &deviation.action, &deviation.value - &found.keeping)
                }
                _ => finding,
            });
        }
        let parts = stakes.domain.iter().flat_map(|part| perfect.regions.iter().map(|region| region.intersect(part)));
        let Some(missed) = space.excess(&parts.collect::<Vec<_>>(), &claimed)? else {
            return Ok(Finding::correct(truth()?));
        };
        let reason =
            with_symbols(&space, &sample(&missed)?, "no deviation gains in any phase, but the claim leaves that out.");
        Ok(Finding::wrong(reason, "The plan also holds at discount factors that the claim leaves out."))
    }
}

impl Examiner for PlanJudge<'_> {
    type Topic = Topic;

    const TABLE: &'static [(Topic, Claim)] = TABLE;

    fn topics(&self) -> Vec<Topic> {
        vec![Topic::Discount]
    }

    fn player_names(&self) -> Vec<&str> {
        engine::names(&self.game.stage)
    }

    fn examine(&self, _: Topic, item: &Item, _: &Terms, budget: &Budget) -> Result<Finding> {
        self.discount(item, budget)
    }

    fn model_answer(&self, _: Topic, _: &Terms, budget: &Budget) -> Result<Option<String>> {
        let Solved { stakes, perfect, threshold, .. } = self.solved()?;
        if let Some(threshold) = threshold {
            return Ok(Some(quoted(threshold)));
        }
        let space = stakes.space.fork(budget);
        let pieces = perfect.regions.iter().map(|region| factor_clauses(&space, region, self.game.free));
        let pieces: Vec<Vec<Clause>> = pieces.collect::<Result<_, _>>()?;
        Ok(Some(quoted(match &pieces[..] {
            // No factor below 1 will do.
            [] => "1".to_owned(),
            [only] if only.is_empty() => "0".to_owned(),
            [only] if only.len() == 1 && only[0].subject == self.name() && only[0].relation == Relation::Ge => {
                only[0].bound.clone()
            }
            _ => pieces.iter().map(|clauses| when(clauses).join(" and ")).collect::<Vec<_>>().join(" or "),
        })))
    }

    fn vet_question(&self, _: Topic, _: &Terms, _: &Budget) -> Result<()> {
        if self.game.phases.is_empty() {
            return Err(Error::input(NO_PLAN));
        }
        Ok(())
    }
}

#[test]
fn the_manual_lists_every_claim() {
    crate::marking::assert_documented(TABLE);
}
