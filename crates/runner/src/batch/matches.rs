//! A batch of one game's matches.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock};

use botyard_core::protocol::read_fields;
use botyard_core::{Encode, Kit, Notebook, Seat, SeatSet, Seed, SetupError};
use serde::de::DeserializeOwned;

use super::episode::{Episode, Terms};
use super::order::Order;
use super::team::Team;
use super::{Actions, Batch, Codes, Feedback, Plan, Position, Restart, StepError};
use crate::player::finite;
use crate::referee::seating;
use crate::{PlayError, did_you_mean, random_bits};

/// About as many as a core's own cache holds.
const MATCHES_IN_CACHE: usize = 256;

pub struct Matches<G: Encode> {
    terms: Arc<Terms<G>>,
    seats: Vec<Seat>,
    /// Empty until the first restart, and after a failure.
    episodes: Vec<Episode<G>>,
    count: usize,
    team: Team,
}

pub fn new<G: Encode>(kit: Arc<Kit<G>>, config: G::Config, plan: Plan) -> Result<Box<dyn Batch>, SetupError> {
    let Plan { matches, entrants, options, seats, setup, weights, frame_skip, threads } = plan;
    let teams = seating::<G>(entrants.len(), options.team_size)?;
    let mut game = G::new(&config, &teams, Seed(0))?;
    if let Some(seat) = seats.iter().find(|&&seat| seat >= teams.len()) {
        return Err(SetupError(format!("`seat` must be 0 to {}, not {seat}", teams.len() - 1)));
    }
    assert!(!seats.is_empty() && SeatSet::from_iter(seats.iter().copied()).iter().count() == seats.len());

    let read_setup = |setup: serde_json::Value| {
        let (setup, mut report) = (read_strictly(&setup.to_string())?, Default::default());
        game.equip(seats[0], &setup, &mut report);
        report.corrections.pop().map_or(Ok(setup), |correction| Err(correction.cause))
    };
    let setup =
        setup.map(read_setup).transpose().map_err(|problem| SetupError(format!("`setup`: {problem}")))?;
    let mut weights = weigh::<G>(weights).map_err(SetupError)?;
    let win_weight = weights.pop().expect("the last part is the win");
    let (frame_skip, first_fault) = (frame_skip.get(), OnceLock::new());
    let terms = Terms { kit, config, entrants, options, setup, weights, win_weight, frame_skip, first_fault };
    let team = Team::new(threads);
    Ok(Box::new(Matches { terms: terms.into(), seats, episodes: Vec::new(), count: matches, team }))
}

fn weigh<G: Encode>(chosen: Vec<(String, f32)>) -> Result<Vec<f32>, String> {
    let parts = Codes::of::<G>().reward_parts;
    let (names, mut weights): (Vec<_>, Vec<_>) = parts.iter().map(|part| (part.name, part.weight)).unzip();
    for (name, weight) in chosen {
        let Some(index) = names.iter().position(|&known| known == name) else {
            let hint = did_you_mean(&name, names.iter().copied());
            return Err(format!("the reward has no part `{name}`{hint}; it has: {}", names.join(", ")));
        };
        if !weight.is_finite() {
            return Err(format!("the weight of `{name}` is {weight}"));
        }
        weights[index] = weight;
    }
    Ok(weights)
}

/// A field that would be a correction for a bot is an error for a caller, who can mend it.
fn read_strictly<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    let mut notebook = Notebook::default();
    let value = read_fields(json.as_bytes(), &[], &mut notebook)?;
    notebook.take_slips().pop().map_or(Ok(value), |slip| Err(slip.replace(" was ignored", "")))
}

impl<G: Encode> Matches<G> {
    pub(super) fn of_one(episode: Episode<G>, terms: Arc<Terms<G>>, seats: Vec<Seat>) -> Self {
        Self { terms, seats, episodes: vec![episode], count: 1, team: Team::new(NonZeroUsize::MIN) }
    }

    fn rows_to_act(&self) -> impl Iterator<Item = usize> {
        let each = self.seats.len();
        (0..self.count * each).filter(move |row| self.episodes[row / each].is_asked(row % each))
    }

    fn play<'a>(
        &mut self,
        order: impl Fn(usize) -> Order<'a, G> + Sync,
        mut feedback: Feedback,
    ) -> Result<(), PlayError> {
        // Whatever goes wrong, no match is left half stepped.
        let mut episodes = std::mem::take(&mut self.episodes);
        let (terms, seats, is_large) = (&self.terms, &self.seats[..], self.count > MATCHES_IN_CACHE);
        let play_share = |(first_row, episodes, mut feedback): (usize, &mut [Episode<G>], Feedback)| {
            feedback.rewards.fill(0.0);
            for index in 0..episodes.len() {
                let (episode, coming) = episodes[index..].split_first_mut().expect("it is in range");
                let (row, coming) = (index * seats.len(), if is_large { &*coming } else { &[] });
                coming.first().inspect(|next| next.prefetch_seats());
                if episode.has_ended() {
                    *episode = Episode::start(terms, seats, (episode.series.0, episode.series.1 + 1))?;
                } else {
                    let rewards = &mut feedback.rewards[row..][..seats.len()];
                    episode.step(|offset| order(first_row + row + offset), rewards)?;
                }
                coming.first().inspect(|next| next.prefetch_game());
                episode.report(&mut feedback, row);
            }
            Ok(())
        };
        if self.team.is_alone() {
            play_share((0, &mut episodes, feedback))?;
        } else {
            let size = self.team.share_of(self.count);
            let shares = VecDeque::from_iter(episodes.chunks_mut(size).enumerate().map(|(index, share)| {
                let part = feedback.split_off(share.len() * seats.len(), G::FEATURES);
                (index * size * seats.len(), share, part)
            }));
            let failure = |cause| PlayError::Host { bot: "the batch's threads".into(), cause };
            self.team.work(shares, play_share).map_err(failure).and_then(|outcome| outcome)?;
        }
        self.episodes = episodes;
        Ok(())
    }
}

impl<G: Encode> Batch for Matches<G> {
    fn restart(&mut self, restarts: &[Restart]) -> Result<(), PlayError> {
        assert_eq!(restarts.len(), self.count);
        let mut earlier = std::mem::take(&mut self.episodes).into_iter();
        let start = |&restart: &Restart| {
            let series = match (restart, earlier.next()) {
                (Restart::Keep, Some(episode)) => return Ok(episode),
                (Restart::At(seed, place), _) => (seed, place),
                (_, Some(episode)) => (episode.series.0, episode.series.1 + 1),
                (_, None) => (Seed(random_bits()), 0),
            };
            Episode::start(&self.terms, &self.seats, series)
        };
        self.episodes = restarts.iter().map(start).collect::<Result<_, _>>()?;
        Ok(())
    }

    fn observe(&self, mut feedback: Feedback) -> Result<(), StepError> {
        self.episodes.first().ok_or(StepError::NoMatch)?;
        feedback.rewards.fill(0.0);
        for (index, episode) in self.episodes.iter().enumerate() {
            episode.report(&mut feedback, index * self.seats.len());
        }
        Ok(())
    }

    fn step(&mut self, actions: Actions, feedback: Feedback) -> Result<(), StepError> {
        self.episodes.first().ok_or(StepError::NoMatch)?;
        let refuse = |row| move |problem| StepError::Action { row, problem };
        match actions {
            Actions::Numbers(numbers) => {
                if !numbers.are_sound::<G>(self.count * self.seats.len()) {
                    self.rows_to_act()
                        .try_for_each(|row| numbers.nth::<G>(row).check::<G>().map_err(refuse(row)))?;
                }
                self.play(|row| Order::Numbers(numbers.nth::<G>(row)), feedback)?;
            }
            Actions::Json(texts) => {
                let mut actions = vec![None; texts.len()];
                for row in self.rows_to_act() {
                    let action = read_strictly(&texts[row]).map_err(refuse(row))?;
                    actions[row] =
                        Some(finite::<G>(action).map_err(|fault| fault.detail).map_err(refuse(row))?);
                }
                self.play(
                    |row| Order::Action(actions[row].as_ref().expect("only a row that was to act is asked")),
                    feedback,
                )?;
            }
        }
        Ok(())
    }

    fn abandon(&mut self) {
        self.episodes.clear();
    }

    fn get(&self, index: usize) -> Option<&dyn Position> {
        self.episodes.get(index).map(|episode| episode as _)
    }

    fn first_fault(&self) -> Option<&str> {
        self.terms.first_fault.get().map(String::as_str)
    }
}

impl<'a> Feedback<'a> {
    fn split_off(&mut self, rows: usize, features: usize) -> Self {
        fn take<'a, T>(buffer: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            buffer.split_off_mut(..count).expect("a buffer has room for every row")
        }
        Self {
            features: take(&mut self.features, rows * features),
            rewards: take(&mut self.rewards, rows),
            to_act: take(&mut self.to_act, rows),
            terminated: take(&mut self.terminated, rows),
            truncated: take(&mut self.truncated, rows),
        }
    }
}
