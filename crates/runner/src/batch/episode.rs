//! One match in which the caller plays some seats.

use std::sync::{Arc, OnceLock};

use botyard_core::cache::prefetch;
use botyard_core::scene::Scene;
use botyard_core::{Encode, Input, Kit, Seat, SeatSet, Seed};

use super::matches::Matches;
use super::{Batch, Feedback, Position};
use crate::play::Match;
use crate::{Ending, Entrant, MatchResult, Options, PlayError, Played};

const MOST_REWARD_PARTS: usize = 8;

/// What every match of a batch shares.
pub struct Terms<G: Encode> {
    pub kit: Arc<Kit<G>>,
    pub config: G::Config,
    pub entrants: Vec<Entrant>,
    pub options: Options,
    pub setup: Option<G::Setup>,
    pub weights: Vec<f32>,
    pub win_weight: f32,
    pub frame_skip: u32,
    pub first_fault: OnceLock<String>,
}

pub struct Episode<G: Encode> {
    live: Match<G>,
    views: Vec<View<G>>,
    /// Which of each view's observations is the newer. Swapping them would copy both.
    newer: bool,
    driven: SeatSet,
    asked: SeatSet,
    played: Option<Box<Played>>,
    terms: Arc<Terms<G>>,
    /// The seed of the series' first match, and how many have followed it.
    pub series: (Seed, u64),
}

struct View<G: Encode> {
    seat: Seat,
    obs: [G::Obs; 2],
}

impl<G: Encode> Episode<G> {
    pub fn start(terms: &Arc<Terms<G>>, seats: &[Seat], series: (Seed, u64)) -> Result<Self, PlayError> {
        let Terms { kit, config, entrants, options, setup, .. } = &**terms;
        let seed = if series.1 == 0 { series.0 } else { series.0.nth(series.1) };
        let driven = SeatSet::from_iter(seats.iter().copied());
        let (mut live, starts) =
            Match::launch(kit, config, &Vec::from_iter(entrants), seed, *options, driven)?;
        live.repeatable = false;
        for start in &starts {
            let answer = if driven.contains(start.seat) { Ok(setup.clone()) } else { live.greet(start)? };
            live.equip(start.seat, answer);
        }
        live.begin();
        while !live.is_over() && live.referee.game.to_act().within(driven).is_empty() {
            live.step()?;
        }
        let episode = Self::of(live, terms.clone(), seats.iter().copied(), series);
        episode.note_faults();
        Ok(episode)
    }

    fn of(
        live: Match<G>,
        terms: Arc<Terms<G>>,
        seats: impl Iterator<Item = Seat>,
        series: (Seed, u64),
    ) -> Self {
        let mut views = Vec::from_iter(seats.map(|seat| View { seat, obs: Default::default() }));
        views
            .iter_mut()
            .for_each(|view: &mut View<G>| live.referee.game.observe(view.seat, &mut view.obs[0]));
        let driven = views.iter().map(|view| view.seat).collect();
        let mut episode =
            Self { live, views, newer: false, driven, asked: SeatSet::NONE, played: None, terms, series };
        episode.asked = episode.who_is_asked().unwrap_or_default();
        episode
    }

    #[inline]
    pub fn prefetch_game(&self) {
        self.live.referee.prefetch();
    }

    #[inline]
    pub fn prefetch_seats(&self) {
        prefetch(&self.live.places[..]);
        prefetch(&self.live.inputs[..]);
        prefetch(&self.views[..]);
    }

    pub fn has_ended(&self) -> bool {
        self.played.is_some()
    }

    pub fn is_asked(&self, row: usize) -> bool {
        self.asked.contains(self.views[row].seat)
    }

    /// `None` once the match is over.
    #[inline]
    fn who_is_asked(&self) -> Option<SeatSet> {
        (!self.live.is_over()).then(|| self.live.referee.game.to_act().within(self.driven))
    }

    /// Adds to each row's reward. An action is repeated only until a seat that gave none is to act.
    #[inline]
    pub fn step(
        &mut self,
        action: impl Fn(usize, &G::Obs) -> G::Action,
        rewards: &mut [f32],
    ) -> Result<(), PlayError> {
        let acting = self.asked;
        let mut frames_left =
            if acting.is_empty() { return self.end(rewards) } else { self.terms.frame_skip };
        while frames_left > 0 && self.asked.without(acting).is_empty() {
            for (row, View { seat, obs }) in self.views.iter().enumerate() {
                if self.asked.contains(*seat) {
                    let action = action(row, &obs[usize::from(self.newer)]);
                    self.live.inputs[*seat] = Input::Act { action, work: 0 };
                }
            }
            self.live.step()?;
            let mut asked = self.who_is_asked();
            if asked == Some(SeatSet::NONE) {
                asked = self.wait(rewards)?;
            }
            self.look(rewards);
            let Some(asked) = asked else { return self.end(rewards) };
            (self.asked, frames_left) = (asked, frames_left - 1);
        }
        Ok(())
    }

    #[inline(never)]
    fn wait(&mut self, rewards: &mut [f32]) -> Result<Option<SeatSet>, PlayError> {
        // What a seat earned in its last step may not show later.
        if self.asked.iter().any(|seat| self.live.referee.game.is_out(seat)) {
            self.look(rewards);
        }
        while self.who_is_asked() == Some(SeatSet::NONE) {
            self.live.step()?;
        }
        Ok(self.who_is_asked())
    }

    #[inline(always)]
    fn look(&mut self, rewards: &mut [f32]) {
        const { assert!(G::REWARD_PARTS.len() <= MOST_REWARD_PARTS) };
        self.newer = !self.newer;
        let (newer, older) = (usize::from(self.newer), usize::from(!self.newer));
        let weights = &self.terms.weights[..G::REWARD_PARTS.len()];
        for (View { seat, obs }, reward) in self.views.iter_mut().zip(rewards) {
            self.live.referee.game.observe(*seat, &mut obs[newer]);
            let parts = &mut [0.0; MOST_REWARD_PARTS][..weights.len()];
            G::reward(&obs[older], &obs[newer], parts);
            *reward += parts.iter().zip(weights).map(|(part, weight)| part * weight).sum::<f32>();
        }
    }

    #[cold]
    fn end(&mut self, rewards: &mut [f32]) -> Result<(), PlayError> {
        let played = self.live.finish();
        let bots = &played.result.bots;
        for (view, reward) in self.views.iter().zip(rewards) {
            let rank = bots[self.live.referee.teams[view.seat]].rank;
            let lead: i32 = bots.iter().map(|other| other.rank.cmp(&rank) as i32).sum();
            *reward += self.terms.win_weight * lead as f32 / (bots.len() - 1).max(1) as f32;
        }
        (self.asked, self.played) = (SeatSet::NONE, Some(played.into()));
        self.note_faults();
        Ok(())
    }

    fn note_faults(&self) {
        let mut bots = self.live.referee.bots.iter();
        if let Some((name, fault)) = bots.find_map(|bot| Some((&bot.name, bot.first_fault.as_ref()?))) {
            self.terms.first_fault.get_or_init(|| format!("{name}: fault at step {}: {fault}", fault.step));
        }
    }

    /// Writes all but the rewards, from row `first` on.
    #[inline]
    pub fn report(&self, feedback: &mut Feedback, first: usize) {
        for (row, View { seat, obs }) in (first..).zip(&self.views) {
            let features = &mut feedback.features[row * G::FEATURES..][..G::FEATURES];
            G::features(&obs[usize::from(self.newer)], features);
            feedback.to_act[row] = self.asked.contains(*seat);
            let is_cut_short = |played: &Played| {
                played.result.ended == Ending::Limit && !self.live.referee.game.is_out(*seat)
            };
            let truncated = self.played.as_deref().map(is_cut_short);
            (feedback.terminated[row], feedback.truncated[row]) =
                (truncated == Some(false), truncated == Some(true));
        }
    }
}

impl<G: Encode> Position for Episode<G> {
    fn result(&self) -> MatchResult {
        self.played.as_ref().map_or_else(|| self.live.result(), |played| played.result.clone())
    }

    fn played(&self) -> Option<&Played> {
        self.played.as_deref()
    }

    fn seats(&self) -> usize {
        self.live.places.len()
    }

    fn brief(&self, seat: Seat) -> String {
        serde_json::to_string(&self.live.referee.game.brief(seat)).expect("a brief is plain data")
    }

    fn observation(&self, seat: Seat) -> String {
        let mut obs = G::Obs::default();
        self.live.referee.game.observe(seat, &mut obs);
        serde_json::to_string(&obs).expect("an observation is plain data")
    }

    fn scene(&self) -> Scene {
        let game = &self.live.referee.game;
        let mut scene = Scene::drawn_by(|scene| game.backdrop(scene));
        scene.items.extend(Scene::of(game).items);
        scene
    }

    fn fork(&self) -> Box<dyn Batch> {
        let seats = 0..self.seats();
        let mut copy = Self::of(self.live.without_bots(), self.terms.clone(), seats.clone(), self.series);
        copy.played =
            self.played().map(|played| Played { result: played.result.clone(), replay: None }.into());
        Box::new(Matches::of_one(copy, self.terms.clone(), seats.collect()))
    }
}
