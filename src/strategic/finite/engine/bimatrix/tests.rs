//! The two-player solvers against brute force, and each fast path against the plain one.

use std::collections::BTreeSet;

use fastrand::Rng;
use num_traits::{Signed, Zero};

use super::basis::{Basis, Polytope};
use super::tree::Tree;
use super::*;
use crate::limits::Limits;
use crate::linalg::Meter;
use crate::num::{Int, integer, ratio};

type Matrix = DMatrix<Rational>;
type Profile = [Vec<Rational>; 2];

fn random_game(random: &mut Rng, most: usize, entry: impl Fn(&mut Rng) -> Rational) -> (Matrix, Matrix) {
    let (m, n) = (random.usize(1..=most), random.usize(1..=most));
    (Matrix::from_fn(m, n, |_, _| entry(random)), Matrix::from_fn(m, n, |_, _| entry(random)))
}

fn tied(random: &mut Rng) -> Rational {
    integer(random.u8(0..3))
}

/// Payoffs of `bits` bits that floats see as tied.
fn nearly_tied(bits: usize) -> impl Fn(&mut Rng) -> Rational {
    move |random| integer((Int::from(random.u8(0..3)) << bits) + random.u8(0..2))
}

fn profiles(found: &Equilibria) -> BTreeSet<Profile> {
    let profile = |pair: &[usize; 2]| [0, 1].map(|player| found.strategies[player][pair[player]].probabilities());
    let all: BTreeSet<Profile> = found.pairs.iter().map(profile).collect();
    assert_eq!(all.len(), found.pairs.len(), "an equilibrium is listed twice");
    all
}

fn solved(a: &Matrix, b: &Matrix) -> BTreeSet<Profile> {
    let found = extreme_equilibria(a, b, &Budget::default());
    assert_eq!(found.stopped, None);
    profiles(&found)
}

fn earnings(matrix: &Matrix, strategy: &[Rational]) -> Vec<Rational> {
    matrix.row_iter().map(|row| row.iter().zip(strategy).map(|(a, p)| a * p).sum()).collect()
}

/// The payoffs, if the profile is an equilibrium.
fn equilibrium_payoffs(a: &Matrix, b: &Matrix, [x, y]: &Profile) -> Option<[Rational; 2]> {
    let payoff = |own: &[Rational], earnings: Vec<Rational>| {
        let mean: Rational = own.iter().zip(&earnings).map(|(p, earned)| p * earned).sum();
        earnings.iter().all(|earned| *earned <= mean).then_some(mean)
    };
    Some([payoff(x, earnings(a, y))?, payoff(y, earnings(&b.transpose(), x))?])
}

/// Gauss-Jordan elimination on a square system with its right-hand side.
fn unique_solution(mut rows: Vec<Vec<Rational>>) -> Option<Vec<Rational>> {
    for k in 0..rows.len() {
        let found = (k..rows.len()).find(|&i| !rows[i][k].is_zero())?;
        rows.swap(k, found);
        let pivot: Vec<Rational> = rows[k].iter().map(|a| a / &rows[k][k]).collect();
        rows = rows.iter().map(|row| row.iter().zip(&pivot).map(|(a, b)| a - b * &row[k]).collect()).collect();
        rows[k] = pivot;
    }
    Some(rows.iter().map(|row| row[rows.len()].clone()).collect())
}

/// The vertices of the best-response polyhedron, by trying every set of tight constraints.
fn vertices(matrix: &Matrix) -> BTreeSet<Vec<Rational>> {
    let (m, n) = matrix.shape();
    let constraint = |k: usize| match k.checked_sub(n) {
        None => (0..n + 2).map(|j| integer(u8::from(j == k))).collect(),
        Some(i) => matrix.row(i).iter().cloned().chain([integer(-1), integer(0)]).collect(),
    };
    let vertex = |tight: u32| {
        let total = (0..n + 2).map(|j| integer(u8::from(j != n))).collect();
        let mut y =
            unique_solution((0..m + n).filter(|k| tight >> k & 1 == 1).map(constraint).chain([total]).collect())?;
        let level = y.pop()?;
        (!y.iter().any(Signed::is_negative) && earnings(matrix, &y).iter().all(|earned| *earned <= level)).then_some(y)
    };
    (0..1u32 << (m + n)).filter(|tight| tight.count_ones() as usize == n).filter_map(vertex).collect()
}

fn brute_force(a: &Matrix, b: &Matrix) -> BTreeSet<Profile> {
    let (xs, ys) = (vertices(&b.transpose()), vertices(a));
    let pairs = xs.iter().flat_map(|x| ys.iter().map(move |y| [x.clone(), y.clone()]));
    pairs.filter(|profile| equilibrium_payoffs(a, b, profile).is_some()).collect()
}

/// The search alone, with no actions removed first.
fn searched(a: &Matrix, b: &Matrix, steer: bool) -> Equilibria {
    let actions = [Vec::from_iter(0..a.nrows()), Vec::from_iter(0..a.ncols())];
    let budget = Budget::default();
    let tree = Tree::new(&own_payoffs(a, b), &actions, &budget);
    if steer { tree.search_steered() } else { tree.search_exactly(tree.root()) }
}

#[test]
fn small_tied_games_agree_with_brute_force() {
    let random = &mut Rng::with_seed(1);
    for round in 0..300 {
        let (a, b) =
            if round % 5 == 0 { random_game(random, 4, nearly_tied(133)) } else { random_game(random, 4, tied) };
        assert_eq!(solved(&a, &b), brute_force(&a, &b), "{a}{b}");
    }
}

#[test]
fn ruling_out_by_ties_loses_no_equilibrium() {
    // Payoffs that depend mostly on who is lower tie as those of auctions and price wars do.
    let mut random = Rng::with_seed(11);
    let mut ruled_out = 0;
    for size in (3..=7).cycle().take(150) {
        let mut table = || {
            let factors: [[i64; 3]; 3] = [(); 3].map(|()| [(); 3].map(|()| random.i64(-1..2)));
            Matrix::from_fn(size, size, |me, other| {
                let [a, b, c] = factors[(me.cmp(&other) as i64 + 1) as usize];
                integer(a * me as i64 + b * other as i64 + c)
            })
        };
        let (a, b) = (table(), table().transpose());
        let everything = [Vec::from_iter(0..size), Vec::from_iter(0..size)];
        let budget = Budget::default();
        let unplayed = ties::unplayed(&own_payoffs(&a, &b), &everything, &mut Meter::new(&budget)).unwrap();
        let expected = profiles(&searched(&a, &b, false));
        for profile in &expected {
            assert!((0..2).all(|player| unplayed[player].iter().all(|&action| profile[player][action] == integer(0))));
        }
        assert_eq!(solved(&a, &b), expected);
        ruled_out += unplayed[0].len();
    }
    assert!(ruled_out > 100);
}

#[test]
fn floats_and_dominance_change_nothing_at_any_width() {
    let random = &mut Rng::with_seed(2);
    for bits in [0, 3, 10, 20, 28, 29, 30, 31, 32, 53, 61, 62, 63, 64, 126, 127, 128, 133, 200] {
        for round in 0..20 {
            let spread = |random: &mut Rng| integer(((Int::from(random.u16(..)) << bits) >> 16) + random.u8(0..4));
            let (a, b) =
                if round % 2 == 0 { random_game(random, 7, nearly_tied(bits)) } else { random_game(random, 8, spread) };
            let plain = searched(&a, &b, false);
            assert_eq!(searched(&a, &b, true), plain, "{a}{b}");
            assert_eq!(extreme_equilibria(&a, &b, &Budget::default()), plain, "{a}{b}");
        }
    }
}

#[test]
fn games_that_are_zero_sum_in_disguise_lose_no_equilibrium() {
    let random = &mut Rng::with_seed(8);
    let mut recognised = 0;
    for _ in 0..200 {
        let (zero_sum, extra) = random_game(random, 6, tied);
        let (m, n) = zero_sum.shape();
        let a = Matrix::from_fn(m, n, |i, j| &zero_sum[(i, j)] * ratio(2, 3) + &extra[(0, j)]);
        let b = Matrix::from_fn(m, n, |i, j| &extra[(i, 0)] - &zero_sum[(i, j)] * integer(5));
        recognised += usize::from(zero_sum::equivalent(&own_payoffs(&a, &b)).is_some());
        assert_eq!(extreme_equilibria(&a, &b, &Budget::default()), searched(&a, &b, false), "{a}{b}");
    }
    assert!(recognised > 100, "{recognised}");
}

#[test]
fn permuting_swapping_and_rescaling_change_nothing() {
    let random = &mut Rng::with_seed(3);
    for _ in 0..150 {
        let (a, b) = random_game(random, 6, tied);
        let expected = solved(&a, &b);

        let swapped = solved(&b.transpose(), &a.transpose());
        assert_eq!(swapped.into_iter().map(|[y, x]| [x, y]).collect::<BTreeSet<_>>(), expected);

        let rescaled = |matrix: &Matrix, power| matrix.map(|u| u * ratio(Int::from(7).pow(power), 11) - ratio(5, 3));
        assert_eq!(solved(&rescaled(&a, 72), &rescaled(&b, 1)), expected);

        let mut orders = [Vec::from_iter(0..a.nrows()), Vec::from_iter(0..a.ncols())];
        orders.iter_mut().for_each(|order| random.shuffle(order));
        let permuted = |matrix: &Matrix| matrix.select_rows(&orders[0]).select_columns(&orders[1]);
        let moved = |profile: &Profile| [0, 1].map(|p| orders[p].iter().map(|&k| profile[p][k].clone()).collect());
        assert_eq!(solved(&permuted(&a), &permuted(&b)), expected.iter().map(moved).collect());
    }
}

#[test]
fn maximal_sets_are_the_closed_intersections_of_partners() {
    let random = &mut Rng::with_seed(4);
    for _ in 0..200 {
        let (a, b) = random_game(random, 5, |random| integer(random.u8(0..2)));
        let found = extreme_equilibria(&a, &b, &Budget::default());
        let [xs, ys] = found.strategies.each_ref().map(|strategies| 0..strategies.len());
        let linked = |x, y| found.pairs.contains(&[x, y]);
        let mut closed: BTreeSet<Vec<usize>> = BTreeSet::new();
        for x in xs.clone() {
            let known: Vec<Vec<usize>> = closed.iter().cloned().chain([ys.clone().collect()]).collect();
            closed.extend(known.into_iter().map(|set| set.into_iter().filter(|&y| linked(x, y)).collect()));
        }
        let set = |ys: Vec<usize>| [xs.clone().filter(|&x| ys.iter().all(|&y| linked(x, y))).collect(), ys];
        let mut expected: Vec<_> = closed.into_iter().filter(|ys| !ys.is_empty()).map(set).collect();
        let mut sets = found.maximal_sets(&Budget::default()).unwrap();
        expected.sort();
        sets.sort();
        assert_eq!(sets, expected);
    }
}

#[test]
fn a_game_of_zeros_with_more_than_64_actions_is_one_set() {
    let zeros = Matrix::from_element(70, 66, integer(0));
    let found = extreme_equilibria(&zeros, &zeros, &Budget::default());
    assert_eq!(found.pairs.len(), 70 * 66);
    assert_eq!(found.maximal_sets(&Budget::default()), Ok(vec![[Vec::from_iter(0..70), Vec::from_iter(0..66)]]));
}

#[test]
fn a_stopped_search_keeps_true_equilibria_and_says_so() {
    let identity = Matrix::from_fn(10, 10, |i, j| integer(u8::from(i == j)));
    let all = solved(&identity, &identity);
    assert_eq!(all.len(), 1023);
    for budget in [Budget::default().with_quota(200_000), Budget::new(Limits { list: 500, ..Limits::default() })] {
        let found = extreme_equilibria(&identity, &identity, &budget);
        assert_eq!(found.stopped, Some(Stop::Quota));
        assert!(!found.pairs.is_empty() && profiles(&found).is_subset(&all));
    }
}

#[cfg(feature = "threads")]
#[test]
fn neither_the_answer_nor_the_work_depends_on_the_threads() {
    let random = &mut Rng::with_seed(5);
    let [a, b] = [(); 2].map(|()| Matrix::from_fn(12, 12, |_, _| integer(random.u16(..1000))));
    let run = |threads, quota| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| extreme_equilibria(&a, &b, &Budget::default().with_quota(quota)))
    };
    let mut short = 0;
    let mut enough = 1 << 22;
    while short + 1 < enough {
        let middle = (short + enough) / 2;
        *if run(1, middle).stopped.is_some() { &mut short } else { &mut enough } = middle;
    }
    assert_eq!(run(4, short).stopped, Some(Stop::Quota));
    assert_eq!(run(4, enough), run(1, u64::MAX));
}

#[test]
fn one_equilibrium_is_extreme_by_every_route() {
    let random = &mut Rng::with_seed(6);
    let budget = Budget::default();
    let meter = &mut Meter::new(&budget);
    for round in 0..400 {
        let (a, mut b) = random_game(random, 6, nearly_tied([0, 10, 40, 133, 200][round % 5]));
        if round % 2 == 0 {
            b = a.map(|payoff| ratio(1, 3) - payoff);
        }
        let all = solved(&a, &b);
        let one = one_equilibrium(&a, &b, &budget).unwrap();
        let profile = one.strategies.each_ref().map(Strategy::probabilities);
        assert!(all.contains(&profile), "{a}{b}");
        assert_eq!(equilibrium_payoffs(&a, &b, &profile), Some(one.payoffs));

        let payoffs = own_payoffs(&a, &b);
        let start = (1, random.usize(..a.ncols()));
        let mut plain = vec![lemke_howson::exact(&lemke_howson::polytopes(&payoffs), start, meter).unwrap()];
        if constant_sum(&a, &b).is_some() {
            let poor_hint = Basis { rows: vec![0], columns: vec![start.1] };
            plain.push(zero_sum::exact_optimum(&Polytope::new(&payoffs[0].matrix), &poor_hint, meter).unwrap());
        }
        for [x, y] in plain {
            assert!(all.contains(&[x.strategy(a.nrows()).probabilities(), y.strategy(a.ncols()).probabilities()]));
        }
    }
}

#[test]
fn large_games_get_an_exact_equilibrium() {
    let random = &mut Rng::with_seed(7);
    let [a, b] = [(); 2].map(|()| Matrix::from_fn(40, 70, |_, _| integer(random.u16(..1000))));
    for b in [-&a, b - &a] {
        let one = one_equilibrium(&a, &b, &Budget::default()).unwrap();
        let profile = one.strategies.each_ref().map(Strategy::probabilities);
        assert_eq!(equilibrium_payoffs(&a, &b, &profile), Some(one.payoffs));
    }
}

#[test]
fn a_list_far_too_long_to_hold_is_refused_early() {
    let demands = |most: usize| {
        let own = DMatrix::from_fn(most + 1, most + 1, |i, j| integer(if i + j <= most { i } else { 0 }));
        extreme_equilibria(&own, &own.transpose(), &Budget::default().with_quota(20 * Budget::SECOND))
    };
    let (listed, refused) = (demands(13), demands(24));
    assert!(listed.stopped.is_none() && listed.pairs.len() > 1 << 13);
    assert!(refused.pairs.is_empty() && refused.estimate > Some(100_000), "{:?}", refused.estimate);
}
