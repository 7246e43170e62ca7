//! The working behind a solution.

use dashu_int::ops::UnsignedAbs;

use crate::combinatorial::impartial::engine::{Grundy, Move, Outcome, Period, pieces};
use crate::combinatorial::impartial::report::{MexRow, Solution, Step, words};
use crate::document::{Align, Document, Table, math};
use crate::num::{Int, bit_length};
use crate::sort::Sort;

/// The widest and the longest binary sum that is written out.
const MOST_BITS: usize = 64;
const MOST_TERMS: usize = 40;

pub fn show(document: &mut Document, step: &Step, solution: &Solution) {
    match step {
        Step::Theorem(working) => document.append(working.clone()),
        Step::Mex { part, rows } => mex(document, solution, *part, rows),
        Step::Periodic { period, heaps } => periodic(document, *period, heaps),
        Step::NimSum(values) => nim_sum(document, solution, values),
        Step::AsMisereNim(heaps) => document.paragraph(format!(
            "In these rules a heap of value 0 either has no move or can move to value 1. So a move that raises a value \
             can be undone, and the game plays as misère Nim on the values: {}.",
            listed(heaps, MOST_TERMS)
        )),
        Step::SingleCounters { count: 1 } => {
            document.paragraph("There is just one counter, so the first player must take it, and loses.");
        }
        Step::SingleCounters { count } => document.paragraph(format!(
            "No heap is above 1, so the players take the {count} counters in turn, and whoever starts with an odd \
             number takes the last and loses."
        )),
        Step::Replies { moves, more } => replies(document, solution, moves, *more),
    }
}

fn mex(document: &mut Document, solution: &Solution, part: usize, rows: &[MexRow]) {
    let game = &solution.game;
    let lead = if game.parts.len() > 1 {
        format!("Part {} ({}). ", part + 1, game.parts[part].rules.name())
    } else {
        String::new()
    };
    let options = || rows.iter().flat_map(|row| &row.options);
    let splits = options().any(|(option, _)| pieces(option).len() > 1);
    let loopy = rows.iter().any(|row| row.value.finite().is_none());
    document.paragraph(format!(
        "{lead}A position's Grundy value is the mex of its options' values: the least of 0, 1, 2, ... not among them.{}{}",
        if splits { " A split a + b has the xor of its pieces' values." } else { "" },
        if loopy { " It is ∞ instead if some option of value ∞ has no move to that mex." } else { "" },
    ));
    let mut table = Table::new(["Position", "Options", "Their values", "Value"]).aligned([
        Align::Right,
        Align::Left,
        Align::Left,
        Align::Right,
    ]);
    for row in rows {
        let names = row.options.iter().map(|(option, _)| game.parts[part].rules.show_option(pieces(option)));
        let mut values: Vec<&Grundy> = row.options.iter().map(|(_, value)| value).collect();
        if values.len() > 8 {
            values.order_by_key(|value| value.finite());
            values.dedup();
        }
        table.row([
            game.parts[part].rules.show(&row.position),
            listed(&names.collect::<Vec<_>>(), 8),
            listed(&values, 24),
            row.value.to_string(),
        ]);
    }
    document.table(table);
}

fn listed<T: ToString>(items: &[T], most: usize) -> String {
    let shown = items.iter().take(most).map(T::to_string).chain((items.len() > most).then(|| "...".into()));
    if items.is_empty() { "none".into() } else { shown.collect::<Vec<_>>().join(", ") }
}

fn periodic(document: &mut Document, Period { start, length }: Period, heaps: &[(Int, usize)]) {
    document.paragraph(format!("The values repeat with period {length} from heap {start} on, so:"));
    document.display(heaps.iter().map(|(heap, small)| math(format!("G({heap}) = G({small})"))));
}

fn nim_sum(document: &mut Document, solution: &Solution, values: &[Int]) {
    let misere = solution.game.misere;
    let noun = words::noun(&solution.game);
    let total = values.iter().fold(Int::ZERO, |total, value| total ^ value);
    let bits = values.iter().map(bit_length).max().unwrap_or(0).max(1);
    if misere {
        document.paragraph(
            "While some heap is above 1, misère Nim is played as Nim is. The move that ends that leaves an odd number \
             of single counters.",
        );
    }
    if bits > MOST_BITS || values.len() > MOST_TERMS {
        document.paragraph(format!("Adding the values in binary without carrying gives the nim-sum {total}."));
    } else {
        document.paragraph("Add the values in binary, without carrying:");
        document.preformatted(binary_columns(values, &total, bits, noun));
    }
    if total.is_zero() {
        return document
            .paragraph("Every column is even. Any move makes some column odd, and the reply makes all even again.");
    }
    if !misere {
        document.paragraph(format!("A winning move makes every column even. It changes a value g to g xor {total}:"));
        let mut movers: Vec<usize> = solution.moves.list.iter().map(|it| it.component).collect();
        movers.dedup();
        let target = |&index: &usize| {
            format!("{noun} {}: {} xor {total} = {}", index + 1, values[index], &values[index] ^ &total)
        };
        document.display(movers.iter().take(MOST_TERMS).map(target));
    }
}

fn binary_columns(values: &[Int], total: &Int, bits: usize, noun: &str) -> String {
    let names = (1..=values.len()).map(|number| format!("{noun} {number}")).chain(["nim-sum".into()]);
    let rows: Vec<(String, &Int)> = names.zip(values.iter().chain([total])).collect();
    let name_width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let value_width = rows.iter().map(|(_, value)| value.to_string().len()).max().unwrap_or(0);
    let line = |(name, value): &(String, &Int)| {
        let digits: Vec<String> = format!("{:0bits$b}", value.unsigned_abs()).chars().map(String::from).collect();
        match bits {
            ..=24 => format!("{name:name_width$}  {:>value_width$} = {}", value.to_string(), digits.join(" ")),
            _ => format!("{name:name_width$}  {}", digits.concat()),
        }
    };
    let mut lines: Vec<String> = rows.iter().map(line).collect();
    lines.insert(values.len(), "-".repeat(lines[0].len()));
    lines.join("\n")
}

fn replies(document: &mut Document, solution: &Solution, moves: &[(Move, Outcome)], more: bool) {
    document.paragraph(
        "Grundy values do not add under misère play, so whole positions are searched, back from the end. A position is \
         won (N) if it has no move, or a move to a lost one (P).",
    );
    let mut table = Table::new(["Move", "Position", "Outcome"]);
    for (chosen, outcome) in moves {
        let instruction = words::instruction(&solution.game, &solution.components, chosen);
        table.row([instruction, words::sum(&chosen.apply(&solution.components)), outcome.letter().into()]);
    }
    if !moves.is_empty() {
        document.table(table);
    }
    if more {
        document.paragraph(format!("These are the first {} moves.", moves.len()));
    }
}
