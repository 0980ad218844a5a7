//! RULES.md, in the same order.

use botyard_core::math::Vec2;
use botyard_core::scene::Scene;
use botyard_core::{
    Digest, Game, Info, Input, Limits, NoSetup, Outcome, Report, Seat, SeatSet, Seed, SetupError, Team,
};

use crate::config::{HEIGHT, WIDTH};
use crate::{Action, Brief, Config, Obs, Rover, Spot, draw, maps};

/// A bot that aims for the top speed may be over by its rounding.
const SPEED_TOLERANCE: f64 = 1.001;

#[derive(Clone, Debug)]
pub struct Gems {
    pub(crate) brief: Brief,
    pub(crate) rovers: [Rover; 2],
    /// In degrees. Only the picture has a use for them.
    pub(crate) headings: [f64; 2],
    /// A gem keeps its index, which is its id in the picture.
    pub(crate) gems: Vec<Option<Spot>>,
    pub(crate) steps_left: u32,
}

impl Game for Gems {
    const INFO: Info = Info {
        id: "gems",
        title: "Gems",
        summary: "Two rovers race to collect gems",
        rules: 1,
        teams: 2..=2,
        team_size: 1..=1,
        step_seconds: 0.1,
        limits: Limits::USUAL,
    };
    type Config = Config;
    type Brief = Brief;
    type Setup = NoSetup;
    type Obs = Obs;
    type Action = Action;

    fn new(config: &Config, _: &[Team], seed: Seed) -> Result<Self, SetupError> {
        let mut rovers = [0.0, WIDTH].map(|x| Rover { at: Spot { x, y: HEIGHT / 2.0 }, score: 0 });
        rovers.rotate_left(seed.stream("sides", 0).below(2));
        Ok(Self {
            brief: Brief { speed: config.speed, reach: config.reach },
            rovers,
            headings: [90.0; 2],
            gems: maps::gems(config, seed)?.into_iter().map(Some).collect(),
            steps_left: config.max_steps,
        })
    }

    fn brief(&self, _: Seat) -> Brief {
        self.brief
    }

    fn to_act(&self) -> SeatSet {
        SeatSet::only(0).with(1)
    }

    fn observe(&self, seat: Seat, obs: &mut Obs) {
        (obs.me, obs.rival, obs.speed) = (self.rovers[seat], self.rovers[1 - seat], self.brief.speed);
        obs.gems.clear();
        obs.gems.extend(self.gems.iter().flatten());
    }

    fn is_finite(action: &Action) -> bool {
        action.dx.is_finite() && action.dy.is_finite()
    }

    fn step(&mut self, inputs: &[Input<Action>], report: &mut Report) {
        for (seat, input) in inputs.iter().enumerate() {
            if let Input::Act { action, .. } = input {
                self.drive(seat, *action, report);
            }
        }
        self.collect(report);
        self.steps_left -= 1;
    }

    fn outcome(&self) -> Option<Outcome> {
        let has_gems = self.gems.iter().any(Option::is_some);
        let teams = self.rovers.map(|rover| (rover.score, rover.score.into()));
        (!has_gems || self.steps_left == 0).then(|| Outcome::ranked(&teams, has_gems))
    }

    fn digest(&self, digest: &mut Digest) {
        for rover in self.rovers {
            digest.floats(&[rover.at.x, rover.at.y]);
            digest.int(rover.score.into());
        }
        self.gems.iter().flatten().for_each(|gem| digest.floats(&[gem.x, gem.y]));
    }

    fn draw(&self, scene: &mut Scene) {
        draw::scene(self, scene);
    }
}

impl Gems {
    fn drive(&mut self, seat: Seat, Action { dx, dy }: Action, report: &mut Report) {
        let (mut velocity, speed) = (Vec2::new(dx, dy), self.brief.speed);
        if velocity.length() > speed * SPEED_TOLERANCE {
            report.correct(seat, format!("its speed was cut to {speed}"));
            // By its angle, since the length of a huge velocity is infinite.
            velocity = Vec2::from_degrees(velocity.degrees()) * speed;
        }
        if velocity != Vec2::default() {
            self.headings[seat] = velocity.degrees();
        }
        let at = &mut self.rovers[seat].at;
        *at = Spot { x: (at.x + velocity.x).clamp(0.0, WIDTH), y: (at.y + velocity.y).clamp(0.0, HEIGHT) };
    }

    fn collect(&mut self, report: &mut Report) {
        for place in &mut self.gems {
            let Some(gem) = *place else { continue };
            let distances = self.rovers.map(|rover| rover.at.way_to(gem).length());
            for seat in [0, 1] {
                if distances[seat] <= self.brief.reach.min(distances[1 - seat]) {
                    *place = None;
                    self.rovers[seat].score += 1;
                    draw::collected(seat, gem, report);
                }
            }
        }
    }
}
