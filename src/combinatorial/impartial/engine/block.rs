//! An array of Grundy values that grows by a block of rows at a time.
//!
//! Most moves lead to before the block, and are marked for all its rows in one pass. The others wait, and most of
//! them are marked for a batch of rows at a time. Only the shortest moves are marked row by row.

use std::ops::Range;

/// The most rows in a block.
pub const ROWS: usize = 256;

/// The rows in a batch.
const BATCH: usize = 24;

const UNKNOWN: u32 = u32::MAX;

/// Larger values would take too much room to mark.
const VALUES: u32 = 1 << 20;

/// Options marked in a unit of work.
const OPTIONS_PER_UNIT: usize = 10;

/// Where one piece of a move lies in the array: at `start` for the move's first row, and `step` further for each next.
#[derive(Debug, Clone, Copy)]
pub struct Track {
    pub start: usize,
    pub step: isize,
}

impl Track {
    #[inline]
    fn at(self, offset: usize) -> usize {
        self.start.wrapping_add_signed(self.step * offset as isize)
    }
}

/// A move that may lead into the block.
#[derive(Debug, Clone)]
struct Waiting {
    rows: Range<usize>,
    tracks: Range<usize>,
}

/// The values among each row's options.
#[derive(Debug, Default)]
struct Marks {
    /// For each 64 values, a word for each row. All the values so far are below a power of two that fits, so any xor
    /// of them fits too.
    words: Vec<[u64; ROWS]>,
    /// The rows that get no value.
    ruled_out: Vec<bool>,
}

impl Marks {
    #[inline]
    fn mark(&mut self, row: usize, value: u32) {
        match self.words.get_mut(value as usize / 64) {
            Some(words) => words[row % ROWS] |= 1 << (value % 64),
            None => self.ruled_out[row] = true,
        }
    }

    /// Marks a move for some of its rows, unless it leads past the values that are known. `skipped` counts its rows
    /// before these.
    fn mark_known(&mut self, rows: Range<usize>, skipped: usize, tracks: &[Track], values: &[u32]) -> bool {
        if tracks.iter().any(|track| track.at(skipped).max(track.at(skipped + rows.len() - 1)) >= values.len()) {
            return false;
        }
        match *tracks {
            [Track { start, step: 1 }] => {
                rows.zip(&values[start + skipped..]).for_each(|(row, &value)| self.mark(row, value));
            }
            [Track { start, step: 0 }] if let Some(words) = self.words.get_mut(values[start] as usize / 64) => {
                let bit = 1 << (values[start] % 64);
                words[rows].iter_mut().for_each(|word| *word |= bit);
            }
            _ => rows.zip(skipped..).for_each(|(row, offset)| self.mark(row, option_value(values, tracks, offset))),
        }
        true
    }

    fn mex(&mut self, row: usize, misere: bool) -> u32 {
        if misere && !self.ruled_out[row] {
            return u32::from(self.words[0][row] != 1 << 1);
        }
        let full = self.words.iter().take_while(|words| words[row] == u64::MAX).count();
        let mex = 64 * full as u32 + self.words.get(full).map_or(0, |words| words[row].trailing_ones());
        if self.ruled_out[row] || mex >= VALUES {
            return UNKNOWN;
        }
        if full == self.words.len() {
            self.words.resize(2 * full, [0; ROWS]);
        }
        mex
    }
}

#[derive(Debug, Default)]
pub struct Block {
    /// The values before the block.
    values: Vec<u32>,
    marks: Marks,
    waiting: Vec<Waiting>,
    tracks: Vec<Track>,
    /// For each row, the places in the block that only it moves to.
    lone: Vec<Vec<usize>>,
    work: usize,
}

/// The value of what a move leaves of the row at this offset from its first.
#[inline]
fn option_value(values: &[u32], tracks: &[Track], offset: usize) -> u32 {
    let value = |track: &Track| values.get(track.at(offset)).copied().filter(|&value| value != UNKNOWN);
    tracks.iter().try_fold(0, |sum, track| Some(sum ^ value(track)?)).unwrap_or(UNKNOWN)
}

impl Block {
    /// The place of the first row.
    pub fn start(&self) -> usize {
        self.values.len()
    }

    pub fn value(&self, place: usize) -> Option<u32> {
        self.values.get(place).copied().filter(|&value| value != UNKNOWN)
    }

    pub fn begin(&mut self, rows: usize) {
        let Marks { words, ruled_out } = &mut self.marks;
        words.resize(words.len().max(1), [0; ROWS]);
        words.iter_mut().for_each(|words| words[..rows].fill(0));
        ruled_out.clear();
        ruled_out.resize(rows, false);
        self.lone.resize(ROWS, Vec::new());
        self.lone[..rows].iter_mut().for_each(Vec::clear);
        self.waiting.clear();
        self.tracks.clear();
        self.work = rows * (1 + words.len() / 16);
    }

    pub fn rule_out(&mut self, row: usize) {
        self.marks.ruled_out[row] = true;
    }

    /// Adds a move that these rows have.
    pub fn add(&mut self, rows: Range<usize>, tracks: &[Track]) {
        self.work += 3 + rows.len() * tracks.len() / OPTIONS_PER_UNIT;
        match tracks {
            _ if self.marks.mark_known(rows.clone(), 0, tracks, &self.values) => {}
            [track] if rows.len() == 1 => self.lone[rows.start].push(track.start),
            _ => {
                self.waiting.push(Waiting { rows, tracks: self.tracks.len()..self.tracks.len() + tracks.len() });
                self.tracks.extend(tracks);
            }
        }
    }

    /// Adds a move from one row to each of these places.
    pub fn add_bundle(&mut self, row: usize, places: &[i64]) {
        self.work += 1 + places.len() / 4;
        for place in places.iter().map(|&place| usize::try_from(place).unwrap_or(usize::MAX)) {
            match self.values.get(place) {
                Some(&value) => self.marks.mark(row, value),
                None => self.lone[row].push(place),
            }
        }
    }

    /// Gives the rows their values, and returns the work that the block took. Under misère play, a row gets 0 if it
    /// has moves and all of them lead to 1, and otherwise 1.
    pub fn finish(&mut self, misere: bool) -> u64 {
        let Block { values, marks, waiting, tracks, lone, .. } = self;
        let count = marks.ruled_out.len();
        let mut short = Vec::new();
        for batch in (0..count).step_by(BATCH).map(|start| start..count.min(start + BATCH)) {
            short.clear();
            for it in &*waiting {
                let rows = it.rows.start.max(batch.start)..it.rows.end.min(batch.end);
                let tracks = &tracks[it.tracks.clone()];
                if !rows.is_empty() && !marks.mark_known(rows.clone(), rows.start - it.rows.start, tracks, values) {
                    short.push((it.rows.clone(), tracks));
                }
            }
            for row in batch {
                for (rows, tracks) in short.iter().filter(|(rows, _)| rows.contains(&row)) {
                    marks.mark(row, option_value(values, tracks, row - rows.start));
                }
                lone[row].iter().for_each(|&place| marks.mark(row, values.get(place).copied().unwrap_or(UNKNOWN)));
                values.push(marks.mex(row, misere));
            }
        }
        self.work as u64
    }
}
