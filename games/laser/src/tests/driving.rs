use super::*;

/// What the first tank shows after each of the ticks that follow an order.
fn after(field: &mut Field, order: Value, ticks: usize, read: fn(&Obs) -> f64) -> Vec<f64> {
    let orders = std::iter::once(order).chain(std::iter::repeat(json!({})));
    let watch = |order| {
        field.tick([order]);
        read(&field.obs(0))
    };
    orders.take(ticks).map(watch).collect()
}

#[test]
fn the_turret_slews_the_short_way_until_it_gets_there() {
    let turret = after(&mut Field::duel(), json!({ "turret": -20 }), 4, |obs| obs.turret);
    assert_eq!(turret, [352.0, 344.0, 340.0, 340.0]);
}

#[test]
fn the_hull_turns_at_its_own_rate_and_leaves_the_turret_alone() {
    let mut field = Field::duel();
    assert_eq!(after(&mut field, json!({ "heading": 740 }), 3, |obs| obs.heading), [9.0, 18.0, 20.0]);
    assert_eq!(field.obs(0).turret, 0.0);
}

#[test]
fn speed_changes_gradually_and_gets_as_near_to_the_order_as_it_can() {
    let mut field = Field::duel();
    let speeds = after(&mut field, json!({ "speed": 1e300 }), 12, |obs| obs.speed);
    assert_eq!((&speeds[..3], &speeds[9..]), (&[0.6, 1.2, 1.8][..], &[6.0; 3][..]));
    assert_eq!(field.obs(0).x, 245.0);
    let speeds = after(&mut field, json!({ "speed": -50 }), 17, |obs| obs.speed);
    assert_eq!((speeds[0], speeds[16]), (5.4, -3.0));
}

#[test]
fn a_tank_moves_along_its_heading_with_y_to_the_north() {
    let mut field = Field::new(&plain(), &[[100.0, 100.0, 90.0], [900.0, 900.0, 0.0]]);
    field.tick([json!({ "speed": 0.5, "heading": null })]);
    assert_eq!(field.obs(0).position(), Vec2::new(100.0, 100.5));
}

#[test]
fn touching_an_obstacle_kills_and_passing_close_by_does_not() {
    // The obstacle's south side is y = 512, and a hull's radius is 12.
    for (y, health) in [(499.9, 100), (500.1, 0)] {
        let mut field = Field::new(&plain(), &[[200.0, y, 0.0], [900.0, 900.0, 0.0]]).with_obstacle(8, 16);
        field.tick([json!({ "speed": 6 })]);
        field.wait(25);
        assert_eq!(field.obs(0).health, health);
    }
}

#[test]
fn leaving_a_rectangular_arena_by_any_side_kills() {
    let config = Config { columns: 20, rows: 10, ..plain() };
    for (angle, edge) in [(0.0, 640.0), (90.0, 320.0), (180.0, 0.0), (270.0, 0.0)] {
        let mut field = Field::new(&config, &[[300.0, 160.0, angle], [50.0, 50.0, 0.0]]);
        field.tick([json!({ "speed": 1 })]);
        assert_eq!(field.finish(), [2, 1]);
        let along = if angle % 180.0 == 0.0 { field.obs(0).x } else { field.obs(0).y };
        assert!((11.0..12.0).contains(&(along - edge).abs()), "{along}");
    }
}

#[test]
fn the_fastest_tanks_cannot_pass_through_each_other_or_a_wall() {
    let mut config = plain();
    (config.engine.top_speed, config.engine.acceleration) = ([16.0; 5], [16.0; 5]);
    (config.boost.factor, config.tank_radius) = (2.0, 4.0);
    let charge = || json!({ "speed": 99, "special": "boost" });
    for x in (0..32).map(f64::from) {
        let mut field = Field::new(&config, &[[200.0 + x, 496.0, 0.0], [500.0, 496.0, 180.0]]);
        let mut walled = field.clone().with_obstacle(10, 15);
        field.tick([charge(), charge()]);
        field.wait(4);
        assert!(field.game.alive.is_empty());
        walled.tick([charge()]);
        assert_eq!(walled.finish(), [2, 1]);
        assert!(walled.obs(0).x < 356.0);
    }
}

#[test]
fn a_wreck_can_be_driven_over() {
    let mut field = Field::new(&plain(), &[[200.0, 496.0, 0.0], [260.0, 496.0, 0.0], [900.0, 900.0, 0.0]]);
    (field.tank(1).health, field.tank(1).shield) = (1, 0.0);
    field.tick([json!({ "fire": 1, "speed": 6 })]);
    field.wait(25);
    assert!(field.game.is_out(1) && !field.game.is_out(0) && field.obs(0).x > 300.0);
}
