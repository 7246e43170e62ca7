//! The claim that some equilibrium takes a path.

use std::collections::VecDeque;

use super::TreeJudge;
use super::naming::{Named, named};
use super::profiles::example;
use super::reading::{Reader, find, find_label, wording};
use crate::diagnostic::{Error, Result};
use crate::document::{Line, prose, tuple};
use crate::extensive::engine::Unknowns;
use crate::extensive::engine::induction::Induction;
use crate::extensive::engine::ranking::{Detour, Ranking};
use crate::extensive::render::words::Names;
use crate::formula::Text;
use crate::input::toml::Item;
use crate::limits::Budget;
use crate::marking::{Finding, Verdict};
use crate::region::Case;
use crate::sort::Sort;
use crate::strategic::claims::entries;

/// The longest text that is cut into moves.
const MOST_RUN_TOGETHER: usize = 400;

impl TreeJudge<'_> {
    pub(super) fn path(&self, item: &Item, budget: &Budget) -> Result<Finding> {
        let game = self.game;
        let unknowns = Unknowns::new(&game.cases, false, false, budget)?;
        let (leaf, goes_on) = Reader { game, unknowns: &unknowns }.path(item)?;
        if goes_on {
            return Ok(Finding::open(Verdict::Wrong, format!("The game ends after {}.", game.history(leaf))));
        }
        if !game.tree.is_leaf(leaf) {
            return Ok(Finding::open(Verdict::Wrong, "This history stops before the game ends."));
        }
        let test = |induction: &Induction| {
            let mut ranking = Ranking::new(induction);
            let Some(detour) = ranking.objection_to(leaf)? else { return Ok(None) };
            Ok(Some((detour, induction.barren, ranking.outcome(0, false)?.map(|outcome| outcome.leaves))))
        };
        for tree in &game.cases {
            for Case { region, value } in Induction::by_cases(tree, &unknowns, &test)? {
                let Some((detour, barren, sample)) = value else { continue };
                let reason = match (barren, sample) {
                    (Some(root), _) => format!(" There is none, because {} has none.", game.subgame(root)).into(),
                    (_, Some(leaves)) if detour.better.is_none() => {
                        format!(" One ends in {}.", game.paths(&leaves)).into()
                    }
                    _ => self.detour(&detour, &Names::new(&unknowns.space)),
                };
                let opening = "No subgame-perfect equilibrium in pure strategies takes this path for certain.";
                let reason = prose![opening, reason, example(&unknowns, &region)?];
                let finding = Finding::wrong(reason, "Work back from the last moves.");
                let Some((set, action, gain)) = detour.better.filter(|_| barren.is_none()) else { return Ok(finding) };
                let gain = Names::new(&unknowns.space).text(&gain);
                return Ok(finding.with_deviation(tree.mover(set), &tree.actions(set)[action], gain));
            }
        }
        Ok(Finding::correct("A subgame-perfect equilibrium in pure strategies takes this path."))
    }

    fn detour(&self, detour: &Detour, names: &Names) -> Line {
        let game = self.game;
        let setting =
            if detour.root == 0 { "At the start".into() } else { format!("In {}", game.subgame(detour.root)) };
        let Some((set, action, gain)) = &detour.better else { return Line::default() };
        let action = &game.tree.actions(*set)[*action];
        prose![
            format!(" {setting}, {} gains at least ", game.mover(*set)),
            names.math(gain),
            format!(" by playing {action}.")
        ]
    }
}

impl Reader<'_> {
    /// The node that a history leads to, and whether it goes on past the end of the game.
    fn path(&self, item: &Item) -> Result<(usize, bool)> {
        let tree = &*self.game.tree;
        let starts_with_label =
            entries(item).first().is_some_and(|first| find(tree.labels(0), &wording(first)).is_some());
        let mut steps: VecDeque<_> = match named(item).filter(|_| !starts_with_label) {
            Some(moves) => self.in_order_of_play(moves).into_iter().map(|(name, entry)| (Some(name), entry)).collect(),
            None => entries(item).into_iter().map(|entry| (None, entry)).collect(),
        };
        let mut node = 0;
        while let Some((name, entry)) = steps.pop_front() {
            if tree.is_leaf(node) {
                return Ok((node, true));
            }
            name.map_or(Ok(()), |name| self.require_mover(&name, node))?;
            let labels = tree.labels(node);
            let unknown = match find_label(labels, &entry, "a move at that point") {
                Ok(action) => {
                    node = tree.child(node, action);
                    continue;
                }
                Err(error) => error,
            };
            // The parts of a tuple may be listed one by one, and the moves of a round in brackets.
            let others = labels[0].matches(", ").count().min(steps.len());
            let parts = [&entry].into_iter().chain(steps.range(..others).map(|step| &step.1));
            if let Some(action) = find(labels, &tuple(parts.map(wording))) {
                steps.drain(..others);
                node = tree.child(node, action);
            } else if let parts @ [_, _, ..] = &entries(&entry)[..] {
                parts.iter().rev().for_each(|part| steps.push_front((None, part.clone())));
            } else {
                node = self.run_together(node, &wording(&entry))?.ok_or(unknown)?;
            }
        }
        Ok((node, false))
    }

    fn variable(&self, name: &Text) -> Option<usize> {
        let variables: Vec<_> = self.game.variables.iter().map(|(variable, _)| variable.clone()).collect();
        find(&variables, name.as_str().trim())
    }

    fn in_order_of_play(&self, mut moves: Named) -> Named {
        if self.game.round.is_none() && moves.iter().all(|(name, _)| self.variable(name).is_some()) {
            moves.order_by_key(|(name, _)| self.variable(name));
        }
        moves
    }

    /// A move may be named by its variable or by its mover.
    fn require_mover(&self, name: &Text, node: usize) -> Result<()> {
        let tree = &self.game.tree;
        let mover = tree.set_at(node).map(|set| tree.mover(set));
        let is_chance = ["chance", "nature", "type"].contains(&&*name.as_str().to_lowercase());
        let owner = self.variable(name).map(|place| self.game.variables[place].1);
        let owner = owner.or_else(|| self.cast().player(name.as_str()).map(Some)).or(is_chance.then_some(None));
        if owner == Some(mover) {
            return Ok(());
        }
        let mover = mover.map_or("chance", |player| &tree.players[player]);
        Err(Error::input(format!("{mover} moves at that point, and `{}` names no move of theirs", name.as_str()))
            .at(name.span()))
    }

    /// Where moves lead that have only spaces, arrows or nothing between them, if they can be cut in just one way.
    fn run_together(&self, start: usize, written: &str) -> Result<Option<usize>> {
        let tree = &self.game.tree;
        let text = ["->", "→", " then "].iter().fold(written.to_lowercase(), |text, gap| text.replace(gap, " "));
        let mut pending = vec![(start, text.trim())];
        let mut ends = Vec::new();
        while let Some((node, rest)) = pending.pop().filter(|_| text.len() <= MOST_RUN_TOGETHER) {
            self.unknowns.space.budget().spend(20 * tree.labels(node).len() as u64)?;
            ends.extend(rest.is_empty().then_some(node));
            for (label, child) in tree.labels(node).iter().zip(tree.children(node)) {
                let after = rest.strip_prefix(&label.to_lowercase());
                // 11 is a number, and never two moves.
                let is_cut = |after: &&str| !after.starts_with(|c: char| c.is_ascii_digit() || "./".contains(c));
                pending.extend(after.filter(is_cut).map(|after| (child, after.trim_start())));
            }
        }
        Ok(if let [end] = ends[..] { (end != start).then_some(end) } else { None })
    }
}
