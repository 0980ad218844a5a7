use super::*;

fn equipped(setup: Value) -> Field {
    let mut field = Field::duel();
    field.game.equip(0, &serde_json::from_value(setup).unwrap(), &mut field.report);
    field
}

#[test]
fn ratings_that_are_left_out_share_the_rest() {
    for (setup, ratings) in [
        (json!({}), [3, 3, 3, 3]),
        (json!({ "laser": 5 }), [3, 5, 2, 2]),
        (json!({ "engine": 1, "laser": 1.0, "shield": 1 }), [1, 1, 1, 5]),
        (json!({ "engine": 1, "laser": 2, "shield": 3, "sensor": 4 }), [1, 2, 3, 4]),
    ] {
        let field = equipped(setup);
        assert_eq!((field.obs(0).ratings.to_array(), field.corrections()), (ratings, vec![]));
    }
}

#[test]
fn a_loadout_that_breaks_the_rules_is_a_correction() {
    for (setup, problem) in [
        (json!({ "engine": 5, "laser": 5, "shield": 2 }), "the ratings need 13 points, and the budget is 12"),
        (json!({ "laser": 6 }), "laser 6.0 is not a whole number from 1 to 5"),
        (json!({ "shield": 0 }), "shield 0.0 is not a whole number from 1 to 5"),
        (json!({ "sensor": 2.5 }), "sensor 2.5 is not a whole number from 1 to 5"),
    ] {
        let field = equipped(setup);
        assert_eq!(field.corrections(), [format!("{problem}, so the budget was spread evenly")]);
        assert_eq!(field.obs(0).ratings.to_array(), [3; 4]);
    }
}

#[test]
fn each_rating_buys_what_its_table_says() {
    for (rating, expected) in [
        ("engine", (0.8, 11.0, 20, 18, 0)),
        ("laser", (0.4, 5.0, 31, 18, 0)),
        ("shield", (0.4, 5.0, 20, 82, 0)),
        ("sensor", (0.4, 5.0, 20, 18, 1)),
    ] {
        let mut setup = json!({ "engine": 1, "laser": 1, "shield": 1, "sensor": 1 });
        setup[rating] = 5.into();
        let mut field = equipped(setup);
        field.tank(1).position.x = 800.0;
        field.game.config =
            Config { laser: crate::config::Cannon { speed_error: 0.0, ..plain().laser }, ..plain() }.into();
        field.tick([json!({ "fire": 1, "speed": 9 })]);
        let speed = field.obs(0).speed;
        field.tick([json!({ "turret": 90 })]);
        let obs = field.obs(0);
        assert_eq!((speed, obs.turret, obs.score, obs.shield, obs.tanks.len()), expected, "{rating}");
    }
}

/// Every way to spend the whole budget.
fn loadouts() -> Vec<[u8; 4]> {
    let all = (0..625).map(|index: u32| [125, 25, 5, 1].map(|place| (index / place % 5 + 1) as u8));
    all.filter(|&ratings| Setup::of(ratings).spends(Config::default().budget)).collect()
}

fn driving(name: &'static str, loadout: [u8; 4]) -> Player {
    Player { loadout: Some(loadout), ..house(name) }
}

#[test]
fn every_loadout_loses_to_some_other_in_equal_hands() {
    let rivals = [2433, 1353, 2343, 3423, 1443, 4233, 4332, 3324, 2442, 3342, 3432]
        .map(|digits: u32| [1000, 100, 10, 1].map(|place| (digits / place % 10) as u8));
    let config = Config::default();
    assert_eq!(loadouts().len(), 85);
    for loadout in loadouts() {
        let is_beaten = ["veteran", "champion"].into_iter().any(|name| {
            let score =
                |rival, matches| score(&config, &driving(name, rival), &driving(name, loadout), matches);
            // The short trial only saves time on rivals that have no hope.
            rivals
                .into_iter()
                .any(|rival| rival != loadout && score(rival, 30) > 0.45 && score(rival, 200) >= 0.55)
        });
        assert!(is_beaten, "nothing beats {loadout:?}");
    }
}

#[test]
fn no_rating_is_a_must_or_a_waste() {
    let (config, loadouts, mut rng) = (Config::default(), loadouts(), Seed(3).stream("loadouts", 0));
    for name in ["veteran", "champion"] {
        let mut results = Vec::new();
        for index in 0..2000 {
            let pair = [(); 2].map(|()| loadouts[rng.below(loadouts.len())]);
            let [one, other] = pair.map(|loadout| driving(name, loadout));
            let points = play(&config, &[&one, &other], 1, Seed(4).nth(index)).points();
            results.extend([(pair[0], points), (pair[1], 1.0 - points)]);
        }
        for (part, rating) in (0..4).flat_map(|part| (1..=5).map(move |rating| (part, rating))) {
            let with = || results.iter().filter(|(loadout, _)| loadout[part] == rating);
            let score = with().map(|(_, points)| points).sum::<f64>() / with().count() as f64;
            assert!((0.35..0.62).contains(&score), "{name} scores {score} with {rating} in rating {part}");
        }
    }
}
