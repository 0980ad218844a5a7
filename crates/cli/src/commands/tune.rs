use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use botyard_core::Params;
use botyard_league::{Knob, Replays, Seeding, Tuning, write_tuning_report};
use clap::Args;
use serde_json::json;

use super::compare::{TestFlags, conclusion, write_commands};
use crate::Verdict;
use crate::options::{BOT_HELP, shell_word};
use crate::output::{self, Output};
use crate::series::{SeriesFlags, incidents};

const PLOT_WIDTH: usize = 48;

#[derive(Args)]
pub struct Tune {
    game: String,
    #[arg(help = BOT_HELP)]
    bot: String,
    /// A number that the bot reads from `params`, and the range to search; may be repeated
    #[arg(long = "param", value_name = "NAME=LOW..HIGH", required = true, num_args = 1..)]
    knobs: Vec<Knob>,
    /// Matches to spend on tuning
    #[arg(long, value_name = "N", default_value_t = 4000, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    #[command(flatten)]
    test: TestFlags,
    #[command(flatten)]
    flags: SeriesFlags,
}

impl Tune {
    pub fn run(self, output: Output) -> Result<Verdict> {
        let names = BTreeSet::from_iter(self.knobs.iter().map(|knob| &knob.name));
        ensure!(names.len() == self.knobs.len(), "a --param is given twice");
        // Entrant 0 is tuned, and entrant 1 stays as it was, to be compared with.
        let bots = [&[self.bot.clone(), self.bot.clone()], &self.test.against[..]].concat();
        let mut series = self.flags.series(&self.game, bots)?;
        series.entrants[1].name = series.entrants[0].name.clone();
        self.test.comparison(&series)?;
        let plan = json!({ "command": "tune", "params": self.knobs, "games": self.games });
        let mut kept = series.open(2, plan, Replays::None)?;

        let (knobs, gauntlet) = (&self.knobs[..], self.test.against.len());
        let tuning = Tuning { knobs, seeding: series.seeding(), gauntlet, games: self.games.into() };
        let tuned =
            series.play(kept.as_mut().map(|(folder, _)| folder), Some(tuning.matches()), |court| {
                tuning.play(court)
            })?;

        series.bots[0] = botyard_catalog::with_params(&self.bot, &tuned.params);
        series.entrants[0].name = botyard_catalog::with_params(&series.entrants[0].name, &tuned.params);
        series.entrants[0].params.extend(tuned.params.clone());
        let mut comparison = self.test.comparison(&series)?;
        comparison.seeding = Seeding { seed: series.seed.nth(u64::MAX), ..comparison.seeding };
        let mut confirmation =
            series.play(kept.as_mut().map(|(folder, _)| folder), None, |court| comparison.play(court))?;
        write_commands(&mut confirmation, &series, &self.flags.each);

        let (bot, conclusion) =
            (botyard_catalog::without_password(&series.bots[0]), conclusion(&confirmation));
        let value = json!({ "params": tuned.params, "bot": bot, "games": tuned.games, "seed": series.seed, "confirmation": confirmation, "path": tuned.path });
        if let Some((folder, manifest)) = &kept {
            folder.write_json("result.json", &value)?;
            write_tuning_report(folder, manifest, (knobs, &tuned), (&confirmation, &conclusion))?;
            output::tell(&format!("The report is {}", folder.path.join("report.html").display()));
        }
        output.print(&value, || {
            let rows = knobs.iter().map(|knob| {
                let range = format!("{} to {}", knob.low, knob.high);
                [knob.name.clone(), tuned.params[&knob.name].to_string(), range, sparkline(knob, &tuned.path)]
            });
            let table = output::table(["param", "tuned", "range", &format!("over {} games", tuned.games)], rows);
            let incidents = incidents(&confirmation.new.name, &confirmation.new.conduct);
            format!("{table}\nOn fresh seeds: {conclusion}\n\n{incidents}Name the tuned bot {}, or put the numbers in its source.\n", shell_word(&bot))
        })?;
        Ok(Verdict::Done)
    }
}

fn sparkline(knob: &Knob, path: &[Params]) -> String {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let height =
        |params: &Params| (params[&knob.name] - knob.low) / (knob.high - knob.low) * BARS.len() as f64;
    path.iter()
        .step_by(path.len().div_ceil(PLOT_WIDTH))
        .map(|params| BARS[(height(params) as usize).min(BARS.len() - 1)])
        .collect()
}
