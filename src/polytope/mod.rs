//! polytope
