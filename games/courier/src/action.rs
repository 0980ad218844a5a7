//! What a robot asks for.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::board::Direction;

pub type PackageId = u32;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Written")]
#[schemars(with = "Written")]
pub struct Action {
    pub bid: i64,
    #[serde(flatten)]
    pub command: Command,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Move(Direction),
    Pick(Vec<PackageId>),
    Drop(Vec<PackageId>),
}

impl Command {
    /// The game has no command for doing nothing.
    pub const WAIT: Self = Self::Drop(Vec::new());

    pub fn bidding(self, bid: i64) -> Action {
        Action { bid, command: self }
    }
}

/// A bid and exactly one of `move`, `pick` and `drop`.
#[derive(Deserialize, JsonSchema)]
struct Written {
    /// Any whole number but 0; 1 if left out. It costs its absolute value.
    bid: Option<i64>,
    r#move: Option<Direction>,
    /// Ids of packages on the robot's square.
    pick: Option<Vec<PackageId>>,
    /// Ids of packages that the robot carries.
    drop: Option<Vec<PackageId>>,
}

impl TryFrom<Written> for Action {
    type Error = &'static str;

    fn try_from(written: Written) -> Result<Self, Self::Error> {
        let command = match (written.r#move, written.pick, written.drop) {
            (Some(direction), None, None) => Command::Move(direction),
            (None, Some(ids), None) => Command::Pick(ids),
            (None, None, Some(ids)) => Command::Drop(ids),
            _ => return Err("an action has exactly one of `move`, `pick` and `drop`"),
        };
        Ok(command.bidding(written.bid.unwrap_or(1)))
    }
}

impl Action {
    /// Reads a line of the wire, such as `3 Pick 17 18`.
    pub fn from_line(line: &str) -> Result<Self, &'static str> {
        let mut words = line.split_ascii_whitespace();
        let bid = words.next().and_then(|bid| bid.parse().ok()).ok_or("a command begins with a bid")?;
        let verb = words.next();
        let mut ids = || {
            let ids = words.by_ref().map(str::parse).collect::<Result<_, _>>();
            ids.map_err(|_| "a package's id is a whole number from 0 to 4294967295")
        };
        let command = match verb {
            Some("Pick") => Command::Pick(ids()?),
            Some("Drop") => Command::Drop(ids()?),
            Some("Move") => match (words.next().and_then(Direction::from_letter), words.next()) {
                (Some(direction), None) => Command::Move(direction),
                _ => return Err("`Move` takes one of N, E, S and W"),
            },
            _ => return Err("expected `Move`, `Pick` or `Drop` after the bid"),
        };
        Ok(Self { bid, command })
    }
}

/// As a line of the wire.
impl fmt::Display for Action {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (verb, ids) = match &self.command {
            Command::Move(direction) => return write!(formatter, "{} Move {}", self.bid, direction.letter()),
            Command::Pick(ids) => ("Pick", ids),
            Command::Drop(ids) => ("Drop", ids),
        };
        write!(formatter, "{} {verb}", self.bid)?;
        ids.iter().try_for_each(|id| write!(formatter, " {id}"))
    }
}
