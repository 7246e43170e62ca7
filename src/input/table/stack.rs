//! Games written as several tables: one for each choice of the players after the second, or one for each of two players.

use itertools::Itertools;

use super::grid::{Grid, Row, filled, is_blank, span_of};
use super::later::{self, shared_start};
use super::{Reading, cell, words};
use crate::diagnostic::{Error, Result, Span};
use crate::formula::{Scope, Text};
use crate::input::matrix::Matrix;

/// Whether a cell has the payoffs of three or more players.
fn is_long(cell: &Text, scope: &Scope) -> bool {
    cell.as_str().contains([',', ';', '，'])
        && cell::payoffs(cell, false, scope).is_ok_and(|payoffs| payoffs.len() >= 3)
}

/// Whether a row near the end has a cell with three or more payoffs.
pub fn is_stack(grid: &Grid, scope: &Scope) -> bool {
    grid.rows.iter().rev().filter_map(|row| row.last()).take(5).any(|cell| is_long(cell, scope))
}

/// One table's rows, and the lines of text above it.
#[derive(Default)]
struct Block {
    above: Vec<Row>,
    rows: Vec<Row>,
}

pub(super) fn read(mut grid: Grid, reading: Reading) -> Result<Matrix> {
    let scope = reading.scope;
    let rows = one_under_another(std::mem::take(&mut grid.rows), scope);
    let mut blocks = blocks(rows, scope);
    let below = blocks.pop_if(|last| last.rows.is_empty()).unwrap_or_default().above;
    let mut corners = Vec::new();
    for block in &mut blocks {
        let columns = block.rows[0].iter().filter(|cell| is_long(cell, scope)).count();
        let header = block.above.pop_if(|row| (columns..=columns + 1).contains(&filled(row)));
        let corner = header.iter().filter(|row| filled(row) > columns).flatten().find(|cell| !is_blank(cell));
        corners.push(corner.map_or("", Text::as_str).to_owned());
        block.rows.splice(0..0, header);
    }
    let has_corners = corners.len() > 1 && tell_apart(&corners);
    grid.strict_corner &= !has_corners;
    let table = |block: &mut Block| {
        let span = span_of(&block.rows[0]);
        Grid { rows: std::mem::take(&mut block.rows), span, ..grid.clone() }.read_table(reading)
    };
    let matrices = blocks.iter_mut().map(table).collect::<Result<_>>()?;
    let line = |row: &Row| row.iter().filter(|cell| !is_blank(cell)).map(Text::as_str).join(" ");
    let gaps = blocks.iter().map(|block| &block.above).chain([&below]);
    let gaps: Vec<Vec<String>> = gaps.map(|rows| rows.iter().map(line).collect()).collect();
    let names = if has_corners { corners } else { captions(&gaps) };
    combine(matrices, &names, &grid.span)
}

/// A row with a mistake in it still counts, so that the mistake is reported.
fn holds_payoffs(row: &Row, scope: &Scope) -> bool {
    let is_near = |cell: &&Text| cell.as_str().contains(',') && !cell.as_str().starts_with(char::is_alphabetic);
    row.iter().any(|cell| is_long(cell, scope)) || row.iter().filter(is_near).count() > 1
}

fn blocks(rows: Vec<Row>, scope: &Scope) -> Vec<Block> {
    let is_body: Vec<_> = rows.iter().map(|row| holds_payoffs(row, scope)).collect();
    // Empty lines part the tables only if no text does.
    let text_rows = rows.iter().zip(&is_body).filter(|(row, _)| filled(row) > 0).map(|(_, &is_body)| is_body);
    let parted_by_text = text_rows.dedup().filter(|&is_body| is_body).count() > 1;
    let mut blocks = vec![Block::default()];
    for (row, is_body) in rows.into_iter().zip(is_body) {
        let is_empty = filled(&row) == 0;
        let ends_a_table = !(is_body || is_empty && parted_by_text);
        if ends_a_table && blocks.last().is_some_and(|block| !block.rows.is_empty()) {
            blocks.push(Block::default());
        }
        if let Some(block) = blocks.last_mut().filter(|_| !is_empty) {
            if is_body { block.rows.push(row) } else { block.above.push(row) }
        }
    }
    blocks
}

/// Moves tables that stand side by side below one another.
fn one_under_another(rows: Vec<Row>, scope: &Scope) -> Vec<Row> {
    let pieces = |row: &Row| -> Vec<Row> {
        let pieces = row.chunk_by(|left, right| !is_long(left, scope) || right.as_str().contains([',', ';', '，']));
        pieces.map(|piece| piece.iter().filter(|cell| !is_blank(cell)).cloned().collect()).collect()
    };
    let mut counts = rows.iter().filter(|row| holds_payoffs(row, scope)).map(|row| pieces(row).len());
    let count = counts.next().unwrap_or(1);
    if count == 1 || counts.any(|other| other != count) {
        return rows;
    }
    let mut tables = vec![Vec::new(); count];
    for row in &rows {
        let cells: Row = row.iter().filter(|cell| !is_blank(cell)).cloned().collect();
        let shares = match cells.len() {
            _ if holds_payoffs(row, scope) => pieces(row),
            length if length > 0 && length % count == 0 => cells.chunks(length / count).map(<[Text]>::to_vec).collect(),
            // A title or a caption for all of them.
            _ => Vec::new(),
        };
        tables.iter_mut().zip(shares).for_each(|(table, share)| table.push(share));
    }
    tables.into_iter().flat_map(|table| table.into_iter().chain([Vec::new()])).collect()
}

fn tell_apart(names: &[String]) -> bool {
    names.iter().all(|name| !name.is_empty()) && names.iter().all_unique()
}

/// Each table's caption, from the lines of text before, between and after the tables. Empty ones if that is unclear.
pub fn captions(gaps: &[Vec<String>]) -> Vec<String> {
    let count = gaps.len() - 1;
    // A line above every table, such as the column player's name, tells none apart.
    let is_own = |line: &&String| count == 1 || !gaps[..count].iter().all(|gap| gap.contains(line));
    let above: Vec<_> = gaps[..count].iter().map(|gap| gap.iter().rfind(is_own).cloned().unwrap_or_default()).collect();
    let below: Vec<_> = gaps[1..].iter().map(|gap| gap.iter().find(is_own).cloned().unwrap_or_default()).collect();
    let fit = |names: &[String]| {
        let has_heading = names.iter().any(|name| words::opens_caption(name));
        tell_apart(names).then(|| (shared_start(names).len(), !has_heading))
    };
    match fit(&above).cmp(&fit(&below)) {
        std::cmp::Ordering::Greater => above,
        std::cmp::Ordering::Less => below,
        std::cmp::Ordering::Equal => vec![String::new(); count],
    }
}

/// One game from several tables, each under a name that may be empty.
pub fn combine(mut tables: Vec<Matrix>, names: &[String], span: &Span) -> Result<Matrix> {
    if tables.is_empty() {
        return Err(Error::input("there is no table of payoffs here").at(span));
    }
    let mut first = tables.remove(0);
    for other in &tables {
        first.refuse_unlike(other)?;
        if other.layers.len() != first.layers.len() {
            return Err(
                Error::input("this table's cells hold another number of payoffs than the first's").at(&other.span)
            );
        }
        first.remarks.warnings.extend(other.remarks.warnings.iter().cloned());
    }
    first.remarks.warnings.dedup();
    let is_a_players = |name: &String| name.ends_with(['=', '-']) || words::words(name).any(|word| word == "player");
    match (first.shape.len(), first.layers.len(), &mut tables[..]) {
        (_, _, []) => Ok(first),
        (2, 3.., _) => later::join(first, &tables, names),
        (2, 1, [second]) if names.iter().all(is_a_players) && tell_apart(names) => {
            let [own, other] = [0, 1].map(|k| names[k].trim_end_matches([' ', '=', ':', '<', '-']));
            first.layers.append(&mut second.layers);
            first.remarks.notes.push(format!(
                "The matrix \"{own}\" holds the row player's payoffs and \"{other}\" the column player's, \
                 with the row player's actions as the rows of both."
            ));
            Ok(first)
        }
        (.., [second, ..]) => Err(Error::input("a second table starts here").at(&second.span).with_help(
            "give one table; or two of single numbers, under `A =` and `B =`; \
             or, for more players, one for each choice of the others, with everyone's payoffs in a cell",
        )),
    }
}
