//! The game in the editor, and what the page must know to offer controls for it.

use std::collections::BTreeMap;

use nashmex::{Budget, FileFormat, Game, Labels, Loader, Number};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use toml_edit::{DocumentMut, Item, Value};

use crate::Result;

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Source {
    /// Its extension decides the format.
    pub name: String,
    pub text: String,
    set: BTreeMap<String, String>,
    /// Which margins of a table are labels, or `profiles` for a row per profile.
    layout: String,
    reduced: bool,
}

#[derive(Serialize)]
pub struct Parameter {
    name: String,
    /// As the file has it. A symbol has none.
    written: Option<String>,
    /// Where its slider stands, if it is written as a number.
    near: Option<f64>,
}

impl Source {
    pub fn load(&self, budget: &Budget) -> Result<Game> {
        let loader = Loader::new(&self.name).reduced(self.reduced);
        let loader = match self.layout.as_str() {
            "none" => loader.labels(Labels::None),
            "rows" => loader.labels(Labels::Rows),
            "columns" => loader.labels(Labels::Columns),
            "both" => loader.labels(Labels::Both),
            "profiles" => loader.format(FileFormat::Profiles),
            _ => loader,
        };
        self.set.iter().fold(loader, |loader, (name, value)| loader.set(name, value)).load(&self.text, budget)
    }

    /// The parameters and then the symbols, or `None` while the text is not TOML.
    pub fn parameters(&self) -> Option<Vec<Parameter>> {
        let document: DocumentMut = self.text.parse().ok()?;
        let parameters = document.get("parameters").and_then(Item::as_table_like).into_iter().flat_map(|it| it.iter());
        let parameters = parameters.filter_map(|(name, item)| {
            let written = as_written(item.as_value()?);
            let near = written.parse::<Number>().ok().map(|number| number.to_f64());
            Some(Parameter { name: name.into(), written: Some(written), near })
        });
        let symbols = document.get("symbols").and_then(Item::as_array).into_iter().flatten().filter_map(Value::as_str);
        let symbols = symbols.map(|name| Parameter { name: name.into(), written: None, near: None });
        Some(parameters.chain(symbols).collect())
    }

    pub fn outline(&self, budget: &Budget) -> Result<Json> {
        let game = self.load(budget)?;
        // A game that cannot be marked can still be solved.
        let claims: Vec<Json> = game.checker(budget).map_or(Vec::new(), |checker| {
            checker.claims().into_iter().map(|key| json!({"key": key, "pattern": checker.pattern(key)})).collect()
        });
        Ok(json!({
            "title": game.title(),
            "warnings": game.warnings(),
            "claims": claims,
            "playable": game.play().is_ok(),
        }))
    }
}

/// A number, formula or list as one would type it into a field.
pub fn as_written(value: &Value) -> String {
    match value {
        Value::String(text) => text.value().clone(),
        Value::Array(items) => format!("[{}]", items.iter().map(as_written).collect::<Vec<_>>().join(", ")),
        _ => value.clone().decorated("", "").to_string(),
    }
}
