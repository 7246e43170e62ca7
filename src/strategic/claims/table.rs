//! The claims that a sheet can make about a strategic game.

use super::Cast;
use super::statement::let_named;
use crate::diagnostic::{Error, Result};
use crate::input::toml::Item;
use crate::limits::Budget;
use crate::marking::{Blank, Claim, Examiner, Finding, Presence, Term, Terms, Verdict, read_share};
use crate::num::Rational;
use crate::strategic::finite::engine::dominance::Dominance;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Equilibrium,
    PureEquilibria,
    Equilibria,
    Regime,
    Region,
    Always,
    /// Best responses, asked for against each profile of the others.
    ResponseList,
    /// Best responses, asked for as a formula.
    ResponseFunction,
    Survivors,
    Value,
    Payoffs,
    Values,
    Dominates,
}

pub const TABLE: &[(Topic, Claim)] = &[
    (
        Topic::Equilibrium,
        Claim { name: "equilibrium", terms: &[MIXED, SYMMETRIC], pattern: |blank| blank.each_player("...") },
    ),
    (Topic::PureEquilibria, Claim { name: "pure_equilibria", terms: &[], pattern: profiles }),
    (Topic::Equilibria, Claim { name: "equilibria", terms: &[], pattern: profiles }),
    (Topic::Regime, Claim { name: "regime", terms: &[], pattern: regimes }),
    (Topic::Region, Claim { name: "region", terms: &[], pattern: formula }),
    (Topic::Always, Claim { name: "always", terms: &[], pattern: formula }),
    (Topic::ResponseList, Claim { pattern: response_list, ..BEST_RESPONSE }),
    (Topic::ResponseFunction, BEST_RESPONSE),
    (Topic::Survivors, Claim { name: "survivors", terms: &[DOMINANCE], pattern: |blank| blank.each_player("[...]") }),
    (Topic::Value, Claim { name: "value", terms: &[], pattern: formula }),
    (Topic::Payoffs, Claim { name: "payoffs", terms: &[], pattern: |blank| blank.each_player("...") }),
    (Topic::Values, Claim { name: "values", terms: &[NAMES], pattern: values }),
    (Topic::Dominates, Claim { name: "dominates", terms: &[Term::PLAYER], pattern: domination }),
];

const BEST_RESPONSE: Claim =
    Claim { name: "best_response", terms: &[Term::PLAYER, AGAINST, MIXTURES, CORNER], pattern: response_function };

/// The profiles of the others that best responses must cover, in a finite game.
pub const AGAINST: Term = Term {
    key: "against",
    presence: Presence::Optional,
    // Only a judge can read profiles, which it does in `vet`.
    read: |_, _, _, _| Ok(()),
    wording: |terms, _| Some(format!("against each of {}", against(terms)?.span.text())),
};

/// The kind of elimination that actions must survive.
pub const DOMINANCE: Term = Term {
    key: "dominance",
    presence: Presence::OnSheets,
    read: |item, _, _, _| read_dominance(item).map(drop),
    wording: |terms, _| {
        let wording = match dominance(terms).ok()? {
            Dominance::Strict => "under strict dominance, where a mixture may dominate",
            Dominance::StrictPure => "under strict dominance by pure actions",
            Dominance::Weak => "under weak dominance",
        };
        Some(wording.into())
    },
};

const MIXED: Term = Term {
    key: "mixed",
    presence: Presence::Optional,
    read: |item, _, _, _| item.as_bool().map(drop),
    wording: |terms, _| Demands::of(terms).mixed.then(|| "one in which someone mixes".into()),
};

const SYMMETRIC: Term = Term {
    key: "symmetric",
    wording: |terms, _| Demands::of(terms).symmetric.then(|| "one in which all play alike".into()),
    ..MIXED
};

/// Best responses to every mixture, in a 2 x 2 game.
const MIXTURES: Term = Term {
    wording: |terms, _| {
        let wording = "to every mixture, with p and q the probabilities of the two players' first actions";
        Demands::of(terms).mixed.then(|| wording.into())
    },
    ..MIXED
};

/// The share of the points for a best response that is right but for the ends of the interval.
const CORNER: Term = Term {
    key: "corner",
    presence: Presence::Optional,
    read: |item, _, _, budget| read_share(item, budget).map(drop),
    wording: |_, _| None,
};

/// The `[let]` names whose values must be given.
pub const NAMES: Term = Term {
    key: "names",
    presence: Presence::Optional,
    read: |item, _, _, _| item.one_or_many().iter().try_for_each(|name| name.as_text().map(drop)),
    wording: |terms, _| Some(format!("of {}", written_names(terms)?.join(", "))),
};

/// The kind of equilibrium or best response that is asked for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Demands {
    pub mixed: bool,
    pub symmetric: bool,
}

impl Demands {
    pub fn of(terms: &Terms) -> Demands {
        let is_set = |term| terms.get(term).is_some_and(|item| matches!(item.as_bool(), Ok(true)));
        Demands { mixed: is_set(&MIXED), symmetric: is_set(&SYMMETRIC) }
    }

    /// The finding on an equilibrium of another kind.
    pub fn unmet(self, is_mixed: bool, is_symmetric: bool) -> Option<Finding> {
        let reason = if self.mixed && !is_mixed {
            "This is an equilibrium, but the problem asks for one in which someone mixes."
        } else if self.symmetric && !is_symmetric {
            "This is an equilibrium, but the problem asks for one in which all play alike."
        } else {
            return None;
        };
        Some(Finding::open(Verdict::Wrong, reason))
    }
}

pub fn corner_share(terms: &Terms, budget: &Budget) -> Result<Option<Rational>> {
    terms.get(&CORNER).map(|item| read_share(item, budget)).transpose()
}

/// The names that are asked for, or else all that the game has.
pub fn names(terms: &Terms, cast: &Cast) -> Result<Vec<String>> {
    let Some(asked) = terms.get(&NAMES) else { return Ok(cast.lets.clone()) };
    asked.one_or_many().iter().map(|name| let_named(name.as_text()?, cast)).collect()
}

fn written_names(terms: &Terms) -> Option<Vec<&str>> {
    terms.get(&NAMES)?.one_or_many().iter().map(|name| Some(name.as_text().ok()?.as_str())).collect()
}

pub fn against(terms: &Terms) -> Option<&Item> {
    terms.get(&AGAINST)
}

pub fn dominance(terms: &Terms) -> Result<Dominance> {
    terms.get(&DOMINANCE).map_or(Ok(Dominance::Strict), read_dominance)
}

fn read_dominance(item: &Item) -> Result<Dominance> {
    let written = item.as_text()?.as_str().trim().to_lowercase();
    let kind = Dominance::ALL.into_iter().find(|kind| kind.key() == written);
    kind.ok_or_else(|| Error::input("`dominance` is \"strict\", \"strict_pure\" or \"weak\"").at(&item.span))
}

/// Refuses a question that has no answer in the examiner's game.
pub fn vet(
    examiner: &impl Examiner<Topic = Topic>,
    cast: &Cast,
    topic: Topic,
    terms: &Terms,
    budget: &Budget,
) -> Result<()> {
    let demands = Demands::of(terms);
    let has_real_actions = examiner.topics().contains(&Topic::ResponseFunction);
    let answer = || examiner.model_answer(topic, terms, budget);
    match (topic, against(terms)) {
        _ if demands.mixed && has_real_actions => Err(Error::input("`mixed` is for finite games")),
        (Topic::ResponseList, _) if terms.get(&CORNER).is_some() => Err(Error::input("`corner` is for real actions")),
        (Topic::ResponseList, _) if demands.mixed && !cast.has_p_and_q => {
            Err(Error::input("`mixed` best responses need a 2 x 2 game that has no other use for the names p and q"))
        }
        (Topic::Equilibrium, _) if demands != Demands::default() && matches!(answer(), Ok(None)) => {
            Err(Error::input("this game has no equilibrium of that kind"))
        }
        (Topic::Values, _) if names(terms, cast)?.is_empty() => Err(Error::input("this game has no [let] values")),
        (Topic::Payoffs | Topic::Values, _) if matches!(answer(), Ok(None)) => {
            let error = Error::input("no answer could be proved to hold in every equilibrium of this game");
            Err(error.with_help("ask for `equilibrium`, or with `values` choose the `names`"))
        }
        (Topic::ResponseFunction, Some(against)) => {
            Err(Error::input("`against` is for finite games").at(&against.span))
        }
        (Topic::ResponseList, Some(against)) => answer().map(drop).map_err(|error| error.at(&against.span)),
        (Topic::Value, _) if matches!(answer(), Ok(None)) => {
            Err(Error::input("this game has no value, because its payoffs have no constant sum"))
        }
        _ => Ok(()),
    }
}

fn formula(_: &Blank) -> String {
    "\"...\"".into()
}

fn profiles(blank: &Blank) -> String {
    format!("[{}, ...]", blank.each_player("..."))
}

fn regimes(blank: &Blank) -> String {
    format!("[{{ when = \"...\", equilibrium = {} }}, ...]", blank.each_player("\"...\""))
}

fn values(blank: &Blank) -> String {
    let names = written_names(blank.terms).unwrap_or_else(|| vec!["NAME"]);
    super::writing::table(names.into_iter().map(|name| (name, "...".into())))
}

fn domination(blank: &Blank) -> String {
    format!("{{ player = {}, action = ..., over = ..., kind = \"...\" }}", blank.player())
}

fn response_list(blank: &Blank) -> String {
    if Demands::of(blank.terms).mixed {
        return format!("[{{ player = {}, region = \"...\" }}]", blank.player());
    }
    format!("[{{ player = {}, against = [...], actions = [...] }}, ...]", blank.player())
}

fn response_function(blank: &Blank) -> String {
    format!("[{{ player = {}, formula = \"...\" }}]", blank.player())
}

#[test]
fn the_manual_lists_every_claim() {
    crate::marking::assert_documented(TABLE);
}
