//! The host's side of the mailbox. It hands a bot its messages and a budget, and runs it until it wants more.

use std::io;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard};
use std::task::{Context, Poll, Waker};

use botyard_core::{Fault, FaultKind, Limits, Notebook, Outbox, text};
use botyard_runner::{Hear, Link, LinkError, Stage, Tail, Terms};
use wasmtime::{Trap, WasmBacktrace};

use crate::guest::Stop;
use crate::mailbox::{LineKind, Mailbox, Pause, Stream};

/// A bot that runs out of fuel in this many steps in a row is taken to be stuck.
const MAX_OVERRUNS: u32 = 4;
const MAX_REPLIES: u32 = 64;

/// A bot's whole run, from instantiation to its end.
pub type Life = Pin<Box<dyn Future<Output = wasmtime::Result<()>> + Send>>;

pub struct MeteredLink {
    /// Once the bot has gone, the fault that each of its turns gets.
    life: Result<Life, Fault>,
    mailbox: Arc<Mutex<Mailbox>>,
    limits: Limits,
    step_nanoseconds: u64,
    tail: Tail,
    overruns: u32,
}

/// Why a bot stopped running.
enum Halt {
    WantsInput,
    OutOfFuel,
    Flooded,
    Ended(wasmtime::Error),
}

impl Link for MeteredLink {
    fn ask(
        &mut self,
        stage: Stage,
        outbox: &Outbox,
        notebook: &mut Notebook,
        hear: Hear,
    ) -> Result<(), LinkError> {
        self.life.as_ref().map_err(Clone::clone)?;
        let budget = match stage {
            Stage::Startup => self.limits.startup_work,
            Stage::Turn(step) => {
                lock(&self.mailbox).step_nanoseconds = u64::from(step) * self.step_nanoseconds;
                self.limits.turn_work
            }
        };
        let used_before = self.deliver(outbox, budget);
        let (reply_bytes, mut answer, mut surplus) = (self.limits.reply_bytes, None, 0);
        let halt = self.run(notebook, &mut |kind, reply, notebook| match kind {
            _ if answer.is_some() => surplus += 1,
            LineKind::OverlongReply => answer = Some(Err(Fault::too_large(reply_bytes, reply))),
            _ => answer = hear(reply, notebook).then_some(Ok(())),
        });
        // The meter is read only when the bot calls the host, which an endless loop does not.
        let metered = lock(&self.mailbox).meter.used.saturating_sub(used_before);
        notebook.add_work(if matches!(halt, Halt::OutOfFuel) { budget } else { metered });
        self.overruns = if matches!(halt, Halt::OutOfFuel) { self.overruns + 1 } else { 0 };
        let answer = match halt {
            Halt::WantsInput => answer.unwrap_or_else(|| Err(self.silence(stage))),
            Halt::OutOfFuel => Err(self.overrun(stage, budget)),
            Halt::Flooded => {
                let why = format!("it was stopped at {stage}, for a flood of over {MAX_REPLIES} replies");
                Err(self.stop(FaultKind::Malformed, why))
            }
            Halt::Ended(error) => {
                let fault = self.ended(stage, &error)?;
                answer.unwrap_or(Err(fault))
            }
        };
        if answer.is_ok() && surplus > 0 {
            notebook.slip(format!("{surplus} more replies after the first were ignored"));
        }
        Ok(answer?)
    }

    fn finish(&mut self, outbox: &Outbox, notebook: &mut Notebook) {
        // The match has its result, and only the end of the log is at stake.
        if self.life.is_ok() && notebook.is_kept() {
            self.deliver(outbox, self.limits.turn_work);
            lock(&self.mailbox).input_closed = true;
            self.run(notebook, &mut |_, _, _| {});
        }
        self.life = Err(Fault::new(FaultKind::Crash, "its match is over"));
    }
}

impl MeteredLink {
    pub fn new(life: Result<Life, Fault>, mailbox: Arc<Mutex<Mailbox>>, terms: &Terms) -> Self {
        let step_microseconds = (f64::from(terms.step_seconds) * 1e6).round() as u64;
        Self {
            life,
            mailbox,
            limits: terms.limits,
            step_nanoseconds: step_microseconds * 1000,
            tail: Tail::default(),
            overruns: 0,
        }
    }

    /// Gives the meter's reading at the start of the stage.
    fn deliver(&mut self, outbox: &Outbox, budget: u64) -> u64 {
        let Mailbox { input, meter, .. } = &mut *lock(&self.mailbox);
        for message in outbox.messages() {
            input.extend(message);
            input.push_back(b'\n');
        }
        meter.is_late = self.overruns > 0;
        let start = if meter.is_late { meter.limit } else { meter.used };
        (meter.budget, meter.limit) = (budget, start + budget);
        start
    }

    fn run(
        &mut self,
        notebook: &mut Notebook,
        take_reply: &mut dyn FnMut(LineKind, &[u8], &mut Notebook),
    ) -> Halt {
        let life = self.life.as_mut().expect("only a living bot is run");
        let mut replies = 0;
        loop {
            let polled = life.as_mut().poll(&mut Context::from_waker(Waker::noop()));
            let mut mailbox = lock(&self.mailbox);
            if polled.is_ready() {
                mailbox.output.close();
            }
            mailbox.output.drain(|kind, line| match kind {
                LineKind::Log => self.tail.log(line, notebook),
                _ => {
                    replies += 1;
                    take_reply(kind, line, notebook);
                }
            });
            return match (polled, mailbox.pause.take()) {
                _ if replies > MAX_REPLIES => Halt::Flooded,
                (Poll::Ready(end), _) => Halt::Ended(end.err().unwrap_or_else(|| Stop::Exit(0).into())),
                (_, Some(Pause::OutputIsFull)) => continue,
                (_, Some(Pause::WantsInput)) => Halt::WantsInput,
                (_, Some(Pause::OutOfFuel) | None) => Halt::OutOfFuel,
            };
        }
    }

    /// No later answer can come, because nothing but a message wakes a bot.
    fn silence(&self, stage: Stage) -> Fault {
        let hint = match lock(&self.mailbox).output.unfinished(Stream::Stdout) {
            [] => " (a program must flush its output, and a Worker must post a reply)".into(),
            unfinished => format!("; this line has no newline yet: {}", text::excerpt(unfinished)),
        };
        let problem = format!("no answer at {stage}: it is waiting for the next message{hint}");
        Fault::new(FaultKind::Timeout, self.tail.explain(&problem))
    }

    fn overrun(&mut self, stage: Stage, budget: u64) -> Fault {
        let problem = format!("it used up its {budget} units of fuel at {stage}");
        if stage == Stage::Startup {
            return self.stop(FaultKind::Budget, problem);
        }
        if self.overruns == MAX_OVERRUNS {
            let why = format!("it was stopped at {stage}, out of fuel {MAX_OVERRUNS} times in a row");
            return self.stop(FaultKind::Budget, why);
        }
        Fault::new(FaultKind::Budget, self.tail.explain(&problem))
    }

    /// An error that the bot did not cause is the host's.
    fn ended(&mut self, stage: Stage, error: &wasmtime::Error) -> io::Result<Fault> {
        let (kind, cause) = match (error.downcast_ref::<Stop>(), error.downcast_ref::<Trap>()) {
            (Some(stop @ (Stop::Memory | Stop::Table)), _) => (FaultKind::Budget, stop.to_string()),
            (Some(stop), _) => (FaultKind::Crash, stop.to_string()),
            (_, Some(trap)) => (FaultKind::Crash, format!("{trap}{}", innermost_functions(error))),
            (None, None) => {
                self.stop(FaultKind::Crash, "the sandbox failed".into());
                return Err(io::Error::other(format!("{error:#}")));
            }
        };
        Ok(self.stop(kind, format!("it ended at {stage}: {cause}")))
    }

    /// Frees the instance at once.
    fn stop(&mut self, kind: FaultKind, why: String) -> Fault {
        self.life = Err(Fault::new(kind, &why));
        Fault::new(kind, self.tail.explain(&why))
    }
}

fn innermost_functions(error: &wasmtime::Error) -> String {
    let frames = error.downcast_ref::<WasmBacktrace>().map_or(&[][..], WasmBacktrace::frames);
    let mut names: Vec<_> = frames.iter().filter_map(|frame| frame.func_name()).collect();
    names.dedup();
    let places = names.iter().take(8).zip(std::iter::once(", in").chain(std::iter::repeat(", from")));
    places.map(|(name, how)| format!("{how} {}", text::shorten(name, 80))).collect()
}

fn lock(mailbox: &Mutex<Mailbox>) -> MutexGuard<'_, Mailbox> {
    mailbox.lock().expect("neither side panics")
}
