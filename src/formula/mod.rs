//! The formula language.

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Value {
    Int(i64),
}

#[derive(Debug, Clone)]
pub struct Formula;

#[derive(Debug, Clone, Default)]
pub struct Scope;

#[derive(Debug, Clone, Default)]
pub struct Symbols {
    pub names: Vec<String>,
    pub assume: Vec<Formula>,
}
