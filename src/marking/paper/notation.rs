//! The notation of textbooks and of LaTeX, rewritten in the language of formulas.

use itertools::Itertools;

use super::scan::{cut, map_parts, occurrences, parts, replace_word};
use crate::input::latex;

const SPELLINGS: [(&str, &str); 12] = [
    ("=<", "<="),
    ("<>", "!="),
    (" & ", " and "),
    ("&&", " and "),
    ("∧", " and "),
    ("∨", " or "),
    ("⊕", " xor "),
    ("Ø", "∅"),
    ("o/w", "otherwise"),
    ("o.w.", "otherwise"),
    ("modulo", "mod"),
    ("…", "..."),
];
const COMPARISONS: [&str; 9] = ["<=", ">=", "!=", "=", "<", ">", "≤", "≥", "≠"];
/// The longest run of integers that dots may stand for.
const MAX_RUN: i64 = 1_000;

/// The text as it would be typed without LaTeX.
pub fn without_latex(text: &str) -> String {
    let has_latex = ["\\", "^{", "_{"].iter().any(|sign| text.contains(sign)) || text.matches('$').count() > 1;
    if !has_latex {
        return text.into();
    }
    // Between double quotes, the backslashes may have been doubled for TOML.
    let text = if text.contains('"') { text.replace("\\\\", "\\") } else { text.into() };
    let text = text.replace("\\text", " \\text").replace("\\left\\{\\begin", "\\begin");
    let text = text.replace("\\left\\{ \\begin", "\\begin");
    let text = match text.contains("\\begin{cases}") || text.contains("\\begin{array}") {
        true => text.split("\\\\").map(case_row).join("; "),
        false => text.replace("\\\\", "\n"),
    };
    text.lines().map(|line| latex::plain_text(line).split_whitespace().join(" ")).join("\n")
}

/// A row of `cases`, whose condition need not start with a word.
fn case_row(row: &str) -> String {
    let Some((answer, condition)) = row.split_once('&') else { return row.into() };
    let has_word = cut(&latex::plain_text(condition), &["if", "for", "when", "otherwise", "else"]).is_some();
    format!("{answer} {} {condition}", if has_word { "" } else { "if" })
}

/// Rewrites only what has one meaning.
pub fn plain_notation(text: &str) -> String {
    let mut text = SPELLINGS.iter().fold(text.to_owned(), |text, (from, to)| replace_word(&text, from, to));
    text = without_approximations(&recurring_decimals(&filled_runs(&text)));
    for (opening, close, open, closing) in
        [("max[", ']', "max(", ")"), ("min[", ']', "min(", ")"), (" in {", '}', " in [", "]")]
    {
        if let Some((before, rest)) = text.replace('∈', " in ").replace("  ", " ").split_once(opening)
            && let Some((inner, after)) = rest.split_once(close)
        {
            // A list of two would be taken for an interval.
            let first = inner.split(',').next().filter(|_| close == '}').map(|first| format!("{first}, "));
            text = format!("{before}{open}{}{inner}{closing}{after}", first.unwrap_or_default());
        }
    }
    let text = cases(&text);
    alternatives(&text).unwrap_or_else(|| map_parts(&text, &["and", "or", "if", "else", "then", ";"], &clause))
}

/// Spells out `5, 6, ..., 10`.
fn filled_runs(text: &str) -> String {
    let filled = || {
        let (before, after) = text.split_once("...")?;
        let before = before.trim_end().strip_suffix(',')?;
        let after = after.trim_start().strip_prefix(',')?.trim_start();
        let end = after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len());
        let last = i64::from(after[..end].parse::<i32>().ok()?);
        let opened = before.rsplit(['{', '[', '(', '=', ':']).next()?;
        let mut given = opened.rsplit(',').map_while(|number| number.trim().parse::<i32>().ok().map(i64::from));
        let reached = given.next()?;
        let step = given.next().map_or(1, |previous| reached - previous);
        let count = (last - reached).checked_div(step).filter(|count| (1..=MAX_RUN).contains(count))?;
        let run = (1..=count).map(|k| reached + k * step).join(", ");
        (reached + count * step == last).then(|| format!("{before}, {run}{}", filled_runs(&after[end..])))
    };
    filled().unwrap_or_else(|| text.into())
}

/// Gives `0.666...` as a fraction.
fn recurring_decimals(text: &str) -> String {
    let exact = |piece: &str| {
        let number = piece.strip_suffix("...")?;
        let before = number.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        let (_, places) = number[before.len()..].split_once('.')?;
        let [.., previous, digit] = places.as_bytes() else { return None };
        let rest = format!("{}/(9 * 10^{})", char::from(*digit), places.len());
        (previous == digit).then(|| format!("{before}({} + {rest})", &number[before.len()..]))
    };
    text.split_inclusive("...").map(|piece| exact(piece).unwrap_or_else(|| piece.into())).collect()
}

/// Keeps the exact side of `2/3 ≈ 0.67`, and reads `p ≈ 0.67` as an equation.
fn without_approximations(text: &str) -> String {
    let mut pieces = text.split('≈');
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let left = result.rsplit([',', ';', '\n']).next().unwrap_or_default().trim_matches([' ', '(', '[']);
        let after = piece.trim_start().trim_start_matches(|c: char| c.is_ascii_digit() || ".-%".contains(c));
        match left {
            "" => result += piece,
            _ if left.contains(['=', '/', '√']) && !after.starts_with('/') => result += after,
            _ => result += &format!("={piece}"),
        }
    }
    result
}

/// Puts cases in the form `A if C; B otherwise`.
fn cases(text: &str) -> String {
    let mut text = text.replace("(otherwise)", "otherwise");
    while let Some((before, rest)) = text.split_once(" (if ")
        && let Some((condition, after)) = rest.split_once(')')
        && !condition.contains(['(', ';'])
        && cut(condition, &["then"]).is_none()
    {
        text = format!("{before} if {condition}{after}");
    }
    leading_conditions(&text).unwrap_or_else(|| parted_by_and(&text))
}

/// Turns round `if C, A; otherwise B` and `C: A; D: B`.
fn leading_conditions(text: &str) -> Option<String> {
    let tidy = |text: &str| text.trim_matches([' ', ',', ';', '.', ':', '\n']).to_owned();
    let (given, rest) = cut(text, &["otherwise", "else"]).map_or((text, None), |(given, rest)| (given, Some(rest)));
    let rows = match &parts(given, &["if", "when"])[..] {
        ["", rows @ ..] => rows.to_vec(),
        [only] if only.contains(['<', '>', '≤', '≥']) && only.contains(':') => parts(only, &[";", "\n"]),
        _ => return None,
    };
    let mut cases = Vec::new();
    for row in rows.into_iter().filter(|row| !row.is_empty()) {
        let (condition, answer) = cut(row, &["then", ":"]).or_else(|| cut(row, &[","]))?;
        cut(condition, &COMPARISONS)?;
        cases.push(format!("{} if {}", tidy(answer), tidy(condition)));
    }
    match rest {
        Some(rest) if cut(rest, &["if", "when"]).is_some() => return None,
        rest => cases.extend(rest.map(|rest| format!("{} otherwise", tidy(rest)))),
    }
    Some(cases.join("; "))
}

/// In `A if C and B if D`, the last `and` between two conditions parts the cases.
fn parted_by_and(text: &str) -> String {
    let mut result = text.to_owned();
    for (first, next) in occurrences(text, &["if", "for", "when", "otherwise"]).into_iter().tuple_windows() {
        let between = &text[first.end..next.start];
        if let Some(and) = occurrences(between, &["and"]).pop()
            && cut(between, &[",", ";", "\n", "then"]).is_none()
            && between[and.clone()].is_ascii()
        {
            result.replace_range(first.end + and.start..first.end + and.end, " ; ");
        }
    }
    result
}

/// Spells out `x = 0 or 2` and `n ≡ 0, 2 (mod 7)`.
fn alternatives(text: &str) -> Option<String> {
    let (left, right) = cut(text, &["=", "≡"]).filter(|(left, _)| cut(left, &["and", "or", "if", ","]).is_none())?;
    let modular = right.rsplit_once("mod").map(|(values, modulus)| match values.strip_suffix('(') {
        Some(values) => (values, modulus.strip_suffix(')').unwrap_or("")),
        None => (values, modulus),
    });
    let (values, modulus) = modular.map_or((right, None), |(values, modulus)| (values, Some(modulus.trim())));
    let values = values.strip_prefix('(').and_then(|values| values.strip_suffix(')')).unwrap_or(values);
    let has_or = cut(values, &["or"]).is_some();
    let values = Vec::from_iter(parts(values, &[",", "or"]).into_iter().filter(|value| !value.is_empty()));
    let is_number = |value: &&str| value.chars().all(|c| c.is_ascii_digit() || "-/.".contains(c));
    let is_remainder = left.contains('%') || cut(left, &["mod"]).is_some();
    if values.is_empty() || !values.iter().all(is_number) {
        return None;
    }
    let left = operand(left);
    match modulus {
        Some(modulus) => is_atom(modulus)
            .then(|| values.iter().map(|value| format!("({left} - ({value})) % {modulus} = 0")).join(" or ")),
        None => (has_or || is_remainder).then(|| values.iter().map(|value| format!("{left} = {value}")).join(" or ")),
    }
}

fn clause(text: &str) -> String {
    alternatives(text).or_else(|| divisibility(text)).unwrap_or_else(|| map_parts(text, &COMPARISONS, &operand))
}

/// Reads `n is even`, or `n is not a multiple of 4`.
fn divisibility(text: &str) -> Option<String> {
    let (subject, predicate) = cut(text, &["is"])?;
    let (denied, predicate) = predicate.strip_prefix("not ").map_or((false, predicate), |rest| (true, rest));
    let (divisor, divides) = match predicate {
        "even" => ("2", true),
        "odd" => ("2", false),
        _ => (["a multiple of ", "divisible by "].iter().find_map(|words| predicate.strip_prefix(words))?, true),
    };
    Some(format!("({}) % ({divisor}) {} 0", operand(subject), if divides == denied { "!=" } else { "=" }))
}

/// Reads `a xor b`, and `n mod 4` where it is plain what is divided.
fn operand(text: &str) -> String {
    let terms = parts(text, &["xor"]);
    if terms.len() > 1 && terms.iter().all(|term| !term.is_empty()) {
        return format!("xor({})", terms.into_iter().map(operand).join(", "));
    }
    match cut(text, &["mod"]) {
        Some((left, right)) if is_atom(left) && is_atom(right) && left.contains(char::is_alphabetic) => {
            format!("{left} % {right}")
        }
        _ => match text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
            Some(inner) if is_atom(text) && !inner.contains(['(', ')']) => format!("({})", operand(inner)),
            _ => text.into(),
        },
    }
}

fn is_atom(text: &str) -> bool {
    !text.is_empty() && cut(text, &["+", "-", "*", "/", " ", ","]).is_none()
}
