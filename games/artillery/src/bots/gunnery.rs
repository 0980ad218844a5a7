//! What the house bots share: aiming, legal driving, and showing their work.

use botyard_core::Notebook;
use botyard_core::math::Vec2;
use botyard_core::scene::{Color, Sketch};

use crate::ballistics::{Hull, Landing, Trajectory};
use crate::history::Entry;
use crate::terrain::{self, snap};
use crate::{Action, Obs, Weapon};

/// Degrees of elevation.
const FLAT_FIRE: f64 = 25.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    pub angle: f64,
    pub power: f64,
}

impl Aim {
    /// Rounded far more finely than any target needs, to keep the history short.
    pub fn new(angle: f64, power: f64) -> Self {
        Self { angle: snap(angle.clamp(0.0, 180.0)), power: (power.clamp(0.0, 1.0) * 1e5).round() / 1e5 }
    }

    /// The aim that passes through `target` after `seconds`, if the gun can manage it.
    pub fn timed(obs: &Obs, muzzle: Vec2, target: Vec2, seconds: f64, wind: f64) -> Option<Self> {
        let rules = &obs.ruleset;
        let velocity =
            (target - muzzle) * (1.0 / seconds) - Vec2::new(wind, -rules.gravity) * (seconds / 2.0);
        let power = velocity.length() / rules.max_power_ms;
        (velocity.y >= 0.0 && power <= 1.0).then(|| Self::new(velocity.degrees(), power))
    }

    /// The aim that passes through `target` from this elevation, if the gun can manage it.
    pub fn elevated(obs: &Obs, muzzle: Vec2, target: Vec2, elevation: f64, wind: f64) -> Option<Self> {
        let barrel = Vec2::from_degrees(obs.active_bot_id.angle_for(elevation));
        // Across the barrel's line only the acceleration moves the shell, and that fixes the time.
        let across = Vec2::new(-barrel.y, barrel.x);
        let squared = 2.0 * (target - muzzle).dot(across) / Vec2::new(wind, -obs.ruleset.gravity).dot(across);
        (squared > 0.0).then(|| Self::timed(obs, muzzle, target, squared.sqrt(), wind)).flatten()
    }

    pub fn trajectory(self, obs: &Obs, muzzle: Vec2, wind: f64) -> Trajectory {
        obs.ruleset.trajectory(muzzle, self.angle, self.power, wind)
    }

    pub fn landing(self, obs: &Obs, muzzle: Vec2, wind: f64, hulls: &[Hull]) -> Landing {
        self.trajectory(obs, muzzle, wind).land(&obs.terrain, hulls)
    }

    pub fn fire(self, weapon: Weapon, drive: f64, buy: Vec<Weapon>) -> Action {
        Action {
            weapon: Some(weapon.into()),
            angle: Some(self.angle),
            power: Some(self.power),
            buy: (!buy.is_empty()).then(|| buy.into_iter().map(Into::into).collect()),
            drive: (drive != 0.0).then_some(drive),
        }
    }
}

pub fn own_x(obs: &Obs) -> f64 {
    obs.me().x.unwrap_or_default()
}

pub fn on_ground(obs: &Obs, x: f64) -> Vec2 {
    Vec2::new(x, terrain::height_at(&obs.terrain, x))
}

/// As much of `wish` as is sure to be granted, wherever a hidden opponent is.
pub fn legal_move(obs: &Obs, wish: f64) -> f64 {
    let (rules, x) = (&obs.ruleset, own_x(obs));
    let nearest = obs.opponent().x.unwrap_or_else(|| obs.target_window()[obs.active_bot_id.seat()]);
    let [low, high] = rules.room(obs.active_bot_id, x, nearest);
    snap((x + wish).clamp(low, high) - x).clamp(-rules.max_move_per_turn, rules.max_move_per_turn)
}

/// A full move toward the sign of `direction`, or the other way if that has more room.
pub fn sidestep(obs: &Obs, direction: f64) -> f64 {
    let stride = obs.ruleset.max_move_per_turn.copysign(direction);
    let (wished, opposite) = (legal_move(obs, stride), legal_move(obs, -stride));
    if opposite.abs() > wished.abs() { opposite } else { wished }
}

/// Holds still, unless that would mean firing from under the ground.
pub fn climb_out(obs: &Obs) -> f64 {
    if obs.me().buried { sidestep(obs, obs.active_bot_id.forward()) } else { 0.0 }
}

/// Whether the shot hit from so low an elevation that a mound would have stopped it.
pub fn is_flat_hit(turn: &Entry) -> bool {
    turn.found_its_mark() && turn.bot_id.angle_for(turn.action.angle) < FLAT_FIRE
}

/// Where a dirt bomb covers the tank without burying it.
pub fn mound_site(obs: &Obs, muzzle: Vec2) -> Vec2 {
    let distance = obs.weapons.dirt_bomb.radius + obs.ruleset.tank_width;
    on_ground(obs, muzzle.x + obs.active_bot_id.forward() * distance)
}

/// Draws the arc that a bot expects, and the point that it is aiming for.
pub fn show_plan(notebook: &mut Notebook, obs: &Obs, trajectory: Trajectory, target: Vec2) {
    let landing = trajectory.land(&obs.terrain, &[]);
    let points = trajectory.points(landing.time, 25).map(Into::into).collect();
    notebook.draw(Sketch::Line { points, color: None });
    let radius = (obs.ruleset.tank_width * 0.8).into();
    notebook.draw(Sketch::Circle {
        x: target.x.into(),
        y: target.y.into(),
        radius,
        color: Some(Color::Yellow),
    });
}
