//! A script's formulas, compiled for one profile of types.

use std::sync::Arc;

use itertools::Itertools;

use super::players;
use super::script::{Choices, Move, Payoffs, Script};
use crate::diagnostic::{Error, Result, Span};
use crate::extensive::engine::check_size;
use crate::formula::{Formula, Scope, Text, Value};
use crate::input::labels;
use crate::input::toml::{Data, Item};
use crate::limits::Budget;
use crate::strategic::load::actions;

/// What one move of a round offers.
pub struct Rule {
    pub when: Option<Formula>,
    pub offer: Offer,
    /// Chance's probabilities, unless they are equal.
    pub odds: Option<(Vec<Formula>, Span)>,
}

pub enum Offer {
    Fixed(Arc<[Value]>),
    /// A list that depends on earlier variables.
    Listed(Formula),
    FromTables,
}

/// The moves of one round, in the order of play.
pub struct Round<'a> {
    pub script: &'a Script,
    /// Each with the place of its stage.
    pub moves: Vec<(usize, &'a Move)>,
}

impl<'a> Round<'a> {
    pub fn new(script: &'a Script) -> Round<'a> {
        let stages = script.stages.iter().enumerate();
        Round { script, moves: stages.flat_map(|(k, stage)| stage.moves.iter().map(move |turn| (k, turn))).collect() }
    }

    /// Whether the mover at `place` knows the result of an earlier move. Chance knows everything.
    pub fn sees(&self, place: usize, earlier: usize) -> bool {
        let (stage, turn) = self.moves[place];
        let (earlier_stage, earlier) = self.moves[earlier];
        let is_told =
            |player: usize| earlier.player == Some(player) || self.script.stages[earlier_stage].seen_by[player];
        earlier_stage < stage && turn.player.is_none_or(is_told)
    }

    /// The last moves of players 1 and 2, which pick a table's row and column.
    pub fn table_moves(&self) -> Result<Option<[usize; 2]>> {
        let Payoffs::Tables(tables) = &self.script.payoffs else { return Ok(None) };
        let last = |player| self.moves.iter().rposition(|(_, turn)| turn.player == Some(player));
        let (Some(row), Some(column)) = (last(0), last(1)) else {
            return Err(Error::input("a matrix needs a move by player 1 and a move by player 2").at(&tables.span));
        };
        let lacks_actions = |place: &usize| {
            matches!(self.moves[*place].1.choices, Choices::FromTables) && ![row, column].contains(place)
        };
        match (0..self.moves.len()).find(lacks_actions) {
            Some(place) => Err(Error::input("this stage has no `actions`")
                .at(&self.script.stages[self.moves[place].0].span)
                .with_help("a matrix gives only the last actions of players 1 and 2")),
            None => Ok(Some([row, column])),
        }
    }

    pub fn rules(&self, types: &[Value], budget: &Budget) -> Result<Vec<Rule>> {
        (0..self.moves.len()).map(|place| self.rule(place, types, budget)).collect()
    }

    /// The scope in which only the variables of these moves have names.
    fn scope(&self, is_known: impl Fn(usize) -> bool) -> Scope {
        let mut names = vec![""; self.script.variables.len()];
        for place in (0..self.moves.len()).filter(|&place| self.script.is_staged && is_known(place)) {
            self.moves[place].1.slots.clone().for_each(|slot| names[slot] = &self.script.variables[slot]);
        }
        self.script.scope.with_inputs(&names)
    }

    fn rule(&self, place: usize, types: &[Value], budget: &Budget) -> Result<Rule> {
        let script = self.script;
        let (stage, turn) = self.moves[place];
        let with_types = |scope: &Scope| script.with_types(scope, types, None);
        let earlier = with_types(&self.scope(|other| self.moves[other].0 < stage));
        let everything = || script.with_types(&self.scope(|_| true), types, turn.player);
        let compile = |text: &Text, scope: &Scope, fault: &str| {
            let is_hidden = |_: &Error| everything().compile(text).is_ok();
            scope
                .compile(text)
                .map_err(|error| if is_hidden(&error) { Error::input(fault).at(text.span()) } else { error })
        };
        let of_earlier = |item: &Item| compile(&item.as_formula()?, &earlier, "this uses a variable that is set later");
        let when = script.stages[stage].when.as_ref().map(of_earlier).transpose()?;
        let mut odds = None;
        let offer = match &turn.choices {
            Choices::Listed(actions) => Offer::Fixed(actions[..].into()),
            Choices::FromTables => Offer::FromTables,
            Choices::Chance(Item { data: Data::Table(table), span }) => {
                let formulas = table.entries().iter().map(|(_, item)| of_earlier(item));
                odds = Some((formulas.collect::<Result<_>>()?, span.clone()));
                Offer::Fixed(players::outcomes(table, span)?.into())
            }
            Choices::Actions(item) | Choices::Chance(item) | Choices::Interval(item) => {
                let own = |scope: &Scope| match turn.player {
                    Some(player) => script.with_own_type(scope, types, player),
                    None => with_types(scope),
                };
                let fixed = own(&script.scope);
                match item.as_text().ok().filter(|text| script.is_staged && fixed.compile(text).is_err()) {
                    Some(text) => {
                        let seen = own(&self.scope(|other| self.sees(place, other)));
                        Offer::Listed(compile(
                            text,
                            &seen,
                            "these actions depend on something that the mover does not see",
                        )?)
                    }
                    None => Offer::Fixed(bundled(actions::finite(item, &fixed)?, turn.slots.len(), budget)?),
                }
            }
        };
        Ok(Rule { when, offer, odds })
    }
}

/// The actions that a formula lists after this play.
pub fn listed(formula: &Formula, inputs: &[Value], width: usize, budget: &Budget) -> Result<Arc<[Value]>> {
    let value = formula.eval(inputs, budget)?;
    let wrong = || Error::input(format!("expected a list of actions, found {}", value.describe())).at(formula.span());
    let actions = value.as_list().ok_or_else(wrong)?;
    labels::check(actions, formula.span())?;
    bundled(actions.to_vec(), width, budget)
}

/// The actions of a move that sets `width` variables: the tuples that are listed, or else every combination.
fn bundled(actions: Vec<Value>, width: usize, budget: &Budget) -> Result<Arc<[Value]>> {
    if width == 1 || actions.iter().all(|action| action.as_list().is_some_and(|parts| parts.len() == width)) {
        return Ok(actions.into());
    }
    check_size(actions.len().saturating_pow(width as u32), 0, budget)?;
    let tuples = std::iter::repeat_n(actions, width).multi_cartesian_product();
    Ok(tuples.map(|parts| Value::List(parts.into())).collect())
}
