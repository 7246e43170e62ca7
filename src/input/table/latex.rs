//! The rows of a LaTeX table, as plain text.

use crate::formula::Text;
use crate::input::split;

pub fn rows(text: &Text) -> Vec<Vec<Text>> {
    let content = text.as_str();
    let ending = if content.contains("\\\\") { "\\\\" } else { "\n" };
    let cells = |row: &Text| {
        let gaps = row.as_str().match_indices('&').filter(|&(at, _)| !row.as_str()[..at].ends_with('\\'));
        split::around(row, gaps.map(|(at, _)| at..at + 1)).iter().flat_map(spanned).collect()
    };
    split::around(text, content.match_indices(ending).map(|(at, _)| at..at + ending.len())).iter().map(cells).collect()
}

/// A cell, then an empty one for each further column that it spans.
fn spanned(cell: &Text) -> Vec<Text> {
    let width = cell.as_str().split_once("\\multicolumn").and_then(|(_, mut rest)| argument(&mut rest).parse().ok());
    let mut cells = vec![to_plain(cell)];
    cells.resize(width.unwrap_or(1_usize).clamp(1, 100), cell.slice(0..0));
    cells
}

pub fn to_plain(cell: &Text) -> Text {
    Text::rewritten(strip(cell.as_str(), 0).trim().to_owned(), cell.span().clone())
}

/// Takes one argument off the front: a group in braces, or one character.
fn argument<'a>(rest: &mut &'a str) -> &'a str {
    let text = rest.trim_start();
    let mut depth = 0;
    let end = text.char_indices().find_map(|(at, c)| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        (depth <= 0).then_some(at + c.len_utf8())
    });
    let (taken, after) = text.split_at(end.unwrap_or(text.len()));
    *rest = after;
    taken.strip_prefix('{').and_then(|inner| inner.strip_suffix('}')).unwrap_or(taken)
}

/// Drops an option such as `[2pt]` or `(lr)` from the front.
fn skip_option(rest: &mut &str, open: char, close: char) {
    if let Some((_, after)) = rest.strip_prefix(open).and_then(|inner| inner.split_once(close)) {
        *rest = after;
    }
}

fn strip(mut rest: &str, depth: usize) -> String {
    // The formula parser refuses what is left of deeper nesting.
    if depth > 20 {
        return rest.to_owned();
    }
    if rest.split_once(']').is_some_and(|(gap, _)| ["pt", "ex", "em", "mm"].iter().any(|unit| gap.ends_with(unit))) {
        skip_option(&mut rest, '[', ']');
    }
    let mut text = String::new();
    while let Some(c) = rest.chars().next() {
        rest = &rest[c.len_utf8()..];
        match c {
            '\\' => {
                let word = command(&mut rest, depth);
                // `2\frac{1}{2}` is a mixed number or a product, so it is left for the parser to refuse.
                if word.starts_with("((") && text.ends_with(|c: char| c.is_ascii_digit()) {
                    text.push('\\');
                }
                text += &word;
            }
            '^' => match strip(argument(&mut rest), depth + 1) {
                star if star == "*" => {}
                exponent => text += &format!("^({exponent})"),
            },
            '%' if !text.ends_with(|c: char| c.is_ascii_digit()) => {
                rest = rest.split_once('\n').map_or("", |(_, after)| after)
            }
            '$' | '{' | '}' | '_' => {}
            '~' | '\n' => text.push(' '),
            _ => text.push(c),
        }
    }
    text
}

/// Takes a command and its arguments off the front, and gives the text that it stands for.
fn command(rest: &mut &str, depth: usize) -> String {
    let length = rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len());
    let (name, after) = rest.split_at(if length == 0 { rest.ceil_char_boundary(1) } else { length });
    *rest = after;
    let mut next = || strip(argument(rest), depth + 1);
    match name {
        "frac" | "dfrac" | "tfrac" | "nicefrac" | "sfrac" => format!("(({})/({}))", next(), next()),
        "sqrt" => format!(" sqrt({})", next()),
        "diagbox" | "backslashbox" => format!("{}\\{}", next(), next()),
        "multicolumn" | "multirow" => [next(), next(), next()][2].clone(),
        "phantom" | "hphantom" | "hspace" | "color" | "textcolor" | "cellcolor" | "cline" | "end" | "caption"
        | "label" => {
            next();
            String::new()
        }
        "cmidrule" | "begin" => {
            skip_option(rest, '(', ')');
            let has_columns = matches!(argument(rest), "tabular" | "array");
            skip_option(rest, '[', ']');
            if has_columns {
                argument(rest);
            }
            String::new()
        }
        "cdot" | "times" => "*".into(),
        "backslash" | "textbackslash" => "\\".into(),
        "&" | "%" | "$" | "#" | "_" => name.into(),
        "," | ";" | ":" | " " | "quad" | "qquad" => " ".into(),
        "!" | "(" | ")" | "[" | "]" | "left" | "right" | "hline" | "toprule" | "midrule" | "bottomrule"
        | "centering" | "underline" | "overline" | "boxed" | "emph" | "mbox" | "bf" | "bm" | "boldsymbol"
        | "displaystyle" => String::new(),
        _ if name.starts_with("text") || name.starts_with("math") => String::new(),
        // `\alpha` is the name `alpha`, and an unknown command becomes an unknown name.
        _ => format!(" {name}"),
    }
}
