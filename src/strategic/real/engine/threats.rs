//! One step of backward induction: what a mover must fear from later play.
//!
//! Ties in a later stage may be broken in any way, and differently after each choice. So a choice, with some play after
//! it, belongs to an equilibrium when every other choice can be followed by play that pays the mover no more.

use super::peak::{Peak, supremum};
use super::{meet, project};
use crate::algebra::{RatFn, Relation, Var};
use crate::diagnostic::Result;
use crate::region::{Case, Region, Space, compare};

/// One player's payoff on one piece of later play.
pub struct Prospect {
    pub cells: Vec<Case<RatFn>>,
    /// The later unknowns that the piece leaves free.
    pub free: Vec<Var>,
}

/// The greatest lower bound of a player's payoff over all later play.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Floor {
    pub value: RatFn,
    /// Whether all later play pays more than this.
    pub is_open: bool,
}

pub struct Threats {
    pub prospects: Vec<Prospect>,
    /// Its cases agree where they overlap.
    pub floor: Vec<Case<Floor>>,
    /// Where later play can pay less than any bound, so that there is no floor.
    pub bottomless: Vec<Region>,
    /// For each prospect, regions that hold all the points at which it pays more than the floor.
    pub lucky: Vec<Vec<Region>>,
}

impl Threats {
    pub fn new(space: &Space, prospects: Vec<Prospect>) -> Result<Threats> {
        let mut lucky = vec![Vec::new(); prospects.len()];
        let mut bottomless = Vec::new();
        let mut lows: Vec<(usize, Case<Floor>)> = Vec::new();
        for (place, prospect) in prospects.iter().enumerate() {
            for cell in &prospect.cells {
                let is_steady = !prospect.free.iter().any(|&var| space.varies(&cell.value, var));
                let own = match is_steady {
                    true => steady(space, cell, &prospect.free)?,
                    false => least(space, cell, &prospect.free, &mut bottomless)?,
                };
                lucky[place].extend((!is_steady).then(|| cell.region.clone()));
                lows.extend(own.into_iter().map(|low| (place, low)));
            }
        }
        let mut floor = Vec::new();
        for (place, low) in &lows {
            let mut beaten = meet(space, std::slice::from_ref(&low.region), &bottomless)?;
            let may_overlap = |other: usize| other != *place || !prospects[other].free.is_empty();
            for (_, rival) in lows.iter().filter(|(other, rival)| may_overlap(*other) && rival.value != low.value) {
                let common = low.region.intersect(&rival.region);
                let relation = if low.value.is_open && !rival.value.is_open { Relation::Le } else { Relation::Lt };
                let lower = common.and(&compare(&rival.value.value, relation, &low.value.value));
                if !space.is_empty(&common)? && !space.is_empty(&lower)? {
                    beaten.push(lower);
                }
            }
            let parts =
                if beaten.is_empty() { vec![low.region.clone()] } else { space.subtract(&low.region, &beaten)? };
            floor.extend(parts.into_iter().map(|region| Case { region, value: low.value.clone() }));
            lucky[*place].extend(beaten);
        }
        let floor = space.merge(floor, |a, b| (a == b).then(Region::default))?;
        Ok(Threats { prospects, floor, bottomless, lucky })
    }

    pub fn is_tied(&self) -> bool {
        self.lucky.iter().any(|regions| !regions.is_empty())
    }

    /// Where there is no floor, so that the choice tempts nobody.
    pub fn gaps(&self, space: &Space) -> Result<Vec<Region>> {
        let covered: Vec<Region> = self.floor.iter().map(|cell| cell.region.clone()).collect();
        Ok(space.subtract(&Region::default(), &covered)?)
    }

    /// Where a prospect pays enough to keep the player from a choice whose floor is `rival`.
    pub fn deters(&self, prospect: usize, rival: &[Case<Floor>]) -> Vec<Region> {
        let mut union = Vec::new();
        for (cell, floor) in self.prospects[prospect].cells.iter().flat_map(|a| rival.iter().map(move |b| (a, b))) {
            let relation = if floor.value.is_open { Relation::Gt } else { Relation::Ge };
            union.push(cell.region.intersect(&floor.region).and(&compare(&cell.value, relation, &floor.value.value)));
        }
        union
    }

    /// For a mover who picks `unknowns` within `allowed`: the peak of her floor, and where each prospect keeps her from
    /// every other choice. The context must not mention her unknowns.
    pub fn stable(&self, space: &Space, unknowns: &[Var], allowed: &Region) -> Result<(Peak, Vec<Vec<Region>>)> {
        let function = |only_open: bool| {
            let cells = self.floor.iter().filter(|cell| cell.value.is_open || !only_open);
            cells.map(|cell| Case { region: cell.region.intersect(allowed), value: cell.value.value.clone() }).collect()
        };
        let peak = supremum(space, function(false), unknowns)?;
        let top = floors(&peak.values, false);
        let mut untempted = Vec::new();
        if !self.bottomless.is_empty() {
            let tempted: Vec<Region> =
                top.iter().map(|cell| cell.region.clone()).chain(peak.unbounded.clone()).collect();
            untempted = space.subtract(&Region::default(), &tempted)?;
        }
        let mut stable = Vec::new();
        for (prospect, lucky) in self.lucky.iter().enumerate() {
            let enough = [self.deters(prospect, &top), untempted.clone()].concat();
            stable.push([peak.best.clone(), meet(space, lucky, &enough)?].concat());
        }
        if self.floor.iter().any(|cell| cell.value.is_open) {
            // A choice whose floor is open always pays more than that, so an outcome must do so too.
            let open = supremum(space, function(true), unknowns)?;
            let reached = project(space, &open.best, unknowns)?;
            let elsewhere = space.subtract(&Region::default(), &reached)?;
            for (prospect, union) in stable.iter_mut().enumerate() {
                let enough = meet(space, &reached, &self.deters(prospect, &floors(&open.values, true)))?;
                *union = meet(space, union, &[&elsewhere[..], &enough].concat())?;
            }
        }
        Ok((peak, stable))
    }
}

fn floors(cells: &[Case<RatFn>], is_open: bool) -> Vec<Case<Floor>> {
    let floor = |cell: &Case<RatFn>| Floor { value: cell.value.clone(), is_open };
    cells.iter().map(|cell| Case { region: cell.region.clone(), value: floor(cell) }).collect()
}

/// The floor of a payoff that does not depend on the free unknowns.
fn steady(space: &Space, cell: &Case<RatFn>, free: &[Var]) -> Result<Vec<Case<Floor>>> {
    let floor = Floor { value: cell.value.clone(), is_open: false };
    let regions = project(space, std::slice::from_ref(&cell.region), free)?;
    Ok(regions.into_iter().map(|region| Case { region, value: floor.clone() }).collect())
}

/// The floor of a payoff over the free unknowns. Where it has none is added to `bottomless`.
fn least(space: &Space, cell: &Case<RatFn>, free: &[Var], bottomless: &mut Vec<Region>) -> Result<Vec<Case<Floor>>> {
    let loss = supremum(space, vec![Case { region: cell.region.clone(), value: -&cell.value }], free)?;
    bottomless.extend(loss.unbounded);
    let reached = project(space, &loss.best, free)?;
    let mut floor = Vec::new();
    for Case { region, value } in loss.values {
        let closed = meet(space, std::slice::from_ref(&region), &reached)?;
        for (parts, is_open) in [(closed, false), (space.subtract(&region, &reached)?, true)] {
            floor.extend(parts.into_iter().map(|region| Case { region, value: Floor { value: -&value, is_open } }));
        }
    }
    Ok(floor)
}
