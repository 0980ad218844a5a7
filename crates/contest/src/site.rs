use std::sync::Arc;

use botyard_jobs::nats::Cluster;
use botyard_jobs::{Crew, Fetch, Shelf, Venue};
use rusqlite::Connection;
use tokio::sync::Semaphore;

use crate::admin::SiteSettings;
use crate::gate::{Gate, Natives};
use crate::ladder::Handle;
use crate::ladder::board::Boards;
use crate::limits::Limits;
use crate::metrics::Metrics;
use crate::remote::Lobby;
use crate::store::{Sql, Store};
use crate::trials::Trials;
use crate::{Options, Refusal, Result};

/// All that a running server shares between its threads.
pub struct Site {
    pub store: Arc<Store>,
    pub shelf: Arc<Shelf>,
    /// This machine's threads.
    pub crew: Arc<Crew>,
    /// Where uploaded and house bots play: the crew, or workers.
    pub venue: Arc<dyn Venue>,
    /// By which other computers reach the server.
    pub network_urls: Vec<String>,
    pub steward: Handle,
    pub boards: Boards,
    pub lobby: Lobby,
    pub trials: Trials,
    pub limits: Limits,
    pub metrics: Metrics,
    pub natives: Natives,
    pub floor_bytes: u64,
    /// Bounds the passwords that are hashed at once, each of which takes 19 MiB.
    pub hashing: Arc<Semaphore>,
    /// Bounds the trials and submissions that are played at once.
    pub checking: Arc<Semaphore>,
}

impl Site {
    pub fn new(store: Store, steward: Handle, options: &Options) -> Result<Self> {
        let &Options { jobs: cores, floor_bytes, .. } = options;
        let (folder, store) = (store.folder.join("unpacked"), Arc::new(store));
        let source = store.clone();
        let fetch = move |hash: &str| match source
            .read(|db| db.blob("SELECT zip FROM bundles WHERE hash = ?", [hash]))
        {
            Ok(zip) => zip.ok_or_else(|| "its source has been deleted".to_string()),
            Err(error) => Err(error.to_string()),
        };
        let fetch: Fetch = Arc::new(fetch);
        let shelf = Arc::new(Shelf::new(folder.clone(), fetch.clone()).map_err(Refusal::of_file(&folder))?);
        let crew = Arc::new(Crew::new(Some(shelf.clone()), cores));
        let venue: Arc<dyn Venue> = match &options.nats {
            Some(address) => Arc::new(
                Cluster::connect(address, fetch).map_err(|error| Refusal::of_host(format!("{error:#}")))?,
            ),
            None => crew.clone(),
        };
        let [hashing, checking] = [1, 2].map(|each| Arc::new(Semaphore::new(each * cores.get())));
        let (boards, lobby, trials, limits, metrics) = Default::default();
        let natives = Natives::probe();
        Ok(Self {
            store,
            shelf,
            crew,
            venue,
            network_urls: options.network_urls.clone(),
            steward,
            boards,
            lobby,
            trials,
            limits,
            metrics,
            natives,
            floor_bytes,
            hashing,
            checking,
        })
    }

    /// A write that the ladders have taken in when it returns.
    pub fn change<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.store.write(work).inspect(|_| self.steward.catch_up())
    }

    pub fn gate(&self, db: &Connection) -> Result<Gate<'_>> {
        Ok(Gate { natives: &self.natives, allowed_hosts: SiteSettings::of(db)?.allowed_hosts })
    }

    pub fn is_short_of_space(&self) -> bool {
        self.store.free_bytes() < self.floor_bytes
    }
}
