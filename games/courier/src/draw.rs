//! The state as a picture. The square (x, y) runs from (x - 1, y - 1) to (x, y).

use std::sync::Arc;

use botyard_core::math::Vec2;
use botyard_core::scene::{Badge, GaugeStyle, Scene, Shape, Sprite, View};
use botyard_core::{Seat, SeatSet};

use crate::board::{Board, Direction, Square, tile};
use crate::world::{Death, World};

const STAGE: u32 = 0;
const BOARD: u32 = 1;
const TURN: u32 = 2;
const LEFT: u32 = 3;
const PILES: u32 = 100;
/// A seat takes the ids from `SEAT * (seat + 1)`, and its destinations begin `DESTINATIONS` further on.
const SEAT: u32 = 200;
const DESTINATIONS: u32 = 20;

pub fn middle(square: Square) -> Vec2 {
    Vec2::new(f64::from(square.x) - 0.5, f64::from(square.y) - 0.5)
}

pub fn degrees(direction: Direction) -> f64 {
    [90.0, 0.0, 270.0, 180.0][direction as usize]
}

/// A drowned robot is shown in the water, although the rules never move it there.
pub fn resting_place(world: &World, seat: Seat) -> Vec2 {
    let (robot, at) = (&world.robots[seat], world.crowd.at[seat]);
    let ahead = at.toward(robot.facing);
    let went_ahead = world.board.is_land(at) && world.board.tile(ahead) == tile::WATER;
    middle(if robot.death == Some(Death::Drowned) && went_ahead { ahead } else { at })
}

pub fn board(board: &Board, scene: &mut Scene) {
    let rows = Arc::new(board.rows().rev().map(String::from).collect());
    scene.add(BOARD, Shape::Tiles { x: 0.0.into(), y: 0.0.into(), cell: 1.0.into(), rows });
}

pub fn scene(world: &World, scene: &mut Scene) {
    let [width, height] = [world.board.width(), world.board.height()].map(|side| f64::from(side).into());
    scene.add(STAGE, Shape::Stage { width, height, view: View::Top });
    scene.add(TURN, Shape::Readout { label: "Turn", text: world.turn.to_string() });
    if world.freight.left() > 0 {
        let text = world.freight.left().to_string();
        scene.add(LEFT, Shape::Readout { label: "Packages", text }).seen_by(SeatSet::NONE);
    }
    for (chunk, piles) in world.freight.pictures_of_piles() {
        scene.add(PILES + chunk, Shape::Piles { piles }).seen_by(SeatSet::NONE);
    }
    for (seat, robot) in world.robots.iter().enumerate() {
        let first_id = SEAT * (seat as u32 + 1);
        panel(world, seat, first_id, scene);
        if world.crowd.alive.contains(seat) || robot.death.is_some() {
            body(world, seat, first_id, scene);
        }
    }
}

fn panel(world: &World, seat: Seat, first_id: u32, scene: &mut Scene) {
    let robot = &world.robots[seat];
    let gauge = |label, value: f64, max: u32| Shape::Gauge {
        label,
        value: value.into(),
        max: f64::from(max).into(),
        style: GaugeStyle::Bar,
    };
    let readout = |label, text| Shape::Readout { label, text };
    // In a crowd, a panel has room only for its first entries.
    let items = [
        Some(readout("Score", robot.score.to_string())),
        Some(match world.capacity {
            0 => readout("Packages", world.packages_of(seat).to_string()),
            capacity => gauge("Load", world.freight.load(seat) as f64, capacity),
        }),
        (world.purse > 0).then(|| gauge("Money", robot.money.into(), world.purse)),
        Some(match robot.death {
            Some(death) => readout("Out", death.story().into()),
            None => readout("Bid", if robot.bid == 0 { "none".into() } else { robot.bid.to_string() }),
        }),
    ];
    for (id, item) in (first_id..).zip(items).filter_map(|(id, item)| Some((id, item?))) {
        scene.add(id, item).of(seat).seen_by(SeatSet::only(seat));
    }
}

fn body(world: &World, seat: Seat, first_id: u32, scene: &mut Scene) {
    let (robot, at) = (&world.robots[seat], resting_place(world, seat));
    let heading = degrees(robot.facing).into();
    let sprite = Shape::Sprite {
        sprite: Sprite::Courier,
        x: at.x.into(),
        y: at.y.into(),
        size: 0.8.into(),
        heading,
        turret: heading,
        shielded: false,
        wrecked: robot.death.is_some(),
    };
    scene.add(first_id + 10, sprite).of(seat);
    if world.packages_of(seat) > 0 {
        scene.add(first_id + 11, Shape::Badge { badge: Badge::Laden }).of(seat);
    }
    // All that a robot sees of the piles is the one under it.
    if let Some(pile) = world.freight.picture_at(world.crowd.at[seat]).filter(|_| robot.death.is_none()) {
        scene.add(first_id + 12, Shape::Piles { piles: vec![pile].into() }).believed_by(seat);
    }
    for (chunk, piles) in world.freight.pictures_of_destinations(seat) {
        let id = first_id + DESTINATIONS + chunk;
        scene.add(id, Shape::Destinations { piles }).of(seat).seen_by(SeatSet::only(seat));
    }
}
