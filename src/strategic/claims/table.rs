//! The claims that a sheet can make about a strategic game.

use crate::diagnostic::{Error, Result};
use crate::input::toml::Item;
use crate::limits::Budget;
use crate::marking::{Blank, Claim, Examiner, Presence, Term, Terms};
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
}

pub const TABLE: &[(Topic, Claim)] = &[
    (Topic::Equilibrium, Claim { name: "equilibrium", terms: &[], pattern: |blank| blank.each_player("...") }),
    (Topic::PureEquilibria, Claim { name: "pure_equilibria", terms: &[], pattern: profiles }),
    (Topic::Equilibria, Claim { name: "equilibria", terms: &[], pattern: profiles }),
    (Topic::Regime, Claim { name: "regime", terms: &[], pattern: regimes }),
    (Topic::Region, Claim { name: "region", terms: &[], pattern: formula }),
    (Topic::Always, Claim { name: "always", terms: &[], pattern: formula }),
    (Topic::ResponseList, Claim { pattern: response_list, ..BEST_RESPONSE }),
    (Topic::ResponseFunction, BEST_RESPONSE),
    (Topic::Survivors, Claim { name: "survivors", terms: &[DOMINANCE], pattern: |blank| blank.each_player("[...]") }),
    (Topic::Value, Claim { name: "value", terms: &[], pattern: formula }),
];

const BEST_RESPONSE: Claim =
    Claim { name: "best_response", terms: &[Term::PLAYER, AGAINST], pattern: response_function };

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
pub fn vet(examiner: &impl Examiner<Topic = Topic>, topic: Topic, terms: &Terms, budget: &Budget) -> Result<()> {
    let answer = || examiner.model_answer(topic, terms, budget);
    match (topic, against(terms)) {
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

fn response_list(blank: &Blank) -> String {
    format!("[{{ player = {}, against = [...], actions = [...] }}, ...]", blank.player())
}

fn response_function(blank: &Blank) -> String {
    format!("[{{ player = {}, formula = \"...\" }}]", blank.player())
}

#[test]
fn the_manual_lists_every_claim() {
    crate::marking::assert_documented(TABLE);
}
