//! The table in which a family of games names its claims.

use super::{Judge, read_player};
use crate::diagnostic::{Error, Result};
use crate::formula::Scope;
use crate::input::toml::Item;
use crate::limits::Budget;

/// One row of a family's table: something that a sheet can say about a game.
#[derive(Debug)]
pub struct Claim {
    /// Its key on sheets and in assignments.
    pub name: &'static str,
    /// What narrows the question, in the order in which a handout words them.
    pub terms: &'static [Term],
    /// The shape of an answer on a blank sheet, which must say nothing of its length.
    pub pattern: fn(&Blank) -> String,
}

/// Something beside the points that an assignment says about a claim.
#[derive(Debug)]
pub struct Term {
    pub key: &'static str,
    pub presence: Presence,
    /// Refuses a bad value, and fills in the term's field of [`Terms`] if it has one.
    pub read: fn(&Item, &dyn Judge, &mut Terms, &Budget) -> Result<()>,
    /// Its words in the question, such as "for Firm 1". Also called when the term is not given.
    pub wording: fn(&Terms, &dyn Judge) -> Option<String>,
}

/// Who gives a term.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    /// The assignment must, or one easy line would earn the points. The error message shows the sample value.
    Required { sample: &'static str },
    /// The assignment may.
    Optional,
    /// The assignment may, and so may a sheet that answers no assignment.
    OnSheets,
}

/// The terms that were given for one claim.
#[derive(Debug, Clone, Default)]
pub struct Terms {
    /// From [`Term::PLAYER`], counting from 0.
    pub player: Option<usize>,
    /// From [`Term::COUNT`].
    pub count: Option<usize>,
    /// The problem asks for this claim more than once, and one answer serves all.
    pub is_one_of_several: bool,
    /// Every term as it was written.
    pub given: Vec<(&'static str, Item)>,
}

/// What the pattern of an answer may depend on.
pub struct Blank<'a> {
    pub players: usize,
    pub terms: &'a Terms,
}

impl Term {
    /// The player whom the claim must be about.
    pub const PLAYER: Term = Term {
        key: "player",
        presence: Presence::Required { sample: "1" },
        read: |item, judge, terms, _| read_player(item, &judge.players()).map(|player| terms.player = Some(player)),
        wording: |terms, judge| Some(format!("for {}", judge.players().get(terms.player?)?)),
    };

    /// The least length of a list that could go on for ever.
    pub const COUNT: Term = Term {
        key: "count",
        presence: Presence::Required { sample: "10" },
        read: |item, _, terms, budget| read_count(item, budget).map(|count| terms.count = Some(count)),
        wording: |terms, _| Some(format!("at least the first {}", terms.count?)),
    };
}

impl Terms {
    pub fn get(&self, term: &Term) -> Option<&Item> {
        self.given.iter().find(|(key, _)| *key == term.key).map(|(_, item)| item)
    }

    pub fn set(&mut self, term: &Term, item: &Item, judge: &dyn Judge, budget: &Budget) -> Result<()> {
        (term.read)(item, judge, self, budget)?;
        self.given.push((term.key, item.clone()));
        Ok(())
    }
}

impl Blank<'_> {
    /// A list with this entry for each player, or for the first few.
    pub fn each_player(&self, entry: &str) -> String {
        format!("[{}]", vec![entry; self.players.clamp(1, 6)].join(", "))
    }

    /// The number of the player asked about, from 1.
    pub fn player(&self) -> usize {
        self.terms.player.unwrap_or_default() + 1
    }
}

fn read_count(item: &Item, budget: &Budget) -> Result<usize> {
    let count = usize::try_from(item.natural(&Scope::default().with_budget(budget))?).ok();
    let count = count.filter(|count| (1..=100_000).contains(count));
    count.ok_or_else(|| Error::input("`count` is from 1 to 100000").at(&item.span))
}

#[cfg(test)]
pub use tests::assert_documented;

#[cfg(test)]
mod tests {
    use super::Claim;

    /// Fails unless the manual shows each claim of a table, and names each term.
    pub fn assert_documented<T>(table: &[(T, Claim)]) {
        let pages = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap();
        let manual: String = pages.filter_map(|page| std::fs::read_to_string(page.unwrap().path()).ok()).collect();
        for (_, claim) in table {
            assert!(manual.contains(&format!("`{} = ", claim.name)), "docs/ lacks `{}`", claim.name);
            for term in claim.terms {
                assert!(manual.contains(&format!("`{}", term.key)), "docs/ lacks `{}`", term.key);
            }
        }
    }
}
