//! The result for a scoring game, as a document, JSON, CSV and data.

use std::cmp::Ordering;
use std::io::{self, Write};

use serde_json::{Value as Json, json};

use super::report::{BestPlay, Solution};
use crate::combinatorial::game::Position;
use crate::combinatorial::results::{SHOWN, introduction, note_shortfall, position_json, show_start};
use crate::diagnostic::Error;
use crate::document::{Align, Csv, Document, Envelope, Line, Render, Table, capitalised, math, prose, strong};
use crate::kind::{self, Solved};
use crate::num::Rational;

/// Who wins and by how much, as a sentence.
pub fn verdict(margin: &Rational) -> String {
    match margin.cmp(&Rational::default()) {
        Ordering::Greater => format!("The first player wins by {margin}."),
        Ordering::Less => format!("The second player wins by {}.", -margin),
        Ordering::Equal => "The game is a tie.".into(),
    }
}

impl Solution {
    fn totals(&self) -> Option<[String; 2]> {
        self.line.as_ref().map(|line| line.totals.each_ref().map(Rational::to_string))
    }

    fn instruction(&self, from: &Position, to: &Position) -> Line {
        capitalised(&self.game.parts[0].rules.instruction(from, std::slice::from_ref(to), None)).into()
    }

    fn show_working(&self, document: &mut Document, line: &BestPlay) {
        let start = &self.start[0].position;
        document.heading("Working");
        document.paragraph(
            "Work back from the end. A move is worth what it scores, less the margin that the opponent then has, and \
             each player takes the move that is worth most.",
        );
        let mut table =
            Table::new(["First move", "Scores", "Opponent's margin", "Worth"]).aligned([Align::Left, Align::Right]);
        for rated in self.first_moves.iter().take(SHOWN) {
            let amounts =
                [&rated.score, &(&rated.score - &rated.margin), &rated.margin].map(|amount| math(amount).into());
            table.row([self.instruction(start, &rated.to)].into_iter().chain(amounts));
        }
        document.table(table);
        if self.first_moves.len() > SHOWN {
            document.paragraph(format!("These are the first {SHOWN} of {} moves.", self.first_moves.len()));
        }
        document.paragraph("One line of best play:");
        let mut table = Table::new(["Player", "Move", "Scores"]).aligned([Align::Left, Align::Left, Align::Right]);
        let steps = [start].into_iter().chain(&line.positions).zip(&line.positions);
        for (((from, to), score), player) in steps.zip(&line.scores).zip(["first", "second"].into_iter().cycle()) {
            table.row([player.into(), self.instruction(from, to), math(score).into()]);
        }
        document.table(table);
        if line.scores.len() > line.positions.len() {
            document.paragraph(format!("These are the first {SHOWN} of its {} moves.", line.scores.len()));
        }
        if self.game.parts[0].rules.has_prize() {
            document.paragraph(prose!["At the end the first player gets ", math(&line.prize), "."]);
        }
    }
}

impl Render for Solution {
    fn document(&self) -> Document {
        let mut document = introduction(&self.game);
        show_start(&mut document, self.game.rules(&self.start[0]), &self.start[0].position);
        let totals = self.totals().map(|[first, second]| {
            prose![
                " In one line of best play, the first player gets ",
                math(first),
                " and the second ",
                math(second),
                "."
            ]
        });
        document.paragraph(match &self.margin {
            Some(margin) => prose![strong(verdict(margin)), totals.unwrap_or_default()],
            None => "The margin is not known.".into(),
        });
        match self.best_moves.list.len() {
            0 => {}
            count if self.best_moves.more => document.heading(format!("More than {count} best first moves")),
            1 => document.heading("The only best first move"),
            count => document.heading(format!("The {count} best first moves")),
        }
        self.best_moves.show(&mut document, &self.game, &self.start);
        match &self.line {
            Some(line) if line.scores.is_empty() => document.paragraph("The first player has no move."),
            Some(line) if self.explain => self.show_working(&mut document, line),
            _ => {}
        }
        note_shortfall(&mut document, self.stopped.as_ref());
        document
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut json = json!({
            "margin": self.margin.as_ref().map(Rational::to_string),
            "totals": self.totals(),
            "best_moves": self.best_moves.to_json(&self.start),
            "more_moves": self.best_moves.more,
        });
        if self.explain {
            let moves = self.first_moves.iter().map(|rated| {
                json!({ "to": position_json(&rated.to), "score": rated.score.to_string(), "margin": rated.margin.to_string() })
            });
            json["first_moves"] = moves.collect::<Json>();
        }
        Envelope::new("scoring", self.stopped.as_ref().map(Error::reason)).write(out, &json)
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        csv.row(["margin", "first_total", "second_total", "component", "from", "to"])?;
        let [first, second] = self.totals().unwrap_or_default();
        let figures = [self.margin.as_ref().map(Rational::to_string).unwrap_or_default(), first, second];
        let mut moves = self.best_moves.csv_fields(&self.start);
        moves.resize(moves.len().max(1), Default::default());
        moves.iter().try_for_each(|fields| csv.row(figures.iter().chain(fields)))
    }

    fn is_complete(&self) -> bool {
        self.stopped.is_none()
    }
}

impl Solved for Solution {
    fn to_data(&self) -> kind::Solution {
        kind::Solution::Scoring {
            margin: self.margin.as_ref().map(Rational::to_string),
            totals: self.totals(),
            best_moves: self.best_moves.to_data(&self.start),
            more_moves: self.best_moves.more,
        }
    }
}
