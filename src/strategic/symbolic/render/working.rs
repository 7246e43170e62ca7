//! The working behind `solve`.

use super::{alternatives, circumstances, conditions};
use crate::document::{Document, Line, Table, math, prose};
use crate::strategic::symbolic::report::{Indifference, Preamble, ProfileCheck, Working};

impl Working {
    pub(super) fn write_at_once(&self, document: &mut Document, preamble: &Preamble) {
        if !self.checks.is_empty() {
            document.heading("Checking each profile");
            let scope = if self.exhaustive { "" } else { " Only the first profiles that can pass are shown." };
            document.paragraph(format!("A profile is an equilibrium when no player gains by switching alone.{scope}"));
            self.checks.iter().for_each(|check| check.write(document, preamble));
        }
        if !self.indifference.is_empty() {
            document.heading("Indifference");
            document.paragraph("A player mixes only if both her actions pay the same.");
            self.indifference.iter().for_each(|indifference| indifference.write(document, preamble));
        }
    }

    pub(super) fn write_in_turn(&self, document: &mut Document, preamble: &Preamble, leader: usize) {
        document.heading(format!("What each action brings {}", preamble.name(leader)));
        let mut table = Table::new(["Action", "Reply", "When", "Payoff"]);
        for (profile, payoff, when) in &self.prospects {
            let [action, reply] =
                [leader, 1 - leader].map(|player| Line::from(preamble.players.label(player, profile[player])));
            table.row([action, reply, conditions(when), math(payoff).into()]);
        }
        document.table(table);
        let scope = if self.exhaustive { "" } else { "Only the first actions are shown. " };
        document.paragraph(format!("{scope}{} chooses an action with the greatest payoff.", preamble.name(leader)));
    }
}

impl ProfileCheck {
    fn write(&self, document: &mut Document, preamble: &Preamble) {
        let profile = preamble.profile(&self.profile);
        let subject = if preamble.symmetric { format!("A profile in which {profile}") } else { profile };
        let verdict = match &self.holds[..] {
            [] => " is never an equilibrium".into(),
            [only] if only.is_empty() => " is always an equilibrium".into(),
            options => prose![" is an equilibrium if ", alternatives(options)],
        };
        let ending = match (self.deviations.is_empty(), self.abridged) {
            (true, _) => ", since no switch ever pays.",
            (false, true) => ". Apart from switches that never pay, it needs:",
            (false, false) => ". It needs:",
        };
        document.paragraph(prose![subject, verdict, ending]);
        document.bullets(self.deviations.iter().map(|(player, action, stay, switch)| {
            let [from, to] = [self.profile[*player], *action].map(|action| preamble.players.label(*player, action));
            let who = if preamble.symmetric { "a player" } else { preamble.name(*player) };
            let inequality = format!("{} >= {}", operand(stay, &[" then "]), operand(switch, &[" then "]));
            prose![math(inequality), format!(", or {who} would switch from {from} to {to}")]
        }));
    }
}

impl Indifference {
    fn write(&self, document: &mut Document, preamble: &Preamble) {
        let player = self.player;
        let other = 1 - self.player;
        let unknown = &self.unknown;
        let [first, second] = [0, 1].map(|place| preamble.players.label(player, self.actions[player][place]));
        document.paragraph(prose![
            format!(
                "Let {} play {} with probability ",
                preamble.name(other),
                preamble.players.label(other, self.actions[other][0])
            ),
            math(unknown),
            format!(". Then {} is indifferent between {first} and {second} when", preamble.name(player))
        ]);
        let [left, right] = self.payoffs.each_ref().map(|payoffs| expectation(payoffs, unknown));
        document.display([math(format!("{left} = {right}"))]);
        document.paragraph(match (&self.solution, &self.interior[..]) {
            (None, _) => prose!["Here ", math(unknown), " drops out, so mixing cannot change the comparison."],
            (Some(solution), interior) => {
                let range = "strictly between 0 and 1";
                let range = match interior {
                    [] => format!("is never {range}").into(),
                    [only] if only.is_empty() => format!("is always {range}").into(),
                    _ => prose![format!("is {range} "), circumstances(interior)],
                };
                prose!["This gives ", math(format!("{unknown} = {solution}")), ", which ", range, "."]
            }
        });
    }
}

/// `3*p + (v - c)*(1 - p)`, without terms that vanish.
fn expectation(payoffs: &[String; 2], unknown: &str) -> String {
    let weights = [unknown.to_owned(), format!("(1 - {unknown})")];
    let term = |(payoff, weight): (&String, String)| match payoff.as_str() {
        "0" => None,
        "1" => Some(weight),
        "-1" => Some(format!("-{weight}")),
        _ => Some(format!("{}*{weight}", operand(payoff, &[" ", "/"]))),
    };
    let terms: Vec<_> = payoffs.iter().zip(weights).filter_map(term).collect();
    match &terms[..] {
        [] => "0".into(),
        [only] if *only == format!("(1 - {unknown})") => format!("1 - {unknown}"),
        [only] => only.clone(),
        [first, second, ..] => {
            second.strip_prefix('-').map_or_else(|| format!("{first} + {second}"), |rest| format!("{first} - {rest}"))
        }
    }
}

/// The formula, in brackets if it holds any of the loosely binding marks.
fn operand(formula: &str, loose: &[&str]) -> String {
    if loose.iter().any(|mark| formula.contains(mark)) { format!("({formula})") } else { formula.to_owned() }
}
