//! The obstacles: a bit for each tile, and a short list of the tiles that are not whole.

use crate::grid::{Grid, Tile};
use crate::patch::Patch;

/// The strength of a whole obstacle.
pub const WHOLE: u8 = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    pub grid: Grid,
    pub columns: usize,
    pub rows: usize,
    /// In order of tile.
    worn: Vec<Worn>,
    /// The first tick whose observation shows the latest change.
    changed_by: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Worn {
    patch: Patch,
    changed_by: u32,
}

impl Terrain {
    pub fn open(columns: usize, rows: usize) -> Self {
        Self { grid: Grid::open(columns, rows), columns, rows, worn: Vec::new(), changed_by: 0 }
    }

    pub fn contains(&self, tile: Tile) -> bool {
        (0..self.columns as i32).contains(&tile.column) && (0..self.rows as i32).contains(&tile.row)
    }

    /// 0 for open ground, and outside the arena.
    pub fn strength(&self, tile: Tile) -> u8 {
        if !self.grid.is_blocked(tile) || !self.contains(tile) {
            return 0;
        }
        self.find(tile).map_or(WHOLE, |index| self.worn[index].patch.strength)
    }

    /// Puts an obstacle on open ground, before the match.
    pub fn build(&mut self, tile: Tile, strength: u8) {
        if strength > 0 {
            self.grid.block(tile, 1, 1);
            self.wear(tile, WHOLE.saturating_sub(strength), 0);
        }
    }

    pub fn wear(&mut self, tile: Tile, amount: u8, changed_by: u32) {
        let before = self.strength(tile);
        let strength = before.saturating_sub(amount);
        if strength == before {
            return;
        }
        let worn = Worn { patch: Patch { tile, strength }, changed_by };
        match self.find(tile) {
            Ok(index) => self.worn[index] = worn,
            Err(index) => self.worn.insert(index, worn),
        }
        if strength == 0 {
            self.grid.clear(tile);
        }
        self.changed_by = changed_by;
    }

    #[inline]
    pub fn changed_by(&self) -> u32 {
        self.changed_by
    }

    /// Adds what an observation at `tick` did not yet show.
    #[inline]
    pub fn patches_since(&self, tick: u32, patches: &mut Vec<Patch>) {
        if self.changed_by > tick {
            patches.extend(self.worn.iter().filter(|worn| worn.changed_by > tick).map(|worn| worn.patch));
        }
    }

    /// A line of text for each row, north first.
    pub fn lines(&self, symbol: impl Fn(Tile, u8) -> char) -> Vec<String> {
        let line = |row| {
            let tiles = (0..self.columns as i32).map(|column| Tile::new(column, row));
            tiles.map(|tile| symbol(tile, self.strength(tile))).collect()
        };
        (0..self.rows as i32).rev().map(line).collect()
    }

    fn find(&self, tile: Tile) -> Result<usize, usize> {
        self.worn.binary_search_by_key(&tile, |worn| worn.patch.tile)
    }
}
