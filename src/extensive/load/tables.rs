//! `[matrix]` as a table: a payoff matrix for each course of the earlier play.

use rustc_hash::FxHashMap;

use super::players;
use crate::diagnostic::{Error, Result, Span};
use crate::formula::{Formula, Scope, Value};
use crate::input::matrix::{Entry, Matrix, Remarks};
use crate::input::table::summary;
use crate::input::toml::{Data, Item, Table};
use crate::input::{Labels, labels, split};
use crate::strategic::load::actions;

#[derive(Debug, Clone)]
pub struct Tables {
    pub span: Span,
    pub list: Vec<Keyed>,
    /// Empty if one matrix serves whatever came before.
    places: FxHashMap<Vec<Value>, usize>,
}

#[derive(Debug, Clone)]
pub struct Keyed {
    pub key: Vec<Value>,
    pub span: Span,
    shape: [usize; 2],
    labels: Vec<Option<Vec<Value>>>,
    /// Everyone's payoffs, cell after cell by rows.
    cells: Vec<Cell>,
}

#[derive(Debug, Clone)]
pub enum Cell {
    Number(Value),
    Formula(Formula),
}

impl Tables {
    pub fn read(root: &Table, item: &Item, players: usize, scope: &Scope, remarks: &mut Remarks) -> Result<Tables> {
        let own = players::tables(root)?;
        let rivals = own.iter().filter_map(|table| table.get("payoff").or(table.get("matrix")));
        if let Some(payoff) = root.get("payoff").into_iter().chain(rivals).next() {
            return Err(Error::input("the top-level `matrix` gives all the payoffs already").at(&payoff.span));
        }
        let mut tables = Tables { span: item.span.clone(), list: Vec::new(), places: FxHashMap::default() };
        let Data::Table(table) = &item.data else {
            tables.list.push(Keyed::read(root, item, players, scope, remarks)?);
            return Ok(tables);
        };
        for (text, item) in table.entries() {
            if ["order", "types", "repeat", "players", "symbols", "assume", "title"].contains(&text.as_str()) {
                let error = Error::input(format!("`{}` is misplaced inside [matrix]", text.as_str()));
                return Err(error.at(text.span()).with_help(crate::input::toml::move_up(text.as_str())));
            }
            let parts = split::at(text, ',');
            let key: Vec<_> = parts
                .iter()
                .map(|part| part.as_str())
                .filter(|part| !part.is_empty())
                .map(labels::from_label)
                .collect();
            if tables.places.insert(key.clone(), tables.list.len()).is_some() {
                return Err(Error::input("an earlier matrix has the same key").at(text.span()));
            }
            let matrix = Keyed::read(root, item, players, scope, remarks)?;
            tables.list.push(Keyed { key, span: text.span().clone(), ..matrix });
        }
        if tables.list.is_empty() {
            return Err(Error::input("there is no matrix in this table").at(&item.span));
        }
        // One note stands for those of all the pasted tables.
        let forms = Vec::from_iter(tables.list.iter().map(|matrix| (&matrix.shape[..], &matrix.labels[..])));
        let own_notes = Vec::from_iter(forms.chunks(1).map(summary));
        if let Some(first) = remarks.notes.iter().position(|note| own_notes.contains(note)) {
            remarks.notes.retain(|note| !own_notes.contains(note));
            remarks.notes.insert(first, summary(&forms));
        }
        Ok(tables)
    }

    /// The place of the matrix that this play leads to.
    pub fn find(&self, key: &[Value]) -> Result<usize> {
        if self.places.is_empty() {
            return Ok(0);
        }
        let written: Vec<_> = key.iter().map(Value::to_string).collect();
        let key: Vec<_> = written.iter().map(|part| labels::from_label(part)).collect();
        self.places.get(&key).copied().ok_or_else(|| {
            Error::input(format!("there is no matrix with the key \"{}\"", written.join(",")))
                .at(&self.span)
                .with_help("a key lists each drawn type, outcome of chance and other action, in the order of play")
        })
    }

    /// A player's actions where the key starts like this.
    pub fn labels(&self, player: usize, start: &[Value]) -> Vec<Value> {
        let matrix = self.list.iter().find(|matrix| matrix.key.starts_with(start)).unwrap_or(&self.list[0]);
        matrix.labels[player].clone().unwrap_or_else(|| actions::numbered(matrix.shape[player]))
    }
}

impl Keyed {
    fn read(root: &Table, item: &Item, players: usize, scope: &Scope, remarks: &mut Remarks) -> Result<Keyed> {
        let mut matrix = Matrix::shared(item, Labels::of(root)?, scope)?;
        if players == 2 {
            matrix.complete(root.get("symmetric").map_or(Ok(false), Item::as_bool)?)?;
        }
        let &[rows, columns] = &matrix.shape[..] else {
            return Err(Error::input("this needs a row for each action of player 1, and a column for player 2's")
                .at(&item.span));
        };
        if matrix.layers.len() != players {
            let message = format!("each cell has {} payoffs, but there are {players} players", matrix.layers.len());
            return Err(Error::input(message).at(&item.span));
        }
        for (said, more) in
            [(&mut remarks.notes, matrix.remarks.notes), (&mut remarks.warnings, matrix.remarks.warnings)]
        {
            let new: Vec<_> = more.into_iter().filter(|remark| !said.contains(remark)).collect();
            said.extend(new);
        }
        let entries = (0..rows * columns).flat_map(|cell| matrix.layers.iter().map(move |layer| &layer[cell]));
        let amount = |entry: &Entry| match entry.number() {
            Ok(value) => Ok(Cell::Number(value.into())),
            Err(text) => scope.compile(text).map(Cell::Formula),
        };
        let cells = entries.map(amount).collect::<Result<_>>()?;
        Ok(Keyed { key: Vec::new(), span: item.span.clone(), shape: [rows, columns], labels: matrix.labels, cells })
    }

    /// The payoffs where players 1 and 2 each take the action at this place among these.
    pub fn payoffs(&self, taken: [(usize, &[Value]); 2], names: &[String]) -> Result<&[Cell]> {
        let line = |player: usize| {
            let (place, actions) = taken[player];
            let name = &names[player];
            let size = self.shape[player];
            let fault = |message: String| Error::input(message).at(&self.span);
            match &self.labels[player] {
                _ if actions.len() != size => {
                    Err(fault(format!("{name} has {} actions, but {size} in this matrix", actions.len())))
                }
                Some(labels) if labels[place] != actions[place] => {
                    let missing = || fault(format!("this matrix lacks {name}'s action `{}`", actions[place]));
                    labels.iter().position(|label| *label == actions[place]).ok_or_else(missing)
                }
                _ => Ok(place),
            }
        };
        Ok(&self.cells[(line(0)? * self.shape[1] + line(1)?) * names.len()..][..names.len()])
    }
}
