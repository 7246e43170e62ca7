//! The search for Domineering values, region by region: on bitboards where a region fits one, and else on its cells.

use std::iter;
use std::sync::Arc;

use super::{dominoes, size_of};
use crate::combinatorial::game::Side;
use crate::combinatorial::impartial::engine::too_many_positions;
use crate::combinatorial::partizan::engine::{Arena, Expansion, Form, Forms, Search};
use crate::diagnostic::Result;
use crate::formula::{Cell, cell_regions};
use crate::limits::Budget;

/// A region as a list of cells.
#[derive(Debug)]
pub struct CellLists {
    bitboards: Search<Bitboards>,
    /// The cells of the regions that fit no bitboard. Each takes about as much room as a position does.
    held: usize,
}

impl Default for CellLists {
    fn default() -> CellLists {
        CellLists { bitboards: Search::new(Bitboards), held: 0 }
    }
}

pub fn regions(cells: impl IntoIterator<Item = Cell>) -> impl Iterator<Item = Arc<[Cell]>> {
    cell_regions(cells.into_iter().collect()).into_iter().map(Arc::from)
}

impl Arena for CellLists {
    type Position = Arc<[Cell]>;

    fn expand(
        &mut self,
        cells: &Arc<[Cell]>,
        expansion: &mut Expansion<Arc<[Cell]>>,
        forms: &mut Forms,
        budget: &Budget,
    ) -> Result<Option<Form>> {
        if let Some(grid) = Grid::of_cells(cells) {
            return self.bitboards.total(grid.regions().collect(), forms, budget).map(Some);
        }
        for side in Side::BOTH {
            for domino in dominoes(cells, side) {
                self.held += cells.len();
                if self.held > budget.limits().positions {
                    return Err(too_many_positions(budget));
                }
                budget.spend(20 * cells.len() as u64)?;
                expansion.push(side, regions(cells.iter().copied().filter(|cell| !domino.contains(cell))));
            }
        }
        Ok(None)
    }

    fn describe(&self, cells: &Arc<[Cell]>) -> String {
        format!("a region of {} cells", cells.len())
    }
}

/// Free cells as bits, row by row. Each row ends with a spare bit, so that a shift never joins two rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Grid {
    cells: u128,
    stride: u32,
    rows: u32,
}

impl Grid {
    /// Rows and columns count from 1.
    fn of_cells(cells: &[Cell]) -> Option<Grid> {
        let (rows, columns) = size_of(cells);
        let stride = columns + 1;
        let bit = |&(row, column): &Cell| 1 << ((row - 1) * stride + column - 1);
        let all = || cells.iter().map(bit).fold(0, |all, bit: u128| all | bit);
        (stride < 128 && rows * stride <= 128).then(|| Grid { cells: all(), stride: stride as u32, rows: rows as u32 })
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

    /// The region with its rows as columns, in its standard place, if that fits.
    fn transposed(self) -> Option<Grid> {
        let (rows, stride) = (self.stride - 1, self.rows + 1);
        (stride < 128 && rows * stride <= 128).then_some(())?;
        let cells =
            bits(self.cells).fold(0, |cells, bit| cells | 1 << (bit % self.stride * stride + bit / self.stride));
        Some(Grid { cells, stride, rows }.standard())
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
struct Bitboards;

impl Arena for Bitboards {
    type Position = Grid;

    fn expand(
        &mut self,
        board: &Grid,
        expansion: &mut Expansion<Grid>,
        _: &mut Forms,
        _: &Budget,
    ) -> Result<Option<Form>> {
        // Of a region and its transpose, only one is worked out.
        if let Some(other) = board.transposed().filter(|other| (other.rows, other.cells) < (board.rows, board.cells)) {
            expansion.negative_of(other);
            return Ok(None);
        }
        for side in Side::BOTH {
            board.options(side).for_each(|option| expansion.push(side, option.regions()));
        }
        Ok(None)
    }

    fn describe(&self, board: &Grid) -> String {
        format!("a region of {} cells", board.cells.count_ones())
    }
}
