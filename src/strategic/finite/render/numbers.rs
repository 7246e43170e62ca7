//! Exact numbers that may be too long for a table.

use crate::algebra::Real;
use crate::document::{Document, Line, code, math, prose};
use crate::num::{self, Int};

/// A longer number is shown as a decimal, with its exact form in a note.
const INLINE: usize = 32;
const NOTED: usize = 600;
const NOTES: usize = 30;

#[derive(Default)]
pub struct Numbers {
    /// Each decimal with its exact form.
    notes: Vec<(String, String)>,
    overflowed: bool,
}

impl Numbers {
    pub fn show(&mut self, x: &Real) -> Line {
        let exact = x.to_string();
        match x.as_rational() {
            Some(x) if exact.len() <= INLINE || x.is_integer() => return math(exact).into(),
            None if exact.len() <= INLINE && !exact.contains("root") => {
                return prose![math(exact), " ≈\u{a0}", math(decimal(x))];
            }
            _ => {}
        }
        let note = (decimal(x), exact);
        if !self.notes.contains(&note) {
            if note.1.len() <= NOTED && self.notes.len() < NOTES {
                self.notes.push(note);
            } else {
                self.overflowed = true;
            }
        }
        Numbers::roughly(x)
    }

    pub fn roughly(x: &Real) -> Line {
        prose!["≈", math(decimal(x))]
    }

    pub fn add_notes(self, document: &mut Document) {
        if !self.notes.is_empty() {
            let has_root = self.notes.iter().any(|(_, exact)| exact.contains("root"));
            let key = if has_root { ", where root(P, a, b) is the zero of P between a and b" } else { "" };
            document.paragraph(format!("The exact numbers{key}:"));
            document.display(self.notes.into_iter().map(|(decimal, exact)| prose![math(decimal), " ≈ ", math(exact)]));
        }
        if self.overflowed {
            document.paragraph(prose![
                "Long numbers are shown as decimals; ",
                code("--format json"),
                " has them exactly."
            ]);
        }
    }
}

/// Six places, or more where that would show fewer than four digits.
fn decimal(x: &Real) -> String {
    let near = x.approximate(256);
    let shows_digits = |&places: &usize| num::bit_length(&(&near * Int::from(10).pow(places)).to_integer()) > 10;
    num::to_decimal(&near, (6..60).find(shows_digits).unwrap_or(60))
}
