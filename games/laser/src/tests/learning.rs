use botyard_core::Encode;
use proptest::prelude::*;

use super::*;

fn features(obs: &Obs) -> Vec<f32> {
    let mut features = vec![f32::NAN; Laser::FEATURES];
    Laser::features(obs, &mut features);
    features
}

#[test]
fn every_feature_is_written_and_the_rules_count_them() {
    assert!(features(&Field::duel().obs(0)).iter().all(|feature| feature.abs() <= 1.0));
    assert!(crate::kit().rules.contains(&format!("view is {} numbers", Laser::FEATURES)));
}

#[test]
fn whiskers_turn_with_the_hull() {
    for (heading, whisker) in [(0.0, 0), (90.0, 12), (180.0, 8)] {
        let field =
            Field::new(&plain(), &[[200.0, 496.0, heading], [900.0, 900.0, 0.0]]).with_obstacle(7, 15);
        let whiskers = &features(&field.obs(0))[23..39];
        assert_eq!((whiskers[whisker], whiskers[(whisker + 8) % 16]), (0.75, 0.0));
    }
}

#[test]
fn the_nearest_enemy_comes_first_and_a_team_mate_apart() {
    let tanks = [[200.0, 496.0, 0.0], [264.0, 496.0, 0.0], [712.0, 496.0, 0.0], [456.0, 496.0, 0.0]];
    let features = features(&Field::of_teams(&plain(), &[0, 0, 1, 1], &tanks).obs(0));
    assert_eq!([0, 1, 2, 3].map(|slot| features[39 + 13 * slot + 1]), [0.25, 0.5, 0.0, 0.0625]);
}

#[test]
fn a_kill_rewards_one_tank_and_costs_the_other() {
    let mut field = Field::duel();
    (field.tank(1).health, field.tank(1).shield) = (25, 0.0);
    let before = field.clone();
    field.tick([fire(1.0)]);
    let rewards = [0, 1].map(|seat| {
        let mut parts = [0.0; 4];
        Laser::reward(&before.obs(seat), &field.obs(seat), &mut parts);
        parts
    });
    assert_eq!(rewards, [[0.26, 0.0, 1.0, 0.0], [0.0, -0.25, 0.0, -1.0]]);
}

proptest! {
    #![proptest_config(trials(40))]

    #[test]
    fn a_whisker_reaches_as_far_as_a_beam_would(
        obstacles in prop::collection::btree_set((0..9, 0..9), 0..40),
        x in 1..1280, y in 1..1280, heading in 0..360,
    ) {
        let at = [x, y].map(|along| f64::from(along) / 5.0 + 0.1);
        let mut field = Field::new(&plain(), &[[at[0], at[1], f64::from(heading) + 0.3], [900.0, 900.0, 0.0]]);
        for (column, row) in obstacles {
            field = field.with_obstacle(column, row);
        }
        let obs = field.obs(0);
        for (index, &whisker) in (0..).zip(&features(&obs)[23..39]) {
            let path = Vec2::from_degrees(obs.heading + 22.5 * f64::from(index));
            let distance = field.game.terrain.grid.cast(obs.position(), path).0.min(96.0);
            prop_assert!((f64::from(whisker) - (1.0 - distance / 96.0)).abs() < 1e-3, "whisker {index}");
        }
    }

    #[test]
    fn no_controls_earn_a_correction(ticks in prop::collection::vec(prop::array::uniform7(-1.0..=1.0f32), 300)) {
        let mut field = Field::new(&plain(), &[[500.0, 500.0, 0.0], [30.0, 30.0, 0.0]]);
        for controls in ticks {
            field.feed(&[Input::Act { action: Laser::action(&field.obs(0), &controls), work: 0 }]);
            prop_assert!(field.corrections().is_empty());
        }
    }
}
