//! Spellings that are refused, because they would silently mean something else.

use super::Resolver;
use crate::diagnostic::{Error, Result, Span};
use crate::formula::names::Binding;
use crate::formula::scope::{Content, Entry};
use crate::formula::syntax::{Expr, Kind};

pub(super) fn ambiguous(span: &Span, help: String) -> Error {
    Error::input(format!("`{}` is ambiguous", span.text())).at(span).with_help(help)
}

impl Resolver<'_> {
    /// `q * (a - q)` is a slip for one player's action.
    pub(super) fn refuse_list_of_actions(&self, operand: &Expr) -> Result<()> {
        match &operand.kind {
            Kind::Name(name)
                if self.local(name).is_none()
                    && let Some(Binding::Inputs(slots)) = self.scope.lookup(name) =>
            {
                let own = if self.scope.player.is_some() { "`me` for one's own, " } else { "" };
                Err(Error::input(format!("`{name}` is a list, not a number")).at(&operand.span).with_help(format!(
                    "write {own}`{}` for the first, or `sum({name})` for the total",
                    slots.first().map_or_else(|| format!("{name}[1]"), |&slot| self.scope.inputs[slot].clone())
                )))
            }
            _ => Ok(()),
        }
    }

    /// `P(Q)` looks like a call, and would silently be a product.
    pub(super) fn refuse_let_before_bracket(&self, mut left: &Expr, mut right: &Expr) -> Result<()> {
        while let Kind::Negate(inner) | Kind::Power(_, inner) = &left.kind {
            left = inner;
        }
        while let Kind::Power(inner, _) | Kind::Index(inner, _) = &right.kind {
            right = inner;
        }
        let (Kind::Name(name), Kind::Group(_)) = (&left.kind, &right.kind) else { return Ok(()) };
        if self.local(name).is_some() || !matches!(self.scope.lookup(name), Some(Binding::Entry(entry)) if entry.is_let)
        {
            return Ok(());
        }
        let help = format!(
            "for a product, write `{name} * {}`; for the value, write `{name}` alone; for a function, make its key \"{name}(x)\"",
            right.span.text()
        );
        Err(ambiguous(&left.span.with_range(left.span.range.start..right.span.range.end), help))
    }

    /// In an answer, `x = 1 or 2` would hold whatever `x` is.
    pub(super) fn refuse_number_as_clause(&self, clauses: &[Expr]) -> Result<()> {
        match clauses[1..].iter().find(|clause| self.scope.is_on_paper && self.is_fixed_number(clause)) {
            Some(number) => Err(Error::input("expected a condition, found a number")
                .at(&number.span)
                .with_help("give each comparison in full, as in `x = 1 or x = 2`")),
            None => Ok(()),
        }
    }

    /// Whether this is arithmetic on numbers, parameters and symbols alone.
    pub(super) fn is_fixed_number(&self, expr: &Expr) -> bool {
        match &expr.kind {
            Kind::Number(_) | Kind::Scientific(..) => true,
            Kind::Name(name) if self.local(name).is_none() => match self.scope.lookup(name) {
                Some(Binding::Entry(Entry { content: Content::Value(value), .. })) => value.is_number(),
                Some(Binding::Const(value)) => value.is_number(),
                binding => binding.is_none() && name == "inf",
            },
            Kind::Group(inner) | Kind::Negate(inner) => self.is_fixed_number(inner),
            Kind::Power(base, exponent) => self.is_fixed_number(base) && self.is_fixed_number(exponent),
            Kind::Chain(first, rest) => {
                self.is_fixed_number(first) && rest.iter().all(|step| self.is_fixed_number(&step.1))
            }
            _ => false,
        }
    }
}
