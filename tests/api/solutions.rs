use nashmex::{Budget, Example, Format, Game, Solution, SolveOptions};
use serde_json::Value as Json;

use crate::{example, solve};

/// A skipped stage is null in JSON, and an empty string in the data.
fn empty_skipped_entries(json: &mut Json) {
    let equilibria = json.get_mut("equilibria").and_then(Json::as_array_mut).into_iter().flatten();
    let entries = equilibria.filter_map(|found| found.get_mut("profile")?.as_array_mut()).flatten();
    entries.filter(|entry| entry.is_null()).for_each(|entry| *entry = "".into());
}

#[test]
fn the_data_and_the_json_agree_on_every_example() {
    let mut led = SolveOptions::default();
    led.leader = Some(1);
    for Example { name, text, .. } in Example::all() {
        let game = Game::from_toml(text).unwrap();
        // Large games are cut short, which tests partial results too.
        let budget = || Budget::default().with_quota(Budget::SECOND / 100);
        for report in [SolveOptions::default(), led].iter().flat_map(|options| game.solve(options, &budget())) {
            let mut json: Json = serde_json::from_str(&report.render(Format::Json)).unwrap();
            empty_skipped_entries(&mut json);
            let read: Solution = serde_json::from_value(json).unwrap();
            assert_eq!(report.solution(), Some(read), "{name}");
        }
    }
}

#[test]
fn a_degenerate_game_has_sets_and_weak_equilibria() {
    let game = Game::from_matrices([[1, 1], [0, 0]], [[1, 1], [0, 0]]).unwrap();
    let Some(Solution::Finite { players, pure, sets: Some(sets), .. }) = solve(&game).solution() else { panic!() };
    assert_eq!(players[1].actions, ["1", "2"]);
    assert_eq!(pure.iter().map(|found| found.strict).collect::<Vec<_>>(), [Some(false); 2]);
    let [[rows, columns]] = &sets[..] else { panic!("{sets:?}") };
    assert_eq!(rows, &[["1", "0"]]);
    assert_eq!(columns.len(), 2);
}

#[test]
fn only_solve_gives_a_solution() {
    assert_eq!(example("nim").analyze(&Budget::default()).unwrap().solution(), None);
}
