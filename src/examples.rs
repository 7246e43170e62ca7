//! The games in `games/`, built in.

use crate::diagnostic::{Error, Result};

const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/games.rs"));

/// In the order of a course.
const TOPICS: [&str; 13] = [
    "Matrix games",
    "Games from a formula",
    "Many players",
    "Real actions",
    "Parameters as letters",
    "Curved payoffs",
    "Game trees",
    "Private information",
    "Stages",
    "Repeated games",
    "Impartial games",
    "Partizan games",
    "Scoring games",
];

/// A built-in game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Example {
    /// Its file's name, without `.toml`.
    pub name: &'static str,
    /// The part of a course that it belongs to.
    pub topic: &'static str,
    /// Its `title`.
    pub title: &'static str,
    /// Its file, to load or to edit.
    pub text: &'static str,
}

impl Example {
    /// Every built-in game, with the topics in the order of a course.
    pub fn all() -> impl Iterator<Item = Example> {
        let on_topic = |topic| FILES.iter().map(Example::read).filter(move |example| example.topic == topic);
        TOPICS.into_iter().flat_map(on_topic)
    }

    /// The built-in game of this name.
    pub fn named(name: &str) -> Result<Example> {
        let wanted = name.strip_suffix(".toml").unwrap_or(name);
        FILES.iter().find(|file| file.0 == wanted).map(Example::read).ok_or_else(|| {
            Error::input(format!("there is no built-in game named `{name}`"))
                .suggesting(wanted, FILES.iter().map(|file| file.0))
                .with_program_help("`nashmex example` lists them all")
        })
    }

    fn read(&(name, text): &(&'static str, &'static str)) -> Example {
        let topic = text.lines().next().and_then(|line| line.strip_prefix("# Topic: "));
        let title = text.lines().find_map(|line| line.strip_prefix("title = \"")?.strip_suffix('"'));
        Example { name, topic: topic.unwrap_or_default(), title: title.unwrap_or_default(), text }
    }
}

/// The text of a built-in game.
pub fn get(name: &str) -> Result<&'static str> {
    Example::named(name).map(|example| example.text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_game_is_listed_with_a_title() {
        let listed: Vec<_> = Example::all().filter(|example| !example.title.is_empty()).collect();
        for (name, _) in FILES {
            assert!(listed.iter().any(|example| example.name == *name), "{name} needs a topic and a title");
        }
    }
}
