use proptest::prelude::*;

use super::*;
use crate::grid::Grid;

#[test]
fn an_observation_is_what_the_rules_describe() {
    let mut field = Field::duel().with_obstacle(7, 17);
    field.game.batteries = vec![Vec2::new(304.0, 464.0)];
    field.tick([json!({ "speed": 0.33, "turret": 1.234 }), fire(1.0)]);
    let expected = json!({
        "tick": 1, "x": 200.3, "y": 496.0, "heading": 0.0, "speed": 0.33, "turret": 1.2,
        "health": 100, "shield": 24, "energy": 20, "charge": 1.0,
        "ratings": { "engine": 3, "laser": 3, "shield": 3, "sensor": 3 },
        "special": null, "hit_from": 0.0, "score": 0, "enemies": 1,
        "nearby": ".......................................#.........",
        "tanks": [{ "seat": 1, "enemy": true, "x": 500.0, "y": 496.0, "heading": 180.0, "speed": 0.0,
                    "turret": 180.0, "health": 100, "shield": 50, "special": null }],
        "features": [{ "kind": "battery", "x": 304.0, "y": 464.0 }],
        "map_updates": [],
    });
    assert_eq!(json!(field.obs(0)), expected);
}

#[test]
fn the_examples_in_the_rules_have_exactly_the_real_fields() {
    let mut examples =
        crate::kit().rules.split("```json").skip(1).map(|rest| rest.split("```").next().unwrap());
    fn reads_back<T: botyard_core::Data>(text: &str) {
        let keys = |value: Value| Vec::from_iter(value.as_object().unwrap().keys().cloned());
        assert_eq!(keys(json!(serde_json::from_str::<T>(text).unwrap())), keys(text.parse().unwrap()));
    }
    reads_back::<Setup>(examples.next().unwrap());
    reads_back::<Action>(examples.next().unwrap());
    reads_back::<Obs>(examples.next().unwrap());
}

#[test]
fn a_tank_sees_only_within_its_range_and_cone() {
    let cases = [
        (0.0, 559.0, true),
        (0.0, 561.0, false),
        (35.9, 300.0, true),
        (-36.1, 300.0, false),
        (180.0, 99.0, false),
    ];
    for (bearing, distance, seen) in cases {
        let Vec2 { x, y } = Vec2::new(200.0, 496.0) + Vec2::from_degrees(bearing) * distance;
        let field = Field::new(&plain(), &[[200.0, 496.0, 0.0], [x, y, 0.0]]);
        assert_eq!(field.obs(0).tanks.len(), usize::from(seen), "{distance} m at {bearing}");
    }
}

#[test]
fn the_cone_follows_the_turrets_present_angle() {
    let mut field = Field::duel();
    field.tick([json!({ "turret": 170, "heading": 0 })]);
    field.wait(3);
    assert_eq!((field.obs(0).turret, field.obs(0).tanks.len()), (32.0, 1));
    field.wait(1);
    assert_eq!((field.obs(0).turret, field.obs(0).tanks.len()), (40.0, 0));
}

#[test]
fn an_obstacle_hides_tanks_and_features_however_worn_it_is() {
    let mut field = Field::duel().with_obstacle(10, 15);
    field.game.batteries = vec![Vec2::new(400.0, 496.0), Vec2::new(272.0, 496.0)];
    field.game.terrain.wear(Tile::new(10, 15), 99, 0);
    assert_eq!((field.obs(0).tanks.len(), field.obs(0).features.len()), (0, 1));
    field.game.terrain.wear(Tile::new(10, 15), 1, 0);
    assert_eq!((field.obs(0).tanks.len(), field.obs(0).features.len()), (1, 2));
}

#[test]
fn team_mates_are_told_from_enemies_and_a_dead_tank_is_a_feature() {
    let tanks = [[200.0, 496.0, 0.0], [300.0, 530.0, 0.0], [400.0, 496.0, 0.0], [500.0, 496.0, 0.0]];
    let mut field = Field::of_teams(&plain(), &[0, 0, 1, 1], &tanks);
    (field.tank(2).health, field.tank(2).shield) = (1, 0.0);
    field.tick([fire(1.0)]);
    let obs = field.obs(0);
    assert_eq!(Vec::from_iter(obs.tanks.iter().map(|tank| (tank.seat, tank.enemy))), [(1, false), (3, true)]);
    assert_eq!((json!(obs.features), obs.enemies), (json!([{ "kind": "wreck", "x": 400.0, "y": 496.0 }]), 1));
}

#[test]
fn a_hit_from_behind_is_told_once() {
    let mut field = Field::new(&plain(), &[[200.0, 200.0, 45.0], [500.0, 500.0, 45.0]]);
    field.tick([fire(1.0)]);
    assert_eq!((field.obs(1).hit_from, field.obs(1).tanks.len()), (Some(225.0), 0));
    field.wait(1);
    assert_eq!(field.obs(1).hit_from, None);
}

#[test]
fn nearby_shows_the_edge_as_an_obstacle() {
    let field = Field::new(&plain(), &[[80.0, 1000.0, 0.0], [500.0, 500.0, 0.0]]);
    assert_eq!(json!(field.obs(0).nearby), "#......".repeat(4) + &"#".repeat(21));
}

proptest! {
    #![proptest_config(trials(500))]

    #[test]
    fn a_ray_stops_where_small_steps_along_it_would(
        seed: u128, x in 1..1023u32, y in 1..1023u32, angle in prop_oneof![0.0..360.0, (0..4).prop_map(|turn| f64::from(turn * 90))],
    ) {
        let grid: Grid = crate::maps::layout(&Config::default(), Seed(seed)).unwrap().terrain.grid;
        let (from, path) = (Vec2::new(x.into(), y.into()), Vec2::from_degrees(angle));
        let (distance, tile) = grid.cast(from, path);
        prop_assert!(grid.is_blocked(tile));
        prop_assert!(distance == 0.0 || Tile::at(from + path * (distance + 1e-7)) == tile);
        for step in 0..(distance * 4.0) as u32 {
            prop_assert!(!grid.is_blocked(Tile::at(from + path * (f64::from(step) / 4.0))));
        }
    }

    #[test]
    fn a_point_is_in_sight_if_a_beam_would_reach_it(seed: u128) {
        let grid: Grid = crate::maps::layout(&Config::default(), Seed(seed)).unwrap().terrain.grid;
        let mut rng = Seed(seed).stream("points", 0);
        for _ in 0..50 {
            let [from, far] = [(); 2].map(|()| Vec2::new(rng.between(-20.0, 1044.0), rng.between(-20.0, 1044.0)));
            for to in [far, from, Vec2::new(far.x, from.y), Vec2::new(from.x, far.y)] {
                prop_assert_eq!(grid.is_in_sight(from, to), grid.cast(from, to - from).0 >= 1.0);
            }
        }
    }
}

#[test]
fn nothing_is_seen_between_two_obstacles_that_meet_at_a_corner() {
    for (tanks, obstacles) in [
        ([[48.0, 48.0, 45.0], [208.0, 208.0, 225.0]], [(3, 4), (4, 3)]),
        ([[48.0, 208.0, 315.0], [208.0, 48.0, 135.0]], [(3, 3), (4, 4)]),
    ] {
        let open = Field::new(&plain(), &tanks);
        let walled = obstacles.iter().fold(open.clone(), |field, &(x, y)| field.with_obstacle(x, y));
        assert_eq!(
            [open, walled].map(|field| [0, 1].map(|seat| field.obs(seat).tanks.len())),
            [[1; 2], [0; 2]]
        );
    }
}
