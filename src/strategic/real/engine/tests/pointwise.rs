//! Random games of the class, and a slow checker that shares no code with the engine:
//! it fixes the other actions and maximises exactly in one variable.

use fastrand::Rng;
use num_traits::{Signed, Zero};

use crate::num::{Rational, integer, ratio};

/// A number that may depend on the symbol `s`: `.0 + .1 * s`.
type Coefficient = (i64, i64);

/// The coefficient of each action, and then the constant.
struct Linear(Vec<Coefficient>);

enum Payoff {
    /// `a * b + c`.
    Quadratic([Linear; 3]),
    If(Linear, &'static str, Box<Payoff>, Box<Payoff>),
}

pub struct Sample {
    payoffs: Vec<Payoff>,
    /// Actions run from 0 to `TOP`; whether each end is open.
    open: [bool; 2],
}

pub const TOP: i64 = 4;

impl Linear {
    fn random(rng: &mut Rng, players: usize, symbolic: bool) -> Linear {
        let mut coefficient =
            |size: i64, odds: u32| (rng.i64(-size..=size), i64::from(symbolic && rng.u32(..odds) == 0));
        let mut terms: Vec<_> = (0..players).map(|_| coefficient(1, 16)).collect();
        terms.push(coefficient(3, 4));
        Linear(terms)
    }

    fn text(&self) -> String {
        let name = |k: usize| if k + 1 < self.0.len() { format!("x{}", k + 1) } else { "1".into() };
        let terms: Vec<_> = self.0.iter().enumerate().map(|(k, (a, b))| format!("({a} + {b}*s)*{}", name(k))).collect();
        format!("({})", terms.join(" + "))
    }

    fn at(&self, s: &Rational, profile: &[Rational]) -> Rational {
        let values = profile.iter().cloned().chain([integer(1)]);
        self.0.iter().zip(values).map(|(&(a, b), x)| (integer(a) + integer(b) * s) * x).sum()
    }
}

impl Payoff {
    fn random(rng: &mut Rng, players: usize, symbolic: bool, depth: u32) -> Payoff {
        if depth == 0 || rng.u32(..4) == 0 {
            return Payoff::Quadratic([(); 3].map(|()| Linear::random(rng, players, symbolic)));
        }
        let test = Linear::random(rng, players, symbolic);
        let relation = ["<", "<=", "<", "<=", "="][rng.usize(..5)];
        let [yes, no] = [(); 2].map(|()| Box::new(Payoff::random(rng, players, symbolic, depth - 1)));
        Payoff::If(test, relation, yes, no)
    }

    fn text(&self) -> String {
        match self {
            Payoff::Quadratic([a, b, c]) => format!("{}*{} + {}", a.text(), b.text(), c.text()),
            Payoff::If(test, relation, yes, no) => {
                format!("if {} {relation} 0 then ({}) else ({})", test.text(), yes.text(), no.text())
            }
        }
    }

    fn at(&self, s: &Rational, profile: &[Rational]) -> Rational {
        match self {
            Payoff::Quadratic([a, b, c]) => a.at(s, profile) * b.at(s, profile) + c.at(s, profile),
            Payoff::If(test, relation, yes, no) => {
                let value = test.at(s, profile);
                let holds =
                    (value.is_negative() && relation.contains('<')) || (value.is_zero() && relation.contains('='));
                if holds { yes.at(s, profile) } else { no.at(s, profile) }
            }
        }
    }

    fn tests(&self) -> Vec<&Linear> {
        match self {
            Payoff::Quadratic(_) => Vec::new(),
            Payoff::If(test, _, yes, no) => [vec![test], yes.tests(), no.tests()].concat(),
        }
    }
}

impl Sample {
    pub fn random(seed: u64, players: usize, symbolic: bool, depth: u32) -> Sample {
        let rng = &mut Rng::with_seed(seed);
        let payoffs = (0..players).map(|_| Payoff::random(rng, players, symbolic, depth)).collect();
        Sample { payoffs, open: [(); 2].map(|()| rng.u32(..8) == 0) }
    }

    /// The game file, with `s` left as a symbol unless it has a value.
    pub fn text(&self, s: Option<&Rational>) -> String {
        let low = if self.open[0] { '(' } else { '[' };
        let high = if self.open[1] { ')' } else { ']' };
        let symbol =
            s.map_or("symbols = ['s']\nassume = ['-2 <= s <= 2']".into(), |s| format!("parameters = {{ s = '{s}' }}"));
        let players: Vec<_> =
            self.payoffs.iter().map(|payoff| format!("[[player]]\npayoff = '{}'", payoff.text())).collect();
        format!("interval = '{low}0, {TOP}{high}'\n{symbol}\n{}", players.join("\n"))
    }

    pub fn allows(&self, action: &Rational) -> bool {
        let ends = [integer(0), integer(TOP)];
        (&ends[0]..=&ends[1]).contains(&action) && !(0..2).any(|k| self.open[k] && *action == ends[k])
    }

    pub fn payoff(&self, player: usize, s: &Rational, profile: &[Rational]) -> Rational {
        self.payoffs[player].at(s, profile)
    }

    /// The least upper bound of what the player can get against the rest of the profile.
    pub fn supremum(&self, player: usize, s: &Rational, profile: &[Rational]) -> Rational {
        let with =
            |action: &Rational| [&profile[..player], std::slice::from_ref(action), &profile[player + 1..]].concat();
        let payoff = |action: &Rational| self.payoff(player, s, &with(action));
        let zero = |test: &Linear| {
            let [at_0, at_1] = [0, 1].map(|x| test.at(s, &with(&integer(x))));
            (at_0 != at_1).then(|| &at_0 / (&at_0 - at_1))
        };
        let mut breaks: Vec<_> =
            self.payoffs[player].tests().into_iter().filter_map(zero).filter(|x| self.allows(x)).collect();
        breaks.extend([integer(0), integer(TOP)]);
        breaks.sort();
        breaks.dedup();
        let mut values: Vec<_> = breaks.iter().filter(|x| self.allows(x)).map(payoff).collect();
        for pair in breaks.windows(2) {
            // Between two breaks the payoff is the parabola through three inner points, at t = -1, 0 and 1.
            let [left, middle, right] = [1, 2, 3].map(|k| payoff(&(&pair[0] + (&pair[1] - &pair[0]) * ratio(k, 4))));
            let a = (&left + &right) / integer(2) - &middle;
            let b = (right - left) / integer(2);
            let vertex = (!a.is_zero()).then(|| -&b / (&a * integer(2))).filter(|t| t.abs() < integer(2));
            values.extend([integer(-2), integer(2)].into_iter().chain(vertex).map(|t| (&a * &t + &b) * t + &middle));
        }
        values.into_iter().max().unwrap()
    }

    pub fn is_best(&self, player: usize, s: &Rational, profile: &[Rational]) -> bool {
        self.allows(&profile[player]) && self.payoff(player, s, profile) == self.supremum(player, s, profile)
    }

    pub fn is_equilibrium(&self, s: &Rational, profile: &[Rational]) -> bool {
        (0..profile.len()).all(|player| self.is_best(player, s, profile))
    }
}
