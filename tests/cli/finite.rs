//! Finite games: the shipped ones, and what is printed.

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::harness::run;

fn solve(name: &str, flags: &[&str]) -> Value {
    run(&[&["solve", &format!("games/{name}.toml"), "--format", "json"], flags].concat(), "").json()
}

/// Each profile on one line: `a b` for actions, and `1/2 1/2; 0 1` for probabilities.
fn profiles(entries: &Value) -> Vec<String> {
    fn flat(value: &Value) -> String {
        let Some(items) = value.as_array() else { return value.as_str().unwrap().into() };
        items.iter().map(flat).collect::<Vec<_>>().join(if items[0].is_array() { "; " } else { " " })
    }
    entries.as_array().unwrap().iter().map(|entry| flat(&entry["profile"])).collect()
}

/// Standard output, unwrapped.
fn said(args: &[&str], stdin: &str) -> String {
    run(args, stdin).stdout.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn shipped_games_have_their_known_pure_equilibria() {
    for (name, expected) in [
        ("split-ten", &["5 5", "5 6", "6 5", "6 6"][..]),
        ("prisoners-dilemma", &["Confess Confess"]),
        ("iterated-dominance", &["Top Left"]),
        ("travellers-dilemma", &["2 2"]),
        ("bertrand-grid", &["2 2", "3 3"]),
        ("blotto", &["(1, 1, 1) (1, 1, 1)"]),
        ("guess-the-average", &["1 1 1"]),
        ("voter-participation", &["Vote Vote Vote Vote"]),
    ] {
        assert_eq!(profiles(&solve(name, &["--pure"])["pure"]), expected, "{name}");
    }
    let bids = profiles(&solve("second-price-grid", &["--pure"])["pure"]);
    assert!(bids.contains(&"4 2".into()) && bids.contains(&"0 5".into()) && !bids.contains(&"1 1".into()));
}

#[test]
fn shipped_games_have_their_known_mixed_equilibria() {
    for (name, count, last, value) in [
        ("bach-or-stravinsky", 3, "2/3 1/3; 1/3 2/3", None),
        ("matching-pennies", 1, "1/2 1/2; 1/2 1/2", Some("0")),
        ("stag-hunt", 3, "3/4 1/4; 3/4 1/4", None),
        ("hawk-dove", 3, "1/3 2/3; 1/3 2/3", None),
        ("chicken", 3, "2/3 1/3; 2/3 1/3", None),
        ("rock-paper-scissors", 1, "1/3 1/3 1/3; 1/3 1/3 1/3", Some("0")),
        ("pure-coordination", 7, "1/3 1/3 1/3; 1/3 1/3 1/3", None),
        ("odds-and-evens", 1, "7/12 5/12; 7/12 5/12", Some("1/12")),
        ("tied-payoffs", 3, "1/2 1/2; 0 1", None),
        ("entry-deterrence", 3, "0 1; 1/2 1/2", None),
        ("all-pay-auction", 1, "1/5 1/5 1/5 1/5 1/5 0; 1/5 1/5 1/5 1/5 1/5 0", None),
    ] {
        let result = solve(name, &[]);
        let mixed = profiles(&result["mixed"]);
        assert_eq!(
            (mixed.len(), mixed[mixed.len() - 1].as_str(), result["value"].as_str()),
            (count, last, value),
            "{name}"
        );
    }
}

#[test]
fn sets_are_said_in_words() {
    assert!(said(&["solve", "games/split-ten.toml"], "").contains("Each player may mix 5 and 6 in any proportion."));
    let segment = "Player 1 plays T with any probability up to 1/2, and otherwise B; Player 2 plays R.";
    assert!(said(&["solve", "games/tied-payoffs.toml"], "").contains(segment));
}

#[test]
fn fifty_players_are_solved_by_counts() {
    let result = solve("threshold-public-good", &["--set", "people=50"]);
    let sizes: Vec<_> = result["pure_groups"].as_array().unwrap().iter().map(|group| &group["profiles"]).collect();
    assert_eq!(
        (sizes, &result["complete"], &result["mixed"]),
        (vec![&json!("19600"), &json!("1")], &json!(true), &Value::Null)
    );
    assert!(
        said(&["solve", "games/threshold-public-good.toml", "--pure"], "").contains("Any 3 of the 5 play Contribute")
    );
    let insisting = run(&["solve", "games/threshold-public-good.toml", "--set", "people=50", "--mixed"], "");
    assert!(insisting.code == 3 && insisting.stdout.contains("Incomplete"));
}

#[test]
fn plain_solve_says_when_it_leaves_mixed_equilibria_out() {
    let outcome = run(&["solve", "-"], "actions = '1..600'\npayoff = 'me'");
    assert!(outcome.code == 0 && outcome.stdout.contains("Mixed equilibria were left out"));
}

#[test]
fn a_list_past_its_limit_is_incomplete() {
    let outcome =
        run(&["solve", "-", "--pure", "--limit", "list=20", "--format", "json"], "actions = '1..9'\npayoff = '0'");
    assert_eq!(
        (outcome.code, &outcome.json()["complete"], &outcome.json()["more_pure"]),
        (3, &json!(false), &json!(true))
    );
}

#[test]
fn incomplete_csv_says_so() {
    let csv = run(&["solve", "-", "--pure", "--limit", "list=20", "--format", "csv"], "actions = '1..9'\npayoff = '0'");
    assert!(csv.stdout.lines().last().unwrap().contains("Incomplete"));
}

#[test]
fn one_equilibrium_is_found_for_three_players_without_a_pure_one() {
    let game = "players = 3\nactions = [0, 1]\npayoff = '(me = everyone[i % 3 + 1]) != (i = 3)'";
    assert_eq!(
        profiles(&run(&["solve", "-", "--one", "--format", "json"], game).json()["mixed"]),
        ["1/2 1/2; 1/2 1/2; 1/2 1/2"]
    );
}

#[test]
fn the_leader_commits_and_ties_are_reported() {
    assert_eq!(profiles(&solve("entry-deterrence", &["--leader", "1"])["pure"]), ["Enter Share"]);
    assert_eq!(profiles(&solve("entry-deterrence", &["--leader", "2"])["pure"]), ["Out Fight"]);
    let tied = "matrix = [[[3, 1], [0, 1]], [[2, 1], [1, 0]]]";
    assert!(said(&["solve", "-", "--leader", "1"], tied).contains("Player 1 gets 3 if they are broken in"));
}

#[test]
fn the_working_shows_the_indifference_equations() {
    let text = said(&["solve", "games/bach-or-stravinsky.toml", "--explain"], "");
    assert!(text.contains("2 q = 1 - q") && text.contains("p = 2/3 and q = 1/3"), "{text}");
}

#[test]
fn the_working_weighs_the_payoffs_and_spares_a_symmetric_player() {
    let text = said(&["solve", "-", "--explain"], "symmetric = true\nmatrix = [[-36, 9], [0, 0]]");
    assert!(text.contains("-36 q + 9 (1 - q) = 0 9 - 45 q = 0 By symmetry"), "{text}");
    assert_eq!(text.matches("must be indifferent").count(), 1);
    assert!(text.contains("There are no other equilibria."), "{text}");
}

#[test]
fn many_players_share_one_column() {
    let game = "players = 10\nactions = [0, 1]\npayoff = 'if i = 3 then me else -me'";
    let text = said(&["solve", "-", "--pure"], game);
    assert!(text.contains("(0, 0, 1, 0, 0, 0, 0, 0, 0, 0)"), "{text}");
    assert!(!text.contains("Player"), "{text}");
}

#[test]
fn tables_fit_eighty_columns() {
    let wide = "players = 3\nactions = ['石头石头石头石头', '剪刀剪刀剪刀剪刀', '布布布布布布布布', '其他其他其他其他']\npayoff = 'i * (me = x1) / 7'";
    for (file, game) in
        [("games/split-ten.toml", ""), ("-", "actions = '0..40'\npayoff = 'me * (40 - me - other)'"), ("-", wide)]
    {
        let outcome = run(&["table", file], game);
        assert!(outcome.code == 0 && outcome.stdout.lines().all(|line| line.width() <= 80), "{}", outcome.stdout);
    }
    let coins = said(&["table", "games/split-ten.toml"], "");
    assert!(coins.matches("[5*,5*]").count() == 4 && coins.contains("5 | 5..10 5"));
}

#[test]
fn plots_mark_equilibria_exactly() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plot.svg");
    for (name, mark) in [("bach-or-stravinsky", "(2/3, 1/3)"), ("split-ten", "(5, 6)")] {
        assert_eq!(run(&["plot", &format!("games/{name}.toml"), "-o", path.to_str().unwrap()], "").code, 0);
        assert!(std::fs::read_to_string(&path).unwrap().contains(mark));
    }
}

#[test]
fn tables_of_integers_and_of_fractions_have_the_same_pure_equilibria() {
    fn nested(shape: &[usize], cells: &mut dyn Iterator<Item = String>) -> String {
        let Some((&size, inner)) = shape.split_first() else { return cells.next().unwrap() };
        format!("[{}]", Vec::from_iter((0..size).map(|_| nested(inner, cells))).join(", "))
    }
    for (seed, shape) in (0..).zip([&[5, 3][..], &[2, 6], &[3, 4, 2], &[2, 3, 2, 3]]) {
        let [whole, halved] = ["", ".5"].map(|half| {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut cells = std::iter::repeat_with(|| format!("{}{half}", rng.u8(..2)));
            let game = format!("matrix = {}", nested(&[shape, &[shape.len()]].concat(), &mut cells));
            let solved = run(&["solve", "-", "--pure", "--format", "json"], &game).json();
            Vec::from_iter(
                solved["pure"].as_array().unwrap().iter().map(|it| [&it["profile"], &it["strict"]].map(Clone::clone)),
            )
        });
        assert!(!whole.is_empty());
        assert_eq!(whole, halved);
    }
}
