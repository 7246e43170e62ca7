//! One equilibrium in words: the strategies, the beliefs and what it is called.

use itertools::Itertools;

use super::words::Names;
use crate::algebra::Relation;
use crate::document::{Document, Line, capitalised, math, prose, series, strong};
use crate::extensive::engine::pieces::Piece;
use crate::extensive::engine::signalling::{Objection, Pattern};
use crate::extensive::engine::{Profile, Role, amount};
use crate::extensive::report::Solution;
use crate::formula::Value;
use crate::region::{Case, Clause};
use crate::strategic::preamble::proviso;

/// A strategy of more sets names its usual action once, and one with more exceptions is left to the JSON.
const MOST_SPELT_OUT: usize = 6;
const MOST_EXCEPTIONS: usize = 24;

impl Solution {
    pub(super) fn describe(&self, place: usize, is_numbered: bool, document: &mut Document) {
        let tree = self.tree();
        let piece = &self.pieces[place];
        let names = Names::of_piece(&self.unknowns.space, tree, piece);
        let mut clauses = names.clauses(&piece.region);
        let beliefs = self.beliefs(place, &names, &mut clauses);
        let pattern = self.signalling.as_ref().map(|game| match game.pattern(tree, &piece.profile) {
            Pattern::Pooling(message) => format!("pooling on {}", tree.labels(game.types[0])[message]),
            Pattern::Babbling => "pooling".into(),
            Pattern::Separating => "separating".into(),
            Pattern::Hybrid => "hybrid".into(),
        });
        let pattern = pattern.map(|pattern| format!(", {pattern}")).unwrap_or_default();
        let word = if clauses.iter().any(|it| self.is_on_symbols(it)) { ", if " } else { ", for " };
        if is_numbered || !pattern.is_empty() || !clauses.is_empty() {
            let title = if is_numbered { format!("Equilibrium {}", place + 1) } else { "The equilibrium".into() };
            document.paragraph(prose![strong(title), pattern, proviso(word, &clauses), ":"]);
        }
        let lines = self.strategies(&piece.profile, &names).into_iter().chain(beliefs);
        let criterion = self.objections.get(place).map(|objections| self.criterion(piece, objections, &names));
        document.bullets(lines.chain(self.results(piece, &names)).chain(criterion));
    }

    fn is_on_symbols(&self, clause: &Clause) -> bool {
        let is_symbol = |word: &str| self.tree().symbols.names.iter().any(|symbol| symbol == word);
        clause.subject.split(|c: char| !c.is_alphanumeric() && c != '_').any(is_symbol)
    }

    pub(super) fn strategies(&self, profile: &Profile, names: &Names) -> Vec<Line> {
        let tree = self.tree();
        let strategy = |player: usize| {
            let name = &tree.players[player];
            let sets: Vec<_> = tree.sets_of(player).filter(|&set| tree.actions(set).len() > 1).collect();
            let sure = |set: usize| profile.action(set).map(|action| &tree.actions(set)[action]);
            let counts = sets.iter().filter_map(|&set| sure(set)).counts();
            let usual = counts.into_iter().max_by_key(|&(label, count)| (count, label));
            let is_usual = |count: usize| count == sets.len() && count > 1 || sets.len() > MOST_SPELT_OUT && count > 2;
            let usual = usual.filter(|&(_, count)| is_usual(count)).map(|(label, _)| label);
            let exceptions: Vec<_> =
                sets.iter().copied().filter(|&set| usual.is_none() || sure(set) != usual).collect();
            Some(match usual {
                _ if sets.is_empty() => return None,
                Some(usual) if exceptions.is_empty() => format!("{name} always plays {usual}.").into(),
                _ if exceptions.len() > MOST_EXCEPTIONS => {
                    format!("{name}'s strategy covers {} information sets; the JSON and CSV forms give it.", sets.len())
                        .into()
                }
                _ => {
                    let rest = usual.map(|usual| Line::from(format!("{usual} everywhere else")));
                    let entries = self.entries(profile, &exceptions, names, sets.len() == 1).into_iter().chain(rest);
                    prose![format!("{name} plays "), Line::join(entries, "; "), "."]
                }
            })
        };
        (0..tree.players.len()).filter_map(strategy).collect()
    }

    /// What is played at these sets, with those that have the same play together.
    fn entries(&self, profile: &Profile, sets: &[usize], names: &Names, is_only_set: bool) -> Vec<Line> {
        let mut entries: Vec<(Line, Vec<String>)> = Vec::new();
        for &set in sets {
            let play = names.lottery(self.tree().actions(set), &profile.mix(self.tree(), set));
            let place = self.game.place(set);
            match entries.iter_mut().find(|(other, _)| *other == play) {
                Some((_, places)) => places.push(place),
                None if is_only_set && place.starts_with("at ") => return vec![play],
                None => entries.push((play, vec![place])),
            }
        }
        entries.into_iter().map(|(play, places)| prose![play, " ", series(&places, "and", usize::MAX)]).collect()
    }

    fn results(&self, piece: &Piece, names: &Names) -> Vec<Line> {
        let tree = self.tree();
        let leaves = piece.profile.leaves(tree, 0);
        let payoffs = names.payoffs(&piece.payoffs);
        let mut lines = vec![match leaves[..] {
            [(leaf, _)] if leaf > 0 => {
                prose![format!("The path is {}, with payoffs ", self.game.history(leaf)), payoffs, "."]
            }
            _ => prose!["The expected payoffs are ", payoffs, "."],
        }];
        for (player, types) in
            self.payoffs_by_type(piece).into_iter().filter(|(_, types)| types.len() <= MOST_EXCEPTIONS)
        {
            let entries = types.iter().map(|(label, payoff)| prose![names.math(payoff), format!(" as type {label}")]);
            lines.push(prose![format!("{} expects ", tree.players[player]), Line::series(entries, "and"), "."]);
        }
        lines
    }

    /// Whether play from the root of its smallest subgame may reach a set.
    fn is_reached(&self, profile: &Profile, set: usize) -> bool {
        let tree = self.tree();
        let is_possible = |(above, action): (usize, usize)| match tree.role(above) {
            Role::Decision(earlier) => !amount::is_zero(&profile.probability(earlier, action)),
            Role::Chance(odds) | Role::Leaf(odds) => !amount::is_zero(&odds[action]),
        };
        let way = |node| tree.ancestors(node).take_while_inclusive(|&(above, _)| !tree.starts_subgame(above));
        tree.members(set).any(|node| way(node).all(is_possible))
    }

    /// A line for each set of several nodes. The clauses that a line words are taken out.
    fn beliefs(&self, place: usize, names: &Names, clauses: &mut Vec<Clause>) -> Vec<Line> {
        let piece = &self.pieces[place];
        let sets = piece.beliefs.iter().enumerate().filter(|(_, beliefs)| beliefs.len() > 1);
        let line = |(set, beliefs): (usize, &Vec<Value>)| {
            let cases = self.game.case_names(set);
            let (name, place) = (self.game.mover(set), capitalised(&self.game.place(set)));
            let belief = match beliefs.iter().position(|belief| *belief == amount::ONE) {
                Some(sure) => format!("is sure of {}", cases[sure]).into(),
                None => prose!["believes in ", names.lottery(&cases, beliefs)],
            };
            if self.is_reached(&piece.profile, set) {
                return prose![format!("{place}, {name} "), belief, ", by Bayes' rule."];
            }
            let is_free = matches!(&beliefs[..], [Value::Symbolic(first), _] if first.variables().len() == 1);
            let range = is_free.then(|| belief_range(&names.text(&beliefs[0]), &cases[0], clauses)).flatten();
            match range {
                Some(range) => prose![format!("{place}, which is off the path, {name} may hold "), range, "."],
                None => prose![format!("{place}, which is off the path, {name} "), belief, "."],
            }
        };
        let mut lines: Vec<_> = sets.take(MOST_EXCEPTIONS + 1).map(line).collect();
        if let Some(last) = lines.get_mut(MOST_EXCEPTIONS) {
            *last = "The JSON form gives the other beliefs.".into();
        }
        lines
    }

    fn criterion(&self, piece: &Piece, objections: &[Case<Objection>], names: &Names) -> Line {
        let tree = self.tree();
        let Some(game) = &self.signalling else { return Line::default() };
        if !game.has_unsent(tree, &piece.profile) {
            let sender = &tree.players[game.sender];
            return format!("No action of {sender} is off the path, so it passes the intuitive criterion.").into();
        }
        if objections.is_empty() {
            return "It passes the intuitive criterion.".into();
        }
        let reason = |case: &Case<Objection>| {
            let kind = &tree.labels(0)[case.value.sender_type];
            let message = &tree.labels(game.types[0])[case.value.message];
            prose![proviso(" if ", &names.clauses(&case.region)), format!(": type {kind} gains by {message}")]
        };
        let receiver = &tree.players[game.receiver];
        let is_total = objections.iter().any(|case| case.region.is_everything());
        prose![
            "It fails the intuitive criterion",
            Line::join(objections.iter().map(reason), "; and"),
            format!(", once {receiver} rules out the types that could only lose by it."),
            if is_total { "" } else { " In any other case it passes." }
        ]
    }
}

/// "any belief in t1 of at most 2/3", if the clauses only put closed bounds on the belief. They are then taken out.
fn belief_range(belief: &str, case: &str, clauses: &mut Vec<Clause>) -> Option<Line> {
    let (own, others): (Vec<_>, Vec<_>) = clauses.iter().cloned().partition(|it| it.to_string().contains(belief));
    let bound =
        |relation| own.iter().find(|it| it.subject == belief && it.relation == relation).map(|it| it.bound.as_str());
    let (low, high) = (bound(Relation::Ge)?, bound(Relation::Le)?);
    if own.len() != 2 {
        return None;
    }
    *clauses = others;
    Some(match (low, high) {
        ("0", "1") => "any belief".into(),
        ("0", _) => prose![format!("any belief in {case} of at most "), math(high)],
        (_, "1") => prose![format!("any belief in {case} of at least "), math(low)],
        _ => prose![format!("any belief in {case} from "), math(low), " to ", math(high)],
    })
}
