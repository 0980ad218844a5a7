//! The log of the judges' simulator: `#log`, the board south first, the packages, and two lines a turn.
//!
//! ```text
//! [(2,5,Move W),(1,1,Pick [0,3])]
//! [(1,[Spawned (1,1),Picked 0]),(2,[Spawned (3,1),Moved W])]
//! ```

use std::collections::BTreeSet;

use botyard_core::{LogFormat, Playback, Transcript, text};

use super::minutes::{Part, Reader};
use super::playback::Log;
use super::{Roll, at_line, check_size, epitaph, read_board, read_death, write_board};
use crate::action::{Command, PackageId};
use crate::board::Direction;
use crate::files::{Line, Scanner, lines, packages};
use crate::world::{Deed, Opening};

const MARK: &str = "#log";
/// How many kinds of unknown event are named to the user.
const MAX_UNKNOWN: usize = 8;

pub const FORMAT: LogFormat =
    LogFormat { name: "simlog", recognises: |text| lines(text).any(|(_, line)| line == MARK), read, write };

fn read(text: &str) -> Result<Box<dyn Playback>, String> {
    let mut lines = lines(text).skip_while(|&(_, line)| line != MARK);
    lines.next().ok_or(format!("a simulator log begins with a line of `{MARK}`"))?;
    let board = read_board(&mut lines, true)?;
    let (number, line) = lines.next().ok_or("the log ends before its packages")?;
    let packages = packages::read(Scanner::at_line(line, number), None)?;

    let (mut parser, mut turns, mut omissions) = (Parser::default(), Vec::new(), Vec::new());
    while let Some(commands @ (number, line)) = lines.next() {
        if line == MARK {
            omissions.push(format!("another game begins at line {number}, and is left out"));
            break;
        }
        match lines.next() {
            Some(events) => {
                [commands, events].into_iter().try_for_each(|line| check_size(line, turns.len() + 1))?;
                turns.push((events.0, parser.turn(commands, events)?));
            }
            None => omissions.push(format!("the log stops at line {number}, in a turn that is left out")),
        }
    }
    omissions.extend(parser.unknown.iter().map(|name| format!("the unknown event `{name}` is left out")));

    let mut robots = Vec::from_iter(parser.roll.0.iter().map(|&id| (id, None)));
    for part in turns.iter_mut().take(1).flat_map(|(_, turn)| turn) {
        if let Some(&Deed::Placed(start)) = part.deeds.first() {
            robots[part.seat].1 = Some(start);
            part.deeds.remove(0);
        }
    }
    let names = robots.iter().map(|(id, _)| format!("robot {id}")).collect();
    let opening = Opening { board: board.into(), packages, robots, money: 0, capacity: 0 };
    Log { opening, names, turns, omissions }.play()
}

#[derive(Default)]
struct Parser {
    roll: Roll,
    unknown: BTreeSet<String>,
}

impl Parser {
    fn turn(&mut self, commands: Line, events: Line) -> Result<Vec<Part>, String> {
        let mut actions = Vec::new();
        by_robot(commands, |id, scanner| {
            let bid = scanner.number("a bid")?;
            scanner.expect(",")?;
            actions.push((id, command(scanner)?.bidding(bid)));
            Ok(())
        })?;
        let mut turn = Vec::new();
        by_robot(events, |id, scanner| {
            let (seat, mut deeds) = (self.roll.seat(id).map_err(at_line(events.0))?, Vec::new());
            if turn.iter().any(|(_, part): &(_, Part)| part.seat == seat) {
                return Err(format!("line {}: robot {id} is listed twice", events.0));
            }
            scanner.list(|scanner| self.event(scanner).map(|deed| deeds.extend(deed)))?;
            let place = actions.iter().position(|&(actor, _)| actor == id);
            turn.push((place, Part { seat, action: place.map(|place| actions[place].1.clone()), deeds }));
            Ok(())
        })?;
        // Equal bids are taken to have run in the order in which the commands are listed.
        turn.sort_by_key(|&(place, _)| place.unwrap_or(usize::MAX));
        Ok(turn.into_iter().map(|(_, part)| part).collect())
    }

    fn event(&mut self, scanner: &mut Scanner) -> Result<Option<Deed>, String> {
        Ok(Some(match scanner.word("an event")? {
            "Spawned" => Deed::Placed(scanner.square()?),
            "Moved" => Deed::Moved(direction(scanner)?),
            "Picked" => Deed::Picked(package_id(scanner)?),
            "Dropped" => Deed::Dropped(package_id(scanner)?),
            "Delivered" => Deed::Delivered(package_id(scanner)?),
            "Died" => Deed::Died(read_death(scanner.quoted()?)),
            // The format is a reconstruction, so real logs may have more.
            other => {
                if self.unknown.len() < MAX_UNKNOWN {
                    self.unknown.insert(text::shorten(other, 40).into());
                }
                return scanner.skip_rest_of_item().map(|()| None);
            }
        }))
    }
}

/// Reads `[(id, …), …]`, and calls `rest` for what follows each id.
fn by_robot(
    (number, line): Line,
    mut rest: impl FnMut(u32, &mut Scanner) -> Result<(), String>,
) -> Result<(), String> {
    let mut scanner = Scanner::at_line(line, number);
    scanner.list(|scanner| {
        scanner.expect("(")?;
        let id = scanner.number("a robot's id")?;
        scanner.expect(",")?;
        rest(id, scanner)?;
        scanner.expect(")")
    })?;
    scanner.finish()
}

fn command(scanner: &mut Scanner) -> Result<Command, String> {
    let ids = |scanner: &mut Scanner| {
        let mut ids = Vec::new();
        scanner.list(|scanner| package_id(scanner).map(|id| ids.push(id))).map(|()| ids)
    };
    if scanner.accept("Move") {
        direction(scanner).map(Command::Move)
    } else if scanner.accept("Pick") {
        ids(scanner).map(Command::Pick)
    } else if scanner.accept("Drop") {
        ids(scanner).map(Command::Drop)
    } else {
        Err(scanner.expected("`Move`, `Pick` or `Drop`"))
    }
}

fn direction(scanner: &mut Scanner) -> Result<Direction, String> {
    let found = Direction::ALL.into_iter().find(|direction| scanner.accept(direction.letter()));
    found.ok_or_else(|| scanner.expected("N, E, S or W"))
}

fn package_id(scanner: &mut Scanner) -> Result<PackageId, String> {
    scanner.number("a package's id")
}

fn write(transcript: Transcript) -> Result<String, String> {
    let mut reader = Reader::new(transcript)?;
    let world = &reader.world;
    let mut log = format!("{MARK}\n{}", write_board(&world.board, world.board.rows()));
    log += &packages::write(&Vec::from_iter(world.freight.consignments()), "");
    let ids = Vec::from_iter(world.robots.iter().map(|robot| robot.id));
    let start = |seat| world.crowd.alive.contains(seat).then_some(Deed::Placed(world.crowd.at[seat]));
    let mut spawns = Vec::from_iter((0..ids.len()).map(start));
    while let Some(mut turn) = reader.next_turn()? {
        let commands = turn.iter().filter_map(|Part { seat, action, .. }| {
            let action = action.as_ref()?;
            Some(format!("({},{},{})", ids[*seat], action.bid, write_command(&action.command)))
        });
        log += &(list(commands) + "\n");
        turn.sort_by_key(|part| part.seat);
        let events = turn.into_iter().map(|Part { seat, deeds, .. }| {
            let events = spawns[seat].take().into_iter().chain(deeds).filter_map(write_event);
            Ok(format!("({},{})", ids[seat], list(events.collect::<Result<Vec<_>, _>>()?)))
        });
        log += &(list(events.collect::<Result<Vec<_>, String>>()?) + "\n");
    }
    Ok(log)
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(","))
}

fn write_command(command: &Command) -> String {
    match command {
        Command::Move(direction) => format!("Move {}", direction.letter()),
        Command::Pick(ids) => format!("Pick {}", list(ids.iter().map(PackageId::to_string))),
        Command::Drop(ids) => format!("Drop {}", list(ids.iter().map(PackageId::to_string))),
    }
}

fn write_event(deed: Deed) -> Option<Result<String, &'static str>> {
    Some(Ok(match deed {
        Deed::Placed(square) => format!("Spawned {square}"),
        Deed::Moved(direction) => format!("Moved {}", direction.letter()),
        Deed::Picked(id) => format!("Picked {id}"),
        Deed::Dropped(id) => format!("Dropped {id}"),
        Deed::Delivered(id) => format!("Delivered {id}"),
        Deed::Died(death) => format!("Died \"{}\"", epitaph(death)),
        Deed::Pushed(..) | Deed::Funded(_) => return None,
        Deed::Scored(_) | Deed::Holding(_) => {
            return Some(Err(
                "a simulator log names every package, and this replay is of an adump, which does not",
            ));
        }
    }))
}
