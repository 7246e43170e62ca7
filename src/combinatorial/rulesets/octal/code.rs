//! An octal code, such as `0.77`.

use std::fmt;
use std::str::FromStr;

use crate::diagnostic::Error;

const MOST_DIGITS: usize = 1000;

/// Digit k says what may be left after removing k counters: nothing (1), one heap (2), two heaps (4).
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Code {
    digits: Vec<u8>,
}

impl Code {
    /// The place of the last non-zero digit.
    pub fn longest_take(&self) -> usize {
        self.digits.len() - 1
    }

    /// Whether removing `removed` counters may leave exactly `heaps` non-empty heaps.
    pub fn allows(&self, removed: usize, heaps: usize) -> bool {
        self.digits.get(removed).is_some_and(|digit| digit >> heaps & 1 == 1)
    }

    /// The numbers of counters whose removal may leave two heaps, in ascending order.
    pub fn splits(&self) -> impl Iterator<Item = usize> {
        (0..self.digits.len()).filter(|&removed| self.allows(removed, 2))
    }

    /// What the moves that do not split may leave of `heap`.
    pub fn remainders(&self, heap: usize) -> impl Iterator<Item = usize> {
        let allowed = move |&removed: &usize| self.allows(removed, usize::from(removed < heap));
        (1..=heap.min(self.longest_take())).filter(allowed).map(move |removed| heap - removed)
    }
}

impl FromStr for Code {
    type Err = Error;

    fn from_str(text: &str) -> Result<Code, Error> {
        let Some((whole, fraction)) = text.trim().split_once(['.', '·']) else {
            return Err(Error::input(format!("`{text}` is not an octal code, which has a point, as in \"0.77\"")));
        };
        let mut digits = match whole {
            "" | "0" => vec![0],
            "4" => vec![4],
            _ => return Err(Error::input(format!("an octal code has 0 or 4 before the point, not `{whole}`"))),
        };
        for digit in fraction.chars() {
            let octal =
                digit.to_digit(8).ok_or_else(|| Error::input(format!("`{digit}` is not an octal digit (0 to 7)")))?;
            digits.push(octal as u8);
        }
        digits.truncate(digits.iter().rposition(|&digit| digit != 0).unwrap_or(0) + 1);
        if digits.len() - 1 > MOST_DIGITS {
            return Err(Error::limit(format!("an octal code may have at most {MOST_DIGITS} digits after the point")));
        }
        Ok(Code { digits })
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fraction: String = self.digits[1..].iter().map(|digit| char::from(b'0' + digit)).collect();
        write!(f, "{}.{fraction:0<1}", self.digits[0])
    }
}
