//! A combinatorial game against the engine, in the terminal.

use std::io::{self, BufRead, Read, Write};

use super::Result;
use super::args::GameArgs;
use super::errors::of_output;
use crate::{Budget, Error, Game, Turn, Winner, wrap};

const LONGEST_LINE: u64 = 1 << 20;

#[derive(Debug, clap::Args)]
#[command(about = "Play a combinatorial game against the engine")]
#[command(after_help = "\
Type what your move leaves. With several heaps or tokens, put its number and a colon first:
  5         leave 5
  2: 3      leave 3 in heap 2
  2: 3 7    split heap 2 into 3 and 7
  4 7       leave the pair (4, 7)
In a partizan or scoring game, type the number of a listed move.
You can also type hint, undo, help or quit.

Example:
  nashmex play games/nim.toml")]
pub struct Args {
    #[command(flatten)]
    pub game: GameArgs,
    /// Let the engine move first
    #[arg(long)]
    second: bool,
    /// In a partizan game, let Right move first
    #[arg(long)]
    right_starts: bool,
}

pub fn run(game: &Game, args: &Args, input: &mut dyn BufRead, out: &mut dyn Write, budget: &Budget) -> Result<()> {
    let mut game = Match::new(game, out, budget)?;
    if args.right_starts {
        let sideless = || Error::input("--right-starts is for partizan games; here both players have the same moves");
        game.turn = game.turn.with_other_mover().ok_or_else(sideless)?;
    }
    game.play(args.second, input)
}

struct Match<'a> {
    turn: Turn,
    /// The turn before each of the user's moves.
    history: Vec<Turn>,
    out: &'a mut dyn Write,
    budget: &'a Budget,
}

impl<'a> Match<'a> {
    fn new(game: &Game, out: &'a mut dyn Write, budget: &'a Budget) -> Result<Match<'a>> {
        Ok(Match { turn: game.play()?, history: Vec::new(), out, budget })
    }

    fn play(&mut self, mut engines_turn: bool, input: &mut dyn BufRead) -> Result<()> {
        // A game out of reach is refused before the first move, not after it.
        self.turn.winner(self.budget)?;
        self.say(&self.turn.rules())?;
        self.help()?;
        while !self.turn.is_over(self.budget)? {
            if engines_turn {
                self.answer()?;
            } else if !self.users_turn(input)? {
                return self.say("The game is left unfinished.");
            }
            engines_turn = !engines_turn;
        }
        let winner = self.turn.winner(self.budget)?;
        let stuck_player_wins = winner == Winner::First;
        if let Some(ending) = self.turn.ending() {
            let result = match winner {
                Winner::Draw => "It is a tie.",
                _ if engines_turn == stuck_player_wins => "I win.",
                _ => "You win.",
            };
            return self.say(&format!("{ending} {result}"));
        }
        self.say(match (engines_turn, stuck_player_wins) {
            (true, true) => "I have no move, so I win.",
            (true, false) => "I have no move, so you win.",
            (false, true) => "You have no move, so you win.",
            (false, false) => "You have no move, so I win.",
        })
    }

    fn answer(&mut self) -> Result<()> {
        let Some(best) = self.turn.best_move(self.budget)? else { return Ok(()) };
        self.turn = best.play();
        self.say(&format!("I {}.", best.description))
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
                _ => match self.turn.read_move(&line, self.budget) {
                    Ok(chosen) => {
                        self.history.push(std::mem::replace(&mut self.turn, chosen.play()));
                        return Ok(true);
                    }
                    Err(error) if error.stop().is_some() => return Err(error),
                    Err(error) => self.say(&format!("That is not a move: {}.", error.message()))?,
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

    fn hint(&mut self) -> Result<()> {
        let winner = self.turn.winner(self.budget)?;
        let instruction = self.turn.best_move(self.budget)?.map(|best| best.description).unwrap_or_default();
        self.say(&match winner {
            Winner::First => format!("You can win: {instruction}."),
            Winner::Draw => format!("You cannot force a win, but you can hold the draw: {instruction}."),
            Winner::Second => "Every move loses against best play.".into(),
        })
    }

    fn undo(&mut self) -> Result<()> {
        let Some(earlier) = self.history.pop() else { return self.say("There is nothing to undo.") };
        self.turn = earlier;
        self.show_position()
    }

    fn help(&mut self) -> Result<()> {
        self.say(&format!("{} You can also type hint, undo, help or quit.", self.turn.how_to_move(self.budget)?))
    }

    fn show_position(&mut self) -> Result<()> {
        of_output(write!(self.out, "\n{}", self.turn))
    }

    fn say(&mut self, words: &str) -> Result<()> {
        of_output(self.out.write_all(wrap(words).as_bytes()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn transcript(game: &Game, second: bool, typed: &str) -> String {
        let mut out = Vec::new();
        Match::new(game, &mut out, &Budget::default()).unwrap().play(second, &mut typed.as_bytes()).unwrap();
        String::from_utf8(out).unwrap()
    }

    fn nim(misere: bool) -> Game {
        game(&format!("rules = 'nim'\nheaps = [1, 2]\nmisere = {misere}"))
    }

    fn game(text: &str) -> Game {
        Game::from_toml(text).unwrap()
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
        let said = transcript(&game("rules = 'wythoff'\nheaps = [4, 5]"), false, "4 4\n");
        assert!(said.contains("I take 4 from both heaps"), "{said}");
        let said = transcript(&game("rules = 'wythoff'\nheaps = [4, 6]"), false, "(3, 6)\nundo\nhint\n3 5\n");
        assert!(said.contains("You can win: take 1 from both heaps") && said.ends_with("left unfinished.\n"), "{said}");
    }

    #[test]
    fn the_colon_may_be_left_out_unless_the_line_could_be_a_whole_position() {
        let three = game("rules = 'nim'\nheaps = [2, 5, 4]");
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
