//! What a seat is told. Numbers are rounded, because a metered bot pays for every digit that it parses.

use std::sync::Arc;

use botyard_core::math::Vec2;
use botyard_core::{Seat, Team};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::grid::{Tile, WINDOW};
use crate::patch::{Map, Patch};
use crate::rounding::{hundredths, tenths};
use crate::tank::Tank;
use crate::{Config, Laser, Ratings, Special};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Brief {
    /// This seat's team.
    pub team: Team,
    /// The team of each seat.
    pub teams: Vec<Team>,
    /// The arena runs from x = 0 to this.
    pub width: f64,
    /// The arena runs from y = 0 to this.
    pub height: f64,
    /// Every setting.
    pub rules: Arc<Config>,
    /// All 1024 by 1024 cells, as they are at the start.
    pub map: Map,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Obs {
    /// Counts from 0.
    pub tick: u32,
    pub x: f64,
    pub y: f64,
    /// Where the hull points, in degrees anticlockwise from +x.
    pub heading: f64,
    /// In metres a tick. Negative is reverse.
    pub speed: f64,
    /// Where the turret points, in degrees anticlockwise from +x.
    pub turret: f64,
    pub health: u32,
    pub shield: u32,
    pub energy: u32,
    /// From 0 to 1: the most power that can be fired.
    pub charge: f64,
    pub ratings: Ratings,
    /// The special power that is on.
    pub special: Option<Special>,
    /// The direction from which the latest hit came, if there was one since the bot last answered.
    pub hit_from: Option<f64>,
    /// The damage that this tank has done to enemies.
    pub score: u32,
    /// How many enemy tanks are alive.
    pub enemies: u32,
    pub nearby: Nearby,
    /// The living tanks in sight.
    pub tanks: Vec<Sighting>,
    /// The batteries and wrecks in sight.
    pub features: Vec<Feature>,
    /// The parts of the map that have changed since the bot last answered.
    pub map_updates: Vec<Patch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Sighting {
    pub seat: Seat,
    /// False for a team-mate.
    pub enemy: bool,
    pub x: f64,
    pub y: f64,
    pub heading: f64,
    pub speed: f64,
    pub turret: f64,
    pub health: u32,
    pub shield: u32,
    pub special: Option<Special>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Feature {
    pub kind: FeatureKind,
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FeatureKind {
    Battery,
    Wreck,
}

/// The 7 by 7 tiles about the tank's own as 49 characters, row by row from the least x and y. `#` is an
/// obstacle or outside the arena, and `.` is open ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(into = "String", from = "String")]
pub struct Nearby(pub(crate) u64);

impl From<Nearby> for String {
    fn from(Nearby(bits): Nearby) -> Self {
        (0..WINDOW * WINDOW).map(|index| if bits >> index & 1 == 1 { '#' } else { '.' }).collect()
    }
}

impl From<String> for Nearby {
    fn from(text: String) -> Self {
        Self(text.bytes().rev().fold(0, |bits, symbol| bits << 1 | u64::from(symbol == b'#')))
    }
}

impl Obs {
    pub(crate) fn position(&self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }
}

impl Sighting {
    pub(crate) fn position(&self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    pub(crate) fn velocity(&self) -> Vec2 {
        Vec2::from_degrees(self.heading) * self.speed
    }
}

impl Feature {
    pub(crate) fn position(&self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }
}

impl Laser {
    pub(crate) fn sees_point(&self, viewer: &Tank, point: Vec2) -> bool {
        viewer.specs.covers(viewer.turret.now.unit, point - viewer.position)
            && self.terrain.grid.is_in_sight(viewer.position, point)
    }

    pub(crate) fn sees_tank(&self, viewer: &Tank, tank: &Tank) -> bool {
        self.sees_point(viewer, tank.position) && !self.is_cloaked_from(viewer, tank)
    }

    fn is_cloaked_from(&self, viewer: &Tank, tank: &Tank) -> bool {
        tank.is_using(Special::Cloak)
            && (tank.position - viewer.position).length() > self.config.cloak.seen_within
    }
}

pub fn brief(game: &Laser, seat: Seat) -> Brief {
    Brief {
        team: game.tanks[seat].team,
        teams: game.tanks.iter().map(|tank| tank.team).collect(),
        width: game.config.width(),
        height: game.config.height(),
        rules: game.config.clone(),
        map: Map(game.terrain.clone()),
    }
}

pub fn observe(game: &Laser, seat: Seat, obs: &mut Obs) {
    let me = &game.tanks[seat];
    obs.tick = game.tick;
    (obs.x, obs.y) = (tenths(me.position.x), tenths(me.position.y));
    (obs.heading, obs.turret) = (tenths(me.heading.now.degrees), tenths(me.turret.now.degrees));
    obs.speed = hundredths(me.speed);
    (obs.health, obs.shield) = (me.health, me.shown_shield());
    (obs.energy, obs.charge) = (me.shown_energy(), me.shown_charge());
    (obs.ratings, obs.special, obs.hit_from, obs.score) = (me.ratings, me.special, me.hit_from, me.score);
    obs.nearby = Nearby(game.terrain.grid.around::<WINDOW>(Tile::at(me.position)));
    obs.map_updates.clear();
    game.terrain.patches_since(me.informed_at, &mut obs.map_updates);

    obs.tanks.clear();
    obs.features.clear();
    // Whether a thing is in the cone is hard to predict, so all are tested before any is branched on.
    let covers = |point: Vec2| u64::from(me.specs.covers(me.turret.now.unit, point - me.position));
    let (mut covered, mut enemies) = (0, 0);
    for &battery in game.batteries.iter().rev() {
        covered = covered << 1 | covers(battery);
    }
    for tank in game.tanks.iter().rev() {
        covered <<= 1;
        if !std::ptr::eq(tank, me) {
            covered |= covers(tank.position);
            enemies += u32::from(tank.died_at.is_none() & (tank.team != me.team));
        }
    }
    obs.enemies = enemies;
    if covered != 0 {
        look(game, me, covered, obs);
    }
}

/// `covered` has a bit for each tank and then for each battery, which is set if that is in the cone.
#[inline(never)]
fn look(game: &Laser, me: &Tank, mut covered: u64, obs: &mut Obs) {
    let feature = |kind, at: Vec2| Feature { kind, x: tenths(at.x), y: tenths(at.y) };
    while covered != 0 {
        let index = covered.trailing_zeros() as usize;
        covered &= covered - 1;
        let tank = game.tanks.get(index);
        let at = tank.map_or_else(|| game.batteries[index - game.tanks.len()], |tank| tank.position);
        if !game.terrain.grid.is_in_sight(me.position, at) {
            continue;
        }
        match tank {
            None => obs.features.push(feature(FeatureKind::Battery, at)),
            Some(tank) if game.is_cloaked_from(me, tank) => {}
            Some(tank) if tank.died_at.is_some() => obs.features.push(feature(FeatureKind::Wreck, at)),
            Some(tank) => obs.tanks.push(sighting(index, tank.team != me.team, tank)),
        }
    }
}

fn sighting(seat: Seat, enemy: bool, tank: &Tank) -> Sighting {
    Sighting {
        seat,
        enemy,
        x: tenths(tank.position.x),
        y: tenths(tank.position.y),
        heading: tenths(tank.heading.now.degrees),
        speed: hundredths(tank.speed),
        turret: tenths(tank.turret.now.degrees),
        health: tank.health,
        shield: tank.shown_shield(),
        special: tank.special,
    }
}
