//! How two chains move a tank.

use botyard_core::math::{self, Vec2};

use crate::compass;
use crate::model::PerTick;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hull {
    pub position: Vec2,
    /// A bearing.
    pub heading: f64,
    /// The speeds of the left and the right chain.
    pub chains: [f64; 2],
}

impl Hull {
    /// One tick: the chains gather speed, the hull turns, and then it moves.
    #[inline]
    pub fn drive(&mut self, wanted: [f64; 2], rates: &PerTick) {
        let reach = |side: usize| math::approach(self.chains[side], wanted[side], rates.acceleration);
        let [left, right] = [reach(0), reach(1)];
        self.chains = [left, right];
        self.heading = math::wrap(self.heading + (left - right) / 2.0 * rates.turn);
        self.position = self.position + self.velocity(rates);
    }

    /// In units a tick.
    #[inline]
    pub fn velocity(&self, rates: &PerTick) -> Vec2 {
        compass::direction(self.heading) * ((self.chains[0] + self.chains[1]) / 2.0 * rates.stride)
    }
}
