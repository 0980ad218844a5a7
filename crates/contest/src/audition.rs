//! One unrated match against a house bot, and what the author should hear of it.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use botyard_catalog::check::place;
use botyard_core::{Fault, FaultKind, Notebook, Outbox, Seed};
use botyard_runner::replay::Replay;
use botyard_runner::{Connector, Entrant, Hear, Link, LinkError, PlayError, Source, Stage, Terms, Traits};
use schemars::JsonSchema;
use serde::Serialize;

use crate::contests::Contest;
use crate::{Refusal, Result};

const MOST_PROBLEMS: usize = 10;
const CUT_SHORT: &str =
    "the server stopped asking, because a trial has only so long; this is no fault of the bot";

#[derive(Serialize, JsonSchema)]
pub struct Problem {
    /// `load`, `timeout`, `malformed`, `crash`, `budget` or `correction`. All but the last keep a submission out.
    pub kind: String,
    pub message: String,
    pub file: Option<String>,
    pub line: Option<u32>,
    pub step: Option<u32>,
}

impl Problem {
    pub fn new(kind: impl ToString, message: String, step: Option<u32>) -> Self {
        let message = Vec::from_iter(message.split_inclusive([' ', '"']).map(in_the_upload)).concat();
        let (file, line) = place(&message).unzip();
        Self { kind: kind.to_string(), message, file, line, step }
    }

    pub fn is_fault(&self) -> bool {
        self.kind != "correction"
    }
}

/// A traceback's paths lead through the server's scratch folder, which means nothing to the bot's author.
fn in_the_upload(word: &str) -> &str {
    let inside = word.split_once("/unpacked/bot-").and_then(|(_, rest)| rest.split_once('/'));
    inside.map_or(word, |(_, path)| path)
}

pub struct Audition<'a> {
    pub contest: &'a Contest,
    pub bot: &'a Entrant,
    pub opponent: &'a str,
    /// The bot's place among the two.
    pub side: usize,
    pub map: usize,
    pub seed: Seed,
    /// After this long the bot is asked no more.
    pub time: Duration,
}

pub struct Heard {
    pub replay: Replay,
    pub problems: Vec<Problem>,
    pub cut_short: bool,
}

impl Audition<'_> {
    /// The inner error says why the bot could not be started at all.
    pub fn play(&self) -> Result<Result<Heard, String>> {
        let house = botyard_catalog::entrants(self.contest.game()?, &[format!("house:{}", self.opponent)]);
        let mut entrants = house.map_err(Refusal::bad)?;
        let mut bot = Entrant { name: "you".into(), ..self.bot.clone() };
        if let Source::Linked(connector) = &mut bot.source {
            *connector = Arc::new(Rationed { inner: connector.clone(), until: Instant::now() + self.time });
        }
        entrants.insert(self.side, bot);
        let rulebook = &self.contest.rulebook;
        let arena = rulebook.arena(self.map).map_err(Refusal::bad)?;
        match arena.play(&Vec::from_iter(&entrants), self.seed, rulebook.options(true)) {
            Ok(played) => self.hear(played.replay.expect("it was recorded")).map(Ok),
            Err(PlayError::Host { cause, .. }) => Ok(Err(format!("the server could not run it: {cause}"))),
            Err(error) => Err(Refusal::conflict(error)),
        }
    }

    fn hear(&self, replay: Replay) -> Result<Heard> {
        let (mut problems, mut cut_short) = (Vec::<Problem>::new(), false);
        for seat in (0..replay.header.seats.len()).filter(|&seat| replay.header.seats[seat].team == self.side)
        {
            let pages = replay.notes(seat).map_err(Refusal::of_host)?;
            for (step, Fault { kind, detail }) in
                pages.into_iter().filter_map(|page| Some((page.step, page.fault?)))
            {
                if detail == CUT_SHORT {
                    cut_short = true;
                    break;
                }
                let problem = Problem::new(kind, detail, Some(step));
                // A fault with no line of its own is most often the echo of an earlier one.
                let is_news = |known: &Problem| {
                    problem.line.is_some() && (&known.file, known.line) != (&problem.file, problem.line)
                };
                if problems.len() < MOST_PROBLEMS && problems.iter().all(is_news) {
                    problems.push(problem);
                }
            }
        }
        let correction = replay.header.result.bots[self.side].first_correction.clone();
        problems.extend(correction.map(|first| Problem::new("correction", first.cause, Some(first.step))));
        Ok(Heard { replay, problems, cut_short })
    }
}

/// A bot may take an hour over a match and break no rule, and its author is waiting.
struct Rationed<T> {
    inner: T,
    until: Instant,
}

impl Connector for Rationed<Arc<dyn Connector>> {
    fn connect(&self, terms: &Terms) -> io::Result<Box<dyn Link>> {
        Ok(Box::new(Rationed { inner: self.inner.connect(terms)?, until: self.until }))
    }

    fn traits(&self) -> Traits {
        self.inner.traits()
    }
}

impl<T> Rationed<T> {
    /// However slow it is to start, it is heard for a few steps.
    fn is_over(&self, stage: Stage) -> bool {
        matches!(stage, Stage::Turn(4..)) && Instant::now() > self.until
    }
}

impl Link for Rationed<Box<dyn Link>> {
    fn post(&mut self, stage: Stage, outbox: &mut Outbox) {
        if !self.is_over(stage) {
            self.inner.post(stage, outbox);
        }
    }

    fn ask(
        &mut self,
        stage: Stage,
        outbox: &Outbox,
        notebook: &mut Notebook,
        hear: Hear,
    ) -> Result<(), LinkError> {
        if self.is_over(stage) {
            return Err(Fault::new(FaultKind::Timeout, CUT_SHORT).into());
        }
        self.inner.ask(stage, outbox, notebook, hear)
    }

    fn finish(&mut self, outbox: &Outbox, notebook: &mut Notebook) {
        self.inner.finish(outbox, notebook);
    }
}
