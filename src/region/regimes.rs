//! Splitting the values of the symbols into the cases in which an answer has one form.

use super::{Case, Point, Region, Space};
use crate::algebra::{Condition, Poly, Relation, Var};
use crate::limits::Stop;
use crate::sort::Sort;

/// How many sample values of the symbols are tried when putting cases in order.
const SAMPLES: usize = 4;

impl Space {
    /// Splits the domain by which of the sets, each a union of regions, it lies in. A case lists those sets' places.
    pub fn regimes(&self, domain: &[Region], sets: &[Vec<Region>]) -> Result<Vec<Case<Vec<usize>>>, Stop> {
        let mut cases = Vec::new();
        for part in domain {
            cases.extend(self.explore(part, |path| {
                let mut members = Vec::new();
                for (place, set) in sets.iter().enumerate() {
                    for region in set.iter().filter(|region| !region.is_contradictory()) {
                        if path.satisfies_all(region.conditions())? {
                            members.push(place);
                            break;
                        }
                    }
                }
                Ok::<_, Stop>(members)
            })?);
        }
        let mut cases = self.merge(cases, |a, b| (a == b).then(Region::default))?;
        cases.order_by_key(|case| (case.value.is_empty(), case.value.first().copied()));
        self.sort_cases(&mut cases)?;
        Ok(cases)
    }

    /// Puts cases in rising order of the actions, or else of the symbol that most conditions are about.
    /// The other symbols are held at sample values, and the order stays as it is if none leave every case a point.
    pub fn sort_cases<T>(&self, cases: &mut Vec<Case<T>>) -> Result<(), Stop> {
        if cases.len() < 2 {
            return Ok(());
        }
        let conditions = || cases.iter().flat_map(|case| case.region.conditions());
        let subjects: Vec<Var> = conditions().filter_map(|c| self.subjects(c).first().copied()).collect();
        let varied = subjects.iter().max_by_key(|&var| subjects.iter().filter(|&other| other == var).count());
        let varied = varied.filter(|_| conditions().all(|condition| !self.has_actions(&condition.poly)));
        // Bounds on the actions may keep some cases from ever arising together.
        let unbounded = self.with_context(self.context().filter(|condition| !self.has_actions(&condition.poly)));
        let attempts = (0..cases.len().min(SAMPLES)).map(|tried| (self, tried));
        for (space, tried) in attempts.chain((unbounded.context() != self.context()).then_some((&unbounded, 0))) {
            let held = self.sample_values(&cases[tried].region, varied.copied())?;
            let points = cases.iter().map(|case| space.find(&case.region.intersect(&held)));
            if let Some(points) = points.collect::<Result<Option<Vec<Point>>, Stop>>()? {
                let mut keyed: Vec<_> = points.into_iter().zip(cases.drain(..)).collect();
                keyed.order_by(|a, b| a.0.cmp(&b.0));
                cases.extend(keyed.into_iter().map(|(_, case)| case));
                break;
            }
        }
        Ok(())
    }

    /// Equations that hold each symbol but one at its value in a simple point of the region.
    fn sample_values(&self, region: &Region, except: Option<Var>) -> Result<Region, Stop> {
        let held: Vec<Var> = (0..self.symbol_count()).filter(|&var| Some(var) != except).collect();
        let sample = if held.is_empty() { None } else { self.simple_point(region)? };
        let Some(sample) = sample else { return Ok(Region::default()) };
        let value = |var: Var| Poly::from(sample[var].as_rational().cloned().unwrap_or_default());
        Ok(held.into_iter().map(|var| Condition::new(Poly::var(var) - value(var), Relation::Eq)).collect())
    }
}
