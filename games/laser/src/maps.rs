//! The built-in maps. Each looks the same from opposite sides, and leaves a way to every open tile.

use botyard_core::{Maps, Rng, Seed, SetupError};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::grid::{MAX_SIDE, Tile};
use crate::terrain::Terrain;
use crate::{Config, Laser, map_file};

pub const MAPS: Maps<Laser> =
    Maps { names: &["generated", "obstacles", "open"], choose, read: map_file::read, write: map_file::write };

/// Open tiles between an obstacle and the next, or the edge.
const LANE: i32 = 2;

/// The column, row, width and height of one of each pair on the `obstacles` map, at its full size.
const FIXED_BLOCKS: [[i32; 4]; 6] =
    [[14, 14, 4, 4], [6, 6, 3, 3], [23, 6, 3, 3], [13, 8, 6, 1], [8, 13, 1, 6], [15, 2, 2, 2]];

const BLOCK_SIZES: [(i32, i32); 8] = [(2, 2), (3, 3), (3, 2), (2, 3), (4, 1), (1, 4), (6, 1), (1, 6)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MapKind {
    Generated,
    Obstacles,
    Open,
    Custom,
}

pub struct Layout {
    pub terrain: Terrain,
    /// Where a map file has the tanks start, in reading order.
    pub starts: Vec<Tile>,
}

pub fn layout(config: &Config, seed: Seed) -> Result<Layout, SetupError> {
    config.check()?;
    let mut terrain = Terrain::open(config.columns, config.rows);
    match config.map {
        MapKind::Custom => return map_file::custom(config),
        MapKind::Generated => scatter(&mut terrain, config.obstacle_pairs, &mut seed.stream("map", 0)),
        MapKind::Obstacles => {
            let scale = |tiles: i32, side: usize| tiles * side as i32 / MAX_SIDE as i32;
            for [column, row, width, height] in FIXED_BLOCKS {
                let corner = Tile::new(scale(column, config.columns), scale(row, config.rows));
                let size = (scale(width, config.columns).max(1), scale(height, config.rows).max(1));
                place_pair(&mut terrain, corner, size);
            }
        }
        MapKind::Open => {}
    }
    Ok(Layout { terrain, starts: Vec::new() })
}

fn scatter(terrain: &mut Terrain, pairs: u32, rng: &mut Rng) {
    const TRIES_PER_PAIR: u32 = 4;
    let placed = (0..pairs * TRIES_PER_PAIR).filter(|_| {
        let [size, column, row, ..] = rng.bits().to_le_bytes().map(usize::from);
        let corner = Tile::new(((column * terrain.columns) >> 8) as i32, ((row * terrain.rows) >> 8) as i32);
        place_pair(terrain, corner, BLOCK_SIZES[size % BLOCK_SIZES.len()])
    });
    placed.take(pairs as usize).for_each(drop);
}

/// Adds a block and its twin across the centre, if there is a lane all round them.
fn place_pair(terrain: &mut Terrain, corner: Tile, (width, height): (i32, i32)) -> bool {
    let has_room = terrain.grid.is_clear(corner.offset(-LANE, -LANE), width + 2 * LANE, height + 2 * LANE);
    if has_room {
        let twin = Tile::new(terrain.columns as i32 - corner.column, terrain.rows as i32 - corner.row);
        terrain.grid.block(corner, width, height);
        terrain.grid.block(twin.offset(-width, -height), width, height);
    }
    has_room
}

fn choose(config: &mut Config, name: &str) {
    config.map = serde_json::from_value(name.into()).expect("every listed map is a kind");
    config.layout.clear();
}
