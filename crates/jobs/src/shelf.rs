//! Turns bundles into entrants, and keeps the latest of them ready.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::{fs, io};

use botyard_runner::{AnyGame, Entrant};
use lru::LruCache;
use tempfile::TempDir;

use crate::Bundle;

const KEPT: NonZeroUsize = NonZeroUsize::new(1024).unwrap();

/// Gives the zip of the bundle with this hash.
pub type Fetch = Arc<dyn Fn(&str) -> Result<Vec<u8>, String> + Send + Sync>;

pub struct Shelf {
    folder: PathBuf,
    fetch: Fetch,
    ready: Mutex<LruCache<(&'static str, String), Arc<Loaded>>>,
}

/// Its files stay for as long as it does.
pub struct Loaded {
    /// An error, such as one of syntax, is the bot's own.
    pub entrant: Result<Entrant, String>,
    _files: Option<TempDir>,
}

impl Loaded {
    /// A house bot or a URL, as a user writes it.
    pub fn named(game: &dyn AnyGame, written: &str) -> Self {
        let entrants = botyard_catalog::entrants(game, &[written]);
        Self {
            entrant: entrants.map(|mut entrants| entrants.remove(0)).map_err(|error| error.problem),
            _files: None,
        }
    }

    pub fn failed(why: String) -> Self {
        Self { entrant: Err(why), _files: None }
    }
}

impl From<Entrant> for Loaded {
    fn from(entrant: Entrant) -> Self {
        Self { entrant: Ok(entrant), _files: None }
    }
}

impl Shelf {
    /// Empties `folder`, in which it unpacks bots.
    pub fn new(folder: PathBuf, fetch: Fetch) -> io::Result<Self> {
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(&folder)?;
        Ok(Self { folder: fs::canonicalize(folder)?, fetch, ready: Mutex::new(LruCache::new(KEPT)) })
    }

    pub fn load(&self, game: &dyn AnyGame, bundle: &Bundle) -> io::Result<Loaded> {
        let files = tempfile::Builder::new().prefix("bot-").tempdir_in(&self.folder)?;
        bundle.unpack(files.path())?;
        let path = files.path().to_string_lossy();
        let entrant =
            match botyard_catalog::confined_entrants(game, &[bundle.path_in(files.path()).to_string_lossy()])
            {
                Ok(mut entrants) => Ok(entrants.remove(0)),
                Err(error) => Err(error.problem.replace(&format!("{path}/"), "")),
            };
        Ok(Loaded { entrant, _files: Some(files) })
    }

    /// Their files go once no match needs them.
    pub fn forget_all(&self) {
        self.ready.lock().expect("no panic").clear();
    }

    pub fn get(&self, game: &dyn AnyGame, hash: &str) -> Result<Arc<Loaded>, String> {
        let (key, ready) = ((game.info().id, hash.to_string()), || self.ready.lock().expect("no panic"));
        if let Some(loaded) = ready().get(&key) {
            return Ok(loaded.clone());
        }
        let bundle = Bundle::of_zip(game, &(self.fetch)(hash)?)?;
        if bundle.hash() != hash {
            return Err("its files are not those that were asked for".into());
        }
        let loaded =
            Arc::new(self.load(game, &bundle).map_err(|error| format!("cannot unpack it: {error}"))?);
        if loaded.entrant.is_ok() {
            ready().put(key, loaded.clone());
        }
        Ok(loaded)
    }
}
