//! A house bot's copy of the map, which counts the work of each question put to it.

use std::cell::Cell;

use botyard_core::math::Vec2;

use super::work;
use crate::grid::{Grid, MAX_SIDE, Tile};
use crate::{Brief, Obs};

pub struct Chart {
    grid: Grid,
    work: Cell<u64>,
}

/// How many tiles must be crossed from each tile to one goal.
pub struct Distances([[u16; MAX_SIDE]; MAX_SIDE]);

const UNREACHED: u16 = u16::MAX;
const SIDES: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

impl Chart {
    pub fn new(brief: &Brief) -> Self {
        let mut grid = Grid::open(brief.rules.columns, brief.rules.rows);
        grid.add(&brief.map.0.grid);
        Self { grid, work: Cell::new(0) }
    }

    pub fn update(&mut self, obs: &Obs) {
        for patch in obs.map_updates.iter().filter(|patch| patch.strength == 0) {
            self.grid.clear(patch.tile);
        }
    }

    pub fn charge(&self, work: u64) {
        self.work.set(self.work.get() + work);
    }

    pub fn take_work(&self) -> u64 {
        self.work.take()
    }

    pub fn is_open(&self, tile: Tile) -> bool {
        let side = 0..MAX_SIDE as i32;
        side.contains(&tile.column) && side.contains(&tile.row) && !self.grid.is_blocked(tile)
    }

    /// The distance to the nearest obstacle or edge, up to one tile.
    pub fn clearance(&self, point: Vec2) -> f64 {
        self.charge(work::PROBE);
        self.grid.squared_clearance(point).sqrt()
    }

    pub fn is_in_sight(&self, from: Vec2, to: Vec2) -> bool {
        self.charge(work::RAY);
        self.grid.is_in_sight(from, to)
    }

    /// Whether a strip that reaches `half_width` to either side of the line is open. It is narrower than a
    /// tile, so its two sides tell.
    pub fn is_lane_open(&self, from: Vec2, to: Vec2, half_width: f64) -> bool {
        let path = to - from;
        let side = Vec2::new(-path.y, path.x) * (half_width / path.length().max(1.0));
        self.is_in_sight(from + side, to + side) && self.is_in_sight(from - side, to - side)
    }

    /// Searches outward from `goal`, and stops once it has reached `start`.
    pub fn distances(&self, goal: Tile, start: Tile) -> Distances {
        let mut distances = Distances([[UNREACHED; _]; _]);
        let mut queue = [Tile::default(); MAX_SIDE * MAX_SIDE];
        let (mut visited, mut queued) = (0, 0);
        if self.is_open(goal) {
            (queue[0], queued) = (goal, 1);
            distances.0[goal.row as usize][goal.column as usize] = 0;
        }
        while visited < queued && queue[visited] != start {
            let tile = queue[visited];
            for next in SIDES.map(|(x, y)| tile.offset(x, y)) {
                if self.is_open(next) && distances.from(next).is_none() {
                    let distance = distances.0[tile.row as usize][tile.column as usize] + 1;
                    distances.0[next.row as usize][next.column as usize] = distance;
                    queue[queued] = next;
                    queued += 1;
                }
            }
            visited += 1;
        }
        self.charge(work::VISIT * visited as u64);
        distances
    }
}

impl Distances {
    pub fn from(&self, tile: Tile) -> Option<u16> {
        let distance = *self.0.get(tile.row as usize)?.get(tile.column as usize)?;
        (distance != UNREACHED).then_some(distance)
    }

    /// The tiles of a shortest way from `start`, which keeps as near as it can to the line to `goal`.
    pub fn way(&self, start: Tile, goal: Tile) -> impl Iterator<Item = Tile> {
        std::iter::successors(Some(start), move |&tile| {
            let here = self.from(tile)?;
            let sides = SIDES.into_iter().map(|(x, y)| tile.offset(x, y));
            let nearer = sides.filter(|&next| self.from(next).is_some_and(|there| there < here));
            nearer.min_by_key(|next| (next.column - goal.column).pow(2) + (next.row - goal.row).pow(2))
        })
    }
}
