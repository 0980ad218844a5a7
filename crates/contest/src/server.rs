//! Starting and stopping.

use std::fs::File;
use std::net::TcpListener;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::{io, thread};

use botyard_runner::{AnyGame, random_bits};
use botyard_system::StopSignals;
use rusqlite::Connection;
use tokio::runtime::Runtime;

use crate::admin::SiteSettings;
use crate::contests::{self, Contest, Spec};
use crate::ladder::{Handle, Inbox, Steward};
use crate::store::{Sql, Store};
use crate::{Refusal, Result, Site, http, people, secrets};

pub struct Options {
    pub data: PathBuf,
    /// Those that get a ladder on the first start.
    pub games: Vec<&'static dyn AnyGame>,
    pub jobs: NonZeroUsize,
    /// Scheduling pauses while less than this is free.
    pub floor_bytes: u64,
    /// Without it, matches are played here.
    pub nats: Option<botyard_jobs::nats::Address>,
    /// By which other computers reach the server, for the projector page.
    pub network_urls: Vec<String>,
}

/// Ready to serve, with its leaderboards worked out.
pub struct Server {
    /// Only on the first start, since no more than its hash is stored.
    pub admin_token: Option<String>,
    pub join_code: Option<String>,
    /// What the organiser should be told.
    pub warnings: Vec<String>,
    pub(crate) site: Arc<Site>,
    steward: (Steward, Inbox),
    runtime: Runtime,
    signals: StopSignals,
    _lock: File,
}

impl Server {
    pub fn open(options: Options) -> Result<Self> {
        let Options { data, games, .. } = &options;
        let store = Store::open_or_create(data)?;
        let lock = File::create(data.join("serve.lock")).map_err(Refusal::of_file(data))?;
        lock.try_lock()
            .map_err(|_| Refusal::conflict(format!("another server is running on {}", data.display())))?;
        // Every browser and every bot takes some.
        botyard_system::allow_most_open_files();

        let (handle, inbox) = Handle::new();
        let site = Arc::new(Site::new(store, handle, &options)?);
        let mut warnings = Vec::from_iter(site.natives.warning());
        let admin_token = site.store.write(|db| found(db, games))?;
        for Contest { id, spec, .. } in site.store.read(Contest::all)? {
            // After an upgrade the same spec may mean other rules.
            if let Err(error) = site.store.write(|db| contests::save(db, &id, &spec)) {
                warnings.push(format!("the contest {id} needs new settings: {error}"));
            }
        }
        // On a full disk they stay, and are ignored after a while.
        let _ = site.store.write(|db| db.run("DELETE FROM arrivals", []));
        let (runtime, signals) = runtime().map_err(Refusal::of_host)?;
        let (join_code, steward) =
            (site.store.read(SiteSettings::of)?.join_code, Steward::new(site.clone())?);
        Ok(Self {
            admin_token,
            join_code,
            warnings,
            site,
            steward: (steward, inbox),
            runtime,
            signals,
            _lock: lock,
        })
    }

    /// Plays as ever, and listens to nobody. Ctrl-C ends the process.
    pub(crate) fn rehearse(self) -> Arc<Site> {
        let Self { site, steward: (steward, inbox), runtime, signals, .. } = self;
        thread::spawn(move || steward.run(inbox));
        thread::spawn(move || {
            runtime.block_on(signals.arrival());
            std::process::exit(130);
        });
        start_officials(&site);
        site
    }

    /// Returns after Ctrl-C or SIGTERM, once requests in hand are answered. Matches in play stay booked.
    pub fn serve(self, listener: TcpListener) -> Result<()> {
        let Self { site, steward: (steward, inbox), runtime, signals, .. } = self;
        let (alive, mut gone) = tokio::sync::oneshot::channel::<()>();
        let steward = thread::spawn(move || (steward.run(inbox), alive).0);
        start_officials(&site);
        let stop = async {
            tokio::select! {
                () = signals.arrival() => {}
                _ = &mut gone => {}
            }
            tracing::info!("stopping");
            site.steward.stop();
        };
        let served = runtime.block_on(async {
            listener.set_nonblocking(true)?;
            http::listen(tokio::net::TcpListener::from_std(listener)?, site.clone(), stop).await;
            io::Result::Ok(())
        });
        runtime.shutdown_background();
        served.map_err(Refusal::of_host)?;
        steward.join().map_err(|_| Refusal::of_host("the scheduler failed; the message above says where"))?;
        site.store.settle()
    }
}

/// All that these threads do can be cut short at any moment, so nothing waits for them.
fn start_officials(site: &Arc<Site>) {
    for work in [crate::milestones::examine, crate::finals::judge] {
        let site = site.clone();
        thread::spawn(move || work(&site));
    }
}

/// On the first start, gives the admin's token.
fn found(db: &Connection, games: &[&dyn AnyGame]) -> Result<Option<String>> {
    if db.number("SELECT count(*) FROM site", [])? > 0 {
        return Ok(None);
    }
    db.run(
        "INSERT INTO site (id, join_code) VALUES (?, ?)",
        (format!("{:08x}", random_bits() as u32), secrets::new_code()),
    )?;
    for &game in games {
        contests::save(db, game.info().id, &Spec::usual(game))?;
    }
    people::issue_token(db, None, false).map(Some)
}

/// Signals are caught from now on, so that one that follows "listening on" at once still stops the server cleanly.
fn runtime() -> io::Result<(Runtime, StopSignals)> {
    let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
    let signals = runtime.block_on(async { StopSignals::catch() })?;
    Ok((runtime, signals))
}
