//! The claims that a sheet can make about an impartial game.

use crate::marking::{Blank, Claim, Term};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Topic {
    Winner,
    Grundy,
    Move,
    LosingPositions,
    LosingWhen,
    GrundyFormula,
    GrundyValues,
    Period,
    Preperiod,
}

pub const TABLE: &[(Topic, Claim)] = &[
    (Topic::Winner, Claim { name: "winner", terms: &[], pattern: text }),
    (Topic::Grundy, Claim { name: "grundy", terms: &[], pattern: number }),
    (Topic::Move, Claim { name: "move", terms: &[], pattern: list }),
    (Topic::LosingPositions, Claim { name: "losing_positions", terms: &[Term::COUNT], pattern: list }),
    (Topic::LosingWhen, Claim { name: "losing_when", terms: &[], pattern: text }),
    (Topic::GrundyFormula, Claim { name: "grundy_formula", terms: &[], pattern: text }),
    (Topic::GrundyValues, Claim { name: "grundy_values", terms: &[Term::COUNT], pattern: list }),
    (Topic::Period, Claim { name: "period", terms: &[], pattern: number }),
    (Topic::Preperiod, Claim { name: "preperiod", terms: &[], pattern: number }),
];

impl Topic {
    pub fn needs_normal_play(self) -> bool {
        matches!(self, Topic::Grundy | Topic::GrundyFormula | Topic::GrundyValues)
    }
}

fn text(_: &Blank) -> String {
    "\"...\"".into()
}

fn number(_: &Blank) -> String {
    "...".into()
}

fn list(_: &Blank) -> String {
    "[...]".into()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_claim_is_documented() {
        crate::marking::assert_documented(super::TABLE);
    }
}
