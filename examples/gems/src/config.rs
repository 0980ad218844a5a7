use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub const WIDTH: f64 = 100.0;
pub const HEIGHT: f64 = 60.0;
pub const MOST_GEMS: usize = 100;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Config {
    /// How many gems are scattered, unless `layout` places them.
    #[schemars(range(min = 1, max = MOST_GEMS))]
    pub gems: usize,
    /// A rover's top speed, in metres a step.
    #[schemars(range(min = 0.5, max = 10))]
    pub speed: f64,
    /// A rover collects gems within this many metres.
    #[schemars(range(min = 1, max = 10))]
    pub reach: f64,
    /// The most steps that a match lasts.
    #[schemars(range(min = 1, max = 10_000))]
    pub max_steps: u32,
    /// The x and y of each gem, in metres. A map fills it in.
    #[schemars(length(max = MOST_GEMS))]
    pub layout: Vec<[f64; 2]>,
}

impl Default for Config {
    fn default() -> Self {
        Self { gems: 21, speed: 2.0, reach: 3.0, max_steps: 300, layout: Vec::new() }
    }
}
