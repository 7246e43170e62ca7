//! Private types with real actions, lowered to a strategic game in which each type is a player.

use std::sync::Arc;

use itertools::Itertools;

use super::load::{payoff, with_grid};
use crate::algebra::{RatFn, Relation};
use crate::diagnostic::{Error, Result, Span};
use crate::document::Render;
use crate::extensive::load::script::{Choices, Payoffs, Script};
use crate::formula::{Formula, Symbols, Text, Value};
use crate::input::matrix::Remarks;
use crate::kind::{Kind, SolveOptions, Solved};
use crate::limits::Budget;
use crate::marking::Judge;
use crate::region::{Space, compare};
use crate::strategic::load::actions;
use crate::strategic::real::engine::{Game, Player};
use crate::strategic::real::{RealActions, report};

const MAX_TYPE_PROFILES: usize = 1_000;

const NOTE: &str = "Each type of a player chooses separately, and its payoff is expected over the others' types.";

/// One type of one player.
struct Agent {
    /// Its place among all the agents.
    place: usize,
    kind: Value,
    probability: RatFn,
}

pub fn read(script: Script, budget: &Budget) -> Result<(Arc<dyn Kind>, Remarks)> {
    let span = &script.stages[0].span;
    if script.is_staged || script.stages.len() > 1 {
        let error = Error::unsupported("with real actions, `types` cannot be combined with an order of play");
        return Err(with_grid(error.at(span)));
    }
    let agents = agents(&script);
    if agents.iter().map(Vec::len).fold(1, usize::saturating_mul) > MAX_TYPE_PROFILES {
        return Err(Error::limit(format!("this is past the limit of {MAX_TYPE_PROFILES} profiles of types")).at(span));
    }
    let mut players = Vec::new();
    for (player, turn) in script.moves().enumerate() {
        let Choices::Interval(item) = &turn.choices else {
            let error =
                Error::unsupported("with `types`, either every player has `actions` or every player an `interval`");
            return Err(with_grid(error.at(span)));
        };
        for (number, agent) in (1..).zip(&agents[player]) {
            let mut name = script.players[player].clone();
            let mut variable = script.variables[player].clone();
            if agents[player].len() > 1 {
                name = format!("{name} (type {})", agent.kind);
                variable = format!("{variable}_{number}");
            }
            let is_taken = players.iter().any(|other: &Player| other.variable == variable);
            if is_taken || script.scope.definition_of(&variable).is_some() {
                let message = format!("`{variable}` is the variable of a type, but the file has another use for it");
                return Err(Error::input(message).at(&item.span).with_help("rename one of them"));
            }
            let scope = script.with_own_type(&script.scope, &vec![agent.kind.clone(); agents.len()], player);
            let interval = actions::interval(item, &scope)?;
            let payoff = expected_payoff(&script, &agents, player, agent)?;
            players.push(Player { name, variable, interval, interval_span: item.span.clone(), payoff });
        }
    }
    check_labels(&script, &agents)?;
    let variables: Vec<&str> = players.iter().map(|player| player.variable.as_str()).collect();
    let scope = script.scope.with_inputs(&variables);
    let game = Game { symbols: with_probabilities(&script, &agents, budget)?, scope, players };
    let mut remarks = script.remarks;
    remarks.notes.push(NOTE.into());
    Ok((Arc::new(PrivateTypes(RealActions(game))), remarks))
}

fn agents(script: &Script) -> Vec<Vec<Agent>> {
    let only = [(Value::Int(1), Value::Int(1))];
    let mut places = 0..;
    let mut agent = |(kind, probability): &(Value, Value)| Agent {
        place: places.next().unwrap_or_default(),
        kind: kind.clone(),
        probability: probability.to_ratfn().expect("a probability is a rational number or a formula"),
    };
    let own = |types: &Vec<_>| if types.is_empty() { &only[..] } else { &types[..] }.iter().map(&mut agent).collect();
    script.types.iter().map(own).collect()
}

fn expected_payoff(script: &Script, agents: &[Vec<Agent>], player: usize, own: &Agent) -> Result<Formula> {
    let possible = |other: usize| -> Vec<&Agent> {
        if other == player {
            vec![own]
        } else {
            agents[other].iter().filter(|agent| !agent.probability.is_zero()).collect()
        }
    };
    let mut terms = Vec::new();
    for profile in (0..agents.len()).map(possible).multi_cartesian_product() {
        let others = profile.iter().filter(|agent| agent.place != own.place);
        let weight = others.fold(RatFn::one(), |weight, agent| &weight * &agent.probability);
        let types: Vec<Value> = profile.iter().map(|agent| agent.kind.clone()).collect();
        let arguments = profile.iter().map(|agent| agent.place).collect();
        terms.push((Value::from(weight), payoff(script, player, &types)?, arguments));
    }
    let span = terms[0].1.span().clone();
    Ok(Formula::weighted_sum(agents.iter().map(Vec::len).sum(), terms, span))
}

/// A misspelt type would never match, and the payoffs would be silently wrong.
fn check_labels(script: &Script, agents: &[Vec<Agent>]) -> Result<()> {
    let known: Vec<String> = agents.iter().flatten().map(|agent| agent.kind.to_string()).collect();
    // With the types as inputs, the comparisons with them are not worked out in advance.
    let mut inputs = script.variables.clone();
    inputs.extend(["type", "types", "me", "other", "others", "everyone"].map(String::from));
    let Payoffs::Formulas(texts) = &script.payoffs else { return Ok(()) };
    for (player, text) in texts.iter().enumerate() {
        let Ok(formula) = script.scope.with_inputs(&inputs).for_player(player).compile(text) else { continue };
        if let Some((label, span)) =
            formula.sought_labels().into_iter().find(|(label, _)| !known.contains(&label.to_string()))
        {
            let error = Error::input(format!("no player has a type labelled '{label}'")).at(&span);
            return Err(error.suggesting(&label, known.iter().map(String::as_str)));
        }
    }
    Ok(())
}

/// The symbols, with the assumption that no probability is negative wherever the file's own do not say so.
fn with_probabilities(script: &Script, agents: &[Vec<Agent>], budget: &Budget) -> Result<Symbols> {
    let mut symbols = script.symbols.clone();
    for probability in agents.iter().flatten().map(|agent| &agent.probability).filter(|p| p.as_constant().is_none()) {
        let domain = Space::new(&symbols.names, &[], budget).domain(&symbols)?;
        let negative = compare(probability, Relation::Lt, &RatFn::zero());
        let broken: Vec<_> = domain.parts.iter().map(|part| part.and(&negative)).collect();
        if domain.space.excess(&broken, &[])?.is_some() {
            let text = format!("{} >= 0", domain.space.formula(probability));
            symbols.assume.push(script.scope.compile(&Text::new("types", &text))?);
        }
    }
    Ok(symbols)
}

/// The game of the types, without the questions that make sense only for whole players.
#[derive(Debug)]
struct PrivateTypes(RealActions);

impl Kind for PrivateTypes {
    fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Box<dyn Solved>> {
        if options.leader.is_some() {
            return Err(Error::unsupported("with real actions, a game with `types` cannot have a leader"));
        }
        self.0.solve(options, budget)
    }

    fn table(&self, up_to: Option<usize>, budget: &Budget) -> Result<Box<dyn Render>> {
        self.0.table(up_to, budget)
    }

    fn analyze(&self, budget: &Budget) -> Result<Box<dyn Render>> {
        Ok(Box::new(report::analyze_types(&self.0.0, budget)?))
    }

    fn evaluate(&self, profile: &Span, budget: &Budget) -> Result<Box<dyn Render>> {
        self.0.evaluate(profile, budget)
    }

    fn plot(&self, up_to: Option<usize>, budget: &Budget) -> Result<String> {
        self.0.plot(up_to, budget)
    }

    fn judge(&self, budget: &Budget) -> Result<Box<dyn Judge + '_>> {
        self.0.judge(budget)
    }
}
