use std::ops::ControlFlow;
use std::sync::mpsc;

use nashmex::{Budget, ErrorKind, Game, GameBuilder, Report, SolveOptions, Stop};

fn solve_large(budget: &Budget) -> Report {
    let game = Game::from_toml("actions = '1..5000'\npayoff = '(me * other) % 97'").unwrap();
    game.solve(&SolveOptions::default(), budget).unwrap()
}

#[test]
fn a_quota_leaves_the_report_incomplete() {
    let budget = Budget::default().with_quota(Budget::SECOND / 1000);
    assert!(!solve_large(&budget).is_complete());
    assert_eq!(budget.stopped(), Some(Stop::Quota));
}

#[test]
fn a_callback_is_called_until_it_cancels() {
    let (sender, calls) = mpsc::channel();
    let mut count = 0;
    let budget = Budget::default().with_progress(move |progress| {
        sender.send(progress).unwrap();
        count += 1;
        if count < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert!(!solve_large(&budget).is_complete());
    assert_eq!(budget.stopped(), Some(Stop::Interrupted));
    assert!(calls.try_iter().count() >= 2);
}

#[test]
fn building_a_game_is_charged() {
    let budget = Budget::default().with_quota(100);
    let error = GameBuilder::new().player("A", 0..1000).payoffs(|_| [0], &budget).unwrap_err();
    assert_eq!((error.kind(), error.stop()), (ErrorKind::Limit, Some(Stop::Quota)));
}
