//! Octal games: take from a heap, and perhaps split what is left.

mod code;
mod generator;
mod marks;
mod planes;
mod rare;
mod scout;
mod sieve;

pub use code::Code;
pub use generator::{Generator, Methods};

#[cfg(test)]
mod tests {
    use super::sieve::Sieve;
    use super::*;
    use crate::combinatorial::impartial::engine::grundy::Mex;

    fn by_definition(code: &Code, count: usize) -> Vec<u32> {
        let (mut values, mut mex) = (Vec::<u32>::new(), Mex::default());
        for heap in 0..count {
            let mut options: Vec<u32> = code.remainders(heap).map(|rest| values[rest]).collect();
            for total in code.splits().filter_map(|removed| heap.checked_sub(removed)) {
                options.extend((1..=total / 2).map(|part| values[part] ^ values[total - part]));
            }
            values.push(mex.of(options.len(), options.into_iter()));
        }
        values
    }

    fn assert_every_method_agrees(code: &str, count: usize) {
        let code: Code = code.parse().unwrap();
        let expected = by_definition(&code, count);
        for rare_values in [false, true] {
            for sieve in [None, Sieve::detect()] {
                let vectors = sieve.is_some();
                let mut generator = Generator::new(&code, Methods { rare_values, sieve });
                let wrong = expected.iter().position(|&value| generator.next().map(u32::from) != Some(value));
                assert_eq!(wrong, None, "{code}, rare values: {rare_values}, sieve: {vectors}");
            }
        }
    }

    #[test]
    fn fast_paths_agree_with_the_definition() {
        // Sparse, sparse by parity, never sparse, and with values past one byte.
        for code in ["0.16", "0.6", "0.007", "0.76", "4.406"] {
            assert_every_method_agrees(code, 6000);
        }
        assert_every_method_agrees(&format!("0.{}4", "3".repeat(300)), 4000);
    }

    #[test]
    fn fast_paths_agree_on_random_codes() {
        let mut random = fastrand::Rng::with_seed(8);
        for _ in 0..30 {
            let digits: String = (0..random.usize(1..6)).map(|_| random.char('0'..='7')).collect();
            assert_every_method_agrees(&format!("{}.{digits}", random.choice([0, 0, 4]).unwrap()), 2000);
        }
    }

    #[test]
    fn codes_are_read_and_printed() {
        assert_eq!(".770".parse::<Code>().unwrap().to_string(), "0.77");
        assert_eq!("4.".parse::<Code>().unwrap().to_string(), "4.0");
        assert!(["77", "0.8", "1.3", "0.7.7"].iter().all(|code| code.parse::<Code>().is_err()));
    }
}
