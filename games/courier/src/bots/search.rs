//! Shortest paths over land.

use crate::board::tile;
use crate::{Board, Square};

/// A breadth-first search that costs only as much as the ground that it covers.
#[derive(Default)]
pub struct Search {
    /// For each cell, 0 if it has not been reached, or else 1 + the direction in which it was entered.
    entered: Vec<u8>,
    reached: Vec<u32>,
}

impl Search {
    /// The way to the nearest other square that is wanted, with the goal first and `from` last.
    pub fn path(
        &mut self,
        board: &Board,
        from: Square,
        is_wanted: impl Fn(Square) -> bool,
    ) -> Option<Vec<Square>> {
        self.entered.resize(board.cells().len(), 0);
        self.reached.drain(..).for_each(|cell| self.entered[cell as usize] = 0);
        let start = board.cell(from);
        self.entered[start] = 1;
        self.reached.push(start as u32);
        let mut next = 0;
        while let Some(&cell) = self.reached.get(next) {
            next += 1;
            for (way, neighbour) in (1..).zip(board.neighbours(cell as usize)) {
                if self.entered[neighbour] == 0 && tile::is_land(board.cells()[neighbour]) {
                    self.entered[neighbour] = way;
                    self.reached.push(neighbour as u32);
                    if is_wanted(board.square(neighbour)) {
                        return Some(self.way_back(board, neighbour, start));
                    }
                }
            }
        }
        None
    }

    fn way_back(&self, board: &Board, goal: usize, start: usize) -> Vec<Square> {
        let back = |&cell: &usize| {
            (cell != start).then(|| board.neighbours(cell)[usize::from(self.entered[cell] + 1) % 4])
        };
        std::iter::successors(Some(goal), back).map(|cell| board.square(cell)).collect()
    }
}
