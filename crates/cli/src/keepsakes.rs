//! The files that one match can leave behind.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use botyard_runner::MatchResult;
use botyard_runner::replay::Replay;
use clap::Args;

use crate::files;
use crate::output::{Output, describe_match, harmless};

#[derive(Args, Clone)]
pub struct Keepsakes {
    /// Save the match
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
    /// Write each seat's prints, faults and corrections to DIR/seat-N.log
    #[arg(long, value_name = "DIR")]
    pub log_dir: Option<PathBuf>,
}

impl Keepsakes {
    pub fn are_wanted(&self) -> bool {
        self.replay.is_some() || self.log_dir.is_some()
    }

    /// Neither a full disk nor a closed stdout may cost the other's copy of the match.
    pub fn save_and_print(
        &self,
        result: &MatchResult,
        replay: Option<&Replay>,
        output: Output,
    ) -> Result<()> {
        let saved = replay.map_or(Ok(()), |replay| self.save(replay));
        if saved.is_ok() || !output.json {
            output.print(result, || describe_match(result))?;
        }
        saved
    }

    pub fn check(&self) -> Result<()> {
        if let Some(folder) = &self.log_dir {
            fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        }
        self.replay.as_deref().map_or(Ok(()), files::check_replay_target)
    }

    fn save(&self, replay: &Replay) -> Result<()> {
        if let Some(path) = &self.replay {
            files::write_bytes(path, &replay.to_bytes())?;
        }
        if let Some(folder) = &self.log_dir {
            for (seat, log) in replay.logs()?.iter().enumerate() {
                files::write_bytes(&folder.join(format!("seat-{seat}.log")), harmless(log).as_bytes())?;
            }
        }
        Ok(())
    }
}
