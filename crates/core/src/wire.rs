//! A game's own wire, on which clients dial in to a host.

use std::time::Duration;

use crate::{Dialect, Game, Outbox, Placing, Start};

pub struct Wire<G: Game> {
    pub framing: Framing,
    pub port: u16,
    /// Makes the host's half for one connection.
    pub greeter: fn(&G::Config) -> Box<dyn Greeter<G>>,
    /// Makes the client's half, with which `botyard connect` speaks the wire to any host.
    pub client: Option<NewClient<G>>,
    /// The length of a step, in a game that is hosted in real time.
    pub tick: Option<fn(&G::Config) -> Duration>,
}

pub type NewClient<G> = fn() -> Box<dyn Client<G>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    /// TCP. A message is a line, and reaches a dialect without its LF or CRLF.
    Lines,
    /// A message is a text frame.
    WebSocket { path: &'static str },
}

/// The host's half of a wire. It meets its client before there is a match, and then plays one.
pub trait Greeter<G: Game>: Dialect<G> {
    /// Reads a message that came before the client was ready.
    fn greet(&mut self, message: &[u8], outbox: &mut Outbox) -> Greeting;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Greeting {
    Unfinished,
    /// The client waits for a seat. The host shortens and cleans its name.
    Ready {
        name: Option<String>,
    },
    /// The host hangs up, and tells its own user why.
    Refused(String),
}

/// The client's half of a wire. It turns the host's messages into what any bot is told.
pub trait Client<G: Game>: Send {
    fn hello(&mut self, name: &str, outbox: &mut Outbox);

    /// Reads one message. For [`Told::Turn`] it updates `obs`, which is the same value in every call.
    fn hear(&mut self, message: &[u8], obs: &mut G::Obs) -> Result<Told<G>, String>;

    fn ready(&mut self, _setup: Option<&G::Setup>, _outbox: &mut Outbox) {}

    /// `None` is a bot's failure to give an action.
    fn act(&mut self, action: Option<&G::Action>, outbox: &mut Outbox);

    /// The host has hung up. Gives the bot's score, if that is how this wire ends a match that has begun.
    fn closed(&mut self) -> Option<i64> {
        None
    }
}

pub enum Told<G: Game> {
    Nothing,
    Start(Start<G>),
    Turn { step: u32 },
    End(Placing),
}
