//! Mixed equilibria of three or more players, and finite games with symbols.

use serde_json::{Value, json};

use crate::harness::run;

fn solved(game: &str, flags: &[&str]) -> Value {
    let outcome = run(&[&["solve", &format!("games/{game}.toml"), "--format", "json"], flags].concat(), "");
    assert_eq!(outcome.code, 0, "{outcome:?}");
    outcome.json()
}

/// The given fields of each entry of a list.
fn fields(list: &Value, names: &[&str]) -> Value {
    let entry = |entry: &Value| names.iter().map(|&name| entry[name].clone()).collect::<Value>();
    list.as_array().unwrap().iter().map(entry).collect()
}

fn has_profile(result: &Value, profile: &Value) -> bool {
    result["mixed"].as_array().unwrap().iter().any(|entry| entry["profile"] == *profile)
}

fn continua(result: &Value) -> usize {
    result["mixed"].as_array().unwrap().iter().filter(|entry| entry["decimal"].is_null()).count()
}

#[test]
fn three_volunteers_have_seven_equilibria() {
    let result = solved("volunteers-dilemma", &["--mixed"]);
    assert_eq!(result["mixed"].as_array().unwrap().len(), 7);
    assert!(has_profile(&result, &json!(vec![["1 - sqrt(2)/2", "sqrt(2)/2"]; 3])));
}

#[test]
fn the_ring_of_traders_mixes_in_the_golden_ratio() {
    let result = solved("golden-ring", &["--mixed"]);
    assert!(has_profile(&result, &json!(vec![["(sqrt(5) - 1)/2", "(3 - sqrt(5))/2"]; 3])));
    assert_eq!(continua(&result), 3);
}

#[test]
fn the_minority_game_has_six_segments_and_a_coin_toss() {
    let result = solved("minority-game", &["--mixed"]);
    assert!(has_profile(&result, &json!(vec![["1/2", "1/2"]; 3])));
    assert!(has_profile(&result, &json!([["p1_1", "1 - p1_1"], ["1", "0"], ["0", "1"]])));
    assert_eq!(continua(&result), 6);
}

#[test]
fn hawks_and_doves_mix_when_fighting_costs_more_than_the_prize() {
    let result = solved("hawk-dove-regimes", &[]);
    let pure = json!([[["Hawk", "Hawk"], ["v >= c"]], [["Hawk", "Dove"], ["v <= c"]], [["Dove", "Hawk"], ["v <= c"]]]);
    assert_eq!(fields(&result["pure"], &["profile", "when"]), pure);
    assert_eq!(fields(&result["mixed"], &["profile", "when"])[3], json!([vec![["v/c", "(c - v)/c"]; 2], ["v < c"]]));
    assert_eq!(fields(&result["regimes"], &["when"]), json!([[["v > c"]], [["v = c"]], [["v < c"]]]));
}

#[test]
fn the_inspection_game_has_one_equilibrium() {
    let result = solved("inspection", &[]);
    let only = json!([[[["h/w", "(w - h)/w"], ["g/w", "(w - g)/w"]], []]]);
    assert_eq!((&result["pure"], fields(&result["mixed"], &["profile", "when"])), (&json!([]), only));
}

#[test]
fn three_neighbours_pay_for_the_bridge_if_it_is_worth_it() {
    let result = solved("threshold-contribution", &[]);
    assert_eq!(fields(&result["pure_groups"], &["profiles", "when"]), json!([["10", ["b >= c"]], ["1", []]]));
    assert_eq!(result["pure"].as_array().unwrap().len(), 11);
}

#[test]
fn insisting_on_mixed_equilibria_out_of_reach_is_incomplete() {
    let outcome = run(&["solve", "games/threshold-contribution.toml", "--mixed", "--format", "json"], "");
    assert_eq!((outcome.code, &outcome.json()["complete"]), (3, &json!(false)));
}

#[test]
fn a_leader_with_symbols_is_told_when_ties_matter() {
    let text = run(&["solve", "games/hawk-dove-regimes.toml", "--leader", "1"], "").stdout;
    assert!(text.contains("Ties matter if v = c"), "{text}");
}

#[test]
fn best_responses_with_symbols_come_by_cases() {
    let result = run(&["table", "games/hawk-dove-regimes.toml", "--format", "json"], "").json();
    let rows = json!([[["Hawk"], ["v > c"]], [["Hawk", "Dove"], ["v = c"]], [["Dove"], ["v < c"]], [["Hawk"], []]]);
    assert_eq!(fields(&result["best_responses"][0]["rows"], &["actions", "when"]), rows);
}

#[test]
fn a_symmetric_game_shows_one_order_of_the_players() {
    let words = |args: &[&str]| run(args, "").stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    let text = words(&["solve", "games/volunteers-dilemma.toml", "--explain"]);
    assert!(text.contains("the other one plays Wait and expects 3/2 (3 equilibria)."), "{text}");
    assert_eq!(text.matches("Mixing on").count(), 2);
    assert_eq!(words(&["solve", "games/minority-game.toml"]).matches("Payoffs:").count(), 1);
}

#[test]
fn a_payoff_that_its_case_fixes_is_a_number() {
    let result = run(&["solve", "-", "--format", "json"], "symbols = ['a']\nmatrix = [['a', -1], [-1, 1]]").json();
    assert_eq!(result["pure"][0]["payoffs"], json!(["-1", "1"]));
}

/// Random payoffs for two actions each, moved so that an equilibrium lies near the even mixtures.
fn nearly_uniform(players: usize) -> String {
    let mut random = fastrand::Rng::with_seed(7);
    let mut tables = vec![vec![0; 1 << players]; players];
    for (player, table) in tables.iter_mut().enumerate() {
        let own = 1 << (players - 1 - player);
        (0..table.len()).filter(|cell| cell & own != 0).for_each(|cell| table[cell] = random.i32(-99..99));
        table[own] += random.i32(1..4) - table.iter().sum::<i32>();
    }
    let mut cells: Vec<Value> =
        (0..1 << players).map(|cell| tables.iter().map(|table| table[cell]).collect()).collect();
    while cells.len() > 1 {
        cells = cells.chunks(2).map(|pair| json!(pair)).collect();
    }
    format!("matrix = {}\n", cells[0])
}

#[test]
fn equilibria_of_high_degree_are_explained_and_read_back() {
    let game = nearly_uniform(4);
    let explained = run(&["solve", "-", "--mixed", "--explain"], &game);
    assert!(explained.code == 0 && explained.stdout.contains("There are no other equilibria."), "{explained:?}");
    let result = run(&["solve", "-", "--mixed", "--format", "json"], &game).json();
    let last = result["mixed"].as_array().unwrap().last().unwrap();
    assert!(last["profile"][0][0].as_str().unwrap().contains("t^9 "));
    let sheet = tempfile::NamedTempFile::with_suffix(".toml").unwrap();
    std::fs::write(&sheet, format!("equilibrium = {}", last["profile"])).unwrap();
    let checked = run(&["check", "-", sheet.path().to_str().unwrap()], &game);
    assert_eq!(checked.code, 0, "{checked:?}");
}

#[test]
fn five_players_are_solved_completely() {
    let result = run(&["solve", "-", "--mixed", "--format", "json"], &nearly_uniform(5)).json();
    let points = result["mixed"].as_array().unwrap();
    assert_eq!((&result["complete"], points.len() % 2), (&true.into(), 1));
    assert!(points.last().unwrap()["profile"][0][0].as_str().unwrap().contains("t^44 "));
}
