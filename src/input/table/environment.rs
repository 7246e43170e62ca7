//! LaTeX environments that hold a table, and what stands around them.

use std::ops::Range;

use super::{Reading, latex, nested, stack};
use crate::diagnostic::{Error, Result};
use crate::formula::Text;
use crate::input::latex::{argument, option, plain_text};
use crate::input::matrix::Matrix;
use crate::input::{Labels, split};

pub(super) struct Environment<'a> {
    name: &'a str,
    /// From `\begin` to the end of `\end{...}`.
    pub whole: Range<usize>,
    pub body: Range<usize>,
    arguments: Vec<&'a str>,
    /// The arguments in square brackets that follow those of a `game`.
    options: Vec<&'a str>,
}

/// How many arguments an environment takes, if it is a table.
fn argument_count(name: &str) -> Option<usize> {
    match name {
        "tabular" | "array" | "longtable" | "blockarray" | "tblr" | "NiceTabular" | "NiceArray" => Some(1),
        "tabular*" | "tabularx" | "tabulary" | "game" | "game*" => Some(2),
        _ => name.trim_end_matches('*').to_lowercase().ends_with("matrix").then_some(0),
    }
}

/// The first table that opens at or after `from`.
fn next_table(content: &str, from: usize) -> Option<Environment<'_>> {
    content[from..].match_indices("\\b").find_map(|(at, _)| {
        let start = from + at;
        let place = |rest: &str| content.len() - rest.len();
        if let Some(mut rest) = content[start..].strip_prefix("\\bordermatrix") {
            let open = place(rest.trim_start());
            let length = argument(&mut rest).len();
            let body = (open + 1).min(content.len())..(open + 1 + length).min(place(rest));
            let whole = start..place(rest);
            let table = Environment { name: "bordermatrix", whole, body, arguments: Vec::new(), options: Vec::new() };
            return content[open..].starts_with('{').then_some(table);
        }
        let (name, mut rest) = content[start..].strip_prefix("\\begin{")?.split_once('}')?;
        let count = argument_count(name)?;
        if count > 0 || name.ends_with('*') || name.contains("Nice") {
            option(&mut rest);
        }
        let arguments = (0..count).map(|_| argument(&mut rest)).collect();
        let is_game = name.starts_with("game");
        let options = std::iter::from_fn(|| if is_game { option(&mut rest) } else { None }).collect();
        let closing = format!("\\end{{{name}}}");
        let end = own_end(rest, name).map_or(content.len(), |at| place(rest) + at);
        let whole = start..(end + closing.len()).min(content.len());
        Some(Environment { name, whole, body: place(rest)..end, arguments, options })
    })
}

/// Where an environment that is open at the start of the text ends, past any others of its name inside it.
fn own_end(text: &str, name: &str) -> Option<usize> {
    let mut depth = 1;
    text.match_indices(&format!("{{{name}}}")).find_map(|(at, _)| {
        let end = text[..at].strip_suffix("\\end");
        depth += i32::from(text[..at].ends_with("\\begin")) - i32::from(end.is_some());
        end.filter(|_| depth == 0).map(str::len)
    })
}

/// The tables that stand inside no other.
pub(super) fn tables_in(content: &str) -> Vec<Environment<'_>> {
    std::iter::successors(next_table(content, 0), |last| next_table(content, last.whole.end)).collect()
}

/// `None` if the text has no such environment.
pub(super) fn read(text: &Text, reading: Reading) -> Option<Result<Matrix>> {
    next_table(text.as_str(), 0)?;
    let text = latex::without_comments(text);
    let (text, margins) = nested::unwrapped(text, reading.scope);
    let tables = tables_in(text.as_str());
    (!tables.is_empty()).then(|| margins.label(read_all(&text, &tables, reading)?))
}

fn read_all(text: &Text, tables: &[Environment], reading: Reading) -> Result<Matrix> {
    let gaps = split::around(text, tables.iter().map(|table| table.whole.clone()));
    let matrices = tables.iter().map(|table| table.read(text, reading)).collect::<Result<_>>()?;
    for (_, around) in tables.iter().zip(gaps.windows(2)).filter(|(table, _)| table.is_mathematics()) {
        refuse_arithmetic(&around[0], &around[1])?;
    }
    let prose: Vec<_> = gaps.iter().map(prose_in).collect();
    let captions: Option<Vec<_>> = tables.iter().map(Environment::caption).collect();
    let names = captions.unwrap_or_else(|| stack::captions(&prose));
    let mut matrix = stack::combine(matrices, &names, text.span())?;
    let is_words = |line: &str| line.trim().starts_with(char::is_alphabetic) && !line.contains('=');
    if tables.len() == 1 && gaps.iter().any(|gap| gap.as_str().lines().any(is_words)) {
        matrix.remarks.notes.push(format!("The text outside `{}` was not read as part of the table.", tables[0].name));
    }
    Ok(matrix)
}

/// The lines of words between tables, captions included.
fn prose_in(gap: &Text) -> Vec<String> {
    let text = gap.as_str().replace("\\caption*", "").replace("\\caption", "").replace("\\subcaption", "");
    let is_layout = |line: &&str| line.starts_with('\\') && !line.starts_with("\\text") && !line.contains('=');
    let lines = text.lines().map(str::trim).filter(|line| !is_layout(line));
    let plain = lines.map(|line| plain_text(line).trim_matches(is_bracket).to_owned());
    plain.filter(|line| line.contains(char::is_alphabetic)).collect()
}

fn is_bracket(c: char) -> bool {
    c.is_whitespace() || "()[]{}|.,;&\\".contains(c)
}

/// A factor before a matrix, or a transpose after it, would change the game.
fn refuse_arithmetic(before: &Text, after: &Text) -> Result<()> {
    let leading = plain_text(before.as_str());
    let factor = leading.rsplit('=').next().unwrap_or("").trim_matches(is_bracket);
    let last_line = before.as_str().rsplit('\n').next().unwrap_or("");
    let is_assigned = last_line.contains('=') && !factor.starts_with(|c: char| c.is_ascii_digit());
    // `(a)`, `1.` and `A:` only introduce the matrix.
    let is_numbering =
        !leading.contains(['=', '/']) && leading.trim_end_matches([' ', '(', '[']).ends_with([')', '.', ':']);
    let has_factor = !is_numbering
        && !factor.is_empty()
        && (is_assigned || factor.chars().filter(|c| c.is_alphabetic()).count() <= 1);
    let trailing = plain_text(after.as_str());
    let has_operator = trailing.trim_start_matches(is_bracket).starts_with(['^', '\'', '+', '-', '*', '/']);
    let place = match (has_factor, has_operator) {
        (true, _) => before,
        (_, true) => after,
        _ => return Ok(()),
    };
    Err(Error::input("this changes the matrix, and only the matrix itself can be read")
        .at(place.span())
        .with_help("write out the payoffs that result"))
}

impl Environment<'_> {
    fn is_mathematics(&self) -> bool {
        let name = self.name.to_lowercase();
        name.contains("matrix") || name.contains("array")
    }

    /// The options of a `game` are a caption, the players' names, or the names and then a caption.
    fn caption(&self) -> Option<String> {
        self.options.last().filter(|_| self.options.len() % 2 == 1).map(|caption| plain_text(caption))
    }

    fn read(&self, text: &Text, reading: Reading) -> Result<Matrix> {
        let body = text.slice(self.body.clone());
        let content = body.as_str();
        let is_table = |inner: &Environment| content[inner.body.clone()].contains('&');
        if let Some(inner) = next_table(content, 0).filter(is_table) {
            return Err(Error::input("this table stands inside another")
                .at(&body.span_of(inner.whole))
                .with_help("keep only the table of payoffs"));
        }
        let is_game = self.name.starts_with("game");
        let mut grid = latex::grid(&body, if is_game && content.contains("\\>") { "\\>" } else { "&" });
        grid.ruled_column = self.arguments.last().is_some_and(|columns| rules_off_first_column(columns));
        if !is_game {
            return grid.read(reading);
        }
        let mut matrix = grid.read_table(Reading { labels: reading.labels.or(Some(Labels::Both)), ..reading })?;
        let stated: Vec<_> = self.arguments.iter().map(|count| count.trim()).collect();
        if !stated.iter().zip(&matrix.shape).all(|(stated, size)| *stated == size.to_string()) {
            let [rows, columns] = [matrix.shape[0], matrix.shape[1]];
            let stated = stated.join(" x ");
            matrix
                .remarks
                .warnings
                .push(format!("The game is declared {stated}, but its {rows} x {columns} cells were read."));
        }
        let names: Vec<_> = self.options.iter().take(2).map(|name| plain_text(name)).collect();
        if matches!(&names[..], [rows, columns] if rows != columns && !rows.is_empty() && !columns.is_empty()) {
            matrix.names = Some(names);
        }
        Ok(matrix)
    }
}

/// Whether columns such as `c|cc` set the first apart from the rest.
fn rules_off_first_column(columns: &str) -> bool {
    let columns = columns.replace(' ', "");
    let Some((first, rest)) = columns.trim_matches('|').split_once('|') else { return false };
    first.len() == 1 && rest.len() > 1 && (rest.starts_with('|') && !rest.contains("||") || !rest.contains('|'))
}
