//! Lists in running text.

use std::fmt::Display;

/// A lone entry as itself, and several in brackets.
pub fn tuple(entries: impl IntoIterator<Item = impl ToString>) -> String {
    match &entries.into_iter().map(|entry| entry.to_string()).collect::<Vec<_>>()[..] {
        [only] => only.clone(),
        entries => format!("({})", entries.join(", ")),
    }
}

/// "a, b or c", cut to `most` items.
pub fn series<T: Display>(items: &[T], conjunction: &str, most: usize) -> String {
    let shown: Vec<String> = items.iter().take(most).map(T::to_string).collect();
    match shown.split_last() {
        None => "none".into(),
        Some(_) if items.len() > most => format!("{}, ... ({} in all)", shown.join(", "), items.len()),
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
    }
}
