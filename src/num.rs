//! Exact integers and rationals.

use dashu_int::ops::{BitTest, SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};
use num_integer::Integer;
use num_rational::Ratio;
use num_traits::{Signed, Zero};

pub type Int = IBig;
pub type Rational = Ratio<IBig>;

/// The most bits in any number that a file or formula may produce.
pub const MAX_BITS: usize = 100_000;

pub fn integer(n: impl Into<Int>) -> Rational {
    Rational::from_integer(n.into())
}

pub fn ratio(numerator: impl Into<Int>, denominator: impl Into<Int>) -> Rational {
    Rational::new(numerator.into(), denominator.into())
}

pub fn bit_length(n: &Int) -> usize {
    n.unsigned_abs().bit_len()
}

/// The numerator and the denominator, if each fits a machine word.
#[inline]
pub fn words(x: &Rational) -> Option<(i64, i64)> {
    Some((x.numer().try_into().ok()?, x.denom().try_into().ok()?))
}

/// Several times quicker than reducing big integers, which matters when a game has thousands of equilibria.
/// The denominator must be positive.
#[inline]
pub fn word_fraction(numerator: i64, denominator: i64) -> Rational {
    let common = if numerator == 1 { 1 } else { numerator.gcd(&denominator) };
    let reduced = |n: i64| Int::from(if common == 1 { n } else { n / common });
    Rational::new_raw(reduced(numerator), reduced(denominator))
}

/// The square root of `|n|`, rounded down.
pub fn isqrt(n: &Int) -> Int {
    n.unsigned_abs().sqrt().into()
}

/// A nearby float, to steer a search or draw a plot.
pub fn to_f64(x: &Rational) -> f64 {
    if let Some((top, bottom)) = words(x) {
        return top as f64 / bottom as f64;
    }
    // Either part alone may overflow a float, so keep only its leading bits.
    let leading = |n: &Int| {
        let dropped = bit_length(n).saturating_sub(64);
        ((n >> dropped).to_f64().value(), dropped as i64)
    };
    let ((top, up), (bottom, down)) = (leading(x.numer()), leading(x.denom()));
    let half = ((up - down).clamp(-2400, 2400) / 2) as i32;
    top / bottom * 2f64.powi(half) * 2f64.powi(half + ((up - down) % 2) as i32)
}

/// The least common multiple of the denominators.
pub fn common_denominator<'a>(values: impl IntoIterator<Item = &'a Rational>) -> Int {
    values.into_iter().filter(|x| !x.denom().is_one()).fold(Int::ONE, |lcm, x| lcm.lcm(x.denom()))
}

/// `x` as a decimal with that many places, halves rounded away from zero.
pub fn to_decimal(x: &Rational, places: usize) -> String {
    let scaled = (x * Int::from(10).pow(places)).round().to_integer();
    let digits = format!("{:0>1$}", (&scaled).unsigned_abs().to_string(), places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    let sign = if scaled.is_negative() { "-" } else { "" };
    let point = if places == 0 { "" } else { "." };
    format!("{sign}{whole}{point}{fraction}")
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum LiteralError {
    #[error("this is not a number")]
    Malformed,
    #[error("division by zero")]
    ZeroDenominator,
    #[error("this number is past the limit of {MAX_BITS} bits")]
    TooLarge,
}

/// Reads `-3`, `+2.50`, `.5`, `25e-1` or `4/6` exactly.
pub fn parse_literal(text: &str) -> Result<Rational, LiteralError> {
    if let Ok(small) = text.parse::<i64>() {
        return Ok(integer(small));
    }
    if let Some(small) = parse_small(text) {
        return Ok(small);
    }
    let Some((top, bottom)) = text.split_once('/') else {
        return parse_decimal(text);
    };
    let (top, bottom) = (parse_decimal(top.trim())?, parse_decimal(bottom.trim())?);
    if bottom.is_zero() {
        return Err(LiteralError::ZeroDenominator);
    }
    Ok(top / bottom)
}

/// A fraction or a decimal whose parts fit machine words.
fn parse_small(text: &str) -> Option<Rational> {
    let (front, back) = text.split_at(text.bytes().position(|byte| byte == b'/' || byte == b'.')?);
    let (mark, digits) = back.split_at(1);
    let whole: i64 = front.parse().ok().filter(|&whole| whole != i64::MIN)?;
    let rest: i64 = digits.parse().ok().filter(|_| !digits.starts_with(['+', '-']))?;
    if mark == "/" {
        return (rest > 0).then(|| word_fraction(whole, rest));
    }
    let power = 10_i64.checked_pow(digits.len().try_into().ok()?)?;
    let magnitude = whole.abs().checked_mul(power)?.checked_add(rest)?;
    Some(word_fraction(if front.starts_with('-') { -magnitude } else { magnitude }, power))
}

fn parse_decimal(text: &str) -> Result<Rational, LiteralError> {
    let all_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    let unsigned = |part| str::strip_prefix(part, ['+', '-']).unwrap_or(part);
    let (mantissa, exponent) = unsigned(text).split_once(['e', 'E']).unwrap_or((unsigned(text), "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = format!("{whole}{fraction}");
    if !all_digits(&digits) || !all_digits(unsigned(exponent)) {
        return Err(LiteralError::Malformed);
    }
    let exponent: i32 = exponent.parse().map_err(|_| LiteralError::TooLarge)?;
    let shift = i64::from(exponent) - fraction.len() as i64;
    let places = shift.unsigned_abs() as usize;
    let length = if shift < 0 { digits.len().max(places) } else { digits.len() + places };
    // A decimal digit is a little under 10/3 bits.
    if length > MAX_BITS * 3 / 10 {
        return Err(LiteralError::TooLarge);
    }
    let magnitude = Int::from(digits.parse::<UBig>().map_err(|_| LiteralError::Malformed)?);
    let value = if text.starts_with('-') { -magnitude } else { magnitude };
    let power = Int::from(10).pow(places);
    Ok(if shift < 0 { ratio(value, power) } else { integer(value * power) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_are_exact() {
        for (text, top, bottom) in [("0.1", 1, 10), ("+25e-1", 5, 2), ("-4/6", -2, 3), (".5", 1, 2), ("1E+3", 1000, 1)]
        {
            assert_eq!(parse_literal(text), Ok(ratio(top, bottom)), "{text}");
        }
    }

    #[test]
    fn small_literals_agree_with_the_general_reading() {
        let parts = ["0", "-0", "+7", "-12", "050", "999999999999999999", "-9223372036854775808", "-"];
        for (front, back) in parts.iter().flat_map(|front| parts.map(|back| (front, back))) {
            let decimal = format!("{front}.{back}");
            assert_eq!(parse_literal(&decimal), parse_decimal(&decimal), "{decimal}");
            let divisor = parse_decimal(back).ok().filter(|divisor| !divisor.is_zero());
            let quotient = parse_decimal(front).ok().zip(divisor).map(|(top, bottom)| top / bottom);
            assert_eq!(parse_literal(&format!("{front}/{back}")).ok(), quotient, "{front}/{back}");
        }
    }

    #[test]
    fn bad_literals_are_refused() {
        for text in ["", "-", ".", "1e", "1.2.3", "--1", "1/2/3", "inf"] {
            assert_eq!(parse_literal(text), Err(LiteralError::Malformed), "{text}");
        }
        assert_eq!(parse_literal("1/0"), Err(LiteralError::ZeroDenominator));
        assert_eq!(parse_literal("1e999999999999"), Err(LiteralError::TooLarge));
    }

    #[test]
    fn floats_survive_huge_parts() {
        let huge = Int::from(10).pow(400);
        assert!((to_f64(&ratio(&huge * 3 + 1, huge * -4)) + 0.75).abs() < 1e-15);
    }

    #[test]
    fn decimals_round_half_away_from_zero() {
        assert_eq!(to_decimal(&ratio(-1, 8), 2), "-0.13");
        assert_eq!(to_decimal(&ratio(-1, 1000), 2), "0.00");
        assert_eq!(to_decimal(&ratio(5, 2), 0), "3");
    }
}
