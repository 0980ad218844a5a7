use std::collections::{BTreeMap, BTreeSet};

use botyard_league::{Format, Tournament};

use crate::simulation::{Simulation, seeding};

/// Bot 0 always beats bot 1, and so on.
fn pecking_order(bots: usize) -> Simulation {
    Simulation::of(&Vec::from_iter((0..bots).map(|bot| -9000.0 * bot as f64)))
}

fn pairs(simulation: &Simulation) -> BTreeMap<BTreeSet<usize>, usize> {
    simulation.played.iter().fold(BTreeMap::new(), |mut pairs, fixture| {
        *pairs.entry(fixture.entrants.iter().copied().collect()).or_default() += 1;
        pairs
    })
}

#[test]
fn every_format_plays_as_many_matches_as_it_says_and_each_seed_from_every_seat() {
    let formats = [
        Format::RoundRobin,
        Format::Gauntlet,
        Format::Swiss { rounds: 3 },
        Format::Knockout,
        Format::FreeForAll { seats: 3 },
    ];
    for (format, bots) in formats.into_iter().flat_map(|format| [(format, 3), (format, 8), (format, 11)]) {
        let mut simulation = pecking_order(bots);
        let promised =
            Tournament { names: &simulation.names(), format, games: 6, seeding: seeding(1) }.matches();
        let result = simulation.tournament(format, 6, 1);
        assert_eq!(result.matches, promised);
        assert!(result.standings.iter().all(|bot| bot.conduct.record.matches() >= 6), "{format:?}");
        let seats = result.seat_wins.len();
        for sample in simulation.played.chunks(seats) {
            assert!(sample.iter().all(|fixture| fixture.seed == sample[0].seed));
            assert_eq!(
                BTreeSet::from_iter(sample.iter().flat_map(|fixture| fixture.entrants.iter().enumerate()))
                    .len(),
                seats * seats
            );
        }
        assert_eq!(
            BTreeSet::from_iter(simulation.played.iter().map(|fixture| fixture.seed.0)).len() * seats,
            promised as usize
        );
    }
}

#[test]
fn a_round_robin_has_every_pair_and_a_gauntlet_only_the_firsts() {
    let mut simulation = pecking_order(30);
    simulation.tournament(Format::RoundRobin, 4, 1);
    assert_eq!(Vec::from_iter(pairs(&simulation).into_values()), [4; 435]);
    let mut simulation = pecking_order(4);
    simulation.tournament(Format::Gauntlet, 2, 1);
    assert_eq!(Vec::from_iter(pairs(&simulation).into_keys()), [[0, 1], [0, 2], [0, 3]].map(BTreeSet::from));
}

#[test]
fn a_swiss_has_no_rematch_or_second_bye_and_brings_the_best_together() {
    let mut simulation = pecking_order(9);
    simulation.elos.swap(1, 7);
    let result = simulation.tournament(Format::Swiss { rounds: 5 }, 2, 1);
    assert!(pairs(&simulation).values().all(|&matches| matches == 2));
    assert!(pairs(&simulation).contains_key(&[0, 7].into()));
    let byes = result.rounds.iter().flatten().filter(|meeting| meeting.bots.len() == 1);
    assert_eq!(BTreeSet::from_iter(byes.map(|bye| &bye.bots)).len(), 5);
}

#[test]
fn a_knockout_gives_byes_to_the_top_seeds_and_lists_its_winner_first() {
    let mut simulation = pecking_order(6);
    simulation.elos[5] = 9000.0;
    let result = simulation.tournament(Format::Knockout, 2, 1);
    let rounds = Vec::from_iter(
        result
            .rounds
            .iter()
            .map(|round| Vec::from_iter(round.iter().map(|meeting| meeting.bots.join("-"))).join(" ")),
    );
    assert_eq!(rounds, ["bot3-bot4 bot2-bot5 bot0 bot1", "bot0-bot3 bot1-bot5", "bot0-bot5"]);
    assert_eq!([&result.standings[0].name, &result.standings[1].name], ["bot5", "bot0"]);
}

#[test]
fn a_level_knockout_meeting_goes_to_the_higher_seed() {
    let result = Simulation { draws: 1.0, ..Simulation::of(&[0.0; 4]) }.tournament(Format::Knockout, 2, 1);
    assert_eq!((result.draws, result.standings[0].name.as_str()), (6, "bot0"));
}
