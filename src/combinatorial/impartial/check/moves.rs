//! The claim that a move is legal and wins.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::ImpartialJudge;
use crate::combinatorial::claims::typed_text;
use crate::combinatorial::impartial::engine::{Component, Move, Outcome, Rules};
use crate::combinatorial::impartial::report::words;
use crate::combinatorial::rulesets::{Shape, vertex};
use crate::diagnostic::Result;
use crate::formula::Value;
use crate::input::toml::{Data, Item};
use crate::limits::Budget;
use crate::marking::Finding;
use crate::sort::Sort;

/// The most moves of one component that are put into words, to find one that a student has described.
const WORDED_MOVES: usize = 2000;

impl ImpartialJudge<'_> {
    pub(super) fn judge_move(&self, item: &Item, budget: &Budget) -> Result<Finding> {
        let reading = match self.read_positions(item, budget) {
            Ok(positions) => self.find_move(&positions, budget)?,
            Err(error) => Ok(self.find_instruction(item, budget).ok_or(error)?),
        };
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

    /// A move in the words of `solve`, which may stop before "leaving" if that leaves no doubt.
    fn find_instruction(&self, item: &Item, budget: &Budget) -> Option<Move> {
        let tidy = |text: &str| text.to_lowercase().split([' ', ',', '.']).filter(|word| !word.is_empty()).join(" ");
        let typed = tidy(typed_text(item).as_str());
        let glance = Self::glance(budget);
        let mut moves = Vec::new();
        self.solver().winning_moves(&self.start, WORDED_MOVES, &mut moves, &glance).ok();
        let options = |(index, it): (usize, &Component)| {
            let options = self.game.rules(it).moves(&it.position, &glance).into_iter().flatten();
            options.take(WORDED_MOVES).map(|option| Move::new(index, &option)).collect_vec()
        };
        let legal = self.start.iter().enumerate().flat_map(options);
        let fits = |chosen: &Move| {
            let words = tidy(&words::instruction(self.game, &self.start, chosen));
            words == typed || words.split(" leaving ").next() == Some(&typed)
        };
        let tried = moves.into_iter().chain(legal).take_while(|_| glance.spend(300).is_ok());
        tried.filter(fits).unique().exactly_one().ok()
    }

    /// The claimed positions, in the form of `Rules::written`.
    fn read_positions(&self, item: &Item, budget: &Budget) -> Result<Vec<Value>> {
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
    fn find_move(&self, claimed: &[Value], budget: &Budget) -> Result<std::result::Result<Move, String>> {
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
