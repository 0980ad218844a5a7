//! A laser tank to build on. It roams with its turret spinning, and stops to shoot at what it sees.
//!
//! Ideas: lead a moving target, turn toward `hit_from`, surge, collect batteries, plan routes on the map.
//! `botyard rules laser` has the rules. `make` builds it natively, and `make wasm` as WebAssembly.

use crate::{Action, Bot, Obs, Setup, Start};

/// Metres along the side of a tile.
const TILE: f64 = 32.0;

pub struct Mine {
    /// Metres a tick: slow enough to stop within the distance that `is_open` looks ahead.
    cruise: f64,
    /// It fires when the turret is within this many degrees.
    aim: f64,
    arena: [f64; 2],
    /// Where to look for the enemy.
    goal: Option<[f64; 2]>,
    /// The heading that the tank is trying to hold.
    course: f64,
    rng: fastrand::Rng,
}

impl Bot for Mine {
    fn start(info: &Start) -> Self {
        let (cruise, aim) = (info.param("cruise", 4.0), info.param("aim", 5.0));
        let arena = [info.brief.width, info.brief.height];
        Self { cruise, aim, arena, goal: None, course: 0.0, rng: info.rng() }
    }

    fn setup(&self) -> Option<Setup> {
        // Ratings that are left out share the budget: try `laser: Some(5.0)`.
        Some(Setup { engine: None, laser: None, shield: None, sensor: None })
    }

    fn act(&mut self, obs: &Obs) -> Action {
        if let Some(enemy) = obs.tanks.iter().find(|tank| tank.enemy) {
            let turret = bearing(obs, [enemy.x, enemy.y]);
            let is_ready = obs.charge >= 1.0 && turn(obs.turret, turret).abs() < self.aim;
            let fire = is_ready.then_some(1.0);
            return Action { speed: Some(0.0), turret: Some(turret), fire, ..Action::default() };
        }

        // In a duel, the enemy starts opposite.
        let goal = self.goal.get_or_insert([self.arena[0] - obs.x, self.arena[1] - obs.y]);
        if (goal[0] - obs.x).hypot(goal[1] - obs.y) < 150.0 || obs.tick % 400 == 399 {
            *goal = self.arena.map(|side| side * self.rng.f64());
        }
        if obs.tick % 40 == 0 {
            self.course = bearing(obs, *goal);
        }
        let can_go = turn(obs.heading, self.course).abs() < 1.0 && is_open(obs, self.course);
        // It turns only at rest, so that it never swerves into something.
        let is_at_rest = obs.speed == 0.0;
        if is_at_rest && !is_open(obs, self.course) {
            self.course += 30.0;
        }
        Action {
            speed: Some(if can_go { self.cruise } else { 0.0 }),
            turret: Some((obs.turret + 45.0).round()),
            heading: is_at_rest.then_some(self.course),
            ..Action::default()
        }
    }
}

fn bearing(obs: &Obs, [x, y]: [f64; 2]) -> f64 {
    (y - obs.y).atan2(x - obs.x).to_degrees().round()
}

/// The short way round, from -180 to 180 degrees.
fn turn(from: f64, to: f64) -> f64 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

/// Whether a strip wider than the tank is free of obstacles and edges, a little way ahead.
fn is_open(obs: &Obs, heading: f64) -> bool {
    let (sin, cos) = heading.to_radians().sin_cos();
    let is_free = |ahead: f64, aside: f64| {
        let column = ((obs.x % TILE + ahead * cos - aside * sin) / TILE + 3.0) as usize;
        let row = ((obs.y % TILE + ahead * sin + aside * cos) / TILE + 3.0) as usize;
        obs.nearby.as_bytes()[row * 7 + column] == b'.'
    };
    [8.0, 24.0, 40.0].into_iter().all(|ahead| is_free(ahead, -15.0) && is_free(ahead, 15.0))
}
