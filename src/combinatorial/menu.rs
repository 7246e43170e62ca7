//! Play in which the moves are listed, and a move is typed as its number.

use std::sync::Arc;

use itertools::Itertools;

use super::game::{Component, Game, Move, Part};
use super::results::{ending, instruction, move_data, noun};
use super::rulesets::Convention;
use crate::diagnostic::{Error, Result};
use crate::document::svg;
use crate::formula::{Text, Value};
use crate::kind::{Choice, Play, Position, Turn, Winner};
use crate::limits::Budget;
use crate::num::Rational;

/// The most moves on the menu.
const LISTED: usize = 60;

/// The work of putting one move into words.
const MOVE_COST: u64 = 200;

/// A legal move, with what it scores in a scoring game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Offer {
    pub chosen: Move,
    pub score: Option<Rational>,
}

/// What a theory keeps beside the position: whose turn it is, and any score.
pub trait Round: Send + Sync {
    /// Whose turn it is, or the score.
    fn status(&self) -> String;
    /// The first `most` legal moves, always in the same order.
    fn offers(&self, game: &Game, sum: &[Component], most: usize, budget: &Budget) -> Result<Vec<Offer>>;
    /// A best move, unless all are equally bad.
    fn best_offer(&self, sum: &[Component], budget: &Budget) -> Result<Option<Offer>>;
    fn winner(&self, sum: &[Component], budget: &Budget) -> Result<Winner>;
    fn after(&self, offer: &Offer) -> Arc<dyn Round>;

    /// The round of the other player, if the two have different moves.
    fn with_other_mover(&self) -> Option<Arc<dyn Round>> {
        None
    }

    /// The score when no move is left, as a sentence, where there is one.
    fn final_score(&self, _: &Game, _: &[Component], _: &Budget) -> Option<String> {
        None
    }
}

#[derive(Clone)]
struct Menu {
    game: Arc<Game>,
    sum: Arc<[Component]>,
    round: Arc<dyn Round>,
}

pub fn start(game: &Game, round: impl Round + 'static) -> Turn {
    Turn::new(Menu { game: Arc::new(game.clone()), sum: game.start().into(), round: Arc::new(round) })
}

impl Menu {
    fn offers(&self, most: usize, budget: &Budget) -> Result<Vec<Offer>> {
        self.round.offers(&self.game, &self.sum, most, budget)
    }

    fn after(&self, offer: &Offer) -> Turn {
        Turn::new(Menu { sum: offer.chosen.apply(&self.sum).into(), round: self.round.after(offer), ..self.clone() })
    }

    fn description(&self, offer: &Offer) -> String {
        let instruction = instruction(&self.game, &self.sum, &offer.chosen);
        offer.score.as_ref().map_or_else(|| instruction.clone(), |score| format!("{instruction}, scoring {score}"))
    }

    /// `place` is the move's index among the legal ones, if that is known.
    fn choice(&self, offer: Offer, place: Option<usize>) -> Choice {
        let menu = self.clone();
        let spelt_out = || {
            let rules = self.game.rules(&self.sum[offer.chosen.component]);
            format!(
                "{}: {}",
                offer.chosen.component + 1,
                offer.chosen.to.iter().flat_map(|to| rules.written(to)).join(", ")
            )
        };
        Choice {
            change: move_data(&self.sum, &offer.chosen),
            description: self.description(&offer),
            notation: place.map_or_else(spelt_out, |place| (place + 1).to_string()),
            next: Arc::new(move || menu.after(&offer)),
        }
    }

    /// A move in an impartial component, whose heap may be too large for a menu.
    fn read_spelt_out(&self, number: &str, left: &str, budget: &Budget) -> Result<Offer> {
        let game = &*self.game;
        let index = number.trim().parse::<usize>().unwrap_or(0).wrapping_sub(1);
        let from = self.sum.get(index).filter(|from| game.rules(from).convention() == Convention::Impartial);
        let from = from.ok_or_else(|| Error::input("type the number of one of the moves"))?;
        let written: Value = game.scope.evaluate(&Text::new("move", &format!("[{left}]")))?;
        let to = game.rules(from).read_move(&from.position, written.parts(), budget)?.map_err(Error::input)?;
        Ok(Offer { chosen: Move { component: index, to }, score: None })
    }
}

impl Play for Menu {
    fn rules(&self) -> String {
        let game = &*self.game;
        format!("{} {}", game.parts.iter().map(|part| part.rules.description()).join(" "), ending(game))
    }

    fn how_to_move(&self, _: &Budget) -> Result<String> {
        let has_heaps = self.game.parts.iter().any(|part| part.rules.is_heap_game());
        Ok(match has_heaps {
            true => "Type the number of a move, or a heap's number, a colon and what is left of it.".into(),
            false => "Type the number of a move.".into(),
        })
    }

    fn lines(&self) -> Vec<String> {
        let game = &*self.game;
        let sum = &*self.sum;
        let mut lines = Vec::new();
        for (component, number) in sum.iter().zip(1..) {
            let name = if sum.len() > 1 { format!("{} {number}", noun(game)) } else { "position".into() };
            let rules = game.rules(component);
            match rules.drawing(&component.position) {
                Some(drawing) => {
                    lines.extend([format!("{name}:")].into_iter().chain(drawing.lines().map(String::from)))
                }
                None => lines.push(format!("{name}: {}", rules.show(&component.position))),
            }
        }
        lines.push(self.round.status());
        let offers = self.offers(LISTED + 1, &Budget::default().with_quota(Budget::SECOND)).unwrap_or_default();
        let listed = offers.iter().take(LISTED).zip(1..);
        lines.extend(listed.map(|(offer, number)| format!("{number}. {}", self.description(offer))));
        lines.extend((offers.len() > LISTED).then(|| "... and more moves".into()));
        lines
    }

    fn components(&self) -> Vec<Position> {
        self.sum.iter().map(|component| Position::of(&component.position)).collect()
    }

    fn winner(&self, budget: &Budget) -> Result<Winner> {
        self.round.winner(&self.sum, budget)
    }

    fn moves(&self, most: usize, budget: &Budget) -> Result<Vec<Choice>> {
        let limit = budget.limits().list;
        let offers = self.offers(most.min(limit.saturating_add(1)), budget)?;
        if offers.len() > limit {
            return Err(Error::past_limit("this position has too many moves", "list", limit));
        }
        let choice = |(place, offer)| Ok(budget.spend(MOVE_COST).map(|()| self.choice(offer, Some(place)))?);
        offers.into_iter().enumerate().map(choice).collect()
    }

    fn best_move(&self, budget: &Budget) -> Result<Option<Choice>> {
        let Some(best) = self.round.best_offer(&self.sum, budget)? else { return Ok(self.moves(1, budget)?.pop()) };
        let place = self.offers(20 * LISTED, budget)?.iter().position(|offer| *offer == best);
        Ok(Some(self.choice(best, place)))
    }

    fn read_move(&self, text: &str, budget: &Budget) -> Result<Choice> {
        if let Some((number, left)) = text.split_once([':', '：']) {
            return Ok(self.choice(self.read_spelt_out(number, left, budget)?, None));
        }
        let number =
            text.trim_end_matches('.').parse::<usize>().ok().filter(|it| (1..=budget.limits().list).contains(it));
        let number = number.ok_or_else(|| Error::input("type the number of one of the moves"))?;
        let mut offers = self.offers(number, budget)?;
        match offers.len() {
            count if count < number => Err(Error::input(format!("the moves are numbered 1 to {count}"))),
            _ => Ok(self.choice(offers.swap_remove(number - 1), Some(number - 1))),
        }
    }

    fn ending(&self) -> Option<String> {
        let glance = Budget::default().with_quota(Budget::SECOND);
        let score = self.round.final_score(&self.game, &self.sum, &glance)?;
        self.offers(1, &glance).ok()?.is_empty().then_some(score)
    }

    fn with_other_mover(&self) -> Option<Turn> {
        Some(Turn::new(Menu { round: self.round.with_other_mover()?, ..self.clone() }))
    }

    fn picture(&self) -> Option<String> {
        let [part] = &self.game.parts[..] else { return None };
        let start = self.sum.iter().map(|component| component.position.clone()).collect();
        let chart = part.rules.chart(&Part { rules: part.rules.clone(), start }, false, None)?;
        chart.ok().map(|chart| svg::draw(&chart))
    }
}
