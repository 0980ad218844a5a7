use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use botyard_core::LogFormat;
use botyard_runner::replay::{Imported, Replay};
use botyard_runner::{AnyGame, TextFile};
use clap::Args;
use clap::builder::PossibleValuesParser;
use serde_json::json;

use crate::output::{Output, describe_match, tell};
use crate::{Verdict, files};

const MAX_LOG_BYTES: u64 = 64 << 20;

/// Every game's formats.
pub fn log_formats() -> impl Iterator<Item = (&'static dyn AnyGame, &'static LogFormat)> {
    let games = botyard_catalog::games().iter();
    games.flat_map(|game| game.log_formats().iter().map(move |format| (game.as_ref(), format)))
}

pub fn log_format_names() -> impl Iterator<Item = &'static str> {
    log_formats().map(|(_, format)| format.name)
}

#[derive(Args)]
pub struct Import {
    file: PathBuf,
    /// Where to write the replay [default: FILE, with the ending .replay]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// [default: by the file's content]
    #[arg(long, value_parser = PossibleValuesParser::new(log_format_names()))]
    format: Option<String>,
}

impl Import {
    pub fn run(self, output: Output) -> Result<Verdict> {
        let TextFile { name, text } = files::read_text_up_to(&self.file, MAX_LOG_BYTES)?;
        let out = match &self.out {
            Some(out) => out.clone(),
            None => self.unused_path()?,
        };
        files::check_replay_target(&out)?;
        let (bytes, Imported { replay, omissions }) =
            self.convert(&text).with_context(|| format!("cannot import {name}"))?;
        files::write_bytes(&out, &bytes)?;
        omissions.iter().for_each(|omission| tell(&format!("note: {omission}")));

        let result = replay.header.result;
        let mut value = serde_json::to_value(&result)?;
        (value["out"], value["omissions"]) = (json!(out.to_string_lossy()), json!(omissions));
        let advice = format!("Watch it with: botyard watch {}\n", out.display());
        output.print(&value, || describe_match(&result) + &advice)?;
        Ok(Verdict::Done)
    }

    /// The replay from which this log was exported may well have the same stem, and holds more.
    fn unused_path(&self) -> Result<PathBuf> {
        let path = self.file.with_extension("replay");
        ensure!(!path.exists(), "{} exists already; name the new replay with --out", path.display());
        Ok(path)
    }

    fn convert(&self, text: &str) -> Result<(Vec<u8>, Imported)> {
        let found = log_formats().find(|(_, format)| match &self.format {
            Some(name) => format.name == name,
            None => (format.recognises)(text),
        });
        let (game, format) = found.with_context(|| {
            let names = Vec::from_iter(log_format_names()).join(", ");
            format!("it does not look like any of: {names}. With --format, the error names a line")
        })?;
        let imported = Replay::from_log(&game.info(), format, text).map_err(|problem| anyhow!(problem))?;
        let bytes = imported.replay.to_bytes();
        Replay::read(&bytes[..])
            .and_then(|replay| replay.check_sizes())
            .context("its replay would be too large to open")?;
        Ok((bytes, imported))
    }
}
