//! Which tiles are in the way, as one bit each. What lies outside the arena is in the way too, so one test
//! serves for obstacles and edges, and every ray ends.

use std::hint::select_unpredictable;

use botyard_core::math::{Vec2, select};

use crate::rounding::{FRACTION_BITS, SLACK, fixed};

/// The side of a tile, in metres.
pub const TILE: f64 = 32.0;
/// The most tiles along a side of the arena.
pub const MAX_SIDE: usize = 32;
/// The side of the square of tiles that [`Grid::around`] gives.
pub const WINDOW: i32 = 7;

/// Shifts a fixed-point distance down to whole tiles.
const TILE_BITS: u32 = FRACTION_BITS + (TILE as u32).ilog2();
/// A wreck may lie one tile outside the arena, and has a window all the same.
const MARGIN: i32 = WINDOW / 2 + 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tile {
    pub row: i32,
    pub column: i32,
}

impl Tile {
    #[inline]
    pub const fn new(column: i32, row: i32) -> Self {
        Self { row, column }
    }

    #[inline]
    pub fn at(point: Vec2) -> Self {
        let index = |along: f64| (fixed(along) >> TILE_BITS) as i32;
        Self::new(index(point.x), index(point.y))
    }

    /// Its south-west corner.
    #[inline]
    pub fn corner(self) -> Vec2 {
        Vec2::new(self.column.into(), self.row.into()) * TILE
    }

    #[inline]
    pub fn centre(self) -> Vec2 {
        self.corner() + Vec2::new(TILE / 2.0, TILE / 2.0)
    }

    #[inline]
    pub fn offset(self, columns: i32, rows: i32) -> Self {
        Self::new(self.column + columns, self.row + rows)
    }

    #[inline]
    fn squared_distance(self, point: Vec2) -> f64 {
        let offset = point - self.centre();
        let gap = Vec2::new((offset.x.abs() - TILE / 2.0).max(0.0), (offset.y.abs() - TILE / 2.0).max(0.0));
        gap.dot(gap)
    }

    /// Row by row, from the south-west.
    pub fn all(columns: usize, rows: usize) -> impl Iterator<Item = Self> + Clone {
        (0..rows as i32).flat_map(move |row| (0..columns as i32).map(move |column| Self::new(column, row)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid([u64; MAX_SIDE + 2 * MARGIN as usize]);

impl Grid {
    pub fn open(columns: usize, rows: usize) -> Self {
        let mut grid = Self([u64::MAX; _]);
        grid.0[MARGIN as usize..][..rows].fill(!span(0, columns as i32));
        grid
    }

    /// Blocks all that `other` does.
    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(row, other)| *row |= other);
    }

    #[inline]
    fn row(&self, row: i32) -> u64 {
        self.0.get(row.wrapping_add(MARGIN) as usize).copied().unwrap_or(u64::MAX)
    }

    #[inline]
    pub fn is_blocked(&self, tile: Tile) -> bool {
        self.row(tile.row) & bit(tile.column) != 0
    }

    pub fn is_clear(&self, corner: Tile, columns: i32, rows: i32) -> bool {
        let rows = self.0.get((corner.row + MARGIN) as usize..).and_then(|rest| rest.get(..rows as usize));
        rows.is_some_and(|rows| rows.iter().fold(0, |all, row| all | row) & span(corner.column, columns) == 0)
    }

    pub fn block(&mut self, corner: Tile, columns: i32, rows: i32) {
        for row in &mut self.0[(corner.row + MARGIN) as usize..][..rows as usize] {
            *row |= span(corner.column, columns);
        }
    }

    pub fn clear(&mut self, tile: Tile) {
        self.0[(tile.row + MARGIN) as usize] &= !span(tile.column, 1);
    }

    /// The square of tiles about `centre`, row by row from the south-west, lowest bit first.
    #[inline]
    pub fn around<const SIDE: i32>(&self, centre: Tile) -> u64 {
        let first = |along: i32| along.wrapping_add(MARGIN - SIDE / 2) as usize;
        let Some(rows) = self.0.get(first(centre.row)..).and_then(|rows| rows.get(..SIDE as usize)) else {
            return (1 << (SIDE * SIDE)) - 1;
        };
        let bits = |row: &u64| row.rotate_right(first(centre.column) as u32) & ((1 << SIDE) - 1);
        rows.iter().rev().fold(0, |window, row| window << SIDE | bits(row))
    }

    /// Whether a circle that is narrower than a tile overlaps a blocked one.
    #[inline]
    pub fn touches(&self, centre: Vec2, radius: f64) -> bool {
        let reach = Vec2::new(1.0, 1.0) * (radius + SLACK).min(TILE / 2.0);
        let (low, high) = (Tile::at(centre - reach), Tile::at(centre + reach));
        let is_near = (self.row(low.row) | self.row(high.row)) & (bit(low.column) | bit(high.column)) != 0;
        is_near && self.squared_clearance(centre) < radius * radius
    }

    /// The square of the distance to the nearest blocked tile, counting no further than one tile.
    #[inline]
    pub fn squared_clearance(&self, point: Vec2) -> f64 {
        let centre = Tile::at(point);
        let (mut blocked, mut nearest) = (self.around::<3>(centre), TILE * TILE);
        while blocked != 0 {
            let index = blocked.trailing_zeros() as i32;
            nearest = nearest.min(centre.offset(index % 3 - 1, index / 3 - 1).squared_distance(point));
            blocked &= blocked - 1;
        }
        nearest
    }

    /// How many times `path` a ray travels to the first blocked tile, and that tile.
    #[inline]
    pub fn cast(&self, from: Vec2, path: Vec2) -> (f64, Tile) {
        let start = Tile::at(from);
        let inside = from - start.corner();
        let (x, y) = (Axis::new(inside.x, path.x), Axis::new(inside.y, path.y));
        // Negative while the next column comes sooner than the next row.
        let mut lead = if y.rate == 0.0 { -1 } else { fixed(x.gap * y.rate - y.gap * x.rate) };
        let (per_column, per_row, mut tile) = (fixed(TILE * y.rate), -fixed(TILE * x.rate), start);
        while !self.is_blocked(tile) {
            let is_across = lead < 0;
            lead += select_unpredictable(is_across, per_column, per_row);
            tile = tile.offset(x.step * i32::from(is_across), y.step * i32::from(!is_across));
        }
        (x.time_to_cross(tile.column - start.column).max(y.time_to_cross(tile.row - start.row)), tile)
    }

    /// Tests all the tiles that the line crosses in one row at once, which is quicker than [`Self::cast`].
    #[inline]
    pub fn is_in_sight(&self, from: Vec2, to: Vec2) -> bool {
        let is_rising = from.y < to.y;
        let end = |one: Vec2, other: Vec2| {
            Vec2::new(select(is_rising, one.x, other.x), select(is_rising, one.y, other.y))
        };
        let (low, high) = (end(from, to), end(to, from));
        let (first, last) = (Tile::at(low).row, Tile::at(high).row);
        let rows = self.0.get((first + MARGIN) as usize..=(last + MARGIN) as usize);
        let Some((top, below)) = rows.and_then(<[_]>::split_last) else { return false };

        let bit = |x: i64| bit((x >> TILE_BITS) as i32);
        let slope = (high.x - low.x) / (high.y - low.y);
        let rise = (f64::from(first + 1) * TILE - low.y).min(high.y - low.y);
        // Only a line that rises by a whole tile uses the stride, and then it is in range.
        let (mut leaves_at, stride) = (fixed(low.x + slope * rise), fixed(slope * TILE));
        let mut enters = bit(fixed(low.x));
        for row in below {
            if row & from_bit_to_bit(enters, bit(leaves_at)) != 0 {
                return false;
            }
            (enters, leaves_at) = (bit(leaves_at), leaves_at.wrapping_add(stride));
        }
        top & from_bit_to_bit(enters, bit(fixed(high.x))) == 0
    }
}

/// A column's place in a row.
#[inline]
fn bit(column: i32) -> u64 {
    (1u64 << MARGIN).rotate_left(column as u32)
}

/// Both bits, and all between them.
#[inline]
fn from_bit_to_bit(one: u64, other: u64) -> u64 {
    (one.wrapping_neg() ^ other.wrapping_neg()) | one | other
}

fn span(column: i32, columns: i32) -> u64 {
    ((1 << columns) - 1) << (column + MARGIN)
}

/// How a ray moves along one axis.
struct Axis {
    /// The distance to the first tile border.
    gap: f64,
    rate: f64,
    step: i32,
}

impl Axis {
    #[inline]
    fn new(inside: f64, rate: f64) -> Self {
        let step = if rate < 0.0 { -1 } else { 1 };
        Self { gap: select(rate < 0.0, inside, TILE - inside).max(0.0), rate: rate.abs(), step }
    }

    #[inline]
    fn time_to_cross(&self, borders: i32) -> f64 {
        select(borders == 0, 0.0, (self.gap + TILE * f64::from(borders.abs() - 1)) / self.rate)
    }
}
