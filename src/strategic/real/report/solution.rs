//! `solve`: every pure equilibrium, or every subgame-perfect outcome when one player leads.

use super::{Correspondence, Preamble, Profiles, Symmetry, When, Working};
use crate::diagnostic::{Error, Result};
use crate::kind::{Search, SolveOptions};
use crate::limits::Budget;
use crate::region::{Case, Region};
use crate::sort::Sort;
use crate::strategic::real::engine::{self, Game, Model, Sequential};

#[derive(Debug, Clone)]
pub struct Solution {
    pub preamble: Preamble,
    pub equilibria: Profiles,
    pub leadership: Option<Leadership>,
    pub symmetry: Option<Symmetry>,
    /// The best responses, where they help to read the answer.
    pub responses: Vec<Correspondence>,
    pub working: Option<Working>,
    /// Whether the text keeps every piece apart, with its payoffs.
    all_cases: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Leadership {
    pub leader: usize,
    /// The leader's payoff as a function of the leader's action, with ties broken against the leader.
    pub assured: Vec<When<String>>,
    /// Whether in some outcome the follower has another best response.
    pub ties_matter: bool,
    /// Whether some action of the leader leaves the follower without a best response.
    pub unanswered: bool,
    /// If so, the outcomes when the leader keeps to the other actions, which is what a textbook would give.
    pub restricted: Profiles,
    /// The least upper bounds of the leader's payoff that no action reaches; `None` for no bound at all.
    pub unreached: Vec<When<Option<String>>>,
}

pub(super) fn refuse_mixed(options: &SolveOptions) -> Result<()> {
    if options.search == Search::Mixed {
        return Err(Error::unsupported("mixed equilibria are found only in finite games")
            .with_program_help("leave out --mixed for every pure equilibrium")
            .with_help("or replace `interval` with a finite set, such as `actions = \"0..10 by 1/2\"`")
            .with_help(engine::GRID_WARNING));
    }
    Ok(())
}

pub fn solve(game: &Game, options: &SolveOptions, budget: &Budget) -> Result<Solution> {
    refuse_mixed(options)?;
    match options.leader {
        Some(_) if game.players.len() != 2 => {
            return Err(Error::input("only a game of two players can have a leader")
                .with_program_message("--leader needs a game of two players"));
        }
        Some(2..) => return Err(Error::input("the leader must be player 1 or 2")),
        _ => {}
    }
    let mut solution = Solution::new(game, options);
    solution.leadership = options.leader.map(|leader| Leadership { leader, ..Leadership::default() });
    let model = Model::new(game, budget);
    let worked = model.iter().try_for_each(|model| match options.leader {
        Some(leader) => solution.in_turn(model, leader, options.explain),
        None => solution.at_once(model, options.explain),
    });
    solution.preamble.conclude(game, model, worked)?;
    if !options.all_cases {
        solution.equilibria.abridge();
    }
    Ok(solution)
}

impl Solution {
    pub(super) fn new(game: &Game, options: &SolveOptions) -> Solution {
        Solution {
            preamble: Preamble::of(game),
            equilibria: Profiles::default(),
            leadership: None,
            symmetry: None,
            responses: Vec::new(),
            working: None,
            all_cases: options.all_cases,
        }
    }

    fn at_once(&mut self, model: &Model, explain: bool) -> Result<()> {
        let players = model.game.players.len();
        let mut found = Vec::new();
        let searched = engine::equilibria(model, &mut found);
        self.record(model, &found, searched)?;
        if explain {
            self.working = Some(Working::new(model, &found)?);
        } else if found.is_empty() && players <= 2 {
            let all = (0..players).map(|player| Correspondence::of(model, player)).collect::<Result<Vec<_>>>();
            self.responses = if model.is_curved { all.unwrap_or_default() } else { all? };
        }
        Ok(())
    }

    fn in_turn(&mut self, model: &Model, leader: usize, explain: bool) -> Result<()> {
        let responses = engine::best_responses(model, 1 - leader)?;
        self.responses.push(Correspondence::new(model, 1 - leader, &responses)?);
        let Sequential { outcomes, mut assured, unreached, ties_matter } =
            engine::sequential(model, leader, &responses)?;
        let space = model.space.within(&model.game.allowed(leader));
        if explain {
            self.working = Some(Working::in_turn(model, leader, &responses, &assured)?);
        }
        assured.order_by_key(|case| std::cmp::Reverse(case.value.numer().term_count()));
        let mut assured = space.merge_formulas(assured)?;
        space.sort_cases(&mut assured)?;
        let assured = assured.iter().map(|Case { region, value }| When {
            when: space.clauses(region),
            value: space.within(region).formula(&space.restricted(value, region)),
        });
        let unreached =
            model.space.merge(unreached, |a, b| (a == b).then(Region::default))?.into_iter().map(|case| When {
                when: model.space.clauses(&case.region),
                value: case.value.map(|bound| model.space.formula_on(&bound, &case.region)),
            });
        let unanswered = responses.iter().any(|case| case.value.set().is_empty());
        let mut restricted = Profiles::default();
        if unanswered && model.is_curved {
            let answered: Vec<_> = responses.iter().filter(|case| !case.value.set().is_empty()).cloned().collect();
            let outcomes = engine::sequential(model, leader, &answered)?.outcomes;
            restricted = Profiles::list(model, &outcomes)?;
            restricted.arrange(model, &outcomes, self.all_cases)?;
        }
        self.leadership = Some(Leadership {
            leader,
            assured: assured.collect(),
            ties_matter,
            unanswered,
            restricted,
            unreached: unreached.collect(),
        });
        self.record(model, &outcomes, Ok(()))
    }

    /// Writes out what was found. If the work was stopped, as much of it as a moment more allows.
    pub(super) fn record(&mut self, model: &Model, found: &[Region], searched: Result<()>) -> Result<()> {
        match searched.and_then(|()| Profiles::list(model, found)) {
            Ok(outcomes) => self.equilibria = outcomes,
            Err(error) => {
                let setting = model.fork(&Budget::default().with_quota(Budget::SECOND / 10));
                let listed = found.chunks(1).map_while(|region| Profiles::list(&setting, region).ok());
                self.equilibria.all = listed.flat_map(|outcomes| outcomes.all).collect();
                return Err(error);
            }
        }
        self.equilibria.arrange(model, found, self.all_cases)
    }
}
