//! Lists of profiles, which hold always or by cases.

use itertools::Itertools;

use super::conditions::{by_cases, resolve_otherwise, when};
use super::profile::{COUNTED, run_together, strategy_owners};
use super::{Cast, Profile, entries};
use crate::diagnostic::{Error, Result, Span};
use crate::formula::Text;
use crate::input::toml::{Data, Item, Table};
use crate::marking::paper::{self, opened};

/// Profiles that are said to be equilibria under a condition on the symbols, or always.
#[derive(Debug)]
pub struct Regime {
    pub when: Option<Text>,
    pub profiles: Vec<Profile>,
}

impl Regime {
    const KEYS: [&str; 3] = ["when", "equilibrium", "equilibria"];

    /// A list of profiles and cases. With `may_mix`, lists of numbers may be probabilities.
    pub fn read_all(item: &Item, cast: &Cast, may_mix: bool) -> Result<Vec<Regime>> {
        let mut regimes = match cases(&paper::source(item), cast, may_mix)? {
            Some(regimes) => regimes,
            None => Regime::listed(item, cast, may_mix)?,
        };
        resolve_otherwise(regimes.iter_mut().map(|regime| &mut regime.when).collect());
        Ok(regimes)
    }

    fn listed(item: &Item, cast: &Cast, may_mix: bool) -> Result<Vec<Regime>> {
        let always = |profile| vec![Regime { when: None, profiles: vec![profile] }];
        let whole = opened(item);
        if says_none(item) {
            return Ok(Vec::new());
        }
        if let Some(regime) = Regime::of_counts(&whole, cast) {
            return Ok(vec![regime]);
        }
        if may_mix && is_one_mixed_profile(&whole, cast)? {
            return Profile::read(&whole, cast).map(always);
        }
        let regimes = profiles(&whole, cast).iter().map(|entry| Regime::read(entry, cast)).collect::<Result<Vec<_>>>();
        // A list of one often comes without brackets of its own. Lists of lists are never taken for that.
        let is_flat = whole.one_or_many().iter().any(|entry| entries(entry).len() == 1 && !is_regime(entry));
        let has_profiles = whole.one_or_many().iter().any(|entry| entry.as_array().is_ok() && !is_numeric(entry));
        match regimes {
            Err(error) if is_flat && !has_profiles => Profile::read(&whole, cast).map(always).map_err(|_| error),
            regimes => regimes,
        }
    }

    /// `1 player chooses Call, 2 players choose Wait` does not say who, so it stands for every such profile.
    fn of_counts(item: &Item, cast: &Cast) -> Option<Regime> {
        let most = 50_000 / cast.names.len();
        let mut profiles = vec![vec![None; cast.names.len()]];
        for part in item.one_or_many() {
            let (count, strategy) = paper::split_once(&paper::source(part), &COUNTED)?;
            let (count, strategy) =
                (count.text().parse::<usize>().ok().filter(|&count| count > 0)?, paper::read(&strategy).ok()?);
            let mut filled = Vec::new();
            for profile in &profiles {
                let open = Vec::from_iter(profile.iter().positions(Option::is_none));
                for players in open.iter().combinations(count.min(open.len() + 1)).take(most + 1 - filled.len()) {
                    let mut profile = profile.clone();
                    players.into_iter().for_each(|&player| profile[player] = Some(strategy.clone()));
                    filled.push(profile);
                }
            }
            profiles = Some(filled).filter(|filled| (1..=most).contains(&filled.len()))?;
        }
        let profile = |entries: Vec<Option<Item>>| {
            Some(Profile { entries: entries.into_iter().collect::<Option<_>>()?, span: item.span.clone() })
        };
        Some(Regime { when: None, profiles: profiles.into_iter().map(profile).collect::<Option<_>>()? })
    }

    /// A profile, or a table of a condition and the equilibria under it.
    fn read(item: &Item, cast: &Cast) -> Result<Regime> {
        let Some(table) = item.as_table().ok().filter(|_| is_regime(item)) else {
            return Ok(Regime { when: None, profiles: vec![Profile::read(item, cast)?] });
        };
        table.allow_only(&Regime::KEYS)?;
        let several = table.get("equilibria").map(Item::as_array).transpose()?;
        let single = if several.is_some() { table.get("equilibrium") } else { Some(table.require("equilibrium")?) };
        let profiles = several.into_iter().flatten().chain(single).map(|profile| Profile::read(profile, cast));
        Ok(Regime { when: when(table)?, profiles: profiles.collect::<Result<_>>()? })
    }
}

fn is_regime(item: &Item) -> bool {
    item.as_table().is_ok_and(|table: &Table| Regime::KEYS.iter().any(|key| table.get(key).is_some()))
}

/// The items of a list of profiles. They may be parted by `or`, and `p = 1/3, q = 1/2` among them is one.
fn profiles(list: &Item, cast: &Cast) -> Vec<Item> {
    let has_owner = |item: &Item| {
        let name = paper::split_once(&paper::source(item), &["="]).filter(|_| item.as_text().is_ok());
        name.is_some_and(|(name, _)| strategy_owners(name.text(), cast).is_some_and(|players| players.len() == 1))
    };
    let mut found = Vec::new();
    for run in list.one_or_many().chunk_by(|a, b| has_owner(a) && has_owner(b)) {
        for items in run.chunks(cast.names.len()) {
            let [only] = items else {
                let span = paper::through(&items[0].span, &items[items.len() - 1].span);
                found.push(Item { span, data: Data::Array(items.to_vec()) });
                continue;
            };
            let is_profile = |item: &Item| item.as_array().is_ok() || run_together(item, cast).is_some();
            let parts = || paper::split(&paper::source(only), &["or", "and"]);
            let parts = only.as_text().ok().and_then(|_| parts().iter().map(|part| paper::read(part).ok()).collect());
            let parts = parts.filter(|parts: &Vec<Item>| parts.len() > 1 && parts.iter().all(is_profile));
            found.extend(parts.unwrap_or_else(|| vec![only.clone()]));
        }
    }
    found
}

fn says_none(item: &Item) -> bool {
    const FILLERS: &str = "there is are has have does do it a any the this game pure strategy strategies in nash ne psne \
        exist exists set equilibrium equilibria";
    let text = paper::source(item).text().to_lowercase().replace("n't", " not").replace("n’t", " not");
    let text = text.split_once("only mixed").filter(|(_, rest)| rest.len() < 20).map_or(&*text, |(denial, _)| denial);
    let words = text.split([' ', '-', ',', '.', '!']).filter(|word| !word.is_empty());
    match Vec::from_iter(words.filter(|word| FILLERS.split(' ').all(|filler| filler != *word)))[..] {
        ["none" | "no" | "empty" | "dne"] => true,
        ["not"] => text.contains("exist") || text.contains("any"),
        _ => false,
    }
}

/// Whether the item is a list of plain numbers and fractions.
fn is_numeric(item: &Item) -> bool {
    let is_plain = |c: char| c.is_ascii_digit() || "./% ".contains(c);
    entries(item).iter().all(|entry| paper::source(entry).text().chars().all(is_plain))
}

/// Whether a list, where equilibria are expected, is instead each player's probabilities.
fn is_one_mixed_profile(item: &Item, cast: &Cast) -> Result<bool> {
    let lists = item.one_or_many();
    let fits = |(list, &actions): (&Item, &Option<usize>)| Some(entries(list).len()) == actions && is_numeric(list);
    if lists.len() != cast.names.len() || !lists.iter().zip(&cast.labelled).all(fits) {
        return Ok(false);
    }
    let is_tuple = paper::enclosed(&item.span).is_some_and(|(brackets, _)| brackets[0] == '(');
    if cast.labelled == [Some(2); 2] && !is_tuple && !lists.iter().map(paper::to_toml).all_equal() {
        let error = Error::input("this could be one mixed equilibrium, or two that each give a probability per player");
        return Err(error.at(&item.span).with_help("name the actions, as in (1/3 T + 2/3 B, 1/2 L + 1/2 R)"));
    }
    Ok(true)
}

/// Reads `(1, 2) if a < 1; (0, 0) otherwise`.
fn cases(span: &Span, cast: &Cast, may_mix: bool) -> Result<Option<Vec<Regime>>> {
    let Some(cases) = by_cases(span) else { return Ok(None) };
    let mut regimes = Vec::new();
    for (answer, condition) in cases {
        let (answer, condition) = without_parameters(answer, condition, cast);
        let listed = Regime::listed(&paper::read(&answer)?, cast, may_mix)?;
        let profiles = listed.into_iter().flat_map(|regime| regime.profiles).collect();
        regimes.push(Regime { when: Some(condition), profiles });
    }
    Ok(Some(regimes))
}

/// In `(t, 1 - t) for 0 <= t <= 1`, puts the first player's variable for `t`.
fn without_parameters(mut answer: Span, mut condition: Text, cast: &Cast) -> (Span, Text) {
    let entries = paper::enclosed(&answer).map_or(Vec::new(), |(_, inner)| paper::split(&inner, &[","]));
    for (entry, variable) in entries.iter().zip(&cast.variables).filter(|(entry, _)| cast.is_free(entry.text())) {
        let renamed = |text: &str| {
            let words = text.chars().chunk_by(|c| c.is_alphanumeric() || *c == '_');
            let words = words.into_iter().map(|(_, word)| String::from_iter(word));
            let rename = |word: String| match word.strip_suffix(entry.text()) {
                Some(factor) if factor.chars().all(char::is_numeric) => format!("{factor}{variable}"),
                _ => word,
            };
            words.map(rename).join("")
        };
        answer = Span::whole(&answer.source.name, renamed(answer.text()));
        condition = Text::rewritten(renamed(condition.as_str()), condition.span().clone());
    }
    (answer, condition)
}
