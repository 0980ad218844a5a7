//! What a replay keeps for writing logs: an [`Opening`], and for each turn `[[seat, [deed, …]], …]`.

use botyard_core::{GameJson, LoggedStep, Seat, SeatSet, Transcript};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::action::{Action, Command};
use crate::board::{Direction, Square};
use crate::config::MAX_PACKAGES;
use crate::files::packages;
use crate::freight::Place;
use crate::world::{Death, Deed, Opening, World};

/// One robot's share of a turn. A turn lists them in the order of play.
pub struct Part {
    pub seat: Seat,
    pub action: Option<Action>,
    pub deeds: Vec<Deed>,
}

impl Part {
    pub fn death(&self) -> Option<Death> {
        self.deeds.iter().find_map(|&deed| if let Deed::Died(death) = deed { Some(death) } else { None })
    }

    /// A robot that dies of its bid does not pay it.
    pub fn paid(&self) -> Option<i64> {
        let stood = !matches!(self.death(), Some(Death::Overbid | Death::ZeroBid | Death::Fault(_)));
        self.action.as_ref().filter(|_| stood).map(|action| action.bid)
    }

    pub fn heading(&self) -> Option<Direction> {
        if let Command::Move(direction) = self.action.as_ref()?.command { Some(direction) } else { None }
    }
}

fn json(value: &impl Serialize) -> GameJson {
    serde_json::value::to_raw_value(value).expect("minutes are plain data")
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|error| error.to_string())
}

/// Takes a world in which nothing has happened yet.
pub fn of_opening(world: &World) -> GameJson {
    let start = |seat| world.crowd.alive.contains(seat).then_some(world.crowd.at[seat]);
    json(&Opening {
        board: world.board.clone(),
        packages: world.freight.consignments().collect(),
        robots: world.robots.iter().enumerate().map(|(seat, robot)| (robot.id, start(seat))).collect(),
        money: world.purse,
        capacity: world.capacity,
    })
}

/// `queue` is the order of play, after which come those who died before it began.
pub fn of_turn(world: &World, queue: &[Seat]) -> GameJson {
    let others = world.began_turn.without(queue.iter().copied().collect());
    let seats = queue.iter().copied().chain(others.iter());
    json(&Vec::from_iter(seats.map(|seat| (seat, &world.robots[seat].deeds))))
}

pub fn to_step(turn: &[Part]) -> LoggedStep {
    let mut actions = Vec::from_iter(turn.iter().filter_map(|it| Some((it.seat, json(it.action.as_ref()?)))));
    actions.sort_by_key(|&(seat, _)| seat);
    LoggedStep { actions, minutes: json(&Vec::from_iter(turn.iter().map(|part| (part.seat, &part.deeds)))) }
}

fn from_step(LoggedStep { actions, minutes }: LoggedStep) -> Result<Vec<Part>, String> {
    let part = |(seat, deeds)| {
        let action = actions.iter().find(|&&(actor, _)| actor == seat);
        Ok(Part { seat, action: action.map(|(_, action)| parse(action.get())).transpose()?, deeds })
    };
    parse::<Vec<_>>(minutes.get())?.into_iter().map(part).collect()
}

/// Goes through a replay's minutes.
pub struct Reader<'a> {
    pub world: World,
    steps: &'a mut dyn Iterator<Item = Result<LoggedStep, String>>,
}

impl<'a> Reader<'a> {
    pub fn new(Transcript { opening, steps, .. }: Transcript<'a>) -> Result<Self, String> {
        Ok(Self { world: parse(opening.get()).and_then(open).map_err(damaged)?, steps })
    }

    /// The next turn, which `world` has then been through.
    pub fn next_turn(&mut self) -> Result<Option<Vec<Part>>, String> {
        let Some(step) = self.steps.next().transpose()? else { return Ok(None) };
        let turn = from_step(step).map_err(damaged)?;
        book(&mut self.world, &turn).map_err(damaged)?;
        Ok(Some(turn))
    }
}

fn damaged(problem: String) -> String {
    format!("the replay's minutes are damaged: {problem}")
}

/// Checks what a world takes for granted about an opening that anyone could have written.
pub fn open(opening: Opening) -> Result<World, String> {
    if !(1..=SeatSet::CAPACITY).contains(&opening.robots.len()) {
        return Err(format!(
            "a game has 1 to {} robots, and this has {}",
            SeatSet::CAPACITY,
            opening.robots.len()
        ));
    } else if opening.packages.len() > MAX_PACKAGES {
        return Err(format!("there may be at most {MAX_PACKAGES} packages"));
    }
    packages::check(&opening.packages, None).map_err(|(_, problem)| problem)?;
    let is_off = |&square: &Square| !opening.board.contains(square);
    for &(at, package) in &opening.packages {
        if let Some(square) = [at, package.to].into_iter().find(is_off) {
            return Err(format!("package {} names {square}, which is off the board", package.id));
        }
    }
    for &(id, start) in &opening.robots {
        if let Some(square) = start.filter(is_off) {
            return Err(format!("robot {id} starts at {square}, which is off the board"));
        }
    }
    Ok(World::new(opening))
}

pub fn book(world: &mut World, turn: &[Part]) -> Result<(), String> {
    world.begin_turn();
    for part @ &Part { seat, .. } in turn {
        let robot = world.robots.get_mut(seat).ok_or(format!("there is no seat {seat}"))?;
        let id = robot.id;
        robot.facing = part.heading().unwrap_or(robot.facing);
        world.pay(seat, part.paid().unwrap_or(0));
        for &deed in &part.deeds {
            book_deed(world, seat, deed).map_err(|problem| format!("robot {id} {problem}"))?;
        }
    }
    Ok(())
}

/// Deeds are listed robot by robot, so a package may be picked up before it is seen to fall.
fn book_deed(world: &mut World, seat: Seat, deed: Deed) -> Result<(), String> {
    match deed {
        Deed::Placed(square) if !world.board.contains(square) => {
            return Err(format!("is at {square}, which is off the board"));
        }
        Deed::Placed(_) => {}
        _ if !world.began_turn.contains(seat) => return Err("acts, but is not in the game".into()),
        Deed::Moved(direction) if !world.board.contains(world.crowd.at[seat].toward(direction)) => {
            return Err(format!("moves {} from {}, off the board", direction.letter(), world.crowd.at[seat]));
        }
        Deed::Picked(id) | Deed::Dropped(id) | Deed::Delivered(id) => match (deed, world.freight.find(id)) {
            (_, None) => return Err(format!("handles package {id}, which does not exist")),
            (Deed::Dropped(_), Some((_, place))) if place != Place::Carried(seat) => {
                world.robots[seat].deeds.push(deed);
                return Ok(());
            }
            (_, Some((_, Place::Gone))) => return Err(format!("handles package {id}, which is gone")),
            _ => {}
        },
        _ => {}
    }
    world.apply(seat, deed);
    Ok(())
}
