use std::fmt;
use std::io::Write;

use serde::Serialize;

use crate::{Fault, Game, Notebook, Placing, Start, StepFault};

/// The host's half of a wire format. It turns a match into messages and back, and knows nothing of sockets.
pub trait Dialect<G: Game>: Send {
    /// Gives [`Heard::Ready`] if the bot need not say so, and [`Heard::Nothing`] to wait for it.
    fn start(&mut self, start: &Start<G>, outbox: &mut Outbox) -> Heard<G>;

    fn turn(&mut self, turn: &Turn<G>, outbox: &mut Outbox);

    /// Reads one message from the bot. Its logs, drawings and small slips go in `notebook`. What goes in
    /// `outbox` is sent at once.
    fn hear(&mut self, message: &[u8], notebook: &mut Notebook, outbox: &mut Outbox) -> Heard<G>;

    /// In real-time play a tick ends by the clock. This gives the orders that stand then, if the wire has
    /// such a thing; otherwise a bot that has not answered is late.
    fn standing(&mut self) -> Option<G::Action> {
        None
    }

    /// The seat [is out](Game::is_out), and the match goes on. Returns true to hang up, in which case `end`
    /// is not called.
    fn out(&mut self, _last: &G::Obs, _outbox: &mut Outbox) -> bool {
        false
    }

    fn end(&mut self, end: &End<G>, outbox: &mut Outbox);
}

pub struct Turn<'a, G: Game> {
    pub step: u32,
    pub obs: &'a G::Obs,
    /// Why the seat lost its previous turn, if it did.
    pub last_fault: Option<&'a StepFault>,
    /// The clock ends this turn, and [`Dialect::standing`] is asked for its action.
    pub real_time: bool,
}

pub struct End<'a, G: Game> {
    pub placing: Placing,
    /// Whether another team has the same rank.
    pub tied: bool,
    /// What the seat sees after the last step.
    pub obs: &'a G::Obs,
}

pub enum Heard<G: Game> {
    /// The answer is still to come. A reply to an earlier step is heard as this.
    Nothing,
    Ready(Option<G::Setup>),
    Action(G::Action),
    Fault(Fault),
}

/// Messages on their way to one peer, unframed.
#[derive(Debug, Default)]
pub struct Outbox {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Outbox {
    pub fn push_json(&mut self, message: &impl Serialize) {
        self.push_tagged("", message);
    }

    /// One message: `tag`, and then JSON.
    pub fn push_tagged(&mut self, tag: &str, payload: &impl Serialize) {
        self.push_with(|bytes| {
            bytes.extend_from_slice(tag.as_bytes());
            serde_json::to_writer(bytes, payload).expect("messages have only string keys");
        });
    }

    pub fn push_text(&mut self, message: impl fmt::Display) {
        self.push_with(|bytes| write!(bytes, "{message}").expect("a Vec takes any write"));
    }

    /// One message of whatever UTF-8 `append` adds.
    pub fn push_with(&mut self, append: impl FnOnce(&mut Vec<u8>)) {
        append(&mut self.bytes);
        self.ends.push(self.bytes.len());
    }

    pub fn messages(&self) -> impl Iterator<Item = &[u8]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.bytes[start..end])
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.ends.clear();
    }
}
