//! Formulas evaluated by cases of the unknowns.

use std::cmp::Ordering;

use super::{Case, Path, Region, Space};
use crate::algebra::{Condition, RatFn, Real, Relation};
use crate::diagnostic::{Error, ErrorKind, Result, Span};
use crate::formula::{Formula, Oracle, Symbols, Value};

/// The highest degree of a number that meets unknowns. Comparing and printing such numbers is not metered.
const MAX_DEGREE: usize = 16;

/// The result of a formula in one case.
#[derive(Debug, Clone)]
pub enum Evaluation {
    Value(Value),
    /// A division, root or logarithm fails here, for want of this condition.
    Undefined(Condition, Span),
}

/// The values of the symbols that `assume` allows.
#[derive(Debug, Clone)]
pub struct Domain {
    /// Its context is what holds in every part.
    pub space: Space,
    /// Disjoint, and just one unless an assumption offers alternatives.
    pub parts: Vec<Region>,
}

struct Asker<'p, 'a> {
    path: &'p mut Path<'a>,
    undefined: Option<Evaluation>,
    /// Set once a root of actions has been replaced by 0, which the evaluator then takes for a plain constant.
    vanished: Option<Evaluation>,
}

impl Asker<'_, '_> {
    fn require(&mut self, condition: Condition, span: &Span) -> Result<()> {
        if self.path.satisfies(&condition)? {
            return Ok(());
        }
        self.undefined = Some(Evaluation::Undefined(condition, span.clone()));
        Err(Error::input("this has no value").at(span))
    }

    /// Requires that a base is not negative, and tells whether it is zero.
    fn vanishes(&mut self, base: &RatFn, span: &Span) -> Result<bool> {
        self.require(super::compare(base, Relation::Ge, &RatFn::zero()), span)?;
        let is_zero = self.path.sign(base)?.is_eq();
        if is_zero {
            let needed = Condition::new(base.numer().clone(), Relation::Ne);
            self.vanished = Some(Evaluation::Undefined(needed, span.clone()));
        }
        Ok(is_zero)
    }

    fn allow_functions(&self, span: &Span) -> Result<()> {
        if self.path.space().allows_functions() {
            return Ok(());
        }
        Err(Error::unsupported("logarithms, exponentials and such powers are solved only with real actions").at(span))
    }
}

impl Oracle for Asker<'_, '_> {
    fn holds(&mut self, difference: &RatFn, relation: Relation, _span: &Span) -> Result<bool> {
        Ok(self.path.holds(difference, relation)?)
    }

    fn divisor(&mut self, divisor: &RatFn, span: &Span) -> Result<()> {
        self.require(Condition::new(divisor.numer().clone(), Relation::Ne), span)
    }

    fn sqrt(&mut self, radicand: &RatFn, span: &Span) -> Result<RatFn> {
        self.require(super::compare(radicand, Relation::Ge, &RatFn::zero()), span)?;
        // A root has no slope at 0, so that is a case of its own.
        let space = self.path.space();
        let has_actions = space.has_actions(radicand.numer()) || space.has_actions(radicand.denom());
        if has_actions && self.vanishes(radicand, span)? {
            return Ok(RatFn::zero());
        }
        Ok(self.path.sqrt(radicand)?)
    }

    fn log(&mut self, argument: &RatFn, span: &Span) -> Result<RatFn> {
        self.allow_functions(span)?;
        self.require(super::compare(argument, Relation::Gt, &RatFn::zero()), span)?;
        Ok(self.path.log(argument)?)
    }

    fn exp(&mut self, exponent: &RatFn, span: &Span) -> Result<RatFn> {
        self.allow_functions(span)?;
        Ok(self.path.space().exp(exponent))
    }

    fn power(&mut self, base: &RatFn, exponent: &RatFn, span: &Span) -> Result<RatFn> {
        self.allow_functions(span)?;
        if !self.vanishes(base, span)? {
            return Ok(self.path.power(base, exponent)?);
        }
        match self.path.sign(exponent)? {
            Ordering::Greater => Ok(RatFn::zero()),
            Ordering::Equal => Ok(RatFn::one()),
            Ordering::Less => {
                self.require(Condition::new(base.numer().clone(), Relation::Ne), span).map(|()| RatFn::zero())
            }
        }
    }

    fn irrational(&mut self, number: &Real, span: &Span) -> Result<RatFn> {
        self.path.space().term(&number.clone().into(), span)
    }
}

impl Path<'_> {
    pub fn evaluate(&mut self, formula: &Formula, inputs: &[RatFn]) -> Result<Evaluation> {
        self.evaluate_values(formula, &inputs.iter().cloned().map(Value::from).collect::<Vec<_>>())
    }

    /// The same for inputs that need not be numbers.
    pub fn evaluate_values(&mut self, formula: &Formula, inputs: &[Value]) -> Result<Evaluation> {
        let budget = self.space().budget();
        let mut asker = Asker { path: self, undefined: None, vanished: None };
        let value = formula.eval_with(inputs, &mut asker, budget);
        let has_failed = value.as_ref().is_err_and(|error| error.kind() == ErrorKind::Input);
        asker.undefined.or(asker.vanished.filter(|_| has_failed)).map_or(value.map(Evaluation::Value), Ok)
    }

    /// The value of a formula that must give a number, or `None` where it is undefined.
    pub fn number(&mut self, formula: &Formula, inputs: &[RatFn]) -> Result<Option<RatFn>> {
        match self.evaluate(formula, inputs)? {
            Evaluation::Value(value) => self.space().term(&value, formula.span()).map(Some),
            Evaluation::Undefined(..) => Ok(None),
        }
    }

    /// Whether a condition is defined and true.
    pub fn is_true(&mut self, formula: &Formula, inputs: &[RatFn]) -> Result<bool> {
        match self.number(formula, inputs)? {
            Some(value) => Ok(self.holds(&value, Relation::Ne)?),
            None => Ok(false),
        }
    }
}

impl Space {
    /// A value that must be a number, as a formula of the unknowns.
    pub fn term(&self, value: &Value, span: &Span) -> Result<RatFn> {
        match value {
            Value::Real(number) if number.degree() > MAX_DEGREE => {
                Err(Error::limit(format!("this irrational number is past the limit of degree {MAX_DEGREE}")).at(span))
            }
            Value::Real(number) => self.express(number).map(RatFn::from).ok_or_else(|| {
                Error::unsupported("a number that needs more than one square root cannot be used here").at(span)
            }),
            _ => value
                .to_ratfn()
                .ok_or_else(|| Error::input(format!("expected a number, found {}", value.describe())).at(span)),
        }
    }

    /// The value of a formula on disjoint parts of `region`, leaving out those where it is undefined.
    pub fn cases(&self, formula: &Formula, inputs: &[RatFn], region: &Region) -> Result<Vec<Case<RatFn>>> {
        let cases = self.explore(region, |path| path.number(formula, inputs))?;
        Ok(cases.into_iter().filter_map(|Case { region, value }| Some(Case { region, value: value? })).collect())
    }

    /// The disjoint parts of `region` on which a condition is true.
    pub fn truth(&self, formula: &Formula, inputs: &[RatFn], region: &Region) -> Result<Vec<Region>> {
        self.select(region, |path| path.is_true(formula, inputs))
    }

    /// What the assumptions allow. It is an error if that is nothing.
    pub fn domain(&self, symbols: &Symbols) -> Result<Domain> {
        let mut parts = vec![Region::default()];
        for assumption in &symbols.assume {
            let narrowed: Vec<_> = parts.iter().map(|part| self.truth(assumption, &[], part)).collect::<Result<_>>()?;
            parts = narrowed.concat();
            if parts.is_empty() {
                return Err(Error::input("no values of the symbols satisfy all the assumptions").at(assumption.span()));
            }
        }
        let merged = self.simplify(parts.clone())?;
        let common = merged[0].filter(|condition| merged.iter().all(|part| part.conditions().contains(condition)));
        let parts = if merged.len() == 1 { vec![Region::default()] } else { parts };
        let mut space = self.within(&common);
        space.whole = symbols.count;
        Ok(Domain { space, parts })
    }
}
