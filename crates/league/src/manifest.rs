use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use botyard_core::Seed;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::LeagueError;

pub(crate) const MANIFEST: &str = "manifest.json";
/// Of the whole folder.
const FORMAT: u32 = 1;
const MANIFEST_BYTES: u64 = 256 << 20;

/// All that decides a run's matches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub game: String,
    pub rules: u32,
    /// The series' seed, from which each match's follows.
    pub seed: Seed,
    /// The command and its schedule.
    pub plan: Value,
    pub bots: Vec<BotRecord>,
    pub team_size: usize,
    /// A turn's deadline in milliseconds, `"none"`, or `null` for the game's.
    pub timeout: Value,
    pub maps: Vec<MapRecord>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BotRecord {
    pub name: String,
    pub hash: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapRecord {
    pub name: Option<String>,
    /// Every setting, resolved.
    pub config: Value,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    content: T,
}

impl Manifest {
    /// Takes the file, or its folder. `None` if there is no such file.
    pub fn read(path: &Path) -> Result<Option<Self>, LeagueError> {
        let path = if path.is_dir() { path.join(MANIFEST) } else { path.into() };
        let read = || {
            let file = BufReader::new(io::Read::take(File::open(&path)?, MANIFEST_BYTES));
            let Versioned::<Value> { format, content } = serde_json::from_reader(file)?;
            if format != FORMAT {
                return Err(io::Error::other(format!(
                    "it has format {format}, and this Botyard reads format {FORMAT}"
                )));
            }
            Ok(serde_json::from_value(content)?)
        };
        match read() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(LeagueError::at(&path)),
        }
    }

    pub(crate) fn versioned(&self) -> impl Serialize {
        Versioned { format: FORMAT, content: self }
    }

    /// The first thing in which `self` is not as `recorded`.
    pub fn differs_from(&self, recorded: &Self) -> Option<String> {
        let names =
            |manifest: &Self| Vec::from_iter(manifest.bots.iter().map(|bot| bot.name.clone())).join(", ");
        if names(self) != names(recorded) {
            return Some(format!("its bots are {}", names(recorded)));
        }
        if let Some((bot, _)) = self.bots.iter().zip(&recorded.bots).find(|(now, then)| now != then) {
            return Some(format!("{} has changed since", bot.name));
        }
        let json = |manifest| serde_json::to_value(manifest).expect("a manifest is plain data");
        first_difference("", &json(self), &json(recorded))
    }
}

fn first_difference(key: &str, now: &Value, then: &Value) -> Option<String> {
    match (now, then) {
        _ if now == then => None,
        (Value::Object(now), Value::Object(then)) if now.len() == then.len() => then
            .iter()
            .find_map(|(key, then)| first_difference(key, now.get(key).unwrap_or(&Value::Null), then)),
        (Value::Array(now), Value::Array(then)) if key == "maps" && now.len() == then.len() => {
            now.iter().zip(then).find_map(|(now, then)| {
                first_difference("map", &now["name"], &then["name"])
                    .or_else(|| first_difference(key, now, then))
            })
        }
        _ => {
            let [now, then] =
                [now, then].map(|value| botyard_core::text::shorten(&value.to_string(), 80).into_owned());
            Some(format!("its `{key}` is {then}, not {now}"))
        }
    }
}
