//! Answers to programming-contest problems, in their own input and output forms.

mod tokens;

use std::io::{BufRead, BufWriter, Write};

use clap::ValueEnum;

use self::tokens::Tokens;
use super::errors::of_output;
use crate::combinatorial::impartial::engine::{Game, Graph, Outcome, Position, Rules, Solver, pair};
use crate::diagnostic::{Error, Result};
use crate::formula::Value;
use crate::limits::Budget;
use crate::num::Int;

#[derive(Debug, clap::Args)]
#[command(about = "Read a contest problem's input from stdin, and say whether the first player wins")]
#[command(after_help = "\
The layout of one case. Any white space separates numbers, and cases follow each other to the end:
  set-nim    k, the k amounts that may be taken, n, the n heaps      2  2 5  3  2 4 7
  nim        n, the n heaps                                          3  2 5 4
  bash       the heap, the most that may be taken                    21 3
  wythoff    the two heaps                                           3 5
  fibonacci  the heap                                                89
  staircase  n, the counters on steps 1 to n, above the floor        3  2 1 3
  graph      n vertices, m edges, k tokens, then each edge's two     3 2 1  1 2  2 3  1
             ends, then the tokens; vertices are 1 to n

Examples:
  echo '2  2 5  3  2 4 7' | nashmex judge set-nim
  echo '2  23 2  4 3' | nashmex judge bash --counted --words first,second")]
pub struct Args {
    /// The problem
    #[arg(value_enum)]
    problem: Problem,
    /// What to print when the first player wins, loses and, in a graph with cycles, draws
    #[arg(long, value_name = "YES,NO[,DRAW]", default_value = "yes,no", value_parser = words, allow_hyphen_values = true)]
    words: Words,
    /// The input starts with the number of cases
    #[arg(long)]
    counted: bool,
    /// A case that starts with 0 ends the input; for wythoff, the case 0 0
    #[arg(long, conflicts_with = "counted")]
    until_zero: bool,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Problem {
    SetNim,
    Nim,
    Bash,
    Wythoff,
    Fibonacci,
    Staircase,
    Graph,
}

/// In the order of `Outcome`.
#[derive(Debug, Clone)]
struct Words([String; 3]);

fn words(text: &str) -> Result<Words, &'static str> {
    match text.split(',').collect::<Vec<_>>()[..] {
        [yes, no] => Ok(Words([yes, no, "draw"].map(String::from))),
        [yes, no, draw] => Ok(Words([yes, no, draw].map(String::from))),
        _ => Err("give two words with a comma between them, such as Yes,No"),
    }
}

pub fn run(args: &Args, input: &mut dyn BufRead, out: &mut dyn Write, budget: &Budget) -> Result<()> {
    let (mut tokens, mut out) = (Tokens::new(input), BufWriter::new(out));
    let cases = if args.counted { Some(tokens.count("the number of cases", usize::MAX)?) } else { None };
    let is_pair = matches!(args.problem, Problem::Wythoff);
    for case in 1.. {
        let is_over = match cases {
            Some(cases) => case > cases,
            None => tokens.peek()?.map_or(case > 1, |token| args.until_zero && !is_pair && token == b"0"),
        };
        if is_over {
            break;
        }
        tokens.case = case;
        let game = read_case(args.problem, &mut tokens, budget.limits().list)?;
        if args.until_zero && is_pair && game.parts[0].largest_count() == 0 {
            break;
        }
        let outcome: Outcome = Solver::new(&game).outcome(&game.start(), budget)?;
        if let Err(error) = writeln!(out, "{}", args.words.0[outcome as usize]) {
            return of_output(Err(error));
        }
    }
    match cases {
        Some(cases) if tokens.peek()?.is_some() => {
            Err(Error::input(format!("the input goes on after case {cases}, which it says is the last")))
        }
        _ => of_output(out.flush()),
    }
}

/// `most` bounds the length of every list.
fn read_case(problem: Problem, tokens: &mut Tokens, most: usize) -> Result<Game> {
    let heaps = |heaps: Vec<Int>| heaps.into_iter().map(Value::from).collect();
    let (rules, start) = match problem {
        Problem::SetNim => {
            let mut takes = tokens.list("amount", 1, most)?;
            takes.sort();
            takes.dedup();
            (Rules::Subtraction(takes), heaps(tokens.list("heap", 0, most)?))
        }
        Problem::Nim => (Rules::Nim, heaps(tokens.list("heap", 0, most)?)),
        Problem::Bash => {
            let heap = tokens.number("the heap", 0)?;
            (Rules::Bash { most: tokens.number("the most that may be taken", 1)? }, vec![heap.into()])
        }
        Problem::Wythoff => {
            (Rules::Wythoff, vec![pair(tokens.number("the first heap", 0)?, tokens.number("the second heap", 0)?)])
        }
        Problem::Fibonacci => {
            let rules = Rules::Fibonacci { limit: None };
            let start = rules.opening(tokens.number("the heap", 0)?);
            (rules, vec![start])
        }
        // What is moved off an even step can be moved on again, so the odd steps play as Nim.
        Problem::Staircase => (Rules::Nim, heaps(tokens.list("step", 0, most)?.into_iter().step_by(2).collect())),
        Problem::Graph => read_graph(tokens, most)?,
    };
    Ok(Game::new(rules, start, false))
}

fn read_graph(tokens: &mut Tokens, most: usize) -> Result<(Rules, Vec<Position>)> {
    let vertices = tokens.count("the number of vertices", usize::MAX)?;
    let (edge_count, token_count) =
        (tokens.count("the number of edges", most)?, tokens.count("the number of tokens", most)?);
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
    Ok((Rules::Graph(graph), (1..=token_count).map(token).collect::<Result<_>>()?))
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct Command {
        #[command(flatten)]
        args: Args,
    }

    fn judged(flags: &str, input: &str) -> Result<String, String> {
        let (Command { args }, mut out) =
            (Command::parse_from(["judge"].into_iter().chain(flags.split(' '))), Vec::new());
        run(&args, &mut input.as_bytes(), &mut out, &Budget::default()).map_err(|error| error.to_string())?;
        Ok(String::from_utf8(out).unwrap().split_whitespace().collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn every_layout_is_read() {
        for (flags, input, answers) in [
            ("set-nim", "\u{feff}2\r\n5 2\t3\n2 4 7  1 1 1 2", "yes no"),
            ("nim", "3 2 5 4 3 1 2 3 0", "yes no no"),
            ("bash --counted --words first,second", "2 23 2 4 3", "first second"),
            ("wythoff", "165580140 267914295 8 4", "no yes"),
            ("fibonacci --until-zero", "2 13 10000 0", "no no yes"),
            ("wythoff --until-zero", "0 5 1 2 0 0 3 3", "yes no"),
            ("staircase", "3 2 1 3 3 2 9 2", "yes no"),
            ("graph", "3 2 1 1 2 2 3 1  2 2 1 1 2 2 1 1  2 1 1 1 2 1", "no draw yes"),
        ] {
            assert_eq!(judged(flags, input).as_deref(), Ok(answers), "{flags}");
        }
    }

    #[test]
    fn bad_input_is_named() {
        for (flags, input, words) in [
            ("set-nim", "2 2 5\n3 2 4", "ends before heap 3 of 3"),
            ("set-nim", "", "ends before the number of amounts"),
            ("nim", "2\n1 -4", "line 2: heap 2 of 2 must be a whole number, 0 or more, not `-4`"),
            ("nim --counted", "1 1 1 1", "goes on"),
            ("nim", "99999999999 1", "limit"),
            ("graph", "2 1 1 1 3 1", "from 1 to 2"),
        ] {
            let message = judged(flags, input).unwrap_err();
            assert!(message.contains(words), "{message}");
        }
    }
}
