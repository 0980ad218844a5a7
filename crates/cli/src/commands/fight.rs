use anyhow::Result;
use botyard_runner::{Ending, Options, Played};
use botyard_server::Show;
use clap::Args;

use crate::Verdict;
use crate::keepsakes::Keepsakes;
use crate::options::{BOT_HELP, MatchFlags, ViewerFlags};
use crate::output::{self, Output};

#[derive(Args)]
pub struct Fight {
    game: String,
    #[arg(required = true, value_name = "BOT", help = BOT_HELP)]
    bots: Vec<String>,
    /// Stop at the first fault or correction, with exit status 1
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    aftermath: Aftermath,
    #[command(flatten)]
    flags: MatchFlags,
}

impl Fight {
    pub fn run(self, output: Output) -> Result<Verdict> {
        let game = botyard_catalog::game(&self.game)?;
        let arena = self.flags.arena(game)?;
        let entrants = self.flags.trust.entrants(game, &self.bots)?;
        let options = Options { strict: self.strict, ..self.flags.options() };
        self.aftermath.follow(options, output, |options| {
            Ok(arena.play(&Vec::from_iter(&entrants), self.flags.settings.seed(), options)?)
        })
    }
}

/// What becomes of one match once it is played.
#[derive(Args)]
pub struct Aftermath {
    #[command(flatten)]
    keepsakes: Keepsakes,
    /// Open the viewer afterwards
    #[arg(long)]
    watch: bool,
    /// Record the source line and registers of .asm bots at each step, for the viewer
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    viewer: ViewerFlags,
}

impl Aftermath {
    /// Whatever could keep the match from being saved or shown is found before it is played.
    pub fn follow(
        &self,
        options: Options,
        output: Output,
        play: impl FnOnce(Options) -> Result<Played>,
    ) -> Result<Verdict> {
        self.keepsakes.check()?;
        let viewer = self.watch.then(|| self.viewer.bind()).transpose()?;

        let record = self.watch || self.keepsakes.are_wanted();
        let Played { result, replay } = play(Options { record, trace: self.trace, ..options })?;

        self.keepsakes.save_and_print(&result, replay.as_ref(), output)?;
        if !record && !output.json && result.bots.iter().any(|bot| bot.first_fault.is_some()) {
            output::tell("For every fault and all that the bots printed, add --log-dir DIR or --watch.");
        }
        if let Some((viewer, replay)) = viewer.zip(replay) {
            self.viewer.serve(viewer, Show::Replay(replay.into()))?;
        }
        Ok(if result.ended == Ending::Stopped { Verdict::Failed } else { Verdict::Done })
    }
}
