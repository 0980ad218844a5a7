//! RAVT's adump: the board north first, the robots' names, and a row for each robot after each turn. It
//! counts the packages that a robot carries, and does not name them.
//!
//! ```text
//! I id name
//! R turn id x y score money packages command|cause of death
//! ```

use std::collections::BTreeMap;
use std::fmt::Write;
use std::str::FromStr;

use botyard_core::{LogFormat, Playback, Seat, SeatSet, Transcript, text};

use super::minutes::{Part, Reader};
use super::playback::Log;
use super::{Roll, at_line, check_size, read_board, read_death, write_board};
use crate::action::Action;
use crate::board::{Direction, Square};
use crate::files::{self, lines};
use crate::world::{Death, Deed, Opening, World};

const MAX_NAME_BYTES: usize = 100;

pub const FORMAT: LogFormat = LogFormat { name: "adump", recognises, read, write };

fn recognises(text: &str) -> bool {
    let mut lines = lines(text).map(|(_, line)| line);
    lines.next().and_then(files::read_size).is_some() && lines.any(|line| line.starts_with('R'))
}

/// Where a robot stands after a turn.
#[derive(Clone, Copy)]
struct Standing {
    at: Square,
    score: u64,
    /// Where the purse is unknown, it counts down from 0.
    money: i64,
    packages: u32,
}

struct Row {
    seat: Seat,
    standing: Standing,
    action: Option<Action>,
    death: Option<Death>,
    line: usize,
}

fn read(text: &str) -> Result<Box<dyn Playback>, String> {
    let mut lines = lines(text);
    let board = read_board(&mut lines, false)?;
    let mut parser = Parser::default();
    for (number, line) in lines {
        parser.line(number, line).map_err(at_line(number))?;
        // The first rows only place the robots.
        check_size((number, line), parser.rows.len().saturating_sub(1))?;
    }
    let Parser { roll, names, rows, .. } = parser;
    let mut rows = rows.into_iter();
    let first = rows.next().ok_or("the log has no `R` rows")?;

    let money = first.iter().map(|row| purse(row.standing.money)).max().unwrap_or(0);
    let mut before = vec![None; roll.0.len()];
    for row in first {
        before[row.seat] = Some(Standing { score: 0, money: money.into(), packages: 0, ..row.standing });
    }
    let robots = Vec::from_iter(roll.0.iter().zip(&before).map(|(&id, start)| (id, start.map(|it| it.at))));
    let mut turns = Vec::new();
    while let Some(rows_of_turn) = rows.next() {
        let (line, present) =
            (rows_of_turn[0].line, SeatSet::from_iter(rows_of_turn.iter().map(|it| it.seat)));
        let parts = rows_of_turn.into_iter().map(|row| part(&mut before[row.seat], row));
        let mut turn = parts.collect::<Result<Vec<_>, _>>()?;
        // A robot that is missing from the last turn may only have been cut off with the file.
        for seat in (0..before.len()).filter(|&seat| !present.contains(seat) && rows.len() > 0) {
            let deeds = vec![Deed::Died(Death::Unexplained)];
            turn.extend(before[seat].take().map(|_| Part { seat, action: None, deeds }));
        }
        turns.push((line, turn));
    }
    let name = |(seat, &(id, _))| {
        names.get(&seat).map_or(format!("robot {id}"), |name| text::shorten(name, MAX_NAME_BYTES).into())
    };
    let names = robots.iter().enumerate().map(name).collect();
    let opening = Opening { board: board.into(), packages: Vec::new(), robots, money, capacity: 0 };
    Log { opening, names, turns, omissions: Vec::new() }.play()
}

fn purse(money: i64) -> u32 {
    money.clamp(0, u32::MAX.into()) as u32
}

#[derive(Default)]
struct Parser<'a> {
    roll: Roll,
    names: BTreeMap<Seat, &'a str>,
    turn: Option<u32>,
    /// By turn.
    rows: Vec<Vec<Row>>,
}

impl<'a> Parser<'a> {
    fn line(&mut self, number: usize, mut rest: &'a str) -> Result<(), String> {
        match word(&mut rest) {
            "I" => {
                let seat = self.roll.seat(field(&mut rest, "a robot's id")?)?;
                if !rest.is_empty() {
                    self.names.entry(seat).or_insert(rest);
                }
                Ok(())
            }
            "R" => self.row(number, rest),
            other => Err(format!("expected `I` or `R`, but found `{}`", text::shorten(other, 20))),
        }
    }

    fn row(&mut self, line: usize, text: &str) -> Result<(), String> {
        let (mut rest, cause) =
            text.split_once('|').map_or((text, None), |(rest, cause)| (rest, Some(cause)));
        let rest = &mut rest;
        let (turn, id) = (field(rest, "a turn")?, field(rest, "a robot's id")?);
        let standing = Standing {
            at: Square::new(field(rest, "an x")?, field(rest, "a y")?),
            score: field(rest, "a score")?,
            money: field(rest, "an amount of money")?,
            packages: field(rest, "a count of packages")?,
        };
        match self.turn.replace(turn) {
            Some(last) if turn < last => return Err(format!("turn {turn} comes after turn {last}")),
            Some(last) if turn == last => {}
            _ => self.rows.push(Vec::new()),
        }
        let (seat, rows) = (self.roll.seat(id)?, self.rows.last_mut().expect("a turn has been begun"));
        if rows.iter().any(|row| row.seat == seat) {
            return Err(format!("robot {id} has two rows for turn {turn}"));
        }
        // The text is free, and is `start` in the first row.
        let (action, death) = (Action::from_line(rest).ok(), cause.map(str::trim).map(read_death));
        rows.push(Row { seat, standing, action, death, line });
        Ok(())
    }
}

fn word<'a>(rest: &mut &'a str) -> &'a str {
    let (word, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
    *rest = after.trim_start();
    word
}

fn field<T: FromStr>(rest: &mut &str, wanted: &str) -> Result<T, String> {
    match word(rest) {
        "" => Err(format!("expected {wanted}, but the line ends")),
        word => {
            word.parse().map_err(|_| format!("expected {wanted}, but found `{}`", text::shorten(word, 20)))
        }
    }
}

/// The deeds that lead from a robot's last row, if it is in the game, to this one.
fn part(last: &mut Option<Standing>, row: Row) -> Result<Part, String> {
    let Row { seat, standing: now, action, death, line } = row;
    let mut part = Part { seat, action, deeds: Vec::from_iter(death.map(Deed::Died)) };
    let before = std::mem::replace(last, death.is_none().then_some(now));
    let mut deeds = match before.and_then(|before| moves(before.at, now.at, part.heading())) {
        Some(moves) => moves,
        None => vec![Deed::Placed(now.at)],
    };
    let before = before.unwrap_or(Standing { score: 0, money: 0, packages: 0, ..now });
    let points = now.score.checked_sub(before.score).and_then(|points| u32::try_from(points).ok());
    let points =
        points.ok_or(format!("line {line}: a score cannot go from {} to {}", before.score, now.score))?;
    let expected = before.money.saturating_sub_unsigned(part.paid().map_or(0, i64::unsigned_abs));
    deeds.extend((points > 0).then_some(Deed::Scored(points)));
    deeds.extend((now.money != expected).then_some(Deed::Funded(purse(now.money))));
    deeds.extend((now.packages != before.packages).then_some(Deed::Holding(now.packages)));
    part.deeds.splice(..0, deeds);
    Ok(part)
}

/// The robot's own move comes first. `None` if no turn's pushes could take it so far.
fn moves(mut at: Square, to: Square, heading: Option<Direction>) -> Option<Vec<Deed>> {
    let is_near = at.distance(to) as usize <= SeatSet::CAPACITY;
    let step = || {
        let mut ways = heading.into_iter().chain(Direction::ALL);
        let way = ways.find(|&way| at.toward(way).distance(to) < at.distance(to))?;
        at = at.toward(way);
        Some(Deed::Moved(way))
    };
    is_near.then(|| std::iter::from_fn(step).collect())
}

fn write(transcript: Transcript) -> Result<String, String> {
    let names = transcript.names.clone();
    let mut reader = Reader::new(transcript)?;
    let world = &reader.world;
    let mut log = write_board(&world.board, world.board.rows().rev());
    for (robot, name) in world.robots.iter().zip(names) {
        // Converters paste a name into a script and a page as it is.
        let name = name.replace(|it: char| !it.is_alphanumeric() && !" #-./:_".contains(it), "_");
        log += &format!("I {} {name}\n", robot.id);
    }
    let mut money = vec![i64::from(world.purse); world.robots.len()];
    world.crowd.alive.iter().for_each(|seat| write_row(&mut log, world, seat, money[seat], "start"));
    while let Some(mut turn) = reader.next_turn()? {
        turn.sort_by_key(|part| part.seat);
        for part @ &Part { seat, .. } in &turn {
            money[seat] = if part.deeds.iter().any(|deed| matches!(deed, Deed::Funded(_))) {
                reader.world.robots[seat].money.into()
            } else {
                money[seat].saturating_sub_unsigned(part.paid().map_or(0, i64::unsigned_abs))
            };
            let command = part.action.as_ref().map_or(String::new(), Action::to_string);
            let cause = part.death().map_or(String::new(), |death| format!("|{}", death.story()));
            write_row(&mut log, &reader.world, seat, money[seat], &(command + &cause));
        }
    }
    Ok(log)
}

fn write_row(log: &mut String, world: &World, seat: Seat, money: i64, text: &str) {
    let (robot, Square { x, y }) = (&world.robots[seat], world.crowd.at[seat]);
    let (turn, id, score, packages) = (world.turn, robot.id, robot.score, world.packages_of(seat));
    writeln!(log, "R {turn} {id} {x} {y} {score} {money} {packages} {text}")
        .expect("a String takes any write");
}
