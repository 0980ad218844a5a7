//! What an organiser can do. The admin pages and `botyard admin` both come here, and each deed is put on record.

pub(crate) mod web;

use std::path::Path;
use std::sync::Arc;

use rusqlite::Connection;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::clock::now;
use crate::contests::{self, Contest, Spec};
use crate::gate::parse_host;
use crate::store::{Sql, Store, from_json, to_json};
use crate::{Refusal, Result, people, secrets};

const MOST_ALLOWED_HOSTS: usize = 2000;
/// A running server cannot store results while one batch is deleted.
const REPLAYS_PRUNED_AT_ONCE: u32 = 2000;

/// Works on a data folder, whether or not a server is running on it.
pub struct Desk {
    store: Arc<Store>,
    /// How the admin came, for the record.
    way: &'static str,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct SiteSettings {
    pub join_code: String,
    /// To which the server may send a `url` bot's requests. Each is `HOST` for any port, or `HOST:PORT`.
    #[serde(deserialize_with = "from_json")]
    #[schemars(with = "Vec<String>")]
    pub allowed_hosts: Vec<String>,
}

impl SiteSettings {
    pub(crate) fn of(db: &Connection) -> Result<Self> {
        db.one("SELECT * FROM site", [])?
            .ok_or_else(|| Refusal::conflict("no server has started on this data yet"))
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Deed {
    pub id: i64,
    pub at: i64,
    /// `web` or `shell`.
    pub way: String,
    pub deed: String,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Pruned {
    pub replays: u64,
    /// The database keeps its size, and uses this room again.
    pub bytes: u64,
}

impl Desk {
    pub fn open(folder: &Path) -> Result<Self> {
        Ok(Self { store: Arc::new(Store::open(folder)?), way: "shell" })
    }

    fn act<T>(&self, deed: &str, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.store.write(|db| {
            db.run("INSERT INTO audit (at, way, deed) VALUES (?, ?, ?)", (now(), self.way, deed))?;
            db.revise()?;
            work(db)
        })
    }

    pub fn settings(&self) -> Result<SiteSettings> {
        self.store.read(SiteSettings::of)
    }

    /// Whoever had the old one, or had signed in with it, is admin no more.
    pub fn new_admin_token(&self) -> Result<String> {
        self.act("made a new admin link", |db| {
            db.run("DELETE FROM tokens WHERE person IS NULL", [])?;
            people::issue_token(db, None, false)
        })
    }

    pub fn new_join_code(&self) -> Result<SiteSettings> {
        self.act("made a new join code", |db| {
            db.run("UPDATE site SET join_code = ?", [secrets::new_code()])?;
            SiteSettings::of(db)
        })
    }

    pub fn allow_hosts(&self, hosts: &[String]) -> Result<SiteSettings> {
        let hosts = Vec::from_iter(hosts.iter().map(|host| host.trim()).filter(|host| !host.is_empty()));
        if hosts.len() > MOST_ALLOWED_HOSTS {
            return Err(Refusal::bad(format!("the list has at most {MOST_ALLOWED_HOSTS} hosts")));
        }
        hosts.iter().try_for_each(|host| parse_host(host).map(drop)).map_err(Refusal::bad)?;
        self.act(&format!("set the allowed hosts to [{}]", hosts.join(", ")), |db| {
            db.run("UPDATE site SET allowed_hosts = ?", [to_json(&hosts)])?;
            SiteSettings::of(db)
        })
    }

    pub fn contests(&self) -> Result<Vec<Contest>> {
        self.store.read(Contest::all)
    }

    pub fn contest(&self, id: &str) -> Result<Contest> {
        self.store.read(|db| Contest::get(db, id))
    }

    pub fn save_contest(&self, id: &str, spec: &Spec) -> Result<Contest> {
        let deed = match self.store.read(|db| Contest::find(db, id))? {
            None => format!("made the contest {id}"),
            Some(before) => {
                format!("changed the contest {id}: {}", spec.changes_from(&before.spec).join(", "))
            }
        };
        self.act(&deed, |db| contests::save(db, id, spec))
    }

    pub fn prune(&self, contest: &str, keep_days: u32) -> Result<Pruned> {
        self.act(&format!("pruned {contest}'s replays that were over {keep_days} days old"), |db| {
            Contest::get(db, contest)
        })?;
        let sql = "SELECT match, length(replay) FROM replays CROSS JOIN matches ON matches.id = match
                   CROSS JOIN seasons ON seasons.id = season
                   WHERE match > ? AND contest = ? AND ended <= ? ORDER BY match LIMIT ?";
        let (until, mut pruned, mut last) = (now() - i64::from(keep_days) * 86_400, Pruned::default(), 0);
        loop {
            let batch: Vec<(i64, u64)> =
                self.store.read(|db| db.all(sql, (last, contest, until, REPLAYS_PRUNED_AT_ONCE)))?;
            let Some(&(end, _)) = batch.last() else { return Ok(pruned) };
            self.store.write(|db| {
                batch
                    .iter()
                    .try_for_each(|(id, _)| db.run("DELETE FROM replays WHERE match = ?", [id]).map(drop))
            })?;
            pruned.replays += batch.len() as u64;
            pruned.bytes += batch.iter().map(|(_, bytes)| bytes).sum::<u64>();
            last = end;
        }
    }

    /// Gives its size in bytes.
    pub fn back_up(&self, to: &Path) -> Result<u64> {
        self.store.back_up(to)
    }

    /// The latest first.
    pub fn audit(&self, before: Option<i64>, most: u32) -> Result<Vec<Deed>> {
        let sql = "SELECT * FROM audit WHERE id < ? ORDER BY id DESC LIMIT ?";
        self.store.read(|db| db.all(sql, (before.unwrap_or(i64::MAX), most)))
    }
}
