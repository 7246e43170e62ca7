//! The words that students put around an answer. What could add to the answer, or take it back, is never dropped.

use itertools::Itertools;

use super::scan::{cut, map_parts, marks, occurrences, parts, replace_word};

/// These name what is asked for.
const NOUNS: &str = "equilibrium equilibria ne psne msne spe spne pbe nash pure mixed answer solution value values \
    payoff payoffs profit profits price grundy nimber sum path outcome winner period there";
/// These may stand beside a noun.
const ATTRIBUTES: &str = "only unique strategy strategies subgame perfect symmetric game set nim is are one two three \
    four five exactly";
/// These too, but they cannot end the phrase.
const LINKS: &str = "the a an of in this my so thus hence therefore";
/// A remark with one of these may be more than a remark.
const QUALIFIERS: &str =
    "also too well but or maybe perhaps except unless actually otherwise another other long wrong false incorrect";
/// Outside a reason, so may a remark with one of these.
const CONDITIONS: &str = "if when whenever for not no only where assuming provided mixed";
const UNITS: [&str; 10] = ["units", "unit", "dollars", "dollar", "euros", "euro", "pounds", "coins", "€", "£"];

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|other| other.eq_ignore_ascii_case(word))
}

fn has_word(list: &str, text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| is_in(list, word))
}

/// The answer alone, in its likeliest reading.
pub fn without_words(text: &str) -> String {
    let text = text.trim_end_matches(['!', '?', '.', ' ']);
    let text = text.strip_prefix("**").and_then(|rest| rest.strip_suffix("**")).unwrap_or(text);
    let text = without_headings(&without_payoffs(&without_asides(without_reason(text))));
    let text = UNITS.iter().fold(text, |text, unit| without_unit(&text, unit));
    let text = map_parts(&as_list(&text), &[",", ";", "\n", "and", "or", "if", "for", "when"], &as_interval);
    final_number(&text).unwrap_or(&text).to_owned()
}

fn has_tuple(text: &str) -> bool {
    marks(text).iter().any(|mark| mark.character == ',' && mark.depth > 0)
}

/// Cuts off `because ...`, or a further sentence of words alone.
fn without_reason(text: &str) -> &str {
    let is_remark = |text: &str| !has_tuple(text) && !has_word(QUALIFIERS, &text.replace("other ", ""));
    let reason = cut(text, &["because", "since", "as"]).filter(|(_, reason)| is_remark(reason));
    let text = reason.map_or(text, |(answer, _)| answer);
    let sentence = cut(text, &[". ", "by"]).filter(|(_, rest)| is_aside(rest));
    sentence.map_or(text, |(answer, _)| answer).trim_end_matches([',', ';', '-', '.', ' '])
}

fn is_aside(text: &str) -> bool {
    let is_prose = text.chars().all(|c| c.is_alphabetic() || " .'’".contains(c));
    let words = text.split(' ').filter(|word| word.len() > 2).count();
    is_prose && words > 1 && !has_word(QUALIFIERS, text) && !has_word(CONDITIONS, text)
}

/// Drops remarks in brackets, such as `(by symmetry)`.
fn without_asides(text: &str) -> String {
    let mut pieces = text.split(" (");
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_reason = |inner: &str| {
            let (word, rest) = inner.split_once(' ').unwrap_or_default();
            is_in("by because since from using see", word) && !rest.contains([',', '(']) && !has_word(QUALIFIERS, rest)
        };
        match piece.split_once(')') {
            Some((inner, after)) if is_reason(inner) || is_aside(inner) && after.is_empty() => result += after,
            _ => result += &format!(" ({piece}"),
        }
    }
    result
}

/// Drops the end of `(T, L) with payoffs (2, 1)`.
fn without_payoffs(text: &str) -> String {
    let phrases = ["with payoffs", "with payoff", "giving payoffs", "yielding payoffs", "with profits"];
    let mut pieces = parts(text, &phrases).into_iter();
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let end = marks(piece).into_iter().skip(1).find(|mark| mark.depth == 0).filter(|_| piece.starts_with('('));
        let Some(after) = end.map(|end| &piece[end.end..]) else { return text.into() };
        result = format!("{}{after}", result.trim_end_matches([',', ' ']));
    }
    result
}

/// Drops phrases such as `The unique NE is`, `mixed:` and `are the equilibria`.
fn without_headings(text: &str) -> String {
    let is_known = |word: &str| [NOUNS, ATTRIBUTES, LINKS].iter().any(|list| is_in(list, word));
    let mut kept = Vec::new();
    let mut start = 0;
    let outside = Vec::from_iter(marks(text).into_iter().filter(|mark| mark.depth == 0));
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    let words = outside.chunk_by(|a, b| in_word(a.character) && in_word(b.character));
    let words = words.map(|word| word[0].at..word[word.len() - 1].end).filter(|word| &text[word.clone()] != " ");
    let words =
        Vec::from_iter(words.filter(|word| !(&text[word.clone()] == "-" && text[..word.start].ends_with(in_word))));
    for run in words.chunk_by(|a, b| is_known(&text[a.clone()]) && is_known(&text[b.clone()])) {
        let Some(last) = run.iter().rfind(|word| !is_in(LINKS, &text[(*word).clone()])) else { continue };
        let before = text[start.min(run[0].start)..run[0].start].trim();
        let is_denied = before.rsplit(' ').next().is_some_and(|word| is_in("no not", word));
        if is_denied || !run.iter().any(|word| is_in(NOUNS, &text[word.clone()])) {
            continue;
        }
        // A count may open the phrase, as in `2 NE:`.
        let after = text[last.end..].trim_start();
        let is_count = start == 0 && before.parse::<u8>().is_ok() && after.starts_with(':');
        kept.extend((!is_count).then_some(before));
        start = text.len() - after.strip_prefix([':', '=']).unwrap_or(after).len();
        if let Some(rest) = after.strip_prefix("of ") {
            start = text.len() - rest.len();
        }
    }
    kept.push(&text[start..]);
    let tidy = |piece: &str| {
        let piece = piece.trim_matches([',', ';', '.', ' ', '\n']);
        piece.strip_suffix(" and").unwrap_or(piece).trim_end_matches(',').to_owned()
    };
    kept.into_iter().map(tidy).filter(|piece| !piece.is_empty()).join(", ")
}

fn without_unit(text: &str, unit: &str) -> String {
    let mut result = String::new();
    for (place, piece) in replace_word(text, unit, "\0").split('\0').enumerate() {
        if place > 0 && !result.trim_end().ends_with(|c: char| c.is_ascii_digit()) {
            result += unit;
        }
        result += piece;
    }
    result
}

/// Puts commas between the items of a list that has other marks, or none.
fn as_list(text: &str) -> String {
    let text = without_function_names(text);
    let is_number = |word: &str| word.chars().all(|c| c.is_ascii_digit() || "-.".contains(c));
    let is_equation = |word: &str| word.split_once('=').is_some_and(|(name, value)| name.len().min(value.len()) > 0);
    let words = Vec::from_iter(text.split_whitespace().filter(|word| *word != "and"));
    if words.iter().all(|word| is_number(word) && *word != "-") || words.iter().all(|word| is_equation(word)) {
        return words.iter().map(|word| word.trim_end_matches([',', ';'])).join(", ");
    }
    if text.contains(';') && !text.contains(", ") && text.contains("0,") {
        return replace_word(&text, "0,", "0.");
    }
    if let Some(items) = numbered_items(&text) {
        return items.join(" or ");
    }
    let text = text.lines().map(|line| line.trim().trim_start_matches("- ").trim_start_matches(['•', ' '])).join("\n");
    let text = text.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')).unwrap_or(&text);
    let steps = parts(text, &["->", "→", ", then"]);
    if steps.iter().all(|step| !step.is_empty() && step.chars().all(char::is_alphabetic)) {
        return steps.join(", ");
    }
    let clauses = parts(text, &["so", "hence", "thus", "=>", "⇒"]);
    clauses.iter().map(|clause| clause.trim_end_matches(',')).filter(|clause| !clause.is_empty()).join(", ")
}

/// The items of `1. A 2. B`, or of `1) A` and `2) B` on lines of their own.
fn numbered_items(text: &str) -> Option<Vec<&str>> {
    let mark = text.strip_prefix('1')?.get(..2).filter(|mark| matches!(*mark, ". " | ") "))?;
    let mut rest = &text[3..];
    let mut items = Vec::new();
    let gaps: &[char] = if mark == ". " { &['\n', ' '] } else { &['\n'] };
    while let Some((item, after)) =
        gaps.iter().find_map(|gap| rest.split_once(&format!("{gap}{}{mark}", items.len() + 2)))
    {
        items.push(item.trim_end_matches(['.', ',', ';', ' ']));
        rest = after;
    }
    items.push(rest);
    Some(items)
}

/// Drops the left of `g(n) = ...`, and of `g(0) = 0, g(1) = 1` if these count from 0.
fn without_function_names(text: &str) -> String {
    let value = |(place, item): (usize, &str)| {
        let (left, right) = cut(item, &["="])?;
        let (name, argument) = left.split_once('(').unwrap_or((left, ""));
        let is_in_order = argument == format!("{place})") || place == 0 && !argument.starts_with(char::is_numeric);
        (is_in("g sg", name) && is_in_order).then(|| right.to_owned())
    };
    let values: Option<Vec<_>> = parts(text, &[","]).into_iter().enumerate().map(value).collect();
    values.map_or_else(|| text.into(), |values| values.join(", "))
}

/// Reads `x in [0, 1)` as two bounds.
fn as_interval(clause: &str) -> String {
    let bounds = || {
        let (subject, interval) = cut(clause, &["in", "∈"])?;
        let (low, high) = cut(interval.strip_prefix(['[', '('])?.strip_suffix([']', ')'])?, &[","])?;
        let [from, to] = [interval.starts_with('['), interval.ends_with(']')].map(|it| if it { "<=" } else { "<" });
        let is_plain = cut(high, &[","]).is_none() && cut(subject, &["not", ":", "%", "mod"]).is_none();
        let above = format!("{low} {from} {subject}");
        is_plain.then(|| if matches!(high, "inf" | "∞") { above } else { format!("{above} {to} {high}") })
    };
    bounds().unwrap_or_else(|| clause.into())
}

/// The end of working that is all in numbers, such as `2 xor 5 = 7`.
fn final_number(text: &str) -> Option<&str> {
    let equals = occurrences(text, &["="]).pop()?;
    let is_numeric = text.split(|c: char| !c.is_alphabetic()).all(|word| word.is_empty() || is_in("xor mex", word));
    let has_working = cut(&text[..equals.start], &["+", "*", "/", "⊕", "xor", "mex"]).is_some();
    (is_numeric && has_working && cut(text, &[",", ";", "\n", "<", ">"]).is_none() && !text.contains(['"', '\'']))
        .then(|| text[equals.end..].trim())
        .filter(|last| !last.contains(','))
}
