//! Bookings and results in the database.

use botyard_core::Seed;
use botyard_jobs::Outcome as Played;
use botyard_league::rating::{Rating, Tally};
use rusqlite::Connection;
use serde::Deserialize;

use crate::Result;
use crate::clock::now;
use crate::matches::Outcome;
use crate::store::{Sql, to_json};

#[derive(Clone, Debug, Deserialize)]
pub struct Bout {
    /// 0 until it is booked.
    pub id: i64,
    pub season: i64,
    pub first: i64,
    pub second: i64,
    pub map: u32,
    pub seed: Seed,
    /// With 2, the bots change seats and play the seed again.
    pub legs: u32,
    pub challenger: Option<i64>,
}

/// What one version did against another.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct Score {
    pub version: i64,
    pub opponent: i64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub faulty: u64,
    mm: f64,
    ms: f64,
    ss: f64,
}

impl Score {
    pub fn tally(&self) -> Tally {
        let games = (self.wins + self.draws + self.losses) as f64;
        Tally {
            games,
            score: self.wins as f64 + self.draws as f64 / 2.0,
            squares: [self.mm, self.ms, self.ss],
        }
    }
}

impl Bout {
    pub fn book(&mut self, db: &Connection) -> Result<()> {
        let sql = "INSERT INTO bouts (season, first, second, map, seed, legs, challenger) VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id";
        let seed = self.seed.to_string();
        self.id = db.number(
            sql,
            (self.season, self.first, self.second, self.map, seed, self.legs, self.challenger),
        )?;
        Ok(())
    }

    pub fn match_ids(&self) -> std::ops::Range<i64> {
        2 * self.id..2 * self.id + i64::from(self.legs)
    }

    /// The versions of a leg, in the order of their seats.
    pub fn seating(&self, leg: u32) -> [i64; 2] {
        if leg == 0 { [self.first, self.second] } else { [self.second, self.first] }
    }

    /// Gives what it adds to the ratings, from each side. That is nothing for a challenge, or if the booking is gone.
    pub fn store(&self, db: &Connection, legs: &[Played]) -> Result<Option<[Score; 2]>> {
        if db.run("DELETE FROM bouts WHERE id = ?", [self.id])? == 0 {
            return Ok(None);
        }
        let (season, rated, map) = (self.season, self.challenger.is_none(), self.map);
        let mut scores = [0, 1].map(|leg| self.seating(leg)).map(|[version, opponent]| Score {
            version,
            opponent,
            ..Score::default()
        });
        for ((leg, id), Played { result, replay, .. }) in (0..).zip(self.match_ids()).zip(legs) {
            let [first, second] = self.seating(leg);
            let public = to_json(&result.clone().without_details());
            db.run(
                "INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (id, season, rated, first, second, map, now(), public),
            )?;
            db.run("INSERT INTO replays VALUES (?, ?)", (id, replay))?;
            for side in 0..2 {
                let (outcome, faulty) = (Outcome::of(result, side), result.bots[side].faults.total() > 0);
                let score = &mut scores[(side + leg as usize) % 2];
                *[&mut score.wins, &mut score.draws, &mut score.losses][outcome as usize] += 1;
                score.faulty += u64::from(faulty);
                let row = (season, score.version, id, rated, score.opponent, outcome.as_str(), faulty, map);
                db.run("INSERT INTO sides VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)?;
            }
        }
        let bytes = legs.iter().map(|leg| leg.replay.len() as i64).sum::<i64>();
        let totals =
            "UPDATE totals SET matches = matches + ?, replay_bytes = replay_bytes + ? WHERE season = ?";
        db.run(totals, (self.legs, bytes, season))?;
        if !rated {
            return Ok(None);
        }
        for score in &mut scores {
            let Tally { games, score: points, .. } = score.tally();
            [score.mm, score.ms, score.ss] = Tally::of_sample(games, points).squares;
            let Score { version, opponent, mm, ms, ss, .. } = *score;
            let [wins, draws, losses, faulty] =
                [score.wins, score.draws, score.losses, score.faulty].map(|count| count as i64);
            db.run(
                "INSERT INTO tallies VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) ON CONFLICT DO UPDATE SET
                 wins = wins + ?4, draws = draws + ?5, losses = losses + ?6, faulty = faulty + ?7,
                 mm = mm + ?8, ms = ms + ?9, ss = ss + ?10",
                (season, version, opponent, wins, draws, losses, faulty, mm, ms, ss),
            )?;
        }
        Ok(Some(scores))
    }

    /// The challenger is told why. A rated bout is just dropped, since another will be booked.
    pub fn give_up(&self, db: &Connection, cause: &str) -> Result<()> {
        match self.challenger {
            Some(_) => db.run("UPDATE bouts SET failure = ? WHERE id = ?", (cause, self.id)),
            None => db.run("DELETE FROM bouts WHERE id = ?", [self.id]),
        }
        .map(drop)
    }
}

/// A point of a version's rating over time.
pub struct Note {
    pub season: i64,
    pub version: i64,
    pub matches: u64,
    pub rating: Rating,
}

impl Note {
    pub fn store(&self, db: &Connection) -> Result<()> {
        let Rating { rating, rating_interval: [low, high], .. } = self.rating;
        let row = (self.season, self.version, self.matches as i64, now(), rating, low, high);
        db.run("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?)", row).map(drop)
    }
}
