//! Real actions in stages.
