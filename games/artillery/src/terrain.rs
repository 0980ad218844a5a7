//! The ground: a height at each whole x, with straight lines in between.

use botyard_core::math::Vec2;

/// Columns that are ruled out together when a line or an arc is above all of them.
pub const CHUNK: usize = 16;

/// Rounds to a centimetre, which keeps published numbers short.
pub fn snap(metres: f64) -> f64 {
    // A double this large has no fraction, so adding it rounds. `round` is a library call on x86-64, and
    // can give -0.
    const WHOLE: f64 = (3u64 << 51) as f64;
    ((metres * 100.0 + WHOLE) - WHOLE) / 100.0
}

/// The height at `x`, or at the nearer edge when `x` is off the map.
pub fn height_at(heights: &[f64], x: f64) -> f64 {
    let column = (x as usize).min(heights.len() - 2);
    heights[column] + (heights[column + 1] - heights[column]) * (x - column as f64).clamp(0.0, 1.0)
}

/// Whether no ground stands above the straight line between two points that are over the map.
pub fn is_clear_between(heights: &[f64], one: Vec2, other: Vec2) -> bool {
    let (left, right) = if one.x < other.x { (one, other) } else { (other, one) };
    let slope = (right.y - left.y) / (right.x - left.x);
    let first = left.x as usize + 1;
    let between = heights.get(first..=right.x as usize).unwrap_or_default();
    let mut start = left.y + slope * (first as f64 - left.x);
    between.chunks(CHUNK).all(|chunk| {
        let end = start + slope * (chunk.len() - 1) as f64;
        let line = |step: u32| start + slope * f64::from(step);
        let is_clear = !reaches(chunk, start.min(end))
            || chunk.iter().zip(0..).all(|(&height, step)| height <= line(step));
        start = end + slope;
        is_clear
    })
}

/// Whether any of these columns is as high as `level`. It has no early exit, so that it vectorises.
pub fn reaches(heights: &[f64], level: f64) -> bool {
    heights.iter().fold(false, |reaches, &height| reaches | (height >= level))
}

#[derive(Clone, Debug)]
pub struct Terrain {
    heights: Vec<f64>,
    ceiling: f64,
    /// Follows every change, so that a digest need not read the whole map each turn.
    checksum: u64,
}

impl Terrain {
    pub fn new(heights: Vec<f64>, ceiling: f64) -> Self {
        let terms = heights.iter().enumerate().map(|(column, &height)| checksum_term(column, height));
        Self { checksum: terms.fold(0, u64::wrapping_add), heights, ceiling }
    }

    pub fn heights(&self) -> &[f64] {
        &self.heights
    }

    pub fn height_at(&self, x: f64) -> f64 {
        height_at(&self.heights, x)
    }

    pub fn checksum(&self) -> u64 {
        self.checksum
    }

    /// Heaps a mound, or digs a crater when `change` is negative. Returns whether any ground rose.
    pub fn reshape(&mut self, x: f64, radius: f64, change: f64) -> bool {
        let mut rose = false;
        for column in (x - radius + 1.0) as usize..self.heights.len().min((x + radius + 1.0) as usize) {
            let offset = (column as f64 - x) / radius;
            let before = self.heights[column];
            let after = snap((before + change * (1.0 - offset * offset).max(0.0)).clamp(0.0, self.ceiling));
            self.heights[column] = after;
            self.checksum = self
                .checksum
                .wrapping_sub(checksum_term(column, before))
                .wrapping_add(checksum_term(column, after));
            rose |= after > before;
        }
        rose
    }
}

fn checksum_term(column: usize, height: f64) -> u64 {
    // A round height has only its top bits set, and multiplying would push those out.
    height.to_bits().swap_bytes().wrapping_mul(2 * column as u64 + 1)
}
