//! Facts about a formula that can be read off its tree.

use std::sync::Arc;

use super::builtin::Builtin;
use super::node::{Clause, Node, Op};
use super::syntax::Comparison;
use super::{Program, Value};
use crate::diagnostic::Span;

/// How a value changes when the players are renumbered.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    Never,
    /// It is a list with the same items in another order.
    Reordered,
    Unknown,
}

pub fn is_symmetric(program: &Program) -> bool {
    // A routine comes after every routine that it uses.
    let mut routines = Vec::new();
    for routine in &program.routines {
        routines.push(change(routine, &routines));
    }
    !program.singles_out_a_player && change(&program.root, &routines) == Change::Never
}

fn change(node: &Node, routines: &[Change]) -> Change {
    let as_bag = |node: &Node| if change(node, routines) == Change::Unknown { Change::Unknown } else { Change::Never };
    let as_is = |node: &Node| if change(node, routines) == Change::Never { Change::Never } else { Change::Unknown };
    match &node.op {
        Op::Crowd { .. } => Change::Reordered,
        Op::Recur(..) => Change::Unknown,
        Op::Memo(routine) => routines[*routine],
        Op::Apply(routine, arguments) => arguments.iter().map(as_is).fold(routines[*routine], Change::max),
        Op::Builtin(Builtin::Count, arguments) => as_bag(&arguments[0]).max(as_is(&arguments[1])),
        Op::Builtin(function, list) if list.len() == 1 && (function.is_aggregate() || *function == Builtin::Len) => {
            as_bag(&list[0])
        }
        Op::Compare(item, rest) if matches!(rest[..], [(Comparison::In | Comparison::NotIn, _)]) => {
            as_is(item).max(as_bag(&rest[0].1))
        }
        Op::Comprehension(item, clauses) => {
            let of_clause = |clause: &Clause| match clause {
                Clause::For(source) | Clause::Unpack(source, _) => change(source, routines),
                Clause::If(condition) => as_is(condition),
            };
            clauses.iter().map(of_clause).fold(as_is(item), Change::max)
        }
        _ => node.children().into_iter().map(as_is).fold(Change::Never, Change::max),
    }
}

/// The labels that a formula only tests for and never produces, so that only an action could match them.
pub fn sought_labels(program: &Program) -> Vec<(Arc<str>, Span)> {
    let mut sought = Vec::new();
    let mut produced = Vec::new();
    let mut pending: Vec<_> = program.routines.iter().chain([&program.root]).map(|node| (node, false)).collect();
    while let Some((node, is_tested)) = pending.pop() {
        if let Op::Const(value) = &node.op {
            value.any(&mut |part| {
                if let Value::Label(label) = part {
                    if is_tested { &mut sought } else { &mut produced }.push((label.clone(), node.span.clone()));
                }
                false
            });
        }
        let tests = matches!(node.op, Op::Compare(..) | Op::Builtin(Builtin::Count, _));
        pending.extend(node.children().into_iter().map(|child| (child, tests)));
    }
    let produced: rustc_hash::FxHashSet<_> = produced.into_iter().map(|(label, _)| label).collect();
    // A label that comes from a parameter is data, not a spelling in this formula.
    sought.retain(|(label, span)| !produced.contains(label) && span.text().contains(&**label));
    sought
}
