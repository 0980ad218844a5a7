use anyhow::{Result, ensure};
use botyard_league::{Compared, Comparison, Replays, Side};
use clap::Args;
use serde_json::json;

use crate::Verdict;
use crate::options::{BOT_HELP, MatchFlags};
use crate::output::{self, Output};
use crate::series::{Series, SeriesFlags, incidents};

#[derive(Args)]
pub struct Compare {
    game: String,
    #[arg(help = BOT_HELP)]
    new: String,
    old: String,
    #[command(flatten)]
    test: TestFlags,
    #[command(flatten)]
    pub flags: SeriesFlags,
}

#[derive(Args)]
pub struct TestFlags {
    /// Measure against these bots, instead of head to head
    #[arg(long, value_name = "BOT", num_args = 1..)]
    pub against: Vec<String>,
    /// A difference smaller than this many Elo points may be called `same`; halving it takes four times the games
    #[arg(long, value_name = "ELO", default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..=800))]
    margin: u16,
    /// Give up, undecided, after this many games
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    max_games: u64,
}

impl TestFlags {
    pub fn comparison<'a>(&self, series: &'a Series) -> Result<Comparison<'a>> {
        let (gauntlet, margin, max_games) = (self.against.len(), self.margin.into(), self.max_games);
        let comparison = Comparison { seeding: series.seeding(), gauntlet, margin, max_games };
        let least = comparison.games_in_a_sample();
        ensure!(max_games >= least, "--max-games must be at least {least}");
        Ok(comparison)
    }
}

impl Compare {
    pub fn run(self, output: Output) -> Result<Verdict> {
        let compared = self.play()?;
        output.print(&compared, || describe(&compared))?;
        Ok(Verdict::Done)
    }

    pub fn play(self) -> Result<Compared> {
        let series =
            self.flags.series(&self.game, [&[self.new, self.old], &self.test.against[..]].concat())?;
        let comparison = self.test.comparison(&series)?;
        // The margin and the limit decide only when to stop, so a folder may be resumed with others.
        let mut kept = series.open(2, json!({ "command": "compare" }), Replays::None)?;
        let mut compared =
            series.play(kept.as_mut().map(|(folder, _)| folder), None, |court| comparison.play(court))?;
        write_commands(&mut compared, &series, &self.flags.each);
        Ok(compared)
    }
}

pub fn write_commands(compared: &mut Compared, series: &Series, flags: &MatchFlags) {
    for loss in &mut compared.worst_losses {
        let bots = Vec::from_iter(loss.fixture.entrants.iter().map(|&entrant| series.bots[entrant].as_str()));
        let map = series.maps[loss.fixture.map].as_deref();
        loss.command = flags.fight_command(series.game.info().id, &bots, loss.seed, map) + " --watch";
    }
}

pub fn conclusion(compared: &Compared) -> String {
    use botyard_league::Verdict::{Better, Same, Undecided, Worse};
    let Compared { new, old, games, margin, elo, elo_interval: [low, high], .. } = compared;
    let (new, old) = (&new.name, &old.name);
    let verdict = match compared.verdict {
        Better => format!("{new} is better than {old}."),
        Worse => format!("{new} is worse than {old}."),
        Same => format!("{new} and {old} are the same, to within {margin} Elo."),
        Undecided if *low > 0.0 || *high < 0.0 => {
            let lean = if *low > 0.0 { "better" } else { "worse" };
            format!("{new} looks {lean} than {old}, but a verdict needs more games; raise --max-games.")
        }
        Undecided => {
            format!("It is undecided whether {new} is better than {old}; raise --max-games or --margin.")
        }
    };
    format!(
        "{verdict}\nThe difference is {elo:+.0} Elo (95% interval {low:+.0} to {high:+.0}), after {games} games."
    )
}

fn describe(compared: &Compared) -> String {
    let sides = [&compared.new, &compared.old];
    let rows = sides.map(|Side { name, conduct }| {
        let record = conduct.record;
        let [wins, draws, losses, corrections] =
            [record.wins, record.draws, record.losses, conduct.corrections].map(|count| count.to_string());
        [
            name.clone(),
            format!("{:.1}%", 100.0 * record.score()),
            wins,
            draws,
            losses,
            corrections,
            output::faults(conduct.faults),
        ]
    });
    let table = output::table(["bot", "score", "wins", "draws", "losses", "corrections", "faults"], rows);
    let mut text = format!("{}\n\n{table}\n", conclusion(compared));
    text.extend(sides.map(|side| incidents(&side.name, &side.conduct)));
    if !compared.worst_losses.is_empty() {
        let commands = compared.worst_losses.iter().map(|loss| format!("  {}\n", loss.command));
        text +=
            &format!("Watch the worst losses of {}:\n{}\n", compared.new.name, String::from_iter(commands));
    }
    text + &format!("seed {}\n", compared.seed)
}
