//! Why a way to play is no subgame-perfect outcome.

use itertools::Itertools;

use super::Examination;
use crate::algebra::{RatFn, Real, Relation, Var};
use crate::diagnostic::{ErrorKind, Result};
use crate::document::{Line, typed};
use crate::extensive::stages::engine::{Entry, LeftOut, Objective, Piece, Subgame, graph};
use crate::marking::{Finding, sentence};
use crate::region::{Case, Region, compare};
use crate::sort::Sort;
use crate::strategic::claims::phrases::with_symbols;

/// A mover's payoff on the path, and the least that she gets from another action.
struct Deviation {
    current: RatFn,
    payoff: RatFn,
    /// Her variables with their values.
    action: Line,
    /// The values alone.
    values: Vec<String>,
}

impl Examination<'_, '_> {
    /// Why a way to play, with the real actions of `point`, is no outcome. The latest slip is named.
    pub(super) fn refutation(&self, entries: &[Entry], point: &[Real], outcomes: &[Piece]) -> Result<Finding> {
        let game = self.solved.game;
        let space = self.space();
        let pins = |count: usize| self.pins(point, 0..count);
        let holds = |gap: &LeftOut| gap.history == entries && gap.regions.iter().any(|it| space.contains(it, point));
        if self.solved.left_out.iter().any(holds) {
            let reason = "some payoff has no value on this path, so it is left out of the game.";
            return Ok(Finding::wrong(with_symbols(space, point, reason), "Check that every payoff has a value."));
        }
        let is_passed =
            |subgame: &&Subgame| entries.starts_with(&subgame.history) && space.contains(&subgame.reached, point);
        let mut passed: Vec<&Subgame> = self.solved.subgames.iter().filter(is_passed).collect();
        passed.order_by_key(|subgame| subgame.stage);
        for &subgame in passed.iter().rev().filter(|subgame| subgame.stage > 0) {
            let places = game.stages[subgame.stage].variables.clone();
            let plays: Vec<Piece> = subgame.plays.iter().map(|play| graph(game, play.clone(), places.start)).collect();
            if plays.iter().any(|play| entries.starts_with(&play.value) && space.contains(&play.region, point)) {
                continue;
            }
            let Some(better) = self.example(&plays, &pins(game.unknown(places.start)), places.start)? else { continue };
            let reason = sentence!(
                "after {history}, stage {stage} cannot be played as {claimed}. An equilibrium from there on has {better}.",
                history = self.describe(&entries[..places.start], 0, point),
                stage = subgame.stage + 1,
                claimed = self.describe(&entries[..places.end], places.start, point),
                better,
            );
            let hint =
                sentence!("Look again at stage {stage}, given the actions before it.", stage = subgame.stage + 1);
            return self.with_deviation(
                Finding::wrong(with_symbols(space, point, reason), hint),
                &[subgame],
                entries,
                point,
            );
        }
        // Where ties matter, the later stages can each be right and still not fit together.
        let has_ties = self.solved.subgames.iter().flat_map(|subgame| &subgame.objectives).any(|own| own.is_tied);
        let movers = game.movers(0);
        let reason = match self.example(outcomes, &pins(space.symbol_count()), 0)? {
            None => "the game has no subgame-perfect equilibrium in pure strategies.".into(),
            Some(right) if !has_ties && entries[0] != Entry::Skipped => sentence!(
                "once the later play is foreseen, {mover} can do better than {claimed}. A subgame-perfect path is {right}.",
                mover = Line::series(movers.iter().map(|&player| game.players[player].name.as_str()), "or"),
                claimed = self.describe(&entries[..game.stages[0].variables.end], 0, point),
                right,
            ),
            Some(right) => sentence!(
                "someone who foresees the later play gains by leaving this path. A subgame-perfect path is {right}.",
                right
            ),
        };
        let hint = "Put each later stage's play into the earlier movers' payoffs before you maximise them.";
        self.with_deviation(Finding::wrong(with_symbols(space, point, reason), hint), &passed, entries, point)
    }

    /// Equations that hold some unknowns at their values in a point.
    fn pins(&self, point: &[Real], unknowns: impl Iterator<Item = Var>) -> Region {
        let pin = |var: Var| Some(compare(&RatFn::var(var), Relation::Eq, &self.space().coordinate(&point[var])?));
        unknowns.filter_map(pin).collect()
    }

    /// Adds the latest mover in the subgames who surely gains by leaving the path, if one is found.
    fn with_deviation(
        &self,
        finding: Finding,
        subgames: &[&Subgame],
        entries: &[Entry],
        point: &[Real],
    ) -> Result<Finding> {
        for subgame in subgames.iter().rev() {
            for objective in &subgame.objectives {
                let found = match self.deviation(subgame, objective, entries, point) {
                    Err(error) if error.kind() == ErrorKind::Unsupported => None,
                    found => found?,
                };
                let Some(Deviation { current, payoff, action, values }) = found else { continue };
                let space = self.space();
                let sentence = sentence!(
                    "{name} gets {had} on this path, but {bound}{has} from {action}.",
                    name = self.solved.game.players[objective.player].name,
                    had = typed(space.formula(&current)),
                    bound = if objective.is_tied { "at least " } else { "" },
                    has = typed(space.formula(&payoff)),
                    action,
                );
                let gain = space.formula(&(&payoff - &current));
                return Ok(finding.noting(sentence).with_deviation(objective.player, values.join(", "), gain));
            }
        }
        Ok(finding)
    }

    /// A choice that pays more than the path however later ties are broken. A best one is preferred.
    fn deviation(
        &self,
        subgame: &Subgame,
        objective: &Objective,
        entries: &[Entry],
        point: &[Real],
    ) -> Result<Option<Deviation>> {
        let game = self.solved.game;
        let space = self.space();
        let places = game.stages[subgame.stage].variables.clone();
        let is_own = |place: usize| places.contains(&place) && game.variables[place].player == objective.player;
        if !places.clone().zip(&objective.entries).all(|(place, entry)| is_own(place) || entries[place] == *entry) {
            return Ok(None);
        }
        let played = Case { region: self.pins(point, 0..point.len()), value: entries.to_vec() };
        let cells = self.own.evaluator().cells(space, &game.players[objective.player].payoff, &played)?;
        let [cell] = &cells[..] else { return Ok(None) };
        let Some(current) = space.exactly_at(&cell.value, point)? else { return Ok(None) };

        let held = (0..places.end).filter(|&place| game.variables[place].is_real() && !is_own(place));
        let held = (0..space.symbol_count()).chain(held.map(|place| game.unknown(place)));
        let allowed = self.pins(point, held).intersect(&subgame.allowed(game, &is_own));
        let everywhere = Region::default();
        let preferred = objective.peak.iter().flat_map(|peak| &peak.best).chain([&everywhere]);
        for (best, cell) in preferred.cartesian_product(&objective.payoff) {
            let gains = compare(&cell.value, Relation::Gt, &current);
            let region = allowed.intersect(best).intersect(&cell.region).and(&gains);
            let Some(better) = space.simple_point(&region)? else { continue };
            let Some(payoff) = space.exactly_at(&cell.value, &better)? else { continue };
            let mut own = vec![Entry::Skipped; places.end];
            places
                .clone()
                .filter(|&place| is_own(place))
                .for_each(|place| own[place] = objective.entries[place - places.start].clone());
            let value = |entry: &Entry| match entry {
                Entry::Skipped => None,
                Entry::Listed(value) => Some(value.to_string()),
                Entry::Real(unknown) => Some(space.show(&space.value_at(unknown, &better)?)),
            };
            let values = own.iter().filter_map(value).collect();
            return Ok(Some(Deviation { current, payoff, action: self.describe(&own, places.start, &better), values }));
        }
        Ok(None)
    }

    /// The entries from a place on, at some point of the pieces within a region.
    fn example(&self, pieces: &[Piece], within: &Region, from: usize) -> Result<Option<Line>> {
        for piece in pieces {
            if let Some(point) = self.space().simple_point(&piece.region.intersect(within))? {
                return Ok(Some(self.describe(&piece.value, from, &point)));
            }
        }
        Ok(None)
    }
}
