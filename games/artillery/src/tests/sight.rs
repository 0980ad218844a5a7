//! What a seat is told, and what it is not.

use super::*;

fn visibility(duel: &Duel) -> Value {
    duel.json(LEFT)["tanks"][RIGHT]["visibility"].clone()
}

#[test]
fn a_ridge_hides_the_position_and_nothing_else() {
    let enemy = Duel::new(&walled(3.0), 40.0, 150.0).json(LEFT)["tanks"][RIGHT].clone();
    let expected = json!({
        "bot_id": "right", "x": null, "y": null, "hp": 100, "gold": 400,
        "ammo": { "standard_shell": 99, "heavy_shell": 0, "dirt_bomb": 1, "shield": 1, "mirv": 0 },
        "shield": false, "alive": true, "buried": false, "rounds_won": 0, "damage_taken": 0,
        "visibility": {
            "confirmed": false, "approximate": true,
            "last_known_x": null, "last_known_y": null, "last_known_turn": null,
            "target_window_x": [139.3, 179.1], "map_bounds_x": [0.0, 199.0],
        },
    });
    assert_eq!(enemy, expected);
}

#[test]
fn tanks_see_over_ground_that_is_lower_than_their_hulls() {
    let duel = Duel::new(&walled(2.0), 40.0, 150.0);
    assert_eq!((duel.obs(LEFT).opponent().x, duel.obs(RIGHT).opponent().x), (Some(150.0), Some(40.0)));
    assert_eq!(visibility(&duel)["confirmed"], true);
}

#[test]
fn the_window_grows_from_the_last_sighting_by_the_distance_driven() {
    let mut duel = Duel::on_plain();
    duel.pass().drive(-2.0).lob(Weapon::DirtBomb, 100.0).drive(3.0).pass().drive(1.5);
    let sight = visibility(&duel);
    assert_eq!([&sight["last_known_x"], &sight["last_known_y"]], [158.0, GROUND]);
    assert_eq!(sight["last_known_turn"], 2);
    assert_eq!(sight["target_window_x"], json!([150.5, 165.5]));
}

#[test]
fn blasting_a_ridge_away_restores_sight() {
    let mut duel = Duel::new(&ground(|x| if x == 100 { GROUND + 4.0 } else { GROUND }), 40.0, 150.0);
    assert_eq!(duel.obs(LEFT).opponent().x, None);
    assert_eq!(duel.lob(Weapon::HeavyShell, 101.0).obs(LEFT).opponent().x, Some(150.0));
}

#[test]
fn the_hidden_position_and_the_wind_leave_no_trace_in_an_observation() {
    let mut blind_turns = 0;
    for seed in 0..40 {
        play_match(&Config::default(), ["random", "veteran"], seed, |duel, obs, _| {
            let seat = obs.active_bot_id.seat();
            let mut other = duel.clone().in_wind(1.2345);
            if let Some(x) = obs.opponent().x {
                assert_eq!(x, other.tank(1 - seat).position.x);
            } else {
                let [low, high] = obs.target_window();
                assert!((low..=high).contains(&other.tank(1 - seat).position.x));
                other.tank(1 - seat).position = Vec2::new(77.0, 7.0);
                blind_turns += 1;
            }
            assert_eq!(&other.obs(seat), obs);
        });
    }
    assert!(blind_turns > 500);
}

#[test]
fn seen_and_blind_duels_are_both_common() {
    let seen = (0..400).filter(|&seed| Duel::seeded(&Config::default(), seed).game.round.in_sight).count();
    assert!((140..260).contains(&seen), "{seen} of 400");
}

#[test]
fn a_buffer_from_any_other_match_or_seat_is_overwritten() {
    let mut buffer = Obs::default();
    let mut earlier = Duel::seeded(&Config { map_width: 50, ..Config::default() }, 99);
    play_match(&Config::default(), ["random", "rookie"], 3, |duel, obs, _| {
        // A fork shares the start of its history with the match, and then differs.
        let mut fork = duel.clone();
        fork.pass();
        for (duel, seat) in [(duel, LEFT), (&fork, RIGHT), (&earlier, LEFT), (duel, RIGHT), (&fork, LEFT)] {
            duel.game.observe(seat, &mut buffer);
            assert_eq!(buffer, duel.obs(seat));
        }
        if obs.turn_number % 5 == 0 {
            earlier = fork;
        }
    });
}

#[test]
fn a_match_id_repeats_with_its_seed_and_differs_by_seat() {
    let id = |seed, seat| Duel::seeded(&Config::default(), seed).obs(seat).match_id;
    assert_eq!(id(1, LEFT), id(1, LEFT));
    assert_ne!(id(1, LEFT), id(1, RIGHT));
    assert_ne!(id(1, LEFT), id(2, LEFT));
}
