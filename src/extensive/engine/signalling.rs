//! Signalling games: chance draws a type, the sender sees it and sends a message, and the receiver sees only that.

use super::incentives::require;
use super::pieces::Piece;
use super::{Profile, Role, Tree, Unknowns, amount};
use crate::algebra::Relation;
use crate::formula::Value;
use crate::limits::{Budget, Stop};
use crate::num::{self, Rational};
use crate::polytope::{Comparison, Program};
use crate::region::{Case, Path, Region};

#[derive(Debug, Clone)]
pub struct Signalling {
    pub sender: usize,
    pub receiver: usize,
    /// The sender's node for each type.
    pub types: Vec<usize>,
    /// The receiver's set after each message, unless the message ends the game.
    pub replies: Vec<Option<usize>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pattern {
    /// All types send this message.
    Pooling(usize),
    /// All types mix alike, so that a message tells nothing.
    Babbling,
    /// No two types share a message.
    Separating,
    Hybrid,
}

/// A type that gains by an unsent message, once the receiver rules out the types that could only lose by it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Objection {
    pub message: usize,
    pub sender_type: usize,
}

impl Signalling {
    pub fn of(tree: &Tree) -> Option<Signalling> {
        let Role::Chance([_, _, ..]) = tree.role(0) else { return None };
        let types: Vec<_> = tree.children(0).collect();
        let sender = tree.mover(tree.set_at(types[0])?);
        let replies: Vec<_> = tree.children(types[0]).map(|node| tree.set_at(node)).collect();
        let receiver = tree.mover(*replies.iter().flatten().next()?);
        let is_reply = |(node, reply): (usize, &Option<usize>)| match *reply {
            Some(set) => {
                let is_blind = tree.mover(set) == receiver && tree.members(set).len() == types.len();
                is_blind && tree.set_at(node) == Some(set) && tree.children(node).all(|leaf| tree.is_leaf(leaf))
            }
            None => tree.is_leaf(node),
        };
        let is_sending = |&node: &usize| {
            tree.set_at(node).is_some_and(|set| tree.mover(set) == sender && tree.members(set).len() == 1)
                && tree.labels(node) == tree.labels(types[0])
                && tree.children(node).zip(&replies).all(is_reply)
        };
        let fits = sender != receiver && replies.len() > 1 && types.iter().all(is_sending);
        fits.then_some(Signalling { sender, receiver, types, replies })
    }

    /// The sender's set for a type.
    pub fn set(&self, tree: &Tree, sender_type: usize) -> usize {
        tree.set_at(self.types[sender_type]).unwrap_or_default()
    }

    /// A player's payoff. The reply is ignored if the message ends the game.
    pub fn payoff<'t>(&self, tree: &'t Tree, player: usize, [sender_type, message, reply]: [usize; 3]) -> &'t Value {
        let node = tree.child(self.types[sender_type], message);
        match tree.role(if tree.is_leaf(node) { node } else { tree.child(node, reply) }) {
            Role::Leaf(payoffs) => &payoffs[player],
            _ => unreachable!("the receiver's move ends a signalling game"),
        }
    }

    /// The types that may send a message.
    fn senders(&self, tree: &Tree, profile: &Profile, message: usize) -> usize {
        (0..self.types.len())
            .filter(|&kind| !amount::is_zero(&profile.probability(self.set(tree, kind), message)))
            .count()
    }

    pub fn pattern(&self, tree: &Tree, profile: &Profile) -> Pattern {
        let first = self.set(tree, 0);
        if (1..self.types.len()).all(|kind| profile.mix(tree, self.set(tree, kind)) == profile.mix(tree, first)) {
            return profile.action(first).map_or(Pattern::Babbling, Pattern::Pooling);
        }
        let is_revealing = |message| self.senders(tree, profile, message) <= 1;
        if (0..self.replies.len()).all(is_revealing) { Pattern::Separating } else { Pattern::Hybrid }
    }

    /// The replies to a message that are best for some belief in these types. The payoffs must be numbers.
    pub fn best_replies(
        &self,
        tree: &Tree,
        message: usize,
        types: &[usize],
        budget: &Budget,
    ) -> Result<Vec<usize>, Stop> {
        let Some(set) = self.replies[message] else { return Ok(vec![0]) };
        let replies = 0..tree.actions(set).len();
        let payoff = |kind: usize, reply| {
            self.payoff(tree, self.receiver, [kind, message, reply]).to_rational().unwrap_or_default()
        };
        let mut best = Vec::new();
        for reply in replies.clone() {
            let mut beliefs = Program::non_negative(types.len());
            beliefs.constrain(&vec![num::integer(1); types.len()], Comparison::Eq, &num::integer(1));
            for other in replies.clone() {
                let leads: Vec<Rational> =
                    types.iter().map(|&kind| payoff(kind, reply) - payoff(kind, other)).collect();
                beliefs.constrain(&leads, Comparison::Ge, &num::integer(0));
            }
            best.extend(beliefs.feasible_point(budget)?.map(|_| reply));
        }
        Ok(best)
    }

    /// The same for any payoffs, in the case of the symbols that `path` is on.
    fn best_replies_on(
        &self,
        tree: &Tree,
        message: usize,
        types: &[usize],
        unknowns: &Unknowns,
        path: &mut Path,
    ) -> Result<Vec<usize>, Stop> {
        let space = &unknowns.space;
        let is_numeric =
            tree.all_payoffs().iter().skip(self.receiver).step_by(tree.players.len()).all(amount::is_known);
        let Some(set) = self.replies[message].filter(|_| !is_numeric) else {
            return self.best_replies(tree, message, types, space.budget());
        };
        let beliefs = unknowns.free_beliefs(set, types.len());
        let value = |reply: usize| {
            let terms = types.iter().map(|&kind| self.payoff(tree, self.receiver, [kind, message, reply]));
            terms
                .zip(&beliefs)
                .fold(amount::ZERO, |sum, (payoff, belief)| amount::add(&sum, &amount::multiply(payoff, belief)))
        };
        let values: Vec<_> = (0..tree.actions(set).len()).map(value).collect();
        let mut best = Vec::new();
        for (reply, value) in values.iter().enumerate() {
            let mut region = Region::default();
            beliefs.iter().for_each(|belief| require(&mut region, belief, Relation::Ge, &amount::ZERO));
            values.iter().for_each(|other| require(&mut region, other, Relation::Le, value));
            // The conditions are linear in the beliefs, so these can be eliminated.
            for part in space.symbol_values(&[region])?.ok_or(Stop::Quota)? {
                if !part.is_contradictory() && path.satisfies_all(part.conditions())? {
                    best.push(reply);
                    break;
                }
            }
        }
        Ok(best)
    }

    /// Whether some message is never sent.
    pub fn has_unsent(&self, tree: &Tree, profile: &Profile) -> bool {
        (0..self.replies.len()).any(|message| self.senders(tree, profile, message) == 0)
    }

    /// Cho and Kreps's intuitive criterion: the parts of a piece that fail it. Their conditions leave out the piece's.
    pub fn objections(&self, tree: &Tree, piece: &Piece, unknowns: &Unknowns) -> Result<Vec<Case<Objection>>, Stop> {
        let everyone: Vec<_> = (0..self.types.len()).collect();
        let levels: Vec<_> =
            self.types.iter().map(|&node| piece.profile.payoffs(tree, node).swap_remove(self.sender)).collect();
        let test = |path: &mut Path| {
            // Whether every one of these replies leaves a type in this relation to her equilibrium payoff.
            let always = |path: &mut Path, kind: usize, message: usize, replies: &[usize], relation: Relation| {
                let mut region = Region::default();
                for &reply in replies {
                    require(
                        &mut region,
                        self.payoff(tree, self.sender, [kind, message, reply]),
                        relation,
                        &levels[kind],
                    );
                }
                Ok::<_, Stop>(!region.is_contradictory() && path.satisfies_all(region.conditions())?)
            };
            for message in (0..self.replies.len()).filter(|&message| self.senders(tree, &piece.profile, message) == 0) {
                let replies = self.best_replies_on(tree, message, &everyone, unknowns, path)?;
                let mut hopeful = Vec::new();
                for &kind in &everyone {
                    hopeful.extend((!always(path, kind, message, &replies, Relation::Lt)?).then_some(kind));
                }
                if hopeful.is_empty() {
                    continue;
                }
                let replies = self.best_replies_on(tree, message, &hopeful, unknowns, path)?;
                for sender_type in hopeful {
                    if always(path, sender_type, message, &replies, Relation::Gt)? {
                        return Ok(Some(Objection { message, sender_type }));
                    }
                }
            }
            Ok(None)
        };
        let cases = unknowns.space.explore::<_, Stop>(&piece.region, test)?.into_iter();
        let failing = cases.filter_map(|case| Some(Case { region: case.region, value: case.value? })).collect();
        unknowns.space.within(&piece.region).merge(failing, |a, b| (a == b).then(Region::default))
    }
}
