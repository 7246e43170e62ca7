//! The winner and the winning moves.

use std::io::{self, Write};

use serde::Serialize;

use super::{Written, envelope, introduction, note_shortfall, working};
use crate::combinatorial::impartial::engine::{Grundy, Move, Outcome, Position};
use crate::combinatorial::impartial::report::{Solution, words};
use crate::combinatorial::results::{SHOWN, show_start};
use crate::document::{Align, Csv, Document, Line, Render, Table, capitalised, prose, strong};

#[derive(Serialize)]
struct Json<'a> {
    winner: Option<&'static str>,
    grundy: Option<String>,
    components: Vec<JsonComponent<'a>>,
    winning_moves: Vec<JsonMove<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drawing_moves: Option<Vec<JsonMove<'a>>>,
    more_moves: bool,
}

#[derive(Serialize)]
struct JsonComponent<'a> {
    position: Written<&'a Position>,
    grundy: Option<String>,
}

#[derive(Serialize)]
struct JsonMove<'a> {
    component: usize,
    from: Written<&'a Position>,
    to: Vec<Written<&'a Position>>,
}

impl Render for Solution {
    fn document(&self) -> Document {
        let mut document = introduction(&self.game);
        self.show_position(&mut document);
        match self.outcome {
            Some(outcome) => document.paragraph(self.verdict(outcome)),
            None => document.paragraph("The winner is not known."),
        }
        if let Some((component, source)) = &self.pass {
            let position = self.game.rules(component).show(&component.position);
            let source = source.as_ref().map(|source| format!(" It comes from {source}.")).unwrap_or_default();
            document.paragraph(format!(
                "There is a move from {position} to itself, which can be repeated for ever.{source}"
            ));
        }
        self.show_moves(&mut document);
        if !self.working.is_empty() {
            document.heading("Working");
            self.working.iter().for_each(|step| working::show(&mut document, step, self));
        }
        note_shortfall(&mut document, self.stopped.as_ref());
        document
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let written = |it| JsonMove::new(self, it);
        let moves: Vec<JsonMove> = self.moves.list.iter().map(written).collect();
        let (winning_moves, drawing_moves) =
            if self.outcome == Some(Outcome::Draw) { (Vec::new(), Some(moves)) } else { (moves, None) };
        let components = self.components.iter().enumerate();
        let json = Json {
            winner: self.outcome.map(Outcome::name),
            grundy: finite(self.total().as_ref()),
            components: components
                .map(|(index, it)| JsonComponent { position: Written(&it.position), grundy: finite(self.value(index)) })
                .collect(),
            winning_moves,
            drawing_moves,
            more_moves: self.moves.more,
        };
        envelope(self.stopped.as_ref()).write(out, &json)
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        csv.row(["winner", "grundy", "component", "from", "to"])?;
        let result = [self.outcome.map_or("", Outcome::name).into(), finite(self.total().as_ref()).unwrap_or_default()];
        if self.moves.list.is_empty() {
            return csv.row(result.into_iter().chain([""; 3].map(String::from)));
        }
        self.moves.csv_fields(&self.components).iter().try_for_each(|fields| csv.row(result.iter().chain(fields)))
    }

    fn is_complete(&self) -> bool {
        self.stopped.is_none()
    }
}

impl<'a> JsonMove<'a> {
    fn new(solution: &'a Solution, chosen: &'a Move) -> JsonMove<'a> {
        let from = Written(&solution.components[chosen.component].position);
        JsonMove { component: chosen.component + 1, from, to: chosen.to.iter().map(Written).collect() }
    }
}

fn finite(value: Option<&Grundy>) -> Option<String> {
    value?.finite().map(ToString::to_string)
}

impl Solution {
    fn value(&self, component: usize) -> Option<&Grundy> {
        self.values.as_ref().map(|values| &values[component])
    }

    fn show_position(&self, document: &mut Document) {
        let game = &self.game;
        let noun = words::noun(game);
        match &self.components[..] {
            [] => return document.paragraph("Play starts from nothing."),
            [only] => return show_start(document, game.rules(only), &only.position),
            _ => {}
        }
        let is_heap = game.parts.iter().all(|part| part.rules.is_heap_game());
        let what = if is_heap {
            "Size"
        } else if game.parts.iter().all(|part| part.rules.graph().is_some()) {
            "Vertex"
        } else {
            "Position"
        };
        let is_sum = game.parts.len() > 1;
        let header = [Some(capitalised(noun)), is_sum.then(|| "Game".into()), Some(what.into())];
        let header = header.into_iter().chain([self.values.is_some().then(|| "Grundy value".into())]).flatten();
        let mut table = Table::new(header).aligned([Align::Right]);
        for (index, component) in self.components.iter().enumerate().take(SHOWN) {
            let name = is_sum.then(|| game.rules(component).name());
            let cells = [Some((index + 1).to_string()), name, Some(game.rules(component).show(&component.position))];
            table.row(cells.into_iter().chain([self.value(index).map(Grundy::to_string)]).flatten());
        }
        document.table(table);
        if self.components.len() > SHOWN {
            document.paragraph(format!("These are the first {SHOWN} of {} {noun}s.", self.components.len()));
        }
    }

    fn verdict(&self, outcome: Outcome) -> Line {
        let verdict = strong(format!("{}.", capitalised(words::result(outcome))));
        let values = self.values.as_deref().unwrap_or_default();
        let value = match self.total() {
            Some(total @ Grundy::Loopy(_)) => format!(
                " The value is {total}: cycles make it unlike any Nim heap, and brackets hold the finite values that \
                 a move can reach."
            ),
            Some(total) if (2..=8).contains(&values.len()) && values.iter().all(|it| it.to_string().len() < 8) => {
                let terms: Vec<String> = values.iter().map(Grundy::to_string).collect();
                format!(" The Grundy value is {} = {total}.", terms.join(" xor "))
            }
            Some(total) => format!(" The Grundy value is {total}."),
            None if self.game.misere => String::new(),
            None => " The Grundy value is out of reach, and is not needed for this.".into(),
        };
        prose![verdict, value]
    }

    fn show_moves(&self, document: &mut Document) {
        let moves = &self.moves.list;
        match self.outcome {
            Some(_) if !self.can_move => return document.paragraph("The first player has no move."),
            Some(Outcome::Second) => {
                return document.paragraph("Whatever the first player does, the second has a winning reply.");
            }
            _ if moves.is_empty() => return,
            _ => {}
        }
        let kind = if self.outcome == Some(Outcome::Draw) { "drawing" } else { "winning" };
        document.heading(match moves.len() {
            _ if self.stopped.is_some() => format!("The {kind} moves found so far"),
            count if self.moves.more => format!("More than {count} {kind} moves"),
            1 => format!("The only {kind} move"),
            count => format!("The {count} {kind} moves"),
        });
        self.moves.show(document, &self.game, &self.components);
    }
}
