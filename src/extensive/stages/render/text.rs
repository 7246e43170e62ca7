//! The order of play, the replies and the outcomes, in words.

use itertools::Itertools;

use super::setting;
use crate::document::{Document, Line, Table, code, math, prose, tuple};
use crate::extensive::stages::report::{Choice, History, Outcome, Play, Solution, Stage};
use crate::formula::Value;
use crate::marking::sentence;
use crate::region::chained;
use crate::strategic::preamble::{alternatives, proviso};

/// The most replies of one stage in the text. JSON has them all.
pub const MAX_ROWS: usize = 60;

impl Solution {
    pub(super) fn name(&self, player: usize) -> &str {
        &self.preamble.players.0[player]
    }

    fn movers(&self, stage: &Stage) -> Vec<&str> {
        self.variables[stage.variables.clone()].iter().map(|&(_, player)| self.name(player)).unique().collect()
    }

    pub(super) fn write_order(&self, document: &mut Document) {
        let step = |stage: &Stage| {
            let names = self.movers(stage);
            let variables = Line::series(self.names(stage.variables.clone()).into_iter().map(math), "and");
            let movers = Line::series(names.iter().copied(), "and");
            let step = match names.len() {
                1 => sentence!("{movers} chooses {variables}", movers, variables),
                _ => sentence!("{movers} choose {variables} at the same time", movers, variables),
            };
            prose![step, stage.when.as_ref().map_or(Line::default(), |when| prose![", if ", code(when)]), "."]
        };
        document.paragraph("Everyone sees each stage before the next begins.");
        document.numbered(self.stages.iter().map(step));
    }

    /// From the last stage back.
    pub(super) fn write_stages(&self, document: &mut Document) {
        for (place, stage) in self.stages.iter().enumerate().rev() {
            if stage.replies.is_empty() && stage.working.is_empty() {
                continue;
            }
            document.heading(prose![format!("Stage {}: ", place + 1), Line::series(self.movers(stage), "and")]);
            let is_last = place + 1 == self.stages.len();
            stage.working.iter().take(MAX_ROWS).for_each(|working| self.explain(document, working, is_last));
            if !stage.working.is_empty() && !stage.replies.is_empty() {
                document.paragraph(match self.movers(stage).len() {
                    1 => "So the best choice is:",
                    _ => "These choices are best against each other:",
                });
            }
            self.write_plays(document, &stage.rows.iter().map(Vec::as_slice).collect::<Vec<_>>(), true);
        }
    }

    /// Each row has the plays that may come after one set of histories.
    pub(super) fn write_plays(&self, document: &mut Document, rows: &[&[Play]], with_labels: bool) {
        let after =
            |row: &[Play]| self.history(if with_labels { &row[0].after.listed[..] } else { &[] }, &row[0].after);
        let either = |row: &[Play]| Line::join(row.iter().map(|play| self.play(play)), ", or ");
        let shown = &rows[..rows.len().min(MAX_ROWS)];
        if shown.iter().all(|row| after(row).is_none()) {
            document.display(shown.iter().map(|row| either(row)));
        } else {
            let mut table = Table::new(["When", "Play"]);
            shown.iter().for_each(|row| table.row([after(row).unwrap_or_else(|| "always".into()), either(row)]));
            document.table(table);
        }
        if shown.len() < rows.len() {
            document.paragraph(format!("These are the first {MAX_ROWS} of {} cases. JSON lists them all.", rows.len()));
        }
    }

    pub(super) fn settings(&self, listed: &[(usize, Value)]) -> Vec<Line> {
        listed.iter().map(|(place, value)| setting(&self.variables[*place].0, value)).collect()
    }

    /// These finite actions and the conditions of a history, unless there are none.
    pub(super) fn history(&self, listed: &[(usize, Value)], history: &History) -> Option<Line> {
        let mut parts = self.settings(listed);
        parts.extend(chained(&history.when).into_iter().map(|text| Line::from(math(text))));
        (!parts.is_empty()).then(|| Line::series(parts, "and"))
    }

    fn play(&self, play: &Play) -> Line {
        let mut parts = Vec::new();
        let mut free = Vec::new();
        for (choice, (name, _)) in play.entries.iter().zip(&self.variables[play.first..]) {
            match choice {
                Choice::Skipped => {}
                Choice::Listed(value) => parts.push(setting(name, value)),
                Choice::Formula(formula) => parts.push(math(format!("{name} = {formula}")).into()),
                Choice::Free => free.push(math(name)),
            }
        }
        if !free.is_empty() {
            parts.push(prose!["any ", Line::series(free, "and"), proviso(" with ", &play.bounds)]);
        }
        Line::series(parts, "and")
    }

    pub(super) fn write_outcomes(&self, document: &mut Document) {
        if self.outcomes.is_empty() && self.preamble.stopped.is_some() {
            return;
        }
        document.heading("Outcome");
        self.write_list(document, &self.outcomes);
        if !self.barren.is_empty() {
            let cases = alternatives(&self.barren, ", or ");
            document
                .paragraph(sentence!("There is no subgame-perfect equilibrium in pure strategies if {cases}.", cases));
        }
        self.write_failures(document);
        if !self.restricted.is_empty() {
            document.heading("If play keeps to subgames that have an equilibrium");
            self.write_list(document, &self.restricted);
        }
        for (when, bound) in &self.unreached {
            let name = self.name(self.variables[0].1);
            let when = proviso(" if ", when);
            document.paragraph(match bound {
                None => sentence!("The payoff of {name} has no upper bound{when}.", name, when),
                Some(bound) => sentence!(
                    "The payoff of {name} approaches {bound} but never reaches it{when}.",
                    name,
                    bound = math(bound),
                    when
                ),
            });
        }
        if self.ties_matter && !self.outcomes.is_empty() {
            document.paragraph(
                "Where a later stage can be played in several ways, the list allows for all of them. A way that leaves an \
                 earlier mover without a best choice belongs to no equilibrium.",
            );
        }
    }

    fn write_list(&self, document: &mut Document, outcomes: &[Outcome]) {
        let is_complete = self.preamble.stopped.is_none();
        let is_point =
            |outcome: &Outcome| outcome.play.after.when.is_empty() && !outcome.play.entries.contains(&Choice::Free);
        match outcomes {
            [] => document.paragraph("There is no subgame-perfect equilibrium in pure strategies."),
            [only] if is_point(only) && is_complete => self.write_only(document, only),
            outcomes => {
                document.paragraph(match (is_complete, outcomes.iter().all(is_point)) {
                    (false, _) => "These are subgame-perfect outcomes:".to_owned(),
                    (true, true) => format!("There are exactly {} subgame-perfect outcomes:", outcomes.len()),
                    (true, false) => "The subgame-perfect outcomes are exactly these:".to_owned(),
                });
                document.numbered(outcomes.iter().map(|outcome| self.outcome(outcome)));
            }
        }
    }

    pub(super) fn write_failures(&self, document: &mut Document) {
        if self.failures.is_empty() {
            return;
        }
        document
            .paragraph("Every subgame needs a pure equilibrium, even if play does not reach it, and these have none:");
        let failure = |(stage, history): &(usize, History)| match self.history(&history.listed, history) {
            Some(history) => sentence!("From stage {stage} on, when {history}.", stage = stage + 1, history),
            None => sentence!("From stage {stage} on, whatever came before.", stage = stage + 1),
        };
        document.bullets(self.failures.iter().take(MAX_ROWS).map(failure));
    }

    fn write_only(&self, document: &mut Document, outcome: &Outcome) {
        document.paragraph("There is exactly one subgame-perfect outcome:");
        let mut table = Table::new(["Player", "Actions", "Payoff"]);
        for (player, payoff) in outcome.payoffs.iter().enumerate() {
            let own = outcome.play.entries.iter().zip(&self.variables);
            let own = own.map(|(choice, &(_, owner))| if owner == player { choice.clone() } else { Choice::Skipped });
            let actions = self.play(&Play { entries: own.collect(), ..outcome.play.clone() });
            table.row([Line::from(self.name(player)), actions, math(payoff).into()]);
        }
        document.table(table);
        if !outcome.values.is_empty() {
            document.paragraph(prose!["Then ", Line::series(values(outcome), "and"), "."]);
        }
    }

    pub(super) fn outcome(&self, outcome: &Outcome) -> Line {
        let noun = if outcome.payoffs.len() == 1 { "payoff " } else { "payoffs " };
        let results =
            Line::series([prose![noun, math(tuple(&outcome.payoffs))]].into_iter().chain(values(outcome)), "and");
        let play = self.play(&outcome.play);
        match self.history(&[], &outcome.play.after) {
            Some(case) => sentence!("If {case}: {play}, giving {results}.", case, play, results),
            None => sentence!("{play}, giving {results}.", play, results),
        }
    }
}

fn values(outcome: &Outcome) -> impl Iterator<Item = Line> {
    outcome.values.iter().map(|(name, value)| math(format!("{name} = {value}")).into())
}
