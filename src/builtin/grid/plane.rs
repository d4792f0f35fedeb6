//! A grid with one bit a cell.

/// The words in one vector. A row is a whole number of vectors.
pub const LANES: usize = 4;

/// Column `c` is bit `c % 64` of its row's word `c / 64`. Bits past the last column are 0.
pub struct Plane {
    pub rows: usize,
    pub columns: usize,
    /// The words in one row.
    pub stride: usize,
    /// The rows, then one spare word, so that any vector can be read again one word further on.
    pub words: Vec<u64>,
}

impl Plane {
    pub fn new(rows: usize, columns: usize) -> Plane {
        let stride = (columns + 64 * LANES - 1) / (64 * LANES) * LANES;
        let length = rows * stride + 1;
        // The spare room keeps this from becoming `calloc`, which is slow for small sizes.
        let mut words = Vec::with_capacity(length.next_power_of_two());
        words.resize(length, 0);
        Plane { rows, columns, stride, words }
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[row * self.stride..][..self.stride]
    }
}
