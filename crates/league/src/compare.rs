//! Is the new bot better than the old?

use std::ops::ControlFlow;

use botyard_core::Seed;
use botyard_runner::MatchResult;
use serde::Serialize;

use crate::rating::{ELO, log_odds};
use crate::sequential::Histogram;
use crate::standings::Conduct;
use crate::{Court, Fixture, LeagueError, Seeding, Verdict};

const NEW: usize = 0;
const OLD: usize = 1;
const WORST_LOSSES: usize = 3;
/// No interval reaches further, in Elo. It is a score of 99.9%.
const FURTHEST: f64 = 1200.0;

/// Entrant 0 is the new bot, 1 the old, and any others are the gauntlet.
#[derive(Clone, Copy, Debug)]
pub struct Comparison<'a> {
    pub seeding: Seeding<'a>,
    pub gauntlet: usize,
    /// In Elo. A smaller difference may be called `same`.
    pub margin: f64,
    pub max_games: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Compared {
    pub verdict: Verdict,
    pub games: u64,
    /// What the new bot has over the old.
    pub elo: f64,
    pub elo_interval: [f64; 2],
    pub margin: f64,
    pub seed: Seed,
    pub new: Side,
    pub old: Side,
    /// How many samples gave the new bot each score, from the worst to the best.
    pub samples: Vec<u64>,
    pub worst_losses: Vec<Loss>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Side {
    pub name: String,
    #[serde(flatten)]
    pub conduct: Conduct,
}

#[derive(Clone, Debug, Serialize)]
pub struct Loss {
    pub seed: Seed,
    #[serde(skip)]
    pub fixture: Fixture,
    /// Least first: the sample's score, the new bot's lead in the game's points, and how long it lasted.
    #[serde(skip)]
    consolation: (usize, i64, u32),
    /// Left for the caller, who knows how the bots were named.
    pub command: String,
}

impl Comparison<'_> {
    pub fn play(self, court: &mut dyn Court) -> Result<Compared, LeagueError> {
        let size = self.games_in_a_sample();
        let histogram = Histogram(vec![0; 2 * size as usize + 1]);
        let mut score = Score {
            plan: self,
            histogram,
            sample: Vec::new(),
            sides: Default::default(),
            losses: Vec::new(),
        };
        let mut verdict = Verdict::Undecided;
        court.run(self.max_games / size * size, &|index| self.fixture(index), &mut |fixture, result| {
            score.sample.push((fixture, result));
            if score.sample.len() as u64 == size {
                verdict = score.close_sample();
            }
            Ok(if verdict == Verdict::Undecided { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        })?;
        Ok(score.finish(verdict))
    }

    /// One seed from both seats, and against a gauntlet for each of the two bots.
    pub fn games_in_a_sample(self) -> u64 {
        if self.gauntlet == 0 { 2 } else { 4 }
    }

    fn fixture(self, index: u64) -> Fixture {
        let (sample, game) = (index / self.games_in_a_sample(), index % self.games_in_a_sample());
        let turn = game as usize % 2;
        match self.gauntlet as u64 {
            0 => self.seeding.fixture(sample, sample, &[NEW, OLD], turn),
            size => self.seeding.fixture(
                sample,
                sample / size,
                &[game as usize / 2, 2 + (sample % size) as usize],
                turn,
            ),
        }
    }
}

struct Score<'a> {
    plan: Comparison<'a>,
    histogram: Histogram,
    sample: Vec<(Fixture, MatchResult)>,
    sides: [Side; 2],
    losses: Vec<Loss>,
}

impl Score<'_> {
    fn close_sample(&mut self) -> Verdict {
        let sample = std::mem::take(&mut self.sample);
        let mut half_points = 0;
        for (fixture, result) in &sample {
            for (seat, &entrant) in
                fixture.entrants.iter().enumerate().filter(|&(_, &entrant)| entrant <= OLD)
            {
                self.sides[entrant].name.clone_from(&result.bots[seat].name);
                self.sides[entrant].conduct.add(result, seat, &self.plan.seeding.maps[fixture.map]);
            }
            // Against a gauntlet, what the old bot drops counts for the new one.
            let seat = seat_of(NEW, fixture)
                .or(seat_of(OLD, fixture).map(|seat| 1 - seat))
                .expect("one of them plays");
            half_points += result.winner().map_or(1, |winner| 2 * usize::from(winner == seat));
        }
        self.histogram.0[half_points] += 1;
        sample.into_iter().for_each(|(fixture, result)| self.note_if_lost(fixture, &result, half_points));
        self.histogram.verdict(self.margin_in_score())
    }

    fn note_if_lost(&mut self, fixture: Fixture, result: &MatchResult, half_points: usize) {
        let Some(seat) = seat_of(NEW, &fixture).filter(|&seat| result.winner() == Some(1 - seat)) else {
            return;
        };
        let lead =
            result.bots[seat].score.unwrap_or(0).saturating_sub(result.bots[1 - seat].score.unwrap_or(0));
        let consolation = (half_points, lead, result.steps);
        self.losses.push(Loss { seed: fixture.seed, fixture, consolation, command: String::new() });
        self.losses.sort_by_key(|loss| loss.consolation);
        self.losses.dedup_by_key(|loss| loss.seed);
        self.losses.truncate(WORST_LOSSES);
    }

    /// The two bots' average score against the gauntlet. Near 0 or 1 every Elo point is worth next to nothing, so
    /// it is kept away from there.
    fn level(&self) -> f64 {
        ((self.sides[NEW].conduct.score() + self.sides[OLD].conduct.score()) / 2.0).clamp(0.05, 0.95)
    }

    fn elo(&self, mean: f64) -> f64 {
        let odds = |score: f64| log_odds(score.clamp(1e-9, 1.0 - 1e-9));
        let lead = match self.plan.gauntlet {
            0 => odds(mean),
            _ => odds(self.level() + (mean - 0.5)) - odds(self.level() - (mean - 0.5)),
        };
        (lead * ELO).clamp(-FURTHEST, FURTHEST)
    }

    fn margin_in_score(&self) -> f64 {
        crate::rating::boundary(0.5, 1.0, |mean| self.elo(mean) < self.plan.margin) - 0.5
    }

    fn finish(self, verdict: Verdict) -> Compared {
        let games = self.histogram.samples() * self.plan.games_in_a_sample();
        let tenths = |mean| (self.elo(mean) * 10.0).round() / 10.0 + 0.0;
        // Half a game is held back from a perfect score, whose Elo would be infinite.
        let doubt = 0.5 / games.max(1) as f64;
        let (elo, elo_interval) =
            (tenths(self.histogram.mean().clamp(doubt, 1.0 - doubt)), self.histogram.interval().map(tenths));
        let ([new, old], Comparison { margin, seeding, .. }) = (self.sides, self.plan);
        let (samples, worst_losses) = (self.histogram.0, self.losses);
        Compared {
            verdict,
            games,
            elo,
            elo_interval,
            margin,
            seed: seeding.seed,
            new,
            old,
            samples,
            worst_losses,
        }
    }
}

fn seat_of(entrant: usize, fixture: &Fixture) -> Option<usize> {
    fixture.entrants.iter().position(|&seated| seated == entrant)
}
