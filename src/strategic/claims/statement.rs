//! The shapes that strategic claims take. What a label or a formula means is left to the game's judge.

use itertools::Itertools;

use super::cast::bare;
use super::conditions::{condition_text, when};
use super::writing::{self, list};
use super::{Cast, Form, Profile, Regime, Response, Topic, table};
use crate::diagnostic::{Error, Result, Span};
use crate::formula::Text;
use crate::input::toml::{Data, Item, Table};
use crate::marking::paper::{self, opened, to_toml};
use crate::marking::{Finding, Terms, quoted, read_player};
use crate::strategic::finite::engine::dominance::Dominance;

/// What one claim says.
#[derive(Debug)]
pub enum Statement {
    Equilibrium(Profile),
    Equilibria(Extent, Vec<Regime>),
    /// The condition holds at exactly the pure equilibria.
    Region(Text),
    /// The condition holds at every pure equilibrium.
    Always(Text),
    /// Never empty.
    BestResponses(Vec<Response>),
    /// A set of actions for each player.
    Survivors(Vec<Item>, Dominance),
    Value(Item),
    /// There is an equilibrium, and these are the same in all of them.
    Quantities(Vec<(Quantity, Item)>),
    Dominates(Domination),
}

/// Which equilibria a list claims to hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Pure,
    All,
    /// All of them where mixed ones can be found, and otherwise the pure ones.
    Solvable,
}

/// Something that has a value in an equilibrium.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Quantity {
    Payoff(usize),
    /// A `[let]` entry.
    Named(String),
}

/// For the player, from 0, `action` dominates `over`: always, or exactly `when` a condition holds.
#[derive(Debug, Clone)]
pub struct Domination {
    pub player: usize,
    pub action: Item,
    pub over: Item,
    pub strict: bool,
    /// The words say neither "strictly" nor "weakly", and books differ on which that means.
    is_vague: bool,
    pub when: Option<Text>,
}

impl Statement {
    pub fn read(topic: Topic, item: &Item, terms: &Terms, cast: &Cast) -> Result<Statement> {
        let equilibria =
            |extent| Ok(Statement::Equilibria(extent, Regime::read_all(item, cast, extent != Extent::Pure)?));
        match topic {
            Topic::Equilibrium => Profile::read(item, cast).map(Statement::Equilibrium),
            // `solve` prints infinitely many as a condition.
            Topic::PureEquilibria | Topic::Equilibria if !cast.is_finite && is_inequality(item) => {
                condition_text(item).map(Statement::Region)
            }
            Topic::PureEquilibria => equilibria(Extent::Pure),
            Topic::Equilibria => equilibria(Extent::All),
            Topic::Regime => equilibria(Extent::Solvable),
            Topic::Region => condition_text(item).map(Statement::Region),
            Topic::Always => condition_text(item).map(Statement::Always),
            Topic::ResponseList | Topic::ResponseFunction => {
                let asked = terms.player.filter(|_| !terms.is_one_of_several);
                let mut responses = Response::read_all(item, cast, asked)?;
                let is_asked = |response: &Response| Some(response.player) == terms.player;
                if terms.is_one_of_several && responses.iter().any(is_asked) {
                    responses.retain(is_asked);
                }
                Ok(Statement::BestResponses(responses))
            }
            Topic::Survivors => Ok(Statement::Survivors(read_sets(item, cast)?, table::dominance(terms)?)),
            Topic::Value => Ok(Statement::Value(right_side(item)?)),
            Topic::Payoffs => {
                let payoffs = Profile::read_payoffs(item, cast)?.entries;
                Ok(Statement::Quantities((0..).map(Quantity::Payoff).zip(payoffs).collect()))
            }
            Topic::Values => read_values(item, terms, cast).map(Statement::Quantities),
            Topic::Dominates => Domination::read(item, cast, terms.player).map(Statement::Dominates),
        }
    }

    /// The statement as TOML, where that says more than the item that it was read from.
    pub fn reading(&self) -> Option<String> {
        let profile = |profile: &Profile| list(profile.entries.iter().map(to_toml));
        let text = |when: &Option<Text>| when.as_ref().map(|when| when.as_str().to_owned());
        Some(match self {
            Statement::Equilibrium(given) => profile(given),
            Statement::Equilibria(_, regimes) => list(regimes.iter().flat_map(|regime| {
                regime.profiles.iter().map(|given| match text(&regime.when) {
                    None => profile(given),
                    when => writing::regime(when, profile(given)),
                })
            })),
            Statement::Region(condition) | Statement::Always(condition) => quoted(condition.as_str()),
            Statement::BestResponses(responses) => list(responses.iter().map(|Response { player, form }| match form {
                Form::Function(formula) => writing::response_function(*player, formula.as_str()),
                Form::Graph(graph) | Form::MixedGraph(graph) => writing::response_graph(*player, graph.as_str()),
                Form::Against { others, actions, when } => {
                    writing::response_against(*player, profile(others), text(when), to_toml(actions))
                }
            })),
            Statement::Quantities(claims) => {
                writing::quantities(claims.iter().map(|(quantity, item)| (quantity.clone(), to_toml(item))).collect())
            }
            Statement::Survivors(..) | Statement::Value(_) | Statement::Dominates(_) => return None,
        })
    }
}

impl Quantity {
    /// "the payoff of Firm 1", or "P".
    pub fn name(&self, cast: &Cast) -> String {
        match self {
            Quantity::Payoff(player) => format!("the payoff of {}", cast.names[*player]),
            Quantity::Named(name) => name.clone(),
        }
    }
}

impl Domination {
    /// Refers a vague claim to the teacher if it holds only in the weak sense.
    pub fn judged_by(&self, mut judge: impl FnMut(&Domination) -> Result<Finding>) -> Result<Finding> {
        let finding = judge(self)?;
        let holds = |finding: &Finding| finding.verdict.passes(false);
        let weak = Domination { strict: false, ..self.clone() };
        if self.is_vague && !holds(&finding) && judge(&weak).is_ok_and(|finding| holds(&finding)) {
            let finding = finding.noting("It holds weakly; say \"weakly dominates\" if that is meant.");
            return Ok(Finding { is_unclear: true, ..finding });
        }
        Ok(finding)
    }

    fn read(item: &Item, cast: &Cast, asked: Option<usize>) -> Result<Domination> {
        if let Some(domination) = Domination::in_words(&paper::source(item), cast, asked) {
            return domination;
        }
        let table = fields(item).ok_or_else(|| item.expected("a table of `player`, `action`, `over` and `kind`"))?;
        table.allow_only(&["player", "action", "over", "kind", "when"])?;
        let strict = match table.get("kind").map(Item::as_text).transpose()? {
            None => true,
            Some(kind) => match kind.as_str().to_lowercase().trim_end_matches("ly") {
                "strict" => true,
                "weak" => false,
                _ => return Err(Error::input("`kind` is \"strict\" or \"weak\"").at(kind.span())),
            },
        };
        Ok(Domination {
            player: read_player(table.require("player")?, &cast.players())?,
            action: table.require("action")?.clone(),
            over: table.require("over")?.clone(),
            strict,
            is_vague: false,
            when: when(&table)?,
        })
    }

    /// Reads `Player 1: M weakly dominates B if a > 1`, or `B is dominated by M for player 1`.
    fn in_words(span: &Span, cast: &Cast, asked: Option<usize>) -> Option<Result<Domination>> {
        let (before, after) = paper::split_once(span, &["dominates", "dominated by"])?;
        let is_passive = paper::split_once(span, &["dominates"]).is_none();
        let strict = paper::split_once(&before, &["weakly"]).is_none();
        let before = paper::split(&before, &["is", "weakly", "strictly"]).remove(0);
        let (after, when) =
            paper::split_once(&after, &["if", "when", "iff"]).map_or((after, None), |(a, b)| (a, Some(b)));
        let named = |name: &Span| {
            let name = name.text().trim_start_matches("for ").trim_start_matches("For ");
            cast.player(name).or_else(|| cast.by_custom(name))
        };
        let opening = paper::split_once(&before, &[":", ","]).and_then(|(name, rest)| Some((named(&name)?, rest)));
        let closing = paper::split_once(&after, &["for"]).and_then(|(rest, name)| Some((named(&name)?, rest)));
        let (player, mut sides) = match (opening, closing) {
            (Some((player, before)), _) => (Some(player), [before, after]),
            (_, Some((player, after))) => (Some(player), [before, after]),
            _ => (asked, [before, after]),
        };
        if is_passive {
            sides.reverse();
        }
        let owner = || (0..cast.names.len()).filter(|&it| cast.label(it, sides[1].text()).is_some()).exactly_one().ok();
        let read = || {
            let whose = || Error::input("this does not say whose actions these are").at(span);
            Ok(Domination {
                player: player.or_else(owner).ok_or_else(|| whose().with_help("start it with `Player 1:`"))?,
                action: paper::read(&sides[0])?,
                over: paper::read(&sides[1])?,
                strict,
                is_vague: paper::split_once(span, &["weakly", "strictly"]).is_none(),
                when: when.map(|when| condition_text(&paper::leaf(&when))).transpose()?,
            })
        };
        Some(read())
    }
}

fn is_inequality(item: &Item) -> bool {
    let source = paper::source(item);
    let has = |words: &[&str]| paper::split_once(&source, words).is_some();
    has(&["<", ">", "≤", "≥"]) && !has(&["if", "for", "when", "with", "otherwise", ":", ";", "\n"])
}

/// A table, which may be written without its braces.
fn fields(item: &Item) -> Option<Table> {
    if let Data::Table(table) = opened(item).data {
        return Some(table);
    }
    let pair = |entry: &Item| {
        let (key, value) = paper::pair(&paper::source(entry), &["=", ":"])?;
        Some((key, paper::read(&value).ok()?))
    };
    let pairs = super::entries(item).iter().map(pair).collect::<Option<Vec<_>>>()?;
    (!pairs.is_empty()).then(|| Table::new(item.span.clone(), pairs))
}

/// The number in `v = 1/3`, or else the item.
fn right_side(item: &Item) -> Result<Item> {
    let named = paper::pair(&paper::source(item), &["="]);
    match named.filter(|(name, _)| matches!(bare(name.as_str()).as_str(), "v" | "V" | "value")) {
        Some((_, value)) => without_working(&paper::read(&value)?),
        None => Ok(item.clone()),
    }
}

fn read_sets(item: &Item, cast: &Cast) -> Result<Vec<Item>> {
    let factors = paper::split(&paper::source(item), &["*", "x"]);
    if factors.len() == cast.names.len() && factors.len() > 1 && factors.iter().all(|it| paper::enclosed(it).is_some())
    {
        return factors.iter().map(paper::read).collect();
    }
    Ok(Profile::read(item, cast)?.entries)
}

fn read_values(item: &Item, terms: &Terms, cast: &Cast) -> Result<Vec<(Quantity, Item)>> {
    let Some(table) = fields(item) else {
        return match &table::names(terms, cast)?[..] {
            [only] => Ok(vec![(Quantity::Named(only.clone()), item.clone())]),
            _ => Err(item.expected("names with their values, as in { P = 6 }")),
        };
    };
    if table.entries().is_empty() {
        return Err(Error::input("this gives no value").at(&item.span));
    }
    let entry = |(key, value): &(Text, Item)| Ok((Quantity::Named(let_named(key, cast)?), without_working(value)?));
    table.entries().iter().map(entry).collect()
}

/// The end of `12 - 6 = 6`.
fn without_working(item: &Item) -> Result<Item> {
    let source = paper::source(item);
    match &paper::split(&source, &["="])[..] {
        sides @ [_, _, ..] if paper::split_once(&source, &["if"]).is_none() => paper::result(sides),
        _ => Ok(item.clone()),
    }
}

/// The `[let]` name that a key stands for, which may be starred or in another letter case.
pub fn let_named(key: &Text, cast: &Cast) -> Result<String> {
    let loose = |name: &str| bare(name).to_lowercase();
    let exact = cast.lets.iter().find(|name| bare(name) == bare(key.as_str()));
    let alike = cast.lets.iter().filter(|name| loose(name) == loose(key.as_str())).exactly_one().ok();
    exact.or(alike).cloned().ok_or_else(|| {
        let error = Error::input(format!("the game has no [let] value `{}`", key.as_str())).at(key.span());
        if cast.lets.is_empty() { error } else { error.with_help(format!("it has {}", cast.lets.join(", "))) }
    })
}
