//! Endless repetition.

use serde_json::{Value, json};

use crate::harness::run;

const DILEMMA: &str = "repeat = 'inf'\nmatrix = '''\n   C     D\nC  3, 3  0, 5\nD  5, 0  1, 1\n'''\n";
const GRIM: &str = "[[phase]]\nname = 'Peace'\nplay = ['C', 'C']\notherwise = 'War'\n\
                    [[phase]]\nname = 'War'\nplay = ['D', 'D']\n";

fn solve(game: &str, more: &[&str]) -> Value {
    let outcome = run(&[&["solve", "-", "--format", "json"], more].concat(), game);
    assert_eq!(outcome.code, 0, "{game}\n{outcome:#?}");
    outcome.json()
}

fn claim(game: &str, claim: &str) -> Value {
    run(&["check", "-", "--claim", claim, "--format", "json"], game).json()["sheets"][0]["claims"][0].clone()
}

/// Whether printed conditions hold at a factor. A file loads only if its assumptions do.
fn holds(pieces: &Value, factor: &str) -> bool {
    let file = |piece: &Value| format!("matrix = '0'\nassume = {}\n[parameters]\ndelta = '{factor}'", piece["when"]);
    pieces.as_array().unwrap().iter().any(|piece| nashmex::Game::from_toml(&file(piece)).is_ok())
}

struct Phase {
    play: [usize; 2],
    then: usize,
    otherwise: [usize; 2],
}

/// For each phase, whether the player can do better than the plan from there on, by value iteration.
fn can_gain(payoffs: &[[[i64; 2]; 2]; 2], phases: &[Phase], player: usize, factor: f64) -> Vec<bool> {
    let values = |may_deviate: bool| {
        let mut values = vec![0.0; phases.len()];
        for _ in 0..400 {
            let best = |phase: &Phase| {
                let worth =
                    |play: [usize; 2], next: usize| payoffs[play[0]][play[1]][player] as f64 + factor * values[next];
                let mut other = phase.play;
                other[player] = 1 - other[player];
                let deviating = if may_deviate { worth(other, phase.otherwise[player]) } else { f64::MIN };
                worth(phase.play, phase.then).max(deviating)
            };
            values = phases.iter().map(best).collect();
        }
        values
    };
    values(true).iter().zip(values(false)).map(|(best, planned)| *best > planned + 1e-9).collect()
}

#[test]
fn plans_agree_with_best_replies_at_fixed_factors() {
    let mut rng = fastrand::Rng::with_seed(18);
    let mut seen = [0; 3];
    for _ in 0..40 {
        // Near a prisoner's dilemma, many plans hold at some factors and not at others.
        let payoffs = [[[3, 3], [0, 5]], [[5, 0], [1, 1]]].map(|row| row.map(|cell| cell.map(|x| x + rng.i64(0..3))));
        let count = rng.usize(2..5);
        let mut phase = |place: usize| {
            let last = usize::from(place + 1 == count);
            let mut action = || if rng.usize(0..4) == 0 { 1 - last } else { last };
            let play = [action(), action()];
            let otherwise = [(place + 1).min(count - 1), rng.usize(place..count)];
            Phase { play, then: if rng.bool() { place } else { rng.usize(0..count) }, otherwise }
        };
        let phases: Vec<Phase> = (0..count).map(&mut phase).collect();
        let mut game = format!("repeat = 'inf'\nmatrix = {payoffs:?}\n");
        for (place, Phase { play, then, otherwise }) in phases.iter().enumerate() {
            let play = play.map(|action| action + 1);
            game += &format!("[[phase]]\nname = {place}\nplay = {play:?}\nthen = {then}\notherwise = {otherwise:?}\n");
        }
        let plan = &solve(&game, &[])["plan"];
        for sixths in 1..6 {
            let gains = [0, 1].map(|player| can_gain(&payoffs, &phases, player, f64::from(sixths) / 6.0));
            let is_perfect = !gains.concat().contains(&true);
            let is_nash = !gains[0][0] && !gains[1][0];
            let factor = format!("{sixths}/6");
            assert_eq!(holds(&plan["subgame_perfect"], &factor), is_perfect, "{game}\n{plan} at {factor}");
            assert_eq!(holds(&plan["nash"], &factor), is_nash, "{game}\n{plan} at {factor}");
            seen[usize::from(is_perfect) + usize::from(is_nash)] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
}

#[test]
fn the_folk_theorem_has_its_payoffs() {
    let found = solve(DILEMMA, &[]);
    assert_eq!(found["minmax"][0], json!({"pure": "1", "mixed": "1"}));
    assert_eq!(found["individually_rational"], json!([["1", "1"], ["13/3", "1"], ["3", "3"], ["1", "13/3"]]));
    assert_eq!(found["grim_trigger"], json!([{"profile": ["C", "C"], "payoffs": ["3", "3"], "discount": "1/2"}]));
    assert!(run(&["plot", "-"], DILEMMA).stdout.contains("individually rational"));
}

#[test]
fn a_player_who_prefers_her_punishment_bounds_the_factor_from_above() {
    let found = solve("repeat = 'inf'\nmatrix = [[[5, 1], [0, -2]], [[6, 0], [1, 2]]]", &[]);
    let trigger = &found["grim_trigger"][0];
    assert_eq!([&trigger["discount"], &trigger["up_to"]], ["1/5", "3/4"]);
}

#[test]
fn the_factor_may_be_set_or_be_the_files_own_symbol() {
    let game = format!("{DILEMMA}{GRIM}");
    assert_eq!(solve(&game, &["--set", "delta=1/2"])["plan"]["subgame_perfect"], json!([{"when": []}]));
    assert_eq!(solve(&game, &["--set", "delta=0.49"])["plan"]["subgame_perfect"], json!([]));
    let own = format!("symbols = ['d']\ndiscount = 'd'\n{game}");
    assert_eq!(solve(&own, &[])["plan"]["subgame_perfect"], json!([{"when": ["d >= 1/2"]}]));
}

#[test]
fn a_wrong_factor_is_refuted_by_a_deviation() {
    let game = format!("{DILEMMA}{GRIM}");
    for (written, verdict) in [("'1/2'", "correct"), ("'delta >= 1/2'", "correct"), ("'2/3'", "wrong"), ("0", "wrong")]
    {
        assert_eq!(claim(&game, &format!("discount = {written}"))["verdict"], verdict, "{written}");
    }
    let found = claim(&game, "discount = '1/4'");
    assert_eq!(found["deviation"], json!({"player": 1, "action": "D", "gain": "4/3"}));
    assert!(found["reason"].as_str().unwrap().starts_with("With delta = 1/4, in the phase Peace"));
    let limited = include_str!("../../games/limited-punishment.toml");
    assert_eq!(claim(limited, "discount = 0.618")["verdict"], "rounded");
}

#[test]
fn faulty_plans_are_refused() {
    let real = include_str!("../../games/stick-and-carrot.toml");
    for (game, message) in [
        (format!("{DILEMMA}{}", GRIM.replace("otherwise = 'War'\n", "")), "never reaches the phase `War`"),
        (format!("{DILEMMA}{}", GRIM.replace("['D', 'D']", "['D', 'X']")), "Player 2 has no action `X`"),
        (format!("{DILEMMA}{GRIM}discount = 0.9"), "misplaced"),
        (format!("discount = 1\n{DILEMMA}"), "above 0 and below 1"),
        (real.replace("[10, 10]", "[10, -1]"), "Firm 2 is outside the interval"),
    ] {
        let outcome = run(&["solve", "-"], &game);
        assert!(outcome.code == 2 && outcome.stderr.contains(message), "{outcome:#?}");
    }
}

#[test]
fn grim_trigger_agrees_with_trying_every_deviation() {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut sustained = 0;
    for _ in 0..20 {
        // Each player's last action is strictly dominant, so (3, 3) is the only punishment.
        let mut own = [[[0_i64; 3]; 3]; 2];
        for table in &mut own {
            for (other, column) in table.iter_mut().enumerate() {
                let top = rng.i64(0..4) + 6 - 3 * other as i64;
                *column = [top - rng.i64(1..4), top - rng.i64(1..4), top];
            }
        }
        let matrix = [0, 1, 2].map(|row: usize| [0, 1, 2].map(|col: usize| [own[0][col][row], own[1][row][col]]));
        let found = solve(&format!("repeat = 'inf'\nmatrix = {matrix:?}"), &[]);
        for (cell, tenths) in (0..8_usize).flat_map(|cell| (1..10_i64).map(move |tenths| (cell, tenths))) {
            let profile = [cell / 3, cell % 3];
            let stays = |player: usize| {
                let column = own[player][profile[1 - player]];
                let deviating = |action: usize| (10 - tenths) * column[action] + tenths * own[player][2][2];
                (0..3).all(|action| action == profile[player] || deviating(action) <= 10 * column[profile[player]])
            };
            let covers = |entry: &Value| {
                let least = entry["discount"].as_str().unwrap();
                let greatest = entry["up_to"].as_str().unwrap_or("1");
                entry["profile"] == json!(profile.map(|action| (action + 1).to_string()))
                    && holds(&json!([{"when": [format!("{least} <= delta <= {greatest}")]}]), &format!("{tenths}/10"))
            };
            let is_listed = found["grim_trigger"].as_array().unwrap().iter().any(covers);
            assert_eq!(is_listed, stays(0) && stays(1), "{matrix:?} at {profile:?} and {tenths}/10");
            sustained += usize::from(is_listed);
        }
    }
    assert!(sustained > 0);
}

#[test]
fn an_order_of_play_is_not_passed_over() {
    let outcome = run(&["solve", "-"], &format!("order = [1, 2]\n{DILEMMA}"));
    assert!(outcome.code == 3 && outcome.stderr.contains("not one with `order`"), "{outcome:#?}");
}

#[test]
fn grim_trigger_with_a_symbol_agrees_with_each_number() {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut sustained = 0;
    for _ in 0..8 {
        let cells = [[3, 3], [0, 5], [5, 0], [1, 1]].map(|[row, column]| {
            format!("{} + {}*s, {}", row + rng.i32(-1..2), rng.i32(0..2), column + rng.i32(-2..3))
        });
        let rows = format!("[[{:?}, {:?}], [{:?}, {:?}]]", cells[0], cells[1], cells[2], cells[3]);
        let game = format!("repeat = 'inf'\nsymbols = ['s']\nassume = ['0 <= s <= 4']\nmatrix = {rows}");
        let by_cases = solve(&game, &[])["by_cases"]["grim_trigger"].clone();
        for (s, factor) in [("1", "3/5"), ("5/2", "9/10")] {
            let fixed = solve(&game, &["--set", &format!("s={s}")]);
            let is_met = |condition: String| {
                let text =
                    format!("actions = [0]\npayoff = '{condition}'\n[parameters]\ns = '{s}'\ndelta = '{factor}'");
                run(&["evaluate", "-", "[0, 0]", "--format", "json"], &text).json()["payoffs"][0] == "1"
            };
            let with_number = |found: &&Value| {
                let greatest = found["up_to"].as_str().unwrap_or("1");
                is_met(format!("{} <= delta <= {greatest}", found["discount"].as_str().unwrap()))
            };
            let with_symbol = |found: &&Value| {
                let all = |piece: &Value| {
                    let conditions = piece["when"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
                    conditions.chain(["0 = 0"]).collect::<Vec<_>>().join(" and ")
                };
                is_met(found["sustained"].as_array().unwrap().iter().map(all).collect::<Vec<_>>().join(" or "))
            };
            let profiles = |all: &Value, test: &dyn Fn(&&Value) -> bool| -> Vec<Value> {
                all.as_array().unwrap().iter().filter(test).map(|found| found["profile"].clone()).collect()
            };
            let expected = profiles(&fixed["grim_trigger"], &with_number);
            assert_eq!(profiles(&by_cases, &with_symbol), expected, "s = {s} in\n{game}");
            sustained += expected.len();
        }
    }
    assert!(sustained > 3, "only {sustained} profiles were sustained");
}

#[test]
fn any_number_of_firms_can_collude() {
    let game = "repeat = 'inf'\nsymbols = ['n']\nplayers = 'n'\ninterval = '[0, inf)'\n\
                payoff = 'me*(1 - sum(everyone))'\n\
                [[phase]]\nname = 'Peace'\nplay = ['1/(2*n)']\notherwise = 'War'\n\
                [[phase]]\nname = 'War'\nplay = ['1/(n + 1)']";
    assert_eq!(solve(game, &[])["grim_trigger"][0]["discount"], "(1 + n)^2/(1 + 6*n + n^2)");
    assert_eq!(claim(game, "discount = '(n + 1)^2/((n + 1)^2 + 4*n)'")["verdict"], "correct");
    assert_eq!(claim(game, "discount = '9/17'")["verdict"], "wrong");
}

#[test]
fn the_working_compares_whole_strategies_for_the_nash_verdict() {
    let text = run(&["solve", "games/tit-for-tat.toml", "--explain"], "").stdout;
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let for_ever = "(5 - 4 delta)/(1 - delta) from deviating to D in CC, then deviating to D in CD, then keeping to DD \
                    for ever, which does not gain if delta >= 1/2.";
    assert!(text.contains(for_ever), "{text}");
}
