//! Memoised search for the values of positions, on an explicit stack.

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Form, Forms, Options};
use crate::combinatorial::game::{Position, Side};
use crate::combinatorial::impartial::engine::{END, MORE, Node, Positions, too_many_positions};
use crate::combinatorial::rulesets::{Rules, abridged};
use crate::diagnostic::{Error, Result};
use crate::limits::Budget;

/// Pieces on the stack allowed for each position of the limit, and how many an open position counts for.
const PIECES_PER_POSITION: usize = 2;
const PIECES_PER_FRAME: usize = 20;

/// A way to the values of a partizan ruleset's positions, with whatever it has worked out so far.
pub trait FormValues: Debug + Send {
    fn value(&mut self, position: &Position, forms: &mut Forms, budget: &Budget) -> Result<Form>;
}

/// Positions in a form that suits a search.
pub trait Arena: Debug {
    type Position: Debug + Clone + Eq + Hash;

    /// Lists a position's options, unless a theorem gives its value.
    fn expand(
        &mut self,
        position: &Self::Position,
        expansion: &mut Expansion<Self::Position>,
        forms: &mut Forms,
        budget: &Budget,
    ) -> Result<Option<Form>>;

    fn describe(&self, position: &Self::Position) -> String {
        format!("{position:?}")
    }
}

/// The options of one position, each a sum of independent pieces.
#[derive(Debug)]
pub struct Expansion<P> {
    pieces: Vec<P>,
    /// Whose each option is, and where its pieces end.
    options: Vec<(Side, usize)>,
    /// Whether the position is instead the negative of its one piece.
    is_negative: bool,
}

impl<P> Expansion<P> {
    pub fn push(&mut self, side: Side, pieces: impl IntoIterator<Item = P>) {
        self.pieces.extend(pieces);
        self.options.push((side, self.pieces.len()));
    }

    /// Says, in place of any options, that the position is this one with the players' roles swapped.
    pub fn negative_of(&mut self, position: P) {
        self.pieces.push(position);
        self.is_negative = true;
    }
}

struct Frame<P> {
    position: P,
    expansion: Expansion<P>,
    /// The values of the first pieces.
    values: Vec<Form>,
}

#[derive(Debug)]
pub struct Search<A: Arena> {
    pub arena: A,
    /// A position has no value while it is on the stack.
    values: FxHashMap<A::Position, Option<Form>>,
}

impl<A: Arena> Search<A> {
    pub fn new(arena: A) -> Search<A> {
        Search { arena, values: FxHashMap::default() }
    }

    /// The value of a sum of independent pieces.
    pub fn total(&mut self, pieces: Vec<A::Position>, forms: &mut Forms, budget: &Budget) -> Result<Form> {
        let mut total = Form::ZERO;
        for piece in pieces {
            let mut stack = Vec::new();
            let value = self.explore(piece, &mut stack, forms, budget);
            // What has a value stays valid for the next question, even after an error.
            for frame in stack {
                self.values.remove(&frame.position);
            }
            total = forms.sum(total, value?, budget)?;
        }
        Ok(total)
    }

    fn explore(
        &mut self,
        root: A::Position,
        stack: &mut Vec<Frame<A::Position>>,
        forms: &mut Forms,
        budget: &Budget,
    ) -> Result<Form> {
        let limit = budget.limits().positions;
        let mut held = 0;
        loop {
            let next = match stack.last() {
                Some(frame) => frame.expansion.pieces.get(frame.values.len()),
                None => Some(&root),
            };
            let Some(position) = next else {
                let frame = stack.last().expect("only an open position runs out of pieces");
                let value = match frame.expansion.is_negative {
                    true => forms.negative(frame.values[0], budget)?,
                    false => combine(&frame.expansion.options, &frame.values, forms, budget)?,
                };
                held -= PIECES_PER_FRAME + frame.values.len();
                self.values.insert(frame.position.clone(), Some(value));
                stack.pop();
                continue;
            };
            match self.values.get(position) {
                Some(&Some(value)) => match stack.last_mut() {
                    Some(frame) => frame.values.push(value),
                    None => return Ok(value),
                },
                Some(None) => return Err(loopy(&self.arena.describe(position))),
                None if self.values.len() > limit || held / PIECES_PER_POSITION > limit => {
                    let help = format!("play got as far as {}: does the game end?", self.arena.describe(position));
                    return Err(too_many_positions(budget).with_help(help));
                }
                None => {
                    let position = position.clone();
                    let mut expansion = Expansion { pieces: Vec::new(), options: Vec::new(), is_negative: false };
                    let known = self.arena.expand(&position, &mut expansion, forms, budget)?;
                    budget.spend(30 + 10 * expansion.pieces.len() as u64)?;
                    if self.values.len().is_multiple_of(1024) {
                        budget.report("positions", self.values.len() as u64, None);
                    }
                    self.values.insert(position.clone(), known);
                    if known.is_none() {
                        held += PIECES_PER_FRAME + expansion.pieces.len();
                        stack.push(Frame { position, values: Vec::with_capacity(expansion.pieces.len()), expansion });
                    }
                }
            }
        }
    }
}

fn combine(options: &[(Side, usize)], values: &[Form], forms: &mut Forms, budget: &Budget) -> Result<Form> {
    let mut sums = Options::default();
    let mut start = 0;
    for &(side, end) in options {
        sums[side as usize].push(forms.total(&values[start..end], budget)?);
        start = end;
    }
    forms.simplify(sums, budget)
}

pub(super) fn loopy(position: &str) -> Error {
    Error::unsupported(format!("play can come back to {position}, and loopy partizan games are out of reach"))
        .with_help("every sequence of moves must end, even one in which a player moves twice running")
}

/// The positions of any ruleset, known only by its moves.
#[derive(Debug)]
pub struct ByMoves {
    positions: Positions,
    options: Vec<Node>,
}

impl ByMoves {
    pub fn new(rules: Arc<Rules>) -> ByMoves {
        ByMoves { positions: Positions::new(rules), options: Vec::new() }
    }
}

impl Arena for ByMoves {
    type Position = Node;

    fn expand(
        &mut self,
        node: &Node,
        expansion: &mut Expansion<Node>,
        _: &mut Forms,
        budget: &Budget,
    ) -> Result<Option<Form>> {
        for side in Side::BOTH {
            self.options.clear();
            self.positions.options_for(Some(side), *node, &mut self.options, budget)?;
            for option in self.options.split_inclusive(|piece| piece & MORE == 0) {
                expansion.push(side, option.iter().map(|piece| piece & !MORE).filter(|&piece| piece != END));
            }
        }
        Ok(None)
    }

    fn describe(&self, node: &Node) -> String {
        abridged(&self.positions.position(*node))
    }
}

impl FormValues for Search<ByMoves> {
    fn value(&mut self, position: &Position, forms: &mut Forms, budget: &Budget) -> Result<Form> {
        let node = self.arena.positions.node(position, budget)?;
        self.total(vec![node], forms, budget)
    }
}
