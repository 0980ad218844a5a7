//! Every tunable number.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::board::MAX_SIDE;

pub const MAX_PACKAGES: usize = 10_000;
/// The most that a weight, a capacity or a purse can be.
pub const MAX_AMOUNT: u32 = 1_000_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Config {
    /// What each robot has to bid with.
    #[schemars(range(min = 1, max = MAX_AMOUNT))]
    pub money: u32,
    /// The weight that each robot can carry.
    #[schemars(range(min = 0, max = MAX_AMOUNT))]
    pub capacity: u32,
    /// Turns after which the game ends, or 0 for no limit. Robots are not told it.
    #[schemars(range(min = 0, max = MAX_AMOUNT))]
    pub max_turns: u32,
    /// Where the first robots start, as `[[x,y],…]` in order of seats.
    #[schemars(length(max = 64))]
    pub starts: Vec<[u16; 2]>,
    /// Where the other robots start, as `[x,y]`. If empty, that is (1,1) on a custom map, and a generated map
    /// spreads them out.
    #[schemars(inner(range(min = 1, max = MAX_SIDE)))]
    pub start: Vec<u16>,
    /// The kind of board: islands, open, maze, rooms, fractal, or custom to use `rows`.
    pub map: MapKind,
    /// Columns of a generated board. 0 is the usual size of its kind.
    #[schemars(range(min = 0, max = MAX_SIDE))]
    pub width: u16,
    /// Rows of a generated board. 0 is the usual size of its kind.
    #[schemars(range(min = 0, max = MAX_SIDE))]
    pub height: u16,
    /// Home bases on a generated board.
    #[schemars(range(min = 1, max = 1000))]
    pub bases: u16,
    /// How many packages are generated.
    #[schemars(range(min = 1, max = MAX_PACKAGES))]
    pub package_count: u16,
    /// The most squares that generated packages are addressed to. At 0, each is drawn afresh.
    #[schemars(range(min = 0, max = MAX_PACKAGES))]
    pub destinations: u16,
    /// The weight of a generated package is from 1 to this.
    #[schemars(range(min = 1, max = MAX_AMOUNT))]
    pub max_weight: u32,
    /// The rows of a custom map, north first. A map file fills it in.
    pub rows: Vec<String>,
    /// The packages, in the format of a package file, which fills it in. If empty, they are generated.
    pub packages: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MapKind {
    Islands,
    Open,
    Maze,
    Rooms,
    Fractal,
    Custom,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            money: 5000,
            capacity: 50,
            max_turns: 0,
            starts: Vec::new(),
            start: Vec::new(),
            map: MapKind::Islands,
            width: 0,
            height: 0,
            bases: 5,
            package_count: 25,
            destinations: 0,
            max_weight: 20,
            rows: Vec::new(),
            packages: String::new(),
        }
    }
}
