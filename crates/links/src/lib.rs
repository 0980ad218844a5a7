//! [`Link`](botyard_runner::Link)s to bots outside the process. It knows no game.

#![allow(clippy::disallowed_methods, reason = "native and remote bots are timed by the clock")]

mod clock;
mod http;
mod lines;
mod process;
mod socket;

pub use http::Http;
pub use process::{ConfinedExecutable, ConfinedPython, Interpreter, Process, Python, WarmInterpreters};
pub use socket::{
    BOT_PATH, Dial, HostChannel, Knock, SeatError, ServerSeat, Socket, SocketLink, is_foreign_origin,
    is_local_name,
};
