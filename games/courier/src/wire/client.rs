//! The robot's half. It rebuilds from any server's lines the observation that our own engine would give.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::Arc;

use botyard_core::{Client, Outbox, Seed, Start, Told};

use super::HELLO;
use crate::board::MAX_SIDE;
use crate::{
    Action, Board, Brief, Courier, Direction, Event, Knowledge, Obs, Package, Sighting, Square, files,
};

#[derive(Default)]
pub struct Robot {
    awaited: Line,
    size: (usize, usize),
    rows: Vec<String>,
    /// Present once the game has begun.
    known: Option<Knowledge>,
    obs: Obs,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Line {
    #[default]
    Size,
    Row,
    Identity,
    Robots,
    Packages,
}

impl Client<Courier> for Robot {
    fn hello(&mut self, _: &str, outbox: &mut Outbox) {
        outbox.push_text(HELLO);
    }

    fn hear(&mut self, message: &[u8], obs: &mut Obs) -> Result<Told<Courier>, String> {
        let line = String::from_utf8_lossy(message);
        match self.awaited {
            Line::Size => {
                let fits = |side: usize| (1..=MAX_SIDE.into()).contains(&side);
                let size = files::read_size(&line).filter(|&(width, height)| fits(width) && fits(height));
                self.size = size.ok_or("expected the board's width and height, each from 1 to 1000")?;
                self.awaited = Line::Row;
            }
            Line::Row if line.trim().len() != self.size.0 => {
                return Err(format!("expected a row of {} tiles", self.size.0));
            }
            Line::Row => {
                self.rows.push(line.trim().into());
                if self.rows.len() == self.size.1 {
                    self.awaited = Line::Identity;
                }
            }
            Line::Identity => return self.begin(&line).map(Told::Start),
            Line::Robots => {
                self.hear_robots(&line)?;
                self.awaited = Line::Packages;
            }
            Line::Packages => {
                self.hear_packages(&line)?;
                obs.clone_from(&self.obs);
                self.awaited = Line::Robots;
                return Ok(Told::Turn { step: obs.turn });
            }
        }
        Ok(Told::Nothing)
    }

    fn act(&mut self, action: Option<&Action>, outbox: &mut Outbox) {
        self.obs.turn += 1;
        match action {
            Some(action) => {
                self.obs.money = u64::from(self.obs.money).saturating_sub(action.bid.unsigned_abs()) as u32;
                outbox.push_text(action);
            }
            // A fault kills, here as in any other match.
            None => outbox.push_text("the bot gave no command"),
        }
    }

    /// A server hangs up after a reply, on a robot that died and on all at the end.
    fn closed(&mut self) -> Option<i64> {
        let known = self.known.as_mut().filter(|_| self.awaited == Line::Packages)?;
        self.obs.here.clear();
        known.update(&self.obs);
        Some(known.score() as i64)
    }
}

impl Robot {
    fn begin(&mut self, line: &str) -> Result<Start<Courier>, String> {
        let [id, capacity, money] = numbers(line)?[..] else {
            return Err("expected the robot's id, capacity and money".into());
        };
        let board = Arc::new(Board::try_from(std::mem::take(&mut self.rows))?);
        let brief = Brief { board, id, capacity, money };
        self.known = Some(Knowledge::new(&brief));
        self.obs = Obs { id, capacity, money, alive: true, ..Obs::default() };
        self.awaited = Line::Robots;
        Ok(Start { seat: id.saturating_sub(1) as usize, seed: Seed(id.into()), brief, params: [].into() })
    }

    fn hear_robots(&mut self, line: &str) -> Result<(), String> {
        let (obs, known) = (&mut self.obs, self.known.as_ref().expect("the game has begun"));
        let (preamble, reports) = line.split_once('#').unwrap_or((line, ""));
        if !preamble.trim().is_empty() || reports.is_empty() {
            return Err("expected `#` and a robot's id".into());
        }
        let before = std::mem::take(&mut obs.robots);
        for report in reports.split('#') {
            let robot = read_report(report, &before)?;
            if !known.board().contains(robot.at) {
                return Err(format!("robot {} is nowhere on the board", robot.id));
            }
            obs.robots.push(robot);
        }
        obs.robots.sort_by_key(|robot| robot.id);
        let me = obs.robots.iter().find(|robot| robot.id == obs.id).ok_or("our robot is not in the reply")?;
        obs.at = me.at;
        if me.events.iter().any(|event| !matches!(event, Event::Move(_))) {
            carry(&mut obs.carrying, &me.events, known);
            obs.load = obs.carrying.iter().fold(0, |load, package| load.saturating_add(package.weight));
        }
        obs.look_around(known.board());
        Ok(())
    }

    fn hear_packages(&mut self, line: &str) -> Result<(), String> {
        let (numbers, known) = (numbers(line)?, self.known.as_mut().expect("the game has begun"));
        let (packages, []) = numbers.as_chunks() else {
            return Err("expected four numbers for each package".into());
        };
        self.obs.here.clear();
        for &[id, x, y, weight] in packages {
            let [x, y] = [x, y].map(|along| u16::try_from(along).unwrap_or(u16::MAX));
            self.obs.here.push(Package { id, to: Square::new(x, y), weight });
        }
        known.update(&self.obs);
        Ok(())
    }
}

/// Reads what follows one `#`.
fn read_report(report: &str, before: &[Sighting]) -> Result<Sighting, String> {
    let mut words = report.split_ascii_whitespace();
    let id = number(words.next())?;
    let at = before
        .binary_search_by_key(&id, |robot| robot.id)
        .map_or(Square::default(), |known| before[known].at);
    let mut robot = Sighting { id, at, events: Vec::new() };
    while let Some(word) = words.next() {
        match word {
            "X" => robot.at.x = number(words.next())?,
            "Y" => robot.at.y = number(words.next())?,
            "P" => robot.events.push(Event::Pick(number(words.next())?)),
            "D" => robot.events.push(Event::Drop(number(words.next())?)),
            _ => {
                let direction = Direction::from_letter(word).ok_or("expected N, E, S, W, P, D, X or Y")?;
                robot.at = robot.at.toward(direction);
                robot.events.push(Event::Move(direction));
            }
        }
    }
    Ok(robot)
}

/// Keeps the list in the engine's order, where the last package fills the gap that another leaves.
fn carry(carrying: &mut Vec<Package>, events: &[Event], known: &Knowledge) {
    let mut positions = BTreeMap::from_iter(carrying.iter().map(|package| package.id).zip(0..));
    for &event in events {
        match event {
            Event::Pick(id) => {
                if let Some(package) = known.package(id) {
                    positions.insert(id, carrying.len());
                    carrying.push(package);
                }
            }
            Event::Drop(id) => {
                if let Some(position) = positions.remove(&id) {
                    carrying.swap_remove(position);
                    positions.extend(carrying.get(position).map(|moved| (moved.id, position)));
                }
            }
            Event::Move(_) => {}
        }
    }
}

fn number<T: FromStr>(word: Option<&str>) -> Result<T, String> {
    word.and_then(|word| word.parse().ok()).ok_or_else(|| "expected a whole number".into())
}

fn numbers(line: &str) -> Result<Vec<u32>, String> {
    line.split_ascii_whitespace().map(|word| number(Some(word))).collect()
}
