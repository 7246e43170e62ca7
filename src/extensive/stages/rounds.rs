//! A game with real actions that is played a fixed number of times, lowered to stages.

use super::engine::{End, Game, Options, Player, Stage, Variable};
use super::load::{MAX_VARIABLES, with_grid};
use crate::diagnostic::{Error, Result, Span};
use crate::formula::{Formula, Value};

/// Each variable takes the number of its round, as in `q1_2`. `span` is the place of `repeat`.
pub fn repeated(once: &Game, rounds: usize, discount: &Value, span: &Span) -> Result<Game> {
    let width = once.variables.len();
    if width.saturating_mul(rounds) > MAX_VARIABLES {
        return Err(Error::limit(format!("this is past the limit of {MAX_VARIABLES} variables")).at(span));
    }
    let irrational = || Error::unsupported("the discount factor must be a rational number or a symbol").at(span);
    let discount = discount.to_ratfn().ok_or_else(irrational)?;
    let mut variables = Vec::new();
    let mut stages = Vec::new();
    let mut inputs = Vec::new();
    let slots = |round: usize| Vec::from_iter(round * width..(round + 1) * width);
    let sum = |terms, of: &Formula| Formula::weighted_sum(width * rounds, terms, of.span().clone());
    for round in 0..rounds {
        let first = round * width;
        let shifted = |End { formula, closed }: End| End {
            formula: sum(vec![(Value::Int(1), formula.clone(), slots(round))], &formula),
            closed,
        };
        for variable in &once.variables {
            let name = format!("{}_{}", variable.name, round + 1);
            if once.scope.definition_of(&name).is_some() {
                let message = format!("`{name}` is the variable of a round, but the file has another use for it");
                return Err(Error::input(message).at(span).with_help("rename one of them"));
            }
            let options = match variable.options.clone() {
                Options::Interval(ends) => Options::Interval(ends.map(|end| end.map(shifted))),
                Options::Listed(list) if list.as_constant().is_some() => Options::Listed(list),
                Options::Listed(_) => {
                    let message = "with real actions, a repeated game needs fixed lists of `actions`";
                    return Err(with_grid(Error::unsupported(message).at(&variable.span)));
                }
            };
            variables.push(Variable { name, options, ..variable.clone() });
        }
        let later =
            |stage: &Stage| Stage { variables: first + stage.variables.start..first + stage.variables.end, when: None };
        stages.extend(once.stages.iter().map(later));
        inputs.extend(once.inputs.iter().map(|place| first + place));
    }
    let player = |player: &Player| {
        let term = |round: usize| (Value::from(discount.pow(round as u32)), player.payoff.clone(), slots(round));
        Player { name: player.name.clone(), payoff: sum((0..rounds).map(term).collect(), &player.payoff) }
    };
    let names: Vec<&str> = inputs.iter().map(|&place| variables[place].name.as_str()).collect();
    let scope = once.scope.with_inputs(&names);
    let players = once.players.iter().map(player).collect();
    Ok(Game { players, variables, stages, symbols: once.symbols.clone(), scope, inputs })
}
