//! A tick's events, for the viewer. Each function does nothing when no film is running.

use botyard_core::scene::{BlastStyle, Event};
use botyard_core::{Game, Report, Seat, SeatSet};

use crate::Laser;
use crate::beam::{Beam, Stop};
use crate::draw::witnesses;

const BANNER_SECONDS: f32 = 1.5;

/// How a tank died.
#[derive(Clone, Copy)]
pub enum Fate {
    ShotBy(Seat),
    Rammed,
    /// It met an obstacle or the edge.
    Grounded,
}

pub fn beam(report: &mut Report, game: &Laser, beam: &Beam) {
    let Some(film) = &mut report.film else { return };
    let mut audience = witnesses(game, beam.shooter);
    match beam.stopped_by {
        Stop::Tank(target) => audience = audience.with(target),
        Stop::Tile(tile) if game.terrain.contains(tile) => {
            let (x, y, radius) = (beam.to.x.into(), beam.to.y.into(), (4.0 + beam.width).into());
            film.event(Event::Blast { style: BlastStyle::Sparks, x, y, radius }).of(beam.shooter);
        }
        Stop::Tile(_) => {}
    }
    let ray = Event::Beam { from: beam.from.into(), to: beam.to.into(), width: beam.width.into() };
    film.event(ray).of(beam.shooter).seen_by(audience);
}

pub fn hit(report: &mut Report, game: &Laser, shooter: Seat, target: Seat, (damage, absorbed): (u32, u32)) {
    let Some(film) = &mut report.film else { return };
    let hit = Event::Hit { target, damage: f64::from(damage).into(), absorbed: absorbed == damage };
    film.event(hit).of(shooter).seen_by(witnesses(game, target));
}

pub fn battery(report: &mut Report, seat: Seat) {
    let Some(film) = &mut report.film else { return };
    film.event(Event::Call { text: "+energy".into() }).of(seat).seen_by(SeatSet::only(seat));
}

pub fn death(report: &mut Report, game: &Laser, target: Seat, fate: Fate) {
    let Some(film) = &mut report.film else { return };
    let (config, at) = (&game.config, game.tanks[target].position);
    let edge = at.x.min(at.y).min(config.width() - at.x).min(config.height() - at.y);
    let (cause, text) = match fate {
        Fate::ShotBy(shooter) => (shooter, "is shot to pieces"),
        Fate::Rammed => (target, "collides with another tank"),
        Fate::Grounded if edge < config.tank_radius => (target, "drives off the edge"),
        Fate::Grounded => (target, "crashes into an obstacle"),
    };
    film.event(Event::Destroyed { target }).of(cause).seen_by(witnesses(game, target));
    film.event(Event::Caption { text: text.into() }).of(target);
}

pub fn verdict(report: &mut Report, game: &Laser) {
    let Some(film) = &mut report.film else { return };
    let Some(outcome) = game.outcome() else { return };
    film.beat(Laser::INFO.step_seconds, game);
    let winners =
        Vec::from_iter((0..outcome.placings.len()).filter(|&team| outcome.placings[team].rank == 1));
    let (text, team) = match winners[..] {
        [team] if outcome.by_limit => ("wins at the time limit", Some(team)),
        [team] => ("wins", Some(team)),
        _ => ("The match is drawn", None),
    };
    let seat = game.tanks.iter().position(|tank| Some(tank.team) == team);
    film.event(Event::Banner { text: text.into() }).seat = seat;
    film.beat(BANNER_SECONDS, game);
}
