//! `analyze`: dominance by cases. The other parts of an analysis need numbers.

use itertools::Itertools;

use super::{Preamble, When, alternatives};
use crate::algebra::Relation;
use crate::diagnostic::{ErrorKind, Result};
use crate::limits::{Budget, Stop};
use crate::region::Region;
use crate::strategic::finite::engine::Game;
use crate::strategic::finite::engine::dominance::Dominance;
use crate::strategic::symbolic::engine::{Elimination, Model};

/// The work allowed for the pairs, and for each kind of elimination.
const QUOTA: u64 = 5 * Budget::SECOND;

/// The work allowed for shortening the conditions of one kind of elimination.
const MERGING: u64 = Budget::SECOND / 5;

/// An action that dominates another for some values of the symbols.
#[derive(Debug, Clone)]
pub struct Pair {
    pub player: usize,
    pub action: usize,
    pub over: usize,
    pub strict: Vec<When>,
    /// This includes `strict`.
    pub weak: Vec<When>,
    /// `weak` again, where this is shorter: where the action is never worse, and where the two always tie.
    pub weak_by_exception: Option<(Vec<When>, Vec<When>)>,
}

/// Each course that an elimination can take, with the alternative conditions under which it does.
pub type Courses = Vec<(Vec<When>, Elimination)>;

#[derive(Debug, Clone)]
pub struct Analysis {
    pub preamble: Preamble,
    /// `None` if they are out of reach.
    pub pairs: Option<Vec<Pair>>,
    /// `None` where a mixture may dominate, or the cases are too many.
    pub eliminations: Vec<(Dominance, Option<Courses>)>,
    /// Whether a document lists every case, however many there are.
    pub all_cases: bool,
}

pub fn analyze(game: &Game, all_cases: bool, budget: &Budget) -> Result<Analysis> {
    let mut analysis = Analysis { preamble: Preamble::of(game), pairs: None, eliminations: Vec::new(), all_cases };
    let result = Model::new(game, budget).and_then(|model| {
        analysis.preamble.note(&model);
        let allowed = || model.fork(&budget.with_quota(QUOTA));
        analysis.pairs = if_in_reach(pairs(&allowed()))?;
        for kind in Dominance::ALL {
            analysis.eliminations.push((kind, if_in_reach(courses(&allowed(), kind))?));
        }
        Ok(())
    });
    analysis.preamble.absorb(result)?;
    Ok(analysis)
}

fn if_in_reach<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Unsupported || error.stop() == Some(Stop::Quota) => Ok(None),
        result => result.map(Some),
    }
}

fn pairs(model: &Model) -> Result<Vec<Pair>> {
    let players = model.shape.len();
    let mut pairs = Vec::new();
    for player in 0..if model.symmetric { 1 } else { players } {
        for (action, over) in (0..model.shape[player]).cartesian_product(0..model.shape[player]) {
            if action != over {
                pairs.extend(pair(model, player, [action, over])?);
            }
        }
    }
    if model.symmetric {
        pairs = (0..players).cartesian_product(&pairs).map(|(player, pair)| Pair { player, ..pair.clone() }).collect();
    }
    Ok(pairs)
}

fn pair(model: &Model, player: usize, actions @ [action, over]: [usize; 2]) -> Result<Option<Pair>> {
    let never_worse = model.always(player, actions, Relation::Ge)?;
    if never_worse.is_empty() {
        return Ok(None);
    }
    let tied = model.always(player, actions, Relation::Eq)?;
    let parts = never_worse.iter().map(|region| model.space.subtract(region, &tied));
    let weak = model.space.simplify(parts.collect::<Result<Vec<_>, _>>()?.concat())?;
    if weak.is_empty() {
        return Ok(None);
    }
    let strict = model.always(player, actions, Relation::Gt)?;
    let is_shorter = weak.len() > never_worse.len();
    let [never_worse, tied, weak, strict] =
        [never_worse, tied, weak, strict].map(|regions| alternatives(model, &regions));
    Ok(Some(Pair { player, action, over, strict, weak, weak_by_exception: is_shorter.then_some((never_worse, tied)) }))
}

fn courses(model: &Model, kind: Dominance) -> Result<Courses> {
    let mut groups: Vec<(Vec<Region>, Elimination)> = Vec::new();
    for case in model.eliminations(kind)? {
        model.budget().spend(10 * groups.len() as u64)?;
        match groups.iter_mut().find(|(_, known)| *known == case.value) {
            Some((regions, _)) => regions.push(case.region),
            None => groups.push((vec![case.region], case.value)),
        }
    }
    let brief = model.space.with_budget(&model.budget().with_quota(MERGING));
    let written = |(regions, course): (Vec<Region>, _)| {
        let merged = match brief.simplify(regions.clone()) {
            Err(Stop::Quota) => model.budget().spend(0).map(|()| regions),
            merged => merged,
        };
        Ok((alternatives(model, &merged?), course))
    };
    groups.into_iter().map(written).collect()
}
