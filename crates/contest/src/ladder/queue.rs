//! What is booked, and challenges, which people book themselves.

use botyard_core::Seed;
use botyard_runner::random_bits;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ledger::Bout;
use crate::contests::{Contest, InContest};
use crate::http::{Json, Member, Visitor};
use crate::store::Sql;
use crate::versions::Version;
use crate::{Refusal, Result, Site};

const MOST_OPEN_CHALLENGES: i64 = 3;
/// A match's rows, beside its replay.
pub const ROW_BYTES: i64 = 800;

#[derive(Serialize, JsonSchema)]
pub struct Queue {
    /// Scheduling waits, because the disk is nearly full.
    paused: bool,
    /// The entries that still need matches. At 0 the ladder is idle.
    unsettled: usize,
    /// Waiting or in play, the oldest first.
    booked: Vec<Booking>,
    /// In this season, challenges included.
    matches: i64,
    /// What one of them has cost on the disk, on average.
    bytes_a_match: i64,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Booking {
    rated: bool,
    matches: u32,
    first_id: i64,
    first_name: String,
    first_version: u32,
    second_id: i64,
    second_name: String,
    second_version: u32,
}

pub fn describe(site: &Site, _: Visitor, at: InContest, (): ()) -> Result<Json<Queue>> {
    let paused = site.is_short_of_space();
    site.store.read(|db| {
        let season = Contest::get(db, &at.contest)?.season;
        let booked = "
            SELECT challenger IS NULL AS rated, legs AS matches, a.id AS first_id, a.name AS first_name,
                   a.number AS first_version, b.id AS second_id, b.name AS second_name, b.number AS second_version
            FROM bouts JOIN named_versions a ON a.id = first JOIN named_versions b ON b.id = second
            WHERE season = ? AND failure IS NULL ORDER BY bouts.id LIMIT 200";
        let totals = db.one("SELECT matches, replay_bytes FROM totals WHERE season = ?", [season])?;
        let (matches, bytes): (i64, i64) = totals.unwrap_or_default();
        Ok(Json(Queue {
            paused,
            unsettled: site.boards.get(&at.contest).map_or(0, |board| board.unsettled),
            booked: db.all(booked, [season])?,
            matches,
            bytes_a_match: bytes.checked_div(matches).map_or(0, |replay| replay + ROW_BYTES),
        }))
    })
}

#[derive(Deserialize, JsonSchema)]
pub struct Challenge {
    /// The id of a house bot, of a team's entry, or of one of your own versions.
    opponent: i64,
    /// The number of your version. By default your entry.
    version: Option<u32>,
    /// Counts from 0 among the contest's maps. By default any.
    map: Option<u32>,
}

#[derive(Serialize, JsonSchema)]
pub struct Booked {
    /// The ids that they will have once all of them are played.
    matches: Vec<i64>,
}

pub fn challenge(
    site: &Site,
    member: Member,
    at: InContest,
    Json(asked): Json<Challenge>,
) -> Result<Json<Booked>> {
    if site.is_short_of_space() {
        return Err(Refusal::disk_full());
    }
    site.change(|db| {
        let contest = Contest::get(db, &at.contest)?;
        contest.check_open(db, member.team)?;
        let ours = match (asked.version, Version::entry(db, &contest.id, member.team)?) {
            (Some(number), _) => Version::numbered(db, &contest.id, member.team, number)?,
            (None, Some(entry)) => Version::get(db, entry)?,
            (None, None) => return Err(Refusal::conflict("submit a bot first")),
        };
        let theirs = Version::get(db, asked.opponent)?;
        let is_on_offer = match theirs.team {
            Some(team) if team != member.team => {
                Version::entries(db, &contest.id, i64::MAX)?.contains(&theirs)
            }
            _ => theirs.contest == contest.id,
        };
        let open =
            db.number("SELECT count(*) FROM bouts WHERE challenger = ? AND failure IS NULL", [member.team])?;
        let maps = contest.rulebook.configs.len() as u32;
        let map = asked.map.unwrap_or((random_bits() % u128::from(maps)) as u32);
        let obstacles = [
            (!is_on_offer, "that version is not an entry in this contest"),
            (theirs.id == ours.id, "a version cannot challenge itself"),
            (map >= maps, "there is no such map"),
            (open >= MOST_OPEN_CHALLENGES, "your team has 3 challenges waiting already"),
        ];
        if let Some((_, obstacle)) = obstacles.iter().find(|(is_there, _)| *is_there) {
            return Err(Refusal::conflict(obstacle));
        }
        db.run("DELETE FROM bouts WHERE challenger = ? AND failure IS NOT NULL", [member.team])?;
        let legs = if ours.is_elsewhere() || theirs.is_elsewhere() { 1 } else { 2 };
        let (first, second, seed, challenger) = (ours.id, theirs.id, Seed(random_bits()), Some(member.team));
        let mut bout = Bout { id: 0, season: contest.season, first, second, map, seed, legs, challenger };
        bout.book(db)?;
        db.revise()?;
        Ok(Json(Booked { matches: bout.match_ids().collect() }))
    })
}
