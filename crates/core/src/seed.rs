use std::fmt;
use std::str::FromStr;

use rand_chacha::ChaCha12Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// Decides everything in a match. In JSON it is a decimal string, because it does not fit a double.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Seed(pub u128);

impl Seed {
    /// An independent stream for one purpose. The seed is part of a cipher's key, so no amount of one
    /// stream reveals the seed or another stream.
    pub fn stream(self, purpose: &str, index: u64) -> Rng {
        let mut key = [0; 32];
        key[..16].copy_from_slice(&self.0.to_le_bytes());
        key[16..24].copy_from_slice(&xxh3_64(purpose.as_bytes()).to_le_bytes());
        key[24..].copy_from_slice(&index.to_le_bytes());
        Rng(ChaCha12Rng::from_seed(key))
    }

    /// The seed of one match in a series.
    pub fn nth(self, index: u64) -> Self {
        let mut stream = self.stream("series", index);
        Self(u128::from(stream.bits()) << 64 | u128::from(stream.bits()))
    }

    /// The seed that a seat's bot is given. It has 53 bits, so that any language can hold it as a number.
    pub fn for_seat(self, seat: crate::Seat) -> Self {
        Self(u128::from(self.stream("bot", seat as u64).bits() >> 11))
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl FromStr for Seed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self).map_err(|_| "a seed is a whole number from 0 to 2^128 - 1")
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> Self {
        seed.to_string()
    }
}

impl TryFrom<String> for Seed {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

/// A random stream. The distributions are ours because `rand` may change its own between releases,
/// which would change every match.
#[derive(Clone, Debug)]
pub struct Rng(ChaCha12Rng);

impl Rng {
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A whole number in `0..bound`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// A number from `low` up to `high`.
    #[inline]
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        let unit = (self.bits() >> 11) as f64 / (1u64 << 53) as f64;
        low + (high - low) * unit
    }

    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.between(0.0, 1.0) < probability
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_part_of_a_streams_name_matters() {
        let first = |seed, purpose, index| Seed(seed).stream(purpose, index).bits();
        assert_eq!(first(7, "map", 0), first(7, "map", 0));
        for other in
            [first(8, "map", 0), first(7 | 1 << 127, "map", 0), first(7, "wind", 0), first(7, "map", 1)]
        {
            assert_ne!(first(7, "map", 0), other);
        }
    }

    #[test]
    fn draws_cover_their_range_evenly() {
        let mut rng = Seed(1).stream("test", 0);
        let mut counts = [0; 5];
        for _ in 0..5000 {
            counts[rng.below(5)] += 1;
            assert!((-2.0..3.0).contains(&rng.between(-2.0, 3.0)));
        }
        assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
    }

    #[test]
    fn the_largest_seed_survives_json() {
        let json = serde_json::to_string(&Seed(u128::MAX)).unwrap();
        assert_eq!(json, "\"340282366920938463463374607431768211455\"");
        assert_eq!(serde_json::from_str::<Seed>(&json).unwrap(), Seed(u128::MAX));
    }
}
