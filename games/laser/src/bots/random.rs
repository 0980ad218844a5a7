//! Legal actions, chosen blindly.

use std::sync::Arc;

use botyard_core::{Bot, Notebook, Rng, Start};

use super::work;
use crate::{Action, Config, Laser, Obs, Special};

pub struct Random {
    rng: Rng,
    rules: Arc<Config>,
}

impl Random {
    pub fn new(start: &Start<Laser>) -> Self {
        Self { rng: start.seed.stream("random", 0), rules: start.brief.rules.clone() }
    }
}

impl Bot<Laser> for Random {
    /// It gives one order on about one tick in three. Fresh orders on every tick would cancel out.
    fn act(&mut self, obs: &Obs, notebook: &mut Notebook) -> Action {
        notebook.add_work(work::messages(obs));
        let bits = self.rng.bits();
        let below = |bound: u64| (((bits >> 32) * bound) >> 32) as u32;
        let mut action = Action::default();
        match bits % 64 {
            0..5 => action.turret = Some(below(360).into()),
            5..10 => action.heading = Some(below(360).into()),
            10..15 => action.speed = Some(f64::from(below(10)) - 3.0),
            15..20 => {
                let power = f64::from(below(10) + 1) / 10.0;
                action.fire = (self.rules.laser.min_power..=obs.charge).contains(&power).then_some(power);
            }
            20 => {
                let special = Special::ALL[below(3) as usize];
                let terms = special.terms(&self.rules);
                action.special = terms.filter(|&(_, cost, _)| cost <= obs.energy).map(|_| special);
            }
            _ => {}
        }
        action
    }
}
