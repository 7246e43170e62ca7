//! Arithmetic and comparison of values, from machine words up to rational functions.

use num_traits::{Signed, Zero};

use super::Value;
use super::machine::Machine;
use super::syntax::Operator;
use crate::algebra::{RatFn, Real, Relation};
use crate::diagnostic::{Error, Result, Span};
use crate::limits::{Budget, Stop};
use crate::num::{self, Int, MAX_BITS, Rational};

/// The most terms, and the highest degree, of a formula in unknowns.
const MAX_TERMS: usize = 2_000;
const MAX_DEGREE: usize = 64;
/// The highest product of the degrees of two irrational operands.
const MAX_IRRATIONAL_DEGREE: usize = 64;
/// The work allowed for one operation on irrational numbers.
const IRRATIONAL_WORK: u64 = Budget::SECOND;

/// `None` if the result is undefined, a fraction, or too large for a word.
#[inline]
pub fn on_words(operator: Operator, a: i64, b: i64) -> Option<i64> {
    // Rust rounds quotients towards zero; ours are floored.
    let floored = |rest: i64| rest != 0 && (rest < 0) != (b < 0);
    match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply | Operator::Juxtapose => a.checked_mul(b),
        Operator::Divide => (a.checked_rem(b)? == 0).then(|| a / b),
        Operator::FloorDivide => Some(a.checked_div(b)? - i64::from(floored(a % b))),
        Operator::Remainder => a.checked_rem(b).map(|rest| if floored(rest) { rest + b } else { rest }),
    }
}

#[inline]
pub fn power_of_words(base: i64, exponent: i64) -> Option<i64> {
    base.checked_pow(exponent.try_into().ok()?)
}

pub fn expected(wanted: &str, found: &Value, span: &Span) -> Error {
    match found {
        Value::Symbolic(_) => Error::unsupported(format!("this needs {wanted} that is known, not one with unknowns")),
        _ => Error::input(format!("expected {wanted}, found {}", found.describe())),
    }
    .at(span)
}

pub fn known(value: &Value, span: &Span) -> Result<Real> {
    value.to_real().ok_or_else(|| expected("a number", value, span))
}

pub fn whole(value: &Value, span: &Span) -> Result<Int> {
    value.to_int().ok_or_else(|| expected("a whole number", value, span))
}

fn division_by_zero(span: &Span) -> Error {
    Error::input("division by zero").at(span)
}

fn too_large(span: &Span) -> Error {
    Error::limit(format!("this number is past the limit of {MAX_BITS} bits")).at(span)
}

fn too_intricate(span: &Span) -> Error {
    Error::limit(format!("this formula is past the limit of {MAX_TERMS} terms or degree {MAX_DEGREE}")).at(span)
}

fn too_irrational(span: &Span) -> Error {
    Error::limit("this irrational number is past the limit on nested and combined roots").at(span)
}

fn bits(x: &Rational) -> usize {
    num::bit_length(x.numer()).max(num::bit_length(x.denom()))
}

fn terms(f: &RatFn) -> usize {
    f.numer().term_count().max(f.denom().term_count())
}

impl Machine<'_> {
    #[inline]
    pub fn combine(&mut self, operator: Operator, a: &Value, b: &Value, span: &Span) -> Result<Value> {
        if let (Value::Int(a), Value::Int(b)) = (a, b)
            && let Some(result) = on_words(operator, *a, *b)
        {
            return Ok(Value::Int(result));
        }
        self.combine_slowly(operator, a, b, span).map_err(|error| error.at(span))
    }

    fn combine_slowly(&mut self, operator: Operator, a: &Value, b: &Value, span: &Span) -> Result<Value> {
        if let Some(other) = [a, b].into_iter().find(|value| !value.is_number()) {
            let error = expected("a number", other, span);
            let is_list = other.as_list().is_some();
            return Err(if operator == Operator::Add && a.as_list().is_some() && b.as_list().is_some() {
                error.with_help("put lists end to end with `join(a, b)`")
            } else if is_list {
                error.with_help("`xs[1]` is a list's first item, and `sum(xs)` its total")
            } else {
                error
            });
        }
        if matches!(operator, Operator::FloorDivide | Operator::Remainder) {
            let quotient = self.combine(Operator::Divide, a, b, span)?;
            let floor = Value::from(known(&quotient, span)?.floor());
            if operator == Operator::FloorDivide {
                return Ok(floor);
            }
            let multiple = self.combine(Operator::Multiply, &floor, b, span)?;
            return self.combine(Operator::Subtract, a, &multiple, span);
        }
        if let (Some(a), Some(b)) = (a.to_rational(), b.to_rational()) {
            self.on_rationals(operator, a, b, span)
        } else if let (Some(a), Some(b)) = (a.to_real(), b.to_real()) {
            self.on_reals(operator, &a, &b, span)
        } else {
            let a = self.as_unknown(a, span)?;
            let b = self.as_unknown(b, span)?;
            self.on_unknowns(operator, &a, &b, span)
        }
    }

    /// Charges for arithmetic on numbers of this size.
    pub fn charge_bits(&mut self, bits: usize) -> Result<()> {
        let words = bits as u64 / 64;
        self.state.meter.tick(16 + words * words / 4)
    }

    fn on_rationals(&mut self, operator: Operator, a: Rational, b: Rational, span: &Span) -> Result<Value> {
        self.charge_bits(bits(&a) + bits(&b))?;
        let result = match operator {
            Operator::Add => a + b,
            Operator::Subtract => a - b,
            Operator::Divide if b.is_zero() => return Err(division_by_zero(span)),
            Operator::Divide => a / b,
            _ => a * b,
        };
        if bits(&result) > MAX_BITS { Err(too_large(span)) } else { Ok(result.into()) }
    }

    /// Charges for a result of this degree, or refuses it.
    pub fn charge_irrational(&mut self, degree: usize, bits: usize, span: &Span) -> Result<()> {
        if degree > MAX_IRRATIONAL_DEGREE || degree * bits > MAX_BITS {
            return Err(too_irrational(span));
        }
        self.state.meter.tick((degree * degree * (40 + bits / 8)) as u64)
    }

    fn on_reals(&mut self, operator: Operator, a: &Real, b: &Real, span: &Span) -> Result<Value> {
        // A rational operand leaves the other in its field, which is cheap at any degree.
        let degree = if a.degree().min(b.degree()) == 1 { 2 } else { a.degree() * b.degree() };
        self.charge_irrational(degree, a.bits() + b.bits(), span)?;
        let result = self.irrational_work(span, &|budget| {
            let b = match operator {
                Operator::Divide => b.inverse(budget)?,
                _ => Some(b.clone()),
            };
            let Some(b) = b else { return Ok(None) };
            let (a, b) = a.in_common_field(&b, budget)?;
            Ok(Some(match operator {
                Operator::Add => a + b,
                Operator::Subtract => a - b,
                _ => a * b,
            }))
        })?;
        result.map(Value::from).ok_or_else(|| division_by_zero(span))
    }

    /// Works out a number under the budget, along with its minimal polynomial, which later steps need.
    pub fn irrational_work(
        &self,
        span: &Span,
        work: &dyn Fn(&Budget) -> Result<Option<Real>, Stop>,
    ) -> Result<Option<Real>> {
        let whole = &self.state.meter.budget;
        let budget = whole.with_quota(IRRATIONAL_WORK);
        let prepared =
            |number: Option<Real>| number.iter().try_for_each(|x| x.prepare_display(&budget)).map(|()| number);
        work(&budget).and_then(prepared).map_err(|_| whole.spend(0).map_or_else(Error::from, |()| too_irrational(span)))
    }

    fn as_unknown(&mut self, value: &Value, span: &Span) -> Result<RatFn> {
        match value {
            Value::Real(number) => self.oracle.irrational(number, span),
            _ => value.to_ratfn().ok_or_else(|| expected("a number", value, span)),
        }
    }

    fn on_unknowns(&mut self, operator: Operator, a: &RatFn, b: &RatFn, span: &Span) -> Result<Value> {
        self.state.meter.tick(40 * (terms(a) * terms(b)) as u64)?;
        let result = match operator {
            Operator::Add => a + b,
            Operator::Subtract => a - b,
            Operator::Divide => {
                if b.as_constant().is_none() {
                    self.oracle.divisor(b, span)?;
                }
                a.checked_div(b).ok_or_else(|| division_by_zero(span))?
            }
            _ => a * b,
        };
        let (top, bottom) = (result.numer(), result.denom());
        if terms(&result) > MAX_TERMS || top.total_degree().max(bottom.total_degree()) > MAX_DEGREE {
            return Err(too_intricate(span));
        }
        if top.bits().max(bottom.bits()) > MAX_BITS {
            return Err(too_large(span));
        }
        Ok(result.into())
    }

    pub fn power(&mut self, base: &Value, exponent: &Value, span: &Span) -> Result<Value> {
        if let (Value::Int(base), Value::Int(exponent)) = (base, exponent)
            && let Some(result) = power_of_words(*base, *exponent)
        {
            return Ok(Value::Int(result));
        }
        if let Some(other) = [base, exponent].into_iter().find(|value| !value.is_number()) {
            return Err(expected("a number", other, span));
        }
        let root = exponent.to_rational().map(|exponent| self.nth_root(base, exponent.denom(), span)).transpose()?;
        let (Some(exponent), Some(mut square)) = (exponent.to_rational(), root.flatten()) else {
            let base = self.as_unknown(base, span)?;
            let exponent = self.as_unknown(exponent, span)?;
            return self.oracle.power(&base, &exponent, span).map(Value::from);
        };
        let mut left = exponent.numer().abs();
        let mut result = Value::Int(1);
        // Each squaring is checked for size, so a vast power is refused after a few of them.
        loop {
            if &left % 2 == 1 {
                result = self.combine(Operator::Multiply, &result, &square, span)?;
            }
            left /= 2;
            if left.is_zero() {
                break;
            }
            self.charge_bits(0)?;
            square = self.combine(Operator::Multiply, &square, &square, span)?;
        }
        if exponent.is_negative() { self.combine(Operator::Divide, &Value::Int(1), &result, span) } else { Ok(result) }
    }

    /// `None` if only the oracle can stand in for it.
    fn nth_root(&mut self, base: &Value, index: &Int, span: &Span) -> Result<Option<Value>> {
        Ok(match (base.to_rational(), usize::try_from(index)) {
            (_, Ok(1)) => Some(base.clone()),
            (_, Ok(2)) => Some(self.sqrt(base, span)?),
            _ if matches!(base, Value::Int(0 | 1)) => Some(base.clone()),
            (Some(x), Ok(index @ ..=16)) if !x.is_negative() => {
                self.charge_irrational(index, bits(&x), span)?;
                let mut coefficients = vec![Rational::zero(); index + 1];
                (coefficients[0], coefficients[index]) = (-x, num::integer(1));
                Real::roots(&coefficients, &self.state.meter.budget)?.pop().map(Value::from)
            }
            _ => None,
        })
    }

    pub fn log(&mut self, argument: &Value, span: &Span) -> Result<Value> {
        if *argument == Value::Int(1) {
            return Ok(Value::Int(0));
        }
        let argument = self.as_unknown(argument, span)?;
        self.oracle.log(&argument, span).map(Value::from)
    }

    pub fn exp(&mut self, argument: &Value, span: &Span) -> Result<Value> {
        if *argument == Value::Int(0) {
            return Ok(Value::Int(1));
        }
        let argument = self.as_unknown(argument, span)?;
        self.oracle.exp(&argument, span).map(Value::from)
    }

    pub fn sqrt(&mut self, radicand: &Value, span: &Span) -> Result<Value> {
        if let Value::Symbolic(unknown) = radicand {
            return self.oracle.sqrt(unknown, span).map(Value::from);
        }
        let x = known(radicand, span)?;
        self.charge_irrational(4 * x.degree(), x.bits() / 2, span)?;
        self.irrational_work(span, &|budget| x.sqrt_within(budget))?
            .map(Value::from)
            .ok_or_else(|| expected("a number that is not negative", radicand, span))
    }

    #[inline]
    pub fn compare(&mut self, a: &Value, relation: Relation, b: &Value, span: &Span) -> Result<bool> {
        if let (Value::Int(a), Value::Int(b)) = (a, b) {
            return Ok(relation.holds(a.cmp(b)));
        }
        self.compare_slowly(a, relation, b, span)
    }

    fn compare_slowly(&mut self, a: &Value, relation: Relation, b: &Value, span: &Span) -> Result<bool> {
        self.state.meter.tick(4)?;
        let is_equality = matches!(relation, Relation::Eq | Relation::Ne);
        match (a, b) {
            (Value::Symbolic(_), other) | (other, Value::Symbolic(_)) if other.is_number() => {
                match self.combine(Operator::Subtract, a, b, span)? {
                    Value::Symbolic(difference) => self.oracle.holds(&difference, relation, span),
                    difference => Ok(relation.holds(difference.cmp(&Value::Int(0)))),
                }
            }
            _ if a.is_number() && b.is_number() => Ok(relation.holds(a.cmp(b))),
            (Value::Label(_), _) | (_, Value::Label(_)) if is_equality => Ok((a == b) == (relation == Relation::Eq)),
            (Value::List(xs), Value::List(ys)) => {
                for (x, y) in xs.iter().zip(ys.iter()) {
                    if self.compare_slowly(x, Relation::Ne, y, span)? {
                        return if is_equality {
                            Ok(relation == Relation::Ne)
                        } else {
                            self.compare(x, relation, y, span)
                        };
                    }
                }
                Ok(relation.holds(xs.len().cmp(&ys.len())))
            }
            _ => Err(Error::input(format!("cannot compare {} with {}", a.describe(), b.describe())).at(span)),
        }
    }

    pub fn truth(&mut self, value: &Value, span: &Span) -> Result<bool> {
        match value {
            Value::Int(n) => Ok(*n != 0),
            _ if value.is_number() => self.compare(value, Relation::Ne, &Value::Int(0), span),
            _ => Err(expected("a condition", value, span)),
        }
    }
}
