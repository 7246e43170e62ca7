//! Two players who move in turn.
//!
//! The follower may break ties in any way. So an outcome is subgame perfect when the follower's action is a best
//! response, and every other action of the leader has a best response that pays the leader no more.

use super::equilibria::intersect;
use super::maximum::too_curved;
use super::response::slices;
use super::{Best, Model, Response, graph, maximize};
use crate::algebra::{RatFn, Relation};
use crate::diagnostic::Result;
use crate::region::{Case, Region, Space, compare};

#[derive(Debug, Clone)]
pub struct Sequential {
    /// Every subgame-perfect outcome, as tidy regions.
    pub outcomes: Vec<Region>,
    /// The leader's payoff from each action, if the follower breaks ties against the leader.
    pub assured: Vec<Case<RatFn>>,
    /// The best of those, by cases of the symbols.
    pub best: Vec<Case<Best>>,
    /// Whether in some outcome the follower has another best response.
    pub ties_matter: bool,
}

/// `responses` are the follower's. Where one is missing there is no subgame-perfect equilibrium.
pub fn sequential(model: &Model, leader: usize, responses: &[Case<Response>]) -> Result<Sequential> {
    let game = model.game;
    let space = &model.space;
    let own = game.action(leader);
    let reply = game.action(1 - leader);
    let replies = graph(responses, reply);
    let unanswered = responses.iter().filter(|case| case.value.set().is_empty());
    let unanswered: Vec<Region> = unanswered.map(|case| case.region.intersect(&game.allowed(leader))).collect();
    let unanswered = space.symbol_values(&unanswered)?.ok_or_else(too_curved)?;

    let worst = worst_replies(model, leader, &replies)?;
    let assured_where = |keep: fn(&Best) -> bool| -> Vec<Case<RatFn>> {
        let cases = worst.iter().filter(|case| keep(&case.value));
        cases.filter_map(|case| Some(Case { region: case.region.clone(), value: -case.value.value()? })).collect()
    };
    let assured = space.merge(assured_where(|_| true), |a, b| (a == b).then(Region::default))?;
    let mut best = Vec::new();
    for start in &model.domain {
        for region in space.subtract(start, &unanswered)? {
            best.extend(maximize(space, &region, &assured, own)?);
        }
    }

    let tied: Vec<_> = responses.iter().filter(|case| case.value.single().is_none()).cloned().collect();
    let tied = graph(&tied, reply);
    let payoff = &model.payoffs[leader];
    let mut good_enough = Vec::new();
    for Case { region, value } in &best {
        good_enough.extend(slices(region, value.set(), own));
        for tie in tied.iter().filter(|_| !matches!(value, Best::Unbounded(_))) {
            good_enough.extend(above(payoff, &region.intersect(tie), Relation::Ge, value.value()));
        }
    }
    // If the follower's best responses to some action form an open set, the leader's payoff from them may have an
    // infimum that none attains. That action then always pays more than the infimum, so an outcome must do so too.
    let mut beyond_bounds = Vec::new();
    let bounds = assured_where(|worst| worst.set().is_empty());
    for Case { region, value } in maximize(space, &Region::default(), &bounds, own)? {
        let reached = value.value().filter(|_| !value.set().is_empty());
        beyond_bounds.extend(above(payoff, &region, Relation::Gt, reached));
    }

    let mut outcomes = Vec::new();
    intersect(space, &game.feasible(None), &[replies, good_enough, beyond_bounds], &mut outcomes)?;
    let outcomes = space.simplify(outcomes)?;
    Ok(Sequential { ties_matter: meet(space, &outcomes, &tied)?, outcomes, assured, best })
}

/// For each action of the leader, the best responses that pay the leader least, found by maximising the negated payoff.
fn worst_replies(model: &Model, leader: usize, replies: &[Region]) -> Result<Vec<Case<Best>>> {
    let allowed = model.game.allowed(leader);
    let mut losses = Vec::new();
    for (cell, reply) in model.payoffs[leader].iter().flat_map(|cell| replies.iter().map(move |reply| (cell, reply))) {
        let region = cell.region.intersect(reply);
        if !model.space.is_empty(&region.intersect(&allowed))? {
            losses.push(Case { region, value: -&cell.value });
        }
    }
    maximize(&model.space, &allowed, &losses, model.game.action(1 - leader))
}

/// The parts of `region` where the payoff compares so with the threshold, if there is one.
fn above(payoff: &[Case<RatFn>], region: &Region, relation: Relation, threshold: Option<&RatFn>) -> Vec<Region> {
    let Some(threshold) = threshold else { return vec![region.clone()] };
    payoff.iter().map(|cell| region.intersect(&cell.region).and(&compare(&cell.value, relation, threshold))).collect()
}

fn meet(space: &Space, first: &[Region], second: &[Region]) -> Result<bool> {
    for a in first {
        for b in second {
            if !space.is_empty(&a.intersect(b))? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
