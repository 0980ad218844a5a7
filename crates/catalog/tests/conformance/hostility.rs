//! No bot can panic the engine or keep a match from ending, and nothing is corrected silently.

use std::sync::Mutex;

use botyard_core::{Rng, Seed};
use botyard_runner::erase;
use botyard_runner::replay::MarkKind;
use serde_json::{Value, json};

use crate::for_every_game;
use crate::support::{TIERS, house, over_json, play, seeds};

for_every_game! {
    fn house_bots_finish_with_no_fault_or_correction(kit) {
        let pairs = TIERS.iter().flat_map(|first| TIERS.iter().map(move |second| (first, second)));
        for ((first, second), seed) in pairs.cycle().zip(seeds(50)) {
            for bot in play(&kit, [&house(&kit, first), &house(&kit, second)], seed, false).result.bots {
                assert!(bot.rank.is_some());
                assert_eq!((bot.first_fault, bot.first_correction), (None, None), "{} on seed {seed}", bot.name);
            }
        }
    }

    fn a_bot_that_always_fails_never_beats_one_that_plays(kit) {
        let failing = over_json(&kit, "idle", |_, reply| reply.map(|_| json!({ "error": "always" })));
        for seed in seeds(5) {
            let result = play(&kit, [&failing, &house(&kit, "veteran")], seed, false).result;
            assert_eq!((result.bots[0].commands, result.bots[1].rank), (0, Some(1)));
            assert!(play(&kit, [&failing, &failing], seed, false).result.bots[1].rank.is_some());
        }
    }

    fn hostile_values_end_in_a_result_and_every_correction_is_shown(kit) {
        let rng = Mutex::new(Seed(5).stream("hostile", 0));
        let hostile = over_json(&kit, "random", move |_, mut reply| {
            for part in reply.iter_mut().flat_map(|reply| reply.as_object_mut().unwrap()) {
                if part.0 == "action" || part.0 == "setup" {
                    spoil(part.1, &mut rng.lock().unwrap());
                }
            }
            reply
        });
        let mut replays = Vec::new();
        for (opponent, seed) in TIERS.iter().cycle().zip(seeds(30)) {
            let played = play(&kit, [&hostile, &house(&kit, opponent)], seed, true);
            let (bot, replay) = (&played.result.bots[0], played.replay.unwrap());
            assert!(bot.rank.is_some());
            let log = &replay.logs().unwrap()[0];
            assert_eq!(log.matches(": [correction] ").count() as u64, bot.corrections);
            let marked = |kind| replay.header.marks.iter().any(|mark| (mark.kind, mark.seat) == (kind, 0));
            assert_eq!(marked(MarkKind::Correction), bot.corrections > 0);
            assert_eq!(marked(MarkKind::Fault), bot.faults.malformed > 0);
            replays.push(replay);
        }
        let bots = || replays.iter().map(|replay| &replay.header.result.bots[0]);
        assert!(bots().any(|bot| bot.corrections > 0) && bots().any(|bot| bot.faults.malformed > 0));
        let game = erase(kit);
        replays.iter().for_each(|replay| game.verify(replay).unwrap());
    }
}

/// Replaces or removes some parts of a valid value.
fn spoil(value: &mut Value, rng: &mut Rng) {
    let numbers = [
        json!(1e308),
        json!(-1e308),
        json!(1e39),
        json!(5e-324),
        json!(u64::MAX),
        json!(i64::MIN),
        json!(-1),
        json!(0),
    ];
    let others = [json!(null), json!("é".repeat(2000)), json!(""), json!([]), json!({}), json!(true)];
    match value {
        _ if rng.chance(0.05) => *value = others[rng.below(others.len())].clone(),
        Value::Number(_) if rng.chance(0.5) => *value = numbers[rng.below(numbers.len())].clone(),
        Value::Object(fields) => fields.retain(|_, field| {
            spoil(field, rng);
            rng.chance(0.9)
        }),
        Value::Array(items) => {
            *items = items.iter().cycle().take(rng.below(200)).cloned().collect();
            items.iter_mut().take(2).for_each(|item| spoil(item, rng));
        }
        _ => {}
    }
}
