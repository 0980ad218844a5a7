//! Matches that a caller steps by numbers are the matches that bots play.

use std::collections::BTreeSet;
use std::io;
use std::sync::Arc;

use botyard_core::encode::{Encoding, Numbers};
use botyard_core::{Encode, Kit, Notebook, Outbox};
use botyard_runner::batch::{Actions, Batch, Feedback, Plan, Restart};
use botyard_runner::{
    Arena, Connector, Entrant, Hear, Link, LinkError, MatchResult, Options, Settings, Source, Stage, Terms,
    Traits, erase,
};
use serde_json::{Value, json};

use crate::for_every_game;
use crate::support::{house, seeds};

const MATCHES: usize = 4;

for_every_game! {
    fn every_number_has_a_name_of_its_own(kit) {
        let codes = erase(kit).codes();
        assert_eq!(BTreeSet::from_iter(&codes.features).len(), G::FEATURES);
        assert_eq!(codes.features.len(), G::FEATURES);
        assert_eq!(BTreeSet::from_iter(Encoding::Continuous.names(codes.controls)).len(), G::WIDTH);
    }

    fn a_batch_plays_the_matches_of_a_bot_with_the_same_policy(kit) {
        let (rookie, arena) = rookie_and_arena(kit);
        let line_ups = [(vec![0], Encoding::Continuous, 1), (vec![1], Encoding::Discrete, 1), (vec![0, 1], Encoding::Continuous, 3)];
        for (seats, encoding, threads) in line_ups {
            let bot = Entrant::new("rookie", Source::Linked(Arc::new(ByNumbers(encoding, policy::<G>))));
            let bots = [0, 1].map(|seat| if seats.contains(&seat) { &bot } else { &rookie });
            let played = seeds(MATCHES as u64).map(|seed| arena.play(&bots, seed, Options::default()).unwrap().result);

            let plan = Plan { threads: threads.try_into().unwrap(), ..Plan::new(MATCHES, vec![rookie.clone(); 2], seats) };
            let mut driver = Driver::start::<G>(&*arena, plan);
            let (mut results, mut rewarded) = (vec![None; MATCHES], false);
            while results.contains(&None) {
                assert!(driver.features.iter().all(|feature| (-1.0..=1.0).contains(feature)));
                driver.follow_policy::<G>(encoding);
                rewarded |= driver.rewards.iter().any(|&reward| reward != 0.0);
                for (index, result) in results.iter_mut().enumerate().filter(|(_, result)| result.is_none()) {
                    *result = driver.result(index);
                }
            }
            assert!(rewarded);
            assert_eq!(results, Vec::from_iter(played.map(Some)));
        }
    }

    fn a_fork_goes_on_alike_and_leaves_its_match_alone(kit) {
        let (rookie, arena) = rookie_and_arena(kit);
        let mut original = Driver::start::<G>(&*arena, Plan::new(1, vec![rookie; 2], vec![0, 1]));
        original.follow_policy::<G>(Encoding::Continuous);
        let before = original.batch.get(0).unwrap().result();
        let fork = Driver::of::<G>(original.batch.get(0).unwrap().fork(), 2).play_out::<G>();
        assert_eq!(original.batch.get(0).unwrap().result(), before);
        assert_eq!(original.play_out::<G>(), fork);
    }

    fn a_control_that_is_not_a_number_is_named_and_nothing_moves(kit) {
        let (rookie, arena) = rookie_and_arena(kit);
        let mut driver = Driver::start::<G>(&*arena, Plan::new(2, vec![rookie; 2], vec![0]));
        let before = driver.batch.get(0).unwrap().result();
        let mut controls = vec![0.0; 2 * G::WIDTH];
        controls[G::WIDTH] = f32::NAN;
        let (batch, feedback) = driver.parts();
        let error = batch.step(Actions::Numbers(Numbers::Continuous(&controls)), feedback).unwrap_err();
        assert_eq!(error.to_string(), format!("`{}` is NaN", Encoding::Continuous.names(G::CONTROLS)[0]));
        assert_eq!(driver.batch.get(0).unwrap().result(), before);
    }
}

fn rookie_and_arena<G: Encode>(kit: Kit<G>) -> (Entrant, Box<dyn Arena>) {
    (house(&kit, "rookie"), erase(kit).arena(&Settings::default()).unwrap())
}

/// Arbitrary, and sensitive to every feature.
fn policy<G: Encode>(encoding: Encoding, features: &[f32]) -> Vec<Value> {
    let sum: f32 = features.iter().sum();
    let fraction = |index: usize| (sum * 7.3 * (index + 1) as f32).rem_euclid(1.0) * 0.999;
    match encoding {
        Encoding::Continuous => (0..G::WIDTH).map(|index| json!(2.0 * fraction(index) - 1.0)).collect(),
        Encoding::Discrete => {
            let counts = G::CONTROLS.iter().map(|control| control.count() as f32);
            counts.enumerate().map(|(index, count)| json!((fraction(index) * count) as i64)).collect()
        }
    }
}

struct Driver {
    batch: Box<dyn Batch>,
    features: Vec<f32>,
    rewards: Vec<f32>,
    flags: [Vec<bool>; 3],
}

impl Driver {
    fn start<G: Encode>(arena: &dyn Arena, plan: Plan) -> Self {
        let (matches, rows) = (plan.matches, plan.matches * plan.seats.len());
        let mut batch = arena.batch(plan).unwrap();
        batch.restart(&Vec::from_iter(seeds(matches as u64).map(|seed| Restart::At(seed, 0)))).unwrap();
        Self::of::<G>(batch, rows)
    }

    fn of<G: Encode>(batch: Box<dyn Batch>, rows: usize) -> Self {
        let flags = std::array::from_fn(|_| vec![false; rows]);
        let mut driver =
            Self { batch, features: vec![9.0; rows * G::FEATURES], rewards: vec![0.0; rows], flags };
        let (batch, feedback) = driver.parts();
        batch.observe(feedback).unwrap();
        driver
    }

    fn parts(&mut self) -> (&mut dyn Batch, Feedback<'_>) {
        let Self { batch, features, rewards, flags: [to_act, terminated, truncated] } = self;
        (&mut **batch, Feedback { features, rewards, to_act, terminated, truncated })
    }

    fn follow_policy<G: Encode>(&mut self, encoding: Encoding) {
        let values =
            Vec::from_iter(self.features.chunks(G::FEATURES).flat_map(|row| policy::<G>(encoding, row)));
        let controls = Vec::from_iter(values.iter().map(|value| value.as_f64().unwrap() as f32));
        let choices = Vec::from_iter(values.iter().filter_map(Value::as_i64));
        let numbers = match encoding {
            Encoding::Continuous => Numbers::Continuous(&controls),
            Encoding::Discrete => Numbers::Discrete(&choices),
        };
        let (batch, feedback) = self.parts();
        batch.step(Actions::Numbers(numbers), feedback).unwrap();
    }

    /// A caller's play may not repeat, though this test's does.
    fn result(&self, index: usize) -> Option<MatchResult> {
        Some(MatchResult { repeatable: true, ..self.batch.get(index)?.played()?.result.clone() })
    }

    fn play_out<G: Encode>(mut self) -> Option<MatchResult> {
        while self.result(0).is_none() {
            self.follow_policy::<G>(Encoding::Continuous);
        }
        self.result(0)
    }
}

/// A bot of the JSON protocol that asks for features.
#[derive(Clone, Copy)]
struct ByNumbers(Encoding, fn(Encoding, &[f32]) -> Vec<Value>);

impl Connector for ByNumbers {
    fn connect(&self, _: &Terms) -> io::Result<Box<dyn Link>> {
        Ok(Box::new(*self))
    }

    fn traits(&self) -> Traits {
        Traits { repeatable: true, ..Traits::default() }
    }
}

impl Link for ByNumbers {
    fn ask(
        &mut self,
        stage: Stage,
        outbox: &Outbox,
        notebook: &mut Notebook,
        hear: Hear,
    ) -> Result<(), LinkError> {
        let mut request: Value = serde_json::from_slice(outbox.messages().next().unwrap()).unwrap();
        let reply = match stage {
            Stage::Startup => json!({ "type": "ready", "setup": { "encoding": self.0 } }),
            Stage::Turn(step) => {
                let features: Vec<f32> = serde_json::from_value(request["obs"].take()).unwrap();
                json!({ "step": step, "action": self.1(self.0, &features) })
            }
        };
        assert!(hear(reply.to_string().as_bytes(), notebook));
        Ok(())
    }

    fn finish(&mut self, _: &Outbox, _: &mut Notebook) {}
}
