//! Lists on the machine-word path. They are built on one stack, and edited where they lie.

use super::Value;
use super::arithmetic::on_words;
use super::builtin::{self, Builtin};
use super::columns::{Columns, ROWS};
use super::node::{Clause, Node, Op};
use super::small::{Compiler, Fill, Words, factorable, integers, listing};
use super::syntax::Operator;

/// A loop with fewer turns is quicker one item at a time.
const FEW: usize = 12;

impl Compiler<'_> {
    pub fn list(&mut self, node: &Node) -> Option<Fill> {
        self.count(1)?;
        Some(match &node.op {
            Op::Const(list) => {
                let items = integers(list)?;
                Box::new(move |words| {
                    words.items.extend_from_slice(&items);
                    words.meter.tick(items.len() as u64 / 8).ok()
                })
            }
            &Op::Input(slot) if self.is_list(slot) => Box::new(move |words| {
                let list = words.input(slot);
                words.meter.tick(list.len() as u64 / 8).ok().map(|()| words.items.extend_from_within(list))
            }),
            &Op::Crowd { except } => {
                let count = self.program.inputs;
                let (before, after) = except.map_or((count, count), |own| (own, own + 1));
                self.count(count / 8)?;
                Box::new(move |words| {
                    words.items.extend_from_slice(&words.registers[..before]);
                    words.items.extend_from_slice(&words.registers[after..count]);
                    Some(())
                })
            }
            Op::Memo(routine) => self.inline(*routine, Vec::new(), Self::list)?,
            Op::List(items) => listing(self.words(items)?),
            Op::Range(parts) => {
                let [low, high, step] = self.words(&parts[..])?.try_into().ok()?;
                Box::new(move |words| {
                    let low = low.get(words)?;
                    let high = high.get(words)?;
                    let step = step.get(words)?;
                    let count = on_words(Operator::FloorDivide, high.checked_sub(low)?, step)?.checked_add(1)?.max(0);
                    (count as usize <= words.meter.budget.limits().list).then_some(())?;
                    words.items.extend((0..count).map(|k| low + k * step));
                    words.meter.tick(count as u64 / 8).ok()
                })
            }
            Op::Builtin(Builtin::Divisors, arguments) => {
                let x = self.word(&arguments[0])?;
                Box::new(move |words| factorable(&x, words).map(|n| words.items.extend(builtin::divisors(n))))
            }
            Op::Builtin(Builtin::Join, lists) => {
                let lists = lists.iter().map(|list| self.list(list)).collect::<Option<Vec<_>>>()?;
                Box::new(move |words| {
                    let limit = words.meter.budget.limits().list;
                    lists.iter().try_for_each(|list| list(words).filter(|()| words.items.len() <= limit))
                })
            }
            Op::Builtin(function, arguments) => self.edit(*function, arguments)?,
            Op::Index(list, index) => self.slice(list, index)?,
            Op::Cases(cases, otherwise) => {
                let cases = cases.iter().map(|(condition, list)| self.word(condition).zip(self.list(list)));
                let cases = cases.collect::<Option<Vec<_>>>()?;
                let otherwise = self.list(otherwise)?;
                Box::new(move |words| {
                    for (condition, list) in &cases {
                        if condition.get(words)? != 0 {
                            return list(words);
                        }
                    }
                    otherwise(words)
                })
            }
            Op::Comprehension(item, clauses) => self.comprehension(item, clauses)?,
            _ => return None,
        })
    }

    /// A function that changes the list that is its first argument.
    fn edit(&mut self, function: Builtin, arguments: &[Node]) -> Option<Fill> {
        let (list, rest) = arguments.split_first()?;
        let list = self.list(list)?;
        let rest = self.words(rest)?;
        Some(match (function, rest.len()) {
            (Builtin::Reversed, 0) => editing(list, |words, start| {
                words.items[start..].reverse();
                Some(())
            }),
            (Builtin::Sorted, 0) => editing(list, |words, start| {
                words.items[start..].sort_unstable();
                words.meter.tick((words.items.len() - start) as u64).ok()
            }),
            (Builtin::Put, count) if count % 2 == 0 => editing(list, move |words, start| {
                for [place, item] in rest.as_chunks().0 {
                    let offset = usize::try_from(place.get(words)?).ok()?.checked_sub(1)?;
                    let item = item.get(words)?;
                    *words.items[start..].get_mut(offset)? = item;
                }
                Some(())
            }),
            (Builtin::Without, _) => editing(list, move |words, start| {
                for unwanted in &rest {
                    let unwanted = unwanted.get(words)?;
                    words.items.extract_if(start.., |item| *item == unwanted).for_each(drop);
                }
                words.meter.tick((rest.len() * (words.items.len() - start) / 8) as u64).ok()
            }),
            _ => return None,
        })
    }

    fn slice(&mut self, list: &Node, index: &Node) -> Option<Fill> {
        let Op::Range(bounds) = &index.op else { return None };
        let [low, high, Node { op: Op::Const(Value::Int(1)), .. }] = &**bounds else { return None };
        let low = self.word(low)?;
        let high = self.word(high)?;
        let places = move |words: &mut Words| match (low.get(words)?, high.get(words)?) {
            (low, high) if high < low => Some(0..0),
            (low, high) => Some(usize::try_from(low).ok()?.checked_sub(1)?..usize::try_from(high).ok()?),
        };
        // A fixed list may be long, and is not copied whole.
        if let Op::Const(list) = &list.op {
            let items = integers(list)?;
            return Some(Box::new(move |words| {
                let slice = items.get(places(words)?)?;
                words.meter.tick(slice.len() as u64 / 8).ok().map(|()| words.items.extend_from_slice(slice))
            }));
        }
        Some(editing(self.list(list)?, move |words, start| {
            let places = places(words).filter(|places| places.end <= words.items.len() - start)?;
            words.items.truncate(start + places.end);
            words.items.drain(start..start + places.start);
            Some(())
        }))
    }

    pub fn comprehension(&mut self, item: &Node, clauses: &[Clause]) -> Option<Fill> {
        let Some((clause, rest)) = clauses.split_first() else { return Some(listing(vec![self.word(item)?])) };
        match clause {
            Clause::If(condition) => {
                let condition = self.word(condition)?;
                let then = self.comprehension(item, rest)?;
                Some(Box::new(move |words| if condition.get(words)? != 0 { then(words) } else { Some(()) }))
            }
            Clause::Unpack(..) => None,
            Clause::For(source) => {
                let source = self.list(source)?;
                let register = self.register();
                let nodes = self.nodes;
                self.locals.push(register);
                let fill = if rest.is_empty() {
                    self.map(source, register, item)
                } else {
                    self.comprehension(item, rest).map(|body| flat_map(source, register, body, self.steps_since(nodes)))
                };
                self.locals.pop();
                fill
            }
        }
    }

    fn steps_since(&self, nodes: usize) -> u64 {
        1 + (self.nodes - nodes) as u64 / 8
    }

    /// The innermost loop, which replaces each item of its source.
    fn map(&mut self, source: Fill, register: usize, item: &Node) -> Option<Fill> {
        let nodes = self.nodes;
        let columns = Columns::compile(self.program, item, &self.locals, self.lists);
        let item = self.word(item)?;
        let steps = self.steps_since(nodes);
        Some(editing(source, move |words, start| {
            let end = words.items.len();
            words.meter.tick((end - start) as u64 * steps).ok()?;
            let done = columns.as_ref().map_or(start, |columns| map_in_place(columns, register, start, words));
            for at in done..end {
                words.registers[register] = words.items[at];
                words.items[at] = item.get(words)?;
            }
            (end <= words.meter.budget.limits().list).then_some(())
        }))
    }
}

/// Builds a list, and lets `edit` change it from where it starts.
fn editing(list: Fill, edit: impl Fn(&mut Words, usize) -> Option<()> + Send + Sync + 'static) -> Fill {
    Box::new(move |words| {
        let start = words.items.len();
        list(words)?;
        edit(words, start)
    })
}

fn flat_map(source: Fill, register: usize, body: Fill, steps: u64) -> Fill {
    editing(source, move |words, start| {
        let end = words.items.len();
        words.meter.tick((end - start) as u64 * steps).ok()?;
        for at in start..end {
            words.registers[register] = words.items[at];
            body(words)?;
        }
        words.items.drain(start..end);
        (words.items.len() <= words.meter.budget.limits().list).then_some(())
    })
}

/// Replaces items from `start` on by the values of `columns` with `register` bound to them, for as long as that works.
/// Returns where it stopped.
fn map_in_place(columns: &Columns, register: usize, start: usize, words: &mut Words) -> usize {
    let mut done = start;
    for items in words.items[start..].chunks_mut(ROWS).filter(|items| items.len() >= FEW) {
        let load = |wanted: usize, column: &mut [i64]| {
            if wanted == register { column.copy_from_slice(items) } else { column.fill(words.registers[wanted]) }
        };
        let Some(values) = columns.run(items.len(), words.scratch, load) else { break };
        items.copy_from_slice(values);
        done += items.len();
    }
    done
}
