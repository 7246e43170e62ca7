//! Answers about game trees.

mod cases;
mod figure;
mod normal;
pub mod working;

pub use cases::Ending;
pub use figure::{Figure, figure};
pub use normal::{InNormalForm, nash};

use self::working::Working;
use super::engine::induction::Induction;
use super::engine::pieces::{self, Piece, Question};
use super::engine::ranking::{Outcome, Ranking};
use super::engine::signalling::{Objection, Signalling};
use super::engine::{Profile, Role, Tree, Unknowns, amount};
use super::{Extensive, sequence};
use crate::diagnostic::{Error, Result};
use crate::formula::Value;
use crate::kind::{Concept, Search, SolveOptions};
use crate::limits::{Budget, Stop};
use crate::num::{self, Int};
use crate::region::Case;
use crate::strategic::finite::report::LeftOut;

const MOST_PIECES: usize = 1_000;
const MOST_OUTCOMES: u32 = 10_000;
/// The most equilibria, or outcomes, that the text describes one by one.
pub const MOST_SHOWN: usize = 12;
/// The most equilibria that are put to the intuitive criterion.
const MOST_JUDGED: usize = 100;
/// What plain `solve` spends on mixed equilibria before leaving them out, and the largest tree on which it tries.
const QUICK: u64 = Budget::SECOND;
const QUICK_NODES: usize = 3_000;
/// What plain `solve` spends on pure equilibria before it gives up, and how much more for each node.
const PATIENCE: u64 = 5 * Budget::SECOND;
const PATIENCE_PER_NODE: u64 = 2_000;

#[derive(Debug, Clone)]
pub struct Solution {
    pub game: Extensive,
    /// `Nash` if any one equilibrium was asked for.
    pub concept: Concept,
    pub search: Search,
    pub unknowns: Unknowns,
    /// The pure ones come first.
    pub pieces: Vec<Piece>,
    /// Whether there are more pieces than are listed.
    pub more: bool,
    /// Whether mixed ones were sought.
    pub mixed: bool,
    pub left_out: Option<LeftOut>,
    pub census: Option<Census>,
    /// With symbols, the outcomes of the pure subgame-perfect equilibria, if those are many and these quickly found.
    pub endings: Vec<Ending>,
    /// Player 1's payoff, if one equilibrium of a constant-sum game was asked for.
    pub value: Option<Value>,
    pub signalling: Option<Signalling>,
    /// For the first pieces of a signalling game, the parts that fail the intuitive criterion.
    pub objections: Vec<Vec<Case<Objection>>>,
    pub working: Option<Working>,
    pub stopped: Option<Stop>,
}

/// The pure subgame-perfect equilibria of a tree without symbols, counted.
#[derive(Debug, Clone)]
pub struct Census {
    pub count: Int,
    pub outcomes: Vec<Outcome>,
    pub more_outcomes: bool,
    /// The root of a subgame that has none.
    pub barren: Option<usize>,
}

impl Census {
    /// Comes with the first `most` equilibria.
    fn take(tree: &Tree, induction: &Induction, most: usize, budget: &Budget) -> Result<(Census, Vec<Piece>)> {
        let mut ranking = Ranking::new(induction);
        let count = induction.count();
        let mut census = Census { count, outcomes: Vec::new(), more_outcomes: false, barren: induction.barren };
        let mut size = 0;
        for rank in 0.. {
            let wants_sample = (rank as usize) < MOST_SHOWN && tree.node_count() <= QUICK_NODES;
            let Some(outcome) = ranking.outcome(rank, wants_sample)? else { break };
            if rank == MOST_OUTCOMES || rank > 0 && ranking.steps + size > budget.limits().list {
                census.more_outcomes = true;
                break;
            }
            size += outcome.leaves.len() + num::bit_length(&outcome.count) / 4;
            census.outcomes.push(outcome);
        }
        let mut pieces = Vec::new();
        for rank in 0..most as u32 {
            let Some((profile, payoffs)) = ranking.equilibrium(rank)? else { break };
            pieces.push(Piece::single(profile, payoffs));
        }
        Ok((census, pieces))
    }
}

/// Whatever a quick attempt gives, unless it is not quick.
fn if_quick<T>(budget: &Budget, attempt: impl FnOnce(&Budget) -> Result<T>) -> Result<Option<T>> {
    match attempt(&budget.with_quota(QUICK)) {
        Err(error) if error.stop().is_some() => Ok(budget.spend(0).map(|()| None)?),
        result => result.map(Some),
    }
}

/// Beliefs matter only where Bayes' rule may leave them open.
pub fn default_concept(tree: &Tree, budget: &Budget) -> Result<Concept> {
    Ok(if tree.has_avoidable_set(budget)? { Concept::PerfectBayesian } else { Concept::SubgamePerfect })
}

pub fn require_recall(tree: &Tree, what: &str) -> Result<()> {
    let Some(set) = tree.forgetful_set() else { return Ok(()) };
    let name = &tree.players[tree.mover(set)];
    let place = tree.set_name(set).map_or(format!("information set {}", set + 1), |name| format!("@{name}"));
    Err(Error::unsupported(format!(
        "{what} perfect recall, but at {place}, {name} has forgotten something that she knew or did"
    ))
    .with_program_help("--concept spe --pure and --concept nash need no recall"))
}

pub fn solve(game: &Extensive, options: &SolveOptions, budget: &Budget) -> Result<Solution> {
    let concept = match options.concept {
        Some(Concept::PerfectBayesian) if options.search == Search::One => {
            return Err(Error::input("one equilibrium is found without beliefs, so it cannot be perfect Bayesian")
                .with_program_help("leave out --one or --concept"));
        }
        _ if options.search == Search::One => Concept::Nash,
        Some(concept) => concept,
        None => default_concept(&game.tree, budget)?,
    };
    let mut solution = Solution::of(game, concept, options.search, budget)?;
    if solution.stopped.is_none() {
        let result = solution.comment(options.explain, budget);
        solution.absorb(result)?;
    }
    Ok(solution)
}

impl Solution {
    pub fn of(game: &Extensive, concept: Concept, search: Search, budget: &Budget) -> Result<Solution> {
        let tree = &*game.tree;
        let believing = concept == Concept::PerfectBayesian;
        match search {
            _ if believing => require_recall(tree, "perfect Bayesian equilibria need")?,
            Search::Mixed => require_recall(tree, "mixed equilibria need")?,
            Search::One => require_recall(tree, "the sequence form needs")?,
            _ => {}
        }
        let is_small = tree.node_count() <= QUICK_NODES;
        let may_mix = is_small && matches!(search, Search::Auto | Search::Mixed);
        let mut solution = Solution {
            game: game.clone(),
            concept,
            search,
            unknowns: Unknowns::new(&game.cases, may_mix, believing, budget)?,
            pieces: Vec::new(),
            more: false,
            mixed: search == Search::Mixed,
            left_out: None,
            census: None,
            endings: Vec::new(),
            value: None,
            signalling: Signalling::of(tree).filter(|_| believing),
            objections: Vec::new(),
            working: None,
            stopped: None,
        };
        let result = match search {
            Search::One => solution.find_one(budget),
            Search::Pure => solution.find_pure(budget),
            _ => {
                let quota = PATIENCE + PATIENCE_PER_NODE * tree.node_count() as u64;
                let patient = if search == Search::Auto { budget.with_quota(quota) } else { budget.clone() };
                solution.find_pure(&patient).and_then(|()| solution.find_mixed(is_small, budget))
            }
        };
        solution.absorb(result).map(|()| solution)
    }

    /// Notes that the budget ended the work, and passes on any other error.
    fn absorb(&mut self, result: Result<()>) -> Result<()> {
        self.stopped = result.as_ref().err().and_then(Error::stop);
        if self.stopped.is_some() { Ok(()) } else { result }
    }

    pub fn tree(&self) -> &Tree {
        &self.game.tree
    }

    /// Whether `pieces` holds every equilibrium of the kind that was sought.
    pub fn is_exhaustive(&self) -> bool {
        !self.more && self.stopped.is_none()
    }

    /// In a large tree, fewer are listed, to bound the memory. Mixtures and beliefs take more room than actions.
    fn most_pieces(&self, is_plain: bool) -> usize {
        let nodes = self.tree().node_count();
        let roomy = if is_plain { 10 * QUICK_NODES } else { QUICK_NODES };
        if nodes <= roomy { MOST_PIECES } else { (100 * roomy / nodes).max(1) }
    }

    fn find_one(&mut self, budget: &Budget) -> Result<()> {
        let tree = self.tree();
        if tree.players.len() != 2 {
            return Err(Error::unsupported("one equilibrium of a tree is found only for two players")
                .with_program_help("leave out --one, or add --concept nash"));
        }
        if tree.has_symbols() {
            return Err(Error::unsupported("finding one equilibrium needs a number for every symbol")
                .with_program_help("give each one with --set NAME=VALUE"));
        }
        if !tree.is_rational() {
            return Err(
                Error::unsupported("the sequence form needs rational payoffs").with_program_help("leave out --one")
            );
        }
        let mixes = sequence::solve(tree, budget)?.into_iter().map(|mix| mix.into_iter().map(Value::from).collect());
        let profile = Profile::of_mixes(mixes.collect());
        let payoffs = profile.payoffs(tree, 0);
        self.value = tree.constant_sum().map(|_| payoffs[0].clone());
        self.mixed = true;
        self.pieces.push(Piece::single(profile, payoffs));
        Ok(())
    }

    fn find_pure(&mut self, budget: &Budget) -> Result<()> {
        let tree = self.game.tree.clone();
        if self.concept == Concept::PerfectBayesian || tree.has_symbols() {
            return self.add_pieces(false, budget);
        }
        let most = self.most_pieces(true);
        let count = |induction: &Induction| Census::take(&tree, induction, most, budget);
        for Case { value: (census, pieces), .. } in
            Induction::by_cases(&tree, &self.unknowns.with_budget(budget), &count)?
        {
            self.more = census.count > Int::from(most);
            self.census = Some(census);
            self.pieces = pieces;
        }
        Ok(())
    }

    /// Adds the pure pieces, or else those in which someone mixes.
    fn add_pieces(&mut self, mixed: bool, budget: &Budget) -> Result<()> {
        let start = self.pieces.len();
        self.search_pieces(mixed, true, budget)?;
        if !self.tree().has_symbols() {
            return Ok(());
        }
        let is_borderline = |piece: &Piece| pieces::is_borderline(&self.unknowns.space, &piece.region);
        if self.more && self.pieces[start..].iter().any(is_borderline) {
            // The ties at one value of a symbol must not crowd out what holds on whole ranges.
            let most = self.pieces.len();
            let mut found = self.pieces.split_off(start);
            let borderline: Vec<_> = found.iter().filter(|piece| is_borderline(piece)).cloned().collect();
            match if_quick(budget, |quick| self.search_pieces(mixed, false, quick))? {
                Some(()) => found = borderline,
                None => self.pieces.truncate(start),
            }
            self.pieces.extend(found.into_iter().take(most.saturating_sub(self.pieces.len())));
            self.more = true;
        }
        self.arrange_pieces(start, budget)
    }

    fn search_pieces(&mut self, mixed: bool, with_borders: bool, budget: &Budget) -> Result<()> {
        let believing = self.concept == Concept::PerfectBayesian;
        let most = self.most_pieces(!mixed && !believing);
        let unknowns = self.unknowns.with_budget(budget);
        self.more = false;
        for (case, tree) in self.game.cases.iter().enumerate() {
            let mut add = |piece: Piece| {
                if piece.profile.is_pure() != mixed {
                    self.more = self.pieces.len() >= most;
                    self.pieces.extend((!self.more).then_some(Piece { case, ..piece }));
                }
                !self.more
            };
            pieces::each(tree, Question { unknowns: &unknowns, mixed, believing }, with_borders, &mut add)?;
            if self.more {
                break;
            }
        }
        Ok(())
    }

    fn find_mixed(&mut self, is_small: bool, budget: &Budget) -> Result<()> {
        let tree = self.game.tree.clone();
        // With one pure equilibrium and nothing hidden, no mover is ever indifferent.
        if tree.has_perfect_information() && self.census.as_ref().is_some_and(|census| census.count == Int::ONE) {
            self.mixed = true;
        } else if self.search == Search::Mixed && !self.more {
            if !is_small {
                self.unknowns =
                    Unknowns::new(&self.game.cases, true, self.concept == Concept::PerfectBayesian, budget)?;
                // Beliefs have other variables now.
                self.pieces.clear();
                self.find_pure(budget)?;
            }
            self.add_pieces(true, budget)?;
        } else if tree.forgetful_set().is_some() {
            self.left_out = Some(LeftOut::OutOfReach("the game lacks perfect recall".into()));
        } else if self.search != Search::Mixed {
            let pure = self.pieces.len();
            let was_full = self.more;
            self.mixed = is_small && !was_full && if_quick(budget, |quick| self.add_pieces(true, quick))?.is_some();
            if !self.mixed {
                self.pieces.truncate(pure);
                self.more = was_full;
                self.left_out = Some(LeftOut::NotQuick);
            }
        }
        Ok(())
    }

    /// Adds what describes the equilibria further.
    fn comment(&mut self, explain: bool, budget: &Budget) -> Result<()> {
        for piece in self.pieces.iter().take(MOST_JUDGED) {
            let Some(game) = &self.signalling else { break };
            let tree = &self.game.cases[piece.case];
            let judge = |quick: &Budget| Ok(game.objections(tree, piece, &self.unknowns.with_budget(quick))?);
            let Some(objections) = if_quick(budget, judge)? else { break };
            self.objections.push(objections);
        }
        let has_many = self.pieces.get(MOST_SHOWN).is_some_and(|piece| piece.profile.is_pure());
        if has_many && self.concept == Concept::SubgamePerfect && self.tree().has_symbols() {
            self.endings = if_quick(budget, |quick| self.find_endings(quick))?.flatten().unwrap_or_default();
        }
        if explain {
            self.working = Some(Working::of(self, budget)?);
        }
        Ok(())
    }

    /// For each player with types, each type's label and expected payoff, unless it has probability 0.
    pub fn payoffs_by_type(&self, piece: &Piece) -> Vec<(usize, Vec<(&str, Value)>)> {
        let tree = &*self.game.cases[piece.case];
        let profile = &piece.profile;
        let odds = |node| if let Role::Chance(odds) = tree.role(node) { odds } else { &[] };
        // Each profile of types: its places, its node and its probability.
        let mut draws = vec![(Vec::new(), 0, amount::ONE)];
        for _ in &self.game.typed {
            let branches = |(places, node, weight): &(Vec<usize>, usize, Value)| {
                let branch = |(place, child): (usize, usize)| {
                    ([&places[..], &[place]].concat(), child, amount::multiply(weight, &odds(*node)[place]))
                };
                tree.children(*node).enumerate().map(branch).collect::<Vec<_>>()
            };
            draws = draws.iter().flat_map(branches).collect();
        }
        let by_type = |(depth, &player): (usize, &usize)| {
            // The first nodes of the tree are the first draw at each depth.
            let mut totals = vec![amount::ZERO; odds(depth).len()];
            for (places, node, weight) in &draws {
                let total = &mut totals[places[depth]];
                *total = amount::add(total, &amount::multiply(weight, &profile.payoffs(tree, *node)[player]));
            }
            let possible =
                itertools::izip!(tree.labels(depth), totals, odds(depth)).filter(|it| !amount::is_zero(it.2));
            (player, possible.map(|(label, total, odds)| (&**label, amount::divide(&total, odds))).collect())
        };
        self.game.typed.iter().enumerate().map(by_type).collect()
    }
}
