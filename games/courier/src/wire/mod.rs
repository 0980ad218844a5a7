//! The wire of the 2002 contest: lines of text over TCP.

mod client;
mod host;

use botyard_core::{Framing, Wire};

use crate::Courier;

pub const WIRE: Wire<Courier> = Wire {
    framing: Framing::Lines,
    port: 20005,
    greeter: |_| Box::new(host::Host),
    client: Some(|| Box::<client::Robot>::default()),
    tick: None,
};

const HELLO: &str = "Player";
