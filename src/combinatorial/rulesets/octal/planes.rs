//! Values laid out for the sieve: window numbers and places apart, both forwards and backwards, so that the two halves of
//! consecutive splits are both read in ascending order.

use super::sieve::{Run, WINDOW};

#[derive(Debug, Default)]
pub struct Planes {
    forwards: [Vec<u8>; 2],
    /// Heap 0 is last, and the room for later heaps is at the front.
    backwards: [Vec<u8>; 2],
}

impl Planes {
    pub fn push(&mut self, value: u16) {
        let bytes = [usize::from(value) % WINDOW, usize::from(value) / WINDOW].map(|byte| byte as u8);
        for ((forwards, backwards), byte) in self.forwards.iter_mut().zip(&mut self.backwards).zip(bytes) {
            let heap = forwards.len();
            if heap == backwards.len() {
                backwards.splice(..0, std::iter::repeat_n(0, heap / 2 + 1024));
            }
            forwards.push(byte);
            let place = backwards.len() - 1 - heap;
            backwards[place] = byte;
        }
    }

    /// The values of `count` heaps, going up from `first`.
    pub fn up_from(&self, first: usize, count: usize) -> Run<'_> {
        self.forwards.each_ref().map(|plane| &plane[first..][..count])
    }

    /// The values of `count` heaps, going down from `first`.
    pub fn down_from(&self, first: usize, count: usize) -> Run<'_> {
        self.backwards.each_ref().map(|plane| &plane[plane.len() - 1 - first..][..count])
    }
}
