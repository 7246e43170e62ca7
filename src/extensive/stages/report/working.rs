//! The working for one subgame: each mover's payoff with later play put in, and where it is highest.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{History, Play, plays};
use crate::algebra::{RatFn, Relation, Var};
use crate::diagnostic::Result;
use crate::extensive::stages::engine::{Entry, Game, Objective, Piece, Subgame};
use crate::formula::Value;
use crate::region::{Case, Clause, Region, Space, compare, zero_of};
use crate::sort::Sort;

#[derive(Debug, Clone)]
pub struct Working {
    pub after: History,
    pub movers: Vec<Reasoning>,
}

/// One mover's payoff after one profile of the stage's finite actions.
#[derive(Debug, Clone)]
pub struct Reasoning {
    pub player: usize,
    /// That profile, by the places of its variables.
    pub listed: Vec<(usize, Value)>,
    pub cells: Vec<Cell>,
    pub is_tied: bool,
    /// Her best real actions, if others move at the same time.
    pub responses: Vec<Play>,
}

#[derive(Debug, Clone)]
pub struct Cell {
    pub when: Vec<Clause>,
    pub payoff: String,
    /// One for each of her real variables.
    pub slopes: Vec<Slope>,
}

#[derive(Debug, Clone)]
pub struct Slope {
    pub variable: String,
    pub formula: String,
    /// Where it is 0, if it is linear and that can happen in this cell.
    pub zero: Option<String>,
}

impl Working {
    pub(super) fn new(game: &Game, subgame: &Subgame) -> Result<Working> {
        let movers = subgame.objectives.iter().map(|objective| Reasoning::new(game, subgame, objective));
        Ok(Working { after: History::new(subgame, &Region::default()), movers: movers.collect::<Result<_>>()? })
    }
}

impl Reasoning {
    fn new(game: &Game, subgame: &Subgame, objective: &Objective) -> Result<Reasoning> {
        let places = game.stages[subgame.stage].variables.clone();
        let is_own = |place: usize| game.variables[place].player == objective.player;
        let own: Vec<usize> =
            places.clone().filter(|&place| is_own(place) && game.variables[place].is_real()).collect();
        let unknowns: Vec<Var> = own.iter().map(|&place| game.unknown(place)).collect();
        let space = subgame.space.within(&subgame.allowed(game, &|_| true));
        let mut cases = objective.payoff.clone();
        cases.order_by_key(|case| Reverse(case.value.numer().term_count()));
        let mut cases = space.merge_formulas(cases)?;
        space.sort_cases(&mut cases)?;
        let responses = match (&objective.peak, &own[..]) {
            (Some(peak), &[place]) if game.movers(subgame.stage).len() > 1 => {
                let against = subgame.space.within(&subgame.allowed(game, &|place| !is_own(place)));
                let pieces = responses(game, &against, &peak.best, place)?;
                plays(game, subgame, &against, pieces, place..place + 1)?
            }
            _ => Vec::new(),
        };
        let listed = places.zip(&objective.entries).filter_map(|(place, entry)| match entry {
            Entry::Listed(value) => Some((place, value.clone())),
            _ => None,
        });
        Ok(Reasoning {
            player: objective.player,
            listed: listed.collect(),
            cells: cases.iter().map(|case| Cell::new(&space, case, &unknowns)).collect(),
            is_tied: objective.is_tied,
            responses,
        })
    }
}

/// A graph of best responses, solved for the variable at `place`, which need not be the last one.
fn responses(game: &Game, space: &Space, graph: &[Region], place: usize) -> Result<Vec<Piece>> {
    let var = game.unknown(place);
    let mut points = Vec::new();
    let mut stretches = Vec::new();
    for region in graph {
        let is_hidden = region.conditions().iter().any(|condition| space.hides(&condition.poly, var));
        match region.equalities().find_map(|poly| zero_of(poly, var)).filter(|_| !is_hidden) {
            Some(value) => points.push(Case { region: region.substitute(var, &value), value }),
            None => stretches.push(Case { region: region.clone(), value: RatFn::var(var) }),
        }
    }
    points.order_by_key(|case| Reverse(case.value.variables().len()));
    let mut is_function = stretches.is_empty();
    for [a, b] in points.iter().array_combinations() {
        is_function = is_function && space.is_empty(&a.region.intersect(&b.region))?;
    }
    let cases = if is_function { space.merge_formulas(points)? } else { [points, stretches].concat() };
    let piece = |Case { region, value }| Case {
        region,
        value: [vec![Entry::Skipped; place], vec![Entry::Real(value)]].concat(),
    };
    Ok(cases.into_iter().map(piece).collect())
}

impl Cell {
    fn new(space: &Space, case: &Case<RatFn>, unknowns: &[Var]) -> Cell {
        let inside = space.within(&case.region);
        let payoff = space.restricted(&case.value, &case.region);
        let slope = |&var: &Var| {
            let slope = space.derivative(&payoff, var);
            let zero = zero_of(slope.numer(), var).filter(|zero| !space.varies(zero, var));
            let is_outside = |zero: &RatFn| {
                inside.is_empty(&Region::default().and(&compare(&RatFn::var(var), Relation::Eq, zero))) == Ok(true)
            };
            let zero = zero.filter(|zero| !is_outside(zero)).map(|zero| inside.formula(&zero));
            Slope { variable: space.names()[var].clone(), formula: inside.formula(&slope), zero }
        };
        let slopes = unknowns.iter().filter(|&&var| space.varies(&payoff, var)).map(slope);
        Cell { when: space.clauses(&case.region), payoff: inside.formula(&payoff), slopes: slopes.collect() }
    }
}
