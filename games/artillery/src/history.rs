//! The public record of a turn. Both seats read the same entry.

use botyard_core::FaultKind;
use botyard_core::math::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::round::Round;
use crate::shot::{Effects, Flight, Shot};
use crate::tank::BotId;
use crate::terrain::snap;
use crate::weapons::{Weapon, WeaponName};

/// Seconds between the points of a tail.
pub const TAIL_INTERVAL: f64 = 0.1;
const MAX_TAIL_POINTS: u32 = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Entry {
    pub turn_number: u32,
    pub bot_id: BotId,
    /// What was really used.
    pub weapon: Weapon,
    pub action: Orders,
    /// `null` for a shield, and for a shell that left the map.
    pub impact: Option<Impact>,
    /// Where the other warheads of a MIRV that split came down.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_impacts: Vec<Impact>,
    /// Hit points that the opponent lost.
    pub damage_dealt: u32,
    /// Hit points that the shooter lost.
    pub self_damage: u32,
    /// The opponent if it was hit, or else the shooter if it was.
    pub hit_bot_id: Option<BotId>,
    /// Whether the shield of `hit_bot_id` took the hit.
    pub was_shield_absorbed: bool,
    /// Whether a dirt bomb raised ground, or the shell struck ground above the shooter.
    pub raised_terrain: bool,
    /// The end of the flight: up to five points, 0.1 s apart, all from its second half.
    pub projectile_path_tail: Vec<Point>,
    pub result_summary: Summary,
    /// Why the turn was lost: timeout, malformed, crash or budget.
    #[schemars(with = "Option<String>")]
    pub fault: Option<FaultKind>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Orders {
    pub requested_weapon: WeaponName,
    /// Degrees, after any clamp.
    pub angle: f64,
    /// After any clamp.
    pub power: f64,
    /// As asked for, whether or not it was granted.
    pub buy: Vec<WeaponName>,
    pub move_requested: f64,
    pub move_applied: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Impact {
    pub x: f64,
    pub y: f64,
    pub radius: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl From<Point> for Vec2 {
    fn from(Point { x, y }: Point) -> Self {
        Self { x, y }
    }
}

/// The first of these that is true of the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Summary {
    #[serde(rename = "lost the turn")]
    LostTurn,
    #[serde(rename = "raised a shield")]
    RaisedShield,
    #[serde(rename = "hit a shield")]
    HitShield,
    #[serde(rename = "hit the opponent")]
    HitOpponent,
    #[serde(rename = "hit itself")]
    HitSelf,
    #[serde(rename = "buried the opponent")]
    BuriedOpponent,
    #[serde(rename = "left the map")]
    LeftMap,
    #[serde(rename = "raised the ground")]
    RaisedGround,
    #[serde(rename = "missed")]
    Missed,
}

impl Entry {
    /// The active tank's turn. `shot` is `None` for a shield.
    pub(crate) fn new(
        round: &Round,
        weapon: Weapon,
        action: Orders,
        shot: Option<&Shot>,
        effects: &Effects,
        fault: Option<FaultKind>,
    ) -> Self {
        let (shooter, opponent) = (round.active, 1 - round.active);
        let hit = [opponent, shooter].into_iter().find(|&seat| effects.harm[seat].is_hit());
        let impact_of = |flight: &Flight| {
            let radius = shot?.charge.radius;
            flight.burst().map(|burst| Impact { x: snap(burst.x), y: snap(burst.y), radius })
        };
        let impact = shot.and_then(|shot| impact_of(&shot.main));
        let result_summary = match hit {
            _ if fault.is_some() => Summary::LostTurn,
            _ if shot.is_none() => Summary::RaisedShield,
            Some(seat) if seat == shooter => Summary::HitSelf,
            Some(seat) if effects.harm[seat].absorbed => Summary::HitShield,
            Some(_) => Summary::HitOpponent,
            None if effects.buried_opponent => Summary::BuriedOpponent,
            None if impact.is_none() => Summary::LeftMap,
            None if weapon == Weapon::DirtBomb && effects.raised_terrain => Summary::RaisedGround,
            None => Summary::Missed,
        };
        Self {
            turn_number: round.turn,
            bot_id: BotId::of(shooter),
            weapon,
            action,
            impact,
            other_impacts: shot
                .map_or(Vec::new(), |shot| shot.warheads.iter().filter_map(impact_of).collect()),
            damage_dealt: effects.harm[opponent].damage,
            self_damage: effects.harm[shooter].damage,
            hit_bot_id: hit.map(BotId::of),
            was_shield_absorbed: hit.is_some_and(|seat| effects.harm[seat].absorbed),
            raised_terrain: effects.raised_terrain,
            projectile_path_tail: shot.map_or(Vec::new(), |shot| tail(&shot.main)),
            result_summary,
            fault,
        }
    }

    /// Whether the shot reached the opponent or its shield.
    pub(crate) fn found_its_mark(&self) -> bool {
        self.hit_bot_id.is_some_and(|hit| hit != self.bot_id)
    }
}

/// It keeps to the second half of the flight, so that a short shot does not simply list its muzzle.
pub fn tail(flight: &Flight) -> Vec<Point> {
    let end = flight.landing.time;
    let intervals = ((end / 2.0 / TAIL_INTERVAL) as u32).min(MAX_TAIL_POINTS - 1);
    let point = |before: u32| {
        let Vec2 { x, y } = flight.trajectory.at(end - f64::from(before) * TAIL_INTERVAL);
        Point { x: snap(x), y: snap(y) }
    };
    (0..intervals + 1).rev().map(point).collect()
}
