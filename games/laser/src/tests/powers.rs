use super::*;
use crate::Special;

fn energetic() -> Field {
    let mut field = Field::duel();
    field.tank(0).energy = 80.0;
    field
}

#[test]
fn each_power_costs_energy_and_lasts_its_time() {
    for (name, cost, ticks) in [("boost", 20, 40), ("surge", 40, 20), ("cloak", 50, 60)] {
        let mut field = energetic();
        field.tick([json!({ "special": name })]);
        assert_eq!(field.obs(0).energy, 80 - cost);
        field.wait(ticks - 2);
        assert_eq!(json!(field.obs(0).special), name);
        field.wait(1);
        assert_eq!(field.obs(0).special, None);
    }
}

#[test]
fn a_boost_raises_acceleration_and_top_speed_and_then_the_tank_slows() {
    let mut field = Field::new(&plain(), &[[100.0, 100.0, 0.0], [900.0, 900.0, 0.0]]);
    field.tick([json!({ "special": "boost", "speed": 99 })]);
    for (ticks, speed) in [(0, 0.9), (39, 9.0), (1, 8.4), (10, 6.0)] {
        field.wait(ticks);
        assert_eq!(field.obs(0).speed, speed);
    }
}

#[test]
fn a_surge_deflects_most_of_a_hit_from_the_tick_it_starts() {
    let mut field = energetic();
    field.tank(0).shield = 0.0;
    field.tick([json!({ "special": "surge" }), fire(1.0)]);
    assert_eq!(field.toughness(0), (94, 0));
    assert_eq!(field.obs(1).tanks[0].special, Some(Special::Surge));
}

#[test]
fn a_cloak_hides_a_tank_from_afar_but_stops_no_beam() {
    let mut field = energetic();
    field.tick([json!({ "special": "cloak" }), fire(1.0)]);
    assert!(field.obs(1).tanks.is_empty());
    assert_eq!(field.toughness(0), (100, 24));
    field.tank(1).position.x = 299.0;
    assert_eq!(field.obs(1).tanks.len(), 1);
}

#[test]
fn firing_or_another_power_ends_a_cloak() {
    for order in [fire(0.1), json!({ "special": "boost" })] {
        let mut field = energetic();
        field.tick([json!({ "special": "cloak" })]);
        field.tick([order]);
        assert_eq!(field.obs(1).tanks.len(), 1);
    }
}

#[test]
fn a_power_that_is_unknown_or_too_dear_is_a_correction_and_the_rest_stands() {
    for (name, cause) in [
        ("cloak", "cloak was not started: it costs 50 energy, and there is 20"),
        ("warp", r#"an unknown special was ignored: there are "boost", "surge" and "cloak""#),
    ] {
        let mut field = Field::duel();
        field.tick([json!({ "special": name, "turret": 5 })]);
        assert_eq!(field.corrections(), [cause]);
        assert_eq!((field.obs(0).special, field.obs(0).energy, field.obs(0).turret), (None, 20, 5.0));
    }
}

#[test]
fn energy_builds_up_to_its_limit() {
    let mut field = Field::duel();
    field.wait(100);
    assert_eq!(field.obs(0).energy, 54);
    field.wait(100);
    assert_eq!(field.obs(0).energy, 80);
}

#[test]
fn a_battery_gives_energy_and_reappears_elsewhere() {
    let mut field = Field::duel();
    let (near, far) = (Vec2::new(219.0, 496.0), Vec2::new(179.0, 496.0));
    field.game.batteries = vec![near, far];
    field.wait(1);
    assert_eq!(field.obs(0).energy, 60);
    assert!(field.game.batteries[0] != near && field.game.batteries[1] == far);
}
