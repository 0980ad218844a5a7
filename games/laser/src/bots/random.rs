//! Legal actions, chosen blindly.

use std::hint::select_unpredictable;

use botyard_core::{Bot, Notebook, Start};

use super::work;
use crate::{Action, Laser, Obs, Special};

pub struct Random {
    state: u64,
    min_power: f64,
    /// The cost of each of `Special::ALL`.
    costs: [u32; 3],
}

impl Random {
    pub fn new(start: &Start<Laser>) -> Self {
        let rules = &start.brief.rules;
        let costs = Special::ALL.map(|special| special.terms(rules).map_or(u32::MAX, |(_, cost, _)| cost));
        Self { state: start.seed.0 as u64, min_power: rules.laser.min_power, costs }
    }

    /// Knuth's linear congruential generator, whose upper bits are good. The seed is already well mixed and
    /// is no secret, so a cipher's stream would only cost time.
    #[inline]
    fn roll(&mut self) -> u32 {
        self.state =
            self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.state >> 48) as u32
    }
}

impl Bot<Laser> for Random {
    /// It gives one order on about one tick in three. Fresh orders on every tick would cancel out.
    #[inline]
    fn act(&mut self, obs: &Obs, notebook: &mut Notebook) -> Action {
        notebook.add_work(work::messages(obs));
        let bits = self.roll();
        let below = |bound: u32| bits / 64 * bound / 1024;
        let rolled = |faces: std::ops::Range<u32>| faces.contains(&(bits % 64));
        let (angle, power, special) = (below(360).into(), f64::from(below(10) + 1) / 10.0, below(3) as usize);
        // `&` rather than `&&`, because no branch on a roll can be predicted.
        let fires = rolled(15..20) & (self.min_power <= power) & (power <= obs.charge);
        let switches = rolled(20..21) & (self.costs[special] <= obs.energy);
        Action {
            turret: rolled(0..5).then_some(angle),
            heading: rolled(5..10).then_some(angle),
            speed: rolled(10..15).then_some(f64::from(below(10)) - 3.0),
            fire: fires.then_some(power),
            special: select_unpredictable(switches, Some(Special::ALL[special]), None),
        }
    }
}
