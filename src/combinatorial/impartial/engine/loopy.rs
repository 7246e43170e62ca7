//! Generalised Grundy values for positions that lie on cycles.
//!
//! Values are handed out in rounds: first every 0, then every 1, and so on. A position gets the value m if m is the
//! mex of its options' finite values, and every option without a finite value can be answered by a move to m.

use super::search::Goal;
use crate::limits::{Budget, Stop};

/// A Grundy value in machine words.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SmallGrundy {
    Finite(u32),
    Loopy(Vec<u32>),
}

/// A position's options: other vertices, and the values of positions from which there is no way back.
#[derive(Debug, Default)]
pub struct Vertex {
    pub inside: Vec<u32>,
    pub outside: Vec<SmallGrundy>,
}

struct Rounds<'a> {
    vertices: &'a [Vertex],
    predecessors: Vec<Vec<u32>>,
    values: Vec<Option<u32>>,
    /// Vertices with no value yet, whose options have every value handed out so far.
    hopeful: Vec<bool>,
    settled: Vec<(usize, SmallGrundy)>,
}

/// Each vertex with its value, in the order in which they were found.
pub fn solve(vertices: &[Vertex], goal: Goal, budget: &Budget) -> Result<Vec<(usize, SmallGrundy)>, Stop> {
    let mut rounds = Rounds::new(vertices);
    let work: usize = vertices.iter().map(|vertex| 2 + vertex.inside.len() + vertex.outside.len()).sum();
    for value in 0.. {
        budget.spend(work as u64)?;
        rounds.hand_out(value);
        if goal == Goal::Outcomes || !rounds.hopeful.contains(&true) {
            break;
        }
    }
    for (index, vertex) in vertices.iter().enumerate().filter(|&(index, _)| rounds.values[index].is_none()) {
        let inside = vertex.inside.iter().filter_map(|&option| rounds.values[option as usize]);
        let outside = vertex
            .outside
            .iter()
            .filter_map(|grundy| if let SmallGrundy::Finite(value) = grundy { Some(*value) } else { None });
        let mut exits: Vec<u32> = inside.chain(outside).collect();
        exits.sort_unstable();
        exits.dedup();
        // Only a search for outcomes leaves any vertex hopeful, and then it has a move to 0.
        rounds
            .settled
            .push((index, if rounds.hopeful[index] { SmallGrundy::Finite(1) } else { SmallGrundy::Loopy(exits) }));
    }
    Ok(rounds.settled)
}

impl<'a> Rounds<'a> {
    fn new(vertices: &'a [Vertex]) -> Rounds<'a> {
        let count = vertices.len();
        let mut predecessors = vec![Vec::new(); count];
        for (index, vertex) in vertices.iter().enumerate() {
            vertex.inside.iter().for_each(|&option| predecessors[option as usize].push(index as u32));
        }
        Rounds { vertices, predecessors, values: vec![None; count], hopeful: vec![true; count], settled: Vec::new() }
    }

    fn hand_out(&mut self, value: u32) {
        let mut reaches: Vec<bool> =
            self.vertices.iter().map(|it| it.outside.contains(&SmallGrundy::Finite(value))).collect();
        let mut unanswered: Vec<usize> = self.vertices.iter().map(|it| self.unanswered(it, value, &reaches)).collect();
        let mut ready: Vec<usize> = (0..reaches.len()).filter(|&index| unanswered[index] == 0).collect();
        let mut taken = 0;
        while let Some(&index) = ready.get(taken) {
            taken += 1;
            if !self.hopeful[index] || reaches[index] {
                continue;
            }
            self.values[index] = Some(value);
            self.settled.push((index, SmallGrundy::Finite(value)));
            for &answered in &self.predecessors[index] {
                if std::mem::replace(&mut reaches[answered as usize], true) || self.values[answered as usize].is_some()
                {
                    continue;
                }
                for &earlier in &self.predecessors[answered as usize] {
                    unanswered[earlier as usize] -= 1;
                    if unanswered[earlier as usize] == 0 {
                        ready.push(earlier as usize);
                    }
                }
            }
        }
        self.hopeful.iter_mut().zip(reaches).for_each(|(hopeful, reaches)| *hopeful &= reaches);
    }

    /// How many options have neither a finite value nor, so far, a move to `value`.
    fn unanswered(&self, vertex: &Vertex, value: u32, reaches: &[bool]) -> usize {
        let inside = vertex.inside.iter().filter(|&&it| self.values[it as usize].is_none() && !reaches[it as usize]);
        let outside =
            vertex.outside.iter().filter(|it| matches!(it, SmallGrundy::Loopy(exits) if !exits.contains(&value)));
        inside.count() + outside.count()
    }
}
