//! Documents as LaTeX that compiles with the standard packages.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::grid::Grid;
use super::{Align, Block, Cell, Document, Inline, Line, Table, tex};

/// Columns of terminal text that fill the typeset page.
const PAGE: usize = 84;
const PAGE_ROWS: usize = 30;

const PREAMBLE: &str = r"\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage[margin=2cm]{geometry}
\usepackage{lmodern, amsmath, array, longtable, alltt}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
\setlength{\tabcolsep}{4pt}
\renewcommand{\arraystretch}{1.3}
\raggedright
";

pub fn write(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    let body: Vec<String> = document.blocks.iter().map(block).collect();
    let body = body.join("\n\n");
    writeln!(out, "{PREAMBLE}{}\\begin{{document}}\n\n{body}\n\n\\end{{document}}", other_scripts(&body))
}

/// pdfLaTeX has no fonts for most scripts, and stops at a character that it has not been told about.
fn other_scripts(body: &str) -> String {
    let foreign: BTreeSet<char> = body.chars().filter(|c| !c.is_ascii()).collect();
    if foreign.is_empty() {
        return String::new();
    }
    let stand_in = |&c: &char| format!("  \\standin{{{c}}}{{{:04X}}}\n", u32::from(c));
    let chinese = foreign.iter().any(|c| ('\u{3000}'..='\u{9fff}').contains(c));
    format!(
        "\\usepackage{{iftex}}\n\\ifPDFTeX\n  \
         % Characters without a font appear as their codes. XeLaTeX or LuaLaTeX can set them.\n  \
         \\newcommand{{\\standin}}[2]{{\\ifcsname u8:\\detokenize{{#1}}\\endcsname\\else\n    \
         \\DeclareUnicodeCharacter{{#2}}{{\\mbox{{\\tiny[#2]}}}}\\fi}}\n{}\\else\n  {}\n\\fi\n",
        foreign.iter().map(stand_in).collect::<String>(),
        if chinese {
            r"\IfFileExists{ctex.sty}{\usepackage{ctex}}{\usepackage{fontspec}}"
        } else {
            r"\usepackage{fontspec}"
        },
    )
}

fn block(block: &Block) -> String {
    let environment =
        |name: &str, lines: Vec<String>| format!("\\begin{{{name}}}\n{}\n\\end{{{name}}}", lines.join("\n"));
    let items = |items: &[Line]| items.iter().map(|item| format!("\\item {}", inlines(item))).collect();
    match block {
        Block::Title(line) => format!("\\section*{{{}}}", inlines(line)),
        Block::Heading(line) => format!("\\subsection*{{{}}}", inlines(line)),
        Block::Paragraph(line) => inlines(line),
        Block::Bullets(lines) => environment("itemize", items(lines)),
        Block::Numbered(lines) => environment("enumerate", items(lines)),
        Block::Display(lines) => environment("quote", lines.iter().map(|line| inlines(line) + "\\par").collect()),
        Block::Table(table) => {
            let grid = Grid::fit(table, PAGE);
            grid.folds.iter().map(|fold| tabular(table, &grid, fold)).collect::<Vec<_>>().join("\n\n")
        }
        Block::Preformatted(text) => environment("alltt", text.lines().map(tex::text).collect()),
    }
}

fn tabular(table: &Table, grid: &Grid, columns: &[usize]) -> String {
    let mut specification = String::new();
    for (k, &column) in columns.iter().enumerate() {
        if k > 0 && k == table.key_columns {
            specification.push('|');
        }
        let share = 100 * grid.widths[column] / PAGE;
        specification += &match table.alignment(column) {
            _ if grid.wrapped[column] => {
                format!(">{{\\raggedright\\arraybackslash}}p{{{}.{:02}\\linewidth}}", share / 100, share % 100)
            }
            Align::Left => "l".into(),
            Align::Right => "r".into(),
            Align::Centre | Align::Comma => "c".into(),
        };
    }
    let row = |cell: &dyn Fn(usize) -> Option<String>| {
        columns.iter().map(|&column| cell(column).unwrap_or_default()).collect::<Vec<_>>().join(" & ") + " \\\\\n"
    };
    let body = |cell: &Cell| match inlines(&cell.line) {
        text if cell.marked => format!("{{\\bfseries\\boldmath[{text}]}}"),
        text => text,
    };
    // A longtable breaks across pages, but lines up with its header only on LaTeX's second run.
    let (name, end_of_header) =
        if table.rows.len() > PAGE_ROWS { ("longtable", "\\endhead\n") } else { ("tabular", "") };
    let mut text = format!("\\begin{{{name}}}{{{specification}}}\n");
    if !table.header.is_empty() {
        text += &(row(&|column| table.header.get(column).map(inlines)) + "\\hline\n" + end_of_header);
    }
    text.extend(table.rows.iter().map(|cells| row(&|column| cells.get(column).map(body))));
    text + &format!("\\end{{{name}}}")
}

fn inlines(line: &Line) -> String {
    let formula = |text: &str| tex::formula(text).unwrap_or_else(|| format!("\\text{{{}}}", tex::text(text)));
    let inline = |inline: &Inline| match inline {
        Inline::Text(text) => tex::text(text),
        Inline::Strong(text) | Inline::Good(text) | Inline::Bad(text) => format!("\\textbf{{{}}}", tex::text(text)),
        Inline::Math(text) | Inline::Typed(text) => format!("\\({}\\)", formula(text)),
        Inline::GameValue(text) => tex::game_value(text).map_or_else(|| tex::text(text), |tex| format!("\\({tex}\\)")),
        Inline::Starred(text) => format!("\\({{{}}}^*\\)", formula(text)),
        Inline::Code(text) => format!("\\texttt{{{}}}", tex::text(text)),
    };
    line.0.iter().map(inline).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_never_commands() {
        let mut document = Document::default();
        document.bullets([r"[a] \input{x} 50% & $_"]);
        document.preformatted(r"\end{alltt}");
        document.paragraph("囚");
        let mut out = Vec::new();
        write(&document, &mut out).unwrap();
        let text = String::from_utf8(out).unwrap();
        assert!(text.contains(r"\item {[}a{]} \textbackslash{}input\{x\} 50\% \& \$\_"), "{text}");
        assert_eq!(text.matches(r"\end{alltt}").count(), 1);
        assert!(text.contains(r"\standin{囚}{56DA}"));
    }
}
