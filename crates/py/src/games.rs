use botyard_core::encode::Encoding;
use pyo3::prelude::*;
use serde_json::{Map, json};

use crate::refusal;

/// Each game's id and rules version.
#[pyfunction]
pub fn game_ids() -> Vec<(&'static str, u32)> {
    botyard_catalog::games().iter().map(|game| (game.info().id, game.info().rules)).collect()
}

#[pyfunction]
pub fn describe(game: &str) -> PyResult<String> {
    let game = botyard_catalog::game(game).map_err(refusal)?;
    let (info, codes) = (game.info(), game.codes());
    let choices = codes.controls.iter().map(|control| (control.name().into(), control.count().into()));
    let rewards = codes.reward_parts.iter().map(|part| (part.name.into(), json!(part.weight.to_string())));
    let description = json!({
        "id": info.id,
        "rules": info.rules,
        "step_seconds": info.step_seconds,
        "house": Vec::from_iter(game.house().iter().map(|bot| format!("house:{}", bot.name))),
        "maps": game.maps(),
        "flags": Vec::from_iter(game.flags().iter().map(|flag| flag.long)),
        "settings": Map::from_iter(game.settings().into_iter().map(|setting| (setting.key, setting.default))),
        "features": codes.features,
        "controls": Encoding::Continuous.names(codes.controls),
        "choices": Map::from_iter(choices),
        "reward": Map::from_iter(rewards),
    });
    Ok(description.to_string())
}
