//! The steps from a position's options to its value.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Name;
use crate::combinatorial::game::{Component, Game, Part, Position, Side, pieces};
use crate::combinatorial::partizan::engine::{Form, Forms, Options, Solver, Step, Style};
use crate::combinatorial::rulesets::{Convention, as_text};
use crate::combinatorial::walk::reachable;
use crate::diagnostic::Result;
use crate::formula::Value;
use crate::limits::Budget;

/// The most components that are worked through, and the most smaller positions of each.
const MOST_COMPONENTS: usize = 8;
const MOST_SMALLER: usize = 12;

/// A position with more options than this for one player is left out.
const MOST_OPTIONS: usize = 2000;

#[derive(Debug, Clone)]
pub struct Working {
    /// By component. One that is impartial, or past the budget, is left out.
    pub derivations: BTreeMap<usize, Derivation>,
}

/// A position, its players' distinct option values, and its own value.
pub type Row = (Position, [Vec<Name>; 2], Name);

/// Each player's options with their values.
type ValuedOptions = [Vec<(Value, Form)>; 2];

#[derive(Debug, Clone)]
pub struct Derivation {
    /// If few positions can follow, those positions, last first.
    pub smaller: Vec<Row>,
    /// Each player's options with their values.
    pub options: [Vec<(Value, Name)>; 2],
    pub steps: Vec<Simplification>,
    /// The canonical form's options, unless it is a number.
    pub canonical: Option<[Vec<Name>; 2]>,
    pub value: Name,
}

#[derive(Debug, Clone)]
pub enum Simplification {
    Dominated { side: Side, option: Name, by: Name },
    Reversible { side: Side, option: Name, reply: Name, replacements: Vec<Name> },
    Simplest([Vec<Name>; 2]),
}

pub fn work_out(game: &Game, solver: &mut Solver, budget: &Budget) -> Working {
    let start = game.start();
    let partizan = start.iter().enumerate().filter(|(_, it)| game.rules(it).convention() == Convention::Partizan);
    let derive = |(index, component)| Some((index, derive(game, component, solver, budget).ok()??));
    Working { derivations: partizan.take(MOST_COMPONENTS).filter_map(derive).collect() }
}

fn names(forms: &Forms, values: &[Form]) -> Vec<Name> {
    values.iter().map(|&value| Name::of(value, forms)).collect()
}

/// Each player's options with their values, unless there are too many.
fn options(game: &Game, from: &Component, solver: &mut Solver, budget: &Budget) -> Result<Option<ValuedOptions>> {
    let mut options: ValuedOptions = Default::default();
    for side in Side::BOTH {
        for (count, option) in game.rules(from).moves_for(side, &from.position, budget)?.enumerate() {
            if count == MOST_OPTIONS {
                return Ok(None);
            }
            budget.spend(2000)?;
            let value = solver.option_value(from.part, pieces(&option), budget)?;
            options[side as usize].push((option, value));
        }
    }
    Ok(Some(options))
}

fn distinct_values(options: &ValuedOptions) -> Options {
    options.each_ref().map(|options| options.iter().map(|option| option.1).unique().collect())
}

fn derive(game: &Game, component: &Component, solver: &mut Solver, budget: &Budget) -> Result<Option<Derivation>> {
    let Some(options) = options(game, component, solver, budget)? else { return Ok(None) };
    let smaller = smaller(game, component, solver, budget)?;
    let mut steps = Vec::new();
    let forms = &mut solver.forms;
    let value = forms.simplify_showing(distinct_values(&options), &mut |step| steps.push(step), budget)?;
    let canonical = match forms.is_number(value) {
        true => None,
        false => Some([forms.options(value, Side::Left)?, forms.options(value, Side::Right)?]),
    };
    let forms = &*forms;
    let name = |form| Name::of(form, forms);
    let step = |step| match step {
        Step::Dominated { side, option, by } => Simplification::Dominated { side, option: name(option), by: name(by) },
        Step::Reversible { side, option, reply, replacements } => {
            let replacements = names(forms, &replacements);
            Simplification::Reversible { side, option: name(option), reply: name(reply), replacements }
        }
        Step::Simplest(options) => Simplification::Simplest(options.map(|options| names(forms, &options))),
    };
    Ok(Some(Derivation {
        smaller,
        options: options.map(|options| options.into_iter().map(|(option, value)| (option, name(value))).collect()),
        steps: steps.into_iter().map(step).collect(),
        canonical: canonical.map(|sides| sides.map(|options| names(forms, &options))),
        value: name(value),
    }))
}

fn smaller(game: &Game, from: &Component, solver: &mut Solver, budget: &Budget) -> Result<Vec<Row>> {
    let alone = Part { start: vec![from.position.clone()], ..game.parts[from.part].clone() };
    let (positions, more) = reachable(&alone, MOST_SMALLER + 1, budget)?;
    let mut waiting = Vec::new();
    for position in positions.into_iter().skip(1).rev().filter(|_| !more) {
        let component = Component::new(from.part, position);
        waiting.extend(options(game, &component, solver, budget)?.map(|options| (component.position, options)));
    }
    let mut rows = Vec::new();
    while !waiting.is_empty() {
        let waits = |option: &Value| pieces(option).iter().any(|piece| waiting.iter().any(|row| row.0 == *piece));
        let ready = waiting.iter().position(|(_, options)| !options.iter().flatten().any(|(option, _)| waits(option)));
        let (position, options) = waiting.remove(ready.unwrap_or(0));
        let value = solver.value(from.part, &position, budget)?;
        // A position that is typed as its own value needs no working.
        if solver.forms.text(value, Style::Plain, 100).is_some_and(|text| text == as_text(&position)) {
            continue;
        }
        let options = distinct_values(&options).map(|values| names(&solver.forms, &values));
        rows.push((position, options, Name::of(value, &solver.forms)));
    }
    Ok(rows)
}
