//! The outcomes with their payoffs, and where there are none.

use std::cmp::Reverse;

use super::{Choice, History, Play, Solution};
use crate::diagnostic::Result;
use crate::extensive::stages::engine::{Induction, Piece, graph};
use crate::formula::Formula;
use crate::region::{Case, Region};
use crate::sort::Sort;
use crate::strategic::real::engine::without;

#[derive(Debug, Clone)]
pub struct Outcome {
    /// An entry for every variable. It comes after conditions on the symbols alone.
    pub play: Play,
    pub payoffs: Vec<String>,
    /// The `[let]` names and their values.
    pub values: Vec<(String, String)>,
}

impl Solution {
    pub(super) fn add_outcomes(&mut self, induction: &Induction) -> Result<()> {
        let space = &induction.space;
        self.outcomes = Outcome::all(induction)?;
        if self.outcomes.is_empty() {
            self.restricted = induction.avoiding_borders()?.and_then(|it| Outcome::all(&it).ok()).unwrap_or_default();
            return self.add_unreached(induction);
        }
        let region = |piece: &Piece| graph(induction.game, piece.clone(), 0).region;
        let regions: Vec<Region> = induction.outcomes.iter().map(region).collect();
        if space.symbol_count() > 0
            && let Some(fruitful) = space.symbol_values(&regions)?
        {
            let barren = space.simplify(without(space, &induction.domain, &fruitful)?)?;
            self.barren = barren.iter().map(|region| space.clauses(region)).collect();
        }
        Ok(())
    }

    pub(super) fn add_unreached(&mut self, induction: &Induction) -> Result<()> {
        let space = &induction.space;
        let Some(first) = induction.subgames.last().filter(|last| last.stage == 0 && induction.failures.is_empty())
        else {
            return Ok(());
        };
        let [objective] = &first.objectives[..] else { return Ok(()) };
        let Some(peak) = &objective.peak else { return Ok(()) };
        for Case { region, value } in peak.unreached(space, &induction.game.free(&objective.entries, 0))? {
            self.unreached.push((space.clauses(&region), value.map(|bound| space.formula(&bound))));
        }
        Ok(())
    }
}

impl Outcome {
    pub(super) fn all(induction: &Induction) -> Result<Vec<Outcome>> {
        let mut pieces = induction.outcomes.clone();
        induction.space.sort_cases(&mut pieces)?;
        pieces.iter().map(|piece| Outcome::new(induction, piece)).collect()
    }

    fn new(induction: &Induction, piece: &Piece) -> Result<Outcome> {
        let game = induction.game;
        let space = &induction.space;
        let inside = space.within(&piece.region);
        let whole = Case { region: Region::default(), value: piece.value.clone() };
        let write = |formula: &Formula| -> Result<String> {
            let mut cases = induction.evaluator().cells(&inside, formula, &whole)?;
            cases.iter_mut().for_each(|case| case.value = inside.restricted(&case.value, &piece.region));
            cases.order_by_key(|case| Reverse(case.value.variables().len()));
            Ok(inside.piecewise(&inside.merge_formulas(cases)?)?)
        };
        let payoffs = game.players.iter().map(|player| write(&player.payoff)).collect::<Result<_>>()?;
        let mut values = Vec::new();
        for (name, formula) in game.scope.named_values().into_iter().filter(|named| named.1.as_constant().is_none()) {
            // A name may stand for a list or a label, or use a variable that is skipped.
            match write(&formula) {
                Ok(value) => values.push((name, value)),
                Err(error) if error.stop().is_some() => return Err(error),
                Err(_) => {}
            }
        }
        let on_symbols = piece.region.filter(|condition| !space.has_actions(&condition.poly));
        let bounds = piece.region.filter(|condition| space.has_actions(&condition.poly));
        let play = Play {
            after: History { listed: Vec::new(), when: space.clauses(&on_symbols) },
            first: 0,
            entries: piece
                .value
                .iter()
                .enumerate()
                .map(|(place, entry)| Choice::new(game, &inside, place, entry))
                .collect(),
            bounds: space.within(&on_symbols).clauses(&bounds),
        };
        Ok(Outcome { play, payoffs, values })
    }
}
