//! Games played in turns: trees, private types, stages and repetition.
