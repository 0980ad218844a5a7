//! The rules have no way to pass, so the idle bot throws its shell away.

use botyard_core::{Bot, Notebook};

use super::gunnery::{self, Aim};
use crate::ballistics::Struck;
use crate::{Action, Artillery, Obs, Weapon};

/// Backward and ever steeper, for when the wall of a crater is in the way.
const ELEVATIONS: [f64; 4] = [130.0, 110.0, 100.0, 70.0];

pub struct Idle;

impl Bot<Artillery> for Idle {
    fn act(&mut self, obs: &Obs, _: &mut Notebook) -> Action {
        let drive = gunnery::climb_out(obs);
        let muzzle = gunnery::on_ground(obs, gunnery::own_x(obs) + drive);
        let aim = |elevation| Aim::new(obs.active_bot_id.angle_for(elevation), 1.0);
        let gale = obs.ruleset.max_wind + obs.ruleset.gust;
        let leaves = |aim: &Aim| {
            [-gale, gale]
                .into_iter()
                .all(|wind| aim.landing(obs, muzzle, wind, &[]).struck == Struck::Nothing)
        };
        let away = ELEVATIONS.into_iter().map(aim).find(leaves).unwrap_or_else(|| aim(90.0));
        away.fire(Weapon::StandardShell, drive, Vec::new())
    }
}
