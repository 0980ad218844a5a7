use super::*;

#[test]
fn damage_follows_power_and_goes_through_the_shield_first() {
    let mut field = Field::duel();
    for (power, left) in [(0.5, (100, 37)), (1.0, (100, 11)), (1.0, (85, 0))] {
        field.tank(0).charge = 1.0;
        field.tick([fire(power)]);
        assert_eq!(field.toughness(1), left);
    }
    assert_eq!(field.obs(0).score, 65);
}

#[test]
fn a_beam_is_instant_at_any_range() {
    let mut field = Field::new(&plain(), &[[20.0, 20.0, 45.0], [1000.0, 1000.0, 0.0]]);
    field.tick([fire(1.0)]);
    assert_eq!(field.toughness(1), (100, 24));
}

#[test]
fn more_power_makes_a_wider_beam() {
    for (aside, power, hits) in [(16.9, 1.0, true), (17.1, 1.0, false), (12.9, 0.2, true), (13.1, 0.2, false)]
    {
        let mut field = Field::new(&plain(), &[[200.0, 496.0, 0.0], [500.0, 496.0 + aside, 0.0]]);
        field.tick([fire(power)]);
        assert_eq!(field.obs(0).score > 0, hits, "{aside} m aside at {power}");
    }
}

#[test]
fn a_beam_follows_the_turrets_present_angle_and_not_the_order() {
    for (turret, hits) in [(8.0, true), (30.0, false)] {
        let mut field = Field::new(&plain(), &[[200.0, 496.0, turret], [500.0, 496.0, 0.0]]);
        field.tick([json!({ "turret": 0, "fire": 1 })]);
        assert_eq!(field.obs(0).score > 0, hits);
    }
}

#[test]
fn the_first_tank_stops_a_beam_even_if_it_is_a_team_mate() {
    let tanks = [[200.0, 496.0, 0.0], [300.0, 496.0, 0.0], [500.0, 496.0, 0.0], [174.0, 496.0, 0.0]];
    let mut field = Field::of_teams(&plain(), &[0, 0, 1, 1], &tanks);
    field.tick([fire(1.0)]);
    assert_eq!([1, 2, 3].map(|seat| field.obs(seat).shield), [24, 50, 50]);
    assert_eq!(field.obs(0).score, 0);
}

#[test]
fn an_obstacle_stops_beams_until_it_is_worn_away() {
    let mut field = Field::duel().with_obstacle(10, 15);
    for (strength, shield) in [(61, 50), (22, 50), (0, 50), (0, 24)] {
        field.tick([fire(1.0)]);
        assert_eq!((field.game.terrain.strength(Tile::new(10, 15)), field.obs(1).shield), (strength, shield));
        field.wait(24);
    }
}

#[test]
fn a_wide_beam_on_a_seam_wears_both_tiles() {
    for (power, strengths) in [(1.0, [61, 61]), (0.4, [85, 100])] {
        let field = Field::new(&plain(), &[[200.0, 509.0, 0.0], [900.0, 900.0, 0.0]]);
        let mut field = field.with_obstacle(10, 15).with_obstacle(10, 16);
        field.tick([fire(power)]);
        assert_eq!([15, 16].map(|row| field.game.terrain.strength(Tile::new(10, row))), strengths);
    }
}

#[test]
fn aim_error_grows_with_speed() {
    let widest = |speed| {
        let mut field = Field::new(&Config::default(), &[[200.0, 496.0, 0.0], [900.0, 900.0, 0.0]]);
        field.tank(0).speed = speed;
        let angles = Vec::from_iter((0..1000).map(|_| field.game.shoot(0, 1.0).angle));
        let (low, high) =
            angles.iter().fold((0.0, 0.0), |(low, high), angle| (angle.min(low), angle.max(high)));
        assert!((low + high).abs() < 0.1);
        (high * 5.0).round() / 5.0
    };
    assert_eq!([0.0, -3.0, 6.0, 9.0].map(widest), [3.8, 5.8, 7.8, 7.8]);
}

#[test]
fn recharge_slows_with_speed() {
    let ticks_to_recharge = |speed| {
        let mut field = Field::new(&plain(), &[[200.0, 496.0, 0.0], [900.0, 900.0, 0.0]]);
        field.tank(0).speed = speed;
        field.tick([json!({ "speed": speed, "fire": 1 })]);
        while field.obs(0).charge < 1.0 {
            field.wait(1);
        }
        field.game.tick
    };
    assert_eq!([0.0, 3.0, 6.0].map(ticks_to_recharge), [25, 34, 50]);
}

#[test]
fn ammunition_never_runs_out_and_all_the_charge_shown_can_be_fired() {
    let config = Config { health: 10_000, ..plain() };
    let mut field = Field::new(&config, &[[200.0, 496.0, 0.0], [500.0, 496.0, 0.0]]);
    for pause in (2..30).cycle().take(100) {
        let before = field.obs(0);
        field.tick([fire(before.charge)]);
        assert!(field.corrections().is_empty() && field.obs(0).score > before.score);
        field.wait(pause);
    }
}

#[test]
fn an_order_to_fire_is_one_shot() {
    let mut field = Field::duel();
    field.tick([fire(0.5)]);
    field.wait(60);
    assert_eq!(field.obs(0).score, 13);
}

#[test]
fn a_shot_that_cannot_be_fired_as_asked_is_a_correction() {
    let cases: [(f64, f64, u32, &[&str]); 5] = [
        (1.0, 0.0, 0, &[]),
        (1.0, 7.0, 26, &["fire 7.0 was clamped to 1.0"]),
        (1.0, 0.01, 2, &["fire 0.01 was clamped to 0.1"]),
        (1.0, -1.0, 0, &["fire -1.0 is negative, so nothing was fired"]),
        (0.45, 0.5, 0, &["fire 0.5 needs as much charge, and there is 0.45: nothing was fired"]),
    ];
    for (charge, power, damage, corrections) in cases {
        let mut field = Field::duel();
        field.tank(0).charge = charge;
        field.tick([fire(power)]);
        assert_eq!((field.obs(0).score, &*field.corrections()), (damage, corrections));
    }
}

#[test]
fn the_shield_comes_back_and_health_does_not() {
    let mut field = Field::new(
        &Config { map: MapKind::Open, ..Config::default() },
        &[[200.0, 496.0, 0.0], [900.0, 900.0, 0.0]],
    );
    (field.tank(0).health, field.tank(0).shield) = (40, 0.0);
    field.wait(100);
    assert_eq!(field.toughness(0), (40, 6));
    field.wait(1000);
    assert_eq!(field.toughness(0), (40, 50));
}
