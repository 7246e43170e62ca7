//! Two players who move in turn: backward induction with one step, which starts from the follower's best responses.

use super::equilibria::intersect;
use super::{Model, Prospect, Response, Threats, graph, meet, too_curved, without};
use crate::algebra::RatFn;
use crate::diagnostic::Result;
use crate::region::{Case, Region};

#[derive(Debug, Clone, Default)]
pub struct Sequential {
    /// Every subgame-perfect outcome, as tidy regions.
    pub outcomes: Vec<Region>,
    /// The leader's payoff from each action, if the follower breaks ties against the leader.
    pub assured: Vec<Case<RatFn>>,
    /// If there is no outcome, the least upper bounds of that payoff which no action reaches; `None` for no bound.
    pub unreached: Vec<Case<Option<RatFn>>>,
    /// Whether in some outcome the follower has another best response.
    pub ties_matter: bool,
}

/// `responses` are the follower's. Where one is missing there is no subgame-perfect equilibrium.
pub fn sequential(model: &Model, leader: usize, responses: &[Case<Response>]) -> Result<Sequential> {
    let game = model.game;
    let space = &model.space;
    let own = [game.action(leader)];
    let reply = game.action(1 - leader);
    let allowed = game.allowed(leader);
    let unanswered = responses.iter().filter(|case| case.value.set().is_empty());
    let unanswered: Vec<Region> = unanswered.map(|case| case.region.intersect(&allowed)).collect();
    let doomed = space.symbol_values(&unanswered)?.ok_or_else(too_curved)?;

    let threats = Threats::new(&space.within(&allowed), prospects(model, leader, responses)?)?;
    let floor = threats.floor.iter();
    let assured = floor.map(|cell| Case { region: cell.region.intersect(&allowed), value: cell.value.value.clone() });
    let assured = space.merge(assured.collect(), |a, b| (a == b).then(Region::default))?;
    let mut found = Sequential { assured, ..Sequential::default() };
    if space.excess(&model.domain, &doomed)?.is_none() {
        return Ok(found);
    }

    let (peak, stable) = threats.stable(space, &own, &allowed)?;
    for (play, stable) in graph(responses, reply).iter().zip(stable) {
        let unions = [without(space, &meet(space, std::slice::from_ref(play), &stable)?, &doomed)?];
        intersect(space, &game.feasible(None), &unions, &mut found.outcomes)?;
    }
    found.outcomes = space.simplify(found.outcomes)?;
    if found.outcomes.is_empty() {
        for Case { region, value } in peak.unreached(space, &own)? {
            let parts = without(space, &[region], &doomed)?;
            found.unreached.extend(parts.into_iter().map(|region| Case { region, value: value.clone() }));
        }
    }
    let tied: Vec<_> = responses.iter().filter(|case| case.value.single().is_none()).cloned().collect();
    found.ties_matter = space.excess(&meet(space, &found.outcomes, &graph(&tied, reply))?, &[])?.is_some();
    Ok(found)
}

/// The leader's payoff on each piece of the graph of the responses.
fn prospects(model: &Model, leader: usize, responses: &[Case<Response>]) -> Result<Vec<Prospect>> {
    let game = model.game;
    let space = model.space.within(&game.allowed(leader));
    let payoff = &game.players[leader].payoff;
    let mut prospects = Vec::new();
    for Case { region, value } in responses {
        for interval in value.set() {
            let mut profile = game.unknown_profile();
            prospects.push(match interval.as_point() {
                Some(point) => {
                    profile[1 - leader] = point.clone();
                    Prospect { cells: space.cases(payoff, &profile, region)?, free: Vec::new() }
                }
                None => {
                    let region = region.intersect(&interval.around(&profile[1 - leader]));
                    Prospect { cells: space.cases(payoff, &profile, &region)?, free: vec![game.action(1 - leader)] }
                }
            });
        }
    }
    Ok(prospects)
}
