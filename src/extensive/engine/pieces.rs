//! Equilibria with mixtures, beliefs or symbols: each combination of the layers' own, from the leaves up.

use super::incentives::Play;
use super::layer::Layer;
pub use super::supports::Question;
use super::supports::search;
use super::{Profile, Role, Tree, amount};
use crate::algebra::{Relation, Var};
use crate::formula::Value;
use crate::limits::Stop;
use crate::region::{Region, Space};

/// The most equilibria of one layer that are kept. A list of the whole game's is full before that.
const MOST_IN_LAYER: usize = 2_500;

/// A set of equilibria: formulas of the symbols and of free probabilities and beliefs, on a region.
#[derive(Debug, Clone)]
pub struct Piece {
    pub profile: Profile,
    /// For each set, a probability for each of its nodes. Empty unless beliefs were asked for.
    pub beliefs: Vec<Vec<Value>>,
    pub payoffs: Vec<Value>,
    pub region: Region,
    /// The place of a tree whose payoffs hold on the region, or on a part of it.
    pub case: usize,
}

impl Piece {
    /// One equilibrium of a game without symbols.
    pub fn single(profile: Profile, payoffs: Vec<Value>) -> Piece {
        Piece { profile, beliefs: Vec::new(), payoffs, region: Region::default(), case: 0 }
    }
}

/// Whether a tidy region needs the symbols to satisfy an equation.
pub fn is_borderline(space: &Space, region: &Region) -> bool {
    region.equalities().any(|equation| !space.has_actions(equation))
}

/// A set of equilibria of one layer.
struct Local {
    mixes: Vec<Vec<Value>>,
    beliefs: Vec<Vec<Value>>,
    payoffs: Vec<Value>,
    /// Includes the conditions of the layers below that are still open.
    region: Region,
    /// Whether the layer above depends on the region, or can narrow it.
    is_open: bool,
}

struct Level<'a> {
    layer: Layer<'a>,
    /// The payoffs at the exits and the region, for which `locals` were found.
    given: Option<(Vec<Value>, Region)>,
    locals: Vec<Local>,
    at: usize,
    /// With symbols, where the equilibria at hand hold in this layer and in all before it.
    joint: Region,
    has_succeeded: bool,
}

/// Calls `visit` on each piece, until it returns false. `with_borders` includes the borderline ones.
pub fn each(
    tree: &Tree,
    question: Question,
    with_borders: bool,
    visit: &mut dyn FnMut(Piece) -> bool,
) -> Result<(), Stop> {
    let space = &question.unknowns.space;
    let budget = space.budget();
    let roots: Vec<_> = tree.layer_roots().collect();
    let mut levels: Vec<Level> = Vec::new();
    let mut is_cut_short = false;
    // The first layer that has had no equilibrium so far.
    let mut stuck = None;
    // Once a clash between two subgames has cut a branch, a layer may be stuck for reasons outside its own.
    let mut has_clashed = false;
    let mut depth = 0;
    // Whether the layer at `depth` has its equilibria already, and only moves on to the next.
    let mut resumes = false;
    loop {
        if let Some(&root) = roots.get(depth) {
            if depth == levels.len() {
                let layer = Layer::new(tree, root);
                let joint = Region::default();
                levels.push(Level { layer, given: None, locals: Vec::new(), at: 0, joint, has_succeeded: false });
            }
            let (below, [level, ..]) = levels.split_at_mut(depth) else { return Ok(()) };
            if !resumes {
                let given = inputs(&level.layer, below, &roots);
                budget.spend(30 + 10 * given.0.len() as u64 + 100 * given.1.conditions().len() as u64)?;
                if level.given.as_ref() != Some(&given) {
                    let exits: Vec<_> = given.0.chunks(tree.players.len()).collect();
                    level.locals = solve(question, &level.layer, &exits, &given.1)?;
                    level.given = Some(given);
                    is_cut_short |= level.locals.len() >= MOST_IN_LAYER;
                    level.locals.retain(|local| with_borders || !is_borderline(space, &local.region));
                }
            }
            level.at = if resumes { level.at + 1 } else { 0 };
            resumes = false;
            if tree.has_symbols() {
                has_clashed |= level.skip_clashes(below.last().map_or(&tree.case, |last| &last.joint), space)?;
            }
            if level.at < level.locals.len() {
                level.has_succeeded = true;
                stuck = stuck.filter(|&stuck| stuck != root);
                depth += 1;
                continue;
            }
            stuck = stuck.or((!level.has_succeeded).then_some(root)).filter(|_| !has_clashed);
        } else if !visit(assemble(tree, question, &levels)?) {
            return Ok(());
        }
        // Only another equilibrium of a subgame below it can help a layer that is stuck.
        let may_help = |&next: &usize| stuck.is_none_or(|stuck| roots[next] < tree.end(stuck));
        let has_more = |&next: &usize| levels[next].at + 1 < levels[next].locals.len();
        let Some(next) = (0..depth).rev().take_while(may_help).find(has_more) else {
            return if is_cut_short { Err(Stop::Quota) } else { Ok(()) };
        };
        depth = next;
        resumes = true;
    }
}

impl Level<'_> {
    /// Moves on to an equilibrium that holds for some of the values of the symbols that the layers before allow.
    /// Returns whether it passed over any.
    fn skip_clashes(&mut self, earlier: &Region, space: &Space) -> Result<bool, Stop> {
        let start = self.at;
        while let Some(local) = self.locals.get(self.at) {
            self.joint = earlier.intersect(&local.region.filter(|condition| !space.has_actions(&condition.poly)));
            space.budget().spend(50 * self.joint.conditions().len() as u64)?;
            if !self.joint.is_contradictory() && (self.joint == *earlier || space.may_have_point(&self.joint)?) {
                break;
            }
            self.at += 1;
        }
        Ok(self.at > start)
    }
}

fn inputs(layer: &Layer, below: &[Level], roots: &[usize]) -> (Vec<Value>, Region) {
    let mut payoffs = Vec::new();
    let mut region = layer.tree.case.clone();
    for &exit in &layer.exits {
        if let Role::Leaf(own) = layer.tree.role(exit) {
            payoffs.extend_from_slice(own);
            continue;
        }
        let level = &below[roots.partition_point(|&root| root > exit)];
        let local = &level.locals[level.at];
        payoffs.extend_from_slice(&local.payoffs);
        if local.is_open {
            region = region.intersect(&local.region);
        }
    }
    (payoffs, region)
}

/// The values with the equations of a tidy region put in.
pub fn restricted(space: &Space, values: &[Value], region: &Region) -> Vec<Value> {
    let restrict = |value: &Value| match value {
        Value::Symbolic(formula) => space.reduced(&space.restricted(formula, region)).into(),
        _ => value.clone(),
    };
    values.iter().map(restrict).collect()
}

fn solve(question: Question, layer: &Layer, exits: &[&[Value]], region: &Region) -> Result<Vec<Local>, Stop> {
    let space = &question.unknowns.space;
    let mut locals = Vec::new();
    if !region.is_everything() && space.is_empty(region)? {
        return Ok(locals);
    }
    search(question, layer, exits, region, &mut |play: Play, weights: &[Vec<Value>], region: &Region| {
        let parts = match region.is_everything() {
            true => vec![region.clone()],
            false if space.is_empty(region)? => return Ok(true),
            false => space.tidy(region)?,
        };
        let payoffs = play.payoffs()?;
        for region in parts {
            let normalized = |weights: &Vec<Value>| {
                let weights = restricted(space, weights, &region);
                let total = amount::sum(&weights);
                weights.iter().map(|weight| amount::divide(weight, &total)).collect()
            };
            let beliefs = weights.iter().take_while(|_| question.believing).map(normalized).collect();
            let payoffs = restricted(space, &payoffs, &region);
            let is_open = layer.tree.has_symbols() || !payoffs.iter().all(amount::is_known);
            locals.push(Local { mixes: play.mixes.to_vec(), beliefs, payoffs, region, is_open });
        }
        Ok(locals.len() < MOST_IN_LAYER)
    })?;
    Ok(locals)
}

fn assemble(tree: &Tree, question: Question, levels: &[Level]) -> Result<Piece, Stop> {
    let space = &question.unknowns.space;
    space.budget().spend(50 * tree.set_count() as u64)?;
    let locals = || levels.iter().map(|level| (&level.layer, &level.locals[level.at]));
    let finished = locals().filter(|(layer, local)| !local.is_open || layer.node(0) == 0);
    let region = finished.fold(Region::default(), |region, (_, local)| region.intersect(&local.region));
    let mut mixes = vec![Vec::new(); tree.set_count()];
    let mut beliefs = vec![Vec::new(); if question.believing { tree.set_count() } else { 0 }];
    for (layer, local) in locals() {
        for (slot, &set) in layer.sets.iter().enumerate() {
            mixes[set] = restricted(space, &local.mixes[slot], &region);
            if question.believing {
                beliefs[set] = restricted(space, &local.beliefs[slot], &region);
            }
        }
    }
    let profile = Profile::of_mixes(mixes);
    let payoffs = locals().next_back().map_or_else(|| profile.payoffs(tree, 0), |(_, local)| local.payoffs.clone());
    // An equation that has been put into the formulas says nothing more.
    let is_solved = |var: Var| space.is_action(var);
    let region = region.filter(|it| it.relation != Relation::Eq || !space.subject(&it.poly).is_some_and(is_solved));
    Ok(Piece { profile, beliefs, payoffs, region, case: 0 })
}
