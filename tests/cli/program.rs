//! What every command shares: files, pipes, limits and help.

use std::fs;
use std::io::{Read, Write};

use crate::harness::{program, run, run_in};

const AWKWARD: &str = r#"
title = "Quotes \" and \\ stay"
matrix = [[["1/3", -2], ["2^200", 0.5], [0, 0]], [[-1, "-7/2"], [4, 4], [1, 2]]]
[[player]]
name = "甲"
actions = ["=1+1", "a \"b\", c"]
[[player]]
name = "Bo"
actions = [-1, "1/2", "左"]
"#;

const ENDLESS: &str = "rules = 'octal'\ncode = '0.04'\nheaps = [3]";

fn converted(game: &str, from: &str, to: &str) -> String {
    let outcome = run(&["convert", "-", "--from", from, "--to", to], game);
    assert_eq!(outcome.code, 0, "{outcome:#?}");
    outcome.stdout
}

#[test]
fn conversion_keeps_what_each_format_can_hold() {
    let there_and_back = |format, back| converted(&converted(AWKWARD, "toml", format), format, back);
    for (format, compared_as) in [("toml", "toml"), ("nfg", "toml"), ("csv", "csv"), ("lrs", "lrs")] {
        assert_eq!(there_and_back(format, compared_as), converted(AWKWARD, "toml", compared_as), "{format}");
    }
    assert!(converted(AWKWARD, "toml", "lrs").starts_with("2 3\n\n1/3 16069380442589902755419620923411626025222"));
    assert!(converted(AWKWARD, "toml", "csv").contains("\n'=1+1,\"(1/3, -2)\""));
}

#[test]
fn any_number_of_players_survives_nfg() {
    for players in 1..=3 {
        let game =
            format!("players = {players}\nactions = '0..i'\npayoff = 'sum(k * everyone[k] for k in 1..n) + i/7'");
        let direct = converted(&game, "toml", "toml");
        assert_eq!(converted(&converted(&game, "toml", "nfg"), "nfg", "toml"), direct);
        assert_eq!(converted(&direct, "toml", "toml"), direct);
    }
}

#[test]
fn a_failed_command_leaves_its_output_file_intact() {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("out.svg");
    fs::write(&output, "old").unwrap();
    let plot = |game: &str| run_in(folder.path(), &["plot", "-", "-o", "out.svg"], game.as_bytes()).code;
    assert_eq!(plot("actions = '0..3'\npayoff = '1/me'"), 2);
    assert_eq!(fs::read_to_string(&output).unwrap(), "old");
    assert_eq!(plot("actions = '0..3'\npayoff = 'me'"), 0);
    assert!(fs::read_to_string(&output).unwrap().contains("<svg"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn no_output_replaces_an_input_a_log_or_a_read_only_file() {
    use std::fs::{self, File};
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let game = "matrix = [[1, 2], [3, 4]] # mine\n";
    for name in ["game.toml", "log", "locked"] {
        fs::write(path(name), game).unwrap();
    }
    fs::set_permissions(path("locked"), fs::Permissions::from_mode(0o444)).unwrap();
    let convert = |output: &str| {
        let mut command = program(folder.path(), &["convert", "-", "--to", "nfg", "-o", output]);
        command.stdin(File::open(path("game.toml")).unwrap());
        command.stdout(File::options().append(true).open(path("log")).unwrap());
        command.output().unwrap().status.code()
    };
    for name in ["game.toml", "locked"] {
        assert_eq!(convert(name), Some(2), "{name}");
        assert_eq!(fs::read_to_string(path(name)).unwrap(), game);
    }
    assert_eq!(convert("/dev/stdout"), Some(0));
    assert!(fs::read_to_string(path("log")).unwrap().starts_with(&format!("{game}NFG")));
}

#[test]
fn a_closed_pipe_ends_the_output_quietly() {
    for format in ["text", "json", "csv"] {
        let mut child = program(".".as_ref(), &["table", "games/nim.toml", "--up-to", "90000", "--format", format])
            .spawn()
            .unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{format}");
    }
}

#[test]
fn colour_is_off_unless_forced_and_no_color_wins() {
    let has_colour = |variables: &[(&str, &str)]| {
        let mut command = program(".".as_ref(), &["table", "games/split-ten.toml"]);
        command.env_remove("NO_COLOR").envs(variables.iter().copied()).output().unwrap().stdout.contains(&0x1b)
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn a_time_limit_gives_an_incomplete_result() {
    let outcome = run(&["analyze", "-", "--time-limit", "0.05", "--format", "json"], ENDLESS);
    assert_eq!((outcome.code, &outcome.json()["complete"]), (3, &false.into()));
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupt_gives_an_incomplete_result() {
    let mut child = program(".".as_ref(), &["analyze", "-", "--format", "json"]).spawn().unwrap();
    child.stdin.take().unwrap().write_all(ENDLESS.as_bytes()).unwrap();
    let id = child.id().to_string();
    let catches_interrupts = || {
        let status = fs::read_to_string(format!("/proc/{id}/status")).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() & 2 != 0
    };
    while !catches_interrupts() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    assert!(std::process::Command::new("sh").args(["-c", "kill -INT $0", &id]).status().unwrap().success());
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(String::from_utf8([output.stdout, output.stderr].concat()).unwrap().contains("interrupted"));
}

#[test]
fn a_limit_is_named_and_can_be_changed() {
    let game = "actions = '1..20'\npayoff = 'me * i'";
    for limit in ["file-size", "list", "profiles"] {
        let outcome = run(&["solve", "-", "--limit", &format!("{limit}=10")], game);
        assert!(outcome.code == 3 && outcome.stderr.contains(&format!("--limit {limit}=N")), "{outcome:#?}");
    }
}

#[test]
fn set_overrides_only_what_the_file_declares() {
    let solve = |setting| run(&["solve", "games/split-ten.toml", "--pure", "--format", "json", "--set", setting], "");
    assert_eq!(solve("T=3+4").json()["pure"][0]["profile"], serde_json::json!(["4", "4"]));
    assert!(solve("Q=3").stderr.contains("no parameter or symbol named `Q`"));
}

#[test]
fn every_command_has_an_example_and_a_manual_page() {
    let help = run(&["--help"], "").stdout;
    let listed = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap().lines();
    let commands = listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    let completions = run(&["completions", "bash"], "").stdout;
    for command in commands.filter(|&command| command != "help") {
        assert!(
            run(&[command, "--help"], "")
                .stdout
                .split("Example")
                .nth(1)
                .unwrap()
                .contains(&format!("nashmex {command}"))
        );
        assert!(run(&["man", command], "").stdout.contains(".TH"), "{command}");
        assert!(completions.contains(command));
    }
}

#[test]
fn every_built_in_game_is_solved_in_every_format() {
    let listed = run(&["example", "--format", "json"], "").json();
    let games = listed["games"].as_array().unwrap();
    assert!(games.len() >= 40);
    for name in games.iter().map(|game| game["name"].as_str().unwrap()) {
        let game = nashmex::Game::from_toml(&run(&["example", name], "").stdout).unwrap();
        let report = game.solve(&Default::default(), &Default::default()).unwrap();
        assert!(report.is_complete(), "{name}");
        let json: serde_json::Value = serde_json::from_str(&report.render(nashmex::Format::Json)).unwrap();
        assert_eq!(json["complete"], true, "{name}");
        let text = report.render(nashmex::Format::Text);
        assert!(text.lines().all(|line| unicode_width::UnicodeWidthStr::width(line) <= 80), "{text}");
        for format in [nashmex::Format::Markdown, nashmex::Format::Latex, nashmex::Format::Csv] {
            assert!(report.render(format).lines().count() > 0, "{name}");
        }
    }
}
