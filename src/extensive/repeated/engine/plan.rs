//! Whether a plan in phases is an equilibrium.
//!
//! With discounting, a plan is subgame perfect when no deviation for one round gains in any phase. A player who faces
//! the others' plan solves a decision problem over the phases, and some best strategy does the same whenever a phase
//! recurs. So the plan is a Nash equilibrium when no route that runs into a loop pays more.

use super::stakes::Stake;
use super::{Phase, Stakes, Temptation};
use crate::algebra::{Poly, RatFn, Real, Relation, simplest_between};
use crate::limits::Stop;
use crate::num::Rational;
use crate::region::{Region, Space};
use crate::sort::Sort;

/// One player's options in one phase.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Choice {
    /// The payoff of one round.
    pub payoff: RatFn,
    pub temptation: Temptation,
    /// The present value of keeping to the plan.
    pub keeping: RatFn,
    /// The present value of the best deviation for one round, if there is one and it is finite.
    pub deviating: Option<RatFn>,
}

/// The plan's values in one case of the symbols.
#[derive(Debug, Clone)]
pub struct Worth {
    pub region: Region,
    /// By phase, then player.
    pub choices: Vec<Vec<Choice>>,
}

/// One player's way through the phases, from the first into a loop.
#[derive(Debug, Clone)]
pub struct Route {
    /// Each phase, and whether she deviates in it.
    pub steps: Vec<(usize, bool)>,
    /// The phase that comes again after the last step.
    pub again: usize,
    pub value: RatFn,
}

/// Where no gain is positive.
#[derive(Debug, Clone, Default)]
pub struct Verdict {
    /// Tidy regions.
    pub regions: Vec<Region>,
    /// The verdict can change only where one of these is 0.
    borders: Vec<Poly>,
}

impl Stakes {
    pub fn worth(&self, phases: &[Phase], factor: &RatFn) -> Result<Vec<Worth>, Stop> {
        let mut worths = Vec::new();
        for case in &self.cases {
            let stakes = &case.value;
            let mut choices = vec![Vec::new(); phases.len()];
            for player in 0..stakes[0].len() {
                let payoffs: Vec<&RatFn> = stakes.iter().map(|stakes| &stakes[player].payoff).collect();
                let values = present_values(&self.space, phases, &payoffs, factor)?;
                for (place, phase) in phases.iter().enumerate() {
                    let Stake { payoff, temptation } = stakes[place][player].clone();
                    let deviating = match &temptation {
                        Temptation::Best { payoff, .. } => Some(payoff + &(factor * &values[phase.otherwise[player]])),
                        _ => None,
                    };
                    choices[place].push(Choice { payoff, temptation, keeping: values[place].clone(), deviating });
                }
            }
            worths.push(Worth { region: case.region.clone(), choices });
        }
        Ok(worths)
    }
}

impl Worth {
    /// A player's strategies that do the same whenever a phase recurs, but for some that are plainly worse than another.
    pub fn routes(&self, space: &Space, phases: &[Phase], factor: &RatFn, player: usize) -> Result<Vec<Route>, Stop> {
        let steps = phases.iter().zip(&self.choices).map(|(phase, all)| steps(phase, &all[player], player)).collect();
        let mut routes = Routes { space, steps, factor, route: Vec::new(), found: Vec::new() };
        routes.extend(0).map(|()| routes.found)
    }
}

impl Choice {
    /// What the best deviation adds to the present value. Any positive number stands for no bound.
    pub fn gain(&self) -> RatFn {
        match (&self.deviating, &self.temptation) {
            (Some(deviating), _) => deviating - &self.keeping,
            (None, Temptation::Unbounded) => RatFn::one(),
            (None, _) => RatFn::zero(),
        }
    }
}

impl Verdict {
    pub fn subgame_perfect(space: &Space, worths: &[Worth]) -> Result<Verdict, Stop> {
        let gains = |worth: &Worth| worth.choices.iter().flatten().map(Choice::gain).collect();
        Verdict::new(space, worths.iter().map(|worth| (&worth.region, gains(worth))).collect())
    }

    /// For finite actions, where every temptation is reached.
    pub fn nash(space: &Space, phases: &[Phase], worths: &[Worth], factor: &RatFn) -> Result<Verdict, Stop> {
        let mut cases = Vec::new();
        for worth in worths {
            let mut gains = Vec::new();
            for (player, start) in worth.choices[0].iter().enumerate() {
                let routes = worth.routes(space, phases, factor, player)?;
                gains.extend(routes.iter().map(|route| &route.value - &start.keeping));
            }
            cases.push((&worth.region, gains));
        }
        Verdict::new(space, cases)
    }

    pub fn new(space: &Space, cases: Vec<(&Region, Vec<RatFn>)>) -> Result<Verdict, Stop> {
        let mut verdict = Verdict::default();
        for (region, mut gains) in cases {
            gains.order_by(|a, b| (a.numer().total_degree(), a).cmp(&(b.numer().total_degree(), b)));
            gains.dedup();
            let mut parts = vec![region.clone()];
            for gain in &gains {
                for part in std::mem::take(&mut parts) {
                    parts.extend(space.select(&part, |path| path.holds(gain, Relation::Le))?);
                }
            }
            verdict.regions.extend(parts);
            verdict.borders.extend(gains.iter().map(|gain| gain.numer().clone()));
            verdict.borders.extend(region.conditions().iter().map(|condition| condition.poly.clone()));
        }
        verdict.regions = space.simplify(verdict.regions)?;
        Ok(verdict)
    }

    /// The ends of the intervals of factors that make up the set, if the factor is the only symbol.
    pub fn intervals(&self, space: &Space) -> Result<Option<Vec<[Real; 2]>>, Stop> {
        if space.symbol_count() != 1 {
            return Ok(None);
        }
        let mut cuts = vec![Real::from(0), Real::from(1)];
        for border in self.borders.iter().filter(|border| !border.is_constant()) {
            let coefficients: Option<Vec<Rational>> = border.coefficients_in(0).iter().map(Poly::as_constant).collect();
            let Some(coefficients) = coefficients else { return Ok(None) };
            let roots = Real::roots(&coefficients, space.budget())?;
            cuts.extend(roots.into_iter().filter(|root| Real::from(0) < *root && *root < Real::from(1)));
        }
        cuts.order();
        cuts.dedup();
        let holds = |factor: Real| {
            let point = vec![factor; space.names().len()];
            space.contains(space.context(), &point) && self.regions.iter().any(|region| space.contains(region, &point))
        };
        let mut intervals: Vec<[Real; 2]> = Vec::new();
        for pair in cuts.windows(2) {
            space.budget().spend(10_000)?;
            let is_between = holds(simplest_between(Some(&pair[0]), Some(&pair[1])).into());
            match intervals.last_mut().filter(|last| last[1] == pair[0]) {
                Some(last) if is_between => last[1] = pair[1].clone(),
                None if is_between => intervals.push([pair[0].clone(), pair[1].clone()]),
                None if holds(pair[0].clone()) => intervals.push([pair[0].clone(), pair[0].clone()]),
                _ => {}
            }
        }
        Ok(Some(intervals))
    }
}

/// The present value of starting in each phase and keeping to the plan.
fn present_values(space: &Space, phases: &[Phase], payoffs: &[&RatFn], factor: &RatFn) -> Result<Vec<RatFn>, Stop> {
    let mut values = Vec::new();
    for start in 0..phases.len() {
        let mut route: Vec<(usize, &RatFn)> = Vec::new();
        let mut place = start;
        while route.iter().all(|&(visited, _)| visited != place) {
            route.push((place, payoffs[place]));
            place = phases[place].then;
        }
        values.push(route_value(space, &route, place, factor)?);
    }
    Ok(values)
}

/// The present value of a route of phases with their payoffs, which then loops back to the phase `again`.
fn route_value(space: &Space, route: &[(usize, &RatFn)], again: usize, factor: &RatFn) -> Result<RatFn, Stop> {
    space.budget().spend(2_000 * (route.len() * route.len()) as u64)?;
    let (opening, cycle) = route.split_at(route.iter().position(|&(place, _)| place == again).unwrap_or_default());
    let sum =
        |rounds: &[(usize, &RatFn)]| rounds.iter().rfold(RatFn::zero(), |later, (_, now)| *now + &(factor * &later));
    let loss = &RatFn::one() - &factor.pow(cycle.len() as u32);
    let for_ever = sum(cycle).checked_div(&loss).expect("the factor is not 1");
    Ok(&sum(opening) + &(&factor.pow(opening.len() as u32) * &for_ever))
}

/// One round of a route.
#[derive(Clone, Copy)]
struct Step<'a> {
    payoff: &'a RatFn,
    deviates: bool,
    next: usize,
}

/// What a player can do in a phase.
fn steps<'a>(phase: &Phase, choice: &'a Choice, player: usize) -> Vec<Step<'a>> {
    let keep = Step { payoff: &choice.payoff, deviates: false, next: phase.then };
    let Temptation::Best { payoff, .. } = &choice.temptation else { return vec![keep] };
    let deviate = Step { payoff, deviates: true, next: phase.otherwise[player] };
    match (payoff - &choice.payoff).as_constant().filter(|_| deviate.next == keep.next) {
        Some(gain) if gain > Rational::default() => vec![deviate],
        Some(_) => vec![keep],
        None => vec![keep, deviate],
    }
}

/// Lists one player's routes.
struct Routes<'a> {
    space: &'a Space,
    /// For each phase.
    steps: Vec<Vec<Step<'a>>>,
    factor: &'a RatFn,
    route: Vec<(usize, Step<'a>)>,
    found: Vec<Route>,
}

impl Routes<'_> {
    fn extend(&mut self, place: usize) -> Result<(), Stop> {
        if self.route.iter().any(|&(visited, _)| visited == place) {
            let payoffs: Vec<_> = self.route.iter().map(|(phase, step)| (*phase, step.payoff)).collect();
            let value = route_value(self.space, &payoffs, place, self.factor)?;
            let steps = self.route.iter().map(|(phase, step)| (*phase, step.deviates)).collect();
            self.found.push(Route { steps, again: place, value });
            return Ok(());
        }
        for step in self.steps[place].clone() {
            self.route.push((place, step));
            self.extend(step.next)?;
            self.route.pop();
        }
        Ok(())
    }
}
