//! A JSON Schema of game files, for editors. The doc comments here are what an editor shows.
//!
//! The loader reads spanned TOML and not these types, so a test keeps their keys in step.
#![expect(dead_code, reason = "these types only describe the file")]

use std::collections::BTreeMap;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;

pub fn schema() -> String {
    let schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<GameFile>();
    format!("{:#}\n", schema.as_value())
}

/// A number, a formula in quotes such as "1/3", or nested arrays of them.
#[derive(JsonSchema)]
#[serde(untagged)]
enum Quantity {
    Number(f64),
    Formula(String),
    List(Vec<Quantity>),
}

#[derive(JsonSchema)]
#[serde(untagged)]
enum Strings {
    One(String),
    Many(Vec<String>),
}

/// A strategic game, or, with `rules` or `[[part]]`, an impartial one.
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
    #[serde(flatten)]
    choices: Choices,
    /// One table for each game in a sum of impartial games.
    part: Option<Vec<Part>>,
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
    /// A formula of the variables and of me, other, others, everyone, i and n.
    payoff: Option<Quantity>,
    /// Nested arrays with player 1's action outermost, or a text table between ''' and '''.
    matrix: Option<Quantity>,
}

#[derive(JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Rules {
    Nim,
    Bash,
    Subtraction,
    Wythoff,
    Fibonacci,
    Octal,
    Graph,
    Custom,
}

#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
struct Part {
    /// The ruleset of an impartial game.
    rules: Option<Rules>,
    /// The sizes of the heaps.
    heaps: Option<Quantity>,
    /// bash: a move takes from 1 to this many.
    most: Option<Quantity>,
    /// subtraction: the amounts that a move may take.
    take: Option<Quantity>,
    /// fibonacci: the most that the next move may take.
    limit: Option<Quantity>,
    /// octal: the game's code, such as "0.77".
    code: Option<String>,
    /// graph: each vertex with its successors.
    edges: Option<BTreeMap<String, Quantity>>,
    /// graph: the vertices that hold a token.
    tokens: Option<Quantity>,
    /// custom: the names of a position's coordinates.
    state: Option<Strings>,
    /// custom: where a move may lead, such as "h - k for k in 1..h".
    moves: Option<Strings>,
    /// custom: the starting positions.
    start: Option<Quantity>,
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
