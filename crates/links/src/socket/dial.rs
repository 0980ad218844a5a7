//! A client of a game's wire, started for one match and told where to dial.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::process::Stdio;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use botyard_core::{Fault, FaultKind, Framing, Notebook, Outbox};
use botyard_runner::{Connector, Hear, Link, LinkError, Speaks, Stage, Tail, Terms, Traits};
use botyard_system::{Tree, pipes};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fd::OwnedFd;

use super::{Socket, SocketLink};
use crate::Process;
use crate::clock::{Clock, EXIT_GRACE};
use crate::lines::Lines;

/// Lines of output that are kept between two turns. More are dropped, so that the bot never blocks on them.
const PENDING_LINES: usize = 256;

/// `{host}` and `{port}` in the process's arguments are filled in.
#[derive(Clone, Debug)]
pub struct Dial(pub Process);

impl Connector for Dial {
    fn connect(&self, terms: &Terms) -> io::Result<Box<dyn Link>> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let address = listener.local_addr()?;
        let (host, port) = (address.ip().to_string(), address.port().to_string());
        let mut command = self.0.command(|argument| {
            argument.to_string_lossy().replace("{host}", &host).replace("{port}", &port).into()
        });
        let (reader, writer) = io::pipe()?;
        let reader = pipes::pollable(reader)?;
        let tree = Tree::spawn(command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer))?;
        let (sender, output) = sync_channel(PENDING_LINES);
        thread::spawn(move || relay(reader, &sender));
        Ok(Box::new(DialLink {
            line: Line::Listening(listener),
            tree,
            output,
            tail: Tail::default(),
            terms: *terms,
        }))
    }

    fn traits(&self) -> Traits {
        Traits { speaks: Speaks::Wire, local_process: true, ..Traits::default() }
    }
}

fn relay(output: OwnedFd, sender: &SyncSender<Vec<u8>>) {
    let (mut lines, mut cut) = (Lines::new(output, Notebook::LOG_LINE_BYTES), false);
    while lines.pipe().is_some() && lines.fill().is_ok() {
        while let Some(line) = lines.next() {
            cut = cut && sender.try_send(b"[log cut: too many lines in one step]".into()).is_err();
            cut = cut || sender.try_send(line.bytes.into()).is_err();
        }
    }
}

struct DialLink {
    line: Line,
    tree: Tree,
    output: Receiver<Vec<u8>>,
    tail: Tail,
    terms: Terms,
}

enum Line {
    Listening(TcpListener),
    Open(Box<SocketLink>),
    Failed(Fault),
}

impl DialLink {
    fn accept(&self, listener: &TcpListener) -> io::Result<Line> {
        let failed = |kind, why: String| Ok(Line::Failed(Fault::new(kind, why)));
        let mut clock = self.terms.deadlines.startup.map(|deadline| Clock::start(deadline, true));
        loop {
            let mut watched = [
                PollFd::new(listener, PollFlags::IN),
                PollFd::from_borrowed_fd(self.tree.ended(), PollFlags::IN),
            ];
            let time = clock.as_ref().and_then(|clock| Timespec::try_from(clock.until_next_look()).ok());
            rustix::io::retry_on_intr(|| poll(&mut watched, time.as_ref()))?;
            match watched.map(|watched| !watched.revents().is_empty()) {
                [true, _] => break,
                [_, true] => return failed(FaultKind::Crash, "it did not connect".into()),
                _ => {}
            }
            if let Some(Err(why)) = clock.as_mut().map(|clock| clock.look(self.tree.usage(), Instant::now()))
            {
                return failed(FaultKind::Timeout, format!("it did not connect: {why}"));
            }
        }
        let (tcp, limit) = (listener.accept()?.0, self.terms.limits.reply_bytes);
        let socket = match self.terms.framing {
            Some(Framing::Lines) => Socket::lines(tcp, limit)?,
            _ => match Socket::answer(tcp, limit) {
                Ok((socket, _)) => socket,
                Err(error) => {
                    return failed(FaultKind::Malformed, format!("it did not open a WebSocket: {error}"));
                }
            },
        };
        Ok(Line::Open(SocketLink::new(socket, &self.terms).into()))
    }

    /// The output ends when the process does.
    fn log_until_exit(&mut self, time: Duration, notebook: &mut Notebook) {
        let until = Instant::now() + time;
        while let Some(left) = until.checked_duration_since(Instant::now())
            && let Ok(line) = self.output.recv_timeout(left)
        {
            self.tail.log(&line, notebook);
        }
    }

    fn explain(&mut self, fault: Fault, notebook: &mut Notebook) -> Fault {
        if fault.kind != FaultKind::Crash {
            return Fault::new(fault.kind, self.tail.explain(&fault.detail));
        }
        self.log_until_exit(EXIT_GRACE, notebook);
        let mut watched = [PollFd::from_borrowed_fd(self.tree.ended(), PollFlags::IN)];
        let _ = poll(&mut watched, Timespec::try_from(EXIT_GRACE / 10).ok().as_ref());
        let status = self.tree.end().map_or(String::new(), |status| format!(" ({status})"));
        self.line = Line::Failed(fault.clone());
        Fault::new(fault.kind, self.tail.explain(&(fault.detail + &status)))
    }
}

impl Link for DialLink {
    fn post(&mut self, stage: Stage, outbox: &mut Outbox) {
        if let Line::Open(link) = &mut self.line {
            link.post(stage, outbox);
        }
    }

    fn ask(
        &mut self,
        stage: Stage,
        outbox: &Outbox,
        notebook: &mut Notebook,
        hear: Hear,
    ) -> Result<(), LinkError> {
        match &self.line {
            Line::Listening(listener) => self.line = self.accept(listener)?,
            Line::Failed(fault) => return Err(fault.clone().into()),
            Line::Open(_) => {}
        }
        let answer = match &mut self.line {
            Line::Open(link) => link.wait_for_answer(stage, outbox, (notebook, hear), Some(&self.tree)),
            Line::Failed(fault) => Err(fault.clone().into()),
            Line::Listening(_) => unreachable!("accepting has an outcome"),
        };
        self.output.try_iter().take(PENDING_LINES).for_each(|line| self.tail.log(&line, notebook));
        match answer {
            Err(LinkError::Fault(fault)) => Err(self.explain(fault, notebook).into()),
            answer => answer,
        }
    }

    fn finish(&mut self, outbox: &Outbox, notebook: &mut Notebook) {
        if let Line::Open(link) = &mut self.line {
            link.finish(outbox, notebook);
            self.log_until_exit(EXIT_GRACE, notebook);
        }
        self.tree.end();
    }
}
