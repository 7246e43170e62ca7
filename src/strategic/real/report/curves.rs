//! Best responses that are curves, drawn through sample points.

use crate::algebra::{Condition, RatFn, Real, Var};
use crate::diagnostic::Result;
use crate::document::figure::{End, Point, Shape};
use crate::num::{self, Rational};
use crate::region::{Case, Path, Region, Space};
use crate::strategic::real::engine::{self, Best, Interval, Model};

/// The steps across the picture.
const STEPS: i64 = 96;

/// How often a step is halved to tell a steep curve from a jump.
const REFINEMENTS: usize = 7;

/// Responses further apart than this share of the picture are joined only after a closer look.
const JUMP: f64 = 0.04;

/// The best responses to one action of the other player, as the ends of intervals.
type Replies = Vec<[f64; 2]>;

pub struct Tracer<'a, 'g> {
    pub model: &'a Model<'g>,
    pub player: usize,
    /// A set of profiles to draw in place of the player's best responses.
    pub set: Option<&'a Region>,
    /// The ends of each player's axis.
    pub ranges: &'a [(Rational, Rational); 2],
}

impl Tracer<'_, '_> {
    pub fn shapes(&self) -> Result<Vec<Shape>> {
        let (low, high) = &self.ranges[1 - self.player];
        let mut samples: Vec<(Rational, Replies)> = Vec::new();
        for step in 0..=STEPS {
            let at = low + (high - low) * num::ratio(step, STEPS);
            let replies = self.replies(&at)?;
            self.extend(&mut samples, (at, replies), REFINEMENTS)?;
        }
        let mut shapes = Vec::new();
        let line = |points| Shape::Curve { points, start: End::Plain, end: End::Plain };
        for run in samples.chunk_by(|a, b| self.are_joined(&a.1, &b.1)) {
            for branch in 0..run[0].1.len() {
                let edge = |end: usize| run.iter().map(move |(at, replies)| self.place(at, replies[branch][end]));
                let is_thin = edge(0).eq(edge(1));
                shapes.push(match (run.len(), is_thin) {
                    (1, true) => Shape::Dots(edge(0).collect()),
                    (1, false) => line(edge(0).chain(edge(1)).collect()),
                    (_, true) => line(edge(0).collect()),
                    (_, false) => Shape::Area(edge(0).chain(edge(1).rev()).collect()),
                });
            }
        }
        Ok(shapes)
    }

    fn place(&self, other: &Rational, own: f64) -> Point {
        if self.player == 0 { (own, num::to_f64(other)) } else { (num::to_f64(other), own) }
    }

    fn window(&self) -> [f64; 2] {
        let (low, high) = &self.ranges[self.player];
        [low, high].map(num::to_f64)
    }

    fn are_joined(&self, first: &Replies, second: &Replies) -> bool {
        let [low, high] = self.window();
        let mut ends = first.iter().flatten().zip(second.iter().flatten());
        first.len() == second.len() && ends.all(|(a, b)| (a - b).abs() <= JUMP * (high - low))
    }

    /// Adds a sample, and others before it where the responses move fast.
    fn extend(&self, samples: &mut Vec<(Rational, Replies)>, next: (Rational, Replies), depth: usize) -> Result<()> {
        match samples.last() {
            Some(last) if depth > 0 && !self.are_joined(&last.1, &next.1) => {
                let middle = (&last.0 + &next.0) / num::integer(2);
                let replies = self.replies(&middle)?;
                self.extend(samples, (middle, replies), depth - 1)?;
                self.extend(samples, next, depth - 1)
            }
            _ => {
                samples.push(next);
                Ok(())
            }
        }
    }

    fn replies(&self, other: &Rational) -> Result<Replies> {
        let setting = self.model.fork(self.model.space.budget());
        let space = &setting.space;
        let var = setting.game.action(self.player);
        let profile = vec![RatFn::from(other.clone()); 2];
        let everywhere = Region::default();
        if space.is_empty(&setting.game.players[1 - self.player].interval.around(&profile[0]))? {
            return Ok(Vec::new());
        }
        let function = match self.set {
            Some(set) => section(space, set, setting.game.action(1 - self.player), &profile[0])?,
            None => setting.own_payoff(self.player, &profile, &everywhere)?,
        };
        let best = engine::maximize_implicitly(space, &everywhere, &function, var)?.pop().map(|case| case.value);
        let Some(Best::Attained { value, set }) = best else { return Ok(Vec::new()) };
        let [low, high] = self.window();
        let ends = |interval: &Interval| {
            let [start, end] = [&interval.low, &interval.high].map(|end| space.estimate(&end.as_ref()?.value));
            let number = |end: Option<Real>, otherwise| end.map_or(otherwise, |end| end.to_f64());
            [number(start, low).max(low), number(end, high).min(high)]
        };
        let visible = set.iter().map(ends).filter(|[start, end]| start <= end);
        if !space.varies(&value, var) {
            return Ok(visible.collect());
        }
        let slope = space.derivative(&value, var);
        Ok(visible.filter_map(|ends| bisect(space, &slope, var, ends)).map(|peak| [peak; 2]).collect())
    }
}

/// A function that is constant on the part of a set where `var` has this value, and so is greatest just there.
fn section(space: &Space, set: &Region, var: Var, value: &RatFn) -> Result<Vec<Case<RatFn>>> {
    let is_inside = |path: &mut Path| -> Result<bool> {
        for Condition { poly, relation } in set.conditions() {
            match path.substitute(&poly.clone().into(), var, value)? {
                Some(side) if path.holds(&side, *relation)? => {}
                _ => return Ok(false),
            }
        }
        Ok(true)
    };
    let parts = space.select(&Region::default(), is_inside)?;
    Ok(parts.into_iter().map(|region| Case { region, value: RatFn::zero() }).collect())
}

/// Where a falling slope crosses zero, if that is between the ends.
fn bisect(space: &Space, slope: &RatFn, var: Var, [start, end]: [f64; 2]) -> Option<f64> {
    const PARTS: i64 = 1 << 12;
    let at = |part: i64| start + (end - start) * part as f64 / PARTS as f64;
    let (mut low, mut high) = (0, PARTS);
    while high - low > 1 {
        let middle = (low + high) / 2;
        let mut point = vec![Real::from(0); space.names().len()];
        point[var] = num::ratio((at(middle) * 1e9) as i128, 1_000_000_000).into();
        if space.value_at(slope, &point)?.sign().is_gt() { low = middle } else { high = middle }
    }
    (high < PARTS).then(|| at(low))
}
