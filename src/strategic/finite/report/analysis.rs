//! `analyze` for finite games: dominance, maxmin, efficiency, correlation and evolutionary stability.

use crate::diagnostic::Result;
use crate::limits::{Budget, Stop};
use crate::num::Rational;
use crate::strategic::finite::engine::Game;
use crate::strategic::finite::engine::analysis::{self, Correlated, Dominant, NormalForm, Stability};
use crate::strategic::finite::engine::bimatrix::{Strategy, optimal_strategies};
use crate::strategic::finite::engine::dominance::{
    Dominance, Elimination, OwnPayoffs, eliminate, eliminate_by_weak_mixtures,
};

/// Each part has its own allowance of work, so that one that is out of reach leaves time for the others.
pub const SECONDS_PER_PART: u64 = 10;

/// Weak dominance by mixtures is an extra: it gets less, and the analysis is complete without it.
const SECONDS_FOR_WEAK_MIXTURES: u64 = 2;

/// A part of the analysis, or why it was left out.
pub type Part<T> = Result<T, Stop>;

#[derive(Debug, Clone)]
pub struct Analysis {
    pub game: Game,
    pub form: NormalForm,
    pub dominant: Vec<Option<Dominant>>,
    pub strict: Part<Elimination>,
    pub strict_pure: Part<Elimination>,
    pub weak: Part<Elimination>,
    pub weak_mixed: Part<Elimination>,
    /// Whether the survivors of `strict` are known to be rationalizable by independent beliefs too.
    pub independent: bool,
    pub maxmin: Vec<Maxmin>,
    pub pareto: Part<Vec<usize>>,
    pub constant_sum: bool,
    pub correlated: Part<Correlated>,
    /// Only for symmetric games of two players.
    pub stability: Option<Part<Vec<(Strategy, Stability)>>>,
}

/// What a player can guarantee, and how.
#[derive(Debug, Clone)]
pub struct Maxmin {
    pub pure: Rational,
    pub actions: Vec<usize>,
    pub mixed: Part<(Rational, Strategy)>,
}

pub fn analyze(game: &Game, budget: &Budget) -> Result<Analysis> {
    let form = NormalForm::of(game, budget)?;
    let part = |stage| {
        budget.report(stage, 0, None);
        budget.with_quota(SECONDS_PER_PART * Budget::SECOND)
    };
    // The cheap parts go first, so that a time limit costs as few as possible.
    let dominant = form.own.iter().map(analysis::dominant_action).collect();
    let strict_pure = eliminate(&form.own, Dominance::StrictPure, &part("dominance"));
    let weak = eliminate(&form.own, Dominance::Weak, &part("dominance"));
    let pareto = analysis::pareto_efficient(&form, &part("efficiency"));
    let allowance = part("maxmin");
    let maxmin: Vec<Maxmin> = form.own.iter().map(|own| maxmin(own, &allowance)).collect();
    let allowance = part("dominance by mixtures");
    let strict = eliminate(&form.own, Dominance::Strict, &allowance);
    let independent = strict.as_ref().is_ok_and(|Elimination { survivors, .. }| {
        form.shape.len() <= 2
            || analysis::best_responses_to_each_other(&form, survivors, &allowance).as_ref() == Ok(survivors)
    });
    let constant_sum = form.is_constant_sum();
    let correlated = match (&maxmin[..], strict.as_ref().or(strict_pure.as_ref())) {
        // Optimal strategies are an equilibrium, and no outcome has a larger sum than another.
        ([Maxmin { mixed: Ok((_, x)), .. }, Maxmin { mixed: Ok((_, y)), .. }], _) if constant_sum => {
            Ok(Correlated::independent(&form, [x, y]))
        }
        (_, Ok(elimination)) => {
            analysis::best_correlated(&form, &elimination.survivors, &part("correlated equilibrium"))
        }
        (_, Err(stop)) => Err(*stop),
    };
    let stability = analysis::is_symmetric(&form).then(|| analysis::symmetric_equilibria(&form, &part("stability")));
    let allowance = part("weak dominance by mixtures").with_quota(SECONDS_FOR_WEAK_MIXTURES * Budget::SECOND);
    let weak_mixed = eliminate_by_weak_mixtures(&form.own, &allowance);
    let game = game.clone();
    Ok(Analysis {
        game,
        form,
        dominant,
        strict,
        strict_pure,
        weak,
        weak_mixed,
        independent,
        maxmin,
        pareto,
        constant_sum,
        correlated,
        stability,
    })
}

fn maxmin(own: &OwnPayoffs, budget: &Budget) -> Maxmin {
    let (pure, actions) = analysis::pure_maxmin(own);
    let mixed = optimal_strategies(own, budget).map(|(value, [strategy, _])| (value, strategy));
    Maxmin { pure, actions, mixed }
}

impl Analysis {
    pub fn eliminations(&self) -> [(&'static str, &Part<Elimination>); 4] {
        let parts = [&self.strict, &self.strict_pure, &self.weak];
        let [strict, strict_pure, weak] = Dominance::ALL.map(|kind| (kind.key(), parts[kind as usize]));
        [strict, strict_pure, weak, ("weak_mixed", &self.weak_mixed)]
    }

    /// Each part whose absence makes the analysis incomplete, by its name in JSON.
    pub fn left_out(&self) -> Vec<(&'static str, Stop)> {
        let [eliminations @ .., _weak_mixed] = self.eliminations().map(|(name, part)| (name, part.as_ref().err()));
        let others = [
            ("maxmin", self.maxmin.iter().find_map(|maxmin| maxmin.mixed.as_ref().err())),
            ("pareto", self.pareto.as_ref().err()),
            ("correlated", self.correlated.as_ref().err()),
            ("evolutionarily_stable", self.stability.as_ref().and_then(|part| part.as_ref().err())),
        ];
        eliminations.into_iter().chain(others).filter_map(|(name, stop)| Some((name, *stop?))).collect()
    }
}
