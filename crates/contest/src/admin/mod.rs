//! What an organiser can do. The admin pages and `botyard admin` both come here, and each deed is put on record.

mod export;
mod finals;
mod grades;
mod people;
pub(crate) mod web;
pub(crate) mod web_people;

use std::path::Path;
use std::sync::Arc;

use rusqlite::Connection;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::finals::FinalsState;
pub use self::grades::{Grade, Status};
pub use self::people::Person;
use crate::clock::now;
use crate::contests::{self, Contest, Spec};
pub use crate::finals::show::Show;
use crate::gate::parse_host;
pub use crate::roster::{Changes, Listed, MOST_ROSTER_BYTES};
use crate::store::{Sql, Store, from_json, to_json};
use crate::{Refusal, Result, Site, secrets};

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
    /// Null while only claim codes let people in.
    pub join_code: Option<String>,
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

enum About {
    Nobody,
    Person(i64),
    Team(i64),
}

impl Desk {
    pub fn open(folder: &Path) -> Result<Self> {
        Ok(Self { store: Arc::new(Store::open(folder)?), way: "shell" })
    }

    pub(crate) fn of(site: &Site, way: &'static str) -> Self {
        Self { store: site.store.clone(), way }
    }

    fn act<T>(&self, deed: &str, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.act_on(About::Nobody, deed, work)
    }

    /// `{}` in the deed stands for whom it is about.
    fn act_on<T>(&self, about: About, deed: &str, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let (person, team) = match about {
            About::Nobody => (None, None),
            About::Person(person) => (Some(person), None),
            About::Team(team) => (None, Some(team)),
        };
        self.store.write(|db| {
            let exists = "SELECT coalesce(?1, ?2) IS NULL OR ?1 IN (SELECT id FROM people) OR ?2 IN (SELECT id FROM teams)";
            if db.number(exists, (person, team))? == 0 {
                return Err(Refusal::missing("there is no such person or team"));
            }
            db.run("INSERT INTO audit (at, way, deed, person, team) VALUES (?, ?, ?, ?, ?)", (now(), self.way, deed, person, team))?;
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
            crate::people::issue_token(db, None, false)
        })
    }

    /// With `open` false there is none, and only claim codes let people in.
    pub fn replace_join_code(&self, open: bool) -> Result<SiteSettings> {
        self.act(if open { "made a new join code" } else { "turned the join code off" }, |db| {
            db.run("UPDATE site SET join_code = ?", [open.then(secrets::new_code)])?;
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
        let sql = "
            SELECT audit.id, at, way, iif(coalesce(person, audit.team) IS NULL, deed,
                   replace(deed, '{}', coalesce(people.name, teams.name, 'person ' || person))) AS deed
            FROM audit LEFT JOIN people ON people.id = person LEFT JOIN teams ON teams.id = audit.team
            WHERE audit.id < ? ORDER BY audit.id DESC LIMIT ?";
        self.store.read(|db| db.all(sql, (before.unwrap_or(i64::MAX), most)))
    }
}
