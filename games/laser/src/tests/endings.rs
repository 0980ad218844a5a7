use super::*;

#[test]
fn the_last_team_standing_wins_at_once() {
    let mut field = Field::duel();
    (field.tank(1).health, field.tank(1).shield) = (26, 0.0);
    field.tick([fire(1.0)]);
    let outcome = field.game.outcome().unwrap();
    assert_eq!(json!(outcome.placings), json!([{ "rank": 1, "score": 26 }, { "rank": 2, "score": 0 }]));
    assert!(!outcome.by_limit && field.game.to_act().is_empty());
}

#[test]
fn ramming_kills_both_and_the_healthier_wins() {
    for (rammer, ranks) in [(99, [1, 2]), (80, [1, 1]), (79, [2, 1])] {
        let mut field = Field::duel();
        (field.tank(0).health, field.tank(1).health) = (rammer, 80);
        field.tick([json!({ "speed": 6 })]);
        assert_eq!(field.finish(), ranks);
        assert!(field.game.alive.is_empty());
    }
}

#[test]
fn tanks_that_shoot_each_other_dead_rank_by_their_health_before() {
    for (healths, ranks) in [([5, 9], [2, 1]), ([9, 5], [1, 2])] {
        let mut field = Field::duel();
        for (tank, health) in field.game.tanks.iter_mut().zip(healths) {
            (tank.health, tank.shield) = (health, 0.0);
        }
        field.tick([fire(1.0), fire(1.0)]);
        assert!(field.game.alive.is_empty());
        assert_eq!(field.finish(), ranks);
    }
}

#[test]
fn a_tank_that_crashes_does_not_fire() {
    let mut field = Field::new(&plain(), &[[12.1, 496.0, 0.0], [500.0, 496.0, 0.0]]);
    field.tick([json!({ "speed": -1, "fire": 1 })]);
    assert_eq!((field.toughness(0), field.toughness(1)), ((0, 0), (100, 50)));
}

#[test]
fn the_later_a_team_is_wiped_out_the_better_it_ranks() {
    let mut field = Field::new(&plain(), &[[60.0, 100.0, 180.0], [30.0, 200.0, 180.0], [500.0, 500.0, 0.0]]);
    field.tank(0).health = 1;
    field.tick([json!({ "speed": 1 }), json!({ "speed": 1 })]);
    assert_eq!(field.finish(), [2, 3, 1]);
}

#[test]
fn at_the_time_limit_survivors_count_and_then_health() {
    let tanks = Vec::from_iter((1..=6).map(|index| [100.0 * f64::from(index), 20.0, 270.0]));
    let mut field = Field::of_teams(&Config { max_ticks: 50, ..plain() }, &[0, 0, 1, 1, 2, 2], &tanks);
    for (tank, health) in field.game.tanks.iter_mut().zip([100, 100, 5, 5, 5, 6]) {
        tank.health = health;
    }
    field.tick([json!({ "speed": 1 })]);
    assert_eq!(field.finish(), [3, 2, 1]);
    assert!(field.game.outcome().unwrap().by_limit && field.game.tick == 50);
}

#[test]
fn there_are_at_most_sixteen_tanks() {
    let teams = Vec::from_iter((0..18).map(|seat| seat / 6));
    let refusal = Laser::new(&Config::default(), &teams, Seed(1)).err().unwrap();
    assert_eq!(refusal.0, "laser takes 2 to 16 tanks in all, not 18");
}
