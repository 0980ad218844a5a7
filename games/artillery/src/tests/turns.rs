//! The order of a turn, and every correction.

use botyard_core::FaultKind;

use super::*;
use crate::history::Summary;

#[test]
fn the_shell_leaves_from_where_the_tank_has_driven_to() {
    let mut duel = Duel::on_plain();
    let mut shot = duel.lob_action(Weapon::StandardShell, 100.0);
    shot["move"] = json!(-2.5);
    assert_eq!(duel.play(shot).last().impact.unwrap().x, 97.5);
    assert_eq!(duel.corrections, [""; 0]);
}

#[test]
fn a_tank_that_drives_snaps_to_the_ground() {
    let mut duel = Duel::new(&ground(|x| x as f64 / 4.0), 40.0, 160.0);
    let me = &duel.drive(2.0).obs(LEFT).tanks[LEFT];
    assert_eq!((me.x, me.y), (Some(42.0), Some(10.5)));
}

#[test]
fn the_cap_the_edge_and_the_opponent_each_cut_a_move() {
    for (places, mover, requested, applied, cause) in [
        ([40.0, 160.0], LEFT, 9.0, 3.0, "move 9.0 was clamped to 3.0"),
        ([40.0, 160.0], RIGHT, -1e308, -3.0, "move -1e308 was clamped to -3.0"),
        ([1.0, 160.0], LEFT, -3.0, -1.0, "move -3.0 was cut to -1.0 by the edge of the map"),
        ([40.0, 198.5], RIGHT, 2.0, 0.5, "move 2.0 was cut to 0.5 by the edge of the map"),
        ([40.0, 47.25], LEFT, 3.0, 1.25, "move 3.0 was cut to 1.25 by the opponent"),
        ([40.0, 46.0], RIGHT, -3.0, 0.0, "move -3.0 was cut to 0.0 by the opponent"),
    ] {
        let mut duel = Duel::new(&plain(), places[LEFT], places[RIGHT]);
        duel.game.round.active = mover;
        let turn = duel.drive(requested).last();
        assert_eq!((turn.action.move_requested, turn.action.move_applied), (requested, applied));
        assert_eq!(duel.tank(mover).position.x, places[mover] + applied);
        assert_eq!(duel.corrections, [cause]);
    }
}

#[test]
fn angle_and_power_are_clamped() {
    let mut duel = Duel::on_plain();
    let turn = duel.play(json!({ "angle": 200, "power": 1.4 })).last();
    assert_eq!((turn.action.angle, turn.action.power), (180.0, 1.0));
    assert_eq!(duel.corrections, ["angle 200.0 was clamped to 180.0", "power 1.4 was clamped to 1.0"]);
    let turn = duel.play(json!({ "angle": -5, "power": -1 })).last();
    assert_eq!((turn.action.angle, turn.action.power), (0.0, 0.0));
}

#[test]
fn a_shot_with_no_aim_goes_toward_the_opponent_and_is_corrected() {
    let mut duel = Duel::on_plain();
    assert_eq!(duel.play(json!({})).last().action.angle, 45.0);
    assert_eq!(
        duel.corrections,
        ["angle was missing, so 45.0 was used", "power was missing, so 0.25 was used"]
    );
    assert_eq!(duel.play(json!({ "angle": null, "power": 0.1 })).last().action.angle, 135.0);
}

#[test]
fn null_and_omitted_options_are_not_corrections() {
    let mut duel = Duel::on_plain();
    duel.play(json!({ "angle": 45, "power": 0.2, "weapon": null, "buy": null, "move": null }));
    assert_eq!((duel.last().weapon, duel.corrections.len()), (Weapon::StandardShell, 0));
    duel.play(json!({ "weapon": "shield" }));
    assert_eq!((duel.last().weapon, duel.corrections.len()), (Weapon::Shield, 0));
}

#[test]
fn an_unknown_weapon_falls_back_to_the_standard_shell() {
    let mut duel = Duel::on_plain();
    duel.play(json!({ "weapon": "nuke", "angle": 45, "power": 0.2 }));
    let turn = &duel.json(RIGHT)["turn_history"][0];
    assert_eq!([&turn["weapon"], &turn["action"]["requested_weapon"]], ["standard_shell", "nuke"]);
    assert_eq!(duel.corrections, ["unknown weapon \"nuke\", so a standard_shell was fired"]);
}

#[test]
fn a_weapon_bought_this_turn_can_be_fired_only_on_the_next() {
    let mut duel = Duel::on_plain();
    let mut shot = json!({ "weapon": "heavy_shell", "buy": ["heavy_shell"], "angle": 45, "power": 0.2 });
    assert_eq!(duel.play(shot.clone()).last().weapon, Weapon::StandardShell);
    assert!(duel.corrections[0].starts_with("no heavy_shell in stock"));
    assert_eq!((duel.tank(LEFT).gold, duel.tank(LEFT).ammo.heavy_shell), (250, 1));

    shot["buy"] = json!([]);
    assert_eq!(duel.pass().play(shot).last().weapon, Weapon::HeavyShell);
    assert_eq!(duel.tank(LEFT).ammo.heavy_shell, 0);
    assert_eq!(duel.tank(LEFT).ammo.standard_shell, 99);
}

#[test]
fn a_refused_purchase_does_not_stop_the_rest() {
    let mut duel = Duel::on_plain();
    let buy = ["mirv", "heavy_shell", "shield", "nuke", "standard_shell", "dirt_bomb"];
    duel.play(json!({ "weapon": "shield", "buy": buy }));
    let Tank { gold, ammo, .. } = *duel.tank(LEFT);
    assert_eq!((gold, ammo.mirv, ammo.heavy_shell, ammo.shield, ammo.dirt_bomb), (0, 1, 1, 0, 2));
    let causes = [
        "shield was not bought: it costs 100 and the tank has 50 gold",
        "unknown weapon \"nuke\" was not bought",
        "standard_shell was not bought: it never runs out",
    ];
    assert_eq!(duel.corrections, causes);
    assert_eq!(duel.json(RIGHT)["turn_history"][0]["action"]["buy"], json!(buy));
}

#[test]
fn a_bot_cannot_flood_its_opponent_through_the_history() {
    let mut duel = Duel::on_plain();
    let long = "é".repeat(5000);
    duel.play(json!({ "weapon": long, "buy": vec![&long; 100], "angle": 45, "power": 0.2 }));
    assert!(json!(duel.last()).to_string().len() < 1000);
    assert!(duel.corrections.contains(&"buy has 100 entries, and only the first 8 were read".into()));
}

#[test]
fn a_fault_fires_a_dud_that_changes_nothing() {
    // The dud comes down on the opponent.
    let mut duel = Duel::new(&plain(), 40.0, 53.0);
    duel.tank(RIGHT).shield = true;
    let before = duel.obs(LEFT);
    duel.feed(Input::Failed(FaultKind::Malformed), Report::default());
    let (after, turn) = (duel.obs(LEFT), duel.last());
    assert!((turn.impact.unwrap().x - 53.0).abs() < 2.6);
    assert_eq!((turn.fault, turn.result_summary), (Some(FaultKind::Malformed), Summary::LostTurn));
    assert_eq!(after.terrain, before.terrain);
    assert_eq!((duel.hp(), duel.tank(RIGHT).shield, duel.game.round.active), ([100, 100], true, RIGHT));
    assert_eq!(duel.corrections, [""; 0]);
}

#[test]
fn only_a_nan_or_an_infinity_is_not_finite() {
    let fields: [fn(Option<f64>) -> Action; 3] = [
        |angle| Action { angle, ..Action::default() },
        |power| Action { power, ..Action::default() },
        |drive| Action { drive, ..Action::default() },
    ];
    for with in fields {
        for value in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, f64::MIN] {
            assert_eq!(Artillery::is_finite(&with(Some(value))), value.is_finite());
        }
    }
}
