//! The state as a picture. Numbers are rounded to what the eye can tell, which keeps replays small.

use std::sync::Arc;

use botyard_core::scene::{Badge, Color, GaugeStyle, Num, Scene, SectorStyle, Shape, Sketch, Sprite, View};
use botyard_core::{Seat, SeatSet};

use crate::grid::TILE;
use crate::rounding::nearest;
use crate::rules::BATTERY_RADIUS;
use crate::terrain::WHOLE;
use crate::{Laser, Special};

const STAGE: u32 = 0;
const OBSTACLES: u32 = 1;
/// A seat's items take the ids from `TANK * (seat + 1)`.
const TANK: u32 = 20;
/// A battery's id follows from its place, so that a new one fades in rather than slides there.
const BATTERIES: u32 = 1000;

/// The gun and the tracks stand out beyond the hull.
const SPRITE_PER_RADIUS: f64 = 2.4;

pub fn scene(game: &Laser, scene: &mut Scene) {
    let (width, height) = (game.config.width().into(), game.config.height().into());
    scene.add(STAGE, Shape::Stage { width, height, view: View::Top });
    let rows = Arc::new(game.terrain.lines(|_, strength| match strength {
        0 => '.',
        _ => char::from(b'0' + (u32::from(strength) * 9).div_ceil(WHOLE.into()) as u8),
    }));
    scene.add(OBSTACLES, Shape::Tiles { x: Num::default(), y: Num::default(), cell: TILE.into(), rows });

    for seat in 0..game.tanks.len() {
        tank(game, seat, scene);
    }
    for (index, &at) in game.batteries.iter().enumerate() {
        let place = (at.y / TILE) as usize * game.config.columns + (at.x / TILE) as usize;
        let (x, y, radius) = (at.x.into(), at.y.into(), BATTERY_RADIUS.into());
        let disc = Shape::Sketch(Sketch::Circle { x, y, radius, color: Some(Color::Yellow) });
        let viewers = game.alive.iter().filter(|&viewer| game.sees_point(&game.tanks[viewer], at));
        scene.add(BATTERIES + (place * game.batteries.len() + index) as u32, disc).seen_by(viewers.collect());
    }
}

/// The seat itself, and those that have its tank in sight.
pub fn witnesses(game: &Laser, seat: Seat) -> SeatSet {
    let viewers = game.alive.iter().filter(|&viewer| game.sees_tank(&game.tanks[viewer], &game.tanks[seat]));
    viewers.collect::<SeatSet>().with(seat)
}

fn tank(game: &Laser, seat: Seat, scene: &mut Scene) {
    let (config, tank, is_alive) = (&game.config, &game.tanks[seat], game.alive.contains(seat));
    let (public, private) = (witnesses(game, seat), SeatSet::only(seat));
    let to_nearest = |value: f64, unit: f64| Num::from(nearest(value / unit) * unit);
    let bar = |label, value: u32, max: f64| {
        Some(Shape::Gauge { label, value: f64::from(value).into(), max: max.into(), style: GaugeStyle::Bar })
    };
    let badge = |badge, is_on: bool| (is_on && is_alive).then_some(Shape::Badge { badge });

    let sprite = Shape::Sprite {
        sprite: Sprite::LaserTank,
        x: to_nearest(tank.position.x, 0.5),
        y: to_nearest(tank.position.y, 0.5),
        size: (config.tank_radius * SPRITE_PER_RADIUS).into(),
        heading: to_nearest(tank.heading.now.degrees, 1.0),
        turret: to_nearest(tank.turret.now.degrees, 1.0),
        shielded: tank.is_using(Special::Surge),
        wrecked: !is_alive,
    };
    let cone = Shape::Sector {
        style: SectorStyle::Vision,
        direction: to_nearest(tank.turret.now.degrees, 1.0),
        width: tank.specs.cone.into(),
        radius: tank.specs.range.into(),
    };
    let [engine, laser, shield, sensor] = tank.ratings.to_array();
    let loadout = format!("engine {engine}, laser {laser}, shield {shield}, sensor {sensor}");
    let items = [
        (Some(sprite), public),
        (is_alive.then_some(cone), private),
        (bar("Health", tank.health, config.health.into()), public),
        (bar("Shield", tank.shown_shield(), tank.specs.shield.max(1.0)), public),
        (bar("Energy", tank.shown_energy() / 5 * 5, config.energy.capacity.into()), private),
        (bar("Charge", (tank.shown_charge() * 5.0) as u32 * 20, 100.0), private),
        (Some(Shape::Readout { label: "Loadout", text: loadout }), private),
        (badge(Badge::Thinking, game.thinking.contains(seat)), private),
        (badge(Badge::Boosting, tank.is_using(Special::Boost)), public),
        (badge(Badge::Cloaked, tank.is_using(Special::Cloak)), public),
    ];
    for (id, (shape, audience)) in (TANK * (seat as u32 + 1)..).zip(items) {
        if let Some(shape) = shape {
            scene.add(id, shape).of(seat).seen_by(audience);
        }
    }
}
