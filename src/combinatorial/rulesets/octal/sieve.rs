//! Picks out the splits whose nim-sum is not marked yet, 32 splits to an instruction.
//!
//! The unmarked values in a window of 128 form a 16-byte bitmap, which one byte shuffle can look up for 32 nim-sums.
//!
//! Where only rare splits matter, small nim-sums are instead gathered into bit sets, for eight heaps at a time.
//!
//! This is the only `unsafe` code of the impartial engine. It is needed for two things: calling AVX2 code, which a
//! `Sieve` does only after the processor has said that it has AVX2, and moving vectors to and from arrays of their size.
#![allow(unsafe_code, reason = "vector instructions are chosen at run time")]
#![cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "no sieve is made on other processors"))]

/// Values in a window.
pub const WINDOW: usize = 128;

/// Splits tested together.
pub const BLOCK: usize = 128;

/// The most splits in one call.
pub const LONGEST_RUN: usize = 4096;

/// Consecutive heaps whose splits are gathered together.
pub const LANES: usize = 8;

/// Gathering records the nim-sums below the first of these, and needs all values below the second.
pub const GATHERED: usize = 256;
pub const GATHER_BOUND: usize = 2048;

/// For each heap of a batch, a bit for each small nim-sum.
pub type Gathered = [[u8; GATHERED / 8]; LANES];

/// At 32 times each value, the set that holds just that value, if it is small. Any `u16` offset is in range.
#[repr(align(32))]
struct Singletons([u8; (1 << 16) + 32]);

static SINGLETONS: Singletons = {
    let (mut table, mut value) = ([0; _], 0);
    while value < GATHERED {
        table[32 * value + value / 8] = 1 << (value % 8);
        value += 1;
    }
    Singletons(table)
};

/// A run of values as two arrays: each value's place in its window, and the window's number.
pub type Run<'a> = [&'a [u8]; 2];

/// What a scan found.
#[derive(Debug, Clone)]
pub struct Hits {
    /// A bit for each split whose nim-sum is unmarked.
    pub bits: [u64; LONGEST_RUN / 64],
    /// Every split's nim-sum, as in a `Run`.
    pub sums: [[u8; LONGEST_RUN]; 2],
}

/// Scratch space whose existence proves that this processor can run the vector code.
#[derive(Debug, Clone)]
pub struct Sieve {
    bitmaps: Vec<(u8, [u8; 16])>,
    hits: Box<Hits>,
}

impl Sieve {
    pub fn detect() -> Option<Sieve> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            return Some(Sieve { bitmaps: Vec::new(), hits: Box::new(Hits { bits: [0; _], sums: [[0; _]; 2] }) });
        }
        None
    }

    /// Sets a bit for each `i` at which `left[i] ^ right[i]` is unmarked. `marks` starts at window `first_window`, and values
    /// outside it count as marked. The runs have the same length, a multiple of `BLOCK`.
    #[cfg(target_arch = "x86_64")]
    pub fn scan(&mut self, left: Run, right: Run, marks: &[u8], first_window: usize) -> &mut Hits {
        // SAFETY: `self` exists, so `detect` found AVX2.
        unsafe {
            avx2::collect_bitmaps(marks, first_window, &mut self.bitmaps);
            avx2::scan(left, right, &self.bitmaps, &mut self.hits);
        }
        &mut self.hits
    }

    pub fn gatherer(&self) -> Gatherer {
        Gatherer(())
    }

    #[cfg(not(target_arch = "x86_64"))]
    pub fn scan(&mut self, _: Run, _: Run, _: &[u8], _: usize) -> &mut Hits {
        unreachable!("`detect` gives no sieve on this architecture")
    }
}

/// The part of a [`Sieve`] that needs no scratch space.
#[derive(Debug, Clone, Copy)]
pub struct Gatherer(());

impl Gatherer {
    /// Adds to lane j the splits of `total + j` that have a heap of one of these sizes, each in `LANES..total`. The
    /// sets stay in registers, which is several times quicker than a write for each split.
    #[cfg(target_arch = "x86_64")]
    pub fn gather(self, values: &[u16], total: usize, parts: &[u32], sets: &mut Gathered) {
        // SAFETY: `self` came from a `Sieve`, so `detect` found AVX2.
        unsafe { avx2::gather(values, total, parts, sets) }
    }

    #[cfg(not(target_arch = "x86_64"))]
    pub fn gather(self, _: &[u16], _: usize, _: &[u32], _: &mut Gathered) {
        unreachable!("`detect` gives no sieve on this architecture")
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{BLOCK, Gathered, Hits, LANES, Run, SINGLETONS, WINDOW};

    #[target_feature(enable = "avx2")]
    pub fn gather(values: &[u16], total: usize, parts: &[u32], sets: &mut Gathered) {
        // SAFETY: the slice covers the 32 bytes read, and this load needs no alignment.
        let load = |bytes: &[u8]| unsafe { _mm256_loadu_si256(bytes[..32].as_ptr().cast()) };
        let mut unions = sets.each_ref().map(|set| load(set));
        let mut offsets = [[0u16; LANES]; 128];
        for parts in parts.chunks(offsets.len()) {
            for (offsets, &part) in offsets.iter_mut().zip(parts) {
                let (others, value) = (&values[total - part as usize..][..LANES], values[part as usize]);
                *offsets = std::array::from_fn(|lane| (others[lane] ^ value) << 5);
            }
            for offsets in &offsets[..parts.len()] {
                // SAFETY: the reference covers the 16 bytes read, and no alignment is assumed.
                let halves = unsafe { offsets.as_ptr().cast::<[u64; 2]>().read_unaligned() };
                for (lane, union) in unions.iter_mut().enumerate() {
                    let offset = (halves[lane / 4] >> (16 * (lane % 4))) as u16;
                    *union = _mm256_or_si256(*union, load(&SINGLETONS.0[usize::from(offset)..]));
                }
            }
        }
        for (set, union) in sets.iter_mut().zip(unions) {
            // SAFETY: the reference covers the 32 bytes written, and this store needs no alignment.
            unsafe { _mm256_storeu_si256(set.as_mut_ptr().cast(), union) };
        }
    }

    /// The number and bitmap of each window that has an unmarked value.
    #[target_feature(enable = "avx2")]
    pub fn collect_bitmaps(marks: &[u8], first_window: usize, bitmaps: &mut Vec<(u8, [u8; 16])>) {
        bitmaps.clear();
        for (window, marks) in (first_window..).zip(marks.as_chunks::<WINDOW>().0) {
            let mut bits = 0;
            for (i, marks) in load(marks).into_iter().enumerate() {
                bits |= u128::from(zeros(marks)) << (32 * i);
            }
            if bits != 0 {
                bitmaps.push((window as u8, bits.to_le_bytes()));
            }
        }
    }

    #[target_feature(enable = "avx2")]
    pub fn scan(left: Run, right: Run, bitmaps: &[(u8, [u8; 16])], hits: &mut Hits) {
        let places = blocks(left[0]).zip(blocks(right[0]));
        let windows = blocks(left[1]).zip(blocks(right[1]));
        let powers_of_two = _mm256_set1_epi64x(i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]));
        let nibble = _mm256_set1_epi8(15);
        let [kept_places, kept_windows] = hits.sums.each_mut().map(|sums| sums.as_chunks_mut().0.iter_mut());
        let (places, windows) = (places.zip(kept_places), windows.zip(kept_windows));
        for ((places, windows), hits) in places.zip(windows).zip(hits.bits.as_chunks_mut().0) {
            let (places, windows) = (nim_sums(places), nim_sums(windows));
            let mut byte_numbers = places;
            for numbers in &mut byte_numbers {
                *numbers = _mm256_and_si256(_mm256_srli_epi16(*numbers, 3), nibble);
            }
            let mut bytes = [_mm256_setzero_si256(); 4];
            for (window, bitmap) in bitmaps {
                // SAFETY: the reference covers the 16 bytes read, and this load needs no alignment.
                let bitmap = _mm256_broadcastsi128_si256(unsafe { _mm_loadu_si128(bitmap.as_ptr().cast()) });
                let window = _mm256_set1_epi8(window.cast_signed());
                for i in 0..4 {
                    let inside = _mm256_cmpeq_epi8(windows[i], window);
                    bytes[i] = _mm256_blendv_epi8(bytes[i], _mm256_shuffle_epi8(bitmap, byte_numbers[i]), inside);
                }
            }
            let misses = |i: usize| zeros(_mm256_and_si256(bytes[i], _mm256_shuffle_epi8(powers_of_two, places[i])));
            *hits = [!(misses(0) | misses(1) << 32), !(misses(2) | misses(3) << 32)];
        }
    }

    fn blocks(bytes: &[u8]) -> std::slice::Iter<'_, [u8; BLOCK]> {
        bytes.as_chunks().0.iter()
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn nim_sums(((left, right), kept): ((&[u8; BLOCK], &[u8; BLOCK]), &mut [u8; BLOCK])) -> [__m256i; 4] {
        let ([a, b, c, d], [e, f, g, h]) = (load(left), load(right));
        let sums = [_mm256_xor_si256(a, e), _mm256_xor_si256(b, f), _mm256_xor_si256(c, g), _mm256_xor_si256(d, h)];
        // SAFETY: the reference covers the 128 bytes written, and no alignment is assumed.
        unsafe { kept.as_mut_ptr().cast::<[__m256i; 4]>().write_unaligned(sums) };
        sums
    }

    /// A bit for each byte that is zero.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn zeros(bytes: __m256i) -> u64 {
        _mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_setzero_si256())).cast_unsigned().into()
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn load(bytes: &[u8; 128]) -> [__m256i; 4] {
        // SAFETY: the reference covers the 128 bytes read, any bits are valid vectors, and no alignment is assumed.
        unsafe { bytes.as_ptr().cast::<[__m256i; 4]>().read_unaligned() }
    }
}
