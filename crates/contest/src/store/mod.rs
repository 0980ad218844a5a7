//! One SQLite file holds everything, so that an upload or a result is stored whole or not at all.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use botyard_system::files;
use rusqlite::{Connection, OpenFlags, OptionalExtension, Params, TransactionBehavior};
use rusqlite_migration::{M, MigrationDefinitionError, Migrations};
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Refusal, Result};

const FILE: &str = "botyard.db";
pub const FINALS: &str = "finals";
const MIGRATIONS: &[M] = &[M::up(include_str!("001.sql"))];
const IDLE_READERS: usize = 8;

pub struct Store {
    pub folder: PathBuf,
    writer: Mutex<Connection>,
    readers: Mutex<Vec<Connection>>,
}

impl Store {
    /// Only its owner can enter a new folder.
    pub fn open_or_create(folder: &Path) -> Result<Self> {
        files::create_private_folder(folder).map_err(Refusal::of_file(folder))?;
        create_privately(&folder.join(FILE))?;
        Self::open(folder)
    }

    pub fn open(folder: &Path) -> Result<Self> {
        let file = folder.join(FILE);
        if !file.is_file() {
            let problem = format!(
                "{} is not a server's data folder: it has no {FILE}; name the one that `serve` uses with --data",
                folder.display()
            );
            return Err(Refusal::missing(problem));
        }
        let open = || {
            let mut writer = connect(folder)?;
            // `FULL` keeps what was accepted through a power cut too.
            writer.execute_batch(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 67108864;
                 PRAGMA cache_size = -65536; PRAGMA secure_delete = ON",
            )?;
            Migrations::from_slice(MIGRATIONS).to_latest(&mut writer).map(|()| writer)
        };
        let writer = open().map_err(|error| {
            let cause = match error {
                rusqlite_migration::Error::MigrationDefinition(
                    MigrationDefinitionError::DatabaseTooFarAhead,
                ) => "it was written by a newer Botyard".into(),
                rusqlite_migration::Error::RusqliteError { err, .. } => err.to_string(),
                error => error.to_string(),
            };
            Refusal::of_host(format!("cannot open {}: {cause}", file.display()))
        })?;
        Ok(Self { folder: folder.into(), writer: writer.into(), readers: Mutex::default() })
    }

    /// Sees one moment's data, and waits for no writer.
    pub fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let idle = self.readers.lock().expect("no panic").pop();
        let mut reader = idle.map_or_else(|| connect(&self.folder), Ok)?;
        let outcome = work(&*reader.transaction()?);
        let mut idle = self.readers.lock().expect("no panic");
        if idle.len() < IDLE_READERS {
            idle.push(reader);
        }
        outcome
    }

    /// Is on the disk when it returns. After an error, nothing has changed.
    pub fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let mut writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        let transaction = writer.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let outcome = work(&transaction)?;
        transaction.commit()?;
        Ok(outcome)
    }

    pub fn free_bytes(&self) -> u64 {
        let on_disk = fs4::available_space(&self.folder).unwrap_or(0);
        // What pruning freed stays inside the file, and is used first.
        let in_file = "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size";
        on_disk + self.read(|db| db.number(in_file, [])).unwrap_or(0) as u64
    }

    /// Makes a data folder that is a copy of one moment of this one.
    pub fn back_up(&self, to: &Path) -> Result<u64> {
        if fs::read_dir(to).is_ok_and(|mut contents| contents.next().is_some()) {
            return Err(Refusal::conflict(format!("{} is not empty; name a new folder", to.display())));
        }
        files::create_private_folder(to).map_err(Refusal::of_file(to))?;
        let real = |path: &Path| fs::canonicalize(path).map_err(Refusal::of_file(path));
        if real(to)?.starts_with(real(&self.folder)?) {
            let _ = fs::remove_dir(to);
            return Err(Refusal::conflict("a backup cannot go inside the data folder"));
        }
        // Under another name until it is whole, so that a backup that was cut short cannot be served.
        let draft = tempfile::NamedTempFile::new_in(to).map_err(Refusal::of_file(to))?;
        connect(&self.folder)?.execute("VACUUM INTO ?", [draft.path().to_string_lossy()])?;
        let keep = || {
            // After the database, which may then say that finals are unfinished, and never that missing ones are finished.
            copy_folder(&self.folder.join(FINALS), &to.join(FINALS))?;
            files::sync_folder(to)?;
            let bytes = draft.persist(to.join(FILE))?.metadata()?.len();
            files::sync_folder(to).map(|()| bytes)
        };
        keep().map_err(Refusal::of_file(to))
    }

    /// Moves the log into the main file, which is then complete by itself.
    pub fn settle(&self) -> Result<()> {
        let writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(writer.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?)
    }
}

/// Files go before folders, so that each result that is copied has its replay copied too.
fn copy_folder(from: &Path, to: &Path) -> std::io::Result<()> {
    if !from.exists() {
        return Ok(());
    }
    fs::create_dir_all(to)?;
    let mut entries = fs::read_dir(from)?.collect::<Result<Vec<_>, _>>()?;
    entries.sort_by_cached_key(|entry| entry.path().is_dir());
    for (from, to) in entries.iter().map(|entry| (entry.path(), to.join(entry.file_name()))) {
        if from.is_dir() { copy_folder(&from, &to)? } else { fs::copy(from, to).map(drop)? }
    }
    Ok(())
}

/// SQLite gives its other files the mode of this one.
fn create_privately(file: &Path) -> Result<()> {
    match files::create_new(file, 0o600) {
        Err(error) if error.kind() != std::io::ErrorKind::AlreadyExists => Err(Refusal::of_file(file)(error)),
        _ => Ok(()),
    }
}

fn connect(folder: &Path) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(folder.join(FILE), flags)?;
    connection.busy_timeout(Duration::from_secs(60))?;
    connection.set_prepared_statement_cache_capacity(128);
    connection.execute_batch("PRAGMA foreign_keys = ON")?;
    Ok(connection)
}

/// Statements whose rows are read by their columns' names.
pub trait Sql {
    /// Gives the number of rows that changed.
    fn run(&self, sql: &str, params: impl Params) -> Result<usize>;
    fn all<T: DeserializeOwned>(&self, sql: &str, params: impl Params) -> Result<Vec<T>>;
    fn blob(&self, sql: &str, params: impl Params) -> Result<Option<Vec<u8>>>;

    fn one<T: DeserializeOwned>(&self, sql: &str, params: impl Params) -> Result<Option<T>> {
        Ok(self.all(sql, params)?.into_iter().next())
    }

    /// No row is 0.
    fn number(&self, sql: &str, params: impl Params) -> Result<i64> {
        Ok(self.one::<Option<i64>>(sql, params)?.flatten().unwrap_or(0))
    }

    /// Tells the scheduler, even one in another process, to read contests and entries again.
    fn revise(&self) -> Result<()> {
        self.run("UPDATE site SET revision = revision + 1", []).map(drop)
    }
}

impl Sql for Connection {
    fn run(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.prepare_cached(sql)?.execute(params)?)
    }

    fn all<T: DeserializeOwned>(&self, sql: &str, params: impl Params) -> Result<Vec<T>> {
        let mut statement = self.prepare_cached(sql)?;
        serde_rusqlite::from_rows(statement.query(params)?).collect::<Result<_, _>>().map_err(|error| {
            match error {
                serde_rusqlite::Error::Rusqlite(error) => error.into(),
                error => Refusal::of_host(error),
            }
        })
    }

    fn blob(&self, sql: &str, params: impl Params) -> Result<Option<Vec<u8>>> {
        Ok(self.prepare_cached(sql)?.query_row(params, |row| row.get(0)).optional()?)
    }
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it is plain data")
}

/// For `#[serde(deserialize_with)]`, on a column that holds JSON.
pub fn from_json<'de, D: Deserializer<'de>, T: DeserializeOwned>(column: D) -> Result<T, D::Error> {
    serde_json::from_str(&String::deserialize(column)?).map_err(D::Error::custom)
}
