//! Dominance, and the evaluation of a profile.
