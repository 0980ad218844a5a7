//! A map is the places of the gems.

use botyard_core::math::Vec2;
use botyard_core::{Maps, Seed, SetupError};

use crate::config::{HEIGHT, MOST_GEMS, WIDTH};
use crate::{Config, Gems, Spot};

pub const MAPS: Maps<Gems> = Maps { names: &["scatter", "ring"], choose, read, write };

const RING_GEMS: u32 = 15;
const RING_RADIUS: f64 = 25.0;

pub fn gems(config: &Config, seed: Seed) -> Result<Vec<Spot>, SetupError> {
    if let Some([x, y]) = config.layout.iter().find(|&&place| !is_in_field(place)) {
        return Err(SetupError(format!("layout: the gem at {x} {y} is outside the field")));
    }
    if !config.layout.is_empty() {
        return Ok(config.layout.iter().map(|&[x, y]| Spot { x, y }).collect());
    }
    let mut rng = seed.stream("map", 0);
    let mut along = |side| rng.between(1.0, side - 1.0).round();
    Ok((0..config.gems).map(|_| Spot { x: along(WIDTH), y: along(HEIGHT) }).collect())
}

fn is_in_field([x, y]: [f64; 2]) -> bool {
    (0.0..=WIDTH).contains(&x) && (0.0..=HEIGHT).contains(&y)
}

fn choose(config: &mut Config, name: &str) {
    let on_ring = |index| {
        let way = Vec2::from_degrees(f64::from(360 * index / RING_GEMS)) * RING_RADIUS;
        [(WIDTH / 2.0 + way.x).round(), (HEIGHT / 2.0 + way.y).round()]
    };
    config.layout = if name == "ring" { (0..RING_GEMS).map(on_ring).collect() } else { Vec::new() };
}

fn read(config: &mut Config, file: &str) -> Result<(), SetupError> {
    let place = |(line, number): (&str, usize)| {
        let numbers: Option<Vec<f64>> = line.split_whitespace().map(|word| word.parse().ok()).collect();
        numbers.and_then(|numbers| numbers.try_into().ok()).filter(|&place| is_in_field(place)).ok_or_else(
            || {
                SetupError(format!(
                    "line {number}: expected a gem's x, from 0 to {WIDTH}, and its y, from 0 to {HEIGHT}"
                ))
            },
        )
    };
    let lines =
        file.trim_start_matches('\u{feff}').lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    config.layout = lines.take(MOST_GEMS + 1).map(place).collect::<Result<_, _>>()?;
    if !(1..=MOST_GEMS).contains(&config.layout.len()) {
        return Err(SetupError(format!("a map has 1 to {MOST_GEMS} gems")));
    }
    Ok(())
}

fn write(config: &Config, seed: Seed) -> Result<String, SetupError> {
    Ok(gems(config, seed)?.iter().map(|Spot { x, y }| format!("{x} {y}\n")).collect())
}
