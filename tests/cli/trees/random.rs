//! The solvers and the judge against the definitions, on seeded random trees.

use itertools::Itertools;
use nashmex::{Budget, Concept, Format, Game, Search, SolveOptions};
use serde_json::Value as Json;

use super::slow::{Profile, Q, Tree};

fn solve(game: &Game, concept: Concept, search: Search) -> Json {
    let mut options = SolveOptions::default();
    options.concept = Some(concept);
    options.search = search;
    let json: Json =
        serde_json::from_str(&game.solve(&options, &Budget::default()).unwrap().render(Format::Json)).unwrap();
    assert_eq!(json["complete"], true);
    json
}

fn trees(count: u64, depth: usize, most_sets: usize) -> impl Iterator<Item = (Tree, Game)> {
    let trees = (0..count).map(move |seed| Tree::random(seed, depth));
    trees.filter(move |tree| (1..=most_sets).contains(&tree.movers.len())).map(|tree| {
        let game = Game::from_toml(&tree.file()).unwrap();
        (tree, game)
    })
}

fn items(json: &Json) -> &[Json] {
    json.as_array().unwrap()
}

fn text(json: &Json) -> &str {
    json.as_str().unwrap()
}

/// For each set in the result's order, its number in the slow tree.
fn order(result: &Json) -> Vec<usize> {
    items(&result["information_sets"]).iter().map(|set| text(&set["name"])[1..].parse().unwrap()).collect()
}

fn pure_profile(piece: &Json, order: &[usize]) -> Profile {
    let entries = order.iter().zip(items(&piece["profile"])).sorted_by_key(|(set, _)| **set);
    entries.map(|(_, mix)| text(&mix[0]).parse().unwrap()).collect()
}

/// Whether some piece holds this point. A game of one cell evaluates the piece's formulas.
fn is_listed(result: &Json, profile: &Profile, beliefs: &[Vec<Q>]) -> bool {
    let mut entries = Vec::new();
    for (place, set) in order(result).into_iter().enumerate() {
        entries.push(("profile", place, 0, profile[set]));
        entries.extend(
            beliefs.get(set).into_iter().flatten().enumerate().map(|(k, &belief)| ("beliefs", place, k, belief)),
        );
    }
    let name = |field: &str, place: usize, k: usize| format!("{}{}_{}", &field[..1], place + 1, k + 1);
    let values =
        entries.iter().map(|&(field, place, k, value)| format!("{} = \"{value}\"\n", name(field, place, k))).join("");
    items(&result["equilibria"]).iter().any(|piece| {
        let formula = |field: &str, place: usize, k: usize| text(&piece[field][place][k]);
        let differs = |&(field, place, k, value): &(&str, usize, usize, Q)| {
            formula(field, place, k).parse::<Q>().is_ok_and(|it| it != value)
        };
        if entries.iter().any(differs) {
            return false;
        }
        let equations =
            entries.iter().map(|&(field, place, k, value)| format!("{} = {value}", formula(field, place, k)));
        let test =
            items(&piece["when"]).iter().map(|condition| text(condition).to_owned()).chain(equations).join(" and ");
        let cell = Game::from_toml(&format!("players = 1\nactions = [0]\npayoff = \"{test}\"\n[parameters]\n{values}"));
        // A condition that has no value does not hold.
        let report = cell.and_then(|cell| cell.solve(&SolveOptions::default(), &Budget::default()));
        report.is_ok_and(|report| {
            serde_json::from_str::<Json>(&report.render(Format::Json)).unwrap()["pure"][0]["payoffs"][0] == "1"
        })
    })
}

fn is_accepted(game: &Game, claim: &str) -> bool {
    let marked = game.check(claim, &Budget::default()).unwrap();
    let json: Json = serde_json::from_str(&marked.report.render(Format::Json)).unwrap();
    let verdict = text(&json["sheets"][0]["claims"][0]["verdict"]).to_owned();
    assert!(verdict == "correct" || verdict == "wrong", "{json}");
    verdict == "correct"
}

fn written(tree: &Tree, order: &[usize], profile: &Profile) -> String {
    let mix = |&set: &usize| format!("{{ a = \"{}\", b = \"{}\" }}", profile[set], Q::from(1) - profile[set]);
    let strategy =
        |player| format!("[{}]", order.iter().filter(|&&set| tree.movers[set] == player).map(mix).join(", "));
    format!("[{}, {}]", strategy(0), strategy(1))
}

fn grid() -> [Q; 3] {
    [Q::from(0), Q::new(1, 2), Q::from(1)]
}

#[test]
fn pure_equilibria_their_counts_and_their_outcomes_match_the_definition() {
    for (tree, game) in trees(150, 4, 7) {
        let result = solve(&game, Concept::SubgamePerfect, Search::Pure);
        let order = order(&result);
        let mut wanted = tree.profiles(&[Q::from(0), Q::from(1)]);
        let nash = wanted.iter().filter(|profile| tree.is_nash(profile, 0)).count();
        assert_eq!(items(&solve(&game, Concept::Nash, Search::Pure)["pure"]).len(), nash, "{}", tree.file());
        wanted.retain(|profile| tree.is_subgame_perfect(profile));
        let found: Vec<_> =
            items(&result["equilibria"]).iter().map(|piece| pure_profile(piece, &order)).sorted().collect();
        assert_eq!(found, wanted, "{}", tree.file());
        assert_eq!(text(&result["count"]), wanted.len().to_string());
        let outcomes = wanted.iter().map(|it| (tree.endings(it), tree.payoff(0, it, 0))).counts();
        let outcomes =
            outcomes.into_iter().map(|((leaves, payoff), count)| (leaves.len(), payoff.to_string(), count.to_string()));
        let summary =
            |it: &Json| (items(&it["leaves"]).len(), text(&it["payoffs"][0]).to_owned(), text(&it["count"]).to_owned());
        let found: Vec<_> = items(&result["outcomes"]).iter().map(summary).sorted().collect();
        assert_eq!(found, outcomes.sorted().collect::<Vec<_>>(), "{}", tree.file());
    }
}

#[test]
fn mixed_equilibria_and_verdicts_match_the_definition_on_a_grid() {
    for (tree, game) in trees(50, 3, 4) {
        let result = solve(&game, Concept::SubgamePerfect, Search::Mixed);
        for profile in tree.profiles(&grid()) {
            let wanted = tree.is_subgame_perfect(&profile);
            assert_eq!(is_listed(&result, &profile, &[]), wanted, "{profile:?} in {}", tree.file());
            let written = written(&tree, &order(&result), &profile);
            assert_eq!(is_accepted(&game, &format!("subgame_perfect = {written}")), wanted);
            assert_eq!(is_accepted(&game, &format!("equilibrium = {written}")), tree.is_nash(&profile, 0));
        }
    }
}

#[test]
fn perfect_bayesian_equilibria_and_verdicts_match_the_definition_on_a_grid() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (tree, game) in trees(50, 3, 4) {
        let result = solve(&game, Concept::PerfectBayesian, Search::Mixed);
        for profile in tree.profiles(&grid()) {
            let mut any_belief = |set: usize| {
                let mut weights: Vec<_> = tree.members(set).iter().map(|_| rng.i64(0..3)).collect();
                weights[0] += i64::from(weights.iter().sum::<i64>() == 0);
                weights.iter().map(|&weight| Q::new(weight, weights.iter().sum())).collect::<Vec<_>>()
            };
            let beliefs: Vec<_> = (0..tree.movers.len())
                .map(|set| tree.bayes(&profile, set).unwrap_or_else(|| any_belief(set)))
                .collect();
            let wanted = tree.is_sequentially_rational(&profile, &beliefs);
            assert_eq!(is_listed(&result, &profile, &beliefs), wanted, "{profile:?} {beliefs:?} in {}", tree.file());
            let entry = |(set, beliefs): (usize, &Vec<Q>)| format!("s{set} = [\"{}\"]", beliefs.iter().join("\", \""));
            let beliefs = beliefs.iter().enumerate().map(entry).join(", ");
            let profile = written(&tree, &order(&result), &profile);
            assert_eq!(
                is_accepted(&game, &format!("perfect_bayesian = {{ profile = {profile}, beliefs = {{ {beliefs} }} }}")),
                wanted
            );
        }
    }
}
