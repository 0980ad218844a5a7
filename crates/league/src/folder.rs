//! A folder that keeps every result of a run, so that the run can be resumed. docs/tournaments.md describes it.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use botyard_runner::MatchResult;
use serde::{Deserialize, Serialize};

use crate::manifest::MANIFEST;
use crate::{Court, Deliver, Fixture, LeagueError, Manifest};

pub(crate) const RESULTS: &str = "results.jsonl";
const REPLAYS: &str = "replays";
/// A file of its own, since on Windows a locked file cannot be read.
const LOCK: &str = ".lock";
const DRAFT: &str = ".draft";

/// Which matches are saved as replays.
#[derive(Clone, Copy, Debug)]
pub enum Replays {
    None,
    /// One match in this many.
    Every(u64),
}

/// A line of the results file.
#[derive(Serialize, Deserialize)]
pub(crate) struct Entry {
    #[serde(rename = "match")]
    pub number: u64,
    pub map: usize,
    #[serde(flatten)]
    pub result: MatchResult,
}

pub struct Folder {
    pub path: PathBuf,
    results: File,
    unread: Option<BufReader<File>>,
    /// The length of the whole lines that have been read.
    sound_bytes: u64,
    delivered: u64,
    replays: Replays,
    _lock: File,
}

impl Folder {
    pub fn open(path: &Path, manifest: &Manifest, replays: Replays) -> Result<Self, LeagueError> {
        let refuse = |why: String| {
            Err(LeagueError::Refused(format!("{} {why}; choose another folder", path.display())))
        };
        let recorded = if path.exists() { Manifest::read(&path.join(MANIFEST))? } else { None };
        match &recorded {
            Some(recorded) => {
                if let Some(difference) = manifest.differs_from(recorded) {
                    return refuse(format!("holds another run: {difference}"));
                }
            }
            None if fs::read_dir(path)
                .is_ok_and(|mut files| files.any(|file| !file.is_ok_and(|file| is_scaffolding(&file)))) =>
            {
                return refuse("has other files in it".into());
            }
            None => {}
        }
        fs::create_dir_all(path).map_err(LeagueError::at(path))?;
        let lock = File::create(path.join(LOCK)).map_err(LeagueError::at(path))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => return refuse("is in use by another run".into()),
            locked => locked.map_err(LeagueError::at(path))?,
        }
        let file = path.join(RESULTS);
        let results =
            File::options().append(true).create(true).open(&file).map_err(LeagueError::at(&file))?;
        let unread = Some(BufReader::new(File::open(&file).map_err(LeagueError::at(&file))?));
        let folder =
            Self { path: path.into(), results, unread, sound_bytes: 0, delivered: 0, replays, _lock: lock };
        if recorded.is_none() {
            folder.write_json(MANIFEST, &manifest.versioned())?;
        }
        if matches!(replays, Replays::Every(_)) {
            fs::create_dir_all(path.join(REPLAYS)).map_err(LeagueError::at(path))?;
        }
        Ok(folder)
    }

    /// Gives the results that the folder has, and plays the rest on `court`.
    pub fn resume<'a>(&'a mut self, court: &'a mut dyn Court, progress: &'a dyn Fn(u64)) -> impl Court {
        Resumed { folder: self, court, progress }
    }

    pub fn write_json(&self, name: &str, value: &impl Serialize) -> Result<(), LeagueError> {
        self.write(name, |file| Ok(serde_json::to_writer_pretty(file, value)?))
    }

    /// The file appears whole or not at all.
    pub(crate) fn write(
        &self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), LeagueError> {
        let (path, draft) = (self.path.join(name), self.path.join(DRAFT));
        let write = || {
            let mut file = io::BufWriter::new(File::create(&draft)?);
            fill(&mut file)?;
            file.flush()?;
            fs::rename(&draft, &path)
        };
        write().map_err(LeagueError::at(&path))
    }

    pub(crate) fn entries(&self) -> io::Result<impl Iterator<Item = io::Result<Entry>>> {
        let lines = BufReader::new(File::open(self.path.join(RESULTS))?).lines();
        Ok(lines.map(|line| Ok(serde_json::from_str(&line?)?)))
    }

    pub fn replay_name(number: u64) -> String {
        format!("{REPLAYS}/{number}.replay")
    }

    /// `None` from the end of the file on. A last line that a kill cut short is removed.
    fn stored(&mut self, fixture: &Fixture) -> io::Result<Option<MatchResult>> {
        let Some(unread) = &mut self.unread else { return Ok(None) };
        let mut line = Vec::new();
        unread.read_until(b'\n', &mut line)?;
        if !line.ends_with(b"\n") {
            self.unread = None;
            // Windows cannot cut a file that is open for appending.
            File::options().write(true).open(self.path.join(RESULTS))?.set_len(self.sound_bytes)?;
            return Ok(None);
        }
        self.sound_bytes += line.len() as u64;
        let damaged = |why: &dyn std::fmt::Display| {
            io::Error::other(format!("line {} is damaged: {why}", self.delivered + 1))
        };
        let Entry { number, result, .. } = serde_json::from_slice(&line).map_err(|error| damaged(&error))?;
        if (number, result.seed, result.bots.len()) != (self.delivered, fixture.seed, fixture.entrants.len())
        {
            return Err(damaged(&"it is not the match that the schedule has there"));
        }
        self.delivered += 1;
        Ok(Some(result))
    }

    fn store(&mut self, map: usize, result: MatchResult) -> io::Result<MatchResult> {
        let entry = Entry { number: self.delivered, map, result };
        let mut line = serde_json::to_vec(&entry)?;
        line.push(b'\n');
        self.results.write_all(&line)?;
        self.delivered += 1;
        Ok(entry.result)
    }
}

/// What a run leaves if it is killed before its manifest is written.
fn is_scaffolding(file: &fs::DirEntry) -> bool {
    file.file_name() == DRAFT
        || file.file_name() == LOCK
        || (file.file_name() == RESULTS && file.metadata().is_ok_and(|data| data.len() == 0))
}

struct Resumed<'a> {
    folder: &'a mut Folder,
    court: &'a mut dyn Court,
    progress: &'a dyn Fn(u64),
}

impl Court for Resumed<'_> {
    fn run(
        &mut self,
        count: u64,
        fixture: &dyn Fn(u64) -> Fixture,
        deliver: Deliver,
    ) -> Result<(), LeagueError> {
        let (folder, mut done) = (&mut *self.folder, 0);
        let file = folder.path.join(RESULTS);
        while done < count {
            let fixture = fixture(done);
            let Some(result) = folder.stored(&fixture).map_err(LeagueError::at(&file))? else { break };
            done += 1;
            (self.progress)(1);
            if deliver(fixture, result)? == ControlFlow::Break(()) {
                return Ok(());
            }
        }
        let (path, first, replays) = (folder.path.clone(), folder.delivered, folder.replays);
        let rest = |index: u64| {
            let is_kept = matches!(replays, Replays::Every(stride) if (first + index).is_multiple_of(stride));
            Fixture {
                replay_to: is_kept.then(|| path.join(Folder::replay_name(first + index))),
                ..fixture(done + index)
            }
        };
        self.court.run(count - done, &rest, &mut |fixture, result| {
            let result = folder.store(fixture.map, result).map_err(LeagueError::at(&file))?;
            deliver(fixture, result)
        })
    }
}
