use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// New orders. One that is left out stays as it was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Action {
    /// The speeds that the left and the right chain should reach, each from -1 to 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speed: Option<[f64; 2]>,
    /// Where the gun should point, in degrees clockwise from the tank's front.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gun: Option<f64>,
    /// The radar sweeps the arc that runs clockwise from the first angle to the second. `[0, 360]` spins it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub radar: Option<[f64; 2]>,
    /// Fires in this tick, if the gun is loaded.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fire: bool,
}

impl Action {
    #[inline]
    pub fn is_finite(&self) -> bool {
        let are_finite = |[one, other]: [f64; 2]| one.is_finite() && other.is_finite();
        self.speed.is_none_or(are_finite)
            && self.gun.is_none_or(f64::is_finite)
            && self.radar.is_none_or(are_finite)
    }
}

/// What to tell a robot that asks for more than its chains can give.
#[inline]
pub fn excess_speed([left, right]: [f64; 2]) -> Option<String> {
    #[cold]
    fn explain(left: f64, right: f64) -> String {
        format!("a chain's speed is from -1 to 1, so {left:?} {right:?} was clamped")
    }
    (left.abs() > 1.0 || right.abs() > 1.0).then(|| explain(left, right))
}
