//! Generated boards and packages.

use std::collections::BTreeSet;

use botyard_core::FlagEffect;

use super::*;
use crate::files::{MAPS, flags};
use crate::world::Opening;
use crate::{Board, scenario, tile};

fn kind(name: &str) -> Config {
    let mut config = Config::default();
    (MAPS.choose)(&mut config, name);
    config
}

fn generate(config: &Config, robots: usize, seed: u128) -> Opening {
    scenario::opening(config, robots, Seed(seed)).unwrap()
}

fn land(board: &Board) -> usize {
    board.cells().iter().filter(|&&cell| tile::is_land(cell)).count()
}

#[test]
fn the_fractal_has_over_128_000_squares_at_one_distance_from_its_centre() {
    let board = generate(&kind("fractal"), 1, 1).board;
    let (mut unseen, mut ring, mut widest) = (board.cells().to_vec(), vec![board.cell(at(500, 500))], 0);
    unseen[ring[0]] = tile::WALL;
    while !ring.is_empty() {
        widest = widest.max(ring.len());
        let around = ring.into_iter().flat_map(|cell| board.neighbours(cell));
        ring =
            around.filter(|&cell| tile::is_land(std::mem::replace(&mut unseen[cell], tile::WALL))).collect();
    }
    assert!(widest > 128_000, "{widest}");
}

#[test]
fn the_default_is_islands_with_bridges_one_square_wide() {
    let board = generate(&Config::default(), 2, 1).board;
    let is_wet = |square: Square, way| board.tile(square.toward(way)) == tile::WATER;
    let is_bridge = |&square: &Square| {
        Direction::ALL.into_iter().any(|way| is_wet(square, way) && is_wet(square, way.opposite()))
    };
    assert!(board.reachable_from(at(1, 1)).into_iter().filter(is_bridge).count() >= 16);
}

#[test]
fn a_duel_looks_the_same_from_either_seat() {
    for (name, seed) in ["islands", "open", "maze", "rooms"]
        .into_iter()
        .flat_map(|name| (0..20).map(move |seed| (name, seed)))
    {
        let Opening { board, packages, robots, .. } =
            generate(&Config { bases: 4, package_count: 24, ..kind(name) }, 2, seed);
        let turned = |Square { x, y }| at(board.width() + 1 - x, board.height() + 1 - y);
        assert_eq!(robots[0].1.map(turned), robots[1].1);
        assert!(
            board.reachable_from(at(1, 1)).into_iter().all(|it| board.tile(it) == board.tile(turned(it)))
        );
        let straight = BTreeSet::from_iter(packages.iter().map(|&(at, it)| (at, it.to, it.weight)));
        assert_eq!(
            straight,
            straight.iter().map(|&(at, to, weight)| (turned(at), turned(to), weight)).collect()
        );
    }
}

#[test]
fn seeds_give_different_scenarios() {
    let boards =
        BTreeSet::from_iter((0..20).map(|seed| generate(&Config::default(), 2, seed).board.cells().to_vec()));
    assert_eq!(boards.len(), 20);
}

#[test]
fn packages_go_to_no_more_destinations_than_asked_for() {
    for (name, destinations) in MAPS.names.iter().flat_map(|name| (1..6).map(move |count| (name, count))) {
        let config = Config { destinations, package_count: 300, width: 40, height: 40, ..kind(name) };
        let used =
            BTreeSet::from_iter(generate(&config, 1, 5).packages.iter().map(|(_, package)| package.to));
        assert_eq!(used.len(), usize::from(destinations), "{name}");
    }
}

proptest! {
    #![proptest_config(trials(400))]

    #[test]
    fn a_scenario_of_any_size_is_all_in_reach_and_reads_back_from_the_judges_formats(
        name in prop::sample::select(MAPS.names),
        [width, height] in [prop_oneof![1..6u16, 1..70u16], prop_oneof![1..6u16, 1..70u16]],
        (bases, package_count, robots, seed) in (1..9u16, 1..40u16, 1..7usize, any::<u128>()),
    ) {
        let config = Config { width, height, bases, package_count, ..kind(name) };
        let Opening { board, packages, robots, .. } = generate(&config, robots, seed);
        assert_eq!((board.width(), board.height(), packages.len()), (width, height, package_count.into()));
        assert!(board.is_land(at(1, 1)) && robots.iter().all(|robot| board.is_land(robot.1.unwrap())));
        assert_eq!(board.reachable_from(at(1, 1)).len(), land(&board));
        assert!((1..=bases.into()).contains(&board.bases().len()));
        for (at, package) in &packages {
            assert!(board.tile(*at) == tile::BASE && board.is_land(package.to) && (1..=20).contains(&package.weight));
        }

        let FlagEffect::Reads { read, write, .. } = flags().remove(0).effect else { unreachable!() };
        let mut from_files = Config::default();
        (MAPS.read)(&mut from_files, &(MAPS.write)(&config, Seed(seed)).unwrap()).unwrap();
        read(&mut from_files, &write(&config, Seed(seed)).unwrap()).unwrap();
        let mut again = generate(&from_files, 1, 0);
        again.packages.sort_by_key(|(_, package)| package.id);
        assert_eq!((again.board, again.packages), (board, packages));
    }
}
