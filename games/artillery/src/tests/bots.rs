//! What each house bot is said to do. The catalogue's conformance suite checks their order of strength.

use super::*;
use crate::Weapon::{DirtBomb, HeavyShell, Mirv, Shield, StandardShell};
use crate::tank::BotId;

fn bot(name: &str, duel: &Duel) -> Box<dyn Bot<Artillery>> {
    house_bot(name, &duel.game, LEFT, Seed(1))
}

/// The left tank's turns, against an opponent that does nothing.
fn turns<const COUNT: usize>(name: &str, mut duel: Duel) -> [Shared<Entry>; COUNT] {
    let mut bot = bot(name, &duel);
    [(); COUNT].map(|()| {
        let turn = duel.ask(&mut *bot);
        duel.pass();
        turn
    })
}

/// The right tank is to move.
fn under_fire(config: &Config) -> Duel {
    let mut duel = Duel::new(config, 40.0, 160.0);
    duel.game.round.active = RIGHT;
    duel
}

fn flat_hit() -> Value {
    json!({ "angle": 177, "power": 0.9 })
}

#[test]
fn house_bots_need_no_corrections_and_idle_harms_nobody() {
    let names = ["idle", "random", "rookie", "veteran", "champion"];
    for seed in 0..500 {
        let pair = [names[seed % 5], names[seed / 5 % 5]];
        play_match(&Config::default(), pair, seed as u128, |duel, obs, _| {
            assert_eq!(duel.corrections, [""; 0], "{pair:?}");
            if let Some(turn) = obs.turn_history.last().filter(|turn| pair[turn.bot_id.seat()] == "idle") {
                assert_eq!(turn.impact, None);
            }
        });
    }
}

#[test]
fn rookie_walks_its_shots_onto_the_target() {
    let shots: [_; 4] = turns("rookie", Duel::on_plain().in_wind(-2.0));
    assert!(!shots[0].found_its_mark() && shots[3].found_its_mark());
}

#[test]
fn veteran_probes_then_allows_for_the_wind_then_buys_and_fires_heavy() {
    for wind in [-2.0, 2.0] {
        let [probe, corrected, heavy] = turns("veteran", Duel::on_plain().in_wind(wind));
        assert_eq!((probe.weapon, probe.damage_dealt, probe.action.buy.len()), (StandardShell, 0, 0));
        assert_eq!((corrected.damage_dealt, &corrected.action.buy[..]), (20, &[HeavyShell.into()][..]));
        assert_eq!((heavy.weapon, heavy.damage_dealt), (HeavyShell, 35));
    }
}

#[test]
fn veteran_buys_nothing_when_a_standard_shell_will_finish_it() {
    let mut duel = Duel::on_plain().in_wind(2.0);
    duel.tank(RIGHT).hp = 40;
    assert!(turns::<2>("veteran", duel).iter().all(|turn| turn.action.buy.is_empty()));
}

#[test]
fn veteran_starts_each_round_with_a_probe() {
    let mut duel = Duel::on_plain().in_wind(2.0);
    let mut veteran = bot("veteran", &duel);
    duel.ask(&mut *veteran);
    assert!(duel.pass().ask(&mut *veteran).found_its_mark());

    let mut next = Duel::on_plain().in_wind(2.0);
    next.game.round.number = 2;
    assert!(!next.ask(&mut *veteran).found_its_mark());
}

#[test]
fn veteran_lobs_over_a_ridge() {
    let [flat] = turns("veteran", Duel::on_plain());
    let [lob] = turns("veteran", Duel::new(&walled(70.0), 40.0, 160.0));
    assert_eq!(flat.action.angle, 45.0);
    assert!(lob.action.angle >= 70.0 && lob.impact.unwrap().x > 139.0, "{lob:?}");
}

#[test]
fn veteran_brackets_a_hidden_tank_anywhere_in_the_window() {
    for x in 140..180 {
        let mut duel = Duel::new(&walled(15.0), 40.0, x.into()).in_wind(1.0);
        duel.tank(RIGHT).hp = 1000;
        let shots: [_; 8] = turns("veteran", duel);
        let damage = shots.map(|shot| shot.damage_dealt);
        assert!(damage[5..].iter().all(|&damage| damage >= 10), "at x = {x}: {damage:?}");
    }
}

#[test]
fn veteran_never_repeats_a_miss() {
    // No shell can cross this wall at this power, so every shot misses and teaches nothing.
    let mut duel = Duel::new(&Config { max_power_ms: 36.0, ..walled(80.0) }, 40.0, 160.0);
    duel.tank(RIGHT).sighting = Some(crate::tank::Sighting { position: Vec2::new(160.0, GROUND), turn: 0 });
    let mut veteran = bot("veteran", &duel);
    let mut aims = Vec::new();
    for _ in 0..14 {
        let turn = duel.ask(&mut *veteran);
        let aim = (turn.action.angle, turn.action.power);
        assert!(!turn.found_its_mark() && !aims.contains(&aim), "{aim:?} after {aims:?}");
        aims.push(aim);
        duel.feed(Input::Failed(botyard_core::FaultKind::Timeout), Report::default());
    }
}

#[test]
fn veteran_dodges_a_near_miss_and_holds_still_otherwise() {
    let reply = |x| {
        let mut duel = under_fire(&plain());
        let mut veteran = bot("veteran", &duel);
        duel.lob(StandardShell, x).ask(&mut *veteran).action.move_applied
    };
    assert_eq!([36.5, 43.5, 60.0].map(reply), [3.0, -3.0, 0.0]);
}

#[test]
fn veteran_shields_when_a_heavy_shell_is_about_to_follow_a_hit() {
    let reply = |heavy_shells| {
        let mut duel = under_fire(&plain());
        let mut veteran = bot("veteran", &duel);
        duel.tank(RIGHT).ammo.heavy_shell = heavy_shells;
        duel.lob(StandardShell, 40.0).ask(&mut *veteran).weapon
    };
    assert_eq!([0, 1].map(reply), [StandardShell, Shield]);
}

#[test]
fn veteran_answers_flat_fire_with_a_mound() {
    let mut duel = under_fire(&plain());
    let mut veteran = bot("veteran", &duel);
    assert_eq!(duel.play(flat_hit()).ask(&mut *veteran).weapon, DirtBomb);
    assert!(!duel.play(flat_hit()).last().found_its_mark());
}

#[test]
fn every_gunner_climbs_out_before_it_fires() {
    for name in ["idle", "rookie", "veteran", "champion"] {
        let mut duel = under_fire(&plain());
        let mut bot = bot(name, &duel);
        assert!(duel.lob(DirtBomb, 40.0).tank(LEFT).buried);
        assert_eq!(duel.ask(&mut *bot).self_damage, 0, "{name}");
        assert!(!duel.tank(LEFT).buried, "{name}");
    }
}

#[test]
fn champion_solves_one_incoming_shot_for_the_wind_and_the_gun() {
    for (x, wind) in [(141.0, -2.4), (163.3, 0.7), (178.0, 2.4)] {
        let mut duel = Duel::new(&Config { max_wind: 2.5, ..walled(30.0) }, 40.0, x).in_wind(wind);
        duel.game.round.active = RIGHT;
        let mut champion = bot("champion", &duel);
        duel.lob(StandardShell, 70.0).pass().play(json!({ "weapon": "shield", "move": 3 }));
        duel.tank(RIGHT).shield = false;
        assert_eq!(duel.obs(LEFT).opponent().visibility.unwrap().last_known_x, None);
        assert_eq!(duel.ask(&mut *champion).damage_dealt, 20);
    }
}

#[test]
fn champion_keeps_the_wind_between_rounds_and_drops_it_at_the_change() {
    let belief = |round| {
        let config = Config { max_wind: 2.5, ..plain() };
        let mut duel = Duel::new(&config, 40.0, 160.0).in_wind(2.0);
        let mut champion = bot("champion", &duel);
        duel.lob(StandardShell, 80.0).pass().ask(&mut *champion);
        let mut next = Duel::new(&config, 40.0, 160.0);
        next.game.round.number = round;
        let mut notebook = Notebook::new(Keep::Notes);
        champion.act(&next.obs(LEFT), &mut notebook);
        let page = notebook.into_pages().remove(0);
        assert!(!page.draw.is_empty());
        page.log[0][..10].to_owned()
    };
    assert_eq!([2, 3].map(belief), ["wind +2.00", "wind +0.00"]);
}

/// The first mover's share of the rounds in champion mirrors, and the weapons that were used.
fn champion_mirrors(gust: f64, matches: u128) -> (f64, Vec<Weapon>) {
    let (mut wins, mut used) = (0, Vec::new());
    for seed in 0..matches {
        let mut openings: Vec<(BotId, [u32; 2])> = Vec::new();
        let rounds_won = |duel: &Duel| duel.game.tallies.map(|tally| tally.rounds_won);
        let (end, _) = play_match(
            &Config { gust, ..Config::default() },
            ["champion"; 2],
            seed,
            |duel, obs, _| match obs.turn_history.last() {
                Some(turn) if !used.contains(&turn.weapon) => used.push(turn.weapon),
                Some(_) => {}
                None => openings.push((obs.active_bot_id, rounds_won(duel))),
            },
        );
        let ends = openings.iter().skip(1).map(|(_, won)| *won).chain([rounds_won(&end)]);
        let won = |(&(first, before), after): (&(BotId, [u32; 2]), [u32; 2])| {
            after[first.seat()] - before[first.seat()]
        };
        wins += openings.iter().zip(ends).map(won).sum::<u32>();
    }
    (f64::from(wins) / (3 * matches) as f64, used)
}

#[test]
fn a_gust_of_three_evens_out_the_first_move_and_brings_every_weapon_into_play() {
    let (calm, _) = champion_mirrors(0.0, 200);
    let (gusty, used) = champion_mirrors(3.0, 400);
    assert!(calm > 0.6 && (0.4..=0.6).contains(&gusty), "{calm} and {gusty}");
    assert!([StandardShell, HeavyShell, DirtBomb, Shield, Mirv].iter().all(|weapon| used.contains(weapon)));
}
