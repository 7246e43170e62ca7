//! A stage's replies, regrouped so that each history stands once with everything that may follow it.

use itertools::Itertools;

use super::{History, Play, plays};
use crate::algebra::Relation;
use crate::diagnostic::Result;
use crate::extensive::stages::engine::{Entry, Game, Piece, Subgame, project, simplify};
use crate::region::{Case, Region, Space, compare};

/// With more replies than this, their overlaps would make a longer list than they do.
const MAX_REGROUPED: usize = 8;

/// Lists of plays that come after the same histories. `None` if the replies read well as they are.
pub(super) fn alternatives(game: &Game, subgame: &Subgame) -> Result<Option<Vec<Vec<Play>>>> {
    let space = &subgame.space;
    let pieces = &subgame.plays;
    let places = game.stages[subgame.stage].variables.clone();
    if pieces.len() > MAX_REGROUPED || !has_ties(space, pieces)? {
        return Ok(None);
    }
    let free = |piece: &Piece| game.free(&piece.value, places.start);
    let bounds = |piece: &Piece| piece.region.filter(|c| free(piece).iter().any(|&var| space.depends(&c.poly, var)));
    // Pieces that make the same fixed choice count as one, or their borders would split the rows.
    let mut choices: Vec<&Piece> = Vec::new();
    let mut histories: Vec<Vec<Region>> = Vec::new();
    for piece in pieces {
        let after = project(space, std::slice::from_ref(&piece.region), &free(piece))?;
        match choices.iter().position(|known| known.value == piece.value && free(piece).is_empty()) {
            Some(place) => histories[place].extend(after),
            None => {
                choices.push(piece);
                histories.push(after);
            }
        }
    }
    let mut groups = Vec::new();
    for Case { region, value: members } in space.regimes(&[Region::default()], &histories)? {
        let inside = space.within(&region);
        let member = |&place: &usize| Case { region: bounds(choices[place]), value: choices[place].value.clone() };
        let members = simplify(game, &inside, members.iter().map(member).collect(), places.start)?;
        for piece in &members {
            if !inside.covers(std::slice::from_ref(&piece.region), &bounds(piece))? {
                return Ok(None);
            }
        }
        let mut group = plays(game, subgame, &inside, members, places.clone())?;
        group.iter_mut().for_each(|play| play.after = History::new(subgame, &region));
        groups.extend((!group.is_empty()).then_some(group));
    }
    Ok(Some(groups))
}

/// Whether two replies differ after the same history.
fn has_ties(space: &Space, pieces: &[Piece]) -> Result<bool> {
    for [first, second] in pieces.iter().array_combinations() {
        let common = first.region.intersect(&second.region);
        for (a, b) in first.value.iter().zip(&second.value).filter(|(a, b)| a != b) {
            let differing = match (a, b) {
                (Entry::Real(a), Entry::Real(b)) => common.and(&compare(a, Relation::Ne, b)),
                _ => common.clone(),
            };
            if !space.is_empty(&differing)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
