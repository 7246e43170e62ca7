//! Domineering: Left places dominoes down a column, and Right along a row.

mod regions;

use std::sync::Arc;

use itertools::Itertools;

use self::regions::{CellLists, regions};
use super::{Convention, Holds, Key, Moves, Notation, Ruleset, Shape, as_text, either_side, within};
use crate::combinatorial::game::{Part, Position, Side};
use crate::combinatorial::partizan::engine::{Form, FormValues, Forms, Search};
use crate::diagnostic::{Error, Result};
use crate::document::figure::{self, Axis, Chart, End, Tone};
use crate::formula::{self, Cell, Value};
use crate::input::toml::Item;
use crate::limits::Budget;

pub const NOTATION: Notation = Notation {
    name: "domineering",
    keys: &[Key {
        name: "boards",
        holds: Holds::Texts,
        description: "domineering: sizes such as \"2x3\", rows first, or pictures such as \"..#|...\".",
    }],
    read: |table, _, _| {
        let start = table.require("boards")?.one_or_many().iter().map(read_board).collect::<Result<_>>()?;
        Ok(Part { rules: Arc::new(Domineering), start })
    },
};

/// The most cells in a board, free or not.
const MOST_CELLS: i64 = 10_000;

fn read_board(item: &Item) -> Result<Position> {
    let text = item.as_text()?.as_str();
    let size = text.split_once(['x', 'X', '×', '*']).map(|(rows, columns)| [rows, columns].map(str::trim));
    let board = match size {
        Some(size) if size.iter().all(|count| !count.is_empty() && count.bytes().all(|b| b.is_ascii_digit())) => {
            let [rows, columns] = size.map(|count| count.parse().unwrap_or(i64::MAX));
            picture((rows, columns), &|_| true)
        }
        _ => {
            let help = "write a size such as \"2x3\", or a picture such as \"..#|...\"";
            let cells = formula::free_cells(text).map_err(|error| error.at(&item.span).with_help(help))?;
            picture(size_of(&cells), &|cell| cells.binary_search(&cell).is_ok())
        }
    };
    board.ok_or_else(|| Error::limit(format!("a Domineering board may have at most {MOST_CELLS} cells")).at(&item.span))
}

/// The rows and columns that hold these cells.
fn size_of(cells: &[Cell]) -> (i64, i64) {
    cells.iter().fold((1, 1), |size, cell| (size.0.max(cell.0), size.1.max(cell.1)))
}

fn picture((rows, columns): (i64, i64), is_free: &dyn Fn(Cell) -> bool) -> Option<Position> {
    let row = |row| (1..=columns).map(|column| if is_free((row, column)) { '.' } else { '#' }).collect::<String>();
    let fits = rows.max(1).saturating_mul(columns.max(1)) <= MOST_CELLS;
    fits.then(|| Value::Label((1..=rows).map(row).join("|").into()))
}

/// The free cells, by rows.
fn cells_of(position: &Position) -> Vec<Cell> {
    let rows = (1..).zip(as_text(position).split('|'));
    rows.flat_map(|(row, text)| text.match_indices('.').map(move |(offset, _)| (row, offset as i64 + 1))).collect()
}

/// Where a player can place a domino on these cells, which are in order.
fn dominoes(cells: &[Cell], side: Side) -> impl Iterator<Item = [Cell; 2]> {
    let next = move |(row, column): Cell| if side == Side::Left { (row + 1, column) } else { (row, column + 1) };
    cells.iter().map(move |&cell| [cell, next(cell)]).filter(|domino| cells.binary_search(&domino[1]).is_ok())
}

#[derive(Debug)]
struct Domineering;

impl Ruleset for Domineering {
    fn moves<'a>(&'a self, from: &Position, budget: &Budget) -> Result<Moves<'a>> {
        either_side(self, from, budget)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Board
    }

    fn name(&self) -> String {
        "Domineering".into()
    }

    fn description(&self) -> String {
        "Left covers two free cells (.) that are neighbours in a column, and Right two in a row. Cells are named (row, column)."
            .into()
    }

    fn convention(&self) -> Convention {
        Convention::Partizan
    }

    fn moves_for<'a>(&'a self, side: Side, from: &Position, _: &Budget) -> Result<Moves<'a>> {
        let board = as_text(from).to_owned();
        let stride = board.find('|').unwrap_or(board.len()) + 1;
        let cover = move |domino: [Cell; 2]| {
            let mut board = board.clone();
            for (row, column) in domino {
                let at = (row - 1) as usize * stride + (column - 1) as usize;
                board.replace_range(at..=at, "#");
            }
            Value::Label(board.into())
        };
        Ok(Box::new(dominoes(&cells_of(from), side).collect_vec().into_iter().map(cover)))
    }

    fn instruction(&self, from: &Position, to: &[Position], component: Option<&str>) -> String {
        let left = cells_of(&to[0]);
        let covered = cells_of(from).into_iter().filter(|cell| left.binary_search(cell).is_err());
        let covered = covered.map(|(row, column)| format!("({row}, {column})")).join(" and ");
        within(component, format!("cover {covered}"))
    }

    fn drawing(&self, position: &Position) -> Option<String> {
        Some(as_text(position).split('|').map(|row| row.chars().join(" ")).join("\n"))
    }

    fn of_size(&self, rows: usize, columns: usize) -> Option<Position> {
        picture((rows.try_into().ok()?, columns.try_into().ok()?), &|_| true)
    }

    fn form_values(&self) -> Option<Box<dyn FormValues>> {
        Some(Box::new(Search::new(CellLists::default())))
    }

    fn chart(&self, part: &Part, _: bool, _: Option<usize>) -> Option<Result<Chart>> {
        let axis = |title: &str| Axis { title: title.into(), low: 0.0, high: 0.0, ticks: Vec::new() };
        let mut chart = Chart::new("Domineering", axis("column"), axis("row"));
        let mut squares = Vec::new();
        let mut width = 0;
        let mut height = 0;
        for board in &part.start {
            for (row, column) in cells_of(board) {
                let corners = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)];
                let points = corners.map(|(x, y)| ((width + column + x - 1) as f64, -(row + y - 1) as f64)).to_vec();
                squares.push(figure::Shape::Area(points.clone()));
                squares.push(figure::Shape::Curve { points, start: End::Plain, end: End::Plain });
            }
            let rows = as_text(board).split('|').collect_vec();
            let columns = rows[0].len() as i64;
            (1..=columns).rev().for_each(|column| chart.x.mark((width + column) as f64 - 0.5, column.to_string()));
            width += columns + 1;
            height = height.max(rows.len() as i64);
        }
        (1..=height).rev().for_each(|row| chart.y.mark(0.5 - row as f64, row.to_string()));
        chart.x.high = (width - 1).max(height).max(1) as f64;
        chart.y.low = -chart.x.high;
        chart.add("free cells", Tone::First, squares);
        Some(Ok(chart))
    }
}

impl FormValues for Search<CellLists> {
    fn value(&mut self, position: &Position, forms: &mut Forms, budget: &Budget) -> Result<Form> {
        self.total(regions(cells_of(position)).collect(), forms, budget)
    }
}
