//! The built-in functions on boards and graphs.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Value;
use super::arithmetic::expected;
use super::lexer::plain;
use super::lists::list;
use crate::diagnostic::{Error, Result, Span};
use crate::sort::Sort;

/// A row and a column, from 1.
type Cell = (i64, i64);

/// The cells of a picture that hold a `.`, by rows. A `|` or a line break ends a row.
pub fn free_cells(picture: &str) -> Result<Vec<Cell>> {
    let picture: String = picture.chars().map(plain).collect();
    if picture.contains('\\') {
        return Err(Error::input("a backslash has no meaning in a board").with_help("end each row with `|`"));
    }
    let lines: Vec<&str> = picture.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect();
    let indent = |line: &&str| line.len() - line.trim_start().len();
    let rows: Vec<&str> = lines.iter().flat_map(|line| line.split_terminator('|')).map(str::trim).collect();
    // Spaces before a row are only layout if they are the same throughout, or if every row is of full length.
    let is_aligned = lines.iter().all(|line| indent(line) == indent(&lines[0])) && !picture.contains("| ");
    let is_rectangle = rows.iter().all(|row| row.chars().count() == rows[0].chars().count());
    if rows.iter().any(|row| row.contains(char::is_whitespace)) || !(is_aligned || is_rectangle) {
        return Err(Error::input("a space in a board could be a cell or a gap")
            .with_help("write `.` for each free cell and `#` for each blocked one, with nothing between"));
    }
    let cells =
        (1..).zip(rows).flat_map(|(row, text)| (1..).zip(text.chars()).map(move |(column, c)| (row, column, c)));
    Ok(cells.filter(|&(.., c)| c == '.').map(|(row, column, _)| (row, column)).collect())
}

pub fn label<'v>(value: &'v Value, span: &Span) -> Result<&'v str> {
    match value {
        Value::Label(text) => Ok(text),
        _ => Err(expected("text in single quotes", value, span)),
    }
}

pub fn cell_list(cells: &[Cell]) -> Value {
    Value::List(cells.iter().map(|&(row, column)| Value::List([Value::Int(row), Value::Int(column)].into())).collect())
}

fn cell(value: &Value, span: &Span) -> Result<Cell> {
    // The bound keeps neighbours and shifts within a machine word.
    let fits = |n: &i64| n.unsigned_abs() < 1 << 60;
    match value.as_list() {
        Some([Value::Int(row), Value::Int(column)]) if fits(row) && fits(column) => Ok((*row, *column)),
        _ => Err(expected("a cell such as (2, 3)", value, span)),
    }
}

/// The groups of cells that are joined by sides, each moved into the top left corner.
pub fn regions(cells: &Value, span: &Span) -> Result<Value> {
    let mut left: BTreeSet<Cell> = BTreeSet::new();
    for item in list(cells, span)? {
        left.insert(cell(item, span)?);
    }
    let mut groups = Vec::new();
    while let Some(first) = left.pop_first() {
        let mut group = vec![first];
        let mut visited = 0;
        while let Some(&(row, column)) = group.get(visited) {
            visited += 1;
            let neighbours = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)];
            group.extend(neighbours.into_iter().filter(|neighbour| left.remove(neighbour)));
        }
        let leftmost = group.iter().fold(first.1, |least, cell| least.min(cell.1));
        for (row, column) in &mut group {
            *row -= first.0 - 1;
            *column -= leftmost - 1;
        }
        group.order();
        groups.push(group);
    }
    groups.order();
    Ok(Value::List(groups.iter().map(|group| cell_list(group)).collect()))
}

/// The edges that a path joins to `root`.
pub fn attached(edges: &Value, root: &Value, span: &Span) -> Result<Value> {
    if edges.has_unknowns() || root.has_unknowns() {
        return Err(Error::unsupported("this needs vertices that are known, not ones with unknowns").at(span));
    }
    let edges = list(edges, span)?;
    let mut neighbours: FxHashMap<&Value, Vec<&Value>> = FxHashMap::default();
    for edge in edges {
        let Some([from, to, ..]) = edge.as_list() else { return Err(expected("an edge such as (1, 2)", edge, span)) };
        neighbours.entry(from).or_default().push(to);
        neighbours.entry(to).or_default().push(from);
    }
    let mut reached = FxHashSet::default();
    let mut pending = vec![root];
    while let Some(vertex) = pending.pop() {
        if reached.insert(vertex) {
            pending.extend(neighbours.remove(vertex).unwrap_or_default());
        }
    }
    Ok(Value::List(edges.iter().filter(|edge| reached.contains(&edge.parts()[0])).cloned().collect()))
}
