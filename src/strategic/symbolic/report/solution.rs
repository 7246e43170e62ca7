//! The equilibria, each with the values of the symbols for which it is one.

use num_traits::ToPrimitive;

use super::{Preamble, Responses, When, Working, alternatives, formula_in};
use crate::algebra::RatFn;
use crate::diagnostic::{Error, Result};
use crate::kind::{Search, SolveOptions};
use crate::limits::{Budget, Stop};
use crate::num;
use crate::region::{Case, Region};
use crate::strategic::finite::engine::Game;
use crate::strategic::finite::engine::symmetry::Group;
use crate::strategic::finite::report::require_pure;
use crate::strategic::symbolic::engine::{Extreme, Mixed, Model, PureEquilibrium, TwoByTwo};

/// The work that may go into what was not insisted on.
const EXTRA_WORK: u64 = 2 * Budget::SECOND;

#[derive(Debug, Clone, Default)]
pub struct Solution {
    pub preamble: Preamble,
    pub search: Search,
    /// With a leader, the subgame-perfect outcomes.
    pub pure: Vec<PureEntry>,
    /// Where there is no pure equilibrium, if that was worked out.
    pub barren: Vec<When>,
    pub mixed: Option<MixedEquilibria>,
    /// Set if the game is of a size whose mixed equilibria cannot be found with symbols.
    pub too_large: bool,
    pub leadership: Option<Leadership>,
    pub working: Option<Working>,
}

/// Entries for the same profile do not overlap.
#[derive(Debug, Clone)]
pub struct PureEntry {
    pub profile: Vec<usize>,
    /// In a symmetric game, the profiles that this one stands for.
    pub group: Option<Group>,
    pub payoffs: Vec<String>,
    /// Strict wherever `when` holds.
    pub strict: bool,
    pub when: When,
}

#[derive(Debug, Clone)]
pub struct MixedEquilibria {
    /// The actions that dominance leaves.
    pub actions: [Vec<usize>; 2],
    pub extremes: Vec<(Mixture, When)>,
    pub regimes: Vec<Regime>,
    /// Player 1's payoff by cases, and as one formula, if the sum is constant.
    pub value: Option<(Vec<(String, When)>, String)>,
}

#[derive(Debug, Clone)]
pub struct Mixture {
    /// A probability for every action of each player.
    pub profile: [Vec<String>; 2],
    /// The same as floats, if no symbol is left in them.
    pub decimal: Option<Vec<Vec<f64>>>,
    pub payoffs: [String; 2],
}

#[derive(Debug, Clone)]
pub struct Regime {
    pub when: When,
    pub extremes: Vec<Mixture>,
    /// The maximal convex sets, each as the places of its corners.
    pub sets: Vec<Vec<usize>>,
}

#[derive(Debug, Clone)]
pub struct Leadership {
    pub leader: usize,
    pub follower: Responses,
    /// Where the follower has several best responses to an action that the leader may choose.
    pub ties: Vec<When>,
}

pub fn solve(game: &Game, options: &SolveOptions, budget: &Budget) -> Result<Solution> {
    let players = game.players.len();
    if options.leader.is_some() && players != 2 {
        return Err(Error::input("only a game of two players can have a leader")
            .with_program_message(format!("--leader needs a game of two players, and this one has {players}")));
    }
    if options.leader.is_some_and(|leader| leader > 1) {
        return Err(Error::input("the leader must be player 1 or player 2"));
    }
    if options.leader.is_some() {
        require_pure(options.search)?;
    }
    let mut solution = Solution { preamble: Preamble::of(game), search: options.search, ..Solution::default() };
    let result = Model::new(game, budget).and_then(|model| {
        solution.preamble.note(&model);
        match options.leader {
            Some(leader) => solution.fill_in_turn(&model, leader, options.explain),
            None => solution.fill_at_once(&model, options.explain),
        }
    });
    solution.preamble.absorb(result)?;
    Ok(solution)
}

/// Runs work that may be left out, under a quota of its own.
fn if_quick<T>(model: &Model, work: impl FnOnce(&Model) -> Result<T>) -> Result<Option<T>> {
    let limited = Model { space: model.space.with_budget(&model.budget().with_quota(EXTRA_WORK)), ..model.clone() };
    match work(&limited) {
        Err(error) if error.stop() == Some(Stop::Quota) => Ok(model.budget().spend(0).map(|()| None)?),
        result => result.map(Some),
    }
}

impl Solution {
    /// Whether what was asked for is missing, though the work was not stopped.
    pub fn lacks_mixed(&self) -> bool {
        let is_needed = self.search == Search::Mixed || (self.search == Search::One && !self.barren.is_empty());
        self.too_large && is_needed
    }

    fn fill_at_once(&mut self, model: &Model, explain: bool) -> Result<()> {
        let mut outcomes = Vec::new();
        model.for_each_equilibrium(|outcome| {
            self.add(model, &outcome)?;
            outcomes.push(outcome);
            Ok(())
        })?;
        let covered: Vec<Region> = outcomes.iter().flat_map(PureEquilibrium::regions).collect();
        let barren = |model: &Model| Ok(model.elsewhere(&covered)?);
        let barren =
            if self.search == Search::One { barren(model)? } else { if_quick(model, barren)?.unwrap_or_default() };
        self.barren = alternatives(model, &barren);
        let core = if self.search == Search::Pure { None } else { model.two_by_two()? };
        self.too_large = self.search != Search::Pure && core.is_none();
        if let Some(core) = &core {
            let search = |model: &Model| MixedEquilibria::new(model, model.mixed(core.clone())?, self.search);
            self.mixed = if self.search == Search::Auto { if_quick(model, search)? } else { Some(search(model)?) };
        }
        if explain {
            self.working = Some(Working::at_once(model, &outcomes, core.as_ref())?);
        }
        Ok(())
    }

    fn fill_in_turn(&mut self, model: &Model, leader: usize, explain: bool) -> Result<()> {
        let follower = Responses { player: 1 - leader, rows: Vec::new() };
        self.leadership.insert(Leadership { leader, follower, ties: Vec::new() }).follower.fill(model)?;
        let ties = model.for_each_led_outcome(leader, |outcome| self.add(model, &outcome))?;
        self.leadership.iter_mut().for_each(|leadership| leadership.ties = alternatives(model, &ties));
        if explain {
            self.working = Some(Working::in_turn(model, leader)?);
        }
        Ok(())
    }

    fn add(&mut self, model: &Model, PureEquilibrium { profile, cases }: &PureEquilibrium) -> Result<()> {
        for Case { region, value } in cases {
            let group = model.group(profile, value);
            self.pure.push(PureEntry {
                profile: profile.clone(),
                group,
                payoffs: value.iter().map(|payoff| formula_in(model, payoff, region)).collect(),
                strict: self.leadership.is_none() && model.is_strict(profile, region)?,
                when: model.space.clauses(region),
            });
        }
        Ok(())
    }

    /// The number of pure entries once each group is spelled out, if it fits a word.
    pub fn profile_count(&self) -> Option<usize> {
        let size =
            |entry: &PureEntry| entry.group.as_ref().map_or(Some(1), |group| ToPrimitive::to_usize(&group.size()));
        self.pure.iter().try_fold(0_usize, |count, entry| count.checked_add(size(entry)?))
    }
}

impl PureEntry {
    /// In a symmetric game, what each player who takes the action gets.
    pub fn payoff_of(&self, action: usize) -> &str {
        &self.payoffs[self.profile.partition_point(|&other| other < action)]
    }
}

impl MixedEquilibria {
    fn new(model: &Model, mut mixed: Mixed, search: Search) -> Result<MixedEquilibria> {
        let mut value = None;
        if model.has_constant_sum()? {
            let cases = model.value(&mixed)?;
            let written =
                cases.iter().map(|case| (model.space.formula(&case.value), model.space.clauses(&case.region)));
            value = Some((written.collect(), model.space.piecewise(&cases)?));
        }
        if search == Search::One {
            mixed.regimes.iter_mut().for_each(|regime| regime.value.truncate(1));
        }
        let mixture = |extreme: &Extreme, region: &Region| Mixture::new(model, &mixed.core, extreme, region);
        let regime = |Case { region, value }: &Case<Vec<Extreme>>| Regime {
            when: model.space.clauses(region),
            extremes: value.iter().map(|extreme| mixture(extreme, region)).collect(),
            sets: convex_sets(value),
        };
        let listed = model.by_equilibrium(&mixed.regimes)?;
        Ok(MixedEquilibria {
            actions: mixed.core.actions.clone(),
            extremes: listed
                .iter()
                .map(|case| (mixture(&case.value, &case.region), model.space.clauses(&case.region)))
                .collect(),
            regimes: mixed.regimes.iter().map(regime).collect(),
            value,
        })
    }
}

impl Mixture {
    fn new(model: &Model, core: &TwoByTwo, extreme: &Extreme, region: &Region) -> Mixture {
        let strategies = [0, 1].map(|player| {
            let first = model.space.restricted(&extreme.first[player], region);
            core.strategy(player, &first, model.shape[player])
        });
        let float = |p: &RatFn| p.as_constant().as_ref().map(num::to_f64);
        Mixture {
            decimal: strategies.iter().map(|strategy| strategy.iter().map(float).collect()).collect(),
            profile: strategies.map(|strategy| strategy.iter().map(|p| model.space.formula(p)).collect()),
            payoffs: extreme.payoffs.each_ref().map(|payoff| formula_in(model, payoff, region)),
        }
    }
}

/// Extreme equilibria that share a strategy span a segment. Only when nobody cares do the segments enclose a square.
fn convex_sets(extremes: &[Extreme]) -> Vec<Vec<usize>> {
    if extremes.len() == 4 && extremes.iter().all(Extreme::is_pure) {
        return vec![Vec::from_iter(0..4)];
    }
    let mut sets = Vec::new();
    for extreme in extremes {
        let sharing = [0, 1].map(|player| {
            (0..extremes.len()).filter(|&other| extremes[other].shares_strategy(extreme, player)).collect::<Vec<_>>()
        });
        let is_isolated = sharing.iter().all(|set| set.len() == 1);
        for set in sharing {
            if (is_isolated || set.len() > 1) && !sets.contains(&set) {
                sets.push(set);
            }
        }
    }
    sets
}
