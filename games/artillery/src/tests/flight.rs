//! Where shells come down.

use proptest::prelude::*;

use super::*;
use crate::ballistics::{Hull, Struck, Trajectory};
use crate::history::Summary;
use crate::terrain;

proptest! {
    #![proptest_config(trials(400))]

    #[test]
    fn on_flat_ground_a_shell_lands_where_the_range_formula_says(angle in 2.0..178.0, power in 0.05..0.35) {
        let range = (power * 120.0) * (power * 120.0) * Vec2::from_degrees(2.0 * angle).y / 9.8;
        prop_assume!((6.0..90.0).contains(&f64::abs(range)));
        let mut duel = Duel::new(&plain(), 100.0, 199.0);
        let impact = duel.play(json!({ "angle": angle, "power": power })).last().impact.unwrap();
        prop_assert!((impact.x - (100.0 + range)).abs() <= 0.0051 && impact.y == GROUND, "{impact:?}");
    }

    #[test]
    fn no_shell_tunnels_through_a_ridge_one_column_wide(spike in 50..150usize, angle in 0.5..20.0) {
        let mut duel = Duel::new(&ground(|x| if x == spike { 100.0 } else { GROUND }), 40.0, 160.0);
        let impact = duel.play(json!({ "angle": angle + 2.0, "power": 1 })).last().impact.unwrap();
        prop_assert!((spike as f64 - 1.0..=spike as f64).contains(&impact.x), "{impact:?}");
    }

    #[test]
    fn no_shell_tunnels_through_a_tank(x in 60.0..190.0, height in 0.1..2.4) {
        let run = x - 2.5 - 40.0;
        let drop = 4.9 * (run / 120.0) * (run / 120.0);
        let mut duel = Duel::new(&plain(), 40.0, x);
        duel.play(json!({ "angle": Vec2::new(run, height + drop).degrees(), "power": 1 }));
        prop_assert_eq!(duel.hp(), [100, 80]);
        prop_assert!((duel.last().impact.unwrap().x - (x - 2.5)).abs() < 0.01);
    }
}

proptest! {
    #![proptest_config(trials(3000))]

    #[test]
    fn a_flight_ends_at_the_first_thing_that_small_steps_would_meet(
        heights in prop::collection::vec(prop_oneof![8 => 10.0..12.0, 1 => 0.0..40.0], 60),
        x in prop_oneof![0.0..59.0, (0..60u32).prop_map(f64::from)],
        tank_x in 0.0..59.0,
        angle in prop_oneof![6 => 0.0..180.0, 1 => Just(90.0)],
        speed in 0.0..40.0,
        wind in prop_oneof![-3.0..3.0, -50.0..50.0, Just(0.0)],
    ) {
        let on_ground = |x| Vec2::new(x, terrain::height_at(&heights, x));
        let hull = Hull { low: on_ground(tank_x), high: on_ground(tank_x) + Vec2::new(5.0, 2.5) };
        prop_assume!(hull.distance_to(on_ground(x)) > 0.0);
        let trajectory = Trajectory::new(on_ground(x), Vec2::from_degrees(angle) * speed, wind, 9.8);
        let landing = trajectory.land(&heights, &[hull]);

        let clearance = |point: Vec2| point.y - on_ground(point.x).y;
        for point in trajectory.points(landing.time * 0.9999, 1000) {
            prop_assert!(clearance(point) > -1e-6 && hull.distance_to(point) > 0.0, "{point:?}");
            prop_assert!((-1e-6..59.0 + 1e-6).contains(&point.x), "{point:?}");
        }
        let beyond = trajectory.at(landing.time + 1e-5);
        let has_met_it = match landing.struck {
            Struck::Ground => clearance(landing.point).abs() < 1e-6 && clearance(beyond) < 0.0,
            Struck::Tank => hull.distance_to(landing.point) < 1e-6,
            Struck::Nothing => !(0.0..=59.0).contains(&beyond.x),
        };
        prop_assert!(has_met_it, "{landing:?}");
    }
}

#[test]
fn wind_adds_half_its_strength_times_the_time_squared() {
    // Straight up at 19.6 m/s is four seconds in the air.
    let mut duel = Duel::on_plain().in_wind(-2.0);
    assert_eq!(duel.play(json!({ "angle": 90, "power": 19.6 / 120.0 })).last().impact.unwrap().x, 24.0);
}

#[test]
fn a_shell_can_fall_back_on_its_own_tank_even_at_the_edge() {
    let mut duel = Duel::new(&plain(), 0.0, 199.0);
    duel.play(json!({ "angle": 90, "power": 1 })).play(json!({ "angle": 90, "power": 1 }));
    assert_eq!(duel.hp(), [80, 80]);
    assert_eq!(duel.last().result_summary, Summary::HitSelf);
}

#[test]
fn a_shell_that_leaves_the_map_has_no_impact_and_its_tail_ends_at_the_edge() {
    let turn = Duel::on_plain().play(json!({ "angle": 45, "power": 1 })).last();
    assert_eq!((turn.impact, turn.result_summary), (None, Summary::LeftMap));
    assert_eq!(turn.projectile_path_tail.last().unwrap().x, 199.0);
}

#[test]
fn the_tail_is_the_last_points_a_tenth_of_a_second_apart() {
    let tail = |speed: f64| {
        let turn = Duel::on_plain().play(json!({ "angle": 60, "power": speed / 120.0 })).last();
        turn.projectile_path_tail.iter().map(|point| point.x).collect::<Vec<_>>()
    };
    assert_eq!(tail(20.0), [71.35, 72.35, 73.35, 74.35, 75.35]);
    assert_eq!(tail(2.0), [40.25, 40.35]);
}

#[test]
fn raised_terrain_marks_a_shell_that_struck_ground_above_the_shooter() {
    let raised = |config, angle| {
        let mut duel = Duel::new(&config, 40.0, 160.0);
        duel.play(json!({ "angle": angle, "power": 0.3 })).last().raised_terrain
    };
    assert!(raised(walled(30.0), 25));
    assert!(!raised(plain(), 25));
    assert!(!raised(ground(|x| 60.0 - x as f64 / 4.0), 10));
    // A direct hit is above the ground, but not on it.
    assert!(!Duel::on_plain().lob(Weapon::StandardShell, 160.0).last().raised_terrain);
}

#[test]
fn a_gust_moves_each_shot_by_a_bounded_amount_of_its_own() {
    let landings = |gust| {
        let mut duel = Duel::new(&Config { gust, ..plain() }, 40.0, 160.0);
        let fresh = duel.game.round.clone();
        [(); 20].map(|()| {
            duel.game.round = fresh.clone();
            duel.play(json!({ "angle": 90, "power": 19.6 / 120.0 })).last().impact.unwrap().x - 40.0
        })
    };
    assert_eq!(landings(0.0), [0.0; 20]);
    let drifts = landings(2.0);
    assert!(drifts.iter().all(|drift| drift.abs() <= 16.0), "{drifts:?}");
    assert!(
        drifts.iter().any(|&drift| drift > 8.0) && drifts.iter().any(|&drift| drift < -8.0),
        "{drifts:?}"
    );
}
