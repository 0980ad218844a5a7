//! Where tanks and batteries appear. Chance alone decides which team gets which place, so a lopsided map
//! favours no seat.

use botyard_core::math::Vec2;
use botyard_core::{Rng, SetupError, Team};

use crate::grid::{Grid, TILE, Tile};
use crate::maps::Layout;
use crate::terrain::Terrain;

/// How far the ring of starts lies from the centre, as fractions of the way to the edge.
const RING: (f64, f64) = (0.7, 0.88);

/// The start of each seat.
pub fn starts(layout: &Layout, teams: &[Team], rng: &mut Rng) -> Result<Vec<Tile>, SetupError> {
    let team_count = teams.iter().max().map_or(1, |last| last + 1);
    let team_size = teams.len().div_ceil(team_count);
    let (marks, wanted) = (&layout.starts, team_count * team_size);
    if (1..wanted).contains(&marks.len()) {
        return Err(SetupError(format!(
            "{wanted} tanks need {wanted} starts, and the map marks {}: add more `S`, or remove them all",
            marks.len()
        )));
    }
    let mut groups: Vec<usize> = (0..team_count.max(marks.len() / team_size)).collect();
    for index in 0..team_count {
        let other = index + rng.below(groups.len() - index);
        groups.swap(index, other);
    }
    let slots = teams.iter().enumerate().map(|(seat, &team)| {
        groups[team] * team_size + teams[..seat].iter().filter(|&&other| other == team).count()
    });
    if !marks.is_empty() {
        return Ok(slots.map(|slot| marks[slot % marks.len()]).collect());
    }

    let terrain = &layout.terrain;
    let half = Vec2::new(terrain.columns as f64, terrain.rows as f64) * (TILE / 2.0);
    let (phase, mut taken) = (rng.between(0.0, 360.0), terrain.grid.clone());
    let place = |slot: usize| {
        let turns = (slot as f64 + rng.between(-0.2, 0.2)) / wanted as f64;
        let out = Vec2::from_degrees(phase + 360.0 * turns) * rng.between(RING.0, RING.1);
        let tile = nearest_open(terrain, &taken, half + Vec2::new(out.x * half.x, out.y * half.y))
            .ok_or_else(|| SetupError(format!("the map has too few open tiles for {wanted} tanks")))?;
        taken.block(tile, 1, 1);
        Ok(tile)
    };
    slots.map(place).collect()
}

/// The middle of an open tile.
pub fn battery(terrain: &Terrain, rng: &mut Rng) -> Vec2 {
    let wish = Tile::new(rng.below(terrain.columns) as i32, rng.below(terrain.rows) as i32);
    nearest_open(terrain, &terrain.grid, wish.centre()).expect("the tanks started on open tiles").centre()
}

fn nearest_open(terrain: &Terrain, taken: &Grid, point: Vec2) -> Option<Tile> {
    let wish = Tile::at(point);
    let is_open = |&tile: &Tile| terrain.contains(tile) && !taken.is_blocked(tile);
    if is_open(&wish) {
        return Some(wish);
    }
    let distance = |tile: &Tile| (tile.centre() - point).dot(tile.centre() - point);
    (1..terrain.columns.max(terrain.rows)).find_map(|reach| {
        let corner = wish.offset(-(reach as i32), -(reach as i32));
        let square = Tile::all(2 * reach + 1, 2 * reach + 1).map(|tile| corner.offset(tile.column, tile.row));
        square.filter(is_open).min_by(|one, other| distance(one).total_cmp(&distance(other)))
    })
}
