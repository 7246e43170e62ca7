//! What the program prints passes as a claim, and its judges agree where they overlap.

use std::fs;

use itertools::Itertools;
use serde_json::Value as Json;

use crate::harness::run;

/// The verdicts on claims about a game that is given as text.
fn verdicts(game: &str, claims: &[String]) -> Vec<String> {
    let flags = claims.iter().flat_map(|claim| ["--claim", claim.as_str()]);
    let outcome = run(&Vec::from_iter(["check", "-", "--format", "json"].into_iter().chain(flags)), game);
    assert!(outcome.stderr.is_empty(), "{game}\n{outcome:?}");
    let sheet = &outcome.json()["sheets"][0];
    items(&sheet["claims"]).map(|claim| claim["verdict"].as_str().unwrap().into()).collect()
}

fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}

fn condition(entry: &Json) -> String {
    items(&entry["when"]).map(|clause| clause.as_str().unwrap()).chain(["0 = 0"]).join(" and ")
}

/// The JSON of `solve` and `table`, as claims.
fn printed_claims(game: &str) -> Vec<String> {
    let [solved, table] = ["solve", "table"].map(|command| run(&[command, "-", "--format", "json"], game).json());
    let variable = |player: usize| solved["players"][player]["variable"].as_str().unwrap();
    let mut claims = Vec::new();
    for (key, claim) in [("pure", "pure_equilibria"), ("mixed", "equilibria")] {
        let case = |it: &Json| format!("{{ when = '{}', equilibrium = {} }}", condition(it), it["profile"]);
        // No list holds a continuum of mixtures.
        let is_listed = |list: &&Json| list.is_array() && !list.to_string().contains("\"decimal\":null,\"payoffs");
        claims.extend(
            solved.get(key).filter(is_listed).map(|list| format!("{claim} = [{}]", items(list).map(case).join(", "))),
        );
    }
    if let Some(list) = solved.get("equilibria") {
        let piece = |it: &Json| {
            let places = items(&it["profile"]).enumerate();
            let places = places.map(|(player, action)| format!("{} = {}", variable(player), action.as_str().unwrap()));
            places.chain([condition(it)]).join(" and ")
        };
        claims.push(format!("region = '{}'", items(list).map(piece).chain(["0 = 1".into()]).join(" or ")));
    }
    for responses in items(&table["best_responses"]) {
        let player = responses["player"].as_u64().unwrap() as usize;
        let row = |it: &Json| {
            let (against, actions) = (&it["against"], &it["actions"]);
            format!("{{ player = {player}, against = {against}, actions = {actions}, when = '{}' }}", condition(it))
        };
        let piece = |it: &Json| {
            format!("{} = {} and {}", variable(player - 1), it["response"].as_str().unwrap(), condition(it))
        };
        claims.push(match responses.get("rows") {
            Some(rows) => format!("best_response = [{}]", items(rows).map(row).join(", ")),
            None => {
                let graph = items(&responses["pieces"]).map(piece).join(" or ");
                format!("best_response = {{ player = {player}, region = '{graph}' }}")
            }
        });
    }
    claims
}

#[track_caller]
fn assert_reads_back(game: &str) {
    let claims = printed_claims(game);
    assert!(claims.len() >= 2);
    assert_eq!(verdicts(game, &claims), vec!["correct"; claims.len()], "{game}\n{claims:#?}");
}

#[test]
fn the_examples_read_back() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/games")).unwrap().map(|file| file.unwrap().path());
    let games = files.filter(|path| path.extension().is_some()).map(|path| fs::read_to_string(path).unwrap());
    let other_kinds = ["rules =", "[[part", "tree =", "order =", "repeat =", "[[stage", "types =", "players = \"n\""];
    let is_strategic = |game: &String| !game.lines().any(|line| other_kinds.iter().any(|key| line.starts_with(key)));
    let games = Vec::from_iter(games.filter(is_strategic));
    assert!(games.len() > 40);
    games.iter().for_each(|game| assert_reads_back(game));
}

#[test]
fn roots_of_a_symbol_of_either_sign_read_back() {
    assert_reads_back(&include_str!("../../../games/cournot-fixed-cost.toml").replace("assume = [\"f > 0\"]", ""));
}

/// One 2 x 2 game with numbers, with an idle symbol, and as its mixed extension with real actions.
fn three_forms(rng: &mut fastrand::Rng) -> [String; 3] {
    let cells = [[(); 4]; 2].map(|player| player.map(|()| rng.i8(0..4)));
    let game = |header: &str, actions: &str, [x, y]: [&str; 2], [p, q]: [&str; 2]| {
        let player = |variable: &str, [a, b, c, d]: [i8; 4]| {
            let payoff = format!("{p}*{q}*{a} + {p}*(1 - {q})*{b} + (1 - {p})*{q}*{c} + (1 - {p})*(1 - {q})*{d}");
            format!("[[player]]\nvariable = '{variable}'\n{actions}\npayoff = \"{payoff}\"\n")
        };
        format!("{header}\n{}{}", player(x, cells[0]), player(y, cells[1]))
    };
    let finite = |header| game(header, "actions = ['A', 'B']", ["x", "y"], ["(x = 'A')", "(y = 'A')"]);
    [finite(""), finite("symbols = ['k']"), game("", "interval = '[0, 1]'", ["p", "q"], ["p", "q"])]
}

#[test]
fn the_three_judges_agree_on_random_games_and_claims() {
    let mut rng = fastrand::Rng::with_seed(12);
    let mut seen = Vec::new();
    for _ in 0..12 {
        let games = three_forms(&mut rng);
        let mut claims = printed_claims(&games[2]).split_off(1);
        let mut chance = || ["0", "1", "1/2", "1/3", "2/3", "1/4"][rng.usize(..6)];
        for _ in 0..6 {
            claims.push(format!("equilibrium = ({}, {})", chance(), chance()));
            claims.push(format!("best_response = p = 1 if q > {0}; p = 0 if q < {0}", chance()));
        }
        claims.extend((0..4).cartesian_product(0..4).map(|(a, b)| format!("payoffs = ({a}, {b})")));
        let [numeric, symbolic, real] = games.each_ref().map(|game| verdicts(game, &claims));
        assert!(numeric == symbolic && numeric == real, "{games:#?}\n{claims:#?}\n{numeric:?}\n{symbolic:?}\n{real:?}");

        let mut action = || ["A", "B"][rng.usize(..2)];
        let claims = [
            format!("pure_equilibria = ({}, {})", action(), action()),
            format!("equilibria = ({}, {}), ({}, {})", action(), action(), action(), action()),
            format!("best_response = BR2({}) = {}", action(), action()),
            format!("always = x = '{}'", action()),
            format!("region = x = '{}' and y = '{}'", action(), action()),
            format!("survivors = {{{}, {}}}, {{{}}}", action(), action(), action()),
        ];
        let discrete = verdicts(&games[0], &claims);
        assert_eq!(discrete, verdicts(&games[1], &claims), "{games:#?}\n{claims:#?}");
        seen.extend(numeric.into_iter().chain(discrete));
    }
    assert!(["correct", "incomplete", "wrong"].iter().all(|verdict| seen.iter().any(|it| it == verdict)));
}
