//! The two logs of 2002: the judges' simulator's, and RAVT's adump. docs/replays.md describes both.
//!
//! A log is only ever booked into a [`World`](crate::world::World), and never refereed. So it is shown as it
//! was played, whatever its server's rules were.

mod adump;
pub mod minutes;
mod playback;
mod simlog;

use botyard_core::{FaultKind, LogFormat, Seat, SeatSet};

use crate::board::{Board, MAX_SIDE};
use crate::files::{self, Line};
use crate::view::RobotId;
use crate::world::Death;

pub const FORMATS: &[LogFormat] = &[simlog::FORMAT, adump::FORMAT];

const MAX_TURNS: usize = 1_000_000;
/// For a line of a turn. It holds an event for each package several times over.
const MAX_LINE_BYTES: usize = 1 << 20;

/// Takes a line of a turn, and the number of turns up to and including it.
fn check_size((number, line): Line, turns: usize) -> Result<(), String> {
    if line.len() > MAX_LINE_BYTES {
        Err(format!("line {number}: a turn's line has at most {} MiB", MAX_LINE_BYTES >> 20))
    } else if turns > MAX_TURNS {
        Err(format!("line {number}: a log has at most {MAX_TURNS} turns"))
    } else {
        Ok(())
    }
}

fn at_line(number: usize) -> impl Fn(String) -> String {
    move |problem| format!("line {number}: {problem}")
}

/// Reads `W H` and the rows.
fn read_board<'a>(lines: &mut impl Iterator<Item = Line<'a>>, south_first: bool) -> Result<Board, String> {
    let (number, line) = lines.next().ok_or("the log ends before its board")?;
    let size =
        files::read_size(line).ok_or(format!("line {number}: expected the board's width and height"))?;
    let rows = Vec::from_iter(lines.take(size.1.min(usize::from(MAX_SIDE) + 1)));
    files::read_rows(&rows, Some((number, size)), south_first)
}

fn write_board<'a>(board: &Board, rows: impl Iterator<Item = &'a str>) -> String {
    format!("{} {}\n", board.width(), board.height()) + &String::from_iter(rows.flat_map(|row| [row, "\n"]))
}

/// Robots are seated as a log first names them.
#[derive(Default)]
struct Roll(Vec<RobotId>);

impl Roll {
    fn seat(&mut self, id: RobotId) -> Result<Seat, String> {
        if let Some(seat) = self.0.iter().position(|&known| known == id) {
            return Ok(seat);
        } else if self.0.len() == SeatSet::CAPACITY {
            return Err(format!("a game has at most {} robots", SeatSet::CAPACITY));
        }
        self.0.push(id);
        Ok(self.0.len() - 1)
    }
}

/// The first three are the judges' own words.
const EPITAPHS: [(Death, &str); 8] = [
    (Death::Drowned, "Stepped on lethal"),
    (Death::Overbid, "Bid too much"),
    (Death::Fault(FaultKind::Crash), "Bad reply: <connection broke?>"),
    (Death::Fault(FaultKind::Timeout), "Bad reply: timed out"),
    (Death::Fault(FaultKind::Malformed), "Bad reply: malformed"),
    (Death::Fault(FaultKind::Budget), "Bad reply: over budget"),
    (Death::ZeroBid, "Bid 0"),
    (Death::Unexplained, "Died"),
];

fn epitaph(death: Death) -> &'static str {
    EPITAPHS.iter().find(|&&(known, _)| known == death).map_or("Died", |(_, words)| words)
}

/// Takes a cause in either log's words.
fn read_death(cause: &str) -> Death {
    match EPITAPHS.iter().find(|&&(death, words)| cause == words || cause == death.story()) {
        Some(&(death, _)) => death,
        None if cause.starts_with("Bad reply") => Death::Fault(FaultKind::Malformed),
        None => Death::Unexplained,
    }
}
