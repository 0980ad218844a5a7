//! A turn as the viewer plays it. Each function closes one beat, or does nothing when no film is running.

use botyard_core::math::Vec2;
use botyard_core::scene::{BlastStyle, Event, Projectile};
use botyard_core::{FaultKind, Report, SeatSet};

use crate::Artillery;
use crate::history::{self, Orders, TAIL_INTERVAL};
use crate::round::Verdict;
use crate::shot::{Effects, Flight, Shot};
use crate::weapons::Weapon;

const AIM_SECONDS: f32 = 0.35;
/// Longer than aiming, because it is the whole turn.
const SHIELD_SECONDS: f32 = 0.9;
const IMPACT_SECONDS: f32 = 0.6;
const BANNER_SECONDS: f32 = 1.8;
const PATH_POINTS: u32 = 33;
const DUST_RADIUS: f64 = 2.0;

#[derive(Clone, Copy)]
pub struct Look(Projectile, BlastStyle);

impl Look {
    pub fn of(weapon: Weapon, is_dud: bool) -> Self {
        match weapon {
            _ if is_dud => Self(Projectile::Dud, BlastStyle::Dust),
            Weapon::DirtBomb => Self(Projectile::Dirt, BlastStyle::Dirt),
            Weapon::HeavyShell | Weapon::Mirv => Self(Projectile::Heavy, BlastStyle::Fire),
            Weapon::StandardShell | Weapon::Shield => Self(Projectile::Shell, BlastStyle::Fire),
        }
    }
}

pub fn preparation(
    report: &mut Report,
    game: &Artillery,
    weapon: Weapon,
    orders: &Orders,
    fault: Option<FaultKind>,
) {
    let Some(film) = &mut report.film else { return };
    let text = match fault {
        Some(kind) => format!("loses the turn ({kind}) and fires a dud"),
        None if weapon == Weapon::Shield => "raises a shield".into(),
        None => format!("fires a {} at {:.0}°, power {:.2}", weapon.noun(), orders.angle, orders.power),
    };
    film.event(Event::Caption { text }).of(game.round.active);
    film.beat(if weapon == Weapon::Shield { SHIELD_SECONDS } else { AIM_SECONDS }, game);
}

pub fn flight(report: &mut Report, game: &Artillery, shot: &Shot, Look(projectile, _): Look) {
    let Some(film) = &mut report.film else { return };
    let duration = shot.flights().map(|flight| flight.delay + flight.landing.time).fold(0.0, f64::max);
    if duration == 0.0 {
        return;
    }
    let event = |path: Vec<Vec2>, from: f64, to: f64| Event::Shot {
        projectile,
        path: path.into_iter().map(Into::into).collect(),
        from: (from / duration).into(),
        to: (to / duration).into(),
    };
    let (shooter, is_hidden) = (game.round.active, !game.round.in_sight);
    for Flight { delay, trajectory, landing } in shot.flights() {
        let path = trajectory.points(landing.time, PATH_POINTS).collect();
        let whole = film.event(event(path, *delay, delay + landing.time)).of(shooter);
        if is_hidden {
            whole.seen_by(SeatSet::only(shooter));
        }
    }
    let tail: Vec<Vec2> = history::tail(&shot.main).into_iter().map(Into::into).collect();
    if is_hidden && tail.len() > 1 {
        let end = shot.main.landing.time;
        let start = end - (tail.len() - 1) as f64 * TAIL_INTERVAL;
        film.event(event(tail, start, end)).of(shooter).believed_by(1 - shooter);
    }
    film.beat((0.45 + 0.16 * duration as f32).clamp(0.6, 1.6), game);
}

pub fn impact(report: &mut Report, game: &Artillery, shot: &Shot, Look(_, style): Look, effects: &Effects) {
    let Some(film) = &mut report.film else { return };
    if shot.flights().all(|flight| flight.burst().is_none()) {
        return;
    }
    let shooter = game.round.active;
    let radius = if style == BlastStyle::Dust { DUST_RADIUS } else { shot.charge.radius }.into();
    for Vec2 { x, y } in shot.flights().filter_map(Flight::burst) {
        film.event(Event::Blast { style, x: x.into(), y: y.into(), radius }).of(shooter);
    }
    for (target, harm) in effects.harm.into_iter().enumerate().filter(|(_, harm)| harm.is_hit()) {
        let damage = f64::from(harm.damage).into();
        film.event(Event::Hit { target, damage, absorbed: harm.absorbed }).of(shooter);
        if game.round.tanks[target].hp == 0 {
            film.event(Event::Destroyed { target }).of(shooter);
        }
    }
    film.beat(IMPACT_SECONDS, game);
}

pub fn verdict(report: &mut Report, game: &Artillery, verdict: Verdict) {
    let Some(film) = &mut report.film else { return };
    let number = game.round.number;
    let (text, winner) = match verdict {
        Verdict::Knockout { winner } => (format!("wins round {number}"), Some(winner)),
        Verdict::OnPoints { winner } => (format!("wins round {number} on hit points"), Some(winner)),
        Verdict::Drawn => (format!("Round {number} is drawn"), None),
    };
    film.event(Event::Banner { text }).seat = winner;
    film.beat(BANNER_SECONDS, game);
}
