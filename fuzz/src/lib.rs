//! Feeds any bytes to each parser, and uses whatever it accepts. A panic is a fault, and a refusal is not.
//!
//! `scripts/fuzz` drives the targets with libFuzzer, and `tests/` with seeded damage to their samples.

mod assembler;
mod logs;
mod replays;
mod script;
mod settings;
mod subject;
mod wires;

pub struct Target {
    pub name: &'static str,
    /// `None` if the input was refused.
    pub feed: fn(&[u8]) -> Option<()>,
    /// Inputs that are accepted.
    pub samples: fn() -> Vec<Vec<u8>>,
}

pub static TARGETS: [Target; 6] = [
    Target { name: "assembler", feed: assembler::feed, samples: assembler::samples },
    Target { name: "maps", feed: settings::feed_map, samples: settings::map_samples },
    Target { name: "packages", feed: settings::feed_flags, samples: settings::flag_samples },
    Target { name: "logs", feed: logs::feed, samples: logs::samples },
    Target { name: "replays", feed: replays::feed, samples: replays::samples },
    Target { name: "wires", feed: wires::feed, samples: wires::samples },
];

/// Parts the files of one input.
const NEXT_FILE: &str = "\x0c";

/// The item that a byte of the input chooses.
fn choose<T>(items: &[T], byte: u8) -> &T {
    &items[usize::from(byte) % items.len()]
}
