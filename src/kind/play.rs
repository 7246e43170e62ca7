//! A game played move by move.

use std::fmt;
use std::sync::Arc;

use super::{Move, Position, Winner};
use crate::diagnostic::Result;
use crate::document::{Document, plain_text};
use crate::limits::Budget;

/// A position with a player to move, in some kind of game. [`Turn`] says what each method gives.
pub trait Play: Send + Sync {
    fn rules(&self) -> String;
    fn how_to_move(&self, budget: &Budget) -> Result<String>;
    /// The position for people, line by line.
    fn lines(&self) -> Vec<String>;
    fn components(&self) -> Vec<Position>;
    fn winner(&self, budget: &Budget) -> Result<Winner>;
    fn moves(&self, most: usize, budget: &Budget) -> Result<Vec<Choice>>;
    fn best_move(&self, budget: &Budget) -> Result<Option<Choice>>;
    fn read_move(&self, text: &str, budget: &Budget) -> Result<Choice>;

    fn ending(&self) -> Option<String> {
        None
    }

    fn with_other_mover(&self) -> Option<Turn> {
        None
    }

    fn picture(&self) -> Option<String> {
        None
    }
}

/// A position with a player to move. It displays as text for a terminal.
///
/// A turn never changes, so to take a move back, keep the turn before it. Turns that come from one
/// [`Game::play`](crate::Game::play) share what has been worked out.
#[derive(Clone)]
pub struct Turn(Arc<dyn Play>);

impl Turn {
    pub(crate) fn new(play: impl Play + 'static) -> Turn {
        Turn(Arc::new(play))
    }

    /// The rules, in sentences.
    pub fn rules(&self) -> String {
        self.0.rules()
    }

    /// A sentence that says what [`read_move`](Turn::read_move) expects here.
    pub fn how_to_move(&self, budget: &Budget) -> Result<String> {
        self.0.how_to_move(budget)
    }

    /// The position of each component.
    pub fn components(&self) -> Vec<Position> {
        self.0.components()
    }

    /// The position as an SVG picture, where it is a Domineering board or a Hackenbush drawing.
    pub fn picture(&self) -> Option<String> {
        self.0.picture()
    }

    /// Who wins from here under best play, or has won. [`Winner::First`] is the player whose turn this is.
    pub fn winner(&self, budget: &Budget) -> Result<Winner> {
        self.0.winner(budget)
    }

    /// Whether there is no move left.
    pub fn is_over(&self, budget: &Budget) -> Result<bool> {
        Ok(self.moves(1, budget)?.is_empty())
    }

    /// In a game with scores that is over, a sentence that gives them.
    pub fn ending(&self) -> Option<String> {
        self.0.ending()
    }

    /// In a partizan game, the same position with the other player to move. Play starts with Left unless this is used.
    pub fn with_other_mover(&self) -> Option<Turn> {
        self.0.with_other_mover()
    }

    /// The legal moves, or the first `most` of them.
    pub fn moves(&self, most: usize, budget: &Budget) -> Result<Vec<Choice>> {
        self.0.moves(most, budget)
    }

    /// A move that wins, else one that draws, else any move. There is none if the game is over.
    pub fn best_move(&self, budget: &Budget) -> Result<Option<Choice>> {
        self.0.best_move(budget)
    }

    /// A move as someone typed it. If it is not legal, the error's message says why.
    pub fn read_move(&self, text: &str, budget: &Budget) -> Result<Choice> {
        self.0.read_move(text.trim(), budget)
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut document = Document::default();
        document.display(self.0.lines());
        f.write_str(&plain_text(&document))
    }
}

impl fmt::Debug for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Turn").field(&self.0.lines()).finish()
    }
}

/// A legal move from a [`Turn`].
#[derive(Clone)]
pub struct Choice {
    /// What it changes.
    pub change: Move,
    /// What the mover does, such as "take 2 from heap 1, leaving 3".
    pub description: String,
    /// How it is typed for [`Turn::read_move`].
    pub notation: String,
    /// Most listed moves are never played, so the next turn is made on demand.
    pub(crate) next: Arc<dyn Fn() -> Turn + Send + Sync>,
}

impl Choice {
    /// The turn after this move.
    pub fn play(&self) -> Turn {
        (self.next)()
    }
}

impl fmt::Debug for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Choice").field(&self.notation).finish()
    }
}
