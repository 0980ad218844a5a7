//! `games`, `rules` and `map`.

use anyhow::Result;
use botyard_runner::{AnyGame, Setting};
use clap::Args;
use serde_json::{Value, json};

use crate::Verdict;
use crate::options::SettingsFlags;
use crate::output::{Output, table};

const BOT_GUIDE: &str = include_str!("../../../../docs/bots.md");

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
    })
}

fn describe(game: &dyn AnyGame) -> String {
    let info = game.info();
    let house = game.house().into_iter().map(|bot| [format!("house:{}", bot.name), bot.about.into()]);
    let house = table(["house bot", "how it plays"], house);
    format!("{}: {}\n\n{house}\n maps: {}\n", info.id, info.summary, game.maps().join(", "))
}

#[derive(Args)]
pub struct Rules {
    game: String,
    /// Print JSON Schemas of the settings, brief, setup, observation and action instead
    #[arg(long)]
    schema: bool,
}

impl Rules {
    pub fn run(self, output: Output) -> Result<Verdict> {
        let game = botyard_catalog::game(&self.game)?;
        if self.schema {
            let schemas = game.schemas();
            output.print(&schemas, || format!("{schemas:#}\n"))?;
        } else {
            let (info, text) = (game.info(), manual(game));
            let value =
                json!({ "game": info.id, "rules": info.rules, "text": text, "settings": game.settings() });
            output.print(&value, || text)?;
        }
        Ok(Verdict::Done)
    }
}

fn manual(game: &dyn AnyGame) -> String {
    let row = |setting: &Setting| {
        let Setting { key, default, about, .. } = setting;
        format!("| `{key}` | `{default}` | {} | {about} |\n", setting.bounds().unwrap_or_default())
    };
    let mut text = format!(
        "{}\n## Settings\n\nChange these with `--set KEY=VALUE` or `--config FILE.toml`.\n\n\
         | key | default | range | meaning |\n|---|---|---|---|\n{}\n{BOT_GUIDE}",
        game.rules(),
        String::from_iter(game.settings().iter().map(row)),
    );
    for starter in game.starters() {
        text += &format!("\n# A bot to start from: {}\n\n```\n{}```\n", starter.file_name, starter.source);
    }
    text
}

#[derive(Args)]
pub struct Map {
    game: String,
    /// One of the maps that `botyard games` lists
    name: String,
    #[command(flatten)]
    settings: SettingsFlags,
}

impl Map {
    pub fn run(self, output: Output) -> Result<Verdict> {
        let (game, seed) = (botyard_catalog::game(&self.game)?, self.settings.seed());
        let text = self.settings.arena(game, Some(&self.name))?.map(seed)?;
        output.print(&json!({ "game": self.game, "seed": seed, "map": text }), || text)?;
        Ok(Verdict::Done)
    }
}
