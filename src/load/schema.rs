//! A JSON Schema of game files, for editors. The doc comments here are what an editor shows.
//!
//! The loader reads spanned TOML and not these types, so a test keeps their keys in step.
#![expect(dead_code, reason = "these types only describe the file")]

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use crate::combinatorial::rulesets::{self, Holds};

pub fn schema() -> String {
    let schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<GameFile>();
    format!("{:#}\n", schema.as_value())
}

/// A number, a formula in quotes such as "1/3", or nested arrays of them.
#[derive(JsonSchema)]
#[serde(untagged)]
enum Quantity {
    Number(f64),
    Truth(bool),
    Formula(String),
    List(Vec<Quantity>),
}

/// A quantity, or a table of them.
#[derive(JsonSchema)]
#[serde(untagged)]
enum Keyed {
    Plain(Quantity),
    Table(BTreeMap<String, Quantity>),
}

/// Text, which may be written as a bare number.
#[derive(JsonSchema)]
#[serde(untagged)]
enum Literal {
    Number(f64),
    Text(String),
}

#[derive(JsonSchema)]
#[serde(untagged)]
enum Parts {
    One(Part),
    Many(Vec<Part>),
}

#[derive(JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Labels {
    None,
    Rows,
    Columns,
    Both,
}

#[derive(JsonSchema)]
#[serde(untagged)]
enum Strings {
    One(String),
    Many(Vec<String>),
}

/// A strategic game, a game played in turns, or, with `rules` or `[[part]]`, a combinatorial one.
#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "nashmex game")]
struct GameFile {
    /// Printed above every result.
    title: Option<String>,
    /// The story of the game.
    description: Option<String>,
    /// The version of the file format.
    #[schemars(range(min = 1, max = 1))]
    format: Option<u8>,
    /// Named numbers or lists, which `--set NAME=VALUE` overrides.
    parameters: Option<BTreeMap<String, Quantity>>,
    /// Named formulas, which may use the actions. A key such as "C(q)" defines a function.
    r#let: Option<BTreeMap<String, Quantity>>,
    /// A count, a formula for one, or a list of names.
    players: Option<Quantity>,
    /// One table for each player, overriding the keys at the top.
    player: Option<Vec<Player>>,
    /// Names left unknown. Answers are formulas in them, by cases.
    symbols: Option<Strings>,
    /// Conditions on the symbols, such as "0 < c < a".
    assume: Option<Strings>,
    /// Reads a matrix of single numbers as the row player's payoffs in a symmetric game, not as zero-sum.
    symmetric: Option<bool>,
    /// Which margins of a text table are labels, where the table itself leaves that open.
    labels: Option<Labels>,
    #[serde(flatten)]
    choices: Choices,
    #[serde(flatten)]
    turns: Turns,
    /// One table for each game in a sum of combinatorial games.
    part: Option<Parts>,
    /// The player who moves last loses.
    misere: Option<bool>,
    #[serde(flatten)]
    ruleset: Part,
}

#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
struct Player {
    /// What results call this player.
    name: Option<String>,
    #[serde(flatten)]
    choices: Choices,
}

#[derive(JsonSchema)]
struct Choices {
    /// A finite set: an array of labels or numbers, or a formula such as "0..10".
    actions: Option<Quantity>,
    /// A real set, such as "[0, 1]" or "[0, inf)".
    interval: Option<String>,
    /// The name of a player's action; at the top, a stem: "q" gives q1, q2, ...
    variable: Option<String>,
    /// A formula of the variables and of me, other, others, everyone, i and n; at the top, also one for each player.
    payoff: Option<Quantity>,
    /// Nested arrays with player 1's action outermost, or a text table between ''' and '''. With types or stages, a
    /// table of them.
    matrix: Option<Keyed>,
    /// Private types: a list of equally likely ones, or a table of their probabilities.
    types: Option<Keyed>,
}

#[derive(JsonSchema)]
struct Turns {
    /// A game tree between ''' and ''': a mover, then an indented line for each action.
    tree: Option<String>,
    /// The order in which the players move, seen by all. An inner list moves together.
    order: Option<Quantity>,
    /// One table for each step of play.
    stage: Option<Vec<Stage>>,
    /// How often the game is played: a count, or "inf".
    repeat: Option<Quantity>,
    /// The weight of each round beside the one before.
    discount: Option<Quantity>,
    /// One table for each phase of a plan for endless play. Play starts in the first.
    phase: Option<Vec<Phase>>,
}

#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
struct Stage {
    /// Who moves: a number, a name or a list. By default all, together.
    player: Option<Quantity>,
    /// The action's name; for several movers, a stem. One mover may have a list of names.
    variable: Option<Strings>,
    /// A finite set, which may use the earlier variables that the mover sees.
    actions: Option<Quantity>,
    /// A real set, which may use earlier variables.
    interval: Option<Strings>,
    /// In place of a mover: a list of equally likely outcomes, or a table of their probabilities.
    chance: Option<Keyed>,
    /// The players who learn this stage's result. By default all.
    seen_by: Option<Quantity>,
    /// A condition on earlier variables, without which the stage is skipped.
    when: Option<Quantity>,
}

#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
struct Phase {
    /// What other phases call this one.
    name: Option<Literal>,
    /// An action for each player.
    play: Option<Quantity>,
    /// The next phase when nobody deviates. By default this one.
    then: Option<Literal>,
    /// The next phase after a lone deviation, or a list with one for each deviator. By default as `then`.
    otherwise: Option<Quantity>,
}

struct Rules;

impl JsonSchema for Rules {
    fn schema_name() -> Cow<'static, str> {
        "Rules".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        // The names are offered for completion, but the loader also takes them in any case and with spaces around.
        let any_case =
            |c: char| if c.is_ascii_lowercase() { format!("[{c}{}]", c.to_ascii_uppercase()) } else { c.into() };
        let names: Vec<String> = rulesets::names().iter().map(|name| name.chars().map(any_case).collect()).collect();
        let pattern = format!("^\\s*({})\\s*$", names.join("|"));
        json_schema!({ "type": "string", "anyOf": [{ "enum": rulesets::names() }, { "pattern": pattern }] })
    }
}

/// Each ruleset describes its own keys.
struct Part;

impl JsonSchema for Part {
    fn schema_name() -> Cow<'static, str> {
        "Part".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut properties = serde_json::Map::new();
        let mut add = |name: &str, mut schema: Schema, description: &str| {
            schema.insert("description".into(), description.into());
            properties.insert(name.into(), schema.into());
        };
        add("rules", generator.subschema_for::<Option<Rules>>(), "The ruleset of a combinatorial game.");
        for key in rulesets::keys() {
            let schema = match key.holds {
                Holds::Quantity => generator.subschema_for::<Option<Quantity>>(),
                Holds::Text => generator.subschema_for::<Option<Literal>>(),
                Holds::Texts => generator.subschema_for::<Option<Strings>>(),
                Holds::Table => generator.subschema_for::<Option<Keyed>>(),
            };
            add(key.name, schema, key.description);
        }
        json_schema!({ "type": "object", "additionalProperties": false, "properties": properties })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;
    use crate::diagnostic::Span;
    use crate::examples;
    use crate::input::toml;

    #[test]
    fn every_key_of_every_built_in_game_is_described() {
        let schema: Value = serde_json::from_str(&schema()).unwrap();
        for examples::Example { name, text, .. } in examples::Example::all() {
            let root = toml::parse(&Span::whole(name, text)).unwrap();
            for (key, _) in root.entries() {
                assert!(schema["properties"][key.as_str()]["description"].is_string(), "{name}: {}", key.as_str());
            }
        }
    }
}
