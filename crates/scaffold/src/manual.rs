//! All that is needed to write a bot for one game, as one Markdown text.

use std::ops::RangeInclusive;

use botyard_core::Info;
use botyard_runner::{AnyGame, Setting};
use serde_json::Value;

use crate::model::Model;
use crate::{runs_as_it_is, typescript};

const BOT_GUIDE: &str = include_str!("../../../docs/bots.md");

/// Its figures are those of `config`, which is what [`Arena::config`](botyard_runner::Arena::config) gives.
pub fn manual(game: &dyn AnyGame, config: &Value) -> String {
    let settings = game.settings();
    let value = |setting: &Setting| setting.key.split('.').fold(config, |table, key| &table[key]);
    let changed = Vec::from_iter(settings.iter().filter(|setting| *value(setting) != setting.default));
    let mut text = with_figures(game.rules(), |key| {
        changed.iter().copied().find(|setting| setting.key == key).map(value)
    });

    text += "\n## Settings\n\nChange these with `--set KEY=VALUE` or `--config FILE.toml`.\n\n";
    if !changed.is_empty() {
        let keys = Vec::from_iter(changed.iter().map(|setting| format!("`{}`", setting.key))).join(", ");
        text += &format!("These are not at their defaults, which the examples above assume: {keys}.\n\n");
    }
    text += "| key | value | range | meaning |\n|---|---|---|---|\n";
    for setting @ Setting { key, about, .. } in &settings {
        text += &format!(
            "| `{key}` | `{}` | {} | {about} |\n",
            value(setting),
            setting.bounds().unwrap_or_default()
        );
    }
    text += &limits(&game.info());
    text += &format!(
        "\n## Every field\n\nIn TypeScript's notation, where `?` marks a field that may be left out. \
         A bot is sent a `Start` and may answer with a `Setup`. Then it answers each `Obs` with an `Action`.\n\n\
         ```ts\n{}```\n\n{BOT_GUIDE}",
        typescript::definitions(&Model::of(&game.schemas()))
    );
    for starter in game.starters().iter().filter(|starter| runs_as_it_is(starter)) {
        text += &format!("\n# A bot to start from: {}\n\n```\n{}```\n", starter.file_name, starter.source);
    }
    text
}

/// The rules give each figure as `` `key = default` ``, and the conformance suite holds them to that.
fn with_figures<'a>(rules: &str, changed: impl Fn(&str) -> Option<&'a Value>) -> String {
    let span = |text: &str| {
        let key = text.split_once(" = ")?.0;
        Some(format!("{key} = {}", changed(key)?))
    };
    Vec::from_iter(rules.split('`').map(|text| span(text).unwrap_or(text.into()))).join("`")
}

fn limits(Info { teams, team_size, limits, .. }: &Info) -> String {
    let range = |range: &RangeInclusive<usize>| match (range.start(), range.end()) {
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least} to {most}"),
    };
    format!(
        "\n## Limits\n\nA match has {} bots, with a team size of {}. A reply may be {} KiB.\n\n\
         | kind of bot | start-up | each turn |\n|---|---|---|\n\
         | Python, native or remote | {} ms | {} ms |\n\
         | JavaScript or WebAssembly, in fuel: about one for each wasm instruction | {} | {} |\n",
        range(teams),
        range(team_size),
        limits.reply_bytes >> 10,
        limits.startup_ms,
        limits.turn_ms,
        limits.startup_work,
        limits.turn_work,
    )
}
