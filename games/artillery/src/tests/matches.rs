//! Rounds, the wind's change, and who wins.

use super::*;

fn ranks_and_scores(duel: &Duel) -> Vec<(u32, i64)> {
    duel.game.outcome().unwrap().placings.iter().map(|placing| (placing.rank, placing.score)).collect()
}

fn knock_out(duel: &mut Duel, loser: Seat) {
    duel.game.round.active = 1 - loser;
    duel.tank(loser).hp = 1;
    let x = duel.tank(loser).position.x;
    duel.lob(Weapon::StandardShell, x);
}

fn run_out_the_round(duel: &mut Duel) {
    for _ in duel.game.round.turn..=duel.game.rules.max_turns {
        duel.pass();
    }
}

#[test]
fn three_rounds_of_thirty_alternating_turns_end_level_in_a_draw() {
    let mut turns = Vec::new();
    let (duel, outcome) = play_match(&Config::default(), ["idle", "idle"], 1, |_, obs, _| {
        assert_eq!(obs.turn_history.len() as u32, obs.turn_number - 1);
        assert!(obs.turn_history.last().is_none_or(|turn| turn.bot_id != obs.active_bot_id));
        turns.push((obs.round_number, obs.turn_number));
    });
    assert_eq!(turns, (1..=3).flat_map(|round| (1..=30).map(move |turn| (round, turn))).collect::<Vec<_>>());
    assert_eq!((ranks_and_scores(&duel), outcome.by_limit), (vec![(1, 0), (1, 0)], true));
}

#[test]
fn a_new_round_resets_the_tanks_the_ground_and_the_history() {
    let mut duel = Duel::on_plain();
    duel.play(json!({ "weapon": "shield", "buy": ["mirv"] })).lob(Weapon::DirtBomb, 100.0);
    knock_out(&mut duel, RIGHT);
    let obs = duel.obs(LEFT);
    assert_eq!((obs.round_number, obs.turn_number, obs.turn_history.len()), (2, 1, 0));
    assert_eq!(obs.terrain, [GROUND; 200]);
    for tank in &obs.tanks {
        assert_eq!(
            (tank.hp, tank.gold, tank.ammo, tank.shield),
            (100, 400, obs.ruleset.starting_ammo, false)
        );
    }
    assert_eq!(obs.tanks.map(|tank| tank.rounds_won), [1, 0]);
}

#[test]
fn the_first_mover_is_drawn_afresh_each_round() {
    let mut patterns = [0; 8];
    for seed in 0..400 {
        let mut pattern = 0;
        play_match(&Config { max_turns: 1, ..Config::default() }, ["idle", "idle"], seed, |_, obs, _| {
            pattern = 2 * pattern + obs.active_bot_id.seat();
        });
        patterns[pattern] += 1;
    }
    assert!(patterns.iter().all(|count| (30..70).contains(count)), "{patterns:?}");
}

#[test]
fn the_wind_changes_once_at_turn_16_of_round_2() {
    let (mut wind, mut changes) = (None, Vec::new());
    play_match(&Config::default(), ["idle", "idle"], 1, |duel, obs, _| {
        if wind.replace(duel.game.wind()).is_some_and(|before| before != duel.game.wind()) {
            changes.push((obs.round_number, obs.turn_number));
        }
    });
    assert_eq!(changes, [(2, 16)]);
}

#[test]
fn the_wind_changes_at_round_3_when_round_2_ends_early() {
    let mut duel = Duel::on_plain();
    duel.game.winds = [0.0, 2.0];
    knock_out(&mut duel, LEFT);
    assert_eq!(duel.game.wind(), 0.0);
    knock_out(&mut duel, LEFT);
    assert_eq!((duel.game.round.number, duel.game.wind()), (3, 2.0));
}

#[test]
fn a_shooter_that_destroys_both_tanks_loses_the_round() {
    let mut duel = Duel::new(&Config { rounds: 1, starting_hp: 5, ..plain() }, 40.0, 47.0);
    assert_eq!(duel.lob(Weapon::StandardShell, 44.0).hp(), [0, 0]);
    assert_eq!(ranks_and_scores(&duel), [(2, 0), (1, 1)]);
    assert!(!duel.obs(LEFT).me().alive);
}

#[test]
fn all_rounds_are_played_and_two_knockouts_settle_the_match_by_play() {
    let mut duel = Duel::on_plain();
    knock_out(&mut duel, RIGHT);
    knock_out(&mut duel, RIGHT);
    assert_eq!(duel.game.outcome(), None);
    run_out_the_round(&mut duel);
    assert_eq!(ranks_and_scores(&duel), [(1, 2), (2, 0)]);
    assert!(!duel.game.outcome().unwrap().by_limit);
}

#[test]
fn the_turn_limit_goes_by_hit_points_and_level_rounds_by_damage_taken() {
    let mut duel = Duel::new(&Config { rounds: 2, ..plain() }, 40.0, 160.0);
    run_out_the_round(duel.lob(Weapon::StandardShell, 160.0));
    assert_eq!(duel.game.tallies.map(|tally| tally.rounds_won), [1, 0]);

    duel.game.round.active = RIGHT;
    let x = duel.tank(LEFT).position.x;
    run_out_the_round(duel.lob(Weapon::Mirv, x));
    assert_eq!(ranks_and_scores(&duel), [(2, 1), (1, 1)]);
    assert!(duel.game.outcome().unwrap().by_limit);
}

#[test]
fn settings_that_contradict_each_other_are_named() {
    let default = Config::default;
    for (config, key) in [
        (Config { spawn_from: 0.4, ..default() }, "`spawn_from`"),
        (Config { spawn_to: 0.5, ..default() }, "`min_separation`"),
        (Config { heights: vec![1.0; 200], ..default() }, "`map`"),
        (Config { map_width: 100, ..plain() }, "`map_width`"),
        (Config { map_height: 25.0, ..walled(10.0) }, "30 at x = 95"),
    ] {
        let error = Artillery::new(&config, &[0, 1], Seed(1)).unwrap_err();
        assert!(error.0.contains(key), "{error}");
    }
    assert!(Artillery::new(&default(), &[0, 0, 1, 1], Seed(1)).is_err());
}
