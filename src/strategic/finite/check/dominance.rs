//! Claims about iterated dominance and about the value of a game.

use super::{FiniteJudge, Step, require_whole};
use crate::algebra::Real;
use crate::diagnostic::{Error, Result};
use crate::input::toml::Item;
use crate::limits::Budget;
use crate::marking::{Finding, Terms, Written};
use crate::strategic::claims::dominance;
use crate::strategic::finite::engine::analysis::NormalForm;
use crate::strategic::finite::engine::dominance::{Dominance, Elimination, Removal, eliminate};
use crate::strategic::finite::engine::regret::Mix;

const KINDS: [(Dominance, &str); 3] = [
    (Dominance::Strict, "strict dominance, where a mixture may dominate"),
    (Dominance::StrictPure, "strict dominance by pure actions only"),
    (Dominance::Weak, "weak dominance"),
];

impl FiniteJudge<'_> {
    pub(super) fn survivors(&self, item: &Item, terms: &Terms, budget: &Budget) -> Step<Finding> {
        let claimed = self.read_survivors(item, budget)?;
        let kind = dominance(terms)?;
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
    pub fn survivors_named(&self, item: &Item, budget: &Budget) -> Result<Result<Vec<Vec<usize>>, Finding>> {
        self.read_survivors(item, budget).map(Ok).or_else(|halt| halt.finding().map(Err))
    }

    fn read_survivors(&self, item: &Item, budget: &Budget) -> Step<Vec<Vec<usize>>> {
        let (entries, players) = (item.as_array()?, self.game.players.len());
        if entries.len() != players {
            let message = format!("`survivors` has a list of actions for each of the {players} players");
            return Err(Error::input(message).into());
        }
        (0..).zip(entries).map(|(player, entry)| self.read_actions(player, entry, budget)).collect()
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
            let (name, labels) = (self.name(player), self.roster.runs(player, &missing).join(", "));
            let reason = format!("{name} also keeps {labels}, which nothing dominates among the actions that remain.");
            (!missing.is_empty())
                .then(|| Finding::incomplete(reason, format!("You removed an action of {name} that is not dominated.")))
        })
    }

    fn dominated(&self, round: usize, removal: &Removal, elimination: &Elimination) -> Finding {
        let by: Mix = removal.by.iter().map(|(action, p)| (*action, p.clone().into())).collect();
        let (name, label) = (self.name(removal.player), self.roster.label(removal.player, removal.action));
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
        let reason = format!("For {name}, {label} is {how} dominated by {dominator} in round {round}{when}.");
        Finding::wrong(reason, format!("{name} can still remove an action. Each removal may open up another."))
    }

    pub(super) fn value(&self, item: &Item, budget: &Budget) -> Step<Finding> {
        let (written, solution) = (Written::read(item, &self.game.scope, budget)?, self.one()?);
        let (Some(value), Some(mixed)) = (&solution.value, &solution.mixed) else {
            require_whole(solution.gap())?;
            return self.valueless(budget);
        };
        if written.value == *value {
            return Ok(Finding::correct("This is the value of the game."));
        }
        if written.is_rounding_of(value) {
            return Ok(Finding::rounded(value.to_string()));
        }
        let (first, optimal) = (self.name(0), |player: usize| self.strategy_text(player, &mixed.strategies[player][0]));
        let finding = if written.value < *value {
            let reason = format!("By playing {}, {first} makes sure of {value}, which is more.", optimal(0));
            Finding::wrong(reason, format!("{first} can make sure of more than this."))
        } else {
            let reason =
                format!("By playing {}, {} holds {first} to {value}, which is less.", optimal(1), self.name(1));
            Finding::wrong(reason, format!("{} can hold {first} to less than this.", self.name(1)))
        };
        let is_others = |payoffs: &[Real]| written.is_rounding_of(&payoffs[1]);
        Ok(if mixed.points.first().is_some_and(|point| is_others(&point.payoffs)) {
            finding.noting(format!("You gave the payoff of {}; the value is that of {first}.", self.name(1)))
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
        let (here, there) = (self.roster.profile(&[0, 0]), self.roster.profile(&[i, j]));
        let reason = format!(
            "Only a constant-sum game has a value. The payoffs sum to {} at {here}, but to {} at {there}.",
            sum(0, 0),
            sum(i, j)
        );
        Ok(Finding::wrong(reason, "Which games have a value?"))
    }
}

fn place(kind: Dominance) -> usize {
    KINDS.iter().position(|(other, _)| *other == kind).unwrap_or_default()
}
