//! Game trees, types and beliefs.
