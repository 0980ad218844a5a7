//! Situations on a board that the test lays out, and properties of whole matches.

mod bots;
mod flight;
mod maps;
mod matches;
mod pictures;
mod properties;
mod sight;
mod turns;
mod weapons;
mod wire;

use botyard_core::math::Vec2;
use botyard_core::{Bot, Game, Input, Keep, Notebook, Outcome, Report, Seat, Seed, Start};
use proptest::test_runner::{Config as Trials, RngSeed};
use serde_json::{Value, json};

use crate::history::Entry;
use crate::maps::MapKind;
use crate::shared::Shared;
use crate::tank::Tank;
use crate::{Action, Artillery, Config, Obs, Weapon};

const LEFT: Seat = 0;
const RIGHT: Seat = 1;
const GROUND: f64 = 20.0;

fn trials(cases: u32) -> Trials {
    Trials { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Trials::default() }
}

/// Calm air over ground of this shape.
fn ground(height: impl Fn(usize) -> f64) -> Config {
    Config {
        map: MapKind::Custom,
        heights: (0..200).map(height).collect(),
        max_wind: 0.0,
        ..Config::default()
    }
}

fn plain() -> Config {
    ground(|_| GROUND)
}

/// A plain with a block from x = 95 to 105.
fn walled(height: f64) -> Config {
    ground(|x| if (95..=105).contains(&x) { GROUND + height } else { GROUND })
}

fn house_bot(name: &str, game: &Artillery, seat: Seat, seed: Seed) -> Box<dyn Bot<Artillery>> {
    let house = crate::kit().house.into_iter().find(|bot| bot.name == name).unwrap();
    (house.new)(&Start {
        seat,
        seed: seed.for_seat(seat),
        brief: game.brief(seat),
        params: Default::default(),
    })
}

#[derive(Clone)]
struct Duel {
    game: Artillery,
    /// Of the last turn.
    corrections: Vec<String>,
}

impl Duel {
    fn seeded(config: &Config, seed: u128) -> Self {
        Self { game: Artillery::new(config, &[0, 1], Seed(seed)).unwrap(), corrections: Vec::new() }
    }

    /// The left tank is to move.
    fn new(config: &Config, left_x: f64, right_x: f64) -> Self {
        let mut duel = Self::seeded(config, 1);
        let round = &mut duel.game.round;
        for (tank, x) in round.tanks.iter_mut().zip([left_x, right_x]) {
            tank.position = Vec2::new(x, round.terrain.height_at(x));
            tank.sighting = None;
        }
        (round.active, round.turn) = (LEFT, 0);
        round.look(&duel.game.rules);
        round.turn = 1;
        duel
    }

    fn on_plain() -> Self {
        Self::new(&plain(), 40.0, 160.0)
    }

    fn in_wind(mut self, wind: f64) -> Self {
        self.game.winds = [wind; 2];
        self
    }

    fn tank(&mut self, seat: Seat) -> &mut Tank {
        &mut self.game.round.tanks[seat]
    }

    fn hp(&self) -> [u32; 2] {
        self.game.round.tanks.each_ref().map(|tank| tank.hp)
    }

    fn obs(&self, seat: Seat) -> Obs {
        let mut obs = Obs::default();
        self.game.observe(seat, &mut obs);
        obs
    }

    fn json(&self, seat: Seat) -> Value {
        json!(self.obs(seat))
    }

    fn last(&self) -> Shared<Entry> {
        self.game.round.history.last().unwrap().clone()
    }

    fn feed(&mut self, input: Input<Action>, mut report: Report) -> Report {
        let mut inputs = [Input::Idle, Input::Idle];
        inputs[self.game.round.active] = input;
        self.game.step(&inputs, &mut report);
        self.corrections = report.corrections.iter().map(|correction| correction.cause.clone()).collect();
        report
    }

    fn act(&mut self, action: Action) {
        self.feed(Input::Act { action, work: 0 }, Report::default());
    }

    fn play(&mut self, action: Value) -> &mut Self {
        self.act(serde_json::from_value(action).unwrap());
        self
    }

    fn ask(&mut self, bot: &mut dyn Bot<Artillery>) -> Shared<Entry> {
        self.act(bot.act(&self.obs(self.game.round.active), &mut Notebook::new(Keep::Notes)));
        assert_eq!(self.corrections, [""; 0]);
        self.last()
    }

    /// Drives, and fires off the map.
    fn drive(&mut self, metres: f64) -> &mut Self {
        self.play(json!({ "angle": ([100, 80][self.game.round.active]), "power": 1, "move": metres }))
    }

    fn pass(&mut self) -> &mut Self {
        self.drive(0.0)
    }

    /// The 70° shot that lands at `x` on a plain in calm air.
    fn lob_action(&self, weapon: Weapon, x: f64) -> Value {
        let range = x - self.game.round.tanks[self.game.round.active].position.x;
        let power = (range.abs() * 9.8 / Vec2::from_degrees(140.0).y).sqrt() / 120.0;
        json!({ "weapon": weapon, "angle": if range > 0.0 { 70 } else { 110 }, "power": power })
    }

    /// Fires that shot, with a weapon that is handed over for the purpose.
    fn lob(&mut self, weapon: Weapon, x: f64) -> &mut Self {
        if weapon != Weapon::StandardShell {
            self.tank(self.game.round.active).ammo[weapon] += 1;
        }
        self.play(self.lob_action(weapon, x))
    }
}

/// Plays a match between house bots, and shows `watch` each turn before it is played.
fn play_match(
    config: &Config,
    names: [&str; 2],
    seed: u128,
    mut watch: impl FnMut(&Duel, &Obs, &Action),
) -> (Duel, Outcome) {
    let mut duel = Duel::seeded(config, seed);
    let mut bots = [LEFT, RIGHT].map(|seat| house_bot(names[seat], &duel.game, seat, Seed(seed)));
    let mut notebook = Notebook::new(if seed.is_multiple_of(4) { Keep::Notes } else { Keep::Nothing });
    while let Some(seat) = duel.game.to_act().iter().next() {
        let obs = duel.obs(seat);
        let action = bots[seat].act(&obs, &mut notebook);
        assert!(Artillery::is_finite(&action), "{} gave {action:?}", names[seat]);
        watch(&duel, &obs, &action);
        duel.act(action);
    }
    let outcome = duel.game.outcome().unwrap();
    (duel, outcome)
}
