use serde::Serialize;

use crate::{Fault, Game, Notebook, Placing, Start, StepFault};

/// The host's half of a wire format. It turns a match into messages and back, and knows nothing of sockets.
pub trait Dialect<G: Game>: Send {
    /// Returns whether the bot must now say that it is ready.
    fn start(&mut self, start: &Start<G>, outbox: &mut Outbox) -> bool;

    fn turn(&mut self, turn: &Turn<G>, outbox: &mut Outbox);

    /// Reads one message from the bot. Its logs, drawings and small slips go in `notebook`.
    fn hear(&mut self, message: &[u8], notebook: &mut Notebook) -> Heard<G>;

    fn end(&mut self, placing: Placing, outbox: &mut Outbox);
}

pub struct Turn<'a, G: Game> {
    pub step: u32,
    pub obs: &'a G::Obs,
    /// Why the seat lost its previous turn, if it did.
    pub last_fault: Option<&'a StepFault>,
}

pub enum Heard<G: Game> {
    /// The answer is still to come. A reply to an earlier step is heard as this.
    Nothing,
    Ready(Option<G::Setup>),
    Action(G::Action),
    Fault(Fault),
}

/// Messages on their way to one bot, unframed.
#[derive(Debug, Default)]
pub struct Outbox {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Outbox {
    pub fn push_json(&mut self, message: &impl Serialize) {
        serde_json::to_writer(&mut self.bytes, message).expect("messages have only string keys");
        self.ends.push(self.bytes.len());
    }

    pub fn messages(&self) -> impl Iterator<Item = &[u8]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.bytes[start..end])
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.ends.clear();
    }
}
