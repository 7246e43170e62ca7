//! Square integer systems solved by p-adic lifting (Dixon's method).
//!
//! One inverse modulo a prime yields the solution digit by digit in base p, so only the last step meets big numbers.

use nalgebra::DMatrix;
use num_traits::Signed;

use super::Meter;
use crate::limits::Stop;
use crate::num::{Int, bit_length};

const PRIME: u64 = (1 << 31) - 1;

/// Solves `matrix x = rhs`, as numerators and one positive denominator. `None` if the matrix is singular modulo the
/// prime, which very rarely happens to a regular one.
pub fn solve(matrix: &DMatrix<Int>, rhs: &[Int], meter: &mut Meter) -> Result<Option<(Vec<Int>, Int)>, Stop> {
    let Some(inverse) = modular_inverse(matrix, meter)? else { return Ok(None) };
    // Cramer's rule and Hadamard's inequality bound each numerator and the denominator.
    let row_bits = |i| bit_length(&matrix.row(i).iter().chain([&rhs[i]]).map(|a| a * a).sum()).div_ceil(2);
    let bits: usize = (0..rhs.len()).map(row_bits).sum();
    let digits = lift(matrix, &inverse, rhs.to_vec(), (2 * bits + 2).div_ceil(30), meter)?;
    let modulus = Int::from(PRIME).pow(digits.len());
    meter.spend((rhs.len() * digits.len() * (5 + digits.len() / 8)) as u64)?;
    let value = |i: usize| digits.iter().rev().fold(Int::ZERO, |value, digit| value * PRIME + digit[i]);
    reconstruct_all((0..rhs.len()).map(value).collect(), &modulus, bits, meter).map(Some)
}

/// The fractions with these residues, as numerators of at most `bits` bits over one positive denominator.
pub fn reconstruct_all(
    residues: Vec<Int>,
    modulus: &Int,
    bits: usize,
    meter: &mut Meter,
) -> Result<(Vec<Int>, Int), Stop> {
    let mut numerators = Vec::<Int>::new();
    let mut denominator = Int::ONE;
    for value in residues {
        // After the first entry the denominator seldom grows, and then this ends in a step or two.
        let (numerator, factor) = reconstruct(value * &denominator % modulus, modulus, bits, meter)?;
        if !factor.is_one() {
            numerators.iter_mut().for_each(|earlier| *earlier *= &factor);
            denominator *= factor;
        }
        numerators.push(numerator);
    }
    Ok((numerators, denominator))
}

fn residue(n: &Int) -> u64 {
    let remainder: i64 = n % PRIME as i64;
    remainder.rem_euclid(PRIME as i64) as u64
}

/// The rows of the inverse modulo the prime, by Gauss-Jordan elimination.
fn modular_inverse(matrix: &DMatrix<Int>, meter: &mut Meter) -> Result<Option<Vec<Vec<u64>>>, Stop> {
    let size = matrix.nrows();
    let augmented =
        |i| (0..size).map(move |j| residue(&matrix[(i, j)])).chain((0..size).map(move |j| u64::from(i == j)));
    let mut rows: Vec<Vec<u64>> = (0..size).map(|i| augmented(i).collect()).collect();
    for k in 0..size {
        meter.spend((size * size / 4) as u64)?;
        let Some(found) = (k..size).find(|&i| rows[i][k] != 0) else { return Ok(None) };
        rows.swap(k, found);
        let reciprocal = reciprocal(rows[k][k]);
        let pivots: Vec<u64> = rows[k].iter().map(|a| a * reciprocal % PRIME).collect();
        for row in rows.iter_mut().filter(|row| row[k] != 0) {
            let factor = PRIME - row[k];
            row[k..].iter_mut().zip(&pivots[k..]).for_each(|(a, b)| *a = (*a + factor * b) % PRIME);
        }
        rows[k] = pivots;
    }
    Ok(Some(rows.into_iter().map(|row| row[size..].to_vec()).collect()))
}

/// By Fermat's little theorem.
fn reciprocal(n: u64) -> u64 {
    (0..31).rev().fold(1, |power, bit| power * power % PRIME * if (PRIME - 2) >> bit & 1 == 1 { n } else { 1 } % PRIME)
}

/// The solution's first `count` digits in base p, lowest first.
fn lift(
    matrix: &DMatrix<Int>,
    inverse: &[Vec<u64>],
    mut residual: Vec<Int>,
    count: usize,
    meter: &mut Meter,
) -> Result<Vec<Vec<u64>>, Stop> {
    let size = residual.len();
    let words: Option<Vec<Vec<i64>>> =
        matrix.row_iter().map(|row| row.iter().map(|a| a.try_into().ok()).collect()).collect();
    let cost = if words.is_some() { size * (10 + size / 4) } else { size * size * (8 + count / size / 16) };
    let mut digits = Vec::with_capacity(count);
    for _ in 0..count {
        meter.spend(cost as u64)?;
        let reduced: Vec<u64> = residual.iter().map(residue).collect();
        let times = |row: &Vec<u64>| row.iter().zip(&reduced).map(|(a, b)| u128::from(a * b)).sum::<u128>();
        let digit: Vec<u64> = inverse.iter().map(|row| (times(row) % u128::from(PRIME)) as u64).collect();
        for (i, entry) in residual.iter_mut().enumerate() {
            *entry -= match &words {
                Some(words) => {
                    words[i].iter().zip(&digit).map(|(&a, &x)| i128::from(a) * i128::from(x)).sum::<i128>().into()
                }
                None => matrix.row(i).iter().zip(&digit).map(|(a, x)| a * x).sum::<Int>(),
            };
            *entry /= PRIME;
        }
        digits.push(digit);
    }
    Ok(digits)
}

/// The fraction that equals `value` modulo `modulus` and has a numerator of at most `bits` bits, by Euclid's algorithm.
fn reconstruct(value: Int, modulus: &Int, bits: usize, meter: &mut Meter) -> Result<(Int, Int), Stop> {
    let mut older = (modulus.clone(), Int::ZERO);
    let mut newer = (value, Int::ONE);
    while bit_length(&newer.0) > bits {
        meter.spend(20 + bits as u64 / 64)?;
        let quotient = &older.0 / &newer.0;
        let next = (older.0 - &quotient * &newer.0, older.1 - &quotient * &newer.1);
        older = std::mem::replace(&mut newer, next);
    }
    Ok(if newer.1.is_negative() { (-newer.0, -newer.1) } else { newer })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::Budget;

    #[test]
    fn solutions_satisfy_their_systems() {
        let mut random = fastrand::Rng::with_seed(3);
        let budget = Budget::default();
        for (size, bits) in (1..=12).flat_map(|size| [0, 30, 55, 56, 57, 200].map(|bits| (size, bits))) {
            let mut draw = || (Int::from(random.i8(..)) << bits) + random.i8(..);
            let matrix = DMatrix::from_fn(size, size, |_, _| draw());
            let rhs: Vec<Int> = (0..size).map(|_| draw()).collect();
            let (numerators, denominator) = solve(&matrix, &rhs, &mut Meter::new(&budget)).unwrap().unwrap();
            assert!(denominator.is_positive());
            for (row, b) in matrix.row_iter().zip(&rhs) {
                assert_eq!(row.iter().zip(&numerators).map(|(a, x)| a * x).sum::<Int>(), b * &denominator);
            }
        }
    }

    #[test]
    fn a_multiple_of_the_prime_is_declined() {
        let matrix = DMatrix::from_element(1, 1, Int::from(PRIME));
        assert_eq!(solve(&matrix, &[Int::ONE], &mut Meter::new(&Budget::default())), Ok(None));
    }
}
