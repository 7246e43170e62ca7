//! A directed graph on which tokens move.

use rustc_hash::FxHashMap;

use super::Position;
use crate::formula::Value;

#[derive(Debug, Clone, Default)]
pub struct Graph {
    vertices: Vec<Position>,
    numbers: FxHashMap<Position, u32>,
    edges: Vec<Vec<u32>>,
}

impl Graph {
    /// The vertex that a name stands for. `7` and `"7"` are the same one.
    pub fn vertex(name: &str) -> Position {
        let number = name.parse::<i64>().ok().filter(|number| number.to_string() == name);
        number.map_or_else(|| Value::Label(name.into()), Value::Int)
    }

    /// Adds a vertex unless it is there already, and returns its index in [`Graph::vertices`].
    pub fn add_vertex(&mut self, vertex: Position) -> usize {
        *self.numbers.entry(vertex).or_insert_with_key(|vertex| {
            self.vertices.push(vertex.clone());
            self.edges.push(Vec::new());
            self.edges.len() as u32 - 1
        }) as usize
    }

    /// Adds edges and any new vertices. An edge given twice counts once.
    pub fn add_edges(&mut self, from: Position, to: impl IntoIterator<Item = Position>) {
        let from = self.add_vertex(from);
        let to: Vec<u32> = to.into_iter().map(|to| self.add_vertex(to) as u32).collect();
        let edges = &mut self.edges[from];
        edges.extend(to);
        edges.sort_unstable();
        edges.dedup();
    }

    pub fn vertices(&self) -> &[Position] {
        &self.vertices
    }

    pub fn contains(&self, vertex: &Position) -> bool {
        self.numbers.contains_key(vertex)
    }

    pub fn successors<'a>(&'a self, vertex: &Position) -> impl Iterator<Item = &'a Position> + use<'a> {
        let edges = self.numbers.get(vertex).map_or(&[][..], |&from| &self.edges[from as usize]);
        edges.iter().map(|&to| &self.vertices[to as usize])
    }
}
