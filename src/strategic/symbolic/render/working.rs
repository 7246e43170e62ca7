//! The working behind `solve`.

use super::{alternatives, circumstances, conditions};
use crate::document::{Document, Line, Table, math, prose};
use crate::strategic::finite::report::correspondence::expectation_of_two;
use crate::strategic::symbolic::report::{Indifference, Preamble, ProfileCheck, Working};

impl Working {
    pub(super) fn write_at_once(&self, document: &mut Document, preamble: &Preamble) {
        if !self.checks.is_empty() {
            document.heading("Checking each profile");
            let scope = if self.exhaustive { "" } else { " Only the first profiles that can pass are shown." };
            document.paragraph(format!("A profile is an equilibrium when no player gains by switching alone.{scope}"));
            for (place, check) in self.checks.iter().enumerate() {
                let mirrors = self.checks[..place].iter().any(|earlier| check.mirrors(earlier, preamble));
                check.write(document, preamble, mirrors);
            }
        }
        if !self.indifference.is_empty() {
            document.heading("Indifference");
            document.paragraph("A player mixes only if both her actions pay the same.");
            match &self.indifference[..] {
                [first, second] if second.mirrors(first, preamble) => {
                    first.write(document, preamble);
                    let [own, other] = [second.player, first.player].map(|player| preamble.name(player));
                    document
                        .paragraph(format!("By symmetry, the same probability for {other} makes {own} indifferent."));
                }
                sides => sides.iter().for_each(|side| side.write(document, preamble)),
            }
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
    /// Whether this is the other check with the two players exchanged.
    fn mirrors(&self, other: &ProfileCheck, preamble: &Preamble) -> bool {
        let is_mirrored = |(player, action, stay, switch): &(usize, usize, String, String)| {
            other.deviations.contains(&(1 - player, *action, stay.clone(), switch.clone()))
        };
        matches!(&preamble.players.labels[..], [rows, columns] if rows == columns)
            && self.profile.iter().eq(other.profile.iter().rev())
            && self.holds == other.holds
            && self.deviations.len() == other.deviations.len()
            && self.deviations.iter().all(is_mirrored)
    }

    fn write(&self, document: &mut Document, preamble: &Preamble, by_symmetry: bool) {
        let profile = preamble.profile(&self.profile);
        let subject = if preamble.symmetric { format!("A profile in which {profile}") } else { profile };
        let verdict = match &self.holds[..] {
            [] => " is never an equilibrium".into(),
            [only] if only.is_empty() => " is always an equilibrium".into(),
            options => prose![" is an equilibrium if ", alternatives(options)],
        };
        if by_symmetry {
            return document.paragraph(prose!["By symmetry, ", subject, verdict, "."]);
        }
        let is_shared = self.mirrors(self, preamble);
        let ending = match (self.deviations.is_empty(), self.abridged) {
            (true, _) => ", since no switch ever pays.",
            (false, true) => ". Apart from switches that never pay, it needs:",
            (false, false) => ". It needs:",
        };
        document.paragraph(prose![subject, verdict, ending]);
        let shown = self.deviations.iter().filter(|(player, ..)| !is_shared || *player == 0);
        document.bullets(shown.map(|(player, action, stay, switch)| {
            let [from, to] = [self.profile[*player], *action].map(|action| preamble.players.label(*player, action));
            let who = if preamble.symmetric || is_shared { "a player" } else { preamble.name(*player) };
            let inequality = format!("{} >= {}", operand(stay, &[" then "]), operand(switch, &[" then "]));
            prose![math(inequality), format!(", or {who} would switch from {from} to {to}")]
        }));
    }
}

impl Indifference {
    fn mirrors(&self, other: &Indifference, preamble: &Preamble) -> bool {
        let labels =
            |player: usize| self.actions[player].iter().map(move |&action| preamble.players.label(player, action));
        self.payoffs == other.payoffs && labels(0).eq(labels(1))
    }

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
        let [left, right] = self.payoffs.each_ref().map(|payoffs| expectation_of_two(payoffs, unknown));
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

/// The formula, in brackets if it holds any of the loosely binding marks.
fn operand(formula: &str, loose: &[&str]) -> String {
    if loose.iter().any(|mark| formula.contains(mark)) { format!("({formula})") } else { formula.to_owned() }
}
