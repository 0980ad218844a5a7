//! Tunes a bot's params by simultaneous perturbation (SPSA): nudge all of them at random, play the nudged bot
//! and its mirror image, and move toward whichever did better.

use std::ops::ControlFlow;
use std::str::FromStr;

use botyard_core::math::libm;
use botyard_core::{Params, is_param_name};
use serde::{Deserialize, Serialize};

use crate::{Court, Fixture, LeagueError, Seeding};

/// Nudges that are tried side by side before each move. It is fixed, so that the number of jobs changes nothing.
const NUDGES: u64 = 16;
/// The first nudge's size and the first move's gain, where a knob's whole range is 1.
const NUDGE: f64 = 0.2;
const GAIN: f64 = 0.06;
/// Spall's exponents for how they shrink.
const NUDGE_DECAY: f64 = 0.101;
const GAIN_DECAY: f64 = 0.602;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Knob {
    pub name: String,
    pub low: f64,
    pub high: f64,
}

impl FromStr for Knob {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (name, range) = text.split_once('=')?;
            let (low, high) = range.split_once("..")?;
            Some(Self {
                name: name.trim().into(),
                low: low.trim().parse().ok()?,
                high: high.trim().parse().ok()?,
            })
        };
        let knob = parse()
            .filter(|knob| is_param_name(&knob.name))
            .ok_or("expected NAME=LOW..HIGH, such as aim=0..1.5")?;
        let is_range = knob.low < knob.high && (knob.high - knob.low).is_finite();
        is_range.then_some(knob).ok_or("LOW and HIGH must be finite, and LOW the smaller")
    }
}

impl Knob {
    /// Rounded to a ten-thousandth of the range or finer, so that it is short to write.
    fn at(&self, position: f64) -> f64 {
        let decimals = (4.0 - libm::log10(self.high - self.low)).ceil().max(0.0) as usize;
        let value = self.low + (self.high - self.low) * position;
        format!("{value:.decimals$}").parse().unwrap_or(value).clamp(self.low, self.high)
    }
}

/// Entrant 0 is the bot. It plays itself, or the `gauntlet` of entrants from 2 on, as in a comparison.
#[derive(Clone, Copy, Debug)]
pub struct Tuning<'a> {
    pub knobs: &'a [Knob],
    pub seeding: Seeding<'a>,
    pub gauntlet: usize,
    pub games: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Tuned {
    pub params: Params,
    pub games: u64,
    /// Where the params stood at the start and after each move.
    pub path: Vec<Params>,
}

struct Trials {
    /// For each nudge, how much better it did than its opposite, from -1 to 1.
    leads: Vec<f64>,
    /// Whether any nudge played otherwise than its opposite.
    had_effect: bool,
}

impl Tuning<'_> {
    pub fn matches(self) -> u64 {
        (self.knobs.len() as u64 + self.moves()) * NUDGES * self.games_in_a_trial()
    }

    pub fn play(self, court: &mut dyn Court) -> Result<Tuned, LeagueError> {
        (0..self.knobs.len()).try_for_each(|knob| self.require_effect(court, knob))?;
        let mut path = vec![vec![0.5; self.knobs.len()]];
        let settling = self.moves() as f64 / 10.0 + 1.0;
        for number in 0..self.moves() {
            let mut position = path[path.len() - 1].clone();
            let size = NUDGE / libm::pow(number as f64 + 1.0, NUDGE_DECAY);
            let gain = GAIN * libm::pow(settling / (settling + number as f64), GAIN_DECAY);
            let mut rng = self.seeding.seed.stream("nudges", number);
            let mut nudge =
                || Vec::from_iter(self.knobs.iter().map(|_| if rng.chance(0.5) { size } else { -size }));
            let nudges = Vec::from_iter((0..NUDGES).map(|_| nudge()));
            let leads = self.try_out(court, number, &position, &nudges)?.leads;
            for (knob, position) in position.iter_mut().enumerate() {
                let slope = leads.iter().zip(&nudges).map(|(lead, nudge)| lead / nudge[knob]).sum::<f64>()
                    / NUDGES as f64;
                *position = (*position + gain * slope).clamp(0.0, 1.0);
            }
            path.push(position);
        }
        // Each move is noisy, and the average of the later ones much less so.
        let later = &path[path.len() / 2..];
        let average = (0..self.knobs.len())
            .map(|knob| later.iter().map(|position| position[knob]).sum::<f64>() / later.len() as f64);
        let params = self.params(average);
        Ok(Tuned {
            params,
            games: self.matches(),
            path: path.into_iter().map(|position| self.params(position)).collect(),
        })
    }

    /// Moves one knob alone, by up to its whole range. A misspelt one would otherwise be tuned to noise.
    fn require_effect(self, court: &mut dyn Court, knob: usize) -> Result<(), LeagueError> {
        let middle = vec![0.5; self.knobs.len()];
        let nudges = Vec::from_iter((1..=NUDGES).map(|trial| {
            let mut nudge = vec![0.0; self.knobs.len()];
            nudge[knob] = 0.5 * trial as f64 / NUDGES as f64;
            nudge
        }));
        if self.try_out(court, self.moves() + knob as u64, &middle, &nudges)?.had_effect {
            return Ok(());
        }
        let advice = "the bot must read it from `params` in its start message";
        Err(LeagueError::Refused(format!("changing `{}` changed no match; {advice}", self.knobs[knob].name)))
    }

    fn try_out(
        self,
        court: &mut dyn Court,
        number: u64,
        position: &[f64],
        nudges: &[Vec<f64>],
    ) -> Result<Trials, LeagueError> {
        let games = self.games_in_a_trial();
        let fixture = |index: u64| {
            let (trial, game) = (index / games, index % games);
            let nudged = |sign: f64| {
                self.params(
                    position
                        .iter()
                        .zip(&nudges[trial as usize])
                        .map(|(at, by)| (at + sign * by).clamp(0.0, 1.0)),
                )
            };
            let (seed, turn) = (number * NUDGES + trial, game as usize % 2);
            let (opponent, mut params) = match (self.gauntlet as u64, game) {
                (0, _) => (0, vec![nudged(1.0), nudged(-1.0)]),
                (size, game) => (
                    2 + (seed % size) as usize,
                    vec![nudged(if game < 2 { 1.0 } else { -1.0 }), Params::new()],
                ),
            };
            params.rotate_left(turn);
            Fixture {
                params,
                ..self.seeding.fixture(seed, seed / self.gauntlet.max(1) as u64, &[0, opponent], turn)
            }
        };
        let (mut leads, mut digests) = (vec![0.0; nudges.len()], Vec::new());
        court.run(NUDGES * games, &fixture, &mut |_, result| {
            let (trial, game) = (digests.len() / games as usize, digests.len() % games as usize);
            let won = result.winner().map_or(0.0, |winner| if winner == game % 2 { 1.0 } else { -1.0 });
            leads[trial] += if game < 2 { won } else { -won } / games as f64;
            digests.push(result.digest);
            Ok(ControlFlow::Continue(()))
        })?;
        let differs = |trial: &[u64]| trial[..trial.len() / 2] != trial[trial.len() / 2..];
        Ok(Trials { leads, had_effect: digests.chunks(games as usize).any(differs) })
    }

    fn games_in_a_trial(self) -> u64 {
        if self.gauntlet == 0 { 2 } else { 4 }
    }

    fn moves(self) -> u64 {
        self.games.div_ceil(NUDGES * self.games_in_a_trial())
    }

    fn params(self, positions: impl IntoIterator<Item = f64>) -> Params {
        self.knobs
            .iter()
            .zip(positions)
            .map(|(knob, position)| (knob.name.clone(), knob.at(position)))
            .collect()
    }
}
