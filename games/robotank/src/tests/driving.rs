use botyard_core::scene::{Scene, Shape};
use botyard_core::{Encode, FaultKind, SeatSet};

use super::*;
use crate::maps::MAPS;

const FAR_AWAY: (f64, f64, f64) = (780.0, 20.0, NORTH);

#[test]
fn chains_gather_speed_and_orders_stand() {
    let mut game = field(&[(100.0, 100.0, NORTH), FAR_AWAY]);
    game.run(1, &[r#"{"speed":[1,1]}"#]);
    assert_eq!((game.status(0).chain_speed_left, game.status(0).pos_y), (0.125, 100.625));
    game.run(7, &[]);
    let before = game.status(0);
    game.run(20, &[]);
    let after = game.status(0);
    assert_eq!((before.chain_speed_right, after.pos_x, after.pos_y - before.pos_y), (1.0, 100.0, 100.0));
    assert_eq!(after.simulation_time, 1.4);
}

#[test]
fn ninety_is_east_and_a_quicker_left_chain_turns_right() {
    let mut game = field(&[(100.0, 100.0, EAST), (400.0, 400.0, NORTH)]);
    game.run(8, &[r#"{"speed":[1,1]}"#, r#"{"speed":[1,-1]}"#]);
    assert_eq!((game.status(0).pos_x, game.status(0).pos_y), (122.5, 100.0));
    assert_eq!((game.status(1).orientation, game.status(1).pos_x), (27.0, 400.0));
}

#[test]
fn the_gun_slews_the_short_way() {
    let mut game = field(&[(100.0, 100.0, EAST), FAR_AWAY]);
    game.run(1, &[r#"{"gun":-20}"#]);
    assert_eq!(game.status(0).gun_orient, 351.0);
    game.run(5, &[]);
    assert_eq!(game.status(0).gun_orient, 340.0);
}

#[test]
fn too_much_speed_is_clamped_and_reported() {
    let mut game = field(&[(100.0, 100.0, NORTH), FAR_AWAY]);
    let report = game.run(1, &[r#"{"speed":[7,-1e308]}"#]);
    assert_eq!(report.corrections[0].cause, "a chain's speed is from -1 to 1, so 7.0 -1e308 was clamped");
    game.run(30, &[]);
    assert_eq!([game.status(0).chain_speed_left, game.status(0).chain_speed_right], [1.0, -1.0]);
}

#[test]
fn a_fault_leaves_the_orders_standing() {
    let mut game = field(&[(100.0, 100.0, NORTH), FAR_AWAY]);
    game.run(1, &[r#"{"speed":[1,1]}"#]);
    game.step(&[Input::Failed(FaultKind::Timeout), Input::Idle], &mut Report::default());
    assert_eq!(game.status(0).chain_speed_left, 0.25);
}

#[test]
fn ten_seconds_outside_the_field_destroy_a_tank() {
    let mut game = field(&[(-1.0, 300.0, NORTH), (800.0, 600.0, NORTH)]);
    game.run(199, &[]);
    assert_eq!((game.status(0).health, game.status(1).health, game.outcome()), (0.5, 100.0, None));
    game.run(1, &[]);
    assert_eq!((game.ranks(), game.outcome().unwrap().by_limit), (vec![2, 1], false));
}

#[test]
fn tanks_that_meet_head_on_stop_each_other_and_both_are_hurt() {
    let mut game = field(&[(300.0, 300.0, EAST), (400.0, 300.0, WEST)]);
    game.run(40, &[r#"{"speed":[1,1]}"#; 2]);
    let (one, other) = (game.status(0), game.status(1));
    assert_near(one.pos_x, 332.0);
    assert_near(other.pos_x, 368.0);
    assert!(one.health < 100.0 && one.health == other.health && one.caused_damage > 0.0);

    game.run(20, &[r#"{"speed":[0,0]}"#; 2]);
    assert_eq!(game.status(0).caused_damage, 0.0, "tanks at rest do not grind");
}

#[test]
fn sixteen_tanks_start_inside_the_field_and_apart_on_every_map() {
    for (name, seed) in MAPS.names.iter().cycle().zip(0..60) {
        let mut config = Config::default();
        (MAPS.choose)(&mut config, name);
        let game = fresh(&config, 16, Seed(seed));
        for (seat, tank) in game.tanks.iter().enumerate() {
            let gap = |other: &Tank| (other.hull.position - tank.hull.position).length();
            assert!(!tank.is_outside() && game.tanks[..seat].iter().all(|other| gap(other) >= 36.0));
        }
    }
}

#[test]
fn a_bad_map_names_its_fault() {
    let read = |text| (MAPS.read)(&mut Config::default(), text).unwrap_err().0;
    assert_eq!(read("800 NaN"), "`NaN` is not a number from 200 to 10000");
    for text in ["", "800,600", "800 600 1"] {
        assert_eq!(read(text), "a map is the field's width and height, as in `800 600`");
    }
}

#[test]
fn a_seat_is_shown_another_tank_only_as_a_contact() {
    let mut game = field(&[(100.0, 100.0, NORTH), (100.0, 300.0, NORTH)]);
    game.run(1, &[r#"{"radar":[0,0],"fire":true}"#; 2]);
    for item in Scene::of(&game).items.into_iter().map(|item| item.shown) {
        let own = item.seat.map(SeatSet::only);
        let is_contact = matches!(item.what, Shape::Sprite { .. }) && item.seat == Some(1);
        assert_eq!(item.seen_by, if is_contact { own.map(|own| own.with(0)) } else { own }, "{item:?}");
    }
}

#[test]
fn a_policy_with_no_memory_can_find_a_tank_and_destroy_it() {
    let mut game = field(&[(100.0, 100.0, NORTH), (300.0, 50.0, NORTH)]);
    let (mut features, mut parts, mut rewards) = ([0.0; RoboTank::FEATURES], [0.0; 2], [0.0; 2]);
    while game.outcome().is_none() {
        let before = game.status(0);
        RoboTank::features(&before, &mut features);
        let [is_seen, .., off_radar, off_gun] = features[15..23] else { unreachable!() };
        let controls = [0.0, 0.0, off_gun / 2.0, off_radar / 2.0 + 1.0 - is_seen, is_seen];
        let input = Input::Act { action: RoboTank::action(&before, &controls), work: 0 };
        game.step(&[input, Input::Idle], &mut Report::default());
        RoboTank::reward(&before, &game.status(0), &mut parts);
        rewards = [rewards[0] + parts[0], rewards[1] + parts[1]];
    }
    assert!(game.tick < 300 && rewards[0] >= 1.0 && rewards[1] == 0.0, "{} {rewards:?}", game.tick);
}
