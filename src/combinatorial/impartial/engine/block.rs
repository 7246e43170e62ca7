//! An array of Grundy values that grows by a block of rows at a time.
//!
//! Most moves lead to before the block, and are marked for all its rows in one pass. Only the others have to wait for
//! the row before.

use std::ops::Range;

/// The most rows in a block.
pub const ROWS: usize = 256;

const UNKNOWN: u32 = u32::MAX;

/// Larger values would take too much room to mark.
const VALUES: u32 = 1 << 20;

/// Options marked in a unit of work, in one pass and row by row.
const EARLIER_PER_UNIT: usize = 12;
const WAITING_PER_UNIT: usize = 4;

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

    fn mex(&mut self, row: usize) -> u32 {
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
        self.waiting.clear();
        self.tracks.clear();
        self.work = rows * (1 + words.len() / 16);
    }

    pub fn rule_out(&mut self, row: usize) {
        self.marks.ruled_out[row] = true;
    }

    /// Adds a move that these rows have.
    pub fn add(&mut self, rows: Range<usize>, tracks: &[Track]) {
        let Block { values, marks, .. } = self;
        let count = rows.len();
        if tracks.iter().any(|track| track.start.max(track.at(count - 1)) >= values.len()) {
            self.waiting.push(Waiting { rows, tracks: self.tracks.len()..self.tracks.len() + tracks.len() });
            self.tracks.extend(tracks);
            self.work += 2 + count * tracks.len() / WAITING_PER_UNIT;
            return;
        }
        self.work += 2 + count * tracks.len() / EARLIER_PER_UNIT;
        match *tracks {
            [Track { start, step: 1 }] => rows.zip(&values[start..]).for_each(|(row, &value)| marks.mark(row, value)),
            [Track { start, step: 0 }] => rows.for_each(|row| marks.mark(row, values[start])),
            _ => rows.enumerate().for_each(|(offset, row)| marks.mark(row, option_value(values, tracks, offset))),
        }
    }

    /// Gives the rows their values, and returns the work that the block took.
    pub fn finish(&mut self) -> u64 {
        let Block { values, marks, waiting, tracks, .. } = self;
        waiting.sort_unstable_by_key(|it| it.rows.start);
        // The moves of the current row are those from `ended` up to `begun`.
        let (mut ended, mut begun) = (0, 0);
        for row in 0..marks.ruled_out.len() {
            begun += waiting[begun..].iter().take_while(|it| it.rows.start == row).count();
            for index in ended..begun {
                let Waiting { rows, tracks: own } = waiting[index].clone();
                marks.mark(row, option_value(values, &tracks[own], row - rows.start));
                if rows.end == row + 1 {
                    waiting.swap(index, ended);
                    ended += 1;
                }
            }
            values.push(marks.mex(row));
        }
        self.work as u64
    }
}
