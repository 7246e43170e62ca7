use nashmex::{Budget, Error, Example, Game, Limits, Loader, SolveOptions, decode};

use crate::example;

#[test]
fn an_error_has_its_range_and_help() {
    let error = Game::from_toml("\u{feff}title = 'T'\r\nplayer = [{ name = 'é', payof = 1 }]").unwrap_err();
    let range = error.range().unwrap();
    assert_eq!(error.file(), Some("game.toml"));
    assert_eq!([range.start.line, range.start.column, range.end.line, range.end.column], [2, 25, 2, 30]);
    assert_eq!(error.help(), ["did you mean `payoff`?"]);
    assert!(error.draw(false).contains("^^^^^"));
}

#[test]
fn only_the_program_speaks_of_flags() {
    let mut limits = Limits::default();
    limits.file_size = 3;
    let mut led = SolveOptions::default();
    led.leader = Some(0);
    let lead = |text: &str| Game::from_toml(text).unwrap().solve(&led, &Budget::default()).unwrap_err();
    let names_the_program = |error: &Error| ["--", "nashmex "].iter().any(|word| error.to_string().contains(word));
    for error in [
        Loader::new("g").load("matrix = 1", &Budget::new(limits)).unwrap_err(),
        Game::from_toml("").unwrap_err(),
        Example::named("none").unwrap_err(),
        decode("g", b"a\xff", None, &Limits::default()).unwrap_err(),
        example("nim").solve(&led, &Budget::default()).unwrap_err(),
        lead("players = 3\nactions = [1, 2]\npayoff = 'me'"),
        lead("players = 3\nactions = [1, 2]\npayoff = 'a * me'\nsymbols = ['a']"),
        lead("players = 3\ninterval = '[0, 1]'\npayoff = 'me'"),
    ] {
        assert!(!names_the_program(&error), "{error}");
        assert!(names_the_program(&error.for_command_line()));
    }
}

#[test]
fn a_legacy_encoding_is_read_by_its_label() {
    assert_eq!(decode("g", b"caf\xe9", Some("windows-1252"), &Limits::default()).unwrap(), "café");
    assert!(decode("g", b"", Some("morse"), &Limits::default()).is_err());
}
