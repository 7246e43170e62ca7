//! Fits a table to the page: by tightening it, wrapping its prose, or folding it into several.

use super::words::{Pen, Run, shown};
use super::{Align, Cell, Inline, Line, Table};

/// Prose is not wrapped narrower than this.
const NARROWEST: usize = 16;

pub struct Grid<'a> {
    table: &'a Table,
    /// One space between columns, and none after a payoff's comma.
    tight: bool,
    /// Per column, the widest text before a cell's first comma and from it on.
    halves: Vec<(usize, usize)>,
    pub widths: Vec<usize>,
    pub wrapped: Vec<bool>,
    /// The columns of each table to draw.
    pub folds: Vec<Vec<usize>>,
}

impl<'a> Grid<'a> {
    pub fn fit(table: &'a Table, page: usize) -> Grid<'a> {
        let all: Vec<usize> = (0..table.columns()).collect();
        let mut roomy = Grid::measure(table, false);
        if roomy.span(&all) <= page || roomy.shrink(&all, page) {
            return roomy;
        }
        let tight = Grid::measure(table, true);
        if tight.span(&all) <= page {
            return tight;
        }
        roomy.fold(page);
        roomy
    }

    fn measure(table: &'a Table, tight: bool) -> Grid<'a> {
        let count = table.columns();
        let halves = vec![(0, 0); count];
        let widths = vec![0; count];
        let wrapped = vec![false; count];
        let mut grid = Grid { table, tight, halves, widths, wrapped, folds: vec![(0..count).collect()] };
        for (column, cell) in table.rows.iter().flat_map(|row| row.iter().enumerate()) {
            let (run, before) = grid.run(cell, column, Pen::new(false));
            let (left, right) = &mut grid.halves[column];
            (*left, *right) = (before.max(*left), (run.width - before).max(*right));
            grid.widths[column] = *left + *right;
        }
        for (width, title) in grid.widths.iter_mut().zip(&table.header) {
            *width = unbroken(title, Pen::new(false)).width.max(*width);
        }
        grid
    }

    /// The width of a table made of these columns.
    pub fn span(&self, columns: &[usize]) -> usize {
        let gaps: usize = columns.iter().skip(1).map(|&column| self.separator(column, columns).len()).sum();
        gaps + columns.iter().map(|&column| self.widths[column]).sum::<usize>()
    }

    /// What stands before a column other than the first.
    fn separator(&self, column: usize, columns: &[usize]) -> &'static str {
        match self.table.key_columns {
            keys if keys > 0 && columns.get(keys) == Some(&column) => " | ",
            _ if self.tight => " ",
            _ => "  ",
        }
    }

    /// Narrows the widest prose among `columns`, if that makes them fit.
    fn shrink(&mut self, columns: &[usize], page: usize) -> bool {
        let prose: Vec<(usize, usize)> = (columns.iter().copied())
            .filter(|&column| self.table.alignment(column) == Align::Left && self.widths[column] > NARROWEST)
            .map(|column| (column, self.narrowest(column)))
            .collect();
        let saved = |cap: usize| prose.iter().map(|&(c, least)| self.widths[c].saturating_sub(cap.max(least))).sum();
        let excess = self.span(columns).saturating_sub(page);
        let Some(cap) = (NARROWEST..=page).rev().find(|&cap| excess <= saved(cap)) else { return false };
        for (column, least) in prose {
            self.wrapped[column] |= cap.max(least) < self.widths[column];
            self.widths[column] = self.widths[column].min(cap.max(least));
        }
        true
    }

    fn narrowest(&self, column: usize) -> usize {
        let cells = self.table.rows.iter().filter_map(|row| row.get(column)).map(bracketed);
        let lines = cells.chain(self.table.header.get(column).cloned());
        lines.flat_map(|line| Pen::new(false).wrap(&line, NARROWEST)).map(|run| run.width).max().unwrap_or(0)
    }

    /// Each fold repeats the key columns, or else the first.
    fn fold(&mut self, page: usize) {
        let keys: Vec<usize> = (0..self.table.key_columns.max(1).min(self.widths.len())).collect();
        let mut folds = vec![keys.clone()];
        for column in keys.len()..self.widths.len() {
            let fold = folds.last_mut().expect("starts with one fold");
            fold.push(column);
            if fold.len() > keys.len() + 1 && self.span(fold) > page {
                fold.pop();
                folds.push([&keys[..], &[column]].concat());
            }
        }
        for fold in &folds {
            if self.span(fold) > page {
                self.shrink(fold, page);
            }
        }
        self.folds = folds;
    }

    /// A cell on one line, and how much of it comes before the comma that lines up.
    fn run(&self, cell: &Cell, column: usize, pen: Pen) -> (Run, usize) {
        let pen = if cell.marked { pen.bold() } else { pen };
        let payoffs = self.table.alignment(column) == Align::Comma;
        let mut run = Run::default();
        let mut comma = None;
        run.push(if cell.marked { "[" } else { "" }, Default::default());
        for inline in &cell.line.0 {
            let mut text = shown(inline);
            if payoffs && self.tight && matches!(inline, Inline::Text(_)) {
                text = text.replace(", ", ",");
            }
            if let Some((before, _)) = text.split_once(',').filter(|_| payoffs) {
                comma.get_or_insert(run.width + unicode_width::UnicodeWidthStr::width(before));
            }
            run.push(&text, pen.style(inline));
        }
        run.push(if cell.marked { "]" } else { "" }, Default::default());
        let before = comma.unwrap_or(run.width);
        (run, before)
    }

    /// A cell's lines, each padded on the left to its place in the column.
    fn place(&self, cell: &Cell, column: usize, pen: Pen, is_header: bool) -> Vec<Run> {
        let width = self.widths[column];
        if self.wrapped[column] {
            return (if cell.marked { pen.bold() } else { pen }).wrap(&bracketed(cell), width);
        }
        let (run, before) = self.run(cell, column, pen);
        let (left, right) = self.halves[column];
        let spare = width.saturating_sub(run.width);
        let mut placed = Run::default();
        placed.pad(match self.table.alignment(column) {
            Align::Left => 0,
            Align::Right => spare,
            Align::Comma if !is_header => (width - left - right) / 2 + left - before,
            Align::Centre | Align::Comma => spare / 2,
        });
        placed.append(&run);
        vec![placed]
    }

    fn row_lines(&self, row: &[Cell], columns: &[usize], pen: Pen, is_header: bool) -> Vec<String> {
        let place = |&column: &usize| row.get(column).map_or(Vec::new(), |c| self.place(c, column, pen, is_header));
        let cells: Vec<Vec<Run>> = columns.iter().map(place).collect();
        let line = |level: usize| {
            let mut line = Run::default();
            for (k, (&column, cell)) in columns.iter().zip(&cells).enumerate() {
                line.push(if k == 0 { "" } else { self.separator(column, columns) }, Default::default());
                let end = line.width + self.widths[column];
                cell.get(level).inspect(|run| line.append(run));
                line.pad(end.saturating_sub(line.width));
            }
            line.text.trim_end().to_owned()
        };
        (0..cells.iter().map(Vec::len).fold(1, usize::max)).map(line).collect()
    }

    /// The lines of one fold.
    pub fn lines<'s>(&'s self, columns: &'s [usize], pen: Pen) -> impl Iterator<Item = String> + 's {
        let mut top = Vec::new();
        if !self.table.header.is_empty() {
            let header: Vec<Cell> = self.table.header.iter().cloned().map(Cell::from).collect();
            top = self.row_lines(&header, columns, pen.bold(), true);
            let mut rule = "-".repeat(self.span(columns));
            if (1..columns.len()).contains(&self.table.key_columns) {
                let at = self.span(&columns[..self.table.key_columns]) + 1;
                rule.replace_range(at..=at, "+");
            }
            top.push(rule);
        }
        top.into_iter().chain(self.table.rows.iter().flat_map(move |row| self.row_lines(row, columns, pen, false)))
    }
}

fn unbroken(line: &Line, pen: Pen) -> Run {
    let mut run = Run::default();
    line.0.iter().for_each(|inline| run.push(&shown(inline), pen.style(inline)));
    run
}

fn bracketed(cell: &Cell) -> Line {
    if cell.marked { Line::from("[").then(cell.line.clone()).then("]") } else { cell.line.clone() }
}
