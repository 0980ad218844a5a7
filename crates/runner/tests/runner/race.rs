//! A toy game: every seat strides along a line at once, and the team that gets furthest wins.

use std::io;
use std::sync::Arc;

use botyard_core::encode::{Control, RewardPart};
use botyard_core::scene::{Event, Scene, Shape, Sketch};
use botyard_core::*;
use botyard_runner::{
    Connector, Entrant, Hear, Link, LinkError, Options, Played, Source, Stage, Terms, Traits,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Config {
    #[schemars(range(min = 1, max = 100_000))]
    pub steps: u32,
    pub legs: Legs,
    pub label: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Legs {
    #[schemars(range(min = 0.5, max = 10))]
    pub longest_stride: f64,
}

impl Default for Config {
    fn default() -> Self {
        Self { steps: 4, legs: Legs { longest_stride: 2.0 }, label: "race".into() }
    }
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Stride {
    pub length: f64,
}

#[derive(Clone)]
pub struct Race {
    config: Config,
    teams: Vec<Team>,
    places: Vec<f64>,
    step: u32,
}

impl Game for Race {
    const INFO: Info = Info {
        id: "race",
        title: "Race",
        summary: "",
        rules: 1,
        teams: 2..=3,
        team_size: 1..=2,
        step_seconds: 0.1,
        limits: Limits { startup_ms: 1, turn_ms: 1, reply_bytes: 1000, ..Limits::USUAL },
    };
    type Config = Config;
    type Brief = ();
    type Setup = Stride;
    type Obs = f64;
    type Action = Stride;

    fn new(config: &Config, teams: &[Team], _: Seed) -> Result<Self, SetupError> {
        Ok(Self { config: config.clone(), teams: teams.into(), places: vec![0.0; teams.len()], step: 0 })
    }

    fn brief(&self, _: Seat) {}

    fn equip(&mut self, seat: Seat, head_start: &Stride, report: &mut Report) {
        self.stride(seat, head_start, report);
    }

    fn to_act(&self) -> SeatSet {
        (0..self.teams.len()).collect()
    }

    fn observe(&self, seat: Seat, obs: &mut f64) {
        *obs = self.places[seat];
    }

    fn is_finite(action: &Stride) -> bool {
        action.length.is_finite()
    }

    fn step(&mut self, inputs: &[Input<Stride>], report: &mut Report) {
        for (seat, input) in inputs.iter().enumerate() {
            if let Input::Act { action, work } = input {
                self.stride(seat, &Stride { length: action.length - *work as f64 / 100.0 }, report);
            }
        }
        if let Some(film) = report.film.as_mut().filter(|_| self.step == 2) {
            film.event(Event::Hit { target: 1, damage: 1.0.into(), absorbed: false });
        }
        self.step += 1;
    }

    fn outcome(&self) -> Option<Outcome> {
        let mut totals = vec![(0.0, 0); self.teams.last()? + 1];
        for (&team, place) in self.teams.iter().zip(&self.places) {
            totals[team].0 += place;
            totals[team].1 = totals[team].0 as i64;
        }
        (self.step == self.config.steps).then(|| Outcome::ranked(&totals, true))
    }

    fn digest(&self, digest: &mut Digest) {
        digest.floats(&self.places);
    }

    fn draw(&self, scene: &mut Scene) {
        for (seat, &place) in self.places.iter().enumerate() {
            let runner = Sketch::Circle { x: place.into(), y: 0.0.into(), radius: 1.0.into(), color: None };
            scene.add(seat as u32, Shape::Sketch(runner)).of(seat);
        }
        scene
            .add(100 + self.step / 100, Shape::Readout { label: "Lap", text: (self.step / 100).to_string() });
    }
}

impl Race {
    fn stride(&mut self, seat: Seat, stride: &Stride, report: &mut Report) {
        let longest = self.config.legs.longest_stride;
        if stride.length > longest {
            report.correct(seat, "too long");
        }
        self.places[seat] += stride.length.min(longest);
    }
}

struct Walker(Rng);

impl Bot<Race> for Walker {
    fn act(&mut self, _: &f64, notebook: &mut Notebook) -> Stride {
        notebook.add_work(7);
        Stride { length: self.0.between(0.0, 1.0) }
    }
}

impl Encode for Race {
    const FEATURES: usize = 1;
    const CONTROLS: &'static [Control] = &[Control::axis("stride", 3)];
    const REWARD_PARTS: &'static [RewardPart] = &[RewardPart::new("progress", 1.0)];

    fn feature_names() -> Vec<String> {
        vec!["place".into()]
    }

    fn features(place: &f64, features: &mut [f32]) {
        features[0] = (place / 100.0) as f32;
    }

    fn action(_: &f64, controls: &[f32]) -> Stride {
        Stride { length: f64::from(controls[0]) + 1.0 }
    }

    fn reward(before: &f64, after: &f64, parts: &mut [f32]) {
        parts[0] = (after - before) as f32;
    }
}

struct Dreamer;

impl Bot<Race> for Dreamer {
    fn act(&mut self, _: &f64, _: &mut Notebook) -> Stride {
        Stride { length: f64::NAN }
    }
}

pub fn kit() -> Kit<Race> {
    let house = vec![
        HouseBot { name: "walker", about: "", new: |start| Box::new(Walker(start.seed.stream("walk", 0))) },
        HouseBot { name: "dreamer", about: "", new: |_| Box::new(Dreamer) },
    ];
    let maps = Maps { names: &[], choose: |_, _| (), read: |_, _| Ok(()), write: |_, _| Ok(String::new()) };
    Kit::new("", house, &[], maps)
}

pub fn walker() -> Entrant {
    Entrant::new("walker", Source::House(0))
}

pub fn dreamer() -> Entrant {
    Entrant::new("dreamer", Source::House(1))
}

pub fn record(steps: u32, bots: &[&Entrant], options: Options) -> Played {
    let config = Config { steps, ..Config::default() };
    botyard_runner::play(&kit(), &config, bots, Seed(1), Options { record: true, ..options }).unwrap()
}

/// A bot that says these lines in order, whatever it is asked. Its link fails when they run out.
pub fn scripted(lines: &'static [&'static str]) -> Entrant {
    Entrant::new("script", Source::Linked(Arc::new(Script(lines.iter()))))
}

#[derive(Clone)]
struct Script(std::slice::Iter<'static, &'static str>);

impl Connector for Script {
    fn connect(&self, _: &Terms) -> io::Result<Box<dyn Link>> {
        Ok(Box::new(self.clone()))
    }

    fn traits(&self) -> Traits {
        Traits::default()
    }
}

impl Link for Script {
    fn ask(&mut self, _: Stage, _: &Outbox, notebook: &mut Notebook, hear: Hear) -> Result<(), LinkError> {
        let answered = self.0.any(|line| hear(line.as_bytes(), notebook));
        answered.then_some(()).ok_or_else(|| io::Error::other("the host broke").into())
    }

    fn finish(&mut self, _: &Outbox, _: &mut Notebook) {}
}
