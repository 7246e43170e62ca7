//! The steps of a solution by hand: first-order conditions, corner checks, and solving them together.

use std::cmp::Ordering;

use super::{Correspondence, When};
use crate::algebra::{Condition, RatFn, Relation, Var};
use crate::diagnostic::Result;
use crate::limits::Stop;
use crate::region::{Case, Clause, Region, Space, compare};
use crate::strategic::real::engine::{self, Model, Piece, Response};

/// The most players, cells of one payoff, and equilibria that the working goes through.
const SHOWN_PLAYERS: usize = 4;
const SHOWN_CELLS: usize = 6;
const SHOWN_CHECKS: usize = 6;

#[derive(Debug, Clone, Default)]
pub struct Working {
    pub derivations: Vec<Derivation>,
    pub interior: Option<Interior>,
    pub checks: Vec<Check>,
}

/// How one player's best action follows from the payoff.
#[derive(Debug, Clone)]
pub struct Derivation {
    pub player: usize,
    pub steps: Vec<Step>,
    pub omitted: usize,
    /// Absent for a leader.
    pub responses: Option<Correspondence>,
}

/// One cell of a payoff.
#[derive(Debug, Clone)]
pub struct Step {
    pub when: Vec<Clause>,
    pub payoff: String,
    /// The derivative in the player's own action.
    pub slope: String,
    pub shape: Shape,
}

#[derive(Debug, Clone)]
pub enum Shape {
    /// The cell holds one action of the player's.
    Point,
    /// The slope does not depend on the player's action; its sign, if that is always the same.
    Linear(Option<Ordering>),
    /// The slope is zero at `vertex`, which lies in the cell under any one of the lists of conditions.
    Curved { vertex: String, curvature: String, sign: Option<Ordering>, inside: Vec<Vec<Clause>> },
}

/// The solution of all the first-order conditions together.
#[derive(Debug, Clone)]
pub struct Interior {
    pub equations: Vec<String>,
    pub profile: Vec<String>,
    /// It is an equilibrium under any one of these lists of conditions.
    pub valid: Vec<Vec<Clause>>,
    /// The players whose action in it is never allowed.
    pub barred: Vec<usize>,
}

/// Why each player stays put in one equilibrium.
#[derive(Debug, Clone)]
pub struct Check {
    pub profile: When<Vec<String>>,
    pub players: Vec<Standing>,
}

#[derive(Debug, Clone)]
pub enum Standing {
    /// The slope is zero.
    Stationary,
    /// At the lower (`Less`) or upper end of the interval, with this slope.
    Corner(Ordering, String),
    /// Where the payoff's formula changes.
    Break,
}

impl Working {
    pub(super) fn new(model: &Model, equilibria: &[Region]) -> Result<Working> {
        let mut working = Working::default();
        for player in (0..model.payoffs.len()).take(SHOWN_PLAYERS) {
            let cases = &engine::best_responses(model, player)?;
            working.derivations.push(derivation(model, player, &model.payoffs[player], Some(cases))?);
        }
        working.interior = interior(model, equilibria)?;
        let pieces = equilibria.iter().map(|region| Piece::new(model.game, &model.space, region.clone()));
        for piece in pieces.filter(|piece| piece.is_point(&model.space)).take(SHOWN_CHECKS) {
            let players =
                (0..model.payoffs.len()).map(|player| standing(model, player, &piece)).collect::<Result<_>>()?;
            let profile = piece.profile.iter().map(|entry| model.space.formula(entry)).collect();
            working
                .checks
                .push(Check { profile: When { when: model.space.clauses(&piece.when), value: profile }, players });
        }
        Ok(working)
    }

    pub(super) fn in_turn(
        model: &Model,
        leader: usize,
        responses: &[Case<Response>],
        assured: &[Case<RatFn>],
    ) -> Result<Working> {
        let follower = derivation(model, 1 - leader, &model.payoffs[1 - leader], Some(responses))?;
        Ok(Working { derivations: vec![follower, derivation(model, leader, assured, None)?], ..Working::default() })
    }
}

fn derivation(
    model: &Model,
    player: usize,
    cells: &[Case<RatFn>],
    responses: Option<&[Case<Response>]>,
) -> Result<Derivation> {
    let steps = cells.iter().take(SHOWN_CELLS).map(|cell| step(model, player, cell)).collect::<Result<_>>()?;
    let responses = responses.map(|cases| Correspondence::new(model, player, cases)).transpose()?;
    Ok(Derivation { player, steps, omitted: cells.len().saturating_sub(SHOWN_CELLS), responses })
}

fn step(model: &Model, player: usize, cell: &Case<RatFn>) -> Result<Step> {
    let var = model.game.action(player);
    let allowed = model.game.allowed(player);
    let space = model.space.within(&model.game.feasible(None));
    let slope = cell.value.derivative(var);
    let shape = if cell.region.equalities().any(|poly| poly.contains(var)) {
        Shape::Point
    } else if let Some(vertex) = vertex(&cell.value, var) {
        let others = model.against(player);
        let curvature = slope.derivative(var);
        let defined = Condition::new(vertex.denom().clone(), Relation::Ne);
        let inside = others.simplify(vec![cell.region.intersect(&allowed).substitute(var, &vertex).and(&defined)])?;
        Shape::Curved {
            vertex: space.formula(&vertex),
            curvature: space.formula(&curvature),
            sign: constant_sign(&space, &cell.region, &curvature)?,
            inside: inside.iter().map(|region| others.clauses(region)).collect(),
        }
    } else {
        Shape::Linear(constant_sign(&space, &cell.region, &slope)?)
    };
    let when = space.clauses(&cell.region.filter(|condition| !allowed.conditions().contains(condition)));
    Ok(Step { when, payoff: space.formula(&cell.value), slope: space.formula(&slope), shape })
}

fn vertex(value: &RatFn, var: Var) -> Option<RatFn> {
    crate::region::zero_of(value.derivative(var).numer(), var)
}

fn constant_sign(space: &Space, region: &Region, value: &RatFn) -> Result<Option<Ordering>, Stop> {
    let signs = space.explore(region, |path| path.sign(value))?;
    Ok(signs.first().map(|case| case.value).filter(|&sign| signs.iter().all(|case| case.value == sign)))
}

/// The profile at which every slope is zero, where each player has just one first-order condition.
fn interior(model: &Model, equilibria: &[Region]) -> Result<Option<Interior>> {
    let game = model.game;
    let space = &model.space;
    let mut system = Region::default();
    let mut equations = Vec::new();
    for (player, cells) in model.payoffs.iter().enumerate() {
        let var = game.action(player);
        let open = cells.iter().filter(|cell| !cell.region.equalities().any(|poly| poly.contains(var)));
        let mut vertices: Vec<RatFn> = open.filter_map(|cell| vertex(&cell.value, var)).collect();
        vertices.dedup();
        let [vertex] = &vertices[..] else { return Ok(None) };
        system.add(&compare(&RatFn::var(var), Relation::Eq, vertex));
        equations.push(format!("{} = {}", game.players[player].variable, space.formula(vertex)));
    }
    let pieces = space.tidy(&system)?.into_iter().map(|region| Piece::new(game, space, region));
    let Some(piece) = pieces.into_iter().find(|piece| piece.is_point(space)) else { return Ok(None) };
    let common: Vec<Region> = equilibria.iter().map(|region| region.intersect(&piece.region)).collect();
    let Some(valid) = space.symbol_values(&common)? else { return Ok(None) };
    let mut barred = Vec::new();
    for player in 0..game.players.len() {
        if space.is_empty(&piece.region.intersect(&game.allowed(player)))? {
            barred.push(player);
        }
    }
    let valid = space.simplify(valid)?.iter().map(|region| space.clauses(region)).collect();
    Ok(Some(Interior {
        equations,
        profile: piece.profile.iter().map(|entry| space.formula(entry)).collect(),
        valid,
        barred,
    }))
}

fn standing(model: &Model, player: usize, piece: &Piece) -> Result<Standing> {
    let space = &model.space;
    let var = model.game.action(player);
    for cell in model.payoffs[player].iter().filter(|cell| !cell.region.equalities().any(|poly| poly.contains(var))) {
        if !space.covers(std::slice::from_ref(&cell.region), &piece.region)? {
            continue;
        }
        let slope = space.restricted(&cell.value.derivative(var), &piece.region);
        let interval = &model.game.players[player].interval;
        for (side, end) in [(Ordering::Less, &interval.low), (Ordering::Greater, &interval.high)] {
            if end.as_ref().is_some_and(|end| end.value == piece.profile[player]) {
                return Ok(Standing::Corner(side, space.formula(&slope)));
            }
        }
        if slope.is_zero() {
            return Ok(Standing::Stationary);
        }
    }
    Ok(Standing::Break)
}
