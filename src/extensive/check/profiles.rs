//! Claims that one profile is an equilibrium.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use num_traits::{Signed, Zero};

use super::TreeJudge;
use super::reading::{Claimed, Lottery, Reader, values};
use crate::algebra::Relation;
use crate::diagnostic::Result;
use crate::document::{Line, capitalised, math, prose};
use crate::extensive::engine::audit::{Audit, Cause, Fault};
use crate::extensive::engine::incentives::require;
use crate::extensive::engine::pieces::Piece;
use crate::extensive::engine::{Profile, Tree, Unknowns, amount};
use crate::extensive::render::words::Names;
use crate::extensive::report::require_recall;
use crate::formula::Value;
use crate::input::toml::{Data, Item};
use crate::kind::Concept;
use crate::limits::Budget;
use crate::marking::{Finding, Verdict, opened};
use crate::num::{self, Rational};
use crate::region::Region;

pub fn concept_name(concept: Concept) -> &'static str {
    match concept {
        Concept::Nash => "Nash equilibrium",
        Concept::SubgamePerfect => "subgame-perfect equilibrium",
        Concept::PerfectBayesian => "perfect Bayesian equilibrium",
    }
}

/// Narrows a region to where a value may have been written so.
pub fn require_near(region: &mut Region, exact: &Value, claimed: &Claimed) {
    let slack = Value::from(claimed.slack.clone());
    require(region, exact, Relation::Ge, &amount::subtract(&claimed.value, &slack));
    require(region, exact, Relation::Le, &amount::add(&claimed.value, &slack));
}

/// " This happens at c = 2.", if there are symbols.
pub fn example(unknowns: &Unknowns, region: &Region) -> Result<Line> {
    let space = &unknowns.space;
    let Some(point) = (space.symbol_count() > 0).then(|| space.simple_point(region)).transpose()?.flatten() else {
        return Ok(Line::default());
    };
    let settings = space
        .names()
        .iter()
        .zip(&point)
        .take(space.symbol_count())
        .map(|(name, value)| math(format!("{name} = {value}")));
    Ok(prose![" This is so at ", Line::series(settings, "and"), ", for example."])
}

impl TreeJudge<'_> {
    /// A mixture of whole strategies is left to the normal form.
    pub(super) fn nash(&self, item: &Item, budget: &Budget) -> Result<Finding> {
        let unknowns = Unknowns::new(&self.game.cases, false, false, budget)?;
        match (Reader { game: self.game, unknowns: &unknowns }).profile(item) {
            Ok(_) => self.one_profile(Concept::Nash, item, None, budget),
            Err(error) => match self.in_normal_form("equilibrium", item, budget) {
                // The normal form knows no more of such a strategy than that it lacks it.
                Ok(finding) if finding.is_unclear => {
                    let help: String = error.help().iter().map(|help| format!(" {}.", capitalised(help))).collect();
                    Ok(Finding::unclear(format!("{}.{help}", capitalised(error.message()))))
                }
                judged => judged.map_err(|_| error),
            },
        }
    }

    pub(super) fn assessment(&self, item: &Item, budget: &Budget) -> Result<Finding> {
        require_recall(&self.game.tree, "perfect Bayesian equilibria need")?;
        let Data::Table(table) = opened(item).data else {
            return self.one_profile(Concept::PerfectBayesian, item, None, budget);
        };
        table.allow_only(&["profile", "beliefs"])?;
        self.one_profile(Concept::PerfectBayesian, table.require("profile")?, table.get("beliefs"), budget)
    }

    pub(super) fn one_profile(
        &self,
        concept: Concept,
        item: &Item,
        beliefs: Option<&Item>,
        budget: &Budget,
    ) -> Result<Finding> {
        let unknowns = Unknowns::new(&self.game.cases, false, concept == Concept::PerfectBayesian, budget)?;
        let reader = Reader { game: self.game, unknowns: &unknowns };
        let mixes = reader.profile(item)?;
        let [low, high] = beliefs.map(|item| reader.beliefs(item)).transpose()?.unwrap_or_default();
        let finding = self.up_to_rounding(concept, &unknowns, &mixes, &low, budget)?;
        if low == high {
            return Ok(finding);
        }
        // The beliefs that support a profile are convex at each set, so the ends of a range decide.
        let other = self.up_to_rounding(concept, &unknowns, &mixes, &high, budget)?;
        Ok(if other.verdict > finding.verdict { other } else { finding })
    }

    fn up_to_rounding(
        &self,
        concept: Concept,
        unknowns: &Unknowns,
        mixes: &[Lottery],
        beliefs: &BTreeMap<usize, Lottery>,
        budget: &Budget,
    ) -> Result<Finding> {
        let finding = self.exactly(concept, unknowns, mixes, beliefs)?;
        let slack: Rational = mixes.iter().chain(beliefs.values()).flatten().map(|claimed| &claimed.slack).sum();
        if finding.verdict == Verdict::Correct || slack.is_zero() || self.game.tree.has_symbols() {
            return Ok(finding);
        }
        let solution = self.solution(if concept == Concept::Nash { Concept::SubgamePerfect } else { concept }, true)?;
        for piece in &solution.pieces {
            if !solution.unknowns.space.with_budget(budget).is_empty(&near(piece, mixes, beliefs))? {
                let reason = "This is right up to rounding. Can you give it exactly?";
                return Ok(Finding::open(Verdict::Rounded, reason));
            }
        }
        let is_refuted = match concept {
            Concept::PerfectBayesian => solution.is_exhaustive(),
            Concept::SubgamePerfect if solution.is_exhaustive() => true,
            _ => self.is_far(concept, unknowns, mixes, &slack)?,
        };
        let doubt = "This is no equilibrium as it stands, but it may be one that was rounded. Give exact fractions.";
        Ok(if is_refuted { finding } else { Finding::undecided(doubt) })
    }

    /// Whether someone gains more than rounding could account for.
    fn is_far(&self, concept: Concept, unknowns: &Unknowns, mixes: &[Lottery], slack: &Rational) -> Result<bool> {
        let tree = &self.game.tree;
        let mut scaled = Vec::new();
        for mix in mixes.iter().map(|mix| values(mix)) {
            let total = amount::sum(&mix);
            let Some(number) = total.to_rational() else { return Ok(false) };
            if (number - num::integer(1)).abs() > *slack
                || mix.iter().any(|odds| *odds < amount::ZERO)
                || amount::is_zero(&total)
            {
                return Ok(true);
            }
            scaled.push(mix.iter().map(|odds| amount::divide(odds, &total)).collect());
        }
        let audit = Audit { tree, unknowns, profile: &Profile::of_mixes(scaled) };
        let fault = if concept == Concept::Nash { audit.nash()? } else { audit.subgame_perfect()? };
        let Some(Fault { cause: Cause::Gain { gain, .. }, .. }) = fault else { return Ok(false) };
        let Some((least, most)) = tree.all_payoffs().iter().minmax().into_option() else { return Ok(false) };
        // Rounding and scaling each move the probabilities by at most `slack`, in both of the payoffs compared.
        Ok(amount::is_known(&gain)
            && gain > amount::multiply(&amount::subtract(most, least), &(slack * num::integer(4)).into()))
    }

    pub(super) fn exactly(
        &self,
        concept: Concept,
        unknowns: &Unknowns,
        mixes: &[Lottery],
        beliefs: &BTreeMap<usize, Lottery>,
    ) -> Result<Finding> {
        let game = self.game;
        let names = Names::new(&unknowns.space);
        let profile = Profile::of_mixes(mixes.iter().map(|mix| values(mix)).collect());
        let audit = Audit { tree: &game.tree, unknowns, profile: &profile };
        let lotteries = mixes.iter().enumerate().map(|it| ("probabilities", it));
        for (what, (set, lottery)) in lotteries.chain(beliefs.iter().map(|(&set, lottery)| ("beliefs", (set, lottery))))
        {
            let whose = || format!("{}'s {what} {}", game.mover(set), game.place(set));
            let total = amount::sum(&values(lottery));
            if audit.somewhere(&Region::default(), &total, Relation::Ne, &amount::ONE)?.is_some() {
                return Ok(Finding::open(
                    Verdict::Wrong,
                    prose![whose(), " add up to ", names.math(&total), ", not to 1."],
                ));
            }
            for odds in lottery {
                if let Some(region) = audit.somewhere(&Region::default(), &odds.value, Relation::Lt, &amount::ZERO)? {
                    let reason = prose![
                        whose(),
                        " include ",
                        names.math(&odds.value),
                        ", which is below 0.",
                        example(unknowns, &region)?
                    ];
                    return Ok(Finding::open(Verdict::Wrong, reason));
                }
            }
        }
        let given = beliefs.iter().map(|(&set, it)| (set, values(it))).collect();
        for tree in &game.cases {
            let audit = Audit { tree, unknowns: &unknowns.in_case(tree), profile: &profile };
            let fault = match concept {
                Concept::Nash => audit.nash()?,
                Concept::SubgamePerfect => audit.subgame_perfect()?,
                Concept::PerfectBayesian => audit.perfect_bayesian(&given)?,
            };
            if let Some(fault) = fault {
                return self.refuted(concept, unknowns, &profile, &fault);
            }
        }
        let payoffs = match game.cases.iter().map(|tree| profile.payoffs(tree, 0)).all_equal_value() {
            Ok(payoffs) => prose![", with payoffs ", names.payoffs(&payoffs)],
            Err(_) => Line::default(),
        };
        Ok(Finding::correct(prose![format!("This is a {}", concept_name(concept)), payoffs, "."]))
    }

    fn refuted(&self, concept: Concept, unknowns: &Unknowns, profile: &Profile, fault: &Fault) -> Result<Finding> {
        let game = self.game;
        let names = Names::new(&unknowns.space);
        let is_nash = |tree: &Arc<Tree>| {
            Audit { tree, unknowns: &unknowns.in_case(tree), profile }.nash().is_ok_and(|fault| fault.is_none())
        };
        let (name, place) = (game.mover(fault.set), game.place(fault.set));
        let mut reason =
            prose![game.fault(fault, &names, concept == Concept::PerfectBayesian), example(unknowns, &fault.region)?];
        if concept != Concept::Nash
            && matches!(fault.cause, Cause::Gain { .. } | Cause::NoBelief)
            && game.cases.iter().all(is_nash)
        {
            reason.push(" The profile is a Nash equilibrium, but that is not enough.");
        }
        Ok(match &fault.cause {
            Cause::Gain { changes, gain } => {
                let actions = changes.iter().map(|&(set, action)| &game.tree.actions(set)[action]).join(" ");
                let finding = Finding::wrong(reason, format!("Look at {name}'s choice {place}."));
                finding.with_deviation(game.tree.mover(fault.set), actions, names.text(gain))
            }
            Cause::Bayes(_) => Finding::wrong(reason, format!("Apply Bayes' rule to {name}'s belief {place}.")),
            Cause::NoBelief => Finding::wrong(reason, format!("Look at {name}'s choice {place}.")),
        })
    }
}

/// The part of a piece that rounds to what was written.
fn near(piece: &Piece, mixes: &[Lottery], beliefs: &BTreeMap<usize, Lottery>) -> Region {
    let mut region = piece.region.clone();
    for (set, mix) in mixes.iter().enumerate() {
        mix.iter()
            .enumerate()
            .for_each(|(action, odds)| require_near(&mut region, &piece.profile.probability(set, action), odds));
    }
    for (&set, lottery) in beliefs {
        piece.beliefs[set].iter().zip(lottery).for_each(|(exact, belief)| require_near(&mut region, exact, belief));
    }
    region
}
