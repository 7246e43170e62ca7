//! finite
