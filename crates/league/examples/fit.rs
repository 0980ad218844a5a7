//! Rates 500 bots from a million simulated results, for `scripts/bench ratings`.

use botyard_core::Seed;
use botyard_league::rating::{Evidence, expected_score, rate};

const BOTS: usize = 500;
const RESULTS: usize = 1_000_000;

fn main() {
    let mut random = Seed(botyard_runner::random_bits()).stream("results", 0);
    let strengths = Vec::from_iter((0..BOTS).map(|_| random.between(-3.0, 3.0)));
    let mut evidence = Evidence::new(BOTS);
    for _ in 0..RESULTS / 2 {
        let first = random.below(BOTS);
        let second = (first + 1 + random.below(BOTS - 1)) % BOTS;
        let chance = expected_score(strengths[first] - strengths[second]);
        let ranks = [(); 2].map(|()| if random.chance(chance) { [1, 2] } else { [2, 1] });
        evidence.add_sample(&[first, second], ranks.as_flattened());
    }
    let everyone = Vec::from_iter(0..BOTS);
    println!("{:?}", rate(&evidence, &everyone, &everyone)[0]);
}
