//! What a seat is told.

use std::sync::Arc;

use botyard_core::Seat;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Assembler, Config};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Brief {
    /// Counts within the team, from 0.
    pub id: usize,
    pub team_size: usize,
    pub teams: usize,
    /// The match's settings.
    pub rules: Arc<Config>,
    /// The ground, north first: `.` ground, `#` wall, `~` water and `O` hole.
    pub map: Arc<Vec<String>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Obs {
    /// Milliseconds since the match began.
    pub time: i64,
    pub x: f32,
    pub y: f32,
    pub speed: f32,
    pub wanted_speed: f32,
    pub direction: f32,
    pub wanted_direction: f32,
    pub damage: f32,
    /// Damage done to other teams. It stays 0 unless `report_hits` is set.
    pub dealt: f32,
    /// Milliseconds until the gun can fire.
    pub reload: i64,
    /// When the last shot was fired. Before the first, it is one reload before the start.
    pub fire_time: i64,
    pub fire_direction: f32,
    pub fire_range: f32,
    /// What the last scan found, or 0.
    pub scan_distance: f32,
    pub scan_direction: f32,
    pub scan_width: f32,
    /// The column of the bot's tile, from the west.
    pub tile_x: i32,
    /// The row of the bot's tile, from the south.
    pub tile_y: i32,
    /// 0 is ground, 1 wall, 2 water and 3 hole.
    pub tile: u8,
    /// The eight tiles around that one, anticlockwise from the east.
    pub around: [u8; 8],
    /// For each channel, the values heard since the bot was last asked, oldest first.
    pub radio: Vec<Vec<f32>>,
}

const NEIGHBOURS: [[i32; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

#[inline]
pub fn observe(game: &Assembler, seat: Seat, obs: &mut Obs) {
    let (rover, config, ground) = (&game.rovers[seat], &*game.config, &*game.ground);
    let mut radio = std::mem::take(&mut obs.radio);
    radio.resize_with(config.radio_channels, Vec::new);
    for (values, heard) in radio.iter_mut().zip(rover.inbox.channels()) {
        values.clear();
        if !heard.is_empty() {
            values.extend(heard);
        }
    }
    let [tile_x, tile_y] = ground.square(rover.position);
    *obs = Obs {
        time: game.time(),
        x: rover.position.x as f32,
        y: rover.position.y as f32,
        speed: rover.speed as f32,
        wanted_speed: rover.wanted_speed as f32,
        direction: Obs::angle(rover.direction),
        wanted_direction: Obs::angle(rover.wanted_direction),
        damage: rover.damage as f32,
        dealt: if config.report_hits { rover.dealt as f32 } else { 0.0 },
        reload: rover.reload(game.time(), config),
        fire_time: rover.last_shot.time,
        fire_direction: Obs::angle(rover.last_shot.direction),
        fire_range: rover.last_shot.range as f32,
        scan_distance: rover.last_scan.distance as f32,
        scan_direction: Obs::angle(rover.last_scan.direction),
        scan_width: rover.last_scan.width as f32,
        tile_x,
        tile_y,
        tile: ground.tile([tile_x, tile_y]) as u8,
        around: NEIGHBOURS.map(|[east, north]| ground.tile([tile_x + east, tile_y + north]) as u8),
        radio,
    };
}

impl Obs {
    /// A wrapped angle as a bot sees it. Narrowing could round it up to 360.
    #[inline]
    pub fn angle(degrees: f64) -> f32 {
        if degrees as f32 == 360.0 { 0.0 } else { degrees as f32 }
    }
}
