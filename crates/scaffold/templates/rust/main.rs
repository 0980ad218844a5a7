//! Speaks Botyard's protocol on behalf of `bot.rs`.

#[path = "../bot.rs"]
mod bot;
mod types;

use std::io::{self, Write};
use std::sync::Mutex;

use serde::{Deserialize, Serialize};
use serde_json::ser::{Formatter, Serializer};

pub use crate::types::*;

/// Whatever a bot prints goes to its log.
pub trait Bot {
    fn start(info: &Start) -> Self;

    /// The loadout, in a game that has one.
    fn setup(&self) -> Option<Setup> {
        None
    }

    fn act(&mut self, obs: &Obs) -> Action;
}

impl Start {
    /// The number given as `BOT@name=…` or by `botyard tune`, or else `fallback`.
    pub fn param(&self, name: &str, fallback: f64) -> f64 {
        self.params.get(name).copied().unwrap_or(fallback)
    }

    /// Random numbers that are the same whenever the match is played again.
    pub fn rng(&self) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.seed.parse().expect("a seed is a whole number"))
    }
}

static SHAPES: Mutex<Vec<Shape>> = Mutex::new(Vec::new());

/// Shows a mark in this seat's view of this step.
pub fn draw(shape: Shape) {
    SHAPES.lock().unwrap().push(shape);
}

#[derive(Deserialize)]
struct Request {
    step: Option<u32>,
    obs: Option<Obs>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Reply {
    Ready {
        r#type: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        setup: Option<Setup>,
    },
    Turn {
        step: u32,
        action: Action,
        draw: Vec<Shape>,
    },
}

/// serde writes NaN as `null`, which Botyard would take for a field left out. No reply has any other `null`.
struct ShowNan;

impl Formatter for ShowNan {
    fn write_null<W: Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        writer.write_all(b"NaN")
    }
}

fn send(reply: &Reply) -> io::Result<()> {
    let mut line = vec![b'\n']; // in case the bot has printed half a line
    reply.serialize(&mut Serializer::with_formatter(&mut line, ShowNan))?;
    line.push(b'\n');
    io::stdout().write_all(&line)
}

fn main() -> io::Result<()> {
    let mut lines = io::stdin().lines();
    let Some(first) = lines.next() else { return Ok(()) };
    let mut bot = bot::Mine::start(&serde_json::from_str(&first?)?);
    send(&Reply::Ready { r#type: "ready", setup: bot.setup() })?;
    for line in lines {
        let Request { step: Some(step), obs: Some(obs) } = serde_json::from_str(&line?)? else { break };
        let action = bot.act(&obs);
        send(&Reply::Turn { step, action, draw: std::mem::take(&mut SHAPES.lock().unwrap()) })?;
    }
    Ok(())
}
