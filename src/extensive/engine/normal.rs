//! The normal form of a tree.

use std::sync::Arc;

use itertools::Itertools;
use nalgebra::DMatrix;

use super::{Role, Tree, Unknowns, amount};
use crate::diagnostic::{Error, Result, Span};
use crate::formula::{Formula, Scope, Text, Value};
use crate::limits::Budget;
use crate::strategic::finite::engine::{Game, Payoff, Player, next_profile};

/// Bounds the payoffs in a normal form, as a share of the `profiles` limit.
const SHARE: usize = 25;

/// An action for each of one player's sets, or `None` where her own play cannot lead.
pub type Strategy = Vec<Option<u32>>;

pub struct NormalForm {
    pub game: Game,
    /// For each player, what each of her actions in `game` stands for.
    pub strategies: Vec<Vec<Strategy>>,
}

/// A strategy's actions with spaces between.
pub fn label(tree: &Tree, player: usize, strategy: &[Option<u32>]) -> String {
    let action =
        |(set, action): (usize, &Option<u32>)| action.map_or("*", |action| &tree.actions(set)[action as usize]);
    tree.sets_of(player).zip(strategy).map(action).join(" ")
}

/// The label as an action of the normal form, which is a number if it reads as one.
pub fn action(label: &str) -> Value {
    let number = crate::num::parse_literal(label).ok().filter(|number| number.to_string() == label);
    number.map_or_else(|| Value::Label(label.into()), Value::from)
}

/// The number of a player's strategies, as far as a float holds it. Reduced ones are counted under perfect recall.
fn strategy_count(tree: &Tree, player: usize, reduced: bool) -> f64 {
    let sets = tree.sets_of(player);
    // For each action of hers, the ways to fill in her later sets. A later set has a larger number.
    let mut ways: Vec<Vec<f64>> = sets.clone().map(|set| vec![1.0; tree.actions(set).len()]).collect();
    let mut count = 1.0;
    for set in sets.clone().rev() {
        let own: f64 = ways[set - sets.start].iter().sum();
        let mut earlier = tree.ancestors(tree.first_member(set)).take_while(|_| reduced);
        match earlier.find_map(|(node, action)| Some((tree.set_at(node).filter(|it| sets.contains(it))?, action))) {
            Some((earlier, action)) => ways[earlier - sets.start][action] *= own,
            None => count *= own,
        }
    }
    count
}

fn too_large(tree: &Tree, reduced: bool, budget: &Budget) -> Error {
    let limit = budget.limits().profiles;
    let error = Error::past_limit("the tree's normal form is too large", "profiles", limit)
        .with_help(format!("a normal form may hold one payoff for every {SHARE} of that limit"));
    let instead = "plain `solve` and `solve --one` need no normal form";
    let players = tree.players.len();
    if tree.forgetful_set().is_some() || tree.set_count() > 5_000 || players > 8 {
        return error.with_program_help(instead);
    }
    let counts = |reduced| (0..players).map(move |player| strategy_count(tree, player, reduced));
    let shape = |reduced| {
        counts(reduced).map(|count| if count < 1e15 { count.to_string() } else { "over 10^15".into() }).join(" x ")
    };
    let error = error.with_help(format!("this one has {} strategies", shape(reduced)));
    if !reduced && counts(true).product::<f64>() <= (limit / SHARE / players) as f64 {
        return error.with_program_help(format!("with --reduced it has {}, which fits", shape(true)));
    }
    error.with_program_help(instead)
}

/// With the last set changing fastest. There may be at most `most`.
fn strategies(tree: &Tree, player: usize, reduced: bool, most: usize, budget: &Budget) -> Result<Vec<Strategy>> {
    let sets = tree.sets_of(player);
    let most = most.min(budget.limits().list.saturating_mul(2) / sets.len().max(1));
    if !reduced {
        let shape: Vec<_> = sets.map(|set| tree.actions(set).len()).collect();
        if shape.iter().copied().fold(1, usize::saturating_mul) > most {
            return Err(too_large(tree, reduced, budget));
        }
        return Ok(shape.iter().map(|&size| (0..size as u32).map(Some)).multi_cartesian_product().collect());
    }
    let mut finished = Vec::new();
    let mut partial: Vec<Strategy> = vec![vec![None; sets.len()]];
    while let Some(strategy) = partial.pop() {
        // Looks for a set of hers that her play so far allows, and that has no action yet.
        let mut pending = vec![0];
        let mut open = None;
        while let Some(node) = pending.pop().filter(|_| open.is_none()) {
            budget.spend(3)?;
            match tree.set_at(node).filter(|set| sets.contains(set)).map(|set| (set, strategy[set - sets.start])) {
                Some((_, Some(action))) => pending.push(tree.child(node, action as usize)),
                Some((set, None)) => open = Some(set),
                None => pending.extend(tree.children(node)),
            }
        }
        if finished.len() + partial.len() + open.map_or(1, |set| tree.actions(set).len()) > most {
            return Err(too_large(tree, reduced, budget));
        }
        let Some(set) = open else {
            finished.push(strategy);
            continue;
        };
        for action in 0..tree.actions(set).len() as u32 {
            let mut longer = strategy.clone();
            longer[set - sets.start] = Some(action);
            partial.push(longer);
        }
    }
    finished.sort_unstable();
    Ok(finished)
}

impl NormalForm {
    pub fn of(cases: &[Arc<Tree>], scope: &Scope, reduced: bool, budget: &Budget) -> Result<NormalForm> {
        let tree = &*cases[0];
        let count = tree.players.len();
        let mut room = budget.limits().profiles / SHARE / count / cases.len();
        let mut all = Vec::new();
        for player in 0..count {
            all.push(strategies(tree, player, reduced, room, budget)?);
            room /= all[player].len();
        }
        let shape: Vec<_> = all.iter().map(Vec::len).collect();
        let cells: Vec<_> = cases.iter().map(|tree| cells(tree, &all, budget)).collect::<Result<_>>()?;
        let unknowns = (cases.len() > 1 || tree.roots.is_some() || !tree.case.is_everything())
            .then(|| Unknowns::new(cases, false, false, budget))
            .transpose()?;
        let payoff = |player: usize| {
            let Some(unknowns) = &unknowns else { return Ok(payoff(&cells[0], player, count, shape[0])) };
            let formula = |place: usize| {
                let text = unknowns.piecewise(cases, &|case| &cells[case][place])?;
                scope.compile(&Text::new("normal form", &text))
            };
            (player..cells[0].len()).step_by(count).map(formula).collect::<Result<_>>().map(Payoff::Cells)
        };
        let variables: Vec<_> = (1..=count).map(|number| format!("x{number}")).collect();
        let player = |player: usize| {
            Ok(Player {
                name: tree.players[player].clone(),
                variable: variables[player].clone(),
                actions: all[player].iter().map(|strategy| action(&label(tree, player, strategy))).collect(),
                payoff: payoff(player)?,
            })
        };
        let players = (0..count).map(player).collect::<Result<_>>()?;
        let game = Game { players, symbols: tree.symbols.clone(), scope: scope.with_actions(&variables) };
        Ok(NormalForm { game, strategies: all })
    }
}

/// Everyone's payoffs in turn, at each profile of these strategies.
fn cells(tree: &Tree, all: &[Vec<Strategy>], budget: &Budget) -> Result<Vec<Value>> {
    let count = all.len();
    let shape: Vec<_> = all.iter().map(Vec::len).collect();
    let starts: Vec<_> = (0..count).map(|player| tree.sets_of(player).start).collect();
    let mut profile = vec![0; count];
    let mut cells = Vec::new();
    let mut pending = Vec::new();
    loop {
        let first = cells.len();
        cells.resize(first + count, amount::ZERO);
        pending.push((0, amount::ONE));
        while let Some((node, weight)) = pending.pop() {
            budget.spend(amount::cost(&weight))?;
            match tree.role(node) {
                Role::Leaf(payoffs) => amount::accumulate(&mut cells[first..], &weight, payoffs),
                Role::Chance(odds) => {
                    pending.extend(tree.children(node).zip(odds.iter().map(|odds| amount::multiply(&weight, odds))));
                }
                Role::Decision(set) => {
                    let player = tree.mover(set);
                    let action = all[player][profile[player]][set - starts[player]].unwrap_or_default();
                    pending.push((tree.child(node, action as usize), weight));
                }
            }
        }
        if !next_profile(&shape, &mut profile) {
            return Ok(cells);
        }
    }
}

/// One player's part of the cells.
fn payoff(cells: &[Value], player: usize, players: usize, rows: usize) -> Payoff {
    let own = || cells.iter().skip(player).step_by(players);
    if own().all(amount::is_known) {
        let numbers = own().filter_map(Value::to_rational);
        let columns = cells.len() / players / rows;
        return Payoff::Table(DMatrix::from_iterator(columns, rows, numbers).transpose());
    }
    let span = Span::whole("normal form", "");
    Payoff::Cells(own().map(|value| Formula::constant(value.clone(), span.clone())).collect())
}
