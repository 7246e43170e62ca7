//! Lists of tuples on the machine-word path, as runs.
//!
//! A run is a count, a first tuple and a last one, with the tuples between evenly spaced. So `(m - k, n) for k in 1..m`
//! costs the same however long it is.

use super::arithmetic::on_words;
use super::node::{Clause, Node, Op};
use super::small::{Compiler, Fill, Word, integers};
use super::syntax::Operator;

fn uses(node: &Node, local: usize) -> bool {
    matches!(node.op, Op::Local(slot) if slot == local) || node.children().into_iter().any(|child| uses(child, local))
}

/// Whether it is plainly of the form `a + b * local`. Then so is each step on the way, which cannot overflow between
/// two values where it does not.
fn is_affine(node: &Node, local: usize) -> bool {
    let Op::Chain(first, rest) = &node.op else { return matches!(node.op, Op::Local(_)) || !uses(node, local) };
    let mut varies = uses(first, local);
    is_affine(first, local)
        && rest.iter().all(|(operator, operand)| {
            let operand_varies = uses(operand, local);
            let fits = match operator {
                Operator::Add | Operator::Subtract => true,
                Operator::Multiply | Operator::Juxtapose => !(varies && operand_varies),
                _ => !(varies || operand_varies),
            };
            varies |= operand_varies;
            fits && is_affine(operand, local)
        })
}

impl Compiler<'_> {
    /// Compiles a list whose tuples each have a part for every input.
    pub(super) fn runs(&mut self, list: &Node) -> Option<Fill> {
        let items: Vec<Fill> = match &list.op {
            Op::Comprehension(item, clauses) => return self.runs_of(item, clauses),
            Op::List(items) => items.iter().map(|item| self.runs_of(item, &[])).collect::<Option<_>>()?,
            _ => return None,
        };
        Some(Box::new(move |words| items.iter().try_for_each(|item| item(words))))
    }

    fn tuple(&mut self, item: &Node) -> Option<Vec<Word>> {
        let parts = match &item.op {
            Op::List(parts) => self.words(parts)?,
            Op::Const(tuple) => integers(tuple)?.into_iter().map(Word::Const).collect(),
            _ => return None,
        };
        (parts.len() == self.program.inputs).then_some(parts)
    }

    fn runs_of(&mut self, item: &Node, clauses: &[Clause]) -> Option<Fill> {
        match clauses {
            [] => {
                let parts = self.tuple(item)?;
                Some(Box::new(move |words| {
                    words.items.push(1);
                    let first = words.items.len();
                    for part in &parts {
                        let part = part.get(words)?;
                        words.items.push(part);
                    }
                    for at in first..first + parts.len() {
                        words.items.push(words.items[at]);
                    }
                    Some(())
                }))
            }
            [Clause::For(Node { op: Op::Range(bounds), .. })] if matches!(&item.op, Op::List(parts) if parts.iter().all(|part| is_affine(part, self.locals.len()))) => {
                self.run(item, bounds)
            }
            [clause, rest @ ..] => self.clause(clause, &mut |compiler| compiler.runs_of(item, rest), None),
        }
    }

    fn run(&mut self, item: &Node, bounds: &[Node; 3]) -> Option<Fill> {
        let [low, high, step] = self.words(bounds)?.try_into().ok()?;
        let register = self.register();
        self.locals.push(register);
        let parts = self.tuple(item);
        self.locals.pop();
        let parts = parts?;
        Some(Box::new(move |words| {
            let low = low.get(words)?;
            let step = step.get(words)?;
            let steps = on_words(Operator::FloorDivide, high.get(words)?.checked_sub(low)?, step)?;
            if steps < 0 {
                return Some(());
            }
            (steps < words.meter.budget.limits().list.try_into().ok()?).then_some(())?;
            words.items.push(steps + 1);
            for end in [low, low + steps * step] {
                words.registers[register] = end;
                for part in &parts {
                    let part = part.get(words)?;
                    words.items.push(part);
                }
            }
            Some(())
        }))
    }
}
