//! The field is open, so a map is only its size. Tanks start at random places in it.

use botyard_core::math::Vec2;
use botyard_core::{Maps, Seed, SetupError, text};

use crate::config::FIELD_SIDES;
use crate::hull::Hull;
use crate::{Config, RoboTank};

pub const MAPS: Maps<RoboTank> = Maps { names: &["medium", "small", "large"], choose, read, write };

/// Each place that is too near another tank shrinks the gap by this factor, so any field can be filled.
const GAP_AFTER_A_MISS: f64 = 0.99;

pub fn spawn(config: &Config, count: usize, seed: Seed) -> Vec<Hull> {
    let mut rng = seed.stream("spawn", 0);
    let margin = 2.0 * config.tank_radius;
    let (mut hulls, mut gap) = (Vec::<Hull>::with_capacity(count), config.spawn_gap.max(margin));
    while hulls.len() < count {
        let [x, y] = [config.width, config.height].map(|side| rng.between(margin, side - margin).round());
        let position = Vec2::new(x, y);
        if hulls.iter().all(|other| (other.position - position).length() >= gap) {
            // Early places are freer than late ones, so each is dealt to a random seat.
            let hull = Hull { position, heading: rng.below(360) as f64, chains: [0.0; 2] };
            hulls.insert(rng.below(hulls.len() + 1), hull);
        } else {
            gap *= GAP_AFTER_A_MISS;
        }
    }
    hulls
}

fn choose(config: &mut Config, name: &str) {
    let usual = Config::default();
    let scale = match name {
        "small" => 0.5,
        "large" => 2.0,
        _ => 1.0,
    };
    (config.width, config.height) = (usual.width * scale, usual.height * scale);
}

fn read(config: &mut Config, file: &str) -> Result<(), SetupError> {
    let side = |word: &str| {
        word.parse().ok().filter(|side| FIELD_SIDES.contains(side)).ok_or_else(|| {
            let (word, (least, most)) = (text::shorten(word, 40), FIELD_SIDES.into_inner());
            SetupError(format!("`{}` is not a number from {least} to {most}", word.escape_debug()))
        })
    };
    let words = Vec::from_iter(file.trim_start_matches('\u{feff}').split_whitespace().take(3));
    let [width, height] = words[..] else {
        return Err(SetupError("a map is the field's width and height, as in `800 600`".into()));
    };
    (config.width, config.height) = (side(width)?, side(height)?);
    Ok(())
}

fn write(config: &Config, _: Seed) -> Result<String, SetupError> {
    Ok(format!("{} {}\n", config.width, config.height))
}
