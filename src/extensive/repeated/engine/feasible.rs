//! The payoffs that the folk theorem speaks of, for two players.

use num_traits::Signed;

use crate::limits::{Budget, Stop};
use crate::num::{Rational, ratio};
use crate::sort::Sort;
use crate::strategic::finite::engine::analysis::NormalForm;
use crate::strategic::finite::engine::bimatrix::{Strategy, optimal_strategies};
use crate::strategic::finite::engine::dominance::OwnPayoffs;

/// A payoff for each of the two players.
pub type Corner = [Rational; 2];

/// The least payoff to which the other player can hold one player, and how.
#[derive(Debug, Clone)]
pub struct Minmax {
    pub pure: Rational,
    pub action: usize,
    pub mixed: Rational,
    pub mixture: Strategy,
}

pub fn minmax(own: &OwnPayoffs, budget: &Budget) -> Result<Minmax, Stop> {
    let best_replies = own.matrix.column_iter().map(|column| column.iter().max().cloned().unwrap_or_default());
    let (least, action) = best_replies.zip(0..).min().unwrap_or_default();
    let (mixed, [_, mixture]) = optimal_strategies(own, budget)?;
    Ok(Minmax { pure: ratio(least, own.scale.clone()), action, mixed, mixture })
}

/// The corners of the convex hull of the payoffs, anticlockwise from the left.
pub fn feasible_payoffs(game: &NormalForm, budget: &Budget) -> Result<Vec<Corner>, Stop> {
    budget.spend(500 * game.profiles() as u64)?;
    let corner = |payoffs: Vec<Rational>| [payoffs[0].clone(), payoffs[1].clone()];
    Ok(hull((0..game.profiles()).map(|profile| corner(game.payoffs(profile))).collect()))
}

/// The part of a convex polygon in which each player gets at least her floor.
pub fn individually_rational(feasible: &[Corner], floors: &Corner) -> Vec<Corner> {
    let mut corners = feasible.to_vec();
    for (player, floor) in floors.iter().enumerate() {
        let mut kept = Vec::new();
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let is_inside = from[player] >= *floor;
            kept.extend(is_inside.then(|| from.clone()));
            if is_inside != (to[player] >= *floor) {
                let share = (floor - &from[player]) / (&to[player] - &from[player]);
                kept.push([0, 1].map(|axis| &from[axis] + &share * (&to[axis] - &from[axis])));
            }
        }
        corners = hull(kept);
    }
    corners
}

/// Andrew's monotone chain.
fn hull(mut points: Vec<Corner>) -> Vec<Corner> {
    points.order();
    points.dedup();
    if points.len() < 3 {
        return points;
    }
    let mut corners = chain(&mut points.iter());
    corners.extend(chain(&mut points.iter().rev()));
    corners
}

/// One side of the hull of sorted points, without its last corner.
fn chain(points: &mut dyn Iterator<Item = &Corner>) -> Vec<Corner> {
    let mut side: Vec<Corner> = Vec::new();
    for point in points {
        while let [.., a, b] = &side[..]
            && !((&b[0] - &a[0]) * (&point[1] - &a[1]) - (&b[1] - &a[1]) * (&point[0] - &a[0])).is_positive()
        {
            side.pop();
        }
        side.push(point.clone());
    }
    side.pop();
    side
}
