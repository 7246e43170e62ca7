use nashmex::{Budget, Cases, Contest, Game, Winner};

const GAMES: [&str; 6] = [
    "rules = 'nim'\nheaps = [2, 5, 4]",
    "rules = 'nim'\nheaps = [1, 2]\nmisere = true",
    "rules = 'wythoff'\nheaps = [4, 6]",
    "rules = 'fibonacci'\nheaps = [10]",
    "rules = 'octal'\ncode = '0.77'\nheaps = [7, 2]",
    "rules = 'subtraction'\ntake = [2, 5]\nheaps = [9]",
];

#[test]
fn listed_moves_read_back_and_decide_the_winner() {
    let budget = &Budget::default();
    for text in GAMES {
        let mut turn = Game::from_toml(text).unwrap().play().unwrap();
        while let Some(best) = turn.best_move(budget).unwrap() {
            let moves = turn.moves(usize::MAX, budget).unwrap();
            for choice in &moves {
                assert_eq!(turn.read_move(&choice.notation, budget).unwrap().change, choice.change, "{text}");
            }
            let can_win = moves.iter().any(|choice| choice.play().winner(budget).unwrap() == Winner::Second);
            assert_eq!(turn.winner(budget).unwrap() == Winner::First, can_win, "{text}");
            turn = best.play();
            assert_eq!(turn.winner(budget).unwrap() == Winner::Second, can_win, "{text}");
        }
        assert!(turn.is_over(budget).unwrap());
    }
}

#[test]
fn a_huge_heap_lists_only_the_moves_asked_for() {
    let turn = Game::from_toml("rules = 'nim'\nheaps = ['10^30']").unwrap().play().unwrap();
    assert_eq!(turn.moves(3, &Budget::default()).unwrap().len(), 3);
}

#[test]
fn a_contest_ends_at_its_first_fault() {
    let answers: Vec<_> =
        Contest::Bash.winners(Cases::UntilEnd, &mut &b"23 2  4 3  x 1  1 1"[..], &Budget::default()).collect();
    assert!(matches!(answers[..], [Ok(Winner::First), Ok(Winner::Second), Err(_)]), "{answers:?}");
}
