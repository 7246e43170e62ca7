//! Answers about game trees as documents, data and pictures.

mod data;
mod equilibrium;
mod normal;
pub mod picture;
mod solution;
pub mod words;
mod working;
