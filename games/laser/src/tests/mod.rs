//! Situations that a test lays out, and properties of whole matches.

mod bots;
mod driving;
mod endings;
mod learning;
mod loadouts;
mod maps;
mod pictures;
mod powers;
mod shooting;
mod sight;
mod thinking;

use botyard_core::math::Vec2;
use botyard_core::{Game, Input, Notebook, Outcome, Report, Seat, Seed, Start, Team};
use proptest::test_runner::{Config as Trials, RngSeed};
use serde_json::{Value, json};

use crate::grid::Tile;
use crate::maps::MapKind;
use crate::pivot::Pivot;
use crate::tank::Tank;
use crate::{Action, Config, Laser, Obs, Setup};

fn trials(cases: u32) -> Trials {
    Trials { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Trials::default() }
}

/// An empty arena with no batteries, in which a tank at rest aims true and shields stay as they are hit.
fn plain() -> Config {
    let mut config = Config { map: MapKind::Open, ..Config::default() };
    (config.sensor.aim_error, config.engine.shield_rate) = ([0.0; 5], [0.0; 5]);
    config.energy.batteries = 0;
    config
}

fn action(json: Value) -> Action {
    serde_json::from_value(json).unwrap()
}

/// A match whose tanks the test has placed.
#[derive(Clone)]
struct Field {
    game: Laser,
    /// Of the last tick.
    report: Report,
}

impl Field {
    /// Each tank is `[x, y, the angle of hull and turret]`.
    fn of_teams(config: &Config, teams: &[Team], tanks: &[[f64; 3]]) -> Self {
        let mut game = Laser::new(config, teams, Seed(1)).unwrap();
        for (tank, &[x, y, angle]) in game.tanks.iter_mut().zip(tanks) {
            (tank.position, tank.heading, tank.turret) =
                (Vec2::new(x, y), Pivot::new(angle), Pivot::new(angle));
        }
        Self { game, report: Report::default() }
    }

    fn new(config: &Config, tanks: &[[f64; 3]]) -> Self {
        Self::of_teams(config, &Vec::from_iter(0..tanks.len()), tanks)
    }

    /// Two tanks face each other along y = 496, the middle of row 15, from x = 200 and x = 500.
    fn duel() -> Self {
        Self::new(&plain(), &[[200.0, 496.0, 0.0], [500.0, 496.0, 180.0]])
    }

    fn with_obstacle(mut self, column: i32, row: i32) -> Self {
        self.game.terrain.build(Tile::new(column, row), 100);
        self
    }

    fn tank(&mut self, seat: Seat) -> &mut Tank {
        &mut self.game.tanks[seat]
    }

    fn obs(&self, seat: Seat) -> Obs {
        let mut obs = Obs::default();
        self.game.observe(seat, &mut obs);
        obs
    }

    /// The first seats give these inputs, and the rest of those asked answer `{}`.
    fn feed(&mut self, given: &[Input<Action>]) {
        let input = |seat| match given.get(seat) {
            _ if !self.game.to_act().contains(seat) => Input::Idle,
            Some(input) => input.clone(),
            None => Input::Act { action: Action::default(), work: 0 },
        };
        let inputs = Vec::from_iter((0..self.game.tanks.len()).map(input));
        self.report.corrections.clear();
        self.game.step(&inputs, &mut self.report);
    }

    fn tick<const SEATS: usize>(&mut self, actions: [Value; SEATS]) {
        self.feed(&actions.map(|json| Input::Act { action: action(json), work: 0 }));
    }

    fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.feed(&[]));
    }

    fn finish(&mut self) -> Vec<u32> {
        while self.game.outcome().is_none() {
            self.wait(1);
        }
        self.game.outcome().unwrap().placings.iter().map(|placing| placing.rank).collect()
    }

    fn corrections(&self) -> Vec<&str> {
        self.report.corrections.iter().map(|correction| &*correction.cause).collect()
    }

    /// Health and shield.
    fn toughness(&self, seat: Seat) -> (u32, u32) {
        (self.obs(seat).health, self.obs(seat).shield)
    }
}

fn fire(power: f64) -> Value {
    json!({ "fire": power })
}

/// A house bot, and what a test changes about it.
#[derive(Clone, Default)]
struct Player {
    name: &'static str,
    loadout: Option<[u8; 4]>,
    extra_work: u64,
}

fn house(name: &'static str) -> Player {
    Player { name, ..Player::default() }
}

struct Played {
    game: Laser,
    outcome: Outcome,
    /// By seat.
    commands: Vec<u32>,
    corrections: usize,
}

fn play(config: &Config, players: &[&Player], team_size: usize, seed: Seed) -> Played {
    let teams = Vec::from_iter((0..players.len() * team_size).map(|seat| seat / team_size));
    let (mut game, mut report) = (Laser::new(config, &teams, seed).unwrap(), Report::default());
    let mut bots = Vec::new();
    for (seat, &team) in teams.iter().enumerate() {
        let player = players[team];
        let start = Start { seat, seed: seed.for_seat(seat), brief: game.brief(seat), params: [].into() };
        let mut bot = (crate::kit().house.iter().find(|bot| bot.name == player.name).unwrap().new)(&start);
        if let Some(setup) = player.loadout.map(Setup::of).or(bot.setup()) {
            game.equip(seat, &setup, &mut report);
        }
        bots.push(bot);
    }
    let (mut obs, mut notebook) = (Obs::default(), Notebook::default());
    let (mut inputs, mut commands) = (vec![Input::Idle; teams.len()], vec![0; teams.len()]);
    loop {
        if let Some(outcome) = game.outcome() {
            return Played { game, outcome, commands, corrections: report.corrections.len() };
        }
        inputs.fill(Input::Idle);
        for seat in game.to_act().iter() {
            game.observe(seat, &mut obs);
            let action = bots[seat].act(&obs, &mut notebook);
            inputs[seat] =
                Input::Act { action, work: notebook.take_work() + players[teams[seat]].extra_work };
            commands[seat] += 1;
        }
        game.step(&inputs, &mut report);
    }
}

impl Played {
    /// What the first of two teams takes, a draw being half.
    fn points(&self) -> f64 {
        let placings = &self.outcome.placings;
        (1.0 + f64::from(placings[1].rank) - f64::from(placings[0].rank)) / 2.0
    }
}

/// Each seed is played from both seats, so that its luck cancels out.
fn score(config: &Config, player: &Player, opponent: &Player, matches: u64) -> f64 {
    let points = |index, players: [&Player; 2]| play(config, &players, 1, Seed(31).nth(index)).points();
    let both = |index| points(index, [player, opponent]) + 1.0 - points(index, [opponent, player]);
    (0..matches / 2).map(both).sum::<f64>() / matches as f64
}
