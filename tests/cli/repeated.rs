//! Endless repetition.
