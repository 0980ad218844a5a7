//! A seed decides everything, and gives nothing away.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use botyard_core::{Digest, Game, Input, Notebook, Report, Seed, Start};
use serde_json::{Value, json};

use crate::for_every_game;
use crate::support::{TIERS, house, maker, over_json, play, seeds};

for_every_game! {
    fn the_same_seed_gives_the_same_match_and_another_seed_another(kit) {
        for tier in &TIERS[1..] {
            let bots = [&house(&kit, tier), &house(&kit, "random")];
            let results = || Vec::from_iter(seeds(10).map(|seed| play(&kit, bots, seed, false).result));
            let first = results();
            assert_eq!(first, results());
            assert!(first[0].repeatable);
            assert_eq!(BTreeSet::from_iter(first.iter().map(|result| result.digest)).len(), 10);
        }
    }

    fn typed_and_json_play_agree(kit) {
        for (tier, seed) in TIERS.iter().cycle().zip(seeds(10)) {
            let typed = [&house(&kit, tier), &house(&kit, "veteran")];
            let wired = [&over_json(&kit, tier, |_, reply| reply), &over_json(&kit, "veteran", |_, reply| reply)];
            assert_eq!(play(&kit, typed, seed, false).result, play(&kit, wired, seed, false).result);
        }
    }

    fn nothing_that_a_bot_receives_holds_the_seed(kit) {
        let heard = Arc::new(Mutex::new(Vec::new()));
        let transcript = heard.clone();
        let spy = over_json(&kit, "rookie", move |request, reply| {
            transcript.lock().unwrap().push(request.to_owned());
            reply
        });
        let Seed(secret) = Seed(1).nth(0);
        play(&kit, [&spy, &spy], Seed(secret), false);

        let heard = heard.lock().unwrap();
        let everything = heard.concat();
        for part in [secret, secret >> 64, secret & u128::from(u64::MAX), secret & ((1 << 53) - 1)] {
            assert!(!everything.contains(&part.to_string()) && !everything.contains(&format!("{part:x}")));
        }
        let own_seed = |seat: usize| serde_json::from_str::<Value>(&heard[seat]).unwrap()["seed"].to_string();
        assert_ne!(own_seed(0), own_seed(1));
    }

    fn a_clone_continues_alike_and_a_used_buffer_observes_alike(kit) {
        for (fork_at, seed) in (0..).step_by(3).zip(seeds(6)) {
            let mut game = G::new(&G::Config::default(), &[0, 1], seed).unwrap();
            let start = |seat| Start { seat, seed: seed.for_seat(seat), brief: game.brief(seat), params: [].into() };
            let mut bots = [0, 1].map(|seat| maker(&kit, "random")(&start(seat)));
            let (mut clone, mut used, mut step) = (None, G::Obs::default(), 0);
            while game.outcome().is_none() {
                if step == fork_at {
                    clone = Some(game.clone());
                }
                let mut inputs = [Input::Idle, Input::Idle];
                for seat in game.to_act().iter() {
                    let mut fresh = G::Obs::default();
                    game.observe(seat, &mut fresh);
                    clone.as_ref().unwrap_or(&game).observe(seat, &mut used);
                    assert_eq!(json!(fresh), json!(used));
                    inputs[seat] = Input::Act { action: bots[seat].act(&fresh, &mut Notebook::default()), work: 0 };
                }
                game.step(&inputs, &mut Report::default());
                if let Some(clone) = &mut clone {
                    clone.step(&inputs, &mut Report::default());
                    assert_eq!(fingerprint(clone), fingerprint(&game));
                }
                step += 1;
            }
            assert_eq!(clone.expect("the match outlasts the fork").outcome(), game.outcome());
        }
    }

    fn goldens_match(kit) {
        let line = |(tier, seed): (&&str, u128)| {
            let result = play(&kit, [&house(&kit, tier), &house(&kit, "random")], Seed(seed), false).result;
            let scores = Vec::from_iter(result.bots.iter().map(|bot| bot.score.unwrap()));
            format!("{tier} against random, seed {seed}: {} steps, {scores:?}, {:016x}\n", result.steps, result.digest)
        };
        let advice = "Unless only a house bot changed, raise the game's rules version instead of accepting this.";
        insta::with_settings!({ description => advice, omit_expression => true, prepend_module_to_snapshot => false }, {
            let name = format!("{}-rules-{}", G::INFO.id, G::INFO.rules);
            insta::assert_snapshot!(name, String::from_iter(TIERS.iter().cycle().zip(0..15).map(line)));
        });
    }
}

fn fingerprint(game: &impl Game) -> u64 {
    let mut digest = Digest::default();
    game.digest(&mut digest);
    digest.seal()
}
