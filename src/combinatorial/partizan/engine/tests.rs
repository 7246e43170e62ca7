//! Canonical forms against the definitions, on game trees that are never simplified.

use std::collections::HashMap;

use super::*;
use crate::combinatorial::game::Side;
use crate::formula::Text;
use crate::limits::Budget;
use crate::num;

/// Games as they are given, each a pair of lists of earlier ones.
#[derive(Default)]
struct Trees {
    options: Vec<[Vec<usize>; 2]>,
    forms: Vec<Form>,
    wins: HashMap<(Vec<(usize, bool)>, usize), bool>,
}

impl Trees {
    fn random(count: usize, seed: u64, forms: &mut Forms) -> Trees {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut trees = Trees::default();
        for size in 0..count {
            let mut side = || (0..random.usize(0..=size.min(3))).map(|_| random.usize(0..size)).collect::<Vec<_>>();
            let options = [side(), side()];
            let values = options.each_ref().map(|side| side.iter().map(|&tree| trees.forms[tree]).collect());
            trees.forms.push(forms.simplify(values, &Budget::default()).unwrap());
            trees.options.push(options);
        }
        trees
    }

    /// Whether `player` wins a sum of trees moving first. A true flag subtracts its tree.
    fn wins(&mut self, sum: &[(usize, bool)], player: usize) -> bool {
        if let Some(&known) = self.wins.get(&(sum.to_vec(), player)) {
            return known;
        }
        let wins = sum.iter().enumerate().any(|(index, &(tree, is_subtracted))| {
            self.options[tree][player ^ usize::from(is_subtracted)].clone().into_iter().any(|option| {
                let mut after = sum.to_vec();
                after[index].0 = option;
                !self.wins(&after, 1 - player)
            })
        });
        self.wins.insert((sum.to_vec(), player), wins);
        wins
    }

    fn outcome(&mut self, sum: &[(usize, bool)]) -> Outcome {
        match (self.wins(sum, 0), self.wins(sum, 1)) {
            (true, true) => Outcome::Next,
            (true, false) => Outcome::Left,
            (false, true) => Outcome::Right,
            (false, false) => Outcome::Previous,
        }
    }
}

fn read(text: &str, forms: &mut Forms) -> Form {
    parse(&Text::new("value", text), forms, &Budget::default()).unwrap().value
}

#[test]
fn forms_are_equal_and_ordered_as_their_differences_are_won() {
    let budget = Budget::default();
    for seed in 0..40 {
        let mut forms = Forms::default();
        let mut trees = Trees::random(24, seed, &mut forms);
        for (a, b) in (0..24).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let outcome = trees.outcome(&[(a, false), (b, true)]);
            assert_eq!(forms.compare(trees.forms[a], trees.forms[b], &budget).unwrap(), outcome, "seed {seed}");
            assert_eq!(trees.forms[a] == trees.forms[b], outcome == Outcome::Previous, "seed {seed}");
        }
    }
}

#[test]
fn sums_play_as_their_terms_side_by_side() {
    let budget = Budget::default();
    for seed in 100..130 {
        let mut forms = Forms::default();
        let mut trees = Trees::random(14, seed, &mut forms);
        for (a, b) in (0..14).flat_map(|a| (0..=a).map(move |b| (a, b))) {
            let sum = forms.sum(trees.forms[a], trees.forms[b], &budget).unwrap();
            let c = (a + 3 * b) % 14;
            let outcome = trees.outcome(&[(a, false), (b, false), (c, true)]);
            assert_eq!(forms.compare(sum, trees.forms[c], &budget).unwrap(), outcome, "seed {seed}");
            let negative = forms.negative(trees.forms[b], &budget).unwrap();
            assert_eq!(forms.sum(sum, negative, &budget).unwrap(), trees.forms[a], "seed {seed}");
        }
    }
}

#[test]
fn printed_values_read_back_and_means_add() {
    let budget = Budget::default();
    for seed in 200..230 {
        let mut forms = Forms::default();
        let trees = Trees::random(30, seed, &mut forms);
        for pair in trees.forms.windows(2) {
            let sum = forms.total(pair, &budget).unwrap();
            for style in [Style::Plain, Style::Book] {
                let text = forms.text(sum, style, 1 << 20).unwrap();
                assert_eq!(read(&text, &mut forms), sum, "{text}");
            }
            let [a, b, both] = [pair[0], pair[1], sum].map(|form| forms.thermograph(form, &budget).unwrap());
            assert_eq!(both.mean, a.mean + b.mean, "seed {seed}");
            assert!(both.temperature <= a.temperature.max(b.temperature), "seed {seed}");
        }
    }
}

#[test]
fn values_get_their_names() {
    let mut forms = Forms::default();
    for (typed, named) in [
        ("{0 | *}", "↑"),
        ("{0, * | 0}", "↑*"),
        ("{0 | ^}", "⇑*"),
        ("{*2 | 0} + 1", "1↓*3"),
        ("{0, *, *2 | 0, *, *2, *4}", "*3"),
        ("{* | *}", "0"),
        ("{-7/8 | -1/2*}", "-1/2"),
        ("{0 | {0 | -2}}", "tiny(2)"),
        ("-tiny(1/2)", "miny(1/2)"),
        ("3/4 ± 5/4", "{2 | -1/2}"),
        ("1 | -1", "±1"),
        ("-1^", "-1↑"),
        ("0 - 1^", "-1↓"),
        ("{3 || 2 | 1}", "{3 | {2 | 1}}"),
        ("4 | 3 ‖ 2 ||| -1, -2", "{{{4 | 3} | 2} | -2}"),
        ("{1/8589934592, 1/4294967296 | 4294967296, 1/2147483648}", "3/8589934592"),
        ("Up star", "↑*"),
        ("double-down star 2", "⇓*2"),
        ("↑↑↑ *", "↑3*"),
        ("2.↑* - 3·↑", "↓*"),
        ("-1 1/2 + ¼", "-5/4"),
        ("{∅ | zero}", "-1"),
        ("{1 | 0}*", "{1* | *}"),
        ("+₂", "tiny(2)"),
        ("-_2", "miny(2)"),
        ("tiny-2", "tiny(2)"),
        ("±(*, ↑)", "{*, ↑ | *, ↓}"),
    ] {
        let form = read(typed, &mut forms);
        assert_eq!(forms.text(form, Style::Book, 100).as_deref(), Some(named), "{typed}");
    }
}

#[test]
fn what_could_be_a_product_or_a_power_is_refused() {
    for typed in ["2 * 3", "2**3", "2*^", "2.*", "↑₂", "^^2", "2 ups", "1 2", "{2 | 1 | 0}", "{1, 2}"] {
        assert!(parse(&Text::new("value", typed), &mut Forms::default(), &Budget::default()).is_err(), "{typed}");
    }
}

#[test]
fn remote_stars_compare_and_add_as_the_trees_do() {
    let budget = Budget::default();
    let mut outweighing = 0;
    for seed in 300..330 {
        let mut forms = Forms::default();
        let mut trees = Trees::random(12, seed, &mut forms);
        // No tree is as deep as the last of these stars, so it stands for any larger one.
        for size in 0..14 {
            trees.options.push([(12..12 + size).collect(), (12..12 + size).collect()]);
        }
        let huge = forms.nimber(num::Int::ONE << 70);
        let three = forms.nimber(3.into());
        for tree in 0..12 {
            let form = trees.forms[tree];
            let outcome = trees.outcome(&[(tree, false), (25, true)]);
            assert_eq!(forms.compare(form, huge, &budget).unwrap(), outcome, "seed {seed}");
            if Side::BOTH.into_iter().all(|side| forms.outweighs_nimbers(form, side, &budget).unwrap()) {
                let options = Side::BOTH.map(|side| {
                    let options = forms.options(form, side).unwrap();
                    options.iter().map(|&option| forms.sum(option, three, &budget).unwrap()).collect()
                });
                assert_eq!(forms.simplify(options, &budget).unwrap(), forms.sum(form, three, &budget).unwrap());
                outweighing += 1;
            }
        }
    }
    assert!(outweighing > 0);
}

#[test]
fn deep_values_need_no_deep_stack() {
    let mut forms = Forms::default();
    let text = format!("{}-1{}", "{0 | ".repeat(1500), "}".repeat(1500));
    let form = read(&text, &mut forms);
    assert_eq!(forms.stop(form, Side::Left), &num::integer(0));
    let negative = forms.negative(form, &Budget::default()).unwrap();
    assert_eq!(read(&forms.text(negative, Style::Plain, 1 << 20).unwrap(), &mut forms), negative);
}
