//! One sheet's marks as the `results.json` of a Gradescope autograder.

use serde_json::{Value as Json, json};

use super::gradebook::comment;
use crate::marking::{Gradebook, Mark, plain_text, points_text};
use crate::num::Rational;

impl Gradebook {
    pub fn gradescope(&self, place: usize) -> String {
        let sheet = &self.sheets[place];
        let number = |points: &Rational| points_text(points).parse::<f64>().ok();
        let test = |problem: &str, mark: &Mark| {
            json!({
                "name": format!("{problem}: {}", mark.claim),
                "score": number(&mark.score),
                "max_score": number(&mark.points),
                "status": if mark.score == mark.points { "passed" } else { "failed" },
                "output": plain_text(&comment(mark)).replace('\u{a0}', " "),
                "output_format": "text",
            })
        };
        let problems = self.problems.iter().zip(&sheet.marks);
        let tests: Json = problems.flat_map(|((name, _), marks)| marks.iter().map(|mark| test(name, mark))).collect();
        let results = json!({
            "score": number(&sheet.scores().sum()),
            "output": self.flags(sheet).join("\n"),
            "output_format": "text",
            "tests": tests,
        });
        format!("{results:#}\n")
    }
}
