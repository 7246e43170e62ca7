//! Answers about a tree's normal form.

use super::MOST_SHOWN;
use crate::diagnostic::Result;
use crate::extensive::Extensive;
use crate::extensive::engine::audit::{Audit, Fault};
use crate::extensive::engine::normal::NormalForm;
use crate::extensive::engine::{Profile, Unknowns};
use crate::kind::{Solution, SolveOptions, Solved};
use crate::limits::Budget;
use crate::strategic;

/// A finite game's answer, which is told of a tree.
pub struct InNormalForm<Answer: ?Sized> {
    pub game: Extensive,
    pub answer: Box<Answer>,
    /// The first pure Nash equilibria by their labels, each with what keeps it from being subgame perfect.
    pub threats: Vec<(Vec<String>, Profile, Option<Fault>)>,
}

pub fn nash(game: &Extensive, options: &SolveOptions, budget: &Budget) -> Result<InNormalForm<dyn Solved>> {
    let tree = &*game.tree;
    let NormalForm { game: finite, strategies } = NormalForm::of(&game.cases, &game.scope, game.reduced, budget)?;
    let labels: Vec<Vec<_>> =
        finite.players.iter().map(|it| it.actions.iter().map(ToString::to_string).collect()).collect();
    let answer = strategic::Game::Finite(finite).into_kind().solve(options, budget)?;
    let mut threats = Vec::new();
    // A reduced strategy does not say what is threatened off its own path.
    if !game.reduced
        && tree.is_rational()
        && answer.is_complete()
        && tree.layer_roots().nth(1).is_some()
        && let Solution::Finite { pure, .. } = answer.to_data()
    {
        let unknowns = Unknowns::new(&game.cases, false, false, budget)?;
        for equilibrium in pure.into_iter().take(2 * MOST_SHOWN) {
            let place = |(label, labels): (&String, &Vec<String>)| labels.iter().position(|other| other == label);
            let Some(places) = equilibrium.profile.iter().zip(&labels).map(place).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let actions =
                places.iter().zip(&strategies).flat_map(|(&place, strategies)| strategies[place].iter().flatten());
            let profile = Profile::Pure(actions.copied().collect());
            let fault = Audit { tree, unknowns: &unknowns, profile: &profile }.subgame_perfect()?;
            threats.push((equilibrium.profile, profile, fault));
        }
    }
    Ok(InNormalForm { game: game.clone(), answer, threats })
}
