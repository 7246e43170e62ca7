//! Documents as HTML, with real tables, MathML and no script.
//!
//! Each block, item and row is on a line of its own, so a host can cut a long result at any line's end.

use std::io::{self, Write};

use super::{Align, Block, Document, Inline, Line, Table, mathml, printable};

/// Every rule is scoped to the fragment, and every colour suits a light or a dark page.
const STYLE: &str = include_str!("html.css");

const UNTITLED: &str = "nashmex";

pub fn write_page(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    let title = match document.blocks.first() {
        Some(Block::Title(line)) => line.to_string(),
        _ => UNTITLED.into(),
    };
    write!(out, "{}", head(&title))?;
    write_fragment(document, out)?;
    write!(out, "{FOOT}")
}

pub fn write_fragment(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{}", opening())?;
    document.blocks.iter().try_for_each(|block| draw_block(block, out))?;
    writeln!(out, "</div>")
}

/// A page that shows one of this library's pictures.
pub fn picture_page(title: Option<&str>, svg: &str) -> String {
    let heading = title.map(|title| format!("<h1>{}</h1>\n", escaped(title))).unwrap_or_default();
    format!("{}{}{heading}{svg}</div>\n{FOOT}", head(title.unwrap_or(UNTITLED)), opening())
}

fn head(title: &str) -> String {
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{}</title>
<style>body {{ font-family: system-ui, sans-serif; max-width: 52rem; margin: 2rem auto; padding: 0 1rem; }}</style>
</head>
<body>
"#,
        escaped(title)
    )
}

const FOOT: &str = "</body>\n</html>\n";

fn opening() -> String {
    format!("<div class=\"nashmex\">\n<style>\n{STYLE}</style>\n")
}

fn draw_block(block: &Block, out: &mut dyn Write) -> io::Result<()> {
    match block {
        Block::Title(line) => writeln!(out, "<h1>{}</h1>", inlines(line)),
        Block::Heading(line) => writeln!(out, "<h2>{}</h2>", inlines(line)),
        Block::Paragraph(line) => writeln!(out, "<p>{}</p>", with_punctuation_tied(&inlines(line))),
        Block::Bullets(items) => writeln!(out, "<ul>\n{}</ul>", each("li", items)),
        Block::Numbered(items) => writeln!(out, "<ol>\n{}</ol>", each("li", items)),
        Block::Display(lines) => writeln!(out, "<div class=\"display\">\n{}</div>", each("div", lines)),
        Block::Table(table) => draw_table(table, out),
        Block::Preformatted(text) => {
            writeln!(out, "<pre>")?;
            text.lines().try_for_each(|line| writeln!(out, "{}", escaped(line)))?;
            writeln!(out, "</pre>")
        }
    }
}

fn each(tag: &str, lines: &[Line]) -> String {
    lines.iter().map(|line| format!("<{tag}>{}</{tag}>\n", with_punctuation_tied(&inlines(line)))).collect()
}

fn draw_table(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let columns = table.columns();
    let cell = |column: usize, scope: Option<&str>, content: &str| {
        let class = classes(table, column, columns);
        match scope.filter(|_| !content.is_empty()) {
            Some(scope) => format!("<th scope=\"{scope}\"{class}>{content}</th>"),
            None => format!("<td{class}>{content}</td>"),
        }
    };
    writeln!(out, "<div class=\"table\"><table>")?;
    if !table.header.is_empty() {
        let heading = |column| cell(column, Some("col"), &table.header.get(column).map(inlines).unwrap_or_default());
        writeln!(out, "<thead><tr>{}</tr></thead>", (0..columns).map(heading).collect::<String>())?;
    }
    writeln!(out, "<tbody>")?;
    for row in &table.rows {
        let entry = |column: usize| {
            let content = match row.get(column) {
                Some(entry) if entry.marked => format!("<mark>[{}]</mark>", inlines(&entry.line)),
                Some(entry) => inlines(&entry.line),
                None => String::new(),
            };
            cell(column, (column < table.key_columns).then_some("row"), &content)
        };
        writeln!(out, "<tr>{}</tr>", (0..columns).map(entry).collect::<String>())?;
    }
    writeln!(out, "</tbody></table></div>")
}

/// The `class` attribute of a column's cells, if they need one.
fn classes(table: &Table, column: usize, columns: usize) -> String {
    let alignment = match table.alignment(column) {
        Align::Left => None,
        Align::Right => Some("right"),
        Align::Centre | Align::Comma => Some("centre"),
    };
    let rule = (column + 1 == table.key_columns && column + 1 < columns).then_some("ruled");
    let names: Vec<&str> = alignment.into_iter().chain(rule).collect();
    if names.is_empty() { String::new() } else { format!(" class=\"{}\"", names.join(" ")) }
}

fn inlines(line: &Line) -> String {
    let inline = |inline: &Inline| match inline {
        Inline::Text(text) => escaped(text),
        Inline::Strong(text) => format!("<strong>{}</strong>", escaped(text)),
        Inline::Good(text) => format!("<strong class=\"good\">{}</strong>", escaped(text)),
        Inline::Bad(text) => format!("<strong class=\"bad\">{}</strong>", escaped(text)),
        Inline::Math(text) | Inline::Typed(text) => mathml::formula(text),
        Inline::GameValue(text) => mathml::game_value(text),
        Inline::Starred(text) => format!("<span class=\"starred\">{}*</span>", mathml::formula(text)),
        Inline::Code(text) => format!("<code>{}</code>", escaped(text)),
    };
    line.0.iter().map(inline).collect()
}

/// A browser would otherwise break the line between a formula and its full stop or brackets.
fn with_punctuation_tied(html: &str) -> String {
    let mut pieces = html.split("<math>");
    let mut out = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (formula, rest) = piece.split_once("</math>").unwrap_or((piece, ""));
        let text = rest.trim_start_matches(['.', ',', ';', ':', ')']);
        let closing = &rest[..rest.len() - text.len()];
        let unbracketed = out.trim_end_matches('(').len();
        let opening = out.split_off(unbracketed);
        if opening.is_empty() && closing.is_empty() {
            out += &format!("<math>{formula}</math>{text}");
        } else {
            out += &format!("<span class=\"tied\">{opening}<math>{formula}</math>{closing}</span>{text}");
        }
    }
    out
}

/// Text for the content of an element, in which nothing is markup. Users' text never goes into an attribute.
pub fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
