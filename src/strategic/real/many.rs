//! Games whose number of players is a symbol.

use crate::algebra::{RatFn, Var};
use crate::diagnostic::{Error, Result, Span};
use crate::document::{Render, svg};
use crate::formula::{self, Formula, Scope, Symbols, Text, Value};
use crate::input::COMMON_KEYS;
use crate::input::toml::Table;
use crate::kind::{Kind, SolveOptions, Solved};
use crate::limits::Budget;
use crate::marking::Judge;
use crate::strategic::evaluate;
use crate::strategic::load::actions;

use super::check::ContinuousJudge;
use super::engine::{Game, Player};
use super::report;

/// A game with a [`Game::count`].
#[derive(Debug)]
pub struct ManyPlayers(pub Game);

impl ManyPlayers {
    /// `None` unless `players` names a symbol.
    pub fn read(root: &Table, scope: &Scope, symbols: &Symbols) -> Result<Option<Game>> {
        let name = root.get("players").and_then(|item| item.as_text().ok()).map(|text| text.as_str().trim());
        let Some(count) = symbols.names.iter().position(|symbol| Some(symbol.as_str()) == name) else {
            return Ok(None);
        };
        let name = &symbols.names[count];
        if let Some((key, _)) = ["actions", "player", "matrix"].into_iter().find_map(|key| root.entry(key)) {
            let error = Error::unsupported(format!("`{}` needs a number for `{name}`", key.as_str())).at(key.span());
            return Err(fixing(
                name,
                error.with_help("with a symbol for `players`, all share one `interval` and `payoff`"),
            ));
        }
        let keys = ["players", "symbols", "assume", "interval", "variable", "payoff"];
        root.allow_only(&[&COMMON_KEYS[..], &keys].concat())?;

        let mut symbols = Symbols { count: Some(count), ..symbols.clone() };
        let at_least_two = format!("{name} >= 2");
        let is_stated = |it: &Formula| it.span().text().replace([' ', '"', '\''], "") == at_least_two.replace(' ', "");
        if !symbols.assume.iter().any(is_stated) {
            symbols.assume.push(scope.compile(&Text::verbatim(Span::whole("players", at_least_two)))?);
        }
        let item = root.require("interval")?;
        let interval = actions::interval(item, scope)?;
        let common =
            ["y", "z", "common"].into_iter().find(|name| scope.definition_of(name).is_none()).unwrap_or("others");
        let stem = root.get("variable").map(|item| formula::name(item.as_text()?)).transpose()?;
        let scope = scope.against_equals(RatFn::var(count).into(), stem);
        let payoff = scope.compile(&root.require("payoff")?.as_formula()?)?;
        // An answer may name the others' action, though the payoff may not.
        let scope = scope.with_inputs(&["me", common]);
        let player = |name: &str, variable: &str, payoff| Player {
            name: name.into(),
            variable: variable.into(),
            interval: interval.clone(),
            interval_span: item.span.clone(),
            payoff,
        };
        let players = vec![
            player("each player", "me", payoff),
            player("the others", common, Formula::constant(Value::Int(0), item.span.clone())),
        ];
        Ok(Some(Game { players, symbols, scope }))
    }

    fn count(&self) -> Var {
        self.0.count().expect("the number of players is a symbol")
    }
}

fn fixing(name: &str, error: Error) -> Error {
    error.with_program_help(format!("give it one, as in --set {name}=3"))
}

impl Kind for ManyPlayers {
    fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Box<dyn Solved>> {
        if options.leader.is_some() {
            let name = &self.0.symbols.names[self.count()];
            return Err(fixing(name, Error::unsupported(format!("a game with a leader needs a number for `{name}`"))));
        }
        Ok(Box::new(report::solve_symmetric(&self.0, self.count(), options, budget)?))
    }

    fn table(&self, _up_to: Option<usize>, budget: &Budget) -> Result<Box<dyn Render>> {
        Ok(Box::new(report::table_against_equals(&self.0, budget)?))
    }

    fn analyze(&self, budget: &Budget) -> Result<Box<dyn Render>> {
        Ok(Box::new(report::cartel(&self.0, budget)?))
    }

    fn evaluate(&self, profile: &Span, budget: &Budget) -> Result<Box<dyn Render>> {
        Ok(Box::new(evaluate::real(&self.0, profile, budget)?))
    }

    fn plot(&self, _up_to: Option<usize>, budget: &Budget) -> Result<String> {
        Ok(svg::draw(&report::figure_by_count(&self.0, self.count(), budget)?))
    }

    fn judge(&self, budget: &Budget) -> Result<Box<dyn Judge + '_>> {
        Ok(Box::new(ContinuousJudge::new(&self.0, budget)))
    }
}
