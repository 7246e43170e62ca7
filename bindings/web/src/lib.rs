//! The library as the page sees it: one request in JSON, one reply in JSON. page/protocol.ts has the same types.

mod grid;
mod host;
mod marking;
mod play;
mod reports;
mod source;

use nashmex::{Budget, Error, ErrorKind, Example, Limits};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::source::Source;

type Result<T> = std::result::Result<T, Error>;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
enum Request {
    Examples,
    Decode { name: String, bytes: Vec<u8>, encoding: Option<String> },
    Parameters { game: Source },
    Outline { game: Source },
    Report(reports::Question),
    Convert { game: Source, to: reports::GameFormat },
    ReadGrid { game: Source },
    WriteGrid { game: Source, grid: grid::Grid },
    PasteGrid { text: String },
    Check(marking::Answer),
    Handout(marking::Handout),
    Grade(marking::Class),
    Play(play::Match),
}

fn reply(request: &[u8], budget: &Budget) -> Json {
    let request = serde_json::from_slice(request).map_err(Error::input);
    match request.and_then(|request| answer(request, budget)) {
        Ok(value) => json!({"value": value}),
        Err(error) => json!({"error": failure(&error)}),
    }
}

fn answer(request: Request, budget: &Budget) -> Result<Json> {
    Ok(match request {
        Request::Examples => Example::all().map(example).collect(),
        Request::Decode { name, bytes, encoding } => {
            nashmex::decode(&name, &bytes, encoding.as_deref(), &Limits::default())?.into()
        }
        Request::Parameters { game } => json!(game.parameters()),
        Request::Outline { game } => game.outline(budget)?,
        Request::Report(question) => question.answer(budget)?,
        Request::Convert { game, to } => reports::convert(&game, to.into(), budget)?,
        Request::ReadGrid { game } => json!(grid::read(&game, budget)?),
        Request::WriteGrid { game, grid } => grid::write(&game, &grid, budget)?.into(),
        Request::PasteGrid { text } => json!(grid::pasted(&text, budget)?),
        Request::Check(answer) => answer.check(budget)?,
        Request::Handout(handout) => handout.write(budget)?.into(),
        Request::Grade(class) => class.grade(budget)?,
        Request::Play(game) => game.replay(budget)?,
    })
}

fn example(example: Example) -> Json {
    json!({"name": example.name, "topic": example.topic, "title": example.title, "text": example.text})
}

fn failure(error: &Error) -> Json {
    let range = error.range().map(|range| [range.start, range.end].map(|place| [place.line, place.column]));
    json!({
        "message": error.message(),
        "help": error.help(),
        "file": error.file(),
        "range": range,
        "input": error.kind() == ErrorKind::Input,
        "stopped": error.stop().is_some(),
    })
}
