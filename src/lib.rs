//! Exact game theory: every Nash equilibrium of a strategic game, the Sprague-Grundy values of an impartial one, and
//! verdicts on homework answers.
//!
//! Load a [`Game`] from a few lines of TOML and ask it a question. The [`Report`] can be written in any [`Format`], and
//! says whether it is complete. A [`Budget`] sets the limits on size and work, reports progress and can cancel.
//!
//! A [`GameBuilder`] makes a game in code. A [`Checker`] judges answer sheets, an [`Assignment`] grades a class, and a
//! [`Turn`] plays a game move by move. The `nashmex` program uses nothing but this API.
//!
//! # A finite game
//!
//! ```
//! use nashmex::{Budget, Game, Solution, SolveOptions};
//!
//! let game = Game::from_toml("matrix = [[[2, 1], [0, 0]], [[0, 0], [1, 2]]]")?;
//! let report = game.solve(&SolveOptions::default(), &Budget::default())?;
//! let Some(Solution::Finite { pure, mixed: Some(mixed), .. }) = report.solution() else { panic!() };
//! assert_eq!(pure.len(), 2);
//! assert!(mixed.iter().any(|equilibrium| equilibrium.profile == [["2/3", "1/3"], ["1/3", "2/3"]]));
//! # Ok::<(), nashmex::Error>(())
//! ```
//!
//! # Real actions and a symbol
//!
//! ```
//! use nashmex::{Budget, Loader, Solution, SolveOptions};
//!
//! let cournot = r#"
//!     symbols = ["a", "c"]
//!     assume = ["0 < c < a"]
//!     interval = "[0, inf)"
//!     payoff = "me * (max(0, a - me - other) - c)"
//! "#;
//! let budget = Budget::default();
//! let game = Loader::new("cournot.toml").set("c", "1").load(cournot, &budget)?;
//! let report = game.solve(&SolveOptions::default(), &budget)?;
//! let Some(Solution::Continuous { equilibria, .. }) = report.solution() else { panic!() };
//! assert_eq!(equilibria[0].profile, ["(a - 1)/3", "(a - 1)/3"]);
//! # Ok::<(), nashmex::Error>(())
//! ```
//!
//! # An impartial game, and an answer about it
//!
//! ```
//! use nashmex::{Budget, Format, Game, Solution, SolveOptions, Winner};
//!
//! let budget = Budget::default();
//! let game = Game::from_toml("rules = 'nim'\nheaps = [2, 5, 4]")?;
//! let solution = game.solve(&SolveOptions::default(), &budget)?.solution();
//! assert!(matches!(solution, Some(Solution::Impartial { winner: Some(Winner::First), .. })));
//!
//! let marked = game.check("move = [2, 3, 4]", &budget)?;
//! assert!(!marked.passes);
//! println!("{}", marked.report.render(Format::Text));
//! # Ok::<(), nashmex::Error>(())
//! ```
//!
//! # Features
//!
//! `cli` builds the program and `threads` spreads large searches over the cores. Both are on by default. Without them
//! the library touches no clock, disk or thread.
#![warn(missing_docs)]

mod diagnostic;
mod examples;
mod limits;
mod num;
mod parallel;
mod sort;

mod linalg;
mod polytope;

mod algebra;

mod formula;

mod region;

mod document;
mod input;

mod marking;

mod kind;

mod combinatorial;
mod strategic;

mod extensive;

mod load;

mod api;

#[cfg(feature = "cli")]
#[allow(clippy::field_reassign_with_default, reason = "a host cannot write a non-exhaustive struct's literal")]
mod cli;

/// Runs the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

pub use api::{
    Assignment, CheckOptions, CheckedSheet, Checker, Game, GameBuilder, Gradebook, GradedSheet, Handout, Judgement,
    Loader, Mark, Marked, Number, Report, Sheet, decode, schema, wrap,
};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{main as cli_main, run as cli_run};
pub use combinatorial::impartial::contest::{Cases, Contest};
pub use diagnostic::{Error, ErrorKind, Location};
pub use document::Format;
pub use examples::Example;
pub use input::{FileFormat, Labels};
pub use kind::{
    Choice, Component, Concept, Equilibrium, Group, GroupPart, Move, Player, Position, Search, SideMoves, Solution,
    SolveOptions, TreeEquilibrium, Turn, ValuedComponent, Winner,
};
pub use kind::{Conditions, GrimTrigger, Minmax, Plan};
pub use limits::{Budget, Limits, Progress, Stop};
pub use marking::{Deviation, Verdict};
