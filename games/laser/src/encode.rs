//! The game as numbers. Directions are relative to the hull or the turret, so that what is learnt in one
//! place and facing holds in every other. Scales are those of the default settings.

use botyard_core::Encode;
use botyard_core::math::{Vec2, turn_between};

use crate::grid::{Grid, TILE, Tile, WINDOW};
use crate::loadout::MAX_RATING;
use crate::view::{FeatureKind, Sighting};
use crate::{Action, Laser, Obs, Special};

const OWN_FEATURES: usize = 23;
/// Distances to what would be crashed into, at even angles from the heading.
const WHISKERS: usize = 16;
/// The nearest enemies in sight. The nearest team-mate follows them.
const ENEMIES: usize = 3;
const TANK_FEATURES: usize = 13;
const PLACE_FEATURES: usize = 4;

const ARENA: f64 = 1024.0;
const TICKS: f64 = 2000.0;
const HEALTH: f64 = 100.0;
const ENERGY: f64 = 80.0;
const SPEED: f64 = 12.0;
const TURN: f64 = 15.0;
const WHISKER_REACH: f64 = TILE * (WINDOW / 2) as f64;
const MIN_POWER: f64 = 0.1;
/// The default cost of each of `Special::ALL`.
const COSTS: [u32; 3] = [20, 40, 50];

impl Encode for Laser {
    const FEATURES: usize = OWN_FEATURES + WHISKERS + (ENEMIES + 1) * TANK_FEATURES + PLACE_FEATURES;
    const CONTROLS: usize = 4 + Special::ALL.len();
    const REWARD_PARTS: &'static [&'static str] =
        &["damage_dealt", "health_lost", "enemies_destroyed", "death"];

    fn features(obs: &Obs, features: &mut [f32]) {
        let enemies = nearest_tanks::<ENEMIES>(obs, true);
        let tanks = enemies.into_iter().chain(nearest_tanks::<1>(obs, false));
        let values = (own(obs).into_iter())
            .chain(whiskers(obs))
            .chain(tanks.flat_map(|tank| tank.map_or([0.0; _], |tank| other(obs, tank))))
            .chain(nearest_battery(obs));
        for (feature, value) in features.iter_mut().zip(values) {
            *feature = value.clamp(-1.0, 1.0) as f32;
        }
    }

    /// A shot waits for its charge. The special is the one with the highest positive control that the tank
    /// can pay for, and waits until none is on.
    fn action(obs: &Obs, controls: &[f32]) -> Action {
        let [slew, turn, speed, fire] = [0, 1, 2, 3].map(|index| f64::from(controls[index]).clamp(-1.0, 1.0));
        let wishes = Special::ALL.into_iter().zip(COSTS).zip(&controls[4..]);
        let special = wishes
            .filter(|&((_, cost), &wish)| wish > 0.0 && cost <= obs.energy && obs.special.is_none())
            .max_by(|(_, one), (_, other)| one.total_cmp(other));
        Action {
            // Squaring gives fine aim most of the control's range.
            turret: Some(obs.turret + TURN * slew * slew.abs()),
            heading: Some(obs.heading + TURN * turn),
            speed: Some(SPEED * speed),
            fire: (MIN_POWER..=obs.charge).contains(&fire).then_some(fire),
            special: special.map(|((special, _), _)| special),
        }
    }

    fn reward(before: &Obs, after: &Obs, parts: &mut [f32]) {
        let totals = |obs: &Obs| {
            let (score, health) = (f64::from(obs.score), f64::from(obs.health));
            [score / HEALTH, health / HEALTH, -f64::from(obs.enemies), f64::from(obs.health > 0)]
        };
        for (part, (before, after)) in parts.iter_mut().zip(totals(before).into_iter().zip(totals(after))) {
            *part = (after - before) as f32;
        }
    }
}

fn own(obs: &Obs) -> [f64; OWN_FEATURES] {
    let (heading, turret) = (Vec2::from_degrees(obs.heading), Vec2::from_degrees(obs.turret - obs.heading));
    let [engine, laser, shield, sensor] =
        obs.ratings.to_array().map(|rating| f64::from(rating) / f64::from(MAX_RATING));
    let [boost, surge, cloak] = Special::ALL.map(|special| f64::from(obs.special == Some(special)));
    [
        f64::from(obs.tick) / TICKS,
        2.0 * obs.x / ARENA - 1.0,
        2.0 * obs.y / ARENA - 1.0,
        heading.x,
        heading.y,
        turret.x,
        turret.y,
        obs.speed / SPEED,
        f64::from(obs.health) / HEALTH,
        f64::from(obs.shield) / HEALTH,
        f64::from(obs.energy) / ENERGY,
        obs.charge,
        engine,
        laser,
        shield,
        sensor,
        boost,
        surge,
        cloak,
        obs.hit_from.is_some().into(),
        obs.hit_from.map_or(0.0, |from| turn_between(obs.turret, from) / 180.0),
        f64::from(obs.enemies) / 15.0,
        f64::from(obs.score) / (4.0 * HEALTH),
    ]
}

/// 1 is touching, and 0 is out of reach.
fn whiskers(obs: &Obs) -> [f64; WHISKERS] {
    let mut grid = Grid::open(WINDOW as usize, WINDOW as usize);
    for index in (0..WINDOW * WINDOW).filter(|index| obs.nearby.0 >> index & 1 == 1) {
        grid.block(Tile::new(index % WINDOW, index / WINDOW), 1, 1);
    }
    let from = obs.position() - Tile::at(obs.position()).offset(-WINDOW / 2, -WINDOW / 2).corner();
    std::array::from_fn(|index| {
        let path = Vec2::from_degrees(obs.heading + 360.0 * index as f64 / WHISKERS as f64);
        grid.cast(from, path, WHISKER_REACH).map_or(0.0, |(distance, _)| 1.0 - distance / WHISKER_REACH)
    })
}

fn nearest_tanks<const COUNT: usize>(obs: &Obs, enemy: bool) -> [Option<&Sighting>; COUNT] {
    let key = |tank: &Sighting| ((tank.position() - obs.position()).length().to_bits(), tank.seat);
    let mut previous = None;
    std::array::from_fn(|_| {
        let further = obs.tanks.iter().filter(|tank| tank.enemy == enemy && Some(key(tank)) > previous);
        further.min_by_key(|tank| key(tank)).inspect(|tank| previous = Some(key(tank)))
    })
}

fn nearest_battery(obs: &Obs) -> [f64; PLACE_FEATURES] {
    let batteries = obs.features.iter().filter(|feature| feature.kind == FeatureKind::Battery);
    let offsets = batteries.map(|battery| battery.position() - obs.position());
    offsets.min_by(|one, other| one.length().total_cmp(&other.length())).map_or([0.0; _], |at| place(obs, at))
}

/// That it is there, how far off, and the turns of the turret and of the hull that would face it.
fn place(obs: &Obs, offset: Vec2) -> [f64; PLACE_FEATURES] {
    let bearing = offset.degrees();
    let (slew, turn) = (turn_between(obs.turret, bearing), turn_between(obs.heading, bearing));
    [1.0, offset.length() / ARENA, slew / 45.0, turn / 180.0]
}

fn other(obs: &Obs, tank: &Sighting) -> [f64; TANK_FEATURES] {
    let offset = tank.position() - obs.position();
    let [present, distance, slew, turn] = place(obs, offset);
    let outward = offset * (1.0 / offset.length().max(1.0));
    let [boost, surge, cloak] = Special::ALL.map(|special| f64::from(tank.special == Some(special)));
    [
        present,
        distance,
        slew,
        turn,
        (slew * 45.0) / 5.0,
        outward.dot(tank.velocity()) / SPEED,
        outward.cross(tank.velocity()) / SPEED,
        turn_between(tank.turret, offset.degrees() + 180.0) / 180.0,
        f64::from(tank.health) / HEALTH,
        f64::from(tank.shield) / HEALTH,
        boost,
        surge,
        cloak,
    ]
}
