//! The state as a picture, and a tick's events. A seat's view shows another tank only as a radar contact.

use botyard_core::math::{self, Vec2};
use botyard_core::scene::{BlastStyle, Event, GaugeStyle, Num, Scene, SectorStyle, Shape, Sprite, View};
use botyard_core::{Report, Seat, SeatSet};

use crate::shell::Shell;
use crate::tank::Tank;
use crate::{RoboTank, compass};

const STAGE: u32 = 0;
const CLOCK: u32 = 1;
/// A seat's items take the ids from `SEAT * (seat + 1)`.
const SEAT: u32 = 10;
const SHELLS: u32 = 1000;

const MUZZLE_SMOKE_RADIUS: f64 = 6.0;
const SHELL_BURST_RADIUS: f64 = 14.0;
const WRECK_BURST_PER_RADIUS: f64 = 2.5;

pub fn scene(game: &RoboTank, scene: &mut Scene) {
    let config = &game.config;
    scene.add(
        STAGE,
        Shape::Stage { width: config.width.into(), height: config.height.into(), view: View::Top },
    );
    let ticks_left = game.tanks[0].rates.match_ticks - game.tick;
    let left = (ticks_left * config.tick_ms).div_ceil(1000);
    scene.add(CLOCK, Shape::Readout { label: "Time left", text: format!("{}:{:02}", left / 60, left % 60) });

    for (seat, tank) in game.tanks.iter().enumerate() {
        let (id, own) = (SEAT * (seat as u32 + 1), SeatSet::only(seat));
        let sees_it = |&other: &Seat| other == seat || game.tanks[other].contacts.contains(seat);
        scene.add(id, sprite(tank)).of(seat).seen_by((0..game.tanks.len()).filter(sees_it).collect());
        for (id, item) in (id + 1..).zip(panel(tank).into_iter().chain(beam(tank))) {
            scene.add(id, item).of(seat).seen_by(own);
        }
    }
    for shell in &game.shells {
        let Vec2 { x, y } = shell.position;
        let heading = angle(compass::bearing(shell.velocity));
        let shape = Shape::Shell { x: x.round().into(), y: y.round().into(), heading };
        scene.add(SHELLS + shell.number, shape).of(shell.owner).seen_by(SeatSet::only(shell.owner));
    }
}

/// A bearing in the scene's convention. Whole degrees look as smooth, and keep replays small.
fn angle(bearing: f64) -> Num {
    math::wrap((90.0 - bearing).round()).into()
}

fn sprite(tank: &Tank) -> Shape {
    let to_halves = |length: f64| Num::from((length * 2.0).round() / 2.0);
    Shape::Sprite {
        sprite: Sprite::Tank,
        x: to_halves(tank.hull.position.x),
        y: to_halves(tank.hull.position.y),
        size: (2.0 * tank.specs.tank_radius).into(),
        heading: angle(tank.hull.heading),
        turret: angle(tank.hull.heading + tank.gun),
        shielded: false,
        wrecked: tank.destroyed_at.is_some(),
    }
}

fn panel(tank: &Tank) -> [Shape; 3] {
    let (value, max) = (tank.health().ceil().into(), 100.0.into());
    [
        Shape::Gauge { label: "Health", value, max, style: GaugeStyle::Bar },
        Shape::Readout { label: "Model", text: tank.model.name.into() },
        Shape::Readout { label: "Damage dealt", text: format!("{:.0}", tank.caused_in_all) },
    ]
}

fn beam(tank: &Tank) -> Option<Shape> {
    tank.destroyed_at.is_none().then(|| Shape::Sector {
        style: SectorStyle::Radar,
        direction: angle(tank.hull.heading + tank.radar.angle),
        width: tank.rates.radar_turn.into(),
        radius: tank.specs.radar_range.into(),
    })
}

fn blast(style: BlastStyle, at: Vec2, radius: f64) -> Event {
    Event::Blast { style, x: at.x.round().into(), y: at.y.round().into(), radius: radius.into() }
}

pub fn shot(report: &mut Report, shell: &Shell) {
    let Some(film) = &mut report.film else { return };
    let smoke = blast(BlastStyle::Dust, shell.position, MUZZLE_SMOKE_RADIUS);
    film.event(smoke).of(shell.owner).seen_by(SeatSet::only(shell.owner));
}

/// `time` is the fraction of the tick for which the shell flew.
pub fn hit(report: &mut Report, shell: &Shell, time: f64, target: Seat, damage: f64) {
    let Some(film) = &mut report.film else { return };
    let burst = blast(BlastStyle::Fire, shell.position + shell.velocity * time, SHELL_BURST_RADIUS);
    for event in [burst, Event::Hit { target, damage: damage.into(), absorbed: false }] {
        film.event(event).of(shell.owner).seen_by(SeatSet::only(shell.owner).with(target));
    }
}

pub fn wreck(report: &mut Report, seat: Seat, tank: &Tank) {
    let Some(film) = &mut report.film else { return };
    let burst = blast(BlastStyle::Fire, tank.hull.position, WRECK_BURST_PER_RADIUS * tank.specs.tank_radius);
    let text = if tank.is_outside() { "is destroyed outside the field" } else { "is destroyed" }.into();
    for event in [burst, Event::Destroyed { target: seat }, Event::Caption { text }] {
        film.event(event).of(seat).seen_by(SeatSet::only(seat));
    }
}

pub fn ending(report: &mut Report, game: &RoboTank) {
    if let Some(film) = &mut report.film
        && game.standings().by_limit
    {
        film.event(Event::Caption { text: "Time is up, and health decides".into() });
    }
}
