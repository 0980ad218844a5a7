use std::fs::{self, File};
use std::io::{self, BufReader};

use askama::Template;
use botyard_runner::replay::Replay;
use botyard_runner::{BotResult, MatchResult};

use super::{PAGE, percent_along, sheets};
use crate::{Folder, LeagueError, Manifest, Record, Standing, TournamentResult};

/// The heat map grows with the square of this.
const HEAT_MAP_BOTS: usize = 40;
/// Each page holds the whole viewer.
const WATCHABLE: usize = 40;

#[derive(Template)]
#[template(path = "tournament.html")]
struct Page<'a> {
    manifest: &'a Manifest,
    result: &'a TournamentResult,
    /// The ratings at the ends of the error bars' axis.
    axis: [f64; 2],
    top: &'a [Standing],
    watchable: Vec<Watchable>,
}

struct Watchable {
    number: u64,
    href: String,
    result: MatchResult,
}

impl Watchable {
    fn was_won_by(&self, bot: &BotResult) -> bool {
        self.result.winner().is_some() && bot.rank == Some(1)
    }
}

impl Page<'_> {
    fn along(&self, rating: &i32) -> f64 {
        percent_along(f64::from(*rating), self.axis)
    }

    /// In percent.
    fn head_to_head(&self, row: &Standing, column: &Standing) -> Option<i32> {
        let tally = self.result.evidence.between(row.entrant, column.entrant)?;
        Some((100.0 * tally.score / tally.games).round() as i32)
    }

    /// Blue for wins and orange for losses, which colour-blind people can tell apart.
    fn heat(score: &i32) -> String {
        format!(
            "background:rgb({} / {}%)",
            if *score > 50 { "50 130 225" } else { "230 130 30" },
            (score - 50).abs() * 3 / 2
        )
    }

    fn share(record: &Record) -> String {
        if record.matches() == 0 { "–".into() } else { format!("{:.0}%", 100.0 * record.score()) }
    }

    fn seat_share(bot: &Standing, seat: &usize) -> String {
        Self::share(&bot.by_seat.get(*seat).copied().unwrap_or_default())
    }
}

pub fn write_tournament_report(
    folder: &Folder,
    manifest: &Manifest,
    result: &TournamentResult,
) -> Result<(), LeagueError> {
    folder.write("standings.csv", |file| sheets::standings(result, file))?;
    folder.write("matches.csv", |file| sheets::matches(folder, manifest, file))?;
    let ends = || result.standings.iter().flat_map(|bot| bot.rating.rating_interval).map(f64::from);
    let page = Page {
        manifest,
        result,
        axis: [ends().fold(-10.0, f64::min), ends().fold(10.0, f64::max)],
        top: &result.standings[..result.standings.len().min(HEAT_MAP_BOTS)],
        watchable: write_viewers(folder, result.matches).map_err(LeagueError::at(&folder.path))?,
    };
    folder.write(PAGE, |file| page.write_into(file))
}

/// Makes pages for replays from all through the run.
fn write_viewers(folder: &Folder, matches: u64) -> io::Result<Vec<Watchable>> {
    let kept =
        Vec::from_iter((0..matches).filter(|&number| folder.path.join(Folder::replay_name(number)).exists()));
    let write = |&number: &u64| {
        let name = Folder::replay_name(number);
        let replay = Replay::read(BufReader::new(File::open(folder.path.join(&name))?));
        let replay = replay.map_err(|error| io::Error::other(format!("{name}: {error}")))?;
        let href = name.replace(".replay", ".html");
        fs::write(folder.path.join(&href), botyard_web::page(&replay.for_viewer(), None))?;
        Ok(Watchable { number, href, result: replay.header.result })
    };
    // An odd stride meets both seatings of a pair.
    kept.iter().step_by(kept.len().div_ceil(WATCHABLE) | 1).map(write).collect()
}
