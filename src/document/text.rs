//! Documents as terminal text.

use std::io::{self, Write};

use super::grid::Grid;
use super::words::Pen;
use super::{Block, Document, Inline, Line, Table, printable};

const PAGE: usize = 80;

pub fn write(document: &Document, colour: bool, out: &mut dyn Write) -> io::Result<()> {
    let pen = Pen::new(colour);
    for (k, block) in document.blocks.iter().enumerate() {
        if k > 0 && !leads_into(&document.blocks[k - 1], block) {
            writeln!(out)?;
        }
        match block {
            Block::Title(line) => underlined(line, "=", pen, out)?,
            Block::Heading(line) => underlined(line, "-", pen, out)?,
            Block::Paragraph(line) => hanging(line, "", 0, pen, out)?,
            Block::Bullets(items) => items.iter().try_for_each(|item| hanging(item, "  - ", 4, pen, out))?,
            Block::Numbered(items) => {
                let digits = items.len().to_string().len();
                for (number, item) in (1..).zip(items) {
                    hanging(item, &format!("  {number:>digits$}. "), digits + 4, pen, out)?;
                }
            }
            Block::Display(lines) => lines.iter().try_for_each(|line| hanging(line, "  ", 6, pen, out))?,
            Block::Table(table) => draw_table(table, pen, out)?,
            Block::Preformatted(text) => {
                text.lines().try_for_each(|line| writeln!(out, "{}", format!("  {}", printable(line)).trim_end()))?
            }
        }
    }
    Ok(())
}

/// Whether two blocks belong together, with no empty line between them.
fn leads_into(first: &Block, second: &Block) -> bool {
    match (first, second) {
        (Block::Heading(_), next) => !matches!(next, Block::Heading(_) | Block::Table(_)),
        (Block::Paragraph(line), Block::Bullets(_) | Block::Numbered(_) | Block::Display(_)) => {
            matches!(line.0.last(), Some(Inline::Text(text) | Inline::Strong(text)) if text.ends_with(':'))
        }
        _ => false,
    }
}

fn underlined(line: &Line, rule: &str, pen: Pen, out: &mut dyn Write) -> io::Result<()> {
    let runs = pen.bold().wrap(line, PAGE);
    runs.iter().try_for_each(|run| writeln!(out, "{}", run.text))?;
    writeln!(out, "{}", rule.repeat(runs.iter().map(|run| run.width).max().unwrap_or(0).min(PAGE)))
}

/// Writes `marker` before the first line, and indents the others.
fn hanging(line: &Line, marker: &str, indent: usize, pen: Pen, out: &mut dyn Write) -> io::Result<()> {
    let mut runs = pen.wrap(line, PAGE - marker.len());
    if runs.len() > 1 && indent > marker.len() {
        runs = pen.wrap(line, PAGE - indent);
    }
    let spaces = " ".repeat(indent);
    for (k, run) in runs.iter().enumerate() {
        writeln!(out, "{}{}", if k == 0 { marker } else { &spaces }, run.text)?;
    }
    Ok(())
}

fn draw_table(table: &Table, pen: Pen, out: &mut dyn Write) -> io::Result<()> {
    let grid = Grid::fit(table, PAGE - 2);
    for (k, fold) in grid.folds.iter().enumerate() {
        if k > 0 {
            writeln!(out)?;
        }
        grid.lines(fold, pen).try_for_each(|line| writeln!(out, "  {line}"))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use unicode_width::UnicodeWidthStr;

    use super::*;
    use crate::document::{Align, Cell, math, prose};

    fn drawn(table: Table, colour: bool) -> String {
        let mut out = Vec::new();
        write(&Document { blocks: vec![Block::Table(table)] }, colour, &mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    fn dilemma() -> Table {
        let star = |payoff: &str| Inline::Starred(payoff.into());
        let mut table = Table::new(["", "沉默", "坦白"]).aligned([Align::Left, Align::Comma]).keyed(1);
        table.row([prose!["沉默"], prose![math(2), ", ", math(2)], prose![math(-10), ", ", star("3")]]);
        let equilibrium = Cell::new(prose![star("1"), ", ", star("1")], true);
        table.row(["坦白".into(), prose![star("3"), ", ", math(-10)].into(), equilibrium]);
        table
    }

    #[test]
    fn payoffs_line_up_under_chinese_labels() {
        let expected = [
            "       |  沉默      坦白",
            "  -----+------------------",
            "  沉默 |  2, 2    -10, 3*",
            "  坦白 | 3*, -10  [1*, 1*]",
        ];
        assert_eq!(drawn(dilemma(), false).lines().collect::<Vec<_>>(), expected);
    }

    #[test]
    fn colour_adds_nothing_but_colour() {
        let coloured = drawn(dilemma(), true);
        let mut pieces = coloured.split('\x1b');
        let first = pieces.next().unwrap().to_owned();
        assert_eq!(pieces.fold(first, |text, piece| text + piece.split_once('m').unwrap().1), drawn(dilemma(), false));
    }

    #[test]
    fn wide_tables_fold_and_repeat_their_keys() {
        let mut table = Table::new((0..60).map(|k| format!("h{k}"))).aligned([Align::Right]).keyed(1);
        table.row((0..60).map(|k| format!("v{k}")));
        let text = drawn(table, false);
        assert!(text.lines().all(|line| line.width() <= PAGE));
        assert_eq!(text.matches("v0 |").count(), 4);
        assert!((1..60).all(|k| text.split_whitespace().filter(|word| *word == format!("v{k}")).count() == 1));
    }

    #[test]
    fn prose_columns_wrap() {
        let mut table = Table::new(["claim", "reason"]);
        table.row(["value".to_owned(), "word ".repeat(40)]);
        let text = drawn(table, false);
        assert!(text.lines().all(|line| line.width() <= PAGE));
        assert_eq!((text.matches("word").count(), text.matches("claim").count()), (40, 1));
    }
}
