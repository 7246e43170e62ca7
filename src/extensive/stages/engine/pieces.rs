//! Sets of plays, as formulas with conditions.

use itertools::Itertools;

use super::{Entry, Game};
use crate::algebra::{Condition, Poly, RatFn, Relation, Var};
use crate::diagnostic::{Error, Result};
use crate::limits::Stop;
use crate::region::{Case, Region, Space, compare, zero_of};
use crate::strategic::real::engine::stationary::explicit;

/// Entries from the first variable on. The region speaks of the symbols and of the entries that are their own unknowns.
pub type Piece = Case<Vec<Entry>>;

pub fn too_curved() -> Error {
    Error::unsupported("play in a later stage changes along a curve that cannot be solved exactly")
}

/// The same plays with every real entry from a place on free, and its formula as an equation.
pub fn graph(game: &Game, mut piece: Piece, from: usize) -> Piece {
    for (place, entry) in piece.value.iter_mut().enumerate().skip(from) {
        if let Entry::Real(value) = entry {
            let unknown = RatFn::var(game.unknown(place));
            piece.region.add(&compare(&unknown, Relation::Eq, value));
            *value = unknown;
        }
    }
    piece
}

/// The same plays in few pieces, with the entries from a place on solved for wherever they are fixed.
pub fn simplify(game: &Game, space: &Space, pieces: Vec<Piece>, from: usize) -> Result<Vec<Piece>> {
    let mut groups: Vec<(Vec<Entry>, Vec<Region>)> = Vec::new();
    for Case { region, value: entries } in pieces.into_iter().map(|piece| graph(game, piece, from)) {
        match groups.iter_mut().find(|(known, _)| *known == entries) {
            Some((_, regions)) => regions.push(region),
            None => groups.push((entries, vec![region])),
        }
    }
    let mut simple = Vec::new();
    for (entries, regions) in groups {
        // Curved equations are solved for every action in them, so only once no earlier one is left open.
        let regions = match from {
            0 => regions.iter().map(|region| explicit(space, region)).collect::<Result<Vec<_>, _>>()?.concat(),
            _ => {
                regions.iter().map(|region| with_roots(space, region, game.unknown(from))).flatten_ok().try_collect()?
            }
        };
        for region in space.simplify(regions)? {
            simple.push(solved(game, space, Case { region, value: entries.clone() }, from)?);
        }
    }
    Ok(simple)
}

/// The same set with an equation such as `y^2 = x` solved for its last action, if that is `first` or a later one.
fn with_roots(space: &Space, region: &Region, first: Var) -> Result<Vec<Region>, Stop> {
    let curved = |poly: &Poly| space.actions_in(poly).pop().filter(|&var| var >= first && poly.degree_in(var) == 2);
    let solved = region.equalities().find_map(curved).map(|var| space.linear_in(region, var)).transpose()?;
    Ok(solved.flatten().unwrap_or_else(|| vec![region.clone()]))
}

/// Moves the equations of a tidy region into the entries.
fn solved(game: &Game, space: &Space, piece: Piece, from: usize) -> Result<Piece> {
    let Case { region: whole, value: mut entries } = piece;
    let first = game.unknown(from);
    let is_entry = |condition: &Condition| {
        condition.relation == Relation::Eq && space.subject(&condition.poly).is_some_and(|var| var >= first)
    };
    let equations = whole.filter(is_entry);
    let restricted = |Condition { poly, relation }: &Condition| match space.hides_actions(poly) {
        true => compare(&space.restricted(&poly.clone().into(), &equations), *relation, &RatFn::zero()),
        false => Condition::new(poly.clone(), *relation),
    };
    let mut region: Region =
        whole.conditions().iter().filter(|condition| !is_entry(condition)).map(restricted).collect();
    replace(&mut entries[from..], &|value| space.restricted(value, &whole));
    // A tidy region leaves `2*w*q = 1` unsolved, because the slope has an action.
    for var in game.free(&entries, from) {
        let is_hidden = region.conditions().iter().any(|condition| space.hides(&condition.poly, var));
        let own = region.equalities().filter(|poly| space.actions_in(poly).last() == Some(&var));
        let Some(value) = own.filter_map(|poly| zero_of(poly, var)).next().filter(|_| !is_hidden) else { continue };
        let defined = Condition::new(value.denom().clone(), Relation::Ne);
        if space.implies(&region, &defined)?
            && space.implies(&region, &compare(&RatFn::var(var), Relation::Eq, &value))?
        {
            region = region.substitute(var, &value);
            if !space.implies(&region, &defined)? {
                region.add(&defined);
            }
            replace(&mut entries[from..], &|entry| entry.substitute(var, &value).unwrap_or_else(|| entry.clone()));
        }
    }
    let piece = Case { region, value: entries };
    if is_in_order(game, space, &piece, from) { Ok(piece) } else { Err(too_curved()) }
}

/// Whether no entry depends on a later one, and nothing on an unknown that has been solved for. Roots can defeat that.
fn is_in_order(game: &Game, space: &Space, piece: &Piece, from: usize) -> bool {
    let free = game.free(&piece.value, from);
    (game.unknown(from)..space.names().len()).all(|var| {
        let is_free = free.contains(&var);
        let is_misplaced = |(place, entry): (usize, &Entry)| {
            matches!(entry, Entry::Real(value) if space.varies(value, var) && (!is_free || game.unknown(place) < var))
        };
        let is_left_over = !is_free && piece.region.conditions().iter().any(|c| space.depends(&c.poly, var));
        !is_left_over && !piece.value.iter().enumerate().skip(from).any(is_misplaced)
    })
}

fn replace(entries: &mut [Entry], change: &dyn Fn(&RatFn) -> RatFn) {
    for entry in entries {
        if let Entry::Real(value) = entry {
            *value = change(value);
        }
    }
}
