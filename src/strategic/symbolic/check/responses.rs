//! Claims about best responses. A row may have a `when`, and rows against the same profile add up.

use super::Correspondence;
use super::lists::is_true;
use super::reading::{Profile, Reader, pure};
use super::witness::TRY_VALUES;
use crate::algebra::{RatFn, Relation};
use crate::diagnostic::{Error, Result};
use crate::formula::{Formula, Scope, Text, Value};
use crate::sort::Sort;
use crate::strategic::claims::{self, Form, Response};

use crate::marking::{Finding, Terms, Verdict, condition, sentence};
use crate::region::{Case, Evaluation, Path, Region};
use crate::strategic::claims::phrases::with_symbols;
use crate::strategic::finite::engine::next_profile;

/// The actions said to be best against one profile, each set on a region.
struct Row {
    player: usize,
    against: Profile,
    said: Vec<Case<Vec<usize>>>,
}

impl Reader<'_> {
    pub fn best_responses(&mut self, responses: &[Response], terms: &Terms) -> Result<Finding> {
        let mut rows: Vec<Row> = Vec::new();
        for entry in responses {
            if let Some(finding) = self.read_row(entry, &mut rows)? {
                return Ok(finding);
            }
        }
        let is_mixed = |response: &&Response| matches!(response.form, Form::MixedGraph(_));
        let in_full: Vec<usize> = responses.iter().filter(is_mixed).map(|response| response.player).collect();
        if rows.is_empty() && in_full.is_empty() {
            return Ok(Finding::open(Verdict::Incomplete, "No `when` here holds in this game."));
        }
        let mut findings = rows.iter().map(|row| self.judge_row(row)).collect::<Result<Vec<_>>>()?;
        if let Some(player) = terms.player.filter(|player| !in_full.contains(player)) {
            for against in self.asked(player, terms)? {
                findings.push(self.uncovered(&rows, player, &against)?);
            }
        }
        let right = || Finding::correct("These are exactly the best responses, wherever they are claimed.");
        Ok(Finding::worst(findings.into_iter().flatten()).unwrap_or_else(right))
    }

    /// Adds an entry to the rows, unless what it is against is no profile.
    fn read_row(&mut self, entry: &Response, rows: &mut Vec<Row>) -> Result<Option<Finding>> {
        let player = entry.player;
        let (others, actions, when) = match &entry.form {
            Form::Function(formula) => return self.read_formula(player, formula, rows),
            Form::Graph(text) => {
                return self.read_graph(player, &condition(&self.scope_of(player), text)?, rows).map(|()| None);
            }
            Form::MixedGraph(text) => {
                return Correspondence::new(self.model.game, player, self.model.budget())?.flaw(text);
            }
            Form::Against { others, actions, when } => (others, actions, when),
        };
        let actions = self.actions(player, actions)?;
        let claims = self.profile(others, Some(player), &self.within(when.as_ref())?)?;
        if let Some(finding) = self.refute(&claims, false)? {
            return Ok(Some(finding));
        }
        for (region, against) in claims.into_iter().filter_map(|claim| Some((claim.region, claim.value?))) {
            let said = Case { region, value: actions.clone() };
            match rows.iter_mut().find(|row| row.player == player && row.against == against) {
                Some(row) => row.said.push(said),
                None => rows.push(Row { player, against, said: vec![said] }),
            }
        }
        Ok(None)
    }

    fn scope_of(&self, player: usize) -> Scope {
        self.model.game.scope.with_budget(self.model.budget()).for_player(player)
    }

    /// Adds a row for each profile of the others, with each action listed wherever the condition holds of it.
    fn read_graph(&self, player: usize, graph: &Formula, rows: &mut Vec<Row>) -> Result<()> {
        let model = &self.model;

        model.game.profile_count(model.budget())?;
        let mut profile = vec![0; model.shape.len()];
        let mut others = model.game.shape();
        others[player] = 1;
        loop {
            let said = model.explore(|path| -> Result<Vec<usize>> {
                let mut tried = profile.clone();
                let mut actions = Vec::new();
                for action in 0..model.shape[player] {
                    tried[player] = action;
                    actions.extend(is_true(model, path, graph, &tried)?.then_some(action));
                }
                Ok(actions)
            })?;
            rows.push(Row { player, against: pure(&profile), said });
            if !next_profile(&others, &mut profile) {
                return Ok(());
            }
        }
    }

    /// Adds a row for each profile of the others, unless the formula gives something that is no action.
    fn read_formula(&self, player: usize, text: &Text, rows: &mut Vec<Row>) -> Result<Option<Finding>> {
        let game = self.model.game;
        let budget = self.model.budget();
        let (formula, is_graph) =
            claims::response_formula(&self.scope_of(player), text, &game.players[player].variable)?;
        if is_graph {
            return self.read_graph(player, &formula, rows).map(|()| None);
        }
        game.profile_count(budget)?;
        let place = |value: &Value| game.players[player].actions.iter().position(|action| action == value);
        let mut profile = vec![0; game.players.len()];
        let mut others = game.shape();
        others[player] = 1;
        loop {
            let against = pure(&profile);
            let inputs = game.actions_at(&profile);
            let mut said = Vec::new();
            for Case { region, value } in self.model.explore(|path| path.evaluate_values(&formula, &inputs))? {
                let actions = match &value {
                    Evaluation::Value(Value::List(all)) if place(&Value::List(all.clone())).is_none() => {
                        all.iter().map(place).collect()
                    }
                    Evaluation::Value(Value::Symbolic(_)) => {
                        return Err(Error::unsupported("the formula must choose among the actions by `if`"));
                    }
                    Evaluation::Value(one) => place(one).map(|action| vec![action]),
                    Evaluation::Undefined(..) => None,
                };
                let Some(value) = actions else {
                    let point = self.sample(&region)?;
                    let name = &game.players[player].name;
                    let against = self.profile_at(&against, Some(player), &point);
                    let rest = sentence!("this gives no action of {name} against {against}.", name, against);
                    let reason = with_symbols(self.space(), &point, rest);
                    return Ok(Some(Finding::open(Verdict::Wrong, reason)));
                };
                said.push(Case { region, value });
            }
            rows.push(Row { player, against, said });
            if !next_profile(&others, &mut profile) {
                return Ok(None);
            }
        }
    }

    fn judge_row(&self, row: &Row) -> Result<Option<Finding>> {
        let mut findings = Vec::new();
        for said in &row.said {
            for case in self.space().explore(&said.region, |path| self.slip(path, row, &said.value))? {
                if let Some((action, values)) = case.value {
                    findings.push(self.explain_slip(row, &case.region, action, &values)?);
                }
            }
        }
        Ok(Finding::worst(findings))
    }

    /// A listed action that is not best or else a best one that no row lists, and what each action pays.
    fn slip(&self, path: &mut Path, row: &Row, listed: &[usize]) -> Result<Option<(usize, Vec<RatFn>)>> {
        let values = self.action_values(path, row.player, &row.against)?;
        let unlisted = (0..values.len()).filter(|action| !listed.contains(action));
        for action in listed.iter().copied().chain(unlisted) {
            let mut is_best = true;
            for rival in listed.iter().map(|&first| &values[first]).chain(&values) {
                is_best = is_best && path.holds(&(&values[action] - rival), Relation::Ge)?;
            }
            let mut is_said = listed.contains(&action);
            for other in row.said.iter().filter(|other| other.value.contains(&action)) {
                is_said = is_said || (is_best && path.satisfies_all(other.region.conditions())?);
            }
            if is_best != is_said {
                return Ok(Some((action, values)));
            }
        }
        Ok(None)
    }

    fn explain_slip(&self, row: &Row, region: &Region, action: usize, values: &[RatFn]) -> Result<Finding> {
        let player = row.player;
        let point = self.sample(region)?;
        let name = &self.model.game.players[player].name;
        let label = self.label(player, action);
        let (best, most) = self.best_at(values, &point);
        let gets = self.at(&values[action], &point);
        let against = self.profile_at(&row.against, Some(player), &point);
        if gets == most {
            let rest = sentence!(
                "{label} is also a best response of {name} to {against}: it pays {gets}.",
                label,
                name,
                against,
                gets
            );
            let hint = format!("For some values, {name} has more best responses. {TRY_VALUES}");
            return Ok(Finding::incomplete(with_symbols(self.space(), &point, rest), hint).noting("A tie is left out."));
        }
        let better = self.label(player, best);
        let rest = sentence!(
            "against {against}, {name} gets {gets} from {label} but {most} from {better}.",
            against,
            name,
            gets,
            label,
            most,
            better
        );
        let hint = format!("Compare again what each action pays {name}. {TRY_VALUES}");
        Ok(Finding::wrong(with_symbols(self.space(), &point, rest), hint).with_deviation(player, better, &most - &gets))
    }

    /// The finding if the rows do not answer a profile that was asked about, for all values of the symbols.
    fn uncovered(&self, rows: &[Row], player: usize, against: &Profile) -> Result<Option<Finding>> {
        // In a symmetric game, one order of the others' actions stands for all.
        let key = |profile: &Profile| {
            let mut profile = profile.clone();
            profile.order_by_key(|own| own.first().filter(|_| self.model.symmetric).map(|(action, _)| *action));
            profile
        };
        let own = rows.iter().filter(|row| row.player == player && key(&row.against) == key(against));
        let covered: Vec<_> = own.flat_map(|row| &row.said).map(|said| said.region.clone()).collect();
        let Some(gap) = self.space().excess(&self.model.domain, &covered)? else { return Ok(None) };
        let point = self.sample(&gap)?;
        let rest = sentence!(
            "no best response to {others} is given.",
            others = self.profile_at(against, Some(player), &point)
        );
        let reason = with_symbols(self.space(), &point, rest);
        Ok(Some(Finding::open(Verdict::Incomplete, reason)))
    }

    /// The pure profiles that a player's best responses are asked for: all of them unless the terms say which.
    pub fn asked(&mut self, player: usize, terms: &Terms) -> Result<Vec<Profile>> {
        let Some(against) = claims::against(terms) else {
            let stand_in = if self.model.symmetric { 0 } else { player };
            let own = |mut profile: Vec<usize>| {
                profile[stand_in..=player].rotate_left(1);
                pure(&profile)
            };
            self.model.profiles().map(drop)?;
            return Ok(self.model.situations(stand_in).map(own).collect());
        };
        let mut profiles = Vec::new();
        for item in against.one_or_many() {
            let others = claims::Profile::read_others(item, &self.labels.cast, player)?;
            let cases = self.profile(&others, Some(player), &self.within(None)?)?;
            profiles.extend(cases.into_iter().find_map(|case| case.value));
        }
        self.misnamed.take().map_or(Ok(profiles), |finding| Err(Error::input(finding.reason_text()).at(&against.span)))
    }
}
