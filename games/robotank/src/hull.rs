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
        *self = self.turned(wanted, rates);
        self.position = self.position + self.velocity(rates);
    }

    /// The hull when a tick has done all but move it.
    #[inline]
    pub fn turned(self, wanted: [f64; 2], rates: &PerTick) -> Self {
        let reach = |side: usize| math::approach(self.chains[side], wanted[side], rates.acceleration);
        let [left, right] = [reach(0), reach(1)];
        Self {
            chains: [left, right],
            heading: compass::settle(self.heading + (left - right) * (rates.turn / 2.0)),
            ..self
        }
    }

    /// In units a tick.
    #[inline]
    pub fn velocity(&self, rates: &PerTick) -> Vec2 {
        compass::direction(self.heading) * ((self.chains[0] + self.chains[1]) / 2.0 * rates.stride)
    }
}
