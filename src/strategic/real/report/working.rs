//! The steps of a solution by hand: first-order conditions, corner checks, and solving them together.

use std::cmp::Ordering;

use super::{Correspondence, When};
use crate::algebra::{Condition, RatFn, Relation, Var};
use crate::diagnostic::{ErrorKind, Result};
use crate::limits::Stop;
use crate::region::{Case, Clause, Region, Space, compare};
use crate::strategic::preamble::within_intervals;
use crate::strategic::real::engine::{Model, Piece, Response, stationary};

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
    /// Absent for a leader, and where they have no simple form.
    pub responses: Option<Correspondence>,
    pub is_leader: bool,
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
    /// The slope has no zero of its own; its sign, if that is always the same.
    Linear(Option<Ordering>),
    /// The slope is zero at `vertex`, which lies in the cell under any one of the lists of conditions.
    Curved { vertex: String, curvature: String, sign: Option<Ordering>, inside: Vec<Vec<Clause>> },
    /// The payoff is no quadratic. If it is concave, this says so of its second derivative.
    General { concave: Option<Clause> },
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
        let shown = if are_alike(model)? { 1 } else { SHOWN_PLAYERS };
        for player in (0..model.payoffs.len()).take(shown) {
            working.derivations.push(responding(model, player)?);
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

    pub(super) fn against_equals(model: &Model) -> Result<Working> {
        Ok(Working { derivations: vec![responding(model, 0)?], ..Working::default() })
    }

    pub(super) fn in_turn(
        model: &Model,
        leader: usize,
        responses: &[Case<Response>],
        assured: &[Case<RatFn>],
    ) -> Result<Working> {
        let responses = Some(Correspondence::new(model, 1 - leader, responses)?);
        let follower = Derivation { responses, ..derivation(model, 1 - leader, &model.payoffs[1 - leader])? };
        let leader = Derivation { is_leader: true, ..derivation(model, leader, assured)? };
        Ok(Working { derivations: vec![follower, leader], ..Working::default() })
    }
}

/// Whether each player's payoff has the first player's formulas, with the two actions exchanged.
fn are_alike(model: &Model) -> Result<bool, Stop> {
    let game = model.game;
    if game.is_symmetric() {
        return Ok(true);
    }
    for (player, cells) in model.payoffs.iter().enumerate().skip(1) {
        let (first, own) = (game.action(0), game.action(player));
        if game.players[player].interval != game.players[0].interval || cells.len() != model.payoffs[0].len() {
            return Ok(false);
        }
        for cell in cells {
            let mirrored = cell.region.swapped(first, own);
            let Some(twin) = model.payoffs[0].iter().find(|twin| twin.region == mirrored) else { return Ok(false) };
            let exchange = [(first, RatFn::var(own)), (own, RatFn::var(first))];
            let values = model.against(player).explore(&cell.region, |path| path.compose(&twin.value, &exchange))?;
            if values.iter().any(|case| case.value.as_ref() != Some(&cell.value)) {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

fn responding(model: &Model, player: usize) -> Result<Derivation> {
    let responses = match Correspondence::of(model, player) {
        Err(error) if error.kind() == ErrorKind::Unsupported => None,
        responses => Some(responses?),
    };
    Ok(Derivation { responses, ..derivation(model, player, &model.payoffs[player])? })
}

fn derivation(model: &Model, player: usize, cells: &[Case<RatFn>]) -> Result<Derivation> {
    let steps = cells.iter().take(SHOWN_CELLS).map(|cell| step(model, player, cell)).collect::<Result<_>>()?;
    let omitted = cells.len().saturating_sub(SHOWN_CELLS);
    Ok(Derivation { player, steps, omitted, responses: None, is_leader: false })
}

fn step(model: &Model, player: usize, cell: &Case<RatFn>) -> Result<Step> {
    let var = model.game.action(player);
    let allowed = model.game.allowed(player);
    let space = model.space.within(&model.game.feasible(None));
    let slope = space.derivative(&cell.value, var);
    let write = |value: &RatFn| space.formula_on(value, &cell.region);
    let shape = if cell.region.equalities().any(|poly| poly.contains(var)) {
        Shape::Point
    } else if !is_quadratic(&space, &cell.value, var) {
        let curvature = space.derivative(&slope, var);
        let is_always = |value, relation: Relation| {
            space.is_plainly_empty(&cell.region.and(&compare(value, relation.negate(), &RatFn::zero())))
        };
        if is_always(&slope, Relation::Gt)? {
            Shape::Linear(Some(Ordering::Greater))
        } else if is_always(&slope, Relation::Lt)? {
            Shape::Linear(Some(Ordering::Less))
        } else {
            let mut concave = None;
            for relation in [Relation::Lt, Relation::Le] {
                if concave.is_none() && is_always(&curvature, relation)? {
                    concave = Some(Clause { subject: write(&curvature), relation, bound: "0".into() });
                }
            }
            Shape::General { concave }
        }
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
    let mut when = space.clauses(&cell.region.filter(|condition| !allowed.conditions().contains(condition)));
    if model.is_curved
        && cell.region.equalities().next().is_some()
        && let [only] =
            &within_intervals(&model.space, &model.game.feasible(None), std::slice::from_ref(&cell.region))[..]
    {
        when.clone_from(only);
    }
    Ok(Step { when, payoff: write(&cell.value), slope: write(&slope), shape })
}

fn is_quadratic(space: &Space, value: &RatFn, var: Var) -> bool {
    value.numer().degree_in(var) <= 2 && !space.hides(value.numer(), var) && !space.depends(value.denom(), var)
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
        let mut peaked = open.filter(|cell| space.varies(&space.derivative(&cell.value, var), var));
        let Some(cell) = peaked.next() else { return Ok(None) };
        if let Some(vertex) = vertex(&cell.value, var).filter(|_| is_quadratic(space, &cell.value, var)) {
            if !peaked.all(|other| self::vertex(&other.value, var).as_ref() == Some(&vertex)) {
                return Ok(None);
            }
            system.add(&compare(&RatFn::var(var), Relation::Eq, &vertex));
            equations.push(format!("{} = {}", game.players[player].variable, space.formula(&vertex)));
        } else {
            if peaked.next().is_some() {
                return Ok(None);
            }
            let slope = space.derivative(&cell.value, var);
            system = system.intersect(&cell.region).and(&Condition::new(slope.numer().clone(), Relation::Eq));
            equations.push(format!("{} = 0", space.within(&game.feasible(None)).formula_on(&slope, &cell.region)));
        }
    }
    let solutions = stationary::explicit(space, &system)?;
    if model.is_curved && solutions.len() > 1 {
        return Ok(None);
    }
    let pieces = solutions.into_iter().map(|region| Piece::new(game, space, region));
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
        let slope = space.restricted(&space.derivative(&cell.value, var), &piece.region);
        let interval = &model.game.players[player].interval;
        for (side, end) in [(Ordering::Less, &interval.low), (Ordering::Greater, &interval.high)] {
            if end.as_ref().is_some_and(|end| end.value == piece.profile[player]) {
                return Ok(Standing::Corner(side, space.formula(&slope)));
            }
        }
        if space.cancels(slope.numer())
            || space.is_plainly_empty(&piece.region.and(&compare(&slope, Relation::Ne, &RatFn::zero())))?
        {
            return Ok(Standing::Stationary);
        }
    }
    Ok(Standing::Break)
}
