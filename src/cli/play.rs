//! An impartial game against the engine, in the terminal.

use std::io::{self, BufRead, Read, Write};

use super::args::GameArgs;
use super::errors::of_output;
use crate::combinatorial::impartial::check::legal;
use crate::combinatorial::impartial::engine::{Component, Game, Graph, Move, Outcome, Rules, Solver};
use crate::combinatorial::impartial::report::words;
use crate::diagnostic::{Error, Result};
use crate::document::{Document, plain_text};
use crate::formula::{Text, Value};
use crate::limits::Budget;

const LONGEST_LINE: u64 = 1 << 20;

#[derive(Debug, clap::Args)]
#[command(about = "Play an impartial game against the engine")]
#[command(after_help = "\
Type what your move leaves. With several heaps or tokens, put its number and a colon first:
  5         leave 5
  2: 3      leave 3 in heap 2
  2: 3 7    split heap 2 into 3 and 7
  4 7       leave the pair (4, 7)
You can also type hint, undo, help or quit.

Example:
  nashmex play games/nim.toml")]
pub struct Args {
    #[command(flatten)]
    pub game: GameArgs,
    /// Let the engine move first
    #[arg(long)]
    second: bool,
}

pub fn run(game: &Game, args: &Args, input: &mut dyn BufRead, out: &mut dyn Write, budget: &Budget) -> Result<()> {
    Match::new(game, out, budget).play(args.second, input)
}

struct Match<'a> {
    game: &'a Game,
    solver: Solver,
    sum: Vec<Component>,
    /// The position before each of the user's moves.
    history: Vec<Vec<Component>>,
    out: &'a mut dyn Write,
    budget: &'a Budget,
}

impl<'a> Match<'a> {
    fn new(game: &'a Game, out: &'a mut dyn Write, budget: &'a Budget) -> Match<'a> {
        Match { game, solver: Solver::new(game), sum: game.start(), history: Vec::new(), out, budget }
    }

    fn play(&mut self, mut engines_turn: bool, input: &mut dyn BufRead) -> Result<()> {
        // A game out of reach is refused before the first move, not after it.
        self.solver.outcome(&self.sum, self.budget)?;
        let rules: Vec<String> = self.game.parts.iter().map(|part| words::rules(&part.rules)).collect();
        self.say(format!("{} {}", rules.join(" "), words::ending(self.game.misere)))?;
        self.help()?;
        while self.solver.any_move(&self.sum, self.budget)?.is_some() {
            if engines_turn {
                self.answer()?;
            } else if !self.users_turn(input)? {
                return self.say("The game is left unfinished.");
            }
            engines_turn = !engines_turn;
        }
        let (stuck, winner) =
            (if engines_turn { "I" } else { "You" }, if engines_turn == self.game.misere { "I" } else { "you" });
        self.say(format!("{stuck} have no move, so {winner} win."))
    }

    fn answer(&mut self) -> Result<()> {
        let Some(best) = self.solver.best_move(&self.sum, self.budget)? else { return Ok(()) };
        self.say(format!("I {}.", words::instruction(self.game, &self.sum, &best)))?;
        self.sum = best.apply(&self.sum);
        Ok(())
    }

    /// Asks until the user moves. False if the user leaves instead.
    fn users_turn(&mut self, input: &mut dyn BufRead) -> Result<bool> {
        self.show_position()?;
        while let Some(line) = self.ask(input)? {
            match line.trim().to_lowercase().as_str() {
                "" => {}
                "quit" | "exit" => break,
                "help" | "?" => self.help()?,
                "hint" => self.hint()?,
                "undo" => self.undo()?,
                _ => match self.read_move(line.trim()) {
                    Ok(chosen) => {
                        let after = chosen.apply(&self.sum);
                        self.history.push(std::mem::replace(&mut self.sum, after));
                        return Ok(true);
                    }
                    Err(error) if error.stop().is_some() => return Err(error),
                    Err(error) => self.say(format!("That is not a move: {}.", error.message()))?,
                },
            }
        }
        Ok(false)
    }

    fn ask(&mut self, input: &mut dyn BufRead) -> Result<Option<String>> {
        of_output(write!(self.out, "Your move> ").and_then(|()| self.out.flush()))?;
        let mut line = Vec::new();
        let unreadable = |error: io::Error| Error::input(format!("cannot read the move: {error}"));
        if input.take(LONGEST_LINE).read_until(b'\n', &mut line).map_err(unreadable)? == 0 {
            return of_output(writeln!(self.out)).map(|()| None);
        }
        Ok(Some(String::from_utf8_lossy(&line).into_owned()))
    }

    fn read_move(&self, line: &str) -> Result<Move> {
        let (noun, count) = (words::noun(self.game), self.sum.len());
        let (number, rest) = match line.split_once([':', '：']) {
            Some(parts) => parts,
            // This may be a whole position, so only two words can go without the colon.
            None if count > 1 && (count == 2 || line.split([' ', ',']).filter(|word| !word.is_empty()).count() > 2) => {
                return Err(Error::input(format!("type a {noun}'s number, a colon, and what is left of that {noun}")));
            }
            None if count == 1 => ("1", line),
            None => line.split_once(' ').unwrap_or((line, "")),
        };
        let number = number.trim().parse::<usize>().ok().filter(|number| (1..=count).contains(number));
        let index = number.ok_or_else(|| Error::input(format!("start with a {noun}'s number, 1 to {count}")))? - 1;
        let (from, rest) = (&self.sum[index], rest.trim());
        let rules = self.game.rules(from);
        let written = match rules {
            _ if rest.is_empty() => return Err(Error::input(format!("say what is left of the {noun} too"))),
            Rules::Graph(_) => vec![Graph::vertex(rest)],
            _ => self.read_values(rules, rest)?,
        };
        let to = legal::read(rules, &from.position, &written, self.budget)?.map_err(Error::input)?;
        Ok(Move { component: index, to })
    }

    /// Positions with commas between them, or else spaces.
    fn read_values(&self, rules: &Rules, text: &str) -> Result<Vec<Value>> {
        let read = |text: &str| self.game.scope.evaluate(&Text::new("move", &format!("[{text}]")));
        let spaced = || read(&text.split_whitespace().collect::<Vec<_>>().join(", "));
        let list = if text.contains(',') { read(text)? } else { spaced().or_else(|_| read(text))? };
        Ok(match list.parts() {
            [pair] if pair.parts().len() == 2 => legal::written(rules, pair).to_vec(),
            values => values.to_vec(),
        })
    }

    fn hint(&mut self) -> Result<()> {
        let outcome = self.solver.outcome(&self.sum, self.budget)?;
        let best = self.solver.best_move(&self.sum, self.budget)?;
        let instruction = best.map(|best| words::instruction(self.game, &self.sum, &best)).unwrap_or_default();
        self.say(match outcome {
            Outcome::First => format!("You can win: {instruction}."),
            Outcome::Draw => format!("You cannot force a win, but you can hold the draw: {instruction}."),
            Outcome::Second => "Every move loses against best play.".into(),
        })
    }

    fn undo(&mut self) -> Result<()> {
        let Some(earlier) = self.history.pop() else { return self.say("There is nothing to undo.") };
        self.sum = earlier;
        self.show_position()
    }

    fn help(&mut self) -> Result<()> {
        let noun = words::noun(self.game);
        let how = match self.sum.len() {
            1 => "Type the position that your move leaves".into(),
            _ => format!("Type a {noun}'s number, a colon, and the position that your move leaves in its place"),
        };
        let example = self.solver.any_move(&self.sum, self.budget)?.map(|it| {
            let rules = self.game.rules(&self.sum[it.component]);
            let left: Vec<String> =
                it.to.iter().flat_map(|to| legal::written(rules, to)).map(Value::to_string).collect();
            let number = if self.sum.len() > 1 { format!("{}: ", it.component + 1) } else { String::new() };
            format!(", as in \"{number}{}\"", left.join(", "))
        });
        self.say(format!("{how}{}. You can also type hint, undo, help or quit.", example.unwrap_or_default()))
    }

    fn show_position(&mut self) -> Result<()> {
        let noun = words::noun(self.game);
        let line = |(component, number): (&Component, usize)| {
            let name = if self.sum.len() > 1 { format!("{noun} {number}") } else { "position".into() };
            let rules = self.game.rules(component);
            let game = if self.game.parts.len() > 1 { format!(" ({})", words::ruleset(rules)) } else { String::new() };
            format!("{name}{game}: {}", component.position)
        };
        let mut document = Document::default();
        document.display(self.sum.iter().zip(1..).map(line));
        of_output(write!(self.out, "\n{}", plain_text(&document)))
    }

    fn say(&mut self, words: impl Into<String>) -> Result<()> {
        let mut document = Document::default();
        document.paragraph(words.into());
        of_output(self.out.write_all(plain_text(&document).as_bytes()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::combinatorial::impartial::engine::pair;

    fn transcript(game: &Game, second: bool, typed: &str) -> String {
        let mut out = Vec::new();
        Match::new(game, &mut out, &Budget::default()).play(second, &mut typed.as_bytes()).unwrap();
        String::from_utf8(out).unwrap()
    }

    fn nim(misere: bool) -> Game {
        Game::new(Rules::Nim, vec![Value::Int(1), Value::Int(2)], misere)
    }

    #[test]
    fn the_user_is_asked_again_and_can_take_a_move_back() {
        let said = transcript(&nim(false), false, "undo\n3: 1\n2: 5\n1: 0\n");
        assert!(
            ["nothing to undo", "1 to 2", "cannot grow", "You have no move, so I win"]
                .iter()
                .all(|it| said.contains(it)),
            "{said}"
        );
        let said = transcript(&Game::new(Rules::Wythoff, vec![pair(4, 5)], false), false, "4 4\n");
        assert!(said.contains("I take 4 from both heaps"), "{said}");
        let said = transcript(&Game::new(Rules::Wythoff, vec![pair(4, 6)], false), false, "(3, 6)\nundo\nhint\n3 5\n");
        assert!(said.contains("You can win: take 1 from both heaps") && said.ends_with("left unfinished.\n"), "{said}");
    }

    #[test]
    fn the_colon_may_be_left_out_unless_the_line_could_be_a_whole_position() {
        let three = Game::new(Rules::Nim, [2, 5, 4].map(Value::Int).into(), false);
        assert!(transcript(&three, false, "2 1\n").contains("heap 2: 1"));
        for (game, line) in [(three, "1 5 4\n"), (nim(false), "2 1\n")] {
            assert!(transcript(&game, false, line).contains("not a move: type a heap's number, a colon"), "{line}");
        }
    }

    #[test]
    fn the_ending_decides_who_wins() {
        assert!(transcript(&nim(false), false, "1 1\n2: 1\n2: 0\n").ends_with("I have no move, so you win.\n"));
        assert!(transcript(&nim(true), true, "1: 0\n").ends_with("I have no move, so I win.\n"));
    }
}
