//! Tables of values and outcomes.

use std::io::{self, Write};

use serde::Serialize;

use super::{Written, envelope, introduction, note_shortfall, part_heading};
use crate::combinatorial::impartial::engine::{Outcome, Period, Position};
use crate::combinatorial::impartial::report::{Entry, Layout, Section, ValueTable};
use crate::combinatorial::rulesets::Shape;
use crate::document::{self, Align, Cell, Csv, Document, Render, Streamed, Table, code, prose};

/// The most entries of a section, and the most losing positions, in a document.
const SHOWN: usize = 10_001;
const LOSING_SHOWN: usize = 200;

/// The longest period that a sequence is folded at.
const LONGEST_FOLD: usize = 60;

#[derive(Serialize)]
struct Json<R> {
    rows: R,
}

#[derive(Serialize)]
struct Row {
    #[serde(skip_serializing_if = "Option::is_none")]
    part: Option<usize>,
    position: Written<Position>,
    grundy: Option<String>,
    winner: &'static str,
}

impl Render for ValueTable {
    fn document(&self) -> Document {
        let mut document = introduction(&self.game);
        document.paragraph(self.key());
        for section in &self.sections {
            if !section.is_aside {
                part_heading(&mut document, &self.game, section.part);
            }
            self.show(&mut document, section);
        }
        note_shortfall(&mut document, self.stopped.as_ref());
        document
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        envelope(self.stopped.as_ref()).write(out, &Json { rows: Streamed(|| self.rows()) })
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        csv.row((self.game.parts.len() > 1).then_some("part").into_iter().chain(["position", "grundy", "winner"]))?;
        self.rows().try_for_each(|row| {
            let fields = [row.position.0.to_string(), row.grundy.unwrap_or_default(), row.winner.into()];
            csv.row(row.part.map(|part| part.to_string()).into_iter().chain(fields))
        })
    }

    fn is_complete(&self) -> bool {
        self.stopped.is_none()
    }
}

impl ValueTable {
    fn rows(&self) -> impl Iterator<Item = Row> {
        self.sections.iter().filter(|section| !section.is_aside).flat_map(|section| {
            let part = (self.game.parts.len() > 1).then_some(section.part + 1);
            section.rows().map(move |(position, Entry { outcome, value })| Row {
                part,
                position: Written(position),
                grundy: value.map(|value| value.to_string()),
                winner: outcome.name(),
            })
        })
    }

    fn key(&self) -> String {
        let entries = || self.sections.iter().flat_map(|section| &section.entries);
        let draws = entries().flatten().any(|entry| entry.outcome == Outcome::Draw);
        let loopy = !self.game.misere && entries().flatten().any(|entry| entry.value.is_none());
        [
            (!self.game.misere, "Each position has its Grundy value, then "),
            (self.game.misere, "Each position, played alone, is marked "),
            (true, "P if the player to move loses or N if that player wins."),
            (draws, " D is a draw."),
            (loopy, " The value is ∞ where cycles make a position unlike any Nim heap."),
            (entries().any(Option::is_none), " A dash marks a position in which the rules make no sense."),
        ]
        .into_iter()
        .filter_map(|(applies, words)| applies.then_some(words))
        .collect()
    }

    fn cell(&self, entry: &Option<Entry>) -> String {
        match entry {
            None => "-".into(),
            Some(entry) if self.game.misere => entry.outcome.letter().into(),
            Some(entry) => format!("{}{}", value(entry), entry.outcome.letter()),
        }
    }

    fn show(&self, document: &mut Document, section: &Section) {
        let entries = &section.entries[..section.entries.len().min(SHOWN)];
        if entries.is_empty() {
            return;
        }
        match &section.layout {
            Layout::Heaps { period, .. } => self.show_sequence(document, section, entries, *period),
            Layout::Grid { side, names: [down, across] } => {
                if section.is_aside {
                    document.paragraph("Later in the game, the limit matters too:");
                }
                document.table(self.folded(format!("{down} \\ {across}"), entries, *side, "", 1));
            }
            Layout::List { positions, more } => {
                document.table(self.list(section, entries));
                if *more {
                    let shown = format!("These are the {} positions nearest the start; ", positions.len());
                    document.paragraph(prose![shown, code("--up-to"), " asks for more."]);
                }
            }
        }
        if section.entries.len() > SHOWN {
            document.paragraph(prose!["The table is cut here; ", code("--format csv"), " has every row."]);
        }
        if !section.is_aside {
            self.show_losing(document, section);
        }
    }

    fn show_sequence(
        &self,
        document: &mut Document,
        section: &Section,
        entries: &[Option<Entry>],
        period: Option<Period>,
    ) {
        let width = match period.map(|period| period.length) {
            Some(length @ ..=4) => length * (10 / length),
            Some(length @ ..=LONGEST_FOLD) => length,
            _ => 10,
        };
        if let Some(caption) = self.game.parts[section.part].rules.opening_caption() {
            document.paragraph(caption);
        }
        document.table(self.folded("heap".into(), entries, width.min(entries.len()), "+", width));
        if let Some(Period { start, length }) = period {
            let what = if self.game.misere { "outcomes" } else { "values" };
            document.paragraph(format!("The {what} repeat with period {length} from heap {start} on, for ever."));
        }
    }

    /// Rows of `width` entries, numbered in steps of `step`.
    fn folded(&self, corner: String, entries: &[Option<Entry>], width: usize, sign: &str, step: usize) -> Table {
        let header = (0..width.min(entries.len())).map(|column| format!("{sign}{column}"));
        let mut table = Table::new([corner].into_iter().chain(header)).aligned([Align::Right]).keyed(1);
        for (row, entries) in entries.chunks(width).enumerate() {
            let cells =
                entries.iter().map(|it| Cell::new(self.cell(it), it.is_some_and(|it| it.outcome == Outcome::Second)));
            table.row([Cell::from((row * step).to_string())].into_iter().chain(cells));
        }
        table
    }

    fn list(&self, section: &Section, entries: &[Option<Entry>]) -> Table {
        let graph = self.game.parts[section.part].rules.graph();
        let has_values = !self.game.misere;
        let first = if graph.is_some() { "Vertex" } else { "Position" };
        let header = [Some(first), graph.map(|_| "Moves to"), has_values.then_some("Grundy value"), Some("Outcome")];
        let align = [Some(Align::Left), graph.map(|_| Align::Left), Some(Align::Right)];
        let mut table =
            Table::new(header.into_iter().flatten()).aligned(align.into_iter().flatten().collect::<Vec<_>>());
        for (position, entry) in section.rows().take(entries.len()) {
            let moves = graph.map(|graph| document::series(&graph.successors(&position).collect::<Vec<_>>(), "or", 12));
            let cells =
                [Some(self.game.parts[section.part].rules.show(&position)), moves, has_values.then(|| value(&entry))];
            table.row(cells.into_iter().flatten().chain([entry.outcome.letter().into()]));
        }
        table
    }

    fn show_losing(&self, document: &mut Document, section: &Section) {
        let symmetric = matches!(self.game.parts[section.part].rules.shape(), Shape::TwoHeaps);
        let losing = section.rows().filter(|(_, entry)| entry.outcome == Outcome::Second).map(|(position, _)| position);
        let mut losing = losing.filter(|position| !symmetric || position.parts().is_sorted());
        let shown: Vec<String> = losing.by_ref().take(LOSING_SHOWN).map(|position| position.to_string()).collect();
        let list = match losing.count() {
            _ if shown.is_empty() => "none".into(),
            0 => shown.join(", "),
            more => format!("{}, and {more} more", shown.join(", ")),
        };
        let what = if matches!(section.layout, Layout::Heaps { .. }) { "heaps" } else { "positions" };
        document.paragraph(format!("Losing {what}{}: {list}.", if symmetric { ", smaller heap first" } else { "" }));
    }
}

fn value(entry: &Entry) -> String {
    entry.value.map_or("∞".into(), |value| value.to_string())
}
