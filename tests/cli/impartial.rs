//! Impartial games, from file to output.

use serde_json::{Value, json};

use crate::harness::{Outcome, run};

fn ask(command: &str, game: &str, flags: &[&str]) -> Outcome {
    run(&[&[command, "-"], flags].concat(), game)
}

fn json_of(command: &str, name: &str) -> Value {
    run(&[command, &format!("games/{name}.toml"), "--format", "json"], "").json()
}

fn custom(moves: &str, start: &str) -> String {
    format!("rules = 'custom'\nstate = ['h']\nmoves = [{moves}]\nstart = [{start}]")
}

fn column(table: &Value, field: &str) -> Vec<String> {
    table["rows"].as_array().unwrap().iter().map(|row| row[field].as_str().unwrap_or("-").to_owned()).collect()
}

#[test]
fn the_shipped_games_have_their_known_answers() {
    for (name, grundy, count, first) in [
        ("set-nim", json!("1"), 3, json!(["0"])),
        ("nim", json!("3"), 1, json!(["1"])),
        ("misere-nim", json!(null), 1, json!(["1"])),
        ("bash", json!("1"), 1, json!(["20"])),
        ("wythoff", json!("6"), 3, json!([["8", "13"]])),
        ("fibonacci", json!("11"), 2, json!([["81", "4"]])),
        ("token-graph", json!("3"), 1, json!(["2"])),
        ("kayles", json!("7"), 1, json!(["3", "7"])),
        ("dawsons-chess", json!("3"), 2, json!(["3", "12"])),
        ("grundys-game", json!("3"), 3, json!(["2", "3"])),
        ("laskers-nim", json!("15"), 3, json!(["1", "6"])),
        ("staircase-nim", json!("1"), 2, json!([["3", "0", "3", "1"]])),
        ("subtract-a-square", json!("5"), 1, json!(["20"])),
        ("euclid", json!("3"), 1, json!([["11", "7"]])),
        ("mock-turtles", json!("7"), 2, json!(["1", "4"])),
        ("mixed-sum", json!("13"), 2, json!([["1", "3"]])),
    ] {
        let result = json_of("solve", name);
        let moves = result["winning_moves"].as_array().unwrap();
        assert_eq!((&result["winner"], &result["grundy"], moves.len()), (&json!("first"), &grundy, count), "{name}");
        assert!(moves.iter().any(|it| it["to"] == first), "{name}: {moves:?}");
    }
    assert_eq!(json_of("solve", "chomp")["winning_moves"][0]["to"], json!([["4", "2", "2"]]));
    assert_eq!(json_of("solve", "moores-nim")["winning_moves"][0]["to"], json!([["2", "3", "1", "3"]]));
    assert_eq!(json_of("solve", "graph-with-draws")["drawing_moves"][0]["to"], json!(["square"]));
}

#[test]
fn tables_hold_the_known_values() {
    assert_eq!(column(&json_of("table", "token-graph"), "grundy").join(" "), "3 0 2 1 1 0 0");
    assert_eq!(column(&json_of("table", "graph-with-draws"), "winner").join(" "), "draw draw first first second");
    assert_eq!(column(&json_of("table", "turning-corners"), "grundy")[16..24].join(" "), "0 2 3 1 8 10 11 9");
    assert!(
        run(&["table", "games/fibonacci.toml"], "").stdout.contains("Losing heaps: 0, 1, 2, 3, 5, 8, 13, 21, 34, 55.")
    );
    let csv =
        ask("table", "rules = 'bash'\nmost = 3\nheaps = [1]\nmisere = true", &["--up-to", "1", "--format", "csv"]);
    assert_eq!(csv.stdout, "position,grundy,winner\n0,,first\n1,,second\n");
}

#[test]
fn periods_are_proved_only_for_named_rules() {
    let dawson = json_of("analyze", "dawsons-chess");
    assert_eq!((&dawson["preperiod"], &dawson["period"]), (&json!(52), &json!(34)));
    let climbing =
        ask("analyze", &custom("'h - k for k in 1..h'", "3"), &["--format", "json", "--limit", "positions=100"]).json();
    assert_eq!((&climbing["period"], &climbing["observed"]["step"]), (&json!(null), &json!("1")));
    let unknown = ask("analyze", "rules = 'octal'\ncode = 0.007\nheaps = [1]", &["--limit", "positions=500"]);
    assert!(unknown.code == 3 && unknown.stdout.contains("No period was found so far"), "{unknown:?}");
}

#[test]
fn custom_games_may_be_deep_or_cyclic() {
    let solve = |game: String| ask("solve", &game, &["--format", "json"]).json();
    assert_eq!(solve(custom("'h - 1 if h > 0'", "200001"))["grundy"], "1");
    assert_eq!(solve(custom("'(h + 1) % 5'", "0"))["winner"], "draw");
    // Two drawn pieces are a draw; the split itself is on no cycle.
    assert_eq!(solve(custom("'h if h = 1', 'split(1, 1) if h = 2'", "2"))["winner"], "draw");
    assert_eq!(solve(custom("'h / 2 if h > 1/8', '-h if h > 10^30'", "'2^200'"))["complete"], true);
}

#[test]
fn games_out_of_reach_say_so() {
    for (moves, words) in [("'h + 1'", "positions"), ("'split(h, h)'", "split"), ("'[h]'", "nested")] {
        let outcome = ask("solve", &custom(moves, "1"), &["--limit", "positions=1000"]);
        assert!(outcome.code == 3 && outcome.stdout.contains(words), "{outcome:?}");
    }
}

#[test]
fn faults_in_the_file_are_named() {
    for (game, words) in [
        ("rules = 'nimm'\nheaps = [1]", "did you mean `nim`"),
        ("rules = 'nim'\nheaps = [3, -1]", "not the number -1"),
        ("rules = 'nim'\nheaps = [1]\ntake = [1]", "a key of `subtraction`"),
        ("rules = 'bash'\nheaps = [1]\nmost = 0", "1 or more"),
        ("rules = 'wythoff'\nheaps = [1, 2, 3]", "exactly two"),
        ("rules = 'octal'\nheaps = [1]\ncode = '0.8'", "octal digit"),
        ("rules = 'graph'\ntokens = ['hom']\nedges = { home = [] }", "did you mean `home`"),
        ("rules = 'graph'\n[edges]\na = ['b']\ntokens = ['a']", "move `tokens` above"),
        ("[[part]]\nrules = 'nim'\nheaps = [1]\nmisere = true", "the whole game"),
        ("rules = 'custom'\nstate = ['a', 'b']\nmoves = []\nstart = [1, 2]", "start = [[a, b]]"),
        (&custom("'6 // h - 6'", "1"), "in the position 0"),
    ] {
        let outcome = ask("solve", game, &[]);
        assert!(outcome.code == 2 && outcome.stderr.contains(words), "{outcome:?}");
    }
}

#[test]
fn the_working_fits_the_game() {
    for (name, words) in [
        ("nim", "heap 2   5 = 1 0 1"),
        ("set-nim", "mex"),
        ("fibonacci", "83 = 55 + 21 + 5 + 2"),
        ("wythoff", "The smaller heap is 10, not 4"),
    ] {
        let text = run(&["solve", &format!("games/{name}.toml"), "--explain"], "").stdout;
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn pictures_keep_names_as_text() {
    let picture = ask("plot", "rules = 'graph'\ntokens = ['<b>']\nedges = { '<b>' = ['&', '<b>'] }", &[]).stdout;
    assert!(picture.contains("&lt;b&gt;") && !picture.contains("<b>"), "{picture}");
    let picture = ask("plot", "rules = 'nim'\nheaps = [1, 1, 2]", &[]).stdout;
    assert_eq!(picture.matches("P, G = 0").count(), 2, "{picture}");
}
