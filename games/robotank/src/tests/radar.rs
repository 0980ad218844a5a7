use botyard_core::math::{turn_between, wrap};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::compass;
use crate::radar::Radar;

fn sweep(from: f64, limits: [f64; 2], ticks: usize) -> Vec<f64> {
    let mut radar = Radar::SPINNING;
    radar.angle = from;
    radar.limit(limits);
    let turn = || {
        radar.turn(20.0);
        radar.angle
    };
    std::iter::repeat_with(turn).take(ticks).collect()
}

#[test]
fn limits_that_cross_zero_can_be_written_either_way() {
    for limits in [[-30.0, 30.0], [330.0, 30.0], [330.0, 390.0]] {
        assert_eq!(sweep(0.0, limits, 6), [20.0, 30.0, 10.0, 350.0, 330.0, 350.0]);
    }
}

#[test]
fn equal_limits_park_it_and_a_whole_turn_spins_it() {
    assert_eq!(sweep(10.0, [340.0, 340.0], 3), [350.0, 340.0, 340.0]);
    for limits in [[0.0, 360.0], [-180.0, 180.0], [152.3, 512.3], [-1e308, 1e308]] {
        assert_eq!(sweep(330.0, limits, 3), [350.0, 10.0, 30.0]);
    }
}

#[test]
fn contacts_are_relative_to_the_radar_nearest_first_and_within_range() {
    let others = [(400.0, 300.0, NORTH), (551.0, 300.0, NORTH), (200.0, 300.0, NORTH), (100.0, 200.0, NORTH)];
    let mut game = field(&[&[(100.0, 300.0, 80.0)], &others[..]].concat());
    game.run(1, &[]);
    let status = game.status(0);
    assert_eq!(Vec::from_iter(status.contact_points.iter().map(|contact| contact.dist)), [100.0, 300.0]);
    assert_eq!(status.radar_pos, 18.0);
    assert_near(status.contact_points[0].angle, -8.0);
}

/// Whole tens land exactly on limits and on 0, and the rest never do.
fn angle() -> impl Strategy<Value = f64> {
    prop_oneof![(-36..72).prop_map(|tens| f64::from(tens) * 10.0), -360.0..720.0]
}

fn arc() -> impl Strategy<Value = [f64; 2]> {
    (angle(), angle())
        .prop_map(|(min, max)| [min, max])
        .prop_filter("it spins", |[min, max]| max - min < 359.0)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn new_limits_are_reached_the_short_way_and_then_swept_but_never_left(
        step in 3.0..72.0,
        changes in prop::collection::vec((arc(), 1..400), 1..6),
    ) {
        let mut radar = Radar::SPINNING;
        for ([min, max], ticks) in changes {
            let gap = |angle: f64| match wrap(angle - min) <= wrap(max - min) {
                true => 0.0,
                false => turn_between(angle, min).abs().min(turn_between(angle, max).abs()),
            };
            let mut reached = [false; 2];
            for _ in 0..ticks {
                let before = radar.angle;
                radar.limit([min, max]);
                radar.turn(step);
                prop_assert!((0.0..360.0).contains(&radar.angle));
                prop_assert!(turn_between(before, radar.angle).abs() <= step + 1e-9);
                prop_assert!(gap(radar.angle) <= (gap(before) - step).max(0.0) + 1e-9);
                reached = [reached[0] || radar.angle == wrap(min), reached[1] || radar.angle == wrap(max)];
            }
            prop_assert!(reached == [true; 2] || f64::from(ticks - 3) * step < 720.0);
        }
    }

    /// The oracle follows the angle from the beam to the other tank, and knows nothing of limits.
    #[test]
    fn a_contact_is_exactly_a_tank_that_the_beam_passed_or_is_on(
        places in [(250.0..550.0, 150.0..450.0, 0.0..360.0), (250.0..550.0, 150.0..450.0, 0.0..360.0)],
        radar_rate in 50.0..720.0,
        changes in prop::collection::vec((prop::array::uniform4(-1.0..1.0), angle(), angle(), 1..30), 1..8),
    ) {
        let config = Config { radar_rate: [radar_rate; 2], outside_damage: 0.0, ..Config::default() };
        let mut game = field_with(&config, &places);
        prop_assume!((game.tanks[1].hull.position - game.tanks[0].hull.position).length() > 36.0);
        let sight = |game: &RoboTank| {
            let (own, offset) = (game.status(0), game.tanks[1].hull.position - game.tanks[0].hull.position);
            (turn_between(own.orientation + own.radar_pos, compass::bearing(offset)), offset.length())
        };
        for ([a, b, c, d], min, max, ticks) in changes {
            let actions = [format!(r#"{{"speed":[{a},{b}],"radar":[{min},{max}]}}"#), format!(r#"{{"speed":[{c},{d}]}}"#)];
            for _ in 0..ticks {
                let (before, _) = sight(&game);
                game.run(1, &[&actions[0], &actions[1]]);
                let (after, dist) = sight(&game);
                let crossed = before * after < 0.0 && (before - after).abs() < 180.0;
                let is_on = after.abs() <= botyard_core::math::libm::asin(18.0 / dist).to_degrees();
                let contacts = game.status(0).contact_points;
                prop_assert_eq!(contacts.len(), usize::from(dist <= 450.0 && (crossed || is_on)));
                if let Some(contact) = contacts.first() {
                    assert_near(contact.angle, after);
                    assert_near(contact.dist, dist);
                }
            }
        }
    }
}
