//! `table` for partizan and scoring games: something about each small position.

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::{Map, Value as Json, json};

use super::game::{Game, Part, Position, pair};
use super::results::{introduction, note_shortfall, part_heading, position_json, shortfall};
use super::walk::{least_counts, listable};
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::document::{Align, Csv, Document, Envelope, Line, Render, Table, code, prose};
use crate::limits::Budget;

/// How many positions are listed by default where they have no size, and the most in a document.
const LISTED: usize = 100;
const SHOWN: usize = 2500;

/// A row takes about as much room as this many positions.
const POSITIONS_PER_ROW: usize = 50;

/// A longer entry of a grid is written out below it.
const WIDEST_CELL: usize = 14;

/// What a kind of game says about each position.
#[derive(Debug, Clone, Copy)]
pub struct Columns {
    pub kind: &'static str,
    /// Each column's name in JSON and CSV, and its header. A grid shows the first.
    pub names: &'static [(&'static str, &'static str)],
    /// Says how to read the table.
    pub key: &'static str,
}

/// One column's entry, for programs and for people.
#[derive(Debug, Clone)]
pub struct Field {
    pub exact: String,
    pub shown: Line,
}

#[derive(Debug)]
pub struct Survey {
    columns: Columns,
    game: Game,
    sections: Vec<Section>,
    stopped: Option<Error>,
}

#[derive(Debug, Default)]
struct Section {
    grid: Option<Grid>,
    /// Row by row, in a grid. Some sizes have no position.
    positions: Vec<Option<Position>>,
    /// An entry is missing where the rules make no sense.
    entries: Vec<Option<Vec<Field>>>,
    more: bool,
}

#[derive(Debug)]
struct Grid {
    corner: String,
    first: [usize; 2],
    width: usize,
}

/// Gives the fields for a position of a part.
pub type Appraiser<'a> = dyn FnMut(usize, &Position, &Budget) -> Result<Vec<Field>> + 'a;

pub fn survey(
    game: &Game,
    up_to: Option<usize>,
    columns: Columns,
    appraise: &mut Appraiser,
    budget: &Budget,
) -> Result<Survey> {
    let mut sections: Vec<Section> = Vec::new();
    let filled = game.parts.iter().enumerate().try_for_each(|(index, part)| {
        sections.push(layout(part, up_to, budget)?);
        let Section { positions, entries, .. } = &mut sections[index];
        for position in &*positions {
            match position.as_ref().map(|position| appraise(index, position, budget)).transpose() {
                // The file's own positions must make sense; a stray one, such as a division by heap 0, need not.
                Err(error) if error.kind() == ErrorKind::Input => {
                    part.start.iter().try_for_each(|start| appraise(index, start, budget).map(drop))?;
                    entries.push(None);
                }
                entry => entries.push(entry?),
            }
        }
        Ok(())
    });
    match shortfall(filled)? {
        Some(error) if sections.is_empty() && error.stop().is_none() => Err(error),
        stopped => Ok(Survey { columns, game: game.clone(), sections, stopped }),
    }
}

fn layout(part: &Part, up_to: Option<usize>, budget: &Budget) -> Result<Section> {
    let limit = budget.limits().positions;
    let check_size = |rows: usize| match rows > limit / POSITIONS_PER_ROW {
        true => Err(Error::past_limit("the table has too many rows", "positions", limit)),
        false => Ok(()),
    };
    let grid = |corner: String, first: [usize; 2], last: usize, position: &dyn Fn(usize, usize) -> Option<Position>| {
        check_size(last.saturating_mul(last))?;
        let sizes = (first[0]..=last).cartesian_product(first[1]..=last);
        let positions = sizes.map(|(row, column)| position(row, column)).collect();
        let width = (last + 1 - first[1]).max(1);
        Ok(Section { grid: Some(Grid { corner, first, width }), positions, ..Section::default() })
    };
    let rules = &part.rules;
    if rules.of_size(1, 1).is_some() {
        return grid("rows \\ columns".into(), [1, 1], up_to.unwrap_or(4), &|rows, columns| {
            rules.of_size(rows, columns)
        });
    }
    // Many games have no position with a count of 0.
    let least = least_counts(part, budget);
    let first = |coordinate: usize| least.get(coordinate).map_or(0, |&least| least.min(1));
    match part.dimension() {
        Some(1) => {
            let last = up_to.unwrap_or(part.largest_count().clamp(10, 30));
            check_size(last)?;
            let positions = (first(0)..=last).map(|heap| Some(rules.opening(heap.into()))).collect();
            Ok(Section { positions, ..Section::default() })
        }
        Some(2) => {
            let corner =
                if let [down, across] = rules.state_names() { format!("{down} \\ {across}") } else { "a \\ b".into() };
            let last = up_to.unwrap_or(part.largest_count().clamp(7, 10));
            grid(corner, [first(0), first(1)], last, &|row, column| Some(pair(row, column)))
        }
        _ => {
            let (positions, more) = listable(part, up_to.unwrap_or(LISTED).min(limit / POSITIONS_PER_ROW), budget)?;
            Ok(Section { positions: positions.into_iter().map(Some).collect(), more, ..Section::default() })
        }
    }
}

impl Section {
    fn rows(&self) -> impl Iterator<Item = (&Position, &Vec<Field>)> {
        self.positions.iter().zip(&self.entries).filter_map(|(position, entry)| position.as_ref().zip(entry.as_ref()))
    }

    fn show_grid(&self, document: &mut Document, grid: &Grid) {
        let header = (0..grid.width.min(self.entries.len())).map(|column| (grid.first[1] + column).to_string());
        let mut table = Table::new([grid.corner.clone()].into_iter().chain(header)).aligned([Align::Right]).keyed(1);
        let mut notes: Vec<Line> = Vec::new();
        for (row, entries) in self.entries[..self.entries.len().min(SHOWN)].chunks(grid.width).enumerate() {
            let cells = entries.iter().map(|entry| match entry.as_ref().map(|fields| &fields[0]) {
                None => "-".into(),
                Some(field) if field.exact.len() <= WIDEST_CELL => field.shown.clone(),
                Some(field) => {
                    notes.push(field.shown.clone());
                    Line::from(format!("note {}", notes.len()))
                }
            });
            table.row([Line::from((grid.first[0] + row).to_string())].into_iter().chain(cells));
        }
        document.table(table);
        document.numbered(notes);
    }
}

impl Survey {
    /// Each row's part, if the game has several, with its position and fields.
    fn rows(&self) -> impl Iterator<Item = (Option<usize>, &Position, &Vec<Field>)> {
        self.sections.iter().zip(1..).flat_map(move |(section, part)| {
            section
                .rows()
                .map(move |(position, fields)| ((self.game.parts.len() > 1).then_some(part), position, fields))
        })
    }
}

impl Render for Survey {
    fn document(&self) -> Document {
        let mut document = introduction(&self.game);
        document.paragraph(self.columns.key);
        for (part, section) in self.sections.iter().enumerate().filter(|(_, section)| !section.entries.is_empty()) {
            part_heading(&mut document, &self.game, part);
            if let Some(grid) = &section.grid {
                section.show_grid(&mut document, grid);
            } else {
                let mut table =
                    Table::new(["Position"].into_iter().chain(self.columns.names.iter().map(|name| name.1)));
                for (position, fields) in section.rows().take(SHOWN) {
                    let name = Line::from(self.game.parts[part].rules.show(position));
                    table.row([name].into_iter().chain(fields.iter().map(|field| field.shown.clone())));
                }
                document.table(table);
            }
            if section.entries.len() > SHOWN {
                document.paragraph(prose!["The table is cut here; ", code("--format csv"), " has every row."]);
            } else if section.more {
                let shown = format!("These are the {} positions nearest the start; ", section.positions.len());
                document.paragraph(prose![shown, code("--up-to"), " asks for more."]);
            }
        }
        note_shortfall(&mut document, self.stopped.as_ref());
        document
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let row = |(part, position, fields): (Option<usize>, &Position, &Vec<Field>)| {
            let mut row = Map::from_iter(part.map(|part| ("part".into(), part.into())));
            row.insert("position".into(), position_json(position));
            row.extend(
                self.columns.names.iter().zip(fields).map(|(name, field)| (name.0.into(), field.exact.clone().into())),
            );
            Json::Object(row)
        };
        let rows: Json = self.rows().map(row).collect();
        Envelope::new(self.columns.kind, self.stopped.as_ref().map(Error::reason)).write(out, &json!({ "rows": rows }))
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        let part = (self.game.parts.len() > 1).then_some("part");
        csv.row(part.into_iter().chain(["position"]).chain(self.columns.names.iter().map(|name| name.0)))?;
        self.rows().try_for_each(|(part, position, fields)| {
            let place = part.map(|part| part.to_string()).into_iter().chain([position.to_string()]);
            csv.row(place.chain(fields.iter().map(|field| field.exact.clone())))
        })
    }

    fn is_complete(&self) -> bool {
        self.stopped.is_none()
    }
}
