//! A whole contest with made-up entrants, from roster to export, to find out what a real one will cost.

use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use botyard_jobs::Kind;
use serde::Serialize;

use crate::admin::Desk;
use crate::contests::{Milestone, Spec};
use crate::http::{Member, Upload};
use crate::name::Name;
use crate::store::{FINALS, Sql};
use crate::submissions::{self, OfFile};
use crate::{Options, Refusal, Result, Server, Site, clock, people, roster, secrets};

const CONTEST: &str = "rehearsal";
/// Of each 50 entrants, those at these places never join, never submit, or submit only what is broken.
const ABSENT: usize = 47;
const IDLE: usize = 23;
const BROKEN: [usize; 3] = [5, 17, 38];

pub struct Rehearsal {
    pub spec: Spec,
    pub entrants: usize,
    /// How many of them really play finals. The cost for all is worked out from those.
    pub finalists: usize,
    pub ladder_time: Duration,
}

#[derive(Default, Serialize)]
pub struct Rehearsed {
    pub entrants: usize,
    pub joined: usize,
    pub accepted: usize,
    pub rejected: usize,
    pub submissions_a_minute: f64,
    pub ladder_matches_a_minute: f64,
    pub ladder_bytes_a_match: u64,
    pub finals_matches_played: u64,
    pub finals_matches_a_minute: f64,
    /// This and what follows are for finals among all who were accepted.
    pub finals_matches: u64,
    pub finals_seconds: f64,
    pub finals_bytes: u64,
    pub export_bytes: u64,
}

impl Rehearsal {
    /// Works in `options.data`, which must be new, and exports to `export` there.
    pub fn run(mut self, options: Options, tell: &dyn Fn(&str)) -> Result<Rehearsed> {
        let (folder, server) = (options.data.clone(), Server::open(options)?);
        let site = server.rehearse();
        let desk = Desk::of(&site, "shell");
        let settle_matches = std::mem::replace(&mut self.spec.settle_matches, 2);
        (self.spec.opens, self.spec.deadline) = (None, None);
        if self.spec.milestones.is_empty() {
            self.spec.milestones.push(Milestone { opponent: "rookie".into(), wins: 2, seeds: 2 });
        }
        let save = |spec: &Spec| desk.save_contest(CONTEST, spec).map(|_| site.steward.catch_up());
        save(&self.spec)?;
        let mut report = Rehearsed { entrants: self.entrants, ..Rehearsed::default() };

        tell("importing a roster, and joining");
        let members = self.enrol(&site, &desk)?;
        tell("submitting");
        let (began, teams) = (Instant::now(), self.submit(&site, &members)?);
        (report.joined, report.accepted) = (members.len(), teams.len());
        report.rejected =
            site.store.read(|db| db.number("SELECT sum(rejections) FROM rulings", []))? as usize;
        report.submissions_a_minute = a_minute((report.accepted + report.rejected) as u64, began.elapsed());
        tell("trying the milestones");
        self.wait_for_quiet(&site, teams.len())?;

        tell("playing the ladder");
        let totals = || {
            site.store
                .read(|db| db.one::<(u64, u64)>("SELECT matches, replay_bytes FROM totals", []))
                .map(Option::unwrap_or_default)
        };
        let (before, began) = (totals()?, Instant::now());
        save(&Spec { settle_matches, ..self.spec.clone() })?;
        while began.elapsed() < self.ladder_time
            && site.boards.get(CONTEST).is_some_and(|board| board.unsettled > 0)
        {
            thread::sleep(Duration::from_millis(50));
        }
        let (matches, bytes) = totals()?;
        report.ladder_matches_a_minute = a_minute(matches - before.0, began.elapsed());
        report.ladder_bytes_a_match = crate::ladder::queue::ROW_BYTES as u64 + bytes / matches.max(1);
        save(&self.spec)?;
        self.wait_for_quiet(&site, teams.len())?;

        tell("playing finals");
        self.play_finals(&desk, &teams, &mut report, &folder)?;
        tell("exporting");
        desk.export(CONTEST, &folder.join("export"))?;
        report.export_bytes = size_of_folder(&folder.join("export"));
        site.steward.stop();
        Ok(report)
    }

    fn enrol(&self, site: &Site, desk: &Desk) -> Result<Vec<(usize, Member)>> {
        let rows =
            String::from_iter((0..self.entrants).map(|number| format!("Entrant {number};{number}\r\n")));
        desk.import_roster(format!("\u{feff}Name;ID\r\n{rows}").as_bytes(), true)?;
        let (listed, password) = (desk.people()?, secrets::hash_password(&secrets::new_token())?);
        site.store.write(|db| {
            let join = |(number, listed): (usize, crate::admin::Person)| {
                let (name, code) =
                    (Name::new(&listed.name.unwrap_or_default())?, listed.claim_code.unwrap_or_default());
                let team = roster::team_for(db, &code, &name)?;
                let person = people::add(db, &name, &password, team)?;
                roster::claim(db, &code, person).map(|()| (number, Member { person, team }))
            };
            listed.into_iter().enumerate().filter(|(number, _)| number % 50 != ABSENT).map(join).collect()
        })
    }

    /// The bots are the game's starters, in each language that the contest takes. Gives the teams that got one in.
    fn submit(&self, site: &Site, members: &[(usize, Member)]) -> Result<Vec<i64>> {
        let (game, gate) = (self.spec.game()?, site.store.read(|db| site.gate(db))?);
        let kinds = game
            .starters()
            .iter()
            .filter_map(|starter| Some((starter, Kind::of_source(game, starter.file_name)?)));
        let starters = Vec::from_iter(kinds.filter(|&(_, kind)| gate.admits_kind(&self.spec, kind).is_ok()));
        if starters.is_empty() {
            return Err(Refusal::bad(
                "a rehearsal needs a contest that takes Python, JavaScript or assembler",
            ));
        }
        let submit = |&(number, member): &(usize, Member)| {
            let (starter, kind) = starters[number % starters.len()];
            let comment = if kind == Kind::Python {
                "#"
            } else if kind == Kind::Js {
                "//"
            } else {
                ";"
            };
            let ending = if BROKEN.contains(&(number % 50)) { "(((" } else { "" };
            let upload = Upload {
                content: format!("{}\n{comment} {number}\n{ending}", starter.source).into(),
                received: clock::now(),
            };
            let verdict = submissions::upload(
                site,
                member,
                OfFile { contest: CONTEST.into(), file: starter.file_name.into() },
                upload,
            )?;
            Ok(verdict.0.id.map(|_| member.team))
        };
        let active = Vec::from_iter(members.iter().filter(|(number, _)| number % 50 != IDLE));
        let shares = active.chunks(active.len().div_ceil(site.checking.available_permits()).max(1));
        let teams = thread::scope(|scope| {
            let threads =
                Vec::from_iter(shares.map(|share| {
                    scope.spawn(|| share.iter().copied().map(submit).collect::<Result<Vec<_>>>())
                }));
            threads.into_iter().map(|thread| thread.join().expect("no panic")).collect::<Result<Vec<_>>>()
        })?;
        Ok(teams.into_iter().flatten().flatten().collect())
    }

    fn wait_for_quiet(&self, site: &Site, versions: usize) -> Result<()> {
        let goals = std::collections::BTreeSet::from_iter(
            self.spec.milestones.iter().map(|goal| (&goal.opponent, goal.seeds)),
        )
        .len();
        let left = "SELECT ? - (SELECT count(*) FROM attempts) + (SELECT count(*) FROM bouts)";
        while site.store.read(|db| db.number(left, [(versions * goals) as i64]))? > 0 {
            if site.is_short_of_space() || site.metrics.failed_jobs.get() > 0 {
                return Err(Refusal::conflict(
                    "matches cannot be played: the disk is nearly full, or the log says why",
                ));
            }
            thread::sleep(Duration::from_millis(100));
        }
        Ok(())
    }

    fn play_finals(&self, desk: &Desk, teams: &[i64], report: &mut Rehearsed, folder: &Path) -> Result<()> {
        let left_out = teams.get(self.finalists..).unwrap_or_default();
        let set_aside =
            |is_aside| left_out.iter().try_for_each(|&team| desk.disqualify(CONTEST, team, is_aside));
        set_aside(true)?;
        let (mut state, began) = (desk.start_finals(CONTEST)?, Instant::now());
        while state.stages.is_none() {
            thread::sleep(Duration::from_millis(50));
            state = desk.finals(CONTEST)?;
            state.failure.take().map_or(Ok(()), |failure| Err(Refusal::of_host(failure)))?;
        }
        let (took, played) = (began.elapsed(), state.matches);
        set_aside(false)?;
        (1..=state.stages.unwrap_or(0)).try_for_each(|stage| desk.reveal(CONTEST, stage).map(drop))?;

        let league =
            |entries: usize| (entries * (entries - 1) / 2) as u64 * u64::from(self.spec.finals_games);
        let (sampled, more) = (league(state.entries), league(teams.len()) - league(state.entries));
        let league_bytes = size_of_folder(&folder.join(FINALS).join("1").join(crate::finals::LEAGUE));
        (report.finals_matches_played, report.finals_matches) = (played, played + more);
        report.finals_matches_a_minute = a_minute(played, took);
        report.finals_seconds = took.as_secs_f64() * report.finals_matches as f64 / played as f64;
        report.finals_bytes = size_of_folder(&folder.join(FINALS)) + league_bytes * more / sampled;
        Ok(())
    }
}

fn a_minute(count: u64, time: Duration) -> f64 {
    (60.0 * count as f64 / time.as_secs_f64()).round()
}

fn size_of_folder(path: &Path) -> u64 {
    let within: u64 = std::fs::read_dir(path)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| size_of_folder(&entry.path()))
        .sum();
    within + path.metadata().map_or(0, |metadata| botyard_system::files::bytes_on_disk(&metadata))
}
