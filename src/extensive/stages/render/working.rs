//! The working for one subgame, in words.

use super::text::MAX_ROWS;
use crate::document::{Document, Line, Table, math, prose};
use crate::extensive::stages::report::{Cell, Reasoning, Solution, Working};
use crate::marking::sentence;
use crate::strategic::preamble::{conditions, proviso};

const TIES: &str = "Where later play is tied, this is the least that it can pay. In equilibrium a tie goes the \
    mover's way if she would otherwise have no best choice.";

impl Solution {
    pub(super) fn explain(&self, document: &mut Document, working: &Working, is_last: bool) {
        if let Some(history) = self.history(&working.after.listed, &working.after) {
            document.paragraph(sentence!("Suppose that {history}.", history));
        }
        for own in working.movers.chunk_by(|a, b| a.player == b.player) {
            let name = self.name(own[0].player);
            let subject = match is_last {
                true => sentence!("The payoff of {name}", name),
                false => sentence!("With later play put in, the payoff of {name}", name),
            };
            match own {
                [only] if only.listed.is_empty() => self.explain_real(document, only, subject),
                _ => self.explain_listed(document, own, subject),
            }
        }
    }

    fn explain_real(&self, document: &mut Document, reasoning: &Reasoning, subject: Line) {
        match &reasoning.cells[..] {
            [only] => document.paragraph(prose![
                sentence!(
                    "{subject} is {payoff}{when}.",
                    subject,
                    payoff = math(&only.payoff),
                    when = proviso(" if ", &only.when)
                ),
                slopes(only)
            ]),
            cells => {
                document.paragraph(sentence!("{subject} has these cases:", subject));
                let case = |cell: &Cell| {
                    let line = sentence!(
                        "If {when}, it is {payoff}.",
                        when = conditions(&cell.when),
                        payoff = math(&cell.payoff)
                    );
                    prose![line, slopes(cell)]
                };
                document.bullets(cells.iter().map(case));
            }
        }
        if reasoning.is_tied {
            document.paragraph(TIES);
        }
        self.write_responses(document, reasoning);
    }

    fn explain_listed(&self, document: &mut Document, own: &[Reasoning], subject: Line) {
        document.paragraph(sentence!("{subject} is:", subject));
        let has_cases = own.iter().flat_map(|reasoning| &reasoning.cells).any(|cell| !cell.when.is_empty());
        let mut table = Table::new(["Choice", "Payoff"].into_iter().chain(has_cases.then_some("When")));
        for (reasoning, cell) in own.iter().flat_map(|one| one.cells.iter().map(move |cell| (one, cell))).take(MAX_ROWS)
        {
            let choice = Line::series(self.settings(&reasoning.listed), "and");
            table.row([choice, math(&cell.payoff).into()].into_iter().chain(has_cases.then(|| conditions(&cell.when))));
        }
        document.table(table);
        if own.iter().any(|reasoning| reasoning.is_tied) {
            document.paragraph(TIES);
        }
        own.iter().take(MAX_ROWS).for_each(|reasoning| self.write_responses(document, reasoning));
    }

    fn write_responses(&self, document: &mut Document, reasoning: &Reasoning) {
        if reasoning.responses.is_empty() {
            return;
        }
        let name = self.name(reasoning.player);
        let listed = Line::series(self.settings(&reasoning.listed), "and");
        document.paragraph(match reasoning.listed.is_empty() {
            true => sentence!("So the best response of {name} is:", name),
            false => sentence!("The best response of {name} to {listed} is:", name, listed),
        });
        self.write_plays(document, &reasoning.responses.chunks(1).collect::<Vec<_>>(), false);
    }
}

/// A sentence for each slope, with a space before it.
fn slopes(cell: &Cell) -> Line {
    let mut line = Line::default();
    for slope in &cell.slopes {
        let variable = math(&slope.variable);
        let formula = math(&slope.formula);
        line.push(match &slope.zero {
            Some(zero) => sentence!(
                " Its slope in {variable} is {formula}, which is 0 at {zero}.",
                variable,
                formula,
                zero = math(format!("{} = {zero}", slope.variable))
            ),
            None => sentence!(" Its slope in {variable} is {formula}.", variable, formula),
        });
    }
    line
}
