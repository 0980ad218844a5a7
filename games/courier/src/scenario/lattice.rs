//! Mazes, rooms and islands are all a lattice of plots, joined by passages one square wide.

use std::ops::RangeInclusive;

use botyard_core::Rng;

use super::{opposite, shuffle};
use crate::board::{Board, Square, tile};

pub struct Lattice {
    /// The least side of a plot, and of the gap between two.
    plot: u16,
    gap: u16,
    filler: u8,
    /// The chance of a passage that is not needed to join everything up.
    loops: f64,
}

pub const MAZE: Lattice = Lattice { plot: 1, gap: 1, filler: tile::WALL, loops: 0.02 };
pub const ROOMS: Lattice = Lattice { plot: 6, gap: 1, filler: tile::WALL, loops: 0.4 };
pub const ISLANDS: Lattice = Lattice { plot: 4, gap: 2, filler: tile::WATER, loops: 0.7 };

type Span = RangeInclusive<u16>;

impl Lattice {
    pub fn build(&self, [width, height]: [u16; 2], rng: &mut Rng) -> Board {
        let mut board = Board::filled(width, height, self.filler);
        let (columns, rows) = (self.spans(width), self.spans(height));
        for row in &rows {
            columns.iter().for_each(|column| clear(&mut board, column.clone(), row.clone()));
        }
        let (across, plots) = (columns.len(), columns.len() * rows.len());
        let eastward = (0..plots).filter(|plot| plot % across + 1 < across).map(|plot| (plot, plot + 1));
        let northward = (across..plots).map(|plot| (plot - across, plot));
        // A half turn takes plot `n` to `plots - 1 - n`, and each passage is dug with its twin.
        let mut passages = Vec::from_iter(eastward.chain(northward).filter(|(from, to)| from + to < plots));
        shuffle(&mut passages, rng);
        let mut regions = Regions((0..plots).collect());
        for (from, to) in passages {
            if regions.join(from, to) | regions.join(plots - 1 - from, plots - 1 - to)
                || rng.chance(self.loops)
            {
                let (column, row) = (&columns[from % across], &rows[from / across]);
                if from / across == to / across {
                    clear(&mut board, *column.end()..=*columns[to % across].start(), lane(row, rng));
                } else {
                    clear(&mut board, lane(column, rng), *row.end()..=*rows[to / across].start());
                }
            }
        }
        board
    }

    /// The plots along one side. They reach both edges, and are the same from either.
    fn spans(&self, side: u16) -> Vec<Span> {
        let count = ((side + self.gap) / (self.plot + self.gap)).max(1);
        let edge = |plot: u16| (u32::from(plot) * u32::from(side + self.gap) / u32::from(count)) as u16;
        let span = |plot: u16| match count - 1 - plot {
            twin if plot < twin => edge(plot) + 1..=edge(plot + 1) - self.gap,
            twin if plot == twin => edge(plot) + 1..=side - edge(plot),
            twin => side + 1 + self.gap - edge(twin + 1)..=side - edge(twin),
        };
        (0..count).map(span).collect()
    }
}

fn lane(span: &Span, rng: &mut Rng) -> Span {
    let lane = span.start() + rng.below(span.len()) as u16;
    lane..=lane
}

fn clear(board: &mut Board, columns: Span, rows: Span) {
    for square in rows.flat_map(|y| columns.clone().map(move |x| Square::new(x, y))) {
        board.set(square, tile::OPEN);
        board.set(opposite(board, square), tile::OPEN);
    }
}

/// A union-find over plots.
struct Regions(Vec<usize>);

impl Regions {
    /// False if the two were joined already.
    fn join(&mut self, first: usize, second: usize) -> bool {
        let (first, second) = (self.root(first), self.root(second));
        self.0[first] = second;
        first != second
    }

    fn root(&mut self, mut plot: usize) -> usize {
        while self.0[plot] != plot {
            self.0[plot] = self.0[self.0[plot]];
            plot = self.0[plot];
        }
        plot
    }
}
