//! A seat's view as numbers. RULES.md lists them. The scales are those of the default settings.

use botyard_core::encode::{Control, RewardPart, named, numbered};
use botyard_core::math::{Vec2, sin_cos, turn_between};
use botyard_core::{Encode, Seat};

use crate::{Action, Assembler, Fire, Obs, Scan, Tile};

const ARENA: f32 = 1024.0;
const SPEED: f32 = 50.0;
const DAMAGE: f32 = 100.0;
const RELOAD_MS: f32 = 1000.0;
const MATCH_MS: f32 = 300_000.0;
const SCAN_RANGE: f32 = 900.0;
const SCAN_WIDTH: f32 = 20.0;
const GUN_RANGE: f32 = 700.0;
const TILE: f32 = 32.0;
/// How far a shot may be aimed from the last scan, which is enough to lead the quickest target.
const LEAD_DEGREES: f32 = 30.0;
const LEAD_METRES: f32 = 150.0;

const SCALARS: usize = 23;
const HAZARDS: [Tile; 3] = [Tile::Wall, Tile::Water, Tile::Hole];
/// The newest values heard on channel 0, and the length of a learner's message.
const WORDS: usize = 2;

impl Encode for Assembler {
    const FEATURES: usize = SCALARS + 8 * HAZARDS.len() + WORDS;
    const CONTROLS: &'static [Control] = &[
        Control::axis("turn", 9),
        Control::axis("speed", 5),
        Control::axis("scan_turn", 15),
        Control::axis("scan_width", 5),
        Control::switch("fire"),
        Control::axis("fire_direction", 11),
        Control::axis("fire_range", 11),
        Control::switch("send"),
        Control::axis("word0", 5),
        Control::axis("word1", 5),
    ];
    const REWARD_PARTS: &'static [RewardPart] = &[
        RewardPart::new("damage_dealt", 1.0),
        RewardPart::new("damage_taken", 1.0),
        RewardPart::new("contact", 0.2),
    ];

    fn feature_names() -> Vec<String> {
        let own = "x y x_in_tile y_in_tile speed wanted_speed heading_cos heading_sin turn_to_come damage \
                   reload time";
        let scan = "found distance width cos sin from_heading_cos from_heading_sin contact_x contact_y";
        let around = |hazard| named(hazard, "e ne n nw w sw s se");
        (named("own", own).chain(named("scan", scan)).chain(named("own", "in_water heard")))
            .chain(["wall", "water", "hole"].into_iter().flat_map(around))
            .chain(numbered("word", WORDS, "heard"))
            .collect()
    }

    fn features(obs: &Obs, features: &mut [f32]) {
        let unit = |degrees: f32| {
            let (sin, cos) = sin_cos(degrees.into());
            [cos as f32, sin as f32]
        };
        let (heading, scan, relative) =
            (unit(obs.direction), unit(obs.scan_direction), unit(obs.scan_direction - obs.direction));
        let heard = obs.radio.first().and_then(|values| values.last_chunk::<WORDS>());
        let contact = Vec2::new(scan[0].into(), scan[1].into()) * f64::from(obs.scan_distance / SCAN_RANGE);
        let scalars: [f32; SCALARS] = [
            2.0 * obs.x / ARENA - 1.0,
            2.0 * obs.y / ARENA - 1.0,
            2.0 * (obs.x / TILE - obs.tile_x as f32) - 1.0,
            2.0 * (obs.y / TILE - obs.tile_y as f32) - 1.0,
            obs.speed / SPEED,
            obs.wanted_speed / SPEED,
            heading[0],
            heading[1],
            turn_between(obs.direction.into(), obs.wanted_direction.into()) as f32 / 180.0,
            obs.damage / DAMAGE,
            obs.reload as f32 / RELOAD_MS,
            obs.time as f32 / MATCH_MS,
            f32::from(obs.scan_distance > 0.0),
            obs.scan_distance / SCAN_RANGE,
            obs.scan_width / SCAN_WIDTH,
            scan[0],
            scan[1],
            relative[0],
            relative[1],
            contact.x as f32,
            contact.y as f32,
            f32::from(obs.tile == Tile::Water as u8),
            f32::from(heard.is_some()),
        ];
        let hazards =
            HAZARDS.iter().flat_map(|&hazard| obs.around.map(|tile| f32::from(tile == hazard as u8)));
        let values = scalars.into_iter().chain(hazards).chain(heard.copied().unwrap_or_default());
        features.iter_mut().zip(values).for_each(|(feature, value)| *feature = value.clamp(-1.0, 1.0));
    }

    /// Aim is relative to the last scan, so that controls near 0 keep a contact and fire at it.
    fn action(obs: &Obs, controls: &[f32]) -> Action {
        let control = |index: usize| controls[index];
        let fraction = |index: usize| (control(index) + 1.0) / 2.0;
        let words = &controls[8..];
        let speaks = control(7) > 0.0;
        Action {
            drive: Some(obs.direction + 180.0 * control(0)),
            speed: Some(SPEED * fraction(1)),
            scan: Some(Scan {
                // Cubed, so that one control serves both for fine tracking and for looking behind.
                direction: obs.scan_direction + 180.0 * control(2) * control(2) * control(2),
                width: SCAN_WIDTH * fraction(3),
            }),
            fire: (control(4) > 0.0).then(|| Fire {
                direction: obs.scan_direction + LEAD_DEGREES * control(5),
                range: (if obs.scan_distance > 0.0 { obs.scan_distance } else { GUN_RANGE }
                    + LEAD_METRES * control(6))
                .clamp(0.0, GUN_RANGE),
            }),
            send: Vec::from_iter(speaks.then(|| crate::Message { channel: 0, values: words.to_vec() })),
            sleep: 0,
        }
    }

    fn reward(before: &Obs, after: &Obs, parts: &mut [f32]) {
        let seconds = (after.time - before.time) as f32 / 1000.0;
        parts.copy_from_slice(&[
            0.0,
            (before.damage - after.damage) / DAMAGE,
            if after.scan_distance > 0.0 { seconds / 100.0 } else { 0.0 },
        ]);
    }

    fn untold_reward(&self, seat: Seat) -> Option<(usize, f32)> {
        Some((0, self.rovers[seat].dealt as f32 / DAMAGE))
    }
}
