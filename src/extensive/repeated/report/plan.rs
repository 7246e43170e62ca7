//! The factors at which a plan is an equilibrium, and the working.

use super::Cast;
use crate::algebra::{Condition, RatFn, Real, Relation, Var};
use crate::diagnostic::Result;
use crate::extensive::repeated::engine::{Action, Choice, Game, Phase, Route, Stakes, Temptation, Verdict, Worth};
use crate::formula::Value;
use crate::limits::{Budget, Stop};
use crate::region::{Clause, Point, Region, Space, zero_of};
use crate::sort::Sort;
use crate::strategic::{self, preamble::Preamble};

#[derive(Debug, Clone)]
pub struct PlanReport {
    pub phases: Vec<Phase>,
    /// The actions of each phase.
    pub plays: Vec<Vec<String>>,
    pub subgame_perfect: Factors,
    pub nash: Option<Factors>,
    /// Whether the answer can depend on a symbol, the discount factor included.
    pub has_unknowns: bool,
    /// An example of failure, if the plan is never subgame perfect.
    pub breach: Option<Breach>,
    pub working: Vec<Working>,
}

/// A set of values of the symbols.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Factors {
    /// Any one of these lists of conditions.
    pub when: Vec<Vec<Clause>>,
    /// The ends of its intervals, if the factor is the only symbol and some end is irrational.
    pub irrational: Vec<[Real; 2]>,
}

/// A deviation that gains, at some values of the symbols.
#[derive(Debug, Clone)]
pub struct Breach {
    pub symbols: Vec<(String, Real)>,
    pub phase: usize,
    pub player: usize,
    /// `None` if the payoff from deviating has no upper bound.
    pub deviation: Option<Deviation<Real>>,
    pub keeping: Real,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Deviation<T> {
    pub action: String,
    /// Whether `action` is only approached.
    pub is_near: bool,
    /// The payoff of that round.
    pub payoff: T,
    /// The present value.
    pub value: T,
}

/// The working in one case of the symbols.
#[derive(Debug, Clone)]
pub struct Working {
    pub when: Vec<Clause>,
    /// By phase, then player.
    pub tests: Vec<Vec<Test>>,
    /// With finite actions, each player's strategies that leave the plan. `None` if they are too many to show.
    pub strategies: Vec<Option<Vec<Strategy>>>,
}

/// The most strategies of one player in the working.
const MAX_STRATEGIES: usize = 12;

/// A way through the phases that deviates somewhere.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Strategy {
    /// Each phase, with the action that deviates in it, if one does.
    pub steps: Vec<(usize, Option<String>)>,
    /// The phase that comes again after the last step.
    pub again: usize,
    pub value: String,
    /// Where keeping to the plan is at least as good.
    pub holds: Factors,
}

/// One player's comparison in one phase.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Test {
    pub payoff: String,
    pub keeping: String,
    pub deviation: Option<Deviation<String>>,
    /// Where keeping to the plan is at least as good.
    pub holds: Factors,
}

impl PlanReport {
    pub fn new(game: &Game, explain: bool, preamble: &mut Preamble<Cast>, budget: &Budget) -> Result<PlanReport> {
        let stakes = Stakes::new(game, budget)?;
        let space = &stakes.space;
        preamble.note_implicit(space, &stakes.implicit);
        let worths = stakes.worth(&game.phases, &game.factor)?;
        let perfect = Verdict::subgame_perfect(space, &worths)?;
        let nash = match game.stage {
            strategic::Game::Finite(_) => Some(Verdict::nash(space, &game.phases, &worths, &game.factor)?),
            strategic::Game::Real(_) => None,
        };
        let is_free = game.factor == RatFn::var(game.free);
        let mut breach = None;
        if perfect.regions.is_empty()
            && let Some(point) = space.simple_point(&worths[0].region)?
        {
            breach = Breach::at(space, &worths, &point);
            breach.iter_mut().filter(|_| !is_free).for_each(|breach| drop(breach.symbols.remove(game.free)));
        }
        let write = |action: &Value| action.to_ratfn().map_or(action.to_string(), |action| space.formula(&action));
        let working = worths.iter().filter(|_| explain).map(|worth| Working::new(game, space, worth));
        Ok(PlanReport {
            phases: game.phases.clone(),
            plays: game.phases.iter().map(|phase| phase.play.iter().map(write).collect()).collect(),
            subgame_perfect: Factors::new(space, &perfect, game.free)?,
            nash: nash.map(|nash| Factors::new(space, &nash, game.free)).transpose()?,
            has_unknowns: is_free || game.symbols.names.len() > 1,
            breach,
            working: working.collect::<Result<_, _>>()?,
        })
    }
}

impl Factors {
    pub fn new(space: &Space, verdict: &Verdict, factor: Var) -> Result<Factors, Stop> {
        let mut cases: Vec<_> = Vec::new();
        for region in &verdict.regions {
            cases.push((space.find(region)?, factor_clauses(space, region, factor)?));
        }
        cases.order_by(|a, b| a.0.cmp(&b.0));
        let mut conditions = verdict.regions.iter().flat_map(Region::conditions);
        let is_plain = conditions.all(|condition| condition.poly.as_linear(space.symbol_count()).is_some());
        let irrational = if is_plain { None } else { verdict.intervals(space)? };
        let irrational = irrational.filter(|all| all.iter().flatten().any(|end| end.as_rational().is_none()));
        Ok(Factors { when: cases.into_iter().map(|case| case.1).collect(), irrational: irrational.unwrap_or_default() })
    }
}

/// A region's conditions, solved for the discount factor where that can be done.
pub fn factor_clauses(space: &Space, region: &Region, factor: Var) -> Result<Vec<Clause>, Stop> {
    let given = region.filter(|condition| !condition.poly.contains(factor));
    let mut solved = Vec::new();
    let mut rest = Region::default();
    for condition in region.conditions() {
        let slope = condition.poly.leading_in(factor);
        let has_sign = |relation| space.implies(&given, &Condition::new(slope.clone(), relation));
        let (relation, bound) = match zero_of(&condition.poly, factor) {
            Some(bound) if has_sign(Relation::Gt)? => (condition.relation, bound),
            Some(bound) if has_sign(Relation::Lt)? => (condition.relation.flip(), bound),
            _ => {
                rest.add(condition);
                continue;
            }
        };
        solved.push(Clause { subject: space.names()[factor].clone(), relation, bound: space.formula(&bound) });
    }
    Ok([space.clauses(&rest), solved].concat())
}

impl Breach {
    /// The first deviation that gains at a point.
    pub fn at(space: &Space, worths: &[Worth], point: &Point) -> Option<Breach> {
        let worth = worths.iter().find(|worth| space.contains(&worth.region, point))?;
        let is_exact = |formula: &RatFn| space.is_exact_ratio(formula);
        let value = |formula: &RatFn| space.value_at(formula, point).filter(|_| is_exact(formula));
        let gains = |choice: &Choice| value(&choice.gain()).is_some_and(|gain| gain.sign().is_gt());
        let first = |(phase, choices): (usize, &Vec<Choice>)| Some((phase, choices.iter().position(gains)?));
        let (phase, player) = worth.choices.iter().enumerate().find_map(first)?;
        let choice = &worth.choices[phase][player];
        let symbols = space.names().iter().cloned().zip(point.iter().cloned()).take(space.symbol_count());
        Some(Breach {
            symbols: symbols.collect(),
            phase,
            player,
            deviation: Deviation::of(choice, &value),
            keeping: value(&choice.keeping)?,
        })
    }
}

impl<T: ToString> Deviation<T> {
    fn of(choice: &Choice, write: &dyn Fn(&RatFn) -> Option<T>) -> Option<Deviation<T>> {
        let Temptation::Best { action, payoff } = &choice.temptation else { return None };
        let written = match action {
            Action::Listed(label) => label.to_string(),
            Action::Real(number) | Action::Near(number) => write(number)?.to_string(),
            Action::Remote => "infinity".to_owned(),
        };
        let value = write(choice.deviating.as_ref()?)?;
        Some(Deviation {
            action: written,
            is_near: matches!(action, Action::Near(_) | Action::Remote),
            payoff: write(payoff)?,
            value,
        })
    }
}

impl Working {
    fn new(game: &Game, space: &Space, worth: &Worth) -> Result<Working, Stop> {
        let inside = space.within(&worth.region);
        let without_gain = |gain: RatFn| {
            Factors::new(&inside, &Verdict::new(&inside, vec![(&Region::default(), vec![gain])])?, game.free)
        };
        let test = |choice: &Choice| {
            Ok(Test {
                payoff: inside.formula(&choice.payoff),
                keeping: inside.formula(&choice.keeping),
                deviation: Deviation::of(choice, &|formula| Some(inside.formula(formula))),
                holds: without_gain(choice.gain())?,
            })
        };
        let tests = worth.choices.iter().map(|choices| choices.iter().map(test).collect());
        let tests: Vec<Vec<Test>> = tests.collect::<Result<_, Stop>>()?;
        let mut strategies = Vec::new();
        let is_finite = matches!(game.stage, strategic::Game::Finite(_));
        for (player, start) in worth.choices[0].iter().enumerate().filter(|_| is_finite) {
            let mut routes = worth.routes(&inside, &game.phases, &game.factor, player)?;
            routes.retain(|route| route.steps.iter().any(|&(_, deviates)| deviates));
            let action = |phase: usize| tests[phase][player].deviation.as_ref().map(|best| best.action.clone());
            let strategy = |route: &Route| -> Result<Strategy, Stop> {
                Ok(Strategy {
                    steps: route
                        .steps
                        .iter()
                        .map(|&(phase, deviates)| (phase, action(phase).filter(|_| deviates)))
                        .collect(),
                    again: route.again,
                    value: inside.formula(&route.value),
                    holds: without_gain(&route.value - &start.keeping)?,
                })
            };
            strategies.push(
                (routes.len() <= MAX_STRATEGIES)
                    .then(|| routes.iter().map(strategy).collect::<Result<Vec<_>, _>>())
                    .transpose()?,
            );
        }
        Ok(Working { when: space.clauses(&worth.region), tests, strategies })
    }
}
