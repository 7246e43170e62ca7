//! Gambit's `.nfg` files, with either body: payoffs, or outcomes.

use num_traits::Zero;

use super::{MAX_PLAYERS, default_name};
use crate::diagnostic::{Error, Result, Span};
use crate::formula::Value;
use crate::input::labels;
use crate::input::matrix::{Entry, Matrix};
use crate::input::scanner::Scanner;
use crate::limits::Budget;
use crate::num::Rational;
use crate::strategic::finite;

/// Also returns the file's comment.
pub fn read(source: &Span, budget: &Budget) -> Result<(Matrix, Option<String>)> {
    let mut scanner = Scanner::new(source);
    for wanted in [&["NFG"][..], &["1"], &["R", "D"]] {
        scanner.word(wanted, "the header `NFG 1 R`")?;
    }
    let title = scanner.string()?;
    let names = scanner.braced(Scanner::string)?;
    if !(1..=MAX_PLAYERS).contains(&names.len()) {
        return Err(Error::input(format!("a game has from 1 to {MAX_PLAYERS} players")).at(&scanner.last()));
    }
    let (shape, labels): (Vec<_>, Vec<_>) = scanner.braced(strategies)?.into_iter().unzip();
    if shape.len() != names.len() {
        let message = format!("there are {} players, but strategies for {}", names.len(), shape.len());
        return Err(Error::input(message).at(&scanner.last()));
    }
    let profiles = scanner.profile_count(&shape, budget)?;
    let comment = if scanner.peek() == Some('"') { Some(scanner.string()?) } else { None };
    let layers = layers(&mut scanner, &shape, profiles)?;
    scanner.finish()?;
    let names = labels::distinct(names, &default_name);
    let matrix = Matrix {
        labels,
        names: Some(names),
        title: Some(title),
        ..Matrix::unlabelled(source.with_range(0..0), shape, layers)
    };
    Ok((matrix, comment))
}

/// A count, or a list of labels.
fn strategies(scanner: &mut Scanner) -> Result<(usize, Option<Vec<Value>>)> {
    if scanner.peek() != Some('{') {
        return Ok((scanner.count("a number of strategies")?, None));
    }
    let labels = labels::distinct(scanner.braced(Scanner::string)?, &|k| (k + 1).to_string());
    // A label is a number only if it would be written back the same.
    let value = |label: &String| Some(labels::from_label(label)).filter(|value| value.to_string() == *label);
    Ok((
        labels.len(),
        Some(labels.iter().map(|label| value(label).unwrap_or_else(|| Value::Label(label.as_str().into()))).collect()),
    ))
}

fn layers(scanner: &mut Scanner, shape: &[usize], profiles: usize) -> Result<Vec<Vec<Entry>>> {
    let players = shape.len();
    // Outcome 0 pays everyone nothing.
    let mut payoffs = vec![Rational::zero(); players];
    let outcomes: Vec<usize> = if scanner.peek() == Some('{') {
        payoffs.extend(scanner.braced(|scanner| outcome(scanner, players))?.into_iter().flatten());
        let listed = payoffs.len() / players - 1;
        let choose = |_| match scanner.count("an outcome number for each profile")? {
            outcome if outcome <= listed => Ok(outcome),
            _ => Err(Error::input(format!("the outcomes are numbered only up to {listed}")).at(&scanner.last())),
        };
        (0..profiles).map(choose).collect::<Result<_>>()?
    } else {
        payoffs.extend(scanner.payoffs(profiles * players)?);
        (1..=profiles).collect()
    };
    // The file has player 1's action changing fastest; a matrix has the last player's.
    let mut layers = vec![Vec::with_capacity(profiles); players];
    let mut profile = vec![0; players];
    for _ in 0..profiles {
        let place = shape.iter().zip(&profile).rev().fold(0, |place, (size, action)| place * size + action);
        let cell = &payoffs[outcomes[place] * players..];
        layers.iter_mut().zip(cell).for_each(|(layer, payoff)| layer.push(Entry::from(payoff.clone())));
        finite::engine::next_profile(shape, &mut profile);
    }
    Ok(layers)
}

fn outcome(scanner: &mut Scanner, players: usize) -> Result<Vec<Rational>> {
    scanner.word(&["{"], "`{` to open an outcome")?;
    scanner.string()?;
    let payoffs = scanner.payoffs(players)?;
    scanner.word(&["}"], "`}` after one payoff for each player").map(|()| payoffs)
}
