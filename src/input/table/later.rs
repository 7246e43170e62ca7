//! The players after the second, whose actions are in the captions of the tables.

use itertools::Itertools;

use super::words;
use crate::diagnostic::{Error, Result, Span};
use crate::formula::Value;
use crate::input::labels;
use crate::input::matrix::Matrix;

/// The whole words that open every name, such as `Player 3 plays `.
pub fn shared_start(names: &[String]) -> &str {
    let first = &names[0];
    let ends = first.match_indices([' ', ':', '=']).map(|(at, _)| at + 1);
    let is_shared = |end: &usize| names.iter().all(|name| name.len() > *end && name.starts_with(&first[..*end]));
    &first[..ends.take_while(is_shared).last().unwrap_or(0)]
}

/// A player's name, if the captions give one, and her action in each table.
struct Chooser {
    name: Option<String>,
    actions: Vec<Value>,
}

impl Chooser {
    /// `number` counts from 1.
    fn read(captions: &[String], number: usize, span: &Span) -> Result<Chooser> {
        let start = shared_start(captions);
        let name = start.trim_end_matches([' ', ':', '=']);
        let name = ["plays", "chooses", "picks"].iter().fold(name, |name, verb| name.trim_end_matches(verb)).trim();
        let mut numbers = start.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<usize>().ok());
        if matches!(words::first_word(start).as_str(), "player" | "p") && numbers.any(|stated| stated != number) {
            let whom = if number == 3 { "the third player".into() } else { format!("player {number}") };
            return Err(Error::input(format!("{name} chooses the table here, but only {whom} may")).at(span).with_help(
                "each cell gives the payoffs of the row player, the column player, and then those who choose the table",
            ));
        }
        let actions = captions.iter().map(|caption| labels::from_label(&caption[start.len()..])).collect();
        Ok(Chooser { name: (name.len() + 1 < start.len()).then(|| name.to_owned()), actions })
    }
}

/// One game from tables with three or more payoffs in a cell.
pub fn join(mut first: Matrix, others: &[Matrix], captions: &[String]) -> Result<Matrix> {
    let later = first.layers.len() - 2;
    let parts = Vec::from_iter(captions.iter().map(|caption| parts(caption, later)));
    let unnamed = |first: &Matrix| {
        let message = format!("for {} players, the captions must give each choice of the last {later} once", later + 2);
        Error::input(message)
            .at(&first.span)
            .with_help("put a line such as `Player 3: A, Player 4: X` above each table")
    };
    if parts.iter().any(|parts| parts.len() != later) {
        return Err(unnamed(&first));
    }
    // For each table, its place among the choices, the last player changing fastest.
    let mut places = vec![0; captions.len()];
    let mut count = 1;
    for player in 0..later {
        let own = Vec::from_iter(parts.iter().map(|parts| parts[player].clone()));
        let Chooser { name, actions } = Chooser::read(&own, player + 3, &first.span)?;
        let distinct = if later == 1 { actions.clone() } else { actions.iter().unique().cloned().collect() };
        count *= distinct.len();
        if count > captions.len() {
            return Err(unnamed(&first));
        }
        for (table, place) in places.iter_mut().enumerate() {
            let own = if later == 1 { Some(table) } else { distinct.iter().position(|it| *it == actions[table]) };
            *place = *place * distinct.len() + own.unwrap_or_default();
        }
        first.shape.push(distinct.len());
        first.labels.push(labels::check(&distinct, &first.span).is_ok().then_some(distinct));
        if let Some(names) = &mut first.names {
            names.push(name.filter(|name| !names.contains(name)).unwrap_or_else(|| format!("Player {}", player + 3)));
        }
    }
    if !places.iter().all_unique() {
        return Err(unnamed(&first));
    }
    let mut tables = vec![&first; count];
    places[1..].iter().zip(others).for_each(|(&place, table)| tables[place] = table);
    let layer = |player: usize| {
        let cell = |at: usize| tables.iter().map(move |table| table.layers[player][at].clone());
        (0..first.layers[player].len()).flat_map(cell).collect()
    };
    first.layers = (0..later + 2).map(layer).collect();
    let rest = if later == 1 { "player 3" } else { "the others" };
    first.remarks.notes.push(format!("Player 1 chooses the row, player 2 the column, and {rest} the table."));
    Ok(first)
}

/// A caption's words for each player.
fn parts(caption: &str, players: usize) -> Vec<String> {
    let caption = caption.trim_end_matches([':', '.', ' ']);
    if players == 1 {
        return vec![caption.to_owned()];
    }
    let caption = caption.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(caption);
    let listed = caption.replace(" and ", ",");
    listed.split([',', ';']).map(str::trim).filter(|part| !part.is_empty()).map(String::from).collect()
}
