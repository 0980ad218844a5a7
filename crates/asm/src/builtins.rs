//! The names that every program has.

use botyard_assembler::{Brief, Obs, Tile};

use crate::isa::{ADDRESSES, READ_ONLY};

macro_rules! values {
    ($names:ident, fn $function:ident($source:ident: $type:ty) { $($name:ident: $value:expr,)* }) => {
        const $names: &[&str] = &[$(stringify!($name)),*];

        #[inline]
        pub fn $function($source: &$type) -> [f32; $names.len()] {
            [$($value as f32),*]
        }
    };
}

values!(SENSORS, fn sensors(obs: Obs) {
    bDamage: obs.damage,
    bDealt: obs.dealt,
    bPosX: obs.x,
    bPosY: obs.y,
    bRealSpeed: obs.speed,
    bWantedSpeed: obs.wanted_speed,
    bRealDirection: obs.direction,
    bWantedDirection: obs.wanted_direction,
    bTime: obs.time,
    bReload: obs.reload,
    bFireTime: obs.fire_time,
    bFireDirection: obs.fire_direction,
    bFireRange: obs.fire_range,
    bTileX: obs.tile_x,
    bTileY: obs.tile_y,
    bTile: obs.tile,
});

values!(FIXED, fn fixed(brief: Brief) {
    bId: brief.id,
    rTeamSize: brief.team_size,
    rTeams: brief.teams,
    rArenaMinX: 0,
    rArenaMaxX: brief.rules.arena_size,
    rArenaMinY: 0,
    rArenaMaxY: brief.rules.arena_size,
    rTileSize: brief.rules.tile_size(),
    rTickTime: brief.rules.tick_ms,
    rTickCycles: brief.rules.cycles_per_tick(),
    rMatchTime: brief.rules.time_limit_s * 1000,
    rBotMinSpeed: brief.rules.min_speed,
    rBotMaxSpeed: brief.rules.max_speed,
    rBotSpeedAccel: brief.rules.acceleration,
    rBotDirSpeedMinCoef: brief.rules.turn_min_coef,
    rBotDirSpeedMaxCoef: brief.rules.turn_max_coef,
    rBotMaxDamage: brief.rules.max_damage,
    rBotRadius: brief.rules.bot_radius,
    rMissileReloadTime: brief.rules.reload_ms,
    rMissileSpeed: brief.rules.shell_speed,
    rMissileMinRange: brief.rules.min_range,
    rMissileMaxRange: brief.rules.max_range,
    rBlastInnerRadius: brief.rules.blast.inner.radius,
    rBlastInnerDamage: brief.rules.blast.inner.damage,
    rBlastMiddleRadius: brief.rules.blast.middle.radius,
    rBlastMiddleDamage: brief.rules.blast.middle.damage,
    rBlastOuterRadius: brief.rules.blast.outer.radius,
    rBlastOuterDamage: brief.rules.blast.outer.damage,
    rScanMaxRange: brief.rules.scan_range,
    rScanMaxWidth: brief.rules.scan_max_width,
    rRadioChannels: brief.rules.radio_channels,
    rRadioMessageSize: brief.rules.radio_message_values,
    rRadioBufferSize: brief.rules.radio_buffer,
    rRadioTickMessages: brief.rules.radio_messages_per_tick,
    rWallSpeedCoef: brief.rules.wall_speed_kept,
    rWallDamageCoef: brief.rules.wall_damage_coef,
    rWaterDragCoef: brief.rules.water_drag,
});

/// The sensors lie at the start of read-only memory, and the fixed values here.
pub const FIRST_FIXED: i32 = READ_ONLY + SENSORS.len() as i32;
const _: () = assert!(FIRST_FIXED + FIXED.len() as i32 <= ADDRESSES);

pub const TILE_CONSTANTS: [(&str, Tile); 4] = [
    ("mGroundTile", Tile::Ground),
    ("mWallTile", Tile::Wall),
    ("mWaterTile", Tile::Water),
    ("mHoleTile", Tile::Hole),
];

/// Each with its address.
pub fn variables() -> impl Iterator<Item = (&'static str, i32)> {
    SENSORS.iter().chain(FIXED).copied().zip(READ_ONLY..)
}
