mod bots;
mod combat;
mod driving;
mod models;
mod radar;
mod wire;

use botyard_core::math::Vec2;
use botyard_core::{Bot, Game, Input, Notebook, Outcome, Report, Seat, Seed, Start};

use crate::hull::Hull;
use crate::tank::Tank;
use crate::{Action, Config, RoboTank, Status};

const NORTH: f64 = 0.0;
const EAST: f64 = 90.0;
const WEST: f64 = 270.0;

/// Standard tanks at rest, each given as x, y and heading.
fn field(tanks: &[(f64, f64, f64)]) -> RoboTank {
    field_with(&Config::default(), tanks)
}

fn field_with(config: &Config, tanks: &[(f64, f64, f64)]) -> RoboTank {
    let mut game = fresh(config, tanks.len(), Seed(1));
    for (tank, &(x, y, heading)) in game.tanks.iter_mut().zip(tanks) {
        *tank = Tank::new(config, tank.model, Hull { position: Vec2::new(x, y), heading, chains: [0.0; 2] });
    }
    game
}

fn fresh(config: &Config, tanks: usize, seed: Seed) -> RoboTank {
    RoboTank::new(config, &Vec::from_iter(0..tanks), seed).unwrap()
}

fn orders(json: &str) -> Action {
    serde_json::from_str(json).unwrap()
}

fn start(game: &RoboTank, seat: Seat, seed: Seed) -> Start<RoboTank> {
    Start { seat, seed: seed.for_seat(seat), brief: game.brief(seat), params: [].into() }
}

impl RoboTank {
    /// The first seats give these orders on each of so many ticks, and the rest give none.
    fn run(&mut self, ticks: u32, actions: &[&str]) -> Report {
        let input = |seat: Seat| Input::Act { action: orders(actions.get(seat).unwrap_or(&"{}")), work: 0 };
        let (inputs, mut report) = (Vec::from_iter((0..self.tanks.len()).map(input)), Report::default());
        (0..ticks).for_each(|_| self.step(&inputs, &mut report));
        report
    }

    fn status(&self, seat: Seat) -> Status {
        let mut status = Status::default();
        self.observe(seat, &mut status);
        status
    }

    fn ranks(&self) -> Vec<u32> {
        self.outcome().unwrap().placings.iter().map(|placing| placing.rank).collect()
    }

    /// Plays to the end, and calls `watch` after each tick.
    fn play(&mut self, bots: &mut [Box<dyn Bot<Self>>], mut watch: impl FnMut(&Self)) -> Outcome {
        let (mut inputs, mut status) = (vec![Input::Idle; bots.len()], Status::default());
        let (mut report, mut notebook) = (Report::default(), Notebook::default());
        while self.outcome().is_none() {
            for seat in self.to_act().iter() {
                self.observe(seat, &mut status);
                let action = bots[seat].act(&status, &mut notebook);
                assert!(action.is_finite());
                inputs[seat] = Input::Act { action, work: 0 };
            }
            self.step(&inputs, &mut report);
            watch(self);
        }
        assert_eq!(report.corrections, []);
        self.outcome().unwrap()
    }

    fn house(&self, names: &[&str], seed: Seed) -> Vec<Box<dyn Bot<Self>>> {
        let house = crate::bots::house();
        let new = |name| house.iter().find(|bot| bot.name == name).unwrap().new;
        names.iter().enumerate().map(|(seat, &name)| new(name)(&start(self, seat, seed))).collect()
    }
}

#[track_caller]
fn assert_near(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-6, "{actual} is not {expected}");
}
