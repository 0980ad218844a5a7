//! Situations on a board that the test lays out, and properties of whole games.

mod files;
mod freight;
mod learning;
mod logs;
mod pictures;
mod properties;
mod pushes;
mod scenarios;
mod turns;
mod wire;

use botyard_core::{FaultKind, Film, Game, Input, Report, Seat, Seed};
use proptest::prelude::*;
use proptest::test_runner::{Config as Trials, RngSeed};

use crate::files::packages;
use crate::freight::Place;
use crate::world::Death;
use crate::{Action, Command, Config, Courier, Direction, MapKind, Obs, Package, PackageId, Square};

fn trials(cases: u32) -> Trials {
    Trials { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Trials::default() }
}

fn at(x: u16, y: u16) -> Square {
    Square::new(x, y)
}

/// Where a package lies, where it must go, and its weight. Ids count from 0.
type Parcel = ([u16; 2], [u16; 2], u32);

/// Rows run north first, with spaces between them. A digit is that robot, on open ground.
fn layout(picture: &str, parcels: &[Parcel]) -> Config {
    let rows = Vec::from_iter(picture.split_whitespace());
    let find = |digit: char| {
        (1..).zip(rows.iter().rev()).find_map(|(y, row)| Some([row.find(digit)? as u16 + 1, y]))
    };
    let consignments =
        (0..).zip(parcels).map(|(id, &(at, to, weight))| (at.into(), Package { id, to: to.into(), weight }));
    Config {
        map: MapKind::Custom,
        rows: rows.iter().map(|row| row.replace(|tile: char| tile.is_ascii_digit(), ".")).collect(),
        starts: ('1'..='9').map_while(find).collect(),
        packages: packages::write(&Vec::from_iter(consignments), ""),
        ..Config::default()
    }
}

/// With one package that nobody can lift, so that the game goes on.
fn board(picture: &str) -> Table {
    let start = layout(picture, &[]).starts[0];
    stocked(picture, &[(start, start, 999)])
}

fn stocked(picture: &str, parcels: &[Parcel]) -> Table {
    Table::new(&layout(picture, parcels), 1)
}

#[derive(Clone, Debug)]
struct Table {
    game: Courier,
    /// Of the last turn.
    report: Report,
}

impl std::fmt::Debug for Courier {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "a game at turn {}", self.world.turn)
    }
}

impl Table {
    /// With a robot for each of `starts`.
    fn new(config: &Config, seed: u128) -> Self {
        let teams = Vec::from_iter(0..config.starts.len());
        Self { game: Courier::new(config, &teams, Seed(seed)).unwrap(), report: Report::default() }
    }

    /// Each is a line of the wire, `timeout`, or nothing for a dead robot.
    fn play<const N: usize>(&mut self, lines: [&str; N]) -> &mut Self {
        self.step(&lines.map(input))
    }

    fn step(&mut self, inputs: &[Input<Action>]) -> &mut Self {
        self.report = Report { film: Some(Film::default()), ..Report::default() };
        self.game.step(inputs, &mut self.report);
        self
    }

    fn picture(&self) -> String {
        let world = &self.game.world;
        let mut rows = Vec::from_iter(world.board.rows().map(String::from));
        for seat in world.crowd.alive.iter() {
            let [x, y] = [world.crowd.at[seat].x, world.crowd.at[seat].y].map(|along| usize::from(along) - 1);
            rows[y].replace_range(x..=x, &(seat + 1).to_string());
        }
        rows.reverse();
        rows.join(" ")
    }

    fn obs(&self, seat: Seat) -> Obs {
        let mut obs = Obs::default();
        self.game.observe(seat, &mut obs);
        obs
    }

    fn place(&self, id: PackageId) -> Place {
        self.game.world.freight.find(id).unwrap().1
    }

    fn death(&self, seat: Seat) -> Option<Death> {
        self.game.world.robots[seat].death
    }

    fn score(&self, seat: Seat) -> u64 {
        self.game.world.robots[seat].score
    }

    fn corrections(&self) -> Vec<&str> {
        self.report.corrections.iter().map(|correction| correction.cause.as_str()).collect()
    }
}

fn input(line: &str) -> Input<Action> {
    match line {
        "" => Input::Idle,
        "timeout" => Input::Failed(FaultKind::Timeout),
        line => Input::Act { action: Action::from_line(line).unwrap(), work: 0 },
    }
}

/// A small, crowded game with every kind of command and death, and the inputs of its turns.
#[derive(Clone, Debug)]
struct Brawl {
    table: Table,
    turns: Vec<Vec<Input<Action>>>,
}

impl Brawl {
    /// Calls `check` with the table before a turn, the turn's inputs, and the table after it.
    fn follow(self, mut check: impl FnMut(&Table, &[Input<Action>], &Table)) -> Table {
        let Self { mut table, turns } = self;
        for mut inputs in turns {
            if table.game.outcome().is_some() {
                break;
            }
            (0..inputs.len()).filter(|&seat| table.game.is_out(seat)).for_each(|it| inputs[it] = Input::Idle);
            let before = table.clone();
            check(&before, &inputs, table.step(&inputs));
        }
        table
    }
}

fn brawls() -> impl Strategy<Value = Brawl> {
    let square = || prop::sample::select(&[[1, 1], [2, 1], [3, 1], [4, 1], [1, 2], [2, 2], [4, 2], [2, 3]]);
    let ids = || prop::collection::vec(0..13u32, 0..8);
    let command = prop_oneof![
        3 => prop::sample::select(&Direction::ALL).prop_map(Command::Move),
        2 => ids().prop_map(Command::Pick),
        1 => ids().prop_map(Command::Drop),
    ];
    let bid = prop_oneof![150 => 1..4i64, 50 => -3..0i64, 1 => Just(0), 1 => any::<i64>()];
    let act = (command, bid).prop_map(|(command, bid)| Input::Act { action: command.bidding(bid), work: 0 });
    let input = prop_oneof![300 => act, 1 => Just(Input::Failed(FaultKind::Crash))];
    let parcels = prop::collection::vec((square(), square(), 0..12u32), 12);
    let turns = prop::collection::vec(prop::collection::vec(input, 5), 40);
    (prop::collection::vec(square(), 1..=5), parcels, turns, any::<u128>()).prop_map(
        |(starts, parcels, mut turns, seed)| {
            turns.iter_mut().for_each(|inputs| inputs.truncate(starts.len()));
            let config = Config { starts, money: 70, capacity: 25, ..layout("~.## ..#. .@..", &parcels) };
            Brawl { table: Table::new(&config, seed), turns }
        },
    )
}
