//! The state of a game, and the deeds that change it. It only keeps the books: the rules decide the deeds
//! of a match, and a log supplies those of a game that was played elsewhere.

use std::sync::Arc;

use botyard_core::{FaultKind, Outcome, Seat, SeatSet};
use serde::{Deserialize, Serialize};

use crate::action::PackageId;
use crate::board::{Board, Direction, Square};
use crate::crowd::Crowd;
use crate::freight::{Consignment, Freight, Place};
use crate::view::RobotId;

/// Replays keep these for ever: add to them, and never rename or reinterpret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    Moved(Direction),
    Picked(PackageId),
    Dropped(PackageId),
    Delivered(PackageId),
    /// Whether or not it moves. A log may not show by whom.
    Pushed(Direction, Option<Seat>),
    Died(Death),
    /// This and the rest come only from logs. The robot joins the game, or is found somewhere else.
    Placed(Square),
    /// It gains these points.
    Scored(u32),
    /// It now has this money.
    Funded(u32),
    /// It now carries this many packages, in a log that does not name them.
    Holding(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Death {
    Drowned,
    Overbid,
    ZeroBid,
    Fault(FaultKind),
    Unexplained,
}

impl Death {
    /// It follows the robot's name.
    pub fn story(self) -> &'static str {
        match self {
            Self::Drowned => "drowned",
            Self::Overbid => "bid more than its money",
            Self::ZeroBid => "bid 0",
            Self::Fault(FaultKind::Timeout) => "timed out",
            Self::Fault(FaultKind::Malformed) => "sent a malformed command",
            Self::Fault(FaultKind::Crash) => "crashed or disconnected",
            Self::Fault(FaultKind::Budget) => "ran over its budget",
            Self::Unexplained => "died",
        }
    }
}

#[derive(Clone)]
pub struct Robot {
    pub id: RobotId,
    pub money: u32,
    pub score: u64,
    /// The last turn's, in order.
    pub deeds: Vec<Deed>,
    /// What it last paid for.
    pub bid: i64,
    /// The way that it last went, or tried to.
    pub facing: Direction,
    pub death: Option<Death>,
    unnamed_packages: u32,
}

#[derive(Clone)]
pub struct World {
    pub board: Arc<Board>,
    /// Turns played.
    pub turn: u32,
    /// What a robot begins with. This and `capacity` are 0 where a log does not give them.
    pub purse: u32,
    pub capacity: u32,
    pub robots: Vec<Robot>,
    pub crowd: Crowd<{ SeatSet::CAPACITY }>,
    /// Those who were alive as the last turn began.
    pub began_turn: SeatSet,
    pub freight: Freight,
}

/// How a game begins.
#[derive(Clone, Serialize, Deserialize)]
pub struct Opening {
    pub board: Arc<Board>,
    pub packages: Vec<Consignment>,
    /// By seat. One that joins later has no square.
    pub robots: Vec<(RobotId, Option<Square>)>,
    pub money: u32,
    pub capacity: u32,
}

impl World {
    pub fn new(Opening { board, packages, robots, money, capacity }: Opening) -> Self {
        let mut crowd = Crowd::new(robots.iter().map(|(_, start)| start.unwrap_or_default()));
        crowd.alive = (0..robots.len()).filter(|&seat| robots[seat].1.is_some()).collect();
        let robot = |&(id, _)| Robot {
            id,
            money,
            score: 0,
            deeds: Vec::new(),
            bid: 0,
            facing: Direction::N,
            death: None,
            unnamed_packages: 0,
        };
        Self {
            freight: Freight::new(&board, packages, robots.len()),
            board,
            turn: 0,
            purse: money,
            capacity,
            robots: robots.iter().map(robot).collect(),
            began_turn: crowd.alive,
            crowd,
        }
    }

    #[inline]
    pub fn begin_turn(&mut self) {
        self.began_turn.iter().for_each(|seat| self.robots[seat].deeds.clear());
        self.began_turn = self.crowd.alive;
        self.crowd.begin_turn();
        self.turn += 1;
    }

    #[inline]
    pub fn pay(&mut self, seat: Seat, bid: i64) {
        let robot = &mut self.robots[seat];
        robot.bid = bid;
        robot.money = u64::from(robot.money).saturating_sub(bid.unsigned_abs()) as u32;
    }

    #[inline]
    pub fn apply(&mut self, seat: Seat, deed: Deed) {
        let (robot, at) = (&mut self.robots[seat], &mut self.crowd.at[seat]);
        robot.deeds.push(deed);
        match deed {
            Deed::Moved(direction) => (robot.facing, *at) = (direction, at.toward(direction)),
            Deed::Picked(id) => drop(self.freight.transfer(id, Place::Carried(seat))),
            Deed::Dropped(id) => drop(self.freight.transfer(id, Place::Lying(*at))),
            Deed::Delivered(id) => robot.score += u64::from(self.freight.transfer(id, Place::Gone)),
            Deed::Pushed(direction, _) => {
                robot.facing = direction;
                self.crowd.pushed = self.crowd.pushed.with(seat);
            }
            Deed::Died(death) => {
                (robot.death, robot.unnamed_packages) = (Some(death), 0);
                self.crowd.alive = self.crowd.alive.without(SeatSet::only(seat));
                self.freight.lose_all(seat);
            }
            Deed::Placed(square) => {
                (*at, robot.death) = (square, None);
                self.crowd.alive = self.crowd.alive.with(seat);
                self.began_turn = self.began_turn.with(seat);
            }
            Deed::Scored(points) => robot.score += u64::from(points),
            Deed::Funded(money) => robot.money = money,
            Deed::Holding(count) => robot.unnamed_packages = count,
        }
    }

    /// How many packages a robot carries.
    pub fn packages_of(&self, seat: Seat) -> usize {
        self.freight.carried_by(seat).len() + self.robots[seat].unnamed_packages as usize
    }

    /// The dead keep their points.
    pub fn standings(&self, by_limit: bool) -> Outcome {
        let scores = self.robots.iter().map(|robot| (robot.score, robot.score as i64));
        Outcome::ranked(&Vec::from_iter(scores), by_limit)
    }
}
