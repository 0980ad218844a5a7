//! Tells the user when a bot keeps a command waiting. A silent process is given half a minute, which looks like a hang.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::thread;
use std::time::Duration;

use botyard_core::{Notebook, Outbox};
use botyard_runner::{Connector, Entrant, Guest, Hear, Link, LinkError, Source, Stage, Terms, Traits};

use crate::output;

/// A wait is told of once it has lasted from one look to the next.
const BETWEEN_LOOKS: Duration = Duration::from_secs(2);
/// What a link's `waiting` holds between questions, and during the first. During a turn it holds `FIRST_TURN + step`.
const NOTHING: u64 = 0;
const STARTUP: u64 = 1;
const FIRST_TURN: u64 = 2;

/// Says so the first time that the bot is slow to answer. Metered bots cannot keep anyone waiting.
pub fn tell_of_silence(entrant: &mut Entrant) {
    let Source::Linked(connector) = &mut entrant.source else { return };
    let traits = connector.traits();
    if traits.repeatable {
        return;
    }
    let watched = Arc::new(Watched { bot: connector.clone(), links: Mutex::default() });
    let (name, weak) = (entrant.name.clone(), Arc::downgrade(&watched));
    thread::spawn(move || {
        let Some(question) = first_long_wait(&weak) else { return };
        let stage = question.checked_sub(FIRST_TURN).map_or(Stage::Startup, |step| Stage::Turn(step as u32));
        let advice = if traits.local_process && stage == Stage::Startup {
            " A program that speaks the protocol itself must write {\"type\":\"ready\"} and a newline, and flush."
        } else {
            ""
        };
        output::tell(&format!("Waiting for {name} to answer at {stage}.{advice}"));
    });
    *connector = watched;
}

/// `None` once the bot is no longer in use.
fn first_long_wait(watched: &Weak<Watched>) -> Option<u64> {
    loop {
        let before = Vec::from_iter(
            (watched.upgrade()?.links().iter().filter_map(Weak::upgrade))
                .map(|waiting| (waiting.load(Ordering::Relaxed), waiting)),
        );
        thread::sleep(BETWEEN_LOOKS);
        for (question, waiting) in before {
            if question != NOTHING && waiting.load(Ordering::Relaxed) == question {
                return Some(question);
            }
        }
    }
}

struct Watched {
    bot: Arc<dyn Connector>,
    links: Mutex<Vec<Weak<AtomicU64>>>,
}

impl Watched {
    fn links(&self) -> MutexGuard<'_, Vec<Weak<AtomicU64>>> {
        self.links.lock().expect("nothing panics while it is held")
    }
}

impl Connector for Watched {
    fn connect(&self, terms: &Terms) -> io::Result<Box<dyn Link>> {
        let (link, waiting) = (self.bot.connect(terms)?, Arc::default());
        let mut links = self.links();
        links.retain(|link| link.strong_count() > 0);
        links.push(Arc::downgrade(&waiting));
        Ok(Box::new(WatchedLink { link, waiting, is_debugged: terms.deadlines.turn.is_none() }))
    }

    fn traits(&self) -> Traits {
        self.bot.traits()
    }

    fn greeted(&self) -> Option<Guest> {
        self.bot.greeted()
    }
}

struct WatchedLink {
    link: Box<dyn Link>,
    /// No clock is read here, so that a turn costs no more for being watched.
    waiting: Arc<AtomicU64>,
    /// A turn with no deadline may be at a breakpoint, whose prompt is not to be written over.
    is_debugged: bool,
}

impl Link for WatchedLink {
    fn post(&mut self, stage: Stage, outbox: &mut Outbox) {
        self.link.post(stage, outbox);
    }

    fn ask(
        &mut self,
        stage: Stage,
        outbox: &Outbox,
        notebook: &mut Notebook,
        hear: Hear,
    ) -> Result<(), LinkError> {
        let question = match stage {
            Stage::Startup => STARTUP,
            Stage::Turn(_) if self.is_debugged => NOTHING,
            Stage::Turn(step) => FIRST_TURN + u64::from(step),
        };
        self.waiting.store(question, Ordering::Relaxed);
        let asked = self.link.ask(stage, outbox, notebook, hear);
        self.waiting.store(NOTHING, Ordering::Relaxed);
        asked
    }

    fn skim(
        &mut self,
        stage: Stage,
        outbox: &Outbox,
        notebook: &mut Notebook,
        hear: Hear,
    ) -> Result<(), LinkError> {
        self.link.skim(stage, outbox, notebook, hear)
    }

    fn finish(&mut self, outbox: &Outbox, notebook: &mut Notebook) {
        self.link.finish(outbox, notebook);
    }
}
