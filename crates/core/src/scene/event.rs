use serde::Serialize;

use super::{Num, Point};
use crate::Seat;

/// Something that happens during one beat. Its seat is the one that caused it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    /// A projectile flies through `path`, whose points are evenly spaced in time. It does so between the
    /// fractions `from` and `to` of the beat.
    Shot {
        projectile: Projectile,
        path: Vec<Point>,
        from: Num,
        to: Num,
    },
    Blast {
        style: BlastStyle,
        x: Num,
        y: Num,
        radius: Num,
    },
    /// An instant ray.
    Beam {
        from: Point,
        to: Point,
        width: Num,
    },
    Radio {
        channel: u8,
        heard_by: Vec<Seat>,
    },
    /// `target` is shoved toward `direction`, whether or not it moves.
    Push {
        target: Seat,
        direction: Num,
    },
    /// Packages of this total weight change hands at its seat's sprite.
    Cargo {
        handling: Handling,
        count: u32,
        weight: u64,
    },
    /// A word or number that floats over its seat's sprite, such as a bid.
    Call {
        text: String,
    },
    /// `absorbed` means that a shield took it.
    Hit {
        target: Seat,
        damage: Num,
        absorbed: bool,
    },
    Destroyed {
        target: Seat,
    },
    /// Large text across the picture. With a seat, the text follows that bot's name: "wins round 2".
    Banner {
        text: String,
    },
    /// A line of commentary. With a seat, the text follows that bot's name: "fires a heavy shell".
    Caption {
        text: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Projectile {
    Shell,
    Heavy,
    Dirt,
    Dud,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum BlastStyle {
    Fire,
    Dirt,
    /// A harmless puff.
    Dust,
    Splash,
    Sparks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Handling {
    Picked,
    Dropped,
    Delivered,
}
