use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use botyard_core::LogFormat;
use botyard_runner::replay::ReplayError;
use clap::Args;
use clap::builder::PossibleValuesParser;
use serde_json::json;
use serde_json::value::RawValue;

use super::import::{log_format_names, log_formats};
use crate::output::Output;
use crate::{Verdict, files};

#[derive(Args)]
pub struct Export {
    file: PathBuf,
    /// Where to write [default: stdout]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// [default: by the ending of --out, or else jsonl]
    #[arg(long, value_parser = PossibleValuesParser::new(OWN_FORMATS.into_iter().chain(log_format_names())))]
    format: Option<String>,
    /// Leave out logs, drawings and the details of faults
    #[arg(long)]
    public: bool,
}

const OWN_FORMATS: [&str; 3] = ["jsonl", "html", "replay"];

#[derive(Clone, Copy)]
enum Format {
    Jsonl,
    Html,
    Replay,
    Log(&'static LogFormat),
}

impl Format {
    /// Takes a format's name, or a file's ending.
    fn named(name: &str, game: &str) -> Result<Self> {
        if let Some((owner, format)) = log_formats().find(|(_, format)| format.name == name) {
            let owner = owner.info().id;
            ensure!(owner == game, "{name} is a log of {owner}, and this is a replay of {game}");
            return Ok(Self::Log(format));
        }
        Ok(match name {
            "html" | "htm" => Self::Html,
            "replay" => Self::Replay,
            "jsonl" | "ndjson" | "" => Self::Jsonl,
            _ => {
                let known = Vec::from_iter(OWN_FORMATS.into_iter().chain(log_format_names())).join(", ");
                bail!("no format has the ending `.{name}`; end --out in one of {known}, or give --format")
            }
        })
    }
}

impl Export {
    pub fn run(self, output: Output) -> Result<Verdict> {
        let mut replay = files::read_replay(&self.file)?;
        if self.public {
            replay = replay.into_public();
        }
        let ending =
            self.out.as_deref().and_then(Path::extension).map(|end| end.to_string_lossy().to_lowercase());
        let name = self.format.as_deref().or(ending.as_deref()).unwrap_or_default();
        let format = Format::named(name, &replay.header.game)?;
        let write = |out: &mut dyn Write| {
            match format {
                Format::Jsonl => replay.write_json_lines(out).map_err(keep_io_error)?,
                Format::Html => {
                    replay.check_sizes()?;
                    out.write_all(botyard_web::page(&replay.for_viewer(), None).as_bytes())?;
                }
                Format::Replay => out.write_all(&replay.to_bytes())?,
                Format::Log(format) => {
                    out.write_all(replay.to_log(format).map_err(|problem| anyhow!(problem))?.as_bytes())?;
                }
            }
            anyhow::Ok(())
        };
        match &self.out {
            Some(path) => {
                if matches!(format, Format::Replay) {
                    files::check_replay_target(path)?;
                    let is_source = fs::canonicalize(path).ok() == Some(fs::canonicalize(&self.file)?);
                    ensure!(!is_source, "{} is the replay itself; choose another name", path.display());
                } else {
                    check_is_replaceable(path, ending.as_deref() == Some(name))?;
                }
                files::write(path, write)?;
                output.print(&json!({ "out": path.to_string_lossy() }), String::new)?;
            }
            None if output.json => {
                ensure!(matches!(format, Format::Jsonl), "with --json, this format needs --out");
                let mut lines = Vec::new();
                write(&mut lines)?;
                let lines = serde_json::Deserializer::from_slice(&lines).into_iter();
                output.print(&lines.collect::<Result<Vec<&RawValue>, _>>()?, String::new)?;
            }
            None => {
                let mut stdout = BufWriter::new(io::stdout().lock());
                write(&mut stdout)?;
                stdout.flush()?;
            }
        }
        Ok(Verdict::Done)
    }
}

/// Only a file with the format's own ending is taken for an earlier export.
fn check_is_replaceable(path: &Path, has_ending_of_format: bool) -> Result<()> {
    // A link such as /dev/stdout is written through, whatever it leads to.
    let is_stream = path.starts_with("/dev");
    match files::is_replay(path)? {
        Some(true) => bail!("{} is a replay, and would be lost", path.display()),
        Some(false) if !has_ending_of_format && !is_stream => {
            bail!("{} exists, and would be lost; choose another name", path.display())
        }
        _ => Ok(()),
    }
}

/// Unwrapped, so that a reader that went away, such as `head`, is recognised as no failure.
fn keep_io_error(error: ReplayError) -> anyhow::Error {
    match error {
        ReplayError::Io(error) => error.into(),
        error => error.into(),
    }
}
