use nashmex::{Budget, ErrorKind, Format, Game, GameBuilder, Number};
use num_bigint::BigInt;
use num_rational::{BigRational, Ratio};

use crate::solve;

fn assert_same(built: &Game, file: &str) {
    assert_eq!(solve(built).render(Format::Json), solve(&Game::from_toml(file).unwrap()).render(Format::Json));
}

#[test]
fn matrices_give_the_game_of_the_file() {
    let thirds = [[1, 0, 2], [0, 4, 1]].map(|row| row.map(|top| Ratio::<i64>::new(top, 3)));
    let game = Game::from_matrices([[3, 0, 1], [0, 1, 2]], thirds).unwrap();
    assert_same(&game, "matrix = [[[3, '1/3'], [0, 0], [1, '2/3']], [[0, 0], [1, '4/3'], [2, '1/3']]]");
}

#[test]
fn a_closure_gives_the_game_of_the_formula() {
    let players = GameBuilder::new().player("A", 0..2).player("B", 0..3).player("C", 0..2);
    let payoffs = |x: &[usize]| [x[0] * x[1], (x[1] + x[2]) % 3, x[2] + x[0]];
    let file = "player = [
        { name = 'A', actions = '0..1', payoff = 'x1 * x2' },
        { name = 'B', actions = '0..2', payoff = '(x2 + x3) % 3' },
        { name = 'C', actions = '0..1', payoff = 'x3 + x1' },
    ]";
    assert_same(&players.payoffs(payoffs, &Budget::default()).unwrap(), file);
}

#[test]
fn a_misshapen_game_is_refused() {
    let budget = &Budget::default();
    let one = GameBuilder::new().player("A", ["x", "y"]);
    for (result, words) in [
        (Game::from_matrices([vec![1, 2], vec![3]], [[1, 2], [3, 4]]), "2 rows of 2"),
        (Game::from_matrices([[1, 2]], [[1], [2]]), "both matrices"),
        (Game::from_matrices([[0; 0]], [[0; 0]]), "at least one row"),
        (one.matrices([[1]], [[1]], budget), "1 by 1, but the actions are 2"),
        (one.payoffs(|_| [1, 2], budget), "and has 2"),
        (one.clone().player("A", [1]).payoffs(|_| [1, 2], budget), "two players have the name"),
        (one.clone().player("B", ["1", "1.0"]).payoffs(|_| [1, 2], budget), "listed twice"),
        (one.clone().player("B", 0..0).payoffs(|_| [1, 2], budget), "at least one action"),
        (GameBuilder::new().payoffs(|_| [1], budget), "at least one player"),
    ] {
        let error = result.unwrap_err();
        assert!(error.message().contains(words) && error.line().is_none(), "{error}");
    }
}

#[test]
fn a_huge_table_is_refused_before_any_call() {
    let players = (0..70).fold(GameBuilder::new(), |game, player| game.player(player.to_string(), 0..2));
    let error = players.payoffs(|_| -> [i32; 0] { panic!("called") }, &Budget::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
}

#[test]
fn numbers_survive_a_round_trip() {
    for bits in [0, 7, 8, 63, 64, 127, 128, 191, 192, 256, 1000] {
        for (sign, offset) in [(1, -1), (1, 0), (-1, -1), (-1, 0), (-1, 1)] {
            let ratio = BigRational::new((BigInt::from(sign) << bits) + offset, BigInt::from(7).pow(30));
            let number = Number::from(ratio.clone());
            assert_eq!(number.to_string(), ratio.to_string());
            assert_eq!(BigRational::from(number), ratio);
        }
    }
    assert_eq!(Ratio::<i64>::try_from("-0.75".parse::<Number>().unwrap()).unwrap(), Ratio::new(-3, 4));
    assert!(Ratio::<i64>::try_from(Number::from(u64::MAX)).is_err());
}

#[test]
fn a_float_is_the_decimal_that_was_written() {
    assert_eq!(Number::try_from(0.1).unwrap().to_string(), "1/10");
    assert!(Number::try_from(f64::NAN).is_err() && Number::try_from(f64::INFINITY).is_err());
}
