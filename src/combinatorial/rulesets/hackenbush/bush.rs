//! Hackenbush graphs, and the theorems that value stalks, trees and green graphs without search.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::combinatorial::game::Side;
use crate::combinatorial::impartial::engine::too_many_positions;
use crate::combinatorial::partizan::engine::{Arena, Expansion, Form, Forms};
use crate::combinatorial::rulesets::as_text;
use crate::diagnostic::Result;
use crate::formula::Value;
use crate::limits::Budget;
use crate::num::{Int, Rational};

pub const GROUND: &str = "ground";

/// Who may cut an edge whose colour starts with this letter. A green one has no owner.
pub fn owner(letter: u8) -> Option<Side> {
    match letter.to_ascii_uppercase() {
        b'B' => Some(Side::Left),
        b'R' => Some(Side::Right),
        _ => None,
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Edge {
    /// The lower number first. The ground is 0.
    pub ends: [u32; 2],
    pub owner: Option<Side>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Bush {
    pub edges: Box<[Edge]>,
}

/// A vertex, and the edge by which a shortest path from the ground reaches it.
#[derive(Debug, Clone, Copy)]
pub struct Branch {
    pub vertex: usize,
    pub depth: usize,
    parent: usize,
    edge: usize,
}

/// Numbers vertices in the order in which they are met, so that bushes of one shape are more often equal as data.
fn renumbered<V: Copy + Eq + std::hash::Hash>(
    ground: V,
    edges: impl Iterator<Item = ([V; 2], Option<Side>)>,
) -> (Bush, Vec<V>) {
    let mut vertices = vec![ground];
    let mut numbers = FxHashMap::from_iter([(ground, 0)]);
    let edges = edges.map(|(ends, owner)| {
        let [a, b] = ends.map(|end| {
            *numbers.entry(end).or_insert_with(|| {
                vertices.push(end);
                vertices.len() as u32 - 1
            })
        });
        Edge { ends: [a.min(b), a.max(b)], owner }
    });
    (Bush { edges: edges.collect() }, vertices)
}

impl Bush {
    /// The bush of a list of (from, to, colour), and the names of its vertices.
    pub fn of(edges: &[Value]) -> (Bush, Vec<Value>) {
        let ground = Value::Label(GROUND.into());
        let edges =
            edges.iter().map(Value::parts).map(|edge| ([&edge[0], &edge[1]], owner(as_text(&edge[2]).as_bytes()[0])));
        let (bush, names) = renumbered(&ground, edges);
        (bush, names.into_iter().cloned().collect())
    }

    pub fn stalk(letters: &str) -> Bush {
        Bush {
            edges: letters
                .bytes()
                .zip(0..)
                .map(|(letter, low)| Edge { ends: [low, low + 1], owner: owner(letter) })
                .collect(),
        }
    }

    pub fn vertex_count(&self) -> usize {
        self.edges.iter().map(|edge| edge.ends[1] as usize + 1).max().unwrap_or(1)
    }

    /// For each edge that still stands after a cut, a number that it shares with those it meets above the ground.
    pub fn roots(&self, cut: Option<usize>) -> Vec<Option<usize>> {
        let count = self.vertex_count();
        let mut links: Vec<usize> = (0..count).collect();
        let standing =
            || self.edges.iter().enumerate().filter(|&(index, _)| Some(index) != cut).map(|(_, edge)| edge.ends);
        for [a, b] in standing().filter(|ends| ends[0] != 0) {
            let [a, b] = [a, b].map(|end| root(&mut links, end as usize));
            links[a.max(b)] = a.min(b);
        }
        let mut is_grounded = vec![false; count];
        for [_, top] in standing().filter(|ends| ends[0] == 0) {
            is_grounded[root(&mut links, top as usize)] = true;
        }
        let roots = self.edges.iter().map(|edge| root(&mut links, edge.ends[1] as usize)).enumerate();
        roots.map(|(index, root)| (Some(index) != cut && is_grounded[root]).then_some(root)).collect()
    }

    /// The independent bushes that stand after a cut.
    pub fn pieces(&self, cut: Option<usize>) -> Vec<Bush> {
        let mut groups = vec![Vec::new(); self.vertex_count()];
        for (edge, root) in self.edges.iter().zip(self.roots(cut)) {
            if let Some(root) = root {
                groups[root].push((edge.ends, edge.owner));
            }
        }
        groups.into_iter().filter(|group| !group.is_empty()).map(|group| renumbered(0, group.into_iter()).0).collect()
    }

    /// Every vertex but the ground, lowest first.
    pub fn spanning_tree(&self) -> Vec<Branch> {
        let mut neighbours = vec![Vec::new(); self.vertex_count()];
        for (index, edge) in self.edges.iter().enumerate() {
            let [a, b] = edge.ends.map(|end| end as usize);
            neighbours[a].push((b, index));
            neighbours[b].push((a, index));
        }
        let mut is_reached = vec![false; neighbours.len()];
        is_reached[0] = true;
        let mut tree = vec![Branch { vertex: 0, depth: 0, parent: 0, edge: 0 }];
        let mut done = 0;
        while let Some(&Branch { vertex: parent, depth, .. }) = tree.get(done) {
            for &(vertex, edge) in &neighbours[parent] {
                if !std::mem::replace(&mut is_reached[vertex], true) {
                    tree.push(Branch { vertex, depth: depth + 1, parent, edge });
                }
            }
            done += 1;
        }
        tree.split_off(1)
    }

    /// The colon principle: what an edge holds up counts only through its value.
    fn tree_value(&self, forms: &mut Forms, budget: &Budget) -> Result<Form> {
        let mut loads = vec![Form::ZERO; self.vertex_count()];
        for branch in self.spanning_tree().iter().rev() {
            let limb = forms.supported(self.edges[branch.edge].owner, loads[branch.vertex], budget)?;
            loads[branch.parent] = forms.sum(loads[branch.parent], limb, budget)?;
        }
        Ok(loads[0])
    }

    /// The fusion principle: the vertices of a green cycle may be made one, and its edges become loops worth star.
    fn green_nimber(&self, budget: &Budget) -> Result<u64> {
        let tree = self.spanning_tree();
        let mut branches = vec![Branch { vertex: 0, depth: 0, parent: 0, edge: usize::MAX }; self.vertex_count()];
        tree.iter().for_each(|branch| branches[branch.vertex] = *branch);
        let mut loads = vec![0; branches.len()];
        // Whether the edge below each vertex is on a cycle.
        let mut is_fused = vec![false; branches.len()];
        for (index, edge) in self.edges.iter().enumerate() {
            let mut ends = edge.ends.map(|end| branches[end as usize]);
            if ends.iter().any(|end| end.edge == index) {
                continue;
            }
            loads[ends[0].vertex] ^= 1;
            budget.spend((ends[0].depth + ends[1].depth) as u64)?;
            while ends[0].vertex != ends[1].vertex {
                let higher = usize::from(ends[1].depth > ends[0].depth);
                is_fused[ends[higher].vertex] = true;
                ends[higher] = branches[ends[higher].parent];
            }
        }
        for branch in tree.iter().rev() {
            let load = loads[branch.vertex];
            loads[branch.parent] ^= if is_fused[branch.vertex] { load ^ 1 } else { load + 1 };
        }
        Ok(loads[0])
    }
}

fn root(links: &mut [usize], mut vertex: usize) -> usize {
    while links[vertex] != vertex {
        links[vertex] = links[links[vertex]];
        vertex = links[vertex];
    }
    vertex
}

/// Searches the bushes that no theorem covers.
#[derive(Debug, Default)]
pub struct Bushes {
    /// The edges in all the bushes that the search has made.
    edges_held: usize,
}

/// Edges allowed for each position of the limit.
const EDGES_PER_POSITION: usize = 4;

impl Arena for Bushes {
    type Position = Bush;

    fn expand(
        &mut self,
        bush: &Bush,
        expansion: &mut Expansion<Bush>,
        forms: &mut Forms,
        budget: &Budget,
    ) -> Result<Option<Form>> {
        let size = bush.edges.len();
        budget.spend(20 * size as u64)?;
        self.edges_held += size;
        if bush.edges.iter().all(|edge| edge.owner.is_none()) {
            return Ok(Some(forms.nimber(bush.green_nimber(budget)?.into())));
        }
        if bush.vertex_count() == size + 1 {
            return bush.tree_value(forms, budget).map(Some);
        }
        // The stack may come to hold an option for each edge, at each smaller size.
        if self.edges_held.saturating_add(size.saturating_pow(3) / 3) / EDGES_PER_POSITION > budget.limits().positions {
            return Err(too_many_positions(budget));
        }
        for (cut, edge) in bush.edges.iter().enumerate().unique_by(|&(_, edge)| edge) {
            budget.spend(10 * size as u64)?;
            let pieces = bush.pieces(Some(cut));
            for side in Side::BOTH.into_iter().filter(|side| edge.owner != Some(side.other())) {
                expansion.push(side, pieces.iter().cloned());
            }
        }
        Ok(None)
    }

    fn describe(&self, bush: &Bush) -> String {
        format!("a graph of {} edges", bush.edges.len())
    }
}

pub fn stalk_value(letters: &str, forms: &mut Forms, budget: &Budget) -> Result<Form> {
    budget.spend(letters.len() as u64)?;
    let is_green = letters.ends_with('G');
    let (lower, top) = letters.split_at(letters.trim_end_matches(|letter| (letter == 'G') == is_green).len());
    let top = if is_green { forms.nimber(top.len().into()) } else { forms.number(sign_expansion(top)) };
    lower.bytes().rev().try_fold(top, |load, letter| forms.supported(owner(letter), load, budget))
}

/// Blue and red edges count 1 each up to the first change of colour, and from there 1/2, 1/4 and so on.
fn sign_expansion(letters: &str) -> Rational {
    let is_blue = letters.starts_with('B');
    let fraction = letters.trim_start_matches(if is_blue { 'B' } else { 'R' });
    let whole = Int::from(letters.len() - fraction.len()) * if is_blue { 1 } else { -1 };
    let digits: String = fraction.chars().map(|letter| if letter == 'B' { '1' } else { '0' }).collect();
    let blue = Int::from_str_radix(&digits, 2).unwrap_or_default();
    let scale = Int::ONE << fraction.len();
    let red = &scale - 1 - &blue;
    Rational::new_raw(whole * &scale + blue - red, scale)
}
