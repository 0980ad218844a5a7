//! Distances over land from one square.

use std::sync::Arc;

use crate::board::tile;
use crate::{Board, Direction, Square};

const UNSEEN: u32 = u32::MAX - 1;
const BLOCKED: u32 = u32::MAX;

/// A breadth-first search that goes only as far as it is asked to, and costs only the ground that it covers.
pub struct Flood {
    field: Field,
    /// The cells reached, nearest first. Those from `next` on have not yet been spread from.
    order: Vec<u32>,
    next: usize,
}

/// The distances that a flood has found.
#[derive(Clone)]
pub struct Field {
    board: Arc<Board>,
    steps: Vec<u32>,
}

impl Field {
    #[inline]
    pub fn steps(&self, square: Square) -> Option<u32> {
        let steps = self.board.contains(square).then(|| self.steps[self.board.cell(square)]);
        steps.filter(|&steps| steps < UNSEEN)
    }

    /// The moves that lead nearer to the source.
    pub fn ways_down(&self, from: Square) -> impl Iterator<Item = Direction> {
        let nearer = self.steps(from).and_then(|steps| steps.checked_sub(1));
        Direction::ALL
            .into_iter()
            .filter(move |&way| nearer.is_some() && self.steps(from.toward(way)) == nearer)
    }

    /// A shortest path, from `from` to the source.
    pub fn path(&self, from: Square) -> impl Iterator<Item = Square> {
        std::iter::successors(Some(from), |&at| self.ways_down(at).next().map(|way| at.toward(way)))
    }
}

impl Flood {
    pub fn new(board: &Arc<Board>) -> Self {
        let steps = board.cells().iter().map(|&cell| if tile::is_land(cell) { UNSEEN } else { BLOCKED });
        Self { field: Field { board: board.clone(), steps: steps.collect() }, order: Vec::new(), next: 0 }
    }

    pub fn field(&self) -> &Field {
        &self.field
    }

    /// Keeps what it has found if `source` is the source already.
    pub fn start(&mut self, source: Square) -> &mut Self {
        let cell = self.field.board.cell(source) as u32;
        if self.order.first() != Some(&cell) {
            self.order.drain(..).for_each(|cell| self.field.steps[cell as usize] = UNSEEN);
            self.next = 0;
            if self.field.board.is_land(source) {
                self.field.steps[cell as usize] = 0;
                self.order.push(cell);
            }
        }
        self
    }

    /// Reaches at least this many squares, or all that there are.
    pub fn spread(&mut self, squares: usize) -> &Field {
        let Field { board, steps } = &mut self.field;
        while self.order.len() < squares
            && let Some(&cell) = self.order.get(self.next)
        {
            self.next += 1;
            let further = steps[cell as usize] + 1;
            for neighbour in board.neighbours(cell as usize) {
                if steps[neighbour] == UNSEEN {
                    steps[neighbour] = further;
                    self.order.push(neighbour as u32);
                }
            }
        }
        &self.field
    }

    pub fn fill(&mut self) -> &Field {
        self.spread(usize::MAX)
    }

    pub fn is_full(&self) -> bool {
        self.next == self.order.len()
    }

    pub fn covered(&self) -> usize {
        self.order.len()
    }

    /// Spreads until it has reached `square`, and every square up to `margin` steps further out.
    pub fn reach(&mut self, square: Square, margin: u32) -> &Field {
        while let Some(&cell) = self.order.get(self.next)
            && self.field.steps(square).is_none_or(|steps| self.field.steps[cell as usize] < steps + margin)
        {
            self.spread(self.order.len() + 32);
        }
        &self.field
    }

    /// Every square that can be walked to, nearest first.
    pub fn outward(&mut self) -> impl Iterator<Item = Square> {
        (0..).map_while(|index| {
            self.spread(index + 1);
            self.order.get(index).map(|&cell| self.field.board.square(cell as usize))
        })
    }
}
