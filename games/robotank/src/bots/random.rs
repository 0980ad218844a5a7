//! Legal orders, chosen blindly.

use botyard_core::{Bot, Notebook, Rng, Seed};

use crate::{Action, RoboTank, Status};

pub struct Random(Rng);

impl Random {
    pub fn new(seed: Seed) -> Self {
        Self(seed.stream("random", 0))
    }
}

impl Bot<RoboTank> for Random {
    fn act(&mut self, _: &Status, _: &mut Notebook) -> Action {
        let [left, right, gun, min, max, fire, ..] = self.0.bits().to_le_bytes().map(u32::from);
        let chain = |byte: u32| f64::from((byte * 9) >> 8) / 4.0 - 1.0;
        let angle = |byte: u32| f64::from((byte * 360) >> 8);
        Action {
            speed: Some([chain(left), chain(right)]),
            gun: Some(angle(gun)),
            radar: Some([angle(min), angle(max)]),
            fire: fire < 128,
        }
    }
}
