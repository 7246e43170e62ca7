//! The pure equilibria of one layer, given the classes of equilibria at its exits.

use rustc_hash::FxHashMap;

use super::amount;
use super::incentives::{Play, require};
use super::induction::{Allowed, Induction, Way};
use super::layer::{Layer, Part};
use super::profile::sure_action;
use super::supports::{Question, search};
use crate::algebra::Relation;
use crate::diagnostic::Result;
use crate::formula::Value;
use crate::num::Int;
use crate::region::Region;
use crate::strategic::finite::engine::next_profile;

impl Induction<'_> {
    pub(super) fn ways(&self, layer: &Layer) -> Result<Vec<Way>> {
        self.budget().spend(60 + 10 * layer.spot_count() as u64)?;
        if layer.is_single() && layer.sets.len() == 1 {
            return self.ways_of_move(layer);
        }
        let profiles = layer.shape().into_iter().fold(1, usize::saturating_mul);
        let combinations = layer.exits.iter().map(|&exit| self.classes_at(exit).len()).fold(1, usize::saturating_mul);
        let is_certain = !layer.has_chance() && self.tree.forgetful_set().is_none();
        if is_certain && profiles <= layer.exits.len().saturating_mul(combinations).saturating_mul(16) {
            return self.ways_by_profile(layer);
        }
        self.ways_by_combination(layer)
    }

    fn inner_exits(&self, layer: &Layer) -> Vec<usize> {
        (0..layer.exits.len()).filter(|&exit| !self.tree.is_leaf(layer.exits[exit])).collect()
    }

    #[inline]
    pub(super) fn is_at_most(&self, a: &Value, b: &Value) -> bool {
        if amount::is_known(a) && amount::is_known(b) {
            return amount::compare(a, b).is_le();
        }
        let mut region = Region::default();
        require(&mut region, a, Relation::Le, b);
        (self.holds)(&region)
    }

    /// The least that the equilibria of a subgame pay a player.
    pub(super) fn least(&self, node: usize, player: usize) -> Option<&Value> {
        let payoffs = self.classes_at(node).map(|class| &self.payoffs_of(class)[player]);
        payoffs.reduce(|least, next| if self.is_at_most(least, next) { least } else { next })
    }

    /// The classes at a node that pay a player at most `level`.
    fn at_most(&self, node: usize, player: usize, level: &Value) -> impl Iterator<Item = u32> {
        self.classes_at(node).filter(move |&class| self.is_at_most(&self.payoffs_of(class)[player], level))
    }

    /// A class may be chosen if every other action has one that pays the mover no more.
    fn ways_of_move(&self, layer: &Layer) -> Result<Vec<Way>> {
        let player = layer.mover(0);
        let payoff = |class: u32| &self.payoffs_of(class)[player];
        let floor = layer.exits.iter().filter_map(|&exit| self.least(exit, player));
        let floor = floor.reduce(|most, next| if self.is_at_most(next, most) { most } else { next });
        let is_enough = |&class: &u32| floor.is_none_or(|floor| self.is_at_most(floor, payoff(class)));
        let inner = self.inner_exits(layer);
        let mut levels: FxHashMap<&Value, (Allowed, Int)> = FxHashMap::default();
        let mut ways = Vec::new();
        for (action, &exit) in layer.exits.iter().enumerate() {
            for class in self.classes_at(exit).filter(is_enough) {
                let level = payoff(class);
                let (off_path, product) = levels.entry(level).or_insert_with(|| {
                    let allowed = inner.iter().map(|&exit| self.at_most(layer.exits[exit], player, level).collect());
                    let allowed: Allowed = allowed.collect();
                    let product = allowed.iter().map(|classes| self.total(classes)).product();
                    (allowed, product)
                });
                let own = inner.binary_search(&action).map_or(Int::ONE, |place| self.total(&off_path[place]));
                self.budget().spend(30 + 3 * self.classes_at(exit).len() as u64)?;
                self.check_ways(ways.len())?;
                ways.push(Way {
                    choices: vec![(layer.sets[0] as u32, action as u32)],
                    on_path: vec![class],
                    off_path: off_path.clone(),
                    fillings: &*product / own,
                    payoffs: self.payoffs_of(class).to_vec(),
                });
            }
        }
        Ok(ways)
    }

    /// Without chance, each deviation ends in one exit, so the exits' classes can be chosen independently.
    fn ways_by_profile(&self, layer: &Layer) -> Result<Vec<Way>> {
        let shape = layer.shape();
        let inner = self.inner_exits(layer);
        let mut profile = vec![0; shape.len()];
        let mut ways = Vec::new();
        loop {
            let mut spot = 0;
            while let Part::Slot(slot) = layer.part(spot) {
                spot = layer.children(spot).start + profile[slot];
            }
            for class in self.classes_at(layer.node(spot)) {
                let payoffs = self.payoffs_of(class);
                let Some(deviators) = self.deviations(layer, &profile, spot, payoffs)? else { continue };
                let allowed = |&exit: &usize| match deviators.get(&exit) {
                    Some(&player) => self.at_most(layer.exits[exit], player, &payoffs[player]).collect(),
                    None => self.classes_at(layer.exits[exit]).collect(),
                };
                let off_path = inner.iter().filter(|&&exit| layer.exits[exit] != layer.node(spot));
                let off_path: Allowed = off_path.map(allowed).collect();
                self.budget().spend(50 + 20 * inner.len() as u64)?;
                self.check_ways(ways.len() * (1 + inner.len() / 4))?;
                ways.push(Way {
                    choices: layer
                        .sets
                        .iter()
                        .zip(&profile)
                        .map(|(&set, &action)| (set as u32, action as u32))
                        .collect(),
                    on_path: vec![class],
                    fillings: off_path.iter().map(|classes| self.total(classes)).product(),
                    off_path,
                    payoffs: payoffs.to_vec(),
                });
            }
            if !next_profile(&shape, &mut profile) {
                return Ok(ways);
            }
        }
    }

    /// For each exit with ties that one player can steer play to, who that is. `None` if some deviation surely gains.
    fn deviations(
        &self,
        layer: &Layer,
        profile: &[usize],
        end: usize,
        payoffs: &[Value],
    ) -> Result<Option<FxHashMap<usize, usize>>> {
        let mut deviators = FxHashMap::default();
        for (above, taken) in layer.ancestors(end) {
            let Part::Slot(slot) = layer.part(above) else { continue };
            let player = layer.mover(slot);
            let children = layer.children(above);
            let mut pending = vec![children.start..children.start + taken, children.start + taken + 1..children.end];
            while let Some(spots) = pending.pop() {
                for spot in spots {
                    self.budget().spend(3)?;
                    let children = layer.children(spot);
                    match layer.part(spot) {
                        Part::Slot(later) if layer.mover(later) != player => {
                            pending.push(children.start + profile[later]..children.start + profile[later] + 1);
                        }
                        Part::Exit(exit) => {
                            let node = layer.exits[exit];
                            if self.at_most(node, player, &payoffs[player]).next().is_none() {
                                return Ok(None);
                            }
                            deviators.extend((self.classes_at(node).len() > 1).then_some((exit, player)));
                        }
                        _ => pending.push(children),
                    }
                }
            }
        }
        Ok(Some(deviators))
    }

    /// Solves the layer for each choice of a class at every exit.
    fn ways_by_combination(&self, layer: &Layer) -> Result<Vec<Way>> {
        let question = Question { unknowns: self.unknowns, mixed: false, believing: false };
        let shape: Vec<_> = layer.exits.iter().map(|&exit| self.classes_at(exit).len()).collect();
        let inner = self.inner_exits(layer);
        let mut combination = vec![0; shape.len()];
        let mut ways = Vec::new();
        loop {
            let class = |exit: usize| self.classes_at(layer.exits[exit]).start + combination[exit] as u32;
            let exits: Vec<_> = (0..shape.len()).map(|exit| self.payoffs_of(class(exit))).collect();
            let weight = 1 + (layer.sets.len() + inner.len()) / 8;
            self.budget().spend(5 * shape.len() as u64)?;
            search(
                question,
                layer,
                &exits,
                &Region::default(),
                &mut |play: Play, _: &[Vec<Value>], region: &Region| {
                    if !(self.holds)(region) {
                        return Ok(true);
                    }
                    let taken: Vec<_> = play.taken()?.into_iter().map(|(exit, _)| class(exit)).collect();
                    let unreached = inner.iter().map(|&exit| class(exit)).filter(|class| !taken.contains(class));
                    let off_path: Allowed = unreached.map(|class| vec![class]).collect();
                    let actions = play.mixes.iter().map(|mix| sure_action(mix).unwrap_or_default() as u32);
                    ways.push(Way {
                        choices: layer.sets.iter().map(|&set| set as u32).zip(actions).collect(),
                        on_path: taken,
                        fillings: off_path.iter().map(|classes| self.total(classes)).product(),
                        off_path,
                        payoffs: play.payoffs()?,
                    });
                    Ok(self.check_ways(ways.len() * weight).is_ok())
                },
            )?;
            self.check_ways(ways.len() * weight)?;
            if !next_profile(&shape, &mut combination) {
                return Ok(ways);
            }
        }
    }
}
