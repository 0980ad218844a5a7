use std::io;
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::thread;
use std::time::{Duration, Instant};

use botyard_core::{Fault, FaultKind, Notebook, Outbox};
use botyard_runner::{Hear, Link, LinkError, Stage, Terms};
use botyard_system::Tree;

use super::Socket;
use crate::clock::{Clock, DEADLINES_OF_GRACE, EXIT_GRACE};

/// A wire may have no start-up of its own, so its client reads the map in its first turn.
const FIRST_TURN_EXTRA: Duration = Duration::from_secs(2);
const TURN_MESSAGES: usize = 1024;
/// In real time the rest wait for later ticks, so a flood delays only the flooder's own orders.
const TICK_MESSAGES: usize = 64;
/// WebSocket libraries give up on a peer that leaves a ping unanswered for about 20 s.
const KEEP_ALIVE_INTERVAL: Duration = Duration::from_secs(2);

/// A bot that has dialled in.
pub struct SocketLink {
    socket: Arc<Mutex<Socket>>,
    terms: Terms,
    /// When the stage in hand was sent, once it has been.
    sent: Option<Instant>,
    messages: usize,
    reads_in_passing: usize,
    turns: u32,
    missed: u32,
    /// What every turn gets once the bot is no longer waited for.
    gone: Option<Fault>,
    closed: Option<Instant>,
}

impl SocketLink {
    pub fn new(socket: Socket, terms: &Terms) -> Self {
        let socket = Arc::new(Mutex::new(socket));
        let minded = Arc::downgrade(&socket);
        thread::spawn(move || keep_alive(&minded));
        Self {
            socket,
            terms: *terms,
            sent: None,
            messages: 0,
            reads_in_passing: 0,
            turns: 0,
            missed: 0,
            gone: None,
            closed: None,
        }
    }

    /// With a `tree`, the bot is a process of ours, and its deadline counts its CPU time.
    pub(super) fn wait_for_answer(
        &mut self,
        stage: Stage,
        outbox: &Outbox,
        (notebook, hear): (&mut Notebook, Hear),
        tree: Option<&Tree>,
    ) -> Result<(), LinkError> {
        let shared = self.socket.clone();
        let mut socket = self.open(&shared, outbox)?;
        let extra = if self.turns == 1 { FIRST_TURN_EXTRA } else { Duration::ZERO };
        let deadline = self.terms.deadlines.of(stage).map(|deadline| deadline + extra);
        let mut clock =
            deadline.zip(tree).map(|(deadline, tree)| (Clock::start(deadline, self.missed > 0), tree));
        let (sent, mut late) = (*self.sent.get_or_insert_with(Instant::now), None::<String>);
        loop {
            if self.hand_over(&mut socket, TURN_MESSAGES, notebook, hear)? {
                self.missed = 0;
                notebook.add_work(self.terms.work_for(sent.elapsed()));
                return Ok(());
            }
            if self.messages >= TURN_MESSAGES {
                let flood = format!("it sent over {TURN_MESSAGES} messages at {stage}");
                return Err(self.give_up(&mut socket, Fault::new(FaultKind::Malformed, flood)));
            }
            if let Some(why) = &late {
                // An answer that came while the host was held up, or waited for another bot, was not late.
                if self.read_in_passing(&mut socket)? {
                    continue;
                }
                return Err(self.timed_out(&mut socket, stage, why));
            }
            let left = match (&mut clock, deadline) {
                (Some((clock, tree)), _) if clock.until_next_look().is_zero() => {
                    clock.look(tree.usage(), Instant::now()).map(|()| Some(clock.until_next_look()))
                }
                (Some((clock, _)), _) => Ok(Some(clock.until_next_look())),
                (None, Some(deadline)) => match deadline.checked_sub(sent.elapsed()) {
                    None => Err(format!("none came within {} ms", deadline.as_millis())),
                    left => Ok(left),
                },
                (None, None) => Ok(None),
            };
            match left {
                Ok(time) => drop(socket.wait(time)?),
                Err(why) => late = Some(why),
            }
        }
    }

    /// Reads more of what has come already. False if there is none, or the stage has read two messages' worth.
    fn read_in_passing(&mut self, socket: &mut Socket) -> io::Result<bool> {
        self.reads_in_passing += 1;
        let has_room = self.reads_in_passing * Socket::READ_BYTES <= 2 * self.terms.limits.reply_bytes;
        Ok(has_room && socket.wait(Some(Duration::ZERO))?)
    }

    fn open<'a>(&self, shared: &'a Mutex<Socket>, outbox: &Outbox) -> Result<MutexGuard<'a, Socket>, Fault> {
        if let Some(fault) = &self.gone {
            return Err(fault.clone());
        }
        let mut socket = lock(shared);
        if !outbox.is_empty() {
            socket.send(outbox);
        }
        Ok(socket)
    }

    /// True once `hear` has had enough.
    fn hand_over(
        &mut self,
        socket: &mut Socket,
        most: usize,
        notebook: &mut Notebook,
        hear: Hear,
    ) -> Result<bool, LinkError> {
        while self.messages < most {
            match socket.message() {
                Ok(None) => break,
                Ok(Some(message)) => {
                    self.messages += 1;
                    if hear(message, notebook) {
                        return Ok(true);
                    }
                }
                Err(fault) => return Err(self.give_up(socket, fault)),
            }
        }
        Ok(false)
    }

    fn timed_out(&mut self, socket: &mut Socket, stage: Stage, why: &str) -> LinkError {
        self.missed += 1;
        if self.missed > DEADLINES_OF_GRACE {
            let why = format!("it was disconnected at {stage}, after {} missed deadlines", self.missed);
            return self.give_up(socket, Fault::new(FaultKind::Timeout, why));
        }
        Fault::new(FaultKind::Timeout, format!("no answer at {stage}: {why}")).into()
    }

    fn give_up(&mut self, socket: &mut Socket, fault: Fault) -> LinkError {
        socket.close();
        self.gone.insert(fault).clone().into()
    }
}

impl Link for SocketLink {
    fn post(&mut self, stage: Stage, outbox: &mut Outbox) {
        (self.sent, self.messages, self.reads_in_passing) = (None, 0, 0);
        self.turns += u32::from(stage != Stage::Startup);
        // A bot that pays for its time is asked alone, so that it does not pay for another's.
        if self.terms.limits.work_per_microsecond == 0 {
            drop(self.open(&self.socket, outbox));
            outbox.clear();
            self.sent = Some(Instant::now());
        }
    }

    fn ask(
        &mut self,
        stage: Stage,
        outbox: &Outbox,
        notebook: &mut Notebook,
        hear: Hear,
    ) -> Result<(), LinkError> {
        self.wait_for_answer(stage, outbox, (notebook, hear), None)
    }

    fn skim(
        &mut self,
        _: Stage,
        outbox: &Outbox,
        notebook: &mut Notebook,
        hear: Hear,
    ) -> Result<(), LinkError> {
        let shared = self.socket.clone();
        let mut socket = self.open(&shared, outbox)?;
        while !self.hand_over(&mut socket, TICK_MESSAGES, notebook, hear)? {
            if self.messages >= TICK_MESSAGES {
                notebook.slip(format!("a tick takes {TICK_MESSAGES} messages, and any more must wait"));
                break;
            }
            if !self.read_in_passing(&mut socket)? {
                break;
            }
        }
        Ok(())
    }

    fn finish(&mut self, outbox: &Outbox, _: &mut Notebook) {
        if let Ok(mut socket) = self.open(&self.socket, outbox) {
            socket.close();
            self.closed = Some(Instant::now());
        }
    }
}

impl Drop for SocketLink {
    fn drop(&mut self) {
        if let Some(closed) = self.closed {
            lock(&self.socket).linger(closed + EXIT_GRACE);
        }
    }
}

fn lock(socket: &Mutex<Socket>) -> MutexGuard<'_, Socket> {
    socket.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

/// Pings need answers while a bot is not being asked: it may be out of the match, or another may be at a breakpoint.
fn keep_alive(socket: &Weak<Mutex<Socket>>) {
    loop {
        thread::sleep(KEEP_ALIVE_INTERVAL);
        let Some(socket) = socket.upgrade() else { return };
        if let Ok(mut idle) = socket.try_lock() {
            idle.tend();
        }
    }
}
