//! Claims about best responses.

use super::ContinuousJudge;
use super::reading::Reader;
use crate::algebra::{RatFn, Relation};
use crate::diagnostic::{Error, Result};
use crate::document::typed;
use crate::formula::{Formula, Text};
use crate::input::toml::Item;
use crate::limits::Budget;
use crate::marking::{Finding, Terms, Verdict, condition, sentence};
use crate::region::{Case, Evaluation, Path, Region, compare};
use crate::strategic::claims::phrases::with_symbols;
use crate::strategic::claims::{Form, Profile, Response, corner_share, response_formula};
use crate::strategic::real::engine::{self, maximize};

impl ContinuousJudge<'_> {
    pub(super) fn best_responses(&self, responses: &[Response], terms: &Terms, budget: &Budget) -> Result<Finding> {
        let findings = responses.iter().filter_map(|response| self.one_response(response, terms, budget).transpose());
        let findings: Vec<Finding> = findings.collect::<Result<_>>()?;
        let count = findings.len();
        // Credit for a missed corner needs every slip to be one.
        let is_creditable = findings.iter().all(|finding| finding.verdict.passes(false) || finding.credit.is_some());
        let is_whole = |response: &Response| response.is_general() && Some(response.player) == terms.player;
        let falls_short = terms.player.is_some() && !responses.iter().any(is_whole);
        match Finding::worst(findings) {
            Some(finding) if finding.verdict.passes(false) && falls_short => {
                let reason = "This is right, but the problem asks for the best response to anything, as a `formula`.";
                Ok(Finding::incomplete(reason, reason))
            }
            Some(finding) if finding.verdict == Verdict::Correct && count > 1 => {
                Ok(Finding::correct("These are exactly the best responses."))
            }
            Some(finding) if is_creditable => Ok(finding),
            Some(finding) => Ok(Finding { credit: None, ..finding }),
            None => Ok(Finding::open(Verdict::Incomplete, "No `when` here holds in this game.")),
        }
    }

    /// `None` if the response is for a case that never arises.
    fn one_response(&self, response: &Response, terms: &Terms, budget: &Budget) -> Result<Option<Finding>> {
        let player = response.player;
        let text = match &response.form {
            Form::Function(text) | Form::Graph(text) | Form::MixedGraph(text) => text,
            Form::Against { others, .. } if self.game.count().is_some() => {
                let common = &self.game.players[1].variable;
                let message = format!("with any number of players, give a `formula` in the others' action {common}");
                return Err(Error::input(message).at(&others.span));
            }
            Form::Against { others, actions, when } => {
                return self.reader(budget)?.response_at(player, others, actions, when.as_ref());
            }
        };
        let graph = engine::graph(self.responses(player)?, self.game.action(player));
        let reader = Reader::new(self.model()?.fork(budget));
        let scope = reader.scope.for_player(player);
        let others = self.game.feasible(Some(player));
        let within: Vec<Region> = self.occasions(player)?.iter().map(|part| part.intersect(&others)).collect();
        let claimed = match response.form {
            Form::Function(_) => {
                let (formula, _) = response_formula(&scope, text, &self.cast.variables[player])?;
                reader.graph_of(player, &[formula], &reader.unknowns, &within)?
            }
            _ => {
                let allowed = Vec::from_iter(within.iter().map(|part| part.intersect(&self.game.allowed(player))));
                reader.truth(&condition(&scope, text)?, &allowed)?
            }
        };
        let graph: Vec<Region> = graph.iter().map(|piece| piece.intersect(&others)).collect();
        let mut finding = reader.compare_graphs(player, &claimed, &graph)?;
        if let Some(share) = corner_share(terms, budget)?
            && terms.player == Some(player)
            && !finding.verdict.passes(false)
            && reader.agree_inside(player, &claimed, &graph)?
        {
            finding.credit = Some(share);
        }
        Ok(Some(finding))
    }
}

impl Reader<'_> {
    /// Whether a claim is right, and says something, wherever the action is strictly inside its interval.
    fn agree_inside(&self, player: usize, claimed: &[Region], graph: &[Region]) -> Result<bool> {
        let game = self.setting.game;
        let not_an_end = |end| compare(&self.unknowns[player], Relation::Ne, end);
        let inside =
            game.players[player].interval.ends().map(not_an_end).collect::<Region>().intersect(&game.allowed(player));
        let [claimed, graph] =
            [claimed, graph].map(|union| Vec::from_iter(union.iter().map(|it| it.intersect(&inside))));
        let space = self.space();
        Ok(space.excess(&graph, &[])?.is_some()
            && space.excess(&claimed, &graph)?.is_none()
            && space.excess(&graph, &claimed)?.is_none())
    }

    /// Where the player's action is a value of one of the formulas, each of which gives a number or a list.
    fn graph_of(
        &self,
        player: usize,
        formulas: &[Formula],
        inputs: &[RatFn],
        within: &[Region],
    ) -> Result<Vec<Region>> {
        let mut graph = Vec::new();
        for (formula, region) in formulas.iter().flat_map(|formula| within.iter().map(move |region| (formula, region)))
        {
            let values = |path: &mut Path| match path.evaluate(formula, inputs)? {
                Evaluation::Value(value) => {
                    let values = value.as_list().unwrap_or(std::slice::from_ref(&value));
                    values.iter().map(|value| self.space().term(value, formula.span())).collect()
                }
                Evaluation::Undefined(..) => Ok::<Vec<RatFn>, Error>(Vec::new()),
            };
            let cases = self.space().explore(region, values)?;
            let var = self.setting.game.action(player);
            let is_truth = |value: &[RatFn]| value == [RatFn::zero()] || value == [RatFn::one()];
            if cases.iter().any(|case| case.region.mentions(var)) && cases.iter().all(|case| is_truth(&case.value)) {
                // A condition such as `q1 = 5 - q2/2`. An equation may name an action that is not allowed.
                for Case { region, .. } in cases.into_iter().filter(|case| case.value == [RatFn::one()]) {
                    let is_equation = region.equalities().any(|equation| equation.contains(var));
                    graph.push(if is_equation { region } else { region.intersect(&self.setting.game.allowed(player)) });
                }
                continue;
            }
            for Case { region, value } in cases {
                if value.iter().any(|action| action.contains(var)) {
                    let own = &self.setting.game.players[player].variable;
                    return Err(Error::input(format!("a formula for {own} cannot use {own} itself"))
                        .at(formula.span())
                        .with_help("to give a condition instead, write `region = \"...\"`"));
                }
                graph.extend(
                    value.iter().map(|action| region.and(&compare(&self.unknowns[player], Relation::Eq, action))),
                );
            }
        }
        Ok(graph)
    }

    /// Judges the best responses to one profile of the others, without solving the game.
    fn response_at(
        &self,
        player: usize,
        against: &Profile,
        actions: &Item,
        when: Option<&Text>,
    ) -> Result<Option<Finding>> {
        let (game, space) = (self.setting.game, self.space());
        let others = against.entries.iter().map(|entry| self.formula(entry));
        let others: Vec<Formula> = others.collect::<Result<_>>()?;
        let action =
            |entry: &Item| Ok(response_formula(&self.scope, &entry.as_formula()?, &game.players[player].variable)?.0);
        let formulas: Vec<Formula> = actions.one_or_many().iter().map(action).collect::<Result<_>>()?;
        let read = |path: &mut Path| {
            others.iter().map(|other| path.number(other, &self.unknowns)).collect::<Result<Option<Vec<_>>>>()
        };
        let within = self.within(when)?;
        if within.is_empty() {
            return Ok(None);
        }
        let mut claimed = Vec::new();
        let mut graph = Vec::new();
        for part in &within {
            for Case { region, value } in space.explore(part, read)? {
                let value = value.filter(|actions| actions.iter().all(|action| !space.has_actions(action.numer())));
                let mut profile =
                    value.ok_or_else(|| Error::input("these must be definite actions").at(&against.span))?;
                profile.insert(player, self.unknowns[player].clone());
                let facing: Region =
                    self.unknowns.iter().zip(&profile).map(|(x, at)| compare(x, Relation::Eq, at)).collect();
                let facing = facing.intersect(&game.feasible(Some(player))).intersect(&region);
                if space.is_empty(&facing)? {
                    return Err(Error::input("the other players cannot choose these actions").at(&against.span));
                }
                let function = self.setting.own_payoff(player, &profile, &region)?;
                for best in maximize(space, &region, &function, game.action(player))? {
                    let within = facing.intersect(&best.region);
                    graph.extend(
                        best.value.set().iter().map(|interval| within.intersect(&interval.around(&profile[player]))),
                    );
                }
                claimed.extend(self.graph_of(player, &formulas, &profile, &[facing])?);
            }
        }
        let finding = self.compare_graphs(player, &claimed, &graph)?;
        match self.decimals(actions.one_or_many()).filter(|_| finding.verdict == Verdict::Wrong) {
            Some(written) => Ok(self.rounded_responses(player, &written, &graph)?.or(Some(finding))),
            None => Ok(Some(finding)),
        }
    }

    /// The finding if each number is a best response rounded.
    fn rounded_responses(
        &self,
        player: usize,
        written: &[crate::marking::Written],
        graph: &[Region],
    ) -> Result<Option<Finding>> {
        let mut exact = Vec::new();
        let mut meant = Vec::new();
        for number in written {
            let Some(near) = self.rounds_to(&self.unknowns[player], number) else { return Ok(None) };
            let found =
                graph.iter().map(|piece| self.space().witness(&piece.intersect(&near))).find_map(Result::transpose);
            let Some(point) = found.transpose()? else { return Ok(None) };
            let entries = self.pinned(&point)?.1;
            meant.push(self.unknowns.iter().zip(&entries).map(|(x, at)| compare(x, Relation::Eq, at)).collect());
            exact.push(self.space().show(&point[player]));
        }
        let finding = self.compare_graphs(player, &meant, graph)?;
        Ok(Some(if finding.verdict == Verdict::Correct { Finding::rounded(typed(exact.join(", "))) } else { finding }))
    }

    fn compare_graphs(&self, player: usize, claimed: &[Region], graph: &[Region]) -> Result<Finding> {
        let space = self.space();
        let name = &self.setting.game.players[player].name;
        if let Some(extra) = space.excess(claimed, graph)? {
            let point = self.sample(&extra)?;
            let fault = match self.out_of_range(&point, player) {
                Some(fault) => Some(fault),
                None => self.better_action(&point, player)?,
            };
            let fault = fault.ok_or_else(|| Error::unsupported("no better action could be found"))?;
            let action = typed(self.show(&self.actions(&point)[player], &point));
            let against = self.against(&point, player);
            let lead = sentence!("{action} is not a best response {against}.", action, against);
            return Ok(self.introduce(fault, &point, lead));
        }
        let Some(missing) = space.excess(graph, claimed)? else {
            return Ok(Finding::correct(format!(
                "These are exactly the best responses of {name}{}.",
                self.generality()
            )));
        };
        let point = self.sample(&missing)?;
        let action = typed(self.show(&self.actions(&point)[player], &point));
        let against = self.against(&point, player);

        if claimed.is_empty() {
            let hint = format!("Something is missing. Find what is best for {name} there.");
            let reason = sentence!("{against}, {action} is a best response, and it is missing.", against, action);
            return Ok(Finding::incomplete(with_symbols(space, &point, reason), hint));
        }
        let reason = sentence!("{against}, {action} is a best response too.", against, action);
        let hint = format!("Something is missing. Look for where {name} does equally well with several actions.");
        Ok(Finding::incomplete(with_symbols(space, &point, reason), hint)
            .noting("Every action that ties for best counts."))
    }
}
