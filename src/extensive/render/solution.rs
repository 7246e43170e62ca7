//! The equilibria of a tree, for people.

use super::words::Names;
use crate::document::{Align, Document, Line, Table, code, math, prose, strong};
use crate::extensive::report::{Census, MOST_SHOWN, Solution};
use crate::kind::{Concept, Search};
use crate::limits::Stop;
use crate::num::{self, Int};
use crate::strategic::finite::report::LeftOut;
use crate::strategic::preamble::{Players, Preamble, conditions};

const MOST_OUTCOMES_SHOWN: usize = 30;
/// The most outcomes for which one equilibrium is spelt out, where there are too many to show all.
const MOST_SAMPLES: usize = 6;
const MOST_MIXED_SAMPLES: usize = 3;

struct Movers;

impl Players for Movers {
    const KIND: &'static str = "extensive";

    fn json(&self) -> serde_json::Value {
        serde_json::Value::Null
    }

    fn also_assumed(conditions: Line) -> Line {
        prose!["For the probabilities and payoffs to make sense, also assume ", conditions, "."]
    }
}

/// A count in full, or its size if it would fill the page.
fn count_text(count: &Int) -> String {
    match num::bit_length(count) {
        ..=130 => count.to_string(),
        bits => format!("over 10^{}", (bits - 1) * 30_102 / 100_000),
    }
}

impl Solution {
    pub(super) fn text(&self) -> Document {
        let mut document = self.game.knowledge_summary();
        let mut preamble = Preamble::new(Movers, &self.tree().symbols);
        preamble.note_implicit(&self.unknowns.space, &self.unknowns.implicit);
        preamble.stopped = self.stopped;
        document.append(preamble.opening());
        match self.concept {
            Concept::Nash => self.one(&mut document),
            _ => self.all(&mut document),
        }
        if let Some(working) = &self.working {
            self.explain(working, &mut document);
        }
        let mut document = preamble.close(document, "equilibria may be missing");
        if self.stopped == Some(Stop::Quota) && self.search == Search::Auto {
            document.paragraph(prose![
                code("--pure"),
                " searches for as long as it takes, and ",
                code("--one"),
                " finds one equilibrium of a two-player tree quickly."
            ]);
        }
        document
    }

    fn one(&self, document: &mut Document) {
        if self.pieces.is_empty() {
            return;
        }
        document.heading("One Nash equilibrium");
        if let Some(value) = &self.value {
            let name = &self.tree().players[0];
            let decimal = value.to_rational().filter(|value| num::bit_length(value.denom()) > 8);
            let decimal = decimal.map(|value| format!(", about {}", num::to_decimal(&value, 6))).unwrap_or_default();
            document.paragraph(prose![format!("The value of the game to {name} is "), math(value), decimal, "."]);
        }
        self.describe(0, false, document);
    }

    fn all(&self, document: &mut Document) {
        let is_bayesian = !self.game.typed.is_empty() && self.tree().layer_roots().nth(1).is_none();
        document.heading(match self.concept {
            Concept::PerfectBayesian => "Perfect Bayesian equilibria",
            _ if is_bayesian => "Bayesian equilibria",
            _ => "Subgame-perfect equilibria",
        });
        let pure = self.pieces.iter().take_while(|piece| piece.profile.is_pure()).count();
        let is_numbered = self.pieces.len() > 1 || self.more;
        match &self.census {
            Some(census) => self.census(census, document),
            None if self.stopped.is_some() => {}
            None => document.paragraph(self.tally(pure)),
        }
        if !self.endings.is_empty() {
            self.endings_by_case(document);
        }
        if !self.is_sampled() {
            self.list(0..pure, is_numbered, document);
        }
        if pure < self.pieces.len() {
            document.heading("With mixing");
            self.list(pure..self.pieces.len(), is_numbered, document);
        }
        match &self.left_out {
            Some(LeftOut::NotQuick) => document.paragraph(prose![
                "Mixed equilibria are left out, because finding them all is not quick. ",
                code("--mixed"),
                " looks for them."
            ]),
            Some(reason) => document.paragraph(format!("Mixed equilibria are left out, because {reason}.")),
            None if self.search == Search::Pure || pure < self.pieces.len() || self.stopped.is_some() => {}
            None if self.more => document.paragraph("The pure equilibria fill the list, so no mixed ones are in it."),
            None => document.paragraph("There is no equilibrium in which anyone mixes."),
        }
    }

    fn tally(&self, pure: usize) -> String {
        let is_cut = self.more && pure == self.pieces.len();
        match (pure, self.tree().has_symbols()) {
            (0, _) => "There is none in pure strategies.".into(),
            _ if is_cut => format!("There are more than {pure} in pure strategies."),
            _ if !self.endings.is_empty() => format!("There are {pure} in pure strategies, each with its conditions."),
            (_, true) => "In pure strategies, each of these is one just where its conditions hold.".into(),
            (1, _) => "There is one in pure strategies.".into(),
            _ => format!("There are {pure} in pure strategies."),
        }
    }

    fn list(&self, places: std::ops::Range<usize>, is_numbered: bool, document: &mut Document) {
        let shown = if self.is_sampled() { MOST_MIXED_SAMPLES } else { MOST_SHOWN };
        places.clone().take(shown).for_each(|place| self.describe(place, is_numbered, document));
        let rest = places.len().saturating_sub(shown);
        match (rest, self.more && places.end == self.pieces.len()) {
            (0, false) => {}
            (0, true) => document.paragraph("There are more, past the most that are listed."),
            (_, false) => document.paragraph(format!("The JSON and CSV forms list the other {rest}.")),
            (_, true) => {
                document.paragraph(format!("The JSON and CSV forms list {rest} more, and there are others besides."))
            }
        }
    }

    fn endings_by_case(&self, document: &mut Document) {
        let names = Names::new(&self.unknowns.space);
        document.paragraph("These are the paths that they take, and when.");
        let mut table = Table::new(["path", "payoffs", "when"]);
        for ending in self.endings.iter().take(MOST_OUTCOMES_SHOWN) {
            let when = conditions(&names.clauses(&ending.region));
            table.row([self.game.paths(&ending.leaves).into(), names.payoffs(&ending.payoffs), when]);
        }
        document.table(table);
        if let Some(rest @ 1..) = self.endings.len().checked_sub(MOST_OUTCOMES_SHOWN) {
            document.paragraph(format!("The JSON form lists {rest} more outcomes."));
        }
    }

    fn census(&self, census: &Census, document: &mut Document) {
        let count = count_text(&census.count);
        let outcomes = census.outcomes.len();
        document.paragraph(match census.barren {
            Some(0) => "There is none in pure strategies.".into(),
            Some(root) => format!("There is none in pure strategies, because {} has none.", self.game.subgame(root)),
            None if census.count == Int::ONE => "There is one in pure strategies.".into(),
            None if census.more_outcomes => {
                format!("There are {count} in pure strategies, with more than {outcomes} outcomes.")
            }
            None if outcomes == 1 => format!("There are {count} in pure strategies, all with the same outcome."),
            None => format!("There are {count} in pure strategies, with {outcomes} outcomes."),
        });
        if census.count <= Int::from(outcomes.min(3)) {
            return;
        }
        let names = Names::new(&self.unknowns.space);
        let mut table = Table::new(["outcome", "path", "payoffs", "equilibria"]).aligned([
            Align::Right,
            Align::Left,
            Align::Left,
            Align::Right,
        ]);
        for (outcome, number) in census.outcomes.iter().take(MOST_OUTCOMES_SHOWN).zip(1..) {
            let path = self.game.paths(&outcome.leaves).into();
            table.row([
                format!("{number}").into(),
                path,
                names.payoffs(&outcome.payoffs),
                Line::from(count_text(&outcome.count)),
            ]);
        }
        document.table(table);
        if outcomes > MOST_OUTCOMES_SHOWN {
            document.paragraph(format!("The JSON form lists {} more outcomes.", outcomes - MOST_OUTCOMES_SHOWN));
        }
        if !self.is_sampled() {
            return;
        }
        for (outcome, number) in census.outcomes.iter().take(MOST_SAMPLES).zip(1..) {
            if let Some(sample) = &outcome.sample {
                document.paragraph(prose![
                    strong(format!("Outcome {number}")),
                    " comes, for example, from this equilibrium:"
                ]);
                document.bullets(self.strategies(sample, &names));
            }
        }
        let listed = self.pieces.iter().filter(|piece| piece.profile.is_pure()).count();
        let extent = if census.count > Int::from(listed) { "the first" } else { "all" };
        document.paragraph(format!("The JSON and CSV forms list {extent} {listed}."));
    }
}
