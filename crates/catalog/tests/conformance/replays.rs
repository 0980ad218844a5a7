use std::collections::BTreeSet;

use botyard_core::scene::{Scene, Shape};
use botyard_runner::erase;
use botyard_runner::replay::Replay;

use crate::for_every_game;
use crate::support::{TIERS, house, play, seeds};

for_every_game! {
    fn a_replay_equals_live_play(kit) {
        let mut replays = Vec::new();
        for (tier, seed) in TIERS.iter().cycle().zip(seeds(10)) {
            let bots = [&house(&kit, tier), &house(&kit, "veteran")];
            let recorded = play(&kit, bots, seed, true);
            assert_eq!(recorded.result, play(&kit, bots, seed, false).result, "recording changed the match");
            let replay = Replay::read(&recorded.replay.unwrap().to_bytes()[..]).unwrap();
            assert_eq!(replay.result().unwrap(), recorded.result);
            replays.push(replay.into_public());
        }
        let game = erase(kit);
        replays.iter().for_each(|replay| game.verify(replay).unwrap());
    }

    fn a_scene_has_one_stage_a_sprite_for_each_seat_and_no_id_twice(_kit) {
        let scene = Scene::of(&G::new(&G::Config::default(), &[0, 1], seeds(1).next().unwrap()).unwrap());
        let owners = |wanted: fn(&Shape) -> bool| {
            Vec::from_iter(scene.items.iter().map(|item| &item.shown).filter(|it| wanted(&it.what) && !it.belief).map(|it| it.seat))
        };
        assert_eq!(owners(|shape| matches!(shape, Shape::Stage { .. })), [None]);
        let sprites = owners(|shape| matches!(shape, Shape::Sprite { .. }));
        assert!(sprites.contains(&Some(0)) && sprites.contains(&Some(1)));
        assert_eq!(BTreeSet::from_iter(scene.items.iter().map(|item| item.id)).len(), scene.items.len());
    }
}
