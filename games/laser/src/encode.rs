//! The game as numbers. Directions are relative to the hull or the turret, so that what is learnt in one
//! place and facing holds in every other. Scales are those of the default settings.

use std::hint::select_unpredictable;
use std::sync::LazyLock;

use botyard_core::Encode;
use botyard_core::encode::{Control, RewardPart, named, numbered, write};
use botyard_core::math::{Vec2, turn_between};

use crate::grid::{TILE, Tile, WINDOW};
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
const WHISKER_REACH: f32 = TILE as f32 * (WINDOW / 2) as f32;
/// The cosine and sine of each whisker's angle from the heading.
static WHISKER_TURNS: LazyLock<[(f32, f32); WHISKERS]> = LazyLock::new(|| {
    let turns = std::array::from_fn(|index| Vec2::from_degrees(360.0 * index as f64 / WHISKERS as f64));
    turns.map(|turn| (turn.x as f32, turn.y as f32))
});
const MIN_POWER: f64 = 0.1;
/// The default cost of each of `Special::ALL`.
const COSTS: [u32; 3] = [20, 40, 50];

impl Encode for Laser {
    const FEATURES: usize = OWN_FEATURES + WHISKERS + (ENEMIES + 1) * TANK_FEATURES + PLACE_FEATURES;
    const CONTROLS: &'static [Control] = &[
        Control::axis("slew", 11),
        Control::axis("turn", 7),
        Control::axis("speed", 7),
        Control::axis("fire", 7),
        Control::switch("boost"),
        Control::switch("surge"),
        Control::switch("cloak"),
    ];
    const REWARD_PARTS: &'static [RewardPart] = &[
        RewardPart::new("damage_dealt", 1.0),
        RewardPart::new("health_lost", 1.0),
        RewardPart::new("enemies_destroyed", 0.0),
        RewardPart::new("death", 0.0),
    ];

    fn feature_names() -> Vec<String> {
        let own = "tick x y heading_cos heading_sin turret_cos turret_sin speed health shield energy charge \
                   engine_rating laser_rating shield_rating sensor_rating boost surge cloak hit hit_from \
                   enemies score";
        let tank = "present distance from_turret from_hull from_turret_fine speed_away speed_across \
                    its_aim_off health shield boost surge cloak";
        (named("own", own).chain(numbered("whisker", WHISKERS, "nearness")))
            .chain(numbered("enemy", ENEMIES, tank))
            .chain(named("mate", tank))
            .chain(named("battery", "present distance from_turret from_hull"))
            .collect()
    }

    #[inline]
    fn features(obs: &Obs, features: &mut [f32]) {
        let (own_part, rest) = features.split_at_mut(OWN_FEATURES);
        let (whisker_part, rest) = rest.split_at_mut(WHISKERS);
        let (tank_part, battery_part) = rest.split_at_mut((ENEMIES + 1) * TANK_FEATURES);
        let heading = Vec2::from_degrees(obs.heading);
        write(own_part, own(obs, heading));
        whisker_part.copy_from_slice(&whiskers(obs, heading));
        write(battery_part, nearest_battery(obs));
        tank_part.fill(0.0);
        if !obs.tanks.is_empty() {
            let tanks = nearest_tanks::<ENEMIES>(obs, true).into_iter().chain(nearest_tanks::<1>(obs, false));
            for (part, tank) in tank_part.chunks_exact_mut(TANK_FEATURES).zip(tanks) {
                if let Some(tank) = tank {
                    write(part, other(obs, tank));
                }
            }
        }
    }

    /// A shot waits for its charge. The special is the one with the highest positive control that the tank
    /// can pay for, and waits until none is on.
    #[inline]
    fn action(obs: &Obs, controls: &[f32]) -> Action {
        let [slew, turn, speed, fire] = [0, 1, 2, 3].map(|index| f64::from(controls[index]));
        // A policy's wishes cannot be predicted, so nothing branches on them.
        let (mut special, mut strongest) = (None, f32::MIN_POSITIVE);
        for ((each, cost), &wish) in Special::ALL.into_iter().zip(COSTS).zip(&controls[4..]) {
            let is_best = (wish >= strongest) & (cost <= obs.energy) & obs.special.is_none();
            special = select_unpredictable(is_best, Some(each), special);
            strongest = select_unpredictable(is_best, wish, strongest);
        }
        Action {
            // Squaring gives fine aim most of the control's range.
            turret: Some(obs.turret + TURN * slew * slew.abs()),
            heading: Some(obs.heading + TURN * turn),
            speed: Some(SPEED * speed),
            fire: ((MIN_POWER <= fire) & (fire <= obs.charge)).then_some(fire),
            special,
        }
    }

    #[inline]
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

#[inline(always)]
fn own(obs: &Obs, heading: Vec2) -> [f64; OWN_FEATURES] {
    let turret = Vec2::from_degrees(obs.turret - obs.heading);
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

/// 1 is touching, and 0 is out of reach. All whiskers meet one rectangle at a time, which the compiler turns
/// into vector instructions.
fn whiskers(obs: &Obs, heading: Vec2) -> [f32; WHISKERS] {
    let mut distances = [WHISKER_REACH; WHISKERS];
    if obs.nearby.0 != 0 {
        let from = obs.position() - Tile::at(obs.position()).offset(-WINDOW / 2, -WINDOW / 2).corner();
        let (cos, sin) = (heading.x as f32, heading.y as f32);
        // The nudge keeps a whisker that runs along an axis from dividing by zero.
        let slowness = |rate: f32| 1.0 / (rate + 1e-20);
        let across = WHISKER_TURNS.map(|(x, y)| slowness(x * cos - y * sin));
        let up = WHISKER_TURNS.map(|(x, y)| slowness(x * sin + y * cos));
        for corners in rectangles(obs.nearby.0) {
            let [low, high] = corners.map(|tile| tile.corner() - from);
            let span = |low: f64, high: f64, slowness: f32| {
                let (one, other) = (low as f32 * slowness, high as f32 * slowness);
                (least(one, other), most(one, other))
            };
            for index in 0..WHISKERS {
                let (x, y) = (span(low.x, high.x, across[index]), span(low.y, high.y, up[index]));
                let (enters, leaves) = (most(most(x.0, y.0), 0.0), least(x.1, y.1));
                distances[index] =
                    if enters < least(leaves, distances[index]) { enters } else { distances[index] };
            }
        }
    }
    distances.map(|distance| 1.0 - distance / WHISKER_REACH)
}

/// Covers the blocked tiles of a window. Each rectangle is its first tile, and the one past its far corner.
fn rectangles(mut blocked: u64) -> impl Iterator<Item = [Tile; 2]> {
    std::iter::from_fn(move || {
        let first = std::num::NonZero::new(blocked)?.trailing_zeros() as i32;
        let corner = Tile::new(first % WINDOW, first / WINDOW);
        let columns = ((blocked >> first).trailing_ones() as i32).min(WINDOW - corner.column);
        let (mut run, mut rows) = (((1 << columns) - 1) << first, 0);
        while blocked & run == run {
            (blocked, run, rows) = (blocked & !run, run << WINDOW, rows + 1);
        }
        Some([corner, corner.offset(columns, rows)])
    })
}

/// This and `most` are one instruction, where `f32::min` takes several to allow for a NaN.
#[inline]
fn least(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}

#[inline]
fn most(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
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
    let nearest = offsets.min_by(|one, other| one.dot(*one).total_cmp(&other.dot(*other)));
    nearest.map_or([0.0; _], |offset| place(obs, offset.length(), offset.degrees()))
}

/// That it is there, how far off, and the turns of the turret and of the hull that would face it.
fn place(obs: &Obs, distance: f64, bearing: f64) -> [f64; PLACE_FEATURES] {
    let (slew, turn) = (turn_between(obs.turret, bearing), turn_between(obs.heading, bearing));
    [1.0, distance / ARENA, slew / 45.0, turn / 180.0]
}

fn other(obs: &Obs, tank: &Sighting) -> [f64; TANK_FEATURES] {
    let offset = tank.position() - obs.position();
    let (length, bearing, velocity) = (offset.length(), offset.degrees(), tank.velocity());
    let [present, distance, slew, turn] = place(obs, length, bearing);
    let outward = offset * (1.0 / length.max(1.0));
    let [boost, surge, cloak] = Special::ALL.map(|special| f64::from(tank.special == Some(special)));
    [
        present,
        distance,
        slew,
        turn,
        (slew * 45.0) / 5.0,
        outward.dot(velocity) / SPEED,
        outward.cross(velocity) / SPEED,
        turn_between(tank.turret, bearing + 180.0) / 180.0,
        f64::from(tank.health) / HEALTH,
        f64::from(tank.shield) / HEALTH,
        boost,
        surge,
        cloak,
    ]
}
