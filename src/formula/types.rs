//! Whether a formula is a number or a condition.
//!
//! Evaluation cannot tell, since true is 1. A judge must, or it would take `q1 = 2` for the number 0.

use super::Scope;
use super::builtin::Builtin;
use super::names::Binding;
use super::scope::{Content, Entry};
use super::syntax::{Expr, Kind};

/// What a formula is, by how it is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Number,
    Condition,
    /// A label or a list, or something that only evaluation can tell.
    Other,
}

/// The most `[let]` names that are looked into.
const MAX_NAMES: usize = 100;

pub fn of(expr: &Expr, scope: &Scope) -> Type {
    Typer { scope, names_left: MAX_NAMES }.expr(expr, &[])
}

struct Typer<'a> {
    scope: &'a Scope,
    names_left: usize,
}

impl Typer<'_> {
    fn expr(&mut self, expr: &Expr, arguments: &[String]) -> Type {
        match &expr.kind {
            Kind::Number(_) | Kind::Scientific(..) | Kind::Negate(_) | Kind::Chain(..) | Kind::Power(..) => {
                Type::Number
            }
            Kind::Compare(..) | Kind::Not(_) | Kind::And(_) | Kind::Or(_) => Type::Condition,
            Kind::Label(_) | Kind::List(_) | Kind::Range { .. } | Kind::Comprehension(..) => Type::Other,
            Kind::Index(..) => Type::Other,
            Kind::Group(inner) => self.expr(inner, arguments),
            Kind::Cases(cases, otherwise) => {
                let last = self.expr(otherwise, arguments);
                if cases.iter().all(|(_, value)| self.expr(value, arguments) == last) { last } else { Type::Other }
            }
            Kind::Name(name) if arguments.contains(name) => Type::Other,
            Kind::Name(name) => match self.scope.lookup(name) {
                Some(Binding::Entry(entry)) => self.entry(entry),
                Some(Binding::Const(_)) if matches!(name.as_str(), "true" | "false") => Type::Condition,
                Some(Binding::Const(value)) if value.is_number() => Type::Number,
                Some(Binding::OwnNumber(_) | Binding::Input(_) | Binding::Role(_)) => Type::Number,
                _ => Type::Other,
            },
            Kind::Call(name, _) => match self.scope.entry(name).filter(|entry| !entry.arguments.is_empty()) {
                Some(entry) => self.entry(entry),
                None => Builtin::named(name).map_or(Type::Other, Builtin::result),
            },
        }
    }

    fn entry(&mut self, entry: &Entry) -> Type {
        match &entry.content {
            Content::Value(value) if value.is_number() => Type::Number,
            Content::Expr(body) if self.names_left > 0 => {
                self.names_left -= 1;
                self.expr(body, &entry.arguments)
            }
            _ => Type::Other,
        }
    }
}
