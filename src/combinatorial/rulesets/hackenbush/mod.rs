//! Hackenbush: cut an edge of your colour, and all that no longer reaches the ground falls.

mod bush;
mod picture;

use std::sync::Arc;

use itertools::Itertools;

use self::bush::{Bush, Bushes, GROUND, owner, stalk_value};
use super::keys::lettered;
use super::{Convention, Holds, Key, Moves, Notation, Ruleset, Shape, as_text, either_side, vertex, within};
use crate::combinatorial::game::{Part, Position, Side};
use crate::combinatorial::partizan::engine::{Form, FormValues, Forms, Search};
use crate::diagnostic::{Error, Result};
use crate::document::figure::Chart;
use crate::formula::{Scope, Value};
use crate::input::toml::{Item, Table};
use crate::limits::Budget;

const COLOURS: [&str; 3] = ["blue", "red", "green"];

const MOST_DRAWN: usize = 500;

pub const NOTATION: Notation = Notation {
    name: "hackenbush",
    keys: &[
        Key { name: "edges", holds: Holds::Table, description: "hackenbush: each edge as [from, to, colour]." },
        Key {
            name: "stalks",
            holds: Holds::Texts,
            description: "hackenbush: stalks such as \"BBRG\", from the ground up.",
        },
    ],
    read,
};

fn read(table: &Table, _: &Scope, _: &Budget) -> Result<Part> {
    let mut start = Vec::from_iter(table.get("edges").map(read_edges).transpose()?);
    match table.get("stalks") {
        Some(stalks) => {
            let colour = |letter: char| Some(letter.to_ascii_uppercase()).filter(|letter| "BRG".contains(*letter));
            start.extend(lettered(stalks, colour, "a stalk has B for blue, R for red and G for green")?);
        }
        None if start.is_empty() => {
            table.require("edges").map_err(|error| error.with_help("or give stalks = [\"BBR\"]"))?;
        }
        None => {}
    }
    Ok(Part { rules: Arc::new(Hackenbush), start })
}

fn read_edges(item: &Item) -> Result<Position> {
    let help = "write edges = [[\"ground\", \"a\", \"blue\"], [\"a\", \"b\", \"red\"]]";
    let items = item.as_array().map_err(|error| error.with_help(help))?;
    let end = |item: &Item| {
        vertex(item)
            .map(|end| if as_text(&end).eq_ignore_ascii_case(GROUND) { Value::Label(GROUND.into()) } else { end })
    };
    let edge = |item: &Item| {
        let Ok([from, to, colour]) = item.as_array() else {
            return Err(Error::input("an edge is [from, to, colour]").at(&item.span).with_help(help));
        };
        let name = colour.as_text()?.as_str().trim();
        let known =
            COLOURS.into_iter().find(|known| known.eq_ignore_ascii_case(name) || known[..1].eq_ignore_ascii_case(name));
        let unknown = || Error::input(format!("the colours are blue, red and green, not `{name}`")).at(&colour.span);
        Ok(Value::List([end(from)?, end(to)?, Value::Label(known.ok_or_else(unknown)?.into())].into()))
    };
    let edges: Vec<Value> = items.iter().map(edge).collect::<Result<_>>()?;
    match Bush::of(&edges).0.roots(None).iter().position(Option::is_none) {
        Some(loose) => Err(Error::input(format!("no path joins this edge to \"{GROUND}\"")).at(&items[loose].span)),
        None => Ok(Value::List(edges.into())),
    }
}

/// A position is a stalk, as its letters, or a list of edges.
#[derive(Debug)]
struct Hackenbush;

impl Ruleset for Hackenbush {
    fn moves<'a>(&'a self, from: &Position, budget: &Budget) -> Result<Moves<'a>> {
        either_side(self, from, budget)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Board
    }

    fn name(&self) -> String {
        "Hackenbush".into()
    }

    fn description(&self) -> String {
        "Left cuts a blue (B) or green (G) edge, and Right a red (R) or green one. All that no longer reaches the ground \
         falls."
            .into()
    }

    fn convention(&self) -> Convention {
        Convention::Partizan
    }

    fn moves_for<'a>(&'a self, side: Side, from: &Position, _: &Budget) -> Result<Moves<'a>> {
        let may_cut = move |owner: Option<Side>| owner != Some(side.other());
        let Value::List(edges) = from.clone() else {
            let stalk = as_text(from).to_owned();
            let cuts = stalk.bytes().positions(|letter| may_cut(owner(letter))).collect_vec();
            let stump = move |cut| if cut == 0 { Value::Split([].into()) } else { Value::Label(stalk[..cut].into()) };
            return Ok(Box::new(cuts.into_iter().map(stump)));
        };
        let (bush, _) = Bush::of(&edges);
        let cuts = (0..edges.len())
            .filter(|&cut| may_cut(bush.edges[cut].owner))
            .unique_by(|&cut| bush.edges[cut])
            .collect_vec();
        Ok(Box::new(cuts.into_iter().map(move |cut| {
            let standing = edges.iter().zip(bush.roots(Some(cut))).filter(|(_, root)| root.is_some());
            Value::List(standing.map(|(edge, _)| edge.clone()).collect())
        })))
    }

    fn show(&self, position: &Position) -> String {
        let edge = |edge: &Value| {
            let letter = as_text(&edge.parts()[2])[..1].to_uppercase();
            format!("{}-{} {letter}", edge.parts()[0], edge.parts()[1])
        };
        match position.as_list() {
            None if !as_text(position).is_empty() => position.to_string(),
            None | Some([]) => "nothing".into(),
            Some(edges) if edges.len() > 12 => format!("{} edges", edges.len()),
            Some(edges) => edges.iter().map(edge).join(", "),
        }
    }

    fn instruction(&self, from: &Position, to: &[Position], component: Option<&str>) -> String {
        let Some(edges) = from.as_list() else {
            let height = to.first().map_or(0, |stump| as_text(stump).len());
            return within(component, format!("cut edge {}, counting up from the ground", height + 1));
        };
        // Of the edges that are gone, only the one that was cut touches what still stands.
        let standing = to[0].parts();
        let stands =
            |end: &Value| as_text(end) == GROUND || standing.iter().any(|edge| edge.parts()[..2].contains(end));
        let mut kept = standing.iter().peekable();
        let mut gone = edges.iter().filter(|edge| kept.next_if_eq(edge).is_none());
        let cut = gone.find(|edge| edge.parts()[..2].iter().any(stands)).map_or(&[][..], Value::parts);
        let [a, b, colour] = cut else { return within(component, "cut an edge".into()) };
        within(component, format!("cut the {colour} edge from {a} to {b}"))
    }

    fn form_values(&self) -> Option<Box<dyn FormValues>> {
        Some(Box::new(Search::new(Bushes::default())))
    }

    fn chart(&self, part: &Part, _: bool, _: Option<usize>) -> Option<Result<Chart>> {
        let bushes =
            part.start.iter().map(|it| it.as_list().map_or_else(|| (Bush::stalk(as_text(it)), Vec::new()), Bush::of));
        let bushes = bushes.collect_vec();
        (bushes.iter().map(|(bush, _)| bush.edges.len()).sum::<usize>() <= MOST_DRAWN)
            .then(|| Ok(picture::draw(&bushes)))
    }
}

impl FormValues for Search<Bushes> {
    fn value(&mut self, position: &Position, forms: &mut Forms, budget: &Budget) -> Result<Form> {
        let Some(edges) = position.as_list() else { return stalk_value(as_text(position), forms, budget) };
        budget.spend(30 * edges.len() as u64)?;
        self.total(Bush::of(edges).0.pieces(None), forms, budget)
    }
}
