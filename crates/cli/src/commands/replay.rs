use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use botyard_runner::replay::{FORMAT, ReplayError, VerifyError};
use clap::{Args, Subcommand, ValueEnum};
use serde_json::{Value, json};

use crate::output::{Output, describe_match};
use crate::{Verdict, files};

#[derive(Subcommand)]
pub enum Replay {
    /// Print the result, and the first fault and correction of each bot
    Info { file: PathBuf },
    /// Play the recorded inputs again, and check that every step comes out the same
    Verify { file: PathBuf },
    /// Write JSON lines, a web page that needs no server, or a copy without logs
    Export(Export),
}

impl Replay {
    pub fn run(self, output: Output) -> Result<Verdict> {
        match self {
            Self::Info { file } => info(&file, output),
            Self::Verify { file } => verify(&file, output),
            Self::Export(export) => export.run(output),
        }
    }
}

fn info(file: &Path, output: Output) -> Result<Verdict> {
    let replay = files::read_replay(file)?;
    let result = replay.result()?;
    let mut value = serde_json::to_value(&result)?;
    value["format"] = FORMAT.into();
    value["config"] = replay.header.config;
    output.print(&value, || describe_match(&result))?;
    Ok(Verdict::Done)
}

fn verify(file: &Path, output: Output) -> Result<Verdict> {
    let replay = files::read_replay(file)?;
    let (steps, digest) = (replay.header.result.steps, format!("{:016x}", replay.header.result.digest));
    match botyard_catalog::game(&replay.header.game)?.verify(&replay) {
        Ok(()) => {
            let value = json!({ "verified": true, "steps": steps, "digest": digest });
            output.print(&value, || format!("Verified: all {steps} steps lead to digest {digest}.\n"))?;
            Ok(Verdict::Done)
        }
        Err(VerifyError::Differs(reason)) => {
            output.print(&json!({ "verified": false, "reason": reason }), || {
                format!("Not verified: {reason}.\n")
            })?;
            Ok(Verdict::Failed)
        }
        Err(error) => Err(error.into()),
    }
}

#[derive(Args)]
pub struct Export {
    file: PathBuf,
    /// Where to write [default: stdout]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// [default: by the ending of --out, or else jsonl]
    #[arg(long)]
    format: Option<Format>,
    /// Leave out logs, drawings and the details of faults
    #[arg(long)]
    public: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Jsonl,
    #[value(alias = "htm")]
    Html,
    Replay,
}

impl Export {
    fn run(self, output: Output) -> Result<Verdict> {
        let mut replay = files::read_replay(&self.file)?;
        if self.public {
            replay = replay.into_public();
        }
        let by_ending = || Format::from_str(self.out.as_ref()?.extension()?.to_str()?, true).ok();
        let format = self.format.or_else(by_ending).unwrap_or(Format::Jsonl);
        let write = |out: &mut dyn Write| {
            match format {
                Format::Jsonl => replay.write_json_lines(out).map_err(keep_io_error)?,
                Format::Html => out.write_all(botyard_web::page(&replay.for_viewer(), None).as_bytes())?,
                Format::Replay => out.write_all(&replay.to_bytes())?,
            }
            anyhow::Ok(())
        };
        match &self.out {
            Some(path) => {
                if format == Format::Replay {
                    files::check_replay_target(path)?;
                } else {
                    ensure!(
                        files::is_replay(path)? != Some(true),
                        "{} is a replay, and would be lost",
                        path.display()
                    );
                }
                files::write(path, write)?;
                output.print(&json!({ "out": path.to_string_lossy() }), String::new)?;
            }
            None if output.json => {
                ensure!(format == Format::Jsonl, "with --json, this format needs --out");
                let mut lines = Vec::new();
                write(&mut lines)?;
                let lines = serde_json::Deserializer::from_slice(&lines).into_iter();
                output.print(&lines.collect::<Result<Vec<Value>, _>>()?, String::new)?;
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

/// Unwrapped, so that a reader that went away, such as `head`, is recognised as no failure.
fn keep_io_error(error: ReplayError) -> anyhow::Error {
    match error {
        ReplayError::Io(error) => error.into(),
        error => error.into(),
    }
}
