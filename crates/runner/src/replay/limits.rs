//! What a replay may hold. Anyone could have written it, so these bound the time and memory that reading takes.

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::Opaque;

pub const MAX_REPLAY_BYTES: u64 = 1 << 30;
pub const MAX_SECTION_BYTES: u32 = 64 << 20;
/// How many times its stored length a section may expand to, so that a small file is little work.
pub const MAX_EXPANSION: usize = 256;
/// A value of two bytes, such as `0,`, takes dozens once it is parsed.
pub const MAX_SECTION_VALUES: usize = 8_000_000;
/// A config's values take hundreds.
const MAX_CONFIG_VALUES: usize = 500_000;
/// Deaths and ends of rounds.
pub const MAX_MOMENTS: usize = 100_000;

/// Counts the marks that a value can follow. Those inside strings count too, which needs no parsing.
pub fn check_values(json: &[u8], most: usize) -> Result<(), String> {
    if json.len() > most && memchr::memchr3_iter(b',', b'[', b'{', json).nth(most).is_some() {
        return Err(format!("it holds more than {most} values"));
    }
    Ok(())
}

pub fn config<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Value, D::Error> {
    let json = Opaque::deserialize(deserializer)?;
    check_values(json.get().as_bytes(), MAX_CONFIG_VALUES)
        .and_then(|()| serde_json::from_str(json.get()).map_err(|error| error.to_string()))
        .map_err(|problem| D::Error::custom(format_args!("its config: {problem}")))
}
