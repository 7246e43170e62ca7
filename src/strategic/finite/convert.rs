//! A finite game as a file that this program or another can read back, with every payoff exact.

use std::borrow::Cow;

use nalgebra::DMatrix;
use toml_writer::{ToTomlValue, TomlStringBuilder};

use super::engine;
use crate::diagnostic::{Error, Result};
use crate::document::data::strings;
use crate::document::{Csv, printable};
use crate::formula::Value;
use crate::input::{FileFormat, labels, table};
use crate::kind::About;
use crate::limits::Budget;
use crate::num::{self, Rational};
use crate::strategic::finite::engine::Game;

struct Tabulated<'a> {
    game: &'a Game,
    shape: Vec<usize>,
    tables: Vec<Cow<'a, DMatrix<Rational>>>,
    title: Option<&'a str>,
    description: Option<&'a str>,
}

pub fn write(game: &Game, about: &About, format: FileFormat, budget: &Budget) -> Result<String> {
    if game.players.len() != 2 && matches!(format, FileFormat::Csv | FileFormat::Lrs) {
        return Err(Error::input("this format holds only games of two players").with_help("convert to nfg or toml"));
    }
    let title = about.title.as_deref();
    let description = about.description.as_deref();
    let tabulated = Tabulated { game, shape: game.shape(), tables: game.tables(budget)?, title, description };
    Ok(match format {
        FileFormat::Toml => tabulated.toml(),
        FileFormat::Nfg => tabulated.nfg(),
        FileFormat::Csv => tabulated.csv(),
        FileFormat::Lrs => tabulated.lrs(),
        FileFormat::Profiles => tabulated.profiles(),
        FileFormat::Efg => {
            return Err(Error::input("only a game tree can be written as .efg").with_help("convert to nfg"));
        }
    })
}

/// What another program would misread in the file.
pub fn warnings(game: &Game, format: FileFormat, budget: &Budget) -> Result<Vec<String>> {
    if format != FileFormat::Lrs {
        return Ok(Vec::new());
    }
    let is_long = |payoff: &&Rational| [payoff.numer(), payoff.denom()].iter().any(|part| num::bit_length(part) > 63);
    let tables = game.tables(budget)?;
    let warning = |payoff: &Rational| {
        let shown: String = payoff.to_string().chars().take(40).collect();
        format!(
            "lrsnash holds each numerator and denominator in 64 bits, so it would misread the payoff that starts \
             {shown}. This program reads the file exactly."
        )
    };
    Ok(tables.iter().flat_map(|table| table.iter()).find(is_long).map(warning).into_iter().collect())
}

fn joined(parts: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(separator)
}

fn csv_text(rows: &mut dyn Iterator<Item = Vec<String>>) -> String {
    let mut bytes = Vec::new();
    let mut csv = Csv::new(&mut bytes);
    for row in rows {
        csv.row(row).expect("writing to memory cannot fail");
    }
    csv.finish().expect("writing to memory cannot fail");
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Text as Gambit's files quote it, with its line breaks.
pub fn quoted(text: &str) -> String {
    let text = joined(text.split('\n').map(printable), "\n");
    // Gambit would take a final backslash to escape the closing quote.
    let padding = if text.ends_with('\\') { " " } else { "" };
    format!("\"{}{padding}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Names as Gambit accepts them, in quotes: distinct, with single spaces inside only, and no final backslash.
pub fn gambit_labels(names: &[String]) -> Vec<String> {
    let tidy = |name: &String| {
        let name = joined(printable(name).split_whitespace(), " ");
        name.trim_end_matches(['\\', ' ']).to_owned()
    };
    let labels = labels::distinct(names.iter().map(tidy).collect(), &|k| (k + 1).to_string());
    labels.iter().map(|label| quoted(label)).collect()
}

fn toml_string(text: &str) -> String {
    let string = TomlStringBuilder::new(text);
    if text.contains('\n') { string.as_ml_basic() } else { string.as_basic() }.to_toml_value()
}

/// Other TOML readers stop at 64 bits, so a larger integer is quoted as a fraction is.
fn toml_value(value: &Value) -> String {
    match value {
        Value::Int(n) => n.to_string(),
        Value::List(items) => format!("[{}]", joined(items.iter().map(toml_value), ", ")),
        _ => toml_string(&value.to_string()),
    }
}

impl Tabulated<'_> {
    /// Everyone's payoff at the profile with this index.
    fn cell(&self, index: usize) -> impl Iterator<Item = &Rational> {
        self.tables.iter().map(move |table| &table[(index / table.ncols(), index % table.ncols())])
    }

    /// The part of the matrix in which the first `fixed` players' actions have this index.
    fn nested(&self, fixed: usize, index: usize) -> String {
        let Some(&size) = self.shape.get(fixed) else {
            let payoffs = joined(self.cell(index).map(|payoff| toml_value(&payoff.clone().into())), ", ");
            return if fixed == 1 { payoffs } else { format!("[{payoffs}]") };
        };
        let parts = (0..size).map(|action| self.nested(fixed + 1, index * size + action));
        if fixed == 0 { format!("[\n  {},\n]", joined(parts, ",\n  ")) } else { format!("[{}]", joined(parts, ", ")) }
    }

    fn toml(&self) -> String {
        let heading = [("title", self.title), ("description", self.description)];
        let mut parts = vec![joined(
            heading.iter().filter_map(|(key, text)| Some(format!("{key} = {}\n", toml_string((*text)?)))),
            "",
        )];
        for player in &self.game.players {
            let actions = joined(player.actions.iter().map(toml_value), ", ");
            parts.push(format!("[[player]]\nname = {}\nactions = [{actions}]\n", toml_string(&player.name)));
        }
        // A lone player's payoffs go in her own table, where a flat array is a whole matrix.
        parts[usize::from(self.shape.len() == 1)] += &format!("matrix = {}\n", self.nested(0, 0));
        parts.join("\n").trim_start().to_owned()
    }

    fn nfg(&self) -> String {
        let braced = |parts: Vec<String>| format!("{{ {} }}", parts.join(" "));
        let names = braced(gambit_labels(&strings(self.game.players.iter().map(|player| &player.name))));
        let labels = |player: &engine::Player| braced(gambit_labels(&strings(&player.actions)));
        let labels = braced(self.game.players.iter().map(labels).collect());
        let [title, comment] = [self.title, self.description].map(|text| quoted(text.unwrap_or_default()));
        let mut file = format!("NFG 1 R {title} {names}\n{labels}\n{comment}\n\n");
        // Player 1's action changes fastest in this format.
        let reversed: Vec<_> = self.shape.iter().rev().copied().collect();
        for place in 0..self.tables[0].len() {
            let mut profile = engine::profile_at(&reversed, place);
            profile.reverse();
            file += &joined(self.cell(engine::profile_index(&self.shape, &profile)), " ");
            file.push('\n');
        }
        file
    }

    fn csv(&self) -> String {
        let (rows, columns) = (&self.game.players[0], &self.game.players[1]);
        let corner = table::corner_for(&rows.name, &columns.name);
        let header = std::iter::once(corner).chain(columns.actions.iter().map(Value::to_string)).collect::<Vec<_>>();
        let body = rows.actions.iter().enumerate().map(|(row, label)| {
            let cells =
                (0..self.shape[1]).map(|column| format!("({})", joined(self.cell(row * self.shape[1] + column), ", ")));
            std::iter::once(label.to_string()).chain(cells).collect()
        });
        csv_text(&mut std::iter::once(header).chain(body))
    }

    fn profiles(&self) -> String {
        let players = &self.game.players;
        let names = players.iter().map(|player| player.name.clone());
        let header = names.chain(players.iter().map(|player| format!("Payoff of {}", player.name))).collect();
        let body = (0..self.tables[0].len()).map(|index| {
            let actions = self.game.actions_at(&engine::profile_at(&self.shape, index));
            actions.iter().map(Value::to_string).chain(self.cell(index).map(Rational::to_string)).collect()
        });
        csv_text(&mut std::iter::once(header).chain(body))
    }

    fn lrs(&self) -> String {
        let matrices =
            self.tables.iter().map(|table| joined(table.row_iter().map(|row| joined(row.iter(), " ")), "\n"));
        format!("{}\n\n{}\n", joined(&self.shape, " "), joined(matrices, "\n\n"))
    }
}
