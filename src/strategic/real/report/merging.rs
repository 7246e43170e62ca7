//! Overlapping pieces that differ in one condition, joined into one: `x <= v` or `y <= v` is `min(x, y) <= v`.

use itertools::Itertools;

use super::Profile;
use crate::algebra::Relation;
use crate::limits::Stop;
use crate::region::{Clause, Region, Space};

/// The most pieces that are compared with one another.
const MAX_PIECES: usize = 60;

pub fn applies(profiles: &[Profile]) -> bool {
    profiles.len() <= MAX_PIECES && profiles.iter().array_combinations().any(|[a, b]| are_alike(a, b))
}

/// Payoffs with cases are not shown, so they need not agree.
fn are_alike(a: &Profile, b: &Profile) -> bool {
    let pay_alike = a.payoffs == b.payoffs && a.values == b.values || a.has_cases() && b.has_cases();
    !a.is_point && a.profile == b.profile && pay_alike
}

/// `regions` hold the conditions of each profile.
pub fn merged(space: &Space, profiles: &[Profile], regions: &[&Region]) -> Result<Vec<Profile>, Stop> {
    let mut merged = Vec::new();
    let mut left = Vec::from_iter(0..profiles.len());
    while !left.is_empty() {
        let first = left.remove(0);
        let mut profile = profiles[first].clone();
        let mut members = vec![regions[first]];
        for other in left.clone().into_iter().filter(|&other| are_alike(&profiles[first], &profiles[other])) {
            if let Some(when) = union(space, &[&members[..], &[regions[other]]].concat())? {
                profile.when = when;
                members.push(regions[other]);
                left.retain(|&place| place != other);
            }
        }
        merged.push(profile);
    }
    Ok(merged)
}

/// The conditions of a union whose members each add one condition to what holds in them all.
fn union(space: &Space, members: &[&Region]) -> Result<Option<Vec<Clause>>, Stop> {
    let mut common = Region::default();
    for condition in members.iter().flat_map(|member| member.conditions()) {
        let holds = members.iter().map(|member| space.implies(member, condition));
        if holds.process_results(|mut all| all.all(|truth| truth))? {
            common.add(condition);
        }
    }
    let mut options = Vec::new();
    for member in members {
        let mut own = Region::default();
        for condition in member.conditions() {
            if !space.implies(&common, condition)? {
                own.add(condition);
            }
        }
        let Ok([only]) = <[Clause; 1]>::try_from(space.clauses(&own)) else { return Ok(None) };
        options.push(only);
    }
    let (Some(either), [common]) = (either(&options), &space.tidy(&common)?[..]) else { return Ok(None) };
    Ok(Some([space.clauses(common), vec![either]].concat()))
}

/// One clause that holds when any of these does.
fn either(options: &[Clause]) -> Option<Clause> {
    let relation = options.iter().map(|option| option.relation).all_equal_value().ok()?;
    let (for_subjects, for_bounds) = match relation {
        Relation::Lt | Relation::Le => ("min", "max"),
        Relation::Gt | Relation::Ge => ("max", "min"),
        Relation::Eq | Relation::Ne => return None,
    };
    let extreme =
        |name: &str, side: fn(&Clause) -> &String| format!("{name}({})", options.iter().map(side).sorted().join(", "));
    let first = options[0].clone();
    if options.iter().all(|option| option.bound == first.bound) {
        return Some(Clause { subject: extreme(for_subjects, |option| &option.subject), ..first });
    }
    let has_one_subject = options.iter().all(|option| option.subject == first.subject);
    has_one_subject.then(|| Clause { bound: extreme(for_bounds, |option| &option.bound), ..first })
}
