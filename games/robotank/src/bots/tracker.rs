//! Follows one tank through contacts, which do not say whose they are.

use botyard_core::math::Vec2;

use super::crew::{Crew, SPIN, Scan};
use crate::Status;

/// A little over a slow radar's whole turn.
const FORGET_SECONDS: f64 = 1.7;
/// Ticks without a contact after which the radar gives up its lock and spins.
const LOCK_TICKS: u32 = 3;
/// Another tank becomes the target once it is this much nearer.
const SWITCH_RATIO: f64 = 0.7;

#[derive(Clone, Copy, Debug)]
pub struct Track {
    /// Where it is reckoned to be now.
    pub position: Vec2,
    /// In units a tick.
    pub velocity: Vec2,
    /// Ticks since it was seen.
    pub age: u32,
    /// How often it has been seen.
    pub sightings: u32,
    seen_at: Vec2,
}

pub struct Tracker {
    track: Option<Track>,
    /// The farthest that any model drives in a tick.
    pub top_stride: f64,
}

impl Tracker {
    pub fn new(brief: &crate::Brief) -> Self {
        let top_stride = brief.custom.none.per_tick().stride.max(brief.custom.full.per_tick().stride);
        Self { track: None, top_stride }
    }

    pub fn update(&mut self, crew: &Crew, status: &Status) -> Option<Track> {
        self.track = self.track.filter(|track| track.age < crew.ticks(FORGET_SECONDS)).map(|track| Track {
            position: crew.inside(track.position + track.velocity, -crew.specs.tank_radius),
            age: track.age + 1,
            ..track
        });
        for contact in &status.contact_points {
            let position = crew.locate(status, contact);
            let fresh =
                Track { position, velocity: Vec2::default(), age: 0, sightings: 1, seen_at: position };
            self.track = Some(match self.track {
                Some(old) if old.age > 0 && self.could_be(&old, position) => Track {
                    velocity: (position - old.seen_at) * (1.0 / f64::from(old.age)),
                    sightings: old.sightings + 1,
                    ..fresh
                },
                Some(old) if contact.dist > SWITCH_RATIO * (old.position - crew.hull.position).length() => {
                    old
                }
                _ => fresh,
            });
        }
        self.track
    }

    /// A collision can push a tank faster than it drives.
    fn could_be(&self, track: &Track, position: Vec2) -> bool {
        let (moved, reach) = (position - track.seen_at, self.top_stride * f64::from(track.age + 1));
        moved.dot(moved) <= reach * reach
    }
}

impl Track {
    pub fn is_locked(&self) -> bool {
        self.age <= LOCK_TICKS
    }

    pub fn scan(&self) -> Scan {
        if self.is_locked() { Scan::Lock(self.position + self.velocity) } else { Scan::Between(SPIN) }
    }
}
