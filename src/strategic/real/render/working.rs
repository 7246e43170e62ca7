//! The steps of `solve --explain`.

use std::cmp::Ordering;

use super::{alternatives, conditions, proviso};
use crate::document::{Document, Line, math, prose};
use crate::strategic::real::report::{Check, Derivation, Interior, Preamble, Shape, Standing, Step, Working};

impl Working {
    pub(super) fn write(&self, document: &mut Document, preamble: &Preamble) {
        self.derivations.iter().for_each(|derivation| derivation.write(document, preamble));
        if self.derivations.len() < preamble.players.len() {
            document.paragraph(if preamble.players.len() == 2 {
                "The other player's best responses follow in the same way."
            } else {
                "The other players' best responses follow in the same way."
            });
        }
        if let Some(interior) = &self.interior {
            interior.write(document, preamble);
        }
        if !self.checks.is_empty() {
            document.heading("Checking each player");
            self.checks.iter().for_each(|check| check.write(document, preamble));
        }
    }
}

impl Derivation {
    fn write(&self, document: &mut Document, preamble: &Preamble) {
        let player = &preamble.players[self.player];
        let anticipation = if self.is_leader { ", given that reply" } else { "" };
        document.heading(format!("The problem of {}{anticipation}", player.name));
        document.bullets(self.steps.iter().map(|step| step.line(&player.variable)));
        if self.omitted > 0 {
            document.paragraph(format!("The other {} cases of the payoff go the same way.", self.omitted));
        }
        let so = if self.steps.len() > 1 { "Comparing the best of each case gives" } else { "That gives" };
        match &self.responses {
            Some(responses) => {
                document.paragraph(format!("{so} the best responses:"));
                responses.write(document, preamble);
            }
            None if self.is_leader => document.paragraph(format!("{so} the outcome.")),
            None => {
                document.paragraph("The best responses have no simple formula, so each candidate is tested by itself.")
            }
        }
    }
}

impl Step {
    fn line(&self, variable: &str) -> Line {
        let start = if self.when.is_empty() { "The".into() } else { prose!["Where ", conditions(&self.when), ", the"] };
        let slope = || prose![" Its slope in ", math(variable), " is ", math(&self.slope)];
        let rest = match &self.shape {
            Shape::Point => Line::default(),
            Shape::Linear(Some(Ordering::Equal)) => prose![" It does not depend on ", math(variable), "."],
            Shape::Linear(Some(Ordering::Less)) => prose![slope(), ", which is negative, so lower is better."],
            Shape::Linear(Some(Ordering::Greater)) => prose![slope(), ", which is positive, so higher is better."],
            Shape::Linear(None) => {
                prose![slope(), ", so higher is better where that is positive, and lower where it is negative."]
            }
            Shape::General { concave: Some(curvature) } => prose![
                " The first-order condition is ",
                math(format!("{} = 0", self.slope)),
                ". A solution in range is a maximum, since the second derivative is ",
                math(curvature),
                "; without one, the best is at an end."
            ],
            Shape::General { concave: None } => prose![
                slope(),
                ". The payoff peaks where that turns from positive to negative, or at an end, and the highest peak is best."
            ],
            Shape::Curved { curvature, sign: Some(Ordering::Greater), .. } => {
                prose![
                    " Its second derivative in ",
                    math(variable),
                    " is ",
                    math(format!("{curvature} > 0")),
                    ", so the best is at an end."
                ]
            }
            Shape::Curved { vertex, curvature, sign, inside } => {
                let maximum = match sign {
                    Some(_) => prose![", a maximum since the second derivative is ", math(format!("{curvature} < 0"))],
                    None => prose![", a maximum if the second derivative ", math(curvature), " is negative"],
                };
                let corner = match &inside[..] {
                    [] => "that is never in range, so the best is at an end".into(),
                    [always] if always.is_empty() => "that is always in range".into(),
                    _ => prose![
                        "that is in range if ",
                        alternatives(inside, ", or if "),
                        "; otherwise the best is at the nearer end"
                    ],
                };
                let condition = math(format!("{} = 0", self.slope));
                let solution = math(format!("{variable} = {vertex}"));
                prose![
                    " The first-order condition ",
                    condition,
                    " gives ",
                    solution,
                    maximum,
                    ". Corner check: ",
                    corner,
                    "."
                ]
            }
        };
        prose![start, " payoff is ", math(&self.payoff), ".", rest]
    }
}

impl Interior {
    fn write(&self, document: &mut Document, preamble: &Preamble) {
        document.heading("The first-order conditions together");
        document.display(self.equations.iter().map(math));
        let verdict = match (&self.valid[..], &self.barred[..]) {
            ([always], _) if always.is_empty() => {
                "Each action there is a best response, so it is an equilibrium.".into()
            }
            ([], []) => "Some player does better elsewhere, so it is not an equilibrium.".into(),
            ([], barred) => {
                let variables =
                    Line::series(barred.iter().map(|&player| math(&preamble.players[player].variable)), "and");
                prose!["That puts ", variables, " out of range, so look for a corner solution."]
            }
            (valid, _) => {
                prose![
                    "It is an equilibrium if ",
                    alternatives(valid, ", or if "),
                    ". Otherwise look for a corner solution."
                ]
            }
        };
        document.paragraph(prose!["These give ", preamble.profile(&self.profile), ". ", verdict]);
    }
}

impl Check {
    fn write(&self, document: &mut Document, preamble: &Preamble) {
        document.paragraph(prose![
            "At ",
            preamble.profile(&self.profile.value),
            proviso(", with ", &self.profile.when),
            ":"
        ]);
        document.bullets(preamble.players.iter().zip(&self.players).map(|(player, standing)| {
            let reason = match standing {
                Standing::Stationary => ": the slope of the payoff is 0.".into(),
                Standing::Corner(side, slope) => {
                    let (end, relation) = if side.is_lt() { ("lower", "<=") } else { ("upper", ">=") };
                    let slope = if slope == "0" { slope.clone() } else { format!("{slope} {relation} 0") };
                    prose![
                        ": ",
                        math(&player.variable),
                        format!(" is at its {end} end, where the slope is "),
                        math(slope),
                        "."
                    ]
                }
                Standing::Break => ": the payoff changes formula here, and is no higher on either side.".into(),
            };
            prose![&player.name, reason]
        }));
    }
}
