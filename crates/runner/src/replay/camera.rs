use botyard_core::scene::{Event, Item, Scene};
use botyard_core::{Beat, Film, Game, Input, Seat};
use serde::Serialize;

use super::records::{Opaque, opaque};
use super::{BeatRecord, InputRecord, MarkKind, StepRecord};
use crate::referee::Referee;

/// Is told of whatever belongs on a timeline, and of the seat that suffered it.
pub(crate) type OnMark<'a> = &'a mut dyn FnMut(MarkKind, Seat);

/// Turns steps into records, each of which holds only what changed in the picture.
#[derive(Clone, Default)]
pub(crate) struct Camera {
    scene: Scene,
}

impl Camera {
    pub fn on<G: Game>(referee: &mut Referee<G>) -> Self {
        referee.report.film = Some(Film::default());
        Self::showing(Scene::of(&referee.game))
    }

    pub fn showing(scene: Scene) -> Self {
        Self { scene }
    }

    pub fn keyframe(&self) -> Opaque {
        opaque(&self.scene.items)
    }

    /// Records the step that `referee` has just applied.
    pub fn shoot<G: Game>(
        &mut self,
        inputs: &[Input<G::Action>],
        referee: &mut Referee<G>,
        mark: OnMark,
    ) -> StepRecord {
        let film = referee.report.film.as_mut().expect("a camera turns filming on");
        film.beat(G::INFO.step_seconds, &referee.game);
        let beats = film.beats.drain(..).map(|beat| self.beat(beat, mark)).collect();
        let inputs = inputs.iter().enumerate().filter_map(|(seat, given)| input(seat, given, mark)).collect();
        let corrections = referee.report.corrections.clone();
        corrections.iter().for_each(|correction| mark(MarkKind::Correction, correction.seat));
        StepRecord { inputs, corrections, check: referee.check(), beats, minutes: None }
    }

    pub fn beat(&mut self, Beat { seconds, events, scene }: Beat, mark: OnMark) -> BeatRecord {
        for event in &events {
            match event.what {
                Event::Hit { target, .. } => mark(MarkKind::Hit, target),
                Event::Destroyed { target } => mark(MarkKind::Destroyed, target),
                _ => {}
            }
        }
        let before = std::mem::replace(&mut self.scene, scene);
        let changed = self.scene.items.iter().filter(|&item| find(&before, item.id) != Some(item));
        let gone = before.items.iter().map(|item| item.id).filter(|&id| find(&self.scene, id).is_none());
        BeatRecord {
            seconds,
            events: events.iter().map(opaque).collect(),
            set: changed.map(opaque).collect(),
            remove: gone.collect(),
        }
    }
}

fn input(seat: Seat, input: &Input<impl Serialize>, mark: OnMark) -> Option<InputRecord> {
    match input {
        Input::Idle => None,
        Input::Act { action, work } => {
            Some(InputRecord { seat, action: Some(opaque(action)), work: *work, fault: None })
        }
        Input::Failed(kind) => {
            mark(MarkKind::Fault, seat);
            Some(InputRecord { seat, action: None, work: 0, fault: Some(*kind) })
        }
    }
}

fn find(scene: &Scene, id: u32) -> Option<&Item> {
    scene.items.binary_search_by_key(&id, |item| item.id).ok().map(|index| &scene.items[index])
}
