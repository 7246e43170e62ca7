//! Solving with symbols and then substituting must equal substituting and then solving.

use std::collections::BTreeSet;

use nalgebra::DMatrix;

use super::*;
use crate::algebra::Real;
use crate::load;
use crate::num::{Rational, integer};
use crate::strategic::finite::engine::{bimatrix, profile_at};

type Term = (&'static str, fn(i64, i64) -> i64);

const TERMS: [Term; 9] = [
    ("0", |_, _| 0),
    ("1", |_, _| 1),
    ("2", |_, _| 2),
    ("a", |a, _| a),
    ("b", |_, b| b),
    ("a - b", |a, b| a - b),
    ("1 - a", |a, _| 1 - a),
    ("a*b", |a, b| a * b),
    ("max(a, b)", i64::max),
];

struct Sample {
    shape: Vec<usize>,
    /// By profile, then by player.
    cells: Vec<Vec<Term>>,
    game: Game,
}

fn game(text: &str) -> Game {
    load::from_text(text).unwrap().finite()
}

fn settings() -> impl Iterator<Item = (i64, i64, Vec<Real>)> {
    (-2..=3).flat_map(|a| (-2..=3).map(move |b| (a, b, vec![a.into(), b.into()])))
}

impl Sample {
    fn new(shape: &[usize], random: &mut fastrand::Rng) -> Sample {
        let cell = |_| shape.iter().map(|_| TERMS[random.usize(0..TERMS.len())]).collect::<Vec<_>>();
        let cells: Vec<_> = (0..shape.iter().product()).map(cell).collect();
        let mut nested: Vec<_> =
            cells.iter().map(|cell| format!("{:?}", Vec::from_iter(cell.iter().map(|t| t.0)))).collect();
        for &size in shape.iter().rev() {
            nested = nested.chunks(size).map(|chunk| format!("[{}]", chunk.join(", "))).collect();
        }
        Sample { shape: shape.to_vec(), cells, game: game(&format!("symbols = ['a', 'b']\nmatrix = {}", nested[0])) }
    }

    fn payoff(&self, player: usize, profile: &[usize], (a, b): (i64, i64)) -> i64 {
        self.cells[profile_index(&self.shape, profile)][player].1(a, b)
    }

    fn best(&self, player: usize, profile: &[usize], at: (i64, i64)) -> Vec<usize> {
        let payoff =
            |action| self.payoff(player, &[&profile[..player], &[action], &profile[player + 1..]].concat(), at);
        crate::strategic::finite::engine::best_actions(&Vec::from_iter((0..self.shape[player]).map(payoff)))
    }

    fn profiles(&self) -> impl Iterator<Item = Vec<usize>> {
        (0..self.cells.len()).map(|cell| profile_at(&self.shape, cell))
    }

    /// The profiles listed at a point, once for each case that holds there, after checking their payoffs.
    fn listed(&self, model: &Model, outcomes: &[PureEquilibrium], at: (i64, i64), point: &[Real]) -> Vec<Vec<usize>> {
        let mut listed = Vec::new();
        for PureEquilibrium { profile, cases } in outcomes {
            for case in cases.iter().filter(|case| model.space.contains(&case.region, point)) {
                for (player, payoff) in case.value.iter().enumerate() {
                    assert_eq!(model.space.value_at(payoff, point), Some(self.payoff(player, profile, at).into()));
                }
                listed.push(profile.clone());
            }
        }
        listed
    }
}

fn keep(outcomes: &mut Vec<PureEquilibrium>) -> impl FnMut(PureEquilibrium) -> Result<()> {
    |outcome| {
        outcomes.push(outcome);
        Ok(())
    }
}

#[test]
fn pure_equilibria_and_best_responses_match_brute_force() {
    let mut random = fastrand::Rng::with_seed(1);
    for shape in [&[2, 2][..], &[3, 3], &[2, 2, 2]].repeat(12) {
        let sample = Sample::new(shape, &mut random);
        let model = Model::new(&sample.game, &Budget::default()).unwrap();
        let mut outcomes = Vec::new();
        model.for_each_equilibrium(keep(&mut outcomes)).unwrap();
        let corner = vec![0; shape.len()];
        let replies = model.replies(1, &corner).unwrap();
        for (a, b, point) in settings() {
            let stable =
                |profile: &Vec<usize>| (0..shape.len()).all(|p| sample.best(p, profile, (a, b)).contains(&profile[p]));
            assert_eq!(
                sample.listed(&model, &outcomes, (a, b), &point),
                Vec::from_iter(sample.profiles().filter(stable))
            );
            let holding = replies.iter().filter(|case| model.space.contains(&case.region, &point));
            assert_eq!(Vec::from_iter(holding.map(|case| &case.value.actions)), [&sample.best(1, &corner, (a, b))]);
        }
    }
}

#[test]
fn mixed_equilibria_match_the_solver_for_numbers() {
    let mut random = fastrand::Rng::with_seed(2);
    let budget = Budget::default();
    for shape in [[2, 2], [2, 2], [2, 2], [1, 2], [3, 2]].repeat(8) {
        let sample = Sample::new(&shape, &mut random);
        let model = Model::new(&sample.game, &budget).unwrap();
        let Some(core) = model.two_by_two().unwrap() else { continue };
        let mixed = model.mixed(core).unwrap();
        let listed = model.by_equilibrium(&mixed.regimes).unwrap();
        for (a, b, point) in settings() {
            let [rows, columns] = [0, 1].map(|player| {
                DMatrix::from_fn(shape[0], shape[1], |row, column| {
                    integer(sample.payoff(player, &[row, column], (a, b)))
                })
            });
            let truth = bimatrix::extreme_equilibria(&rows, &columns, &budget);
            let strategies =
                |pair: &[usize; 2]| [0, 1].map(|player| truth.strategies[player][pair[player]].probabilities());
            let expected: BTreeSet<_> = truth.pairs.iter().map(strategies).collect();
            let number = |p: &RatFn| -> Rational { p.eval(&[integer(a), integer(b)]).unwrap() };
            let at_point = |extreme: &Extreme| {
                [0, 1].map(|p| Vec::from_iter(mixed.core.strategy(p, &extreme.first[p], shape[p]).iter().map(number)))
            };
            let regimes = mixed.regimes.iter().filter(|case| model.space.contains(&case.region, &point));
            let by_regime: Vec<_> = regimes.flat_map(|case| &case.value).map(at_point).collect();
            let holding = listed.iter().filter(|case| model.space.contains(&case.region, &point));
            for found in [by_regime, holding.map(|case| at_point(&case.value)).collect()] {
                assert_eq!((found.len(), &BTreeSet::from_iter(found)), (expected.len(), &expected));
            }
        }
    }
}

#[test]
fn led_outcomes_match_trying_every_plan_of_the_follower() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..15 {
        let sample = Sample::new(&[3, 2], &mut random);
        let model = Model::new(&sample.game, &Budget::default()).unwrap();
        let mut outcomes = Vec::new();
        model.for_each_led_outcome(0, keep(&mut outcomes)).unwrap();
        for (a, b, point) in settings() {
            let mut expected = BTreeSet::new();
            for plan in (0..8).map(|index| profile_at(&[2; 3], index)) {
                if (0..3).all(|action| sample.best(1, &[action, 0], (a, b)).contains(&plan[action])) {
                    let payoffs = [0, 1, 2].map(|action| sample.payoff(0, &[action, plan[action]], (a, b)));
                    expected.extend(
                        crate::strategic::finite::engine::best_actions(&payoffs)
                            .into_iter()
                            .map(|action| vec![action, plan[action]]),
                    );
                }
            }
            assert_eq!(sample.listed(&model, &outcomes, (a, b), &point), Vec::from_iter(expected));
        }
    }
}

#[test]
fn values_at_which_a_payoff_is_undefined_are_left_out() {
    let game = game("symbols = ['a']\nmatrix = [[['1/a', 0], [0, 0]], [[0, 0], [0, 0]]]");
    let model = Model::new(&game, &Budget::default()).unwrap();
    assert_eq!(model.space.with_context(Region::default()).when(&model.implicit), ["a != 0"]);
}
