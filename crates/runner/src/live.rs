//! A match that is watched as it is played, and perhaps played in real time.
//!
//! The match's own thread draws nothing. It hands out each step's inputs, and whoever has spectators plays
//! them again on a [`Shadow`], at its own pace and only when somebody is looking.

use std::any::Any;
use std::sync::Arc;
use std::time::{Duration, Instant};

use botyard_core::scene::Scene;
use botyard_core::{Correction, Game, Input, Kit, Seed};
use serde_json::{Value, json};

use crate::play::Match;
use crate::referee::Referee;
use crate::replay::{Camera, Opaque, SeatRecord, opaque};
use crate::{Entrant, Options, PlayError, Played};

pub trait Audience {
    fn begin(&mut self, shadow: Box<dyn Shadow>);
    fn step(&mut self, moves: Moves);
}

/// One step's inputs.
#[derive(Clone)]
pub struct Moves(Arc<dyn Any + Send + Sync>);

type TypedMoves<G> = (Vec<Input<<G as Game>::Action>>, Vec<Correction>);

/// A copy of a match, which follows it at a distance.
pub trait Shadow: Send {
    fn fork(&self) -> Box<dyn Shadow>;
    /// What a replay's header has that gives nothing away.
    fn header(&self) -> Value;
    /// The number of the next step.
    fn step(&self) -> u32;
    /// The whole scene before the next step.
    fn keyframe(&mut self) -> Opaque;
    /// Plays a step, and gives it as a replay stores it.
    fn film(&mut self, moves: &Moves) -> Opaque;
    fn skip(&mut self, moves: &Moves);
}

pub(crate) fn host<G: Game>(
    kit: &Kit<G>,
    config: &G::Config,
    entrants: &[&Entrant],
    (seed, options): (Seed, Options),
    lockstep: bool,
    audience: &mut dyn Audience,
) -> Result<Played, PlayError> {
    let mut live = Match::start(kit, config, entrants, seed, options)?;
    let tick = kit.wire.as_ref().and_then(|wire| wire.tick).filter(|_| !lockstep);
    let teams = live.referee.teams.clone();
    if tick.is_some() {
        live.unawaited = (0..teams.len()).filter(|&seat| entrants[teams[seat]].traits().remote).collect();
    }
    let seats = teams.iter().map(|&team| SeatRecord { name: entrants[team].name.clone(), team }).collect();
    audience.begin(Box::new(Follower { referee: live.referee.clone(), seats, camera: None }));

    let mut metronome = tick.map(|tick| Metronome::start(tick(config)));
    while !live.is_over() {
        live.ask()?;
        metronome.iter_mut().for_each(Metronome::wait);
        live.take_unawaited_answers()?;
        let moves: TypedMoves<G> = (live.inputs.clone(), live.slips().to_vec());
        live.apply();
        audience.step(Moves(Arc::new(moves)));
    }
    Ok(live.finish())
}

/// Ticks are counted from the start, so that the lateness of one is not passed on to the next.
struct Metronome {
    tick: Duration,
    next: Instant,
}

#[expect(clippy::disallowed_methods, reason = "real-time play follows the clock, and records its inputs")]
impl Metronome {
    /// After a longer hold-up, catching up would rob the bots of many ticks' thinking time.
    const MOST_TICKS_TO_CATCH_UP: u32 = 4;

    fn start(tick: Duration) -> Self {
        Self { tick, next: Instant::now() + tick }
    }

    fn wait(&mut self) {
        let now = Instant::now();
        if now > self.next + self.tick * Self::MOST_TICKS_TO_CATCH_UP {
            self.next = now;
        }
        std::thread::sleep(self.next.saturating_duration_since(now));
        self.next += self.tick;
    }
}

#[derive(Clone)]
struct Follower<G: Game> {
    referee: Referee<G>,
    seats: Vec<SeatRecord>,
    /// `None` while nobody looks.
    camera: Option<Camera>,
}

impl<G: Game> Follower<G> {
    fn apply<'a>(&mut self, moves: &'a Moves) -> &'a [Input<G::Action>] {
        let (inputs, slips): &TypedMoves<G> = moves.0.downcast_ref().expect("a shadow follows its own match");
        self.referee.apply(inputs, &mut slips.clone());
        inputs
    }

    fn take_camera(&mut self) -> Camera {
        self.camera.take().unwrap_or_else(|| Camera::on(&mut self.referee))
    }
}

impl<G: Game> Shadow for Follower<G> {
    fn fork(&self) -> Box<dyn Shadow> {
        Box::new(self.clone())
    }

    fn header(&self) -> Value {
        let backdrop = Scene::drawn_by(|scene| self.referee.game.backdrop(scene)).items;
        let info = G::INFO;
        json!({ "game": info.id, "title": info.title, "rules": info.rules, "seats": self.seats, "backdrop": backdrop })
    }

    fn step(&self) -> u32 {
        self.referee.step
    }

    fn keyframe(&mut self) -> Opaque {
        let camera = self.take_camera();
        self.camera.insert(camera).keyframe()
    }

    fn film(&mut self, moves: &Moves) -> Opaque {
        let camera = self.take_camera();
        let inputs = self.apply(moves);
        opaque(&self.camera.insert(camera).shoot(inputs, &mut self.referee, &mut |_, _| ()))
    }

    fn skip(&mut self, moves: &Moves) {
        (self.camera, self.referee.report.film) = (None, None);
        self.apply(moves);
    }
}
