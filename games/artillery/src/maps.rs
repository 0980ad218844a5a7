//! Generated ground, and map files.

use botyard_core::{Maps, Rng, Seed, SetupError, text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::config::{MAP_WIDTHS, MAX_MAP_HEIGHT};
use crate::terrain::snap;
use crate::{Artillery, Config};

pub const MAPS: Maps<Artillery> =
    Maps { names: &["mixed", "hills", "ridge", "valley", "flat"], choose, read, write };

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MapKind {
    Mixed,
    Hills,
    Ridge,
    Valley,
    Flat,
    Custom,
}

/// The ground on which every round of a match begins.
pub fn heights(config: &Config, seed: Seed) -> Vec<f64> {
    match config.map {
        MapKind::Custom => config.heights.iter().copied().map(snap).collect(),
        _ => generate(config, &mut seed.stream("map", 0)),
    }
}

/// Rolling noise around a level, with a swell or a hollow near the middle. Heights are fractions of
/// `map_height` and places are fractions of the width, so that a map of any size looks alike.
fn generate(config: &Config, rng: &mut Rng) -> Vec<f64> {
    let kind = match config.map {
        MapKind::Mixed => [MapKind::Hills, MapKind::Ridge, MapKind::Valley][rng.below(3)],
        kind => kind,
    };
    let (level, roughness, swell, swell_reach) = match kind {
        MapKind::Hills => (0.25, 0.11, 0.0, 1.0),
        MapKind::Ridge => (0.19, 0.05, rng.between(0.2, 0.34), rng.between(0.15, 0.22)),
        MapKind::Valley => (0.36, 0.045, -rng.between(0.17, 0.26), rng.between(0.42, 0.55)),
        _ => (0.2, 0.0, 0.0, 1.0),
    };
    let swell_centre = rng.between(0.45, 0.55);
    let (broad, medium, fine) = (Noise::<6>::new(rng), Noise::<14>::new(rng), Noise::<33>::new(rng));
    let height = |column: usize| {
        let place = column as f64 / (config.map_width - 1) as f64;
        let noise = broad.at(place) + 0.3 * medium.at(place) + 0.08 * fine.at(place);
        let nearness = (1.0 - (place - swell_centre).abs() / swell_reach).max(0.0);
        snap(config.map_height * (level + roughness * noise + swell * ease(nearness)))
    };
    (0..config.map_width).map(height).collect()
}

/// A smooth curve through evenly spaced random values from -1 to 1.
struct Noise<const KNOTS: usize>([f64; KNOTS]);

impl<const KNOTS: usize> Noise<KNOTS> {
    fn new(rng: &mut Rng) -> Self {
        Self(std::array::from_fn(|_| rng.between(-1.0, 1.0)))
    }

    fn at(&self, place: f64) -> f64 {
        let along = place * (KNOTS - 1) as f64;
        let knot = (along as usize).min(KNOTS - 2);
        self.0[knot] + (self.0[knot + 1] - self.0[knot]) * ease(along - knot as f64)
    }
}

fn ease(fraction: f64) -> f64 {
    fraction * fraction * (3.0 - 2.0 * fraction)
}

fn choose(config: &mut Config, name: &str) {
    config.map = serde_json::from_value(name.into()).expect("every listed map is a kind");
    config.heights.clear();
}

fn read(config: &mut Config, file: &str) -> Result<(), SetupError> {
    let mut heights = Vec::new();
    for (line, number) in file.trim_start_matches('\u{feff}').lines().zip(1..) {
        for word in line.split_ascii_whitespace() {
            heights.push(parse_height(word).map_err(|problem| {
                SetupError(format!("line {number}: `{}` {problem}", text::shorten(word, 40).escape_debug()))
            })?);
        }
    }
    if !MAP_WIDTHS.contains(&heights.len()) {
        let (fewest, most) = MAP_WIDTHS.into_inner();
        let found = heights.len();
        return Err(SetupError(format!("a map needs {fewest} to {most} heights, and this has {found}")));
    }
    config.map = MapKind::Custom;
    config.map_width = heights.len();
    config.map_height = heights.iter().copied().fold(config.map_height, f64::max);
    config.heights = heights;
    Ok(())
}

fn parse_height(word: &str) -> Result<f64, String> {
    match word.parse() {
        Ok(height) if (0.0..=MAX_MAP_HEIGHT).contains(&height) => Ok(height),
        Ok(_) => Err(format!("is not a height from 0 to {MAX_MAP_HEIGHT}")),
        Err(_) if word.contains(',') => {
            Err("has a comma: separate heights with white space, and write decimals with a point".into())
        }
        Err(_) => Err("is not a number: a map holds only heights, separated by white space".into()),
    }
}

fn write(config: &Config, seed: Seed) -> Result<String, SetupError> {
    config.check()?;
    Ok(heights(config, seed).iter().map(|height| format!("{height}\n")).collect())
}
