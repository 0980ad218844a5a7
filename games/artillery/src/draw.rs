//! The state as a picture.

use botyard_core::math::Vec2;
use botyard_core::scene::{GaugeStyle, Scene, Shape, Sketch, Sprite, View};
use botyard_core::{Seat, SeatSet};

use crate::Artillery;
use crate::tank::Tank;
use crate::weapons::Weapon;

const STAGE: u32 = 0;
const ROUND: u32 = 1;
const TURN: u32 = 2;
const WIND: u32 = 3;
/// A seat's panel takes the ids from `PANEL * (seat + 1)`.
const PANEL: u32 = 10;
/// A round's ground and tanks take the ids from `FIELD * round`, so that one round fades into the next.
const FIELD: u32 = 100;

/// The gun and the tracks stand out beyond the hull.
const SPRITE_PER_HULL_WIDTH: f64 = 1.2;

pub fn scene(game: &Artillery, scene: &mut Scene) {
    let (rules, round) = (&game.rules, &game.round);
    let (width, height) = (rules.max_x().into(), rules.map_height.into());
    scene.add(STAGE, Shape::Stage { width, height, view: View::Side });
    scene
        .add(ROUND, Shape::Readout { label: "Round", text: format!("{} of {}", round.number, rules.rounds) });
    scene.add(TURN, Shape::Readout { label: "Turn", text: format!("{} of {}", round.turn, rules.max_turns) });
    scene
        .add(WIND, Shape::Wind { value: game.wind().into(), max: rules.max_wind.into() })
        .seen_by(SeatSet::NONE);

    let field = FIELD * round.number;
    let heights = round.terrain.heights().iter().map(|&height| height.into()).collect();
    scene.add(field, Shape::Terrain { heights });
    for (seat, tank) in round.tanks.iter().enumerate() {
        panel(game, seat, scene);
        let id = field + 1 + seat as u32;
        let body = scene.add(id, sprite(game, tank, tank.position)).of(seat);
        if !round.in_sight {
            body.seen_by(SeatSet::only(seat));
            if let Some(sighting) = tank.sighting {
                scene.add(id + 2, sprite(game, tank, sighting.position)).of(seat).believed_by(1 - seat);
            }
            scene.add(id + 4, target_window(game, seat)).of(seat).believed_by(1 - seat);
        }
    }
}

fn panel(game: &Artillery, seat: Seat, scene: &mut Scene) {
    let (rules, tank) = (&game.rules, &game.round.tanks[seat]);
    let gauge = |label, value: u32, max: u32, style| Shape::Gauge {
        label,
        value: f64::from(value).into(),
        max: f64::from(max).into(),
        style,
    };
    let stock: Vec<_> = Weapon::FOR_SALE
        .into_iter()
        .filter(|&weapon| tank.ammo[weapon] > 0)
        .map(|weapon| format!("{} ×{}", weapon.noun(), tank.ammo[weapon]))
        .collect();
    let ammo = if stock.is_empty() { "shells only".into() } else { stock.join(", ") };
    let items = [
        gauge("HP", tank.hp, rules.starting_hp, GaugeStyle::Bar),
        gauge("Rounds", game.tallies[seat].rounds_won, rules.rounds, GaugeStyle::Pips),
        Shape::Readout { label: "Gold", text: tank.gold.to_string() },
        Shape::Readout { label: "Ammo", text: ammo },
    ];
    for (id, item) in (PANEL * (seat as u32 + 1)..).zip(items) {
        scene.add(id, item).of(seat);
    }
}

/// All of it but `position` is public, so it serves for a last sighting too.
fn sprite(game: &Artillery, tank: &Tank, position: Vec2) -> Shape {
    let (terrain, width) = (&game.round.terrain, game.rules.tank_width);
    let rise = terrain.height_at(position.x + width / 2.0) - terrain.height_at(position.x - width / 2.0);
    Shape::Sprite {
        sprite: Sprite::SideTank,
        x: position.x.into(),
        y: position.y.into(),
        size: (width * SPRITE_PER_HULL_WIDTH).into(),
        heading: if tank.buried { 0.0 } else { Vec2::new(width, rise).degrees() }.into(),
        turret: tank.turret.into(),
        shielded: tank.shield,
        wrecked: tank.hp == 0,
    }
}

/// A box around the ground on which a hidden tank may stand.
fn target_window(game: &Artillery, target: Seat) -> Shape {
    let [left, right] = game.round.target_window(target, &game.rules);
    let ground = &game.round.terrain.heights()[left as usize..=right.ceil() as usize];
    let bottom = ground.iter().copied().fold(f64::INFINITY, f64::min);
    let top = ground.iter().copied().fold(0.0, f64::max) + 2.0 * game.rules.tank_height;
    Shape::Sketch(Sketch::Rect {
        x: left.into(),
        y: bottom.into(),
        width: (right - left).into(),
        height: (top - bottom).into(),
        color: None,
    })
}
