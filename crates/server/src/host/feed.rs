//! When spectators get to see each step.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use axum::extract::ws::Utf8Bytes;
use botyard_runner::{Audience, MatchResult, Moves, Shadow, random_bits};
use serde_json::{Value, json};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, broadcast};

use super::screen::{Cue, Screen, lock};

/// Steps go out in batches, so that a match at full speed does not wake this thread for each one.
const BATCH_INTERVAL: Duration = Duration::from_millis(10);
/// Past this many unsent steps the oldest are passed over.
const MAX_BACKLOG: usize = 100_000;
const MAX_SPECTATORS: usize = 512;
const FAREWELL_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delay {
    By(Duration),
    UntilTheEnd,
}

/// The public feed and, if that is delayed, a live one for whoever has the key.
pub struct Feeds {
    public: Feed,
    keyed: Option<(String, Feed)>,
    room: Arc<Semaphore>,
}

impl Feeds {
    pub fn new(delay: Delay) -> Self {
        let live = Delay::By(Duration::ZERO);
        let keyed = (delay != live).then(|| (format!("{:032x}", random_bits()), Feed::start(live)));
        Self { public: Feed::start(delay), keyed, room: Semaphore::new(MAX_SPECTATORS).into() }
    }

    /// A spectator holds one until its last message has been written.
    pub fn take_place(&self) -> Option<OwnedSemaphorePermit> {
        self.room.clone().try_acquire_owned().ok()
    }

    pub fn key(&self) -> Option<&str> {
        self.keyed.as_ref().map(|(key, _)| key.as_str())
    }

    /// What a spectator must be told first, and then everything after that.
    pub fn join(&self, key: Option<&str>) -> (Vec<Utf8Bytes>, broadcast::Receiver<Utf8Bytes>) {
        let keyed = self.keyed.as_ref().filter(|(wanted, _)| Some(wanted.as_str()) == key);
        lock(&keyed.map_or(&self.public, |(_, feed)| feed).screen).join()
    }

    pub fn lobby(&self, message: &Value) {
        for feed in self.all() {
            let mut screen = lock(&feed.screen);
            let mut message = message.clone();
            message["delay"] = match feed.delay {
                Delay::By(delay) => delay.as_secs_f64().into(),
                Delay::UntilTheEnd => "end".into(),
            };
            screen.lobby = Some(screen.send(message.to_string()));
        }
    }

    pub fn end(&self, result: &MatchResult) {
        // The seed would give away the later matches of a series, and a fault's details are its bot's own.
        let mut result = json!(result.clone().without_details());
        result.as_object_mut().expect("a struct").shift_remove("seed");
        let message = json!({ "type": "result", "result": result }).to_string();
        self.all().for_each(|feed| feed.cue(Cue::End(message.clone())));
    }

    pub fn see_spectators_out(&self) {
        let until = Instant::now() + FAREWELL_TIME;
        while Instant::now() < until && self.room.available_permits() < MAX_SPECTATORS {
            self.all().for_each(|feed| lock(&feed.screen).hang_up_if_all_is_shown());
            thread::sleep(BATCH_INTERVAL);
        }
    }

    fn all(&self) -> impl Iterator<Item = &Feed> {
        [&self.public].into_iter().chain(self.keyed.iter().map(|(_, feed)| feed))
    }
}

impl Audience for &Feeds {
    fn begin(&mut self, shadow: Box<dyn Shadow>) {
        self.all().for_each(|feed| feed.cue(Cue::Begin(shadow.fork())));
    }

    fn step(&mut self, moves: Moves) {
        self.all().for_each(|feed| feed.cue(Cue::Step(moves.clone())));
    }
}

struct Feed {
    delay: Delay,
    cues: Sender<(Instant, Cue)>,
    screen: Arc<Mutex<Screen>>,
}

impl Feed {
    fn start(delay: Delay) -> Self {
        let (cues, receiver) = mpsc::channel();
        let screen = Arc::new(Mutex::new(Screen::new()));
        let projector = Projector { delay, screen: screen.clone(), reel: VecDeque::new(), ends: 0 };
        thread::spawn(move || projector.run(&receiver));
        Self { delay, cues, screen }
    }

    fn cue(&self, cue: Cue) {
        if matches!(cue, Cue::End(_)) {
            lock(&self.screen).unshown_ends += 1;
        }
        // The projector stops only when this sender has gone.
        let _ = self.cues.send((Instant::now(), cue));
    }
}

/// Holds cues back until they are due.
struct Projector {
    delay: Delay,
    screen: Arc<Mutex<Screen>>,
    reel: VecDeque<(Instant, Cue)>,
    /// How many matches on the reel have ended.
    ends: usize,
}

impl Projector {
    fn run(mut self, cues: &Receiver<(Instant, Cue)>) {
        loop {
            let wait = self.until_due().unwrap_or(Duration::MAX);
            match cues.recv_timeout(wait) {
                Ok(first) => [first].into_iter().chain(cues.try_iter()).for_each(|cue| self.wind_on(cue)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            self.show_batch();
            thread::sleep(BATCH_INTERVAL);
        }
    }

    fn wind_on(&mut self, cue: (Instant, Cue)) {
        self.ends += usize::from(matches!(cue.1, Cue::End(_)));
        self.reel.push_back(cue);
        if self.reel.len() > MAX_BACKLOG {
            let (due, oldest) = (self.until_due() == Some(Duration::ZERO), self.take());
            lock(&self.screen).pass_over(oldest, due);
        }
    }

    /// `None` until another cue comes.
    fn until_due(&self) -> Option<Duration> {
        let (since, _) = self.reel.front()?;
        match self.delay {
            _ if self.ends > 0 => Some(Duration::ZERO),
            Delay::By(delay) => Some(delay.saturating_sub(since.elapsed())),
            Delay::UntilTheEnd => None,
        }
    }

    fn take(&mut self) -> Cue {
        let (_, cue) = self.reel.pop_front().expect("the reel is not empty");
        self.ends -= usize::from(matches!(cue, Cue::End(_)));
        cue
    }

    fn show_batch(&mut self) {
        let shared = self.screen.clone();
        let mut screen = lock(&shared);
        while !screen.has_full_batch() && self.until_due() == Some(Duration::ZERO) {
            screen.show(self.take());
        }
        screen.end_batch();
    }
}
