//! Loading, solving and writing JSON, without the cost of starting a process. Run with `cargo bench`.

use divan::Bencher;
use nashmex::{Budget, Format, Game, Search, SolveOptions};

fn main() {
    divan::main();
}

fn matrix(size: usize, mut entry: impl FnMut(usize, usize) -> u32) -> String {
    let rows: Vec<Vec<u32>> = (0..size).map(|i| (0..size).map(|j| entry(i, j)).collect()).collect();
    format!("matrix = {rows:?}\n")
}

fn random_game(size: usize, values: u32) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    (0..2).map(|_| format!("[[player]]\n{}", matrix(size, |_, _| random.u32(..values)))).collect()
}

fn travellers_dilemma(top: usize) -> String {
    format!("actions = '2..{top}'\npayoff = 'if me < other then me + 2 else if me > other then other - 2 else me'")
}

fn solve(bencher: Bencher, toml: &str, search: Search) {
    let mut options = SolveOptions::default();
    options.search = search;
    bencher.bench(|| Game::from_toml(toml).unwrap().solve(&options, &Budget::default()).unwrap().render(Format::Json));
}

#[divan::bench(args = [8, 12, 16, 20], max_time = 2)]
fn all_equilibria(bencher: Bencher, size: usize) {
    solve(bencher, &random_game(size, 1000), Search::Mixed);
}

#[divan::bench(args = [316, 1000], max_time = 2)]
fn pure_equilibria_of_a_matrix(bencher: Bencher, size: usize) {
    solve(bencher, &random_game(size, 1000), Search::Pure);
}

#[divan::bench(args = [8, 14], max_time = 2)]
fn all_equilibria_with_ties(bencher: Bencher, size: usize) {
    solve(bencher, &random_game(size, 3), Search::Mixed);
}

#[divan::bench(args = [8, 12], max_time = 2)]
fn all_equilibria_of_the_identity(bencher: Bencher, size: usize) {
    solve(bencher, &format!("symmetric = true\n{}", matrix(size, |i, j| (i == j).into())), Search::Mixed);
}

#[divan::bench(args = [30, 100], max_time = 2)]
fn dominance_by_mixtures(bencher: Bencher, top: usize) {
    solve(bencher, &travellers_dilemma(top), Search::Mixed);
}

fn random_table(shape: &[usize], players: usize, random: &mut fastrand::Rng) -> String {
    let entries: Vec<String> = match shape {
        [] => (0..players).map(|_| random.u32(..1000).to_string()).collect(),
        [size, rest @ ..] => (0..*size).map(|_| random_table(rest, players, random)).collect(),
    };
    format!("[{}]", entries.join(", "))
}

#[divan::bench(args = [&[4; 3][..], &[2; 5], &[3; 4]], max_time = 2)]
fn many_players(bencher: Bencher, shape: &[usize]) {
    let table = random_table(shape, shape.len(), &mut fastrand::Rng::with_seed(1));
    solve(bencher, &format!("matrix = {table}"), Search::Mixed);
}

#[divan::bench(args = [50, 200], max_time = 2)]
fn zero_sum(bencher: Bencher, size: usize) {
    let mut random = fastrand::Rng::with_seed(1);
    solve(bencher, &matrix(size, |_, _| random.u32(..1000)), Search::One);
}

/// Payoffs that are nearly opposed leave no pure equilibrium, and make the paths long.
#[divan::bench(args = [30, 100], max_time = 2)]
fn one_equilibrium(bencher: Bencher, size: usize) {
    let (mut first, mut second, mut noise) = [1, 1, 2].map(fastrand::Rng::with_seed).into();
    let own =
        [matrix(size, |_, _| first.u32(..1000)), matrix(size, |_, _| 1000 - second.u32(..1000) + noise.u32(..500))];
    solve(bencher, &own.map(|matrix| format!("[[player]]\n{matrix}")).concat(), Search::One);
}

#[divan::bench(args = [101, 1001], max_time = 2)]
fn pure_equilibria_from_a_formula(bencher: Bencher, top: usize) {
    solve(bencher, &travellers_dilemma(top), Search::Pure);
}

#[divan::bench(args = [6, 12], max_time = 2)]
fn analysis(bencher: Bencher, size: usize) {
    let toml = random_game(size, 1000);
    bencher.bench(|| Game::from_toml(&toml).unwrap().analyze(&Budget::default()).unwrap().render(Format::Json));
}

#[divan::bench(args = [10_000, 100_000], max_time = 2)]
fn custom_rule(bencher: Bencher, heap: usize) {
    let toml = format!("rules = 'custom'\nstate = ['h']\nmoves = ['h - k^2 for k in 1..isqrt(h)']\nstart = [{heap}]");
    solve(bencher, &toml, Search::Auto);
}

#[divan::bench(args = [10, 14], max_time = 2)]
fn custom_rule_on_a_list(bencher: Bencher, coins: usize) {
    let moves = "[abs(c[j] - (a <= j <= b)) for j in 1..len(c)] for b in 1..len(c) if c[b] = 1 for a in 1..b";
    let toml = format!("rules = 'custom'\nstate = ['c']\nmoves = ['{moves}']\nstart = [{:?}]", vec![1; coins]);
    solve(bencher, &toml, Search::Auto);
}

#[divan::bench(args = ["0.6", "0.007"], max_time = 2)]
fn octal_game(bencher: Bencher, code: &str) {
    solve(bencher, &format!("rules = 'octal'\ncode = '{code}'\nheaps = [32768]"), Search::Auto);
}

#[divan::bench(args = [5, 6], max_time = 2)]
fn backward_induction(bencher: Bencher, depth: usize) {
    let stage = |k: usize| format!("[[stage]]\nplayer = {}\nvariable = 'v{k}'\nactions = '1..10'\n", k % 2 + 1);
    let terms: Vec<_> = (0..depth).map(|k| format!("({} + i) * v{k} * v{}", 7 * k + 3, (k + 1) % depth)).collect();
    let toml = format!("payoff = '({}) % 1009'\n{}", terms.join(" + "), (0..depth).map(stage).collect::<String>());
    solve(bencher, &toml, Search::Pure);
}

/// Poker with one bet: each has a private card, and the higher wins.
#[divan::bench(args = [20, 60], max_time = 2)]
fn sequence_form(bencher: Bencher, cards: usize) {
    let won = "if bet = 0 or call = 1 then (1 + bet) * ((types[1] > types[2]) - (types[1] < types[2])) else 1";
    let stage =
        |player, name, actions| format!("[[stage]]\nplayer = {player}\nvariable = '{name}'\nactions = '{actions}'\n");
    let stages = stage(1, "bet", "0..3") + &stage(2, "call", "0..1");
    solve(bencher, &format!("types = '1..{cards}'\npayoff = ['{won}', '-({won})']\n{stages}"), Search::One);
}
