//! Sets of infinitely many equilibria, as formulas in some free probabilities.

use super::support::Restriction;
use crate::algebra::{Condition, Family, Poly, RatFn, Real, Relation, all_hold, find_point};
use crate::limits::{Budget, Stop};
use crate::sort::Sort;

/// The equilibria that `profile` gives wherever `when` holds.
///
/// The variables are the probabilities of all the actions, player by player, as [`probability_names`] lists them.
/// A free probability is its own variable.
#[derive(Debug, Clone)]
pub struct Continuum {
    pub profile: Vec<Vec<RatFn>>,
    pub when: Vec<Condition>,
    pub payoffs: Vec<RatFn>,
    /// One of the equilibria, with the largest support.
    pub example: Vec<Vec<Real>>,
}

/// `p1_1`, `p1_2`, ...: player, then action.
pub fn probability_names(shape: &[usize]) -> Vec<String> {
    (1..).zip(shape).flat_map(|(player, &size)| (1..=size).map(move |action| format!("p{player}_{action}"))).collect()
}

impl Continuum {
    /// A family of solutions to `conditions`, with its boundary: one piece for each sign pattern of its denominators.
    pub(super) fn closures(
        game: &Restriction,
        family: &Family,
        conditions: &[Condition],
        budget: &Budget,
    ) -> Result<Vec<Continuum>, Stop> {
        let places = game.places();
        let global = |poly: &Poly| poly.rename(|var| places[var]);
        let value = |poly: &Poly| poly.compose(&family.values).rename(|var| places[var]).expect("variables stay apart");
        let profile: Vec<Vec<_>> = game.probabilities().iter().map(|own| own.iter().map(value).collect()).collect();
        let payoffs: Vec<_> = game.payoffs().iter().map(value).collect();
        let inequalities = conditions.iter().filter(|condition| condition.relation != Relation::Eq);
        let signed = |c: &Condition| if c.relation == Relation::Le { -value(&c.poly) } else { value(&c.poly) };
        let non_negative: Vec<_> = inequalities.map(signed).collect();
        let inside: Vec<_> = family.conditions.iter().map(|c| Condition::new(global(&c.poly), c.relation)).collect();
        let logic = Logic { variables: profile.iter().map(Vec::len).sum(), budget };
        // Equations that were not solved imply the original ones only where the slopes divided by do not vanish.
        let implicit = |c: &&Condition| matches!(c.relation, Relation::Eq | Relation::Ne);
        let kept = inside.iter().filter(implicit).filter(|_| !family.equations().is_empty()).cloned().collect();
        let mut pieces = Vec::new();
        for mut when in logic.split_by_signs(kept, &inside, non_negative.iter().map(RatFn::denom))? {
            let within = [&when[..], &inside].concat();
            let Some(point) = find_point(&within, logic.variables, budget)? else { continue };
            let point = Real::unify(&point, budget)?;
            for value in &non_negative {
                let flipped = value.denom().sign_at(&point, budget)?.is_lt();
                when.extend(logic.by_factors(&if flipped { -value.numer() } else { value.numer().clone() }, &within)?);
            }
            let at = |p: &RatFn| Ok(p.at(&point, budget)?.expect("the denominators have signs here"));
            let example = profile.iter().map(|own| own.iter().map(at).collect()).collect::<Result<_, Stop>>()?;
            let when = logic.irredundant(when)?;
            pieces.push(Continuum { profile: profile.clone(), when, payoffs: payoffs.clone(), example });
        }
        Ok(pieces)
    }

    pub fn contains(&self, profile: &[Vec<Real>], budget: &Budget) -> Result<bool, Stop> {
        let pairs = || self.profile.iter().flatten().zip(profile.iter().flatten());
        budget.spend(20 * pairs().count() as u64)?;
        if pairs().any(|(formula, p)| formula.as_constant().is_some_and(|c| p.as_rational() != Some(&c))) {
            return Ok(false);
        }
        let point = profile.concat();
        for (formula, p) in pairs() {
            if formula.at(&point, budget)?.as_ref() != Some(p) {
                return Ok(false);
            }
        }
        all_hold(&self.when, &point, budget)
    }

    pub(super) fn includes(&self, other: &Continuum, budget: &Budget) -> Result<bool, Stop> {
        if !self.contains(&other.example, budget)? {
            return Ok(false);
        }
        let values = other.profile.concat();
        let logic = Logic { variables: values.len(), budget };
        for (formula, value) in self.profile.iter().flatten().zip(&values) {
            let Some(own) = formula.compose(&values) else { return Ok(false) };
            if !logic.implies(&other.when, &Condition::new((&own - value).numer().clone(), Relation::Eq))? {
                return Ok(false);
            }
        }
        for Condition { poly, relation } in &self.when {
            let value = poly.compose(&values);
            if !logic.implies(&other.when, &Condition::new(value.numer() * value.denom(), *relation))? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

struct Logic<'a> {
    variables: usize,
    budget: &'a Budget,
}

impl Logic<'_> {
    fn implies(&self, conditions: &[Condition], conclusion: &Condition) -> Result<bool, Stop> {
        Ok(find_point(&[conditions, &[conclusion.negate()]].concat(), self.variables, self.budget)?.is_none())
    }

    /// `start` with each choice of strict signs for the factors of `polys` that occurs `inside`.
    fn split_by_signs<'p>(
        &self,
        start: Vec<Condition>,
        inside: &[Condition],
        polys: impl Iterator<Item = &'p Poly>,
    ) -> Result<Vec<Vec<Condition>>, Stop> {
        let mut factors = polys.map(|p| p.irreducible_factors(self.budget)).collect::<Result<Vec<_>, _>>()?.concat();
        factors.order();
        factors.dedup();
        let mut cases = vec![start];
        for factor in factors {
            for case in std::mem::take(&mut cases) {
                for sign in [Relation::Gt, Relation::Lt].map(|relation| Condition::new(factor.clone(), relation)) {
                    if !self.implies(&[&case, inside].concat(), &sign.negate())? {
                        cases.push([&case[..], &[sign]].concat());
                    }
                }
            }
        }
        Ok(cases)
    }

    /// Conditions that make `poly` at least zero, stating separately each factor that has one sign `within` the piece.
    fn by_factors(&self, poly: &Poly, within: &[Condition]) -> Result<Vec<Condition>, Stop> {
        let factored = poly.factor(self.budget)?;
        let mut rest = Poly::from(factored.constant);
        let mut conditions = Vec::new();
        for (factor, power) in &factored.factors {
            let mut steady = None;
            for signed in [factor.clone(), -factor].into_iter().filter(|_| factored.factors.len() > 1) {
                if steady.is_none() && self.implies(within, &Condition::new(signed.clone(), Relation::Gt))? {
                    steady = Some(signed);
                }
            }
            match steady {
                Some(signed) => {
                    rest = if signed != *factor && power % 2 == 1 { -rest } else { rest };
                    conditions.push(Condition::new(signed, Relation::Ge));
                }
                None => rest = rest * factor.pow(*power),
            }
        }
        conditions.push(Condition::new(rest, Relation::Ge));
        Ok(conditions)
    }

    /// Drops the conditions that the rest imply, trying the most complicated first.
    fn irredundant(&self, conditions: Vec<Condition>) -> Result<Vec<Condition>, Stop> {
        let mut kept = Condition::tidy(conditions).expect("the piece has a point");
        kept.order_by_key(|c| (c.poly.total_degree(), c.poly.variables().len()));
        for place in (0..kept.len()).rev() {
            let condition = kept.remove(place);
            if !self.implies(&kept, &condition)? {
                kept.insert(place, condition);
            }
        }
        Ok(kept)
    }
}
