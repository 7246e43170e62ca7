//! Regions in one unknown and square roots of formulas in it.
//!
//! A cylindrical decomposition would compute in fields that double in degree with each root. Here every sign comes
//! from polynomials in the one unknown, since `a + b*sqrt(r)` has its sign from those of `a`, `b` and `a^2 - b^2*r`.

use std::cmp::Ordering;

use super::{Point, Region, Space, product};
use crate::algebra::{Condition, Poly, Real, Relation, Var, simplest_between};
use crate::limits::Stop;
use crate::sort::Sort;

pub(super) struct Tower<'a> {
    space: &'a Space,
    unknown: Var,
    /// Each root with its radicand, which has only the unknown and earlier roots.
    roots: Vec<(Var, Poly)>,
    /// That no radicand is negative, and then the rest of the region.
    conditions: Vec<Condition>,
}

impl<'a> Tower<'a> {
    /// `None` unless the region defines all but one of its variables as square roots.
    pub fn of(space: &'a Space, region: &Region, variables: &[Var]) -> Option<Tower<'a>> {
        let mut rest = region.clone();
        let mut roots = Vec::new();
        let mut unknowns = Vec::new();
        for &var in variables {
            match radicand_in(&rest, var).filter(|_| var >= space.names().len()) {
                Some((equation, radicand)) => {
                    rest = rest.without(&equation);
                    roots.push((var, radicand));
                }
                None => unknowns.push(var),
            }
        }
        let [unknown] = unknowns[..] else { return None };
        roots.order_by_key(|(var, _)| *var);
        let mut others = rest.conditions().to_vec();
        others.order_by_key(|condition| (condition.poly.variables().len(), condition.poly.total_degree()));
        let real = roots.iter().map(|(_, radicand)| Condition::new(radicand.clone(), Relation::Ge));
        let conditions = real.chain(others).collect();
        (!roots.is_empty()).then_some(Tower { space, unknown, roots, conditions })
    }

    /// Gives the unknown and the roots their values in `point`, if the region has one.
    pub fn search(&self, mut point: Point) -> Result<Option<Point>, Stop> {
        let mut borders: Vec<Poly> = Vec::new();
        let mut cuts: Vec<Real> = Vec::new();
        let mut candidate = Real::from(0);
        let all: Vec<&Condition> = self.conditions.iter().collect();
        // Besides those on the radicands, only the conditions that some candidate has broken need their zeros found.
        let mut heeded = all[..self.roots.len()].to_vec();
        while let Some(broken) = self.first_broken(&all, &candidate)? {
            heeded.push(broken);
            let known = borders.len();
            for poly in self.roots.iter().map(|(_, radicand)| radicand).chain([&broken.poly]) {
                self.add_borders(poly, &mut borders)?;
            }
            for border in &borders[known..] {
                let coefficients = border.coefficients_in(self.unknown);
                let coefficients: Vec<_> = coefficients.iter().map(Poly::constant_term).collect();
                cuts.extend(Real::roots(&coefficients, self.space.budget())?);
            }
            cuts.order();
            let Some(next) = self.sample(&cuts, &heeded)? else { return Ok(None) };
            candidate = next;
        }
        point[self.unknown] = candidate;
        for (var, radicand) in &self.roots {
            point[*var] = radicand.at(&point, self.space.budget())?.sqrt().unwrap_or_else(|| 0.into());
        }
        Ok(Some(point))
    }

    /// A value that meets the conditions, whose signs change only at the cuts. Rational ones come first.
    fn sample(&self, cuts: &[Real], conditions: &[&Condition]) -> Result<Option<Real>, Stop> {
        let between = (0..=cuts.len()).map(|place| simplest_between(cuts[..place].last(), cuts.get(place)).into());
        let mut samples: Vec<Real> = between.chain(cuts.iter().cloned()).collect();
        samples.order_by_key(|sample| sample.as_rational().is_none());
        for sample in samples {
            if self.first_broken(conditions, &sample)?.is_none() {
                return Ok(Some(sample));
            }
        }
        Ok(None)
    }

    fn first_broken<'c>(&self, conditions: &[&'c Condition], value: &Real) -> Result<Option<&'c Condition>, Stop> {
        for &condition in conditions {
            if !condition.relation.holds(self.sign(&condition.poly, value)?) {
                return Ok(Some(condition));
            }
        }
        Ok(None)
    }

    fn sign(&self, poly: &Poly, value: &Real) -> Result<Ordering, Stop> {
        match self.split(poly)? {
            Some(surd) => surd.sign(&|part| self.sign(part, value)),
            None => poly.sign_at(&vec![value.clone(); self.unknown + 1], self.space.budget()),
        }
    }

    /// Adds irreducible polynomials in the unknown between whose zeros, and those of the radicands, the sign stays the
    /// same. Returns whether `poly` can vanish only at those zeros.
    fn add_borders(&self, poly: &Poly, borders: &mut Vec<Poly>) -> Result<bool, Stop> {
        let Some(surd) = self.split(poly)? else {
            for (factor, _) in self.space.factors(poly)?.iter() {
                if !borders.contains(factor) {
                    borders.push(factor.clone());
                }
            }
            return Ok(!poly.is_zero());
        };
        let is_isolated = self.add_borders(&surd.norm(), borders)?;
        if !is_isolated {
            self.add_borders(&surd.a, borders)?;
            self.add_borders(&surd.b, borders)?;
        }
        Ok(is_isolated)
    }

    /// A polynomial in terms of its last root, if it has one.
    fn split(&self, poly: &Poly) -> Result<Option<Surd<'_>>, Stop> {
        let Some((root, radicand)) = self.roots.iter().rfind(|(root, _)| poly.contains(*root)) else { return Ok(None) };
        self.space.budget().spend(2 * poly.product_cost(poly))?;
        Ok(Some(Surd::new(poly, *root, radicand)))
    }
}

/// A polynomial as `a + b*sqrt(radicand)`.
pub(super) struct Surd<'a> {
    a: Poly,
    b: Poly,
    radicand: &'a Poly,
}

impl<'a> Surd<'a> {
    pub fn new(poly: &Poly, root: Var, radicand: &'a Poly) -> Surd<'a> {
        let mut parts = [Poly::zero(), Poly::zero()];
        for (coefficient, power) in poly.coefficients_in(root).into_iter().zip(0u32..) {
            let part = &mut parts[power as usize % 2];
            *part = &*part + &(coefficient * radicand.pow(power / 2));
        }
        let [a, b] = parts;
        Surd { a, b, radicand }
    }

    fn norm(&self) -> Poly {
        self.a.pow(2) - self.b.pow(2) * self.radicand.clone()
    }

    /// The sign at a point where the radicand is not negative, from those of polynomials without the root.
    pub fn sign(&self, sign_of: &dyn Fn(&Poly) -> Result<Ordering, Stop>) -> Result<Ordering, Stop> {
        let first = sign_of(&self.a)?;
        let second = product(sign_of(&self.b)?, sign_of(self.radicand)?.max(Ordering::Equal));
        if product(first, second).is_ge() {
            return Ok(first.then(second));
        }
        Ok(product(first, sign_of(&self.norm())?))
    }
}

/// An equation that makes `var` the square root of a formula in earlier variables, and that formula.
fn radicand_in(region: &Region, var: Var) -> Option<(Poly, Poly)> {
    region.states(&Condition::new(Poly::var(var), Relation::Ge)).filter(|&truth| truth)?;
    region.equalities().find_map(|equation| {
        let [constant, slope, leading] = <[Poly; 3]>::try_from(equation.coefficients_in(var)).ok()?;
        let is_definition = slope.is_zero() && constant.variables().iter().all(|&other| other < var);
        let leading = leading.as_constant().filter(|_| is_definition)?;
        Some((equation.clone(), constant.scale(&-leading.recip())))
    })
}

#[test]
fn agrees_with_a_cylindrical_decomposition() {
    let mut rng = fastrand::Rng::with_seed(20);
    let budget = crate::limits::Budget::default();
    let space = Space::new(&["a".into()], &[], &budget);
    let mut counts = [0, 0];
    for _ in 0..60 {
        let mut combination = |terms: &[Poly]| {
            terms.iter().fold(Poly::zero(), |sum, term| sum + term.scale(&crate::num::integer(rng.i32(-2..3))))
        };
        let [one, a, r, s] = [Poly::one(), Poly::var(0), Poly::var(1), Poly::var(2)];
        let radicands =
            [combination(&[one.clone(), a.clone(), a.pow(2)]), combination(&[one.clone(), a.clone(), r.clone()])];
        let mut region = Region::default();
        for (root, radicand) in [&r, &s].into_iter().zip(radicands) {
            region.add(&Condition::new(root.pow(2) - radicand, Relation::Eq));
            region.add(&Condition::new(root.clone(), Relation::Ge));
        }
        let polys = [0, 1].map(|_| combination(&[one.clone(), a.clone(), r.clone(), s.clone()]));
        for poly in polys {
            region.add(&Condition::new(poly, [Relation::Gt, Relation::Le, Relation::Eq][rng.usize(0..3)]));
        }
        let Some(tower) = Tower::of(&space, &region, &[0, 1, 2]).filter(|_| !region.is_contradictory()) else {
            continue;
        };
        let found = tower.search(vec![0.into(); 3]).unwrap();
        let expected = crate::algebra::find_point(region.conditions(), 3, &budget).unwrap();
        assert_eq!(found.is_some(), expected.is_some(), "{region:?}");
        assert!(found.iter().all(|point| crate::algebra::all_hold(region.conditions(), point, &budget).unwrap()));
        counts[usize::from(found.is_some())] += 1;
    }
    assert!(counts.iter().all(|&count| count > 5), "{counts:?}");
}
