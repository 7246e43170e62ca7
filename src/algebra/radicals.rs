//! Real algebraic numbers as a textbook writes them: with square roots where it can, else as a polynomial's root.

use std::fmt;

use num_traits::{One, Signed, Zero};

use super::dense::IntPoly;
use super::isolate::has_one_root;
use super::print::sum;
use super::{Poly, Real, unlimited};
use crate::limits::{Budget, Stop};
use crate::num::{Int, Rational, common_denominator, integer, ratio, to_decimal};

/// A polynomial is long if its coefficients have more bits than this in all.
const LONG_BITS: usize = 4000;

/// Coefficients times square roots, where an empty root stands for 1.
type Terms = Vec<(Rational, String)>;

impl fmt::Display for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&unlimited(|budget| match radical_terms(self, budget)? {
            Some(terms) => Ok(written(terms)),
            None => as_root(self, budget),
        }))
    }
}

impl fmt::Debug for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

fn radical_terms(x: &Real, budget: &Budget) -> Result<Option<Terms>, Stop> {
    if let Some(terms) = quadratic_terms(x) {
        return Ok(Some(terms));
    }
    let minimal = x.minimal_polynomial(budget)?;
    if !minimal.degree().is_power_of_two() {
        return Ok(None);
    }
    let (center, depressed) = depressed(&minimal);
    let offset = x - &Real::from(center.clone());
    let terms = if minimal.degree() == 4 {
        quartic_terms(&offset, &depressed, budget)?
    } else if depressed.coefficients().iter().skip(1).step_by(2).all(Int::is_zero) {
        let sign = integer(offset.sign() as i8);
        radical_terms(&(&offset * &offset), budget)?.map(|square| vec![root_term(square, &sign)])
    } else {
        None
    };
    Ok(terms.map(|terms| [vec![(center, String::new())], terms].concat()))
}

/// The mean of the roots, and the polynomial whose roots are their offsets from it.
fn depressed(poly: &IntPoly) -> (Rational, IntPoly) {
    let center = Rational::new(-poly.coefficient(poly.degree() - 1), poly.lead() * poly.degree());
    let shifted = poly.to_poly(0).substitute(0, &(Poly::var(0) + Poly::from(center.clone())));
    (center, IntPoly::from_poly(&shifted, 0).primitive())
}

fn quadratic_terms(x: &Real) -> Option<Terms> {
    match x.as_rational() {
        Some(x) => Some(vec![(x.clone(), String::new())]),
        None => x.as_quadratic().map(|(a, b, d)| vec![(a, String::new()), (b, format!("sqrt({d})"))]),
    }
}

/// A root of a quartic can be written with square roots exactly when the resolvent cubic has a rational root.
fn quartic_terms(y: &Real, depressed: &IntPoly, budget: &Budget) -> Result<Option<Terms>, Stop> {
    // y^4 + p*y^2 + q*y + r = 0
    let [r, q, p] = [0, 1, 2].map(|k| Rational::new(depressed.coefficient(k).clone(), depressed.lead().clone()));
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
        let fixed = Real::from(-(z + &p * integer(2)) / integer(4));
        let varying = &half * &Real::from(&q / z);
        let radicands = [&fixed - &varying, &fixed + &varying];
        forms.extend(radicands.iter().filter_map(|square| Some(vec![plain(half.clone())?, nested_root(square)?])));
    }
    Ok(forms.iter().find_map(|parts| with_signs(parts, y)))
}

fn nested_root(square: &Real) -> Option<(Real, Terms)> {
    Some((square.sqrt()?, vec![root_term(quadratic_terms(square)?, &Rational::one())]))
}

/// `factor` times the square root of a sum, with the fractions and square factors taken outside.
fn root_term(square: Terms, factor: &Rational) -> (Rational, String) {
    let content = Poly::from_terms(square.iter().zip(0..).map(|((c, _), k)| (vec![k], c.clone()))).content().abs();
    let (outside, _) = super::field::split_square(&content);
    let inside = square.into_iter().map(|(c, root)| (c / &outside / &outside, root)).collect();
    (outside * factor, format!("sqrt({})", written(inside)))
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
    if terms.iter().all(|(c, _)| c.is_negative()) {
        return format!("-{}", written(terms.into_iter().map(|(c, root)| (-c, root)).collect()));
    }
    let denominator = common_denominator(terms.iter().map(|(c, _)| c));
    format!("({})/{denominator}", sum(terms.into_iter().map(|(c, root)| (c * &denominator, root)).collect()))
}

/// `root(polynomial, low, high)`, with short decimals that set it apart from the other roots.
fn as_root(x: &Real, budget: &Budget) -> Result<String, Stop> {
    let minimal = x.minimal_polynomial(budget)?;
    // A shifted n-th root, as in `1 - root(2*t^49 - 1, 0, 1)`, would otherwise need every binomial coefficient.
    if let Some(center) = center_of_pure_root(&minimal) {
        let offset = x - &Real::from(center.clone());
        let sign = integer(offset.sign() as i8);
        let size = as_root(&(offset * Real::from(sign.clone())), budget)?;
        return Ok(sum(vec![(center, String::new()), (sign, size)]));
    }
    // For a long polynomial, it is not worth finding the other roots to save a digit.
    let is_long = minimal.degree() * minimal.bits() > LONG_BITS;
    let conjugates = if is_long { Vec::new() } else { Real::conjugates(&minimal, budget)? };
    let mut places = if is_long { 4 } else { 0 };
    loop {
        let scale = Int::from(10).pow(places);
        let digits = |root: &Real| (root * &Real::from(integer(scale.clone()))).floor();
        let low = digits(x);
        let is_alone = match is_long {
            true => has_one_root(&minimal, &low, &scale),
            false => conjugates.iter().filter(|root| digits(root) == low).count() == 1,
        };
        if is_alone {
            let [low, high] = [low.clone(), low + 1].map(|end| to_decimal(&ratio(end, scale.clone()), places));
            return Ok(format!("root({}, {low}, {high})", minimal.to_poly(0).format(&["t"])));
        }
        places += 1 + places / 8;
    }
}

/// The nonzero `c` for which this is a multiple of `(t - c)^n - d`.
fn center_of_pure_root(poly: &IntPoly) -> Option<Rational> {
    let n = poly.degree();
    let [first, second, third] = [n, n - 1, n - 2].map(|k| poly.coefficient(k));
    // The three leading terms tell most polynomials apart at once.
    if second.is_zero() || first * third * (2 * n) != second.pow(2) * (n - 1) {
        return None;
    }
    let (center, depressed) = depressed(poly);
    (depressed.to_poly(0).term_count() == 2).then_some(center)
}
