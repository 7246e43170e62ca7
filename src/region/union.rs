//! Unions of regions: comparing them, and merging neighbours.
//!
//! Merging works as in two-level logic minimisation. Each region grows, by losing conditions, for as long as it
//! stays inside the union; whatever it has swallowed by then is dropped.

use std::cmp::{Ordering, Reverse};

use super::tidy::complexity;
use super::{Case, Point, Region, Space, compare};
use crate::algebra::{Condition, Poly, RatFn, Relation};
use crate::limits::{Budget, Stop};
use crate::sort::Sort;

/// Merging only changes how an answer reads, so it is given up after this much work.
const MERGE_WORK: u64 = 5 * Budget::SECOND;

/// Growing a curved region past its neighbours can raise far harder questions than solving did, so each gets this much.
const CURVED_WORK: u64 = Budget::SECOND / 10;

/// After this many regions have used that up, the rest stay as they are.
const MAX_SETBACKS: usize = 3;

/// Where the first value can stand for the second, if anywhere.
type Agreement<'a> = &'a dyn Fn(usize, usize) -> Option<Region>;

impl Space {
    /// A non-empty part of `region` that meets none of the others, if they do not cover it.
    pub fn outside(&self, region: &Region, others: &[Region]) -> Result<Option<Region>, Stop> {
        if !others.iter().chain([region]).all(|region| self.decides(region)) {
            return Ok(self.subtract(region, others)?.into_iter().next());
        }
        let Some(point) = self.point_outside(region, &others.iter().collect::<Vec<_>>())? else { return Ok(None) };
        let broken = others.iter().filter_map(|other| other.conditions().iter().find(|c| !self.holds_at(c, &point)));
        Ok(Some(region.intersect(&broken.map(Condition::negate).collect())))
    }

    pub fn covers(&self, others: &[Region], region: &Region) -> Result<bool, Stop> {
        Ok(self.point_outside(region, &others.iter().collect::<Vec<_>>())?.is_none())
    }

    /// A non-empty region inside the first union and outside the second, unless the second contains the first.
    pub fn excess(&self, union: &[Region], others: &[Region]) -> Result<Option<Region>, Stop> {
        union.iter().map(|region| self.outside(region, others)).find_map(Result::transpose).transpose()
    }

    /// What is left of `region` without the others, as disjoint non-empty regions.
    pub fn subtract(&self, region: &Region, others: &[Region]) -> Result<Vec<Region>, Stop> {
        self.select(region, |path| {
            for other in others.iter().filter(|other| !other.is_contradictory()) {
                if path.satisfies_all(other.conditions())? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    /// A point of `region` that lies in none of the others.
    fn point_outside(&self, region: &Region, others: &[&Region]) -> Result<Option<Point>, Stop> {
        let Some(point) = self.find(region)? else { return Ok(None) };
        self.budget().spend(50 * others.len() as u64)?;
        let mut holder = 0;
        loop {
            let Some(other) = others.get(holder) else { return Ok(Some(point)) };
            if !other.is_contradictory() && self.first_broken(other.conditions(), &point)?.is_none() {
                break;
            }
            holder += 1;
        }
        let remaining = [&others[..holder], &others[holder + 1..]].concat();
        let mut inside = region.clone();
        for condition in others[holder].conditions() {
            if inside.states(condition) != Some(true) {
                if let Some(point) = self.point_outside(&inside.and(&condition.negate()), &remaining)? {
                    return Ok(Some(point));
                }
                inside.add(condition);
            }
        }
        Ok(None)
    }

    /// The same union as few tidy regions. They may overlap, but not at the border of two regimes.
    pub fn simplify(&self, regions: Vec<Region>) -> Result<Vec<Region>, Stop> {
        let cases = regions.into_iter().map(|region| Case { region, value: 0 }).collect();
        let merged = self.merge_with(cases, &|_, _| Some(Region::default()), false)?;
        Ok(merged.into_iter().map(|case| case.region).collect())
    }

    /// The same function in few cases, which overlap only where they agree. `agreement(a, b)` is where the value `a`
    /// can stand for `b`, if anywhere. A border goes to the earlier case.
    pub fn merge<T: Clone>(
        &self,
        cases: Vec<Case<T>>,
        agreement: impl Fn(&T, &T) -> Option<Region>,
    ) -> Result<Vec<Case<T>>, Stop> {
        let (regions, values): (Vec<Region>, Vec<T>) = cases.into_iter().map(|case| (case.region, case.value)).unzip();
        let places = regions.into_iter().zip(0..).map(|(region, value)| Case { region, value }).collect();
        let merged = self.merge_with(places, &|a, b| agreement(&values[a], &values[b]), true)?;
        Ok(merged.into_iter().map(|case| Case { region: case.region, value: values[case.value].clone() }).collect())
    }

    /// [`Space::merge`] for a function given by formulas.
    pub fn merge_formulas(&self, cases: Vec<Case<RatFn>>) -> Result<Vec<Case<RatFn>>, Stop> {
        self.merge(cases, |a, b| Some(Space::agreement([(a, b)])))
    }

    /// Where the first formula of each pair is defined and equals the second.
    pub fn agreement<'a>(pairs: impl IntoIterator<Item = (&'a RatFn, &'a RatFn)>) -> Region {
        let conditions =
            |(a, b): (&RatFn, &RatFn)| [compare(a, Relation::Eq, b), Condition::new(a.denom().clone(), Relation::Ne)];
        pairs.into_iter().filter(|(a, b)| a != b).flat_map(conditions).collect()
    }

    /// Each case's value is the place of what it stands for, so that this is compiled only once.
    fn merge_with(
        &self,
        cases: Vec<Case<usize>>,
        agreement: Agreement,
        every_border: bool,
    ) -> Result<Vec<Case<usize>>, Stop> {
        let mut seeds = Vec::new();
        for case in &cases {
            seeds.extend(self.tidy(&case.region)?.into_iter().map(|region| Case { region, value: case.value }));
        }
        if seeds.len() < 2 {
            return Ok(seeds);
        }
        // The largest regions go first, and of those an interior solution goes before a corner.
        seeds.order_by_key(|Case { region, .. }| {
            (region.equalities().count(), Reverse(region.equalities().map(|poly| poly.term_count()).sum::<usize>()))
        });
        let limited = self.with_budget(&self.budget().with_quota(MERGE_WORK));
        match limited.grow_all(&seeds, agreement).and_then(|grown| limited.trim(grown, every_border)) {
            Err(Stop::Quota) => self.budget().spend(0).map(|()| seeds),
            merged => merged,
        }
    }

    fn grow_all(&self, seeds: &[Case<usize>], agreement: Agreement) -> Result<Vec<Case<usize>>, Stop> {
        let is_flat = seeds.iter().flat_map(|seed| seed.region.conditions()).all(|c| self.is_flat(&c.poly));
        let mut grown: Vec<Case<usize>> = Vec::new();
        let mut setbacks = 0;
        for seed in seeds {
            if self.point_outside(&seed.region, &grown.iter().map(|case| &case.region).collect::<Vec<_>>())?.is_none() {
                continue;
            }
            if setbacks == MAX_SETBACKS {
                grown.push(seed.clone());
                continue;
            }
            let mut allowed = Vec::new();
            for other in grown.iter().chain(seeds) {
                let Some(agreed) = agreement(seed.value, other.value) else { continue };
                if agreed.is_everything() || !self.is_empty(&other.region.intersect(&agreed))? {
                    allowed.push((&other.region, other.region.intersect(&agreed)));
                }
            }
            let brief = self.with_budget(&self.budget().with_quota(if is_flat { MERGE_WORK } else { CURVED_WORK }));
            let parts = match brief.grow(&seed.region, &allowed).and_then(|region| brief.tidy(&region)) {
                Err(Stop::Quota) => {
                    self.budget().spend(0)?;
                    setbacks += 1;
                    vec![seed.region.clone()]
                }
                parts => parts?,
            };
            grown.extend(parts.into_iter().map(|region| Case { region, value: seed.value }));
        }
        for index in (0..grown.len()).rev() {
            let others = grown.iter().enumerate().filter(|&(other, _)| other != index).map(|(_, case)| &case.region);
            if self.point_outside(&grown[index].region, &others.collect::<Vec<_>>())?.is_none() {
                grown.remove(index);
            }
        }
        Ok(grown)
    }

    /// A large region around `seed` inside the allowed parts, each of which comes with the region it is part of.
    fn grow(&self, seed: &Region, allowed: &[(&Region, Region)]) -> Result<Region, Stop> {
        let union: Vec<&Region> = allowed.iter().map(|(_, part)| part).collect();
        let mut region = self.walls(seed, allowed.iter().map(|&(whole, _)| whole))?;
        let mut open: Vec<Condition> = region.conditions().to_vec();
        open.retain(|condition| condition.relation != Relation::Eq);
        open.order_by_key(|condition| Reverse(complexity(condition)));
        // A condition that the others imply is kept for now: once they are dropped, it may be the needed bound.
        let mut index = 0;
        while let Some(condition) = open.get(index).cloned() {
            let rest = region.without(&condition.poly);
            let beyond = rest.and(&condition.negate());
            if self.is_empty(&beyond)? {
                index += 1;
                continue;
            }
            open.remove(index);
            let border = rest.and(&Condition::new(condition.poly.clone(), Relation::Eq));
            let closed = Relation::allowing(|sign| sign.is_eq() || condition.relation.holds(sign));
            let opposite = rest.and(&Condition::new(condition.poly.clone(), condition.relation.flip()));
            let weaker = if self.point_outside(&beyond, &union)?.is_none() {
                None
            } else if matches!(condition.relation, Relation::Lt | Relation::Gt)
                && self.point_outside(&border, &union)?.is_none()
            {
                closed
            } else if matches!(condition.relation, Relation::Lt | Relation::Gt)
                && !self.has_actions(&condition.poly)
                && self.point_outside(&opposite, &union)?.is_none()
            {
                Some(Relation::Ne)
            } else {
                continue;
            };
            region = weaker.map_or(rest.clone(), |relation| rest.and(&Condition::new(condition.poly, relation)));
            index = 0;
        }
        self.drop_implied(region)
    }

    /// The seed with every condition of the other regions that holds throughout it.
    fn walls<'a>(&self, seed: &Region, others: impl Iterator<Item = &'a Region>) -> Result<Region, Stop> {
        let Some(point) = self.find(seed)? else { return Ok(seed.clone()) };
        let mut candidates: Vec<(&Poly, Relation)> = Vec::new();
        for Condition { poly, relation } in others.flat_map(Region::conditions) {
            let sides = if *relation == Relation::Eq { [Relation::Le, Relation::Ge] } else { [*relation; 2] };
            candidates.extend(sides.map(|relation| (poly, relation)));
        }
        candidates.order();
        candidates.dedup();
        let solved = self.solved(seed);
        let mut walls = seed.clone();
        let mut points = vec![point];
        for (poly, relation) in candidates {
            self.budget().spend(30 * points.len() as u64)?;
            let mut signs = points.iter().map(|point| self.sign_within(poly, point, self.budget()));
            if signs.find(|sign| !sign.is_ok_and(|sign| relation.holds(sign))).transpose()?.is_some() {
                continue;
            }
            let whole: Region = [Condition::new(poly.clone(), relation)].into_iter().collect();
            for wall in solved.iter().fold(whole, |region, (var, value)| region.substitute(*var, value)).conditions() {
                // Substitution may leave a curved condition in a form that hides its equivalence to another.
                if (wall.poly == *poly || self.is_flat(&wall.poly)) && walls.states(wall).is_none() {
                    match self.find(&seed.and(&wall.negate()))? {
                        Some(point) => points.push(point),
                        None => walls.add(wall),
                    }
                }
            }
        }
        Ok(walls)
    }

    /// Takes from each case the borders that an earlier one already has.
    fn trim(&self, mut cases: Vec<Case<usize>>, every_border: bool) -> Result<Vec<Case<usize>>, Stop> {
        for index in 1..cases.len() {
            let (earlier, later) = cases.split_at_mut(index);
            let earlier = earlier.iter().map(|case| &case.region).collect::<Vec<_>>();
            let region = &mut later[0].region;
            for Condition { poly, relation } in region.conditions().to_vec() {
                if matches!(relation, Relation::Le | Relation::Ge) && (every_border || !self.has_actions(&poly)) {
                    let border = super::with_sign(&poly, Ordering::Equal);
                    if self.point_outside(&region.and(&border), &earlier)?.is_none() {
                        region.add(&border.negate());
                    }
                }
            }
        }
        Ok(cases)
    }
}
