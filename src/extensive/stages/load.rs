//! A script with real actions, lowered to stages that everyone sees.

use super::engine::{End, Game, Options, Player, Stage, Variable};
use crate::diagnostic::{Error, Result, Span};
use crate::extensive::load::script::{self, Choices, Move, Script};
use crate::formula::{Formula, Scope, Text, Type, Value};
use crate::input::toml::Item;
use crate::strategic::load::actions;
use crate::strategic::real::engine::{Bound, GRID_WARNING};

pub const MAX_VARIABLES: usize = 100;

/// Adds to an error the advice to make the game finite.
pub fn with_grid(error: Error) -> Error {
    let advice = "for a finite version, replace `interval` with a grid such as `actions = \"0..10\"`";
    error.with_help(advice).with_help(GRID_WARNING)
}

pub fn game(script: &Script) -> Result<Game> {
    let mut reader = Reader { script, known: vec![""; script.variables.len()] };
    let mut variables: Vec<Variable> = Vec::new();
    let mut stages = Vec::new();
    let mut inputs = vec![0; script.variables.len()];
    for stage in &script.stages {
        let first = variables.len();
        for turn in &stage.moves {
            let (player, options, span) = reader.options(stage, turn)?;
            for slot in turn.slots.clone() {
                inputs[slot] = variables.len();
                let name = script.variables[slot].clone();
                variables.push(Variable { name, player, options: options.clone(), span: span.clone() });
            }
        }
        if variables.len() > MAX_VARIABLES {
            return Err(Error::limit(format!("this is past the limit of {MAX_VARIABLES} variables")).at(&stage.span));
        }
        let when = stage.when.as_ref().map(|item| reader.condition(item)).transpose()?;
        stages.push(Stage { variables: first..variables.len(), when });
        for slot in stage.moves.iter().flat_map(|turn| turn.slots.clone()) {
            reader.known[slot] = &script.variables[slot];
        }
    }
    let types = vec![Value::Int(1); script.players.len()];
    let player =
        |(player, name): (usize, &String)| Ok(Player { name: name.clone(), payoff: payoff(script, player, &types)? });
    let players = script.players.iter().enumerate().map(player).collect::<Result<_>>()?;
    let scope = script.payoff_scope();
    scope.for_player(0).check_lets()?;
    let game = Game { players, variables, stages, symbols: script.symbols.clone(), scope, inputs };
    check_labels(&game).map(|()| game)
}

pub fn payoff(script: &Script, player: usize, types: &[Value]) -> Result<Formula> {
    let refusal = || Error::input("a game with a `matrix` cannot have an `interval`").at(&script.stages[0].span);
    script.payoff(player, types)?.ok_or_else(refusal)
}

struct Reader<'a> {
    script: &'a Script,
    /// The variables of the earlier stages, with an empty name for each of the others.
    known: Vec<&'a str>,
}

impl Reader<'_> {
    fn compile(&self, text: &Text, base: &Scope) -> Result<Formula> {
        base.with_inputs(&self.known).compile(text).map_err(|error| {
            match base.with_inputs(&self.script.variables).compile(text) {
                Ok(_) => Error::input("this uses a variable that is not set in an earlier stage").at(text.span()),
                Err(_) => error,
            }
        })
    }

    fn condition(&self, item: &Item) -> Result<Formula> {
        let condition = self.compile(&item.as_formula()?, &self.script.scope)?;
        if condition.type_of() == Type::Number {
            return Err(Error::input("`when` must be a condition, such as \"a = 'In'\"").at(&item.span));
        }
        Ok(condition)
    }

    /// The mover, and what each of her variables may be.
    fn options(&self, stage: &script::Stage, turn: &Move) -> Result<(usize, Options, Span)> {
        let refuse = |message: &str| Err(with_grid(Error::unsupported(message).at(&stage.span)));
        let Some(player) = turn.player else { return refuse("with real actions, a stage cannot be a move of chance") };
        let is_alone = stage.moves.len() == 1;
        if stage.seen_by.iter().enumerate().any(|(other, &sees)| !(sees || is_alone && other == player)) {
            return refuse("with real actions, every stage must be seen by all");
        }
        let scope = self.script.scope.for_player(player);
        match &turn.choices {
            Choices::Interval(item) => Ok((player, self.interval(item, &scope)?, item.span.clone())),
            Choices::Actions(item) => {
                let formula = match item.as_text().ok().filter(|text| scope.compile(text).is_err()) {
                    Some(text) => self.compile(text, &scope)?,
                    None => Formula::constant(Value::List(actions::finite(item, &scope)?.into()), item.span.clone()),
                };
                let has_tuples = |list: &Value| list.parts().iter().any(|action| action.as_list().is_some());
                if turn.slots.len() > 1 && formula.as_constant().is_none_or(has_tuples) {
                    return refuse(
                        "with real actions, several finite variables of one mover need a fixed list of labels",
                    );
                }
                Ok((player, Options::Listed(formula), item.span.clone()))
            }
            _ => Err(Error::input("a game with a `matrix` cannot have an `interval`").at(&stage.span)),
        }
    }

    fn interval(&self, item: &Item, scope: &Scope) -> Result<Options> {
        let fault = match actions::interval(item, scope) {
            Ok(fixed) => {
                let end = |Bound { value, closed }| End {
                    formula: Formula::constant(value.into(), item.span.clone()),
                    closed,
                };
                return Ok(Options::Interval([fixed.low, fixed.high].map(|bound| bound.map(end))));
            }
            Err(fault) => fault,
        };
        let Some([low, high]) = item.as_text().ok().and_then(actions::ends) else { return Err(fault) };
        let end = |(text, closed): (Text, bool), is_upper: bool| match actions::infinity(&text) {
            Some(positive) if positive == is_upper => Ok(None),
            Some(_) => Err(Error::input("this interval is empty").at(&item.span)),
            None => Ok(Some(End { formula: self.compile(&text, scope)?, closed })),
        };
        Ok(Options::Interval([end(low, false)?, end(high, true)?]))
    }
}

/// A misspelt label would never match, and the payoffs would be silently wrong.
fn check_labels(game: &Game) -> Result<()> {
    let mut known = Vec::new();
    for variable in &game.variables {
        let Options::Listed(formula) = &variable.options else { continue };
        let Some(list) = formula.as_constant() else { return Ok(()) };
        list.any(&mut |part| {
            known.extend(if let Value::Label(label) = part { Some(label.clone()) } else { None });
            false
        });
    }
    let conditions = game.stages.iter().filter_map(|stage| stage.when.as_ref());
    let formulas = game.players.iter().map(|player| &player.payoff).chain(conditions);
    match formulas.flat_map(Formula::sought_labels).find(|(label, _)| !known.contains(label)) {
        Some((label, span)) => Err(Error::input(format!("no player has an action labelled '{label}'"))
            .at(&span)
            .suggesting(&label, known.iter().map(|label| &**label))),
        None => Ok(()),
    }
}
