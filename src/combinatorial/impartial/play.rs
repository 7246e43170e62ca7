//! An impartial game, move by move.

use std::sync::{Arc, Mutex, MutexGuard};

use itertools::Itertools;

use super::engine::{Component, Game, Move, Solver, pieces};
use super::report::words;
use super::solution::winner;
use crate::combinatorial::lock;
use crate::combinatorial::results::{ending, move_data};
use crate::combinatorial::rulesets::Rules;
use crate::diagnostic::{Error, Result};
use crate::formula::{Text, Value};
use crate::kind::{Choice, Play, Position, Turn, Winner};
use crate::limits::Budget;

/// The work of putting one move into words.
const MOVE_COST: u64 = 200;

#[derive(Clone)]
struct State {
    game: Arc<Game>,
    solver: Arc<Mutex<Solver>>,
    sum: Arc<[Component]>,
}

pub fn start(game: &Game) -> Turn {
    let solver = Arc::new(Mutex::new(Solver::new(game)));
    Turn::new(State { game: Arc::new(game.clone()), solver, sum: game.start().into() })
}

impl Play for State {
    fn rules(&self) -> String {
        let rules = self.game.parts.iter().map(|part| part.rules.description()).join(" ");
        format!("{rules} {}", ending(&self.game))
    }

    fn how_to_move(&self, budget: &Budget) -> Result<String> {
        let noun = words::noun(&self.game);
        let how = match self.sum.len() {
            1 => "Type the position that your move leaves".into(),
            _ => format!("Type a {noun}'s number, a colon, and the position that your move leaves in its place"),
        };
        Ok(match self.moves(1, budget)?.first() {
            Some(example) => format!("{how}, as in \"{}\".", example.notation),
            None => format!("{how}."),
        })
    }

    fn lines(&self) -> Vec<String> {
        let noun = words::noun(&self.game);
        let line = |(component, number): (&Component, usize)| {
            let name = if self.sum.len() > 1 { format!("{noun} {number}") } else { "position".into() };
            let rules = self.game.rules(component);
            let game = if self.game.parts.len() > 1 { format!(" ({})", rules.name()) } else { String::new() };
            format!("{name}{game}: {}", rules.show(&component.position))
        };
        self.sum.iter().zip(1..).map(line).collect()
    }

    fn components(&self) -> Vec<Position> {
        self.sum.iter().map(|component| Position::of(&component.position)).collect()
    }

    fn winner(&self, budget: &Budget) -> Result<Winner> {
        self.solver().outcome(&self.sum, budget).map(winner)
    }

    fn moves(&self, most: usize, budget: &Budget) -> Result<Vec<Choice>> {
        let limit = budget.limits().list;
        let mut choices = Vec::new();
        for (index, component) in self.sum.iter().enumerate() {
            if choices.len() == most {
                break;
            }
            for option in self.game.rules(component).moves(&component.position, budget)?.take(most - choices.len()) {
                budget.spend(MOVE_COST)?;
                if choices.len() > limit {
                    return Err(Error::past_limit("this position has too many moves", "list", limit));
                }
                choices.push(self.choice(Move::new(index, &option)));
            }
        }
        Ok(choices)
    }

    fn best_move(&self, budget: &Budget) -> Result<Option<Choice>> {
        Ok(self.solver().best_move(&self.sum, budget)?.map(|best| self.choice(best)))
    }

    fn read_move(&self, line: &str, budget: &Budget) -> Result<Choice> {
        let noun = words::noun(&self.game);
        let count = self.sum.len();
        let (number, rest) = match line.split_once([':', '：']) {
            Some(parts) => parts,
            // This may be a whole position, so only two words can go without the colon.
            None if count > 1 && (count == 2 || line.split([' ', ',']).filter(|word| !word.is_empty()).count() > 2) => {
                return Err(Error::input(format!("type a {noun}'s number, a colon, and what is left of that {noun}")));
            }
            None if count == 1 => ("1", line),
            None => line.split_once(' ').unwrap_or((line, "")),
        };
        let number = number.trim().parse::<usize>().ok().filter(|number| (1..=count).contains(number));
        let index = number.ok_or_else(|| Error::input(format!("start with a {noun}'s number, 1 to {count}")))? - 1;
        let from = &self.sum[index];
        let rest = rest.trim();
        let rules = self.game.rules(from);
        if rest.is_empty() {
            return Err(Error::input(format!("say what is left of the {noun} too")));
        }
        if rules.is_user_defined()
            && let Some(option) = rules.moves(&from.position, budget)?.find(|it| rules.show_option(pieces(it)) == rest)
        {
            return Ok(self.choice(Move::new(index, &option)));
        }
        let written = match rules.position_named(rest) {
            Some(position) => vec![position],
            None => self.read_values(rules, rest)?,
        };
        let to = rules.read_move(&from.position, &written, budget)?.map_err(Error::input)?;
        Ok(self.choice(Move { component: index, to }))
    }
}

impl State {
    fn solver(&self) -> MutexGuard<'_, Solver> {
        lock(&self.solver)
    }

    fn choice(&self, chosen: Move) -> Choice {
        let before = self.clone();
        Choice {
            change: move_data(&self.sum, &chosen),
            description: words::instruction(&self.game, &self.sum, &chosen),
            notation: self.notation(&chosen),
            next: Arc::new(move || Turn::new(State { sum: chosen.apply(&before.sum).into(), ..before.clone() })),
        }
    }

    fn notation(&self, chosen: &Move) -> String {
        let rules = self.game.rules(&self.sum[chosen.component]);
        let is_pictured = chosen.to.iter().any(|to| rules.show(to) != to.to_string());
        let left = match is_pictured || chosen.to.is_empty() {
            true => rules.show_option(&chosen.to),
            false => chosen.to.iter().flat_map(|to| rules.written(to)).join(", "),
        };
        if self.sum.len() > 1 { format!("{}: {left}", chosen.component + 1) } else { left }
    }

    /// Positions with commas between them, or else spaces.
    fn read_values(&self, rules: &Rules, text: &str) -> Result<Vec<Value>> {
        let read = |text: &str| self.game.scope.evaluate(&Text::new("move", &format!("[{text}]")));
        let spaced = || read(&text.split_whitespace().collect::<Vec<_>>().join(", "));
        let list = if text.contains(',') { read(text)? } else { spaced().or_else(|_| read(text))? };
        Ok(match list.parts() {
            [pair] if pair.parts().len() == 2 => rules.written(pair).to_vec(),
            values => values.to_vec(),
        })
    }
}
