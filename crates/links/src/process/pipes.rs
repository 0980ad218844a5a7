use std::io;
use std::process::{Command, Stdio};
use std::time::Duration;

use botyard_core::{Notebook, Outbox};
use botyard_runner::Tail;
use botyard_system::Tree;
use botyard_system::pipes::Streams;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fd::{AsFd, OwnedFd};
use rustix::io::Errno;

use super::body::Body;
use crate::lines::Lines;

/// A running bot's three pipes, served from one thread without ever blocking on one of them.
pub struct Pipes {
    pub body: Box<dyn Body>,
    pub stdout: Lines,
    pub tail: Tail,
    pub unsent: Vec<u8>,
    stdin: Option<OwnedFd>,
    stderr: Lines,
}

impl Pipes {
    pub fn spawn(command: &mut Command, reply_bytes: usize) -> io::Result<Self> {
        Self::of(Tree::spawn(Self::attach(command))?, reply_bytes)
    }

    pub fn attach(command: &mut Command) -> &mut Command {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped())
    }

    /// The tree is of a command that was [attached](Self::attach).
    pub fn of(mut tree: Tree, reply_bytes: usize) -> io::Result<Self> {
        let streams = tree.take_streams().expect("they are piped");
        Self::new(Box::new(tree), streams, reply_bytes)
    }

    pub fn new(
        body: Box<dyn Body>,
        [stdin, stdout, stderr]: Streams,
        reply_bytes: usize,
    ) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(&stdin, true)?;
        Ok(Self {
            stdout: Lines::new(stdout, reply_bytes),
            stderr: Lines::new(stderr, Notebook::LOG_LINE_BYTES),
            stdin: Some(stdin),
            unsent: Vec::new(),
            tail: Tail::default(),
            body,
        })
    }

    pub fn send(&mut self, outbox: &Outbox) {
        for message in outbox.messages() {
            self.unsent.extend_from_slice(message);
            self.unsent.push(b'\n');
        }
        self.write();
    }

    pub fn has_unfinished_log(&self) -> bool {
        !self.stderr.unfinished().is_empty()
    }

    pub fn close_input_if_sent(&mut self) {
        if self.unsent.is_empty() {
            self.stdin = None;
        }
    }

    /// Waits for any pipe, and serves those that are ready. Returns false once the bot has exited and all
    /// that it wrote has been read.
    pub fn serve(&mut self, wait: Option<Duration>, notebook: &mut Notebook) -> io::Result<bool> {
        let stdin = self.stdin.as_ref().filter(|_| !self.unsent.is_empty()).map(AsFd::as_fd);
        let watched = [self.stdout.pipe(), self.stderr.pipe(), stdin, Some(self.body.ended())];
        let wanted = [PollFlags::IN, PollFlags::IN, PollFlags::OUT, PollFlags::IN];
        // A closed pipe's slot watches the last entry again, and its answer is ignored.
        let mut waits: [_; 4] = std::array::from_fn(|slot| match watched[slot] {
            Some(fd) => PollFd::from_borrowed_fd(fd, wanted[slot]),
            None => PollFd::from_borrowed_fd(self.body.ended(), PollFlags::IN),
        });
        let wait = wait.and_then(|wait| Timespec::try_from(wait).ok());
        rustix::io::retry_on_intr(|| poll(&mut waits, wait.as_ref()))?;
        let [stdout, stderr, stdin, ended] =
            std::array::from_fn(|slot| watched[slot].is_some() && !waits[slot].revents().is_empty());

        if stdin {
            self.write();
        }
        if stdout {
            self.stdout.fill()?;
        }
        if stderr {
            self.stderr.fill()?;
            while let Some(line) = self.stderr.next() {
                self.tail.log(line.bytes, notebook);
            }
        }
        Ok(stdout || stderr || !ended)
    }

    fn write(&mut self) {
        match self.stdin.as_ref().map(|stdin| rustix::io::write(stdin, &self.unsent)) {
            Some(Ok(written)) => drop(self.unsent.drain(..written)),
            Some(Err(Errno::INTR | Errno::AGAIN)) => {}
            // The bot has closed its input. Its output will tell whether it is still alive.
            _ => self.unsent.clear(),
        }
    }
}
