//! Games played in turns: trees, private types, stages and repetition.

pub mod engine;
pub mod sequence;
