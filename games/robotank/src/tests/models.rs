use super::*;
use crate::bots::{Champion, Veteran};
use crate::{Points, Setup, Specs};

type Driver = fn(&Start<RoboTank>, Specs) -> Box<dyn Bot<RoboTank>>;

const VETERAN: Driver = |start, specs| Box::new(Veteran::new(start, specs));
const CHAMPION: Driver = |start, specs| Box::new(Champion::new(start, specs));

fn custom([armor, engine, cannon, radar]: [u32; 4]) -> Setup {
    Setup { model: "custom".into(), points: Some(Points { armor, engine, cannon, radar }) }
}

/// The three named models, and then each that puts the whole budget into two parts.
fn models() -> Vec<Setup> {
    let named = ["standard", "scout", "heavy"].map(|name| Setup { model: name.into(), points: None });
    let extremes =
        [[10, 10, 0, 0], [10, 0, 10, 0], [10, 0, 0, 10], [0, 10, 10, 0], [0, 10, 0, 10], [0, 0, 10, 10]];
    named.into_iter().chain(extremes.map(custom)).collect()
}

/// In percent, each model's score against each, with the same bot driving both.
fn table(config: &Config, driver: Driver, models: &[Setup], matches: u64) -> Vec<Vec<u64>> {
    let half_points = |pair: [&Setup; 2], seed| {
        let mut game = fresh(config, 2, seed);
        let mut bots = [0, 1].map(|seat| {
            game.equip(seat, pair[seat], &mut Report::default());
            driver(&start(&game, seat, seed), game.tanks[seat].specs)
        });
        let placings = game.play(&mut bots, |_| ()).placings;
        u64::from(1 + placings[1].rank - placings[0].rank)
    };
    let mut table = vec![vec![50; models.len()]; models.len()];
    for (one, other) in (0..models.len()).flat_map(|one| (0..one).map(move |other| (one, other))) {
        let points =
            (0..matches).map(|index| half_points([&models[one], &models[other]], Seed(5).nth(index)));
        table[one][other] = 50 * points.sum::<u64>() / matches;
        table[other][one] = 100 - table[one][other];
    }
    table
}

#[test]
fn a_custom_model_gets_what_its_points_buy() {
    let (mut game, mut report) = (field(&[(100.0, 300.0, EAST), (200.0, 300.0, NORTH)]), Report::default());
    game.equip(0, &custom([0, 10, 10, 0]), &mut report);
    game.equip(1, &custom([10, 0, 0, 10]), &mut report);
    game.run(10, &[r#"{"fire":true}"#]);
    let config = Config::default();
    assert_near(game.status(1).health, 100.0 - 100.0 * config.damage[1] / config.hit_points[1]);
    assert_near(game.status(1).radar_pos, config.radar_rate[1] / 2.0);
    assert_eq!(report.corrections, []);
}

/// With `--nocapture` this prints the figures that RULES.md gives.
#[test]
fn no_model_dominates_and_each_named_one_has_its_use() {
    let (config, models) = (Config::default(), models());
    let tables = [table(&config, VETERAN, &models, 400), table(&config, CHAMPION, &models[..3], 200)];
    println!("{tables:?}");
    for (model, row) in models.iter().zip(&tables[0]) {
        assert!(row.iter().any(|&score| score < 50), "nothing beats {model:?}: {row:?}");
    }
    for (index, model) in models[..3].iter().enumerate() {
        let scores = Vec::from_iter(tables.iter().flat_map(|table| &table[index][..3]).copied());
        assert!(scores.iter().any(|&score| score >= 57), "{model:?} beats nothing: {scores:?}");
        assert!(scores.iter().any(|&score| score <= 43), "nothing beats {model:?}: {scores:?}");
    }
}
