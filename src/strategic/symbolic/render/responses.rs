//! The result of `table`.

use std::io::{self, Write};

use super::{conditions, tuple};
use crate::document::{Align, Cell, Csv, Document, Inline, Line, Render, Table, math, prose};
use crate::strategic::finite::render::correspondence;
use crate::strategic::symbolic::report::{MatrixCell, Preamble, ResponseTable, Responses};

impl Render for ResponseTable {
    fn document(&self) -> Document {
        let mut document = self.preamble.opening();
        self.write_matrix(&mut document);
        for responses in &self.responses {
            responses.write(&mut document, &self.preamble);
        }
        if let Some(both) = &self.correspondences {
            correspondence::add(&mut document, &self.preamble.players, both);
        }
        self.preamble.close(document, "the table is cut short")
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        self.json(out)
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        self.csv(csv)
    }

    fn is_complete(&self) -> bool {
        self.preamble.stopped.is_none()
    }
}

impl ResponseTable {
    fn write_matrix(&self, document: &mut Document) {
        let [rows, columns] = &self.preamble.players.labels[..] else { return };
        if self.matrix.is_empty() {
            return;
        }
        let header = [String::new()].into_iter().chain(columns.iter().cloned());
        let mut table = Table::new(header).aligned([Align::Left, Align::Centre]).keyed(1);
        let entry = |cell: &MatrixCell| {
            if cell.always_best { Inline::Starred(cell.payoff.clone()) } else { math(&cell.payoff) }
        };
        let cell = |pair: &[MatrixCell; 2]| {
            Cell::new(prose![entry(&pair[0]), ", ", entry(&pair[1])], pair.iter().all(|cell| cell.always_best))
        };
        for (label, row) in rows.iter().zip(&self.matrix) {
            table.row([Cell::from(label)].into_iter().chain(row.iter().map(cell)));
        }
        document.heading("Payoffs");
        document.table(table);
        let mut legend = format!("{} chooses the row and {} the column.", self.preamble.name(0), self.preamble.name(1));
        if self.matrix.iter().flatten().flatten().any(|cell| cell.always_best) {
            legend += " A star marks a best response for all allowed values of the symbols.";
        }
        if self.matrix.iter().flatten().any(|pair| pair.iter().all(|cell| cell.always_best)) {
            legend += " Brackets mark what is always an equilibrium.";
        }
        document.paragraph(legend);
    }
}

impl Responses {
    pub(super) fn write(&self, document: &mut Document, preamble: &Preamble) {
        let player = self.player;
        document.heading(format!(
            "Best responses of {}",
            if preamble.symmetric { "each player" } else { preamble.name(player) }
        ));
        let faced = if preamble.symmetric { "Of the others" } else { "Against" };
        let mut table = Table::new([faced, "Best response", "When", "Payoff"]).keyed(1);
        for rows in self.rows.chunk_by(|a, b| a.against == b.against) {
            let mut against = match preamble.symmetric {
                true => preamble.multiset(&rows[0].against[1..]),
                false => tuple(preamble.against(player, &rows[0].against)),
            };
            for row in rows {
                let actions =
                    Line::series(row.actions.iter().map(|&action| preamble.players.label(player, action)), "or");
                table.row([
                    std::mem::take(&mut against).into(),
                    actions,
                    conditions(&row.when),
                    math(&row.payoff).into(),
                ]);
            }
        }
        document.table(table);
    }
}
