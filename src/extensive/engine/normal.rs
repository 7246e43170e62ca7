//! The normal form of a tree.

use itertools::Itertools;
use nalgebra::DMatrix;

use super::{Role, Tree, amount};
use crate::diagnostic::{Error, Result, Span};
use crate::formula::{Formula, Scope, Value};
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

fn too_large(budget: &Budget) -> Error {
    Error::past_limit("the tree's normal form is too large", "profiles", budget.limits().profiles)
        .with_help(format!("a normal form may hold one payoff for every {SHARE} of that limit"))
        .with_program_help("--reduced makes it smaller; plain `solve` and `solve --one` do without it")
}

/// With the last set changing fastest. There may be at most `most`.
fn strategies(tree: &Tree, player: usize, reduced: bool, most: usize, budget: &Budget) -> Result<Vec<Strategy>> {
    let sets = tree.sets_of(player);
    let most = most.min(budget.limits().list.saturating_mul(2) / sets.len().max(1));
    if !reduced {
        let shape: Vec<_> = sets.map(|set| tree.actions(set).len()).collect();
        if shape.iter().copied().fold(1, usize::saturating_mul) > most {
            return Err(too_large(budget));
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
            return Err(too_large(budget));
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
    pub fn of(tree: &Tree, scope: &Scope, reduced: bool, budget: &Budget) -> Result<NormalForm> {
        let count = tree.players.len();
        let mut room = budget.limits().profiles / SHARE / count;
        let mut all = Vec::new();
        for player in 0..count {
            all.push(strategies(tree, player, reduced, room, budget)?);
            room /= all[player].len();
        }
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
                        pending
                            .extend(tree.children(node).zip(odds.iter().map(|odds| amount::multiply(&weight, odds))));
                    }
                    Role::Decision(set) => {
                        let player = tree.mover(set);
                        let action = all[player][profile[player]][set - starts[player]].unwrap_or_default();
                        pending.push((tree.child(node, action as usize), weight));
                    }
                }
            }
            if !next_profile(&shape, &mut profile) {
                break;
            }
        }
        let variables: Vec<_> = (1..=count).map(|number| format!("x{number}")).collect();
        let player = |player: usize| Player {
            name: tree.players[player].clone(),
            variable: variables[player].clone(),
            actions: all[player].iter().map(|strategy| action(&label(tree, player, strategy))).collect(),
            payoff: payoff(&cells, player, count, shape[0]),
        };
        let players = (0..count).map(player).collect();
        let game = Game { players, symbols: tree.symbols.clone(), scope: scope.with_actions(&variables) };
        Ok(NormalForm { game, strategies: all })
    }
}

/// One player's part of the cells, which hold everyone's payoffs in turn.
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
