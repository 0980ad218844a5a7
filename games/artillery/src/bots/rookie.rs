//! Knows the range formula, and nothing of wind, hills or gold.

use botyard_core::math::Vec2;
use botyard_core::{Bot, Notebook, Rng, Seed};

use super::gunnery::{self, Aim};
use crate::{Action, Artillery, Obs, Weapon};

const ELEVATION: f64 = 60.0;

/// The part of a miss that it corrects. A whole correction overshoots in a tail wind.
const GAIN: f64 = 0.7;

pub struct Rookie {
    rng: Rng,
    /// The x that it last meant to hit.
    target: f64,
    /// Metres added to the true range, to make up for all that the formula leaves out.
    allowance: f64,
}

impl Rookie {
    pub fn new(seed: Seed) -> Self {
        Self { rng: seed.stream("rookie", 0), target: 0.0, allowance: 0.0 }
    }
}

impl Bot<Artillery> for Rookie {
    fn act(&mut self, obs: &Obs, notebook: &mut Notebook) -> Action {
        let (rules, side) = (&obs.ruleset, obs.active_bot_id);
        let last = obs.turns_of(obs.me()).next();
        self.allowance = match last.and_then(|last| last.projectile_path_tail.last()) {
            Some(end) => self.allowance + GAIN * (self.target - end.x) * side.forward(),
            None => 0.0,
        };
        let [low, high] = obs.target_window();
        self.target = match obs.opponent().x {
            Some(x) => x,
            None if last.is_some_and(|last| last.found_its_mark()) => self.target,
            None => self.rng.between(low, high),
        };

        let drive = gunnery::climb_out(obs);
        let muzzle = gunnery::on_ground(obs, gunnery::own_x(obs) + drive);
        let range = ((self.target - muzzle.x).abs() + self.allowance).max(rules.min_separation);
        let speed = (range * rules.gravity / Vec2::from_degrees(2.0 * ELEVATION).y).sqrt();
        let aim = Aim::new(side.angle_for(ELEVATION), speed / rules.max_power_ms);
        if notebook.is_kept() {
            notebook.log(&format!("aiming at x = {:.1}, allowing {:+.1} m", self.target, self.allowance));
            let target = gunnery::on_ground(obs, self.target);
            gunnery::show_plan(notebook, obs, aim.trajectory(obs, muzzle, 0.0), target);
        }
        aim.fire(Weapon::StandardShell, drive, Vec::new())
    }
}
