//! Thermographs, which give a game's mean and temperature.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::{Form, Forms};
use crate::combinatorial::game::Side;
use crate::diagnostic::Result;
use crate::limits::Budget;
use crate::num::{self, Int, Rational};

/// A value for each temperature from 0 up, in straight pieces.
#[derive(Debug, Clone)]
pub struct Wall {
    /// The temperature and the value at each bend, starting at temperature 0.
    pub bends: Vec<(Rational, Rational)>,
    /// The slope after the last bend.
    slope: i64,
}

#[derive(Debug, Clone)]
pub struct Thermograph {
    /// Left's wall, then Right's. Each ends where the mast begins.
    pub walls: [Wall; 2],
    pub mean: Rational,
    /// For a number, -1 over its denominator.
    pub temperature: Rational,
}

impl Wall {
    fn at(&self, t: &Rational) -> Rational {
        let next = self.bends.partition_point(|(bend, _)| bend <= t);
        let (from, value) = &self.bends[next - 1];
        let slope = match self.bends.get(next) {
            Some((to, later)) => (later - value) / (to - from),
            None => num::integer(self.slope),
        };
        value + slope * (t - from)
    }

    /// The wall after this player has paid the temperature for a move.
    fn taxed(&self, side: Side) -> Wall {
        let bends = self.bends.iter().map(|(t, value)| (t.clone(), value - t * Int::from(side.sign()))).collect();
        Wall { bends, slope: self.slope - side.sign() }
    }

    /// The temperatures at which either wall bends, or the two cross.
    fn events(&self, other: &Wall) -> Vec<Rational> {
        let bends = |wall: &Wall| wall.bends.iter().map(|(t, _)| t.clone()).collect_vec();
        let bends = bends(self).into_iter().merge(bends(other)).dedup().collect_vec();
        let gap = |t: &Rational| self.at(t) - other.at(t);
        let mut events = Vec::new();
        for (index, t) in bends.iter().enumerate() {
            events.push(t.clone());
            let next = bends.get(index + 1);
            let probe = next.cloned().unwrap_or_else(|| t + Int::ONE);
            let closing = gap(t) - gap(&probe);
            if !closing.numer().is_zero() {
                let crossing = t + gap(t) * (probe - t) / closing;
                events.extend((crossing > *t && next.is_none_or(|next| crossing < *next)).then_some(crossing));
            }
        }
        events
    }

    /// At each temperature, the better of two walls for this player. They must end with the same slope.
    fn better(&self, other: &Wall, side: Side) -> Wall {
        let choose = if side == Side::Left { Rational::max } else { Rational::min };
        let mut bends: Vec<(Rational, Rational)> = Vec::new();
        for t in self.events(other) {
            let value = choose(self.at(&t), other.at(&t));
            if let [.., (t0, v0), (t1, v1)] = &bends[..]
                && (v1 - v0) * (&t - t1) == (&value - v1) * (t1 - t0)
            {
                bends.pop();
            }
            bends.push((t, value));
        }
        Wall { bends, slope: self.slope }
    }

    /// The wall up to a temperature, and upright from there.
    fn until(&self, top: &Rational) -> Wall {
        let below = self.bends.iter().take_while(|(t, _)| t < top).cloned();
        Wall { bends: below.chain([(top.clone(), self.at(top))]).collect(), slope: 0 }
    }
}

impl Forms {
    pub fn thermograph(&self, g: Form, budget: &Budget) -> Result<Thermograph> {
        let mut followers = BTreeSet::from([g]);
        let mut waiting = vec![g];
        while let Some(form) = waiting.pop() {
            budget.spend(20)?;
            let options = self.hot_options(form).into_iter().flatten().flat_map(|options| options.iter());
            waiting.extend(options.filter(|&&option| followers.insert(option)));
        }
        // Options stand earlier in the table, so each is done before it is needed.
        let mut done: BTreeMap<Form, Thermograph> = BTreeMap::new();
        for form in followers {
            let thermograph = match self.hot_options(form) {
                None => self.mast(form),
                Some(options) => {
                    budget.spend(1000 * (options[0].len() + options[1].len()) as u64)?;
                    from_scaffolds(Side::BOTH.map(|side| {
                        let walls =
                            options[side as usize].iter().map(|it| done[it].walls[side.other() as usize].clone());
                        walls.reduce(|a, b| a.better(&b, side)).expect("a hot game has options").taxed(side)
                    }))
                }
            };
            done.insert(form, thermograph);
        }
        Ok(done.remove(&g).expect("a game is among its followers"))
    }

    fn hot_options(&self, form: Form) -> Option<&[std::sync::Arc<[Form]>; 2]> {
        self.braces(form).filter(|_| self.stop_form(form, Side::Left) != self.stop_form(form, Side::Right))
    }

    /// The thermograph of a game whose stops are equal.
    fn mast(&self, form: Form) -> Thermograph {
        let mean = self.stop(form, Side::Left).clone();
        let wall = Wall { bends: vec![(num::integer(0), mean.clone())], slope: 0 };
        let temperature = if self.is_number(form) { num::ratio(-1, mean.denom().clone()) } else { num::integer(0) };
        Thermograph { walls: [wall.clone(), wall], mean, temperature }
    }
}

fn from_scaffolds([left, right]: [Wall; 2]) -> Thermograph {
    let meeting = left.events(&right).into_iter().find(|t| left.at(t) <= right.at(t));
    let temperature = meeting.expect("the scaffolds end by leaning towards each other");
    Thermograph {
        walls: [left.until(&temperature), right.until(&temperature)],
        mean: left.at(&temperature),
        temperature,
    }
}
