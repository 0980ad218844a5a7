//! The ground: a height at each whole x, with straight lines in between.

use botyard_core::math::Vec2;

/// Rounds to a centimetre, which keeps published numbers short. Adding zero turns -0 into 0.
pub fn snap(metres: f64) -> f64 {
    (metres * 100.0).round() / 100.0 + 0.0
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
    let mut line = left.y + slope * (first as f64 - left.x);
    heights.iter().take(right.x as usize + 1).skip(first).all(|&height| {
        let is_clear = height <= line;
        line += slope;
        is_clear
    })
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
