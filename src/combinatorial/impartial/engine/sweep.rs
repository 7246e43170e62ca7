//! Grundy values of custom rules on whole coordinates, filled into an array in order.
//!
//! The array covers every position from the origin to a corner. A position gets a value only if each of its options
//! is in the array, comes earlier and has a value. Whatever else happens there is left to the search, so both agree.

use std::ops::Range;

use super::Grundy;
use super::block::{Block, ROWS, Track};
use crate::diagnostic::Result;
use crate::formula::{Formula, Stripe, Stripes, Value};
use crate::limits::{Budget, Stop};

#[derive(Debug)]
pub struct Sweep {
    moves: Vec<Formula>,
    /// Which positions exist.
    domain: Option<Formula>,
    corner: Vec<i64>,
    /// Whether it holds misère outcomes instead: 0 for a loss and 1 for a win.
    misere: bool,
    /// The coordinates of the next position. The last one changes fastest.
    next: Vec<i64>,
    block: Block,
    stripes: Stripes,
    /// How many rows to try at once. It falls where their moves cannot all be listed.
    rows: usize,
}

/// The work that the search gets before any array is made.
const HEAD_START: u64 = Budget::SECOND / 500;

/// How many times as much work an array gets as the search.
const SHARE: u64 = 16;

const MAX_ARRAYS: usize = 8;

/// The arrays of one ruleset, up to different corners.
#[derive(Debug, Default)]
pub struct Sweeps(Vec<Sweep>);

impl Sweeps {
    /// Lets the search and an array take ever longer turns, since only the search skips what play cannot reach.
    pub fn race(
        &mut self,
        position: &Value,
        new_sweep: &dyn Fn() -> Option<Sweep>,
        search: &mut dyn FnMut(&Budget) -> Result<Grundy>,
        budget: &Budget,
    ) -> Result<Grundy> {
        if let Some(value) = self.0.iter().find_map(|sweep| sweep.known(position)) {
            return Ok(value.into());
        }
        let mut fresh = None;
        if !self.0.iter().any(|sweep| sweep.covers(position)) {
            fresh = (self.0.len() < MAX_ARRAYS).then(new_sweep).flatten();
            if fresh.is_none() {
                return search(budget);
            }
        }
        let mut turn = HEAD_START;
        loop {
            match search(&budget.with_quota(turn)) {
                Err(error) if error.stop() == Some(Stop::Quota) => budget.spend(0)?,
                outcome => return outcome,
            }
            self.0.extend(fresh.take());
            let sweep = self.0.iter_mut().find(|sweep| sweep.covers(position)).expect("one was found or made");
            match sweep.reach(position, &budget.with_quota(SHARE * turn)) {
                Ok(Some(value)) => return Ok(value.into()),
                Ok(None) => return search(budget),
                Err(_) => budget.spend(0)?,
            }
            turn *= 2;
        }
    }
}

fn coordinates(position: &Value, width: usize) -> Option<Vec<i64>> {
    let parts = if width == 1 { std::slice::from_ref(position) } else { position.as_list()? };
    let natural = |part: &Value| if let Value::Int(n @ 0..) = part { Some(*n) } else { None };
    parts.iter().map(natural).collect::<Option<Vec<_>>>().filter(|parts| parts.len() == width)
}

impl Sweep {
    /// An empty array up to `corner`, if the rules run on machine words and it fits the limit.
    pub fn new(
        moves: &[Formula],
        domain: Option<&Formula>,
        width: usize,
        corner: &Value,
        budget: &Budget,
    ) -> Option<Sweep> {
        let corner = coordinates(corner, width)?;
        let size = corner
            .iter()
            .try_fold(1_usize, |size, &side| size.checked_mul(usize::try_from(side).ok()?.checked_add(1)?))?;
        let fits = size <= budget.limits().positions.min(1 << 30);
        (fits && moves.iter().all(Formula::has_stripes)).then(|| Sweep {
            moves: moves.to_vec(),
            domain: domain.cloned(),
            corner,
            misere: false,
            next: vec![0; width],
            block: Block::default(),
            stripes: Stripes::default(),
            rows: ROWS,
        })
    }

    pub fn for_misere(self) -> Sweep {
        Sweep { misere: true, ..self }
    }

    #[inline]
    fn place(&self, coordinates: impl Iterator<Item = i64>) -> Option<usize> {
        let mut sides = coordinates.zip(&self.corner);
        sides.try_fold(0, |place, (x, &most)| (0..=most).contains(&x).then(|| place * (most as usize + 1) + x as usize))
    }

    fn covers(&self, position: &Value) -> bool {
        self.place_of(position).is_some()
    }

    fn place_of(&self, position: &Value) -> Option<usize> {
        self.place(coordinates(position, self.corner.len())?.into_iter())
    }

    /// The value, if the array has it by now.
    fn known(&self, position: &Value) -> Option<u32> {
        self.block.value(self.place_of(position)?)
    }

    /// Fills the array as far as a position, and gives its value if it has one. After a stop it can go on.
    fn reach(&mut self, position: &Value, budget: &Budget) -> Result<Option<u32>, Stop> {
        let Some(goal) = self.place_of(position) else { return Ok(None) };
        let lane = self.corner.len() - 1;
        while self.block.start() <= goal {
            let rows = self.rows.min((self.corner[lane] - self.next[lane]) as usize + 1);
            let is_listed = self.stripes.list(&self.moves, &self.next, rows, budget).is_some();
            self.block.begin(rows);
            self.rule_out_missing(rows, budget);
            // A formula that the budget cut short must not leave a position without a value.
            budget.spend(10)?;
            if is_listed {
                self.rows = ROWS.min(self.rows + self.rows / 8 + 1);
                self.read_stripes();
            } else if rows > 1 {
                self.rows = rows / 2;
                continue;
            } else {
                self.block.rule_out(0);
            }
            let work = self.block.finish(self.misere);
            self.advance(rows);
            budget.report("positions", self.block.start() as u64, Some(goal as u64));
            budget.spend(work)?;
        }
        Ok(self.known(position))
    }

    fn rule_out_missing(&mut self, rows: usize, budget: &Budget) {
        let Some(mut domain) = self.domain.as_ref().map(|formula| formula.evaluator(budget)) else { return };
        let mut position = self.next.clone();
        for row in 0..rows {
            if domain.small(&position) != Some(1) {
                self.block.rule_out(row);
            }
            position[self.corner.len() - 1] += 1;
        }
    }

    fn read_stripes(&mut self) {
        let origin = self.next[self.corner.len() - 1];
        let mut tracks = Vec::new();
        for stripe in self.stripes.iter() {
            let rows = (stripe.rows.start - origin) as usize..(stripe.rows.end - origin) as usize;
            if stripe.is_bundle {
                self.block.add_bundle(rows.start, stripe.first);
                continue;
            }
            if self.trace(&stripe, 0..rows.len(), &mut tracks).is_some() {
                self.block.add(rows, &tracks);
                continue;
            }
            // The move leaves the array from some of the rows.
            for (offset, row) in rows.enumerate() {
                match self.trace(&stripe, offset..offset + 1, &mut tracks) {
                    Some(()) => self.block.add(row..row + 1, &tracks),
                    None => self.block.rule_out(row),
                }
            }
        }
    }

    /// Finds where each piece lies for some of a stripe's rows, counted from its first, if all lie in the array.
    fn trace(&self, stripe: &Stripe, rows: Range<usize>, tracks: &mut Vec<Track>) -> Option<()> {
        let width = self.corner.len();
        let gaps = (stripe.rows.end - stripe.rows.start - 1) as usize;
        // Misère outcomes do not add.
        (!self.misere || stripe.first.len() == width).then_some(())?;
        tracks.clear();
        for (first, last) in stripe.first.chunks(width).zip(stripe.last.chunks(width)) {
            let place = |row: usize| match row {
                0 => self.place(first.iter().copied()),
                _ if row == gaps => self.place(last.iter().copied()),
                _ => self.place(first.iter().zip(last).map(|(&a, &b)| {
                    (i128::from(a) + (i128::from(b) - i128::from(a)) / gaps as i128 * row as i128) as i64
                })),
            };
            let start = place(rows.start)?;
            let step =
                if rows.len() == 1 { 0 } else { (place(rows.end - 1)? as isize - start as isize) / gaps as isize };
            tracks.push(Track { start, step });
        }
        Some(())
    }

    fn advance(&mut self, rows: usize) {
        let mut step = rows as i64;
        for (x, &most) in self.next.iter_mut().zip(&self.corner).rev() {
            *x = if *x + step <= most { *x + step } else { 0 };
            if *x > 0 {
                break;
            }
            step = 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::combinatorial::game::pieces;
    use crate::formula::{Scope, Text};

    /// The definition of the value, or `None` if play can leave the positions that come earlier in the array.
    fn by_definition(moves: &[Formula], from: &[i64], known: &HashMap<Vec<i64>, u32>) -> Option<u32> {
        let inputs: Vec<Value> = from.iter().map(|&x| Value::Int(x)).collect();
        let mut values = Vec::new();
        for formula in moves {
            for option in formula.eval(&inputs, &Budget::default()).ok()?.parts() {
                let value = |piece| known.get(&coordinates(piece, from.len())?);
                values.push(pieces(option).iter().try_fold(0, |sum, piece| Some(sum ^ value(piece)?))?);
            }
        }
        (0..).find(|value| !values.contains(value))
    }

    #[test]
    fn arrays_agree_with_the_definition() {
        let pool = [
            "(m - k, n) for k in 1..m",
            "(m, k) for k in 0..n - 1 by 2",
            "(m - k, n - 2 * k) for k in 1..min(m, n // 2)",
            "(m - k, n + k) for k in 1..min(m, 2) if n + k < 8",
            "(k, j) for k in m - 1..0 by -3 for j in n // 2..n",
            "(m - k * k, n) for k in 1..isqrt(m)",
            "(m // 2, n - 1) if n > 0",
            "(m - 1, n) for k in 1..m % 3",
            "(m + 1, n) if m = 5 and n = 6",
            "(m - 3, n / 2) if m > 7",
            "split((m, k), (m, n - k)) for k in 1..n // 2 if 2 * k != n",
            "(m - 1, 12 - 2 * n) if m > 6",
        ];
        let scope = Scope::default().with_inputs(&["m", "n"]);
        let budget = Budget::default();
        let pair = |m, n| Value::List([Value::Int(m), Value::Int(n)].into());
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..60 {
            let chosen = random.choose_multiple(pool, 3);
            let moves: Vec<_> =
                chosen.iter().map(|text| scope.compile_moves(&Text::new("moves", text)).unwrap().0).collect();
            let mut sweep = Sweep::new(&moves, None, 2, &pair(9, 8), &budget).unwrap();
            let mut known = HashMap::new();
            for (m, n) in itertools::iproduct!(0..=9, 0..=8) {
                let expected = by_definition(&moves, &[m, n], &known);
                assert_eq!(sweep.reach(&pair(m, n), &budget), Ok(expected), "{chosen:?} at ({m}, {n})");
                known.extend(expected.map(|value| (vec![m, n], value)));
            }
        }
    }

    #[test]
    fn long_rows_and_large_values_agree_with_the_definition() {
        let scope = Scope::default().with_inputs(&["n"]);
        let budget = Budget::default();
        for written in [
            &["n - k^2 for k in 1..isqrt(n)"][..],
            &["0..n - 1", "split(k, n - k) for k in 1..n // 2"],
            &["n % k for k in 1..n", "n // k for k in 2..n"],
        ] {
            let moves: Vec<_> =
                written.iter().map(|text| scope.compile_moves(&Text::new("moves", text)).unwrap().0).collect();
            let mut sweep = Sweep::new(&moves, None, 1, &Value::Int(600), &budget).unwrap();
            let mut known = HashMap::new();
            for n in 0..=600 {
                let expected = by_definition(&moves, &[n], &known).unwrap();
                assert_eq!(sweep.reach(&Value::Int(n), &budget), Ok(Some(expected)), "{written:?} at {n}");
                known.insert(vec![n], expected);
            }
        }
    }

    #[test]
    fn misere_arrays_agree_with_the_definition() {
        let scope = Scope::default().with_inputs(&["n"]);
        let budget = Budget::default();
        let moves = ["n - k^2 for k in 2..isqrt(n)", "split(1, 1) if n = 500"]
            .map(|text| scope.compile_moves(&Text::new("moves", text)).unwrap().0);
        let mut sweep = Sweep::new(&moves, None, 1, &Value::Int(500), &budget).unwrap().for_misere();
        let mut wins: Vec<bool> = Vec::new();
        for n in 0..500_usize {
            wins.push(n < 4 || (2..=n.isqrt()).any(|k| !wins[n - k * k]));
            assert_eq!(sweep.reach(&Value::Int(n as i64), &budget), Ok(Some(wins[n].into())), "{n}");
        }
        assert_eq!(sweep.reach(&Value::Int(500), &budget), Ok(None));
    }
}
