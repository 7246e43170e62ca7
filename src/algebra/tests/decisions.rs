use super::random_poly;
use crate::algebra::projection::Projections;
use crate::algebra::{Condition, Poly, Real, Relation, all_hold, cylinders, find_point, simplest_between};
use crate::limits::Budget;
use crate::num::{integer, ratio};

const RELATIONS: [Relation; 6] = [Relation::Lt, Relation::Le, Relation::Eq, Relation::Ne, Relation::Ge, Relation::Gt];

fn point(conditions: &[(Poly, Relation)]) -> Option<Vec<String>> {
    let conditions: Vec<_> =
        conditions.iter().map(|(poly, relation)| Condition::new(poly.clone(), *relation)).collect();
    let found = find_point(&conditions, 2, &Budget::default()).unwrap()?;
    Some(found.iter().map(Real::to_string).collect())
}

#[test]
fn a_point_of_tangency_is_found() {
    let [x, y] = [0, 1].map(Poly::var);
    let disc = x.pow(2) + y.pow(2) - Poly::one();
    let beyond = (&x + &y).pow(2) - Poly::from(2);
    let touching = [(disc.clone(), Relation::Le), (beyond.clone(), Relation::Ge), (x, Relation::Gt)];
    assert_eq!(point(&touching).unwrap(), ["sqrt(2)/2", "sqrt(2)/2"]);
    assert_eq!(point(&[(disc, Relation::Le), (beyond, Relation::Gt)]), None);
}

#[test]
fn samples_are_simple() {
    let between = |a, b| simplest_between(Some(&Real::from(a)), Some(&Real::from(b)));
    assert_eq!(between(ratio(1, 3), ratio(1, 2)), ratio(2, 5));
    assert_eq!(between(integer(-3), integer(-2)), ratio(-5, 2));
    assert_eq!(simplest_between(Real::from(2).sqrt().as_ref(), None), integer(2));
}

#[test]
fn shortcuts_agree_with_full_decomposition_and_with_a_grid() {
    let mut random = fastrand::Rng::with_seed(6);
    let budget = Budget::default();
    let mut empty = 0;
    for round in 0..600 {
        let (variables, count, terms) = if round % 3 == 0 { (3, 4, 2) } else { (2, 4, 3) };
        let mut draw = || Condition::new(random_poly(&mut random, variables, 2, terms), RELATIONS[random.usize(0..6)]);
        let Some(conditions) = Condition::tidy((0..count).map(|_| draw())) else { continue };
        let found = find_point(&conditions, variables, &budget).unwrap();
        let slow = cylinders::solve(&conditions, variables, &mut Projections::new(&budget)).unwrap();
        assert_eq!(found.is_some(), slow.is_some(), "{conditions:?}");
        if let Some(found) = found {
            assert!(all_hold(&conditions, &found, &budget).unwrap(), "{conditions:?}");
        } else {
            empty += 1;
            let grid = (0..729).map(|k| [k % 9, k / 9 % 9, k / 81].map(|step| ratio(step - 4, 2)));
            assert!(!grid.into_iter().any(|point| conditions.iter().all(|c| c.holds(&point))), "{conditions:?}");
        }
    }
    assert!(empty > 50);
}

#[test]
fn coverings_agree_with_full_decomposition_on_inequalities() {
    let mut random = fastrand::Rng::with_seed(7);
    let budget = Budget::default();
    let mut empty = 0;
    for round in 0..300 {
        let (variables, terms, weak) = if round % 4 == 0 { (3, 2, true) } else { (2, 3, round % 4 == 1) };
        let relation = if weak { Relation::Ge } else { Relation::Gt };
        let drawn = (0..6).map(|_| Condition::new(random_poly(&mut random, variables, 2, terms), relation));
        let Some(conditions) = Condition::tidy(drawn) else { continue };
        match find_point(&conditions, variables, &budget.with_quota(Budget::SECOND)).unwrap() {
            Some(found) => assert!(all_hold(&conditions, &found, &budget).unwrap(), "{conditions:?}"),
            None => {
                let slow = cylinders::solve(&conditions, variables, &mut Projections::new(&budget)).unwrap();
                assert_eq!(slow, None, "{conditions:?}");
                empty += 1;
            }
        }
    }
    assert!(empty > 20);
}
