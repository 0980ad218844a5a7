mod export;
mod import;
mod info;
mod rehearse;

use std::path::{Path, PathBuf};

use anyhow::Result;
use botyard_runner::replay::VerifyError;
use clap::Subcommand;
use serde_json::json;

use crate::output::Output;
use crate::{Verdict, files};

#[derive(Subcommand)]
pub enum Replay {
    /// Tell the story of a match: who hit whom, the faults, and how it ended
    Info { file: PathBuf },
    /// Play the recorded inputs again, and check that every step comes out the same
    Verify { file: PathBuf },
    /// Feed a bot what one seat saw, with no timers, and report the first action that differs
    Rerun(rehearse::Rerun),
    /// Bring bots up to a step, and let them play on from there
    Fork(rehearse::Fork),
    /// Write JSON lines, a web page that needs no server, a copy without logs, or another program's log
    Export(export::Export),
    /// Turn another program's log of a match into a replay
    Import(import::Import),
}

impl Replay {
    pub fn run(self, output: Output) -> Result<Verdict> {
        match self {
            Self::Info { file } => info::run(&file, output),
            Self::Verify { file } => verify(&file, output),
            Self::Rerun(rerun) => rerun.run(output),
            Self::Fork(fork) => fork.run(output),
            Self::Export(export) => export.run(output),
            Self::Import(import) => import.run(output),
        }
    }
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
