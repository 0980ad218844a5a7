//! The messages of the spectators' feed, which docs/hosting.md describes.

use std::sync::{Mutex, MutexGuard};

use axum::extract::ws::Utf8Bytes;
use botyard_runner::{Moves, Shadow, random_bits};
use serde_json::json;
use tokio::sync::broadcast;

const BATCH_STEPS: usize = 256;
const KEYFRAME_STEPS: u32 = 256;
/// A spectator this many messages behind is dropped.
const MAX_LAG: usize = 256;

pub enum Cue {
    Begin(Box<dyn Shadow>),
    Step(Moves),
    End(String),
}

/// The match as spectators now see it.
pub struct Screen {
    spectators: broadcast::Sender<Utf8Bytes>,
    pub lobby: Option<Utf8Bytes>,
    shadow: Option<Box<dyn Shadow>>,
    /// Tells a spectator who comes back whether this is still the match that they were watching.
    id: u128,
    /// Spectators have had the match's header, and may see where its shadow stands.
    introduced: bool,
    /// The step after the last that was sent, if spectators can follow on from it.
    in_step_at: Option<u32>,
    steps: Vec<String>,
    filmed: usize,
    result: Option<Utf8Bytes>,
    pub unshown_ends: usize,
}

impl Screen {
    pub fn new() -> Self {
        Self {
            spectators: broadcast::Sender::new(MAX_LAG),
            lobby: None,
            shadow: None,
            id: 0,
            introduced: false,
            in_step_at: None,
            steps: Vec::new(),
            filmed: 0,
            result: None,
            unshown_ends: 0,
        }
    }

    pub fn join(&mut self) -> (Vec<Utf8Bytes>, broadcast::Receiver<Utf8Bytes>) {
        let mut story = Vec::from_iter(self.lobby.clone());
        if let Some(shadow) = self.shadow.as_mut().filter(|_| self.introduced) {
            story.extend([header(self.id, &**shadow).into(), keyframe(&mut **shadow).into()]);
            story.extend(self.result.clone());
        }
        (story, self.spectators.subscribe())
    }

    pub fn has_full_batch(&self) -> bool {
        self.filmed >= BATCH_STEPS
    }

    pub fn end_batch(&mut self) {
        self.send_steps();
        self.filmed = 0;
    }

    /// Spectators still get what has been sent.
    pub fn hang_up_if_all_is_shown(&mut self) {
        if self.unshown_ends == 0 {
            self.spectators = broadcast::Sender::new(MAX_LAG);
        }
    }

    pub fn show(&mut self, cue: Cue) {
        match cue {
            Cue::Step(moves) if self.spectators.receiver_count() > 0 => {
                self.catch_up();
                let shadow = self.shadow.as_mut().expect("a match begins before its steps");
                self.steps.push(shadow.film(&moves).get().into());
                self.in_step_at = Some(shadow.step());
                self.filmed += 1;
            }
            Cue::Step(_) => self.pass_over(cue, true),
            Cue::Begin(_) => {
                self.pass_over(cue, true);
                self.catch_up();
            }
            Cue::End(message) => {
                self.catch_up();
                self.send_steps();
                self.result = Some(self.send(message));
                self.unshown_ends -= 1;
            }
        }
    }

    pub fn pass_over(&mut self, cue: Cue, due: bool) {
        self.send_steps();
        self.introduced &= due;
        match (cue, &mut self.shadow) {
            (Cue::Begin(shadow), _) => {
                self.id = random_bits();
                (self.shadow, self.introduced, self.in_step_at, self.result) =
                    (Some(shadow), false, None, None);
            }
            (Cue::Step(moves), Some(shadow)) => shadow.skip(&moves),
            (Cue::End(_), _) => self.unshown_ends -= 1,
            (Cue::Step(_), None) => unreachable!("a match begins before its steps"),
        }
    }

    /// Sends what spectators need in order to follow the next step.
    fn catch_up(&mut self) {
        let Some(step) = self.shadow.as_ref().map(|shadow| shadow.step()) else { return };
        if self.introduced && self.in_step_at == Some(step) && !step.is_multiple_of(KEYFRAME_STEPS) {
            return;
        }
        self.send_steps();
        let shadow = self.shadow.as_mut().expect("just seen");
        let introduction = (!self.introduced).then(|| header(self.id, &**shadow));
        for message in introduction.into_iter().chain([keyframe(&mut **shadow)]) {
            self.send(message);
        }
        (self.introduced, self.in_step_at) = (true, Some(step));
    }

    fn send_steps(&mut self) {
        if let (Some(next), false) = (self.in_step_at, self.steps.is_empty()) {
            let (first, steps) =
                (next as usize - self.steps.len(), std::mem::take(&mut self.steps).join(","));
            self.send(format!(r#"{{"type":"steps","first":{first},"steps":[{steps}]}}"#));
        }
    }

    pub fn send(&self, message: String) -> Utf8Bytes {
        let message = Utf8Bytes::from(message);
        // It fails when nobody is watching.
        let _ = self.spectators.send(message.clone());
        message
    }
}

fn header(id: u128, shadow: &dyn Shadow) -> String {
    json!({ "type": "match", "id": format!("{id:032x}"), "header": shadow.header() }).to_string()
}

fn keyframe(shadow: &mut dyn Shadow) -> String {
    format!(r#"{{"type":"keyframe","step":{},"items":{}}}"#, shadow.step(), shadow.keyframe())
}

pub fn lock(screen: &Mutex<Screen>) -> MutexGuard<'_, Screen> {
    screen.lock().expect("nothing panics while showing a match")
}
