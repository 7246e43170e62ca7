//! Tokens that slide along the edges of a directed graph.

use std::sync::Arc;

use super::{Holds, Key, Moves, Notation, Rules, Ruleset, Shape, vertex};
use crate::combinatorial::game::{Part, Position};
use crate::combinatorial::impartial::engine::Graph;
use crate::diagnostic::{Error, Result};
use crate::formula::{Scope, Value};
use crate::input::toml::{Item, Table, move_up};
use crate::limits::Budget;

pub const NOTATION: Notation = Notation {
    name: "graph",
    keys: &[
        Key {
            name: "edges",
            holds: Holds::Table,
            description: "graph: each vertex with its successors. hackenbush: each edge as [from, to, colour].",
        },
        Key { name: "tokens", holds: Holds::Quantity, description: "graph: the vertices that hold a token." },
    ],
    read,
};

fn read(table: &Table, _: &Scope, budget: &Budget) -> Result<Part> {
    let edges = table.require("edges")?;
    let tokens = table.require("tokens")?;
    let edges =
        edges.as_table().map_err(|error| error.with_help("write edges = { a = [\"b\", \"c\"], b = [\"c\"] }"))?;
    if let Some((key, _)) = edges.entry("misere").filter(|(_, item)| item.as_bool().is_ok()) {
        return Err(Error::input("`misere` is not a vertex").at(key.span()).with_help(move_up("misere")));
    }
    let mut graph = Graph::default();
    for (name, _) in edges.entries() {
        graph.add_vertex(Graph::vertex(name.as_str()));
    }
    for (name, successors) in edges.entries() {
        let successors = successors.one_or_many().iter().map(vertex).collect::<Result<Vec<_>>>()?;
        budget.spend(10 * (1 + successors.len() as u64))?;
        graph.add_edges(Graph::vertex(name.as_str()), successors);
    }
    let token = |item: &Item| match vertex(item)? {
        token if graph.contains(&token) => Ok(token),
        token => {
            let names: Vec<String> = graph.vertices().iter().map(Value::to_string).collect();
            let error = Error::input(format!("the graph has no vertex `{token}`")).at(&item.span);
            Err(error.suggesting(&token.to_string(), names.iter().map(String::as_str)))
        }
    };
    let start = tokens.one_or_many().iter().map(token).collect::<Result<_>>()?;
    Ok(Part { rules: rules(graph), start })
}

pub fn rules(graph: Graph) -> Arc<Rules> {
    Arc::new(Tokens(graph))
}

#[derive(Debug)]
struct Tokens(Graph);

impl Ruleset for Tokens {
    fn moves<'a>(&'a self, from: &Position, _: &Budget) -> Result<Moves<'a>> {
        Ok(Box::new(self.0.successors(from).cloned()))
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Vertex(&self.0)
    }

    fn name(&self) -> String {
        "graph".into()
    }

    fn description(&self) -> String {
        "A move slides one token along an edge.".into()
    }
}
