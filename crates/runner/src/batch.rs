use botyard_core::{Encode, Kit, Seat, Seed};

use crate::play::Match;
use crate::player::Player;
use crate::{Entrant, MatchResult, Options, PlayError};

/// Many matches stepped together, in each of which the caller plays one seat through flat buffers.
/// Every buffer has one row for each match.
pub struct Batch<G: Encode> {
    seat: Seat,
    rows: Vec<Row<G>>,
}

struct Row<G: Encode> {
    live: Match<G>,
    obs: G::Obs,
    earlier_obs: G::Obs,
}

impl<G: Encode> Batch<G> {
    /// The caller takes `seat` from its entrant.
    pub fn new(
        kit: &Kit<G>,
        config: &G::Config,
        entrants: &[&Entrant],
        seat: Seat,
        seeds: &[Seed],
        options: Options,
    ) -> Result<Self, PlayError> {
        let start = |&seed| {
            let live = Match::start(kit, config, entrants, seed, options, Some(seat))?;
            let mut row = Row { live, obs: G::Obs::default(), earlier_obs: G::Obs::default() };
            row.play_until_asked(seat).map(|()| row)
        };
        Ok(Self { seat, rows: seeds.iter().map(start).collect::<Result<_, _>>()? })
    }

    pub fn observe(&self, features: &mut [f32]) {
        assert_eq!(features.len(), self.rows.len() * G::FEATURES);
        for (row, features) in self.rows.iter().zip(features.chunks_exact_mut(G::FEATURES)) {
            G::features(&row.obs, features);
        }
    }

    /// Acts in every match that is still running, and plays it on until the caller is asked again.
    pub fn step(&mut self, controls: &[f32], rewards: &mut [f32]) -> Result<(), PlayError> {
        assert_eq!(controls.len(), self.rows.len() * G::CONTROLS);
        assert_eq!(rewards.len(), self.rows.len() * G::REWARD_PARTS.len());
        let buffers = controls.chunks_exact(G::CONTROLS).zip(rewards.chunks_exact_mut(G::REWARD_PARTS.len()));
        for (row, (controls, rewards)) in self.rows.iter_mut().zip(buffers) {
            if row.live.is_over() {
                rewards.fill(0.0);
                continue;
            }
            row.live.places[self.seat].player = Player::Driven(Some(G::action(&row.obs, controls)));
            row.live.step()?;
            row.play_until_asked(self.seat)?;
            G::reward(&row.earlier_obs, &row.obs, rewards);
        }
        Ok(())
    }

    pub fn is_over(&self) -> bool {
        self.rows.iter().all(|row| row.live.is_over())
    }

    pub fn finish(self) -> Vec<MatchResult> {
        self.rows.into_iter().map(|row| row.live.finish().result).collect()
    }
}

impl<G: Encode> Row<G> {
    fn play_until_asked(&mut self, seat: Seat) -> Result<(), PlayError> {
        while !self.live.is_over() && !self.live.referee.game.to_act().contains(seat) {
            self.live.step()?;
        }
        std::mem::swap(&mut self.obs, &mut self.earlier_obs);
        self.live.referee.game.observe(seat, &mut self.obs);
        Ok(())
    }
}
