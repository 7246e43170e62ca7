//! Payoffs that are irrational, or whose formula depends on the range of a symbol.
//!
//! While the tree is built, each is a variable numbered after the symbols. They are worked out together afterwards,
//! which gives a tree for each case.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::players;
use crate::algebra::RatFn;
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::extensive::engine::{Tree, Unknowns};
use crate::formula::{Formula, Symbols, Value};
use crate::limits::Budget;
use crate::region::{Case, Evaluation, Path, Region, Space};

const MOST_PAYOFFS: usize = 2_000;
const MOST_CASES: usize = 200;

pub struct Deferred {
    symbols: usize,
    /// Each with its inputs.
    formulas: Vec<(Formula, Vec<Value>)>,
    /// The variable of each irrational number so far.
    numbers: FxHashMap<Value, Value>,
    budget: Budget,
}

impl Deferred {
    pub fn new(symbols: &Symbols, budget: &Budget) -> Deferred {
        let symbols = symbols.names.len();
        Deferred { symbols, formulas: Vec::new(), numbers: FxHashMap::default(), budget: budget.clone() }
    }

    /// A payoff, or a variable that stands for it. It may be added up and scaled, and nothing else.
    pub fn payoff(&mut self, formula: &Formula, inputs: &[Value]) -> Result<Value> {
        match formula.eval(inputs, &self.budget) {
            Ok(number @ Value::Real(_)) => {
                if !self.numbers.contains_key(&number) {
                    let variable = self.defer(formula, inputs)?;
                    self.numbers.insert(number.clone(), variable);
                }
                Ok(self.numbers[&number].clone())
            }
            Err(error) if error.kind() == ErrorKind::Unsupported && self.symbols > 0 => self.defer(formula, inputs),
            value => players::as_amount(value?, formula.span()),
        }
    }

    fn defer(&mut self, formula: &Formula, inputs: &[Value]) -> Result<Value> {
        if self.formulas.len() == MOST_PAYOFFS {
            let message = format!("the payoffs that are irrational or have cases are past the limit of {MOST_PAYOFFS}");
            return Err(Error::limit(message).at(formula.span()));
        }
        self.formulas.push((formula.clone(), inputs.to_vec()));
        Ok(RatFn::var(self.symbols + self.formulas.len() - 1).into())
    }

    /// A tree for each case. Values of the symbols at which some payoff is undefined belong to none.
    pub fn resolve(self, tree: Tree) -> Result<Vec<Arc<Tree>>> {
        let Some((first, _)) = self.formulas.first() else { return Ok(vec![Arc::new(tree)]) };
        let space = Unknowns::full_space(&tree, &self.budget)?;
        let domain = space.domain(&tree.symbols)?;
        let mut cases = Vec::new();
        let mut runs = 0;
        for part in &domain.parts {
            let found = domain.space.explore(part, |path| {
                runs += 1;
                if runs > MOST_CASES.min(self.budget.limits().list / tree.node_count()).max(1) {
                    return Err(Error::limit("the payoffs have too many cases of the symbols")
                        .at(first.span())
                        .with_program_help("narrow them with `assume`, or give one a value with --set NAME=VALUE"));
                }
                self.values(path)
            })?;
            cases.extend(found.into_iter().filter_map(|case| Some(Case { region: case.region, value: case.value? })));
        }
        if cases.is_empty() {
            return Err(Error::input("no allowed values of the symbols give every payoff a value").at(first.span()));
        }
        let cases = domain.space.merge(cases, |a, b| Some(Space::agreement(a.iter().zip(b))))?;
        let union = domain.space.simplify(cases.iter().map(|case| case.region.clone()).collect())?;
        let is_whole = domain.space.excess(&domain.parts, &union)?.is_none();
        let defined = <[Region; 1]>::try_from(union).ok().filter(|_| !is_whole).map(|[only]| only).unwrap_or_default();
        let is_atom = |var: &usize| *var >= space.names().len();
        let has_roots = cases.iter().any(|case| {
            let conditions = case.region.conditions().iter().flat_map(|condition| condition.poly.variables());
            conditions.chain(case.value.iter().flat_map(RatFn::variables)).any(|var| is_atom(&var))
        });
        let in_case = |case: Case<Vec<RatFn>>| {
            let mut tree = tree.with_payoffs(&|payoff| self.put_in(&case.value, payoff));
            tree.case = case.region;
            tree.defined = defined.clone();
            tree.roots = has_roots.then(|| space.clone());
            Arc::new(tree)
        };
        Ok(cases.into_iter().map(in_case).collect())
    }

    /// `None` if one of them is undefined.
    fn values(&self, path: &mut Path) -> Result<Option<Vec<RatFn>>> {
        let space = path.space();
        let mut values = Vec::new();
        for (formula, inputs) in &self.formulas {
            let Evaluation::Value(value) = path.evaluate_values(formula, inputs)? else { return Ok(None) };
            let value = space.reduced(&space.term(&value, formula.span())?);
            if !(space.is_exact_ratio(&value) && space.decides(&path.region())) {
                let message = "logarithms, exponentials and such powers are solved only with real actions";
                return Err(Error::unsupported(message).at(formula.span()));
            }
            values.push(value);
        }
        Ok(Some(values))
    }

    /// A payoff is linear in the variables, and those of atoms may have the same numbers.
    fn put_in(&self, values: &[RatFn], payoff: &Value) -> Value {
        let Value::Symbolic(formula) = payoff else { return payoff.clone() };
        let mut rest = RatFn::clone(formula);
        let mut sum = RatFn::zero();
        for var in formula.variables().into_iter().filter(|&var| var >= self.symbols) {
            sum = sum + formula.derivative(var) * values[var - self.symbols].clone();
            rest = rest.substitute(var, &RatFn::zero()).unwrap_or(rest);
        }
        (sum + rest).into()
    }
}
