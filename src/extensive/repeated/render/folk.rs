//! Minmax values, feasible payoffs and grim trigger, in words.

use super::{bracketed, grouped, payoffs};
use crate::algebra::Real;
use crate::document::{Document, Line, Table, math, prose, tuple};
use crate::extensive::repeated::engine::Corner;
use crate::extensive::repeated::report::{Cast, Folk, Grim, Sustained};
use crate::marking::sentence;
use crate::strategic::claims::phrases;

/// The most profiles in the text. JSON and CSV have them all.
pub(super) const MAX_ROWS: usize = 100;

impl Folk {
    pub(super) fn write(&self, document: &mut Document, cast: &Cast) {
        document.heading("Minmax values");
        document.paragraph("The other player can hold each player down to these payoffs, and no lower.");
        let mut table = Table::new(["Player", "Pure", "against", "Mixed", "against"]).keyed(1);
        for (player, own) in self.minmax.iter().enumerate() {
            let labels = &cast.0[1 - player].actions;
            let chances: Vec<(&str, Real)> =
                own.mixture.support.iter().map(|(action, p)| (labels[*action].as_str(), p.clone().into())).collect();
            let mixture = phrases::strategy(&chances.iter().map(|(label, p)| (*label, p)).collect::<Vec<_>>());
            table.row([
                Line::from(&cast.0[player].name),
                math(&own.pure).into(),
                Line::from(&labels[own.action]),
                math(&own.mixed).into(),
                mixture,
            ]);
        }
        document.table(table);
        document.heading("Average payoffs");
        document.paragraph(sentence!(
            "The feasible payoffs are {feasible}. The individually rational ones among them, which give each player at \
             least the mixed minmax value, are {rational}.",
            feasible = figure(&self.feasible),
            rational = figure(&self.rational),
        ));
    }
}

fn figure(corners: &[Corner]) -> Line {
    match corners {
        [only] => prose!["just ", payoffs(only)],
        [from, to] => prose!["the segment from ", payoffs(from), " to ", payoffs(to)],
        _ => prose!["the polygon with corners ", Line::series(corners.iter().map(|corner| payoffs(corner)), "and")],
    }
}

impl Grim {
    pub(super) fn write(&self, document: &mut Document, cast: &Cast, factor: &str, explain: bool) {
        document.heading("Grim trigger");
        let is_alike = self.punished.len() > 1 && self.punished.iter().all(|payoff| *payoff == self.punished[0]);
        let each = self.punished.iter().zip(cast.names()).map(|(payoff, name)| prose![math(payoff), " to ", name]);
        let punished = if is_alike { math(&self.punished[0]).into() } else { Line::series(each, "and") };
        document.paragraph(sentence!(
            "The players keep to one profile. Whoever deviates faces, ever after, the equilibrium of one round that is \
             worst for her. It pays {punished} a round.",
            punished
        ));
        if self.profiles.is_empty() {
            return document.paragraph("It sustains no pure profile besides the equilibria of one round.");
        }
        let shown = &self.profiles[..self.profiles.len().min(MAX_ROWS)];
        if explain {
            document.paragraph(
                "Each inequality has the present value of the profile on the left, and on the right that of the best \
                 deviation followed by the punishment.",
            );
            shown.iter().for_each(|found| self.explain(document, cast, found, factor));
        }
        document.paragraph("Besides the equilibria of one round, it sustains exactly these pure profiles:");
        let mut table = Table::new(["Profile", "Payoffs", "When"]).keyed(1);
        for found in shown {
            let least = &found.least;
            let when = match &found.greatest {
                None => format!("{factor} >= {least}"),
                Some(greatest) if greatest == least => format!("{factor} = {least}"),
                Some(greatest) => format!("{least} <= {factor} <= {greatest}"),
            };
            table.row([Line::from(tuple(cast.labels(&found.profile))), payoffs(&found.payoffs), math(when).into()]);
        }
        document.table(table);
        if shown.len() < self.profiles.len() {
            let all = self.profiles.len();
            document.paragraph(format!("These are the first {MAX_ROWS} of {all}. JSON and CSV list them all."));
        }
    }

    fn explain(&self, document: &mut Document, cast: &Cast, found: &Sustained, factor: &str) {
        let profile = tuple(cast.labels(&found.profile));
        let stake = |player: usize| {
            let deviation = found.deviations[player].as_ref();
            let deviation = deviation.map(|(action, cheating)| (&cast.0[player].actions[*action], cheating));
            (deviation, &found.payoffs[player], &self.punished[player])
        };
        for (who, (deviation, agreed, punished)) in grouped(cast, (0..cast.0.len()).map(stake).collect(), "each player")
        {
            let Some((action, cheating)) = deviation else { continue };
            let gain = Real::from(cheating - agreed);
            let is_tempted = gain.sign().is_gt() || Real::from(agreed.clone()) < *punished;
            let Some(bound) = gain.checked_div(&(&Real::from(cheating.clone()) - punished)).filter(|_| is_tempted)
            else {
                document.paragraph(sentence!("At {profile}, {who} has nothing to gain, now or later.", profile, who));
                continue;
            };
            let relation = if gain.sign().is_gt() { ">=" } else { "<=" };
            let inequality = comparison(&agreed.to_string(), &cheating.to_string(), &punished.to_string(), factor);
            document.paragraph(sentence!(
                "At {profile}, the best deviation for {who} is to {action}. It does not gain if",
                profile,
                who,
                action
            ));
            document.display([
                prose![math(inequality), ","],
                prose!["that is, if ", math(format!("{factor} {relation} {bound}")), "."],
            ]);
        }
    }
}

/// That the agreed payoff for ever is worth at least one round of cheating and then the punishment.
pub(super) fn comparison(agreed: &str, cheating: &str, punished: &str, factor: &str) -> String {
    let for_ever = |payoff: &str| match payoff.contains('/') {
        true => format!("({payoff})/(1 - {factor})"),
        false => format!("{}/(1 - {factor})", bracketed(payoff)),
    };
    format!("{} >= {cheating} + {factor}*{}", for_ever(agreed), for_ever(punished))
}
