//! Features, controls and rewards.

use botyard_core::Encode;

use super::*;

fn controls(choice: usize, bid: f32) -> [f32; 8] {
    std::array::from_fn(|index| if index == 7 { bid } else { f32::from(index == choice) })
}

fn reward(before: &Table, after: &Table, seat: Seat) -> [f32; 4] {
    let mut parts = [0.0; 4];
    Courier::reward(&before.obs(seat), &after.obs(seat), &mut parts);
    parts
}

#[test]
fn controls_choose_a_command_and_a_bid_that_the_robot_can_afford() {
    let obs = stocked("1..", &[([1, 1], [3, 1], 30), ([1, 1], [2, 1], 30)]).obs(0);
    let action = |choice, bid| Courier::action(&obs, &controls(choice, bid)).to_string();
    assert_eq!([action(1, 0.0), action(4, -0.5), action(6, 1.0)], ["1 Move E", "-1 Pick 1", "5000 Drop"]);
}

#[test]
fn a_delivery_is_rewarded_and_being_pushed_off_a_destination_is_not() {
    let mut game = stocked("12.", &[([2, 1], [2, 1], 25), ([1, 1], [3, 1], 1)]);
    game.play(["1 Drop", "1 Pick 0"]);
    assert_eq!(reward(&game, game.clone().play(["1 Drop", "3 Drop 0"]), 1), [0.5, -0.5, -3.0, 0.0]);
    assert_eq!(reward(&game, game.clone().play(["9 Move E", "3 Drop 0"]), 1), [0.0, -0.5, -3.0, 0.0]);
}

proptest! {
    #![proptest_config(trials(300))]

    #[test]
    fn features_are_bounded_and_no_reward_is_unearned(brawl in brawls()) {
        brawl.follow(|before, _, after| {
            let mut features = [9.0; Courier::FEATURES];
            Courier::features(&after.obs(0), &mut features);
            assert!(features.iter().all(|feature| feature.abs() <= 1.0));
            let earned = (after.score(0) - before.score(0)) as f32 / 25.0;
            assert!(reward(before, after, 0)[0] <= earned);
        });
    }
}
