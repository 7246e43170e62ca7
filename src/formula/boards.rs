//! The built-in functions on boards and graphs.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Value;
use super::arithmetic::expected;
use super::lexer::plain;
use super::lists::list;
use crate::diagnostic::{Error, Result, Span};
use crate::sort::Sort;

/// A row and a column, from 1.
pub type Cell = (i64, i64);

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

pub fn regions(cells: &Value, span: &Span) -> Result<Value> {
    let cells = list(cells, span)?.iter().map(|item| cell(item, span)).collect::<Result<_>>()?;
    Ok(Value::List(cell_regions(cells).iter().map(|group| cell_list(group)).collect()))
}

/// The groups of cells that are joined by sides, each moved into the top left corner.
pub fn cell_regions(mut cells: Vec<Cell>) -> Vec<Vec<Cell>> {
    cells.sort_unstable();
    cells.dedup();
    let mut is_grouped = vec![false; cells.len()];
    let mut groups = Vec::new();
    let mut places = Vec::new();
    for (start, &first) in cells.iter().enumerate() {
        if std::mem::replace(&mut is_grouped[start], true) {
            continue;
        }
        places.clear();
        places.push(start);
        let mut visited = 0;
        while let Some(&place) = places.get(visited) {
            visited += 1;
            let (row, column) = cells[place];
            let beside = [(place.wrapping_sub(1), column - 1), (place + 1, column + 1)].into_iter();
            let beside = beside.filter(|&(place, column)| cells.get(place) == Some(&(row, column))).map(|it| it.0);
            let across = [row - 1, row + 1].into_iter().filter_map(|row| cells.binary_search(&(row, column)).ok());
            places.extend(beside.chain(across).filter(|&place| !std::mem::replace(&mut is_grouped[place], true)));
        }
        places.sort_unstable();
        let mut group: Vec<Cell> = places.iter().map(|&place| cells[place]).collect();
        let leftmost = group.iter().fold(first.1, |least, cell| least.min(cell.1));
        for (row, column) in &mut group {
            *row -= first.0 - 1;
            *column -= leftmost - 1;
        }
        groups.push(group);
    }
    groups.order();
    groups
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
