//! Solutions as JSON and CSV.

use std::borrow::Borrow;
use std::fmt::Display;
use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value as Json, json};

use crate::algebra::Real;
use crate::finite::regret::Mix;
use crate::finite::symmetry::{Group, Part};
use crate::parallel;
use crate::render::data::Verbatim;
use crate::render::{Csv, Streamed, write_json};
use crate::report::finite::{Continuum, Mixed, Point, PureEquilibrium, Roster, Solution};

#[derive(serde::Serialize)]
pub struct Player<'a> {
    name: &'a str,
    actions: &'a [String],
}

#[derive(serde::Serialize)]
pub struct PureEntry<'a> {
    profile: Vec<&'a str>,
    payoffs: Vec<String>,
    strict: bool,
}

pub fn players(roster: &Roster) -> Vec<Player<'_>> {
    roster.names.iter().zip(&roster.labels).map(|(name, actions)| Player { name, actions }).collect()
}

impl<'a> PureEntry<'a> {
    pub fn new(roster: &'a Roster, found: &PureEquilibrium) -> Self {
        PureEntry { profile: roster.labels_at(&found.profile), payoffs: strings(&found.payoffs), strict: found.strict }
    }
}

pub fn solution_json(solution: &Solution, out: &mut dyn Write) -> io::Result<()> {
    write_json(out, &Fields(solution))
}

struct Fields<'a>(&'a Solution);

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Solution { roster, pure, mixed, symmetric, value, left_out, .. } = self.0;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("kind", "finite")?;
        map.serialize_entry("complete", &self.0.gap().is_none())?;
        if let Some(reason) = self.0.gap() {
            map.serialize_entry("reason", reason)?;
        }
        map.serialize_entry("players", &players(roster))?;
        map.serialize_entry("pure", &Streamed(|| pure.listed.iter().map(|found| PureEntry::new(roster, found))))?;
        if !pure.is_listed_in_full() {
            map.serialize_entry("more_pure", &true)?;
        }
        if let Some(groups) = &pure.groups {
            map.serialize_entry("pure_groups", &Streamed(|| groups.iter().map(|group| group_json(roster, group))))?;
        }
        match mixed {
            Some(mixed) => mixed_fields(&mut map, roster, mixed)?,
            None => ["mixed", "sets"].iter().try_for_each(|key| map.serialize_entry(key, &()))?,
        }
        if let Some(reason) = left_out {
            map.serialize_entry("mixed_left_out", reason)?;
        }
        if let Some(symmetric) = symmetric {
            let point = |(mix, payoff): &(Mix, Real)| {
                let (strategy, decimal) =
                    (strings(dense(mix, 2)), dense(mix, 2).map(|p| p.to_f64()).collect::<Vec<_>>());
                json!({"strategy": strategy, "decimal": decimal, "payoff": payoff.to_string()})
            };
            let all = || {
                let payoff = symmetric.expected[0].format(&["p".to_owned()]);
                vec![
                    json!({"strategy": ["p", "1 - p"], "decimal": null, "payoff": payoff, "when": ["0 <= p", "p <= 1"]}),
                ]
            };
            let entries =
                if symmetric.is_every_mixture() { all() } else { symmetric.equilibria.iter().map(point).collect() };
            map.serialize_entry("symmetric", &entries)?;
        }
        if let Some(value) = value {
            map.serialize_entry("value", &value.to_string())?;
        }
        map.end()
    }
}

#[derive(serde::Serialize)]
#[serde(untagged)]
enum MixedEntry<'a> {
    Point { profile: Vec<Verbatim<'a>>, decimal: Vec<Verbatim<'a>>, payoffs: Vec<String> },
    Continuum { profile: &'a [Vec<String>], decimal: (), payoffs: &'a [String], when: &'a [String] },
}

/// One player's strategies as JSON arrays, each printed once however often it occurs.
#[derive(Default)]
struct Printed {
    text: String,
    /// Where each strategy's exact array starts, where its decimal one starts, and where that ends.
    bounds: Vec<[usize; 3]>,
}

impl Printed {
    fn new(strategies: &[Mix], actions: usize) -> Printed {
        let (mut printed, mut decimals) = (Printed::default(), String::new());
        // Neighbouring probabilities are often equal, and printing costs far more than comparing.
        let (mut last, mut exact, mut decimal) = (None, String::new(), String::new());
        for mix in strategies {
            let (start, mut support) = (printed.text.len(), mix.iter().peekable());
            for action in 0..actions {
                let played = support.next_if(|entry| entry.0 == action).map(|(_, p)| p);
                if let Some(p) = played.filter(|_| played != last) {
                    // A printed number holds nothing that JSON must escape.
                    (last, exact, decimal) = (played, format!("\"{}\"", number(p)), json!(p.to_f64()).to_string());
                }
                let separator = if action == 0 { "[" } else { ", " };
                printed.text.extend([separator, if played.is_some() { &exact } else { "\"0\"" }]);
                decimals.extend([separator, if played.is_some() { &decimal } else { "0.0" }]);
            }
            let middle = printed.text.len() + 1;
            printed.text.extend(["]", &decimals, "]"]);
            printed.bounds.push([start, middle, printed.text.len()]);
            decimals.clear();
        }
        printed
    }

    fn exact(&self, strategy: usize) -> Verbatim<'_> {
        Verbatim(&self.text[self.bounds[strategy][0]..self.bounds[strategy][1]])
    }

    fn decimal(&self, strategy: usize) -> Verbatim<'_> {
        Verbatim(&self.text[self.bounds[strategy][1]..self.bounds[strategy][2]])
    }
}

fn number(x: &Real) -> String {
    x.as_rational().map_or_else(|| x.to_string(), ToString::to_string)
}

fn mixed_fields<M: SerializeMap>(map: &mut M, roster: &Roster, mixed: &Mixed) -> Result<(), M::Error> {
    let own: Vec<_> = mixed.strategies.iter().zip(roster.shape()).collect();
    let print = |(strategies, actions): (&Vec<Mix>, usize)| Printed::new(strategies, actions);
    // Starting threads costs more than printing a short list.
    let printed: &Vec<Printed> =
        &if mixed.points.len() > 500 { parallel::map(own, print) } else { own.into_iter().map(print).collect() };
    let point = |point: &Point| {
        let profile = || printed.iter().zip(&point.strategies);
        MixedEntry::Point {
            profile: profile().map(|(own, &k)| own.exact(k)).collect(),
            decimal: profile().map(|(own, &k)| own.decimal(k)).collect(),
            payoffs: point.payoffs.iter().map(number).collect(),
        }
    };
    fn continuum(Continuum { profile, payoffs, when, .. }: &Continuum) -> MixedEntry<'_> {
        MixedEntry::Continuum { profile, decimal: (), payoffs, when }
    }
    map.serialize_entry(
        "mixed",
        &Streamed(|| mixed.points.iter().map(point).chain(mixed.continua.iter().map(continuum))),
    )?;
    let set = |set: &[Vec<usize>; 2]| [0, 1].map(|k| set[k].iter().map(|&at| printed[k].exact(at)).collect::<Vec<_>>());
    map.serialize_entry("sets", &mixed.sets.as_ref().map(|sets| Streamed(|| sets.iter().map(set))))?;
    if !mixed.undecided.is_empty() {
        let side = |(player, actions): (usize, &Vec<usize>)| actions.iter().map(|&a| roster.label(player, a)).collect();
        let supports: Vec<Vec<Vec<&str>>> =
            mixed.undecided.iter().map(|s| s.iter().enumerate().map(side).collect()).collect();
        map.serialize_entry("undecided", &supports)?;
    }
    Ok(())
}

fn group_json(roster: &Roster, group: &Group) -> Json {
    let part = |part: &Part| json!({"action": roster.label(0, part.action), "players": part.players, "payoff": part.payoff.to_string()});
    json!({"parts": group.parts.iter().map(part).collect::<Vec<_>>(), "profiles": group.size().to_string(), "strict": group.strict})
}

/// A row for each pure equilibrium, or where mixed ones were found, for each action in play in each equilibrium.
pub fn solution_csv(solution: &Solution, csv: &mut Csv) -> io::Result<()> {
    let roster = &solution.roster;
    let Some(mixed) = &solution.mixed else {
        return match &solution.pure.groups {
            Some(groups) if !solution.pure.is_listed_in_full() => groups_csv(roster, groups, csv),
            _ => pure_csv(roster, solution.pure.listed.iter(), csv),
        };
    };
    csv.row(["equilibrium", "player", "action", "probability", "payoff", "sets", "when"])?;
    let mut row = |number: usize, player: usize, action: usize, rest: [&str; 4]| {
        csv.row([number.to_string().as_str(), &roster.names[player], roster.label(player, action)].iter().chain(&rest))
    };
    let mut memberships = rustc_hash::FxHashMap::<[usize; 2], Vec<usize>>::default();
    for (number, [xs, ys]) in (1..).zip(mixed.proper_sets()) {
        xs.iter().for_each(|&x| ys.iter().for_each(|&y| memberships.entry([x, y]).or_default().push(number)));
    }
    for (number, point) in (1..).zip(&mixed.points) {
        let sets = memberships.get(&point.strategies[..]).map_or(String::new(), |sets| strings(sets).join(" "));
        for (player, mix) in mixed.profile(point).enumerate() {
            let payoff = point.payoffs[player].to_string();
            mix.iter()
                .try_for_each(|(action, p)| row(number, player, *action, [&p.to_string(), &payoff, &sets, ""]))?;
        }
    }
    for (number, continuum) in (mixed.points.len() + 1..).zip(&mixed.continua) {
        for (player, strategy) in continuum.profile.iter().enumerate() {
            for (action, p) in strategy.iter().enumerate().filter(|(_, p)| *p != "0") {
                row(number, player, action, [p, &continuum.payoffs[player], "", &continuum.when.join(" and ")])?;
            }
        }
    }
    Ok(())
}

pub fn pure_csv(roster: &Roster, found: impl Iterator<Item: Borrow<PureEquilibrium>>, csv: &mut Csv) -> io::Result<()> {
    let payoffs = roster.names.iter().map(|name| format!("payoff of {name}"));
    csv.row(roster.names.iter().cloned().chain(payoffs).chain(["strict".into()]))?;
    for found in found {
        let PureEntry { profile, payoffs, strict } = PureEntry::new(roster, found.borrow());
        csv.row(strings(profile).into_iter().chain(payoffs).chain([strict.to_string()]))?;
    }
    Ok(())
}

fn groups_csv(roster: &Roster, groups: &[Group], csv: &mut Csv) -> io::Result<()> {
    csv.row(["group", "action", "players", "payoff", "strict"])?;
    for (number, group) in (1..).zip(groups) {
        for Part { action, players, payoff } in &group.parts {
            csv.row(strings([&number as &dyn Display, &roster.label(0, *action), players, payoff, &group.strict]))?;
        }
    }
    Ok(())
}

fn dense(mix: &Mix, actions: usize) -> impl Iterator<Item = Real> {
    (0..actions).map(|k| mix.iter().find(|(action, _)| *action == k).map_or(Real::from(0), |(_, p)| p.clone()))
}

fn strings(values: impl IntoIterator<Item: ToString>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}
