use botyard_core::Seed;

use super::{Table, says, scenario};
use crate::{Config, MapKind, Square};

fn alone(config: &Config, player: &str) -> Table {
    Table::new(config, &[player]).finish(config.money as usize + 1)
}

#[test]
fn it_packs_to_the_brim() {
    let orders = [30, 26, 24, 9].map(|weight| ([1, 1], [6, 1], weight));
    let config = Config { money: 7, ..scenario(&["1....."], &orders) };
    assert_eq!(alone(&config, "champion").score(), 50);
    assert_eq!(alone(&config, "radical").score(), 39);
}

#[test]
fn it_spends_its_last_coin_on_the_most_that_can_still_be_delivered() {
    let orders = [([3, 1], [1, 1], 10), ([3, 1], [9, 1], 50)];
    let score = |money| alone(&Config { money, ..scenario(&["..1......"], &orders) }, "champion").score();
    assert_eq!([3, 4, 7, 8, 13, 14].map(score), [0, 10, 10, 50, 50, 60]);
}

#[test]
fn it_finds_the_shortest_tour_that_delivers_everything() {
    // Three loads take two trips to each end, and the far end is best left until last.
    let orders = [[([4, 1], [1, 1], 25); 3], [([4, 1], [9, 1], 25); 3]].concat();
    let table = alone(&scenario(&["...1....."], &orders), "champion");
    assert_eq!((table.score(), table.said.len()), (150, 4 * 3 + 3 * 5 + 4 + 3));
}

#[test]
fn it_moves_on_to_a_base_that_is_nearer_to_where_packages_go() {
    let orders = [[([1, 1], [20, 1], 50); 20], [([22, 1], [20, 1], 50); 20]].concat();
    let config = Config { starts: vec![[1, 1]], money: 81, ..scenario(&["@....................@"], &orders) };
    assert_eq!(alone(&config, "champion").score(), 50 + 10 * 50);
}

#[test]
fn it_outscores_radical_when_money_is_short() {
    for (map, seed) in [(MapKind::Islands, 3), (MapKind::Rooms, 4), (MapKind::Maze, 5)] {
        let config =
            Config { map, width: 33, height: 27, package_count: 500, money: 500, ..Config::default() };
        let score = |player| Table::seeded(&config, &[player], Seed(seed)).finish(501).score();
        let (ours, theirs) = (score("champion"), score("radical"));
        assert!(ours * 10 > theirs * 12, "{map:?}: {ours} against {theirs}");
    }
}

#[test]
fn with_room_for_everything_it_picks_more_than_one_plan_can_hold() {
    let config =
        Config { map: MapKind::Open, bases: 1, package_count: 300, capacity: 1_000_000, ..Config::default() };
    let table = Table::new(&config, &["champion"]).play(21);
    assert_eq!(table.carried().len(), 300);
}

#[test]
fn it_fetches_what_a_rival_was_made_to_drop_but_not_what_a_rival_delivered() {
    let heads = |third_robot| {
        let rows = ["..............#", "@........1....2", "..............3"];
        let config =
            scenario(&["##############.", rows[1], rows[2]], &[([15, 2], [15, 2], 9), ([1, 1], [1, 1], 1)]);
        let second = if third_robot == "1 Drop; 9 Move N; 1 Drop" {
            "1 Pick 0; 1 Drop"
        } else {
            "1 Pick 0; 1 Drop 0; 1 Drop"
        };
        says(&config, &["champion", second, third_robot], 3)
    };
    assert_eq!(heads("1 Drop; 9 Move N; 1 Drop"), "1 Move E");
    assert_eq!(heads("1 Move W"), "1 Move W");
}

#[test]
fn it_drowns_a_rival_by_pushing_it_several_times() {
    let config = scenario(&["@@@12..~"], &[([1, 1], [2, 1], 40), ([3, 1], [2, 1], 40)]);
    let table = Table::new(&config, &["champion", "idle"]).play(3);
    assert!(!table.obs(1).alive, "{:?}", table.said);
}

#[test]
fn it_keeps_off_the_brink_where_it_can() {
    let rows = ["~~~~~~~", "1.....@", "...2...", "......."];
    let config = Config { starts: vec![[1, 3], [4, 2]], ..scenario(&rows, &[([7, 3], [7, 1], 40)]) };
    let lurker = "1 Drop; 1 Drop; -2000 Move N; 2000 Move N; 1 Drop";
    assert!(!Table::new(&config, &["rookie", lurker]).play(5).obs(0).alive);
    let table = Table::new(&config, &["champion", lurker]).finish(100);
    assert!(table.score() == 40 && table.trail[3] != Square::new(4, 3), "{:?}", table.trail);
}

#[test]
fn it_learns_to_outbid_a_rival_that_bids_high() {
    let config = scenario(&["...........1.2.........@"], &[([24, 1], [23, 1], 50)]);
    let top_bid = |rival| {
        let table = Table::new(&Config { money: 100_000, ..config.clone() }, &["champion", rival]).play(25);
        (table.said[8..].iter().map(|action| action.bid).max().unwrap(), table.obs(0).at.x)
    };
    let (meek, bold) = (top_bid("1 Move W"), top_bid("700 Move W"));
    assert!(meek.0 < 700 && bold.0 > 700 && bold.1 > 12, "{meek:?} {bold:?}");
}

#[test]
fn it_bids_by_what_the_rest_of_the_game_leaves_over() {
    let bid = |money| {
        let config = Config { money, ..scenario(&["@~12........"], &[([3, 1], [12, 1], 50)]) };
        Table::new(&config, &["champion", "1 Drop"]).play(1).said[0].bid
    };
    let (poor, rich) = (bid(40), bid(1_000_000));
    assert!(poor < 30 && rich > 10_000, "{poor} {rich}");
}

#[test]
fn it_robs_a_rival_that_sits_on_the_last_package() {
    let config = scenario(&["......", "1...2.", "......"], &[([5, 2], [1, 1], 30)]);
    for player in ["champion", "radical"] {
        assert_eq!(Table::new(&config, &[player, "1 Pick 0"]).finish(300).score(), 30, "{player}");
    }
}
