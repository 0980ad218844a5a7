//! Takes connections. A bot's goes to a plain thread with its socket untouched, so that the match can later
//! talk to it with no runtime in between. Anything else goes to the web server.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use axum::Router;
use axum::serve::Listener;
use botyard_core::{Greeting, Outbox};
use botyard_links::{BOT_PATH, Socket};
use botyard_runner::{Guest, Timeout};
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;

use super::Plan;
use super::callers::Callers;
use super::lobby::{Lobby, Waiting};
use crate::Viewer;

/// Clients that have connected and are not yet ready. Later ones are refused.
const MAX_ARRIVING: usize = 128;
const GREETING_TIME: Duration = Duration::from_secs(60);
const GREETING_MESSAGES: usize = 64;

pub struct Door {
    plan: Arc<Plan>,
    lobby: Arc<Lobby>,
    tickets: AtomicU64,
    room: Arc<Semaphore>,
}

struct Arrival {
    tcp: TcpStream,
    peer: SocketAddr,
    ticket: u64,
}

impl Door {
    pub fn new(plan: Arc<Plan>, lobby: Arc<Lobby>) -> Arc<Self> {
        Arc::new(Self { plan, lobby, tickets: AtomicU64::new(0), room: Semaphore::new(MAX_ARRIVING).into() })
    }

    pub async fn serve(
        self: Arc<Self>,
        web: Viewer,
        lines: Option<Viewer>,
        routes: Router,
    ) -> io::Result<()> {
        if let Some(lines) = lines {
            let (door, mut listener) = (self.clone(), TcpListener::from_std(lines.listener)?);
            tokio::spawn(async move {
                loop {
                    door.admit(door.next(&mut listener).await, true);
                }
            });
        }
        let (mut listener, mut callers) = (TcpListener::from_std(web.listener)?, Callers::default());
        loop {
            let arrival = self.next(&mut listener).await;
            callers.take(self.clone().answer(arrival, routes.clone())).await;
        }
    }

    /// Ends when the connection does, or has become a bot's or a spectator's.
    async fn answer(self: Arc<Self>, arrival: Arrival, routes: Router) {
        match self.is_bot(&arrival.tcp).await {
            Ok(true) => self.admit(arrival, false),
            Ok(false) => {
                let (tcp, routes) = (TokioIo::new(arrival.tcp), TowerToHyperService::new(routes));
                // A failure is the caller's own.
                let _ = http1::Builder::new().serve_connection(tcp, routes).with_upgrades().await;
            }
            Err(_) => {}
        }
    }

    async fn next(&self, listener: &mut TcpListener) -> Arrival {
        let (tcp, peer) = Listener::accept(listener).await;
        Arrival { tcp, peer, ticket: self.tickets.fetch_add(1, Ordering::Relaxed) }
    }

    async fn is_bot(&self, tcp: &TcpStream) -> io::Result<bool> {
        let mut start = [0; 32];
        tcp.set_nodelay(true)?;
        loop {
            let length = tcp.peek(&mut start).await?;
            let words = Vec::from_iter(start[..length].splitn(3, |byte| b" ?".contains(byte)));
            match words[..] {
                [b"GET", path, _] => {
                    return Ok([Some(BOT_PATH), self.plan.join.path]
                        .contains(&Some(str::from_utf8(path).unwrap_or(""))));
                }
                // A peek does not wait for more than has come.
                [_] | [_, _] if (1..start.len()).contains(&length) => {
                    tokio::time::sleep(Duration::from_millis(20)).await
                }
                _ => return Ok(false),
            }
        }
    }

    fn admit(self: &Arc<Self>, Arrival { tcp, peer, ticket }: Arrival, in_lines: bool) {
        let (Ok(permit), Ok(tcp)) = (self.room.clone().try_acquire_owned(), tcp.into_std()) else { return };
        let door = self.clone();
        thread::spawn(move || {
            if let Err(why) = door.receive(tcp, ticket, in_lines) {
                (door.plan.tell)(&format!("{peer} was turned away: {why}"));
            }
            drop(permit);
        });
    }

    fn receive(&self, tcp: std::net::TcpStream, ticket: u64, in_lines: bool) -> Result<(), String> {
        let limit = self.plan.game.info().limits.reply_bytes;
        let opened = if in_lines {
            Socket::lines(tcp, limit).map(|socket| (socket, Default::default()))
        } else {
            Socket::answer(tcp, limit)
        };
        let (mut socket, knock) = opened.map_err(|error| error.to_string())?;
        let mut guest = self.plan.arena.guest().filter(|_| knock.path != BOT_PATH);
        let ours = self.plan.game.info().id;
        let greeted = if knock.game.is_some_and(|game| game != ours) {
            let (why, mut outbox) = (format!("this host plays {ours}, and no other game"), Outbox::default());
            outbox.push_text(format_args!("{why}"));
            socket.send(&outbox);
            Err(why)
        } else {
            guest.as_mut().map_or(Ok(None), |guest| self.greet(&mut socket, guest))
        };
        match greeted {
            Ok(name) => self.lobby.join(Waiting::new(ticket, name.or(knock.name), socket, guest)),
            Err(why) => {
                socket.close();
                socket.linger(Instant::now() + Duration::from_secs(1));
                Err(why)
            }
        }
    }

    /// Gives the client's name, once it is ready.
    fn greet(&self, socket: &mut Socket, guest: &mut Guest) -> Result<Option<String>, String> {
        let until = Some(Instant::now() + GREETING_TIME)
            .filter(|_| !matches!(self.plan.options.timeout, Timeout::Never));
        let mut heard = 0;
        while heard < GREETING_MESSAGES {
            let Some(message) = socket.message().map_err(|fault| fault.detail)? else {
                let left = until.map(|until| {
                    until.checked_duration_since(Instant::now()).ok_or("it was not ready in time")
                });
                socket.wait(left.transpose()?).map_err(|error| error.to_string())?;
                continue;
            };
            heard += 1;
            let mut outbox = Outbox::default();
            let greeting = guest.greet(message, &mut outbox);
            socket.send(&outbox);
            match greeting {
                Greeting::Unfinished => {}
                Greeting::Ready { name } => return Ok(name),
                Greeting::Refused(why) => return Err(why),
            }
        }
        Err(format!("it was not ready after {GREETING_MESSAGES} messages"))
    }
}
