//! Splitting the values of the symbols into the cases in which an answer has one form.

use super::{Case, Point, Region, Space};
use crate::algebra::{Condition, Poly, Relation, Var};
use crate::limits::Stop;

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
        cases.sort_by_key(|case| (case.value.is_empty(), case.value.first().copied()));
        self.sort_cases(&mut cases)?;
        Ok(cases)
    }

    /// Puts cases in rising order of the actions, or else of the symbol that most conditions are about.
    /// The other symbols are held at sample values, and the order stays as it is if some case has no point then.
    pub fn sort_cases<T>(&self, cases: &mut Vec<Case<T>>) -> Result<(), Stop> {
        let Some(first) = cases.first().filter(|_| cases.len() > 1) else { return Ok(()) };
        let mut held = Region::default();
        if self.symbol_count() > 0 {
            let conditions = || cases.iter().flat_map(|case| case.region.conditions());
            let subjects: Vec<Var> = conditions().filter_map(|c| self.subjects(c).first().copied()).collect();
            let varied = subjects.iter().max_by_key(|&var| subjects.iter().filter(|&other| other == var).count());
            let varied = varied.filter(|_| conditions().all(|condition| !self.has_actions(&condition.poly)));
            let sample = self.simple_point(&first.region)?.unwrap_or_default();
            for (var, value) in
                sample.iter().enumerate().take(self.symbol_count()).filter(|(var, _)| Some(var) != varied)
            {
                let value = value.as_rational().cloned().unwrap_or_default();
                held.add(&Condition::new(Poly::var(var) - Poly::from(value), Relation::Eq));
            }
        }
        let points = cases.iter().map(|case| self.find(&case.region.intersect(&held)));
        if let Some(points) = points.collect::<Result<Option<Vec<Point>>, Stop>>()? {
            let mut keyed: Vec<_> = points.into_iter().zip(cases.drain(..)).collect();
            keyed.sort_by(|a, b| a.0.cmp(&b.0));
            cases.extend(keyed.into_iter().map(|(_, case)| case));
        }
        Ok(())
    }
}
