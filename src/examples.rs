//! The games in `games/`, built in.

use crate::diagnostic::{Error, Result};

const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/games.rs"));

/// In the order of a course.
pub const TOPICS: [&str; 6] = [
    "Matrix games",
    "Games from a formula",
    "Many players",
    "Real actions",
    "Parameters as letters",
    "Impartial games",
];

/// The text of a built-in game.
pub fn get(name: &str) -> Result<&'static str> {
    let wanted = name.strip_suffix(".toml").unwrap_or(name);
    FILES.iter().find(|file| file.0 == wanted).map(|file| file.1).ok_or_else(|| {
        Error::input(format!("there is no built-in game named `{name}`"))
            .suggesting(wanted, FILES.iter().map(|file| file.0))
            .with_program_help("`nashmex example` lists them all")
    })
}

/// The name and title of each game whose first line names this topic.
pub fn on_topic(topic: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let is_on_topic =
        move |text: &str| text.lines().next().and_then(|line| line.strip_prefix("# Topic: ")) == Some(topic);
    let title = |text: &'static str| text.lines().find_map(|line| line.strip_prefix("title = \"")?.strip_suffix('"'));
    FILES
        .iter()
        .filter(move |file| is_on_topic(file.1))
        .map(move |&(name, text)| (name, title(text).unwrap_or_default()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_game_is_listed_with_a_title() {
        let listed: Vec<_> = TOPICS.into_iter().flat_map(on_topic).filter(|(_, title)| !title.is_empty()).collect();
        for (name, _) in FILES {
            assert!(listed.iter().any(|entry| entry.0 == *name), "{name} needs a topic and a title");
        }
    }
}
