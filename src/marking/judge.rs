//! Who decides claims: a kind of game writes an [`Examiner`], and marking uses it as a [`Judge`].

use std::fmt::Debug;
use std::sync::OnceLock;

use super::{Claim, Finding, Terms};
use crate::diagnostic::{Error, Result};
use crate::document::Document;
use crate::input::toml::{Item, Table};
use crate::limits::Budget;

/// A game that claims can be made about.
pub trait Subject: Debug + Send + Sync {
    fn judge(&self, budget: &Budget) -> Result<Box<dyn Judge + '_>>;
}

/// Decides claims about one game. It solves the game when first needed, once, and not at a sheet's expense.
pub trait Examiner: Send + Sync {
    /// An enum with a variant for each row of the table.
    type Topic: Copy + PartialEq + 'static;

    /// The claims of the game's family.
    const TABLE: &'static [(Self::Topic, Claim)];

    /// The rows that apply to this game, in the order in which to list them.
    fn topics(&self) -> Vec<Self::Topic>;

    /// The players' names, if the game gives them any.
    fn player_names(&self) -> Vec<&str> {
        Vec::new()
    }

    /// An input error means that the claim is malformed; any other error leaves it undecided.
    fn examine(&self, topic: Self::Topic, item: &Item, terms: &Terms, budget: &Budget) -> Result<Finding>;

    /// A right answer as a TOML value, if the claim has one.
    fn model_answer(&self, topic: Self::Topic, terms: &Terms, budget: &Budget) -> Result<Option<String>>;

    /// The game as a handout states it. With `None`, the handout quotes the game's file, which is given if it is TOML.
    fn describe(&self, _file: Option<&Table>, _budget: &Budget) -> Result<Option<Document>> {
        Ok(None)
    }

    /// Refuses a question that cannot be asked of this game, so that no student is blamed for it.
    fn vet_question(&self, _topic: Self::Topic, _terms: &Terms, _budget: &Budget) -> Result<()> {
        Ok(())
    }
}

/// An [`Examiner`] of any family, with claims going by name.
pub trait Judge: Send + Sync {
    /// The names of the claims that apply to the game.
    fn claims(&self) -> Vec<&'static str>;

    fn claim(&self, name: &str) -> Result<&'static Claim>;

    fn players(&self) -> Vec<&str>;

    fn judge(&self, claim: &str, item: &Item, terms: &Terms, budget: &Budget) -> Result<Finding>;

    fn answer(&self, claim: &str, terms: &Terms, budget: &Budget) -> Result<Option<String>>;

    fn vet(&self, claim: &str, terms: &Terms, budget: &Budget) -> Result<()>;

    fn description(&self, file: Option<&Table>, budget: &Budget) -> Result<Option<Document>>;
}

impl<E: Examiner> Judge for E {
    fn claims(&self) -> Vec<&'static str> {
        rows(self).map(|(_, claim)| claim.name).collect()
    }

    fn claim(&self, name: &str) -> Result<&'static Claim> {
        Ok(&row(self, name)?.1)
    }

    fn players(&self) -> Vec<&str> {
        self.player_names()
    }

    fn judge(&self, claim: &str, item: &Item, terms: &Terms, budget: &Budget) -> Result<Finding> {
        self.examine(row(self, claim)?.0, item, terms, budget)
    }

    fn answer(&self, claim: &str, terms: &Terms, budget: &Budget) -> Result<Option<String>> {
        self.model_answer(row(self, claim)?.0, terms, budget)
    }

    fn vet(&self, claim: &str, terms: &Terms, budget: &Budget) -> Result<()> {
        self.vet_question(row(self, claim)?.0, terms, budget)
    }

    fn description(&self, file: Option<&Table>, budget: &Budget) -> Result<Option<Document>> {
        self.describe(file, budget)
    }
}

fn rows<E: Examiner>(examiner: &E) -> impl Iterator<Item = &'static (E::Topic, Claim)> {
    let row = |topic| E::TABLE.iter().find(|(other, _)| *other == topic).expect("every topic has a row");
    examiner.topics().into_iter().map(row)
}

fn row<E: Examiner>(examiner: &E, name: &str) -> Result<&'static (E::Topic, Claim)> {
    let found = rows(examiner).find(|(_, claim)| claim.name == name);
    found.ok_or_else(|| Error::input(format!("`{name}` is not a claim about this game")))
}

/// Works a result out for the first sheet that needs it, and keeps it for the rest.
pub fn once<T>(cell: &OnceLock<Result<T>>, compute: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get_or_init(compute).as_ref().map_err(Error::clone)
}
