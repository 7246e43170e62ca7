//! `analyze`: iterated dominance by cases. The other parts of an analysis need numbers.

use super::{Preamble, When, alternatives};
use crate::diagnostic::{ErrorKind, Result};
use crate::limits::{Budget, Stop};
use crate::region::Region;
use crate::strategic::finite::engine::Game;
use crate::strategic::finite::engine::dominance::Dominance;
use crate::strategic::symbolic::engine::{Elimination, Model};

/// The work allowed for one kind of elimination.
const QUOTA: u64 = 5 * Budget::SECOND;

/// Each course that an elimination can take, with the alternative conditions under which it does.
pub type Courses = Vec<(Vec<When>, Elimination)>;

#[derive(Debug, Clone)]
pub struct Analysis {
    pub preamble: Preamble,
    /// `None` where a mixture may dominate, or the cases are too many.
    pub eliminations: Vec<(Dominance, Option<Courses>)>,
}

pub fn analyze(game: &Game, budget: &Budget) -> Result<Analysis> {
    let mut analysis = Analysis { preamble: Preamble::of(game), eliminations: Vec::new() };
    let result = Model::new(game, budget).and_then(|model| {
        analysis.preamble.note(&model);
        for kind in Dominance::ALL {
            let courses = match courses(&model.fork(&budget.with_quota(QUOTA)), kind) {
                Err(error) if error.kind() == ErrorKind::Unsupported || error.stop() == Some(Stop::Quota) => None,
                courses => Some(courses?),
            };
            analysis.eliminations.push((kind, courses));
        }
        Ok(())
    });
    analysis.preamble.absorb(result)?;
    Ok(analysis)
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
    let written = |(regions, course)| Ok((alternatives(model, &model.space.simplify(regions)?), course));
    groups.into_iter().map(written).collect()
}
