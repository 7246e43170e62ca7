//! The steps that `--explain` shows.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Solution;
use crate::diagnostic::Result;
use crate::extensive::engine::incentives::{Play, find_in_layers};
use crate::extensive::engine::layer::Part;
use crate::extensive::engine::profile::certain;
use crate::extensive::engine::signalling::Signalling;
use crate::extensive::engine::{Profile, Role, Tree, amount};
use crate::formula::Value;
use crate::limits::{Budget, Stop};
use crate::region::Region;
use crate::sort::Sort;

/// The most equilibria that are worked through, the most sets in such a tree, and the largest table and list of
/// candidates.
const MOST_EXPLAINED: usize = 6;
const MOST_SETS: usize = 120;
const MOST_STRATEGIES: usize = 9;
const MOST_CANDIDATES: usize = 27;

#[derive(Debug, Clone)]
pub struct Working {
    /// Empty if the tree is too large.
    pub inductions: Vec<Induction>,
    pub candidates: Vec<Candidate>,
}

/// One equilibrium, from the leaves up.
#[derive(Debug, Clone)]
pub struct Induction {
    pub subject: Subject,
    /// Where the steps hold.
    pub region: Region,
    pub steps: Vec<Step>,
}

#[derive(Debug, Clone, Copy)]
pub enum Subject {
    Piece(usize),
    /// The sample of an outcome.
    Outcome(usize),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Step {
    Average {
        node: usize,
        payoffs: Vec<Value>,
    },
    /// A subgame of two movers, with each smaller one replaced by its payoffs.
    Table {
        root: usize,
        players: [usize; 2],
        strategies: [Vec<String>; 2],
        cells: Vec<Vec<Value>>,
        played: Option<[usize; 2]>,
        payoffs: Vec<Value>,
    },
    /// `reaches` is the probability of each node, or empty where Bayes' rule says nothing.
    Choice {
        set: usize,
        reaches: Vec<Value>,
        beliefs: Vec<Value>,
        values: Vec<Value>,
        mix: Vec<Value>,
    },
}

/// A message for each type of a signalling game.
#[derive(Debug, Clone)]
pub struct Candidate {
    pub messages: Vec<usize>,
    /// For each message that is sent and answered, the receiver's best replies.
    pub replies: Vec<(usize, Vec<usize>)>,
    pub fate: Fate,
}

#[derive(Debug, Clone)]
pub enum Fate {
    /// The places of its pure equilibria among the pieces.
    Holds(Vec<usize>),
    /// This type gets more from this message, after any reply that may be best.
    Deviates { sender_type: usize, message: usize, least: Value, instead_of: Value },
    /// Each reply to this unsent message that may be best tempts some type.
    Tempts { message: usize, types: Vec<(usize, usize)> },
    /// No choice among the receiver's equally good replies keeps every type in place.
    Fails,
}

impl Working {
    pub fn of(solution: &Solution, budget: &Budget) -> Result<Working> {
        let tree = solution.tree();
        let mut working = Working { inductions: Vec::new(), candidates: Vec::new() };
        if tree.set_count() > MOST_SETS {
            return Ok(working);
        }
        let depths = tree.depths();
        let pieces = solution.pieces.iter().enumerate();
        let mut subjects: Vec<_> =
            pieces.map(|(k, piece)| (Subject::Piece(k), &piece.profile, &piece.beliefs[..])).collect();
        if let Some(census) = solution.census.as_ref().filter(|_| solution.is_sampled()) {
            let samples = census.outcomes.iter().enumerate();
            subjects =
                samples.filter_map(|(k, it)| Some((Subject::Outcome(k), it.sample.as_ref()?, &[][..]))).collect();
        }
        for (subject, profile, beliefs) in subjects.into_iter().take(MOST_EXPLAINED) {
            let mut region = Region::default();
            let mut tree = tree;
            if let Subject::Piece(k) = subject {
                let piece = &solution.pieces[k];
                tree = &solution.game.cases[piece.case];
                region = piece.region.clone();
                let space = solution.unknowns.space.with_budget(budget);
                if !space.covers(std::slice::from_ref(&tree.case), &region)? {
                    region = space.tidy(&region.intersect(&tree.case))?.pop().unwrap_or(region);
                }
            }
            let mut layers = Vec::new();
            find_in_layers::<(), Stop>(tree, profile, budget, &mut |play| {
                layers.push((play.layer.node(0), explain(play, beliefs, &depths)?));
                Ok(None)
            })?;
            layers.order_by_key(|(root, _)| (Reverse(depths[*root]), *root));
            let steps = layers.into_iter().flat_map(|(_, steps)| steps).collect();
            working.inductions.push(Induction { subject, region, steps });
        }
        if let Some(game) = solution.signalling.as_ref().filter(|_| tree.is_rational() && solution.is_exhaustive())
            && game.replies.len().saturating_pow(game.types.len() as u32) <= MOST_CANDIDATES
        {
            for messages in std::iter::repeat_n(0..game.replies.len(), game.types.len()).multi_cartesian_product() {
                working.candidates.push(candidate(solution, game, messages, budget)?);
            }
        }
        Ok(working)
    }
}

impl Solution {
    /// Whether the text shows one pure equilibrium for each outcome, because there are too many to show all.
    pub fn is_sampled(&self) -> bool {
        self.census.as_ref().is_some_and(|census| census.count > super::MOST_SHOWN.into())
    }
}

fn explain(play: Play, beliefs: &[Vec<Value>], depths: &[u32]) -> Result<Vec<Step>, Stop> {
    let mut steps = Vec::new();
    let layer = play.layer;
    if beliefs.is_empty()
        && let Some(table) = table(play)?
    {
        let is_enough = layer.is_matrix() && matches!(table, Step::Table { played: Some(_), .. });
        steps.push(table);
        if is_enough {
            return Ok(steps);
        }
    }
    let mut slots: Vec<_> = (0..layer.sets.len()).filter(|_| layer.tree.forgetful_set().is_none()).collect();
    slots.order_by_key(|&slot| Reverse(layer.members[slot].iter().map(|&spot| depths[layer.node(spot)]).max()));
    for slot in slots {
        let set = layer.sets[slot];
        let mut reaches = play.reaches(slot, None);
        let total = amount::sum(&reaches);
        let beliefs = match beliefs.get(set) {
            Some(given) => given.clone(),
            None if amount::is_zero(&total) => continue,
            None => reaches.iter().map(|reach| amount::divide(reach, &total)).collect(),
        };
        reaches.retain(|_| !amount::is_zero(&total));
        if play.mixes[slot].len() > 1 {
            let values = play.outlook(slot, &beliefs)?.values;
            steps.push(Step::Choice { set, reaches, beliefs, values, mix: play.mixes[slot].clone() });
        }
    }
    if let Part::Chance(_) = layer.part(0) {
        steps.push(Step::Average { node: layer.node(0), payoffs: play.payoffs()? });
    }
    Ok(steps)
}

fn table(play: Play) -> Result<Option<Step>, Stop> {
    let layer = play.layer;
    let movers: Vec<_> = (0..layer.sets.len()).map(|slot| layer.mover(slot)).sorted().dedup().collect();
    let Ok(players) = <[usize; 2]>::try_from(movers) else { return Ok(None) };
    let slots = players.map(|player| {
        let own = (0..layer.sets.len()).filter(|&slot| layer.mover(slot) == player);
        own.sorted_by_key(|&slot| layer.sets[slot]).collect::<Vec<_>>()
    });
    let options = |slots: &[usize]| -> Vec<Vec<usize>> {
        slots
            .iter()
            .map(|&slot| 0..play.mixes[slot].len())
            .multi_cartesian_product()
            .take(MOST_STRATEGIES + 1)
            .collect()
    };
    let options = [options(&slots[0]), options(&slots[1])];
    if options.iter().any(|options| options.len() > MOST_STRATEGIES) {
        return Ok(None);
    }
    let mut cells = Vec::new();
    let mut played = None;
    let mut mixes = play.mixes.to_vec();
    for (row, column) in (0..options[0].len()).cartesian_product(0..options[1].len()) {
        for (&slot, &action) in slots.iter().flatten().zip(options[0][row].iter().chain(&options[1][column])) {
            mixes[slot] = certain(action, mixes[slot].len());
        }
        played = played.or((mixes == play.mixes).then_some([row, column]));
        cells.push(Play { mixes: &mixes, ..play }.payoffs()?);
    }
    let strategies = [0, 1].map(|side| {
        let action = |(&slot, &action): (&usize, &usize)| &layer.tree.actions(layer.sets[slot])[action];
        options[side].iter().map(|actions| slots[side].iter().zip(actions).map(action).join(" ")).collect()
    });
    Ok(Some(Step::Table { root: layer.node(0), players, strategies, cells, played, payoffs: play.payoffs()? }))
}

/// The receiver's best replies to a message by Bayes' rule, unless it is never sent.
fn replies_to(tree: &Tree, game: &Signalling, messages: &[usize], message: usize) -> Option<Vec<usize>> {
    let Role::Chance(prior) = tree.role(0) else { return None };
    let senders: Vec<_> =
        (0..messages.len()).filter(|&kind| messages[kind] == message && !amount::is_zero(&prior[kind])).collect();
    let value = |reply: usize| {
        let weighted =
            |&kind: &usize| amount::multiply(&prior[kind], game.payoff(tree, game.receiver, [kind, message, reply]));
        amount::sum(&senders.iter().map(weighted).collect::<Vec<_>>())
    };
    let replies = game.replies[message].map_or(1, |set| tree.actions(set).len());
    (!senders.is_empty()).then(|| (0..replies).max_set_by_key(|&reply| value(reply)))
}

fn candidate(solution: &Solution, game: &Signalling, messages: Vec<usize>, budget: &Budget) -> Result<Candidate> {
    let tree = solution.tree();
    let types: Vec<_> = (0..messages.len()).collect();
    let sent: Vec<_> = (0..game.replies.len()).map(|message| replies_to(tree, game, &messages, message)).collect();
    let mut possible = Vec::new();
    for (message, replies) in sent.iter().enumerate() {
        possible.push(replies.clone().map_or_else(|| game.best_replies(tree, message, &types, budget), Ok)?);
    }
    let payoff = |kind: usize, message: usize, reply: usize| game.payoff(tree, game.sender, [kind, message, reply]);
    let range = |kind: usize, message: usize| possible[message].iter().map(move |&reply| payoff(kind, message, reply));
    let most = |kind: usize| range(kind, messages[kind]).max();
    let deviates = types.iter().cartesian_product(0..sent.len()).find_map(|(&sender_type, message)| {
        let least = range(sender_type, message).min()?.clone();
        let instead_of = most(sender_type)?.clone();
        (least > instead_of).then_some(Fate::Deviates { sender_type, message, least, instead_of })
    });
    let tempts = (0..sent.len()).filter(|&message| sent[message].is_none()).find_map(|message| {
        let tempted = |&reply: &usize| {
            Some((reply, *types.iter().find(|&&kind| Some(payoff(kind, message, reply)) > most(kind))?))
        };
        Some(Fate::Tempts { message, types: possible[message].iter().map(tempted).collect::<Option<_>>()? })
    });
    let fits = |profile: &Profile| {
        profile.is_pure() && types.iter().all(|&kind| profile.action(game.set(tree, kind)) == Some(messages[kind]))
    };
    let holding: Vec<_> = solution.pieces.iter().positions(|piece| fits(&piece.profile)).collect();
    let fate = if holding.is_empty() { deviates.or(tempts).unwrap_or(Fate::Fails) } else { Fate::Holds(holding) };
    let answered = sent.iter().enumerate().filter(|(message, _)| game.replies[*message].is_some());
    let replies = answered.filter_map(|(message, replies)| Some((message, replies.clone()?))).collect();
    Ok(Candidate { messages, replies, fate })
}
