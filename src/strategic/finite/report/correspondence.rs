//! The best responses to mixtures in a 2 x 2 game, and the expected payoffs behind them.

use std::cmp::Ordering;

use crate::num::{Rational, integer};

/// One player's best probability for her first action, given the other's.
#[derive(Debug, Clone)]
pub struct Correspondence {
    /// The names for her probability and for the other's.
    pub own: String,
    pub other: String,
    /// What each of her actions earns, as formulas.
    pub earnings: [String; 2],
    /// A row for each of her actions.
    pub payoffs: [[String; 2]; 2],
    pub rule: Rule,
}

/// How her first action compares with her second.
#[derive(Debug, Clone)]
pub enum Rule {
    /// In the same way against every mixture.
    Always(Ordering),
    /// They tie where the other's probability is `at`, and compare as `above` where it is higher.
    Switches { at: String, above: Ordering },
    /// The symbols decide even that, so only the earnings can be compared.
    Open,
}

impl Correspondence {
    /// `payoffs` has a row for each own action.
    pub fn of_numbers(player: usize, payoffs: [[Rational; 2]; 2]) -> Correspondence {
        let [at_one, at_zero] = [0, 1].map(|against| &payoffs[0][against] - &payoffs[1][against]);
        let leads = [&at_one, &at_zero].map(|gain| gain.cmp(&integer(0)));
        let rule = if leads[0] == leads[1] {
            Rule::Always(leads[0])
        } else {
            Rule::Switches { at: (&at_zero / (&at_zero - &at_one)).to_string(), above: at_one.cmp(&at_zero) }
        };
        let names = [player, 1 - player].map(|player| ["p", "q"][player].to_owned());
        Correspondence::new(names, &payoffs.map(|row| row.map(|payoff| payoff.to_string())), rule)
    }

    pub fn new([own, other]: [String; 2], payoffs: &[[String; 2]; 2], rule: Rule) -> Correspondence {
        let earnings = payoffs.each_ref().map(|payoffs| expectation_of_two(payoffs, &other));
        Correspondence { own, other, earnings, payoffs: payoffs.clone(), rule }
    }

    /// How her first action compares with her second, and the condition for that, if any.
    pub fn pieces(&self) -> Vec<(Ordering, Option<String>)> {
        let sides = [(Ordering::Less, "<"), (Ordering::Equal, "="), (Ordering::Greater, ">")].into_iter();
        match &self.rule {
            Rule::Always(lead) => vec![(*lead, None)],
            Rule::Switches { at, above } => sides
                .filter(|&(_, sign)| !matches!((at.as_str(), sign), ("0", "<") | ("1", ">")))
                .map(|(side, sign)| {
                    (if above.is_gt() { side } else { side.reverse() }, Some(format!("{} {sign} {at}", self.other)))
                })
                .collect(),
            Rule::Open => sides
                .map(|(side, sign)| (side, Some(format!("{} {sign} {}", self.earnings[0], self.earnings[1]))))
                .collect(),
        }
    }
}

/// `3*p + (v - c)*(1 - p)`
pub fn expectation_of_two([first, second]: &[String; 2], unknown: &str) -> String {
    expectation(&[(first.clone(), unknown.to_owned()), (second.clone(), format!("(1 - {unknown})"))])
}

/// The sum of payoffs times their weights, without terms that vanish. An empty weight is 1.
pub fn expectation(terms: &[(String, String)]) -> String {
    let term = |(payoff, weight): &(String, String)| match payoff.as_str() {
        "0" => None,
        _ if weight.is_empty() => Some(payoff.clone()),
        "1" => Some(weight.clone()),
        "-1" => Some(format!("-{weight}")),
        _ if payoff.contains([' ', '/']) => Some(format!("({payoff})*{weight}")),
        _ => Some(format!("{payoff}*{weight}")),
    };
    let add = |sum: String, term: String| match term.strip_prefix('-') {
        Some(rest) => format!("{sum} - {rest}"),
        None => format!("{sum} + {term}"),
    };
    let sum = terms.iter().filter_map(term).reduce(add).unwrap_or_else(|| "0".into());
    // A lone weight such as `(1 - p)` needs no brackets.
    let bare = sum.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).filter(|inner| !inner.contains('('));
    bare.map(str::to_owned).unwrap_or(sum)
}
