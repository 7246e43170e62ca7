//! What endless removal leaves.
//!
//! Suppose that on a box each payoff rises strictly to one peak and then falls strictly, and that the peak moves
//! continuously, linearly in pieces, and one way with each other action. Then each later round leaves the range of the
//! peak, whose ends are its values at two corners. The ends converge to the greatest box that this step keeps as it is,
//! which is the union of all such boxes.

use itertools::Itertools;

use super::arena::{Arena, Set, Stage, eliminate, out_of_reach, within_set};
use crate::algebra::{Condition, RatFn, Relation, Var};
use crate::diagnostic::Result;
use crate::region::{Case, Region, Space, compare};
use crate::strategic::real::engine::{Bound, Interval};

/// A player's one best response, on closed pieces of the others' box.
struct Peak {
    pieces: Vec<Case<RatFn>>,
    /// How it moves with each player's action.
    trends: Vec<Trend>,
}

#[derive(Clone, Copy, Default)]
struct Trend {
    rises: bool,
    falls: bool,
    /// Whether there is a piece on which it does neither.
    rests: bool,
}

/// The limit from `case` on, given what the `next` round leaves.
pub fn limit(arena: &Arena, case: &Case<Vec<Set>>, next: &Stage) -> Result<Stage> {
    let Case { region, value: sets } = case;
    let endless = |sets: &[Set]| -> Option<Vec<[bool; 2]>> {
        sets.iter().map(|set| Some(set.iter().exactly_one().ok()?.shape().map(|end| end.is_none()))).collect()
    };
    // A linear peak's range is endless or not whatever the finite ends are, so a pattern that repeats once stays.
    require(endless(sets).is_some() && next.iter().all(|case| endless(&case.value) == endless(sets)))?;
    let peaks: Vec<Peak> = arena.distinct_players().map(|player| Peak::of(arena, case, player)).try_collect()?;
    let kept = kept_boxes(arena, case, &peaks)?;
    let ends: Vec<Var> =
        arena.distinct_players().flat_map(|player| [0, 1].map(|side| arena.end(player, side))).collect();
    let mut unions = Vec::new();
    for player in arena.distinct_players() {
        let var = arena.game.action(player);
        let union = eliminate(&arena.space, within_set(&kept, &[unknown_ends(arena, sets, player)], var), &ends)?;
        // A limit on an open end is not itself an action.
        require(arena.space.excess(&union, &within_set(&[Region::default()], &sets[player], var))?.is_none())?;
        unions.push(union);
    }
    let stage = arena.as_stage(region, unions)?;
    // With no box kept, some end runs off to infinity. It takes the rest along only if every peak follows it.
    let follows_all = |(player, peak): (usize, &Peak)| {
        peak.trends.iter().enumerate().all(|(other, trend)| other == player || !trend.rests)
    };
    require(stage.iter().all(|case| !case.value[0].is_empty()) || peaks.iter().enumerate().all(follows_all))?;
    Ok(stage)
}

fn require(premise: bool) -> Result<()> {
    if premise { Ok(()) } else { Err(out_of_reach()) }
}

/// The player's interval with an unknown for each finite end.
fn unknown_ends(arena: &Arena, sets: &[Set], player: usize) -> Interval {
    let end = |side| Bound { value: RatFn::var(arena.end(player, side)), closed: true };
    let now = &sets[player][0];
    Interval { low: now.low.as_ref().map(|_| end(0)), high: now.high.as_ref().map(|_| end(1)) }
}

/// The ends of the boxes, inside the present one, that a round keeps as they are.
fn kept_boxes(arena: &Arena, Case { region, value: sets }: &Case<Vec<Set>>, peaks: &[Peak]) -> Result<Vec<Region>> {
    let space = &arena.space;
    let mut start = region.clone();
    for player in arena.distinct_players() {
        let unknown = unknown_ends(arena, sets, player);
        start = start.intersect(&unknown.existence());
        for end in unknown.ends() {
            start = start.intersect(&closure(space, &sets[player][0].around(end)));
        }
    }
    let mut kept = vec![start];
    for (player, peak) in peaks.iter().enumerate() {
        for side in (0..2).filter(|&side| sets[player][0].shape()[side].is_some()) {
            let options = peak.at_corner(arena, sets, player, side)?;
            let mut narrowed = Vec::new();
            for (known, option) in kept.iter().cartesian_product(&options) {
                narrowed.extend(space.tidy(&known.intersect(option))?);
            }
            kept = narrowed;
        }
    }
    Ok(kept)
}

impl Peak {
    fn of(arena: &Arena, Case { region, value: sets }: &Case<Vec<Set>>, player: usize) -> Result<Peak> {
        let space = &arena.space;
        let others = arena.boxes(region, sets, player)?.remove(0);
        let mut pieces = Vec::new();
        for Case { region, value } in arena.responses(player, &sets[player][0], &others)? {
            let point = value.set().iter().exactly_one().ok().and_then(Interval::as_point);
            pieces.push(Case { region, value: point.ok_or_else(out_of_reach)?.clone() });
        }
        let mut pieces = space.merge_formulas(pieces)?;
        for piece in &mut pieces {
            let polys = piece.region.conditions().iter().map(|condition| &condition.poly);
            require(polys.chain([piece.value.numer()]).all(|poly| space.action_degree(poly) <= 1))?;
            require(!space.has_actions(piece.value.denom()))?;
            require(is_summit(arena, player, &sets[player], piece)?)?;
            piece.region = closure(space, &piece.region);
        }
        for (place, a) in pieces.iter().enumerate() {
            for b in &pieces[..place] {
                require(space.implies(&a.region.intersect(&b.region), &compare(&a.value, Relation::Eq, &b.value))?)?;
            }
        }
        let trends = arena.players().map(|other| Trend::of(space, &pieces, arena.game.action(other))).try_collect()?;
        Ok(Peak { pieces, trends })
    }

    /// The ways in which one end of the player's interval is the peak at the corner that makes it least or greatest.
    fn at_corner(&self, arena: &Arena, sets: &[Set], player: usize, side: usize) -> Result<Vec<Region>> {
        let end = RatFn::var(arena.end(player, side));
        let graph = self.pieces.iter().map(|piece| piece.region.and(&compare(&end, Relation::Eq, &piece.value)));
        let mut options: Vec<Region> = graph.collect();
        for other in arena.players().filter(|&other| other != player) {
            let var = arena.game.action(other);
            let Trend { rises, falls, .. } = self.trends[other];
            if !rises && !falls {
                options = eliminate(&arena.space, options, &[var])?;
                continue;
            }
            let corner = if rises { side } else { 1 - side };
            require(sets[other][0].shape()[corner].is_some())?;
            let value = RatFn::var(arena.end(other, corner));
            options = options.iter().map(|option| option.substitute(var, &value)).collect();
        }
        Ok(options)
    }
}

impl Trend {
    fn of(space: &Space, pieces: &[Case<RatFn>], var: Var) -> Result<Trend> {
        let mut trend = Trend::default();
        for Case { region, value } in pieces {
            let slope = value.derivative(var);
            let happens =
                |relation| space.is_empty(&region.and(&compare(&slope, relation, &RatFn::zero()))).map(|no| !no);
            trend.rises |= happens(Relation::Gt)?;
            trend.falls |= happens(Relation::Lt)?;
            trend.rests |= happens(Relation::Eq)?;
        }
        require(!(trend.rises && trend.falls))?;
        Ok(trend)
    }
}

/// Whether every step towards the peak gains, from either side.
fn is_summit(arena: &Arena, player: usize, own: &Set, peak: &Case<RatFn>) -> Result<bool> {
    let var = arena.game.action(player);
    let nearer = RatFn::var(arena.rival());
    for part in within_set(std::slice::from_ref(&peak.region), own, var) {
        for (before, up_to) in [(Relation::Lt, Relation::Le), (Relation::Gt, Relation::Ge)] {
            let slope =
                part.and(&compare(&RatFn::var(var), before, &nearer)).and(&compare(&nearer, up_to, &peak.value));
            if !arena.no_better(player, &nearer, &slope)?.is_empty() {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// The region with its borders in the actions added. The conditions on symbols stay as they are.
fn closure(space: &Space, region: &Region) -> Region {
    let close = |condition: &Condition| {
        if !space.has_actions(&condition.poly) {
            return Some(condition.clone());
        }
        let relation = match condition.relation {
            Relation::Lt => Relation::Le,
            Relation::Gt => Relation::Ge,
            Relation::Ne => return None,
            closed => closed,
        };
        Some(Condition::new(condition.poly.clone(), relation))
    };
    region.conditions().iter().filter_map(close).collect()
}
