//! `measure`: the length of the set on which a condition holds.
//!
//! A sweep goes from the lower bound up. The condition is evaluated just to the right of the place reached, and each
//! comparison in it says how far its answer lasts. The sweep then jumps to the nearest such place.

use std::cmp::Ordering;

use super::arithmetic::expected;
use super::machine::{Machine, State};
use super::meter::{MAX_STEPS, Meter};
use super::node::Node;
use super::syntax::Operator;
use super::{Oracle, Value};
use crate::algebra::{Poly, RatFn, Real, Relation, Var};
use crate::diagnostic::{Error, Result, Span};

/// The unknown for the place. It lies past those of any game.
const PLACE: Var = 255;

struct Sweep<'a> {
    /// Works on values without the place, and asks the game's own oracle.
    outer: Machine<'a>,
    from: Value,
    /// Every answer so far holds up to here.
    to: Value,
}

impl Machine<'_> {
    pub fn measure(&mut self, [low, high, condition]: &[Node; 3], span: &Span) -> Result<Value> {
        if self.state.measuring {
            return Err(Error::unsupported("one `measure` cannot stand in the condition of another").at(span));
        }
        let mut from = self.eval(low)?;
        let end = self.eval(high)?;
        if let Some(other) = [&from, &end].into_iter().find(|bound| !bound.is_number()) {
            return Err(expected("a number as a bound", other, span));
        }
        let mut length = Value::Int(0);
        while self.compare(&from, Relation::Lt, &end, span)? {
            let (holds, to) = self.piece(condition, &from, &end)?;
            if holds {
                let width = self.combine(Operator::Subtract, &to, &from, span)?;
                length = self.combine(Operator::Add, &length, &width, span)?;
            }
            from = to;
        }
        Ok(length)
    }

    /// Whether the condition holds just past `from`, and how far that lasts.
    fn piece(&mut self, condition: &Node, from: &Value, end: &Value) -> Result<(bool, Value)> {
        self.state.meter.tick(200)?;
        let mut scratch = State::new(Meter::new(&self.state.meter.budget, MAX_STEPS));
        let outer = Machine::new(&[], &[], &mut scratch, self.oracle);
        let mut sweep = Sweep { outer, from: from.clone(), to: end.clone() };
        // What a recursive function gave for the place holds on one piece only.
        let calls = std::mem::take(&mut self.state.calls);
        self.state.measuring = true;
        self.state.locals.push(RatFn::var(PLACE).into());
        let Machine { routines, inputs, frame, .. } = *self;
        let holds = Machine { routines, inputs, frame, state: self.state, oracle: &mut sweep }.test(condition);
        self.state.locals.pop();
        self.state.measuring = false;
        self.state.calls = calls;
        Ok((holds?, sweep.to))
    }
}

fn times(a: Ordering, b: Ordering) -> Ordering {
    (a as i8 * b as i8).cmp(&0)
}

impl Sweep<'_> {
    fn sign_of(&mut self, value: &Value, span: &Span) -> Result<Ordering> {
        let zero = Value::Int(0);
        Ok(if self.outer.compare(value, Relation::Gt, &zero, span)? {
            Ordering::Greater
        } else if self.outer.compare(value, Relation::Lt, &zero, span)? {
            Ordering::Less
        } else {
            Ordering::Equal
        })
    }

    /// The sign of a polynomial just past the place reached.
    fn sign(&mut self, poly: &Poly, span: &Span) -> Result<Ordering> {
        let mut coefficients: Vec<Value> =
            poly.coefficients_in(PLACE).into_iter().map(|c| RatFn::from(c).into()).collect();
        while let Some(leading) = coefficients.last() {
            let mut sign = self.sign_of(leading, span)?;
            if sign.is_ne() {
                for root in self.crossings(&coefficients, span)? {
                    sign = times(sign, self.side_of(root, span)?);
                }
                return Ok(sign);
            }
            coefficients.pop();
        }
        Ok(Ordering::Equal)
    }

    /// Where a polynomial changes sign. Its last coefficient is not zero.
    fn crossings(&mut self, coefficients: &[Value], span: &Span) -> Result<Vec<Value>> {
        let machine = &mut self.outer;
        let mut ratio = |top: &Value, bottom: &Value, factor: i64| {
            let bottom = machine.combine(Operator::Multiply, bottom, &Value::Int(factor), span)?;
            machine.combine(Operator::Divide, top, &bottom, span)
        };
        match coefficients {
            [_] => Ok(Vec::new()),
            [b, a] => Ok(vec![ratio(b, a, -1)?]),
            [c, b, a] => {
                let middle = ratio(b, a, -2)?;
                let product = ratio(c, a, 1)?;
                let square = machine.combine(Operator::Multiply, &middle, &middle, span)?;
                let gap = machine.combine(Operator::Subtract, &square, &product, span)?;
                if !machine.compare(&gap, Relation::Gt, &Value::Int(0), span)? {
                    return Ok(Vec::new());
                }
                let spread = machine.sqrt(&gap, span)?;
                let lower = machine.combine(Operator::Subtract, &middle, &spread, span)?;
                Ok(vec![lower, machine.combine(Operator::Add, &middle, &spread, span)?])
            }
            _ => Err(not_quadratic(span)),
        }
    }

    fn side_of(&mut self, root: Value, span: &Span) -> Result<Ordering> {
        if self.outer.compare(&root, Relation::Le, &self.from, span)? {
            return Ok(Ordering::Greater);
        }
        if self.outer.compare(&root, Relation::Lt, &self.to, span)? {
            self.to = root;
        }
        Ok(Ordering::Less)
    }

    /// Passes on a question that must not depend on the place.
    fn stand_in(
        &mut self,
        arguments: &[&RatFn],
        span: &Span,
        ask: &dyn Fn(&mut dyn Oracle) -> Result<RatFn>,
    ) -> Result<RatFn> {
        if arguments.iter().any(|argument| argument.contains(PLACE)) {
            return Err(not_quadratic(span));
        }
        Some(ask(self.outer.oracle)?)
            .filter(|value| !value.contains(PLACE))
            .ok_or_else(|| Error::limit("this game has too many unknowns for `measure`").at(span))
    }
}

fn not_quadratic(span: &Span) -> Error {
    Error::unsupported("`measure` needs comparisons that are at most quadratic in its variable").at(span)
}

impl Oracle for Sweep<'_> {
    fn holds(&mut self, difference: &RatFn, relation: Relation, span: &Span) -> Result<bool> {
        if !difference.contains(PLACE) {
            return self.outer.oracle.holds(difference, relation, span);
        }
        Ok(relation.holds(times(self.sign(difference.numer(), span)?, self.sign(difference.denom(), span)?)))
    }

    fn divisor(&mut self, divisor: &RatFn, span: &Span) -> Result<()> {
        if !divisor.contains(PLACE) {
            return self.outer.oracle.divisor(divisor, span);
        }
        // Single points have no length, so only a divisor that vanishes throughout matters.
        if self.sign(divisor.numer(), span)?.is_eq() { Err(Error::input("division by zero").at(span)) } else { Ok(()) }
    }

    fn sqrt(&mut self, radicand: &RatFn, span: &Span) -> Result<RatFn> {
        self.stand_in(&[radicand], span, &|oracle| oracle.sqrt(radicand, span))
    }

    fn irrational(&mut self, number: &Real, span: &Span) -> Result<RatFn> {
        self.stand_in(&[], span, &|oracle| oracle.irrational(number, span))
    }

    fn log(&mut self, argument: &RatFn, span: &Span) -> Result<RatFn> {
        self.stand_in(&[argument], span, &|oracle| oracle.log(argument, span))
    }

    fn exp(&mut self, argument: &RatFn, span: &Span) -> Result<RatFn> {
        self.stand_in(&[argument], span, &|oracle| oracle.exp(argument, span))
    }

    fn power(&mut self, base: &RatFn, exponent: &RatFn, span: &Span) -> Result<RatFn> {
        self.stand_in(&[base, exponent], span, &|oracle| oracle.power(base, exponent, span))
    }
}
