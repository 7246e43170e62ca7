//! The subgames, from the last stage back.

use super::pieces::{simplify, too_curved};
use super::{Entry, Failure, Game, LeftOut, Objective, Piece, Subgame};
use crate::algebra::Condition;
use crate::diagnostic::{Error, Result};
use crate::limits::Budget;
use crate::region::{Case, Domain, Region, Space};
use crate::strategic::real::engine::{Prospect, Threats, meet, project, without};

/// The most histories of finite actions.
const MAX_HISTORIES: usize = 10_000;

/// The work allowed for the outcomes of a game that has no equilibrium as it stands.
const RESTRICTED_WORK: u64 = 2 * Budget::SECOND;

/// Play after some history.
#[derive(Default)]
struct Sequel {
    /// Every equilibrium outcome.
    outcomes: Vec<Piece>,
    /// Where some way to go on gives every payoff a value, unless that is everywhere.
    playable: Option<Vec<Region>>,
}

#[derive(Debug, Clone)]
pub struct Induction<'a> {
    pub game: &'a Game,
    /// Its context holds the assumptions.
    pub space: Space,
    pub domain: Vec<Region>,
    /// What had to be assumed besides, for the game to make sense.
    pub implicit: Region,
    pub subgames: Vec<Subgame>,
    pub failures: Vec<Failure>,
    pub left_out: Vec<LeftOut>,
    /// How many histories of finite actions reach the end of the game.
    pub endings: usize,
    /// Every outcome of a pure subgame-perfect equilibrium.
    pub outcomes: Vec<Piece>,
    /// The values of the symbols at which some subgame has no pure equilibrium.
    doomed: Vec<Region>,
    is_hopeless: bool,
    /// Whether such subgames are taken to be avoided, in place of dooming the game.
    is_lenient: bool,
    histories: usize,
    /// A condition on the symbols whose failure has just ended the work.
    pub(super) wanted: Option<Condition>,
}

impl<'a> Induction<'a> {
    pub fn new(game: &'a Game, budget: &Budget) -> Result<Induction<'a>> {
        let Domain { space, parts } =
            Space::new(&game.symbols.names, &game.real_names(), budget).domain(&game.symbols)?;
        Ok(Induction::within(game, space, parts, Region::default()))
    }

    /// The same assumptions without any results, for work that must not affect this one.
    pub fn fork(&self, budget: &Budget) -> Induction<'a> {
        Induction::within(self.game, self.space.fork(budget), self.domain.clone(), self.implicit.clone())
    }

    /// A game without an outcome solved again as textbooks do, passing over borders without a best reply, such as no
    /// effort at all in a contest.
    pub fn avoiding_borders(&self) -> Result<Option<Induction<'a>>> {
        if !self.outcomes.is_empty() || self.failures.is_empty() || !self.fails_only_on_borders() {
            return Ok(None);
        }
        let budget = self.space.budget();
        let mut lenient = Induction { is_lenient: true, ..self.fork(&budget.with_quota(RESTRICTED_WORK)) };
        let is_solved = lenient.solve_as_assumed().is_ok() && lenient.fails_only_on_borders();
        budget.spend(0)?;
        Ok(is_solved.then_some(lenient))
    }

    fn fails_only_on_borders(&self) -> bool {
        let mut histories = self.failures.iter().flat_map(|failure| &failure.histories);
        histories.all(|region| region.equalities().any(|poly| self.space.has_actions(poly)))
    }

    /// The same assumptions without any results, for evaluating formulas.
    pub fn evaluator(&self) -> Induction<'a> {
        Induction::within(self.game, self.space.clone(), self.domain.clone(), self.implicit.clone())
    }

    fn within(game: &'a Game, space: Space, domain: Vec<Region>, implicit: Region) -> Induction<'a> {
        Induction {
            game,
            space,
            domain,
            implicit,
            subgames: Vec::new(),
            failures: Vec::new(),
            left_out: Vec::new(),
            endings: 0,
            is_lenient: false,
            outcomes: Vec::new(),
            doomed: Vec::new(),
            is_hopeless: false,
            histories: 0,
            wanted: None,
        }
    }

    /// If the work is stopped, the subgames already there stand.
    pub fn solve(&mut self) -> Result<()> {
        loop {
            let Err(error) = self.solve_as_assumed() else { return Ok(()) };
            let Some(wanted) = self.wanted.take() else { return Err(error) };
            let space = self.space.within(&Region::default().and(&wanted));
            let mut domain = Vec::new();
            for part in &self.domain {
                domain.extend((!space.is_empty(part)?).then(|| part.clone()));
            }
            if domain.is_empty() || space.context() == self.space.context() {
                return Err(error);
            }
            *self = Induction::within(self.game, space, domain, self.implicit.and(&wanted));
        }
    }

    fn solve_as_assumed(&mut self) -> Result<()> {
        let mut outcomes = Vec::new();
        let mut is_playable = false;
        for part in self.domain.clone() {
            let found = self.after(&self.space.within(&part), 0, &[], &part)?;
            is_playable |= found.playable.is_none_or(|regions| !regions.is_empty());
            outcomes.extend(inside(found.outcomes, &part));
        }
        if !is_playable {
            let error = Error::input("however the game is played, some payoff has no value");
            return Err(error.at(self.game.players[0].payoff.span()));
        }
        let mut kept = Vec::new();
        for Case { region, value } in outcomes {
            let parts = without(&self.space, &[region], &self.doomed)?;
            kept.extend(parts.into_iter().map(|region| Case { region, value: value.clone() }));
        }
        self.outcomes = simplify(self.game, &self.space, kept, 0)?;
        self.outcomes.iter().try_for_each(|outcome| confirm(&self.space, &outcome.region))
    }

    /// Play after a history, within the space's context.
    fn after(&mut self, space: &Space, stage: usize, history: &[Entry], reached: &Region) -> Result<Sequel> {
        let Some(variables) = self.game.stages.get(stage).map(|stage| stage.variables.clone()) else {
            return self.end(space, history, reached);
        };
        let mut cases = space.explore(&Region::default(), |path| self.choices(path, stage, history))?;
        if cases.len() > 1 {
            cases = space.merge(cases, |a, b| (a == b).then(Region::default))?;
        }
        let mut outcomes = Vec::new();
        let mut playable = Vec::new();
        let mut has_gaps = false;
        for Case { region, value } in cases {
            let space = space.within(&region);
            let reached = reached.intersect(&region);
            let found = match value {
                None => {
                    let history = [history, &vec![Entry::Skipped; variables.len()]].concat();
                    self.after(&space, stage + 1, &history, &reached)?
                }
                Some(choices) => {
                    let history = history.to_vec();
                    let (objectives, plays) = Default::default();
                    self.play(Subgame { stage, history, space, reached, choices, objectives, plays })?
                }
            };
            has_gaps |= found.playable.is_some();
            let parts = found.playable.unwrap_or_else(|| vec![Region::default()]);
            playable.extend(parts.iter().map(|part| part.intersect(&region)));
            outcomes.extend(inside(found.outcomes, &region));
        }
        Ok(Sequel { outcomes, playable: has_gaps.then_some(playable) })
    }

    /// A way to play at which some payoff has no value is left out of the game for all.
    fn end(&mut self, space: &Space, history: &[Entry], reached: &Region) -> Result<Sequel> {
        self.endings += 1;
        let mut gaps = Vec::new();
        for player in &self.game.players {
            gaps.extend(self.gaps(space, &player.payoff, history)?);
        }
        let mut playable = None;
        if !gaps.is_empty() {
            let gaps = space.simplify(gaps)?;
            playable = Some(space.simplify(space.subtract(&Region::default(), &gaps)?)?);
            let regions = gaps.iter().map(|gap| gap.intersect(reached)).collect();
            let is_bound = |it: &Condition| space.has_actions(&it.poly) && !reached.conditions().contains(it);
            let feasible = space.context().filter(is_bound);
            self.left_out.push(LeftOut { history: history.to_vec(), feasible, regions });
        }
        let regions = playable.clone().unwrap_or_else(|| vec![Region::default()]);
        let outcomes = regions.into_iter().map(|region| Case { region, value: history.to_vec() });
        Ok(Sequel { outcomes: outcomes.collect(), playable })
    }

    fn play(&mut self, mut subgame: Subgame) -> Result<Sequel> {
        let game = self.game;
        let first = subgame.history.len();
        let allowed = subgame.allowed(game, &|_| true);
        let inner = subgame.space.within(&allowed);
        let mut branches = Vec::new();
        let mut playable = Some(Vec::new());
        for entries in subgame.branches(game) {
            self.histories += 1;
            if self.histories > MAX_HISTORIES {
                return Err(Error::limit(format!("the finite actions make over {MAX_HISTORIES} histories, the limit")));
            }
            let history = [&subgame.history[..], &entries].concat();
            let later = self.after(&inner, subgame.stage + 1, &history, &subgame.reached)?;
            if self.is_hopeless {
                return Ok(Sequel::default());
            }
            match (&mut playable, later.playable) {
                (Some(known), Some(regions)) => {
                    let regions: Vec<Region> = regions.iter().map(|region| region.intersect(&allowed)).collect();
                    known.extend(project(&subgame.space, &regions, &game.free(&history, first))?);
                }
                _ => playable = None,
            }
            branches.push((entries, later.outcomes));
        }
        inner.budget().report("subgames", self.subgames.len() as u64, None);
        let mut stable: Vec<Vec<Vec<Region>>> = (branches.iter())
            .map(|(_, later)| later.iter().map(|piece| vec![piece.region.intersect(&allowed)]).collect())
            .collect();
        for player in game.movers(subgame.stage) {
            self.deter(&mut subgame, player, &branches, &mut stable)?;
        }
        let mut outcomes = Vec::new();
        for (piece, union) in branches.iter().flat_map(|(_, later)| later).zip(stable.into_iter().flatten()) {
            outcomes.extend(union.into_iter().map(|region| Case { region, value: piece.value.clone() }));
        }
        let outcomes = simplify(game, &subgame.space, outcomes, first)?;
        let sequel = Sequel { outcomes, playable };
        self.record(subgame, &sequel)?;
        Ok(sequel)
    }

    /// Narrows each piece of each branch to where one mover has no better choice.
    fn deter(
        &mut self,
        subgame: &mut Subgame,
        player: usize,
        branches: &[(Vec<Entry>, Vec<Piece>)],
        stable: &mut [Vec<Vec<Region>>],
    ) -> Result<()> {
        let game = self.game;
        let places = game.stages[subgame.stage].variables.clone();
        let is_own = |place: usize| game.variables[place].player == player;
        let own_reals = places.clone().filter(|&place| is_own(place) && game.variables[place].is_real());
        let unknowns: Vec<_> = own_reals.map(|place| game.unknown(place)).collect();
        let allowed = subgame.allowed(game, &is_own);
        let against = subgame.space.within(&subgame.allowed(game, &|place| !is_own(place)));
        let inner = against.within(&allowed);
        let mut threats = Vec::new();
        for (_, later) in branches {
            let prospect = |piece: &Piece| {
                let cells = self.cells(&inner, &game.players[player].payoff, piece)?;
                Ok(Prospect { cells, free: game.free(&piece.value, places.end) })
            };
            threats.push(Threats::new(&inner, later.iter().map(prospect).collect::<Result<_>>()?)?);
        }
        let mut gaps = Vec::new();
        for own in &threats {
            let may_have_gaps = self.is_lenient || !self.left_out.is_empty() || !own.bottomless.is_empty();
            gaps.push(if may_have_gaps && unknowns.is_empty() { own.gaps(&inner)? } else { Vec::new() });
        }
        for (branch, (entries, _)) in branches.iter().enumerate() {
            let own = &threats[branch];
            let mut peak = None;
            if unknowns.is_empty() {
                let is_deviation =
                    |other: &[Entry]| places.clone().zip(entries).zip(other).all(|((k, a), b)| is_own(k) || a == b);
                for (prospect, union) in stable[branch].iter_mut().enumerate() {
                    for rival in
                        (0..branches.len()).filter(|&rival| rival != branch && is_deviation(&branches[rival].0))
                    {
                        if union.is_empty() {
                            break;
                        }
                        let enough = [own.deters(prospect, &threats[rival].floor), gaps[rival].clone()].concat();
                        *union = meet(&subgame.space, union, &enough)?;
                    }
                }
            } else {
                let (top, kept) = own.stable(&against, &unknowns, &allowed)?;
                for (union, kept) in stable[branch].iter_mut().zip(kept) {
                    *union = meet(&subgame.space, union, &kept)?;
                }
                peak = Some(top);
            }
            let payoff =
                own.floor.iter().map(|cell| Case { region: cell.region.clone(), value: cell.value.value.clone() });
            let entries = entries.clone();
            subgame.objectives.push(Objective {
                player,
                entries,
                payoff: payoff.collect(),
                is_tied: own.is_tied(),
                peak,
            });
        }
        Ok(())
    }

    /// Keeps a solved subgame, and notes the histories after which it has no equilibrium.
    fn record(&mut self, mut subgame: Subgame, sequel: &Sequel) -> Result<()> {
        let outcomes = &sequel.outcomes;
        let game = self.game;
        let space = subgame.space.clone();
        let places = game.stages[subgame.stage].variables.clone();
        if places.start == 0 {
            subgame.plays = outcomes.to_vec();
            subgame.plays.iter_mut().for_each(|piece| piece.value.truncate(places.end));
            self.subgames.push(subgame);
            return Ok(());
        }
        let mut answered = Vec::new();
        for Case { region, value } in outcomes {
            let entries = &value[..places.end];
            let regions = project(&space, std::slice::from_ref(region), &game.free(value, places.end))?;
            answered.extend(project(&space, &regions, &game.free(entries, places.start))?);
            subgame.plays.extend(regions.into_iter().map(|region| Case { region, value: entries.to_vec() }));
        }
        if places.end < game.variables.len() {
            subgame.plays = simplify(game, &space, std::mem::take(&mut subgame.plays), places.start)?;
        }
        let playable = sequel.playable.clone().unwrap_or_else(|| vec![Region::default()]);
        if space.excess(&playable, &answered)?.is_some() {
            let histories = space.simplify(without(&space, &playable, &answered)?)?;
            histories.iter().try_for_each(|region| confirm(&space, region))?;
            if !self.is_lenient {
                self.doom(&space, &histories)?;
            }
            self.failures.push(Failure { subgame: self.subgames.len(), histories });
        }
        self.subgames.push(subgame);
        Ok(())
    }

    /// Notes the values of the symbols at which these histories can occur.
    fn doom(&mut self, space: &Space, histories: &[Region]) -> Result<()> {
        if space.symbol_count() == 0 {
            self.doomed.push(Region::default());
        } else {
            let whole: Vec<_> = histories.iter().map(|region| region.intersect(space.context())).collect();
            self.doomed.extend(self.space.symbol_values(&whole)?.ok_or_else(too_curved)?);
        }
        self.is_hopeless = self.space.excess(&self.domain, &self.doomed)?.is_none();
        Ok(())
    }
}

/// With logarithms or powers, a region may only seem to have a point.
fn confirm(space: &Space, region: &Region) -> Result<()> {
    if space.decides(region) || space.simple_point(region)?.is_some() { Ok(()) } else { Err(too_curved()) }
}

fn inside(pieces: Vec<Piece>, region: &Region) -> impl Iterator<Item = Piece> {
    pieces.into_iter().map(move |piece| Case { region: piece.region.intersect(region), value: piece.value })
}
