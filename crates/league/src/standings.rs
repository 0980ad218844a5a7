use std::cmp::Reverse;

use botyard_core::{Digest, Seed};
use botyard_runner::{Entrant, FaultCounts, MatchResult};
use serde::Serialize;

use crate::Pairing;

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
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Standing {
    pub name: String,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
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
    pub step: u32,
    pub cause: String,
}

impl Standing {
    /// The share of points taken, where a draw is half a win.
    pub fn score(&self) -> f64 {
        self.half_points() as f64 / (2 * (self.wins + self.draws + self.losses)) as f64
    }

    fn half_points(&self) -> u64 {
        2 * self.wins + self.draws
    }
}

pub struct Table {
    result: TournamentResult,
    digest: Digest,
}

impl Table {
    pub fn new(entrants: &[Entrant], seed: Seed) -> Self {
        let result = TournamentResult {
            seed,
            matches: 0,
            steps: 0,
            draws: 0,
            seat_wins: Vec::new(),
            digest: String::new(),
            repeatable: entrants.iter().all(|entrant| entrant.traits().repeatable),
            standings: entrants
                .iter()
                .map(|entrant| Standing { name: entrant.name.clone(), ..Standing::default() })
                .collect(),
        };
        Self { result, digest: Digest::default() }
    }

    pub fn add(&mut self, pairing: &Pairing, played: &MatchResult) {
        self.digest.int(played.digest);
        self.digest.seal();
        let result = &mut self.result;
        result.matches += 1;
        result.steps += u64::from(played.steps);
        result.seat_wins.resize(result.seat_wins.len().max(played.bots.len()), 0);
        let winner = played.winner();
        match winner {
            Some(side) => result.seat_wins[side] += 1,
            None => result.draws += 1,
        }
        let incident = |step, cause| Incident {
            seed: played.seed,
            bots: played.bots.iter().map(|bot| bot.name.clone()).collect(),
            step,
            cause,
        };
        for (bot, &entrant) in played.bots.iter().zip(&pairing.entrants) {
            let standing = &mut result.standings[entrant];
            *match (bot.rank, winner) {
                (Some(1), Some(_)) => &mut standing.wins,
                (Some(1), None) => &mut standing.draws,
                _ => &mut standing.losses,
            } += 1;
            standing.corrections += bot.corrections;
            bot.faults.iter().for_each(|(kind, count)| standing.faults.add(kind, count));
            if let Some(first) = &bot.first_fault {
                standing.first_fault.get_or_insert_with(|| incident(first.step, first.to_string()));
            }
            if let Some(first) = &bot.first_correction {
                standing.first_correction.get_or_insert_with(|| incident(first.step, first.cause.clone()));
            }
        }
    }

    pub fn finish(mut self) -> TournamentResult {
        self.result.digest = format!("{:016x}", self.digest.seal());
        self.result.standings.sort_by_key(|standing| Reverse(standing.half_points()));
        self.result
    }
}
