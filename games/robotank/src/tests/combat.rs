use super::*;

const FIRE: &str = r#"{"fire":true}"#;

#[test]
fn a_shell_takes_time_and_its_damage_is_told_for_one_tick() {
    let mut game = field(&[(100.0, 300.0, EAST), (280.0, 300.0, NORTH)]);
    game.run(1, &[FIRE]);
    game.run(9, &[]);
    assert_eq!(game.status(1).health, 100.0);
    game.run(1, &[]);
    assert_eq!((game.status(1).health, game.status(0).caused_damage), (88.0, 12.0));
    game.run(1, &[]);
    assert_eq!((game.status(1).health, game.status(0).caused_damage), (88.0, 0.0));
}

#[test]
fn a_held_trigger_fires_once_a_second_and_is_no_correction() {
    let mut game = field(&[(100.0, 300.0, EAST), (700.0, 100.0, NORTH)]);
    assert_eq!(game.run(20, &[FIRE]).corrections, []);
    assert_eq!(game.shells.len(), 1);
    game.run(1, &[FIRE]);
    assert_eq!(game.shells.len(), 2);
}

#[test]
fn the_gun_rides_on_the_hull() {
    let mut game = field(&[(400.0, 300.0, EAST), (400.0, 100.0, NORTH)]);
    game.run(10, &[r#"{"gun":90}"#]);
    game.run(20, &[FIRE]);
    assert_eq!(game.status(1).health, 88.0);
}

#[test]
fn a_shell_hits_a_rim_and_falls_at_its_range() {
    let health_at = |x, y| {
        let mut game = field(&[(100.0, 300.0, EAST), (x, y, NORTH)]);
        game.run(1, &[FIRE]);
        game.run(60, &[]);
        game.status(1).health
    };
    assert_eq!([health_at(400.0, 317.9), health_at(400.0, 318.1)], [88.0, 100.0]);
    assert_eq!([health_at(735.0, 300.0), health_at(737.0, 300.0)], [88.0, 100.0]);
}

#[test]
fn even_the_quickest_shell_stops_at_the_first_tank() {
    let config = Config { shell_speed: 5000.0, ..Config::default() };
    let mut game = field_with(&config, &[(100.0, 300.0, EAST), (300.0, 300.0, NORTH), (200.0, 300.0, NORTH)]);
    game.run(3, &[FIRE]);
    assert_eq!([game.status(1).health, game.status(2).health], [100.0, 88.0]);
}

#[test]
fn the_last_two_draw_if_they_are_destroyed_together() {
    let mut game = field(&[(100.0, 300.0, EAST), (300.0, 300.0, WEST)]);
    game.run(400, &[FIRE, FIRE]);
    assert_eq!((game.ranks(), game.outcome().unwrap().by_limit), (vec![1, 1], false));
}

#[test]
fn a_wreck_is_out_stops_nothing_and_ranks_by_how_long_it_lasted() {
    let mut game = field(&[(100.0, 300.0, EAST), (400.0, 300.0, NORTH), (200.0, 300.0, NORTH)]);
    game.run(180, &[r#"{"fire":true,"radar":[0,0]}"#]);
    assert!(game.is_out(2) && game.to_act().iter().eq([0, 1]));
    assert_eq!(Vec::from_iter(game.status(0).contact_points.iter().map(|contact| contact.dist)), [300.0]);
    game.run(200, &[FIRE]);
    assert_eq!((game.ranks(), game.outcome().unwrap().placings[0].score), (vec![1, 2, 3], 216));
}

#[test]
fn at_the_time_limit_health_decides() {
    let config = Config { time_limit: 1.0, ..Config::default() };
    let mut game = field_with(&config, &[(100.0, 300.0, EAST), (200.0, 300.0, NORTH), (700.0, 50.0, NORTH)]);
    game.run(19, &[FIRE]);
    assert_eq!(game.outcome(), None);
    game.run(1, &[]);
    assert_eq!((game.ranks(), game.outcome().unwrap().by_limit), (vec![1, 3, 1], true));
}
