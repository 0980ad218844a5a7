//! `.js` and `.wasm` bots in whole matches. The sandbox's own tests cover what one bot sees.

mod cache;
mod javascript;
mod laser;
mod wasm;

use serde_json::Value;

use crate::support::Yard;

/// The fuel of each of seat 0's answers in the replay `match`.
fn work_by_step(yard: &Yard) -> Vec<u64> {
    let records = yard.run(&["replay", "export", "match"]).stdout;
    let inputs = records.lines().flat_map(|line| {
        serde_json::from_str::<Value>(line).unwrap()["inputs"].as_array().cloned().unwrap_or_default()
    });
    inputs.filter(|input| input["seat"] == 0).filter_map(|input| input["work"].as_u64()).collect()
}
