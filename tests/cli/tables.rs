//! Payoff tables as people paste them.
