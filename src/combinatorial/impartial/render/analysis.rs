//! Periods and patterns.

use std::io::{self, Write};

use serde::Serialize;

use super::{envelope, introduction, note_shortfall, part_heading};
use crate::combinatorial::impartial::engine::{Pattern, Period, Rules};
use crate::combinatorial::impartial::report::{Analysis, Regularity};
use crate::document::{Csv, Document, Line, Render, math, prose, strong};

/// The most terms of a sequence in a document.
const TERMS: usize = 120;

#[derive(Serialize)]
struct Json {
    /// Those of the only part.
    #[serde(flatten)]
    figures: Figures,
    #[serde(skip_serializing_if = "Option::is_none")]
    parts: Option<Vec<Figures>>,
}

#[derive(Serialize, Default)]
struct Figures {
    preperiod: Option<usize>,
    period: Option<Length>,
    /// The largest heap that was looked at.
    #[serde(skip_serializing_if = "Option::is_none")]
    up_to: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    observed: Option<Observed>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Length {
    Number(u128),
    Huge(String),
}

#[derive(Serialize)]
struct Observed {
    preperiod: usize,
    period: usize,
    step: String,
}

impl From<&Regularity> for Figures {
    fn from(regularity: &Regularity) -> Figures {
        let proved = |start, length| Figures { preperiod: Some(start), period: Some(length), ..Figures::default() };
        match regularity {
            Regularity::Law(law) if let Some(length) = law.pure_period() => {
                proved(0, u128::try_from(length).map_or_else(|_| Length::Huge(length.to_string()), Length::Number))
            }
            Regularity::Proved { period, checked_below, .. } => Figures {
                up_to: Some(checked_below - 1 + period.length),
                ..proved(period.start, Length::Number(period.length as u128))
            },
            Regularity::Unknown { heaps } => Figures { up_to: heaps.checked_sub(1), ..Figures::default() },
            Regularity::Observed { first, pattern, values } => {
                let observed = |it: Pattern| Observed {
                    preperiod: it.period.start,
                    period: it.period.length,
                    step: it.step.to_string(),
                };
                Figures {
                    up_to: (first + values.len()).checked_sub(1),
                    observed: pattern.map(observed),
                    ..Figures::default()
                }
            }
            _ => Figures::default(),
        }
    }
}

impl Render for Analysis {
    fn document(&self) -> Document {
        let mut document = introduction(&self.game);
        if self.game.misere {
            document.paragraph(
                "Grundy values do not apply under misère play. What follows is about outcomes, played alone.",
            );
        }
        for (part, regularity) in self.parts.iter().enumerate() {
            part_heading(&mut document, &self.game, part);
            self.show(&mut document, &*self.game.parts[part].rules, regularity);
        }
        note_shortfall(&mut document, self.stopped.as_ref());
        document
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut parts: Vec<Figures> = self.parts.iter().map(Figures::from).collect();
        let (figures, parts) = if self.game.parts.len() == 1 {
            (parts.pop().unwrap_or_default(), None)
        } else {
            (Figures::default(), Some(parts))
        };
        envelope(self.stopped.as_ref()).write(out, &Json { figures, parts })
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        csv.row(["part", "preperiod", "period", "up_to"])?;
        let text = |number: Option<usize>| number.map(|number| number.to_string()).unwrap_or_default();
        self.parts.iter().map(Figures::from).zip(1..).try_for_each(|(figures, part)| {
            let period = figures.period.map(|length| match length {
                Length::Number(length) => length.to_string(),
                Length::Huge(length) => length,
            });
            csv.row([text(Some(part)), text(figures.preperiod), period.unwrap_or_default(), text(figures.up_to)])
        })
    }

    fn is_complete(&self) -> bool {
        self.stopped.is_none()
    }
}

impl Analysis {
    fn show(&self, document: &mut Document, rules: &Rules, regularity: &Regularity) {
        let line: Line = match regularity {
            Regularity::Proved { period, checked_below, values } => {
                return self.show_proof(document, rules, *period, *checked_below, values);
            }
            Regularity::Observed { first, pattern, values } => {
                return self.show_pattern(document, *first, *pattern, values);
            }
            Regularity::Law(law) => law.statement.clone(),
            Regularity::Unknown { heaps } => {
                prose![strong("No period was found so far,"), format!(" in heaps 0 to {}.", heaps.saturating_sub(1))]
            }
            Regularity::Census { counts: [won, lost, drawn], more } => prose![
                "The values do not form one sequence, so there is no period to look for. ",
                format!("Of {} {} positions, ", if *more { "the first" } else { "the" }, won + lost + drawn),
                format!("the player to move wins {won}, loses {lost} and draws {drawn}."),
            ],
        };
        document.paragraph(line);
    }

    fn show_proof(&self, document: &mut Document, rules: &Rules, period: Period, checked_below: usize, values: &[u32]) {
        let Period { start, length } = period;
        document
            .paragraph(prose![strong(format!("Period {length}, preperiod {start}.")), " Both are the least possible."]);
        let why = rules.induction_step();
        let name = if self.game.misere { "outcome" } else { "G" };
        document.paragraph(prose![
            "Proof: ",
            math(format!("{name}(n + {length}) = {name}(n)")),
            " was checked for ",
            math(format!("{start} <= n <= {}", checked_below - 1)),
            format!(". {why}, so by induction it holds for every larger n."),
        ]);
        if start > 0 {
            document.paragraph(self.terms(0, &values[..start]));
        }
        document.paragraph(format!("{} (repeating)", self.terms(start, &values[start..])));
    }

    fn show_pattern(&self, document: &mut Document, first: usize, pattern: Option<Pattern>, values: &[u32]) {
        let last = first + values.len() - 1;
        let name = if self.game.misere { "outcome" } else { "G" };
        document.paragraph(match pattern {
            None => prose![strong("No pattern shows"), format!(" in heaps {first} to {last}.")],
            Some(Pattern { period: Period { start, length }, step }) => {
                let rise = if step == 0 {
                    String::new()
                } else {
                    format!(" {} {}", if step < 0 { '-' } else { '+' }, step.abs())
                };
                let rule = math(format!("{name}(n + {length}) = {name}(n){rise}"));
                prose![
                    strong("Observed, not proved:"),
                    " ",
                    rule,
                    format!(" from heap {start} on, in heaps up to {last}.")
                ]
            }
        });
        document.paragraph(self.terms(first, &values[..values.len().min(40)]));
    }

    fn terms(&self, first: usize, values: &[u32]) -> String {
        let term = |&value: &u32| if self.game.misere { ["P", "N"][value as usize].into() } else { value.to_string() };
        let shown: Vec<String> =
            values.iter().take(TERMS).map(term).chain((values.len() > TERMS).then(|| "...".into())).collect();
        match values.len() {
            1 => format!("Heap {first}: {}", shown[0]),
            count => format!("Heaps {first} to {}: {}", first + count - 1, shown.join(" ")),
        }
    }
}
