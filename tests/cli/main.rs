//! End-to-end tests of the program.

mod bad_games;
mod checking;
mod continuous;
mod curved;
mod docs;
mod dominance;
mod finite;
mod formulas;
mod harness;
mod html;
mod impartial;
mod layers;
mod many_players;
mod partizan;
mod program;
mod repeated;
mod rules;
mod snapshots;
mod stages;
mod tables;
mod trees;
mod two_players;
