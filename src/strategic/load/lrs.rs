//! lrsnash's format: the size, then each player's matrix by rows.

use crate::diagnostic::{Result, Span};
use crate::input::matrix::{Entry, Matrix};
use crate::input::scanner::Scanner;
use crate::limits::Budget;

pub fn read(source: &Span, budget: &Budget) -> Result<Matrix> {
    let mut scanner = Scanner::new(source);
    let shape = vec![scanner.count("the number of rows")?, scanner.count("the number of columns")?];
    let profiles = scanner.profile_count(&shape, budget)?;
    let mut first: Vec<_> = scanner.payoffs(2 * profiles)?.into_iter().map(Entry::from).collect();
    let second = first.split_off(profiles);
    scanner.finish()?;
    Ok(Matrix::unlabelled(source.with_range(0..0), shape, vec![first, second]))
}
