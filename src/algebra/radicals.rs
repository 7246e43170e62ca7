//! Real algebraic numbers as a textbook writes them: with square roots where it can, else as a polynomial's root.

use std::fmt;

use num_traits::{One, Signed, Zero};

use super::dense::IntPoly;
use super::print::sum;
use super::{Poly, Real, unlimited};
use crate::limits::{Budget, Stop};
use crate::num::{Int, Rational, common_denominator, integer, ratio, to_decimal};

/// Coefficients times square roots, where an empty root stands for 1.
type Terms = Vec<(Rational, String)>;

impl fmt::Display for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match quadratic_terms(self) {
            Some(terms) => written(terms),
            None => unlimited(|budget| describe(self, budget)),
        })
    }
}

impl fmt::Debug for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

fn describe(x: &Real, budget: &Budget) -> Result<String, Stop> {
    let minimal = x.minimal_polynomial(budget)?;
    let conjugates = Real::conjugates(&minimal, budget)?;
    let terms = match minimal.degree() {
        2 => conjugates.iter().find(|root| *root == x).and_then(quadratic_terms),
        4 => quartic_terms(x, &minimal, budget)?,
        _ => None,
    };
    Ok(terms.map_or_else(|| as_root(x, &minimal, &conjugates), written))
}

/// The terms of a number that is held as `a + b*sqrt(d)`.
fn quadratic_terms(x: &Real) -> Option<Terms> {
    let Some((field, element)) = x.in_field() else {
        return x.as_rational().map(|x| vec![(x.clone(), String::new())]);
    };
    let root = || format!("sqrt({})", -field.minimal.coefficient(0));
    (field.degree() == 2).then(|| vec![(element.coefficient(0), String::new()), (element.coefficient(1), root())])
}

/// A root of a quartic can be written with square roots exactly when the resolvent cubic has a rational root.
fn quartic_terms(x: &Real, minimal: &IntPoly, budget: &Budget) -> Result<Option<Terms>, Stop> {
    // x = center + y, where y^4 + p*y^2 + q*y + r = 0.
    let center = Rational::new(-minimal.coefficient(3), minimal.lead() * 4);
    let depressed = minimal.to_poly(0).substitute(0, &(Poly::var(0) + Poly::from(center.clone())));
    let [r, q, p] = [0, 1, 2].map(|k| depressed.coefficients_in(0)[k].constant_term() / minimal.lead());
    let resolvent = [-(&q * &q), &p * &p - &r * integer(4), &p * integer(2), Rational::one()];
    let roots = Real::roots(&resolvent, budget)?;
    let mut usable: Vec<_> = roots.iter().filter_map(Real::as_rational).filter(|z| !z.is_negative()).collect();
    let half_root = |z: &Rational| Real::from(z / integer(4)).sqrt();
    // In each form, y is the sum of `parts` with some choice of signs.
    let mut forms: Vec<Vec<(Real, Terms)>> = Vec::new();
    let plain = |part: Real| quadratic_terms(&part).map(|terms| (part, terms));
    if usable.len() == 3 {
        usable.retain(|z| !z.is_zero());
        forms.push(usable.iter().filter_map(|z| plain(half_root(z)?)).collect());
    } else if q.is_zero() {
        let squares = Real::roots(&[r, p, Rational::one()], budget)?;
        forms.extend(squares.iter().filter_map(nested_root).map(|part| vec![part]));
    } else if let Some((z, half)) = usable.first().and_then(|&z| Some((z, half_root(z)?))) {
        let (fixed, varying) = (Real::from(-(z + &p * integer(2)) / integer(4)), &half * &Real::from(&q / z));
        let radicands = [&fixed - &varying, &fixed + &varying];
        forms.extend(radicands.iter().filter_map(|square| Some(vec![plain(half.clone())?, nested_root(square)?])));
    }
    let y = x - &Real::from(center.clone());
    let found = forms.iter().find_map(|parts| with_signs(parts, &y));
    Ok(found.map(|terms| [vec![(center, String::new())], terms].concat()))
}

/// The square root of `a + b*sqrt(d)`, with the fractions and square factors taken outside.
fn nested_root(square: &Real) -> Option<(Real, Terms)> {
    let terms = quadratic_terms(square)?;
    let content = Poly::from_terms(terms.iter().zip(0..).map(|((c, _), k)| (vec![k], c.clone()))).content().abs();
    let (outside, _) = super::field::split_square(&content);
    let inside = terms.into_iter().map(|(c, root)| (c / &outside / &outside, root)).collect();
    Some((square.sqrt()?, vec![(outside, format!("sqrt({})", written(inside)))]))
}

/// The terms of `parts` with the signs that make them add up to `target`, if any do.
fn with_signs(parts: &[(Real, Terms)], target: &Real) -> Option<Terms> {
    let Some(((part, terms), rest)) = parts.split_first() else {
        return target.is_zero().then(Vec::new);
    };
    [1, -1].into_iter().find_map(|sign| {
        let own = terms.iter().map(|(c, root)| (c * integer(sign), root.clone()));
        let signed = part * &Real::from(sign);
        let others =
            if rest.is_empty() { (signed == *target).then(Vec::new) } else { with_signs(rest, &(target - &signed)) };
        Some(own.chain(others?).collect())
    })
}

/// Over one denominator if every term has a fraction, `(sqrt(5) - 1)/2`, and else term by term, `1 - sqrt(2)/2`.
fn written(mut terms: Terms) -> String {
    terms.retain(|(c, _)| !c.is_zero());
    if terms.len() < 2 || terms.iter().any(|(c, _)| c.is_integer()) {
        return sum(terms);
    }
    let denominator = common_denominator(terms.iter().map(|(c, _)| c));
    format!("({})/{denominator}", sum(terms.into_iter().map(|(c, root)| (c * &denominator, root)).collect()))
}

/// `root(polynomial, low, high)`, with the shortest decimals that set it apart from the other roots.
fn as_root(x: &Real, minimal: &IntPoly, conjugates: &[Real]) -> String {
    let mut places = 0;
    loop {
        let scale = Int::from(10).pow(places);
        let digits = |root: &Real| (root * &Real::from(integer(scale.clone()))).floor();
        let low = digits(x);
        if conjugates.iter().filter(|root| digits(root) == low).count() == 1 {
            let [low, high] = [low.clone(), low + 1].map(|end| to_decimal(&ratio(end, scale.clone()), places));
            return format!("root({}, {low}, {high})", minimal.to_poly(0).format(&["t"]));
        }
        places += 1 + places / 8;
    }
}
