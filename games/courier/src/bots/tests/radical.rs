//! Each technique changes a decision: with it, the bot does one thing, and without it another.

use botyard_core::scene::{Color, Sketch};

use super::{Order, Table, says, scenario};
use crate::bots::melee::{self, ME, Melee};
use crate::{Board, Config, Direction, Square};

/// Out of every robot's way, to keep the game going.
const SPARE: [Order; 1] = [([1, 1], [1, 1], 1)];

#[test]
fn the_field_from_the_robot_chooses_the_base_that_is_nearer_on_foot() {
    let first_move = |middle| {
        let rows = ["...........", ".......#...", ".......#...", middle];
        says(&scenario(&rows, &SPARE), &["radical route_stops=1"], 1)
    };
    assert_eq!(first_move(".@....1.@.."), "1 Move E");
    assert_eq!(first_move(".@....1#@.."), "1 Move W");
}

#[test]
fn the_field_from_the_destination_leads_away_from_it_to_get_round_water() {
    let first_move = |middle| says(&scenario(&["....", ".~~.", middle], &SPARE), &["radical"], 1);
    assert_eq!(first_move(".1.@"), "1 Move E");
    assert_eq!(first_move(".1~@"), "1 Move W");
}

/// One base is nearest, and three are a little further the other way.
fn lone_base_or_three() -> Config {
    scenario(&["@.......1........@@@"], &SPARE)
}

#[test]
fn a_route_through_several_points_beats_the_nearest_point() {
    assert_eq!(says(&lone_base_or_three(), &["radical route_stops=1"], 1), "1 Move W");
    assert_eq!(says(&lone_base_or_three(), &["radical"], 1), "1 Move E");
}

#[test]
fn only_spare_work_fills_the_cache_that_such_a_route_needs() {
    assert_eq!(says(&lone_base_or_three(), &["radical spare_work=0"], 1), "1 Move W");
    assert_eq!(says(&lone_base_or_three(), &["radical spare_work=2000"], 1), "1 Move E");
}

#[test]
fn the_cache_grows_outward_with_more_work() {
    // The two bases to the east are 20 apart, which is beyond a first search of open ground.
    let mut rows = vec![".".repeat(181); 41];
    rows[20] = format!(
        "{0}@{1}1{2}@{3}@{4}",
        ".".repeat(20),
        ".".repeat(59),
        ".".repeat(61),
        ".".repeat(19),
        ".".repeat(18)
    );
    let config = scenario(&Vec::from_iter(rows.iter().map(String::as_str)), &SPARE);
    assert_eq!(says(&config, &["radical spare_work=1300"], 1), "1 Move W");
    assert_eq!(says(&config, &["radical spare_work=7000"], 1), "1 Move E");
}

#[test]
fn only_the_nearest_thousand_points_are_interesting() {
    // The delivery to the east is worth more than any base, but is further off than all of them.
    let first_move = |sparse: usize| {
        let row = |y: usize| {
            String::from_iter((0..60).map(|x| {
                if y.is_multiple_of(2) && x % 2 == 0 && y / 2 * 30 + x / 2 < sparse { '@' } else { '.' }
            }))
        };
        let mut rows = Vec::from_iter((0..70).map(|y| format!("{}{}", row(y), "#".repeat(140))));
        rows[0] = format!("{}{}", row(0), ".".repeat(140));
        let mut config =
            scenario(&Vec::from_iter(rows.iter().map(String::as_str)), &[([61, 70], [200, 70], 50)]);
        config.starts = vec![[61, 70]];
        says(&config, &["radical knowing=0.001"], 2)
    };
    assert_eq!(first_move(999), "1 Move E");
    assert_eq!(first_move(1000), "1 Move W");
}

#[test]
fn knowing_and_delivering_are_weighed_against_each_other() {
    // It is full, so a new base offers only knowledge: 20% of 50 in 3 turns, or 50% of 50 in 7 or in 9.
    let heads = |to_x, player| says(&scenario(&["@.1........"], &[([3, 1], [to_x, 1], 50)]), &[player], 2);
    assert_eq!(heads(9, "radical route_stops=1"), "1 Move E");
    assert_eq!(heads(11, "radical route_stops=1"), "1 Move W");
    assert_eq!(heads(11, "radical route_stops=1 knowing=0.1"), "1 Move E");
    assert_eq!(heads(9, "radical route_stops=1 delivering=0.4"), "1 Move W");
}

#[test]
fn holding_is_worth_a_detour() {
    // It has room for 30 more: 20% of 50 and 30% of 30 in 4 turns, or 50% of 20 in 3.
    let config = scenario(&["@..1.."], &[([4, 1], [6, 1], 20)]);
    assert_eq!(says(&config, &["radical route_stops=1"], 2), "1 Move W");
    assert_eq!(says(&config, &["radical route_stops=1 holding=0"], 2), "1 Move E");
}

#[test]
fn it_picks_the_package_that_goes_nearest() {
    let picked = |first, second| {
        let orders = [([1, 1], [first, 1], 50), ([1, 1], [second, 1], 50)];
        says(&scenario(&["1........"], &orders), &["radical"], 1)
    };
    assert_eq!(picked(4, 9), "1 Pick 0");
    assert_eq!(picked(9, 4), "1 Pick 1");
}

#[test]
fn it_picks_packages_whose_destinations_cluster() {
    let orders = [([7, 1], [3, 1], 25), ([7, 1], [12, 1], 25), ([7, 1], [13, 1], 25)];
    let picked = |player| Table::new(&scenario(&["......1......"], &orders), &[player]).play(1).carried();
    assert_eq!(picked("radical"), [1, 2]);
    // With no cache it cannot tell that they cluster, and takes the nearest two.
    assert_eq!(picked("radical spare_work=0"), [0, 1]);
}

#[test]
fn tactics_override_the_plan_to_kill_and_bid_high_to_go_first() {
    let config = scenario(&["@..12~"], &SPARE);
    assert_eq!(says(&config, &["radical close=0", "idle"], 1), "1 Move W");
    let table = Table::new(&config, &["radical", "idle"]).play(1);
    assert!(table.said[0].bid > 1 && table.last().ends_with("Move E"), "{}", table.last());
    assert!(!table.obs(1).alive);
}

#[test]
fn tactics_keep_it_from_being_drowned() {
    let config = scenario(&["##~##", ".1..@", ".#2##"], &SPARE);
    let survives = |player| Table::new(&config, &[player, "-1 Move N"]).play(1).obs(0).alive;
    assert!(!survives("radical close=0"));
    assert!(survives("radical"));
}

#[test]
fn it_bids_below_zero_when_going_last_is_better() {
    // If the rival steps onto the brink, a later push drowns it.
    let config = scenario(&["##2##", "@1.~#"], &[([1, 1], [1, 1], 1)]);
    let table = Table::new(&config, &["radical", "1 Move S"]).play(1);
    assert!(table.said[0].bid < 0 && !table.obs(1).alive, "{}", table.last());
    assert_eq!(says(&config, &["radical close=0", "1 Move S"], 1), "1 Move W");
}

#[test]
fn tactics_begin_at_two_squares() {
    let steps_onto_the_brink =
        |rows: &[&str], player| says(&scenario(rows, &SPARE), &[player, "idle"], 1) == "1 Move E";
    let (two_off, three_off) = (["##~##", ".1..@", ".#2##"], ["##~##", ".1..@", ".#.##", "..2##"]);
    assert!(steps_onto_the_brink(&three_off, "radical"));
    assert!(!steps_onto_the_brink(&two_off, "radical"));
    assert!(steps_onto_the_brink(&two_off, "radical close=1"));
}

#[test]
fn a_fifth_robot_counts_and_a_sixth_does_not() {
    // The last rival is the only one that a push can drown, through the one before it.
    let play = |middle, robots: usize| {
        let players = [&["radical"][..], &vec!["idle"; robots - 1]].concat();
        Table::new(&scenario(&["###2###", middle, ".##3###"], &SPARE), &players).play(1)
    };
    let five = play("@..145~", 5);
    assert!(!five.obs(4).alive && five.last() != play("@..14.~", 4).last());
    assert_eq!(play("@.5146~", 6).last(), play("@.514.~", 5).last());
}

#[test]
fn a_melee_plays_every_order_and_every_move() {
    let board = Board::from_rows(&["..............."; 3], false).ok().unwrap();
    let (crowd, mut endings) = (Melee::new([2, 5, 8, 11, 14].map(|x| Square::new(x, 2))), 0);
    let by_place = melee::weigh(&board, &crowd, &[[0.2; 5]; 5], Some(Direction::N), &mut |end| {
        endings += 1;
        end.crowd.at[ME].y.into()
    });
    assert_eq!(endings, 120 * 5 * 5 * 5 * 5);
    assert!(by_place.iter().all(|mean| (mean - 3.0).abs() < 0.01), "{by_place:?}");
}

#[test]
fn both_bots_draw_their_way_their_stops_and_an_override() {
    for player in ["radical", "champion"] {
        let drawn = |config: &Config, players: &[&str], turn| {
            Table::new(config, players).play(turn).notebook.into_pages().pop().unwrap().draw
        };
        let sketches = drawn(&scenario(&["###.", "1..."], &[([1, 1], [4, 2], 5)]), &[player], 2);
        let points = [[0.5, 0.5], [3.5, 0.5], [3.5, 1.5]].map(|point| point.map(f64::into)).into();
        let ring =
            Sketch::Circle { x: 3.5.into(), y: 1.5.into(), radius: 0.45.into(), color: Some(Color::Green) };
        assert_eq!(sketches, [Sketch::Line { points, color: None }, ring], "{player}");

        let sketches = drawn(&scenario(&["@..12~"], &SPARE), &[player, "idle"], 1);
        assert!(matches!(sketches.last(), Some(Sketch::Rect { color: Some(Color::Red), .. })), "{player}");
    }
}
