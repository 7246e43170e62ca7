//! Plays a script out in every way, which gives its tree.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::batch::Batch;
use super::deferred::Deferred;
use super::players;
use super::rules::{self, Offer, Round, Rule};
use super::script::{Payoffs, Script};
use super::tables::Cell;
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::extensive::engine::{Builder, Tree, amount, check_size};
use crate::formula::{Formula, Value};
use crate::limits::Budget;
use crate::num;
use crate::strategic::finite::engine::{Payoff, profile_index};

/// How often a script is played, and what each round counts for beside the one before.
pub struct Repetition {
    pub rounds: usize,
    pub discount: Value,
}

/// What happened at one place in the order of play: the drawn types, then each round's moves.
#[derive(Clone, Default)]
struct Step {
    /// Empty if the move is skipped.
    actions: Arc<[Value]>,
    taken: usize,
    /// A number for the play before this step.
    past: u64,
    menu: u32,
    /// The information set, or else chance's probabilities.
    set: Option<u32>,
    odds: Vec<Value>,
}

impl Step {
    fn value(&self) -> Option<&Value> {
        self.actions.get(self.taken)
    }
}

/// The place of a move, the play before the first step that its mover misses, and what she sees after that.
type Knowledge = (usize, u64, Box<[Option<Value>]>);

struct Unfolding<'a> {
    round: Round<'a>,
    repetition: &'a Repetition,
    /// The players whose types are drawn.
    drawn: Vec<usize>,
    table_moves: Option<[usize; 2]>,
    rules: Vec<Rule>,
    formulas: Vec<Formula>,
    deferred: Deferred,
    batch: Batch,
    /// In a repeated game, the payoffs of a round by the places of its types and actions.
    rounds: FxHashMap<Vec<usize>, Vec<Value>>,
    steps: Vec<Step>,
    /// Before each round, its weight and the payoffs so far.
    totals: Vec<(Value, Vec<Value>)>,
    sets: FxHashMap<Knowledge, u32>,
    visits: u64,
    used_tables: FxHashSet<usize>,
    labels: FxHashSet<Arc<str>>,
    /// `None` while the tree is only being measured.
    builder: Option<Builder>,
    leaves: usize,
    budget: &'a Budget,
}

/// One for each case of the payoffs.
pub fn trees(script: &Script, repetition: &Repetition, budget: &Budget) -> Result<Vec<Arc<Tree>>> {
    let round = Round::new(script);
    let drawn: Vec<_> = (0..script.players.len()).filter(|&player| !script.types[player].is_empty()).collect();
    let length = repetition.rounds.saturating_mul(round.moves.len()).saturating_add(drawn.len());
    let type_profiles = drawn.iter().map(|&player| script.types[player].len()).fold(1, usize::saturating_mul);
    check_size(type_profiles, length.saturating_mul(10), budget)?;
    let mut unfolding = Unfolding {
        table_moves: round.table_moves()?,
        round,
        repetition,
        drawn,
        rules: Vec::new(),
        formulas: Vec::new(),
        deferred: Deferred::new(&script.symbols, budget),
        batch: Batch::default(),
        rounds: FxHashMap::default(),
        steps: vec![Step::default(); length],
        totals: vec![(amount::ONE, vec![amount::ZERO; script.players.len()])],
        sets: FxHashMap::default(),
        visits: 0,
        used_tables: FxHashSet::default(),
        labels: FxHashSet::default(),
        builder: None,
        leaves: 0,
        budget,
    };
    unfolding.run()?;
    unfolding.steps.fill(Step::default());
    unfolding.builder = Some(Builder::new(script.players.clone(), script.symbols.clone(), budget));
    unfolding.run()?;
    unfolding.check_spelling()?;
    unfolding.sets = FxHashMap::default();
    unfolding.deferred.resolve(unfolding.builder.map(Builder::finish).unwrap_or_default())
}

impl Unfolding<'_> {
    fn run(&mut self) -> Result<()> {
        let mut place = 0;
        loop {
            while self.enter(place).map_err(|error| self.locate(error, place))? {
                place += 1;
            }
            loop {
                let Some(earlier) = place.checked_sub(1) else { return Ok(()) };
                let step = &mut self.steps[earlier];
                step.taken += 1;
                if step.taken < step.actions.len() {
                    break;
                }
                match (self.builder.as_mut().filter(|_| !step.actions.is_empty()), step.set) {
                    (Some(builder), Some(set)) => builder.close_decision(set),
                    (Some(builder), None) => builder.close_chance(step.menu, &step.odds),
                    (None, _) => {}
                }
                place = earlier;
            }
        }
    }

    /// Opens the step at `place`, unless play ends there.
    fn enter(&mut self, place: usize) -> Result<bool> {
        if place == self.steps.len() && self.builder.is_some() {
            return self.add_leaves().map(|()| false);
        }
        self.budget.spend(40)?;
        self.visits += 1;
        let script = self.round.script;
        let Some(played) = place.checked_sub(self.drawn.len()) else {
            let (types, odds): (Vec<_>, _) = script.types[self.drawn[place]].iter().cloned().unzip();
            self.open(place, types.into())?;
            self.steps[place].odds = odds;
            return Ok(true);
        };
        let length = self.round.moves.len();
        if played == 0 {
            self.compile()?;
        } else if played % length == 0 && self.builder.is_some() {
            self.pay(place - length..place, played / length)?;
        }
        if self.builder.is_none() && self.measure(played) {
            return check_size(self.leaves, 0, self.budget).map(|()| false);
        }
        self.enter_move(place, played % length).map(|()| true)
    }

    /// Adds the leaf at hand, and those of its siblings whose payoffs are ready.
    fn add_leaves(&mut self) -> Result<()> {
        let last = self.steps.len() - 1;
        let steps = self.steps.len() - self.round.moves.len()..self.steps.len();
        if self.batch.needs_filling() {
            let inputs = self.inputs(steps.clone());
            self.batch.fill(&self.formulas, &inputs, self.budget);
        }
        let step = &mut self.steps[last];
        let ready = self.batch.take(step.actions.len().saturating_sub(step.taken));
        if let Some(builder) = self.builder.as_mut().filter(|_| !ready.is_empty()) {
            step.taken += ready.len() / self.formulas.len() - 1;
            return builder.leaves(ready);
        }
        self.budget.spend(40)?;
        let mut payoffs = self.payoffs(steps)?;
        if self.repetition.rounds > 1 {
            let (weight, totals) = &self.totals[self.repetition.rounds - 1];
            for (payoff, total) in payoffs.iter_mut().zip(totals) {
                *payoff = amount::add(total, &amount::multiply(weight, payoff));
            }
            self.budget.spend(payoffs.iter().map(amount::cost).sum())?;
        }
        self.builder.as_mut().map_or(Ok(()), |builder| builder.leaf(&payoffs))
    }

    /// Counts the leaves below, if every move from here on offers a fixed list.
    fn measure(&mut self, played: usize) -> bool {
        let width = |later: usize| match &self.rules[later % self.rules.len()] {
            Rule { when: None, offer: Offer::Fixed(actions), .. } => Some(actions.len()),
            _ => None,
        };
        let mut rest = played..self.steps.len() - self.drawn.len();
        let leaves = rest.try_fold(1_usize, |leaves, later| Some(leaves.saturating_mul(width(later)?)));
        self.leaves = self.leaves.saturating_add(leaves.unwrap_or(0));
        leaves.is_some()
    }

    fn compile(&mut self) -> Result<()> {
        let script = self.round.script;
        let mut types = vec![amount::ONE; script.players.len()];
        for (&player, step) in self.drawn.iter().zip(&self.steps) {
            types[player] = step.actions[step.taken].clone();
        }
        self.rules = self.round.rules(&types, self.budget)?;
        if self.builder.is_some() {
            let formulas = (0..types.len()).filter_map(|player| script.payoff(player, &types).transpose());
            self.formulas = formulas.collect::<Result<_>>()?;
            if !self.formulas.is_empty() && self.repetition.rounds == 1 {
                self.batch = Batch::new(&self.round, &self.rules);
            }
        }
        Ok(())
    }

    fn open(&mut self, place: usize, actions: Arc<[Value]>) -> Result<()> {
        let step = &mut self.steps[place];
        if let Some(builder) = self.builder.as_mut().filter(|_| !actions.is_empty()) {
            builder.open()?;
            if !Arc::ptr_eq(&step.actions, &actions) {
                step.menu = builder.menu(&actions.iter().map(Value::to_string).collect::<Vec<_>>());
                Value::List(actions.clone()).any(&mut |part| {
                    self.labels.extend(if let Value::Label(label) = part { Some(label.clone()) } else { None });
                    false
                });
            }
        }
        step.actions = actions;
        step.taken = 0;
        step.past = self.visits;
        Ok(())
    }

    /// `turn` is the move's place in its round.
    fn enter_move(&mut self, place: usize, turn: usize) -> Result<()> {
        let script = self.round.script;
        let so_far = place - turn..place;
        let rule = &self.rules[turn];
        let (stage, mover) = self.round.moves[turn];
        let needs_inputs = rule.when.is_some() || rule.odds.is_some() || matches!(rule.offer, Offer::Listed(_));
        let inputs = if needs_inputs { self.inputs(so_far.clone()) } else { Vec::new() };
        if let Some(when) = &rule.when {
            match when.eval(&inputs, self.budget)? {
                Value::Int(1) => {}
                Value::Int(0) => return self.open(place, Arc::default()),
                _ => return Err(Error::input("`when` must be a condition, such as \"a = 'In'\"").at(when.span())),
            }
        }
        let actions = match (&rule.offer, &script.payoffs) {
            (Offer::Fixed(actions), _) => actions.clone(),
            (Offer::Listed(formula), _) => rules::listed(formula, &inputs, mover.slots.len(), self.budget)?,
            (Offer::FromTables, Payoffs::Tables(tables)) => {
                tables.labels(mover.player.unwrap_or_default(), &self.key(so_far)).into()
            }
            (Offer::FromTables, _) => unreachable!("only tables give labels"),
        };
        let odds = match &rule.odds {
            Some((formulas, span)) => {
                let odds =
                    formulas.iter().map(|odds| players::as_amount(odds.eval(&inputs, self.budget)?, odds.span()));
                let odds: Vec<_> = odds.collect::<Result<_>>()?;
                players::check_odds(&odds, Some(&script.symbols), span).map(|()| odds)?
            }
            None if mover.player.is_none() => vec![num::ratio(1, actions.len()).into(); actions.len()],
            None => Vec::new(),
        };
        self.open(place, actions)?;
        self.steps[place].odds = odds;
        let Some(player) = mover.player else { return Ok(()) };
        let knowledge = self.knowledge(place, turn, player);
        let Some(builder) = &mut self.builder else { return Ok(()) };
        let menu = self.steps[place].menu;
        let set = match knowledge {
            Some(knowledge) => *self.sets.entry(knowledge).or_insert_with(|| builder.set(player, None, menu)),
            None => builder.set(player, None, menu),
        };
        self.steps[place].set = Some(set);
        if builder.menu_of(set) != menu {
            let message = format!("{}'s actions differ in cases that she cannot tell apart", script.players[player]);
            return Err(Error::input(message).at(&script.stages[stage].span));
        }
        Ok(())
    }

    /// `None` if the mover has seen everything.
    fn knowledge(&self, place: usize, turn: usize, player: usize) -> Option<Knowledge> {
        let start = place - turn;
        let sees = |earlier: usize| match self.drawn.get(earlier) {
            Some(&owner) => owner == player,
            None => earlier < start || self.round.sees(turn, earlier - start),
        };
        let missed = (0..self.drawn.len()).chain(start..place).find(|&earlier| !sees(earlier))?;
        let seen = (missed..place).filter(|&earlier| sees(earlier)).map(|earlier| self.steps[earlier].value().cloned());
        Some((place, self.steps[missed].past, seen.collect()))
    }

    /// The variables after these steps of a round. One without a value is a split, which no operator accepts.
    fn inputs(&self, steps: Range<usize>) -> Vec<Value> {
        let mut inputs = vec![Value::Split(Arc::default()); self.round.script.variables.len()];
        for (step, (_, turn)) in self.steps[steps].iter().zip(&self.round.moves) {
            match (step.value(), &mut inputs[turn.slots.clone()]) {
                (Some(value), [only]) => *only = value.clone(),
                (Some(tuple), several) => several.clone_from_slice(tuple.parts()),
                (None, _) => {}
            }
        }
        inputs
    }

    /// The key of a matrix, as far as these steps of a round give it.
    fn key(&self, steps: Range<usize>) -> Vec<Value> {
        let is_other = |place: &usize| self.table_moves.is_none_or(|moves| !moves.contains(&(place - steps.start)));
        let places = (0..self.drawn.len()).chain(steps.clone().filter(is_other));
        places.filter_map(|place| self.steps[place].value().cloned()).collect()
    }

    /// Adds the payoffs of the round that has just ended, which makes `rounds` in all.
    fn pay(&mut self, steps: Range<usize>, rounds: usize) -> Result<()> {
        let payoffs = self.payoffs(steps)?;
        self.totals.truncate(rounds);
        let (weight, mut totals) = self.totals[rounds - 1].clone();
        amount::accumulate(&mut totals, &weight, &payoffs);
        self.budget.spend(totals.iter().map(amount::cost).sum())?;
        if weight.to_rational().is_some_and(|weight| num::bit_length(weight.denom()) > num::MAX_BITS / 10) {
            return Err(Error::limit("the weights of so many rounds have too many digits"));
        }
        self.totals.push((amount::multiply(&weight, &self.repetition.discount), totals));
        Ok(())
    }

    fn payoffs(&mut self, steps: Range<usize>) -> Result<Vec<Value>> {
        if self.repetition.rounds == 1 {
            return self.work_out(steps);
        }
        let key: Vec<_> = (0..self.drawn.len()).chain(steps.clone()).map(|place| self.steps[place].taken).collect();
        if let Some(payoffs) = self.rounds.get(&key) {
            return Ok(payoffs.clone());
        }
        let payoffs = self.work_out(steps)?;
        self.rounds.insert(key, payoffs.clone());
        Ok(payoffs)
    }

    fn work_out(&mut self, steps: Range<usize>) -> Result<Vec<Value>> {
        let script = self.round.script;
        match &script.payoffs {
            Payoffs::Formulas(_) => {
                let inputs = self.inputs(steps);
                self.formulas.iter().map(|formula| self.deferred.payoff(formula, &inputs)).collect()
            }
            Payoffs::Game(game) => {
                let mut profile = vec![0; game.players.len()];
                for (step, (_, turn)) in self.steps[steps].iter().zip(&self.round.moves) {
                    profile[turn.slots.start] = step.taken;
                }
                let index = profile_index(&game.shape(), &profile);
                let mut payoff = |payoff: &Payoff| match payoff {
                    Payoff::Table(table) => Ok(table[(index / table.ncols(), index % table.ncols())].clone().into()),
                    Payoff::Cells(cells) => self.deferred.payoff(&cells[index], &[]),
                    Payoff::Formula(formula) => self.deferred.payoff(formula, &game.actions_at(&profile)),
                };
                game.players.iter().map(|player| payoff(&player.payoff)).collect()
            }
            Payoffs::Tables(tables) => {
                let matrix = tables.find(&self.key(steps.clone()))?;
                self.used_tables.insert(matrix);
                let moves = self.table_moves.unwrap_or_default().map(|turn| &self.steps[steps.start + turn]);
                if moves.iter().any(|step| step.actions.is_empty()) {
                    let error = Error::input("a move that picks a row or a column is skipped").at(&tables.span);
                    return Err(error.with_help("give the payoffs by formulas, or as a `tree`"));
                }
                let taken = moves.map(|step| (step.taken, &step.actions[..]));
                let payoff = |cell: &Cell| match cell {
                    Cell::Number(payoff) => Ok(payoff.clone()),
                    Cell::Formula(formula) => self.deferred.payoff(formula, &[]),
                };
                tables.list[matrix].payoffs(taken, &script.players)?.iter().map(payoff).collect()
            }
        }
    }

    /// Says where in the tree a formula failed.
    fn locate(&self, error: Error, place: usize) -> Error {
        if error.kind() != ErrorKind::Input || place <= self.drawn.len() || place > 40 {
            return error;
        }
        let steps = &self.steps[..place];
        let history: Vec<_> = steps.iter().filter_map(Step::value).map(Value::to_string).collect();
        let help = format!("this is after the history {}", history.join(", "));
        let moves = steps[self.drawn.len()..].iter().zip(&self.round.moves);
        let skipped = moves.filter(|(step, _)| step.actions.is_empty()).flat_map(|(_, (_, turn))| turn.slots.clone());
        let skipped: Vec<_> = skipped.map(|slot| format!("`{}`", self.round.script.variables[slot])).collect();
        match error.span().filter(|_| error.message().contains("split") && !skipped.is_empty()) {
            Some(span) => {
                let message = format!("this uses a variable whose stage was skipped: {}", skipped.join(" or "));
                Error::input(message).at(span).with_help(help)
            }
            None => error.with_help(help),
        }
    }

    /// A misspelt label or key would never match, and the game would be silently wrong.
    fn check_spelling(&self) -> Result<()> {
        let script = self.round.script;
        if let Payoffs::Tables(tables) = &script.payoffs
            && let Some(unused) = (0..tables.list.len()).find(|matrix| !self.used_tables.contains(matrix))
        {
            return Err(Error::input("no play leads to this matrix").at(&tables.list[unused].span));
        }
        // With the types as inputs, a comparison with one is not folded away.
        let names = ["type", "types", "me", "other", "others", "everyone"].map(String::from);
        let scope = script.scope.with_inputs(&[&script.variables[..], &names].concat()).for_player(0);
        let texts = if let Payoffs::Formulas(texts) = &script.payoffs { &texts[..] } else { &[] };
        let typed: Vec<_> = texts.iter().filter_map(|text| scope.compile(text).ok()).collect();
        let conditions = self.rules.iter().filter_map(|rule| rule.when.as_ref());
        let mut sought = typed.iter().chain(&self.formulas).chain(conditions).flat_map(Formula::sought_labels);
        match sought.find(|(label, _)| !self.labels.contains(label)) {
            Some((label, span)) => Err(Error::input(format!("no action or type is labelled '{label}'"))
                .at(&span)
                .suggesting(&label, self.labels.iter().map(|label| &**label))),
            None => Ok(()),
        }
    }
}
