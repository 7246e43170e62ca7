//! Games whose number of players is a symbol.

use crate::algebra::{RatFn, Var};
use crate::diagnostic::{Error, Result, Span};
use crate::document::Render;
use crate::formula::{Formula, Scope, Symbols, Text, Value};
use crate::input::COMMON_KEYS;
use crate::input::toml::Table;
use crate::kind::{Kind, SolveOptions, Solved};
use crate::limits::Budget;
use crate::marking::Judge;
use crate::strategic::load::actions;

use super::engine::{Game, Player};
use super::report;

#[derive(Debug)]
pub struct ManyPlayers {
    /// One player against all the others, who take one action together and have no payoff of their own.
    game: Game,
    /// The symbol for the number of players.
    count: Var,
}

impl ManyPlayers {
    /// `None` unless `players` names a symbol.
    pub fn read(root: &Table, scope: &Scope, symbols: &Symbols) -> Result<Option<ManyPlayers>> {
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

        let mut symbols = symbols.clone();
        let at_least_two = format!("{name} >= 2");
        let is_stated = |it: &Formula| it.span().text().replace([' ', '"', '\''], "") == at_least_two.replace(' ', "");
        if !symbols.assume.iter().any(is_stated) {
            symbols.assume.push(scope.compile(&Text::verbatim(Span::whole("players", at_least_two)))?);
        }
        let item = root.require("interval")?;
        let interval = actions::interval(item, scope)?;
        let common =
            ["y", "z", "common"].into_iter().find(|name| scope.definition_of(name).is_none()).unwrap_or("others");
        let scope = scope.against_equals(RatFn::var(count).into());
        let player = |name: &str, variable: &str, payoff| Player {
            name: name.into(),
            variable: variable.into(),
            interval: interval.clone(),
            interval_span: item.span.clone(),
            payoff,
        };
        let players = vec![
            player("each player", "me", scope.compile(&root.require("payoff")?.as_formula()?)?),
            player("the others", common, Formula::constant(Value::Int(0), item.span.clone())),
        ];
        Ok(Some(ManyPlayers { game: Game { players, symbols, scope }, count }))
    }

    fn needs_number(&self, what: &str) -> Error {
        let name = &self.game.symbols.names[self.count];
        fixing(name, Error::unsupported(format!("{what} needs a number for `{name}`")))
    }
}

fn fixing(name: &str, error: Error) -> Error {
    error.with_program_help(format!("give it one, as in --set {name}=3"))
}

impl Kind for ManyPlayers {
    fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Box<dyn Solved>> {
        if options.leader.is_some() {
            return Err(self.needs_number("a game with a leader"));
        }
        Ok(Box::new(report::solve_symmetric(&self.game, self.count, options, budget)?))
    }

    fn table(&self, _up_to: Option<usize>, budget: &Budget) -> Result<Box<dyn Render>> {
        Ok(Box::new(report::table_against_equals(&self.game, budget)?))
    }

    fn analyze(&self, _budget: &Budget) -> Result<Box<dyn Render>> {
        Err(self.needs_number("an analysis"))
    }

    fn plot(&self, _up_to: Option<usize>, _budget: &Budget) -> Result<String> {
        Err(self.needs_number("a diagram"))
    }

    fn judge(&self, _budget: &Budget) -> Result<Box<dyn Judge + '_>> {
        Err(self.needs_number("checking an answer"))
    }
}
