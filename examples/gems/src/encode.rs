//! The game as numbers, for learning.

use botyard_core::Encode;
use botyard_core::encode::{self, Control, RewardPart};
use botyard_core::math::Vec2;

use crate::config::WIDTH;
use crate::{Action, Gems, Obs, bots};

impl Encode for Gems {
    const FEATURES: usize = 4;
    const CONTROLS: &'static [Control] = &[Control::axis("dx", 3), Control::axis("dy", 3)];
    const REWARD_PARTS: &'static [RewardPart] = &[RewardPart::new("collected", 0.1)];

    fn feature_names() -> Vec<String> {
        encode::named("gem", "dx dy").chain(encode::named("rival", "dx dy")).collect()
    }

    fn features(obs: &Obs, features: &mut [f32]) {
        let [gem, rival] = [bots::nearest(obs), obs.rival.at].map(|spot| obs.me.at.way_to(spot));
        encode::write(
            features,
            [gem.x, gem.y, rival.x, rival.y].map(|metres| encode::squash(metres, WIDTH / 10.0)),
        );
    }

    fn action(obs: &Obs, controls: &[f32]) -> Action {
        Action::along(Vec2::new(controls[0].into(), controls[1].into()) * obs.speed, obs.speed)
    }

    fn reward(before: &Obs, after: &Obs, parts: &mut [f32]) {
        parts[0] = (after.me.score - before.me.score) as f32;
    }
}
