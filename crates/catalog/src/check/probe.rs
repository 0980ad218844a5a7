//! Sits between a match and the bot under check, to measure it, to lose its answers and to cut it short.

#![allow(clippy::disallowed_methods, reason = "a bot that sleeps shows only on the clock")]

use std::io;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use botyard_core::{Fault, FaultKind, Notebook, Outbox};
use botyard_runner::{Connector, Guest, Hear, Link, LinkError, Speaks, Stage, Terms, Traits};

use super::cases::Twist;

/// The detail of each fault that is the check's own doing.
pub const ON_PURPOSE: &str = "the check dropped this answer on purpose";
/// About how fast metered code runs.
const FUEL_PER_MICROSECOND: u64 = 2000;
/// A bot that waits, for a server perhaps, uses no CPU time. It gets this many allowances by the clock.
const PATIENCE: u64 = 6;

/// What the bot's seats used in one match: fuel if it is metered, and otherwise microseconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Readings {
    pub startup_most: u64,
    pub startup_limit: Option<u64>,
    pub turns: u64,
    pub turn_total: u64,
    pub turn_most: u64,
    pub turn_most_step: u32,
    pub turn_limit: Option<u64>,
    /// For its turns, if it is not metered.
    waited: Duration,
    /// From this step on, the bot was not asked.
    pub cut_at: Option<u32>,
}

#[derive(Clone)]
pub struct Probe {
    bot: Arc<dyn Connector>,
    twist: Twist,
    /// How much all of its turns together may use.
    allowance: u64,
    readings: Arc<Mutex<Readings>>,
}

impl Probe {
    pub fn new(bot: Arc<dyn Connector>, twist: Twist, thorough: bool) -> Self {
        let microseconds = if twist == Twist::Ordinary { 4_000_000 } else { 500_000 };
        let unit = if bot.traits().repeatable { FUEL_PER_MICROSECOND } else { 1 };
        let allowance = if thorough { u64::MAX } else { microseconds * unit };
        Self { bot, twist, allowance, readings: Arc::default() }
    }

    pub fn readings(&self) -> MutexGuard<'_, Readings> {
        self.readings.lock().expect("nothing panics while it is held")
    }

    fn is_cut(&self, stage: Stage) -> bool {
        matches!(stage, Stage::Turn(step) if self.readings().cut_at.is_some_and(|cut_at| step >= cut_at))
    }
}

impl Connector for Probe {
    fn connect(&self, terms: &Terms) -> io::Result<Box<dyn Link>> {
        let is_metered = self.traits().repeatable;
        let (mut timed, limits) = (*terms, terms.limits);
        // A link times its bot only in a game that charges for time.
        timed.limits.work_per_microsecond = limits.work_per_microsecond.max(1);
        let limit = |stage, fuel| {
            if is_metered {
                Some(fuel)
            } else {
                terms.deadlines.of(stage).map(|time| time.as_micros() as u64)
            }
        };
        let mut readings = self.readings();
        readings.startup_limit = limit(Stage::Startup, limits.startup_work);
        readings.turn_limit = limit(Stage::Turn(0), limits.turn_work);
        Ok(Box::new(ProbedLink {
            link: self.bot.connect(&timed)?,
            probe: self.clone(),
            work_per_unit: if is_metered { 1 } else { timed.limits.work_per_microsecond },
            is_charged: is_metered || limits.work_per_microsecond > 0 && self.twist != Twist::FreeThought,
            turns: 0,
        }))
    }

    fn traits(&self) -> Traits {
        self.bot.traits()
    }

    fn greeted(&self) -> Option<Guest> {
        self.bot.greeted()
    }
}

struct ProbedLink {
    link: Box<dyn Link>,
    probe: Probe,
    work_per_unit: u64,
    /// Whether the game hears of the bot's work.
    is_charged: bool,
    turns: u64,
}

impl Link for ProbedLink {
    fn post(&mut self, stage: Stage, outbox: &mut Outbox) {
        if !self.probe.is_cut(stage) {
            self.link.post(stage, outbox);
        }
    }

    fn ask(
        &mut self,
        stage: Stage,
        outbox: &Outbox,
        notebook: &mut Notebook,
        hear: Hear,
    ) -> Result<(), LinkError> {
        let dropped = || Err(Fault::new(FaultKind::Timeout, ON_PURPOSE).into());
        if self.probe.is_cut(stage) {
            return dropped();
        }
        let earlier_work = notebook.take_work();
        let began = Instant::now();
        let asked = self.link.ask(stage, outbox, notebook, hear);
        if stage != Stage::Startup && !self.probe.traits().repeatable {
            self.probe.readings().waited += began.elapsed();
        }
        let work = notebook.take_work();
        notebook.add_work(earlier_work + if self.is_charged { work } else { 0 });
        self.note(stage, work / self.work_per_unit, asked.is_err());
        asked?;
        if self.loses_this_turn() { dropped() } else { Ok(()) }
    }

    fn finish(&mut self, outbox: &Outbox, notebook: &mut Notebook) {
        if self.probe.readings().cut_at.is_none() {
            self.link.finish(outbox, notebook);
        }
    }
}

impl ProbedLink {
    /// Once a link has failed, as when its process has died, all that follows has the same cause.
    fn note(&mut self, stage: Stage, used: u64, failed: bool) {
        const LEAST_TURNS: u64 = 3;
        let mut readings = self.probe.readings();
        let Stage::Turn(step) = stage else {
            readings.startup_most = readings.startup_most.max(used);
            readings.cut_at = readings.cut_at.or(failed.then_some(0));
            return;
        };
        self.turns += 1;
        readings.turns += 1;
        readings.turn_total += used;
        if used > readings.turn_most {
            (readings.turn_most, readings.turn_most_step) = (used, step);
        }
        let spent = readings.turn_total.max(readings.waited.as_micros() as u64 / PATIENCE);
        if failed || spent > self.probe.allowance && self.turns >= LEAST_TURNS {
            readings.cut_at.get_or_insert(step + 1);
        }
    }

    /// The first turn, two in a row, and then every tenth. A game's own wire may take several asks for a turn.
    fn loses_this_turn(&self) -> bool {
        self.probe.twist == Twist::LostTurns
            && self.probe.traits().speaks != Speaks::Wire
            && (self.turns % 10 == 1 || matches!(self.turns, 4 | 5))
    }
}
