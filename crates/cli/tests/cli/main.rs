//! The real binary, with real processes and sockets.

#![allow(clippy::disallowed_methods, reason = "waiting for a process needs the clock")]

mod commands;
mod http_bots;
mod process_bots;
mod process_trees;
mod python_bots;
mod replays;
mod support;
mod viewer;
