//! The house bots. Each has only its own observations to go on.

use botyard_core::math::Vec2;
use botyard_core::{Bot, Game, HouseBot, Input, Notebook, Report};

use crate::{Action, Brief, Gems, Obs, Spot};

pub fn house() -> Vec<HouseBot<Gems>> {
    vec![
        HouseBot { name: "idle", about: "stays where it is", new: |_| bot(|_| Action::default()) },
        HouseBot {
            name: "random",
            about: "drives a new way at random on every step",
            new: |start| {
                let mut rng = start.seed.stream("random", 0);
                bot(move |obs| {
                    Action::along(Vec2::from_degrees(rng.between(0.0, 360.0)) * obs.speed, obs.speed)
                })
            },
        },
        HouseBot {
            name: "rookie",
            about: "goes for the gems in the order of their list",
            new: |_| bot(|obs| toward(obs, obs.gems[0])),
        },
        HouseBot {
            name: "veteran",
            about: "goes for the nearest gem",
            new: |_| bot(|obs| toward(obs, nearest(obs))),
        },
        HouseBot {
            name: "champion",
            about: "tries each gem in its head, against a rival that goes for the nearest",
            new: |start| {
                let (brief, mut plan) = (start.brief, None);
                bot(move |obs| {
                    plan.take_if(|(gems, _)| *gems != obs.gems.len());
                    toward(obs, plan.get_or_insert_with(|| (obs.gems.len(), best_gem(brief, obs))).1)
                })
            },
        },
    ]
}

/// A bot whose memory is whatever its closure holds.
fn bot(act: impl FnMut(&Obs) -> Action + Send + 'static) -> Box<dyn Bot<Gems>> {
    struct Closure<F>(F);

    impl<F: FnMut(&Obs) -> Action + Send> Bot<Gems> for Closure<F> {
        fn act(&mut self, obs: &Obs, _: &mut Notebook) -> Action {
            self.0(obs)
        }
    }
    Box::new(Closure(act))
}

fn toward(obs: &Obs, gem: Spot) -> Action {
    Action::along(obs.me.at.way_to(gem), obs.speed)
}

pub fn nearest(obs: &Obs) -> Spot {
    let distance = |gem: &Spot| obs.me.at.way_to(*gem).length();
    let nearest = obs.gems.iter().copied().min_by(|one, other| distance(one).total_cmp(&distance(other)));
    nearest.unwrap_or(obs.me.at)
}

fn best_gem(brief: Brief, obs: &Obs) -> Spot {
    obs.gems.iter().copied().max_by_key(|&gem| lead_after_fetching(gem, brief, obs)).expect("a gem is left")
}

/// Plays the rest of the match by the real rules, with both rovers going for the nearest gem once `first` is gone.
fn lead_after_fetching(first: Spot, brief: Brief, obs: &Obs) -> i64 {
    let gems = obs.gems.iter().copied().map(Some).collect();
    let mut game =
        Gems { brief, rovers: [obs.me, obs.rival], headings: [0.0; 2], gems, steps_left: u32::MAX };
    let mut view = Obs::default();
    while game.outcome().is_none() {
        let inputs = [0, 1].map(|seat| {
            game.observe(seat, &mut view);
            let gem = if seat == 0 && view.gems.contains(&first) { first } else { nearest(&view) };
            Input::Act { action: toward(&view, gem), work: 0 }
        });
        game.step(&inputs, &mut Report::default());
    }
    i64::from(game.rovers[0].score) - i64::from(game.rovers[1].score)
}
