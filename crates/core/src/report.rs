use serde::{Deserialize, Serialize};

use crate::scene::{Event, Scene, Shown};
use crate::{Game, Seat, text};

/// What a step has to say besides the new state.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub corrections: Vec<Correction>,
    /// Present while the match is being recorded. It must never change the rules' course.
    pub film: Option<Film>,
}

/// A change that the rules made to what a bot asked for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Correction {
    pub seat: Seat,
    pub cause: String,
}

impl Report {
    const MAX_CAUSE_BYTES: usize = 200;

    pub fn correct(&mut self, seat: Seat, cause: impl AsRef<str>) {
        let cause = text::shorten(cause.as_ref(), Self::MAX_CAUSE_BYTES).into_owned();
        self.corrections.push(Correction { seat, cause });
    }
}

/// A step as the viewer plays it: a run of beats. The runner closes the last one, so a game whose step is
/// one smooth motion only adds events.
#[derive(Clone, Debug, Default)]
pub struct Film {
    pub beats: Vec<Beat>,
    events: Vec<Shown<Event>>,
}

/// Over `seconds` the picture moves from the previous scene to this one, and the events play.
#[derive(Clone, Debug)]
pub struct Beat {
    pub seconds: f32,
    pub events: Vec<Shown<Event>>,
    pub scene: Scene,
}

impl Film {
    /// Adds an event to the beat that is open.
    pub fn event(&mut self, event: Event) -> &mut Shown<Event> {
        self.events.push_mut(Shown::new(event))
    }

    /// Closes a beat, which ends with the game as it now stands.
    pub fn beat(&mut self, seconds: f32, game: &impl Game) {
        self.beats.push(Beat { seconds, events: std::mem::take(&mut self.events), scene: Scene::of(game) });
    }
}
