//! An artillery bot to build on. It lobs shells, and corrects each one by the last miss.
//!
//! Ideas: work out the wind, check the terrain before firing, dodge, buy heavy shells.
//! `botyard rules artillery` has the rules. `make` builds it natively, and `make wasm` as WebAssembly.

use crate::{Action, Bot, BotId, Obs, Start};

/// Places to try in the target window.
const SWEEP: [f64; 6] = [0.5, 0.5, 0.25, 0.75, 0.1, 0.9];

pub struct Mine {
    /// Degrees above the horizon.
    elevation: f64,
    /// The share of a miss that the next shot corrects.
    trust: f64,
    /// The x that the last shot was meant to hit.
    target: f64,
    /// Metres of extra range, for wind and slope.
    allowance: f64,
}

impl Bot for Mine {
    fn start(info: &Start) -> Self {
        let (elevation, trust) = (info.param("elevation", 60.0), info.param("trust", 0.7));
        Self { elevation, trust, target: 0.0, allowance: 0.0 }
    }

    fn act(&mut self, obs: &Obs) -> Action {
        let [left, right] = &obs.tanks;
        let (me, enemy, forward) = match obs.active_bot_id {
            BotId::Left => (left, right, 1.0),
            BotId::Right => (right, left, -1.0),
        };
        let shots: Vec<_> = obs.turn_history.iter().filter(|turn| turn.bot_id == me.bot_id).collect();

        if shots.is_empty() {
            self.allowance = 0.0; // a new round
        } else if let Some(landed) = shots.last().and_then(|last| last.projectile_path_tail.last()) {
            self.allowance += self.trust * (self.target - landed.x) * forward;
        }

        let has_hit = shots.last().is_some_and(|last| last.hit_bot_id == Some(enemy.bot_id));
        if let Some(x) = enemy.x {
            self.target = x;
        } else if !has_hit && let Some(visibility) = &enemy.visibility {
            let [low, high] = visibility.target_window_x;
            self.target = low + (high - low) * SWEEP[shots.len() % SWEEP.len()];
        }

        // On flat ground with no wind, range = speed² * sin(2 * elevation) / gravity.
        let reach = ((self.target - me.x.unwrap_or(0.0)).abs() + self.allowance).max(10.0);
        let speed = (reach * obs.ruleset.gravity / (2.0 * self.elevation).to_radians().sin()).sqrt();
        println!("aiming at x = {:.1}, allowing {:+.1} m", self.target, self.allowance);
        Action {
            angle: Some(if forward > 0.0 { self.elevation } else { 180.0 - self.elevation }),
            power: Some((speed / obs.ruleset.max_power_ms).min(1.0)),
            r#move: me.buried.then_some(forward), // a buried gun hits its own tank
            ..Action::default()
        }
    }
}
