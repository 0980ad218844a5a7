//! What a robot is told. All of it can be worked out from the 2002 wire, so a bot plays alike on any host.

use std::sync::Arc;

use botyard_core::Seat;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::action::PackageId;
use crate::board::{Board, Direction, Square, tile};
use crate::world::{Deed, World};

pub type RobotId = u32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Brief {
    /// The rows, with y = 1 first: the tile at (x, y) is `board[y - 1][x - 1]`.
    pub board: Arc<Board>,
    /// This robot's id, which is its seat + 1.
    pub id: RobotId,
    pub capacity: u32,
    pub money: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Package {
    pub id: PackageId,
    /// Its destination.
    pub to: Square,
    pub weight: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Obs {
    /// Turns played so far.
    pub turn: u32,
    pub id: RobotId,
    /// True whenever the robot is asked to act.
    pub alive: bool,
    pub at: Square,
    /// What is left.
    pub money: u32,
    pub capacity: u32,
    /// The weight of `carrying`.
    pub load: u32,
    pub carrying: Vec<Package>,
    /// The packages on this robot's square.
    pub here: Vec<Package>,
    /// Every robot that began the last turn alive, this one included, by id. Nobody is told of a death.
    pub robots: Vec<Sighting>,
    /// The 7 x 7 tiles of which this robot is the middle, south first.
    pub around: Window,
    /// The board's first 8 home bases.
    pub bases: Vec<Square>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Sighting {
    pub id: RobotId,
    pub at: Square,
    /// What it did, or was made to do, in the last turn.
    pub events: Vec<Event>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Move(Direction),
    Pick(PackageId),
    /// A delivery looks the same.
    Drop(PackageId),
}

impl Sighting {
    /// Each event, with the square on which it began.
    pub fn trail(&self) -> impl Iterator<Item = (Square, Event)> {
        let back = |at: Square, event: &Event| match event {
            Event::Move(direction) => at.toward(direction.opposite()),
            _ => at,
        };
        self.events.iter().scan(self.events.iter().fold(self.at, back), |at, &event| {
            let began = *at;
            if let Event::Move(direction) = event {
                *at = at.toward(direction);
            }
            Some((began, event))
        })
    }
}

impl Obs {
    pub const BASES: usize = 8;

    pub fn me(&self) -> Option<&Sighting> {
        self.robots.iter().find(|robot| robot.id == self.id)
    }

    pub fn rivals(&self) -> impl Iterator<Item = &Sighting> {
        self.robots.iter().filter(|robot| robot.id != self.id)
    }

    /// The weight that the robot can still pick up.
    pub fn room(&self) -> u32 {
        self.capacity.saturating_sub(self.load)
    }

    /// The packages that a `Drop` would deliver now.
    pub fn deliverable(&self) -> impl Iterator<Item = PackageId> {
        self.carrying.iter().filter(|package| package.to == self.at).map(|package| package.id)
    }

    /// Those of `wanted` that a `Pick` in this order would have room for.
    pub fn fitting(&self, wanted: impl IntoIterator<Item = Package>) -> impl Iterator<Item = PackageId> {
        let mut room = self.room();
        wanted.into_iter().filter_map(move |package| {
            room = room.checked_sub(package.weight)?;
            Some(package.id)
        })
    }

    /// Fills in what follows from the board.
    #[inline]
    pub(crate) fn look_around(&mut self, board: &Board) {
        let corner = board.cell(self.at) - Board::MARGIN * (board.stride() + 1);
        for (north, row) in self.around.0.iter_mut().enumerate() {
            row.copy_from_slice(&board.cells()[corner + north * board.stride()..][..Window::SIDE]);
        }
        self.bases.clear();
        self.bases.extend(board.bases().iter().take(Self::BASES));
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Window(pub [[u8; Self::SIDE]; Self::SIDE]);

impl Window {
    pub const SIDE: usize = 2 * Board::MARGIN + 1;

    /// The tile next to the robot.
    pub fn toward(&self, direction: Direction) -> u8 {
        let next = Square::new(Board::MARGIN as u16, Board::MARGIN as u16).toward(direction);
        self.0[usize::from(next.y)][usize::from(next.x)]
    }
}

impl Default for Window {
    fn default() -> Self {
        Self([[tile::WALL; Self::SIDE]; Self::SIDE])
    }
}

impl From<Window> for Vec<String> {
    fn from(window: Window) -> Self {
        window.0.iter().map(|row| String::from_utf8_lossy(row).into()).collect()
    }
}

impl TryFrom<Vec<String>> for Window {
    type Error = &'static str;

    fn try_from(rows: Vec<String>) -> Result<Self, Self::Error> {
        let rows: Option<Vec<_>> = rows.iter().map(|row| row.as_bytes().try_into().ok()).collect();
        rows.and_then(|rows| rows.try_into().ok()).map(Self).ok_or("expected 7 rows of 7 tiles")
    }
}

#[inline]
pub(crate) fn observe(world: &World, seat: Seat, obs: &mut Obs) {
    let (robot, at) = (&world.robots[seat], world.crowd.at[seat]);
    (obs.turn, obs.id, obs.at) = (world.turn, robot.id, at);
    (obs.money, obs.capacity) = (robot.money, world.capacity);
    obs.alive = world.crowd.alive.contains(seat);
    obs.load = world.freight.load(seat) as u32;
    obs.carrying.clear();
    obs.carrying.extend(world.freight.carried_by(seat));
    obs.here.clear();
    if obs.alive {
        obs.here.extend(world.freight.lying_at(at));
    }
    obs.robots.resize_with(world.began_turn.iter().count(), Sighting::default);
    for (seen, other) in obs.robots.iter_mut().zip(world.began_turn.iter()) {
        (seen.id, seen.at) = (world.robots[other].id, world.crowd.at[other]);
        seen.events.clear();
        seen.events.extend(world.robots[other].deeds.iter().filter_map(|&deed| match deed {
            Deed::Moved(direction) => Some(Event::Move(direction)),
            Deed::Picked(id) => Some(Event::Pick(id)),
            Deed::Dropped(id) | Deed::Delivered(id) => Some(Event::Drop(id)),
            _ => None,
        }));
    }
    obs.look_around(&world.board);
}
