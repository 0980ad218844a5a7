//! The map as bots get it: an integer for each square metre, in run-length rows. The engine knows only
//! tiles, and the rows exist only while a message is written or read.

use std::iter::repeat_n;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::grid::{MAX_SIDE, TILE, Tile};
use crate::terrain::Terrain;

const CELLS_PER_TILE: u32 = TILE as u32;
const MAP_CELLS: u32 = MAX_SIDE as u32 * CELLS_PER_TILE;

/// The whole map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(into = "Cells", try_from = "Cells")]
pub struct Map(pub(crate) Terrain);

/// A part of the map that has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(into = "Cells", try_from = "Cells")]
pub struct Patch {
    pub(crate) tile: Tile,
    pub(crate) strength: u8,
}

/// A rectangle of the map's cells. A cell is a square metre, and holds 0 for open ground or else an
/// obstacle's strength, up to 100.
#[derive(Serialize, Deserialize, JsonSchema)]
struct Cells {
    /// The least x of the rectangle.
    x: u32,
    /// The least y of the rectangle.
    y: u32,
    width: u32,
    height: u32,
    /// In order of rising y. Each is `[count, value, count, value, …]`, in order of rising x.
    rows: Vec<Arc<[u32]>>,
}

impl Cells {
    fn value(&self, x: u32, y: u32) -> Result<u8, &'static str> {
        let row = self.rows.get(y as usize).ok_or("the map lacks a row")?;
        let mut end = 0;
        let [_, value] = (row.as_chunks().0.iter())
            .find(|[count, _]| {
                end += u64::from(*count);
                end > x.into()
            })
            .ok_or("a row of the map is too short")?;
        u8::try_from(*value).map_err(|_| "a cell of the map is too strong")
    }
}

impl From<Map> for Cells {
    fn from(Map(terrain): Map) -> Self {
        let runs = |row| -> Arc<[u32]> {
            let strengths: [u8; MAX_SIDE] =
                std::array::from_fn(|column| terrain.strength(Tile::new(column as i32, row)));
            let runs = strengths.chunk_by(|one, next| one == next);
            runs.flat_map(|run| [run.len() as u32 * CELLS_PER_TILE, run[0].into()]).collect()
        };
        let rows = (0..MAX_SIDE as i32).flat_map(|row| repeat_n(runs(row), CELLS_PER_TILE as usize));
        Self { x: 0, y: 0, width: MAP_CELLS, height: MAP_CELLS, rows: rows.collect() }
    }
}

impl TryFrom<Cells> for Map {
    type Error = &'static str;

    fn try_from(cells: Cells) -> Result<Self, Self::Error> {
        let mut terrain = Terrain::open(MAX_SIDE, MAX_SIDE);
        for tile in Tile::all(MAX_SIDE, MAX_SIDE) {
            let corner = tile.corner();
            terrain.build(tile, cells.value(corner.x as u32, corner.y as u32)?);
        }
        Ok(Self(terrain))
    }
}

impl From<Patch> for Cells {
    fn from(Patch { tile, strength }: Patch) -> Self {
        let (corner, side) = (tile.corner(), CELLS_PER_TILE);
        let rows = vec![Arc::from([side, strength.into()]); side as usize];
        Self { x: corner.x as u32, y: corner.y as u32, width: side, height: side, rows }
    }
}

impl TryFrom<Cells> for Patch {
    type Error = &'static str;

    fn try_from(cells: Cells) -> Result<Self, Self::Error> {
        if cells.x.max(cells.y) >= MAP_CELLS || [cells.width, cells.height] != [CELLS_PER_TILE; 2] {
            return Err("a patch is one tile of the map");
        }
        let tile = Tile::new((cells.x / CELLS_PER_TILE) as i32, (cells.y / CELLS_PER_TILE) as i32);
        Ok(Self { tile, strength: cells.value(0, 0)? })
    }
}
