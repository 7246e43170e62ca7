//! The equilibria, as the library's data.

use super::engine::regret::Mix;
use super::engine::symmetry::{self, Part};
use super::report::{self, Continuum, Mixed, Point, PureEquilibrium, Roster, Sequential};
use crate::document::data::strings;
use crate::kind::{Equilibrium, Group, GroupPart, Player, Solution, Solved};

impl Solved for report::Solved {
    fn to_data(&self) -> Solution {
        match self {
            report::Solved::Simultaneous(solution) => simultaneous(solution),
            report::Solved::Sequential(solution) => sequential(solution),
        }
    }
}

fn simultaneous(solution: &report::Solution) -> Solution {
    let roster = &solution.roster;
    let shape = roster.shape();
    let group = |found| group(roster, found, |part| part.payoff.to_string());
    Solution::Finite {
        players: players(roster),
        pure: solution.pure.listed.iter().map(|found| pure(roster, found)).collect(),
        more_pure: !solution.pure.is_listed_in_full(),
        pure_groups: solution.pure.groups.as_ref().map(|groups| groups.iter().map(group).collect()),
        mixed: solution.mixed.as_ref().map(|mixed| extremes(mixed, &shape)),
        sets: solution.mixed.as_ref().and_then(|mixed| sets(mixed, &shape)),
        value: solution.value.as_ref().map(ToString::to_string),
        ties_matter: None,
        also_assumed: Vec::new(),
    }
}

fn sequential(solution: &Sequential) -> Solution {
    Solution::Finite {
        players: players(&solution.roster),
        pure: solution.outcomes().map(|found| pure(&solution.roster, &found)).collect(),
        more_pure: false,
        pure_groups: None,
        mixed: None,
        sets: None,
        value: None,
        ties_matter: Some(solution.induction.ties_matter()),
        also_assumed: Vec::new(),
    }
}

pub fn players(roster: &Roster) -> Vec<Player> {
    let players = roster.names.iter().cloned().zip(roster.labels.iter().cloned());
    players.map(|(name, actions)| Player { name, actions, variable: None }).collect()
}

pub fn group(roster: &Roster, group: &symmetry::Group, payoff: impl Fn(&Part) -> String) -> Group {
    let part = |part: &Part| GroupPart {
        action: roster.label(0, part.action).to_owned(),
        players: part.players,
        payoff: payoff(part),
    };
    let parts = group.parts.iter().map(part).collect();
    Group { parts, profiles: group.size().to_string(), strict: group.strict, when: Vec::new() }
}

fn pure(roster: &Roster, found: &PureEquilibrium) -> Equilibrium<String> {
    let profile = strings(roster.labels_at(&found.profile));
    Equilibrium { strict: Some(found.strict), ..Equilibrium::new(profile, strings(&found.payoffs)) }
}

fn extremes(mixed: &Mixed, shape: &[usize]) -> Vec<Equilibrium<Vec<String>>> {
    let point = |point: &Point| {
        let profile = mixed.profile(point).zip(shape).map(|(mix, &actions)| probabilities(mix, actions));
        Equilibrium::new(profile.collect(), strings(&point.payoffs))
    };
    let continuum = |continuum: &Continuum| Equilibrium {
        when: continuum.when.clone(),
        ..Equilibrium::new(continuum.profile.clone(), continuum.payoffs.clone())
    };
    mixed.points.iter().map(point).chain(mixed.continua.iter().map(continuum)).collect()
}

fn sets(mixed: &Mixed, shape: &[usize]) -> Option<Vec<[Vec<Vec<String>>; 2]>> {
    let corners = |set: &[Vec<usize>; 2], player: usize| {
        set[player].iter().map(|&corner| probabilities(&mixed.strategies[player][corner], shape[player])).collect()
    };
    Some(mixed.sets.as_ref()?.iter().map(|set| [corners(set, 0), corners(set, 1)]).collect())
}

fn probabilities(mix: &Mix, actions: usize) -> Vec<String> {
    let mut all = vec!["0".to_owned(); actions];
    for (action, probability) in mix {
        all[*action] = probability.to_string();
    }
    all
}
