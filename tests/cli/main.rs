//! End-to-end tests of the program.

mod bad_games;
mod checking;
mod continuous;
mod docs;
mod finite;
mod harness;
mod impartial;
mod layers;
mod many_players;
mod program;
mod snapshots;
mod two_players;
