use botyard_core::Seed;
use botyard_league::Format;
use botyard_league::rating::{Evidence, Tally, rate};

use crate::simulation::Simulation;

/// The share of intervals that hold the truth, and of tournaments in which every rank range does.
fn coverage(simulation: &Simulation, format: Format, games: u32, runs: u128) -> (f64, f64) {
    let elos = &simulation.elos;
    let mean = elos.iter().sum::<f64>() / elos.len() as f64;
    let (mut covered, mut ranked) = (0, 0);
    for seed in 0..runs {
        let standings = simulation.clone().tournament(format, games, seed).standings;
        let holds = |[low, high]: [i32; 2], truth| (f64::from(low)..=f64::from(high)).contains(&truth);
        covered += standings
            .iter()
            .filter(|bot| holds(bot.rating.rating_interval, elos[bot.entrant] - mean))
            .count();
        ranked += usize::from(standings.iter().all(|bot| {
            let [best, worst] = bot.rating.rank_range;
            let truth = elos[bot.entrant];
            best <= 1 + elos.iter().filter(|&&elo| elo > truth).count()
                && worst >= elos.iter().filter(|&&elo| elo >= truth).count()
        }));
    }
    (covered as f64 / (runs as usize * elos.len()) as f64, ranked as f64 / runs as f64)
}

#[test]
fn intervals_cover_the_truth_95_times_in_100() {
    let field = Simulation::of(&[-250.0, -100.0, -20.0, 0.0, 120.0, 300.0]);
    let cases = [
        ("two bots", Simulation::of(&[0.0, 100.0]), Format::RoundRobin, 100, 3000),
        ("round robin", field.clone(), Format::RoundRobin, 20, 600),
        ("many draws", Simulation { draws: 0.6, ..field.clone() }, Format::RoundRobin, 40, 500),
        ("pairs that echo", Simulation { echo: 0.8, ..field.clone() }, Format::RoundRobin, 40, 500),
        ("gauntlet", field.clone(), Format::Gauntlet, 100, 500),
        ("free-for-all", field.clone(), Format::FreeForAll { seats: 4 }, 120, 500),
        ("a crowd that echoes", Simulation { echo: 0.5, ..field }, Format::FreeForAll { seats: 3 }, 180, 400),
    ];
    for (name, simulation, format, games, runs) in cases {
        let (intervals, ranks) = coverage(&simulation, format, games, runs);
        println!("{name}: intervals {intervals:.3}, rank ranges {ranks:.3}");
        assert!((0.93..=0.97).contains(&intervals) && ranks >= 0.95, "{name}: {intervals}, {ranks}");
    }
}

#[test]
fn six_equal_bots_come_out_tied() {
    let (_, tied) = coverage(&Simulation::of(&[0.0; 6]), Format::RoundRobin, 100, 400);
    assert!(tied >= 0.95, "{tied}");
}

#[test]
fn a_ladder_of_perfect_records_has_finite_ratings_and_clear_ranks() {
    let result =
        Simulation::of(&[0.0, 9000.0, 3000.0, 12000.0, 6000.0]).tournament(Format::RoundRobin, 40, 1);
    let places = Vec::from_iter(result.standings.iter().map(|bot| (bot.entrant, bot.rating.rank_range)));
    assert_eq!(places, [(3, [1, 1]), (1, [2, 2]), (4, [3, 3]), (2, [4, 4]), (0, [5, 5])]);
    assert!(result.standings[0].rating.rating_interval.iter().all(|end| (200..2000).contains(end)));
}

#[test]
fn the_order_of_results_does_not_matter() {
    let mut rng = Seed(1).stream("results", 0);
    let mut results = Vec::from_iter((0..500).map(|_| {
        let first = rng.below(20);
        ([first, (first + 1 + rng.below(19)) % 20], [1 + rng.below(2) as u32, 1 + rng.below(2) as u32])
    }));
    let ratings = |results: &[([usize; 2], [u32; 2])]| {
        let (mut evidence, everyone) = (Evidence::new(20), Vec::from_iter(0..20));
        results.iter().for_each(|(bots, ranks)| evidence.add_sample(bots, ranks));
        rate(&evidence, &everyone, &everyone)
    };
    let before = ratings(&results);
    results.sort();
    assert_eq!(ratings(&results), before);
}

#[test]
fn ratings_count_from_the_anchors_and_a_stranger_could_be_anywhere() {
    let mut evidence = Evidence::new(3);
    (0..4000).for_each(|game| evidence.add_duels(1, 0, Tally::of_sample(1.0, f64::from(game % 4 != 0))));
    let ratings = rate(&evidence, &[0, 1, 2], &[0]);
    assert_eq!((ratings[0].rating_interval, ratings[1].rating, ratings[2].rank_range), ([0, 0], 191, [1, 3]));
}

#[test]
fn a_field_too_large_for_exact_errors_is_covered_too() {
    let field = Simulation::of(&Vec::from_iter((0..1500).map(|bot| f64::from(bot % 400))));
    let (intervals, _) = coverage(&field, Format::FreeForAll { seats: 2 }, 160, 1);
    assert!((0.93..=0.97).contains(&intervals), "{intervals}");
}
