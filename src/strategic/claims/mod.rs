//! What sheets say about strategic games, whether the payoffs are numbers or symbols and the actions few or real.

mod cast;
mod conditions;
pub mod handout;
pub mod phrases;
mod profile;
pub mod quantities;
mod regime;
mod response;
mod statement;
mod table;
#[cfg(test)]
mod tests;
pub mod writing;

pub use cast::{Cast, PROBABILITIES};
pub use profile::{Profile, entries, string};
pub use regime::Regime;
pub use response::{Form, Response, response_formula};
pub use statement::{Domination, Extent, Quantity, Statement};
pub use table::{Demands, TABLE, Topic, against, corner_share, dominance, vet};

use crate::algebra::RatFn;
use crate::diagnostic::{Error, ErrorKind, Result, Span};
use crate::formula::{Formula, Value};
use crate::input::toml::Item;
use crate::limits::Budget;
use crate::marking::{Examiner, Finding, Terms, Verdict, not_a_condition, paper};
use crate::region::{Evaluation, Path, Point, Region, Space};

/// Reads a claim, has `decide` judge what it says, and holds it against what was asked.
pub fn examine(
    topic: Topic,
    item: &Item,
    terms: &Terms,
    cast: &Cast,
    decide: impl FnOnce(&Statement) -> Result<Finding>,
) -> Result<Finding> {
    let statement = Statement::read(topic, item, terms, cast)?;
    let mut finding = decide(&statement)?;
    if let Some(shortfall) = shortfall(&statement, terms, cast)?.filter(|it| it.verdict > finding.verdict) {
        finding = shortfall;
    }
    if matches!(&statement, Statement::Equilibria(_, regimes) if regimes.iter().all(|it| it.profiles.is_empty())) {
        // Saying that there is none is no part of a list that has some.
        finding.credit = Some(crate::num::integer(0));
    }
    // The commas were read as `and`, and may have meant `or`.
    let has_commas = || paper::split_once(&paper::source(item), &[","]).is_some();
    finding.is_unclear |= topic == Topic::Region && finding.verdict == Verdict::Incomplete && has_commas();
    finding.reading = finding.reading.or_else(|| statement.reading());
    Ok(finding)
}

/// The finding on a statement that, right or not, does not answer the question.
fn shortfall(statement: &Statement, terms: &Terms, cast: &Cast) -> Result<Option<Finding>> {
    let about = |players: Vec<usize>| {
        let asked = terms.player.filter(|asked| !players.contains(asked))?;
        Some(Finding::open(Verdict::Wrong, format!("The problem asks about {}.", cast.names[asked])))
    };
    Ok(match statement {
        Statement::BestResponses(responses) => about(responses.iter().map(|it| it.player).collect()).or_else(|| {
            let is_mixed = |it: &Response| Some(it.player) == terms.player && matches!(it.form, Form::MixedGraph(_));
            let reason = "The problem asks for the best response to every mixture, in terms of p and q.";
            let is_short = Demands::of(terms).mixed && !responses.iter().any(is_mixed);
            is_short.then(|| Finding::open(Verdict::Incomplete, reason))
        }),
        Statement::Dominates(domination) => about(vec![domination.player]),
        Statement::Quantities(claims) if terms.get(&table::NAMES).is_some() => {
            let mut asked = table::names(terms, cast)?.into_iter();
            let missing = asked.find(|name| claims.iter().all(|(it, _)| *it != Quantity::Named(name.clone())));
            missing.map(|name| Finding::open(Verdict::Incomplete, format!("The value of {name} is asked for too.")))
        }
        _ => None,
    })
}

/// The first of some answers that the examiner itself finds correct.
pub fn first_correct(
    examiner: &impl Examiner<Topic = Topic>,
    topic: Topic,
    terms: &Terms,
    answers: impl IntoIterator<Item = String>,
    budget: &Budget,
) -> Result<Option<String>> {
    for answer in answers {
        let item = paper::read(&Span::whole("the key", &answer))?;
        match examiner.examine(topic, &item, terms, budget) {
            Ok(finding) if finding.verdict == Verdict::Correct => return Ok(Some(answer)),
            Err(error) if error.kind() != ErrorKind::Input => return Err(error),
            _ => {}
        }
    }
    Ok(None)
}

/// Whether a claimed condition holds. One that has no value does not, and one that gives a number is malformed.
pub fn is_met(path: &mut Path, condition: &Formula, inputs: &[Value]) -> Result<bool> {
    let Evaluation::Value(value) = path.evaluate_values(condition, inputs)? else { return Ok(false) };
    match value.to_ratfn() {
        Some(truth) if truth.is_zero() || truth == RatFn::one() => Ok(!truth.is_zero()),
        _ => Err(not_a_condition().at(condition.span())),
    }
}

/// A simple point of a region that is known to have one.
pub fn sample(space: &Space, region: &Region) -> Result<Point> {
    space.simple_point(region)?.ok_or_else(|| Error::unsupported("no example could be found"))
}
