//! The state as a picture, and a step's events.

use botyard_core::scene::{BlastStyle, Color, Event, GaugeStyle, Scene, Shape, Sketch, Sprite, View};
use botyard_core::{Report, Seat};

use crate::config::{HEIGHT, WIDTH};
use crate::{Gems, Spot};

const STAGE: u32 = 0;
const CLOCK: u32 = 1;
const ROVERS: u32 = 10;
const SCORES: u32 = 20;
const GEMS: u32 = 100;

const ROVER_LENGTH: f64 = 5.0;
const GEM_RADIUS: f64 = 1.0;

pub fn scene(game: &Gems, scene: &mut Scene) {
    scene.add(STAGE, Shape::Stage { width: WIDTH.into(), height: HEIGHT.into(), view: View::Top });
    scene.add(CLOCK, Shape::Readout { label: "Steps left", text: game.steps_left.to_string() });
    for (seat, rover) in game.rovers.iter().enumerate() {
        let heading = game.headings[seat].into();
        let sprite = Shape::Sprite {
            sprite: Sprite::Rover,
            x: rover.at.x.into(),
            y: rover.at.y.into(),
            size: ROVER_LENGTH.into(),
            heading,
            turret: heading,
            shielded: false,
            wrecked: false,
        };
        let (value, max) = (f64::from(rover.score).into(), (game.gems.len() as f64).into());
        scene.add(ROVERS + seat as u32, sprite).of(seat);
        scene
            .add(SCORES + seat as u32, Shape::Gauge { label: "Gems", value, max, style: GaugeStyle::Bar })
            .of(seat);
    }
    for (id, gem) in (GEMS..).zip(&game.gems) {
        if let Some(Spot { x, y }) = *gem {
            let (radius, color) = (GEM_RADIUS.into(), Some(Color::Green));
            scene.add(id, Shape::Sketch(Sketch::Circle { x: x.into(), y: y.into(), radius, color }));
        }
    }
}

pub fn collected(seat: Seat, Spot { x, y }: Spot, report: &mut Report) {
    let Some(film) = &mut report.film else { return };
    let radius = (2.0 * GEM_RADIUS).into();
    film.event(Event::Blast { style: BlastStyle::Sparks, x: x.into(), y: y.into(), radius }).of(seat);
    film.event(Event::Caption { text: "collects a gem".into() }).of(seat);
}
