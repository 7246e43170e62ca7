//! The result of `analyze`.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::{alternatives, pairs};
use crate::document::{Csv, Document, Line, Render, code, prose, strong};
use crate::strategic::finite::engine::dominance::Dominance;
use crate::strategic::preamble::when;
use crate::strategic::symbolic::engine::{Elimination, Removal};
use crate::strategic::symbolic::report::{Analysis, Courses};

const GAP: &str = "maxmin, efficiency and correlated equilibria need a number for every symbol";

const OUT_OF_REACH: &str = "This is out of reach while the symbols are unknown.";

/// An elimination with more cases than this is summed up, unless all are asked for.
const SHOWN_CASES: usize = 4;

impl Render for Analysis {
    fn document(&self) -> Document {
        let mut document = self.preamble.opening();
        document.heading("Dominance between actions");
        match &self.pairs {
            Some(found) => pairs::write(&mut document, &self.preamble, found, self.all_cases),
            None => document.paragraph(OUT_OF_REACH),
        }
        let has_strict = matches!(self.eliminations.first(), Some((_, Some(_))));
        for (kind, courses) in &self.eliminations {
            document.heading(match kind {
                Dominance::Strict if has_strict => "Iterated strict dominance",
                Dominance::StrictPure if !has_strict => "Iterated strict dominance, without mixtures",
                Dominance::Weak => "Iterated weak dominance",
                _ => continue,
            });
            match courses {
                Some(courses) if self.all_cases || is_short(courses) => self.write_courses(&mut document, courses),
                Some(courses) => self.sum_up(&mut document, courses),
                None => document.paragraph(OUT_OF_REACH),
            }
            if *kind == Dominance::StrictPure {
                document.paragraph(
                    "Dominance by mixtures, which may remove more, is left out while the symbols are unknown.",
                );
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
        let dominates = self.pairs.as_ref().map(|found| pairs::json(&self.preamble, found));
        self.preamble.write_json(
            out,
            Some(GAP),
            vec![("dominates", json!(dominates)), ("dominance_cases", by_kind.into())],
        )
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
        for pair in self.pairs.iter().flatten() {
            let [over, action] =
                [pair.over, pair.action].map(|action| self.preamble.players.label(pair.player, action));
            for (kind, options) in [("strict pair", &pair.strict), ("weak pair", &pair.weak)] {
                for clauses in options {
                    csv.row([kind, &when(clauses).join(" and "), "", self.preamble.name(pair.player), over, action])?;
                }
            }
        }
        csv.row([format!("Incomplete: {GAP}")])
    }

    fn is_complete(&self) -> bool {
        false
    }
}

fn is_short(courses: &Courses) -> bool {
    courses.len() <= SHOWN_CASES && courses.iter().map(|(options, _)| options.len()).sum::<usize>() <= 2 * SHOWN_CASES
}

impl Analysis {
    fn write_courses(&self, document: &mut Document, courses: &Courses) {
        for (options, course) in courses {
            let verdict = if course.removals.is_empty() { "no action is dominated." } else { "these actions go:" };
            document.paragraph(match courses.len() {
                1 => prose!["For all allowed values, ", verdict],
                _ => prose!["If ", alternatives(options), ", ", verdict],
            });
            if !course.removals.is_empty() {
                let rounds = course.removals.chunk_by(|a, b| a.round == b.round).flat_map(|round| self.steps(round));
                document.bullets(rounds.map(Line::from).chain([self.what_is_kept(course)]));
            }
        }
    }

    /// One round's removals, said once if they are the same for every player.
    fn steps(&self, round: &[Removal]) -> Vec<String> {
        let labels =
            |removal: &Removal| [removal.action, removal.by].map(|it| self.preamble.players.label(removal.player, it));
        let own: Vec<_> = round.chunk_by(|a, b| a.player == b.player).collect();
        let is_shared = own.len() > 1
            && own.len() == self.preamble.players.names.len()
            && own.iter().all(|removals| removals.iter().map(labels).eq(own[0].iter().map(labels)));
        let step = |removal: &Removal| {
            let who = if is_shared { "each player" } else { self.preamble.name(removal.player) };
            let [action, by] = labels(removal);
            format!("Round {}: {who} removes {action}, as {by} dominates it.", removal.round)
        };
        (if is_shared { own[0] } else { round }).iter().map(step).collect()
    }

    fn what_is_kept(&self, course: &Elimination) -> Line {
        let kept = self.survivors(course);
        let keeps = |who: &str, labels: &[&str]| prose![who, " keeps ", Line::series(labels.iter().copied(), "and")];
        if kept.len() > 1 && kept.iter().all(|labels| *labels == kept[0]) {
            return keeps("Each player", &kept[0]).then(".");
        }
        Line::join(kept.iter().enumerate().map(|(player, labels)| keeps(self.preamble.name(player), labels)), "; ")
            .then(".")
    }

    /// What holds in every one of many cases.
    fn sum_up(&self, document: &mut Document, courses: &Courses) {
        let count = format!("This takes one of {} courses, depending on the symbols; ", courses.len());
        document.paragraph(prose![count, code("--all-cases"), " lists them."]);
        let fate = |(player, labels): (usize, &Vec<String>)| {
            let kept_in =
                |action: usize| courses.iter().filter(|(_, course)| course.survivors[player].contains(&action)).count();
            let counts: Vec<usize> = (0..labels.len()).map(kept_in).collect();
            let clause = |(verb, range): (&str, std::ops::Range<usize>)| {
                let actions: Vec<_> = labels.iter().zip(&counts).filter(|(_, count)| range.contains(count)).collect();
                (!actions.is_empty())
                    .then(|| prose![verb, Line::series(actions.iter().map(|&(label, _)| label), "and")])
            };
            let all = courses.len();
            let kinds = [("always keeps ", all..all + 1), ("may keep or remove ", 1..all), ("always removes ", 0..1)];
            Line::join(kinds.into_iter().filter_map(clause), "; ")
        };
        let fates: Vec<Line> = self.preamble.players.labels.iter().enumerate().map(fate).collect();
        if fates.len() > 1 && fates.iter().all(|fate| *fate == fates[0]) {
            return document.bullets([prose!["Each player ", fates[0].clone(), "."]]);
        }
        let named = fates.into_iter().enumerate();
        document.bullets(named.map(|(player, fate)| prose![self.preamble.name(player), " ", fate, "."]));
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
