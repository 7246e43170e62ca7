//! The result of `solve`.

use std::io::{self, Write};

use super::{alternatives, circumstances, conditions, tuple};
use crate::document::{Csv, Document, Line, Render, Table, code, math, prose, strong};
use crate::kind::Search;
use crate::strategic::symbolic::report::{Leadership, MixedEquilibria, Mixture, Preamble, PureEntry, Regime, Solution};

/// With more cases than this, a list by equilibrium is easier to read than a list by case.
const SHOWN_REGIMES: usize = 9;

impl Render for Solution {
    fn document(&self) -> Document {
        let mut document = self.preamble.opening();
        match &self.leadership {
            Some(leadership) => self.write_in_turn(&mut document, leadership),
            None => self.write_at_once(&mut document),
        }
        self.preamble.close(document, "there may be equilibria that are not listed")
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        self.json(out)
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        self.csv(csv)
    }

    fn is_complete(&self) -> bool {
        self.preamble.stopped.is_none() && !self.lacks_mixed()
    }
}

impl Solution {
    fn write_at_once(&self, document: &mut Document) {
        if let Some(working) = &self.working {
            working.write_at_once(document, &self.preamble);
        }
        document.heading("Pure equilibria");
        self.write_profiles(document, "Equilibrium");
        if self.preamble.stopped.is_some() {
            return;
        }
        if self.pure.is_empty() {
            document.paragraph("There is no pure equilibrium for any allowed values of the symbols.");
        } else if !self.barren.is_empty() {
            document.paragraph(prose!["There is no pure equilibrium if ", alternatives(&self.barren), "."]);
        }
        match &self.mixed {
            Some(mixed) => mixed.write(document, &self.preamble, self.search),
            None if self.too_large && (self.search != Search::One || self.lacks_mixed()) => document.paragraph(prose![
                if self.lacks_mixed() { prose![strong("Incomplete:"), " mixed"] } else { "Mixed".into() },
                " equilibria are left out. With symbols they are found only where two players have two undominated \
                 actions each; to find them here, give every symbol a value with ",
                code("--set"),
                "."
            ]),
            None if self.search == Search::Auto => {
                document.paragraph(prose![
                    "Mixed equilibria are left out, as they take a while; ask with ",
                    code("--mixed"),
                    "."
                ]);
            }
            None => {}
        }
    }

    fn write_in_turn(&self, document: &mut Document, leadership: &Leadership) {
        let [leader, follower] = [leadership.leader, 1 - leadership.leader].map(|player| self.preamble.name(player));
        document.paragraph(format!("{leader} moves first. {follower} sees the move and replies."));
        leadership.follower.write(document, &self.preamble);
        if let Some(working) = &self.working {
            working.write_in_turn(document, &self.preamble, leadership.leader);
        }
        document.heading("Subgame-perfect outcomes");
        self.write_profiles(document, "Outcome");
        if !leadership.ties.is_empty() {
            let is_always = leadership.ties.iter().any(Vec::is_empty);
            document.paragraph(prose![
                "Ties matter",
                if is_always { Line::default() } else { prose![" if ", alternatives(&leadership.ties)] },
                format!(
                    ": {follower} has several best responses to an action that {leader} may choose. Each outcome \
                     listed arises from some way of breaking the ties."
                )
            ]);
        }
    }

    fn write_profiles(&self, document: &mut Document, noun: &str) {
        if self.pure.is_empty() {
            return;
        }
        let mut table = Table::new([noun, "When", "Payoffs"]);
        for entries in self.pure.chunk_by(|a, b| a.profile == b.profile) {
            for (place, entry) in entries.iter().enumerate() {
                let (profile, when) = match place {
                    0 => (self.preamble.profile(&entry.profile), conditions(&entry.when)),
                    _ => (String::new(), prose!["or ", conditions(&entry.when)]),
                };
                table.row([profile.into(), when, self.payoffs(entry)]);
            }
        }
        document.table(table);
        if self.preamble.symmetric && self.profile_count() != Some(self.pure.len()) {
            document.paragraph("The game is symmetric, so it does not matter which players take which part.");
        }
    }

    fn payoffs(&self, entry: &PureEntry) -> Line {
        let Some(group) = &entry.group else { return math(tuple(&entry.payoffs)).into() };
        let parts = group.parts.iter().map(|part| {
            let suffix = if group.parts.len() == 1 {
                " each".into()
            } else {
                format!(" for {}", self.preamble.players.label(0, part.action))
            };
            prose![math(entry.payoff_of(part.action)), suffix]
        });
        Line::join(parts, ", ")
    }
}

impl MixedEquilibria {
    fn write(&self, document: &mut Document, preamble: &Preamble, search: Search) {
        let is_plain = |regime: &Regime| {
            regime.sets.iter().all(|set| matches!(set[..], [only] if regime.extremes[only].is_pure()))
        };
        if search != Search::One && self.regimes.iter().all(is_plain) {
            document.paragraph("There is no other equilibrium, even in mixed strategies.");
        } else if self.regimes.len() > SHOWN_REGIMES {
            self.write_by_equilibrium(document, preamble);
        } else {
            self.write_regimes(
                document,
                preamble,
                if search == Search::One { "One equilibrium" } else { "All equilibria" },
            );
        }
        match self.value.as_ref().map(|(cases, _)| &cases[..]) {
            Some([(value, _)]) => {
                document.paragraph(prose![
                    format!("The value of the game to {} is ", preamble.name(0)),
                    math(value),
                    "."
                ]);
            }
            Some(cases) => {
                document.heading(format!("Value of the game to {}", preamble.name(0)));
                let mut table = Table::new(["When", "Value"]);
                cases.iter().for_each(|(value, when)| table.row([conditions(when), math(value).into()]));
                document.table(table);
            }
            None => {}
        }
    }

    fn write_by_equilibrium(&self, document: &mut Document, preamble: &Preamble) {
        document.heading("Mixed equilibria");
        let alike = self.extremes.chunk_by(|(a, _), (b, _)| a.profile == b.profile && a.payoffs == b.payoffs);
        document.bullets(alike.filter(|entries| !entries[0].0.is_pure()).map(|entries| {
            let options: Vec<_> = entries.iter().map(|(_, when)| when.clone()).collect();
            prose![self.sentence(preamble, &[&entries[0].0]), " This holds ", circumstances(&options), "."]
        }));
        document.paragraph(
            "Where two of these equilibria, pure or mixed, have one player's strategy in common, every mixture of \
             them is an equilibrium too. Where all four pure profiles are equilibria, so is every mixed one. There \
             are no others.",
        );
    }

    fn write_regimes(&self, document: &mut Document, preamble: &Preamble, title: &str) {
        for (number, regime) in (1..).zip(&self.regimes) {
            document.heading(match self.regimes.len() {
                1 => title.into(),
                _ => prose![format!("{title}, case {number}: "), conditions(&regime.when)],
            });
            let corners = |set: &Vec<usize>| set.iter().map(|&place| &regime.extremes[place]).collect::<Vec<_>>();
            document.bullets(regime.sets.iter().map(|set| self.sentence(preamble, &corners(set))));
        }
    }

    /// The equilibria that some corners span, in words.
    fn sentence(&self, preamble: &Preamble, corners: &[&Mixture]) -> Line {
        let [first, second] = [0, 1].map(|player| self.behaviour(preamble, player, corners));
        let mut line = match corners {
            [only] if only.is_pure() => preamble.profile(&[0, 1].map(|player| only.action(player).unwrap_or(0))).into(),
            _ if first == second => prose!["Each player ", first],
            _ => prose![preamble.name(0), " ", first, "; ", preamble.name(1), " ", second],
        };
        if corners.iter().all(|corner| corner.payoffs == corners[0].payoffs) {
            line.push(prose![", giving payoffs ", math(tuple(&corners[0].payoffs))]);
        }
        line.then(".")
    }

    /// What one player does: "plays Hawk with any probability up to v/c".
    fn behaviour(&self, preamble: &Preamble, player: usize, corners: &[&Mixture]) -> Line {
        let own = &self.actions[player];
        let [first, second] = [own[0], own[own.len() - 1]];
        let label = |action| preamble.players.label(player, action);
        let chance = |corner: &Mixture, action: usize| math(&corner.profile[player][action]);
        let played = corners.iter().find_map(|corner| corner.action(player));
        match (played, corners.iter().find(|corner| corner.action(player).is_none())) {
            (Some(action), None) if corners.iter().all(|corner| corner.action(player) == played) => {
                prose!["plays ", label(action)]
            }
            (_, None) => prose![format!("mixes {} and {} in any proportion", label(first), label(second))],
            (None, Some(mix)) => prose![
                format!("plays {} with probability ", label(first)),
                chance(mix, first),
                format!(" and {} with probability ", label(second)),
                chance(mix, second)
            ],
            (Some(action), Some(mix)) => {
                let rare = if action == first { second } else { first };
                let rest = format!(", and otherwise {}", label(action));
                prose![format!("plays {} with any probability up to ", label(rare)), chance(mix, rare), rest]
            }
        }
    }
}

impl Mixture {
    /// The player's action, unless she mixes.
    fn action(&self, player: usize) -> Option<usize> {
        self.profile[player].iter().position(|probability| probability == "1")
    }

    fn is_pure(&self) -> bool {
        self.action(0).is_some() && self.action(1).is_some()
    }
}
