//! Why one profile fails, in numbers that can be checked by hand.

use num_traits::Zero;

use super::deviation::Deviation;
use super::reading::Reader;
use crate::algebra::{RatFn, Real, Relation};
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::document::{Line, typed};
use crate::marking::{Finding, sentence};
use crate::num;
use crate::region::{Case, Point, Region, compare};
use crate::strategic::claims::phrases::{self, capitalised, with_symbols};
use crate::strategic::real::engine::{Best, Piece};

const CORNER: &str = "A corner solution is missed: the first-order condition applies only inside the interval.";
const END: &str = "A corner solution is missed: a point where the slope is zero must be compared with the ends.";

impl Reader<'_> {
    /// A simple point of a region that is known to have one.
    pub fn sample(&self, region: &Region) -> Result<Point> {
        crate::strategic::claims::sample(self.space(), region)
    }

    pub fn actions<'p>(&self, point: &'p [Real]) -> &'p [Real] {
        &point[self.space().symbol_count()..]
    }

    /// A number in a witness. It is written as a decimal, still exactly, if the point's actions look like decimals.
    pub fn show(&self, number: &Real, point: &[Real]) -> String {
        let is_decimal = |action: &Real| action.as_rational().is_some_and(|x| decimal_places(x).is_some());
        let is_fine = |action: &Real| {
            action.as_rational().is_some_and(|x| *x.denom() >= 10.into() && (x.denom() % 5u8).is_zero())
        };
        let as_decimal = self.actions(point).iter().all(is_decimal) && self.actions(point).iter().any(is_fine);
        let decimal =
            number.as_rational().filter(|_| as_decimal).and_then(|x| Some(num::to_decimal(x, decimal_places(x)?)));
        decimal.unwrap_or_else(|| self.space().show(number))
    }

    /// The actions at a point, written exactly.
    pub fn written(&self, point: &[Real]) -> Line {
        self.tuple(self.actions(point).iter().map(|action| self.space().show(action)).collect())
    }

    fn tuple(&self, mut actions: Vec<String>) -> Line {
        if self.setting.game.count().is_some() {
            actions.insert(1, "...".into());
        }
        phrases::point(actions)
    }

    /// The others' actions at a point, as in "against 4".
    pub fn against(&self, point: &[Real], player: usize) -> Line {
        let others = self.actions(point).iter().enumerate().filter(|&(other, _)| other != player);
        if self.unknowns.len() == 1 {
            "alone".into()
        } else {
            sentence!("against {others}", others = phrases::point(others.map(|(_, action)| self.show(action, point))))
        }
    }

    /// The point's symbols as a region, and its actions as formulas.
    pub fn pinned(&self, point: &[Real]) -> Result<(Region, Vec<RatFn>)> {
        let too_deep = || Error::unsupported("the numbers in this claim cannot be handled exactly");
        let values = point.iter().map(|value| self.space().coordinate(value).ok_or_else(too_deep));
        let mut symbols: Vec<RatFn> = values.collect::<Result<_>>()?;
        let profile = symbols.split_off(self.space().symbol_count());
        let pins = symbols.iter().enumerate().map(|(var, value)| compare(&RatFn::var(var), Relation::Eq, value));
        Ok((pins.collect(), profile))
    }

    /// A part of a piece without free entries on which it is no equilibrium, found without solving the game.
    pub fn unstable_part(&self, piece: &Piece) -> Result<Option<Region>> {
        let (game, space) = (self.setting.game, self.space());
        if let Some(barred) = space.outside(&piece.region, &[game.feasible(None)])? {
            return Ok(Some(barred));
        }
        let left_out = space.select(&piece.when, |path| self.setting.is_left_out(path, &piece.profile))?;
        if let Some(part) = left_out.first() {
            return Ok(Some(part.intersect(&piece.region)));
        }
        if self.setting.is_curved {
            return self.unstable_on_curves(piece);
        }
        for player in 0..game.players.len() {
            let deviations = self.setting.deviations(player, &piece.profile, &piece.when)?;
            if deviations.is_empty() {
                return Err(Error::unsupported("a payoff has no value at this profile"));
            }
            for Case { region, value: (payoff, best) } in deviations {
                let gains =
                    best.value().map_or(region.clone(), |best| region.and(&compare(best, Relation::Gt, &payoff)));
                if !space.is_empty(&gains)? {
                    return Ok(Some(gains.intersect(&piece.region)));
                }
            }
        }
        Ok(None)
    }

    /// One player who surely deviates settles it, whatever stays undecided about the others.
    fn unstable_on_curves(&self, piece: &Piece) -> Result<Option<Region>> {
        let mut doubt = None;
        for player in 0..self.unknowns.len() {
            match self.setting.stays(player, &piece.profile, &piece.when) {
                Err(error) if error.kind() == ErrorKind::Unsupported => doubt = Some(error),
                stable => {
                    if let Some(part) = self.space().outside(&piece.when, &stable?)? {
                        return Ok(Some(part.intersect(&piece.region)));
                    }
                }
            }
        }
        doubt.map_or(Ok(None), Err)
    }

    /// The finding on a profile that is no equilibrium.
    pub fn refute(&self, point: &[Real]) -> Result<Finding> {
        let players = 0..self.unknowns.len();
        let profile = self.tuple(self.actions(point).iter().map(|action| self.show(action, point)).collect());
        let lead = sentence!("the profile {profile} is not an equilibrium.", profile);
        let mut fault = players.clone().find_map(|player| self.out_of_range(point, player));
        for player in players {
            if fault.is_none() {
                fault = self.better_action(point, player)?;
            }
        }
        let fault = fault.ok_or_else(|| Error::unsupported("no deviation could be found"))?;
        Ok(self.introduce(fault, point, lead))
    }

    /// Puts a sentence, and the symbols' values, before the reason.
    pub fn introduce(&self, finding: Finding, point: &[Real], lead: Line) -> Finding {
        let finding = finding.opening_with(with_symbols(self.space(), point, lead));
        if self.space().symbol_count() == 0 {
            finding
        } else {
            finding.hinting("Try some very different values of the symbols.")
        }
    }

    pub fn out_of_range(&self, point: &[Real], player: usize) -> Option<Finding> {
        let game = self.setting.game;
        let own = &game.players[player];
        (!self.space().contains(&game.allowed(player), point)).then(|| {
            let reason = sentence!(
                "{name} cannot choose {choice}, which is outside {interval}.",
                name = own.name,
                choice = typed(format!("{} = {}", own.variable, self.space().show(&self.actions(point)[player]))),
                interval = own.interval_span.text().trim_matches(['"', '\''])
            );
            let reason = if game.count().is_some() { capitalised(reason) } else { reason };
            let finding = Finding::wrong(reason, format!("Check that the action of {} is always allowed.", own.name));
            let is_closed = [&own.interval.low, &own.interval.high].into_iter().flatten().all(|end| end.closed);
            if is_closed { finding.noting(CORNER) } else { finding }
        })
    }

    /// The finding if the player gains by another action at this point.
    pub fn better_action(&self, point: &[Real], player: usize) -> Result<Option<Finding>> {
        let (game, space) = (self.setting.game, self.space());
        let var = game.action(player);
        let own = &game.players[player];
        let (pins, profile) = self.pinned(point)?;
        if let [only] = &space.explore(&pins, |path| self.setting.is_left_out(path, &profile))?[..]
            && only.value
        {
            let reason = "Some payoff has no value there, so it is left out of the game.";
            return Ok(Some(Finding::wrong(reason, "Check that every payoff has a value at this profile.")));
        }
        let cells = self.setting.own_payoff(player, &profile, &pins)?;
        let is_plain = |value: &RatFn| space.is_exact_ratio(value);
        if self.setting.is_curved || !cells.iter().map(|cell| &cell.value).chain(&profile).all(is_plain) {
            return Ok(self.deviation(point, player)?.map(|Deviation { current, action, payoff }| {
                let gain = space.formula(&(&payoff - &current));
                let numbers = [&current, &profile[player], &payoff, &action].map(|value| space.formula(value));
                self.gaining(point, player, numbers).with_deviation(player, space.formula(&action), gain)
            }));
        }
        let Some(Case { value: (payoff, best), .. }) = self.setting.deviations(player, &profile, &pins)?.pop() else {
            return Ok(None);
        };
        let at = |value: &RatFn, point: &[Real]| space.value_at(value, point).unwrap_or_else(|| 0.into());
        let current = at(&payoff, point);
        if best.value().is_some_and(|best| at(best, point) <= current) {
            return Ok(None);
        }
        // Where no action is best, any that gains a good part of what can be gained will do.
        let target = match &best {
            Best::Attained { value, .. } => value.clone(),
            Best::Approached { value, .. } | Best::Asymptote { value, .. } => {
                (value + &payoff).scale(&num::ratio(1, 2))
            }
            Best::Unbounded(_) | Best::Nothing => &payoff + &RatFn::one(),
        };
        for cell in cells {
            let Some(better) = space.simple_point(&cell.region.and(&compare(&cell.value, Relation::Ge, &target)))?
            else {
                continue;
            };
            let action = &better[var];
            let gets = at(&cell.value, &better);
            let numbers = [&current, &point[var], &gets, action].map(|number| self.show(number, point));
            let finding = self.gaining(point, player, numbers).with_deviation(player, action, &gets - &current);
            let is_corner = own.interval.ends().any(|end| at(end, point) == *action);
            return Ok(Some(match best {
                Best::Attained { .. } if is_corner && self.is_stationary(point, player)? => finding.noting(END),
                Best::Attained { .. } => finding,
                _ => finding.noting("No action is best there."),
            }));
        }
        Ok(None)
    }

    /// The numbers are the payoff and the action as they are, then as they could be.
    fn gaining(&self, point: &[Real], player: usize, numbers: [String; 4]) -> Finding {
        let name = &self.setting.game.players[player].name;
        let against = capitalised(self.against(point, player));
        let [had, old, has, new] = numbers.map(typed);
        let reason = sentence!(
            "{against}, {name} gets {had} from {old} but {has} from {new}.",
            against,
            name,
            had,
            old,
            has,
            new
        );
        Finding::wrong(reason, format!("Hold the other actions fixed and look again at what is best for {name}."))
    }

    /// Whether the player's payoff is curved at this point, with slope zero.
    fn is_stationary(&self, point: &[Real], player: usize) -> Result<bool> {
        let var = self.setting.game.action(player);
        let (pins, profile) = self.pinned(point)?;
        Ok(self.setting.own_payoff(player, &profile, &pins)?.iter().any(|cell| {
            let slope = cell.value.derivative(var);
            slope.contains(var) && self.space().sign_at(slope.numer(), point).is_eq()
        }))
    }
}

/// How many places a number's decimal form has, if it ends soon enough to be read.
fn decimal_places(number: &num::Rational) -> Option<usize> {
    (0..=10).find(|&places| (num::Int::from(10).pow(places) % number.denom()).is_zero())
}
