use std::collections::HashSet;

use crate::algebra::Real;
use crate::algebra::dense::IntPoly;
use crate::limits::Budget;
use crate::num::{Int, Rational, integer, ratio};

fn sqrt(n: i64) -> Real {
    Real::from(n).sqrt().unwrap()
}

fn roots(coefficients: &[i64]) -> Vec<Real> {
    Real::roots(&coefficients.iter().map(|&c| integer(c)).collect::<Vec<Rational>>(), &Budget::default()).unwrap()
}

#[test]
fn numbers_print_as_in_a_textbook() {
    let half = Real::from(ratio(1, 2));
    let cases = [
        (Real::from(1) - sqrt(2) * &half, "1 - sqrt(2)/2"),
        ((sqrt(5) - Real::from(1)) * &half, "(sqrt(5) - 1)/2"),
        (-(sqrt(5) + Real::from(1)) * &half, "-(1 + sqrt(5))/2"),
        (sqrt(72), "6*sqrt(2)"),
        (sqrt(2) * sqrt(3), "sqrt(6)"),
        (sqrt(3) - sqrt(2), "sqrt(3) - sqrt(2)"),
        (sqrt(2) + sqrt(3) + sqrt(6), "sqrt(2) + sqrt(3) + sqrt(6)"),
        ((Real::from(3) + sqrt(8)).sqrt().unwrap(), "1 + sqrt(2)"),
        (Real::from(1) - (Real::from(2) + sqrt(2)).sqrt().unwrap() * &half, "1 - sqrt(2 + sqrt(2))/2"),
        (sqrt(2) + (Real::from(1) + sqrt(2)).sqrt().unwrap(), "sqrt(2) + sqrt(1 + sqrt(2))"),
        (roots(&[-2, 0, 0, 1]).remove(0), "root(t^3 - 2, 1, 2)"),
        (roots(&[-1, -1, 0, 0, 1]).remove(0), "root(t^4 - t - 1, -1, 0)"),
        (roots(&[7, -7, 0, 1]).remove(1), "root(t^3 - 7*t + 7, 1.3, 1.4)"),
        (Real::from(ratio(-2, 3)), "-2/3"),
        (Real::from(1) - roots(&[-1, 0, 0, 0, 0, 2]).remove(0), "1 - root(2*t^5 - 1, 0, 1)"),
        (Real::from(1) + roots(&[-3, 0, 0, 0, 0, 0, 0, 0, 1]).remove(0), "1 - sqrt(sqrt(sqrt(3)))"),
        (Real::from(0), "0"),
    ];
    for (number, text) in cases {
        assert_eq!(number.to_string(), text);
    }
}

#[test]
fn equal_numbers_from_different_fields_are_equal() {
    let cube_root = roots(&[-2, 0, 0, 1]).remove(0);
    let roundabout = (&cube_root + &sqrt(2)) - sqrt(2);
    assert_eq!(HashSet::from([cube_root.clone(), roundabout]).len(), 1);
    assert_eq!(&cube_root * &cube_root, roots(&[-4, 0, 0, 1]).remove(0));
    assert_eq!(sqrt(2 * 4099 * 4099 * 4111), sqrt(2 * 4111) * Real::from(4099));
}

#[test]
fn near_ties_are_decided() {
    let huge = Int::from(10).pow(60);
    let root = Real::from(integer(&huge * &huge + 1)).sqrt().unwrap();
    assert!(root > Real::from(integer(huge.clone())));
    assert_eq!((-&root).floor(), -huge - 1);
}

#[test]
fn arithmetic_agrees_with_floats_and_inverts() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut number = || loop {
        let coefficients: Vec<_> = (0..random.usize(2..=5)).map(|_| random.i64(-9..=9)).collect();
        if let Some(root) = roots(&coefficients).pop().filter(|root| !root.is_zero()) {
            return root;
        }
    };
    for _ in 0..60 {
        let (a, b) = (number(), number());
        let (sum, product) = (&a + &b, &a * &b);
        assert!((sum.to_f64() - a.to_f64() - b.to_f64()).abs() < 1e-9);
        assert!((product.to_f64() - a.to_f64() * b.to_f64()).abs() < 1e-9);
        assert_eq!((sum - &b, product.checked_div(&b)), (a.clone(), Some(a)));
    }
}

#[test]
fn products_factor_back() {
    let mut random = fastrand::Rng::with_seed(2);
    let budget = Budget::default();
    for _ in 0..200 {
        // Eisenstein's criterion at 2 makes each factor irreducible.
        let mut irreducible = || {
            let middle = (0..random.usize(0..5)).map(|_| 2 * random.i64(-50..50)).collect::<Vec<_>>();
            let all = [vec![4 * random.i64(-9..9) + 2], middle, vec![2 * random.i64(0..9) + 1]].concat();
            IntPoly::new(all.into_iter().map(Int::from).collect()).primitive()
        };
        let factors = [irreducible(), irreducible(), irreducible()];
        let product = factors.iter().fold(factors[0].clone(), |product, factor| product * factor);
        let found = product.irreducible_factors(&budget).unwrap();
        assert_eq!(found.into_iter().collect::<HashSet<_>>(), HashSet::from(factors));
    }
}

#[test]
fn numbers_keep_their_values_in_a_common_field() {
    let root = |x: Real| x.sqrt().unwrap();
    let [two, three, six] = [2, 3, 6].map(|n| root(Real::from(n)));
    // The last two fields have one generator, reached in two ways.
    let numbers = [two.clone(), root(Real::from(5) + &six + &six) + &six, two + three];
    for order in [[0, 1, 2], [0, 2, 1], [1, 2, 0], [2, 1, 0]] {
        let numbers = order.map(|k| numbers[k].clone());
        let unified = Real::unify(&numbers, &Budget::default()).unwrap();
        assert!(numbers.iter().zip(&unified).all(|(a, b)| a.floor_scaled(60) == b.floor_scaled(60)));
    }
}
