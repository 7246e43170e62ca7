//! The engine against the pointwise checker, on seeded random games.

mod pointwise;

pub use pointwise::Sample;
use pointwise::TOP;

use super::{Game, Model, best_responses, graph, sequential};
use super::{cartel, equilibria};
use crate::algebra::{RatFn, Real, Relation};
use crate::limits::Budget;
use crate::load;
use crate::num::{Rational, integer, ratio};
use crate::region::{Region, Space, compare};
use crate::strategic::real::RealActions;

pub fn game(text: &str) -> Game {
    let loaded = load::from_text(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    loaded.as_kind::<RealActions>().unwrap().0.clone()
}

struct Solved {
    space: Space,
    graphs: Vec<Vec<Region>>,
    equilibria: Vec<Region>,
}

fn solve(text: &str) -> Solved {
    let game = game(text);
    let model = Model::new(&game, &Budget::default()).unwrap();
    let responses: Vec<_> = (0..game.players.len()).map(|player| best_responses(&model, player).unwrap()).collect();
    let mut found = Vec::new();
    equilibria(&model, &mut found).unwrap();
    let graphs = responses.iter().enumerate().map(|(player, cases)| graph(cases, game.action(player))).collect();
    Solved { space: model.space.within(&game.feasible(None)), graphs, equilibria: found }
}

fn contains(space: &Space, set: &[Region], point: &[Rational]) -> bool {
    let point: Vec<Real> = point.iter().cloned().map(Real::from).collect();
    set.iter().any(|region| space.contains(region, &point))
}

fn rational(point: &[Real]) -> Option<Vec<Rational>> {
    point.iter().map(|value| value.as_rational().cloned()).collect()
}

fn grid(sample: &Sample, players: usize) -> Vec<Vec<Rational>> {
    let steps = if players == 2 { 2 } else { 1 };
    let actions: Vec<_> = (0..=TOP * steps).map(|k| ratio(k, steps)).filter(|action| sample.allows(action)).collect();
    (0..players).fold(vec![Vec::new()], |profiles, _| {
        profiles
            .iter()
            .flat_map(|profile| actions.iter().map(|action| [profile.clone(), vec![action.clone()]].concat()))
            .collect()
    })
}

/// A point of each region, and of each of its borders, where that is rational.
fn landmarks(space: &Space, set: &[Region]) -> Vec<Vec<Rational>> {
    let borders = set.iter().flat_map(|region| {
        let on = |border: &crate::algebra::Condition| {
            region.filter(|other| other != border).and(&compare(
                &border.poly.clone().into(),
                Relation::Eq,
                &RatFn::zero(),
            ))
        };
        region.conditions().iter().map(on).chain([region.clone()]).collect::<Vec<_>>()
    });
    borders.filter_map(|region| rational(&space.find(&region).unwrap()?)).collect()
}

/// Checks the best responses and the equilibria at one point: the symbol's value, if it is unknown, then the actions.
fn check_at(sample: &Sample, solved: &Solved, s: &Rational, point: &[Rational], seed: u64) -> bool {
    let profile = &point[solved.space.symbol_count()..];
    for (player, graph) in solved.graphs.iter().enumerate() {
        let is_best = sample.is_best(player, s, profile);
        assert_eq!(contains(&solved.space, graph, point), is_best, "seed {seed}, player {player}, at {point:?}");
    }
    let is_equilibrium = sample.is_equilibrium(s, profile);
    assert_eq!(contains(&solved.space, &solved.equilibria, point), is_equilibrium, "seed {seed}, at {point:?}");
    is_equilibrium
}

pub fn seeds(count: u64) -> std::ops::Range<u64> {
    // A longer run is one setting away: NASHMEX_SEEDS=1000 cargo test continuous
    0..std::env::var("NASHMEX_SEEDS").ok().and_then(|seeds| seeds.parse().ok()).unwrap_or(count)
}

#[test]
fn random_games_agree_with_the_pointwise_checker() {
    let mut equilibria = 0;
    for seed in seeds(40) {
        let (players, depth) = if seed % 5 == 0 { (3, 1) } else { (2, 2) };
        let sample = Sample::random(seed, players, false, depth);
        let s = integer(0);
        let solved = solve(&sample.text(Some(&s)));
        let special = landmarks(&solved.space, &[solved.graphs.concat(), solved.equilibria.clone()].concat());
        let points = grid(&sample, players).into_iter().chain(special);
        equilibria += points.filter(|point| check_at(&sample, &solved, &s, point, seed)).count();
    }
    assert!(equilibria > 30, "only {equilibria} equilibria were met");
}

#[test]
fn solving_then_substituting_equals_substituting_then_solving() {
    let mut equilibria = 0;
    for seed in seeds(15) {
        let sample = Sample::random(seed, 2, true, 1);
        let general = solve(&sample.text(None));
        let special = landmarks(&general.space, &general.equilibria);
        special.iter().for_each(|point| _ = check_at(&sample, &general, &point[0], point, seed));
        let mut values: Vec<_> =
            special.iter().map(|point| point[0].clone()).chain([integer(-1), ratio(1, 2)]).collect();
        values.sort();
        values.dedup();
        for s in values {
            let particular = solve(&sample.text(Some(&s)));
            for profile in grid(&sample, 2).into_iter().chain(landmarks(&particular.space, &particular.equilibria)) {
                let found = contains(&general.space, &general.equilibria, &[vec![s.clone()], profile.clone()].concat());
                assert_eq!(
                    found,
                    contains(&particular.space, &particular.equilibria, &profile),
                    "seed {seed}, s = {s}, {profile:?}"
                );
                equilibria += usize::from(found);
            }
        }
    }
    assert!(equilibria > 30, "only {equilibria} equilibria were met");
}

#[test]
fn a_graph_that_is_put_off_gives_the_same_equilibria() {
    for seed in seeds(15) {
        let game = game(&Sample::random(seed, 2, true, 1).text(None));
        let model = Model::new(&game, &Budget::default()).unwrap();
        let [eager, lazy] = [u64::MAX, 0].map(|easy_graph| {
            let mut found = Vec::new();
            super::equilibria::search(&model, easy_graph, &mut found).unwrap();
            found
        });
        let differences = [model.space.excess(&eager, &lazy), model.space.excess(&lazy, &eager)];
        assert_eq!(differences, [Ok(None), Ok(None)], "seed {seed}");
    }
}

#[test]
fn no_profile_beats_the_cartel() {
    let mut optima = 0;
    for seed in seeds(30) {
        let sample = Sample::random(seed, 2, false, 1);
        let s = integer(0);
        let game = game(&sample.text(Some(&s)));
        let model = Model::new(&game, &Budget::default()).unwrap();
        let cartel = cartel(&model).unwrap();
        let total = model.space.number(cartel.total[0].value.as_ref().unwrap()).unwrap();
        for profile in
            grid(&sample, 2).into_iter().chain(landmarks(&model.space.within(&game.feasible(None)), &cartel.optima))
        {
            let sum = Real::from(sample.payoff(0, &s, &profile) + sample.payoff(1, &s, &profile));
            assert!(sum <= total, "seed {seed}, at {profile:?}");
            assert_eq!(contains(&model.space, &cartel.optima, &profile), sum == total, "seed {seed}, at {profile:?}");
            optima += usize::from(sum == total);
        }
    }
    assert!(optima > 20, "only {optima} optima were met");
}

#[test]
fn a_leader_has_no_action_that_pays_more_whatever_the_reply() {
    let mut outcomes = 0;
    for seed in seeds(40) {
        let sample = Sample::random(seed, 2, false, 1);
        let s = integer(0);
        let game = game(&sample.text(Some(&s)));
        let model = Model::new(&game, &Budget::default()).unwrap();
        let responses = best_responses(&model, 1).unwrap();
        let space = model.space.within(&game.feasible(None));
        let replies = graph(&responses, 1);
        for region in sequential(&model, 0, &responses).unwrap().outcomes {
            let Some(outcome) = rational(&space.find(&region).unwrap().unwrap()) else { continue };
            assert!(sample.is_best(1, &s, &outcome), "seed {seed}");
            let earned = RatFn::from(sample.payoff(0, &s, &outcome));
            for action in (0..=4 * TOP).map(|k| ratio(k, 4)).filter(|action| sample.allows(action)) {
                let tried = compare(&RatFn::var(0), Relation::Eq, &action.clone().into());
                let mut threats =
                    replies.iter().flat_map(|reply| model.payoffs[0].iter().map(move |cell| (reply, cell)));
                let deters = threats.any(|(reply, cell)| {
                    let threat =
                        reply.intersect(&cell.region).and(&tried).and(&compare(&cell.value, Relation::Le, &earned));
                    !space.is_empty(&threat).unwrap()
                });
                assert!(deters, "seed {seed}: {action} beats {outcome:?}");
            }
            outcomes += 1;
        }
    }
    assert!(outcomes > 15, "only {outcomes} outcomes were met");
}
