use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use botyard_contest::admin::Desk;
use botyard_contest::{Options, Rehearsal, Rehearsed, Spec};
use clap::Args;

use super::megabytes;
use crate::options::JobsFlag;
use crate::output::{self, Output};
use crate::venue::NatsFlags;

const FLOOR_BYTES: u64 = 200_000_000;

#[derive(Args)]
pub struct Rehearse {
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u16).range(2..=20_000))]
    entrants: u16,
    #[arg(long, default_value = "artillery")]
    game: String,
    /// Take the game and all settings from this contest in --data, which is only read
    #[arg(long, value_name = "ID", conflicts_with = "game")]
    like: Option<String>,
    /// How many really play the finals; the cost for all is worked out from them
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = clap::value_parser!(u16).range(2..))]
    finalists: u16,
    /// How long the ladder plays
    #[arg(long, value_name = "SECONDS", default_value_t = 20)]
    ladder: u16,
    /// Work in this new folder, and keep it; `serve --data` shows it
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    nats: NatsFlags,
}

impl Rehearse {
    pub fn run(self, data: &Path, output: Output) -> Result<()> {
        let spec = match &self.like {
            Some(id) => Desk::open(data)?.contest(id)?.spec,
            None => Spec::usual(botyard_catalog::game(&self.game)?),
        };
        let scratch = tempfile::Builder::new().prefix("botyard-rehearsal-").tempdir()?;
        let data = self.keep.unwrap_or_else(|| scratch.path().join("data"));
        ensure!(!data.exists(), "{} exists; name a new folder", data.display());
        let (jobs, nats) = (self.jobs.count()?, self.nats.address());
        let options = Options {
            data,
            games: Vec::new(),
            jobs,
            floor_bytes: FLOOR_BYTES,
            nats,
            network_urls: Vec::new(),
        };
        let (entrants, finalists, ladder_time) =
            (self.entrants.into(), self.finalists.into(), Duration::from_secs(self.ladder.into()));
        output::start_logging(output::LevelFilter::WARN);
        let report = Rehearsal { spec, entrants, finalists, ladder_time }
            .run(options, &|step| output::tell(&format!("{step}…")))?;
        Ok(output.print(&report, || describe(&report))?)
    }
}

fn describe(report: &Rehearsed) -> String {
    let Rehearsed {
        entrants,
        joined,
        accepted,
        rejected,
        submissions_a_minute,
        ladder_matches_a_minute,
        finals_matches,
        ..
    } = report;
    let (each, minutes) = (report.ladder_bytes_a_match as f64 / 1e3, report.finals_seconds / 60.0);
    format!(
        "Of {entrants} entrants {joined} joined, {accepted} got a bot in, and {rejected} were rejected.\n\n\
         Submissions: {submissions_a_minute} a minute\n\
         Ladder:      {ladder_matches_a_minute} matches a minute, of {each:.1} kB each\n\
         Finals:      {} matches a minute, measured over {}\n\n\
         Finals for all {accepted} would be {finals_matches} matches, take {minutes:.1} minutes, and need {}.\n\
         These bots are the starters. Slower ones take longer in proportion.\n",
        report.finals_matches_a_minute,
        report.finals_matches_played,
        megabytes(report.finals_bytes),
    )
}
