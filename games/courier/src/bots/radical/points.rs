//! The interesting points, and a cache of the distances between them that grows outward from each.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::bots::flood::Flood;
use crate::{Board, Square};

pub const MOST_POINTS: usize = 1000;
/// A point's first search covers this many squares, and each later one four times as many as the last.
const FIRST_SEARCH: usize = 400;
const UNKNOWN: u32 = u32::MAX;

pub struct Points {
    slots: BTreeMap<Square, usize>,
    unused: Vec<usize>,
    /// By slot, and then by slot.
    distances: Vec<Vec<u32>>,
    /// The points whose searches have not yet covered the board, with the size of the next.
    searches: BTreeSet<(usize, Square)>,
    flood: Flood,
    /// Work that was spared on earlier turns and has not been used, in squares.
    saved: usize,
}

impl Points {
    pub fn new(board: &Arc<Board>) -> Self {
        Self {
            slots: BTreeMap::new(),
            unused: Vec::new(),
            distances: Vec::new(),
            searches: BTreeSet::new(),
            flood: Flood::new(board),
            saved: 0,
        }
    }

    /// Makes these the points. What is known about those that stay is kept.
    pub fn replace(&mut self, wanted: &BTreeSet<Square>) {
        self.searches.retain(|(_, square)| wanted.contains(square));
        let dropped = self.slots.extract_if(.., |square, _| !wanted.contains(square));
        self.unused.extend(dropped.map(|(_, slot)| slot));
        for &square in wanted {
            if self.slots.contains_key(&square) {
                continue;
            }
            let slot = self.unused.pop().unwrap_or(self.distances.len());
            let size = self.distances.len().max(slot + 1);
            self.distances.resize(size, Vec::new());
            self.distances[slot].clear();
            for row in &mut self.distances {
                row.resize(size, UNKNOWN);
                row[slot] = UNKNOWN;
            }
            self.slots.insert(square, slot);
            self.searches.insert((FIRST_SEARCH, square));
        }
    }

    pub fn slot(&self, square: Square) -> Option<usize> {
        self.slots.get(&square).copied()
    }

    /// Between two slots, if a search from either has reached the other.
    pub fn distance(&self, from: usize, to: usize) -> Option<u32> {
        Some(self.distances[from][to]).filter(|&steps| steps != UNKNOWN)
    }

    /// Spends spare work on the points whose neighbourhoods are least explored.
    pub fn explore(&mut self, squares: usize) {
        self.saved = if self.searches.is_empty() { 0 } else { self.saved.saturating_add(squares) };
        while let Some(&(size, point)) = self.searches.first().filter(|&&(size, _)| size <= self.saved) {
            self.searches.pop_first();
            let (from, field) = (self.slots[&point], self.flood.start(point).spread(size));
            for (&square, &to) in &self.slots {
                if let Some(steps) = field.steps(square) {
                    (self.distances[from][to], self.distances[to][from]) = (steps, steps);
                }
            }
            self.saved = self.saved.saturating_sub(self.flood.covered() + self.slots.len());
            if !self.flood.is_full() {
                self.searches.insert((4 * size, point));
            }
        }
    }
}
