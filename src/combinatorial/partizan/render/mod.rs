//! The results for partizan games, as documents, JSON, CSV and data.

mod working;

use std::io::{self, Write};

use serde_json::{Value as Json, json};

use super::engine::Outcome;
use super::report::{Analysis, Appraisal, Solution, Valuation};
use crate::combinatorial::game::Side;
use crate::combinatorial::results::{SHOWN, introduction, note_shortfall, noun, position_json, show_start};
use crate::diagnostic::Error;
use crate::document::{
    Align, Csv, Document, Envelope, Line, Render, Table, capitalised, code, game_value, prose, strong,
};
use crate::kind::{self, SideMoves, Solved, ValuedComponent};
use crate::num::{self, Rational};

/// The most boards that are drawn.
const MOST_DRAWN: usize = 4;

/// Who wins, as a sentence without its full stop.
pub fn result(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Left => "Left wins, whoever starts",
        Outcome::Right => "Right wins, whoever starts",
        Outcome::Next => "The first player wins",
        Outcome::Previous => "The second player wins",
    }
}

/// How G stands to H, given the outcome of G - H.
fn relation(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Left => ">",
        Outcome::Right => "<",
        Outcome::Next => "||",
        Outcome::Previous => "=",
    }
}

pub fn number(x: &Rational) -> Line {
    game_value(x).into()
}

fn envelope(stopped: Option<&Error>) -> Envelope {
    Envelope::new("partizan", stopped.map(Error::reason))
}

fn figures(value: Option<&Appraisal>) -> Json {
    json!({
        "value": value.and_then(|it| it.exact.clone()),
        "outcome": value.map(|it| it.outcome.letter()),
        "stops": value.map(|it| json!({ "left": it.stops[0].to_string(), "right": it.stops[1].to_string() })),
        "mean": value.map(|it| it.mean.to_string()),
        "temperature": value.map(|it| it.temperature.to_string()),
    })
}

fn csv_figures(value: Option<&Appraisal>) -> [String; 4] {
    let Some(it) = value else { return Default::default() };
    [it.exact.clone().unwrap_or_default(), it.outcome.letter().into(), it.mean.to_string(), it.temperature.to_string()]
}

impl Valuation {
    fn json(&self) -> Json {
        let mut json = figures(self.total.as_ref());
        let components = self.components.iter().enumerate().map(|(index, component)| {
            let mut json = json!({ "position": position_json(&component.position) });
            for (name, figure) in figures(self.values.get(index)).as_object().into_iter().flatten() {
                json[name] = figure.clone();
            }
            json
        });
        json["components"] = components.collect();
        json
    }

    /// The rules, the position, and what its value says. `in_full` adds each component's stops and heat.
    fn document(&self, in_full: bool) -> Document {
        let mut document = introduction(&self.game);
        match &self.components[..] {
            [] => document.paragraph("Play starts from nothing."),
            [only] => show_start(&mut document, self.game.rules(only), &only.position),
            _ => self.show_components(&mut document, in_full),
        }
        let Some(total) = &self.total else {
            document.paragraph("The value is not known.");
            return document;
        };
        let verdict = strong(format!("{}.", result(total.outcome)));
        document.paragraph(match &total.name.0 {
            Some(name) => prose![verdict, " The value is ", game_value(name), "."],
            None if total.exact.is_some() => prose![verdict, " The value is long; ", code("--format json"), " has it."],
            None => verdict.into(),
        });
        document.paragraph(heat(total));
        document
    }

    fn show_components(&self, document: &mut Document, in_full: bool) {
        let noun = noun(&self.game);
        for (component, number) in self.components.iter().zip(1..).filter(|_| self.components.len() <= MOST_DRAWN) {
            if let Some(drawing) = self.game.rules(component).drawing(&component.position) {
                document.preformatted(format!("{} {number}:\n{drawing}", capitalised(noun)));
            }
        }
        let is_mixed = self.game.parts.len() > 1;
        let mut header = vec![capitalised(noun)];
        header.extend(is_mixed.then(|| "Game".into()));
        header.extend(["Position", "Value"].map(String::from));
        header.extend(["Stops", "Mean", "Temperature"].map(String::from).into_iter().filter(|_| in_full));
        let mut table = Table::new(header).aligned([Align::Right, Align::Left]);
        for (index, component) in self.components.iter().enumerate().take(SHOWN) {
            let rules = self.game.rules(component);
            let mut cells: Vec<Line> = vec![(index + 1).to_string().into()];
            cells.extend(is_mixed.then(|| rules.name().into()));
            cells.push(rules.show(&component.position).into());
            let value = self.values.get(index);
            cells.push(value.map_or("not known".into(), |value| value.name.line()));
            if let Some(value) = value.filter(|_| in_full) {
                let stops = Line::join(value.stops.iter().map(number), ", ");
                cells.extend([stops, number(&value.mean), number(&value.temperature)]);
            }
            table.row(cells);
        }
        document.table(table);
        if self.components.len() > SHOWN {
            document.paragraph(format!("These are the first {SHOWN} of {} {noun}s.", self.components.len()));
        }
    }
}

fn heat(Appraisal { stops, mean, temperature, .. }: &Appraisal) -> Line {
    let zero = num::integer(0);
    if *temperature < zero {
        return prose![
            "It is a number, so neither player gains by moving. Its temperature is ",
            number(temperature),
            "."
        ];
    }
    if *temperature == zero && *mean == zero {
        return "It is infinitesimal: its stops, its mean and its temperature are all 0.".into();
    }
    if *temperature == zero {
        return prose!["It is infinitesimally close to ", number(mean), ", which is its mean. Its temperature is 0."];
    }
    prose![
        "It is hot: play stops at ",
        number(&stops[0]),
        " if Left starts, and at ",
        number(&stops[1]),
        " if Right does. Its mean is ",
        number(mean),
        " and its temperature is ",
        number(temperature),
        ".",
    ]
}

impl Render for Solution {
    fn document(&self) -> Document {
        let Valuation { game, components, .. } = &self.valuation;
        let mut document = self.valuation.document(false);
        for (side, moves) in Side::BOTH.into_iter().zip(&self.moves).filter(|(_, moves)| !moves.list.is_empty()) {
            document.heading(match moves.list.len() {
                _ if self.stopped.is_some() => format!("Winning moves for {side}, as far as they were found"),
                count if moves.more => format!("More than {count} winning moves for {side}"),
                1 => format!("The only winning move for {side}"),
                count => format!("The {count} winning moves for {side}"),
            });
            moves.show(&mut document, game, components);
        }
        if let Some(steps) = &self.working {
            working::show(&mut document, steps, &self.valuation);
        }
        note_shortfall(&mut document, self.stopped.as_ref());
        document
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let [left, right] = self.moves.each_ref().map(|moves| moves.to_json(&self.valuation.components));
        let mut json = self.valuation.json();
        json["winning_moves"] = json!({ "left": left, "right": right });
        json["more_moves"] = self.moves.iter().any(|moves| moves.more).into();
        envelope(self.stopped.as_ref()).write(out, &json)
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        csv.row(["value", "outcome", "mean", "temperature", "player", "component", "from", "to"])?;
        let mut figures = csv_figures(self.valuation.total.as_ref());
        if self.moves.iter().all(|moves| moves.list.is_empty()) {
            return csv.row(figures.into_iter().chain(<[String; 4]>::default()));
        }
        for (player, moves) in ["left", "right"].into_iter().zip(&self.moves) {
            for fields in moves.csv_fields(&self.valuation.components) {
                csv.row(figures.iter().chain([&player.to_owned()]).chain(&fields))?;
                // A vast value is not repeated in every row.
                if self.valuation.total.as_ref().is_some_and(|total| total.name.0.is_none()) {
                    figures[0].clear();
                }
            }
        }
        Ok(())
    }

    fn is_complete(&self) -> bool {
        self.stopped.is_none()
    }
}

impl Solved for Solution {
    fn to_data(&self) -> kind::Solution {
        let Valuation { components, values, total, .. } = &self.valuation;
        let valued = components.iter().enumerate().map(|(index, component)| ValuedComponent {
            position: kind::Position::of(&component.position),
            value: values.get(index).and_then(|value| value.exact.clone()),
        });
        let [left, right] = self.moves.each_ref().map(|moves| moves.to_data(components));
        let total = total.as_ref();
        kind::Solution::Partizan {
            value: total.and_then(|total| total.exact.clone()),
            outcome: total.map(|total| total.outcome.letter().into()),
            mean: total.map(|total| total.mean.to_string()),
            temperature: total.map(|total| total.temperature.to_string()),
            components: valued.collect(),
            winning_moves: SideMoves { left, right },
            more_moves: self.moves.iter().any(|moves| moves.more),
        }
    }
}

impl Render for Analysis {
    fn document(&self) -> Document {
        let mut document = self.valuation.document(true);
        if !self.comparisons.is_empty() {
            let noun = noun(&self.valuation.game);
            document.heading("Comparisons");
            document.bullets(self.comparisons.iter().map(|&(a, b, outcome)| {
                let (a, b) = (a + 1, b + 1);
                capitalised(&match outcome {
                    Outcome::Left => {
                        format!("{noun} {a} is greater than {noun} {b}: it is better for Left in any sum.")
                    }
                    Outcome::Right => format!("{noun} {a} is less than {noun} {b}: it is better for Right in any sum."),
                    Outcome::Next => {
                        format!("{noun} {a} is confused with {noun} {b}: whoever starts wins their difference.")
                    }
                    Outcome::Previous => format!("{noun} {a} is equal to {noun} {b}."),
                })
            }));
        }
        note_shortfall(&mut document, self.stopped.as_ref());
        document
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let comparison = |&(a, b, outcome): &(usize, usize, Outcome)| json!({ "components": [a + 1, b + 1], "relation": relation(outcome) });
        let mut json = self.valuation.json();
        json["comparisons"] = self.comparisons.iter().map(comparison).collect();
        envelope(self.stopped.as_ref()).write(out, &json)
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        csv.row(["component", "position", "value", "outcome", "mean", "temperature"])?;
        for (index, component) in self.valuation.components.iter().enumerate() {
            let place = [(index + 1).to_string(), component.position.to_string()];
            csv.row(place.into_iter().chain(csv_figures(self.valuation.values.get(index))))?;
        }
        csv.row(["sum".into(), String::new()].into_iter().chain(csv_figures(self.valuation.total.as_ref())))
    }

    fn is_complete(&self) -> bool {
        self.stopped.is_none()
    }
}
