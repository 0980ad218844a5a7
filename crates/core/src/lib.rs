//! What a game is, and what it may show to bots and spectators.
//!
//! Nothing here does I/O, reads a clock or is async, so a game that depends on this crate alone is a pure
//! function of its config, seed and inputs.

mod bot;
pub mod cache;
mod dialect;
mod digest;
pub mod encode;
mod fault;
mod game;
pub mod json_error;
mod kit;
mod log_format;
pub mod math;
mod notebook;
pub mod protocol;
mod report;
pub mod scene;
mod seat;
mod seed;
pub mod text;
mod wire;

pub use bot::{Bot, Params, Start, is_param_name};
pub use dialect::{Dialect, End, Heard, Outbox, Turn};
pub use digest::Digest;
pub use encode::Encode;
pub use fault::{Fault, FaultKind, StepFault};
pub use game::{Data, Game, Info, Input, Limits, NoSetup, Outcome, Placing, SetupError};
pub use kit::{BotMaker, Flag, FlagEffect, HouseBot, Kit, Language, Maps, NewBot, NewDialect, Starter};
pub use log_format::*;
pub use notebook::{Keep, Notebook, Page, Trace};
pub use report::{Beat, Correction, Film, Report};
pub use seat::{Seat, SeatSet, Team};
pub use seed::{Rng, Seed};
pub use wire::{Client, Framing, Greeter, Greeting, Told, Wire};
