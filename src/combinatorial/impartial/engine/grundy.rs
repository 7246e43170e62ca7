//! Outcomes, and Grundy values generalised to games with cycles.

use std::fmt;
use std::iter::Sum;
use std::ops::Add;

use crate::num::Int;
use crate::sort::Sort;

/// The result of best play, named for the player about to move and the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    First,
    Second,
    Draw,
}

impl Outcome {
    pub fn first_wins_if(wins: bool) -> Outcome {
        if wins { Outcome::First } else { Outcome::Second }
    }

    pub fn name(self) -> &'static str {
        match self {
            Outcome::First => "first",
            Outcome::Second => "second",
            Outcome::Draw => "draw",
        }
    }

    /// N if the next player wins, P if the previous one does, D for a draw.
    pub fn letter(self) -> &'static str {
        match self {
            Outcome::First => "N",
            Outcome::Second => "P",
            Outcome::Draw => "D",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Grundy {
    /// Plays like a Nim heap of this size.
    Finite(Int),
    /// Like no Nim heap, because play can go round a cycle. Holds the finite values that it can move to, ascending.
    Loopy(Vec<Int>),
}

impl Grundy {
    pub const ZERO: Grundy = Grundy::Finite(Int::ZERO);

    pub fn finite(&self) -> Option<&Int> {
        if let Grundy::Finite(value) = self { Some(value) } else { None }
    }

    pub fn outcome(&self) -> Outcome {
        match self {
            Grundy::Finite(value) => Outcome::first_wins_if(!value.is_zero()),
            Grundy::Loopy(exits) if exits.contains(&Int::ZERO) => Outcome::First,
            Grundy::Loopy(_) => Outcome::Draw,
        }
    }
}

impl From<u32> for Grundy {
    fn from(value: u32) -> Grundy {
        Grundy::Finite(value.into())
    }
}

/// The value of playing both games side by side.
impl Add for &Grundy {
    type Output = Grundy;

    #[expect(clippy::suspicious_arithmetic_impl, reason = "Grundy values add by xor")]
    fn add(self, other: &Grundy) -> Grundy {
        match (self, other) {
            (Grundy::Finite(a), Grundy::Finite(b)) => Grundy::Finite(a ^ b),
            (Grundy::Loopy(_), Grundy::Loopy(_)) => Grundy::Loopy(Vec::new()),
            (Grundy::Finite(value), Grundy::Loopy(exits)) | (Grundy::Loopy(exits), Grundy::Finite(value)) => {
                let mut exits: Vec<Int> = exits.iter().map(|exit| exit ^ value).collect();
                exits.order();
                Grundy::Loopy(exits)
            }
        }
    }
}

impl<'a> Sum<&'a Grundy> for Grundy {
    fn sum<I: Iterator<Item = &'a Grundy>>(values: I) -> Grundy {
        values.fold(Grundy::ZERO, |sum, value| &sum + value)
    }
}

impl fmt::Display for Grundy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Grundy::Finite(value) => value.fmt(f),
            Grundy::Loopy(exits) if exits.is_empty() => f.write_str("∞"),
            Grundy::Loopy(exits) => write!(f, "∞({})", exits.iter().map(Int::to_string).collect::<Vec<_>>().join(", ")),
        }
    }
}

/// Finds least excluded values, reusing its memory.
#[derive(Debug, Default)]
pub struct Mex(Vec<bool>);

impl Mex {
    /// The least natural number that is not among `values`, of which there are at most `count`.
    pub fn of(&mut self, count: usize, values: impl Iterator<Item = u32>) -> u32 {
        self.0.clear();
        self.0.resize(count + 1, false);
        values.for_each(|value| self.0[count.min(value as usize)] = true);
        self.0[..count].iter().take_while(|&&seen| seen).count() as u32
    }
}
