//! The table of canonical forms.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::sums::Unary;
use crate::combinatorial::game::Side;
use crate::diagnostic::{Error, Result};
use crate::limits::Budget;
use crate::num::{self, Int, Rational};

/// The largest nimber whose options are listed, as they must be to add it to a game with no name.
const LARGEST_LISTED_NIMBER: usize = 5000;

/// A form takes about as much room as this many positions.
const POSITIONS_PER_FORM: usize = 2;

/// A value: a place in a table of [`Forms`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Form(u32);

impl Form {
    pub const ZERO: Form = Form(0);

    /// Holds the game that is being simplified, so that it can be compared with others.
    pub(super) const TRIAL: Form = Form(1);
}

/// Left's options, then Right's.
pub type Options = [Vec<Form>; 2];

/// A number, plus ups, plus a nimber. Such values add and compare without their options.
#[derive(Debug, Clone, Default)]
pub struct Nus {
    /// Dyadic.
    pub number: Rational,
    pub ups: i64,
    pub nimber: Int,
}

impl Nus {
    pub fn is_number(&self) -> bool {
        self.ups == 0 && self.nimber.is_zero()
    }

    /// The nimber, if that is all there is.
    pub fn as_nimber(&self) -> Option<&Int> {
        (self.ups == 0 && self.number.numer().is_zero()).then_some(&self.nimber)
    }

    pub(super) fn with(&self, ups: i64, nimber: impl Into<Int>) -> Nus {
        Nus { number: self.number.clone(), ups, nimber: nimber.into() }
    }

    /// A `Rational` hashes and compares by continued fractions, which is slow.
    fn key(&self) -> (&Int, &Int, i64, &Int) {
        (self.number.numer(), self.number.denom(), self.ups, &self.nimber)
    }

    /// One player's options in the canonical form.
    fn options(&self, side: Side) -> Result<Vec<Nus>> {
        let sign = side.sign();
        Ok(if self.is_number() {
            let step = Rational::new_raw(sign.into(), self.number.denom().clone());
            let has_move = !self.number.is_integer() || self.number.numer() * sign > Int::ZERO;
            Vec::from_iter(has_move.then(|| Nus { number: &self.number - step, ..Nus::default() }))
        } else if self.ups == 0 {
            let too_large =
                || Error::limit(format!("a nimber past *{LARGEST_LISTED_NIMBER} has too many options to work through"));
            let count = usize::try_from(&self.nimber).ok().filter(|&count| count <= LARGEST_LISTED_NIMBER);
            (0..count.ok_or_else(too_large)?).map(|smaller| self.with(0, smaller)).collect()
        } else if self.ups == sign && self.nimber == Int::ONE {
            vec![self.with(0, 0), self.with(0, 1)]
        } else if self.ups.signum() == sign {
            vec![self.with(0, 0)]
        } else {
            vec![self.with(self.ups + sign, &self.nimber ^ Int::ONE)]
        })
    }
}

impl PartialEq for Nus {
    fn eq(&self, other: &Nus) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Nus {}

impl Hash for Nus {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

#[derive(Debug, Clone)]
struct Node {
    nus: Option<Arc<Nus>>,
    /// Those of a [`Nus`] are made when first needed.
    options: Option<[Arc<[Form]>; 2]>,
    stops: [Form; 2],
    /// At least as many as the most moves that can be made before a number is left.
    depth: u32,
    /// A number times 2^32, if that is a machine word. Most comparisons are between such stops.
    scaled: Option<i64>,
}

#[derive(Debug)]
pub struct Forms {
    nodes: Vec<Node>,
    by_nus: FxHashMap<Arc<Nus>, Form>,
    by_options: FxHashMap<[Arc<[Form]>; 2], Form>,
    /// Whether the first of a pair is at most the second.
    pub(super) order: FxHashMap<(Form, Form), bool>,
    /// The same, for pairs that hold [`Form::TRIAL`].
    pub(super) trial_order: FxHashMap<(Form, Form), bool>,
    pub(super) sums: FxHashMap<(Form, Form), Form>,
    pub(super) images: FxHashMap<(Unary, Form), Form>,
}

impl Default for Forms {
    fn default() -> Forms {
        let zero = Arc::new(Nus::default());
        let node = Node { nus: Some(zero.clone()), options: None, stops: [Form::ZERO; 2], depth: 0, scaled: Some(0) };
        Forms {
            nodes: vec![node.clone(), node],
            by_nus: FxHashMap::from_iter([(zero, Form::ZERO)]),
            by_options: FxHashMap::default(),
            order: FxHashMap::default(),
            trial_order: FxHashMap::default(),
            sums: FxHashMap::default(),
            images: FxHashMap::default(),
        }
    }
}

impl Forms {
    pub fn of_nus(&mut self, nus: Nus) -> Form {
        if let Some(&form) = self.by_nus.get(&nus) {
            return form;
        }
        let number = (!nus.is_number()).then(|| self.of_nus(nus.with(0, 0)));
        let form = Form(self.nodes.len() as u32);
        let depth = &nus.nimber + if nus.ups == 0 { 0 } else { nus.ups.unsigned_abs() + 2 };
        let depth = u32::try_from(depth).unwrap_or(u32::MAX);
        let words = num::words(&nus.number).filter(|&(_, denominator)| nus.is_number() && denominator <= 1 << 32);
        let scaled = words.and_then(|(numerator, denominator)| numerator.checked_mul((1 << 32) / denominator));
        let nus = Arc::new(nus);
        self.by_nus.insert(nus.clone(), form);
        self.nodes.push(Node { nus: Some(nus), options: None, stops: [number.unwrap_or(form); 2], depth, scaled });
        form
    }

    /// The number must be dyadic.
    pub fn number(&mut self, number: Rational) -> Form {
        self.of_nus(Nus { number, ..Nus::default() })
    }

    pub fn nimber(&mut self, nimber: Int) -> Form {
        self.of_nus(Nus { nimber, ..Nus::default() })
    }

    pub fn nus(&self, form: Form) -> Option<&Nus> {
        self.nodes[form.0 as usize].nus.as_deref()
    }

    pub fn is_number(&self, form: Form) -> bool {
        self.stop_form(form, Side::Left) == form
    }

    /// The number at which play stops, if this player starts and both stop at the first number.
    pub fn stop(&self, form: Form, side: Side) -> &Rational {
        &self.nus(self.stop_form(form, side)).expect("a stop is a number").number
    }

    pub(super) fn stop_form(&self, form: Form, side: Side) -> Form {
        self.nodes[form.0 as usize].stops[side as usize]
    }

    #[inline]
    pub(super) fn compare_numbers(&self, a: Form, b: Form) -> Ordering {
        match (self.nodes[a.0 as usize].scaled, self.nodes[b.0 as usize].scaled) {
            (Some(a), Some(b)) => a.cmp(&b),
            _ => self.compare_long_numbers(a, b),
        }
    }

    fn compare_long_numbers(&self, a: Form, b: Form) -> Ordering {
        if a == b {
            return Ordering::Equal;
        }
        let [a, b] = [a, b].map(|number| self.stop(number, Side::Left));
        (a.numer() * b.denom()).cmp(&(b.numer() * a.denom()))
    }

    /// One player's options in the canonical form.
    pub fn options(&mut self, form: Form, side: Side) -> Result<Arc<[Form]>> {
        let node = &self.nodes[form.0 as usize];
        if let Some(options) = &node.options {
            return Ok(options[side as usize].clone());
        }
        let nus = node.nus.clone().expect("a form has a name or options");
        let named = [nus.options(Side::Left)?, nus.options(Side::Right)?];
        let options: [Arc<[Form]>; 2] = named.map(|options| options.into_iter().map(|it| self.of_nus(it)).collect());
        Ok(self.nodes[form.0 as usize].options.insert(options)[side as usize].clone())
    }

    /// A nimber from which on all compare alike with this game, also with a number added, unless that is too large.
    pub fn remote_star(&self, form: Form) -> Option<usize> {
        Some(self.nodes[form.0 as usize].depth as usize)
            .filter(|&depth| depth < LARGEST_LISTED_NIMBER - 1)
            .map(|it| it + 1)
    }

    /// One player's options, less those that compare with `other` as one of the rest does.
    pub(super) fn options_beside(&mut self, form: Form, side: Side, other: Form) -> Result<Arc<[Form]>> {
        match (self.nus(form), self.remote_star(other)) {
            (Some(nus), Some(remote)) if nus.ups == 0 && nus.nimber > Int::from(remote + 1) => {
                let smaller = self.of_nus(nus.with(0, remote + 1));
                self.options(smaller, side)
            }
            _ => self.options(form, side),
        }
    }

    /// The options of a form that is no [`Nus`]. They all stand earlier in the table.
    pub(super) fn braces(&self, form: Form) -> Option<&[Arc<[Form]>; 2]> {
        let node = &self.nodes[form.0 as usize];
        node.options.as_ref().filter(|_| node.nus.is_none())
    }

    /// The stop that a player gets by choosing among these options, if there are any.
    pub(super) fn best_stop(&self, options: &[Form], side: Side) -> Option<Form> {
        let stops = options.iter().map(|&option| self.stop_form(option, side.other()));
        let by_size = |a: &Form, b: &Form| self.compare_numbers(*a, *b);
        if side == Side::Left { stops.max_by(by_size) } else { stops.min_by(by_size) }
    }

    /// Enters a game that is in canonical form, and is no [`Nus`].
    pub(super) fn intern(&mut self, options: Options, budget: &Budget) -> Result<Form> {
        let options: [Arc<[Form]>; 2] = options.map(|mut options| {
            options.sort_unstable();
            options.into()
        });
        if let Some(&form) = self.by_options.get(&options) {
            return Ok(form);
        }
        self.check_room(0, budget)?;
        let form = Form(self.nodes.len() as u32);
        self.nodes.push(self.node_of(options.clone()));
        self.by_options.insert(options, form);
        Ok(form)
    }

    /// Makes [`Form::TRIAL`] stand for a game that is not a number.
    pub(super) fn try_out(&mut self, options: &Options) {
        self.nodes[Form::TRIAL.0 as usize] = self.node_of(options.each_ref().map(|options| options[..].into()));
        self.trial_order.clear();
    }

    fn node_of(&self, options: [Arc<[Form]>; 2]) -> Node {
        let stop = |side: Side| self.best_stop(&options[side as usize], side).expect("only numbers lack options");
        let depths = options.iter().flat_map(|options| options.iter()).map(|it| self.nodes[it.0 as usize].depth);
        let depth = depths.max().unwrap_or(0).saturating_add(1);
        Node { nus: None, stops: Side::BOTH.map(stop), depth, scaled: None, options: Some(options) }
    }

    /// Refuses to go on once the table, with `pending` entries of unfinished work, is past the limit.
    pub(super) fn check_room(&self, pending: usize, budget: &Budget) -> Result<()> {
        let limit = budget.limits().positions;
        if (self.nodes.len() + pending) * POSITIONS_PER_FORM + self.sums.len() / 2 > limit.min(1 << 31) {
            return Err(Error::past_limit("the values are too intricate to hold", "positions", limit));
        }
        Ok(())
    }
}
