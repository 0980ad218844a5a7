//! What an organiser takes home: grades, sources, the finals' records, and a site that needs no server.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Cursor, Write};
use std::path::Path;

use askama::Template;
use botyard_league::spreadsheet_text;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::Desk;
use super::grades::{Gradebook, sheet};
use crate::finals::show::{self, Show};
use crate::finals::{LEAGUE, alias, counting_entry};
use crate::http::Caller;
use crate::ladder::board::Standing;
use crate::store::Sql;
use crate::{Refusal, Result, matches};

const FILE_MODE: u32 = 0o644;
/// Of each meeting in the bracket. Each page carries the whole viewer.
const MATCHES_ON_THE_SITE: usize = 4;

/// Takes a file's path, content and mode.
type Sink<'a> = &'a mut dyn FnMut(&str, &[u8], u32) -> io::Result<()>;

#[derive(Template)]
#[template(path = "results.html")]
struct ResultsPage<'a> {
    title: &'a str,
    show: Option<&'a Show>,
    /// Each with one of its matches, if any has a replay.
    ladder: Vec<(&'a Standing, Option<i64>)>,
}

impl Desk {
    /// Returns whether the finals are in it.
    pub fn export(&self, contest: &str, to: &Path) -> Result<bool> {
        let book = self.store.read(|db| Gradebook::of(db, contest))?;
        if fs::read_dir(to).is_ok_and(|mut contents| contents.next().is_some()) {
            return Err(Refusal::conflict(format!("{} is not empty; name a new folder", to.display())));
        }
        botyard_system::files::create_private_folder(to).map_err(Refusal::of_file(to))?;
        self.write_export(&book, true, &mut |path, content, mode| {
            let path = to.join(path);
            fs::create_dir_all(path.parent().expect("it is inside the folder"))?;
            botyard_system::files::create_new(&path, mode)?.write_all(content)
        })?;
        Ok(book.finals.as_ref().is_some_and(|finals| finals.is_all_revealed()))
    }

    /// It leaves out the round robin's replays, which can take gigabytes.
    pub fn export_as_zip(&self, contest: &str) -> Result<Vec<u8>> {
        let (book, mut zip) =
            (self.store.read(|db| Gradebook::of(db, contest))?, ZipWriter::new(Cursor::new(Vec::new())));
        self.write_export(&book, false, &mut |path, content, mode| {
            zip.start_file(path, SimpleFileOptions::default().unix_permissions(mode))?;
            zip.write_all(content)
        })?;
        Ok(zip.finish().map_err(Refusal::of_host)?.into_inner())
    }

    fn write_export(&self, book: &Gradebook, with_league_replays: bool, sink: Sink) -> Result<()> {
        let mut put = |path: &str, content: &[u8], mode| {
            sink(path, content, mode).map_err(Refusal::of_file(path.as_ref()))
        };
        put("standings.csv", &book.csv(), FILE_MODE)?;
        self.write_sources(book, &mut put)?;
        self.write_site(book, &mut put)?;
        let Some(finals) = book.finals.as_ref().filter(|finals| finals.is_all_revealed()) else {
            return Ok(());
        };
        for (stored, stage) in
            [(LEAGUE.to_string(), LEAGUE), (finals.shown().unwrap_or_default().bracket, "bracket")]
        {
            let folder = finals.folder(&self.store).join(stored);
            let mut names = vec!["manifest.json".to_string(), "results.jsonl".into()];
            if with_league_replays || stage != LEAGUE {
                let replays = fs::read_dir(folder.join("replays")).map_err(Refusal::of_file(&folder))?;
                names.extend(
                    replays.flatten().map(|replay| format!("replays/{}", replay.file_name().display())),
                );
            }
            for name in names {
                put(
                    &format!("finals/{stage}/{name}"),
                    &fs::read(folder.join(&name)).map_err(Refusal::of_file(&folder))?,
                    FILE_MODE,
                )?;
            }
        }
        Ok(())
    }

    fn write_sources(
        &self,
        book: &Gradebook,
        put: &mut impl FnMut(&str, &[u8], u32) -> Result<()>,
    ) -> Result<()> {
        let mut rows = Vec::new();
        for team in BTreeSet::from_iter(book.grades.iter().filter_map(|grade| grade.person.team_id)) {
            let Some(version) =
                self.store.read(|db| counting_entry(db, &book.contest, book.finals.as_ref(), team))?
            else {
                continue;
            };
            for (path, content, mode) in
                self.store.read(|db| version.bundle(db))?.iter().flat_map(|bundle| bundle.files())
            {
                put(&format!("bots/{}/{path}", alias(&version)), content, mode)?;
            }
            rows.push(vec![
                alias(&version),
                spreadsheet_text(&version.name),
                version.number.to_string(),
                crate::utc(version.submitted),
            ]);
        }
        put(
            "bots.csv",
            &sheet(["folder", "team", "version", "submitted"].map(String::from).into(), rows.into_iter()),
            FILE_MODE,
        )
    }

    /// It has only what the server shows to anyone.
    fn write_site(
        &self,
        book: &Gradebook,
        put: &mut impl FnMut(&str, &[u8], u32) -> Result<()>,
    ) -> Result<()> {
        let sql = "SELECT match FROM sides WHERE season = ? AND version = ? AND rated AND match IN (SELECT match FROM replays)
                   ORDER BY match DESC LIMIT 1";
        let latest = |id: i64| self.store.read(|db| db.one::<i64>(sql, (book.contest.season, id)));
        let ladder: Vec<(&Standing, Option<i64>)> = book
            .standings
            .iter()
            .map(|standing| Ok((standing, latest(standing.id)?)))
            .collect::<Result<_>>()?;
        for id in BTreeSet::from_iter(ladder.iter().filter_map(|(_, id)| *id)) {
            put(
                &format!("site/match-{id}.html"),
                matches::viewer(&matches::replay(&self.store, id, Caller::Stranger)?).0.as_bytes(),
                FILE_MODE,
            )?;
        }
        let meetings = book.show.iter().flat_map(|show| show.rounds.iter().flatten());
        for &number in meetings.flat_map(|meeting| meeting.matches.iter().take(MATCHES_ON_THE_SITE)) {
            put(
                &format!("site/final-{number}.html"),
                matches::viewer(&show::replay(&self.store, &book.contest.id, number)?).0.as_bytes(),
                FILE_MODE,
            )?;
        }
        let page = ResultsPage {
            title: &book.contest.spec.title,
            show: book.show.as_ref().filter(|show| show.revealed > 0),
            ladder,
        };
        put("site/index.html", page.render().map_err(Refusal::of_host)?.as_bytes(), FILE_MODE)
    }
}
