use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use botyard_runner::replay::Replay;
use botyard_runner::{Ending, Options, Played};
use botyard_server::Show;
use clap::Args;

use crate::options::{BOT_HELP, MatchFlags, ViewerFlags};
use crate::output::{Output, describe_match, harmless};
use crate::{Verdict, files};

#[derive(Args)]
pub struct Fight {
    game: String,
    #[arg(required = true, value_name = "BOT", help = BOT_HELP)]
    bots: Vec<String>,
    /// Save the match
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Open the viewer afterwards
    #[arg(long)]
    watch: bool,
    /// Write each seat's prints, faults and corrections to DIR/seat-N.log
    #[arg(long, value_name = "DIR")]
    log_dir: Option<PathBuf>,
    /// Stop at the first fault or correction, with exit status 1
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    flags: MatchFlags,
    #[command(flatten)]
    viewer: ViewerFlags,
}

impl Fight {
    pub fn run(self, output: Output) -> Result<Verdict> {
        let game = botyard_catalog::game(&self.game)?;
        let arena = self.flags.arena(game)?;
        let entrants = botyard_catalog::entrants(game, &self.bots)?;
        self.check_targets()?;
        let viewer = self.watch.then(|| self.viewer.bind()).transpose()?;

        let record = self.watch || self.replay.is_some() || self.log_dir.is_some();
        let options = Options { record, strict: self.strict, ..self.flags.options() };
        let Played { result, replay } =
            arena.play(&Vec::from_iter(&entrants), self.flags.settings.seed(), options)?;

        // Neither a full disk nor a closed stdout may cost the other's copy of the match.
        let saved = replay.iter().try_for_each(|replay| self.save(replay));
        if saved.is_ok() || !output.json {
            output.print(&result, || describe_match(&result))?;
        }
        saved?;
        if let Some((viewer, replay)) = viewer.zip(replay) {
            self.viewer.serve(viewer, Show::Replay(replay.into()))?;
        }
        Ok(if result.ended == Ending::Stopped { Verdict::Failed } else { Verdict::Done })
    }

    fn check_targets(&self) -> Result<()> {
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
