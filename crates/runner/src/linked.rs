//! A bot behind a link: a dialect makes its messages, and the link carries them.

use std::io;

use botyard_core::{
    Dialect, End, Fault, FaultKind, Game, Greeter, Greeting, Heard, Kit, Notebook, Outbox, Seed, Start,
    StepFault, Turn,
};

use crate::player::{Answer, finite};
use crate::{Connector, Link, LinkError, Speaks, Stage, Terms, Timeout, random_bits};

pub(crate) struct Linked<G: Game> {
    line: Line,
    tongue: Tongue<G>,
    last_fault: Option<StepFault>,
    hung_up: bool,
}

enum Tongue<G: Game> {
    Known(Box<dyn Dialect<G>>),
    /// The bot speaks first.
    ToBeGreeted(Box<dyn Greeter<G>>),
}

impl<G: Game> Tongue<G> {
    fn dialect(&mut self) -> &mut dyn Dialect<G> {
        match self {
            Self::Known(dialect) => &mut **dialect,
            Self::ToBeGreeted(greeter) => &mut **greeter,
        }
    }
}

impl<G: Game> Linked<G> {
    pub fn connect(
        kit: &Kit<G>,
        config: &G::Config,
        connector: &dyn Connector,
        seed: Seed,
        timeout: Timeout,
    ) -> io::Result<Self> {
        let link = connector.connect(&Terms {
            deadlines: timeout.deadlines(G::INFO.limits),
            limits: G::INFO.limits,
            seed,
            step_seconds: G::INFO.step_seconds,
            worker: kit.worker,
            framing: kit.wire.as_ref().map(|wire| wire.framing),
        })?;
        let tongue = match (connector.greeted(), connector.traits().speaks, kit.http, &kit.wire) {
            (Some(guest), ..) => Tongue::Known(guest.typed()),
            (_, Speaks::Http, Some(new_dialect), _) => Tongue::Known(new_dialect(random_bits())),
            (_, Speaks::Wire, _, Some(wire)) => Tongue::ToBeGreeted((wire.greeter)(config)),
            _ => Tongue::Known((kit.json)(0)),
        };
        let line = Line { link, outbox: Outbox::default(), replies: Outbox::default(), real_time: false };
        Ok(Self { line, tongue, last_fault: None, hung_up: false })
    }

    pub fn start(
        &mut self,
        start: &Start<G>,
        notebook: &mut Notebook,
    ) -> io::Result<Answer<Option<G::Setup>>> {
        self.line.link.post(Stage::Startup, &mut self.line.outbox);
        if let Tongue::ToBeGreeted(greeter) = &mut self.tongue {
            let greeted =
                self.line.exchange(Stage::Startup, notebook, |message, _, replies| {
                    match greeter.greet(message, replies) {
                        Greeting::Unfinished => None,
                        Greeting::Ready { .. } => Some(Ok(())),
                        Greeting::Refused(why) => Some(Err(Fault::malformed(why, message))),
                    }
                })?;
            if let Some(Err(fault)) = greeted {
                self.hang_up(notebook);
                return Ok(Err(fault));
            }
        }
        let dialect = self.tongue.dialect();
        let ready = |heard| match heard {
            Heard::Ready(setup) => Some(Ok(setup)),
            Heard::Fault(fault) => Some(Err(fault)),
            _ => None,
        };
        if let Some(answer) = ready(dialect.start(start, &mut self.line.outbox)) {
            return Ok(answer);
        }
        let answer = self.line.exchange(Stage::Startup, notebook, |message, notebook, replies| {
            ready(dialect.hear(message, notebook, replies))
        })?;
        Ok(answer.expect("start-up is waited for"))
    }

    pub fn pose(&mut self, step: u32, obs: &G::Obs, real_time: bool) {
        if !self.hung_up {
            let turn = Turn { step, obs, last_fault: self.last_fault.as_ref(), real_time };
            self.tongue.dialect().turn(&turn, &mut self.line.outbox);
            self.line.real_time = real_time;
            self.line.link.post(Stage::Turn(step), &mut self.line.outbox);
        }
    }

    pub fn act(&mut self, step: u32, notebook: &mut Notebook) -> io::Result<Answer<G::Action>> {
        if self.hung_up {
            return Ok(Err(Fault::new(FaultKind::Crash, "it did not get through start-up")));
        }
        let dialect = self.tongue.dialect();
        let answer = self.line.exchange(Stage::Turn(step), notebook, |message, notebook, replies| {
            match dialect.hear(message, notebook, replies) {
                Heard::Action(action) => Some(Ok(action)),
                Heard::Fault(fault) => Some(Err(fault)),
                _ => None,
            }
        })?;
        let late = || Fault::new(FaultKind::Timeout, "no answer came before the tick ended");
        let answer = answer.unwrap_or_else(|| dialect.standing().ok_or_else(late)).and_then(finite::<G>);
        self.last_fault = answer.as_ref().err().map(|fault| StepFault { step, fault: fault.clone() });
        Ok(answer)
    }

    /// Replaces what the next turn will say of this one.
    pub fn recall(&mut self, fault: Option<StepFault>) {
        self.last_fault = fault;
    }

    pub fn dismiss(&mut self, last: &G::Obs, notebook: &mut Notebook) {
        if !self.hung_up && self.tongue.dialect().out(last, &mut self.line.outbox) {
            self.hang_up(notebook);
        }
    }

    /// `None` is a match that was stopped.
    pub fn finish(&mut self, end: Option<End<G>>, notebook: &mut Notebook) {
        if !self.hung_up {
            if let Some(end) = end {
                self.tongue.dialect().end(&end, &mut self.line.outbox);
            }
            self.hang_up(notebook);
        }
    }

    fn hang_up(&mut self, notebook: &mut Notebook) {
        self.hung_up = true;
        self.line.link.finish(&self.line.outbox, notebook);
    }
}

struct Line {
    link: Box<dyn Link>,
    outbox: Outbox,
    /// What a dialect says back to a message, while the link still has the outbox.
    replies: Outbox,
    real_time: bool,
}

impl Line {
    /// Talks until `hear` has an answer. Only in real time can there be none.
    fn exchange<T>(
        &mut self,
        stage: Stage,
        notebook: &mut Notebook,
        mut hear: impl FnMut(&[u8], &mut Notebook, &mut Outbox) -> Option<Answer<T>>,
    ) -> io::Result<Option<Answer<T>>> {
        loop {
            let mut answer = None;
            let mut hand_over = |message: &[u8], notebook: &mut Notebook| {
                answer = hear(message, notebook, &mut self.replies);
                answer.is_some() || !self.replies.is_empty()
            };
            let ask = if self.real_time { Link::skim } else { Link::ask };
            let asked = ask(&mut *self.link, stage, &self.outbox, notebook, &mut hand_over);
            self.outbox.clear();
            std::mem::swap(&mut self.outbox, &mut self.replies);
            match asked {
                Ok(()) if answer.is_none() && !self.outbox.is_empty() => {}
                Ok(()) => return Ok(answer),
                Err(LinkError::Fault(fault)) => return Ok(Some(Err(fault))),
                Err(LinkError::Host(error)) => return Err(error),
            }
        }
    }
}
