//! The score sheet of a tournament.

use std::cmp::Reverse;

use botyard_core::{Digest, Seed};
use botyard_runner::{FaultCounts, MatchResult};
use serde::Serialize;

use crate::rating::{Evidence, Rating, rate};
use crate::{Fixture, Meeting};

#[derive(Clone, Debug, Serialize)]
pub struct TournamentResult {
    pub seed: Seed,
    pub matches: u64,
    pub steps: u64,
    pub draws: u64,
    /// Wins by the side from which a bot played.
    pub seat_wins: Vec<u64>,
    /// Covers every match, in the order of the schedule.
    pub digest: String,
    pub repeatable: bool,
    /// The best first.
    pub standings: Vec<Standing>,
    /// Each round's meetings, where one round decides the next.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rounds: Vec<Vec<Meeting>>,
    #[serde(skip)]
    pub evidence: Evidence,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Standing {
    pub name: String,
    /// Its place in the list of bots, as they were named.
    #[serde(skip)]
    pub entrant: usize,
    #[serde(flatten)]
    pub conduct: Conduct,
    #[serde(flatten)]
    pub rating: Rating,
    pub by_map: Vec<Record>,
    pub by_seat: Vec<Record>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Record {
    /// Matches in which it alone came first.
    pub wins: u64,
    /// Matches in which it shared first place.
    pub draws: u64,
    pub losses: u64,
}

/// How one bot fared, and what it did wrong.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Conduct {
    #[serde(flatten)]
    pub record: Record,
    pub corrections: u64,
    pub faults: FaultCounts,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_fault: Option<Incident>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_correction: Option<Incident>,
}

/// Enough to play the match again with `fight`.
#[derive(Clone, Debug, Serialize)]
pub struct Incident {
    pub seed: Seed,
    pub bots: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map: Option<String>,
    pub step: u32,
    pub cause: String,
}

impl std::fmt::Display for Incident {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { seed, bots, map, step, cause } = self;
        let map = map.as_ref().map_or(String::new(), |map| format!(" --map {map}"));
        write!(formatter, "at step {step} of {} with --seed {seed}{map}: {cause}", bots.join(" against "))
    }
}

impl Record {
    pub fn matches(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The share of points taken, where a draw is half a win.
    pub fn score(&self) -> f64 {
        (2 * self.wins + self.draws) as f64 / (2 * self.matches()).max(1) as f64
    }

    fn add(&mut self, played: &MatchResult, seat: usize) {
        *match (played.bots[seat].rank, played.winner()) {
            (Some(1), Some(_)) => &mut self.wins,
            (Some(1), None) => &mut self.draws,
            _ => &mut self.losses,
        } += 1;
    }
}

impl Conduct {
    pub fn score(&self) -> f64 {
        self.record.score()
    }

    pub(crate) fn add(&mut self, played: &MatchResult, seat: usize, map: &Option<String>) {
        let bot = &played.bots[seat];
        self.record.add(played, seat);
        self.corrections += bot.corrections;
        bot.faults.iter().for_each(|(kind, count)| self.faults.add(kind, count));
        let incident = |step, cause| {
            let bots = played.bots.iter().map(|bot| bot.name.clone()).collect();
            Incident { seed: played.seed, bots, map: map.clone(), step, cause }
        };
        if let Some(first) = &bot.first_fault {
            self.first_fault.get_or_insert_with(|| incident(first.step, first.to_string()));
        }
        if let Some(first) = &bot.first_correction {
            self.first_correction.get_or_insert_with(|| incident(first.step, first.cause.clone()));
        }
    }
}

pub struct Table<'a> {
    result: TournamentResult,
    maps: &'a [Option<String>],
    digest: Digest,
    /// The seed in hand, its bots as they first sat, and a row of their ranks for each match.
    sample: (Seed, Vec<usize>, Vec<u32>),
}

impl<'a> Table<'a> {
    pub fn new(names: &[String], maps: &'a [Option<String>], seed: Seed) -> Self {
        let by_map = vec![Record::default(); maps.len()];
        let standing = |(entrant, name): (_, &String)| Standing {
            name: name.clone(),
            entrant,
            by_map: by_map.clone(),
            ..Standing::default()
        };
        let result = TournamentResult {
            seed,
            matches: 0,
            steps: 0,
            draws: 0,
            seat_wins: Vec::new(),
            digest: String::new(),
            repeatable: true,
            standings: names.iter().enumerate().map(standing).collect(),
            rounds: Vec::new(),
            evidence: Evidence::new(names.len()),
        };
        Self { result, maps, digest: Digest::default(), sample: (seed, Vec::new(), Vec::new()) }
    }

    pub fn add(&mut self, fixture: &Fixture, played: &MatchResult) {
        self.digest.int(played.digest);
        self.digest.seal();
        self.add_to_sample(fixture, played);
        let (result, seats) = (&mut self.result, played.bots.len());
        result.matches += 1;
        result.steps += u64::from(played.steps);
        result.repeatable &= played.repeatable;
        result.seat_wins.resize(seats, 0);
        match played.winner() {
            Some(side) => result.seat_wins[side] += 1,
            None => result.draws += 1,
        }
        for (seat, &entrant) in fixture.entrants.iter().enumerate() {
            let standing = &mut result.standings[entrant];
            standing.conduct.add(played, seat, &self.maps[fixture.map]);
            standing.by_map[fixture.map].add(played, seat);
            standing.by_seat.resize(seats, Record::default());
            standing.by_seat[seat].add(played, seat);
        }
    }

    fn add_to_sample(&mut self, fixture: &Fixture, played: &MatchResult) {
        if self.sample.0 != fixture.seed || self.sample.2.is_empty() {
            self.close_sample();
            self.sample.0 = fixture.seed;
            self.sample.1.clone_from(&fixture.entrants);
        }
        let (_, bots, ranks) = &mut self.sample;
        let seat_of =
            |bot| fixture.entrants.iter().position(|seated| seated == bot).expect("a seed has one line-up");
        ranks.extend(bots.iter().map(|bot| played.bots[seat_of(bot)].rank.unwrap_or(u32::MAX)));
    }

    fn close_sample(&mut self) {
        let (_, bots, ranks) = &mut self.sample;
        if !ranks.is_empty() {
            self.result.evidence.add_sample(bots, ranks);
            ranks.clear();
        }
    }

    /// Bots are listed by `stage`, such as the round of a knockout that they reached, and then by rating.
    pub fn finish(mut self, rounds: Vec<Vec<Meeting>>, stage: impl Fn(usize) -> usize) -> TournamentResult {
        self.close_sample();
        let mut result =
            TournamentResult { digest: format!("{:016x}", self.digest.seal()), rounds, ..self.result };
        let everyone = Vec::from_iter(0..result.standings.len());
        for (standing, rating) in
            result.standings.iter_mut().zip(rate(&result.evidence, &everyone, &everyone))
        {
            standing.rating = rating;
        }
        result.standings.sort_by_key(|standing| Reverse((stage(standing.entrant), standing.rating.rating)));
        result
    }
}
