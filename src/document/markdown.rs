//! Documents as Markdown, with formulas between dollar signs.

use std::io::{self, Write};

use super::{Align, Block, Cell, Document, Inline, Line, Table, printable, tex};
use crate::num;

pub fn write(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    for (k, block) in document.blocks.iter().enumerate() {
        if k > 0 {
            writeln!(out)?;
        }
        match block {
            Block::Title(line) => writeln!(out, "# {}", inlines(line))?,
            Block::Heading(line) => writeln!(out, "## {}", inlines(line))?,
            Block::Paragraph(line) => writeln!(out, "{}", opening(line))?,
            Block::Bullets(items) => items.iter().try_for_each(|item| writeln!(out, "- {}", opening(item)))?,
            Block::Numbered(items) => {
                (1..).zip(items).try_for_each(|(number, item)| writeln!(out, "{number}. {}", opening(item)))?
            }
            Block::Display(lines) => {
                writeln!(out, "> {}", lines.iter().map(opening).collect::<Vec<_>>().join("  \n> "))?
            }
            Block::Table(table) => draw_table(table, out)?,
            Block::Preformatted(text) => {
                let fence = fence(text, 3);
                writeln!(out, "{fence}text")?;
                text.lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
                writeln!(out, "{fence}")?;
            }
        }
    }
    Ok(())
}

fn draw_table(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let mut row = |cell: &dyn Fn(usize) -> Option<String>| {
        let cells: Vec<String> = (0..table.columns()).map(|column| cell(column).unwrap_or_default()).collect();
        writeln!(out, "| {} |", cells.join(" | "))
    };
    let rule = |column| match table.alignment(column) {
        Align::Left => ":--",
        Align::Right => "--:",
        Align::Centre | Align::Comma => ":-:",
    };
    let body = |cell: &Cell| match inlines(&cell.line) {
        text if cell.marked => format!("**\\[{text}\\]**"),
        text => text,
    };
    row(&|column| table.header.get(column).map(inlines))?;
    row(&|column| Some(rule(column).into()))?;
    table.rows.iter().try_for_each(|cells| row(&|column| cells.get(column).map(body)))
}

/// A line at the start of a block, where `-` or `1.` would begin a list.
fn opening(line: &Line) -> String {
    let mut text = inlines(line).trim_start().to_owned();
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = text.len() - rest.len();
    let numbered = rest.starts_with(['.', ')']) && rest[1..].chars().next().is_none_or(|c| c == ' ');
    if (digits == 0 && rest.starts_with(['-', '+'])) || (digits > 0 && numbered) {
        text.insert(digits, '\\');
    }
    text
}

fn inlines(line: &Line) -> String {
    let inline = |inline: &Inline| match inline {
        Inline::Text(text) => escaped(text),
        Inline::Strong(text) | Inline::Good(text) | Inline::Bad(text) if text.trim().is_empty() => escaped(text),
        Inline::Strong(text) | Inline::Good(text) | Inline::Bad(text) => {
            let text = escaped(text);
            text.replacen(text.trim(), &format!("**{}**", text.trim()), 1)
        }
        Inline::Math(text) | Inline::Typed(text) => formula(text),
        Inline::GameValue(text) => tex::game_value(text).map_or_else(|| escaped(text), |tex| format!("${tex}$")),
        Inline::Starred(text) => formula(text) + "\\*",
        Inline::Code(text) if text.contains(['`', '|']) => escaped(text),
        Inline::Code(text) => format!("`{}`", printable(text)),
    };
    line.0.iter().map(inline).collect()
}

/// Plain numbers stay plain, so that a table reads well where formulas are not typeset.
fn formula(text: &str) -> String {
    // A quoted label may hold anything, and renderers differ on what ends a formula.
    let typeset = if num::parse_literal(text).is_ok() || text.contains('\'') { None } else { tex::formula(text) };
    typeset.map_or_else(|| escaped(text), |tex| format!("${tex}$"))
}

fn escaped(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in printable(text).chars() {
        if "\\`*_[]<>|$&#~".contains(c) {
            out.push('\\');
        }
        out.push(c);
    }
    out
}

/// More backticks than any run in `text`.
fn fence(text: &str, least: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(|run| run.len() + 1).fold(least, usize::max))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_never_markup() {
        let mut document = Document::default();
        let mut table = Table::new(["a|b", "<b>"]);
        table.row([Cell::new("[x](y)", true), "$*".into()]);
        document.table(table);
        document.paragraph("1. not a list");
        document.preformatted("```");
        let mut out = Vec::new();
        write(&document, &mut out).unwrap();
        let expected = "| a\\|b | \\<b\\> |\n| :-- | :-- |\n| **\\[\\[x\\](y)\\]** | \\$\\* |\n\n\
                        1\\. not a list\n\n````text\n```\n````\n";
        assert_eq!(String::from_utf8(out).unwrap(), expected);
    }
}
