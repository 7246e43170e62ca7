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
    has_succeeded: bool,
}

/// Calls `visit` on each piece, until it returns false.
pub fn each(tree: &Tree, question: Question, visit: &mut dyn FnMut(Piece) -> bool) -> Result<(), Stop> {
    let budget = question.unknowns.space.budget();
    let roots: Vec<_> = tree.layer_roots().collect();
    let mut levels: Vec<Level> = Vec::new();
    let mut is_cut_short = false;
    // The first layer that has had no equilibrium so far.
    let mut stuck = None;
    let mut depth = 0;
    loop {
        if let Some(&root) = roots.get(depth) {
            if depth == levels.len() {
                let layer = Layer::new(tree, root);
                levels.push(Level { layer, given: None, locals: Vec::new(), at: 0, has_succeeded: false });
            }
            let (below, [level, ..]) = levels.split_at_mut(depth) else { return Ok(()) };
            let given = inputs(&level.layer, below, &roots);
            budget.spend(30 + 10 * given.0.len() as u64)?;
            if level.given.as_ref() != Some(&given) {
                let exits: Vec<_> = given.0.chunks(tree.players.len()).collect();
                level.locals = solve(question, &level.layer, &exits, &given.1)?;
                level.given = Some(given);
                is_cut_short |= level.locals.len() >= MOST_IN_LAYER;
            }
            level.at = 0;
            if !level.locals.is_empty() {
                level.has_succeeded = true;
                stuck = stuck.filter(|&stuck| stuck != root);
                depth += 1;
                continue;
            }
            stuck = stuck.or((!level.has_succeeded).then_some(root));
        } else if !visit(assemble(tree, question, &levels)?) {
            return Ok(());
        }
        // Only another equilibrium of a subgame below it can help a layer that is stuck.
        let may_help = |&next: &usize| stuck.is_none_or(|stuck| roots[next] < tree.end(stuck));
        let has_more = |&next: &usize| levels[next].at + 1 < levels[next].locals.len();
        let Some(next) = (0..depth).rev().take_while(may_help).find(has_more) else {
            return if is_cut_short { Err(Stop::Quota) } else { Ok(()) };
        };
        levels[next].at += 1;
        depth = next + 1;
    }
}

fn inputs(layer: &Layer, below: &[Level], roots: &[usize]) -> (Vec<Value>, Region) {
    let mut payoffs = Vec::new();
    let mut region = Region::default();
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

fn restricted(space: &Space, values: &[Value], region: &Region) -> Vec<Value> {
    let restrict = |value: &Value| match value {
        Value::Symbolic(formula) => space.restricted(formula, region).into(),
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
    Ok(Piece { profile, beliefs, payoffs, region })
}
