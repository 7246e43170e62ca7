//! The library, as a host sees it.

// With these at the root, the program's `crate::` paths reach the public API and nothing else.
use nashmex::*;

#[cfg(feature = "cli")]
#[path = "../../src/cli/mod.rs"]
#[allow(dead_code)]
mod program;

mod budgets;
mod building;
mod errors;
mod marking;
mod playing;
mod solutions;

fn example(name: &str) -> Game {
    Game::from_toml(Example::named(name).unwrap().text).unwrap()
}

fn solve(game: &Game) -> Report {
    game.solve(&SolveOptions::default(), &Budget::default()).unwrap()
}

#[test]
fn results_can_be_shared_between_threads() {
    fn shared<T: Send + Sync + std::fmt::Debug>() {}
    shared::<(Report, Marked, Checker, Assignment, Gradebook, Turn, Choice, Number, GameBuilder, Sheet)>();
}

#[test]
fn a_budget_can_cross_a_panic_boundary() {
    let budget = Budget::default();
    assert_eq!(std::panic::catch_unwind(|| budget.stopped()).ok(), Some(None));
}
