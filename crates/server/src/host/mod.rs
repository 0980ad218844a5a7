//! A host: bots dial in and wait in a lobby, matches are played, and spectators watch them live.

#![allow(clippy::disallowed_methods, reason = "a live host keeps time by the clock")]

mod callers;
mod door;
mod feed;
mod lobby;
mod monitor;
mod screen;

use std::io;
use std::sync::Arc;
use std::thread;

use botyard_core::Seed;
use botyard_runner::{AnyGame, Arena, Entrant, Options, PlayError, Played};
use serde::Serialize;

use self::door::Door;
pub use self::feed::Delay;
use self::feed::Feeds;
use self::lobby::Lobby;
use crate::Viewer;

pub struct Plan {
    pub game: &'static dyn AnyGame,
    pub arena: Arc<dyn Arena>,
    /// They take the first seats of every match.
    pub named: Vec<Entrant>,
    /// How many bots must dial in for a match to start.
    pub players: usize,
    pub options: Options,
    pub lockstep: bool,
    /// How long spectators without the key wait for each step.
    pub delay: Delay,
    /// Where bots connect, for the lobby to show.
    pub join: Join,
    /// Is told what the host's user should know, such as who has come and why a client was turned away.
    pub tell: fn(&str),
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Join {
    pub port: u16,
    /// The path of the game's own wire, if that is a WebSocket.
    pub path: Option<&'static str>,
}

pub struct Host {
    plan: Arc<Plan>,
    lobby: Arc<Lobby>,
    feeds: Arc<Feeds>,
}

impl Host {
    /// `web` serves the viewer and every WebSocket. `lines` is for a game whose own wire is plain TCP.
    pub fn open(plan: Plan, web: Viewer, lines: Option<Viewer>) -> io::Result<Self> {
        let plan = Arc::new(plan);
        let feeds = Arc::new(Feeds::new(plan.delay));
        let lobby = Lobby::open(plan.clone(), feeds.clone());
        let (door, runtime) = (Door::new(plan.clone(), lobby.clone()), crate::runtime()?);
        let routes = web.guard(monitor::routes(feeds.clone()));
        let tell = plan.tell;
        thread::spawn(move || {
            if let Err(error) = runtime.block_on(door.serve(web, lines, routes)) {
                tell(&format!("error: no more connections can be taken: {error}"));
            }
        });
        Ok(Self { plan, lobby, feeds })
    }

    /// What to put after the viewer's address to see matches with no delay.
    pub fn query_for_live_view(&self) -> String {
        self.feeds.key().map_or(String::new(), |key| format!("?key={key}"))
    }

    /// Waits for enough bots, and plays one match.
    pub fn play(&self, seed: Seed) -> Result<Played, PlayError> {
        let mut entrants = self.plan.named.clone();
        for guest in self.lobby.seat() {
            botyard_catalog::enter(&mut entrants, guest);
        }
        let Plan { arena, options, lockstep, .. } = &*self.plan;
        let played = arena.host(&Vec::from_iter(&entrants), seed, *options, *lockstep, &mut &*self.feeds)?;
        self.feeds.end(&played.result);
        Ok(played)
    }

    /// Gives those who are watching a moment to receive the end of the last match.
    pub fn close(self) {
        self.feeds.see_spectators_out();
    }
}
