//! The working behind a tree's equilibria.

use itertools::Itertools;

use super::words::Names;
use crate::document::{Align, Cell, Document, Inline, Line, Table, capitalised, prose, series};
use crate::extensive::engine::amount;
use crate::extensive::engine::signalling::Signalling;
use crate::extensive::report::Solution;
use crate::extensive::report::working::{Candidate, Fate, Step, Subject, Working};
use crate::formula::Value;
use crate::strategic::preamble::conditions;

/// The most actions whose payoffs are listed at one set.
const MOST_VALUES: usize = 12;

impl Solution {
    pub(super) fn explain(&self, working: &Working, document: &mut Document) {
        if let Some(game) = self.signalling.as_ref().filter(|_| !working.candidates.is_empty()) {
            document.heading("Working: the sender's pure strategies");
            document.bullets(working.candidates.iter().map(|candidate| self.candidate(game, candidate)));
        }
        if working.inductions.is_empty() && !self.pieces.is_empty() {
            document.paragraph("The tree is too large for its working to be shown.");
        }
        let space = &self.unknowns.space;
        let mut shown: Vec<&Step> = Vec::new();
        let mut tables: Vec<&Step> = Vec::new();
        for induction in &working.inductions {
            let (title, names) = match induction.subject {
                Subject::Piece(_) if self.pieces.len() == 1 => {
                    (String::new(), Names::of_piece(space, self.tree(), &self.pieces[0]))
                }
                Subject::Piece(k) => {
                    (format!(" for equilibrium {}", k + 1), Names::of_piece(space, self.tree(), &self.pieces[k]))
                }
                Subject::Outcome(k) => (format!(" for outcome {}", k + 1), Names::new(space)),
            };
            document.heading(format!("Working{title}, from the leaves up"));
            if !induction.region.is_everything() {
                document.paragraph(prose!["Let ", conditions(&names.clauses(&induction.region)), "."]);
            }
            let mut steps: Vec<_> = induction.steps.iter().collect();
            if steps.len() > 4 && steps.iter().any(|step| shown.contains(step)) {
                steps.retain(|step| !shown.contains(step));
                document.paragraph("Steps that were shown above are left out.");
            }
            let mut lines = Vec::new();
            for alike in steps.chunk_by(|a, b| self.is_same_choice(a, b)) {
                let step = alike[0];
                if let Some(line) = tables.iter().find_map(|earlier| self.shifted_table(earlier, step, &names)) {
                    lines.push(line);
                    continue;
                }
                if let Step::Table { .. } = step {
                    document.bullets(std::mem::take(&mut lines));
                    tables.push(step);
                }
                lines.extend(self.step(alike, &names, document));
            }
            document.bullets(lines);
            shown.extend(&induction.steps);
        }
    }

    /// Whether two steps differ only in the history before them.
    fn is_same_choice(&self, a: &Step, b: &Step) -> bool {
        let tree = self.tree();
        let content = |step: &Step| match step {
            Step::Choice { set, beliefs, values, mix, .. } if beliefs.len() == 1 => {
                Some((tree.mover(*set), tree.actions(*set), values.clone(), mix.clone()))
            }
            _ => None,
        };
        content(a).is_some() && content(a) == content(b)
    }

    /// A line in place of a table that only adds a constant to each player's payoffs in an earlier one.
    fn shifted_table(&self, earlier: &Step, step: &Step, names: &Names) -> Option<Line> {
        let Step::Table { root: model, players: those, strategies: labels, cells: old, .. } = earlier else {
            return None;
        };
        let Step::Table { root, players, strategies, cells, played, payoffs } = step else { return None };
        let shift = |(new, old): (&Vec<Value>, &Vec<Value>)| {
            new.iter().zip(old).map(|(new, old)| amount::subtract(new, old)).collect::<Vec<_>>()
        };
        let is_alike = *root > 0 && players == those && strategies == labels;
        let shift = cells.iter().zip(old).map(shift).all_equal_value().ok().filter(|_| is_alike)?;
        let table = match shift.iter().all(amount::is_zero) {
            true if root == model => "the table is as above".into(),
            true => format!("the table is that after {}", self.game.history(*model)).into(),
            false => {
                prose![format!("the table is that after {} plus ", self.game.history(*model)), names.payoffs(&shift)]
            }
        };
        let opening = format!("After {}, ", self.game.history(*root));
        Some(prose![opening, table, ". ", outcome(strategies, *played, names.payoffs(payoffs))])
    }

    /// The line of some steps that are alike, unless it is a table, which goes into the document.
    fn step(&self, alike: &[&Step], names: &Names, document: &mut Document) -> Option<Line> {
        let place = |step: &&Step| if let Step::Choice { set, .. } = step { Some(self.game.place(*set)) } else { None };
        let places = series(&alike.iter().filter_map(place).collect::<Vec<_>>(), "and", usize::MAX);
        match alike[0] {
            Step::Average { node: 0, payoffs } => {
                Some(prose!["Averaging over chance gives ", names.payoffs(payoffs), "."])
            }
            Step::Average { node, payoffs } => Some(prose![
                format!("After {}, averaging over chance gives ", self.game.history(*node)),
                names.payoffs(payoffs),
                "."
            ]),
            Step::Choice { set, reaches, beliefs, values, mix } => Some(prose![
                self.bayes(*set, reaches, beliefs, names),
                self.choice(*set, (beliefs.len() == 1).then_some(&places), values, mix, names)
            ]),
            Step::Table { root, players, strategies, cells, played, payoffs } => {
                let [rows, columns] = players.map(|player| &self.tree().players[player]);
                let subgame = capitalised(&self.game.subgame(*root));
                let has_later = (root + 1..self.tree().end(*root))
                    .any(|node| self.tree().starts_subgame(node) && !self.tree().is_leaf(node));
                let later = if has_later { ", with each later subgame replaced by its payoffs" } else { "" };
                document.paragraph(format!(
                    "{subgame}{later}. {rows} picks the row and {columns} the column; a star marks a best reply."
                ));
                document.table(matrix(*players, strategies, cells, *played, names));
                document.paragraph(outcome(strategies, *played, names.payoffs(payoffs)));
                None
            }
        }
    }

    /// The sentence that finds the beliefs, where there are any.
    fn bayes(&self, set: usize, reaches: &[Value], beliefs: &[Value], names: &Names) -> Line {
        if beliefs.len() == 1 {
            return Line::default();
        }
        let cases = self.game.case_names(set);
        let (name, place) = (self.game.mover(set), capitalised(&self.game.place(set)));
        if beliefs.len() > MOST_VALUES {
            return format!("{place}, {name} weighs {} histories. ", beliefs.len()).into();
        }
        let belief = names.lottery(&cases, beliefs);
        if reaches.is_empty() {
            return prose![format!("{place}, Bayes' rule says nothing; let {name} believe in "), belief, ". "];
        }
        let total = amount::sum(reaches);
        if total == amount::ONE {
            return prose![format!("{place}, {name} faces "), belief, ". "];
        }
        let ways = cases.iter().zip(reaches).map(|(case, reach)| prose![names.math(reach), format!(" through {case}")]);
        let ways = Line::series(ways, "and");
        prose![
            format!("{place}, {name} is reached with probability "),
            ways,
            ". Dividing by the total, ",
            names.math(&total),
            ", Bayes' rule gives ",
            belief,
            ". "
        ]
    }

    /// `places` says where the choice is made, unless the sentence on beliefs has done so.
    fn choice(&self, set: usize, places: Option<&String>, values: &[Value], mix: &[Value], names: &Names) -> Line {
        let actions = self.tree().actions(set);
        let name = self.game.mover(set);
        let played: Vec<_> = mix.iter().positions(|odds| !amount::is_zero(odds)).collect();
        let level = &values[played[0]];
        let opening =
            places.map_or(format!("Then {name} expects "), |places| format!("{}, {name} gets ", capitalised(places)));
        let entry = |action: usize| prose![names.math(&values[action]), format!(" from {}", actions[action])];
        let entries = match actions.len() {
            ..=MOST_VALUES => Line::series((0..actions.len()).map(entry), "and"),
            _ => prose![entry(played[0]), " and no more from any other action"],
        };
        let action = &actions[played[0]];
        let verdict = match played.len() {
            1 if values.iter().filter(|value| *value == level).count() > 1 => {
                format!(", and breaks the tie for {action}.")
            }
            1 => format!(", so plays {action}."),
            _ => ", so is willing to mix.".into(),
        };
        prose![opening, entries, verdict]
    }

    fn candidate(&self, game: &Signalling, candidate: &Candidate) -> Line {
        let tree = self.tree();
        let types = tree.labels(0);
        let messages = tree.labels(game.types[0]);
        let receiver = &tree.players[game.receiver];
        let reply = |message: usize, reply: usize| game.replies[message].map_or("", |set| &tree.actions(set)[reply]);
        let sent = || {
            types
                .iter()
                .zip(&candidate.messages)
                .map(|(kind, &message)| format!("{kind} sends {}", messages[message]))
                .join(", ")
        };
        let title = match candidate.messages.iter().all_equal_value() {
            Ok(&message) => format!("Pooling on {}.", messages[message]),
            Err(_) if candidate.messages.iter().all_unique() => format!("Separating: {}.", sent()),
            Err(_) => format!("Partly pooling: {}.", sent()),
        };
        let answer = |(message, replies): &(usize, Vec<usize>)| {
            format!("{} with {}", messages[*message], replies.iter().map(|&it| reply(*message, it)).join(" or "))
        };
        let answers: Vec<_> = candidate.replies.iter().map(answer).collect();
        let answers = if answers.is_empty() {
            String::new()
        } else {
            format!(" By Bayes' rule, {receiver} answers {}.", series(&answers, "and", usize::MAX))
        };
        let names = Names::new(&self.unknowns.space);
        let fate: Line = match &candidate.fate {
            Fate::Holds(pieces) => {
                let numbers: Vec<_> = pieces.iter().map(|place| place + 1).collect();
                format!("It holds: in equilibrium {}, no type gains by another message.", series(&numbers, "or", 6))
                    .into()
            }
            Fate::Deviates { sender_type, message, least, instead_of } => {
                let bound = if candidate.messages.contains(message) || game.replies[*message].is_none() {
                    ""
                } else {
                    "at least "
                };
                let switch =
                    format!("It fails: type {} would send {} and get {bound}", types[*sender_type], messages[*message]);
                prose![switch, names.math(least), " instead of ", names.math(instead_of), "."]
            }
            Fate::Tempts { message, types: tempted } => {
                let cases: Vec<_> = tempted
                    .iter()
                    .map(|&(it, kind)| format!("{} tempts type {}", reply(*message, it), types[kind]))
                    .collect();
                let cases = series(&cases, "and", usize::MAX);
                format!("No pure reply to {} sustains it, whatever the belief: {cases}.", messages[*message]).into()
            }
            Fate::Fails => "No choice among equally good pure replies keeps every type from deviating.".into(),
        };
        prose![title, answers, " ", fate]
    }
}

/// What is played in a table.
fn outcome(strategies: &[Vec<String>; 2], played: Option<[usize; 2]>, payoffs: Line) -> Line {
    let played = played.map_or("a mixed equilibrium".into(), |[row, column]| {
        format!("the equilibrium ({}, {})", strategies[0][row], strategies[1][column])
    });
    prose![format!("They play {played}, which is worth "), payoffs, "."]
}

fn matrix(
    players: [usize; 2],
    strategies: &[Vec<String>; 2],
    cells: &[Vec<Value>],
    played: Option<[usize; 2]>,
    names: &Names,
) -> Table {
    let rows: Vec<_> = cells.chunks(strategies[1].len()).collect();
    let is_best = |own: &Value, rivals: Vec<&Value>| {
        rivals
            .iter()
            .map(|rival| amount::subtract(own, rival))
            .all(|lead| amount::is_known(&lead) && lead >= amount::ZERO)
    };
    let header = std::iter::once(String::new()).chain(strategies[1].iter().cloned());
    let mut table = Table::new(header).aligned([Align::Left, Align::Comma]).keyed(1);
    for (row, label) in strategies[0].iter().enumerate() {
        let cell = |(column, payoffs): (usize, &Vec<Value>)| {
            let entry = |(player, payoff): (usize, &Value)| {
                let starred = player == players[0]
                    && is_best(payoff, rows.iter().map(|cells| &cells[column][player]).collect())
                    || player == players[1] && is_best(payoff, rows[row].iter().map(|cell| &cell[player]).collect());
                if starred { Inline::Starred(names.text(payoff)).into() } else { names.math(payoff) }
            };
            Cell::new(Line::join(payoffs.iter().enumerate().map(entry), ", "), played == Some([row, column]))
        };
        table.row(std::iter::once(Cell::from(label)).chain(rows[row].iter().enumerate().map(cell)));
    }
    table
}
