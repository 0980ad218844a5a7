use anyhow::Result;
use botyard_runner::{Ending, Options, Played};
use botyard_server::Show;
use clap::Args;

use crate::Verdict;
use crate::keepsakes::Keepsakes;
use crate::options::{BOT_HELP, MatchFlags, ViewerFlags};
use crate::output::Output;

#[derive(Args)]
pub struct Fight {
    game: String,
    #[arg(required = true, value_name = "BOT", help = BOT_HELP)]
    bots: Vec<String>,
    #[command(flatten)]
    keepsakes: Keepsakes,
    /// Open the viewer afterwards
    #[arg(long)]
    watch: bool,
    /// Record the source line and registers of .asm bots at each step, for the viewer
    #[arg(long)]
    trace: bool,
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
        self.keepsakes.check()?;
        let viewer = self.watch.then(|| self.viewer.bind()).transpose()?;

        let record = self.watch || self.keepsakes.are_wanted();
        let options = Options { record, trace: self.trace, strict: self.strict, ..self.flags.options() };
        let Played { result, replay } =
            arena.play(&Vec::from_iter(&entrants), self.flags.settings.seed(), options)?;

        self.keepsakes.save_and_print(&result, replay.as_ref(), output)?;
        if let Some((viewer, replay)) = viewer.zip(replay) {
            self.viewer.serve(viewer, Show::Replay(replay.into()))?;
        }
        Ok(if result.ended == Ending::Stopped { Verdict::Failed } else { Verdict::Done })
    }
}
