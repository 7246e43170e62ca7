//! The claim that a move is legal and wins.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::ImpartialJudge;
use crate::combinatorial::impartial::engine::{Component, Move, Outcome, Rules};
use crate::combinatorial::impartial::report::words;
use crate::combinatorial::rulesets::{Shape, vertex};
use crate::diagnostic::Result;
use crate::formula::Value;
use crate::input::toml::{Data, Item};
use crate::limits::Budget;
use crate::marking::Finding;
use crate::sort::Sort;

/// A move, or why what was claimed is none.
type Reading = std::result::Result<Move, String>;

impl ImpartialJudge<'_> {
    pub(super) fn judge_move(&self, item: &Item, budget: &Budget) -> Result<Finding> {
        let mut readings = self.read_moves(item, budget);
        if !readings.as_ref().is_ok_and(|readings| readings.iter().all(Reading::is_ok)) {
            readings = self.alternatives(item, budget).map_or(readings, Ok);
        }
        let readings = readings?;
        let findings: Vec<Finding> = readings.iter().map(|it| self.judge_reading(it, budget)).try_collect()?;
        let finding = Finding::worst(findings).ok_or_else(|| item.expected("a move"))?;
        if finding.verdict.passes(false) {
            let count = readings.len();
            return Ok(if count > 1 {
                Finding::correct(format!("All {count} moves are legal and win."))
            } else {
                finding
            });
        }
        if let Some((chosen, meaning)) = self.second_meaning(item, budget)
            && self.judge_reading(&Ok(chosen), budget)?.verdict.passes(false)
        {
            return Ok(Finding { is_unclear: true, ..finding.noting(format!("But if {meaning}, the move wins.")) });
        }
        // Too few numbers may be a heap and what is taken from it.
        Ok(Finding { is_unclear: readings.iter().all(Reading::is_err) && self.is_short(item, budget), ..finding })
    }

    fn read_moves(&self, item: &Item, budget: &Budget) -> Result<Vec<Reading>> {
        let reading = self.read_positions(item, budget).and_then(|positions| self.find_move(&positions, budget));
        if !matches!(reading, Ok(Ok(_)))
            && let Some(moves) = self.described(item, budget)
        {
            return Ok(moves.into_iter().map(Ok).collect());
        }
        Ok(vec![reading?])
    }

    /// The entries of a list as different moves, if some are legal.
    fn alternatives(&self, item: &Item, budget: &Budget) -> Option<Vec<Reading>> {
        let Data::Array(entries) = &item.data else { return None };
        let read = |entry| self.read_moves(entry, budget).ok().filter(|_| !self.is_short(entry, budget));
        let readings = entries.iter().map(read).collect::<Option<Vec<_>>>()?.concat();
        (readings.iter().any(Reading::is_ok) && readings.iter().flatten().all_unique()).then_some(readings)
    }

    fn is_short(&self, item: &Item, budget: &Budget) -> bool {
        self.read_positions(item, budget).is_ok_and(|positions| positions.len() < self.written(&self.start).len())
    }

    fn judge_reading(&self, reading: &Reading, budget: &Budget) -> Result<Finding> {
        let chosen = match reading {
            Ok(chosen) => chosen,
            Err(why) => {
                let hint =
                    "This is not a legal move. Read the rules again, and give every heap as it is after the move.";
                return Ok(Finding::wrong(format!("This is not a legal move: {why}."), hint));
            }
        };
        // Solving the start covers most of what follows it, and no sheet pays for that.
        let start = self.outcome();
        let after = chosen.apply(&self.start);
        let outcome = self.solver().outcome(&after, budget)?;
        let position = words::sum(&after);
        let why = self.why(&after, outcome, budget);
        let finding = match outcome {
            Outcome::Second => return Ok(Finding::correct(format!("This is legal, and {position} is lost: {why}."))),
            Outcome::First => Finding::wrong(
                format!("This is legal, but the opponent wins from {position}: {why}."),
                "The move is legal. Look for the opponent's best reply.",
            ),
            Outcome::Draw => Finding::wrong(
                format!("This is legal, but {position} is only a draw: {why}."),
                "The move is legal. Can the opponent keep the game going for ever?",
            ),
        };
        Ok(match start {
            Ok(Outcome::Second | Outcome::Draw) => finding.noting("In fact no move wins."),
            _ if self.loses_in_mirror(&after, &Self::glance(budget)) == Some(true) => {
                finding.noting(self.mirror_slip())
            }
            _ => finding,
        })
    }

    /// The claimed positions, in the form of `Rules::written`.
    pub(super) fn read_positions(&self, item: &Item, budget: &Budget) -> Result<Vec<Value>> {
        let items = item.one_or_many();
        let scope = self.game.scope.with_budget(budget);
        let mut positions = Vec::new();
        for (index, item) in items.iter().enumerate() {
            let own = self.start.get(index).filter(|_| items.len() == self.start.len()).map(|it| self.game.rules(it));
            let candidates: Vec<&Rules> =
                own.map_or_else(|| self.game.parts.iter().map(|it| &*it.rules).collect(), |it| vec![it]);
            let named = |rules: &&Rules| {
                let graph = rules.graph()?;
                vertex(item).ok().filter(|name| candidates.len() == 1 || graph.contains(name))
            };
            let value = candidates.iter().find_map(named).map_or_else(|| item.value(&scope), Ok)?;
            let is_pair = value.as_list().is_some_and(|list| list.len() == 2);
            match candidates.iter().find(|rules| matches!(rules.shape(), Shape::TwoHeaps | Shape::LimitedHeap)) {
                Some(rules) if is_pair => positions.extend_from_slice(rules.written(&value)),
                // One formula for the whole list, such as "(1, 5, 4)".
                _ if matches!(item.data, Data::String(_)) && items.len() == 1 && value.as_list().is_some() => {
                    positions.extend_from_slice(value.parts());
                }
                _ => positions.push(value),
            }
        }
        Ok(positions)
    }

    /// The move that leaves `claimed`, or why there is none.
    pub(super) fn find_move(&self, claimed: &[Value], budget: &Budget) -> Result<Reading> {
        let mut refusal = None;
        let mut tried = FxHashSet::default();
        for (index, component) in self.start.iter().enumerate() {
            if self.only_rules().is_some() && !tried.insert(component) {
                continue;
            }
            budget.spend(5 * (claimed.len() + self.start.len()) as u64)?;
            let Some(left) = self.left_for(index, claimed) else { continue };
            match self.game.rules(component).read_move(&component.position, &left, budget)? {
                Ok(to) => return Ok(Ok(Move { component: index, to })),
                Err(why) => refusal = refusal.or(Some(why)),
            }
        }
        let noun = words::noun(self.game);
        Ok(Err(match refusal {
            _ if claimed == self.written(&self.start) => "nothing has changed".into(),
            Some(why) => why,
            None => format!("it changes more than one {noun} of {}", words::sum(&self.start)),
        }))
    }

    pub(super) fn written(&self, sum: &[Component]) -> Vec<Value> {
        sum.iter().flat_map(|it| self.game.rules(it).written(&it.position)).cloned().collect()
    }

    /// What `claimed` has in place of one component, if it keeps all the others. Under one ruleset their order does
    /// not matter, and an empty heap may be left out.
    fn left_for(&self, index: usize, claimed: &[Value]) -> Option<Vec<Value>> {
        let (before, after) = (self.written(&self.start[..index]), self.written(&self.start[index + 1..]));
        let in_order = claimed.strip_prefix(&before[..]).and_then(|rest| rest.strip_suffix(&after[..]));
        let (None, Some(rules)) = (in_order, self.only_rules()) else { return in_order.map(<[Value]>::to_vec) };
        let mut kept = [before, after].concat();
        let mut claimed = claimed.to_vec();
        kept.retain(|position| {
            matches!(rules.shape(), Shape::Vertex(_) | Shape::State(_)) || *position != Value::Int(0)
        });
        kept.order();
        claimed.order();
        let mut kept = kept.into_iter().peekable();
        claimed.retain(|position| kept.next_if_eq(position).is_none());
        kept.next().is_none().then_some(claimed)
    }
}
