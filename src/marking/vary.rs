//! Each student's own values for a problem.

use crate::diagnostic::{Error, Result};
use crate::formula::{Scope, Text, Value};
use crate::input::toml::Item;
use crate::limits::Budget;

/// A parameter or symbol, and the values that students get for it.
#[derive(Debug, Clone)]
pub struct Varied {
    name: Text,
    values: Vec<Value>,
}

impl Varied {
    pub fn read(name: &Text, item: &Item, budget: &Budget) -> Result<Varied> {
        let value = item.value(&Scope::default().with_budget(budget))?;
        let has_label = |value: &Value| value.any(&mut |part| matches!(part, Value::Label(_)));
        match value.as_list() {
            Some(values) if !values.is_empty() && !has_label(&value) => {
                Ok(Varied { name: name.clone(), values: values.to_vec() })
            }
            _ => Err(Error::input("expected the numbers to choose from, such as \"3..6\" or [2, 5]").at(&item.span)),
        }
    }

    pub fn name(&self) -> &Text {
        &self.name
    }

    /// The place of the value that a student gets.
    pub fn choice(&self, id: &str, problem: &str) -> usize {
        (hash(id, problem, self.name.as_str()) % self.values.len() as u64) as usize
    }

    /// `NAME=VALUE`, as `--set` takes it.
    pub fn setting(&self, choice: usize) -> Text {
        Text::rewritten(format!("{}={}", self.name.as_str(), self.values[choice]), self.name.span().clone())
    }
}

/// FNV-1a, then the finaliser of SplitMix64, without which similar ids would get related values.
/// Handouts already given out depend on this, so it must never change.
fn hash(id: &str, problem: &str, name: &str) -> u64 {
    let text = format!("{}\n{problem}\n{name}", id.trim().to_ascii_lowercase());
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    let hash = text.bytes().fold(0xcbf2_9ce4_8422_2325, step);
    let hash = (hash ^ (hash >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let hash = (hash ^ (hash >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    hash ^ (hash >> 31)
}
