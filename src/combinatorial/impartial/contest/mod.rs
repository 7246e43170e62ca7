//! Programming-contest problems, in their own input form.

mod tokens;

use std::io::BufRead;
use std::iter;
use std::sync::Arc;

use itertools::Itertools;

use self::tokens::Tokens;
use super::engine::{Component, Game, Graph, Position, Solver, pair};
use super::solution::winner;
use crate::combinatorial::rulesets::{Rules, bash, fibonacci, graph, nim, subtraction, wythoff};
use crate::diagnostic::{Error, Result};
use crate::formula::Value;
use crate::kind::Winner;
use crate::limits::Budget;
use crate::num::Int;
use crate::sort::Sort;

/// A programming-contest problem, with the layout of one case. Any white space separates numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contest {
    /// k, the k amounts that may be taken, n, the n heaps.
    SetNim,
    /// n, the n heaps.
    Nim,
    /// The heap, the most that may be taken.
    Bash,
    /// The two heaps.
    Wythoff,
    /// The heap.
    Fibonacci,
    /// n, the counters on steps 1 to n.
    Staircase,
    /// n vertices, m edges, k tokens, then each edge's two ends, then the tokens. Vertices are 1 to n.
    Graph,
    /// k, the k amounts that may be taken, m, then m positions, each n and its n heaps. A 0 ends the input.
    SNim,
    /// n, the counters on stairs 1 to n, of which the first is the floor. The input starts with the number of cases.
    StairGame,
}

/// How the input of a [`Contest`] says where its cases end.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cases {
    /// They go on to the end of the input, unless the problem's own layout says otherwise.
    #[default]
    UntilEnd,
    /// The input starts with their number.
    Counted,
    /// A case that starts with 0 ends them; in Wythoff's game, the case `0 0`.
    UntilZero,
}

impl Contest {
    /// The winner of each position, which is read when it is asked for. An error is the last item.
    pub fn winners<'a>(
        self,
        cases: Cases,
        input: &'a mut dyn BufRead,
        budget: &'a Budget,
    ) -> impl Iterator<Item = Result<Winner>> + 'a {
        self.answers(cases, input, budget).flatten_ok()
    }

    /// As [`winners`](Contest::winners), case by case. Only a case of [`Contest::SNim`] has other than one position.
    pub fn answers<'a>(
        self,
        cases: Cases,
        input: &'a mut dyn BufRead,
        budget: &'a Budget,
    ) -> impl Iterator<Item = Result<Vec<Winner>>> + 'a {
        let cases = match (self, cases) {
            (Contest::SNim, Cases::UntilEnd) => Cases::UntilZero,
            (Contest::StairGame, Cases::UntilEnd) => Cases::Counted,
            _ => cases,
        };
        let mut unfinished = Some(Reader { problem: self, cases, tokens: Tokens::new(input), count: None, done: 0 });
        iter::from_fn(move || {
            let next = unfinished.as_mut()?.next_answer(budget).transpose();
            unfinished.take_if(|_| !matches!(next, Some(Ok(_))));
            next
        })
    }
}

struct Reader<'a> {
    problem: Contest,
    cases: Cases,
    tokens: Tokens<'a>,
    /// The number of cases, once the input has given it.
    count: Option<usize>,
    done: usize,
}

impl Reader<'_> {
    fn next_answer(&mut self, budget: &Budget) -> Result<Option<Vec<Winner>>> {
        if self.cases == Cases::Counted && self.count.is_none() {
            self.count = Some(self.tokens.count("the number of cases", usize::MAX)?);
        }
        if self.is_over()? {
            return Ok(None);
        }
        self.done += 1;
        self.tokens.case = self.done;
        let game = read_case(self.problem, &mut self.tokens, budget.limits().list)?;
        if self.cases == Cases::UntilZero && self.problem == Contest::Wythoff && game.parts[0].largest_count() == 0 {
            return Ok(None);
        }
        let mut solver = Solver::new(&game);
        if self.problem != Contest::SNim {
            return Ok(Some(vec![winner(solver.outcome(&game.start(), budget)?)]));
        }
        let most = budget.limits().list;
        let mut winners = Vec::new();
        for _ in 0..self.tokens.count("the number of positions", most)? {
            let heaps = self.tokens.list("heap", 0, most)?;
            let sum: Vec<Component> = heaps.into_iter().map(|heap| Component::new(0, heap.into())).collect();
            winners.push(winner(solver.outcome(&sum, budget)?));
        }
        Ok(Some(winners))
    }

    fn is_over(&mut self) -> Result<bool> {
        let zero_ends = self.cases == Cases::UntilZero && self.problem != Contest::Wythoff;
        match self.count {
            None => Ok(self.tokens.peek()?.map_or(self.done > 0, |token| zero_ends && token == b"0")),
            Some(count) if self.done < count => Ok(false),
            Some(count) if self.tokens.peek()?.is_some() => {
                Err(Error::input(format!("the input goes on after case {count}, which it says is the last")))
            }
            Some(_) => Ok(true),
        }
    }
}

/// `most` bounds the length of every list.
fn read_case(problem: Contest, tokens: &mut Tokens, most: usize) -> Result<Game> {
    let heaps = |heaps: Vec<Int>| heaps.into_iter().map(Value::from).collect();
    let (rules, start) = match problem {
        Contest::SetNim | Contest::SNim => {
            let mut takes = tokens.list("amount", 1, most)?;
            takes.order();
            takes.dedup();
            let start = if problem == Contest::SNim { Vec::new() } else { tokens.list("heap", 0, most)? };
            (subtraction::rules(takes), heaps(start))
        }
        Contest::Nim => (nim::rules(), heaps(tokens.list("heap", 0, most)?)),
        Contest::Bash => {
            let heap = tokens.number("the heap", 0)?;
            (bash::rules(tokens.number("the most that may be taken", 1)?), vec![heap.into()])
        }
        Contest::Wythoff => {
            (wythoff::rules(), vec![pair(tokens.number("the first heap", 0)?, tokens.number("the second heap", 0)?)])
        }
        Contest::Fibonacci => {
            let rules = fibonacci::rules(None);
            let start = rules.opening(tokens.number("the heap", 0)?);
            (rules, vec![start])
        }
        // What is moved off an even step can be moved on again, so the odd steps play as Nim.
        Contest::Staircase => (nim::rules(), heaps(tokens.list("step", 0, most)?.into_iter().step_by(2).collect())),
        Contest::StairGame => {
            (nim::rules(), heaps(tokens.list("stair", 0, most)?.into_iter().skip(1).step_by(2).collect()))
        }
        Contest::Graph => read_graph(tokens, most)?,
    };
    Ok(Game::new(rules, start, false))
}

fn read_graph(tokens: &mut Tokens, most: usize) -> Result<(Arc<Rules>, Vec<Position>)> {
    let vertices = tokens.count("the number of vertices", usize::MAX)?;
    let edge_count = tokens.count("the number of edges", most)?;
    let token_count = tokens.count("the number of tokens", most)?;
    let mut edges = Vec::new();
    for edge in 1..=edge_count {
        let mut end = |which| tokens.vertex(format_args!("the {which} of edge {edge} of {edge_count}"), vertices);
        edges.push((end("start")?, end("end")?));
    }
    edges.sort_unstable();
    let mut graph = Graph::default();
    for edges in edges.chunk_by(|a, b| a.0 == b.0) {
        graph.add_edges(Value::Int(edges[0].0), edges.iter().map(|edge| Value::Int(edge.1)));
    }
    let token = |token| tokens.vertex(format_args!("token {token} of {token_count}"), vertices).map(Value::Int);
    Ok((graph::rules(graph), (1..=token_count).map(token).collect::<Result<_>>()?))
}
