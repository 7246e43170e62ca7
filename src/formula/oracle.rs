//! How the evaluator deals with unknowns.

use num_traits::Signed;

use crate::algebra::{RatFn, Real, Relation};
use crate::diagnostic::{Error, Result, Span};

/// Answers the questions about unknowns that come up in one evaluation. A caller finds every case of a formula by
/// evaluating it again with other answers.
pub trait Oracle {
    /// Whether `difference RELATION 0` in the case at hand. `difference` is never constant.
    fn holds(&mut self, difference: &RatFn, relation: Relation, span: &Span) -> Result<bool>;

    /// Sees each divisor that has unknowns, before the division.
    fn divisor(&mut self, _divisor: &RatFn, _span: &Span) -> Result<()> {
        Ok(())
    }

    /// A stand-in for the square root of something unknown.
    fn sqrt(&mut self, _radicand: &RatFn, span: &Span) -> Result<RatFn> {
        Err(Error::unsupported("the square root of an unknown cannot be handled here").at(span))
    }

    /// A stand-in for a natural logarithm, even of a constant.
    fn log(&mut self, argument: &RatFn, span: &Span) -> Result<RatFn> {
        Err(match argument.as_constant() {
            Some(x) if !x.is_positive() => Error::input(format!("the logarithm of {x} has no value")).at(span),
            _ => inexact("a logarithm", span),
        })
    }

    /// A stand-in for `exp`, even of a constant.
    fn exp(&mut self, _argument: &RatFn, span: &Span) -> Result<RatFn> {
        Err(inexact("`exp`", span))
    }

    /// A stand-in for a power that repeated multiplication and square roots do not give.
    fn power(&mut self, _base: &RatFn, _exponent: &RatFn, span: &Span) -> Result<RatFn> {
        Err(Error::unsupported("this power cannot be worked out exactly here").at(span))
    }

    /// A stand-in for an irrational number that meets an unknown.
    fn irrational(&mut self, _number: &Real, span: &Span) -> Result<RatFn> {
        Err(Error::unsupported("an irrational number cannot be combined with an unknown here").at(span))
    }
}

fn inexact(function: &str, span: &Span) -> Error {
    Error::unsupported(format!("{function} has no exact value, so it can be used only with real actions"))
        .at(span)
        .with_help("for an approximation, write the numbers as decimals")
}

/// For formulas whose cases must not depend on unknowns.
pub struct NoCases;

impl Oracle for NoCases {
    fn holds(&mut self, _: &RatFn, _: Relation, span: &Span) -> Result<bool> {
        Err(Error::unsupported("this depends on the value of a symbol, which is unknown")
            .at(span)
            .with_program_help("give the symbol a value with --set NAME=VALUE"))
    }
}
