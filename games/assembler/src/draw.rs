//! The state as a picture, and a tick's events. A bot's view shows its own team, and no shell or body of another.

use botyard_core::math::Vec2;
use botyard_core::scene::{BlastStyle, Event, GaugeStyle, Num, Scene, SectorStyle, Shape, Sprite, View};
use botyard_core::{Report, Seat, SeatSet};

use crate::{Assembler, Config};

const STAGE: u32 = 0;
const CLOCK: u32 = 1;
const GROUND: u32 = 2;
/// A seat takes the ids from `SEAT * (seat + 1)`.
const SEAT: u32 = 10;
const FIRST_SHELL: u32 = 1000;

/// A body to scale would be a speck.
const SPRITE_PER_RADIUS: f64 = 4.0;
/// A bot that leans on a wall takes a little damage on every tick, which its gauge shows well enough.
const LEAST_CRASH_SHOWN: f64 = 0.5;

/// Finer figures would not show, and would make replays larger.
fn tenths(value: f64) -> Num {
    ((value * 10.0).round() / 10.0).into()
}

pub fn backdrop(game: &Assembler, scene: &mut Scene) {
    let (origin, cell) = (Num::default(), game.config.tile_size().into());
    scene.add(GROUND, Shape::Tiles { x: origin, y: origin, cell, rows: game.map.clone() });
}

pub fn scene(game: &Assembler, scene: &mut Scene) {
    let (config, seconds) = (&*game.config, game.time() / 1000);
    let side = config.arena_size.into();
    scene.add(STAGE, Shape::Stage { width: side, height: side, view: View::Top });
    scene.add(CLOCK, Shape::Readout { label: "Time", text: format!("{}:{:02}", seconds / 60, seconds % 60) });
    for seat in 0..game.rovers.len() {
        rover(game, seat, scene);
    }
    for shell in &game.shells {
        let Vec2 { x, y } = shell.position(game.time(), config);
        let shape = Shape::Shell {
            x: x.round().into(),
            y: y.round().into(),
            heading: shell.shot.direction.round().into(),
        };
        scene.add(FIRST_SHELL + shell.number, shape).of(shell.owner).seen_by(game.team_of(shell.owner));
    }
}

fn rover(game: &Assembler, seat: Seat, scene: &mut Scene) {
    let (config, rover, id) = (&*game.config, &game.rovers[seat], SEAT * (seat as u32 + 1));
    let body = Shape::Sprite {
        sprite: Sprite::Rover,
        x: tenths(rover.position.x),
        y: tenths(rover.position.y),
        size: (config.bot_radius * SPRITE_PER_RADIUS).into(),
        heading: rover.direction.round().into(),
        turret: rover.last_shot.direction.round().into(),
        shielded: false,
        wrecked: rover.died_at.is_some(),
    };
    let health = Shape::Gauge {
        label: "Health",
        value: tenths((config.max_damage - rover.damage).max(0.0)),
        max: config.max_damage.into(),
        style: GaugeStyle::Bar,
    };
    scene.add(id, body).of(seat).seen_by(game.team_of(seat));
    scene.add(id + 1, health).of(seat).seen_by(game.team_of(seat));
    if game.scanning.contains(seat) {
        let scan = rover.last_scan;
        let (style, radius) = if scan.distance > 0.0 {
            (SectorStyle::Contact, scan.distance.round())
        } else {
            (SectorStyle::Scan, config.scan_range)
        };
        let sector = Shape::Sector {
            style,
            direction: tenths(scan.direction),
            width: tenths(scan.width),
            radius: radius.into(),
        };
        scene.add(id + 2, sector).of(seat).seen_by(SeatSet::only(seat));
    }
}

pub fn radio(game: &Assembler, seat: Seat, channel: usize, hearers: SeatSet, report: &mut Report) {
    if let Some(film) = &mut report.film {
        let event = Event::Radio { channel: channel as u8, heard_by: hearers.iter().collect() };
        film.event(event).of(seat).seen_by(game.team_of(seat));
    }
}

pub fn blast(owner: Seat, centre: Vec2, config: &Config, known_to: SeatSet, report: &mut Report) {
    if let Some(film) = &mut report.film {
        film.event(burst(BlastStyle::Fire, centre, config.blast.outer.radius)).of(owner).seen_by(known_to);
    }
}

pub fn hit(cause: Seat, target: Seat, damage: f64, felt_by: SeatSet, report: &mut Report) {
    if let Some(film) = &mut report.film {
        film.event(Event::Hit { target, damage: tenths(damage), absorbed: false }).of(cause).seen_by(felt_by);
    }
}

pub fn crash(game: &Assembler, seat: Seat, damage: f64, report: &mut Report) {
    if let Some(film) = report.film.as_mut().filter(|_| damage >= LEAST_CRASH_SHOWN) {
        let sparks = burst(BlastStyle::Sparks, game.rovers[seat].position, 2.0 * game.config.bot_radius);
        film.event(sparks).of(seat).seen_by(game.team_of(seat));
        hit(seat, seat, damage, game.team_of(seat), report);
    }
}

pub fn death(game: &Assembler, seat: Seat, fell: bool, report: &mut Report) {
    if let Some(film) = &mut report.film {
        // The viewer puts the team's name in front.
        let fate = if fell { "falls into a hole" } else { "is destroyed" };
        let is_alone = game.team_of(seat) == SeatSet::only(seat);
        let text = if is_alone { fate.into() } else { format!("(seat {seat}) {fate}") };
        film.event(Event::Destroyed { target: seat }).of(seat).seen_by(game.team_of(seat));
        film.event(Event::Caption { text }).of(seat).seen_by(game.team_of(seat));
    }
}

fn burst(style: BlastStyle, centre: Vec2, radius: f64) -> Event {
    Event::Blast { style, x: tenths(centre.x), y: tenths(centre.y), radius: radius.into() }
}
