//! Bots behind a link, with no game. The command line's tests play whole matches.

mod bad_input;
mod commands;
mod scripts;
mod support;
mod workers;
