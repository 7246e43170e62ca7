//! Splitting the values of the symbols into the cases in which an answer has one form.

use super::{Case, Point, Region, Space};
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
        if self.symbol_count() == 1 {
            self.sort_cases(&mut cases)?;
        }
        Ok(cases)
    }

    /// Puts cases in rising order of the unknowns, as far as a point of each tells.
    pub fn sort_cases<T>(&self, cases: &mut Vec<Case<T>>) -> Result<(), Stop> {
        let points: Vec<Option<Point>> = cases.iter().map(|case| self.find(&case.region)).collect::<Result<_, _>>()?;
        let mut keyed: Vec<_> = points.into_iter().zip(cases.drain(..)).collect();
        keyed.sort_by(|a, b| a.0.cmp(&b.0));
        cases.extend(keyed.into_iter().map(|(_, case)| case));
        Ok(())
    }

    /// The conditions of a region that speak only of the symbols.
    pub fn symbol_part(&self, region: &Region) -> Region {
        region.filter(|condition| !self.has_actions(&condition.poly))
    }
}
