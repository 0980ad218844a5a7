//! A RoboTank bot to build on. It drives to the middle until its radar finds a tank, then closes in and fires.
//!
//! Ideas: lead a moving target, circle it instead of stopping, try the `scout` or the `heavy`.
//! `botyard rules robotank` has the rules. `make` builds it natively, and `make wasm` as WebAssembly.

use crate::{Action, Bot, Obs, Setup, Specs, Start};

pub struct Mine {
    /// How near to the target it drives.
    stand_off: f64,
    /// It fires when the gun is within this many degrees.
    aim: f64,
    specs: Specs,
}

impl Bot for Mine {
    fn start(info: &Start) -> Self {
        let (stand_off, aim) = (info.param("stand_off", 150.0), info.param("aim", 4.0));
        Self { stand_off, aim, specs: info.brief.standard.clone() }
    }

    fn setup(&self) -> Option<Setup> {
        Some(Setup { model: "standard".into(), points: None })
    }

    fn act(&mut self, obs: &Obs) -> Action {
        let Some(nearest) = obs.contact_points.first() else {
            let (east, north) = (self.specs.width / 2.0 - obs.pos_x, self.specs.height / 2.0 - obs.pos_y);
            let bearing = east.atan2(north).to_degrees(); // 0 is north, 90 is east
            let speed = Some(steer(bearing - obs.orientation, 1.0));
            return Action { speed, radar: Some([0.0, 360.0]), ..Action::default() };
        };

        let target = (obs.radar_pos + nearest.angle).round(); // from the tank's front, like the gun
        Action {
            speed: Some(steer(target, if nearest.dist > self.stand_off { 1.0 } else { 0.0 })),
            gun: Some(target),
            radar: Some([target - 5.0, target + 5.0]),
            fire: Some(short_way(target - obs.gun_orient).abs() < self.aim),
        }
    }
}

/// The same turn, from -180 to 180.
fn short_way(degrees: f64) -> f64 {
    (degrees + 180.0).rem_euclid(360.0) - 180.0
}

/// Chain speeds that turn right by `turn` degrees, and drive once the tank faces that way.
fn steer(turn: f64, throttle: f64) -> [f64; 2] {
    let spin = (short_way(turn) / 60.0).clamp(-1.0, 1.0);
    let ahead = throttle * (1.0 - spin.abs());
    [ahead + spin, ahead - spin]
}
