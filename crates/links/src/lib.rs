//! [`Link`](botyard_runner::Link)s to bots outside the process. It knows no game.

#![allow(clippy::disallowed_methods, reason = "native and remote bots are timed by the clock")]

mod http;
mod linux;
mod process;

pub use http::Http;
pub use linux::Core;
pub use process::Process;
