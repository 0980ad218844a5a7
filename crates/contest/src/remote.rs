//! Bots that dial in. Each WebSocket waits here for one seat of one match, and then the bot opens another.

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::http::request::Parts;
use axum::http::{HeaderMap, Request, StatusCode};
use axum::response::Response;
use botyard_jobs::Kind;
use botyard_links::{Socket, SocketLink};
use botyard_runner::{Connector, Entrant, Link, Source, Terms, Traits};
use hyper::upgrade::OnUpgrade;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::contests::Contest;
use crate::http::{Input, Member, Output, Stream};
use crate::{Refusal, Result, Site};

/// A laptop that went to sleep does not hang up, and must not be given a match long after.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
/// For the bot to come back between two matches.
const ARRIVAL_TIME: Duration = Duration::from_secs(5);
const MOST_SEATS_OF_A_TEAM: usize = 128;

/// A team, a contest, and the hash that the bot gave.
pub type Key = (i64, String, String);

type Waiting = BTreeMap<Key, VecDeque<(Instant, Socket)>>;

#[derive(Clone, Default)]
pub struct Lobby(Arc<(Mutex<Waiting>, Condvar)>);

impl Lobby {
    fn lock(&self) -> MutexGuard<'_, Waiting> {
        self.0.0.lock().expect("nothing panics under this lock")
    }

    pub fn seats(&self, key: &Key) -> usize {
        self.lock().get(key).map_or(0, VecDeque::len)
    }

    pub fn entrant(&self, key: Key) -> Entrant {
        Entrant::new("", Source::Linked(Arc::new(Caller { lobby: self.clone(), key })))
    }

    /// Is to be called about once a second.
    pub fn tend(&self) {
        self.lock().retain(|_, sockets| {
            sockets.retain_mut(|(since, socket)| {
                if since.elapsed() > LONGEST_WAIT {
                    socket.close();
                    return false;
                }
                socket.tend()
            });
            !sockets.is_empty()
        });
    }

    fn seat(&self, key: Key, socket: Socket) {
        let mut waiting = self.lock();
        let of_team =
            waiting.iter().filter(|((team, ..), _)| *team == key.0).map(|(_, sockets)| sockets.len());
        if of_team.sum::<usize>() < MOST_SEATS_OF_A_TEAM {
            waiting.entry(key).or_default().push_back((Instant::now(), socket));
            self.0.1.notify_all();
        }
    }
}

struct Caller {
    lobby: Lobby,
    key: Key,
}

impl Connector for Caller {
    fn connect(&self, terms: &Terms) -> io::Result<Box<dyn Link>> {
        let mut found = None;
        let is_missing = |waiting: &mut Waiting| {
            let mut sockets = std::iter::from_fn(|| waiting.get_mut(&self.key)?.pop_front());
            found = sockets.find_map(|(_, mut socket)| socket.tend().then_some(socket));
            found.is_none()
        };
        drop(self.lobby.0.1.wait_timeout_while(self.lobby.lock(), ARRIVAL_TIME, is_missing));
        let socket = found.ok_or_else(|| io::Error::other("it is not connected"))?;
        Ok(Box::new(SocketLink::new(socket, terms)))
    }

    fn traits(&self) -> Traits {
        Traits::default()
    }
}

pub fn check_hash(hash: &str) -> Result<()> {
    let is_good = (1..=128).contains(&hash.len()) && hash.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if is_good { Ok(()) } else { Err(Refusal::bad("a hash is 1 to 128 letters and digits")) }
}

#[derive(Deserialize, JsonSchema)]
pub struct Seating {
    contest: String,
    /// Any fingerprint of the bot's code. Each one is a version.
    hash: String,
}

pub struct Handshake {
    upgrade: OnUpgrade,
    response: Response,
}

impl Input for Handshake {
    const MOST_BYTES: usize = 0;

    fn read(request: &mut Parts, _: Bytes, _: i64) -> Result<Self> {
        let not_one = || Refusal::bad("this address takes a WebSocket");
        let upgrade = request.extensions.remove().ok_or_else(not_one)?;
        // A browser sends its cookie with any site's WebSocket, and cannot send this header.
        if !request.headers.contains_key("authorization")
            || botyard_links::is_foreign_origin(&request.headers)
        {
            return Err(Refusal::forbidden(
                "a bot takes its seat with a token, and not from another site's page",
            ));
        }
        let request = Request::from_parts(request.clone(), ());
        let response = tungstenite::handshake::server::create_response_with_body(&request, Default::default);
        Ok(Self { upgrade, response: response.map_err(|_| not_one())? })
    }
}

pub struct Switching(Response);

impl Output for Switching {
    const STATUS: StatusCode = StatusCode::SWITCHING_PROTOCOLS;

    fn write(self, _: &HeaderMap) -> Response {
        self.0
    }
}

pub fn take_seat(site: &Site, member: Member, at: Seating, handshake: Handshake) -> Result<Switching> {
    check_hash(&at.hash)?;
    let (contest, gate) = site.store.read(|db| Ok((Contest::get(db, &at.contest)?, site.gate(db)?)))?;
    gate.admits_kind(&contest.spec, Kind::Remote).map_err(Refusal::conflict)?;
    let reply_bytes = contest.game()?.info().limits.reply_bytes;
    let (lobby, steward) = (site.lobby.clone(), site.steward.clone());
    tokio::spawn(async move {
        // The host speaks first, so hyper has read nothing past the handshake.
        let tcp = handshake.upgrade.await.ok()?.downcast::<Stream>().ok()?.io.into_inner().into_std().ok()?;
        lobby.seat((member.team, at.contest, at.hash), Socket::upgraded(tcp, reply_bytes).ok()?);
        steward.wake();
        Some(())
    });
    Ok(Switching(handshake.response))
}
