//! The payoffs in one cell of a table.

use std::borrow::Cow;

use super::{aligned, latex};
use crate::diagnostic::{Error, Result, Span};
use crate::formula::{Scope, Text, plain};
use crate::input::matrix::Entry;
use crate::input::split;
use crate::num::{self, LiteralError};

/// The cells read so far, as a layer per number in a cell.
#[derive(Default)]
pub struct Cells {
    pub layers: Vec<Vec<Entry>>,
}

impl Cells {
    pub fn push(
        &mut self,
        cell: impl IntoIterator<Item = Entry, IntoIter: ExactSizeIterator>,
        span: &Span,
    ) -> Result<()> {
        let cell = cell.into_iter();
        if self.layers.is_empty() {
            self.layers.resize(cell.len(), Vec::new());
        }
        if cell.len() != self.layers.len() {
            let message =
                format!("the number of payoffs is {} in this cell, but {} in the first", cell.len(), self.layers.len());
            return Err(Error::input(message)
                .at(span)
                .with_help("write a pair as `2, 1`, a decimal as `2.5`, and a thousand as `1000`"));
        }
        self.layers.iter_mut().zip(cell).for_each(|(layer, entry)| layer.push(entry));
        Ok(())
    }
}

/// Drops Markdown's emphasis and escapes, and turns inline LaTeX into plain text.
pub fn without_markup(cell: Text) -> Text {
    let text = cell.as_str();
    let tags = [("<u>", "</u>"), ("<ins>", "</ins>"), ("<b>", "</b>")];
    for (mark, end) in ["**", "__", "*", "_", "`"].map(|mark| (mark, mark)).into_iter().chain(tags) {
        if let Some(inner) = text.strip_prefix(mark).and_then(|rest| rest.strip_suffix(end))
            && !inner.is_empty()
            && !inner.contains(mark)
        {
            return without_markup(cell.slice(mark.len()..mark.len() + inner.len()));
        }
    }
    if text.matches('$').count() >= 2 && !has_dollar_amounts(text) || text.starts_with("\\(") {
        return latex::to_plain(&cell);
    }
    let is_escaped = text.contains("\\|") || text.contains("\\$");
    if is_escaped { Text::rewritten(text.replace("\\|", "|").replace("\\$", "$"), cell.span().clone()) } else { cell }
}

const CURRENCIES: [char; 10] = ['$', '€', '£', '¥', '￥', '₹', '₩', '₽', '₺', '¢'];

/// Currencies in letters, each with a sign that is read alike.
const CODES: [(&str, &str); 12] = [
    ("US$", "$"),
    ("USD", "£"),
    ("CAD", "£"),
    ("AUD", "£"),
    ("GBP", "£"),
    ("JPY", "¥"),
    ("CNY", "¥"),
    ("RMB", "¥"),
    ("EUR", "€"),
    ("CHF", "€"),
    ("INR", "₹"),
    ("元", "€"),
];

/// Puts a sign for the code in `USD 4` or `4 EUR`.
fn with_signs(text: &str) -> Cow<'_, str> {
    if !text.contains(|c: char| c.is_ascii_uppercase() || c == '元') || !text.contains(|c: char| c.is_ascii_digit()) {
        return text.into();
    }
    let replaced =
        |text: String, (code, sign): &(&str, &str)| text.replace(&format!("{code} "), sign).replace(code, sign);
    let signed = CODES.iter().fold(text.to_owned(), replaced);
    // With other letters, it is a name or a label.
    if signed.contains(char::is_alphabetic) { text.into() } else { signed.into() }
}

/// Whether the text's dollar signs are money, and do not enclose LaTeX.
fn has_dollar_amounts(text: &str) -> bool {
    let Some((before, after)) = text.rsplit_once('$') else { return false };
    !before.contains('$') || after.trim_start_matches(['-', '−', '.']).starts_with(|c: char| c.is_ascii_digit())
}

fn has_currency(text: &str) -> bool {
    has_dollar_amounts(text) || !text.is_ascii() && text.contains(&CURRENCIES[1..])
}

/// Whether a cell has a currency or percent sign.
pub fn has_unit(text: &str) -> bool {
    has_currency(&with_signs(text)) || text.trim_end_matches([')', '*', ' ']).ends_with('%')
}

/// The text without currency signs. After `$`, `£` or `¥`, commas before three digits mark thousands, and go too.
fn without_currency(text: &str) -> Cow<'_, str> {
    let signed = with_signs(text);
    if !has_currency(&signed) {
        return text.into();
    }
    let text = &*signed;
    let mut bare = String::new();
    let mut is_grouped = false;
    for (at, c) in text.char_indices() {
        let digits_after = || text[at + 1..].bytes().take_while(u8::is_ascii_digit).count();
        if CURRENCIES.contains(&c) {
            is_grouped = matches!(c, '$' | '£' | '¥' | '￥');
            // The numbers in `1$2` must stay apart.
            let is_digit = |c: char| c.is_ascii_digit();
            if bare.ends_with(is_digit) && text[at + c.len_utf8()..].starts_with(is_digit) {
                bare.push(' ');
            }
        } else if !(c == ',' && is_grouped && joins_digits(text, at) && digits_after() == 3) {
            is_grouped &= c.is_ascii_digit() || c == '-';
            bare.push(c);
        }
    }
    bare.trim().to_owned().into()
}

/// Whether a cell is one number, perhaps with a currency or percent sign.
pub fn is_amount(cell: &str) -> bool {
    let ascii: String = without_currency(cell).chars().map(plain).collect();
    num::parse_literal(ascii.trim_end_matches('%').trim()).is_ok()
}

/// Whether a cell is like `2,50 €`: one sign, and two or three digits after the comma.
pub fn is_decimal_price(cell: &str) -> bool {
    let places = || cell.split_once(',').map_or(0, |(_, rest)| rest.bytes().take_while(u8::is_ascii_digit).count());
    with_signs(cell).matches(CURRENCIES).count() == 1 && (2..=3).contains(&places()) && could_be_decimal(cell)
}

/// Whether the comma at `at` has a digit on each side.
fn joins_digits(text: &str, at: usize) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    text[..at].ends_with(is_digit) && text[at..].strip_prefix(',').is_some_and(|rest| rest.starts_with(is_digit))
}

/// Whether the whole cell could be one number with a decimal comma.
pub fn could_be_decimal(cell: &str) -> bool {
    if with_signs(cell).matches(CURRENCIES).count() > 1 {
        return false;
    }
    let cell = without_currency(cell);
    let cell = cell.trim_end_matches(['%', ' ']);
    let ascii: String = cell.chars().map(plain).collect();
    cell.find(',').is_some_and(|at| joins_digits(cell, at)) && num::parse_literal(&ascii.replace(',', ".")).is_ok()
}

/// The texts of a cell's payoffs. With `single`, a comma between digits is a decimal comma.
fn parts(cell: &Text, single: bool) -> Vec<Text> {
    // MATLAB prints a cell as `{[3 1]}`.
    if let Some(numbers) = cell.as_str().strip_prefix("{[").and_then(|rest| rest.strip_suffix("]}")) {
        return aligned::spaced_cells(&cell.slice(2..2 + numbers.len()));
    }
    let inner = split::bracketed(cell).map_or_else(|| cell.clone(), |(_, inner, _)| inner);
    let text = inner.as_str();
    let marks: Vec<_> = split::outside_brackets(text).filter(|&(_, c)| c == ',' || c == ';').collect();
    let has_semicolon = marks.iter().any(|&(_, c)| c == ';');
    // In `2,5; 1` and `2,5, 1` a stronger separator shows that the tight comma is a decimal one.
    let decimal = single || marks.iter().any(|(range, _)| !joins_digits(text, range.start));
    let separates = |(range, c): &(std::ops::Range<usize>, char)| {
        if has_semicolon { *c == ';' } else { !(decimal && joins_digits(text, range.start)) }
    };
    split::around(&inner, marks.iter().filter(|mark| separates(mark)).map(|(range, _)| range.clone()))
}

pub fn payoffs(cell: &Text, single: bool, scope: &Scope) -> Result<Vec<Entry>> {
    let bare = match without_currency(cell.as_str()) {
        Cow::Owned(bare) => Some(Text::rewritten(bare, cell.span().clone())),
        Cow::Borrowed(_) => None,
    };
    let cell = bare.as_ref().unwrap_or(cell);
    let parts = parts(cell, single);
    if let [only] = &parts[..]
        && let (text, number) = (cell.as_str().trim(), only.as_str())
        && text.starts_with('(')
        && number.chars().all(|c| c.is_ascii_digit() || c == '.' || c == ',')
    {
        return Err(Error::input(format!("`{text}` is ambiguous: in accounts, brackets mean a loss"))
            .at(cell.span())
            .with_help(format!("write `{number}` or `-{number}`")));
    }
    parts.into_iter().map(|part| payoff(&without_markup(part), scope)).collect()
}

fn payoff(part: &Text, scope: &Scope) -> Result<Entry> {
    // Books star or underline a best response.
    let part = split::trimmed(part, 0..part.as_str().trim_end_matches(['*', '\u{332}']).len());
    let (text, span) = (part.as_str(), part.span());
    if text.is_empty() {
        return Err(Error::input("a payoff is missing here").at(span));
    }
    if let Some(number) = text.strip_suffix('%').filter(|number| !number.contains('%'))
        && let Ok(entry) = payoff(&split::trimmed(&part, 0..number.len()), scope)
        && let Ok(value) = entry.number()
    {
        return Ok(Entry::from(value / num::integer(100)));
    }
    let mut ascii: String = text.chars().map(plain).collect();
    let digits = ascii.trim_start_matches(['+', '-']);
    if digits.len() == 3 && digits.starts_with('0') && digits.bytes().all(|b| b.is_ascii_digit()) {
        return Err(Error::input(format!("`{text}` looks like part of a number with grouped digits"))
            .at(span)
            .with_help("write 1000, not 1,000"));
    }
    if could_be_decimal(text) {
        let (whole, fraction) = digits.split_once(',').unwrap_or_default();
        if fraction.len() == 3 && whole.len() <= 3 && whole != "0" {
            let help = format!("write `{whole}{fraction}` or `{whole}.{fraction}`");
            return Err(Error::input(format!("`{text}` is ambiguous")).at(span).with_help(help));
        }
        ascii = ascii.replace(',', ".");
    }
    if looks_like_a_date(&ascii) {
        return Err(Error::input(format!("`{text}` looks like a date, not a payoff"))
            .at(span)
            .with_help("a spreadsheet turns a fraction such as 1/2 into a date unless the cell is formatted as text"));
    }
    match num::parse_literal(&ascii) {
        // `2e1` may be a product with the name `e1`, which only the formula language can tell.
        Ok(value) if !ascii.contains(['e', 'E']) => Ok(Entry::from(value)),
        Ok(_) | Err(LiteralError::Malformed) => Entry::of_formula(&part, scope),
        Err(error) => Err(Error::from(error).at(span)),
    }
}

fn looks_like_a_date(text: &str) -> bool {
    let is_number = |field: &&str| !field.is_empty() && field.bytes().all(|b| b.is_ascii_digit());
    ['/', '-']
        .into_iter()
        .any(|separator| text.split(separator).count() == 3 && text.split(separator).all(|field| is_number(&field)))
}
