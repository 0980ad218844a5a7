use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use botyard_league::{
    Format, Manifest, Meeting, Plan, Repeat, Replays, Standing, TournamentResult, write_tournament_report,
};
use clap::{Args, ValueEnum};
use serde_json::json;

use crate::output::{self, Output};
use crate::series::{Series, SeriesFlags, incidents};
use crate::{Verdict, options::BOT_HELP};

const RESULT_FILE: &str = "result.json";
const SAMPLE_REPLAYS: u64 = 24;

#[derive(Args)]
pub struct Tournament {
    game: String,
    #[arg(required = true, value_name = "BOT", help = BOT_HELP)]
    bots: Vec<String>,
    /// Matches each time two bots meet: N/2 seeds, each from both seats. In a free-for-all, matches for each bot
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// [default: free-for-all with --seats, swiss with --rounds, or else round-robin]
    #[arg(long)]
    format: Option<Kind>,
    /// Bots in each match of a free-for-all [default: as many as the game takes]
    #[arg(long, value_name = "N", conflicts_with = "rounds", value_parser = clap::value_parser!(u8).range(2..))]
    seats: Option<u8>,
    /// Rounds of a Swiss [default: two more than a knockout would have]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    rounds: Option<u32>,
    /// The matches that --out keeps as replays [default: sample]
    #[arg(long, requires = "out")]
    replays: Option<Kept>,
    /// Play again the tournament in this folder or manifest.json, with the same bots, and check each metered match's digest
    #[arg(long, value_name = "PATH", conflicts_with_all = [
        "games", "format", "seats", "rounds", "seed", "config", "set", "map", "team_size", "timeout", "no_timeout",
    ])]
    repeat: Option<PathBuf>,
    #[command(flatten)]
    pub flags: SeriesFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// Every bot meets every other
    RoundRobin,
    /// The first bot meets each of the others
    Gauntlet,
    /// In each round, bots with like records meet
    Swiss,
    /// The loser of a meeting is out; bots are seeded in the order given
    Knockout,
    /// Several bots in each match
    #[value(alias = "ffa")]
    FreeForAll,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kept {
    None,
    Sample,
    All,
}

impl Tournament {
    pub fn run(self, output: Output) -> Result<Verdict> {
        self.play(|result| output.print(&result, || describe(&result)))
    }

    pub fn play(self, show: impl FnOnce(TournamentResult) -> io::Result<()>) -> Result<Verdict> {
        let mut series = self.flags.series(&self.game, self.bots.clone())?;
        ensure!(
            self.bots.len() >= 2,
            "a tournament needs at least two bots; name one twice to play it against itself"
        );
        let plan = match &self.repeat {
            Some(path) => {
                adopt(&mut series, path).with_context(|| format!("cannot repeat {}", path.display()))?
            }
            None => Plan { format: self.format(&series)?, games: self.games },
        };
        let seats = if let Format::FreeForAll { seats } = plan.format { seats } else { 2 };
        ensure!(seats <= self.bots.len(), "a match of {seats} needs at least that many bots");
        let names = Vec::from_iter(series.entrants.iter().map(|entrant| entrant.name.clone()));
        let tournament = botyard_league::Tournament {
            names: &names,
            format: plan.format,
            games: plan.games,
            seeding: series.seeding(),
        };
        let replays = match self.replays.unwrap_or(Kept::Sample) {
            Kept::None => Replays::None,
            Kept::Sample => Replays::Every((tournament.matches() / SAMPLE_REPLAYS) | 1),
            Kept::All => Replays::Every(1),
        };
        let mut kept = series.open(seats, json!(plan), replays)?;
        if plan.games % 2 == 1 && !matches!(plan.format, Format::FreeForAll { .. }) {
            output::tell("note: --games is odd, so each pair plays its last seed from one side only");
        }

        let folder = kept.as_mut().map(|(folder, _)| folder);
        let recorded =
            self.repeat.as_deref().and_then(|path| if path.is_dir() { Some(path) } else { path.parent() });
        let (result, compared, differing) = series.play(folder, Some(tournament.matches()), |court| {
            let mut court = Repeat::new(recorded, court);
            Ok((tournament.play(&mut court)?, court.compared, court.differing))
        })?;
        if let Some((folder, manifest)) = &kept {
            folder.write_json(RESULT_FILE, &result)?;
            write_tournament_report(folder, manifest, &result)?;
            output::tell(&format!("The report is {}", folder.path.join("report.html").display()));
        }
        show(result)?;
        if let Some(first) = differing.first() {
            output::tell(&format!(
                "{} of {compared} metered matches differ from the record, the first being match {first}.",
                differing.len()
            ));
            return Ok(Verdict::Failed);
        }
        if self.repeat.is_some() && compared == 0 {
            output::tell("Nothing was checked: the record has no match between metered bots.");
        } else if self.repeat.is_some() {
            output::tell(&format!(
                "Metered matches with a record: {compared}. Each has the recorded digest."
            ));
        }
        Ok(Verdict::Done)
    }

    fn format(&self, series: &Series) -> Result<Format> {
        let bots = self.bots.len();
        Ok(match (self.format, self.seats, self.rounds) {
            (None | Some(Kind::RoundRobin), None, None) => Format::RoundRobin,
            (Some(Kind::Gauntlet), None, None) => Format::Gauntlet,
            (Some(Kind::Knockout), None, None) => Format::Knockout,
            (None | Some(Kind::Swiss), None, rounds) => {
                let usual = (bots.next_power_of_two().ilog2() + 2).min(bots.next_multiple_of(2) as u32 - 1);
                Format::Swiss { rounds: rounds.unwrap_or(usual) }
            }
            (None | Some(Kind::FreeForAll), seats, None) => Format::FreeForAll {
                seats: seats.map_or(bots.min(*series.game.info().teams.end()), usize::from),
            },
            _ => bail!("--seats is for a free-for-all, and --rounds for a Swiss"),
        })
    }
}

fn adopt(series: &mut Series, path: &Path) -> Result<Plan> {
    let recorded = Manifest::read(path)?.context("there is no manifest")?;
    let id = series.game.info().id;
    ensure!(recorded.game == id, "it is a tournament of {}", recorded.game);
    let plan: Plan = serde_json::from_value(recorded.plan.clone()).context("it is not a tournament")?;
    let has_crowds = !matches!(plan.format, Format::FreeForAll { seats: ..2 });
    ensure!(plan.games > 0 && has_crowds && !recorded.maps.is_empty(), "its manifest is damaged");
    series.adopt(&recorded)?;
    if let Some(difference) = series.manifest(json!(plan))?.differs_from(&recorded) {
        bail!(difference);
    }
    Ok(plan)
}

fn describe(result: &TournamentResult) -> String {
    let rows = result.standings.iter().map(|Standing { name, conduct, rating, .. }| {
        let ([best, worst], [low, high]) = (rating.rank_range, rating.rating_interval);
        [
            if best == worst { best.to_string() } else { format!("{best}-{worst}") },
            name.clone(),
            rating.rating.to_string(),
            format!("{low} to {high}"),
            format!("{:.1}%", 100.0 * conduct.score()),
            conduct.record.wins.to_string(),
            conduct.record.draws.to_string(),
            conduct.record.losses.to_string(),
            conduct.corrections.to_string(),
            output::faults(conduct.faults),
        ]
    });
    let header = [
        "rank",
        "bot",
        "rating",
        "95% interval",
        if result.seat_wins.len() > 2 { "came first" } else { "score" },
        "wins",
        "draws",
        "losses",
        "corrections",
        "faults",
    ];
    let mut text = String::from_iter((1..).zip(&result.rounds).map(describe_round))
        + &output::table(header, rows)
        + "\n";
    text.extend(result.standings.iter().map(|bot| incidents(&bot.name, &bot.conduct)));
    let TournamentResult { matches, steps, seed, digest, repeatable, .. } = result;
    text + &format!(
        "{matches} matches, {steps} steps, seed {seed}, digest {digest}{}\n",
        output::repeatability(*repeatable)
    )
}

fn describe_round((number, meetings): (u32, &Vec<Meeting>)) -> String {
    let line = |Meeting { bots, points, winner }: &Meeting| match (&bots[..], winner) {
        ([first, second], Some(winner)) if points[0] == points[1] => {
            format!("  {first} {0} - {0} {second}; {winner} goes through\n", points[0])
        }
        ([first, second], _) => format!("  {first} {} - {} {second}\n", points[0], points[1]),
        _ => format!("  {} has a bye\n", bots[0]),
    };
    format!("Round {number}\n{}\n", String::from_iter(meetings.iter().map(line)))
}
