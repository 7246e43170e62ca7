//! The steps that a student would hand in.

use std::borrow::Cow;

use itertools::Itertools;
use nalgebra::DMatrix;

use super::correspondence::expectation;
use super::table;
use super::{Mixed, Point, QUICK, QUICK_PROFILES, Responses, Solution, optional};
use crate::algebra::{Poly, Real};
use crate::diagnostic::Result;
use crate::limits::Budget;
use crate::num::{self, Rational};
use crate::strategic::finite::engine::analysis::NormalForm;
use crate::strategic::finite::engine::dominance::{Dominance, Elimination, eliminate};
use crate::strategic::finite::engine::regret::{self, Mix};
use crate::strategic::finite::engine::{Game, profile_at, profile_index};

/// The most mixed equilibria that are worked through, and the most actions in play in each.
const WORKED: usize = 4;
const WORKED_ACTIONS: usize = 16;

/// An expected payoff with more terms than this is given only multiplied out.
const WEIGHED_TERMS: usize = 8;

/// Each part is left out if the game is too large for it.
#[derive(Debug, Clone)]
pub struct Working {
    /// With the game, for its labels.
    pub elimination: Option<(Game, Elimination)>,
    pub responses: Option<Responses>,
    /// For some mixed equilibria, each player's side of the equations.
    pub equations: Vec<Vec<Indifference>>,
    /// How many mixed equilibria are not worked through.
    pub unworked: usize,
}

/// Why one player is content in a mixed equilibrium.
#[derive(Debug, Clone)]
pub struct Indifference {
    pub mix: Mix,
    /// A formula for the probability of each action in `mix`. All but the last are plain names.
    pub unknowns: Vec<String>,
    /// A formula for what each action in `mix` earns, as payoffs times their probabilities.
    pub weighed: Vec<String>,
    /// The same, multiplied out.
    pub earnings: Vec<String>,
    /// For each action in `mix`, its payoff against each profile that the others may play.
    pub payoffs: Vec<Vec<Rational>>,
    /// What every action earns in the equilibrium.
    pub values: Vec<Real>,
    /// False if `values` come from rounded probabilities.
    pub is_exact: bool,
}

impl Working {
    pub(super) fn of(game: &Game, solution: &Solution, budget: &Budget) -> Result<Working> {
        let mut working = Working { elimination: None, responses: None, equations: Vec::new(), unworked: 0 };
        let is_small = game.profile_count(budget).is_ok_and(|count| count <= QUICK_PROFILES);
        if is_small || solution.pure.groups.is_some() {
            working.responses = optional(table(game, &budget.with_quota(QUICK)))?.filter(|table| table.gap.is_none());
        }
        if is_small && let Some(tables) = optional(game.tables(budget))? {
            let quick = budget.with_quota(QUICK);
            let rounds =
                NormalForm::of(game, &quick).and_then(|form| Ok(eliminate(&form.own, Dominance::Strict, &quick)?));
            working.elimination = optional(rounds)?.map(|elimination| (game.clone(), elimination));
            if let Some(mixed) = &solution.mixed {
                let points: Vec<&Point> = match solution.pure.groups {
                    Some(_) => mixed.up_to_order().into_iter().map(|(point, _)| point).collect(),
                    None => mixed.points.iter().filter(|point| !mixed.is_pure(point)).collect(),
                };
                optional(working.add_equations(game, &tables, mixed, &points, budget))?;
            }
        }
        Ok(working)
    }

    fn add_equations(
        &mut self,
        game: &Game,
        tables: &[Cow<DMatrix<Rational>>],
        mixed: &Mixed,
        points: &[&Point],
        budget: &Budget,
    ) -> Result<()> {
        for point in points {
            let size: usize = mixed.profile(point).map(Vec::len).sum();
            if self.equations.len() < WORKED && size <= WORKED_ACTIONS {
                self.equations.push(equations(
                    game,
                    tables,
                    &mixed.profile(point).cloned().collect::<Vec<_>>(),
                    budget,
                )?);
            } else {
                self.unworked += 1;
            }
        }
        Ok(())
    }
}

fn equations(
    game: &Game,
    tables: &[Cow<DMatrix<Rational>>],
    profile: &[Mix],
    budget: &Budget,
) -> Result<Vec<Indifference>> {
    let (names, probabilities) = unknowns(profile);
    let shape = game.shape();
    let unknowns: Vec<Vec<String>> = probabilities.iter().map(|own| written(own, &names)).collect();
    let rounded = regret::is_unwieldy(profile).then(|| regret::approximated(profile, 128));
    let side = |(player, mix): (usize, &Mix)| {
        let others = || (0..shape.len()).filter(move |&k| k != player && profile[k].len() > 1);
        let mut sizes: Vec<usize> = profile.iter().map(Vec::len).collect();
        sizes[player] = 1;
        let choices: Vec<_> = (0..sizes.iter().product()).map(|index| profile_at(&sizes, index)).collect();
        let payoff = |action: usize, choice: &[usize]| {
            let mut actions: Vec<usize> = profile.iter().zip(choice).map(|(mix, &k)| mix[k].0).collect();
            actions[player] = action;
            tables[player][(actions[0], profile_index(&shape[1..], &actions[1..]))].clone()
        };
        let payoffs: Vec<Vec<Rational>> =
            mix.iter().map(|(action, _)| choices.iter().map(|choice| payoff(*action, choice)).collect()).collect();
        let multiplied = |payoffs: &Vec<Rational>| {
            let term = |(payoff, choice): (&Rational, &Vec<usize>)| {
                others().fold(Poly::from(payoff.clone()), |term, k| &term * &probabilities[k][choice[k]])
            };
            payoffs.iter().zip(&choices).map(term).fold(constant(0), |sum, term| &sum + &term).format(&names)
        };
        let weighed = |payoffs: &Vec<Rational>| {
            let factor = |name: &String| if name.contains(' ') { format!("({name})") } else { name.clone() };
            let weight = |choice: &Vec<usize>| others().map(|k| factor(&unknowns[k][choice[k]])).join("*");
            expectation(&payoffs.iter().map(Rational::to_string).zip(choices.iter().map(weight)).collect::<Vec<_>>())
        };
        let earnings: Vec<String> = payoffs.iter().map(multiplied).collect();
        Ok(Indifference {
            mix: mix.clone(),
            unknowns: unknowns[player].clone(),
            weighed: if choices.len() <= WEIGHED_TERMS {
                payoffs.iter().map(weighed).collect()
            } else {
                earnings.clone()
            },
            earnings,
            payoffs,
            values: regret::action_values(game, rounded.as_deref().unwrap_or(profile), player, budget)?,
            is_exact: rounded.is_none(),
        })
    };
    profile.iter().enumerate().map(side).collect()
}

/// One player's probabilities, with the last as 1 less the others in their order.
fn written(probabilities: &[Poly], names: &[String]) -> Vec<String> {
    let mut written: Vec<String> = probabilities[..probabilities.len() - 1].iter().map(|p| p.format(names)).collect();
    written.push(written.iter().fold("1".into(), |rest, name| format!("{rest} - {name}")));
    written
}

/// Names the probabilities with a letter for each player. Each player's last one is what the others leave.
fn unknowns(profile: &[Mix]) -> (Vec<String>, Vec<Vec<Poly>>) {
    let mut names = Vec::new();
    let mut probabilities = Vec::new();
    for (mix, letter) in profile.iter().zip("pqrsuvwxyzabcdef".chars()) {
        let mut own: Vec<Poly> = (1..mix.len()).map(|k| Poly::var(names.len() + k - 1)).collect();
        own.push(own.iter().fold(constant(1), |rest, p| &rest - p));
        names.extend((1..mix.len()).map(|k| if mix.len() == 2 { letter.to_string() } else { format!("{letter}{k}") }));
        probabilities.push(own);
    }
    (names, probabilities)
}

fn constant(n: i64) -> Poly {
    num::integer(n).into()
}
