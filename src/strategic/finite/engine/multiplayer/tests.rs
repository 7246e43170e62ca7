use super::symmetric::SymmetricMixture;
use super::*;
use crate::num::{integer, ratio, words};
use crate::strategic::finite::engine::{profile_at, profile_index};

struct Sample {
    shape: Vec<usize>,
    payoffs: Vec<Vec<Rational>>,
}

impl Sample {
    fn new(shape: &[usize], mut payoff: impl FnMut(usize, &[usize]) -> i64) -> Sample {
        let count: usize = shape.iter().product();
        let table = |player| (0..count).map(|cell| integer(payoff(player, &profile_at(shape, cell)))).collect();
        Sample { shape: shape.to_vec(), payoffs: (0..shape.len()).map(table).collect() }
    }

    /// Payoffs by own action and the number of others who play the first.
    fn symmetric(players: usize, payoff: impl Fn(usize, usize) -> i64) -> Sample {
        Sample::new(&vec![2; players], |player, profile| {
            payoff(profile[player], (0..players).filter(|&other| other != player && profile[other] == 0).count())
        })
    }

    fn is_equilibrium(&self, profile: &[Vec<Real>]) -> bool {
        let zero = Real::from(0);
        (0..self.shape.len()).all(|player| {
            let mut values = vec![zero.clone(); self.shape[player]];
            for (cell, payoff) in self.payoffs[player].iter().enumerate() {
                let actions = profile_at(&self.shape, cell);
                let others = (0..actions.len()).filter(|&other| other != player);
                let term =
                    others.fold(Real::from(payoff.clone()), |term, other| term * &profile[other][actions[other]]);
                values[actions[player]] = term + &values[actions[player]];
            }
            let own = &profile[player];
            let best = values.iter().max();
            own.iter().fold(zero.clone(), |sum, p| sum + p) == Real::from(1)
                && own.iter().zip(&values).all(|(p, value)| p.is_zero() || (*p > zero && Some(value) == best))
        })
    }

    /// Solves completely, and checks that what is listed is true.
    fn solve(&self) -> Equilibria {
        let found = equilibria(&self.shape, &self.payoffs, &Budget::default());
        assert!(found.undecided.is_empty() && found.stop.is_none(), "{:?} {:?}", found.undecided, self.payoffs);
        let listed = found.points.iter().map(|point| &point.profile).chain(found.continua.iter().map(|c| &c.example));
        let listed = listed.filter(|profile| !Real::are_far_apart(profile.iter().flatten()));
        listed.for_each(|profile| assert!(self.is_equilibrium(profile), "{profile:?}"));
        found
    }

    /// Checks a two-action game's answer at every profile with probabilities in steps of `1/steps`.
    fn compare_on_grid(&self, steps: usize) {
        let found = self.solve();
        let grid = vec![steps + 1; self.shape.len()];
        for cell in 0..grid.iter().product() {
            let strategy = |k| vec![Real::from(ratio(k, steps)), Real::from(ratio(steps - k, steps))];
            let profile: Vec<_> = profile_at(&grid, cell).into_iter().map(strategy).collect();
            let listed = found.points.iter().any(|point| point.profile == profile)
                || found.continua.iter().any(|piece| piece.contains(&profile, &Budget::default()).unwrap());
            assert_eq!(listed, self.is_equilibrium(&profile), "{profile:?} {:?}", self.payoffs);
        }
    }
}

fn volunteers(players: usize) -> Sample {
    Sample::symmetric(players, |own, helpers| if own == 0 { 1 } else { 2 * i64::from(helpers > 0) })
}

#[test]
fn any_group_of_volunteers_may_mix() {
    for players in 3..=6 {
        assert_eq!(volunteers(players).solve().points.len(), (1 << players) - 1);
    }
    assert_eq!(volunteers(3).solve().points[6].profile[0][0].to_string(), "1 - sqrt(2)/2");
}

#[test]
fn tied_games_of_three_players_match_a_grid() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..150 {
        Sample::new(&[2, 2, 2], |_, _| random.i64(0..2 + round % 3)).compare_on_grid(4);
    }
}

#[test]
fn symmetric_course_games_match_a_grid() {
    for players in 3..=4 {
        let size = |own: usize, first: usize| if own == 0 { first + 1 } else { players - first };
        let minority = |own, first| i64::from(2 * size(own, first) < players);
        let majority = |own, first| i64::from(2 * size(own, first) > players);
        let threshold = |own, first| 4 * i64::from(first + 1 - own >= 2) - i64::from(own == 0);
        let vote = |own, first| i64::from(2 * (first + 1 - own) > players);
        for payoff in [&minority as &dyn Fn(usize, usize) -> i64, &majority, &threshold, &vote] {
            Sample::symmetric(players, payoff).compare_on_grid(4);
        }
    }
}

#[test]
fn generic_games_have_an_odd_number_of_equilibria() {
    let mut random = fastrand::Rng::with_seed(2);
    let shapes = [(&[2; 3][..], 40), (&[2; 4], 10), (&[3; 3], 10), (&[4, 2, 2], 5), (&[2; 5], 3), (&[4; 3], 2)];
    for (shape, games) in shapes {
        for _ in 0..games {
            let found = Sample::new(shape, |_, _| random.i64(0..100_000)).solve();
            assert!(found.points.len() % 2 == 1 && found.continua.is_empty());
        }
    }
}

/// Payoffs under which every action earns nothing against the uniform profile, nudged to make that irrational.
fn near_uniform(shape: &[usize], random: &mut fastrand::Rng) -> Sample {
    let mut game = Sample::new(shape, |_, _| random.i64(-500..500));
    for (player, table) in game.payoffs.iter_mut().enumerate() {
        for action in 0..shape[player] {
            let own = (0..table.len()).filter(|&cell| profile_at(shape, cell)[player] == action);
            let total: Rational = own.map(|cell| &table[cell]).sum();
            let first: Vec<_> = (0..shape.len()).map(|p| if p == player { action } else { 0 }).collect();
            table[profile_index(shape, &first)] += integer(random.i64(1..9)) - total;
        }
    }
    game
}

#[test]
fn completely_mixed_equilibria_have_the_generic_degree() {
    let mut random = fastrand::Rng::with_seed(3);
    for (shape, degree) in [(&[2; 4][..], 9), (&[3; 3], 10), (&[3, 3, 2, 2], 29), (&[2; 5], 44)] {
        let found = near_uniform(shape, &mut random).solve();
        assert_eq!(found.points.len() % 2, 1);
        assert_eq!(found.points.last().unwrap().profile[0][0].degree(), degree);
    }
}

#[test]
fn floats_and_primes_agree_with_exact_elimination() {
    let mut random = fastrand::Rng::with_seed(5);
    let budget = Budget::default();
    for (round, shape) in [&[2; 4][..], &[3; 3], &[3, 2, 2], &[2; 3]].into_iter().cycle().take(24).enumerate() {
        let top = [4, 20, 1000][round % 3];
        let game = match round < 4 {
            true => near_uniform(shape, &mut random),
            false => Sample::new(shape, |_, _| random.i64(0..top) * 7 + 1),
        };
        let payoffs = Vec::from_iter(game.payoffs.iter().map(|own| own.iter().map(|x| x / integer(6)).collect()));
        let tables = Tables::new(shape, &payoffs);
        let mut plain = Search::default();
        let mut examine = |support: &Support| {
            let game = Restriction::new(&tables, support, &budget)?;
            assert!(!relaxation::is_feasible(&game, &budget)? || plain.examine(&game, &budget)?);
            Ok(())
        };
        support::for_each_within(&tables.undominated(&budget).unwrap(), &mut examine).unwrap();
        let quick = equilibria(shape, &payoffs, &budget);
        assert_eq!((quick.points, quick.continua.len()), (plain.found.points, plain.found.continua.len()));
    }
}

#[test]
fn a_large_constant_or_a_ruinous_action_changes_no_equilibrium() {
    let game = near_uniform(&[2; 5], &mut fastrand::Rng::with_seed(6));
    let changed = Sample::new(&[3, 2, 2, 2, 2], |player, profile| match profile[0] {
        2 => -1_000_000_000_000_000,
        _ => 10_000_000_000_000 + words(&game.payoffs[player][profile_index(&game.shape, profile)]).unwrap().0,
    });
    let [plain, changed] = [game, changed].map(|game| game.solve().points);
    assert!(plain.iter().map(|point| &point.profile[1..]).eq(changed.iter().map(|point| &point.profile[1..])));
}

#[test]
fn a_game_without_payoffs_is_one_continuum() {
    let found = Sample::new(&[2, 3, 2], |_, _| 0).solve();
    assert_eq!((found.points.len(), found.continua.len()), (12, 1));
}

#[test]
fn what_was_found_survives_a_stop() {
    let game = volunteers(6);
    let found = equilibria(&game.shape, &game.payoffs, &Budget::default().with_quota(Budget::SECOND / 100));
    assert_eq!(found.stop, Some(Stop::Quota));
    assert!(found.points.len() >= 6 && found.undecided.is_empty());
}

#[test]
fn fifty_volunteers_have_one_symmetric_equilibrium() {
    let waiting: Vec<_> = (0..50).map(|helpers| integer(2 * i64::from(helpers > 0))).collect();
    let found = symmetric_equilibria(&vec![integer(1); 50], &waiting, &Budget::default()).unwrap();
    let [SymmetricMixture { probability, payoff }] = &found.mixtures[..] else { panic!("{found:?}") };
    assert_eq!((probability.to_string().as_str(), payoff), ("1 - root(2*t^49 - 1, 0, 1)", &Real::from(1)));
}

#[test]
fn symmetric_equilibria_agree_with_the_general_search() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..20 {
        let table = [(); 2].map(|()| [(); 4].map(|()| random.i64(0..1000)));
        let [first, second] = table.map(|row| row.map(integer));
        let quick = symmetric_equilibria(&first, &second, &Budget::default()).unwrap().mixtures;
        let all = Sample::symmetric(4, |own, others| table[own][others]).solve().points;
        let alike = all.iter().filter(|point| point.profile.iter().all(|own| *own == point.profile[0]));
        let mut slow: Vec<_> = alike.map(|point| (&point.profile[0][0], &point.payoffs[0])).collect();
        slow.sort();
        assert_eq!(quick.iter().map(|mixture| (&mixture.probability, &mixture.payoff)).collect::<Vec<_>>(), slow);
    }
}
