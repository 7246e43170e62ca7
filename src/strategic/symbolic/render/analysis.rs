//! The result of `analyze`.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::alternatives;
use crate::document::{Csv, Document, Line, Render, code, prose, strong};
use crate::strategic::finite::engine::dominance::Dominance;
use crate::strategic::preamble::when;
use crate::strategic::symbolic::engine::{Elimination, Removal};
use crate::strategic::symbolic::report::{Analysis, Courses};

const GAP: &str = "maxmin, efficiency and correlated equilibria need a number for every symbol";

impl Render for Analysis {
    fn document(&self) -> Document {
        let mut document = self.preamble.opening();
        let has_strict = matches!(self.eliminations.first(), Some((_, Some(_))));
        for (kind, courses) in &self.eliminations {
            document.heading(match kind {
                Dominance::Strict if has_strict => "Iterated strict dominance",
                Dominance::StrictPure if !has_strict => "Iterated strict dominance, without mixtures",
                Dominance::Weak => "Iterated weak dominance",
                _ => continue,
            });
            match courses {
                Some(courses) => self.write_courses(&mut document, courses),
                None => document.paragraph("This is out of reach while the symbols are unknown."),
            }
            if *kind == Dominance::Weak && courses.iter().flatten().any(|(_, course)| !course.removals.is_empty()) {
                document.paragraph("Removing weakly dominated actions in another order may leave other actions.");
            }
        }
        document.paragraph(prose![
            strong("Incomplete:"),
            format!(" {GAP}. Give each with "),
            code("--set NAME=VALUE"),
            "."
        ]);
        self.preamble.close(document, "some eliminations are missing")
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let cases = |courses: &Courses| -> Value {
            let pieces = courses.iter().flat_map(|(options, course)| options.iter().map(move |it| (it, course)));
            pieces.map(|(clauses, course)| self.course_json(when(clauses), course)).collect()
        };
        let entry = |(kind, courses): &(Dominance, Option<Courses>)| {
            (kind.key().to_owned(), json!(courses.as_ref().map(cases)))
        };
        let by_kind: Map<_, _> = self.eliminations.iter().map(entry).collect();
        self.preamble.write_json(out, Some(GAP), vec![("dominance_cases", by_kind.into())])
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        csv.row(["dominance", "when", "round", "player", "action", "dominated by"])?;
        for (kind, courses) in &self.eliminations {
            for (options, course) in courses.iter().flatten() {
                let options: Vec<String> = options.iter().map(|clauses| when(clauses).join(" and ")).collect();
                for &Removal { round, player, action, by } in &course.removals {
                    let [action, by] = [action, by].map(|action| self.preamble.players.label(player, action));
                    csv.row([
                        kind.key(),
                        &options.join(" or "),
                        &round.to_string(),
                        self.preamble.name(player),
                        action,
                        by,
                    ])?;
                }
            }
        }
        csv.row([format!("Incomplete: {GAP}")])
    }

    fn is_complete(&self) -> bool {
        false
    }
}

impl Analysis {
    fn write_courses(&self, document: &mut Document, courses: &Courses) {
        for (options, course) in courses {
            let verdict = if course.removals.is_empty() { "no action is dominated." } else { "these actions go:" };
            document.paragraph(match courses.len() {
                1 => prose!["For all allowed values, ", verdict],
                _ => prose!["If ", alternatives(options), ", ", verdict],
            });
            let step = |&Removal { round, player, action, by }: &Removal| {
                let [action, by] = [action, by].map(|action| self.preamble.players.label(player, action));
                format!("Round {round}: {} removes {action}, as {by} dominates it.", self.preamble.name(player))
            };
            let kept = self.survivors(course).into_iter().enumerate();
            let kept =
                kept.map(|(player, labels)| prose![self.preamble.name(player), " keeps ", Line::series(labels, "and")]);
            if !course.removals.is_empty() {
                document.bullets(
                    course.removals.iter().map(step).map(Line::from).chain([Line::join(kept, "; ").then(".")]),
                );
            }
        }
    }

    fn survivors(&self, course: &Elimination) -> Vec<Vec<&str>> {
        let labels = |(player, own): (usize, &Vec<usize>)| {
            own.iter().map(|&it| self.preamble.players.label(player, it)).collect()
        };
        course.survivors.iter().enumerate().map(labels).collect()
    }

    fn course_json(&self, when: Vec<String>, course: &Elimination) -> Value {
        let round = |removals: &[Removal]| {
            let mut gone = vec![Vec::new(); course.survivors.len()];
            removals.iter().for_each(|it| gone[it.player].push(self.preamble.players.label(it.player, it.action)));
            gone
        };
        let rounds: Vec<_> = course.removals.chunk_by(|a, b| a.round == b.round).map(round).collect();
        json!({"when": when, "rounds": rounds, "survivors": self.survivors(course)})
    }
}
