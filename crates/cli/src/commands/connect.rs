use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use botyard_core::{Framing, Page};
use botyard_links::HostChannel;
use botyard_runner::{AnyGame, Entrant, Speaks, Visit, Visited};
use clap::Args;

use super::entrant::{Remote, TokenFlag};
use super::host::USUAL_PORT;
use crate::Verdict;
use crate::options::{BOT_HELP, TimeFlags, TrustFlags};
use crate::output::{self, Output};
use crate::server_client::Client;

#[derive(Args)]
pub struct Connect {
    game: String,
    /// HOST, HOST:PORT or ws://HOST:PORT, or the URL of a contest server
    address: String,
    #[arg(help = BOT_HELP)]
    bot: String,
    /// The name that the host shows [default: the bot's]
    #[arg(long)]
    name: Option<String>,
    /// Make at most this many moves a second
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    rate: Option<u32>,
    /// Take this many seats, as the host's --team-size asks
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=64))]
    team_size: u8,
    #[command(flatten)]
    time: TimeFlags,
    #[command(flatten)]
    trust: TrustFlags,
    #[command(flatten)]
    token: TokenFlag,
    /// The contest, on a contest server [default: the game's open ladder]
    #[arg(long, value_name = "ID")]
    contest: Option<String>,
}

struct Destination<'a> {
    host: &'a str,
    port: u16,
    /// The game's own wire, rather than the JSON protocol.
    on_wire: bool,
}

impl Connect {
    pub fn run(self, output: Output) -> Result<Verdict> {
        let game = botyard_catalog::game(&self.game)?;
        let mut entrant = self.trust.entrants(game, &[&self.bot])?.remove(0);
        // Its wire tells things, such as the host's settings and a tie, that `/bot` has no words for.
        ensure!(
            entrant.traits().speaks != Speaks::Wire || game.wire().is_none(),
            "a `dial:` bot connects by itself: run its command with the host's address"
        );
        entrant.name = self.name.clone().unwrap_or(entrant.name);
        let server = Client::known(Some(&self.address), self.token.token.clone()).ok();
        if let Some(client) = server.filter(|client| client.token.is_some() || self.contest.is_some()) {
            let (contest, timeout) = (self.contest.unwrap_or(self.game), self.time.timeout());
            let hash = botyard_catalog::hash_of(&self.bot)
                .with_context(|| format!("cannot read {}", entrant.name))?;
            return Remote { client, contest, game, entrant, hash, timeout }.run(output);
        }
        let destination = destination(game, &self.address)?;
        let visits = thread::scope(|scope| {
            let visits =
                (0..self.team_size).map(|_| scope.spawn(|| self.visit(game, &entrant, &destination)));
            Result::<Vec<_>>::from_iter(
                Vec::from_iter(visits).into_iter().map(|visit| visit.join().expect("no panic")),
            )
        })?;
        let visited = visits.into_iter().reduce(Visited::with_teammate).expect("a team has a seat");
        output.print(&visited, || describe(&visited))?;
        Ok(Verdict::Done)
    }

    #[expect(clippy::disallowed_methods, reason = "--rate is by the clock")]
    fn visit(&self, game: &dyn AnyGame, entrant: &Entrant, destination: &Destination) -> Result<Visited> {
        let &Destination { host, port, on_wire } = destination;
        let channel = if on_wire {
            HostChannel::lines(host, port)
        } else {
            HostChannel::web(host, port, &entrant.name, game.info().id)
        };
        let channel = &mut channel.with_context(|| format!("cannot connect to {host}:{port}"))?;
        let mut next = Instant::now();
        let before_acting = &mut |pages: Vec<Page>| {
            pages.into_iter().for_each(show);
            if let Some(rate) = self.rate {
                thread::sleep(next.saturating_duration_since(Instant::now()));
                next = Instant::now() + Duration::from_secs(1) / rate;
            }
        };
        Ok(game.visit(Visit { entrant, channel, on_wire, timeout: self.time.timeout(), before_acting })?)
    }
}

fn destination<'a>(game: &dyn AnyGame, address: &'a str) -> Result<Destination<'a>> {
    let (is_url, rest) = match address.split_once("://") {
        None => (false, address),
        Some(("ws" | "http", rest)) => (true, rest),
        Some((scheme, _)) => bail!("`{scheme}://` is not supported; write HOST:PORT or ws://HOST:PORT"),
    };
    let authority = rest.split(['/', '?']).next().unwrap_or(rest);
    let wire = game.wire();
    let (host, port) = match authority.rsplit_once(':').filter(|_| !authority.ends_with(']')) {
        Some((host, port)) => {
            (host, port.parse().map_err(|_| anyhow!("`{port}` is not a port from 0 to 65535"))?)
        }
        None => (authority, wire.map_or(USUAL_PORT, |wire| wire.port)),
    };
    ensure!(!host.is_empty(), "`{address}` names no host");
    let on_wire = !is_url && wire.is_some_and(|wire| wire.has_client && wire.framing == Framing::Lines);
    Ok(Destination { host, port, on_wire })
}

pub fn show(Page { step, log, fault, .. }: Page) {
    for line in log.into_iter().chain(fault.map(|fault| format!("[fault] {fault}"))) {
        output::tell(&format!("{step}: {line}"));
    }
}

fn describe(Visited { name, rank, score, commands, faults }: &Visited) -> String {
    let rank = rank.map_or("-".into(), |rank| rank.to_string());
    let row = [name.clone(), rank, score.to_string(), commands.to_string(), output::faults(*faults)];
    output::table(["bot", "rank", "score", "commands", "faults"], [row])
}
