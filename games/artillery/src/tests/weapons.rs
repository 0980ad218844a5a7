//! What each weapon does, and what it is good for.

use super::*;
use crate::Weapon::{DirtBomb, HeavyShell, Mirv, StandardShell};
use crate::history::Summary;
use crate::tank::BotId;

/// The damage from a shell that lands this many metres from the hull.
fn damage(weapon: Weapon, gap: f64) -> u32 {
    Duel::on_plain().lob(weapon, 157.5 - gap).last().damage_dealt
}

#[test]
fn splash_falls_evenly_to_nothing_at_the_radius() {
    assert_eq!([-2.0, 1.5, 3.0, 6.0, 9.0].map(|gap| damage(StandardShell, gap)), [20, 15, 10, 0, 0]);
}

#[test]
fn the_heavy_shell_is_best_on_target_and_the_mirv_off_it() {
    assert_eq!([StandardShell, HeavyShell, Mirv].map(|weapon| damage(weapon, -2.0)), [20, 35, 26]);
    assert_eq!([StandardShell, HeavyShell, Mirv].map(|weapon| damage(weapon, 4.0)), [7, 18, 20]);
    assert_eq!([StandardShell, HeavyShell, Mirv].map(|weapon| damage(weapon, 9.0)), [0, 0, 13]);
}

#[test]
fn one_blast_can_harm_both_tanks() {
    let mut duel = Duel::new(&plain(), 40.0, 49.5);
    let turn = duel.lob(StandardShell, 45.5).last();
    assert_eq!((turn.damage_dealt, turn.self_damage, turn.hit_bot_id), (15, 10, Some(BotId::Right)));
    assert_eq!(duel.hp(), [90, 85]);
}

#[test]
fn a_shell_digs_a_crater_and_a_tank_sinks_into_it() {
    let mut duel = Duel::on_plain();
    let obs = duel.lob(StandardShell, 157.0).obs(RIGHT);
    assert_eq!([151, 154, 157, 160, 163].map(|x| obs.terrain[x]), [20.0, 18.5, 18.0, 18.5, 20.0]);
    assert_eq!(obs.tanks[RIGHT].y, Some(18.5));
}

#[test]
fn the_ground_stays_between_zero_and_the_ceiling() {
    let after =
        |height: f64, weapon| Duel::new(&ground(|_| height), 40.0, 160.0).lob(weapon, 100.0).obs(LEFT);
    assert_eq!(after(1.0, HeavyShell).terrain[100], 0.0);
    assert_eq!(after(99.0, DirtBomb).terrain[100], 100.0);
}

#[test]
fn a_shield_takes_the_turn_and_lasts_until_it_absorbs_one_hit() {
    let mut duel = Duel::on_plain();
    let turn = duel.play(json!({ "weapon": "shield", "angle": 45, "power": 0.28 })).last();
    assert_eq!((turn.impact, turn.projectile_path_tail.len()), (None, 0));
    assert_eq!((turn.result_summary, duel.tank(LEFT).ammo.shield), (Summary::RaisedShield, 0));

    assert!(duel.lob(StandardShell, 100.0).pass().obs(RIGHT).tanks[LEFT].shield);
    let turn = duel.lob(HeavyShell, 40.0).last();
    assert_eq!((turn.was_shield_absorbed, turn.hit_bot_id, turn.damage_dealt), (true, Some(BotId::Left), 0));
    assert_eq!((duel.hp(), duel.tank(LEFT).shield), ([100, 100], false));
    assert_eq!(duel.pass().lob(HeavyShell, 40.0).hp(), [65, 100]);
}

#[test]
fn a_shield_on_the_last_exchange_saves_a_round_that_a_shot_would_lose() {
    let winner = |action: fn(&mut Duel) -> &mut Duel| {
        let mut duel = Duel::new(&Config { max_turns: 2, ..plain() }, 40.0, 160.0);
        duel.tank(RIGHT).hp = 90;
        action(&mut duel).lob(HeavyShell, 40.0).game.tallies.map(|tally| tally.rounds_won)
    };
    assert_eq!(winner(|duel| duel.lob(StandardShell, 160.0)), [0, 1]);
    assert_eq!(winner(|duel| duel.play(json!({ "weapon": "shield" }))), [1, 0]);
}

#[test]
fn a_mound_breaks_sight_and_stops_flat_fire() {
    let flat_shot = json!({ "angle": 177, "power": 0.9 });
    assert_eq!(Duel::on_plain().pass().play(flat_shot.clone()).hp(), [80, 100]);

    let mut duel = Duel::on_plain();
    let turn = duel.lob(DirtBomb, 55.0).last();
    assert_eq!((turn.raised_terrain, turn.result_summary), (true, Summary::RaisedGround));
    let obs = duel.obs(RIGHT);
    assert_eq!((obs.terrain[55], obs.tanks[LEFT].x), (29.0, None));
    assert_eq!(duel.play(flat_shot).hp(), [100, 100]);
}

#[test]
fn dirt_buries_a_tank_and_its_next_shell_bursts_on_itself() {
    let mut duel = Duel::on_plain();
    assert_eq!(duel.lob(DirtBomb, 160.0).last().result_summary, Summary::BuriedOpponent);
    let obs = duel.obs(RIGHT);
    assert_eq!((obs.me().buried, obs.me().y, obs.me().hp, obs.opponent().x), (true, Some(GROUND), 100, None));
    assert!(obs.terrain[160] > 28.0);

    assert_eq!(duel.lob(StandardShell, 40.0).hp(), [100, 80]);
    assert!(!duel.tank(RIGHT).buried, "the burst throws off the cover");
}

#[test]
fn a_buried_tank_climbs_out_by_driving() {
    let mut duel = Duel::on_plain();
    let obs = duel.lob(DirtBomb, 160.0).drive(1.0).obs(RIGHT);
    assert_eq!((obs.me().buried, obs.me().y, obs.me().hp), (false, Some(obs.terrain[161]), 100));
}

#[test]
fn the_edge_of_a_mound_only_lifts_a_tank() {
    let obs = Duel::on_plain().lob(DirtBomb, 153.0).obs(RIGHT);
    assert_eq!((obs.me().buried, obs.me().y), (false, Some(22.11)));
}

#[test]
fn a_mirv_splits_at_the_top_of_its_arc_only_when_the_switch_is_on() {
    assert_eq!(Duel::on_plain().lob(Mirv, 100.0).last().other_impacts, []);

    let mut config = plain();
    config.weapons.mirv.splits = true;
    let mut duel = Duel::new(&config, 40.0, 130.0);
    let turn = duel.lob(Mirv, 100.0).last();
    // The warheads fall for 2.9 s, drifting apart at 4 m/s, and only the farthest reaches the tank.
    assert_eq!(turn.impact.unwrap().x, 100.0);
    assert_eq!(turn.other_impacts.iter().map(|impact| impact.x).collect::<Vec<_>>(), [111.6, 88.4]);
    assert_eq!(turn.damage_dealt, 2);

    config.heights[44] = 90.0;
    assert_eq!(Duel::new(&config, 40.0, 160.0).lob(Mirv, 100.0).last().other_impacts, []);
}
