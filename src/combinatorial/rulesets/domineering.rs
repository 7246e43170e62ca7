//! Domineering: Left places dominoes down a column, and Right along a row.

use std::iter;
use std::sync::Arc;

use itertools::Itertools;

use super::{Convention, Holds, Key, Moves, Notation, Ruleset, Shape, as_text, either_side, within};
use crate::combinatorial::game::{Part, Position, Side};
use crate::combinatorial::partizan::engine::{Arena, Expansion, Form, FormValues, Forms, Search};
use crate::diagnostic::{Error, Result};
use crate::document::figure::{self, Axis, Chart, End, Tone};
use crate::formula::{self, Value};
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

fn read_board(item: &Item) -> Result<Position> {
    let text = item.as_text()?.as_str();
    let size = text.split_once(['x', 'X', '×', '*']).map(|(rows, columns)| [rows, columns].map(str::trim));
    let board = match size {
        Some(size) if size.iter().all(|count| !count.is_empty() && count.bytes().all(|b| b.is_ascii_digit())) => {
            let [rows, columns] = size.map(|count| count.parse().unwrap_or(usize::MAX));
            Grid::full(rows, columns)
        }
        _ => {
            let help = "write a size such as \"2x3\", or a picture such as \"..#|...\"";
            Grid::of_cells(&formula::free_cells(text).map_err(|error| error.at(&item.span).with_help(help))?)
        }
    };
    let too_large = || Error::limit("a Domineering board may have at most 128 cells, counting one more in each row");
    board.map(Grid::position).ok_or_else(|| too_large().at(&item.span))
}

/// Free cells as bits, row by row. Each row ends with a spare bit, so that a shift never joins two rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Grid {
    cells: u128,
    stride: u32,
    rows: u32,
}

impl Grid {
    fn empty(rows: usize, columns: usize) -> Option<Grid> {
        let stride = columns.checked_add(1).filter(|&stride| stride < 128)?;
        (rows.checked_mul(stride)? <= 128).then_some(Grid { cells: 0, stride: stride as u32, rows: rows as u32 })
    }

    fn full(rows: usize, columns: usize) -> Option<Grid> {
        let grid = Grid::empty(rows, columns)?;
        Some(Grid { cells: (0..grid.rows).fold(0, |cells, _| cells << grid.stride | ((1 << columns) - 1)), ..grid })
    }

    /// Rows and columns count from 1.
    fn of_cells(cells: &[(i64, i64)]) -> Option<Grid> {
        let rows = cells.iter().map(|cell| cell.0).max().unwrap_or(1);
        let columns = cells.iter().map(|cell| cell.1).max().unwrap_or(1);
        let grid = Grid::empty(rows as usize, columns as usize)?;
        let bit = |&(row, column): &(i64, i64)| 1 << ((row - 1) * (columns + 1) + column - 1);
        Some(Grid { cells: cells.iter().map(bit).fold(0, |all, bit: u128| all | bit), ..grid })
    }

    fn of(position: &Position) -> Grid {
        let picture = as_text(position);
        let stride = picture.find('|').unwrap_or(picture.len()) + 1;
        let cells = picture.bytes().rev().fold(0, |cells, cell| cells << 1 | u128::from(cell == b'.'));
        Grid { cells, stride: stride as u32, rows: ((picture.len() + 1) / stride) as u32 }
    }

    fn position(self) -> Position {
        let cell = |bit: u32| if self.cells >> bit & 1 == 1 { '.' } else { '#' };
        let row = |row: u32| (0..self.stride - 1).map(|column| cell(row * self.stride + column)).collect::<String>();
        Value::Label((0..self.rows).map(row).join("|").into())
    }

    /// The rows and columns of these cells, from 1.
    fn places(self, cells: u128) -> impl Iterator<Item = (u32, u32)> {
        bits(cells).map(move |bit| (bit / self.stride + 1, bit % self.stride + 1))
    }

    fn options(self, side: Side) -> impl Iterator<Item = Grid> {
        let step = if side == Side::Left { self.stride } else { 1 };
        let domino = 1 | 1 << step;
        bits(self.cells & self.cells >> step).map(move |bit| Grid { cells: self.cells & !(domino << bit), ..self })
    }

    /// The groups of cells joined by sides, each in a standard place. Single cells are no use to anyone.
    fn regions(self) -> impl Iterator<Item = Grid> {
        let mut rest = self.cells;
        let regions = iter::from_fn(move || {
            let mut region = rest & rest.wrapping_neg();
            loop {
                let grown = rest & (region | region << 1 | region >> 1 | region << self.stride | region >> self.stride);
                if grown == region {
                    rest ^= region;
                    return (region != 0).then_some(region);
                }
                region = grown;
            }
        });
        regions.filter(|region| !region.is_power_of_two()).map(move |cells| Grid { cells, ..self }.standard())
    }

    /// The least of a region's four reflections, each pushed into the corner and cut to size.
    fn standard(self) -> Grid {
        let top = self.cells.trailing_zeros() / self.stride;
        let rows = (127 - self.cells.leading_zeros()) / self.stride - top + 1;
        let row = |index: u32| self.cells >> ((top + index) * self.stride) & ((1 << self.stride) - 1);
        let columns = (0..rows).fold(0, |columns, index| columns | row(index));
        let margin = columns.trailing_zeros();
        let stride = 128 - columns.leading_zeros() - margin + 1;
        let stack = |cells: u128, index: u32| cells << stride | row(index) >> margin;
        let flips = [(0..rows).rev().fold(0, stack), (0..rows).fold(0, stack)];
        let turned = flips.map(|cells| cells.reverse_bits() >> (129 - rows * stride));
        Grid { cells: flips[0].min(flips[1]).min(turned[0]).min(turned[1]), stride, rows }
    }
}

fn bits(mut set: u128) -> impl Iterator<Item = u32> {
    iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(bit)
    })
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
        Ok(Box::new(Grid::of(from).options(side).map(Grid::position)))
    }

    fn instruction(&self, from: &Position, to: &[Position], component: Option<&str>) -> String {
        let board = Grid::of(from);
        let covered = board.places(board.cells ^ Grid::of(&to[0]).cells);
        let covered = covered.map(|(row, column)| format!("({row}, {column})")).join(" and ");
        within(component, format!("cover {covered}"))
    }

    fn drawing(&self, position: &Position) -> Option<String> {
        Some(as_text(position).split('|').map(|row| row.chars().join(" ")).join("\n"))
    }

    fn of_size(&self, rows: usize, columns: usize) -> Option<Position> {
        Grid::full(rows, columns).map(Grid::position)
    }

    fn form_values(&self) -> Option<Box<dyn FormValues>> {
        Some(Box::new(Search::new(Domineering)))
    }

    fn chart(&self, part: &Part, _: bool, _: Option<usize>) -> Option<Result<Chart>> {
        let mut squares = Vec::new();
        let mut width = 0;
        let mut height = 0;
        for board in part.start.iter().map(Grid::of) {
            for (row, column) in board.places(board.cells) {
                let corners = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)];
                let points =
                    corners.map(|(x, y)| (f64::from(width + column + x - 1), -f64::from(row + y - 1))).to_vec();
                squares.push(figure::Shape::Area(points.clone()));
                squares.push(figure::Shape::Curve { points, start: End::Plain, end: End::Plain });
            }
            width += board.stride;
            height = height.max(board.rows);
        }
        let side = f64::from(width.saturating_sub(1).max(height).max(1));
        let axis = |low, high| Axis { title: String::new(), low, high, ticks: Vec::new() };
        let mut chart = Chart::new("Domineering", axis(0.0, side), axis(-side, 0.0));
        chart.add("free cells", Tone::First, squares);
        Some(Ok(chart))
    }
}

impl Arena for Domineering {
    type Position = Grid;

    fn expand(
        &mut self,
        board: &Grid,
        expansion: &mut Expansion<Grid>,
        _: &mut Forms,
        _: &Budget,
    ) -> Result<Option<Form>> {
        for side in Side::BOTH {
            board.options(side).for_each(|option| expansion.push(side, option.regions()));
        }
        Ok(None)
    }
}

impl FormValues for Search<Domineering> {
    fn value(&mut self, position: &Position, forms: &mut Forms, budget: &Budget) -> Result<Form> {
        self.total(Grid::of(position).regions().collect(), forms, budget)
    }
}
