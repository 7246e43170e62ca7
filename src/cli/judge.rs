//! Answers to programming-contest problems, in their own input and output forms.

use std::io::{BufRead, BufWriter, Write};

use clap::ValueEnum;

use super::Result;
use super::errors::of_output;
use crate::{Budget, Cases, Contest};

#[derive(Debug, clap::Args)]
#[command(about = "Read a contest problem's input from stdin, and say whether the first player wins")]
#[command(after_help = "\
The layout of one case. Any white space separates numbers, and cases follow each other to the end:
  set-nim     k, the k amounts that may be taken, n, the n heaps      2  2 5  3  2 4 7
  s-nim       k, the k amounts, m, then m positions, each n and its   2  2 5  2  1 4  2 3 3
              n heaps; a 0 ends the input, and each case gets a line
              of W and L
  nim         n, the n heaps                                          3  2 5 4
  bash        the heap, the most that may be taken                    21 3
  wythoff     the two heaps                                           3 5
  fibonacci   the heap                                                89
  staircase   n, the counters on steps 1 to n, above the floor        3  2 1 3
  stair-game  n, the counters on stairs 1 to n, where stair 1 is the  3  0 2 1
              floor; the number of cases comes first
  graph       n vertices, m edges, k tokens, then each edge's two     3 2 1  1 2  2 3  1
              ends, then the tokens; vertices are 1 to n

Public problems that these fit:
  AcWing 893                 set-nim --words Yes,No
  S-Nim (POJ 2960)           s-nim
  CSES Nim Game I            nim --counted --words first,second
  Brave Game (HDU 1846)      bash --counted --words first,second
  POJ 1067                   wythoff --words 1,0
  HDU 2516                   fibonacci --until-zero --words 'First win,Second win'
  AcWing 892                 staircase --words Yes,No
  CSES Stair Game            stair-game
  AcWing 1319                graph --words win,lose

Examples:
  echo '2  2 5  3  2 4 7' | nashmex judge set-nim
  echo '2  23 2  4 3' | nashmex judge bash --counted --words first,second")]
pub struct Args {
    /// The problem
    #[arg(value_enum)]
    problem: Problem,
    /// What to print when the first player wins, loses and, in a graph with cycles, draws [default: yes,no; W,L for
    /// s-nim; first,second for stair-game]
    #[arg(long, value_name = "YES,NO[,DRAW]", value_parser = words, allow_hyphen_values = true)]
    words: Option<Words>,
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
    SNim,
    Nim,
    Bash,
    Wythoff,
    Fibonacci,
    Staircase,
    StairGame,
    Graph,
}

impl From<Problem> for Contest {
    fn from(problem: Problem) -> Contest {
        match problem {
            Problem::SetNim => Contest::SetNim,
            Problem::Nim => Contest::Nim,
            Problem::Bash => Contest::Bash,
            Problem::Wythoff => Contest::Wythoff,
            Problem::Fibonacci => Contest::Fibonacci,
            Problem::Staircase => Contest::Staircase,
            Problem::SNim => Contest::SNim,
            Problem::StairGame => Contest::StairGame,
            Problem::Graph => Contest::Graph,
        }
    }
}

/// In the order of `Winner`.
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
    let cases = match (args.counted, args.until_zero) {
        (true, _) => Cases::Counted,
        (_, true) => Cases::UntilZero,
        _ => Cases::UntilEnd,
    };
    let mut out = BufWriter::new(out);
    let usual = match args.problem {
        Problem::SNim => ["W", "L", "draw"],
        Problem::StairGame => ["first", "second", "draw"],
        _ => ["yes", "no", "draw"],
    };
    let words = args.words.as_ref().map_or(usual, |words| words.0.each_ref().map(String::as_str));
    for winners in Contest::from(args.problem).answers(cases, input, budget) {
        let line: String = winners?.into_iter().map(|winner| words[winner as usize]).collect();
        if let Err(error) = writeln!(out, "{line}") {
            return of_output(Err(error));
        }
    }
    of_output(out.flush())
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
            ("s-nim", "2 2 5 3  2 5 12  3 2 4 7  4 2 3 7 12  1 3 1 1 2  0", "LWW L"),
            ("stair-game", "3  3 0 2 1  4 1 1 1 1  2 5 3", "first second first"),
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
