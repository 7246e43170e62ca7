//! An assignment's blank sheet and answer key.

use itertools::Itertools;
use num_traits::One;

use super::assignment::{Ask, Problem};
use super::{Assignment, Blank, Judge, paper, points_text, toml_key};
use crate::diagnostic::{Error, Result};
use crate::document::Document;
use crate::formula::Text;
use crate::input::{FileFormat, toml};
use crate::limits::Budget;

#[derive(Debug, Clone)]
pub struct Handout {
    pub title: Option<String>,
    pub description: Option<String>,
    pub id: Option<String>,
    pub is_key: bool,
    pub exercises: Vec<Exercise>,
}

/// One problem, with one student's values.
#[derive(Debug, Clone)]
pub struct Exercise {
    pub name: String,
    pub text: Option<String>,
    /// How to get the game, and its settings.
    pub origin: String,
    pub game: Document,
    pub questions: Vec<Question>,
}

/// One line to fill in.
#[derive(Debug, Clone)]
pub struct Question {
    pub claim: &'static str,
    /// For each time that the claim is asked for, the points and whatever narrows it.
    pub details: Vec<String>,
    /// The pattern, or in a key, a right answer if there is one.
    pub answer: Option<String>,
}

impl Assignment {
    pub fn handout(&self, is_key: bool, id: Option<&str>, budget: &Budget) -> Result<Handout> {
        let id = id.map(str::trim).filter(|id| !id.is_empty());
        let exercises = self.problems.iter().map(|problem| problem.exercise(is_key, id, budget));
        Ok(Handout {
            title: self.title.clone(),
            description: self.description.clone(),
            id: id.map(String::from),
            is_key,
            exercises: exercises.collect::<Result<_>>()?,
        })
    }
}

impl Problem {
    fn exercise(&self, is_key: bool, id: Option<&str>, budget: &Budget) -> Result<Exercise> {
        let choices = self.choices(id).ok_or_else(|| {
            let error = Error::input("this problem varies, so a handout is for one student's id");
            error.at(self.vary[0].name().span()).with_program_help("add --for ID")
        })?;
        let game = self.game(&choices, budget)?;
        let judge = self.judge(&*game, &choices, budget)?;
        let settings = self.settings(&choices);
        let groups = self.asks.chunk_by(|a, b| a.claim.name == b.claim.name);
        Ok(Exercise {
            name: self.name.clone(),
            text: self.text.clone(),
            origin: [self.origin.as_str()].into_iter().chain(settings.iter().map(Text::as_str)).join(", "),
            game: self.statement(&*judge, &settings, budget)?,
            questions: groups.map(|asks| question(asks, &*judge, is_key, budget)).collect::<Result<_>>()?,
        })
    }

    /// The game in the judge's words, or else its file without the comments and prose that may tell the answer.
    fn statement(&self, judge: &dyn Judge, settings: &[Text], budget: &Budget) -> Result<Document> {
        let file = (FileFormat::of(&self.source) == FileFormat::Toml).then(|| toml::parse(&self.source)).transpose()?;
        if let Some(document) = judge.description(file.as_ref(), budget)? {
            return Ok(document);
        }
        let mut document = Document::default();
        let Some(file) = file else {
            document.preformatted(self.source.text().trim_end());
            return Ok(document);
        };
        let line = |(key, item): &(Text, toml::Item)| match item.as_text() {
            Ok(text) if text.as_str().contains('\n') => format!("{} =\n{}", key.as_str(), text.as_str().trim_end()),
            _ => format!("{} = {}", toml_key(key.as_str()), paper::to_toml(item)),
        };
        let rules = file.entries().iter().filter(|(key, _)| !paper::HEADER_KEYS.contains(&key.as_str()));
        document.preformatted(rules.map(line).join("\n"));
        if !settings.is_empty() {
            document.paragraph(format!("For this problem, take {}.", settings.iter().map(Text::as_str).join(", ")));
        }
        Ok(document)
    }
}

fn question(asks: &[Ask], judge: &dyn Judge, is_key: bool, budget: &Budget) -> Result<Question> {
    let answer = |ask: &Ask| match is_key {
        true => judge.answer(ask.claim.name, &ask.terms, budget).map_err(|error| error.at(ask.key.span())),
        false => Ok(Some((ask.claim.pattern)(&Blank { players: judge.players().len(), terms: &ask.terms }))),
    };
    let details = |ask: &Ask| {
        let unit = if ask.points.is_one() { "point" } else { "points" };
        let terms = ask.claim.terms.iter().filter_map(|term| (term.wording)(&ask.terms, judge));
        [format!("{} {unit}", points_text(&ask.points))].into_iter().chain(terms).join(", ")
    };
    let answers = asks.iter().map(answer).collect::<Result<Option<Vec<String>>>>()?;
    Ok(Question { claim: asks[0].claim.name, details: asks.iter().map(details).collect(), answer: answers.map(joined) })
}

/// Several lists as one.
fn joined(mut answers: Vec<String>) -> String {
    if answers.len() == 1 {
        return answers.remove(0);
    }
    let mut items = answers.iter().map(|list| list[1..list.len() - 1].trim_matches([' ', '\n', ',']));
    // A pattern stands behind a single `#`, so only what has several lines already may get more.
    match answers.iter().any(|list| list.contains('\n')) {
        true => format!("[\n  {},\n]", items.join(",\n  ")),
        false => format!("[{}]", items.join(", ")),
    }
}
