//! End-to-end tests of the program.

mod checking;
mod continuous;
mod finite;
mod harness;
mod impartial;
mod many_players;
mod two_players;
