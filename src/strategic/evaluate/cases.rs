//! A profile whose payoffs and gains depend on symbols.

use serde_json::Value as Json;

use super::{Gain, Row, Stability, Standing};
use crate::algebra::{RatFn, Relation};
use crate::diagnostic::{Error, Result, Span};
use crate::document::Line;
use crate::region::{Case, Region, Space, compare};

/// How one player fares in one case.
#[derive(Debug, Clone)]
pub struct Prospect {
    pub payoff: RatFn,
    pub gain: Gain<RatFn>,
    pub deviation: Line,
}

impl Prospect {
    fn is_content(&self) -> bool {
        matches!(&self.gain, Gain::AtMost(gain) if gain.is_zero())
    }

    /// Where this says the same as `other`.
    fn agreement(&self, other: &Prospect) -> Option<Region> {
        let payoffs = (&self.payoff, &other.payoff);
        let gains = match (&self.gain, &other.gain) {
            (Gain::AtMost(a), Gain::AtMost(b)) => Some((a, b)),
            (a, b) if a == b => None,
            _ => return None,
        };
        (self.deviation == other.deviation || other.is_content())
            .then(|| Space::agreement([payoffs].into_iter().chain(gains)))
    }
}

/// What must be assumed besides for the profile to be one, given the parts of the domain on which it is.
pub fn needed(space: &Space, domain: &[Region], valid: Vec<Region>, source: &Span) -> Result<Region> {
    if space.excess(domain, &valid)?.is_none() {
        return Ok(Region::default());
    }
    match &space.simplify(valid)?[..] {
        [only] => Ok(only.clone()),
        _ => Err(Error::input("for some allowed values of the symbols, this is not a profile of the game")
            .at(source)
            .with_help("narrow them with `assume`")),
    }
}

pub fn standing(space: &Space, name: &str, strategy: (Line, Json), cases: &[Case<Prospect>]) -> Result<Standing> {
    let mut merged = space.merge(cases.to_vec(), Prospect::agreement)?;
    space.sort_cases(&mut merged)?;
    let row = |Case { region, value }: &Case<Prospect>| {
        let inside = space.within(region);
        let write = |formula: &RatFn| space.formula_on(&inside.restricted(formula, region), region);
        let gain = match &value.gain {
            Gain::AtMost(gain) => Gain::AtMost(write(gain)),
            Gain::Unbounded => Gain::Unbounded,
            Gain::Unknown => Gain::Unknown,
        };
        let deviation = if gain == Gain::AtMost("0".into()) { Line::default() } else { value.deviation.clone() };
        Row { when: space.clauses(region), payoff: write(&value.payoff), gain, deviation }
    };
    let gain = |case: &Case<Prospect>| match &case.value.gain {
        Gain::AtMost(gain) => Some(Case { region: case.region.clone(), value: gain.clone() }),
        _ => None,
    };
    let payoffs = cases.iter().map(|case| Case { region: case.region.clone(), value: case.value.payoff.clone() });
    let gains: Option<Vec<_>> = cases.iter().map(gain).collect();
    Ok(Standing {
        name: name.to_owned(),
        strategy: strategy.0,
        strategy_json: strategy.1,
        payoff: formula(space, payoffs.collect())?,
        gain: gains.map(|gains| formula(space, gains)).transpose()?,
        cases: merged.iter().map(row).collect(),
    })
}

/// One formula for a function given by cases.
pub fn formula(space: &Space, cases: Vec<Case<RatFn>>) -> Result<String> {
    Ok(space.piecewise(&space.merge_formulas(cases)?)?)
}

/// Where no player gains, given every player's cases, none of whose gains is unknown.
pub fn stability(space: &Space, domain: &[Region], players: &[Vec<Case<Prospect>>]) -> Result<Stability> {
    let tempted = |case: &Case<Prospect>| match &case.value.gain {
        Gain::AtMost(gain) => case.region.and(&compare(gain, Relation::Gt, &RatFn::zero())),
        _ => case.region.clone(),
    };
    let unstable: Vec<Region> = players.iter().flatten().map(tempted).collect();
    let mut stable = Vec::new();
    for part in domain {
        stable.extend(space.subtract(part, &unstable)?);
    }
    Ok(if stable.is_empty() {
        Stability::Never
    } else if space.excess(domain, &stable)?.is_none() {
        Stability::Always
    } else {
        Stability::When(space.simplify(stable)?.iter().map(|region| space.clauses(region)).collect())
    })
}
