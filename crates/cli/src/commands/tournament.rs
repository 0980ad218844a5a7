use std::num::NonZeroUsize;
use std::thread;

use anyhow::{Result, ensure};
use botyard_league::{Incident, Tournament, TournamentResult};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use crate::Verdict;
use crate::options::{BOT_HELP, MatchFlags};
use crate::output::{self, Output};

#[derive(Args)]
pub struct RoundRobin {
    game: String,
    #[arg(required = true, value_name = "BOT", help = BOT_HELP)]
    bots: Vec<String>,
    /// Matches for each pair of bots: N/2 seeds, each played from both seats
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Matches to play at once [default: the number of cores]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    #[command(flatten)]
    flags: MatchFlags,
}

impl RoundRobin {
    pub fn run(self, output: Output) -> Result<Verdict> {
        let game = botyard_catalog::game(&self.game)?;
        let arena = self.flags.arena(game)?;
        let entrants = botyard_catalog::entrants(game, &self.bots)?;
        ensure!(
            entrants.len() >= 2,
            "a tournament needs at least two bots; name one twice to play it against itself"
        );
        if self.games % 2 == 1 {
            output::tell("note: --games is odd, so each pair plays its last seed from one side only");
        }
        let chosen_jobs = self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into()));
        let tournament = Tournament {
            arena: &*arena,
            entrants: &entrants,
            schedule: botyard_league::RoundRobin { entrants: entrants.len(), games: self.games },
            seed: self.flags.settings.seed(),
            options: self.flags.options(),
            jobs: chosen_jobs.map_or_else(thread::available_parallelism, Ok)?,
        };

        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} matches, {eta} left")?;
        let bar = ProgressBar::new(tournament.schedule.matches()).with_style(style);
        bar.tick();
        let result = tournament.play(&|matches| bar.inc(matches));
        bar.finish_and_clear();
        let result = result?;
        output.print(&result, || describe(&result))?;
        Ok(Verdict::Done)
    }
}

fn describe(result: &TournamentResult) -> String {
    let rows = result.standings.iter().map(|bot| {
        [
            bot.name.clone(),
            format!("{:.1}%", 100.0 * bot.score()),
            bot.wins.to_string(),
            bot.draws.to_string(),
            bot.losses.to_string(),
            bot.corrections.to_string(),
            output::faults(bot.faults),
        ]
    });
    let mut text =
        output::table(["bot", "score", "wins", "draws", "losses", "corrections", "faults"], rows) + "\n";
    for bot in &result.standings {
        for (what, incident) in [("fault", &bot.first_fault), ("correction", &bot.first_correction)] {
            if let Some(Incident { seed, bots, step, cause }) = incident {
                let pair = bots.join(" against ");
                text += &format!(
                    "{}: first {what}, at step {step} of {pair} with --seed {seed}: {cause}\n\n",
                    bot.name
                );
            }
        }
    }
    let TournamentResult { matches, steps, seed, digest, repeatable, .. } = result;
    text + &format!(
        "{matches} matches, {steps} steps, seed {seed}, digest {digest}{}\n",
        output::repeatability(*repeatable)
    )
}
