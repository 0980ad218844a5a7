//! The real binary, with real processes and sockets.

#![allow(clippy::disallowed_methods, reason = "waiting for a process needs the clock")]

mod asm;
mod check;
mod commands;
mod completions;
mod confinement;
mod contest;
mod courier;
mod courier_bots;
mod example_game;
mod guidance;
mod hosting;
mod http_bots;
mod metered_bots;
mod process_bots;
mod process_trees;
mod python_bots;
mod rehearsals;
mod releases;
mod replays;
mod robotank;
mod series;
mod starters;
mod support;
mod tutorial;
mod viewer;
mod warm_python;
mod workers;
