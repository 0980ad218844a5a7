//! A Gems bot to build on. It goes for the nearest gem. `botyard rules gems` has the rules.

use crate::{Action, Bot, Obs, Start};

pub struct Mine;

impl Bot for Mine {
    fn start(_: &Start) -> Self {
        Self
    }

    fn act(&mut self, obs: &Obs) -> Action {
        let ways = obs.gems.iter().map(|gem| (gem.x - obs.me.at.x, gem.y - obs.me.at.y));
        let (dx, dy) = ways.min_by(|a, b| a.0.hypot(a.1).total_cmp(&b.0.hypot(b.1))).unwrap_or_default();
        let share = obs.speed / obs.speed.max(dx.hypot(dy));
        Action { dx: dx * share, dy: dy * share }
    }
}
