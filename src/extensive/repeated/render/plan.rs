//! A plan, its verdicts and their working, in words.

use itertools::Itertools;

use super::{bracketed, grouped, payoffs};
use crate::algebra::Real;
use crate::document::{Document, Line, Table, math, prose, tuple, typed};
use crate::extensive::repeated::engine::Phase;
use crate::extensive::repeated::report::{Breach, Cast, Factors, PlanReport, Strategy, Test, Working};
use crate::marking::sentence;
use crate::num;
use crate::strategic::claims::phrases::capitalised;
use crate::strategic::preamble::{alternatives, proviso};

impl PlanReport {
    pub(super) fn write(&self, document: &mut Document, cast: &Cast, discount: &str, free: &str) {
        document.heading("The plan");
        document.table(self.table(cast));
        self.working.iter().for_each(|working| self.explain(document, cast, working, discount, free));
        if !self.working.is_empty() {
            document.heading("Verdict on the plan");
        }
        document.paragraph(self.verdict("subgame perfect", &self.subgame_perfect, free));
        if let Some(found) = &self.breach {
            document.paragraph(breach(found, &self.phases, &cast.names()));
        }
        match &self.nash {
            Some(nash) if *nash == self.subgame_perfect && nash.when.iter().any(|when| !when.is_empty()) => {
                document.paragraph("It is a Nash equilibrium in exactly the same cases.");
            }
            Some(nash) => document.paragraph(self.verdict("a Nash equilibrium", nash, free)),
            None => {}
        }
    }

    fn table(&self, cast: &Cast) -> Table {
        let mut table = Table::new(["Phase", "Play", "Then", "After a deviation"]).keyed(1);
        let name = |place: usize| &self.phases[place].name;
        for (phase, play) in self.phases.iter().zip(&self.plays) {
            let each = phase.otherwise.iter().zip(cast.names()).map(|(&next, by)| format!("{} if by {by}", name(next)));
            let otherwise = if phase.otherwise.iter().all_equal() {
                name(phase.otherwise[0]).clone()
            } else {
                each.format("; ").to_string()
            };
            let play = if cast.0[0].variable.is_some() { payoffs(play) } else { tuple(play).into() };
            table.row([Line::from(&phase.name), play, name(phase.then).into(), otherwise.into()]);
        }
        table
    }

    fn verdict(&self, property: &str, factors: &Factors, free: &str) -> Line {
        match (&factors.when[..], self.has_unknowns) {
            ([], true) => sentence!("The plan is never {property}.", property),
            ([], false) => sentence!("The plan is not {property}.", property),
            (_, false) => sentence!("The plan is {property}.", property),
            ([only], true) if only.is_empty() => sentence!("The plan is always {property}.", property),
            _ => sentence!("The plan is {property} exactly when {set}.", property, set = factors.describe(free)),
        }
    }

    fn explain(&self, document: &mut Document, cast: &Cast, working: &Working, discount: &str, free: &str) {
        let name = |place: usize| &self.phases[place].name;
        let case = || proviso(" if ", &working.when);
        document.heading(prose!["The value of each phase", case()]);
        document.paragraph(sentence!(
            "A phase's present value is its payoff plus {factor} times the present value of the next phase.",
            factor = math(discount)
        ));
        let mut table = Table::new(["Phase", "Players", "Payoff", "Present value"]).keyed(2);
        for (phase, tests) in self.phases.iter().zip(&working.tests) {
            let values: Vec<_> = tests.iter().map(|test| (&test.payoff, &test.keeping)).collect();
            for (who, (payoff, value)) in grouped(cast, values, "each") {
                table.row([Line::from(&phase.name), who.into(), math(payoff).into(), math(value).into()]);
            }
        }
        document.table(table);
        document.heading(prose!["Deviations for one round", case()]);
        document.paragraph("The plan is subgame perfect when in no phase a player gains by deviating just once.");
        for (phase, tests) in self.phases.iter().zip(&working.tests) {
            let comparison = |(player, test): (usize, _)| {
                let next = phase.otherwise[player];
                Comparison { phase: &phase.name, test, next: name(next), later: &working.tests[next][player].keeping }
            };
            for (who, comparison) in grouped(cast, tests.iter().enumerate().map(comparison).collect(), "each player") {
                self.compare(document, cast, who, &comparison, [discount, free]);
            }
        }
        if !working.strategies.is_empty() {
            document.heading(prose!["Deviations for any number of rounds", case()]);
            self.explain_nash(document, cast, working, free);
        }
    }

    fn explain_nash(&self, document: &mut Document, cast: &Cast, working: &Working, free: &str) {
        document.paragraph(
            "The plan is a Nash equilibrium when no strategy gains from the first phase. Some best strategy does the \
             same whenever a phase recurs, so only those need be compared with the plan.",
        );
        let players = working.strategies.iter().zip(&working.tests[0]).map(|(own, start)| (own, &start.keeping));
        for (who, (strategies, keeping)) in grouped(cast, players.collect(), "each player") {
            match strategies.as_deref() {
                None => document.paragraph(sentence!("For {who}, there are too many to list.", who)),
                Some([]) => document.paragraph(sentence!("For {who}, none of them can gain.", who)),
                Some(strategies) => {
                    let keeping = math(keeping);
                    document.paragraph(sentence!("For {who}, the plan is worth {keeping}, against:", who, keeping));
                    document.bullets(strategies.iter().map(|strategy| self.strategy(strategy, free)));
                }
            }
        }
    }

    fn strategy(&self, strategy: &Strategy, free: &str) -> Line {
        let step = |(phase, action): &(usize, Option<String>)| match action {
            Some(action) => format!("deviating to {action} in {}", self.phases[*phase].name),
            None => format!("keeping to {}", self.phases[*phase].name),
        };
        let start = strategy.steps.iter().position(|&(phase, _)| phase == strategy.again).unwrap_or_default();
        let (opening, cycle) = strategy.steps.split_at(start);
        let cycle = match cycle {
            [only] => format!("{} for ever", step(only)),
            _ => format!("over and over {}", cycle.iter().map(step).join(" and then ")),
        };
        let route = opening.iter().map(step).chain([cycle]).join(", then ");
        let verdict = match (&strategy.holds.when[..], self.has_unknowns) {
            ([], true) => "which always gains".into(),
            ([], false) => "which gains".into(),
            (_, false) => "which does not gain".into(),
            ([only], true) if only.is_empty() => "which never gains".into(),
            _ => prose!["which does not gain if ", strategy.holds.describe(free)],
        };
        sentence!("{value} from {route}, {verdict}.", value = math(&strategy.value), route, verdict)
    }

    fn compare(&self, document: &mut Document, cast: &Cast, who: &str, comparison: &Comparison, factors: [&str; 2]) {
        let Comparison { phase, test, next, later } = *comparison;
        let [discount, free] = factors;
        let Some(deviation) = &test.deviation else {
            return document.paragraph(match test.holds.when.is_empty() {
                true => sentence!("In {phase}, {who} can gain without bound by deviating.", phase, who),
                false => sentence!("In {phase}, {who} has no other action.", phase, who),
            });
        };
        let action: Line = match (&cast.0[0].variable, deviation.is_near) {
            (None, _) => (&deviation.action).into(),
            (_, false) => math(&deviation.action).into(),
            (_, true) => prose!["an action near ", math(&deviation.action)],
        };
        document.paragraph(sentence!(
            "In {phase}, the best deviation for {who} is to {action}, which leads to {next}. It does not gain if",
            phase,
            who,
            action,
            next,
        ));
        let result = match (&test.holds.when[..], self.has_unknowns) {
            ([], true) => "which never holds.".into(),
            ([], false) => "which is false.".into(),
            (_, false) => "which is true.".into(),
            ([only], true) if only.is_empty() => "which always holds.".into(),
            _ => prose!["that is, if ", test.holds.describe(free), "."],
        };
        let right = format!("{} + {}*{}", deviation.payoff, bracketed(discount), bracketed(later));
        document.display([prose![math(format!("{} >= {right}", test.keeping)), ","], result]);
    }
}

/// One player's test in one phase, with the phase that a deviation leads to and its value.
#[derive(Clone, Copy, PartialEq)]
struct Comparison<'a> {
    phase: &'a str,
    test: &'a Test,
    next: &'a str,
    later: &'a str,
}

impl Factors {
    pub fn describe(&self, factor: &str) -> Line {
        let exact = alternatives(&self.when, ", or ");
        if self.irrational.is_empty() {
            return exact;
        }
        let decimal = |end: &Real| {
            end.as_rational().map_or_else(|| num::to_decimal(&end.approximate(64), 4), ToString::to_string)
        };
        let interval = |[low, high]: &[Real; 2]| match (low.is_zero(), *high == Real::from(1)) {
            _ if low == high => format!("{factor} = {}", decimal(low)),
            (_, true) => format!("{factor} >= {}", decimal(low)),
            (true, _) => format!("{factor} <= {}", decimal(high)),
            _ => format!("{} <= {factor} <= {}", decimal(low), decimal(high)),
        };
        prose![exact, " (roughly, ", Line::series(self.irrational.iter().map(interval).map(typed), "or"), ")"]
    }
}

/// A sentence that shows a deviation to gain.
pub fn breach(found: &Breach, phases: &[Phase], names: &[&str]) -> Line {
    let values = Line::series(found.symbols.iter().map(|(name, value)| typed(format!("{name} = {value}"))), "and");
    let opening = if found.symbols.is_empty() { Line::default() } else { prose!["with ", values, ", "] };
    let phase = &phases[found.phase].name;
    let name = names[found.player];
    let rest = match &found.deviation {
        None => sentence!("in the phase {phase}, {name} can gain without bound by deviating.", phase, name),
        Some(deviation) => sentence!(
            "in the phase {phase}, {name} gains by playing {action} once: the present value is then {almost}{value}, \
             against {keeping} from keeping to the plan.",
            phase,
            name,
            action =
                if deviation.is_near { format!("close to {}", deviation.action) } else { deviation.action.clone() },
            almost = if deviation.is_near { "almost " } else { "" },
            value = deviation.value,
            keeping = found.keeping,
        ),
    };
    capitalised(prose![opening, rest])
}
