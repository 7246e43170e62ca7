//! The rows of a LaTeX table, as plain text.

use super::grid::Grid;
use crate::formula::Text;
use crate::input::split;

const RULES: [&str; 5] = ["\\hline", "\\midrule", "\\cline", "\\cmidrule", "\\hhline"];

/// `separator` stands between the cells of a row.
pub fn grid(text: &Text, separator: &str) -> Grid {
    let text = without_comments(text);
    let content = text.as_str();
    let ending =
        ["\\\\", "\\tabularnewline", "\\cr"].into_iter().find(|ending| content.contains(ending)).unwrap_or("\n");
    let cells = |row: &Text| {
        let gaps = row.as_str().match_indices(separator).filter(|&(at, _)| !row.as_str()[..at].ends_with('\\'));
        split::around(row, gaps.map(|(at, _)| at..at + separator.len())).iter().flat_map(spanned).collect()
    };
    let rows = split::around(&text, content.match_indices(ending).map(|(at, _)| at..at + ending.len()));
    let ruled = rows.iter().filter(|row| RULES.iter().any(|rule| row.as_str().contains(rule)));
    let rules = ruled.map(|row| row.span().range.start).collect();
    Grid { rules, ..Grid::new(rows.iter().map(cells).collect(), text.span()) }
}

/// A comment may hide a whole row. After a digit, `%` is taken for a percent sign whose backslash was forgotten.
pub fn without_comments(text: &Text) -> Text {
    let content = text.as_str();
    let comment = |line: std::ops::Range<usize>| {
        let opens = |at: &usize| {
            let before = &content[..*at];
            !before.ends_with(|c: char| c.is_ascii_digit() || c == '\\') || before.ends_with("\\\\")
        };
        let start = content[line.clone()].match_indices('%').map(|(at, _)| line.start + at).find(opens)?;
        Some(start..line.end)
    };
    split::blanked(text, split::ranges_of_lines(content).filter_map(comment).collect())
}

/// A cell, then an empty one for each further column that it spans.
fn spanned(cell: &Text) -> Vec<Text> {
    let width = cell.as_str().split_once("\\multicolumn").and_then(|(_, mut rest)| argument(&mut rest).parse().ok());
    let mut cells = vec![to_plain(cell)];
    cells.resize(width.unwrap_or(1_usize).clamp(1, 100), cell.slice(0..0));
    cells
}

pub fn to_plain(cell: &Text) -> Text {
    Text::rewritten(plain_text(cell.as_str()), cell.span().clone())
}

pub fn plain_text(latex: &str) -> String {
    strip(latex, 0).trim().to_owned()
}

/// Takes one argument off the front: a group in braces, a command, or one character.
pub fn argument<'a>(rest: &mut &'a str) -> &'a str {
    let text = rest.trim_start();
    if let Some(name) = text.strip_prefix('\\') {
        *rest = name.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        return &text[..text.len() - rest.len()];
    }
    let mut depth = 0;
    let end = text.char_indices().find_map(|(at, c)| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        (depth <= 0).then_some(at + c.len_utf8())
    });
    let (taken, after) = text.split_at(end.unwrap_or(text.len()));
    *rest = after;
    taken.strip_prefix('{').and_then(|inner| inner.strip_suffix('}')).unwrap_or(taken)
}

/// Takes an argument in square brackets off the front.
pub fn option<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let (option, after) = rest.trim_start_matches(' ').strip_prefix('[')?.split_once(']')?;
    *rest = after;
    Some(option)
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
                let is_recurring = rest.starts_with("overline") && text.contains('.');
                let word = command(&mut rest, depth);
                // `2\frac{1}{2}` may be a mixed number and `0.\overline{3}` recurs, so the parser is left to refuse them.
                if (is_recurring || word.starts_with("((")) && text.ends_with(|c: char| c.is_ascii_digit() || c == '.')
                {
                    text.push('?');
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
            // Two groups of digits are not one number.
            '}' if text.ends_with(|c: char| c.is_ascii_digit())
                && rest.starts_with('{')
                && !rest.starts_with("{,}") =>
            {
                text.push(' ')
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
    if matches!(
        name,
        "diagbox" | "multirow" | "rotatebox" | "cellcolor" | "rowcolor" | "rule" | "addlinespace" | "makecell"
    ) {
        option(rest);
    }
    let mut next = || strip(argument(rest), depth + 1);
    match name {
        "frac" | "dfrac" | "tfrac" | "nicefrac" | "sfrac" => format!("(({})/({}))", next(), next()),
        "sqrt" => format!(" sqrt({})", next()),
        "diagbox" | "backslashbox" | "slashbox" => format!("{}\\{}", next(), next()),
        "multicolumn" | "multirow" => [next(), next(), next()][2].clone(),
        "rule" | "setlength" | "renewcommand" => {
            next();
            next();
            String::new()
        }
        "phantom" | "hphantom" | "vphantom" | "hspace" | "vspace" | "color" | "textcolor" | "cellcolor"
        | "rowcolor" | "cline" | "hhline" | "noalign" | "rotatebox" | "end" | "caption" | "label" => {
            next();
            String::new()
        }
        "cmidrule" | "begin" => {
            skip_option(rest, '(', ')');
            let has_columns = matches!(argument(rest), "tabular" | "array" | "block" | "subtable" | "minipage");
            skip_option(rest, '[', ']');
            if has_columns {
                argument(rest);
            }
            String::new()
        }
        "cdot" | "times" | "ast" | "star" => "*".into(),
        "textminus" | "textendash" => "-".into(),
        "pounds" => "£".into(),
        "euro" => "€".into(),
        "backslash" | "textbackslash" => "\\".into(),
        "&" | "%" | "$" | "#" | "_" => name.into(),
        "," | ";" | ":" | ">" | " " | "quad" | "qquad" => " ".into(),
        "!" | "(" | ")" | "[" | "]" | "left" | "right" | "hline" | "toprule" | "midrule" | "bottomrule"
        | "centering" | "underline" | "overline" | "boxed" | "emph" | "mbox" | "bf" | "bm" | "boldsymbol"
        | "displaystyle" | "bfseries" | "small" | "footnotesize" | "hfill" | "makecell" | "addlinespace" | "uline"
        | "fbox" | "lbrack" | "rbrack" => String::new(),
        _ if ["text", "math", "big", "Big"].iter().any(|family| name.starts_with(family)) => String::new(),
        // `\alpha` is the name `alpha`, and an unknown command becomes an unknown name.
        _ => format!(" {name}"),
    }
}
