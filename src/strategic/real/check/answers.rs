//! Right answers, as a sheet would give them.

use super::ContinuousJudge;
use super::reading::Reader;
use crate::algebra::RatFn;
use crate::diagnostic::Result;
use crate::limits::Budget;
use crate::marking::{Terms, quoted};
use crate::region::{Case, Region, Space};
use crate::strategic::claims::writing::{self, list};
use crate::strategic::claims::{self, Demands, Topic, quantities};
use crate::strategic::real::engine::{self, Piece};

impl ContinuousJudge<'_> {
    pub(super) fn answer_to(&self, topic: Topic, terms: &Terms, budget: &Budget) -> Result<Option<String>> {
        if topic == Topic::ResponseFunction {
            let players = terms.player.map_or(0..self.game.deciders().len(), |player| player..player + 1);
            return Ok(Some(list(
                players.map(|player| self.response_answer(player, budget)).collect::<Result<Vec<_>>>()?,
            )));
        }
        if matches!(topic, Topic::Payoffs | Topic::Values) {
            let answer = self.quantities_answer(quantities::asked(topic, terms, &self.cast)?, budget)?;
            return claims::first_correct(self, topic, terms, answer, budget);
        }
        let (reader, equilibria) = self.solved_reader(budget)?;
        let space = reader.space();
        let symmetric: Vec<Region>;
        let equilibria = if Demands::of(terms).symmetric {
            let parts = equilibria.iter().map(|region| space.tidy(&region.intersect(&reader.diagonal())));
            symmetric = parts.collect::<Result<Vec<_>, _>>()?.concat();
            &symmetric
        } else {
            equilibria
        };
        let pieces: Vec<Piece> = equilibria.iter().map(|region| reader.piece(region)).collect();
        let profile = |piece: &Piece| {
            list(piece.profile.iter().take(self.game.deciders().len()).map(|entry| quoted(space.formula(entry))))
        };
        let is_plain = |piece: &Piece| piece.when.is_everything();
        Ok(match topic {
            Topic::Equilibrium => reader.one_equilibrium(&pieces)?.map(|entries| list(entries.iter().map(quoted))),
            Topic::PureEquilibria | Topic::Equilibria if pieces.iter().all(is_plain) => {
                Some(list(pieces.iter().map(profile)))
            }
            Topic::PureEquilibria | Topic::Equilibria => {
                let is_only = pieces.iter().all(|piece| piece.is_point(space)) && reader.are_disjoint(&pieces)?;
                reader
                    .one_equilibrium(&pieces)?
                    .filter(|_| is_only)
                    .map(|entries| list([list(entries.iter().map(quoted))]))
            }
            Topic::Region | Topic::Always => Some(quoted(union(space, equilibria))),
            Topic::Regime => Some(list(
                pieces.iter().map(|piece| writing::regime(writing::condition(space, &piece.when), profile(piece))),
            )),
            Topic::Value => {
                let values = self.game_value(&reader)?;
                let mut cases = Vec::new();
                for Case { region, value } in values {
                    let projections = space.symbol_values(&[region])?.unwrap_or_default();
                    cases.extend(projections.into_iter().map(|region| Case { region, value: value.clone() }));
                }
                Some(quoted(space.piecewise(&space.merge_formulas(cases)?)?))
            }
            _ => None,
        })
    }

    fn response_answer(&self, player: usize, budget: &Budget) -> Result<String> {
        let responses = self.responses(player)?;
        let space = self.model()?.fork(budget).against(player);
        let single = |case: &Case<engine::Response>| {
            Some(Case { region: case.region.clone(), value: case.value.single()?.clone() })
        };
        let regions: Vec<Region> = responses.iter().map(|case| case.region.clone()).collect();
        let is_total = space.excess(self.occasions(player)?, &regions)?.is_none();
        Ok(match responses.iter().map(single).collect::<Option<Vec<_>>>().filter(|_| is_total) {
            Some(function) => writing::response_function(player, &space.piecewise(&function)?),
            None => {
                let graph = engine::graph(responses, self.game.action(player));
                let parts = graph.iter().map(|piece| space.tidy(piece)).collect::<Result<Vec<_>, _>>()?;
                writing::response_graph(player, &union(&space, &parts.concat()))
            }
        })
    }
}

impl Reader<'_> {
    /// A profile that is an equilibrium at every value of the symbols, if the pieces give one.
    fn one_equilibrium(&self, pieces: &[Piece]) -> Result<Option<Vec<String>>> {
        let space = self.space();
        if let Some(piece) = pieces.first().filter(|_| space.symbol_count() == 0) {
            return Ok(Some(self.sample(&piece.region)?.iter().map(|number| space.show(number)).collect()));
        }
        let (mut covered, mut cases): (Vec<Region>, Vec<Case<&[RatFn]>>) = Default::default();
        for piece in pieces.iter().filter(|piece| piece.is_point(space)) {
            let parts = space.simplify(space.subtract(&piece.when, &covered)?)?;
            cases.extend(parts.into_iter().map(|region| Case { region, value: &piece.profile[..] }));
            covered.push(piece.when.clone());
        }
        if space.excess(&self.setting.domain, &covered)?.is_some() {
            return Ok(None);
        }
        let entry = |player: usize| {
            let own = cases.iter().map(|case| Case { region: case.region.clone(), value: case.value[player].clone() });
            Ok(space.piecewise(&own.collect::<Vec<_>>())?)
        };
        (0..self.setting.game.deciders().len()).map(entry).collect::<Result<_>>().map(Some)
    }

    fn are_disjoint(&self, pieces: &[Piece]) -> Result<bool> {
        for (place, piece) in pieces.iter().enumerate() {
            for earlier in &pieces[..place] {
                if !self.space().is_empty(&piece.when.intersect(&earlier.when))? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

fn union(space: &Space, regions: &[Region]) -> String {
    let conditions = regions.iter().map(|region| writing::condition(space, region).unwrap_or_else(|| "0 = 0".into()));
    writing::any_of(conditions.map(|condition| if regions.len() > 1 { format!("({condition})") } else { condition }))
}
