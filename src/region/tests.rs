use super::*;
use crate::diagnostic::Span;
use crate::formula::Formula;
use crate::input::toml;
use crate::limits::Budget;
use crate::strategic::real::engine::tests::game;
use crate::strategic::real::engine::{Game, Setting};

/// Symbols `a`, `b` and `c`, and actions `x1` and `x2`.
fn unknowns(assume: &str) -> (Game, Space) {
    let game =
        game(&format!("symbols = ['a', 'b', 'c']\nassume = ['{assume}']\ninterval = '(-inf, inf)'\npayoff = '0'"));
    let space = Setting::new(&game, &Budget::default()).unwrap().space;
    (game, space)
}

fn compile(game: &Game, text: &str) -> Formula {
    let table = toml::parse(&Span::whole("test", format!("formula = '{text}'"))).unwrap();
    game.scope.compile(&table.require("formula").unwrap().as_formula().unwrap()).unwrap()
}

fn set(game: &Game, space: &Space, text: &str) -> Vec<Region> {
    space.truth(&compile(game, text), &game.unknown_profile(), &Region::default()).unwrap()
}

fn simplified(assume: &str, text: &str) -> String {
    let (game, space) = unknowns(assume);
    let regions = space.simplify(set(&game, &space, text)).unwrap();
    let written: Vec<_> = regions.iter().map(|region| chained(&space.clauses(region)).join(" and ")).collect();
    written.join(" or ")
}

#[test]
fn neighbours_merge_and_implied_conditions_go() {
    assert_eq!(simplified("a > 0", "0 <= x1 < 1 or x1 = 1 or 1 < x1 <= 3 and x1 < 5"), "0 <= x1 <= 3");
    assert_eq!(simplified("a > 0", "x1 <= x2 <= a or x2 <= x1 <= a"), "x1 <= a and x2 <= a");
    assert_eq!(simplified("a > 0", "x1 + x2 <= 1 and x1 + x2 >= 1"), "x2 = 1 - x1");
    assert_eq!(simplified("a > 0", "b < 0 or b > 0"), "b != 0");
    assert_eq!(simplified("a > 0", "x1 < 0 and x1 > a"), "");
}

#[test]
fn conditions_are_solved_for_one_name() {
    assert_eq!(simplified("a > 0", "a - 2*b + c >= 0"), "b <= (a + c)/2");
    assert_eq!(simplified("b > 0", "a - b*x1 > 0"), "x1 < a/b");
    assert_eq!(simplified("a > 0", "x1^2 <= 2"), "-sqrt(2) <= x1 <= sqrt(2)");
    assert_eq!(simplified("a > 0 and b > 0", "sqrt(a) <= 2*b"), "a <= 4*b^2");
    assert_eq!(simplified("b != 0", "b >= 0"), "b > 0");
}

#[test]
fn an_equation_keeps_the_condition_that_its_slope_is_not_zero() {
    assert_eq!(simplified("a > 0", "b*x1 = 1 and b > 0"), "b > 0 and x1 = 1/b");
}

#[test]
fn formulas_are_factored_where_that_is_shorter() {
    let (game, space) = unknowns("0 < b < 2 and a > 0");
    let texts = [
        "(a - 2*b + c)^2/9",
        "(a + c)/(2 - b)",
        "(a - c)^2/9 - b",
        "12 - 4*sqrt(3)",
        "2*(a - c)/(3*b)",
        "1/(4 - b^2)",
        "-a/b^2",
    ];
    for text in texts {
        let cases = space.cases(&compile(&game, text), &game.unknown_profile(), &Region::default()).unwrap();
        assert_eq!(space.formula(&cases[0].value), text);
    }
}

#[test]
fn random_sets_keep_their_points_when_simplified_and_printed() {
    let (game, space) = unknowns("a > 0");
    let rng = &mut fastrand::Rng::with_seed(4);
    for _ in 0..40 {
        let mut atom = || {
            let [left, right] =
                [(); 2].map(|()| ["x1", "x2", "a", "b*x1", "x1 + x2", "x2^2", "1", "a*b", "0"][rng.usize(..9)]);
            format!("{left} {} {right}", ["<", "<=", "=", "!=", ">="][rng.usize(..5)])
        };
        let text = format!("{} and {} or {} and {}", atom(), atom(), atom(), atom());
        let original = set(&game, &space, &text);
        let regions = space.simplify(original.clone()).unwrap();
        let written = regions.iter().map(|region| [vec!["1".into()], space.when(region)].concat().join(" and "));
        let written = written.fold("0".to_owned(), |union, region| format!("{union} or {region}"));
        let reread = set(&game, &space, &written);
        assert_eq!(
            (space.excess(&original, &reread), space.excess(&reread, &original)),
            (Ok(None), Ok(None)),
            "{text}: {written}"
        );
    }
}
