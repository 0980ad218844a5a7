//! The tiles of the arena.

use botyard_core::math::Vec2;

/// Tiles along each side.
pub const TILES: usize = 32;

/// Bots see a tile as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Ground = 0,
    Wall = 1,
    Water = 2,
    Hole = 3,
}

impl Tile {
    pub const ALL: [Self; 4] = [Self::Ground, Self::Wall, Self::Water, Self::Hole];

    pub(crate) fn symbol(self) -> char {
        ['.', '#', '~', 'O'][self as usize]
    }

    /// A team's start is ground.
    fn of(symbol: char) -> Self {
        Self::ALL.into_iter().find(|tile| tile.symbol() == symbol).unwrap_or(Self::Ground)
    }
}

/// Columns count from the west, and rows from the south.
#[derive(Clone, Debug)]
pub struct Ground {
    tiles: [[Tile; TILES]; TILES],
    tiles_per_metre: f64,
}

impl Ground {
    /// `rows` run north first, as in a map file.
    pub fn new(rows: &[String], tile_size: f64) -> Self {
        let mut tiles = [[Tile::Ground; TILES]; TILES];
        for (row, text) in tiles.iter_mut().rev().zip(rows) {
            row.iter_mut().zip(text.chars()).for_each(|(tile, symbol)| *tile = Tile::of(symbol));
        }
        Self { tiles, tiles_per_metre: 1.0 / tile_size }
    }

    /// Beyond the arena all is wall.
    #[inline]
    pub fn tile(&self, [column, row]: [i32; 2]) -> Tile {
        let tile = self.tiles.get(row as usize).and_then(|row| row.get(column as usize));
        tile.copied().unwrap_or(Tile::Wall)
    }

    /// The column and row of a point.
    #[inline]
    pub(crate) fn square(&self, point: Vec2) -> [i32; 2] {
        [point.x, point.y]
            .map(|metres| if metres < 0.0 { -1 } else { (metres * self.tiles_per_metre) as i32 })
    }
}
