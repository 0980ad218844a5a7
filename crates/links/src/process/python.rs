//! A Python file with `def act(obs)`, which `python_host.py` loads and speaks for.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use botyard_core::{Notebook, Outbox};
use botyard_runner::{Connector, Hear, Link, LinkError, Stage, Tail, Terms, Traits};

use super::pipes::Pipes;
use super::{ProcessLink, warm};
use crate::clock::EXIT_GRACE;

/// The interpreter's first arguments.
pub(super) const HOST: [&str; 4] = ["-u", "-B", "-c", include_str!("python_host.py")];
/// Sets then iterate alike in every match, and printing never fails for want of a character.
pub(super) const ENVIRONMENT: [(&str, &str); 2] =
    [("PYTHONHASHSEED", "0"), ("PYTHONIOENCODING", "utf-8:backslashreplace")];
/// What a warm interpreter says once a bot's process has played its match and exited.
const IDLE: &[u8] = b"idle";

#[derive(Clone, Debug)]
pub struct Python {
    pub interpreter: PathBuf,
    pub file: PathBuf,
    /// Where it runs, if not in the host's working folder.
    pub folder: Option<PathBuf>,
}

impl Connector for Python {
    fn connect(&self, terms: &Terms) -> io::Result<Box<dyn Link>> {
        let is_warm = warm::are_kept();
        let mut pipes = match warm::take(&self.interpreter) {
            Some(pipes) => pipes,
            None => Pipes::spawn(&mut self.command(is_warm, terms), terms.limits.reply_bytes)?,
        };
        pipes.send(&opening(&self.file, self.folder.as_deref().unwrap_or(".".as_ref())));
        let link = ProcessLink::new(pipes, terms);
        Ok(if is_warm {
            Box::new(ForkLink { link: Some(link), interpreter: self.interpreter.clone() })
        } else {
            Box::new(link)
        })
    }

    fn traits(&self) -> Traits {
        Traits { local_process: true, ..Traits::default() }
    }
}

impl Python {
    fn command(&self, is_warm: bool, terms: &Terms) -> Command {
        let mut command = Command::new(&self.interpreter);
        command.args(HOST).arg(if is_warm { "warm" } else { "once" }).envs(ENVIRONMENT);
        // With no deadline, `breakpoint()` may take over the terminal.
        command.args(terms.deadlines.turn.is_none().then(botyard_system::terminal).flatten());
        command
    }
}

/// The line that tells the host script which bot to load. A path may hold any byte, even a newline.
pub(super) fn opening(file: &Path, folder: &Path) -> Outbox {
    let [file, folder] = [file, folder].map(|path| hex(path.as_os_str().as_encoded_bytes()));
    let mut outbox = Outbox::default();
    outbox.push_text(format_args!("{file} {folder}"));
    outbox
}

pub(super) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A bot in a fork of a warm interpreter, whose pipes it shares.
struct ForkLink {
    /// `None` once the match is over.
    link: Option<ProcessLink>,
    interpreter: PathBuf,
}

impl Link for ForkLink {
    fn ask(
        &mut self,
        stage: Stage,
        outbox: &Outbox,
        notebook: &mut Notebook,
        hear: Hear,
    ) -> Result<(), LinkError> {
        self.link.as_mut().expect("the match is not over").ask(stage, outbox, notebook, hear)
    }

    /// After anything but a tidy end, the interpreter goes too, and with it all that the bot left behind.
    fn finish(&mut self, outbox: &Outbox, notebook: &mut Notebook) {
        let Some(mut link) = self.link.take() else { return };
        if link.gone.is_some() || link.owed > 0 || outbox.is_empty() {
            return link.finish(outbox, notebook);
        }
        link.pipes.send(outbox);
        match becomes_idle(&mut link.pipes, notebook) {
            Ok(true) if !link.pipes.has_unfinished_log() && !link.pipes.body.has_strays() => {
                link.pipes.tail = Tail::default();
                warm::keep(self.interpreter.clone(), link.pipes);
            }
            Ok(true) => link.finish(&Outbox::default(), notebook),
            Ok(false) | Err(_) => {}
        }
    }
}

fn becomes_idle(pipes: &mut Pipes, notebook: &mut Notebook) -> io::Result<bool> {
    let started = Instant::now();
    loop {
        while let Some(line) = pipes.stdout.next() {
            if line.bytes == IDLE {
                return pipes.serve(Some(Duration::ZERO), notebook);
            }
        }
        match EXIT_GRACE.checked_sub(started.elapsed()) {
            Some(left) if pipes.serve(Some(left), notebook)? => {}
            _ => return Ok(false),
        }
    }
}
