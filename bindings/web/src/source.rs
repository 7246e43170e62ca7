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
    /// A value about which its slider is to range, if one is known.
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
        let symbol =
            |name: &str, is_share: bool| Parameter { name: name.into(), written: None, near: is_share.then_some(0.5) };
        let symbols = strings(&document, "symbols").map(|name| symbol(name, is_at_most_one(name, &document)));
        let mut all: Vec<Parameter> = parameters.chain(symbols).collect();
        let is_endless = document.get("repeat").and_then(Item::as_str) == Some("inf");
        if is_endless && !document.contains_key("discount") && all.iter().all(|parameter| parameter.name != "delta") {
            all.push(symbol("delta", true));
        }
        Some(all)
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

fn strings<'a>(document: &'a DocumentMut, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    document.get(key).and_then(Item::as_array).into_iter().flatten().filter_map(Value::as_str)
}

/// Whether an assumption ends as in `0 < p < 1`. This only sizes a slider.
fn is_at_most_one(name: &str, document: &DocumentMut) -> bool {
    strings(document, "assume").any(|condition| {
        let terms: Vec<&str> = condition.split('<').map(|term| term.trim_matches([' ', '='])).collect();
        terms.last() == Some(&"1") && terms.contains(&name)
    })
}

/// A number, formula or list as one would type it into a field.
pub fn as_written(value: &Value) -> String {
    match value {
        Value::String(text) => text.value().clone(),
        Value::Array(items) => format!("[{}]", items.iter().map(as_written).collect::<Vec<_>>().join(", ")),
        _ => value.clone().decorated("", "").to_string(),
    }
}
