//! What the program prints for every built-in game, kept in tests/snapshots.
//! `SNAPSHOTS=overwrite cargo test snapshots` rewrites the files.

use std::fs;
use std::path::{Path, PathBuf};

use crate::harness::run;

const MOST_LINES: usize = 120;
const MOST_COLUMNS: usize = 400;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// FNV-1a, so that a change in a part that was cut still shows.
fn checksum(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

fn shortened(text: &str) -> String {
    let lines = text.lines().take(MOST_LINES);
    let kept: String = lines.flat_map(|line| line.chars().take(MOST_COLUMNS).chain(['\n'])).collect();
    if kept == text {
        return kept;
    }
    format!("{kept}[cut: {} lines in all, checksum {:08x}]\n", text.lines().count(), checksum(text))
}

fn transcript(args: &[&str]) -> String {
    let outcome = run(args, "");
    let quoted = |arg: &&str| if arg.contains(' ') { format!("'{arg}'") } else { arg.to_string() };
    let command: Vec<_> = args.iter().map(quoted).collect();
    let (stdout, stderr) = (shortened(&outcome.stdout), shortened(&outcome.stderr));
    format!("$ nashmex {}\n{stdout}{stderr}[exit {}]\n\n", command.join(" "), outcome.code)
}

fn snapshot_path(name: &str) -> PathBuf {
    root().join(format!("tests/snapshots/{name}.txt"))
}

#[track_caller]
pub fn assert_snapshot(name: &str, commands: &[Vec<&str>]) {
    let printed: String = commands.iter().map(|args| transcript(args)).collect();
    snapbox::assert_data_eq!(printed, snapbox::Data::read_from(&snapshot_path(name), None).raw());
}

fn games() -> Vec<String> {
    let names = fs::read_dir(root().join("games")).unwrap().map(|entry| entry.unwrap().file_name());
    let mut games: Vec<_> = names.filter_map(|name| Some(name.to_str()?.strip_suffix(".toml")?.to_owned())).collect();
    games.sort();
    games
}

/// `SNAPSHOT_GAMES=nim,cournot` looks at those games only.
fn assert_games(half: usize) {
    let wanted = std::env::var("SNAPSHOT_GAMES").ok();
    let is_wanted = |game: &&String| wanted.as_ref().is_none_or(|list| list.split(',').any(|name| name == *game));
    for game in games().iter().skip(half).step_by(2).filter(is_wanted) {
        let file = format!("games/{game}.toml");
        let commands =
            [vec!["solve", &file], vec!["solve", &file, "--explain"], vec!["table", &file], vec!["analyze", &file]];
        assert_snapshot(&format!("games/{game}"), &commands);
    }
}

#[test]
fn odd_games_print_as_recorded() {
    assert_games(0);
}

#[test]
fn even_games_print_as_recorded() {
    assert_games(1);
}

#[test]
fn each_format_prints_as_recorded() {
    for game in ["bach-or-stravinsky", "hawk-dove-regimes", "cournot-regimes", "set-nim", "wythoff"] {
        let file = format!("games/{game}.toml");
        let mut commands = vec![vec!["plot", &file], vec!["convert", &file, "--to", "nfg"]];
        for format in ["json", "markdown", "latex", "csv"] {
            commands.extend(["solve", "table", "analyze"].map(|command| vec![command, &file, "--format", format]));
        }
        assert_snapshot(&format!("formats/{game}"), &commands);
    }
}

/// Each line of a `.claims` file is a game and a claim about it.
#[test]
fn verdicts_print_as_recorded() {
    let paths = fs::read_dir(root().join("tests/snapshots/check")).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().unwrap() == "claims") {
        let text = fs::read_to_string(&path).unwrap();
        let lines = text.lines().map(|line| line.split_once(' ').unwrap());
        let claims: Vec<_> = lines.map(|(game, claim)| (format!("games/{game}.toml"), claim)).collect();
        let mut commands = Vec::new();
        for (file, claim) in &claims {
            commands.push(vec!["check", file, "--claim", claim]);
            commands.push(vec!["check", file, "--claim", claim, "--hint", "--format", "json"]);
        }
        assert_snapshot(&format!("check/{}", path.file_stem().unwrap().display()), &commands);
    }
}

#[test]
fn grading_prints_as_recorded() {
    let grade = |rest: &[&'static str]| [&["grade", "games/answers/homework.toml"], rest].concat();
    let mut commands = vec![grade(&["--blank"]), grade(&["--key"])];
    for format in ["text", "json", "csv"] {
        commands.push(grade(&["games/answers/right.toml", "games/answers/flawed.toml", "--format", format]));
    }
    assert_snapshot("grade", &commands);
}
