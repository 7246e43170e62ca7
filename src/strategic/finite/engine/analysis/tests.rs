//! Each concept against its definition, on small tied games of one to three players.

use fastrand::Rng;
use nalgebra::DMatrix;
use num_traits::{Signed, Zero};

use super::*;
use crate::limits::Budget;
use crate::num::integer;
use crate::polytope::{Comparison, Program};
use crate::strategic::finite::engine::dominance::{Dominance, eliminate};
use crate::strategic::finite::engine::{profile_at, profile_index};

struct Sample {
    shape: Vec<usize>,
    /// By player, then by profile.
    payoffs: Vec<Vec<Rational>>,
}

impl Sample {
    fn all() -> impl Iterator<Item = Sample> {
        let mut random = Rng::with_seed(1);
        (0..250).map(move |_| {
            let players = [1, 2, 2, 2, 3][random.usize(..5)];
            let shape: Vec<usize> = (0..players).map(|_| random.usize(1..=7 - players - players / 3)).collect();
            let size = shape.iter().product();
            let top = random.u8(1..9);
            let table = |player: usize| (0..size).map(|_| ratio(random.u8(0..=top), player + 1)).collect();
            Sample { payoffs: (0..players).map(table).collect(), shape }
        })
    }

    fn game(&self) -> NormalForm {
        let own = |(player, table): (usize, &Vec<Rational>)| {
            let table = DMatrix::from_row_slice(self.shape[0], table.len() / self.shape[0], table);
            OwnPayoffs::from_table(&table, &self.shape, player)
        };
        NormalForm::new(self.payoffs.iter().enumerate().map(own).collect())
    }

    fn profiles(&self) -> impl Iterator<Item = Vec<usize>> {
        (0..self.payoffs[0].len()).map(|index| profile_at(&self.shape, index))
    }

    /// What a player gains at a profile by switching to `action`.
    fn gain(&self, player: usize, profile: &[usize], action: usize) -> Rational {
        let mut changed = profile.to_vec();
        changed[player] = action;
        let payoff = |profile: &[usize]| &self.payoffs[player][profile_index(&self.shape, profile)];
        payoff(&changed) - payoff(profile)
    }

    /// For each surviving profile in which the player takes `action`, the gain from each action.
    fn gains(&self, alive: &[Vec<usize>], player: usize, action: usize) -> Vec<Vec<Rational>> {
        let counts = |profile: &Vec<usize>| {
            profile[player] == action && profile.iter().zip(alive).all(|(a, set)| set.contains(a))
        };
        let gains =
            |profile: Vec<usize>| (0..self.shape[player]).map(|other| self.gain(player, &profile, other)).collect();
        self.profiles().filter(counts).map(gains).collect()
    }

    fn is_dominated(&self, alive: &[Vec<usize>], player: usize, action: usize, dominance: Dominance) -> bool {
        let gains = self.gains(alive, player, action);
        let least = |other: usize| gains.iter().map(|row| &row[other]).min().unwrap();
        let mut rivals = alive[player].iter().copied();
        match dominance {
            Dominance::StrictPure => rivals.any(|other| least(other).is_positive()),
            Dominance::Weak => {
                rivals.any(|other| !least(other).is_negative() && gains.iter().any(|row| !row[other].is_zero()))
            }
            Dominance::Strict => {
                let mut program = Program::non_negative(self.shape[player]);
                gains.iter().for_each(|row| program.constrain(row, Comparison::Gt, &integer(0)));
                program.feasible_point(&Budget::default()).unwrap().is_some()
            }
        }
    }
}

#[test]
fn each_round_removes_exactly_the_dominated_actions_and_names_true_dominators() {
    let mut mixtures = 0;
    for sample in Sample::all() {
        for dominance in [Dominance::Strict, Dominance::StrictPure, Dominance::Weak] {
            let found = eliminate(&sample.game().own, dominance, &Budget::default()).unwrap();
            let mut alive: Vec<Vec<usize>> = sample.shape.iter().map(|&size| (0..size).collect()).collect();
            for round in found.rounds.iter().chain([&Vec::new()]) {
                let actions = alive.iter().enumerate().flat_map(|(player, set)| set.iter().map(move |&a| (player, a)));
                let expected: Vec<_> = actions.filter(|&(p, a)| sample.is_dominated(&alive, p, a, dominance)).collect();
                assert_eq!(round.iter().map(|gone| (gone.player, gone.action)).collect::<Vec<_>>(), expected);
                for gone in round {
                    assert_eq!(gone.by.iter().map(|(_, p)| p).sum::<Rational>(), integer(1));
                    assert!(gone.by.iter().all(|(a, p)| p.is_positive() && alive[gone.player].contains(a)));
                    let gain = |row: &Vec<Rational>| gone.by.iter().map(|(a, p)| p * &row[*a]).sum::<Rational>();
                    let least = sample.gains(&alive, gone.player, gone.action).iter().map(gain).min().unwrap();
                    assert!(!least.is_negative() && least.is_positive() == gone.strictly);
                    mixtures += usize::from(gone.by.len() > 1);
                }
                round.iter().for_each(|gone| alive[gone.player].retain(|&action| action != gone.action));
            }
            assert_eq!(found.survivors, alive);
        }
    }
    assert!(mixtures > 10, "{mixtures}");
}

#[test]
fn a_dominant_action_is_the_one_left_by_a_round_of_weak_dominance() {
    for sample in Sample::all() {
        let everything: Vec<Vec<usize>> = sample.shape.iter().map(|&size| (0..size).collect()).collect();
        for (player, own) in sample.game().own.iter().enumerate() {
            let left = |dominance| -> Vec<usize> {
                (0..sample.shape[player]).filter(|&a| !sample.is_dominated(&everything, player, a, dominance)).collect()
            };
            let weak = left(Dominance::Weak);
            let strictly = left(Dominance::StrictPure).len() == 1;
            assert_eq!(dominant_action(own), (weak.len() == 1).then_some(Dominant { action: weak[0], strictly }));
        }
    }
}

#[test]
fn efficient_profiles_are_those_that_nothing_improves() {
    for sample in Sample::all() {
        let tables = &sample.payoffs;
        let all = 0..sample.payoffs[0].len();
        let improves = |a: usize, b: usize| tables.iter().all(|u| u[a] >= u[b]) && tables.iter().any(|u| u[a] > u[b]);
        let expected: Vec<usize> = all.clone().filter(|&b| !all.clone().any(|a| improves(a, b))).collect();
        assert_eq!(pareto_efficient(&sample.game(), &Budget::default()), Ok(expected));
    }
}

#[test]
fn the_best_correlated_equilibrium_matches_the_full_program() {
    let budget = Budget::default();
    for sample in Sample::all() {
        let game = sample.game();
        let size = sample.payoffs[0].len();
        let survivors = eliminate(&game.own, Dominance::Strict, &budget).unwrap().survivors;
        let found = best_correlated(&game, &survivors, &budget).unwrap();
        let mut program = Program::non_negative(size);
        program.constrain(&vec![integer(1); size], Comparison::Eq, &integer(1));
        for (player, &count) in sample.shape.iter().enumerate() {
            for (told, taken) in (0..count * count).map(|k| (k / count, k % count)) {
                let gain =
                    |at: Vec<usize>| sample.gain(player, &at, if at[player] == told { taken } else { at[player] });
                let gains: Vec<Rational> = sample.profiles().map(gain).collect();
                assert!(!found.distribution.iter().map(|(at, p)| p * &gains[*at]).sum::<Rational>().is_positive());
                program.constrain(&gains, Comparison::Le, &integer(0));
            }
        }
        let totals: Vec<Rational> = (0..size).map(|at| sample.payoffs.iter().map(|table| &table[at]).sum()).collect();
        assert_eq!(found.distribution.iter().map(|(at, p)| p * &totals[*at]).sum::<Rational>(), found.total());
        assert_eq!(found.distribution.iter().map(|(_, p)| p).sum::<Rational>(), integer(1));
        program.constrain(&totals, Comparison::Gt, &found.total());
        assert_eq!(program.feasible_point(&budget), Ok(None));
    }
}

fn stabilities(size: usize, entries: &[i64]) -> Vec<(Vec<Rational>, Stability)> {
    let own = OwnPayoffs { matrix: DMatrix::from_row_slice(size, size, entries).map(Int::from), scale: Int::ONE };
    let found = symmetric_equilibria(&NormalForm::new(vec![own; 2]), &Budget::default()).unwrap();
    found.into_iter().map(|(strategy, stability)| (strategy.probabilities(), stability)).collect()
}

#[test]
fn known_games_have_their_stable_strategies() {
    assert_eq!(stabilities(2, &[-1, 4, 0, 2]), [(vec![ratio(2, 3), ratio(1, 3)], Stability::Stable)]);
    let thirds = vec![ratio(1, 3); 3];
    assert_eq!(stabilities(3, &[0, -1, 1, 1, 0, -1, -1, 1, 0]), [(thirds.clone(), Stability::InvadedBy(0))]);
    assert_eq!(stabilities(3, &[0, -1, 2, 2, 0, -1, -1, 2, 0]), [(thirds, Stability::Stable)]);
    // The first action repels each of the others alone, but not the two together.
    assert_eq!(stabilities(3, &[1, 1, 1, 1, 0, 3, 1, 3, 0])[0].1, Stability::InvadedByMixture);
}

#[test]
fn stability_agrees_with_a_search_for_invaders() {
    let mut random = Rng::with_seed(2);
    let grid = (0..=12).flat_map(|i| (0..=12 - i).map(move |j| [i, j, 12 - i - j].map(|k| ratio(k, 12)).to_vec()));
    for _ in 0..150 {
        let entries: Vec<i64> = (0..9).map(|_| random.i64(0..3)).collect();
        let u = |x: &[Rational], y: &[Rational]| -> Rational {
            (0..9).map(|k| &x[k / 3] * &y[k % 3] * integer(entries[k])).sum()
        };
        for (x, stability) in stabilities(3, &entries) {
            let invades = |y: Vec<Rational>| y != x && u(&y, &x) == u(&x, &x) && u(&y, &y) >= u(&x, &y);
            assert_eq!(stability.is_stable(), !grid.clone().any(invades), "{entries:?} at {x:?}");
        }
    }
}
