//! The ground, and places on it.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

pub const MAX_SIDE: u16 = 1000;

/// `[x, y]`. The south-west corner is `[1, 1]`, and north is y + 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(from = "[u16; 2]", into = "[u16; 2]")]
pub struct Square {
    pub x: u16,
    pub y: u16,
}

impl Square {
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }

    #[inline]
    pub fn toward(self, direction: Direction) -> Self {
        let (east, north) = direction.offset();
        Self::new(self.x.wrapping_add_signed(east), self.y.wrapping_add_signed(north))
    }

    /// The moves between two squares, if nothing is in the way.
    #[inline]
    pub fn distance(self, other: Self) -> u32 {
        u32::from(self.x.abs_diff(other.x)) + u32::from(self.y.abs_diff(other.y))
    }
}

impl From<[u16; 2]> for Square {
    fn from([x, y]: [u16; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Square> for [u16; 2] {
    fn from(Square { x, y }: Square) -> Self {
        [x, y]
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "({},{})", self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Direction {
    N,
    E,
    S,
    W,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::N, Self::E, Self::S, Self::W];

    /// Squares east, and squares north.
    #[inline]
    pub fn offset(self) -> (i16, i16) {
        [(0, 1), (1, 0), (0, -1), (-1, 0)][self as usize]
    }

    #[inline]
    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    pub fn letter(self) -> &'static str {
        ["N", "E", "S", "W"][self as usize]
    }

    pub fn from_letter(letter: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter)
    }
}

/// A tile is the character that stands for it.
pub mod tile {
    pub const OPEN: u8 = b'.';
    pub const WATER: u8 = b'~';
    pub const WALL: u8 = b'#';
    pub const BASE: u8 = b'@';

    #[inline]
    pub fn is_land(tile: u8) -> bool {
        tile == OPEN || tile == BASE
    }
}

/// In JSON it is its rows, with y = 1 first.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<String>")]
#[schemars(with = "Vec<String>")]
pub struct Board {
    width: u16,
    height: u16,
    /// Walled in by a margin, so that looking at a neighbour needs no test for the edge.
    tiles: Vec<u8>,
    bases: Vec<Square>,
}

/// What is wrong with the row at this index.
pub struct BadRow(pub usize, pub String);

impl Board {
    pub const MARGIN: usize = 3;

    pub(crate) fn filled(width: u16, height: u16, with: u8) -> Self {
        let cells = (usize::from(width) + 2 * Self::MARGIN) * (usize::from(height) + 2 * Self::MARGIN);
        let mut board = Self { width, height, tiles: vec![tile::WALL; cells], bases: Vec::new() };
        (1..=height).for_each(|y| board.row_mut(y).fill(with));
        board
    }

    /// The first row sets the width, and is the northernmost unless `south_first`.
    pub fn from_rows(rows: &[impl AsRef<str>], south_first: bool) -> Result<Self, BadRow> {
        let (width, most) = (rows.first().map_or(0, |row| row.as_ref().len()), usize::from(MAX_SIDE));
        if width == 0 {
            return Err(BadRow(0, "expected a row of `.`, `~`, `#` and `@`".into()));
        } else if rows.len() > most {
            return Err(BadRow(most, format!("a board has at most {most} rows")));
        }
        let mut board = Self::filled(width.min(most) as u16, rows.len() as u16, tile::WALL);
        for (index, row) in rows.iter().map(AsRef::as_ref).enumerate() {
            check_row(row, width).map_err(|problem| BadRow(index, problem))?;
            let y = if south_first { index + 1 } else { rows.len() - index } as u16;
            board.row_mut(y).copy_from_slice(row.as_bytes());
            board.bases.extend(row.match_indices('@').map(|(x, _)| Square::new(x as u16 + 1, y)));
        }
        board.bases.sort_by_key(|base| (base.y, base.x));
        Ok(board)
    }

    pub fn width(&self) -> u16 {
        self.width
    }

    pub fn height(&self) -> u16 {
        self.height
    }

    /// From south to north, and then from west to east.
    pub fn bases(&self) -> &[Square] {
        &self.bases
    }

    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        (1..=self.width).contains(&square.x) && (1..=self.height).contains(&square.y)
    }

    #[inline]
    pub fn tile(&self, square: Square) -> u8 {
        if self.contains(square) { self.tiles[self.cell(square)] } else { tile::WALL }
    }

    #[inline]
    pub fn is_land(&self, square: Square) -> bool {
        tile::is_land(self.tile(square))
    }

    /// Every cell's tile, for searches. Cells are the squares and a margin of wall around them.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        &self.tiles
    }

    /// The cell of a square that is on the board. Its neighbours are 1 and [`Self::stride`] away.
    #[inline]
    pub fn cell(&self, square: Square) -> usize {
        (usize::from(square.y) + Self::MARGIN - 1) * self.stride() + usize::from(square.x) + Self::MARGIN - 1
    }

    #[inline]
    pub fn square(&self, cell: usize) -> Square {
        let along = |offset: usize| (offset + 1 - Self::MARGIN) as u16;
        Square::new(along(cell % self.stride()), along(cell / self.stride()))
    }

    #[inline]
    pub fn stride(&self) -> usize {
        usize::from(self.width) + 2 * Self::MARGIN
    }

    /// In the order of [`Direction::ALL`].
    #[inline]
    pub fn neighbours(&self, cell: usize) -> [usize; 4] {
        [cell + self.stride(), cell + 1, cell - self.stride(), cell - 1]
    }

    /// With y = 1 first.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &str> {
        (1..=self.height).map(|y| {
            let row = &self.tiles[self.cell(Square::new(1, y))..][..self.width.into()];
            str::from_utf8(row).expect("tiles are ASCII")
        })
    }

    /// The squares to which a robot can walk, nearest first.
    pub fn reachable_from(&self, start: Square) -> Vec<Square> {
        let (mut unseen, mut found, mut next) = (self.tiles.clone(), vec![start], 0);
        unseen[self.cell(start)] = tile::WALL;
        while let Some(&square) = found.get(next) {
            next += 1;
            for (cell, direction) in self.neighbours(self.cell(square)).into_iter().zip(Direction::ALL) {
                if tile::is_land(std::mem::replace(&mut unseen[cell], tile::WALL)) {
                    found.push(square.toward(direction));
                }
            }
        }
        found
    }

    /// Where a square is, if a robot cannot stand on it.
    pub(crate) fn objection_to(&self, square: Square) -> Option<String> {
        match self.tile(square) {
            _ if !self.contains(square) => Some(format!("off the {} x {} board", self.width, self.height)),
            tile::WALL => Some("in a wall".into()),
            tile::WATER => Some("in water".into()),
            _ => None,
        }
    }

    /// Does nothing off the board.
    pub(crate) fn set(&mut self, square: Square, tile: u8) {
        if self.contains(square) {
            let cell = self.cell(square);
            if std::mem::replace(&mut self.tiles[cell], tile) != tile::BASE && tile == tile::BASE {
                let place = self.bases.partition_point(|base| (base.y, base.x) < (square.y, square.x));
                self.bases.insert(place, square);
            }
        }
    }

    fn row_mut(&mut self, y: u16) -> &mut [u8] {
        let start = self.cell(Square::new(1, y));
        &mut self.tiles[start..][..self.width.into()]
    }
}

fn check_row(row: &str, width: usize) -> Result<(), String> {
    let is_tile = |byte: u8| tile::is_land(byte) | (byte == tile::WATER) | (byte == tile::WALL);
    // With no early exit, the compiler tests many bytes at once.
    if !row.bytes().fold(true, |all, byte| all & is_tile(byte)) {
        let column = row.bytes().take_while(|&byte| is_tile(byte)).count();
        let found = row[column..].chars().next().unwrap_or_default();
        Err(format!("column {} has {found:?}, but a tile is `.`, `~`, `#` or `@`", column + 1))
    } else if row.len() != width {
        Err(format!("this row has {} tiles, but the first has {width}", row.len()))
    } else if width > MAX_SIDE.into() {
        Err(format!("a row has at most {MAX_SIDE} tiles, and this has {width}"))
    } else {
        Ok(())
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

impl TryFrom<Vec<String>> for Board {
    type Error = String;

    fn try_from(rows: Vec<String>) -> Result<Self, String> {
        Self::from_rows(&rows, true).map_err(|BadRow(index, problem)| format!("row {}: {problem}", index + 1))
    }
}
