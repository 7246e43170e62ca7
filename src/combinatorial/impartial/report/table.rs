//! The values and outcomes of single components.

use crate::combinatorial::impartial::engine::{
    Component, Game, Grundy, Outcome, Part, Period, Periodicity, Position, Solver, pair,
};
use crate::combinatorial::results::shortfall;
use crate::combinatorial::rulesets::Shape;
use crate::combinatorial::walk::{in_table_order, listable, meant_heaps};
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::formula::Value;
use crate::limits::Budget;

/// How many positions are listed by default where they are not counts.
const LISTED: usize = 1000;

/// A glance for a period to fold at looks this far, and a default table shows a period that ends within it.
const GLANCE: usize = 400;

#[derive(Debug, Clone)]
pub struct ValueTable {
    pub game: Game,
    pub sections: Vec<Section>,
    pub stopped: Option<Error>,
}

#[derive(Debug, Clone)]
pub struct Section {
    pub part: usize,
    pub layout: Layout,
    /// In the layout's order. An entry is missing where custom rules make no sense.
    pub entries: Vec<Option<Entry>>,
    /// Whether the section only illustrates another, and so is left out of JSON and CSV.
    pub is_aside: bool,
}

#[derive(Debug, Clone)]
pub enum Layout {
    /// Heaps from 0.
    Heaps {
        count: usize,
        period: Option<Period>,
    },
    /// Pairs from (0, 0), the second coordinate changing fastest.
    Grid {
        side: usize,
        names: [String; 2],
    },
    List {
        positions: Vec<Position>,
        more: bool,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    pub outcome: Outcome,
    /// None under misère play, and for a loopy position.
    pub value: Option<u32>,
}

pub fn table(game: &Game, up_to: Option<usize>, budget: &Budget) -> Result<ValueTable> {
    let mut table = ValueTable { game: game.clone(), sections: Vec::new(), stopped: None };
    let mut solver = Solver::new(game);
    let filled = (0..game.parts.len()).try_for_each(|part| {
        table.add(part, layout(game, part, up_to, &mut solver, budget)?, false, &mut solver, budget)?;
        if let Shape::LimitedHeap = game.parts[part].rules.shape() {
            let grid = Layout::Grid { side: up_to.unwrap_or(10).min(10) + 1, names: ["heap".into(), "limit".into()] };
            table.add(part, grid, true, &mut solver, budget)?;
        }
        Ok(())
    });
    table.stopped = shortfall(filled)?;
    match table.stopped {
        Some(error) if table.sections.is_empty() && error.stop().is_none() => Err(error),
        _ => Ok(table),
    }
}

impl ValueTable {
    fn add(&mut self, part: usize, layout: Layout, is_aside: bool, solver: &mut Solver, budget: &Budget) -> Result<()> {
        let mut section = Section { part, layout, entries: Vec::new(), is_aside };
        let filled = section.fill(&self.game, solver, budget);
        self.sections.push(section);
        filled
    }
}

impl Section {
    pub fn position(&self, index: usize) -> Position {
        match &self.layout {
            Layout::Heaps { .. } => Value::Int(index as i64),
            Layout::Grid { side, .. } => pair(index / side, index % side),
            Layout::List { positions, .. } => positions[index].clone(),
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = (Position, Entry)> {
        self.entries.iter().enumerate().filter_map(|(index, entry)| Some((self.position(index), (*entry)?)))
    }

    fn fill(&mut self, game: &Game, solver: &mut Solver, budget: &Budget) -> Result<()> {
        let count = self.layout.len();
        let is_grid = matches!(self.layout, Layout::Grid { .. }) && !self.is_aside;
        if is_grid && game.parts[self.part].rules.values_are_costly() {
            // The far corner first, so that the rectangle is tabulated once.
            entry(game, &Component::new(self.part, self.position(count - 1)), solver, budget)?;
        }
        let meant = matches!(self.layout, Layout::Heaps { .. }).then(|| meant_heaps(&game.parts[self.part], budget));
        for index in 0..count {
            let component = match self.layout {
                _ if meant.as_ref().is_some_and(|meant| index < *meant.start()) => {
                    self.entries.push(None);
                    continue;
                }
                Layout::Heaps { .. } => game.heap(self.part, index),
                _ => Component::new(self.part, self.position(index)),
            };
            if game.rules(&component).admits(&component.position, budget) == Some(false) {
                budget.spend(1)?;
                self.entries.push(None);
                continue;
            }
            match entry(game, &component, solver, budget) {
                // The file's own positions must make sense; a stray one, such as a division by heap 0, need not.
                Err(error) if error.kind() == ErrorKind::Input => {
                    solver.outcome(&game.start(), budget)?;
                    self.entries.push(None);
                }
                entry => self.entries.push(Some(entry?)),
            }
        }
        if let (Layout::Heaps { period, .. }, Some(Periodicity::Proved { period: proved, .. })) =
            (&mut self.layout, solver.periodicity(self.part))
        {
            *period = Some(proved);
        }
        Ok(())
    }
}

impl Layout {
    fn len(&self) -> usize {
        match self {
            Layout::Heaps { count, .. } => *count,
            Layout::Grid { side, .. } => side.saturating_mul(*side),
            Layout::List { positions, .. } => positions.len(),
        }
    }
}

pub(super) fn entry(game: &Game, component: &Component, solver: &mut Solver, budget: &Budget) -> Result<Entry> {
    if game.misere {
        return Ok(Entry { outcome: solver.outcome(std::slice::from_ref(component), budget)?, value: None });
    }
    let value: Grundy = solver.value(component, budget)?;
    Ok(Entry { outcome: value.outcome(), value: value.finite().and_then(|value| value.try_into().ok()) })
}

fn layout(game: &Game, index: usize, up_to: Option<usize>, solver: &mut Solver, budget: &Budget) -> Result<Layout> {
    let part = &game.parts[index];
    let layout = match part.dimension() {
        Some(1) => {
            let period = glance(game, index, solver, budget)?;
            let whole = period.map(|it| it.start + 2 * it.length - 1).filter(|&last| last <= GLANCE).unwrap_or(0);
            let usual = if game.misere && period.is_none() { 20..=30 } else { 20..=100 };
            let top = Some(*meant_heaps(part, budget).end()).filter(|&top| top <= GLANCE);
            let last = up_to.or(top).unwrap_or(part.largest_count().clamp(*usual.start(), *usual.end()).max(whole));
            Layout::Heaps { count: last.saturating_add(1), period }
        }
        Some(2) => {
            let names =
                if let [down, across] = part.rules.state_names() { [down.as_str(), across] } else { ["a", "b"] };
            let last = up_to.unwrap_or(part.largest_count().clamp(7, 10));
            Layout::Grid { side: last.saturating_add(1), names: names.map(String::from) }
        }
        _ => list(part, up_to.unwrap_or(LISTED).min(budget.limits().positions), budget)?,
    };
    let limit = budget.limits().positions;
    if layout.len().saturating_sub(1) > limit {
        return Err(Error::past_limit("the table has too many rows", "positions", limit));
    }
    Ok(layout)
}

/// The period, if it is quick to prove.
fn glance(game: &Game, part: usize, solver: &mut Solver, budget: &Budget) -> Result<Option<Period>> {
    if let Some(law) = game.parts[part].rules.law(game.misere) {
        let length = law.pure_period().and_then(|length| usize::try_from(length).ok());
        return Ok(length.filter(|&length| length <= GLANCE).map(|length| Period { start: 0, length }));
    }
    if solver.periodicity(part).is_some() {
        solver.outcome(&[game.heap(part, (3 * GLANCE).min(budget.limits().positions))], budget)?;
    }
    Ok(if let Some(Periodicity::Proved { period, .. }) = solver.periodicity(part) { Some(period) } else { None })
}

fn list(part: &Part, most: usize, budget: &Budget) -> Result<Layout> {
    let (positions, more) = listable(part, most, budget)?;
    Ok(Layout::List { positions: in_table_order(positions), more })
}
