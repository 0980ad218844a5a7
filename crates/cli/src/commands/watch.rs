//! `demo` and `watch`.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use botyard_server::Show;
use clap::Args;
use serde_json::json;

use crate::options::{MatchFlags, ViewerFlags};
use crate::output::Output;
use crate::{Verdict, files};

#[derive(Args)]
pub struct Demo {
    /// The game to show first
    game: Option<String>,
    #[command(flatten)]
    flags: MatchFlags,
    #[command(flatten)]
    viewer: ViewerFlags,
}

impl Demo {
    pub fn run(self, output: Output) -> Result<Verdict> {
        let game = self.game.as_deref().map_or(Ok(&*botyard_catalog::games()[0]), botyard_catalog::game)?;
        let (seed, team_size) = (self.flags.settings.seed(), self.flags.options().team_size);
        let demo = botyard_server::Demo { game, arena: self.flags.arena(game)?, seed, team_size };
        // Settings that cannot be played belong in the terminal, not in the browser.
        demo.page(game, seed).map_err(|error| anyhow!(error))?;
        show(&self.viewer, Show::Demo(demo), output)
    }
}

#[derive(Args)]
pub struct Watch {
    /// A replay, as `fight --replay` saves it
    file: PathBuf,
    #[command(flatten)]
    viewer: ViewerFlags,
}

impl Watch {
    pub fn run(self, output: Output) -> Result<Verdict> {
        let replay = files::read_replay(&self.file)?;
        replay.check_sizes().with_context(|| format!("cannot read {}", self.file.display()))?;
        show(&self.viewer, Show::Replay(replay.into()), output)
    }
}

fn show(flags: &ViewerFlags, show: Show, output: Output) -> Result<Verdict> {
    let viewer = flags.bind()?;
    output.print(&json!({ "url": viewer.url() }), String::new)?;
    flags.serve(viewer, show)?;
    Ok(Verdict::Done)
}
