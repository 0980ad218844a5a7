//! Games that cannot be won, or hardly played. No bot may panic, run for ever or throw its life away.

use botyard_core::Seed;

use super::{Order, Table, scenario};
use crate::config::MAX_AMOUNT;
use crate::world::Death;
use crate::{Config, MapKind};

const PLAYERS: [&str; 3] = ["rookie", "radical", "champion"];

/// With this much money, only giving up can end a game that cannot be finished.
#[track_caller]
fn each_scores(rows: &[&str], orders: &[Order], score: u64) {
    let config = Config { money: MAX_AMOUNT, ..scenario(rows, orders) };
    for player in PLAYERS {
        let table = Table::new(&config, &[player]).finish(200);
        assert_eq!((table.score(), &table.report.corrections[..]), (score, &[][..]), "{player}");
        assert_ne!(table.game.world.robots[0].death, Some(Death::Drowned), "{player}");
    }
}

#[test]
fn a_base_that_cannot_be_reached() {
    each_scores(&["@~1...@"], &[([1, 1], [4, 1], 30), ([7, 1], [4, 1], 5)], 5);
}

#[test]
fn a_destination_that_cannot_be_reached() {
    each_scores(&[".#1...@"], &[([7, 1], [1, 1], 50), ([7, 1], [4, 1], 5)], 5);
}

#[test]
fn a_package_too_heavy_to_lift() {
    each_scores(&["1..@"], &[([4, 1], [1, 1], 51), ([4, 1], [1, 1], MAX_AMOUNT), ([4, 1], [2, 1], 50)], 50);
}

#[test]
fn a_board_of_one_square() {
    each_scores(&["1"], &[([1, 1], [1, 1], 40), ([1, 1], [1, 1], 40)], 80);
    each_scores(&["1"], &[([1, 1], [1, 1], 99)], 0);
}

#[test]
fn a_robot_walled_in_or_marooned() {
    each_scores(&["###.", "#1#@", "###."], &[([4, 2], [4, 1], 5)], 0);
    each_scores(&["~~~.", "~1~@", "~~~."], &[([4, 2], [4, 1], 5)], 0);
}

#[test]
fn packages_off_the_bases_are_found_before_it_gives_up() {
    each_scores(&["....", ".##.", "1.@#"], &[([4, 2], [1, 1], 7), ([3, 1], [1, 1], 99)], 7);
}

#[test]
fn packages_that_weigh_nothing_are_delivered_even_with_no_capacity() {
    let config = Config { capacity: 0, ..scenario(&["1.@."], &[([3, 1], [1, 1], 0), ([3, 1], [4, 1], 0)]) };
    for player in PLAYERS {
        assert!(Table::new(&config, &[player]).finish(20).obs(0).alive, "{player}");
    }
}

#[test]
fn a_package_that_another_robot_took() {
    // Both robots stand on package 0, and the rival is quicker. It then drowns with it.
    let orders = [([2, 2], [1, 2], 50), ([6, 2], [5, 2], 8)];
    let config = Config { starts: vec![[2, 2]; 2], ..scenario(&[".....@", "#~####"], &orders) };
    for player in PLAYERS {
        let table = Table::new(&config, &[player, "4000 Pick 0; 900 Move S"]).finish(30);
        assert!(table.score() == 8 && table.obs(0).alive, "{player}");
    }
}

#[test]
fn robots_that_can_do_no_more_do_not_wait_for_each_other() {
    let config = Config { money: MAX_AMOUNT, ..scenario(&["1.@.2"], &[([3, 1], [1, 1], 99)]) };
    for players in PLAYERS.map(|player| [player; 2]) {
        Table::new(&config, &players).finish(500);
    }
}

#[test]
fn a_crowd_on_one_square_plays_to_the_end() {
    let config =
        Config { map: MapKind::Open, width: 6, height: 6, start: vec![3, 3], money: 60, ..Config::default() };
    let table =
        Table::new(&config, &["champion", "radical", "random", "rookie", "champion", "idle"]).finish(61);
    assert!(table.game.world.robots.iter().map(|robot| robot.score).sum::<u64>() > 0);
}

#[test]
fn the_largest_amounts_do_not_overflow() {
    let config =
        Config { money: MAX_AMOUNT, capacity: MAX_AMOUNT, max_weight: MAX_AMOUNT, ..Config::default() };
    let table = Table::new(&config, &["champion", "radical"]).finish(5000);
    assert!(table.score() > MAX_AMOUNT.into());
}

#[test]
fn the_largest_board_is_played() {
    let config =
        Config { map: MapKind::Fractal, package_count: 10_000, bases: 40, money: 3000, ..Config::default() };
    for player in ["radical", "champion"] {
        assert!(Table::new(&config, &[player]).finish(3001).score() > 0, "{player}");
    }
}

/// Alone, each delivers all that can be delivered. In company, none makes a slip.
#[test]
fn on_boards_of_noise_nothing_is_left_undelivered() {
    for seed in (0..150).map(Seed) {
        let rng = &mut seed.stream("noise", 0);
        let (width, height) = (1 + rng.below(8), 1 + rng.below(8));
        let mut rows = Vec::from_iter(
            (0..height).map(|_| Vec::from_iter((0..width).map(|_| b"......@#~"[rng.below(9)]))),
        );
        let mut land = || {
            let (x, y) = (rng.below(width), rng.below(height));
            rows[height - 1 - y][x] = b"..@"[rng.below(3)];
            ([x as u16 + 1, y as u16 + 1], rng.below(60) as u32)
        };
        let orders =
            Vec::from_iter((0..1 + seed.0 % 9).map(|_| (land(), land())).map(|(at, to)| (at.0, to.0, at.1)));
        let starts = vec![land().0, land().0, land().0];
        let rows = Vec::from_iter(rows.iter().map(|row| str::from_utf8(row).unwrap()));
        let config = Config { starts, ..scenario(&rows, &orders) };
        for player in PLAYERS {
            let table = Table::seeded(&config, &[player], seed).finish(1000);
            let land = table.game.world.board.reachable_from(config.starts[0].into());
            let is_possible = |&&(at, to, weight): &&Order| {
                weight <= 50 && [at, to].iter().all(|&it| land.contains(&it.into()))
            };
            let possible: u32 = orders.iter().filter(is_possible).map(|order| order.2).sum();
            assert_eq!(table.score(), u64::from(possible), "{player} on seed {seed}");
        }
        let table = Table::seeded(&Config { money: 150, ..config }, &PLAYERS, seed).finish(151);
        assert_eq!(table.report.corrections, [], "seed {seed}");
    }
}
