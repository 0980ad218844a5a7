//! The game and the language, measured by programs.

mod arena;
mod diagnostics;
mod house;
mod language;
mod radio;
mod random;
mod support;
mod tools;
