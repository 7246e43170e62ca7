//! Payoffs beyond quadratics.
