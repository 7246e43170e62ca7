//! What answers with symbols start with.
