//! Legal actions, chosen blindly.

use std::sync::Arc;

use botyard_core::{Bot, Notebook, Rng, Start};

use super::work;
use crate::{Action, Config, Laser, Obs, Special};

pub struct Random {
    rng: Rng,
    rules: Arc<Config>,
    /// What is left of the latest draw, which serves for four ticks.
    rolls: std::array::IntoIter<u16, 4>,
}

impl Random {
    pub fn new(start: &Start<Laser>) -> Self {
        let rng = start.seed.stream("random", 0);
        Self { rng, rules: start.brief.rules.clone(), rolls: Default::default() }
    }

    fn roll(&mut self) -> u32 {
        if self.rolls.len() == 0 {
            let bits = self.rng.bits();
            self.rolls = [0, 16, 32, 48].map(|shift| (bits >> shift) as u16).into_iter();
        }
        self.rolls.next().map_or(0, u32::from)
    }
}

impl Bot<Laser> for Random {
    /// It gives one order on about one tick in three. Fresh orders on every tick would cancel out.
    fn act(&mut self, obs: &Obs, notebook: &mut Notebook) -> Action {
        notebook.add_work(work::messages(obs));
        let bits = self.roll();
        let below = |bound: u32| bits / 64 * bound / 1024;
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
