//! The patterns that a row may hold, and what each adds to the checksums.

/// Ten cells: bit 0 is column 1, and a set bit is painted.
pub(crate) type Pattern = u16;

/// A hundred cells: bit 0 is cell 1, and a set bit is painted.
pub type Cells = u128;

pub(crate) fn pattern_of(cells: Cells, row: usize) -> Pattern {
    (cells >> (10 * row)) as Pattern & 0x3ff
}

/// What the rows so far add up to: painted cells mod 7, v mod 7 and u mod 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sums(pub u16);

impl Sums {
    pub const ZERO: Sums = Sums(0);
    /// Follows a pattern whose u is too large. Nothing follows it.
    pub const FORBIDDEN: Sums = Sums(7 * 7 * 8);
    pub const COUNT: usize = 7 * 7 * 8 + 1;

    pub fn new(painted: u16, v: u16, u: u16) -> Sums {
        Sums((painted % 7 * 7 + v % 7) * 8 + u % 8)
    }

    /// Painted cells, v and u.
    pub fn parts(self) -> (u16, u16, u16) {
        (self.0 / 56, self.0 / 8 % 7, self.0 % 8)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    First,
    Middle,
    Last,
}

pub(crate) struct Row {
    /// In lexicographic order, painted first.
    pub patterns: Vec<Pattern>,
    index_of: Vec<Option<u8>>,
    /// For each value of the sums, their value after each pattern.
    steps: Vec<Sums>,
}

impl Row {
    pub fn new(place: Place) -> Row {
        let patterns: Vec<Pattern> = (0..1024_u16)
            .rev()
            .map(|reading| reading.reverse_bits() >> 6)
            .filter(|&pattern| {
                let gaps = gaps(place, pattern);
                pattern.count_ones() >= 2 && gaps & (gaps >> 1) == 0
            })
            .collect();
        let mut index_of = vec![None; 1024];
        for (index, &pattern) in patterns.iter().enumerate() {
            index_of[usize::from(pattern)] = Some(index as u8);
        }
        let mut steps = Vec::with_capacity(Sums::COUNT * patterns.len());
        for before in 0..7 {
            let terms = terms(place, &patterns, before);
            for checks in 0..56 {
                let (_, v_before, u_before) = Sums(checks).parts();
                steps.extend(terms.iter().map(|&(painted, v, u)| match u {
                    0..=7 => Sums::new(before + painted, v_before + v, u_before + u),
                    _ => Sums::FORBIDDEN,
                }));
            }
        }
        steps.resize(Sums::COUNT * patterns.len(), Sums::FORBIDDEN);
        Row { patterns, index_of, steps }
    }

    pub fn index_of(&self, pattern: Pattern) -> Option<usize> {
        self.index_of[usize::from(pattern)].map(usize::from)
    }

    /// What each pattern turns `sums` into.
    pub fn steps(&self, sums: Sums) -> &[Sums] {
        &self.steps[usize::from(sums.0) * self.patterns.len()..][..self.patterns.len()]
    }
}

/// The unpainted cells that lie strictly inside the walk.
fn gaps(place: Place, pattern: Pattern) -> Pattern {
    let inside = match place {
        Place::First => pattern | pattern.wrapping_neg(),
        Place::Middle => !0,
        Place::Last => (pattern + 1).next_power_of_two() - 1,
    };
    !pattern & inside & 0x3ff
}

/// Each pattern's number of cells, v and u, when `before` cells are painted above it.
fn terms(place: Place, patterns: &[Pattern], before: u16) -> Vec<(u16, u16, u16)> {
    let mut alike = [[0; 7]; 11];
    let mut terms = Vec::new();
    for &pattern in patterns {
        let start = if place == Place::First { pattern.trailing_zeros() as u16 / 2 } else { 0 };
        let gap_sum: u16 = (0..10)
            .filter(|column| (gaps(place, pattern) >> column) & 1 == 1)
            .map(|column| before + (pattern & ((1 << column) - 1)).count_ones() as u16)
            .sum();
        let (painted, v) = (pattern.count_ones() as u16, (start + gap_sum) % 7);
        let u = &mut alike[usize::from(painted)][usize::from(v)];
        terms.push((painted, v, *u));
        *u += 1;
    }
    terms
}

/// Every row of the grid.
pub(crate) const GRID_ROW: &str = "0101010101";

/// Ten lines of `X` and `.`.
pub(crate) fn draw(cells: Cells) -> String {
    let mut text = String::with_capacity(110);
    for cell in 0..100 {
        text.push(if (cells >> cell) & 1 == 1 { 'X' } else { '.' });
        if cell % 10 == 9 {
            text.push('\n');
        }
    }
    text
}
