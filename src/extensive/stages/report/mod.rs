//! Answers about games in stages. Every formula is ASCII that parses back.

mod figure;
mod optimum;
mod outcomes;
mod ties;
mod working;

use std::ops::Range;

use itertools::Itertools;

pub use figure::figure;
pub use optimum::{Optimum, optimum};
pub use outcomes::Outcome;
pub use working::{Cell, Reasoning, Working};

use super::engine::{Entry, Game, Induction, LeftOut, Piece, Subgame};
use crate::algebra::{RatFn, Relation};
use crate::diagnostic::Result;
use crate::formula::Value;
use crate::limits::Budget;
use crate::region::{Clause, Region, Space};
use crate::strategic::preamble::{Preamble, within_intervals};

/// The players' names.
#[derive(Debug, Clone)]
pub struct Cast(pub Vec<String>);

#[derive(Debug, Clone)]
pub struct Solution {
    pub preamble: Preamble<Cast>,
    /// Each variable's name and its player, in the order of play.
    pub variables: Vec<(String, usize)>,
    pub stages: Vec<Stage>,
    pub outcomes: Vec<Outcome>,
    /// The values of the symbols without an outcome, if others have one.
    pub barren: Vec<Vec<Clause>>,
    /// Stages, and the histories after which they have no pure equilibrium.
    pub failures: Vec<(usize, History)>,
    /// The outcomes if those histories are avoided, where they are mere borders and leave the game without any.
    pub restricted: Vec<Outcome>,
    /// Least upper bounds of a lone first mover's payoff that no action reaches; `None` for no bound at all.
    pub unreached: Vec<(Vec<Clause>, Option<String>)>,
    /// Whether some mover's payoff depends on how later ties are broken.
    pub ties_matter: bool,
}

#[derive(Debug, Clone)]
pub struct Stage {
    pub variables: Range<usize>,
    /// Its `when`, as written.
    pub when: Option<String>,
    /// What is played after each history.
    pub replies: Vec<Play>,
    /// The same for reading: lists of plays that come after the same histories.
    pub rows: Vec<Vec<Play>>,
    pub working: Vec<Working>,
}

/// An entry, written out.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Choice {
    Skipped,
    Listed(Value),
    Formula(String),
    /// Any number that meets the conditions.
    Free,
}

/// A set of histories.
#[derive(Debug, Clone, Default)]
pub struct History {
    /// The places of the finite variables that have values, with those values.
    pub listed: Vec<(usize, Value)>,
    /// Conditions on the symbols and the real variables.
    pub when: Vec<Clause>,
}

/// The entries of some variables, after some histories.
#[derive(Debug, Clone)]
pub struct Play {
    pub after: History,
    /// The place of the first entry.
    pub first: usize,
    pub entries: Vec<Choice>,
    /// Conditions on the entries that are free.
    pub bounds: Vec<Clause>,
}

pub fn solve(game: &Game, explain: bool, budget: &Budget) -> Result<Solution> {
    let mut solution = Solution::new(game);
    let result = Induction::new(game, budget).and_then(|mut induction| {
        induction.solve()?;
        solution.fill(&induction, explain)
    });
    solution.preamble.absorb(result)?;
    Ok(solution)
}

impl Solution {
    fn new(game: &Game) -> Solution {
        let stage = |stage: &super::engine::Stage| Stage {
            variables: stage.variables.clone(),
            when: stage.when.as_ref().map(|when| when.span().text().trim_matches('"').to_owned()),
            replies: Vec::new(),
            rows: Vec::new(),
            working: Vec::new(),
        };
        Solution {
            preamble: Preamble::new(
                Cast(game.players.iter().map(|player| player.name.clone()).collect()),
                &game.symbols,
            ),
            variables: game.variables.iter().map(|variable| (variable.name.clone(), variable.player)).collect(),
            stages: game.stages.iter().map(stage).collect(),
            outcomes: Vec::new(),
            barren: Vec::new(),
            failures: Vec::new(),
            restricted: Vec::new(),
            unreached: Vec::new(),
            ties_matter: false,
        }
    }

    fn note_assumptions(&mut self, induction: &Induction) {
        self.preamble.note_implicit(&induction.space, &induction.implicit);
        let conditions = |gap: &LeftOut| within_intervals(&induction.space, &gap.feasible, &gap.regions);
        let gaps = &induction.left_out;
        if gaps.len() == induction.endings && gaps.iter().map(conditions).all_equal() {
            self.preamble.left_out = gaps.first().map(conditions).unwrap_or_default();
            return;
        }
        for gap in gaps {
            let listed = gap.history.iter().zip(&induction.game.variables).filter_map(|(entry, variable)| {
                let Entry::Listed(value) = entry else { return None };
                Some(Clause { subject: variable.name.clone(), relation: Relation::Eq, bound: literal(value) })
            });
            let listed = listed.collect_vec();
            self.preamble.left_out.extend(conditions(gap).into_iter().map(|own| [listed.clone(), own].concat()));
        }
    }

    fn fill(&mut self, induction: &Induction, explain: bool) -> Result<()> {
        let game = induction.game;
        self.note_assumptions(induction);
        self.add_outcomes(induction)?;
        for subgame in &induction.subgames {
            let stage = &mut self.stages[subgame.stage];
            if subgame.stage > 0 {
                let replies = plays(game, subgame, &subgame.space, subgame.plays.clone(), stage.variables.clone())?;
                match ties::alternatives(game, subgame) {
                    Ok(Some(rows)) => stage.rows.extend(rows),
                    Err(error) if error.stop().is_some() => return Err(error),
                    _ => stage.rows.extend(replies.iter().map(|play| vec![play.clone()])),
                }
                stage.replies.extend(replies);
            }
            if explain {
                stage.working.push(Working::new(game, subgame)?);
            }
            self.ties_matter |= subgame.objectives.iter().any(|objective| objective.is_tied);
        }
        for failure in &induction.failures {
            let subgame = &induction.subgames[failure.subgame];
            self.failures.extend(failure.histories.iter().map(|region| (subgame.stage, History::new(subgame, region))));
        }
        Ok(())
    }
}

impl History {
    /// The histories of a subgame that lie in a region.
    fn new(subgame: &Subgame, region: &Region) -> History {
        let listed = subgame.history.iter().enumerate().filter_map(|(place, entry)| match entry {
            Entry::Listed(value) => Some((place, value.clone())),
            _ => None,
        });
        History { listed: listed.collect(), when: subgame.space.clauses(&region.intersect(&subgame.reached)) }
    }
}

impl Choice {
    fn new(game: &Game, space: &Space, place: usize, entry: &Entry) -> Choice {
        match entry {
            Entry::Skipped => Choice::Skipped,
            Entry::Listed(value) => Choice::Listed(value.clone()),
            Entry::Real(value) if *value == RatFn::var(game.unknown(place)) => Choice::Free,
            Entry::Real(value) => Choice::Formula(space.formula(value)),
        }
    }
}

/// The entries at some places of each piece, in order.
fn plays(
    game: &Game,
    subgame: &Subgame,
    space: &Space,
    mut pieces: Vec<Piece>,
    places: Range<usize>,
) -> Result<Vec<Play>> {
    space.sort_cases(&mut pieces)?;
    let own = game.unknown(places.start)..game.unknown(places.end);
    let play = |piece: &Piece| {
        let free: Vec<_> = game.free(&piece.value, places.start).into_iter().filter(|var| own.contains(var)).collect();
        let bounds = piece.region.filter(|condition| free.iter().any(|&var| space.depends(&condition.poly, var)));
        let rest = piece.region.filter(|condition| !bounds.conditions().contains(condition));
        Play {
            after: History::new(subgame, &rest),
            first: places.start,
            entries: places.clone().map(|place| Choice::new(game, space, place, &piece.value[place])).collect(),
            bounds: space.within(&rest).clauses(&bounds),
        }
    };
    Ok(pieces.iter().map(play).collect())
}

/// A finite action as a formula would write it.
pub fn literal(value: &Value) -> String {
    match value {
        Value::Label(label) if label.contains('\'') => format!("\"{label}\""),
        Value::Label(label) => format!("'{label}'"),
        Value::List(parts) => format!("[{}]", parts.iter().map(literal).collect::<Vec<_>>().join(", ")),
        _ => value.to_string(),
    }
}
