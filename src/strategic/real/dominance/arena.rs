//! A game with room for the extra unknowns that comparing two actions needs.

use itertools::Itertools;

use crate::algebra::{Poly, RatFn, Relation, Var};
use crate::diagnostic::{Error, Result};
use crate::limits::{Budget, Stop};
use crate::region::{Case, Domain, Path, Region, Space};
use crate::strategic::real::engine::{Best, Game, Interval, Setting, maximize};

/// A set of actions, as separate intervals in rising order.
pub type Set = Vec<Interval>;

/// A set for each player, by cases of the symbols.
pub type Stage = Vec<Case<Vec<Set>>>;

/// The most boxes that the other players' sets may make together.
const MOST_BOXES: usize = 64;

/// After the symbols and the actions come a rival action, and then two ends for each player's interval.
pub struct Arena<'a> {
    pub game: &'a Game,
    pub space: Space,
    pub domain: Vec<Region>,
    symmetric: bool,
}

impl<'a> Arena<'a> {
    pub fn new(setting: &Setting<'a>, budget: &Budget) -> Result<Arena<'a>> {
        let game = setting.game;
        if !setting.left_out.is_empty() {
            return Err(out_of_reach());
        }
        require_plain(&setting.space, &setting.implicit)?;
        let actions = game.players.iter().map(|player| player.variable.clone());
        let extras = (0..=2 * game.players.len()).map(|place| format!("extra{place}"));
        let names: Vec<String> = actions.chain(extras).collect();
        let Domain { space, parts } = Space::new(&game.symbols.names, &names, budget).domain(&game.symbols)?;
        // Stand-ins are numbered after the names, so those of the setting's space mean nothing in this one.
        let known = setting.space.names().len();
        if (known..known + names.len()).any(|var| setting.implicit.mentions(var)) {
            return Err(out_of_reach());
        }
        Ok(Arena { game, space: space.within(&setting.implicit), domain: parts, symmetric: game.is_symmetric() })
    }

    pub fn players(&self) -> std::ops::Range<usize> {
        0..self.game.players.len()
    }

    /// The players who must be worked out. In a symmetric game the first stands for all.
    pub fn distinct_players(&self) -> std::ops::Range<usize> {
        if self.symmetric { 0..1 } else { self.players() }
    }

    pub fn stand_in(&self, player: usize) -> usize {
        if self.symmetric { 0 } else { player }
    }

    /// The unknown for a second action of the player in question.
    pub fn rival(&self) -> Var {
        self.game.action(self.game.players.len())
    }

    /// The unknown for the lower (0) or upper (1) end of a player's interval.
    pub fn end(&self, player: usize, side: usize) -> Var {
        self.rival() + 1 + 2 * self.stand_in(player) + side
    }

    pub fn others(&self, player: usize) -> Vec<Var> {
        self.players().filter(|&other| other != player).map(|other| self.game.action(other)).collect()
    }

    /// Every player's whole interval.
    pub fn whole_sets(&self) -> Vec<Set> {
        self.game.players.iter().map(|player| vec![player.interval.clone()]).collect()
    }

    /// The parts of `region` in which all but one player keep to their sets.
    pub fn boxes(&self, region: &Region, sets: &[Set], except: usize) -> Result<Vec<Region>> {
        let mut boxes = vec![region.clone()];
        for other in self.players().filter(|&other| other != except) {
            boxes = within_set(&boxes, &sets[other], self.game.action(other));
            if boxes.len() > MOST_BOXES {
                return Err(out_of_reach());
            }
        }
        Ok(boxes)
    }

    fn payoff(&self, path: &mut Path, player: usize, action: &RatFn) -> Result<RatFn> {
        let mut profile = self.game.unknown_profile();
        profile[player] = action.clone();
        path.number(&self.game.players[player].payoff, &profile)?.ok_or_else(out_of_reach)
    }

    /// The parts of `region` on which `rival` earns the player no more than the player's own unknown action.
    pub fn no_better(&self, player: usize, rival: &RatFn, region: &Region) -> Result<Vec<Region>> {
        let own = RatFn::var(self.game.action(player));
        self.space.select(region, |path| {
            let gain = self.payoff(path, player, rival)? - self.payoff(path, player, &own)?;
            Ok(path.holds(&gain, Relation::Le)?)
        })
    }

    /// The best actions in `interval`, by cases of `region`, which says nothing of the player's own action.
    pub fn responses(&self, player: usize, interval: &Interval, region: &Region) -> Result<Vec<Case<Best>>> {
        let var = self.game.action(player);
        let own = RatFn::var(var);
        let space = self.space.within(region);
        let cells = space.explore(&interval.around(&own), |path| self.payoff(path, player, &own))?;
        for cell in &cells {
            require_plain(&space, &cell.region)?;
            if ![cell.value.numer(), cell.value.denom()].into_iter().all(|poly| is_plain(&space, poly)) {
                return Err(out_of_reach());
            }
        }
        let cases = maximize(&space, &Region::default(), &cells, var)?;
        Ok(cases.into_iter().map(|case| Case { region: case.region.intersect(region), value: case.value }).collect())
    }

    /// Each union, which speaks of the symbols and one unknown, as a set of that unknown by cases of `region`.
    pub fn as_sets(&self, region: &Region, unions: &[(Var, Vec<Region>)]) -> Result<Stage> {
        let mut linear = Vec::new();
        for (var, union) in unions {
            let mut parts = Vec::new();
            for part in union {
                parts.extend(self.space.linear_in(part, *var)?.ok_or_else(out_of_reach)?);
            }
            parts.iter().try_for_each(|part| require_plain(&self.space, part))?;
            linear.push((*var, parts));
        }
        let set = |path: &mut Path, var: Var, parts: &[Region]| -> Result<Set, Stop> {
            let mut intervals = Vec::new();
            for part in parts {
                intervals.extend(Interval::across(path, part, var)?);
            }
            Interval::unite(path, intervals)
        };
        let sets = |path: &mut Path| linear.iter().map(|(var, parts)| set(path, *var, parts)).collect();
        self.merged(self.space.explore::<Vec<Set>, Stop>(region, sets)?)
    }

    /// As [`Arena::as_sets`] for what is left to each distinct player, with the sets of all the players.
    pub fn as_stage(&self, region: &Region, unions: Vec<Vec<Region>>) -> Result<Stage> {
        let unions: Vec<_> = self.players().map(|player| self.game.action(player)).zip(unions).collect();
        let mut stage = self.as_sets(region, &unions)?;
        for case in &mut stage {
            case.value = self.players().map(|player| case.value[self.stand_in(player)].clone()).collect();
        }
        Ok(stage)
    }

    pub fn merged(&self, stage: Stage) -> Result<Stage> {
        let mut stage = self.space.merge(stage, |a, b| agreement(a, b))?;
        for Case { region, value } in &mut stage {
            for interval in value.iter_mut().flatten() {
                *interval = interval.map(|end| self.space.restricted(end, region));
            }
        }
        Ok(stage)
    }
}

/// Where two lists of sets are the same, if they have the same shape.
pub fn agreement(a: &[Set], b: &[Set]) -> Option<Region> {
    let is_alike = a.iter().zip(b).all(|(a, b)| a.iter().map(Interval::shape).eq(b.iter().map(Interval::shape)));
    let [a, b] = [a, b].map(|sets| sets.iter().flatten().flat_map(Interval::ends));
    is_alike.then(|| Space::agreement(a.zip(b)))
}

/// The parts of the regions in which `var` lies in the set.
pub fn within_set(regions: &[Region], set: &[Interval], var: Var) -> Vec<Region> {
    let pairs = regions.iter().cartesian_product(set);
    pairs.map(|(region, interval)| region.intersect(&interval.around(&RatFn::var(var)))).collect()
}

/// Where some values of `vars` put a point in the union.
pub fn eliminate(space: &Space, mut union: Vec<Region>, vars: &[Var]) -> Result<Vec<Region>> {
    for &var in vars.iter().rev() {
        let mut projection = Vec::new();
        for region in &union {
            require_plain(space, region)?;
            if region.mentions(var) {
                projection.extend(space.project(region, var)?.ok_or_else(out_of_reach)?);
            } else {
                projection.push(region.clone());
            }
        }
        projection.iter().try_for_each(|region| require_plain(space, region))?;
        union = space.simplify(projection)?;
    }
    Ok(union)
}

/// Projection does not look inside a root or a logarithm, so one that may hide an unknown is refused.
fn require_plain(space: &Space, region: &Region) -> Result<()> {
    let is_plain =
        space.decides(region) && region.conditions().iter().all(|condition| is_plain(space, &condition.poly));
    if is_plain { Ok(()) } else { Err(out_of_reach()) }
}

fn is_plain(space: &Space, poly: &Poly) -> bool {
    poly.variables().into_iter().all(|var| var < space.names().len() || space.number(&RatFn::var(var)).is_some())
}

pub fn out_of_reach() -> Error {
    Error::unsupported("the payoffs are too curved for dominance to be decided")
}
