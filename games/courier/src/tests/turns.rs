//! Bids, moves, deaths and the end.

use super::*;

#[test]
fn north_is_up_and_the_south_west_corner_is_one_one() {
    let mut game = board(".. 1.");
    assert_eq!(game.obs(0).at, at(1, 1));
    for (command, square) in [("N", at(1, 2)), ("E", at(2, 2)), ("S", at(2, 1)), ("W", at(1, 1))] {
        assert_eq!(game.play([&format!("1 Move {command}")]).obs(0).at, square);
    }
}

#[test]
fn a_wall_and_every_edge_stop_a_robot() {
    for direction in ["N", "E", "S", "W"] {
        let mut game = board("1#");
        assert_eq!(game.play([&format!("1 Move {direction}")]).picture(), "1#");
        assert_eq!(game.obs(0).robots[0].events, []);
    }
}

#[test]
fn a_base_is_walked_on_like_open_ground() {
    assert_eq!(board("1@.").play(["1 Move E"]).play(["1 Move E"]).picture(), ".@1");
}

#[test]
fn water_kills_and_the_fatal_step_is_not_shown() {
    let mut game = board("21~");
    game.play(["1 Move E", "1 Drop"]);
    assert_eq!(game.death(0), Some(Death::Drowned));
    let seen = &game.obs(1).robots[0];
    assert_eq!((seen.id, seen.at, &seen.events[..]), (1, at(2, 1), &[][..]));
    assert_eq!(game.play(["", "1 Drop"]).obs(1).robots.len(), 1);
}

#[test]
fn the_highest_bid_goes_first_and_a_negative_bid_goes_late() {
    // Whoever is second finds the other in the middle, and pushes it back.
    for (bids, after) in [([2, 1], "12."), ([1, 2], ".12"), ([-9, 1], ".12"), ([-1, -2], "12.")] {
        let lines = [format!("{} Move E", bids[0]), format!("{} Move W", bids[1])];
        assert_eq!(board("1.2").play([&lines[0], &lines[1]]).picture(), after, "{bids:?}");
    }
}

#[test]
fn every_order_of_three_equal_bids_is_as_likely() {
    let parcels = [([1, 1], [1, 1], 50); 3];
    let config = Config { starts: vec![[1, 1]; 3], ..layout(".", &parcels) };
    let mut counts = std::collections::BTreeMap::<_, u32>::new();
    for seed in 0..1200 {
        let mut game = Table::new(&config, seed);
        game.play(["7 Pick 0 1 2"; 3]);
        *counts.entry([0, 1, 2].map(|seat| game.obs(seat).carrying[0].id)).or_default() += 1;
    }
    assert!(counts.len() == 6 && counts.values().all(|count| (160..240).contains(count)), "{counts:?}");
}

#[test]
fn a_bid_costs_its_absolute_value_even_if_the_command_is_lost() {
    let mut game = board("12. ...");
    assert_eq!(game.play(["30 Move E", "-20 Move S"]).picture(), ".12 ...");
    assert_eq!([game.obs(0).money, game.obs(1).money], [4970, 4980]);
}

#[test]
fn a_robot_may_spend_everything_and_dies_on_its_next_turn() {
    let mut game = board("1.");
    assert_eq!(game.play(["-5000 Move E"]).picture(), ".1");
    assert_eq!(game.play(["1 Move W"]).death(0), Some(Death::Overbid));
    assert_eq!(game.corrections(), [""; 0]);
}

#[test]
fn a_bad_bid_or_a_fault_kills_before_any_command_runs() {
    let deaths = [
        ("5001 Move W", Death::Overbid, Some("a bid of 5001 with 5000 left kills the robot")),
        ("-5001 Move W", Death::Overbid, Some("a bid of -5001 with 5000 left kills the robot")),
        ("0 Move W", Death::ZeroBid, Some("a bid of 0 is not allowed, and kills the robot")),
        ("timeout", Death::Fault(FaultKind::Timeout), None),
    ];
    for (line, death, correction) in deaths {
        let mut game = board("12#");
        assert_eq!(game.play(["1 Move E", line]).picture(), ".1#", "{line}");
        assert_eq!((game.death(1), game.corrections()), (Some(death), Vec::from_iter(correction)));
    }
    assert_eq!(board("1").play([&format!("{} Drop", i64::MIN)]).death(0), Some(Death::Overbid));
}

#[test]
fn the_game_ends_when_no_package_is_left() {
    let mut game = stocked("1.2", &[([1, 1], [1, 1], 4)]);
    assert_eq!(game.play(["1 Pick 0", "1 Drop"]).game.outcome(), None);
    let outcome = game.play(["1 Drop 0", "1 Drop"]).game.outcome().unwrap();
    assert_eq!(Vec::from_iter(outcome.placings.iter().map(|it| (it.rank, it.score))), [(1, 4), (2, 0)]);
    assert!(!outcome.by_limit);
}

#[test]
fn the_game_ends_when_no_robot_is_left_and_the_dead_keep_their_scores() {
    let mut game = stocked("~1.2", &[([2, 1], [2, 1], 4), ([3, 1], [2, 1], 9)]);
    game.play(["1 Pick 0", "1 Drop"]).play(["1 Drop 0", "1 Drop"]).play(["1 Move W", "1 Drop"]);
    assert_eq!(game.game.outcome(), None);
    let outcome = game.play(["", "timeout"]).game.outcome().unwrap();
    assert_eq!(Vec::from_iter(outcome.placings.iter().map(|it| (it.rank, it.score))), [(1, 4), (2, 0)]);
}

#[test]
fn max_turns_ends_a_game_and_equal_scores_share_a_rank() {
    let mut game = Table::new(&Config { max_turns: 2, ..layout("12", &[([1, 1], [2, 1], 1)]) }, 1);
    assert_eq!(game.play(["1 Drop"; 2]).game.outcome(), None);
    let outcome = game.play(["1 Drop"; 2]).game.outcome().unwrap();
    assert!(outcome.by_limit && outcome.placings.iter().all(|placing| placing.rank == 1));
}

#[test]
fn sixty_four_robots_can_play() {
    let config = Config {
        starts: (1..=64).map(|x| [x, 1]).collect(),
        ..layout(&".".repeat(65), &[([1, 1], [2, 1], 1)])
    };
    let mut inputs = vec![input("1 Drop"); 64];
    inputs[0] = input("2 Move E");
    let obs = Table::new(&config, 1).step(&inputs).obs(63);
    assert!(obs.robots.iter().map(|robot| (robot.id, robot.at.x)).eq((1..=64).zip(2..)));
}

#[test]
fn a_json_action_has_one_command_and_bids_one_unless_it_says() {
    let read = |json: &str| serde_json::from_str::<Action>(json).map(|action| action.to_string()).ok();
    assert_eq!(read(r#"{"move":"N"}"#).unwrap(), "1 Move N");
    assert_eq!(read(r#"{"bid":-3,"pick":[5,6]}"#).unwrap(), "-3 Pick 5 6");
    for wrong in [r#"{"bid":1}"#, r#"{"move":"N","drop":[]}"#, r#"{"bid":1.5,"drop":[]}"#, r#"{"pick":[-1]}"#]
    {
        assert_eq!(read(wrong), None, "{wrong}");
    }
}

#[test]
fn the_observation_in_the_rules_is_a_real_one() {
    let printed = crate::kit().rules.split("```json").nth(2).unwrap().split("```").next().unwrap();
    let mut parcels = [([1, 1], [1, 1], 999); 10];
    (parcels[4], parcels[5], parcels[9]) = (([3, 1], [2, 2], 11), ([3, 1], [1, 1], 45), ([2, 1], [1, 1], 1));
    let mut game = Table::new(&Config { starts: vec![[3, 1], [2, 1]], ..layout("~.# ..@", &parcels) }, 1);
    game.play(["1 Drop", "1 Pick 9"]).play(["1 Pick 4", "1 Move N"]);
    assert_eq!(game.obs(0), serde_json::from_str(printed).unwrap());
}
