//! One match in which the caller plays some seats.

use std::sync::{Arc, OnceLock};

use botyard_core::cache::prefetch;
use botyard_core::scene::Scene;
use botyard_core::{Encode, Input, Kit, Seat, SeatSet, Seed, SetupError};

use super::matches::Matches;
use super::order::{Order, Standing};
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
    /// The driven seats that are to act, and those of them that have no standing order.
    acting: SeatSet,
    asked: SeatSet,
    played: Option<Box<Played>>,
    terms: Arc<Terms<G>>,
    /// The seed of the series' first match, and how many have followed it.
    pub series: (Seed, u64),
}

struct View<G: Encode> {
    seat: Seat,
    obs: [G::Obs; 2],
    untold_reward: f32,
    standing: Standing<G>,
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
            // In a fight it would lose. A learner would train against it for hours.
            if let Err(fault) = &answer {
                let name = &entrants[live.referee.teams[start.seat]].name;
                return Err(SetupError(format!("{name} could not start: {}", fault.detail)).into());
            }
            live.equip(start.seat, answer);
        }
        live.begin();
        while !live.is_over() && live.referee.game.to_act().within(driven).is_empty() {
            live.step()?;
        }
        let episode = Self::of(live, terms.clone(), seats.iter().map(|&seat| (seat, Standing::NONE)), series);
        episode.note_faults();
        Ok(episode)
    }

    fn of(
        live: Match<G>,
        terms: Arc<Terms<G>>,
        seats: impl Iterator<Item = (Seat, Standing<G>)>,
        series: (Seed, u64),
    ) -> Self {
        let game = &live.referee.game;
        let views = Vec::from_iter(seats.map(|(seat, standing)| {
            let untold_reward = game.untold_reward(seat).map_or(0.0, |(_, total)| total);
            let mut view = View { seat, obs: Default::default(), untold_reward, standing };
            game.observe(seat, &mut view.obs[0]);
            view
        }));
        let (driven, [acting, asked]) = (views.iter().map(|view| view.seat).collect(), [SeatSet::NONE; 2]);
        let mut episode =
            Self { live, views, newer: false, driven, acting, asked, played: None, terms, series };
        episode.call_on(episode.who_acts().unwrap_or_default());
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
    fn who_acts(&self) -> Option<SeatSet> {
        (!self.live.is_over()).then(|| self.live.referee.game.to_act().within(self.driven))
    }

    #[inline]
    fn call_on(&mut self, acting: SeatSet) {
        (self.acting, self.asked) = (acting, acting);
        if self.terms.frame_skip > 1 {
            let ordered = self.views.iter().filter(|view| view.standing.is_in_force());
            self.asked = acting.without(ordered.map(|view| view.seat).collect());
        }
    }

    /// Plays until a seat needs a new order, and adds to each row's reward.
    #[inline]
    pub fn step<'a>(
        &mut self,
        order: impl Fn(usize) -> Order<'a, G>,
        rewards: &mut [f32],
    ) -> Result<(), PlayError> {
        if self.asked.is_empty() {
            return self.end(rewards);
        }
        loop {
            for (row, View { seat, obs, standing, .. }) in self.views.iter_mut().enumerate() {
                let obs = &obs[usize::from(self.newer)];
                let action = if self.asked.contains(*seat) {
                    standing.begin(order(row), self.terms.frame_skip, obs)
                } else if self.acting.contains(*seat) {
                    standing.repeat(obs)
                } else {
                    continue;
                };
                self.live.inputs[*seat] = Input::Act { action, work: 0 };
            }
            self.live.step()?;
            let mut acting = self.who_acts();
            if acting == Some(SeatSet::NONE) {
                acting = self.wait(rewards)?;
            }
            self.look(rewards);
            let Some(acting) = acting else { return self.end(rewards) };
            self.call_on(acting);
            if !self.asked.is_empty() {
                return Ok(());
            }
        }
    }

    #[inline(never)]
    fn wait(&mut self, rewards: &mut [f32]) -> Result<Option<SeatSet>, PlayError> {
        // What a seat earned in its last step may not show later.
        if self.acting.iter().any(|seat| self.live.referee.game.is_out(seat)) {
            self.look(rewards);
        }
        while self.who_acts() == Some(SeatSet::NONE) {
            self.live.step()?;
        }
        Ok(self.who_acts())
    }

    #[inline(always)]
    fn look(&mut self, rewards: &mut [f32]) {
        const { assert!(G::REWARD_PARTS.len() <= MOST_REWARD_PARTS) };
        self.newer = !self.newer;
        let (newer, older) = (usize::from(self.newer), usize::from(!self.newer));
        let weights = &self.terms.weights[..G::REWARD_PARTS.len()];
        for (View { seat, obs, untold_reward, .. }, reward) in self.views.iter_mut().zip(rewards) {
            self.live.referee.game.observe(*seat, &mut obs[newer]);
            let parts = &mut [0.0; MOST_REWARD_PARTS][..weights.len()];
            G::reward(&obs[older], &obs[newer], parts);
            if let Some((part, total)) = self.live.referee.game.untold_reward(*seat) {
                parts[part] += total - std::mem::replace(untold_reward, total);
            }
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
        for (row, View { seat, obs, .. }) in (first..).zip(&self.views) {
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
        let with_its_order = |seat| {
            let view = self.views.iter().find(|view| view.seat == seat);
            (seat, view.map_or(Standing::NONE, |view| view.standing.clone()))
        };
        let orders = seats.clone().map(with_its_order);
        let mut copy = Self::of(self.live.without_bots(), self.terms.clone(), orders, self.series);
        copy.played =
            self.played().map(|played| Played { result: played.result.clone(), replay: None }.into());
        Box::new(Matches::of_one(copy, self.terms.clone(), seats.collect()))
    }
}
