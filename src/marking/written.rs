//! Numbers and names as students write them.

use itertools::Itertools;
use toml_writer::{ToTomlKey, ToTomlValue, TomlKeyBuilder, TomlStringBuilder};

use crate::algebra::Real;
use crate::diagnostic::{Error, Result};
use crate::formula::{Scope, plain};
use crate::input::toml::{Data, Item};
use crate::limits::Budget;
use crate::num::{self, Int};

/// A number, with the precision it was written to.
#[derive(Debug, Clone)]
pub struct Written {
    pub value: Real,
    /// Set for a decimal of two or more places. `67%` has two.
    pub places: Option<usize>,
}

impl Written {
    pub fn read(item: &Item, scope: &Scope, budget: &Budget) -> Result<Written> {
        let value = match &item.data {
            Data::String(text) => super::number(&scope.with_budget(budget), text)?.eval(&[], budget)?,
            _ => item.value(&scope.with_budget(budget))?,
        };
        let not_a_number = || Error::input(format!("expected a number, found {}", value.describe())).at(&item.span);
        Ok(Written { value: value.to_real().ok_or_else(not_a_number)?, places: Written::places(item) })
    }

    /// The decimal places of an item that may be a rounded number.
    pub fn places(item: &Item) -> Option<usize> {
        let text = if let Data::String(text) = &item.data { text.as_str() } else { item.span.text() };
        let text: String = text.chars().filter(|c| !c.is_whitespace() && *c != '_').map(plain).collect();
        let digits = text.trim_end_matches('%').trim_start_matches(['+', '-']);
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let places = fraction.len() + if text.ends_with('%') { 2 } else { 0 };
        (places >= 2 && whole.bytes().chain(fraction.bytes()).all(|b| b.is_ascii_digit())).then_some(places)
    }

    /// How far the exact number may be from this one.
    pub fn tolerance(&self) -> num::Rational {
        self.places.map_or(num::integer(0), |places| num::ratio(1, Int::from(10).pow(places) * 2))
    }

    /// Whether this is `exact`, or `exact` rounded. A half may be rounded either way.
    pub fn is_rounding_of(&self, exact: &Real) -> bool {
        let tolerance = Real::from(self.tolerance());
        &self.value - &tolerance <= *exact && *exact <= &self.value + &tolerance
    }
}

/// A player, from 0, given by number or by name.
pub fn read_player(item: &Item, names: &[&str]) -> Result<usize> {
    let text = item.as_formula().map_err(|_| item.expected("a player's number or name"))?;
    let text = text.as_str().trim();
    let lower = text.to_lowercase();
    let number = lower.trim_start_matches("player").trim().parse::<usize>().ok();
    let by_number = number.filter(|k| (1..=names.len()).contains(k)).map(|k| k - 1);
    let alike = names.iter().positions(|name| name.to_lowercase() == lower).exactly_one().ok();
    let by_name = names.iter().position(|&name| name == text).or(alike);
    let player = if matches!(item.data, Data::Number(_)) { by_number } else { by_name.or(by_number) };
    player.ok_or_else(|| {
        let error = Error::input(format!("there is no such player; they are numbered 1 to {}", names.len()));
        error.at(&item.span).suggesting(text, names.iter().copied())
    })
}

/// `text` as a TOML string.
pub fn quoted(text: impl ToString) -> String {
    TomlStringBuilder::new(&text.to_string()).as_basic().to_toml_value()
}

/// `text` as a TOML key, in quotes only if it needs them.
pub fn toml_key(text: &str) -> String {
    let key = TomlKeyBuilder::new(text);
    key.as_unquoted().unwrap_or_else(|| key.as_basic()).to_toml_key()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Span;
    use crate::input::toml;

    fn item(text: &str) -> Item {
        toml::parse(&Span::whole("sheet", format!("x = {text}"))).unwrap().require("x").unwrap().clone()
    }

    #[test]
    fn only_decimals_of_two_places_count_as_rounded() {
        let rounds = |text| {
            let written = Written::read(&item(text), &Scope::default(), &Budget::default()).unwrap();
            written.is_rounding_of(&num::ratio(2, 3).into())
        };
        assert!(["0.67", "'0.667'", "'67%'", "'66.7 %'", "'4/6'"].into_iter().all(rounds));
        assert!(!["0.7", "0.66", "0.670", "'67/100'", "1"].into_iter().any(rounds));
    }

    #[test]
    fn players_go_by_number_or_name() {
        let read = |text| read_player(&item(text), &["Ann", "Firm 2"]).ok();
        assert_eq!(["1", "'firm 2'", "'Player 2'", "3", "'Bob'"].map(read), [Some(0), Some(1), Some(1), None, None]);
    }

    #[test]
    fn quoted_text_reads_back() {
        let text = "a\"b\\c\n\u{7f}数";
        assert_eq!(item(&quoted(text)).as_text().unwrap().as_str(), text);
    }
}
