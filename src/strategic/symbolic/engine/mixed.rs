//! Every mixed equilibrium of a game in which two players have at most two actions worth playing.
//!
//! The signs of four payoff differences settle which of nine profiles are the extreme equilibria: each player uses
//! one action, the other, or the mixture that leaves the opponent indifferent.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::Model;
use crate::algebra::RatFn;
use crate::diagnostic::Result;
use crate::limits::{Budget, Stop};
use crate::region::{Case, Path, Region, Space};
use crate::sort::Sort;

/// The work that may go into shrinking a larger game by dominance.
const DOMINANCE_WORK: u64 = Budget::SECOND;

/// The one or two actions of each player that any equilibrium uses.
#[derive(Debug, Clone)]
pub struct TwoByTwo {
    pub actions: [Vec<usize>; 2],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Choice {
    First,
    Second,
    Mixture,
}

const CHOICES: [Choice; 3] = [Choice::First, Choice::Second, Choice::Mixture];

/// An extreme equilibrium.
#[derive(Debug, Clone)]
pub struct Extreme {
    choices: [Choice; 2],
    /// Each player's probability for the first of her actions in the [`TwoByTwo`].
    pub first: [RatFn; 2],
    pub payoffs: [RatFn; 2],
}

#[derive(Debug, Clone)]
pub struct Mixed {
    pub core: TwoByTwo,
    /// They divide the domain. Where two extreme equilibria share a strategy, all between them are equilibria too.
    pub regimes: Vec<Case<Vec<Extreme>>>,
}

impl Extreme {
    pub fn is_pure(&self) -> bool {
        !self.choices.contains(&Choice::Mixture)
    }

    pub fn shares_strategy(&self, other: &Extreme, player: usize) -> bool {
        self.choices[player] == other.choices[player]
    }

    fn formulas(&self) -> impl Iterator<Item = &RatFn> {
        self.first.iter().chain(&self.payoffs)
    }
}

fn agreement(a: &[Extreme], b: &[Extreme]) -> Option<Region> {
    let alike = a.iter().map(|extreme| extreme.choices).eq(b.iter().map(|extreme| extreme.choices));
    alike.then(|| Space::agreement(a.iter().flat_map(Extreme::formulas).zip(b.iter().flat_map(Extreme::formulas))))
}

impl TwoByTwo {
    /// A probability for each of the player's `size` actions.
    pub fn strategy(&self, player: usize, first: &RatFn, size: usize) -> Vec<RatFn> {
        let mut strategy = vec![RatFn::zero(); size];
        self.actions[player]
            .iter()
            .zip([first.clone(), &RatFn::one() - first])
            .for_each(|(&action, p)| strategy[action] = p);
        strategy
    }

    /// The player's payoffs: a row for each of her actions, against each of the other's. A lone action counts twice.
    pub fn payoffs(&self, model: &Model, path: &mut Path, player: usize) -> Result<[[RatFn; 2]; 2]> {
        let ends = |actions: &[usize]| [actions[0], actions[actions.len() - 1]];
        let [left, right] = ends(&self.actions[1 - player]);
        let mut row = |own| -> Result<[RatFn; 2]> {
            Ok([model.payoff_from(path, player, own, &[left; 2])?, model.payoff_from(path, player, own, &[right; 2])?])
        };
        let [top, bottom] = ends(&self.actions[player]);
        Ok([row(top)?, row(bottom)?])
    }

    fn extremes(&self, model: &Model, path: &mut Path) -> Result<Vec<Extreme>> {
        let sides = [Side::new(self, model, path, 0)?, Side::new(self, model, path, 1)?];
        let mut extremes = Vec::new();
        for choices in CHOICES.into_iter().flat_map(|row| CHOICES.map(|column| [row, column])) {
            let probability = |player: usize| match choices[player] {
                Choice::First => Some(RatFn::one()),
                Choice::Second => Some(RatFn::zero()),
                Choice::Mixture => sides[1 - player].indifference(),
            };
            let (Some(p), Some(q)) = (probability(0), probability(1)) else { continue };
            if (0..2).all(|player| sides[player].accepts(choices[player], choices[1 - player])) {
                extremes.push(Extreme {
                    choices,
                    payoffs: [sides[0].mean(&p, &q), sides[1].mean(&q, &p)],
                    first: [p, q],
                });
            }
        }
        extremes.order_by_key(|extreme| !extreme.is_pure());
        Ok(extremes)
    }
}

/// One player's view of the game.
struct Side {
    payoffs: [[RatFn; 2]; 2],
    /// How her first action compares with her second, against each action of the other.
    leads: [Ordering; 2],
}

impl Side {
    fn new(core: &TwoByTwo, model: &Model, path: &mut Path, player: usize) -> Result<Side> {
        let payoffs = core.payoffs(model, path, player)?;
        let mut leads = [Greater; 2];
        if core.actions[player].len() == 2 {
            leads = [path.compare(&payoffs[0][0], &payoffs[1][0])?, path.compare(&payoffs[0][1], &payoffs[1][1])?];
        }
        Ok(Side { payoffs, leads })
    }

    /// The other's probability for his first action that leaves her indifferent, if only a true mixture does.
    fn indifference(&self) -> Option<RatFn> {
        let [left, right] = [0, 1].map(|against| &self.payoffs[0][against] - &self.payoffs[1][against]);
        matches!(self.leads, [Greater, Less] | [Less, Greater]).then(|| right.checked_div(&(&right - &left)))?
    }

    fn accepts(&self, own: Choice, against: Choice) -> bool {
        let lead = match against {
            Choice::First => self.leads[0],
            Choice::Second => self.leads[1],
            Choice::Mixture => Equal,
        };
        matches!((own, lead), (_, Equal) | (Choice::First, Greater) | (Choice::Second, Less))
    }

    fn mean(&self, own: &RatFn, other: &RatFn) -> RatFn {
        let mix = |weight: &RatFn, first: &RatFn, second: &RatFn| (first - second) * weight + second;
        let [top, bottom] = self.payoffs.each_ref().map(|[left, right]| mix(other, left, right));
        mix(own, &top, &bottom)
    }
}

impl Model<'_> {
    /// The game's core, if it has two players and dominance leaves each at most two actions.
    pub fn two_by_two(&self) -> Result<Option<TwoByTwo>> {
        let actions = match self.shape[..] {
            [rows @ ..=2, columns @ ..=2] => [rows, columns].map(|size| Vec::from_iter(0..size)),
            [_, _] => {
                let limited =
                    Model { space: self.space.with_budget(&self.budget().with_quota(DOMINANCE_WORK)), ..self.clone() };
                match limited.survivors() {
                    Err(error) if error.stop() == Some(Stop::Quota) => {
                        return Ok(self.budget().spend(0).map(|()| None)?);
                    }
                    survivors => survivors?,
                }
            }
            _ => return Ok(None),
        };
        Ok(actions.iter().all(|own| own.len() <= 2).then_some(TwoByTwo { actions }))
    }

    pub fn mixed(&self, core: TwoByTwo) -> Result<Mixed> {
        let mut regimes = self.cases(|path| core.extremes(self, path).map(Some), |a, b| agreement(a, b))?;
        // Each border goes between its neighbours: by the symbol's value, or else by how the first border is crossed.
        let walls: Vec<_> = regimes.iter().flat_map(|case| case.region.conditions().to_vec()).collect();
        self.space.sort_cases(&mut regimes)?;
        if self.space.symbol_count() > 1 {
            let side = |region: &Region| -> Result<Vec<Ordering>, Stop> {
                let point = self.space.find(region)?.unwrap_or_default();
                Ok(walls.iter().map(|wall| self.space.sign_at(&wall.poly, &point).reverse()).collect())
            };
            let mut keyed =
                regimes.into_iter().map(|case| Ok((side(&case.region)?, case))).collect::<Result<Vec<_>>>()?;
            keyed.order_by(|a, b| a.0.cmp(&b.0));
            regimes = keyed.into_iter().map(|(_, case)| case).collect();
        }
        Ok(Mixed { core, regimes })
    }

    /// Each extreme equilibrium once, with the values of the symbols for which it is one.
    pub fn by_equilibrium(&self, regimes: &[Case<Vec<Extreme>>]) -> Result<Vec<Case<Extreme>>> {
        let mut listed = Vec::new();
        for choices in CHOICES.into_iter().flat_map(|row| CHOICES.map(|column| [row, column])) {
            let own = regimes.iter().filter_map(|Case { region, value }| {
                Some(Case {
                    region: region.clone(),
                    value: value.iter().find(|extreme| extreme.choices == choices)?.clone(),
                })
            });
            listed.extend(self.merged(own.collect(), |a, b| Some(Space::agreement(a.formulas().zip(b.formulas()))))?);
        }
        listed.order_by_key(|case| !case.value.is_pure());
        Ok(listed)
    }

    /// Whether there are two players whose payoffs have the same sum at every profile.
    pub fn has_constant_sum(&self) -> Result<bool> {
        if self.shape.len() != 2 {
            return Ok(false);
        }
        let sum = |path: &mut Path, profile: &[usize]| -> Result<RatFn> {
            Ok(self.payoff(path, 0, profile)? + self.payoff(path, 1, profile)?)
        };
        for profile in self.profiles()? {
            let differs = |path: &mut Path| {
                let own = sum(path, &profile)?;
                let first = sum(path, &[0, 0])?;
                Ok(path.compare(&own, &first)?.is_ne())
            };
            if !self.select(differs)?.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Player 1's payoff in a game of constant sum.
    pub fn value(&self, mixed: &Mixed) -> Result<Vec<Case<RatFn>>> {
        let own =
            |case: &Case<Vec<Extreme>>| Case { region: case.region.clone(), value: case.value[0].payoffs[0].clone() };
        self.space.merge_formulas(mixed.regimes.iter().map(own).collect()).map_err(Into::into)
    }
}
