//! Claims about all the equilibria: lists of them, and their payoffs.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::TreeJudge;
use super::profiles::{concept_name, example, require_near};
use super::reading::{Reader, values};
use crate::algebra::Relation;
use crate::diagnostic::{Error, Result};
use crate::document::{prose, tuple};
use crate::extensive::engine::incentives::require;
use crate::extensive::engine::{Profile, Unknowns, amount, normal};
use crate::extensive::render::words::Names;
use crate::extensive::report::Solution;
use crate::formula::Text;
use crate::input::toml::{Data, Item};
use crate::kind::{Concept, Search};
use crate::limits::Budget;
use crate::marking::{Finding, Verdict};
use crate::region::Region;
use crate::strategic::claims::{entries, string};

impl TreeJudge<'_> {
    /// Each player's label in the normal form.
    pub(super) fn labels(&self, profile: &Profile) -> Vec<String> {
        let tree = &self.game.tree;
        let strategy = |player| {
            tree.sets_of(player).map(|set| profile.action(set).map(|action| action as u32)).collect::<Vec<_>>()
        };
        (0..tree.players.len()).map(|player| normal::label(tree, player, &strategy(player))).collect()
    }

    /// The profiles of a list. A list of one may come without its outer brackets.
    fn listed(reader: &Reader, item: &Item) -> Vec<Item> {
        let items = entries(item);
        let is_list = items.iter().all(|item| reader.profile(item).is_ok());
        if !is_list && reader.profile(item).is_ok() { vec![item.clone()] } else { items }
    }

    /// Hands the list to the normal form's judge, with each strategy spelt as it is there.
    pub(super) fn all_nash(&self, item: &Item, budget: &Budget) -> Result<Finding> {
        let unknowns = Unknowns::new(&self.game.cases, false, false, budget)?;
        let reader = Reader { game: self.game, unknowns: &unknowns };
        let respell = |item: Item| {
            let profile =
                reader.profile(&item).map(|mixes| Profile::of_mixes(mixes.iter().map(|mix| values(mix)).collect()));
            let Some(profile) = profile.ok().filter(Profile::is_pure) else { return item };
            let labels =
                self.labels(&profile).into_iter().map(|label| string(Text::rewritten(label, item.span.clone())));
            Item { data: Data::Array(labels.collect()), span: item.span }
        };
        let profiles = Self::listed(&reader, item).into_iter().map(respell).collect();
        let respelt = Item { span: item.span.clone(), data: Data::Array(profiles) };
        let is_reduced = self.game.reduced || item.span.text().contains('*');
        let is_list = matches!(crate::marking::opened(item).data, Data::Array(_));
        self.in_normal_form("pure_equilibria", if is_reduced || !is_list { item } else { &respelt }, budget)
    }

    pub(super) fn all_subgame_perfect(&self, item: &Item, budget: &Budget) -> Result<Finding> {
        let unknowns = Unknowns::new(&self.game.cases, false, false, budget)?;
        let reader = Reader { game: self.game, unknowns: &unknowns };
        let says_none = item.as_text().is_ok_and(|text| text.as_str().trim().eq_ignore_ascii_case("none"));
        let mut listed = FxHashSet::default();
        for entry in Self::listed(&reader, item).iter().filter(|_| !says_none) {
            let mixes = reader.profile(entry)?;
            let profile = Profile::of_mixes(mixes.iter().map(|mix| values(mix)).collect());
            if !profile.is_pure() {
                return Err(Error::input("this list is for pure strategies, and here someone mixes").at(&entry.span));
            }
            let finding = self.exactly(Concept::SubgamePerfect, &unknowns, &mixes, &BTreeMap::new())?;
            if finding.verdict != Verdict::Correct {
                let which = format!("{} is not subgame perfect.", tuple(self.labels(&profile)));
                return Ok(finding.opening_with(which.clone()).hinting(which));
            }
            listed.insert(profile);
        }
        let solution = self.solution(Concept::SubgamePerfect, false)?;
        let unknowns = solution.unknowns.with_budget(budget);
        let hint = "Each of these is subgame perfect, but there are more.";
        for piece in solution.pieces.iter().filter(|piece| !listed.contains(&piece.profile)) {
            if let Some(region) = unknowns.allowed_part(&piece.region)? {
                let missing = format!("{} is subgame perfect too.", tuple(self.labels(&piece.profile)));
                let reason = prose![missing, example(&unknowns, &region)?];
                return Ok(match listed.is_empty() {
                    true => Finding::wrong(
                        prose!["The list is empty, but there is one. ", reason],
                        "There is at least one.",
                    ),
                    false => Finding::incomplete(reason, hint),
                });
            }
        }
        Ok(match &solution.census {
            Some(census) if census.count > listed.len().into() => Finding::incomplete(hint, hint),
            None if solution.more => Finding::undecided("There are too many equilibria to compare."),
            _ if listed.is_empty() => Finding::correct("No profile of pure strategies is subgame perfect."),
            _ => Finding::correct("These are all the subgame-perfect equilibria in pure strategies."),
        })
    }

    pub(super) fn payoffs(&self, item: &Item, budget: &Budget) -> Result<Finding> {
        let solution = self.plain_solution()?;
        let unknowns = solution.unknowns.with_budget(budget);
        let reader = Reader { game: self.game, unknowns: &unknowns };
        let claimed: Vec<_> =
            reader.by_player(item)?.iter().map(|entry| reader.number(entry)).collect::<Result<_>>()?;
        let players = &self.game.tree.players;
        if claimed.len() != players.len() {
            return Err(Error::input(format!("give a payoff for each of the {} players", players.len())).at(&item.span));
        }
        let concept = concept_name(solution.concept);
        let mut rounded = None;
        for piece in &solution.pieces {
            let names = Names::of_piece(&unknowns.space, solution.tree(), piece);
            for (player, (exact, claimed)) in piece.payoffs.iter().zip(&claimed).enumerate() {
                let mut different = piece.region.clone();
                require(&mut different, exact, Relation::Ne, &claimed.value);
                let Some(region) = unknowns.allowed_part(&different)? else { continue };
                let mut close = Region::default();
                require_near(&mut close, exact, claimed);
                let is_fixed =
                    unknowns.space.number(&amount::ratfn(exact)).is_some() && amount::is_known(&claimed.value);
                if is_fixed && !close.is_contradictory() && !unknowns.space.is_empty(&close)? {
                    rounded = Some(names.payoffs(&piece.payoffs));
                    continue;
                }
                let reason = prose![
                    format!("One {concept} has the payoffs "),
                    names.payoffs(&piece.payoffs),
                    ".",
                    example(&unknowns, &region)?
                ];
                return Ok(Finding::wrong(
                    reason,
                    format!("{} does not get this in every {concept}.", players[player]),
                ));
            }
        }
        let mut outcomes =
            solution.census.iter().filter(|_| solution.tree().is_rational()).flat_map(|census| &census.outcomes);
        if let Some(other) =
            outcomes.find(|outcome| outcome.payoffs != solution.pieces[0].payoffs).filter(|_| rounded.is_none())
        {
            let reason = prose![
                format!("One {concept} has the payoffs "),
                Names::new(&unknowns.space).payoffs(&other.payoffs),
                "."
            ];
            return Ok(Finding::wrong(reason, format!("Not every {concept} has these payoffs.")));
        }
        if !self.covers_all_payoffs(solution) || solution.pieces.is_empty() {
            return Ok(Finding::undecided(
                "No equilibrium that was found has other payoffs, but not all could be found.",
            ));
        }
        Ok(rounded.map_or_else(|| Finding::correct(format!("Every {concept} has these payoffs.")), Finding::rounded))
    }

    /// Whether no equilibrium has payoffs other than those of a listed one.
    pub(super) fn covers_all_payoffs(&self, solution: &Solution) -> bool {
        let tree = solution.tree();
        let is_zero_sum = tree.players.len() == 2 && tree.constant_sum().is_some() && !tree.has_symbols();
        solution.mixed && (solution.is_exhaustive() || is_zero_sum)
    }

    pub(super) fn value(&self, item: &Item, budget: &Budget) -> Result<Finding> {
        let tree = &self.game.tree;
        if !tree.is_rational() || tree.constant_sum().is_none() || tree.forgetful_set().is_some() {
            return self.in_normal_form("value", item, budget);
        }
        let solution = Solution::of(self.game, Concept::Nash, Search::One, budget)?;
        let claimed = Reader { game: self.game, unknowns: &solution.unknowns }.number(item)?;
        let Some(value) = &solution.value else {
            return Ok(Finding::undecided("The value could not be found in time."));
        };
        let exact = Names::new(&solution.unknowns.space).math(value);
        let mut close = Region::default();
        require_near(&mut close, value, &claimed);
        let reason = prose![format!("The value to {} is ", self.game.tree.players[0]), exact.clone(), "."];
        Ok(match close.is_everything() {
            true if claimed.value == *value => Finding::correct(reason),
            true => Finding::rounded(exact),
            false => Finding::wrong(reason, "The value is what player 1 can guarantee."),
        })
    }
}
