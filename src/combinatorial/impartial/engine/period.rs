//! Finds where a sequence starts to repeat.

use crate::num::Int;

/// `G(n + length) = G(n)` for all `n >= start`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Period {
    pub start: usize,
    pub length: usize,
}

impl Period {
    /// The shortest repetition at the end of `values` that `accept` allows, with its earliest start.
    pub fn find<T: PartialEq>(values: &[T], accept: impl Fn(Period) -> bool) -> Option<Period> {
        // The Z algorithm, from the back: `matched[p]` counts the last values that equal those p places earlier.
        let count = values.len();
        let back = |index: usize| &values[count - 1 - index];
        let mut matched = vec![0u32; count];
        let mut known = 0..0;
        for length in 1..count {
            let mut run =
                if length < known.end { (known.end - length).min(matched[length - known.start] as usize) } else { 0 };
            while length + run < count && back(run) == back(length + run) {
                run += 1;
            }
            if length + run > known.end {
                known = length..length + run;
            }
            matched[length] = run as u32;
            let period = Period { start: count - length - run, length };
            if accept(period) {
                return Some(period);
            }
        }
        None
    }

    /// The heap that stands for `heap` in the preperiod or the first period.
    pub fn reduce(self, heap: &Int) -> usize {
        match usize::try_from(heap) {
            Ok(heap) if heap < self.start => heap,
            _ => {
                self.start
                    + usize::try_from((heap - Int::from(self.start)) % Int::from(self.length)).unwrap_or_default()
            }
        }
    }
}

/// `G(n + length) = G(n) + step` from `start` on, as far as it was observed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pattern {
    pub period: Period,
    pub step: i64,
}

impl Pattern {
    /// A pattern that fills the later half of `values` and repeats at least four times.
    pub fn observe(values: &[u32]) -> Option<Pattern> {
        let rises: Vec<i64> = values.windows(2).map(|pair| i64::from(pair[1]) - i64::from(pair[0])).collect();
        let count = rises.len();
        let period =
            Period::find(&rises, |it| count >= 16 && it.start <= count / 2 && it.start + 4 * it.length <= count)?;
        Some(Pattern { period, step: rises[period.start..][..period.length].iter().sum() })
    }
}
