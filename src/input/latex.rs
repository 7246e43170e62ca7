//! LaTeX as plain text.

/// Commands that stand for a sign or a word.
const SIGNS: [(&[&str], &str); 17] = [
    (&["le", "leq", "leqslant"], "<="),
    (&["ge", "geq", "geqslant"], ">="),
    (&["ne", "neq"], "!="),
    (&["lt"], "<"),
    (&["gt"], ">"),
    (&["approx"], "≈"),
    (&["equiv"], "≡"),
    (&["in"], "in"),
    (&["infty"], "inf"),
    (&["emptyset", "varnothing"], "∅"),
    (&["land", "wedge"], "and"),
    (&["lor", "vee"], "or"),
    (&["oplus"], "⊕"),
    (&["mod", "bmod"], "mod"),
    (&["mid", "vert"], "|"),
    (&["to", "rightarrow", "mapsto"], "->"),
    (&["dots", "ldots", "cdots"], "..."),
];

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
        let before = rest;
        rest = &rest[c.len_utf8()..];
        match c {
            '\\' => {
                let is_recurring = rest.starts_with("overline") && text.contains('.');
                let is_fraction = rest.split(|c: char| !c.is_ascii_alphabetic()).next().is_some_and(is_fraction);
                let word = command(&mut rest, depth);
                // `2\frac{1}{2}` may be a mixed number and `0.\overline{3}` recurs, so the parser is left to refuse them.
                if (is_recurring || is_fraction) && text.ends_with(|c: char| c.is_ascii_digit() || c == '.') {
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
            '{' if text.ends_with("max") || text.ends_with("min") => {
                rest = before;
                text += &format!("({})", strip(argument(&mut rest), depth + 1));
            }
            // `q2_1` is not `q21`.
            '_' if text.ends_with(|c: char| c.is_ascii_digit()) => text.push(c),
            '$' | '{' | '}' | '_' => {}
            '~' | '\n' => text.push(' '),
            _ => text.push(c),
        }
    }
    text
}

fn is_fraction(command: &str) -> bool {
    matches!(command, "frac" | "dfrac" | "tfrac" | "nicefrac" | "sfrac")
}

/// In brackets, unless it is a whole number.
fn grouped(text: String) -> String {
    if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) { text } else { format!("({text})") }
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
    if matches!(name, "left" | "right") {
        *rest = rest.strip_prefix('.').unwrap_or(rest);
    }
    let mut next = || strip(argument(rest), depth + 1);
    match name {
        _ if is_fraction(name) => format!("({}/{})", grouped(next()), grouped(next())),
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
        "pmod" => format!(" (mod {})", next()),
        "lfloor" => " floor(".into(),
        "lceil" => " ceil(".into(),
        "rfloor" | "rceil" | "rangle" => ")".into(),
        "langle" => "(".into(),
        "{" | "}" => name.into(),
        _ if let Some((_, sign)) = SIGNS.iter().find(|(names, _)| names.contains(&name)) => format!(" {sign} "),
        "uparrow" => "↑".into(),
        "downarrow" => "↓".into(),
        "pm" => "±".into(),
        "textminus" | "textendash" => "-".into(),
        "pounds" => "£".into(),
        "euro" => "€".into(),
        "backslash" | "textbackslash" => "\\".into(),
        "&" | "%" | "$" | "#" | "_" => name.into(),
        "," | ";" | ":" | ">" | " " | "quad" | "qquad" => " ".into(),
        "!" | "(" | ")" | "[" | "]" | "left" | "right" | "hline" | "toprule" | "midrule" | "bottomrule"
        | "centering" | "underline" | "overline" | "boxed" | "emph" | "mbox" | "bf" | "bm" | "boldsymbol"
        | "displaystyle" | "bfseries" | "small" | "footnotesize" | "hfill" | "makecell" | "addlinespace" | "uline"
        | "fbox" | "lbrack" | "rbrack" | "operatorname" => String::new(),
        _ if ["text", "math", "big", "Big"].iter().any(|family| name.starts_with(family)) => String::new(),
        // `\alpha` is the name `alpha`, and an unknown command becomes an unknown name.
        _ => format!(" {name}"),
    }
}
