//! Model answers, as TOML values.

use super::ImpartialJudge;
use super::period::Repetition;
use super::samples::Space;
use super::table::Topic;
use crate::combinatorial::impartial::engine::{Grundy, Outcome};
use crate::combinatorial::walk::first_heap;
use crate::diagnostic::Result;
use crate::formula::Value;
use crate::limits::Budget;
use crate::marking::quoted;

/// The length of a list when the problem does not give one.
const USUAL_COUNT: usize = 10;

/// The longest preperiod and period that a model rule spells out.
const LONGEST_RULE: usize = 1000;

impl ImpartialJudge<'_> {
    pub(super) fn right_answer(&self, topic: Topic, count: Option<usize>, budget: &Budget) -> Result<Option<String>> {
        let finite = |value: Grundy| value.finite().cloned().map(Value::from);
        Ok(match topic {
            _ if self.game.misere && topic.needs_normal_play() => None,
            Topic::Winner => Some(quoted(self.outcome()?.name())),
            Topic::Grundy => finite(self.values()?.iter().sum()).map(|value| toml(&value)),
            Topic::Move if self.outcome()? == Outcome::First => {
                let best = self.solver().best_move(&self.start, &self.budget)?;
                best.map(|best| self.toml_list(&self.written(&best.apply(&self.start))))
            }
            Topic::Period | Topic::Preperiod => {
                let figures = self.repetition().ok().and_then(|repetition| match repetition {
                    Repetition::Proved { start, length } => Some((start, length)),
                    Repetition::Observed { period, .. } => Some((period.start.into(), period.length.into())),
                    Repetition::Never(_) => None,
                });
                figures.map(|(start, length)| toml(&if topic == Topic::Period { length } else { start }.into()))
            }
            Topic::GrundyValues => {
                let first = || first_heap(&self.game.parts[0], budget);
                let heaps =
                    || (first()..).take(count.unwrap_or(USUAL_COUNT)).map(|heap| self.game.heap(0, heap)).collect();
                let value = |component| Ok(finite(self.solver().value(&component, budget)?));
                let values: Result<Option<Vec<Value>>> =
                    self.vertices().unwrap_or_else(heaps).into_iter().map(value).collect();
                values?.map(|values| self.toml_list(&values))
            }
            Topic::LosingPositions => Some(self.toml_list(&self.first_losing(count, budget)?)),
            Topic::LosingWhen => self.model_rule(true, budget)?.map(quoted),
            Topic::GrundyFormula => self.model_rule(false, budget)?.map(quoted),
            Topic::Move => None,
        })
    }

    pub(super) fn first_losing(&self, count: Option<usize>, budget: &Budget) -> Result<Vec<Value>> {
        let (space, count) = match self.only_rules() {
            Some(_) if self.is_graph() => (Space::Single, usize::MAX),
            Some(_) => (Space::Single, count.unwrap_or(USUAL_COUNT).min(budget.limits().list)),
            None => (Space::Heaps, count.unwrap_or(USUAL_COUNT)),
        };
        let mut found = Vec::new();
        let enough = |position: &Value| {
            found.push(position.clone());
            found.len() >= count
        };
        self.find_losing(space, None, enough, budget)?;
        Ok(found)
    }

    /// A rule, where a theorem or a period gives one.
    fn model_rule(&self, is_condition: bool, budget: &Budget) -> Result<Option<String>> {
        let Some(rules) = self.only_rules() else { return Ok(None) };
        let theorem = if is_condition { rules.losing_condition(self.game.misere) } else { rules.grundy_formula() };
        let may_be_periodic = self.solver().periodicity(0).is_some();
        if theorem.is_none() && may_be_periodic { self.periodic_rule(is_condition, budget) } else { Ok(theorem) }
    }

    fn periodic_rule(&self, is_condition: bool, budget: &Budget) -> Result<Option<String>> {
        let Ok(Repetition::Proved { start, length }) = self.repetition() else { return Ok(None) };
        let [Ok(start @ ..=LONGEST_RULE), Ok(length @ ..=LONGEST_RULE)] = [start, length].map(usize::try_from) else {
            return Ok(None);
        };
        let term = |heap: usize| -> Result<String> {
            let heap = [self.game.heap(0, heap)];
            Ok(match is_condition {
                true => self.solver().outcome(&heap, budget)?.letter().into(),
                false => self.solver().value(&heap[0], budget)?.to_string(),
            })
        };
        let early = (0..start).map(term).collect::<Result<Vec<_>>>()?;
        let later = (0..length).map(|rest| term(start.next_multiple_of(length) + rest)).collect::<Result<Vec<_>>>()?;
        let look_up = |index: &str, terms: &[String]| {
            let places = (0..terms.len()).filter(|&place| terms[place] == "P");
            let losing: Vec<String> = places.map(|place| place.to_string()).collect();
            match &losing[..] {
                _ if !is_condition => format!("[{}][{index} + 1]", terms.join(", ")),
                [] => "0".into(),
                [only] => format!("{index} = {only}"),
                // Two numbers in brackets would be refused as looking like an interval.
                [first, second] => format!("{index} = {first} or {index} = {second}"),
                _ => format!("{index} in [{}]", losing.join(", ")),
            }
        };
        let periodic = look_up(&format!("n % {length}"), &later);
        Ok(Some(if start == 0 {
            periodic
        } else {
            format!("if n < {start} then {} else {periodic}", look_up("n", &early))
        }))
    }

    /// A vertex is written as its bare name, and any other label as a formula.
    fn toml_list(&self, positions: &[Value]) -> String {
        let is_vertex = |position: &Value| {
            self.game.parts.iter().filter_map(|part| part.rules.graph()).any(|graph| graph.contains(position))
        };
        let entry = |it: &Value| if matches!(it, Value::Label(_)) && is_vertex(it) { quoted(it) } else { toml(it) };
        format!("[{}]", positions.iter().map(entry).collect::<Vec<_>>().join(", "))
    }
}

fn toml(value: &Value) -> String {
    match value {
        Value::Int(number) => number.to_string(),
        Value::List(items) => format!("[{}]", items.iter().map(toml).collect::<Vec<_>>().join(", ")),
        Value::Label(label) => quoted(format!("'{label}'")),
        _ => quoted(value),
    }
}
