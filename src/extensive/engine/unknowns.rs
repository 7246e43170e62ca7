//! The names of free probabilities and beliefs, and what is assumed of the symbols.

use std::sync::Arc;

use super::{Tree, amount};
use crate::algebra::{Condition, RatFn, Relation};
use crate::diagnostic::{Error, Result};
use crate::formula::Value;
use crate::limits::Budget;
use crate::region::{Case, Region, Space, compare};

/// A polynomial's size grows with the number of unknowns, even of those that it does not use.
const MOST_UNKNOWNS: usize = 20_000;
const MOST_NODES_WITH_ROOTS: usize = 3_000;

#[derive(Debug, Clone)]
pub struct Unknowns {
    pub space: Space,
    /// The allowed values of the symbols, within the space's context.
    pub parts: Vec<Region>,
    /// What must hold besides the file's assumptions, for probabilities to be such and payoffs to have values.
    pub implicit: Region,
    /// Where each set's variables start. Empty if there are none of that kind.
    probabilities: Vec<usize>,
    beliefs: Vec<usize>,
}

/// The unknowns' names, and where each set's start among the variables.
struct Allotment {
    names: Vec<String>,
    probabilities: Vec<usize>,
    beliefs: Vec<usize>,
}

impl Allotment {
    fn new(tree: &Tree, mixed: bool, believing: bool) -> Result<Allotment> {
        let symbols = &tree.symbols.names;
        let mut names = Vec::new();
        let mut allot = |wanted: bool, letter: char, size: &dyn Fn(usize) -> usize| {
            let mut starts = Vec::new();
            for set in (0..tree.set_count()).take_while(|_| wanted) {
                starts.push(symbols.len() + names.len());
                if names.len() + size(set) > MOST_UNKNOWNS {
                    let message = format!("this needs more than the limit of {MOST_UNKNOWNS} unknown probabilities");
                    return Err(Error::limit(message).with_program_help("try --concept spe --pure, or --one"));
                }
                // The last of a set is 1 less the others.
                names.extend((1..size(set)).map(|place| format!("{letter}{}_{place}", set + 1)));
            }
            Ok(starts)
        };
        let probabilities = allot(mixed, 'p', &|set| tree.actions(set).len())?;
        let beliefs = allot(believing, 'b', &|set| tree.members(set).len())?;
        if let Some(name) = symbols.iter().find(|name| names.contains(name)) {
            return Err(
                Error::input(format!("the symbol `{name}` has the name of a free probability")).with_help("rename it")
            );
        }
        Ok(Allotment { names, probabilities, beliefs })
    }
}

impl Unknowns {
    /// A space with every unknown that a question about a small tree may need. Atoms are numbered after those, so
    /// payoffs that hold roots need the same space for all questions.
    pub fn full_space(tree: &Tree, budget: &Budget) -> Result<Space> {
        let is_small = tree.node_count() <= MOST_NODES_WITH_ROOTS;
        Ok(Space::new(&tree.symbols.names, &Allotment::new(tree, is_small, is_small)?.names, budget))
    }

    /// For a game that has one tree for each case of its payoffs.
    pub fn new(cases: &[Arc<Tree>], mixed: bool, believing: bool, budget: &Budget) -> Result<Unknowns> {
        let tree = &*cases[0];
        let symbols = &tree.symbols.names;
        let has_roots = tree.roots.is_some();
        if has_roots && (mixed || believing) && tree.node_count() > MOST_NODES_WITH_ROOTS {
            let message = format!(
                "with irrational payoffs, mixtures and beliefs are past the limit of {MOST_NODES_WITH_ROOTS} nodes"
            );
            return Err(Error::limit(message).with_program_help("try --concept spe --pure"));
        }
        let Allotment { names, probabilities, beliefs } =
            Allotment::new(tree, mixed || believing && has_roots, believing)?;
        let space =
            tree.roots.as_ref().map_or_else(|| Space::new(symbols, &names, budget), |it| it.with_budget(budget));
        let domain = space.domain(&tree.symbols)?;
        let mut implicit = tree.defined.clone();
        for tree in cases.iter().filter(|_| !symbols.is_empty()) {
            let formulas =
                tree.all_payoffs().iter().chain(tree.all_probabilities()).filter(|value| !amount::is_known(value));
            let defined = formulas.map(|value| Condition::new(amount::ratfn(value).denom().clone(), Relation::Ne));
            let odds = tree.all_probabilities().filter(|value| !amount::is_known(value));
            let possible = odds.map(|odds| compare(&amount::ratfn(odds), Relation::Ge, &RatFn::zero()));
            for condition in defined.chain(possible).filter(|condition| condition.as_constant() != Some(true)) {
                if !domain.space.implies(&implicit.intersect(&tree.case), &condition)? {
                    implicit.add(&condition);
                }
            }
        }
        if !symbols.is_empty() && domain.space.is_empty(&implicit)? {
            return Err(Error::input("no allowed values of the symbols put every probability between 0 and 1"));
        }
        let parts = itertools::iproduct!(cases, &domain.parts).map(|(tree, part)| part.intersect(&tree.case)).collect();
        Ok(Unknowns { space: domain.space.within(&implicit), parts, implicit, probabilities, beliefs })
    }

    /// Allows only the values of the symbols for which the payoffs are this tree's.
    pub fn in_case(&self, tree: &Tree) -> Unknowns {
        Unknowns { parts: self.parts.iter().map(|part| part.intersect(&tree.case)).collect(), ..self.clone() }
    }

    /// One formula for an amount that has a value in each case.
    pub fn piecewise<'a>(&self, cases: &[Arc<Tree>], value: &dyn Fn(usize) -> &'a Value) -> Result<String> {
        let case =
            |(place, tree): (usize, &Arc<Tree>)| Case { region: tree.case.clone(), value: amount::ratfn(value(place)) };
        if (1..cases.len()).all(|place| value(place) == value(0)) {
            return Ok(self.space.formula(&amount::ratfn(value(0))));
        }
        Ok(self.space.piecewise(&self.space.merge_formulas(cases.iter().enumerate().map(case).collect())?)?)
    }

    pub fn with_budget(&self, budget: &Budget) -> Unknowns {
        Unknowns { space: self.space.with_budget(budget), ..self.clone() }
    }

    /// Probabilities that are free on these actions and zero on the others.
    pub fn mixture(&self, set: usize, actions: usize, support: &[usize]) -> Vec<Value> {
        simplex(self.probabilities.get(set).copied().unwrap_or_default(), actions, support)
    }

    pub fn free_beliefs(&self, set: usize, nodes: usize) -> Vec<Value> {
        simplex(self.beliefs[set], nodes, &Vec::from_iter(0..nodes))
    }
}

fn simplex(start: usize, size: usize, support: &[usize]) -> Vec<Value> {
    let mut odds = vec![amount::ZERO; size];
    let Some((&last, others)) = support.split_last() else { return odds };
    others.iter().for_each(|&place| odds[place] = RatFn::var(start + place).into());
    odds[last] = amount::subtract(&amount::ONE, &amount::sum(&odds));
    odds
}
