//! `games`, `rules` and `map`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use botyard_runner::{AnyGame, MapFile};
use botyard_scaffold::{languages, manual};
use clap::Args;
use serde_json::{Value, json};

use crate::options::SettingsFlags;
use crate::output::{Output, table, tell};
use crate::{Verdict, files};

pub fn games(output: Output) -> Result<Verdict> {
    let games = || botyard_catalog::games().iter().map(Box::as_ref);
    output.print(&Value::from_iter(games().map(listing)), || {
        Vec::from_iter(games().map(describe)).join("\n")
    })?;
    Ok(Verdict::Done)
}

fn listing(game: &dyn AnyGame) -> Value {
    let info = game.info();
    json!({
        "id": info.id,
        "title": info.title,
        "summary": info.summary,
        "rules": info.rules,
        "bots": [info.teams.start(), info.teams.end()],
        "team_size": [info.team_size.start(), info.team_size.end()],
        "house": game.house(),
        "maps": game.maps(),
        "languages": languages(game),
    })
}

fn describe(game: &dyn AnyGame) -> String {
    let info = game.info();
    let house = game.house().into_iter().map(|bot| [format!("house:{}", bot.name), bot.about.into()]);
    let house = table(["house bot", "how it plays"], house);
    let (maps, languages) = (game.maps().join(", "), languages(game).join(", "));
    format!("{}: {}\n\n{house}\n maps: {maps}\n starters: {languages}\n", info.id, info.summary)
}

#[derive(Args)]
#[command(mut_arg("seed", |seed| seed.hide(true)))]
pub struct Rules {
    game: String,
    /// Print JSON Schemas of the settings, brief, setup, observation and action instead
    #[arg(long)]
    schema: bool,
    #[command(flatten)]
    settings: SettingsFlags,
}

impl Rules {
    pub fn run(self, output: Output) -> Result<Verdict> {
        let game = botyard_catalog::game(&self.game)?;
        if self.schema {
            let schemas = game.schemas();
            output.print(&schemas, || format!("{schemas:#}\n"))?;
        } else {
            let config = self.settings.arena(game, None)?.config();
            let (info, text) = (game.info(), manual(game, &config));
            let value =
                json!({ "game": info.id, "rules": info.rules, "text": text, "settings": game.settings() });
            output.print(&value, || text)?;
        }
        Ok(Verdict::Done)
    }
}

#[derive(Args)]
pub struct Map {
    game: String,
    /// One of the maps that `botyard games` lists
    name: String,
    /// Write STEM.map, and beside it the other files that go with the map
    #[arg(long, value_name = "STEM")]
    out: Option<PathBuf>,
    #[command(flatten)]
    settings: SettingsFlags,
}

impl Map {
    pub fn run(self, output: Output) -> Result<Verdict> {
        let (game, seed) = (botyard_catalog::game(&self.game)?, self.settings.seed());
        let arena = self.settings.arena(game, Some(&self.name))?;
        let (text, companions) = (arena.map(seed)?, arena.map_companions(seed)?);
        let mut value = json!({ "game": self.game, "seed": seed, "map": text });
        companions.iter().for_each(|file| value[file.flag] = file.text.as_str().into());
        let Some(stem) = self.out else {
            output.print(&value, || text)?;
            for file in companions.iter().filter(|_| !output.json) {
                tell(&format!("note: --out STEM writes the file for --{} too", file.flag));
            }
            return Ok(Verdict::Done);
        };
        let stem =
            if stem.extension().is_some_and(|end| end == "map") { stem.with_extension("") } else { stem };
        let written =
            Vec::from_iter([MapFile { flag: "map", extension: "map", text }].into_iter().chain(companions));
        let path_of = |file: &MapFile| stem.with_added_extension(file.extension);
        if let Some(taken) = written.iter().map(path_of).find(|path| path.exists()) {
            bail!("{} exists already", taken.display());
        }
        written.iter().try_for_each(|file| files::write_bytes(&path_of(file), file.text.as_bytes()))?;
        let flags = written.iter().map(|file| format!(" --{} {}", file.flag, path_of(file).display()));
        output.print(&value, || format!("Play it with{}\n", String::from_iter(flags)))?;
        Ok(Verdict::Done)
    }
}
