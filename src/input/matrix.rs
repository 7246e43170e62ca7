//! A payoff matrix, whatever it was written in.

use super::Labels;
use super::table::{self, Cells};
use super::toml::{Data, Item};
use crate::diagnostic::{Error, Result, Span};
use crate::formula::{Scope, Text, Value};
use crate::num::{self, Rational};

/// A payoff. It is half the size of a `Rational`, since a matrix may have millions.
#[derive(Debug, Clone)]
pub enum Entry {
    /// A numerator and a denominator in lowest terms.
    Words(i64, i64),
    Large(Box<Rational>),
    /// A formula that holds symbols.
    Unknown(Box<Text>),
}

impl From<Rational> for Entry {
    #[inline]
    fn from(value: Rational) -> Entry {
        num::words(&value).map_or_else(|| Entry::Large(value.into()), |(top, bottom)| Entry::Words(top, bottom))
    }
}

impl Entry {
    /// The number, or else the formula.
    #[inline]
    pub fn number(&self) -> Result<Rational, &Text> {
        match self {
            Entry::Words(top, bottom) => Ok(Rational::new_raw((*top).into(), (*bottom).into())),
            Entry::Large(value) => Ok((**value).clone()),
            Entry::Unknown(text) => Err(text),
        }
    }

    pub fn of_formula(text: &Text, scope: &Scope) -> Result<Entry> {
        let formula = scope.compile(text)?;
        let value = match formula.as_constant() {
            Some(value) => value.clone(),
            None if scope.has_symbols() => return Ok(Entry::Unknown(text.clone().into())),
            None => scope.evaluate(text)?,
        };
        value.to_rational().map(Entry::from).ok_or_else(|| {
            let message = format!("a payoff must be a rational number, but this is {}", value.describe());
            if value.is_number() { Error::unsupported(message) } else { Error::input(message) }.at(text.span())
        })
    }

    fn negated(&self) -> Entry {
        match self.number() {
            Ok(value) => Entry::from(-value),
            Err(text) => Entry::Unknown(Text::rewritten(format!("-({}\n)", text.as_str()), text.span().clone()).into()),
        }
    }
}

#[derive(Debug)]
pub struct Matrix {
    pub span: Span,
    /// How many actions each player has.
    pub shape: Vec<usize>,
    /// A layer per number in a cell, each with the last player's action changing fastest.
    pub layers: Vec<Vec<Entry>>,
    /// Each player's labels, where the matrix has them.
    pub labels: Vec<Option<Vec<Value>>>,
    pub names: Option<Vec<String>>,
    pub title: Option<String>,
    pub remarks: Remarks,
}

/// What the user should know about how a matrix was read, in full sentences.
#[derive(Debug, Clone, Default)]
pub struct Remarks {
    /// The reading that was taken.
    pub notes: Vec<String>,
    /// Other plausible readings, and how to choose them.
    pub warnings: Vec<String>,
}

impl Matrix {
    pub fn unlabelled(span: Span, shape: Vec<usize>, layers: Vec<Vec<Entry>>) -> Matrix {
        Matrix {
            span,
            labels: vec![None; shape.len()],
            shape,
            layers,
            names: None,
            title: None,
            remarks: Remarks::default(),
        }
    }

    /// Reads a matrix of everyone's payoffs.
    pub fn shared(item: &Item, labels: Option<Labels>, scope: &Scope) -> Result<Matrix> {
        let mut matrix = Matrix::of(item, labels, scope)?;
        if let [ref actions @ .., payoffs] = matrix.shape[..]
            && actions.len() >= 2
            && matrix.layers.len() == 1
            && matrix.labels[0].is_none()
        {
            if payoffs != actions.len() {
                let message =
                    format!("this is nested for {} players, but each cell has {payoffs} payoffs", actions.len());
                return Err(Error::input(message).at(&item.span));
            }
            let layer = |player| matrix.layers[0].iter().skip(player).step_by(payoffs).cloned().collect();
            let layers = (0..payoffs).map(layer).collect();
            let players = actions.len();
            matrix.shape.truncate(players);
            matrix.labels.truncate(players);
            matrix.layers = layers;
        }
        Ok(matrix.summarised_if_pasted(item))
    }

    /// Reads a matrix in which every level of nesting is a player.
    pub fn own(item: &Item, labels: Option<Labels>, scope: &Scope) -> Result<Matrix> {
        Ok(Matrix::of(item, labels, scope)?.summarised_if_pasted(item))
    }

    fn summarised_if_pasted(self, item: &Item) -> Matrix {
        if matches!(item.data, Data::String(_)) { table::summarised(self) } else { self }
    }

    fn of(item: &Item, labels: Option<Labels>, scope: &Scope) -> Result<Matrix> {
        match &item.data {
            Data::String(text) => return table::read(text, labels, scope),
            Data::Array(_) | Data::Numbers(_) if labels.is_some_and(|labels| labels != Labels::None) => {
                return Err(Error::input("nested arrays hold only payoffs, so no margin of them can be labels")
                    .at(&item.span)
                    .with_help("name the actions with `actions`"));
            }
            Data::Array(_) => {}
            Data::Numbers(numbers) => {
                let mut layer = Vec::with_capacity(numbers.shape.iter().product());
                let exact = |number: &str| Entry::from(num::parse_literal(number).expect("the scanner has checked it"));
                numbers.for_each(&mut |number| {
                    layer.push(number.parse().map_or_else(|_| exact(number), |whole| Entry::Words(whole, 1)))
                });
                return Ok(Matrix::unlabelled(item.span.clone(), numbers.shape.clone(), vec![layer]));
            }
            _ => return Err(item.expected("nested arrays, or a table between ''' and '''")),
        }
        let mut shape = Vec::new();
        let mut first = item;
        while let Data::Array(items) = &first.data {
            shape.push(items.len());
            first = items.first().ok_or_else(|| Error::input("this array is empty").at(&first.span))?;
        }
        let mut cells = Cells::default();
        flatten(item, &shape, scope, &mut cells)?;
        Ok(Matrix::unlabelled(item.span.clone(), shape, cells.layers))
    }

    /// Refuses another matrix of the same game if its size or labels differ.
    pub fn refuse_unlike(&self, other: &Matrix) -> Result<()> {
        let relabels = other.labels.iter().zip(&self.labels).any(|(other, own)| other.is_some() && other != own);
        if other.shape == self.shape && !relabels {
            return Ok(());
        }
        let message = format!("this matrix differs in size or labels from the one on line {}", self.span.line());
        Err(Error::input(message).at(&other.span).with_help("in every matrix, the rows are player 1's actions"))
    }

    /// Gives every player a layer, reading single-number cells as zero-sum or as `symmetric`.
    pub fn complete(&mut self, symmetric: bool) -> Result<()> {
        let error = |message: &str| Err(Error::input(message).at(&self.span));
        match (&self.shape[..], &self.layers[..]) {
            (&[rows, columns], _) if symmetric && rows != columns => {
                return error("a symmetric game needs a square matrix");
            }
            (&[size, _], [own]) if symmetric => {
                self.layers.push(transposed(own, size).cloned().collect());
                self.labels = vec![self.same_labels()?; 2];
                self.remarks.notes.push("Read as a symmetric game: each number is the row player's payoff.".into());
            }
            (&[_, _], [own]) => {
                self.layers.push(own.iter().map(Entry::negated).collect());
                self.remarks
                    .notes
                    .push("Read as a zero-sum game: each number is what the column player pays the row player.".into());
            }
            (&[size, _], [own, other]) if symmetric => {
                let differ = |(a, b): (&Entry, &Entry)| matches!((a.number(), b.number()), (Ok(a), Ok(b)) if a != b);
                if transposed(own, size).zip(other).any(differ) {
                    return error("the file says `symmetric = true`, but these payoffs are not symmetric");
                }
            }
            _ if symmetric => return error("`symmetric = true` is for a matrix of two players"),
            ([_], _) => return error("a matrix is an array of rows, such as [[[2, 1], [0, 0]], [[0, 0], [1, 2]]]"),
            (shape, layers) if shape.len() != layers.len() => {
                return error(&format!(
                    "this is a table for {} players, but each cell has {} payoffs",
                    shape.len(),
                    layers.len()
                ));
            }
            _ => {}
        }
        Ok(())
    }

    fn same_labels(&self) -> Result<Option<Vec<Value>>> {
        match &self.labels[..] {
            [Some(rows), Some(columns)] if rows != columns => {
                Err(Error::input("a symmetric game has the same labels, in the same order, on rows and columns")
                    .at(&self.span))
            }
            labels => Ok(labels.iter().flatten().next().cloned()),
        }
    }
}

fn transposed(square: &[Entry], size: usize) -> impl Iterator<Item = &Entry> {
    (0..size * size).map(move |at| &square[at % size * size + at / size])
}

fn flatten(item: &Item, shape: &[usize], scope: &Scope, cells: &mut Cells) -> Result<()> {
    match (&item.data, shape.split_first()) {
        (Data::Array(items), Some((&length, inner))) if items.len() == length => {
            items.iter().try_for_each(|item| flatten(item, inner, scope, cells))
        }
        (Data::Array(items), Some((length, _))) => {
            let message = format!(
                "the matrix is ragged: this array has length {}, but the first at its level has length {length}",
                items.len()
            );
            Err(Error::input(message).at(&item.span))
        }
        (_, Some((length, _))) => {
            Err(item.expected(&format!("an array of length {length}, like the first at this level")))
        }
        (Data::Number(value), None) => cells.push([Entry::from(value.clone())], &item.span),
        (Data::String(text), None) => cells.push(table::payoffs(text, false, scope)?, &item.span),
        _ => Err(item.expected("a payoff")),
    }
}
