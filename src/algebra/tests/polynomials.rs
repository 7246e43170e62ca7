use super::random_poly;
use crate::algebra::{Poly, RatFn};
use crate::limits::Budget;
use crate::num::{integer, ratio};

const NAMES: [&str; 3] = ["x", "y", "z"];

#[test]
fn formulas_lead_with_a_positive_term() {
    let [x, y] = [0, 1].map(Poly::var);
    assert_eq!((Poly::one() - &x).format(&NAMES), "1 - x");
    assert_eq!((x.pow(2).scale(&ratio(3, 2)) - &x * &y).format(&NAMES), "3*x^2/2 - x*y");
    assert_eq!(RatFn::new(&x - &y, y.scale(&integer(-2))).unwrap().format(&NAMES), "(y - x)/(2*y)");
}

#[test]
fn factoring_a_product_gives_the_factors_of_its_parts() {
    let mut random = fastrand::Rng::with_seed(3);
    let budget = Budget::default();
    for _ in 0..300 {
        let parts = [(); 3].map(|()| random_poly(&mut random, 3, 3, 4));
        let product = parts.iter().fold(parts[0].clone(), |product, part| product * part);
        if product.is_zero() {
            continue;
        }
        let factored = product.factor(&budget).unwrap();
        let rebuilt = factored.factors.iter().fold(Poly::from(factored.constant), |p, (f, power)| p * f.pow(*power));
        assert_eq!(rebuilt, product);
        for factor in parts.iter().flat_map(|part| part.irreducible_factors(&budget).unwrap()) {
            assert!(factored.factors.iter().any(|(found, _)| *found == factor), "{}", product.format(&NAMES));
        }
    }
}

#[test]
fn fractions_stay_in_lowest_terms() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..300 {
        let [a, b, c, d] = [(); 4].map(|()| random_poly(&mut random, 3, 2, 4));
        let (Some(f), Some(g)) = (RatFn::new(&a * &c, &b * &c), RatFn::new(c, &d * &b)) else { continue };
        assert_eq!(RatFn::new(a, b).as_ref(), Some(&f));
        assert_eq!((&f + &g) - &g, f);
        assert_eq!((&f * &g).checked_div(&g), Some(f));
    }
}

#[test]
fn a_resultant_is_the_product_of_values_at_the_roots() {
    let mut random = fastrand::Rng::with_seed(5);
    let budget = Budget::default();
    for _ in 0..60 {
        let roots = [(); 3].map(|()| random_poly(&mut random, 2, 1, 2));
        let other = random_poly(&mut random, 3, 5, 5) + Poly::var(2).pow(6);
        let monic = roots.iter().fold(Poly::one(), |product, root| product * (Poly::var(2) - root));
        let expected = roots.iter().fold(Poly::one(), |product, root| product * other.substitute(2, root));
        let resultant = monic.resultant(&other, 2, &budget).unwrap();
        assert!(resultant == expected || resultant == -expected);
    }
}
