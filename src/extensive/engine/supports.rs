//! The equilibria of one layer, by branching on the support at each of its sets.
//!
//! A set is tested as soon as all the sets that bear on it have a support, which cuts most branches early.

use std::collections::BTreeSet;

use nalgebra::DMatrix;
use rustc_hash::FxHashSet;

use super::incentives::{Outlook, Play, require};
use super::layer::{Layer, Part};
use super::{Unknowns, amount};
use crate::algebra::Relation;
use crate::formula::Value;
use crate::limits::Stop;
use crate::region::Region;
use crate::strategic::finite::engine::bimatrix;

#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub unknowns: &'a Unknowns,
    pub mixed: bool,
    /// Whether play must be best at every set, given beliefs. Otherwise the layer need only be in Nash equilibrium.
    pub believing: bool,
}

/// Takes a candidate's play, its weights on each set's nodes, and its conditions, which may still be unsatisfiable.
/// It returns whether to go on.
pub type Visitor<'v> = dyn FnMut(Play, &[Vec<Value>], &Region) -> Result<bool, Stop> + 'v;

#[derive(Clone, Copy)]
enum Step {
    Choose(usize),
    Test(usize),
    /// Without perfect recall, whole strategies are compared at the end.
    TestAll,
}

#[derive(Clone)]
enum Supports {
    EachOf(Vec<usize>),
    SubsetsOf(Vec<usize>),
    Only(Vec<usize>),
}

impl Supports {
    fn nth(&self, option: usize) -> Option<Vec<usize>> {
        match self {
            Supports::EachOf(actions) => actions.get(option).map(|&action| vec![action]),
            Supports::Only(actions) => (option == 0).then(|| actions.clone()),
            Supports::SubsetsOf(actions) => {
                let mask = option + 1;
                let places = (0..usize::BITS as usize).filter(|place| mask >> place & 1 == 1);
                places.map(|place| actions.get(place).copied()).collect()
            }
        }
    }
}

struct Search<'a> {
    question: Question<'a>,
    layer: &'a Layer<'a>,
    exits: &'a [&'a [Value]],
    steps: Vec<Step>,
    supports: Vec<Supports>,
    mixes: Vec<Vec<Value>>,
    weights: Vec<Vec<Value>>,
    /// Whether chance may have probability 0 for some values of the symbols.
    odds_may_vanish: bool,
}

/// Visits the candidates within `region`. Returns false if the visitor ended the search.
pub fn search(
    question: Question,
    layer: &Layer,
    exits: &[&[Value]],
    region: &Region,
    visit: &mut Visitor,
) -> Result<bool, Stop> {
    let has_unknown_odds = |spot| matches!(layer.part(spot), Part::Chance(odds) if !odds.iter().all(amount::is_known));
    let mut search = Search {
        question,
        layer,
        exits,
        steps: schedule(question, layer)?,
        supports: Vec::new(),
        mixes: layer.shape().into_iter().map(|size| vec![amount::ZERO; size]).collect(),
        weights: vec![Vec::new(); layer.sets.len()],
        odds_may_vanish: (0..layer.spot_count()).any(has_unknown_odds),
    };
    for supports in search.starts()? {
        search.supports = supports;
        if !search.run(region, visit)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn schedule(question: Question, layer: &Layer) -> Result<Vec<Step>, Stop> {
    let slots = 0..layer.sets.len();
    if layer.tree.forgetful_set().is_some() {
        return Ok(slots.map(Step::Choose).chain([Step::TestAll]).collect());
    }
    let budget = question.unknowns.space.budget();
    let mut needs: Vec<BTreeSet<usize>> = slots.clone().map(|slot| [slot].into()).collect();
    for slot in slots.clone() {
        let needs_past = !question.believing || layer.members[slot].len() > 1;
        for (above, _) in layer.members[slot].iter().flat_map(|&spot| layer.ancestors(spot)) {
            budget.spend(50)?;
            if let Part::Slot(earlier) = layer.part(above) {
                needs[earlier].insert(slot);
                needs[slot].extend(needs_past.then_some(earlier));
            }
        }
    }
    let mut steps = Vec::new();
    let mut untested: Vec<_> = slots.collect();
    while let Some(place) = (0..untested.len()).min_by_key(|&place| needs[untested[place]].len()) {
        let slot = untested.remove(place);
        let chosen = std::mem::take(&mut needs[slot]);
        budget.spend(5 * (untested.len() * (1 + chosen.len())) as u64)?;
        for &other in &untested {
            chosen.iter().for_each(|slot| _ = needs[other].remove(slot));
        }
        steps.extend(chosen.into_iter().map(Step::Choose).chain([Step::Test(slot)]));
    }
    Ok(steps)
}

impl Search<'_> {
    fn play(&self) -> Play<'_> {
        Play { layer: self.layer, exits: self.exits, mixes: &self.mixes, budget: self.question.unknowns.space.budget() }
    }

    /// The supports to try in each slot, for each of the searches that are needed.
    fn starts(&self) -> Result<Vec<Vec<Supports>>, Stop> {
        let among = if self.question.mixed { Supports::SubsetsOf } else { Supports::EachOf };
        if self.layer.is_single() && self.layer.sets.len() == 1 {
            let payoff = |action: usize| &self.exits[action][self.layer.mover(0)];
            let actions = 0..self.exits.len();
            let best = actions.clone().map(payoff).filter(|payoff| amount::is_known(payoff)).max();
            let may_be_best = |&action: &usize| !amount::is_known(payoff(action)) || Some(payoff(action)) == best;
            return Ok(vec![vec![among(actions.filter(may_be_best).collect())]]);
        }
        let is_numeric = || self.exits.iter().all(|payoffs| payoffs.iter().all(amount::is_known));
        if self.question.mixed && self.layer.is_matrix() && is_numeric() {
            return self.matrix_supports();
        }
        Ok(vec![self.mixes.iter().map(|mix| among((0..mix.len()).collect())).collect()])
    }

    /// In a matrix, an equilibrium's supports are unions of those of extreme equilibria in one convex set.
    fn matrix_supports(&self) -> Result<Vec<Vec<Supports>>, Stop> {
        let budget = self.question.unknowns.space.budget();
        let columns = self.mixes[1].len();
        let matrix = |slot: usize| {
            let payoff =
                |row: usize, column: usize| self.exits[row * columns + column][self.layer.mover(slot)].to_rational();
            DMatrix::from_fn(self.mixes[0].len(), columns, |row, column| payoff(row, column).unwrap_or_default())
        };
        let extreme = bimatrix::extreme_equilibria(&matrix(0), &matrix(1), budget);
        extreme.stopped.map_or(Ok(()), Err)?;
        let mut pairs = Vec::new();
        let mut seen = FxHashSet::default();
        for corners in extreme.maximal_sets(budget)? {
            let mut unions = [BTreeSet::<BTreeSet<usize>>::new(), BTreeSet::new()];
            for (side, unions) in unions.iter_mut().enumerate() {
                for &corner in &corners[side] {
                    let support: BTreeSet<_> =
                        extreme.strategies[side][corner].support.iter().map(|part| part.0).collect();
                    budget.spend(1_000 * unions.len() as u64)?;
                    let wider: Vec<_> = unions.iter().map(|union| union | &support).collect();
                    unions.extend(wider.into_iter().chain([support]));
                    if unions.len() > 1 << 10 {
                        return Err(Stop::Quota);
                    }
                }
            }
            for (rows, columns) in itertools::iproduct!(&unions[0], &unions[1]) {
                budget.spend(200)?;
                let pair = [rows, columns].map(|support| Vec::from_iter(support.iter().copied()));
                if seen.insert(pair.clone()) {
                    pairs.push(pair.map(Supports::Only).to_vec());
                }
            }
        }
        Ok(pairs)
    }

    fn run(&mut self, region: &Region, visit: &mut Visitor) -> Result<bool, Stop> {
        let space = &self.question.unknowns.space;
        // For each step so far, the conditions before it and its next option.
        let mut stack = vec![(region.clone(), 0)];
        while let Some((before, option)) = stack.pop() {
            space.budget().spend(20)?;
            let Some(&step) = self.steps.get(stack.len()) else {
                if visit(self.play(), &self.weights, &before)? {
                    continue;
                }
                return Ok(false);
            };
            let mut after = before.clone();
            let exists = match step {
                Step::Choose(slot) => self.choose(slot, option, &mut after),
                Step::Test(slot) => self.test(slot, option, &mut after)?,
                Step::TestAll => option == 0 && self.test_all(&mut after).map(|()| true)?,
            };
            if !exists {
                continue;
            }
            let is_plain = matches!(step, Step::Choose(_)) || after == before;
            let is_open = !after.is_contradictory() && (is_plain || space.may_have_point(&after)?);
            stack.push((before, option + 1));
            stack.extend(is_open.then_some((after, 0)));
        }
        Ok(true)
    }

    /// Like the tests, returns false if the step has no such option.
    fn choose(&mut self, slot: usize, option: usize, region: &mut Region) -> bool {
        let Some(support) = self.supports[slot].nth(option) else { return false };
        let mix = self.question.unknowns.mixture(self.layer.sets[slot], self.mixes[slot].len(), &support);
        support.iter().for_each(|&action| require(region, &mix[action], Relation::Gt, &amount::ZERO));
        self.mixes[slot] = mix;
        true
    }

    fn test(&mut self, slot: usize, option: usize, region: &mut Region) -> Result<bool, Stop> {
        let play = self.play();
        let nodes = self.layer.members[slot].len();
        let mut is_free = self.question.believing;
        let mut weights = vec![amount::ONE];
        if !self.question.believing || nodes > 1 {
            let is_allowed = !amount::is_zero(&play.own_reach(slot));
            weights = if is_allowed { play.reaches(slot, Some(self.layer.mover(slot))) } else { Vec::new() };
            let total = amount::sum(&weights);
            let is_open = self.question.believing && self.odds_may_vanish && !amount::is_known(&total);
            if option > usize::from(is_open) {
                return Ok(false);
            }
            is_free &= amount::is_zero(&total) || option == 1;
            if is_open {
                require(region, &total, if is_free { Relation::Eq } else { Relation::Gt }, &amount::ZERO);
            }
            if is_free {
                weights = self.question.unknowns.free_beliefs(self.layer.sets[slot], nodes);
                weights.iter().for_each(|belief| require(region, belief, Relation::Ge, &amount::ZERO));
            }
        } else if option > 0 {
            return Ok(false);
        }
        require_best(&play.outlook(slot, &weights)?, &self.mixes[slot], is_free, region);
        self.weights[slot] = weights;
        Ok(true)
    }

    fn test_all(&self, region: &mut Region) -> Result<(), Stop> {
        for (player, payoff) in self.play().payoffs()?.iter().enumerate() {
            if !region.is_contradictory() {
                self.play()
                    .pure_plans(player)?
                    .iter()
                    .for_each(|plan| require(region, &plan.value, Relation::Le, payoff));
            }
        }
        Ok(())
    }
}

/// Narrows a region to where no change of play from a set on gains.
///
/// If the weights come from Bayes' rule, a change that keeps to the support here is caught at the later set where it
/// starts. Free beliefs need not agree with the later ones, so then every plan is compared.
fn require_best(outlook: &Outlook, mix: &[Value], is_free: bool, region: &mut Region) {
    let Some(first) = mix.iter().position(|odds| !amount::is_zero(odds)) else { return };
    let level = &outlook.values[first];
    for (action, odds) in mix.iter().enumerate() {
        if !amount::is_zero(odds) {
            require(region, &outlook.values[action], Relation::Eq, level);
        }
        if is_free || amount::is_zero(odds) {
            outlook.plans[action].iter().for_each(|plan| require(region, &plan.value, Relation::Le, level));
        }
    }
}
