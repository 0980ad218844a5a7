//! What holds for any config, any action and any controls.

use botyard_core::{Digest, Encode, Film, Rng};
use proptest::prelude::*;

use super::*;

const HOUSE: [&str; 5] = ["idle", "random", "rookie", "veteran", "champion"];

/// Moves each setting to an end of its range, or anywhere inside, or leaves it.
fn scramble(value: &mut Value, schema: &Value, root: &Value, rng: &mut Rng) {
    let schema = schema["$ref"].as_str().map_or(schema, |name| root.pointer(&name[1..]).unwrap());
    match value {
        Value::Object(fields) => {
            fields.iter_mut().for_each(|(key, field)| scramble(field, &schema["properties"][key], root, rng));
        }
        Value::Bool(switch) => *switch = rng.chance(0.5),
        Value::Number(number) => {
            let [low, high] = ["minimum", "maximum"].map(|end| schema[end].as_f64().expect("it has a range"));
            if let Some(&choice) = [low, high, rng.between(low, high)].get(rng.below(6)) {
                *value = if number.is_f64() { json!(choice) } else { json!(choice as u64) };
            }
        }
        _ => {}
    }
}

fn any_number() -> impl Strategy<Value = Option<f64>> {
    let edges = vec![0.0, -0.0, 1e308, -1e308, 5e-324, 1e-300, 1.0, 90.0, 180.0];
    prop::option::of(prop_oneof![prop::sample::select(edges), 0.0..0.4, -200.0..200.0])
}

fn any_action() -> impl Strategy<Value = Action> {
    let name = || {
        let known = prop::sample::select(&Weapon::ALL[..]).prop_map(Into::into);
        prop_oneof![4 => known, 1 => ".{0,50}".prop_map(crate::WeaponName::from)]
    };
    let buy = prop::option::of(prop::collection::vec(name(), 0..12));
    (prop::option::of(name()), any_number(), any_number(), buy, any_number())
        .prop_map(|(weapon, angle, power, buy, drive)| Action { weapon, angle, power, buy, drive })
}

fn assert_sound(duel: &Duel) {
    let (round, rules) = (&duel.game.round, &duel.game.rules);
    let [left, right] = round.tanks.each_ref().map(|tank| tank.position.x);
    assert!(0.0 <= left && left + rules.min_separation <= right + 0.011 && right <= rules.max_x());
    for tank in &round.tanks {
        let cover = round.terrain.height_at(tank.position.x) - tank.position.y;
        assert!(if tank.buried { cover > rules.tank_height } else { cover == 0.0 });
    }
    let tail = round.history.last().into_iter().flat_map(|turn| &turn.projectile_path_tail);
    assert!(tail.flat_map(|point| [point.x, point.y]).all(f64::is_finite));
}

#[test]
fn house_bots_finish_under_any_settings_in_range() {
    let schema = json!(schemars::schema_for!(Config));
    let mut played = 0;
    for seed in 0..600 {
        let mut rng = Seed(seed).stream("settings", 0);
        let mut settings = json!(Config::default());
        scramble(&mut settings, &schema, &schema, &mut rng);
        let mut config: Config = serde_json::from_value(settings).unwrap();
        (config.rounds, config.max_turns) = (config.rounds.min(2), config.max_turns.min(24));
        if config.check().is_ok() {
            let names = [(); 2].map(|()| HOUSE[rng.below(HOUSE.len())]);
            play_match(&config, names, seed, |duel, _, action| {
                assert_sound(duel);
                if seed.is_multiple_of(8) {
                    let report = Report { film: Some(Film::default()), ..Report::default() };
                    duel.clone().feed(Input::Act { action: action.clone(), work: 0 }, report);
                }
            });
            played += 1;
        }
    }
    assert!(played > 250, "{played}");
}

proptest! {
    #![proptest_config(trials(100))]

    #[test]
    fn hostile_actions_leave_the_game_sound(seed: u128, actions in prop::collection::vec(any_action(), 90)) {
        let mut config = Config { map_width: 40, ..Config::default() };
        config.weapons.mirv.splits = true;
        let mut duel = Duel::seeded(&config, seed);
        for action in actions {
            duel.act(action);
            assert_sound(&duel);
        }
        prop_assert!(duel.game.outcome().is_some());
    }
}

#[test]
fn the_digest_notices_a_crater_a_purchase_and_a_shell_that_left_the_map() {
    let shots = [
        json!({ "angle": 45, "power": 1 }),
        json!({ "angle": 45, "power": 0.9 }),
        json!({ "angle": 45, "power": 0.9, "buy": ["mirv"] }),
    ];
    let mut duels = shots.map(|shot| Duel::on_plain().play(shot).clone()).to_vec();
    duels.push(duels[0].clone());
    duels[3].game.round.terrain.reshape(100.0, 1.0, -4.0);
    let digest = |duel: &Duel| {
        let mut digest = Digest::default();
        duel.game.digest(&mut digest);
        digest.seal()
    };
    assert_eq!(duels.iter().map(digest).collect::<std::collections::BTreeSet<_>>().len(), 4);
}

fn features(obs: &Obs) -> Vec<f32> {
    let mut features = vec![f32::NAN; Artillery::FEATURES];
    Artillery::features(obs, &mut features);
    features
}

#[test]
fn any_controls_give_an_affordable_action_and_features_stay_in_range() {
    for seed in 0..20 {
        let (mut duel, mut rng) = (Duel::seeded(&Config::default(), seed), Seed(seed).stream("controls", 0));
        while let Some(seat) = duel.game.to_act().iter().next() {
            let obs = duel.obs(seat);
            assert!(features(&obs).iter().all(|feature| (-1.0..=1.0).contains(feature)));
            let controls: Vec<_> = (0..Artillery::WIDTH).map(|_| rng.between(-1.0, 1.0) as f32).collect();
            duel.act(Artillery::action(&obs, &controls));
            assert!(
                duel.corrections.iter().all(|cause| cause.contains("was cut to")),
                "{:?}",
                duel.corrections
            );
        }
    }
}

#[test]
fn the_same_controls_give_the_same_features_from_either_seat() {
    let controls = [-0.5, 0.05, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0];
    let [left, right] = [LEFT, RIGHT].map(|seat| {
        let mut duel = Duel::new(&plain(), 40.0, 159.0);
        duel.game.round.active = seat;
        duel.act(Artillery::action(&duel.obs(seat), &controls));
        features(&duel.obs(seat))
    });
    assert!(left.iter().zip(&right).all(|(left, right)| (left - right).abs() < 1e-3), "{left:?}\n{right:?}");
}

#[test]
fn rewards_carry_across_the_reset_between_rounds() {
    let mut duel = Duel::on_plain();
    duel.tank(RIGHT).hp = 10;
    let before = duel.obs(LEFT);
    duel.pass().lob(Weapon::StandardShell, 40.0).lob(Weapon::StandardShell, 160.0);
    let mut parts = [0.0; 3];
    Artillery::reward(&before, &duel.obs(LEFT), &mut parts);
    assert_eq!(parts, [0.1, -0.2, 1.0]);
}
