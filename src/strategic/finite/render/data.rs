//! Solutions as JSON and CSV.

use std::borrow::Borrow;
use std::fmt::{self, Display};
use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value as Json, json};

use crate::algebra::Real;
use crate::document::data::{Verbatim, strings};
use crate::document::{Csv, Envelope, Streamed};
use crate::strategic::finite::engine::regret::Mix;
use crate::strategic::finite::engine::symmetry::{Group, Part};
use crate::strategic::finite::report::{Continuum, Mixed, PureEquilibrium, Roster, Solution};
use crate::{num, parallel};

/// The `kind` in JSON, with or without symbols.
pub const KIND: &str = "finite";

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

pub fn envelope(gap: Option<&str>) -> Envelope {
    Envelope::new(KIND, gap.map(str::to_owned))
}

pub fn solution_json(solution: &Solution, out: &mut dyn Write) -> io::Result<()> {
    envelope(solution.gap()).write(out, &Fields(solution))
}

struct Fields<'a>(&'a Solution);

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Solution { roster, pure, mixed, symmetric, value, left_out, .. } = self.0;
        let mut map = serializer.serialize_map(None)?;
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
            map.serialize_entry("mixed_left_out", &reason.to_string())?;
        }
        if let Some(symmetric) = symmetric {
            let point = |(mix, payoff): &(Mix, Real)| {
                let strategy = strings(dense(mix, 2));
                let decimal: Vec<f64> = dense(mix, 2).map(|p| p.to_f64()).collect();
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
enum MixedEntry<'a, P, D, V> {
    Point { profile: P, decimal: D, payoffs: V },
    Continuum { profile: &'a [Vec<String>], decimal: (), payoffs: &'a [String], when: &'a [String] },
}

/// A number as a JSON string, printed by the quickest means.
struct Exact<'a>(&'a Real);

impl Display for Exact<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.as_rational().map(|x| num::words(x).ok_or(x)) {
            Some(Ok((top, 1))) => top.fmt(f),
            Some(Ok((top, bottom))) => write!(f, "{top}/{bottom}"),
            Some(Err(large)) => large.fmt(f),
            None => self.0.fmt(f),
        }
    }
}

impl Serialize for Exact<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// One player's strategies as JSON arrays, each printed once however often it occurs.
#[derive(Default)]
struct Printed {
    text: Vec<u8>,
    /// Where each strategy's exact array starts, where its decimal one starts, and where that ends.
    bounds: Vec<[usize; 3]>,
}

impl Printed {
    fn new(strategies: &[Mix], actions: usize) -> Printed {
        let mut printed = Printed::default();
        let mut decimals = Vec::new();
        printed.text.reserve(strategies.len().saturating_mul(16 * actions).min(1 << 24));
        // Neighbouring probabilities are often equal, and printing costs far more than comparing.
        let mut last = None;
        let mut exact = String::new();
        let mut decimal = String::new();
        for mix in strategies {
            let text = &mut printed.text;
            let mut support = mix.iter().peekable();
            let start = text.len();
            for action in 0..actions {
                let Some((_, p)) = support.next_if(|entry| entry.0 == action) else {
                    text.extend_from_slice(b" \"0\",");
                    decimals.extend_from_slice(b" 0.0,");
                    continue;
                };
                if last != Some(p) {
                    // A printed number holds nothing that JSON must escape.
                    exact = format!(" \"{}\",", Exact(p));
                    decimal = format!(" {},", json!(p.to_f64()));
                    last = Some(p);
                }
                text.extend_from_slice(exact.as_bytes());
                decimals.extend_from_slice(decimal.as_bytes());
            }
            let middle = text.len();
            text.append(&mut decimals);
            let end = text.len();
            // The first space and the last comma of each array become its brackets.
            for (first, last) in [(start, middle - 1), (middle, end - 1)] {
                text[first] = b'[';
                text[last] = b']';
            }
            printed.bounds.push([start, middle, end]);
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

fn mixed_fields<M: SerializeMap>(map: &mut M, roster: &Roster, mixed: &Mixed) -> Result<(), M::Error> {
    let own: Vec<_> = mixed.strategies.iter().zip(roster.shape()).collect();
    let print = |(strategies, actions): (&Vec<Mix>, usize)| Printed::new(strategies, actions);
    // Starting threads costs more than printing a short list.
    let printed: &Vec<Printed> =
        &if mixed.points.len() > 500 { parallel::map(own, print) } else { own.into_iter().map(print).collect() };
    let entries = || {
        let points = mixed.points.iter().map(|point| {
            let profile = || printed.iter().zip(&point.strategies);
            MixedEntry::Point {
                profile: Streamed(move || profile().map(|(own, &k)| own.exact(k))),
                decimal: Streamed(move || profile().map(|(own, &k)| own.decimal(k))),
                payoffs: Streamed(|| point.payoffs.iter().map(Exact)),
            }
        });
        points.chain(mixed.continua.iter().map(|Continuum { profile, payoffs, when, .. }| MixedEntry::Continuum {
            profile,
            decimal: (),
            payoffs,
            when,
        }))
    };
    map.serialize_entry("mixed", &Streamed(entries))?;
    let sets = |sets| {
        Streamed(move || {
            <[[Vec<usize>; 2]]>::iter(sets)
                .map(move |set| [0, 1].map(|k| Streamed(move || set[k].iter().map(move |&at| printed[k].exact(at)))))
        })
    };
    map.serialize_entry("sets", &mixed.sets.as_deref().map(sets))?;
    if !mixed.undecided.is_empty() {
        let side = |(player, actions): (usize, &Vec<usize>)| actions.iter().map(|&a| roster.label(player, a)).collect();
        let supports: Vec<Vec<Vec<&str>>> =
            mixed.undecided.iter().map(|s| s.iter().enumerate().map(side).collect()).collect();
        map.serialize_entry("undecided", &supports)?;
    }
    Ok(())
}

fn group_json(roster: &Roster, group: &Group) -> Json {
    let part = |part: &Part| {
        let action = roster.label(0, part.action);
        json!({"action": action, "players": part.players, "payoff": part.payoff.to_string()})
    };
    let parts: Json = group.parts.iter().map(part).collect();
    json!({"parts": parts, "profiles": group.size().to_string(), "strict": group.strict})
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
