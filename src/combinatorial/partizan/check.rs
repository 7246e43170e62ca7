//! Claims about partizan games.

use std::sync::{Mutex, OnceLock};

use itertools::Itertools;

use super::engine::{Form, Forms, Outcome, Solver, Style, Thermograph, is_dyadic, not_dyadic, parse};
use super::render::{number, result};
use super::report::Name;
use crate::combinatorial::claims::{claimed_number, judge_number, typed_text, unnamed_text};
use crate::combinatorial::game::{Component, Game, Side};
use crate::combinatorial::lock;
use crate::combinatorial::results::instruction;
use crate::diagnostic::{Error, Result};
use crate::document::{Line, prose};
use crate::formula::plain;
use crate::input::toml::Item;
use crate::limits::Budget;
use crate::marking::{Blank, Claim, Examiner, Finding, Terms, once, quoted};
use crate::num::{self, Rational};

/// The most bytes in a model answer.
const LONGEST_ANSWER: usize = 100_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Value,
    Outcome,
    Temperature,
    Mean,
}

const TABLE: &[(Topic, Claim)] = &[
    (Topic::Value, Claim { name: "value", terms: &[], pattern: text }),
    (Topic::Outcome, Claim { name: "outcome", terms: &[], pattern: text }),
    (Topic::Temperature, Claim { name: "temperature", terms: &[], pattern: text }),
    (Topic::Mean, Claim { name: "mean", terms: &[], pattern: text }),
];

fn text(_: &Blank) -> String {
    "\"...\"".into()
}

pub struct PartizanJudge<'a> {
    game: &'a Game,
    start: Vec<Component>,
    /// The run's own budget, which pays for what all sheets share.
    budget: Budget,
    solver: Mutex<Solver>,
    value: OnceLock<Result<Form>>,
    thermograph: OnceLock<Result<Thermograph>>,
}

impl<'a> PartizanJudge<'a> {
    pub fn new(game: &'a Game, budget: &Budget) -> PartizanJudge<'a> {
        PartizanJudge {
            game,
            start: game.start(),
            budget: budget.clone(),
            solver: Mutex::new(Solver::new(game)),
            value: OnceLock::new(),
            thermograph: OnceLock::new(),
        }
    }

    fn value(&self) -> Result<Form> {
        once(&self.value, || lock(&self.solver).total(&self.start, &self.budget)).copied()
    }

    fn thermograph(&self) -> Result<&Thermograph> {
        let value = self.value()?;
        once(&self.thermograph, || lock(&self.solver).forms.thermograph(value, &self.budget))
    }

    fn judge_value(&self, item: &Item, budget: &Budget) -> Result<Finding> {
        let text = unnamed_text(item);
        if let Ok(number) = num::parse_literal(text.as_str().trim().trim_start_matches('-'))
            && !is_dyadic(&number)
        {
            let value = self.value()?;
            let name = Name::of(value, &lock(&self.solver).forms).line();
            let fault = not_dyadic(&number) + ".";
            return Ok(Finding::wrong(prose![fault.clone(), " The value is ", name, "."], fault));
        }
        // A table of its own finds a fault or a runaway in the answer before that can fill the shared one.
        parse(&text, &mut Forms::default(), budget)?;
        let value = self.value()?;
        let solver = &mut *lock(&self.solver);
        let claimed = parse(&text, &mut solver.forms, budget)?.value;
        let truth = prose!["The value is ", Name::of(value, &solver.forms).line(), "."];
        if claimed == value {
            return Ok(Finding::correct(truth));
        }
        let negative = solver.forms.negative(claimed, budget)?;
        let outcome = solver.forms.compare(value, claimed, budget)?;
        let side = if outcome == Outcome::Right { Side::Right } else { Side::Left };
        let mut reason = prose![
            "If the game were worth ",
            Name::of(claimed, &solver.forms).line(),
            ", whoever starts would lose the game less that value, which adds ",
            Name::of(negative, &solver.forms).line(),
            format!(" beside it. But {side} wins it moving first"),
        ];
        reason.push(self.refutation(solver, value, negative, side, budget).unwrap_or_default());
        let hint = match outcome {
            Outcome::Left => "The game is better for Left than this. Play the difference, and let Left start.",
            Outcome::Right => "The game is better for Right than this. Play the difference, and let Right start.",
            _ => "The game is confused with this. Play the difference: whoever starts wins.",
        };
        let finding = Finding::wrong(prose![reason, ". ", truth], hint);
        Ok(if negative == value {
            finding.noting("The answer has Left and Right the wrong way round.")
        } else {
            finding
        })
    }

    /// The move with which a player wins the game plus `extra`, as a clause.
    fn refutation(&self, solver: &mut Solver, value: Form, extra: Form, side: Side, budget: &Budget) -> Result<Line> {
        if let Some(chosen) = solver.winning_move(&self.start, extra, side, budget)? {
            return Ok(format!(": {}", instruction(self.game, &self.start, &chosen)).into());
        }
        let forms = &mut solver.forms;
        let target = forms.negative(value, budget)?;
        for &option in &*forms.options(extra, side)? {
            if forms.is_as_good(option, target, side, budget)? {
                return Ok(prose![
                    ": move from ",
                    Name::of(extra, forms).line(),
                    " to ",
                    Name::of(option, forms).line()
                ]);
            }
        }
        Ok(Line::default())
    }

    fn judge_outcome(&self, item: &Item, budget: &Budget) -> Result<Finding> {
        let claimed = read_outcome(item)?;
        let value = self.value()?;
        let solver = &mut *lock(&self.solver);
        let outcome = solver.forms.outcome(value, budget)?;
        let name = Name::of(value, &solver.forms).line();
        let truth = prose![format!("{} ({}), since the value is ", result(outcome), outcome.letter()), name, "."];
        let disputed = |side: &Side| claimed.wins_moving_first(*side) != outcome.wins_moving_first(*side);
        let Some(side) = Side::BOTH.into_iter().find(disputed) else { return Ok(Finding::correct(truth)) };
        let finding = Finding::wrong(truth, format!("Look again at what happens when {side} starts."));
        if !outcome.wins_moving_first(side) {
            return Ok(finding.noting(format!("{side} has no winning first move.")));
        }
        let chosen = solver.winning_move(&self.start, Form::ZERO, side, budget).ok().flatten();
        let sentence =
            chosen.map(|it| format!("Moving first, {side} wins: {}.", instruction(self.game, &self.start, &it)));
        Ok(sentence.into_iter().fold(finding, Finding::noting))
    }

    fn judge_heat(&self, topic: Topic, item: &Item, budget: &Budget) -> Result<Finding> {
        let claimed = claimed_number(item, self.game, budget)?;
        let Thermograph { walls, mean, temperature } = self.thermograph()?;
        let [left, right] = walls.each_ref().map(|wall| number(&wall.bends[0].1));
        let zero = Rational::default();
        let reason = match temperature.cmp(&zero) {
            std::cmp::Ordering::Greater => prose![
                "The stops are ",
                left,
                " and ",
                right,
                ", and the thermograph's walls meet at the mean ",
                number(mean),
                " and the temperature ",
                number(temperature),
                ".",
            ],
            std::cmp::Ordering::Equal => {
                prose!["The game is infinitesimally close to its mean, ", number(mean), ", so its temperature is 0."]
            }
            std::cmp::Ordering::Less => prose![
                "The game is the number ",
                number(mean),
                ". That is its mean, and its temperature is -1 over its denominator: ",
                number(temperature),
                ".",
            ],
        };
        let hint = "Charge each move a tax, and raise it until it no longer matters who starts.";
        Ok(judge_number(item, &claimed, if topic == Topic::Mean { mean } else { temperature }, reason, hint))
    }
}

impl Examiner for PartizanJudge<'_> {
    type Topic = Topic;

    const TABLE: &'static [(Topic, Claim)] = TABLE;

    fn topics(&self) -> Vec<Topic> {
        TABLE.iter().map(|row| row.0).collect()
    }

    fn examine(&self, topic: Topic, item: &Item, _: &Terms, budget: &Budget) -> Result<Finding> {
        match topic {
            Topic::Value => self.judge_value(item, budget),
            Topic::Outcome => self.judge_outcome(item, budget),
            Topic::Temperature | Topic::Mean => self.judge_heat(topic, item, budget),
        }
    }

    fn model_answer(&self, topic: Topic, _: &Terms, budget: &Budget) -> Result<Option<String>> {
        let value = self.value()?;
        Ok(match topic {
            Topic::Value => lock(&self.solver).forms.text(value, Style::Plain, LONGEST_ANSWER).map(quoted),
            Topic::Outcome => Some(quoted(lock(&self.solver).forms.outcome(value, budget)?.letter())),
            Topic::Temperature => Some(quoted(&self.thermograph()?.temperature)),
            Topic::Mean => Some(quoted(&self.thermograph()?.mean)),
        })
    }
}

fn read_outcome(item: &Item) -> Result<Outcome> {
    let typed = typed_text(item);
    relation_to_zero(typed.as_str())
        .or_else(|| worded_outcome(unnamed_text(item).as_str()))
        .ok_or_else(|| Error::input("`outcome` is \"L\", \"R\", \"N\" or \"P\"").at(&item.span))
}

/// An outcome written as `G > 0` or `|| 0`.
fn relation_to_zero(text: &str) -> Option<Outcome> {
    let text: String = text.chars().map(plain).filter(|c| !c.is_whitespace()).collect();
    let text = text.strip_prefix(['G', 'g']).unwrap_or(&text);
    match text.strip_suffix('0').unwrap_or(text) {
        ">" => Some(Outcome::Left),
        "<" => Some(Outcome::Right),
        "||" | "‖" | "∥" | "<>" | "≹" => Some(Outcome::Next),
        "=" => Some(Outcome::Previous),
        _ => None,
    }
}

fn worded_outcome(text: &str) -> Option<Outcome> {
    let text = text.chars().map(plain).collect::<String>().to_lowercase();
    let filler = ["", "the", "a", "player", "position", "wins", "win", "always", "for", "class", "game"];
    let words = text.split([' ', '-', '_', '.', ',']).filter(|word| !filler.contains(word)).join(" ");
    let starter = ["whoever starts", "whoever goes first", "whoever moves first"];
    let without_starter = starter.into_iter().fold(words.clone(), |words, starter| words.replace(starter, ""));
    match without_starter.trim() {
        "l" | "𝓛" | "ℒ" | "left" | "positive" | "blue" => Some(Outcome::Left),
        "r" | "𝓡" | "ℛ" | "right" | "negative" | "red" => Some(Outcome::Right),
        "" if !words.is_empty() => Some(Outcome::Next),
        "loses" if words != "loses" => Some(Outcome::Previous),
        _ => match &*words {
            "n" | "𝓝" | "𝒩" | "next" | "first" | "1st" | "fuzzy" | "confused with 0" => Some(Outcome::Next),
            "p" | "𝓟" | "𝒫" | "previous" | "second" | "2nd" | "zero" | "first loses" => Some(Outcome::Previous),
            _ => None,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::Outcome::{Left, Next, Previous};

    #[test]
    fn outcomes_are_read_as_people_say_them() {
        for (text, outcome) in [
            ("G || 0", Some(Next)),
            ("G = 0", Some(Previous)),
            ("Left wins, whoever starts", Some(Left)),
            ("whoever goes first wins", Some(Next)),
            ("Whoever starts loses.", Some(Previous)),
            ("Left loses", None),
            ("Left wins going first", None),
            ("G >= 0", None),
            ("wins", None),
        ] {
            assert_eq!(super::relation_to_zero(text).or_else(|| super::worded_outcome(text)), outcome, "{text}");
        }
    }

    #[test]
    fn every_claim_is_documented() {
        crate::marking::assert_documented(super::TABLE);
    }
}
