//! The closed vocabulary in which games describe what to show. The viewer knows this and no game.
//!
//! Coordinates are the game's own, with y upward. Angles are in degrees, anticlockwise from +x.
//! Replays store these types as JSON for ever: add to them, and never rename or reinterpret.

mod event;
mod shape;
mod sketch;

use serde::{Deserialize, Serialize};

pub use self::event::{BlastStyle, Event, Handling, Projectile};
pub use self::shape::{Badge, GaugeStyle, Pile, SectorStyle, Shape, Sprite, View};
pub use self::sketch::{Color, Sketch};
use crate::math::Vec2;
use crate::{Game, Seat, SeatSet};

/// One picture of a match.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Item {
    /// Unique in its scene. Between scenes, an item that keeps its id moves smoothly, and others fade.
    /// Gauges and readouts are listed in order of id.
    pub id: u32,
    #[serde(flatten)]
    pub shown: Shown<Shape>,
}

impl Scene {
    pub fn of(game: &impl Game) -> Self {
        Self::drawn_by(|scene| game.draw(scene))
    }

    pub fn drawn_by(draw: impl FnOnce(&mut Self)) -> Self {
        let mut scene = Self::default();
        draw(&mut scene);
        scene.items.sort_by_key(|item| item.id);
        scene
    }

    pub fn add(&mut self, id: u32, shape: Shape) -> &mut Shown<Shape> {
        &mut self.items.push_mut(Item { id, shown: Shown::new(shape) }).shown
    }
}

/// A shape or an event, with its owner and audience.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Shown<T> {
    #[serde(flatten)]
    pub what: T,
    /// The seat whose colour it takes, and on whose panel a gauge or readout stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
    /// The seats whose view shows it. `None` is all of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seen_by: Option<SeatSet>,
    /// A seat's belief, such as a last sighting. The spectators' view, which shows all else, leaves it out.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub belief: bool,
}

impl<T> Shown<T> {
    pub(crate) fn new(what: T) -> Self {
        Self { what, seat: None, seen_by: None, belief: false }
    }

    pub fn of(&mut self, seat: Seat) -> &mut Self {
        self.seat = Some(seat);
        self
    }

    pub fn seen_by(&mut self, seats: SeatSet) -> &mut Self {
        self.seen_by = Some(seats);
        self
    }

    pub fn believed_by(&mut self, seat: Seat) -> &mut Self {
        self.belief = true;
        self.seen_by(SeatSet::only(seat))
    }
}

/// A number rounded to a hundredth, which is finer than a pixel and keeps replays small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "f64")]
pub struct Num(f32);

impl Num {
    pub fn get(self) -> f32 {
        self.0
    }
}

impl From<f64> for Num {
    fn from(value: f64) -> Self {
        // JSON cannot hold a NaN or an infinity, and one bad drawing must not spoil a replay.
        let finite = if value.is_nan() { 0.0 } else { value.clamp(-1e15, 1e15) };
        Self(((finite * 100.0).round() / 100.0) as f32)
    }
}

pub type Point = [Num; 2];

impl From<Vec2> for Point {
    fn from(point: Vec2) -> Self {
        [point.x.into(), point.y.into()]
    }
}
