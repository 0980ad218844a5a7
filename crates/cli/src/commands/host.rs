use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use botyard_core::Framing;
use botyard_runner::{AnyGame, Options, Played};
use botyard_server::Viewer;
use botyard_server::host::{self, Delay, Join, Plan};
use clap::Args;

use crate::Verdict;
use crate::keepsakes::Keepsakes;
use crate::options::{BOT_HELP, MatchFlags, open_browser};
use crate::output::{Output, tell};

/// For a game with no wire of its own.
pub const USUAL_PORT: u16 = 3000;
/// With nobody to wait for, the result would otherwise never be seen.
const INTERMISSION: Duration = Duration::from_secs(5);

#[derive(Args)]
pub struct Host {
    game: String,
    #[arg(value_name = "BOT", help = format!("Bots that play in every match: {BOT_HELP}"))]
    bots: Vec<String>,
    /// Play match after match, each with N bots that dial in [default: enough to make two]
    #[arg(long, short = 'n', value_name = "N")]
    players: Option<u8>,
    /// Play one match with N bots that dial in, and exit
    #[arg(long, short, value_name = "N", conflicts_with = "players")]
    one: Option<u8>,
    /// End a tick as soon as every bot has answered, instead of keeping real time
    #[arg(long)]
    lockstep: bool,
    #[command(flatten)]
    keepsakes: Keepsakes,
    /// Save every match, as DIR/GAME-N.replay
    #[arg(long, value_name = "DIR", conflicts_with = "replay")]
    replay_dir: Option<PathBuf>,
    /// The bots' port; 0 takes any that is free [default: the game's]
    #[arg(long, short)]
    port: Option<u16>,
    /// The viewer's port, in a game whose bots speak plain TCP
    #[arg(long, value_name = "PORT")]
    viewer_port: Option<u16>,
    /// The address to listen on; 0.0.0.0 lets your network in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    listen: String,
    /// When spectators without the printed key see a step: `live`, `closed` until the match ends, or after
    /// some seconds [default: live on loopback, otherwise closed]
    #[arg(long, value_name = "live|closed|SECONDS", value_parser = parse_delay)]
    feed: Option<Delay>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    flags: MatchFlags,
}

fn parse_delay(text: &str) -> Result<Delay, &'static str> {
    match text {
        "live" => Ok(Delay::By(Duration::ZERO)),
        "closed" => Ok(Delay::UntilTheEnd),
        seconds => {
            let delay = seconds.parse().ok().and_then(|seconds| Duration::try_from_secs_f32(seconds).ok());
            delay.map(Delay::By).ok_or("expected `live`, `closed` or a number of seconds")
        }
    }
}

impl Host {
    pub fn run(self, output: Output) -> Result<Verdict> {
        let game = botyard_catalog::game(&self.game)?;
        let players = self.one.or(self.players).map_or(2usize.saturating_sub(self.bots.len()), usize::from);
        let host = self.open(game, players)?;
        for number in 0.. {
            let keepsakes = self.keepsakes_of_next_match();
            let Played { result, replay } = host.play(self.flags.settings.seed_in_series(number))?;
            keepsakes.save_and_print(&result, replay.as_ref(), output)?;
            if self.one.is_some() {
                break;
            } else if players == 0 {
                std::thread::sleep(INTERMISSION);
            }
        }
        host.close();
        Ok(Verdict::Done)
    }

    fn open(&self, game: &'static dyn AnyGame, players: usize) -> Result<host::Host> {
        let (arena, wire) = (self.flags.arena(game)?, game.wire());
        let named = self.flags.trust.entrants(game, &self.bots)?;
        let record = self.keepsakes.are_wanted() || self.replay_dir.is_some();
        let options = Options { record, ..self.flags.options() };
        arena.check(named.len() + players, options.team_size, self.flags.settings.seed())?;
        ensure!(
            self.one.is_some() || !self.keepsakes.are_wanted(),
            "--replay and --log-dir keep one match, so they need --one; --replay-dir keeps every match"
        );
        ensure!(
            self.one.is_some() || players > 0 || (wire.is_some_and(|wire| wire.real_time) && !self.lockstep),
            "no seat is left for a bot that dials in; add --players N, or use `botyard fight --watch`"
        );
        self.keepsakes_of_next_match().check()?;

        let bots = self.bind(self.port.unwrap_or(wire.map_or(USUAL_PORT, |wire| wire.port)), "--port")?;
        let address = bots.address;
        let (web, lines, path) = match wire.map(|wire| wire.framing) {
            Some(Framing::Lines) => {
                (self.bind(self.viewer_port.unwrap_or(0), "--viewer-port")?, Some(bots), None)
            }
            Some(Framing::WebSocket { path }) => (bots, None, Some(path)),
            None => (bots, None, None),
        };
        ensure!(
            lines.is_some() || self.viewer_port.is_none(),
            "in {}, bots and the viewer share --port",
            self.game
        );
        let usual_delay =
            if address.ip().is_loopback() { Delay::By(Duration::ZERO) } else { Delay::UntilTheEnd };
        let (delay, join) = (self.feed.unwrap_or(usual_delay), Join { port: address.port(), path });
        let plan = Plan {
            game,
            arena: Arc::from(arena),
            named,
            players,
            options,
            lockstep: self.lockstep,
            delay,
            join,
            tell,
        };

        // The address is announced before any client can be, and the bound ports hold those that come meanwhile.
        tell(&format!("listening on {address}"));
        let url = web.url();
        let host = host::Host::open(plan, web, lines)?;
        let url = url + &host.query_for_live_view();
        tell(&format!("viewer at {url}"));
        if !self.no_open {
            open_browser(&url);
        }
        Ok(host)
    }

    fn bind(&self, port: u16, flag: &str) -> Result<Viewer> {
        Viewer::bind(&self.listen, port)
            .with_context(|| format!("cannot listen on {}:{port} (choose another with {flag})", self.listen))
    }

    fn keepsakes_of_next_match(&self) -> Keepsakes {
        let unused = |folder: &Path| {
            (1..)
                .map(|number| folder.join(format!("{}-{number}.replay", self.game)))
                .find(|path| !path.exists())
        };
        let replay = self.replay_dir.as_deref().and_then(unused).or(self.keepsakes.replay.clone());
        Keepsakes { replay, ..self.keepsakes.clone() }
    }
}
