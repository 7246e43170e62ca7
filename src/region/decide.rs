//! Whether a region has a point.
//!
//! Linear conditions go to the simplex method. Others are first made as small as possible, by substituting
//! equations, factoring and Fourier-Motzkin elimination, and only what remains is decomposed cylindrically.

use std::cmp::Ordering;

use num_traits::Zero;

use super::atoms::Function;
use super::tower::Tower;
use super::{Point, Region, SIGNS, Space, product, with_sign, zero_of};
use crate::algebra::{self, Condition, Monomial, Poly, RatFn, Real, Relation, Var};
use crate::limits::Stop;
use crate::num::{self, Rational};
use crate::polytope::Program;
use crate::sort::Sort;

type Found = Result<Option<Point>, Stop>;

/// A bound on one variable: `slope * var + constant` is positive, or at least zero.
#[derive(Clone)]
struct Side {
    slope: Poly,
    constant: Poly,
    strict: bool,
}

#[derive(Clone)]
struct Sides {
    lower: Vec<Side>,
    upper: Vec<Side>,
    rest: Region,
}

impl Space {
    /// A point of the region and the context, if there is one.
    pub fn find(&self, region: &Region) -> Found {
        if region.is_contradictory() || self.context().is_contradictory() {
            return Ok(None);
        }
        let conditions: Vec<&Condition> = region.conditions().iter().chain(self.context().conditions()).collect();
        if conditions.iter().all(|condition| self.is_flat(&condition.poly)) {
            let Some(values) = self.linear_point(&conditions)? else { return Ok(None) };
            let point = placed(self.origin(), values);
            if conditions.iter().all(|c| c.relation != Relation::Ne || self.holds_at(c, &point)) {
                return Ok(Some(point));
            }
        }
        let region = region.intersect(self.context());
        self.remembered(&region, || {
            let mut point = self.define_atoms(region.clone(), self.variable_count(), false)?;
            if point.is_some() && !self.decides(&region) {
                // A point that fits the stand-ins passes the tests that are later made of it.
                point = self.define_atoms(region.clone(), self.variable_count(), true)?.or(point);
            }
            Ok(point.map(|point| point[..self.names().len()].to_vec()))
        })
    }

    pub fn is_empty(&self, region: &Region) -> Result<bool, Stop> {
        Ok(self.find(region)?.is_none())
    }

    pub fn implies(&self, region: &Region, condition: &Condition) -> Result<bool, Stop> {
        self.is_empty(&region.and(&condition.negate()))
    }

    /// A quick test that is false only of empty regions.
    pub fn may_have_point(&self, region: &Region) -> Result<bool, Stop> {
        self.is_linearly_feasible(&region.intersect(self.context()))
    }

    /// A point of the region that is easy to check by hand, with small positive whole numbers where possible.
    /// `None` if there is none, or if none can be confirmed.
    pub fn simple_point(&self, region: &Region) -> Found {
        let is_whole =
            |point: &Point| self.whole.is_none_or(|var| point[var].as_rational().is_some_and(|n| n.is_integer()));
        match self.simple_guess(region)?.filter(is_whole) {
            Some(near) if !self.decides(region) => self.confirmed(region, &near),
            point => Ok(point),
        }
    }

    fn simple_guess(&self, region: &Region) -> Found {
        let Some(mut point) = self.find(region)? else { return Ok(None) };
        let mut region = region.clone();
        for var in 0..self.symbol_count() {
            let roomy = region.and(&positive(Poly::var(var) - Poly::one(), false));
            region = if self.is_empty(&roomy)? { region } else { roomy };
        }
        for var in 0..self.names().len() {
            let near = num::integer(point[var].floor());
            // The first symbol is often assumed to exceed the others, so a large value lets them be whole numbers too.
            let first = (var == 0 && self.symbol_count() > 1).then_some(12);
            let whole = first.into_iter().chain(1..=12).chain([0]).map(num::integer);
            let fractions = [(1, 2), (1, 4), (3, 4), (1, 3), (2, 3)].map(|(top, bottom)| num::ratio(top, bottom));
            for value in whole.chain(fractions).chain([&near + num::integer(1), near]) {
                let fixed = region.and(&Condition::new(Poly::var(var) - Poly::from(value), Relation::Eq));
                if let Some(simpler) = self.find(&fixed)? {
                    point = simpler;
                    region = fixed;
                    break;
                }
            }
        }
        Ok(Some(point))
    }

    /// Adds what is known of each atom before `end`, and searches.
    fn define_atoms(&self, region: Region, end: Var, is_pinned: bool) -> Found {
        let atoms = (self.names().len()..end).rev().filter(|&var| region.mentions(var));
        let Some((var, atom)) = atoms.filter_map(|var| Some((var, self.atom(var)?))).find(|it| it.1.value.is_none())
        else {
            return self.avoid_zeros(&region);
        };
        let Function::Sqrt(radicand) = &atom.function else {
            return self.define_atoms(region.intersect(&self.facts(var, &atom, is_pinned)), var, is_pinned);
        };
        let real = region.intersect(&definition(var, radicand));
        if let Some(point) = self.define_atoms(real, var, is_pinned)? {
            return Ok(Some(point));
        }
        let negative = Condition::new(radicand.clone(), Relation::Lt);
        self.define_atoms(region.substitute(var, &RatFn::zero()).and(&negative), var, is_pinned)
    }

    /// The region with conditions that define each of its exact atoms, where their radicands are not negative.
    pub fn with_definitions(&self, region: &Region) -> Result<Region, Stop> {
        self.define(region, |_| true)
    }

    fn define(&self, region: &Region, is_wanted: impl Fn(Var) -> bool) -> Result<Region, Stop> {
        let mut region = region.clone();
        for var in (self.names().len()..self.variable_count()).rev() {
            match self.function(var).filter(|_| region.mentions(var) && is_wanted(var)) {
                Some(Function::Sqrt(radicand)) => region = region.intersect(&definition(var, &radicand)),
                Some(Function::Number(number)) => {
                    number.definition(var, self.budget())?.iter().for_each(|it| region.add(it))
                }
                _ => {}
            }
        }
        Ok(region)
    }

    /// Splits on a `!=` condition only once a point found without it breaks it.
    fn avoid_zeros(&self, region: &Region) -> Found {
        let Some(point) = self.search(&region.filter(|c| c.relation != Relation::Ne))? else { return Ok(None) };
        let unequal = region.filter(|c| c.relation == Relation::Ne);
        let Some(place) = self.first_broken(unequal.conditions(), &point)? else { return Ok(Some(point)) };
        let broken = &unequal.conditions()[place];
        first([Ordering::Greater, Ordering::Less], |sign| self.avoid_zeros(&region.and(&with_sign(&broken.poly, sign))))
    }

    /// The point has a value for every variable, and the region has no `!=` condition.
    fn search(&self, region: &Region) -> Found {
        self.budget().spend(50 + 20 * region.conditions().len() as u64)?;
        let mut point = self.origin();
        point.extend((point.len()..self.variable_count()).map(|var| self.fixed(var).unwrap_or_else(|| 0.into())));
        let is_settled = |condition: &Condition| self.unknowns_in(&condition.poly).is_empty();
        if !self.contains(&region.filter(is_settled), &point) {
            return Ok(None);
        }
        let region = region.filter(|condition| !is_settled(condition));
        if let Some((poly, var)) = self.pivots(&region).find(|(poly, var)| poly.leading_in(*var).is_constant()) {
            return self.substitute(&region, poly, var);
        }
        let is_linear = |poly: &Poly| poly.total_degree() == 1 && self.unknowns_in(poly) == poly.variables();
        if region.conditions().iter().all(|condition| is_linear(&condition.poly)) {
            let values = self.linear_point(&region.conditions().iter().collect::<Vec<_>>())?;
            return Ok(values.map(|values| placed(point, values)));
        }
        if !self.is_linearly_feasible(&region)? {
            return Ok(None);
        }
        self.search_nonlinear(&region, point)
    }

    fn search_nonlinear(&self, region: &Region, point: Point) -> Found {
        let unknowns: Vec<Var> =
            (0..point.len()).filter(|&var| region.mentions(var) && self.fixed(var).is_none()).collect();
        let is_linear = |var: Var| region.conditions().iter().all(|c| c.poly.degree_in(var) < 2);
        // Solving an equation for a root would hide that the roots are functions of one unknown.
        let (named, atoms) = unknowns.split_at(unknowns.partition_point(|&var| var < self.names().len()));
        let mut next = None;
        if !atoms.is_empty() && atoms.iter().all(|&var| self.radicand(var).is_some()) {
            match *named {
                [_] => {
                    let defined = self.define(region, |var| self.fixed(var).is_some())?;
                    let used: Vec<Var> = (0..point.len()).filter(|&var| defined.mentions(var)).collect();
                    if let Some(tower) = Tower::of(self, &defined, &used) {
                        return tower.search(point);
                    }
                }
                [_, last] if is_linear(last) && !region.equalities().any(|poly| poly.contains(last)) => {
                    next = Some(last)
                }
                _ => {}
            }
        }
        for condition in region.conditions() {
            let factors = self.factors(&condition.poly)?;
            if !matches!(*factors, [(_, 1)]) {
                return self.split(region.without(&condition.poly), &factors, Ordering::Greater, condition.relation);
            }
        }
        let slope_size = |&(poly, var): &(&Poly, Var)| (!self.is_action(var), poly.leading_in(var).term_count());
        if let Some((poly, var)) = self.pivots(region).min_by_key(slope_size).filter(|_| next.is_none()) {
            return self.pivot(region, poly, var);
        }
        let linear = unknowns.iter().copied().filter(|&var| is_linear(var));
        if let Some(var) = next.or_else(|| linear.min_by_key(|&var| elimination_cost(region, var))) {
            let bounds: Vec<_> = region.conditions().iter().filter(|c| c.poly.contains(var)).collect();
            let rest = region.filter(|condition| !condition.poly.contains(var));
            return self.eliminate(var, &bounds, Sides { lower: Vec::new(), upper: Vec::new(), rest });
        }
        match common_direction(region, &unknowns) {
            Some((var, shifted)) => {
                let point = self.search(&region.substitute(var, &shifted))?;
                point.map_or(Ok(None), |point| self.assign(point, var, &shifted))
            }
            None => self.decompose(region, point),
        }
    }

    /// The equations with each variable in which they are linear.
    fn pivots<'a>(&'a self, region: &'a Region) -> impl Iterator<Item = (&'a Poly, Var)> {
        region.equalities().flat_map(|poly| {
            self.unknowns_in(poly).into_iter().rev().filter(|&var| poly.degree_in(var) == 1).map(move |var| (poly, var))
        })
    }

    fn substitute(&self, region: &Region, equation: &Poly, var: Var) -> Found {
        let Some(value) = zero_of(equation, var) else { return Ok(None) };
        let slope = Condition::new(equation.leading_in(var), Relation::Ne);
        let point = self.avoid_zeros(&region.without(equation).substitute(var, &value).and(&slope))?;
        point.map_or(Ok(None), |point| self.assign(point, var, &value))
    }

    fn assign(&self, mut point: Point, var: Var, value: &RatFn) -> Found {
        let Some(value) = self.quotient(value.numer(), value.denom(), &point)? else { return Ok(None) };
        point[var] = value;
        Ok(Some(point))
    }

    fn quotient(&self, top: &Poly, bottom: &Poly, point: &[Real]) -> Result<Option<Real>, Stop> {
        let at = |poly| self.value_within(poly, point, self.budget());
        Ok(at(top)?.checked_div(&at(bottom)?))
    }

    /// Solves an equation whose slope in `var` may vanish.
    fn pivot(&self, region: &Region, equation: &Poly, var: Var) -> Found {
        if let Some(point) = self.substitute(region, equation, var)? {
            return Ok(Some(point));
        }
        let vanishing = equation.coefficients_in(var).into_iter().map(|poly| Condition::new(poly, Relation::Eq));
        self.search(&region.without(equation).intersect(&vanishing.collect()))
    }

    /// Tries each choice of signs for the factors whose product, times `sign`, satisfies the relation.
    fn split(&self, region: Region, factors: &[(Poly, u32)], sign: Ordering, relation: Relation) -> Found {
        let Some(((factor, power), others)) = factors.split_first().filter(|_| sign.is_ne()) else {
            return if relation.holds(sign) { self.search(&region) } else { Ok(None) };
        };
        if others.is_empty() && power % 2 == 1 {
            let relation = if sign.is_lt() { relation.flip() } else { relation };
            return self.search(&region.and(&Condition::new(factor.clone(), relation)));
        }
        first(SIGNS, |own| {
            let region = region.and(&with_sign(factor, own));
            let sign = product(sign, if power % 2 == 0 { product(own, own) } else { own });
            if self.is_linearly_feasible(&region)? { self.split(region, others, sign, relation) } else { Ok(None) }
        })
    }

    /// Fourier-Motzkin elimination, by cases of the signs of the slopes.
    fn eliminate(&self, var: Var, bounds: &[&Condition], sides: Sides) -> Found {
        let Some((Condition { poly, relation }, others)) = bounds.split_first() else {
            return self.combine(var, sides);
        };
        let poly = if relation.holds(Ordering::Less) { -poly } else { poly.clone() };
        let slope = poly.leading_in(var);
        let strict = relation.is_strict();
        let side = Side { constant: poly.substitute(var, &Poly::zero()), slope, strict };
        first(SIGNS, |sign| {
            let rest = sides.rest.and(&with_sign(&side.slope, sign));
            if rest.is_contradictory() || (rest != sides.rest && !self.is_linearly_feasible(&rest)?) {
                return Ok(None);
            }
            let mut sides = Sides { rest, ..sides.clone() };
            match sign {
                Ordering::Greater => sides.lower.push(side.clone()),
                Ordering::Less => sides.upper.push(side.clone()),
                Ordering::Equal => sides.rest.add(&positive(side.constant.clone(), strict)),
            }
            self.eliminate(var, others, sides)
        })
    }

    fn combine(&self, var: Var, Sides { lower, upper, mut rest }: Sides) -> Found {
        for low in &lower {
            for high in &upper {
                self.budget().spend(2 * low.constant.product_cost(&high.constant))?;
                let gap = &low.slope * &high.constant - &high.slope * &low.constant;
                rest.add(&positive(gap, low.strict || high.strict));
            }
        }
        let Some(mut point) = self.search(&rest)? else { return Ok(None) };
        let ends = |sides: &[Side]| -> Result<Vec<Option<Real>>, Stop> {
            sides.iter().map(|side| self.quotient(&-&side.constant, &side.slope, &point)).collect()
        };
        point[var] = between(ends(&lower)?.into_iter().flatten().max(), ends(&upper)?.into_iter().flatten().min());
        Ok(Some(point))
    }

    fn decompose(&self, region: &Region, mut point: Point) -> Found {
        let region = self.define(region, |var| self.fixed(var).is_some())?;
        let mut used: Vec<Var> = (0..point.len()).filter(|&var| region.mentions(var)).collect();
        if let Some(tower) = Tower::of(self, &region, &used) {
            return tower.search(point);
        }
        used.order_by_key(|&var| self.fixed(var).is_none());
        let place = |var| used.iter().position(|&other| other == var).unwrap_or(0);
        let packed: Vec<_> =
            region.conditions().iter().map(|c| Condition::new(c.poly.rename(place), c.relation)).collect();
        let Some(values) = algebra::find_point(&packed, used.len(), self.budget())? else { return Ok(None) };
        used.into_iter().zip(values).for_each(|(var, value)| point[var] = value);
        Ok(Some(point))
    }

    /// Whether the region has a point when each product of variables counts as a variable of its own.
    fn is_linearly_feasible(&self, region: &Region) -> Result<bool, Stop> {
        if region.is_contradictory() {
            return Ok(false);
        }
        let mut conditions = Vec::new();
        for var in (self.names().len()..self.variable_count()).filter(|&var| region.mentions(var)) {
            if matches!(self.function(var), Some(Function::Log(_))) {
                continue;
            }
            let unit = num::ratio(1, 1 << 16);
            let low = self.fixed(var).map(|value| num::integer(value.floor_scaled(16)) * &unit);
            conditions.extend(low.iter().map(|low| positive(Poly::from(low + &unit) - Poly::var(var), true)));
            conditions.push(positive(Poly::var(var) - Poly::from(low.unwrap_or_else(Rational::zero)), false));
        }
        Ok(self.linear_point(&region.conditions().iter().chain(&conditions).collect::<Vec<_>>())?.is_some())
    }

    /// A value for each monomial that satisfies the conditions.
    fn linear_point<'a>(&self, conditions: &[&'a Condition]) -> Result<Option<Vec<(&'a Monomial, Rational)>>, Stop> {
        let terms = conditions.iter().flat_map(|condition| condition.poly.terms());
        let mut columns: Vec<&Monomial> = terms.map(|(monomial, _)| monomial).filter(|m| !m.is_empty()).collect();
        columns.order();
        columns.dedup();
        self.budget().spend(10 * (columns.len() * conditions.len()) as u64)?;
        let mut program = Program::free(columns.len());
        for Condition { poly, relation } in conditions {
            let mut row = vec![Rational::zero(); columns.len()];
            for (monomial, coefficient) in poly.terms() {
                if let Ok(column) = columns.binary_search(&monomial) {
                    row[column] = coefficient.clone();
                }
            }
            let Some(comparison) = relation.comparison() else { continue };
            program.constrain(&row, comparison, &-poly.constant_term());
        }
        let values = program.feasible_point(self.budget())?;
        Ok(values.map(|values| columns.into_iter().zip(values).collect()))
    }
}

/// The point with the values of some variables, each given as a monomial, put in.
fn placed(mut point: Point, values: Vec<(&Monomial, Rational)>) -> Point {
    values.into_iter().for_each(|(monomial, value)| point[monomial.len() - 1] = value.into());
    point
}

fn first<T>(choices: impl IntoIterator<Item = T>, search: impl FnMut(T) -> Found) -> Found {
    choices.into_iter().map(search).find_map(Result::transpose).transpose()
}

fn positive(poly: Poly, strict: bool) -> Condition {
    Condition::new(poly, if strict { Relation::Gt } else { Relation::Ge })
}

fn definition(root: Var, radicand: &Poly) -> Region {
    [Condition::new(Poly::var(root).pow(2) - radicand, Relation::Eq), positive(Poly::var(root), false)]
        .into_iter()
        .collect()
}

/// Prefers variables whose slopes are simple, then those that leave the fewest conditions behind.
fn elimination_cost(region: &Region, var: Var) -> (usize, usize) {
    let mut complexity = 0;
    let mut counts = [0, 0];
    for Condition { poly, relation } in region.conditions().iter().filter(|c| c.poly.contains(var)) {
        let slope = poly.leading_in(var);
        complexity = complexity.max(slope.total_degree() * slope.term_count());
        counts[usize::from((slope.leading_coefficient() > Rational::zero()) == relation.holds(Ordering::Less))] += 1;
    }
    (complexity, counts[0] * counts[1])
}

/// A substitution that clears another variable from every nonlinear condition, as when they depend on a sum.
fn common_direction(region: &Region, unknowns: &[Var]) -> Option<(Var, RatFn)> {
    let curved = |var| region.conditions().iter().map(|c| &c.poly).filter(move |poly| poly.degree_in(var) > 1);
    let pairs = unknowns.iter().enumerate().flat_map(|(k, &x)| unknowns[..k].iter().map(move |&y| (x, y)));
    pairs.into_iter().find_map(|(x, y)| {
        let sample = curved(y).next().filter(|poly| poly.contains(x))?;
        let ratio = sample.derivative(y).content() / sample.derivative(x).content();
        let is_level = |poly: &Poly| poly.derivative(y) == poly.derivative(x).scale(&ratio);
        curved(x).chain(curved(y)).all(is_level).then(|| (x, (Poly::var(x) - Poly::var(y).scale(&ratio)).into()))
    })
}

/// A simple number strictly between the bounds, or the bound if they meet.
fn between(low: Option<Real>, high: Option<Real>) -> Real {
    match low {
        Some(low) if high.as_ref() == Some(&low) => low,
        _ => algebra::simplest_between(low.as_ref(), high.as_ref()).into(),
    }
}
