//! Runs the examples in the README and in docs/.
//!
//! A `console` block holds commands and their output, where a line `...` stands for any lines. A `toml` block is a
//! whole file; if its first line is `# NAME.toml`, later commands on its page may use it by that name.

use std::fs;
use std::path::{Path, PathBuf};

use crate::harness::{Outcome, run_in};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([root().join("README.md")])
        .collect()
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

/// Splits a command as a shell would, for quotes and spaces.
fn words(command: &str) -> Vec<String> {
    let mut quote = None;
    let mut words = vec![String::new()];
    for c in command.chars() {
        match (c, quote) {
            ('\'' | '"', None) => quote = Some(c),
            _ if quote == Some(c) => quote = None,
            (' ', None) => words.push(String::new()),
            _ => words.last_mut().unwrap().push(c),
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// Runs a pipeline of `nashmex` and `echo`, with `*` in a file name and a final `> FILE`.
fn run_pipeline(folder: &Path, line: &str) -> Outcome {
    let words = words(line);
    let (pipeline, file) = match &words[..] {
        [pipeline @ .., arrow, file] if arrow == ">" => (pipeline, Some(file)),
        pipeline => (pipeline, None),
    };
    let mut last = Outcome { code: 0, stdout: String::new(), stderr: String::new() };
    for command in pipeline.split(|word| word == "|") {
        let command: Vec<String> = command.iter().flat_map(|word| expand(folder, word)).collect();
        match &command.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["echo" | "printf", text @ ..] => last.stdout = text.join(" ").replace("\\n", "\n"),
            ["nashmex", args @ ..] | ["cargo", "run", "-q", "--", args @ ..] => {
                last = run_in(folder, args, last.stdout.as_bytes())
            }
            _ => panic!("cannot run {line}"),
        }
    }
    if let Some(file) = file {
        fs::write(folder.join(file), std::mem::take(&mut last.stdout)).unwrap();
    }
    last
}

fn expand(folder: &Path, word: &str) -> Vec<String> {
    let Some((within, ending)) = word.split_once("/*") else { return vec![word.to_owned()] };
    let names =
        fs::read_dir(folder.join(within)).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut paths: Vec<_> =
        names.filter(|name| name.ends_with(ending)).map(|name| format!("{within}/{name}")).collect();
    paths.sort();
    paths
}

fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected.split_first() {
        None => actual.is_empty(),
        Some((&"...", rest)) => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        Some((line, rest)) => {
            actual.first().is_some_and(|first| first.trim_end() == line.trim_end()) && matches(rest, &actual[1..])
        }
    }
}

fn console_faults(folder: &Path, block: &str) -> Vec<String> {
    let fault = |example: &str| {
        let lines: Vec<_> = example.trim_end().lines().collect();
        let outcome = run_pipeline(folder, lines[0]);
        let actual = outcome.stdout + &outcome.stderr;
        let is_right = matches(&lines[1..], &actual.trim_end().lines().collect::<Vec<_>>());
        (!is_right).then(|| format!("$ {}\n{actual}", lines[0]))
    };
    format!("\n{block}").split("\n$ ").skip(1).filter_map(fault).collect()
}

/// Saves a named file for the page's commands. Any other must at least be valid TOML, and load if it is a game.
fn toml_fault(folder: &Path, block: &str) -> Option<String> {
    if let Some(name) = block.lines().next()?.strip_prefix("# ").filter(|name| name.ends_with(".toml")) {
        fs::write(folder.join(name), block).unwrap();
        return None;
    }
    let is_game = block.lines().any(|line| ["payoff =", "matrix =", "rules ="].iter().any(|key| line.starts_with(key)));
    match is_game {
        true => nashmex::Game::from_toml(block).err().map(|error| format!("{block}{error}")),
        false => toml::de::DeTable::parse(block).err().map(|error| error.to_string()),
    }
}

#[test]
fn every_example_prints_what_its_page_shows() {
    let mut faults = Vec::new();
    for page in pages() {
        let folder = tempfile::tempdir().unwrap();
        copy_folder(&root().join("games"), &folder.path().join("games"));
        for block in fs::read_to_string(&page).unwrap().split("\n```").skip(1).step_by(2) {
            let found = match block.split_once('\n') {
                Some(("console", block)) => console_faults(folder.path(), block),
                Some(("toml", block)) => toml_fault(folder.path(), &format!("{block}\n")).into_iter().collect(),
                _ => Vec::new(),
            };
            faults.extend(found.iter().map(|fault| format!("{}:\n{fault}", page.display())));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn links_lead_to_files() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose = text.split('`').step_by(2).collect::<String>();
        for link in prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(link.starts_with("http") || page.with_file_name(link).exists(), "{}: {link}", page.display());
        }
    }
}

#[test]
fn the_readme_shows_the_current_diagram() {
    let drawn = run_in(root(), &["plot", "games/cournot.toml"], b"").stdout;
    assert_eq!(drawn, fs::read_to_string(root().join("docs/cournot.svg")).unwrap());
}
