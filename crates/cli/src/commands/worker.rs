use anyhow::{Context, Result};
use clap::Args;
use serde_json::json;

use crate::Verdict;
use crate::options::{JobsFlag, games_or_all};
use crate::output::{self, Output};
use crate::venue::NatsFlags;

#[derive(Args)]
pub struct Worker {
    /// The games whose jobs it takes [default: all]
    #[arg(long, value_name = "GAME,…", value_delimiter = ',')]
    games: Option<Vec<String>>,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    nats: NatsFlags,
}

impl Worker {
    pub fn run(self, output: Output) -> Result<Verdict> {
        let address = self.nats.address().context("a worker needs --nats URL")?;
        let (games, jobs) = (games_or_all(self.games.as_deref())?, self.jobs.count()?);
        if let Err(why) = botyard_catalog::confinement() {
            output::tell(&format!("warning: jobs with Python bots or executables will fail here: {why}"));
        }
        output::start_logging(output::LevelFilter::INFO);
        let ids = Vec::from_iter(games.iter().map(|game| game.info().id));
        let announce = || {
            let text = || {
                format!(
                    "Playing {} on {}. Press Ctrl-C to stop.\n",
                    ids.join(", "),
                    output::counted(jobs.get() as u64, "core")
                )
            };
            // It can work with nobody listening.
            let _ = output.print(&json!({ "games": ids, "jobs": jobs }), text);
        };
        botyard_jobs::nats::work(&address, &games, jobs, announce)?;
        Ok(Verdict::Done)
    }
}
