//! A bot that is a process, speaking lines on its standard streams.

mod bill;
mod body;
mod confined;
mod pipes;
mod python;
mod warm;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use botyard_core::{Fault, FaultKind, Notebook, Outbox, text};
use botyard_runner::{Connector, Hear, Link, LinkError, Stage, Terms, Traits};

use self::bill::Bill;
pub use self::confined::{ConfinedExecutable, ConfinedPython, Interpreter};
use self::pipes::Pipes;
pub use self::python::Python;
pub use self::warm::WarmInterpreters;
use crate::clock::{Clock, DEADLINES_OF_GRACE, EXIT_GRACE};

const MAX_UNREAD_BYTES: usize = 16 << 20;

#[derive(Clone, Debug)]
pub struct Process {
    program: PathBuf,
    arguments: Vec<OsString>,
    folder: Option<PathBuf>,
}

impl Process {
    pub fn new(program: PathBuf, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { program, arguments: arguments.into_iter().map(Into::into).collect(), folder: None }
    }

    pub fn in_folder(self, folder: Option<PathBuf>) -> Self {
        Self { folder, ..self }
    }

    pub(crate) fn command(&self, argument: impl Fn(&OsString) -> OsString) -> Command {
        let mut command = Command::new(&self.program);
        command.args(self.arguments.iter().map(argument));
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }
}

impl Connector for Process {
    fn connect(&self, terms: &Terms) -> io::Result<Box<dyn Link>> {
        let mut command = self.command(Clone::clone);
        let pipes =
            Pipes::spawn(&mut command, terms.limits.reply_bytes).map_err(|error| match error.kind() {
                // The program was there when the bot was named, so it is the interpreter that is missing.
                io::ErrorKind::NotFound => io::Error::other(format!(
                    "{error}; check its `#!` line, which must not end in a carriage return"
                )),
                _ => error,
            })?;
        Ok(Box::new(ProcessLink::new(pipes, terms)))
    }

    fn traits(&self) -> Traits {
        Traits { local_process: true, ..Traits::default() }
    }
}

struct ProcessLink {
    pipes: Pipes,
    terms: Terms,
    bill: Bill,
    /// Questions whose deadline passed, and whose answers may still come.
    owed: u32,
    /// What every turn gets once the bot is no longer waited for.
    gone: Option<Fault>,
    /// What may explain a crash.
    reminder: Option<&'static str>,
}

impl Link for ProcessLink {
    fn ask(
        &mut self,
        stage: Stage,
        outbox: &Outbox,
        notebook: &mut Notebook,
        hear: Hear,
    ) -> Result<(), LinkError> {
        let asked = Instant::now();
        self.wait_for_answer(stage, outbox, notebook, hear)?;
        if self.terms.limits.work_per_microsecond > 0 {
            let time = self.bill.settle(asked.elapsed(), || Some(self.pipes.body.usage()?.cpu));
            notebook.add_work(self.terms.work_for(time));
        }
        Ok(())
    }

    fn finish(&mut self, outbox: &Outbox, notebook: &mut Notebook) {
        if self.gone.is_none() {
            self.pipes.send(outbox);
            // The match has its result, and only the end of the log is at stake.
            let _ = self.wait_for_exit(notebook);
        }
        self.pipes.body.end();
    }
}

impl ProcessLink {
    fn new(pipes: Pipes, terms: &Terms) -> Self {
        Self { pipes, terms: *terms, bill: Bill::default(), owed: 0, gone: None, reminder: None }
    }

    fn wait_for_answer(
        &mut self,
        stage: Stage,
        outbox: &Outbox,
        notebook: &mut Notebook,
        hear: Hear,
    ) -> Result<(), LinkError> {
        if self.pipes.unsent.len() > MAX_UNREAD_BYTES {
            self.give_up(
                FaultKind::Crash,
                format!("it was stopped at {stage}, because it does not read its input"),
            );
        }
        if let Some(fault) = &self.gone {
            return Err(fault.clone().into());
        }
        self.pipes.send(outbox);
        let start_clock = |link: &Self| {
            link.terms.deadlines.of(stage).map(|deadline| Clock::start(deadline, link.owed > 0))
        };
        let mut clock = start_clock(self);
        let mut alive = true;
        loop {
            let owed = self.owed;
            if self.take_lines(notebook, hear)? {
                return Ok(());
            }
            if self.owed < owed {
                // The time spent on a late answer is not charged to this one too.
                clock = start_clock(self);
            }
            if !alive || self.pipes.stdout.pipe().is_none() {
                return Err(self.crashed(stage, notebook)?.into());
            }
            if let Some(clock) = clock.as_mut().filter(|clock| clock.until_next_look().is_zero())
                && let Err(why) = clock.look(self.pipes.body.usage(), Instant::now())
            {
                // An answer that came while the host itself was held up was not late.
                self.pipes.serve(Some(Duration::ZERO), notebook)?;
                return if self.take_lines(notebook, hear)? {
                    Ok(())
                } else {
                    Err(self.timed_out(stage, &why).into())
                };
            }
            alive = self.pipes.serve(clock.as_ref().map(Clock::until_next_look), notebook)?;
        }
    }

    /// True once a line is the answer.
    fn take_lines(&mut self, notebook: &mut Notebook, hear: Hear) -> Result<bool, Fault> {
        while let Some(line) = self.pipes.stdout.next() {
            if line.bytes.is_empty() {
                continue;
            } else if !line.bytes.starts_with(b"{") {
                self.pipes.tail.log(line.bytes, notebook);
            } else if line.too_long {
                return Err(Fault::too_large(self.terms.limits.reply_bytes, line.bytes));
            } else if hear(line.bytes, notebook) {
                self.owed = 0;
                return Ok(true);
            } else {
                self.owed = self.owed.saturating_sub(1);
            }
        }
        Ok(false)
    }

    fn timed_out(&mut self, stage: Stage, why: &str) -> Fault {
        let mut problem = format!("no answer at {stage}: {why}");
        match self.pipes.stdout.unfinished() {
            [] if stage == Stage::Startup => problem += " (does it flush its output after each line?)",
            [] => {}
            unfinished => {
                problem += &format!("; this line has no newline yet: {}", text::excerpt(unfinished))
            }
        }
        self.owed += 1;
        if self.owed > DEADLINES_OF_GRACE {
            self.give_up(
                FaultKind::Timeout,
                format!("it was stopped at {stage}, after {} missed deadlines", self.owed),
            );
        }
        Fault::new(FaultKind::Timeout, self.pipes.tail.explain(&problem))
    }

    fn crashed(&mut self, stage: Stage, notebook: &mut Notebook) -> io::Result<Fault> {
        self.wait_for_exit(notebook)?;
        let problem = match self.pipes.body.end() {
            Some(status) => format!("the process ended at {stage} ({status})"),
            None => format!("the process closed its output at {stage}"),
        };
        let reminder = self.reminder.map(|reminder| format!("; {reminder}")).unwrap_or_default();
        let fault = Fault::new(FaultKind::Crash, self.pipes.tail.explain(&format!("{problem}{reminder}")));
        self.give_up(FaultKind::Crash, problem);
        Ok(fault)
    }

    fn give_up(&mut self, kind: FaultKind, why: String) {
        self.pipes.body.end();
        self.gone.get_or_insert(Fault::new(kind, why));
    }

    fn wait_for_exit(&mut self, notebook: &mut Notebook) -> io::Result<()> {
        let started = Instant::now();
        loop {
            while let Some(line) = self.pipes.stdout.next() {
                self.pipes.tail.log(line.bytes, notebook);
            }
            self.pipes.close_input_if_sent();
            let Some(left) = EXIT_GRACE.checked_sub(started.elapsed()) else { return Ok(()) };
            if !self.pipes.serve(Some(left), notebook)? {
                return Ok(());
            }
        }
    }
}
