//! Games played in turns: trees, private types, stages and repetition.

mod check;
mod convert;
pub mod engine;
pub mod load;
mod render;
pub mod repeated;
mod report;
pub mod sequence;
mod stages;

use std::sync::Arc;

use self::engine::Tree;
use self::engine::normal::NormalForm;
use crate::diagnostic::{Error, Result, Span};
use crate::document::Render;
use crate::formula::Scope;
use crate::input::{FileFormat, Options};
use crate::kind::{About, Concept, Kind, SolveOptions, Solved};
use crate::limits::Budget;
use crate::marking::Judge;
use crate::strategic;

type Question<'a> = dyn Fn(&dyn Kind) -> Result<Box<dyn Render>> + 'a;

/// A finite game tree.
#[derive(Debug, Clone)]
pub struct Extensive {
    /// The first of `cases`.
    tree: Arc<Tree>,
    /// A tree for each case of the symbols in which the payoffs have other formulas. Only the payoffs differ.
    cases: Vec<Arc<Tree>>,
    /// The players whose types the first moves of chance draw.
    typed: Vec<usize>,
    /// The variables of the moves in the order of play, each with its player, or `None` for chance.
    variables: Vec<(String, Option<usize>)>,
    /// The number of moves in a round, if the game is repeated.
    round: Option<usize>,
    scope: Scope,
    /// Whether its normal form is the reduced one.
    reduced: bool,
}

impl Extensive {
    fn new(cases: Vec<Arc<Tree>>, scope: Scope, options: &Options) -> Extensive {
        let tree = cases[0].clone();
        Extensive {
            tree,
            cases,
            typed: Vec::new(),
            variables: Vec::new(),
            round: None,
            scope,
            reduced: options.reduced,
        }
    }

    fn normal_form(&self, reduced: bool, budget: &Budget) -> Result<Arc<dyn Kind>> {
        let form = NormalForm::of(&self.cases, &self.scope, reduced, budget)?;
        Ok(strategic::Game::Finite(form.game).into_kind())
    }

    /// Answers a question about the normal form.
    fn in_normal_form(&self, budget: &Budget, ask: &Question<'_>) -> Result<Box<dyn Render>> {
        let answer = ask(&*self.normal_form(self.reduced, budget)?)?;
        Ok(Box::new(report::InNormalForm { game: self.clone(), answer, threats: Vec::new() }))
    }
}

impl Kind for Extensive {
    fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Box<dyn Solved>> {
        if options.leader.is_some() {
            return Err(Error::input("this game says who moves first already, so it takes no leader"));
        }
        if options.concept == Some(Concept::Nash) {
            return Ok(Box::new(report::nash(self, options, budget)?));
        }
        Ok(Box::new(report::solve(self, options, budget)?))
    }

    fn table(&self, up_to: Option<usize>, budget: &Budget) -> Result<Box<dyn Render>> {
        self.in_normal_form(budget, &|game| game.table(up_to, budget))
    }

    fn analyze(&self, budget: &Budget) -> Result<Box<dyn Render>> {
        self.in_normal_form(budget, &|game| game.analyze(budget))
    }

    fn analyze_all_cases(&self, budget: &Budget) -> Result<Box<dyn Render>> {
        self.in_normal_form(budget, &|game| game.analyze_all_cases(budget))
    }

    fn evaluate(&self, profile: &Span, budget: &Budget) -> Result<Box<dyn Render>> {
        self.in_normal_form(budget, &|game| game.evaluate(profile, budget))
    }

    fn plot(&self, _up_to: Option<usize>, budget: &Budget) -> Result<String> {
        Ok(render::picture::draw(&report::figure(self, budget)?))
    }

    fn judge(&self, budget: &Budget) -> Result<Box<dyn Judge + '_>> {
        Ok(Box::new(check::TreeJudge::new(self, budget)))
    }

    fn convert(&self, format: FileFormat, about: &About, budget: &Budget) -> Result<String> {
        match format {
            FileFormat::Efg => convert::efg(&self.tree, about, budget),
            FileFormat::Toml if !self.reduced => convert::toml(&self.tree, about, budget),
            _ => self.normal_form(self.reduced, budget)?.convert(format, about, budget),
        }
    }
}
