//! Claims about iterated dominance and about the value of a game.

use super::{FiniteJudge, Step, require_whole};
use crate::algebra::Real;
use crate::diagnostic::{Error, Result};
use crate::document::typed;
use crate::input::toml::Item;
use crate::limits::Budget;
use crate::marking::{Finding, Written, sentence};

use crate::strategic::finite::engine::analysis::NormalForm;
use crate::strategic::finite::engine::dominance::{Dominance, Elimination, Removal, eliminate};
use crate::strategic::finite::engine::regret::Mix;

const KINDS: [(Dominance, &str); 3] = [
    (Dominance::Strict, "strict dominance, where a mixture may dominate"),
    (Dominance::StrictPure, "strict dominance by pure actions only"),
    (Dominance::Weak, "weak dominance"),
];

impl FiniteJudge<'_> {
    pub(super) fn survivors(&self, sets: &[Item], kind: Dominance, budget: &Budget) -> Step<Finding> {
        let claimed = self.read_survivors(sets, budget)?;

        let Some(finding) = self.compare_survivors(&claimed, self.elimination(kind)?) else {
            return Ok(Finding::correct(format!("Exactly these survive {}.", KINDS[place(kind)].1)));
        };
        let fits =
            |(other, _): &&(Dominance, &str)| self.elimination(*other).is_ok_and(|found| found.survivors == claimed);
        Ok(match KINDS.iter().find(fits) {
            Some((_, other)) => {
                finding.noting(format!("These survive {other}; the question is about {}.", KINDS[place(kind)].1))
            }
            None => finding,
        })
    }

    /// Each player's actions, or the verdict on a sheet that names one wrongly.
    pub fn survivors_named(&self, sets: &[Item], budget: &Budget) -> Result<Result<Vec<Vec<usize>>, Finding>> {
        self.read_survivors(sets, budget).map(Ok).or_else(|halt| halt.finding().map(Err))
    }

    fn read_survivors(&self, sets: &[Item], budget: &Budget) -> Step<Vec<Vec<usize>>> {
        sets.iter().enumerate().map(|(player, entry)| self.read_actions(player, entry, budget)).collect()
    }

    pub(super) fn elimination(&self, kind: Dominance) -> Result<&Elimination> {
        self.once(&self.eliminations[place(kind)], |budget| {
            Ok(eliminate(&NormalForm::of(self.game, budget)?.own, kind, budget)?)
        })
    }

    fn compare_survivors(&self, claimed: &[Vec<usize>], elimination: &Elimination) -> Option<Finding> {
        let is_claimed = |player: usize, action: &usize| claimed[player].binary_search(action).is_ok();
        let mut removals = (1..).zip(&elimination.rounds).flat_map(|(round, all)| all.iter().map(move |r| (round, r)));
        if let Some((round, removal)) = removals.find(|(_, removal)| is_claimed(removal.player, &removal.action)) {
            return Some(self.dominated(round, removal, elimination));
        }
        elimination.survivors.iter().enumerate().find_map(|(player, survivors)| {
            let missing: Vec<usize> = survivors.iter().copied().filter(|action| !is_claimed(player, action)).collect();
            let name = self.name(player);
            let labels = self.roster.runs(player, &missing).join(", ");
            let reason = format!("{name} also keeps {labels}, which nothing dominates among the actions that remain.");
            (!missing.is_empty())
                .then(|| Finding::incomplete(reason, format!("You removed an action of {name} that is not dominated.")))
        })
    }

    fn dominated(&self, round: usize, removal: &Removal, elimination: &Elimination) -> Finding {
        let by: Mix = removal.by.iter().map(|(action, p)| (*action, p.clone().into())).collect();
        let name = self.name(removal.player);
        let label = self.roster.label(removal.player, removal.action);
        let how = if removal.strictly { "strictly" } else { "weakly" };
        let gone = |player: usize| {
            let earlier = elimination.rounds[..round - 1].iter().flatten().filter(|earlier| earlier.player == player);
            let mut actions: Vec<usize> = earlier.map(|earlier| earlier.action).collect();
            actions.sort_unstable();
            (!actions.is_empty())
                .then(|| format!("{} has lost {}", self.name(player), self.roster.runs(player, &actions).join(", ")))
        };
        let earlier: Vec<String> = (0..self.game.players.len()).filter_map(gone).collect();
        let when = if earlier.is_empty() { String::new() } else { format!(", once {}", earlier.join(" and ")) };
        let dominator = self.strategy_text(removal.player, &by);
        let reason = sentence!(
            "For {name}, {label} is {how} dominated by {dominator} in round {round}{when}.",
            name,
            label,
            how,
            dominator,
            round,
            when
        );
        Finding::wrong(reason, format!("{name} can still remove an action. Each removal may open up another."))
    }

    pub(super) fn value(&self, item: &Item, budget: &Budget) -> Step<Finding> {
        let written = Written::read(item, &self.game.scope, budget)?;
        let solution = self.one()?;
        let (Some(value), Some(mixed)) = (&solution.value, &solution.mixed) else {
            require_whole(solution.gap())?;
            return self.valueless(budget);
        };
        if written.value == *value {
            return Ok(Finding::correct("This is the value of the game."));
        }
        if written.is_rounding_of(value) {
            return Ok(Finding::rounded(typed(value)));
        }
        let [first, second] = [0, 1].map(|player| self.name(player));
        let optimal = |player: usize| self.strategy_text(player, &mixed.strategies[player][0]);
        let finding = if written.value < *value {
            let mix = optimal(0);
            let reason =
                sentence!("By playing {mix}, {first} makes sure of {value}, which is more.", mix, first, value);
            Finding::wrong(reason, format!("{first} can make sure of more than this."))
        } else {
            let mix = optimal(1);
            let reason = sentence!(
                "By playing {mix}, {second} holds {first} to {value}, which is less.",
                mix,
                second,
                first,
                value
            );
            Finding::wrong(reason, format!("{second} can hold {first} to less than this."))
        };
        let is_others = |payoffs: &[Real]| written.is_rounding_of(&payoffs[1]);
        Ok(if mixed.points.first().is_some_and(|point| is_others(&point.payoffs)) {
            finding.noting(format!("You gave the payoff of {second}; the value is that of {first}."))
        } else {
            finding
        })
    }

    fn valueless(&self, budget: &Budget) -> Step<Finding> {
        let tables = self.game.tables(budget)?;
        let sum = |i: usize, j: usize| &tables[0][(i, j)] + &tables[1][(i, j)];
        let mut cells = (0..tables[0].nrows()).flat_map(|i| (0..tables[0].ncols()).map(move |j| (i, j)));
        let Some((i, j)) = cells.find(|&(i, j)| sum(i, j) != sum(0, 0)) else {
            return Err(Error::limit("the game is too large to find its value").into());
        };
        let reason = sentence!(
            "Only a constant-sum game has a value. The payoffs sum to {one} at {here}, but to {other} at {there}.",
            one = typed(sum(0, 0)),
            here = self.roster.profile(&[0, 0]),
            other = typed(sum(i, j)),
            there = self.roster.profile(&[i, j])
        );
        Ok(Finding::wrong(reason, "Which games have a value?"))
    }
}

fn place(kind: Dominance) -> usize {
    KINDS.iter().position(|(other, _)| *other == kind).unwrap_or_default()
}
