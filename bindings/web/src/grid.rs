//! A two-player matrix as a grid of fields: read from a game's text, and written back into it.

use nashmex::{Budget, Error, FileFormat, Format, Game, Loader, Player};
use serde::{Deserialize, Serialize};
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, Value, value};

use crate::Result;
use crate::source::{Source, as_written};

/// More fields than this are easier to edit as text.
const MOST_CELLS: usize = 400;

/// The keys that make a matrix game. Others, such as `repeat`, say how it is played, and the grid leaves them alone.
const MATRIX_KEYS: [&str; 7] = ["matrix", "symmetric", "labels", "players", "player", "actions", "variable"];
const NAME_KEYS: [&str; 4] = ["parameters", "let", "symbols", "assume"];

#[derive(Serialize, Deserialize)]
pub struct Grid {
    players: [String; 2],
    /// Each player's labels.
    actions: [Vec<String>; 2],
    cells: Cells,
}

/// Both payoffs, by row and column.
type Cells = Vec<Vec<[String; 2]>>;

/// The grid of a game that is written as a small matrix for two players.
pub fn read(source: &Source, budget: &Budget) -> Result<Option<Grid>> {
    let mut document = as_toml(source, budget)?;
    let players = document.get("player").and_then(Item::as_array_of_tables);
    let has_own_matrices = players.is_some_and(|players| players.iter().all(|player| player.contains_key("matrix")));
    if !has_own_matrices && !document.get("matrix").is_some_and(|matrix| matrix.is_str() || matrix.is_array()) {
        return Ok(None);
    }
    // There the actions belong to the stages, and not to the players.
    if document.contains_key("stage") {
        return Ok(None);
    }
    document.retain(|key, _| MATRIX_KEYS.contains(&key) || NAME_KEYS.contains(&key));
    // Errors are to point into the text as the user has it.
    source.load(budget)?;
    let Ok(game) = load(&document, budget) else { return Ok(None) };
    if NAME_KEYS.iter().any(|key| document.contains_key(key)) {
        Ok(with_formulas(document, &game, budget))
    } else {
        of_numbers(&game, budget)
    }
}

/// The game's text, as TOML, with this grid in place of its matrix. Everything else stays as it was written.
pub fn write(source: &Source, grid: &Grid, budget: &Budget) -> Result<String> {
    let mut document = as_toml(source, budget)?;
    grid.put_into(&mut document);
    Ok(document.to_string())
}

/// The grid of cells copied from a spreadsheet, or of a table copied from notes.
pub fn pasted(text: &str, budget: &Budget) -> Result<Grid> {
    let game = if text.contains('\t') {
        Loader::new("pasted.tsv").load(text, budget)?
    } else {
        load(&Table::from_iter([("matrix", text)]).into(), budget)?
    };
    let too_large = || Error::input(format!("the grid holds a table for two players, of up to {MOST_CELLS} cells"));
    of_numbers(&game, budget)?.ok_or_else(too_large)
}

fn as_toml(source: &Source, budget: &Budget) -> Result<DocumentMut> {
    source.text.parse().or_else(|_| converted(&source.load(budget)?, budget))
}

fn converted(game: &Game, budget: &Budget) -> Result<DocumentMut> {
    game.convert(FileFormat::Toml, budget)?.parse().map_err(Error::input)
}

fn load(document: &DocumentMut, budget: &Budget) -> Result<Game> {
    Loader::new("grid.toml").load(&document.to_string(), budget)
}

fn of_numbers(game: &Game, budget: &Budget) -> Result<Option<Grid>> {
    let document = converted(game, budget)?;
    let player = |place: usize| {
        let table = document.get("player")?.get(place)?;
        Some((
            table.get("name")?.as_str()?.to_owned(),
            table.get("actions")?.as_array()?.iter().map(as_written).collect(),
        ))
    };
    let (Some(first), Some(second), None) = (player(0), player(1), player(2)) else { return Ok(None) };
    let payoffs = document.get("matrix").and_then(Item::as_array).and_then(array_payoffs);
    Ok(payoffs.and_then(|payoffs| Grid::new([first.0, second.0], [first.1, second.1], &payoffs, false)))
}

/// `convert` would work formulas out, so these cells are taken as they stand. The library must agree with that reading.
fn with_formulas(mut document: DocumentMut, game: &Game, budget: &Budget) -> Option<Grid> {
    #[derive(Deserialize)]
    struct Responses {
        players: [Player; 2],
    }
    let responses = |game: &Game| Some(game.table(None, budget).ok()?.render(Format::Json));
    let before = responses(game)?;
    let players = serde_json::from_str::<Responses>(&before).ok()?.players;
    let payoffs = match document.get("matrix")?.as_value()? {
        Value::Array(rows) => array_payoffs(rows)?,
        text => text_payoffs(text.as_str()?, players[0].actions.len(), players[1].actions.len())?,
    };
    let symmetric = document.get("symmetric").and_then(Item::as_bool) == Some(true);
    let grid = Grid::new(players.clone().map(|it| it.name), players.map(|it| it.actions), &payoffs, symmetric)?;
    grid.put_into(&mut document);
    (responses(&load(&document, budget).ok()?)? == before).then_some(grid)
}

/// The one or two payoffs that are written in each cell.
type Written = Vec<Vec<Vec<String>>>;

fn array_payoffs(rows: &Array) -> Option<Written> {
    let cell = |cell: &Value| match cell.as_array() {
        Some(payoffs) => payoffs.iter().map(as_written).collect(),
        None => vec![as_written(cell)],
    };
    rows.iter().map(|row| Some(row.as_array()?.iter().map(cell).collect())).collect()
}

/// The bottom right corner of a table whose cells are set off by wide gaps or bars.
fn text_payoffs(text: &str, height: usize, width: usize) -> Option<Written> {
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let row = |line: &&str| {
        let cells = line.split(['\t', '|']).flat_map(|part| part.split("  ")).map(str::trim);
        let cells: Vec<&str> = cells.filter(|cell| !cell.is_empty()).collect();
        Some(cells[cells.len().checked_sub(width)?..].iter().map(|cell| cell_payoffs(cell)).collect())
    };
    lines[lines.len().checked_sub(height)?..].iter().map(row).collect()
}

/// Splits at the commas outside brackets, or else at those inside one pair around the whole cell.
fn cell_payoffs(cell: &str) -> Vec<String> {
    let split = |text: &str| -> Vec<String> {
        let mut depth = 0;
        let separates = |c: char| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0 && matches!(c, ',' | ';')
        };
        text.split(separates).map(|payoff| payoff.trim().to_owned()).collect()
    };
    let inner = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let outer = split(cell);
    inner.map(split).filter(|pair| outer.len() == 1 && pair.len() == 2).unwrap_or(outer)
}

impl Grid {
    /// A lone payoff is the row player's, in a symmetric or else a zero-sum game.
    fn new(players: [String; 2], actions: [Vec<String>; 2], written: &Written, symmetric: bool) -> Option<Grid> {
        let [height, width] = actions.each_ref().map(Vec::len);
        if height * width > MOST_CELLS {
            return None;
        }
        let at = |row: usize, column: usize| written.get(row)?.get(column);
        let cell = |row, column| match &at(row, column)?[..] {
            [first, second] => Some([first.clone(), second.clone()]),
            [first] if symmetric => Some([first.clone(), at(column, row)?.first()?.clone()]),
            [first] => Some([first.clone(), format!("-({first})")]),
            _ => None,
        };
        let cells = (0..height).map(|row| (0..width).map(|column| cell(row, column)).collect());
        Some(Grid { players, actions, cells: cells.collect::<Option<_>>()? })
    }

    fn put_into(&self, document: &mut DocumentMut) {
        let row = |cells: &Vec<[String; 2]>| {
            let pairs = cells.iter().map(|cell| Value::from_iter(cell.iter().map(|payoff| entry(payoff))));
            Value::from_iter(pairs).decorated("\n  ", "")
        };
        let mut matrix = Array::new();
        self.cells.iter().for_each(|cells| matrix.push_formatted(row(cells)));
        matrix.set_trailing_comma(true);
        matrix.set_trailing("\n");
        document["matrix"] = value(matrix);
        document.retain(|key, _| !["symmetric", "labels", "players", "actions"].contains(&key));

        let old = document.get("player").and_then(Item::as_array_of_tables);
        let player = |place: usize| {
            let mut table = old.and_then(|old| old.get(place)).cloned().unwrap_or_default();
            table.remove("matrix");
            table["name"] = value(&self.players[place]);
            table["actions"] = value(Array::from_iter(&self.actions[place]));
            table
        };
        let players = ArrayOfTables::from_iter([player(0), player(1)]);
        document["player"] = Item::ArrayOfTables(players);
    }
}

/// An empty field shows a faint 0, and stands for one.
fn entry(payoff: &str) -> Value {
    match payoff.trim() {
        "" => 0.into(),
        text => text.parse::<i64>().map_or_else(|_| text.into(), Value::from),
    }
}
