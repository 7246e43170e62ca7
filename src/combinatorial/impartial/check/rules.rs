//! Rules for all positions: `losing_when` and `grundy_formula`.

use super::samples::{Depth, Sample, Samples, Space};
use super::table::Topic;
use super::{ImpartialJudge, lock};
use crate::combinatorial::impartial::engine::Outcome;
use crate::combinatorial::rulesets::Shape;
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::document::{self, prose, typed};
use crate::formula::{Evaluator, Formula, Text, Value, plain};
use crate::input::toml::Item;
use crate::limits::Budget;
use crate::marking::Finding;

/// A rule must agree with another answer on this many positions to be taken for it.
const SLIP_SAMPLES: usize = 30;

/// A student's formula, ready to be tried on positions.
struct Rule<'a> {
    evaluator: Evaluator<'a>,
    /// Whether the inputs are a position's coordinates, or the position as a whole.
    by_coordinates: bool,
    words: Vec<i64>,
}

impl Rule<'_> {
    fn at(&mut self, sample: &Sample) -> Result<Value> {
        let inputs = if self.by_coordinates { sample.written.parts() } else { std::slice::from_ref(&sample.written) };
        self.words.clear();
        self.words.extend(inputs.iter().map_while(Value::as_word));
        let small = if self.words.len() == inputs.len() { self.evaluator.small(&self.words) } else { None };
        small.map_or_else(|| self.evaluator.value(inputs), |word| Ok(Value::Int(word)))
    }

    fn agrees(&mut self, samples: &[Sample], mut holds: impl FnMut(&Sample) -> Option<bool>) -> bool {
        samples
            .iter()
            .take(SLIP_SAMPLES)
            .all(|it| holds(it).is_some_and(|truth| self.at(it).ok() == Some(truth.into())))
    }
}

impl ImpartialJudge<'_> {
    pub(super) fn judge_rule(&self, topic: Topic, item: &Item, budget: &Budget) -> Result<Finding> {
        let text = item.as_formula()?;
        let key = (topic, text.as_str().to_owned());
        if let Some(finding) = lock(&self.rules).get(&key) {
            return Ok(finding.clone());
        }
        let finding = self.test_rule(topic == Topic::LosingWhen, &text, budget)?;
        lock(&self.rules).insert(key, finding.clone());
        Ok(finding)
    }

    fn test_rule(&self, is_condition: bool, text: &Text, budget: &Budget) -> Result<Finding> {
        let (space, names) = self.variables(text);
        let formula = self.compile(text, &names, budget)?;
        let mut rule =
            Rule { evaluator: formula.evaluator(budget), by_coordinates: names.len() > 1, words: Vec::new() };
        for depth in [Depth::First, Depth::Full] {
            if let Some(finding) = self.refute(&mut rule, is_condition, self.samples(space, depth)?, &names, budget)? {
                return Ok(finding);
            }
        }
        let extent = &self.samples(space, Depth::Full)?.extent;
        Ok(Finding::unrefuted(format!("The rule holds for {extent}. That is a test, not a proof.")))
    }

    /// The finding on the first sample that breaks the rule.
    fn refute(
        &self,
        rule: &mut Rule,
        is_condition: bool,
        samples: &Samples,
        names: &[String],
        budget: &Budget,
    ) -> Result<Option<Finding>> {
        for (index, sample) in samples.list.iter().enumerate() {
            let truth =
                if is_condition { Some(Value::from(sample.outcome == Outcome::Second)) } else { sample.value.clone() };
            if truth.is_none() && index >= samples.gapless {
                continue;
            }
            let claimed = rule.at(sample);
            if claimed.as_ref().is_ok_and(|claimed| truth.as_ref() == Some(claimed)) {
                continue;
            }
            let place = match names {
                [name] => format!("{name} = {}", sample.written),
                _ => format!("({}) = {}", names.join(", "), sample.written),
            };
            let finding = match claimed {
                Ok(Value::Int(0 | 1)) if is_condition => {
                    self.refute_condition(rule, &samples.list, sample, &place, budget)
                }
                Ok(value) if is_condition => {
                    let error =
                        Error::input(format!("`losing_when` must be true or false, but at {place} it is {value}"));
                    return Err(error.with_help("write a condition, such as \"n % 4 = 0\""));
                }
                Ok(value) => self.refute_formula(&value, sample, &place, budget),
                Err(error) if error.kind() == ErrorKind::Input => {
                    let reason = prose!["At ", typed(&place), format!(" the rule has no value: {}.", error.message())];
                    Finding::wrong(reason.clone(), reason)
                }
                Err(error) => return Err(error),
            };
            return Ok(Some(finding.with_position(&sample.written)));
        }
        Ok(None)
    }

    /// What the rule is about, going by the names that it uses, and the names of its inputs.
    fn variables(&self, text: &Text) -> (Space, Vec<String>) {
        let text: String = text.as_str().chars().map(plain).collect();
        let words = || {
            text.split(|c: char| !c.is_alphanumeric() && c != '_').map(|word| word.trim_start_matches(char::is_numeric))
        };
        let uses = |name: &str| words().any(|word| word == name);
        let named = |space, names: &[&str]| (space, names.iter().map(|&name| name.to_owned()).collect());
        let is_heap = self.game.parts[0].dimension() == Some(1);
        match self.only_shape() {
            Some(Shape::State(names)) if !is_heap || uses(&names[0]) => (Space::Single, names.to_vec()),
            Some(Shape::TwoHeaps) if uses("heaps") => named(Space::Single, &["heaps"]),
            Some(Shape::TwoHeaps) => named(Space::Single, &["a", "b"]),
            Some(_) if !uses("heaps") => named(Space::Single, &["n"]),
            _ => named(Space::Heaps, &["heaps"]),
        }
    }

    fn compile(&self, text: &Text, names: &[String], budget: &Budget) -> Result<Formula> {
        let mut scope = self.game.scope.on_paper().with_budget(budget).with_inputs(names);
        for (name, value) in self.only_rules().into_iter().flat_map(|rules| rules.constants()) {
            scope = scope.with_constant(name, value);
        }
        scope.on_paper().compile(text).map_err(|error| {
            error.with_help(format!("this rule is in terms of {}", document::series(names, "and", 10)))
        })
    }

    fn refute_condition(
        &self,
        rule: &mut Rule,
        samples: &[Sample],
        sample: &Sample,
        place: &str,
        budget: &Budget,
    ) -> Finding {
        let why = self.why(&sample.sum, sample.outcome, budget);
        let reason = match sample.outcome {
            Outcome::Second => {
                prose!["The rule leaves out ", typed(place), format!(", where the player to move loses: {why}.")]
            }
            _ => prose!["The rule calls ", typed(place), format!(" lost, but it is not: {why}.")],
        };
        let glance = Self::glance(budget);
        let slip = if rule.agrees(samples, |sample| self.loses_in_mirror(&sample.sum, &glance)) {
            self.mirror_slip()
        } else if rule.agrees(samples, |sample| Some(sample.outcome != Outcome::Second)) {
            "It describes the winning positions instead."
        } else {
            return Finding::wrong(
                reason,
                "Mark the smallest positions as won or lost by hand, and compare your rule with them.",
            );
        };
        Finding::wrong(reason, "Check who wins when no move is left, and whose loss the rule describes.").noting(slip)
    }

    fn refute_formula(&self, claimed: &Value, sample: &Sample, place: &str, budget: &Budget) -> Finding {
        let truth = sample.value.as_ref().map_or("not finite, because of a cycle".into(), Value::to_string);
        let why = match &sample.sum[..] {
            [lone] => self.mex_of(lone, budget),
            sum => self
                .solver()
                .values(sum, budget)
                .map(|it| format!(", the xor of {}", document::series(&it, "and", 20)))
                .unwrap_or_default(),
        };
        Finding::wrong(
            prose!["At ", typed(place), format!(" the formula gives {claimed}, but the Grundy value is {truth}{why}.")],
            "Work out the smallest positions' values by mex, and compare your formula with them.",
        )
    }
}
