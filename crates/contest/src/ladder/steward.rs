//! The thread that keeps the crew busy and the results stored.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use botyard_jobs::{Kind, OnDone, Outcomes};
use rusqlite::Connection;

use super::flight::Flight;
use super::ledger::Bout;
use super::matchmaker::{Matchmaker, Payer, is_slow};
use super::season::{Entry, Rated, Season};
use crate::contests::Contest;
use crate::store::Sql;
use crate::versions::Version;
use crate::{Result, Site};

const TICK: Duration = Duration::from_secs(1);
const REST_AFTER_FAILURE: Duration = Duration::from_secs(20);
const MOST_JOBS_ASIDE: usize = 64;

enum Event {
    /// Its sender is dropped once the steward has caught up with the database.
    Look(Option<Sender<()>>),
    Done(u64, Outcomes),
    Fitted {
        season: i64,
        ratings: Vec<(i64, Rated)>,
        took: Duration,
    },
    Stop,
}

#[derive(Clone)]
pub struct Handle(Sender<Event>);

pub struct Inbox(Receiver<Event>);

impl Handle {
    pub fn new() -> (Self, Inbox) {
        let (sender, receiver) = mpsc::channel();
        (Self(sender), Inbox(receiver))
    }

    pub fn wake(&self) {
        self.send(Event::Look(None));
    }

    /// Returns once the leaderboards show what has been stored.
    pub fn catch_up(&self) {
        let (receipt, dropped) = mpsc::channel();
        self.send(Event::Look(Some(receipt)));
        let _ = dropped.recv();
    }

    pub fn stop(&self) {
        self.send(Event::Stop);
    }

    fn send(&self, event: Event) {
        // A steward that has stopped needs no news: its successor reads the database.
        let _ = self.0.send(event);
    }
}

pub struct Steward {
    site: Arc<Site>,
    erasures: i64,
    revision: Option<i64>,
    /// By their ids.
    seasons: BTreeMap<i64, Season>,
    matchmaker: Matchmaker,
    /// By their tickets, which are the ids of their first bouts.
    flights: BTreeMap<u64, Flight>,
    /// Played, and not yet stored.
    landed: Vec<(Flight, Outcomes)>,
    paused: bool,
    ticked: Instant,
}

impl Steward {
    /// The leaderboards are whole when it returns.
    pub fn new(site: Arc<Site>) -> Result<Self> {
        let (erasures, revision, seasons, matchmaker, flights, landed, paused) = Default::default();
        let mut steward = Self {
            site,
            erasures,
            revision,
            seasons,
            matchmaker,
            flights,
            landed,
            paused,
            ticked: Instant::now(),
        };
        steward.look_around();
        steward.catch_up()?;
        Ok(steward)
    }

    pub fn run(mut self, Inbox(inbox): Inbox) {
        let mut wait = Duration::ZERO;
        loop {
            let (mut receipts, mut stopping) = (Vec::new(), false);
            for event in inbox.recv_timeout(wait).into_iter().chain(inbox.try_iter()) {
                match event {
                    Event::Look(receipt) => receipts.extend(receipt),
                    Event::Done(ticket, outcomes) => {
                        self.landed.extend(self.flights.remove(&ticket).map(|flight| (flight, outcomes)))
                    }
                    Event::Fitted { season, ratings, took } => self.take_ratings(season, ratings, took),
                    Event::Stop => {
                        stopping = true;
                        break;
                    }
                }
            }
            if self.ticked.elapsed() >= TICK {
                self.look_around();
            }
            let caught_up = self.catch_up();
            drop(receipts);
            // Results that cannot be stored now are kept, and tried again.
            if let Err(error) = caught_up.and_then(|()| self.store_and_book(!stopping && !self.paused)) {
                tracing::error!(%error, "cannot store results");
            }
            if stopping {
                return;
            }
            wait = self.start_fits().min(TICK);
        }
    }

    fn look_around(&mut self) {
        let (site, was_paused) = (&self.site, self.paused);
        (self.ticked, self.paused) = (Instant::now(), site.is_short_of_space());
        match (was_paused, self.paused) {
            (false, true) => tracing::warn!("the disk is nearly full, so no more matches are scheduled"),
            (true, false) => tracing::info!("the disk has room again"),
            _ => {}
        }
        site.metrics.paused.set(self.paused.into());
        site.metrics.free_bytes.set(site.store.free_bytes() as i64);
        site.lobby.tend();
        site.limits.forget_the_quiet();
        site.crew.relieve_the_slow();
    }

    /// Reads contests, entries and bookings again, if anything has changed them.
    fn catch_up(&mut self) -> Result<()> {
        let site = self.site.clone();
        site.store.read(|db| {
            let revision = Some(db.number("SELECT revision FROM site", [])?);
            if revision == self.revision {
                return Ok(());
            }
            let (gate, contests) = (site.gate(db)?, Contest::all(db)?);
            self.seasons.retain(|id, _| contests.iter().any(|contest| contest.season == *id));
            for contest in contests {
                let is_playable = |version: &Version| {
                    contest.game().is_ok() && gate.admits_version(&contest.spec, version).is_ok()
                };
                let entries = Version::entries(db, &contest.id, i64::MAX)?.into_iter();
                let entries = entries
                    .map(|version| (is_playable(&version), version))
                    .map(|(playable, version)| (version, playable))
                    .collect();
                let struck = Season::struck(db, &contest.id)?;
                let kept = self.seasons.remove(&contest.season).filter(|season| season.struck == struck);
                let (is_fresh, mut season) =
                    (kept.is_none(), kept.map_or_else(|| Season::load(db, contest.clone()), Ok)?);
                let settles_otherwise =
                    std::mem::replace(&mut season.contest, contest).spec != season.contest.spec;
                if season.enlist(entries) || settles_otherwise {
                    if is_fresh {
                        season.fit_now();
                    }
                    publish(&site, &season);
                }
                self.seasons.insert(season.contest.season, season);
            }
            site.boards.forget_the_past();
            let erasures = db.number("SELECT erasures FROM site", [])?;
            if std::mem::replace(&mut self.erasures, erasures) != erasures {
                site.shelf.forget_all();
            }
            self.adopt_bookings(db)?;
            self.revision = revision;
            Ok(())
        })
    }

    /// Challenges, and whatever was in play when the server last stopped.
    fn adopt_bookings(&mut self, db: &Connection) -> Result<()> {
        for bout in db.all::<Bout>("SELECT * FROM bouts WHERE failure IS NULL ORDER BY id", [])? {
            let mut flights = self.flights.values().chain(self.landed.iter().map(|(flight, _)| flight));
            if !flights.any(|flight| flight.bouts.iter().any(|known| known.id == bout.id)) {
                self.launch(db, vec![bout], None)?;
            }
        }
        Ok(())
    }

    fn launch(&mut self, db: &Connection, bouts: Vec<Bout>, subject: Option<i64>) -> Result<()> {
        let Some(season) = self.seasons.get(&bouts[0].season) else { return Ok(()) };
        let flight = Flight::new(db, bouts, subject)?;
        let (handle, ticket) = (self.site.steward.clone(), flight.ticket());
        let on_done: OnDone = Box::new(move |outcomes| handle.send(Event::Done(ticket, outcomes)));
        match flight.job(&self.site, &self.site.gate(db)?, &season.contest) {
            Ok(job) if flight.is_aside() => self.site.crew.play_aside(job, on_done),
            Ok(job) => self.site.venue.push(job, on_done),
            Err(failure) => on_done(Err(failure)),
        }
        self.flights.insert(flight.ticket(), flight);
        Ok(())
    }

    /// One transaction does both, since each costs a wait for the disk.
    fn store_and_book(&mut self, may_book: bool) -> Result<()> {
        let mut plans = if may_book { self.plan() } else { Vec::new() };
        if plans.is_empty()
            && self.landed.is_empty()
            && self.seasons.values().all(|season| season.notes.is_empty())
        {
            return Ok(());
        }
        let site = self.site.clone();
        let stored = site.store.write(|db| {
            let mut scores = Vec::new();
            for (flight, outcomes) in &self.landed {
                scores.extend(flight.store(db, outcomes)?);
            }
            self.seasons.values().flat_map(|season| &season.notes).try_for_each(|note| note.store(db))?;
            plans.iter_mut().flat_map(|(_, bouts)| bouts).try_for_each(|bout| bout.book(db))?;
            Ok(scores)
        });
        let scores =
            stored.inspect_err(|_| plans.iter().for_each(|(subject, bouts)| self.unbook(*subject, bouts)))?;
        for (season, score) in scores {
            self.seasons.entry(season).and_modify(|season| season.add(&score));
        }
        self.seasons.values_mut().for_each(|season| season.notes.clear());
        let landed = std::mem::take(&mut self.landed);
        landed.iter().for_each(|(flight, outcomes)| self.learn_from(flight, outcomes));
        site.store.read(|db| {
            plans.into_iter().try_for_each(|(subject, bouts)| self.launch(db, bouts, Some(subject)))
        })?;
        let booked = self.flights.values().flat_map(|flight| &flight.bouts).map(|bout| i64::from(bout.legs));
        site.metrics.booked.set(booked.sum());
        // What was stored may have freed a version to play again.
        if !landed.is_empty() {
            site.steward.wake();
        }
        Ok(())
    }

    /// Gives the bouts of each new job, and the version for whose sake they are.
    fn plan(&mut self) -> Vec<(i64, Vec<Bout>)> {
        let aside = self.flights.values().filter(|flight| flight.is_aside()).count();
        let (mut in_hand, width) = (self.flights.len() - aside, self.site.venue.width());
        // Finals may keep the venue's queue full, and the ladder then still has its share.
        let waiting = self.site.venue.waiting().min(in_hand);
        let (mut room, mut room_aside) =
            ((2 * width).saturating_sub(waiting), MOST_JOBS_ASIDE.saturating_sub(aside));
        let (mut plans, dawdlers) =
            (Vec::new(), Vec::from_iter(self.flights.values().filter_map(Flight::dawdler)));
        loop {
            let may_play = |season: &Season, entry: &Entry| match (entry.version.kind, entry.version.team) {
                (Some(Kind::Remote), Some(team)) if room_aside > 0 && entry.jobs == 0 => {
                    let key = (team, season.contest.id.clone(), entry.version.source.clone());
                    self.site.lobby.seats(&key) >= season.contest.rulebook.team_size
                }
                _ if entry.version.is_elsewhere() => {
                    entry.version.kind == Some(Kind::Url) && room_aside > 0 && entry.jobs == 0
                }
                // However many slow versions a team submits, they hold few of the venue's threads.
                (_, Some(team))
                    if dawdlers.iter().filter(|&&dawdler| dawdler == team).count() >= 2
                        && in_hand >= width =>
                {
                    false
                }
                // A slow bot gets a second core only if that would otherwise be idle.
                _ => room > 0 && (entry.jobs == 0 || !is_slow(entry) || in_hand < width),
            };
            let Some((season, subject)) = self.matchmaker.neediest(self.seasons.values(), may_play) else {
                return plans;
            };
            let (bouts, season, subject) =
                (self.matchmaker.bouts(season, subject), season.contest.season, subject.version.id);
            let entry = self.entry(season, subject).expect("it was just found");
            if bouts.is_empty() {
                entry.rests_until = Some(Instant::now() + TICK);
                continue;
            }
            entry.jobs += 1;
            entry.booked += bouts.iter().map(|bout| u64::from(bout.legs)).sum::<u64>();
            if entry.version.is_elsewhere() {
                room_aside -= 1;
            } else {
                (room, in_hand) = (room - 1, in_hand + 1);
            }
            plans.push((subject, bouts));
        }
    }

    fn entry(&mut self, season: i64, version: i64) -> Option<&mut Entry> {
        self.seasons.get_mut(&season)?.entries.get_mut(&version)
    }

    fn unbook(&mut self, subject: i64, bouts: &[Bout]) {
        // It may have left the ladder and come back meanwhile, with nothing booked.
        if let Some(entry) = self.entry(bouts[0].season, subject) {
            entry.jobs = entry.jobs.saturating_sub(1);
            entry.booked = entry.booked.saturating_sub(bouts.iter().map(|bout| u64::from(bout.legs)).sum());
        }
    }

    fn learn_from(&mut self, flight: &Flight, outcomes: &Outcomes) {
        let Bout { season, challenger, .. } = flight.bouts[0];
        if let Some(subject) = flight.subject {
            self.unbook(subject, &flight.bouts);
        }
        let outcomes = match outcomes {
            Ok(outcomes) => outcomes,
            Err(failure) => {
                let culprit = flight.culprit(failure);
                tracing::error!(
                    version = culprit,
                    cause = failure.cause,
                    "a job could not be played, and has no results"
                );
                self.site.metrics.failed_jobs.inc();
                if let Some(entry) = culprit.and_then(|culprit| self.entry(season, culprit)) {
                    entry.rests_until = Some(Instant::now() + REST_AFTER_FAILURE);
                }
                return;
            }
        };
        let Some(ladder) = self.seasons.get(&season) else { return };
        self.site
            .metrics
            .matches
            .get_or_create(&[("contest", ladder.contest.id.clone())])
            .inc_by(outcomes.len() as u64);
        let time: Duration = outcomes.iter().map(|outcome| outcome.time).sum();
        let subject = flight.subject.and_then(|subject| ladder.entries.get(&subject));
        if let Some(payer) = challenger.map(Payer::Team).or(subject.map(|subject| Payer::of(ladder, subject)))
        {
            self.matchmaker.charge(payer, time);
        }
        if let Some(entry) = flight.subject.and_then(|subject| self.entry(season, subject)) {
            let cost = time / flight.bouts.len() as u32;
            entry.cost = Some(entry.cost.map_or(cost, |before| (before + cost) / 2));
        }
    }

    /// Gives the time until another may be due.
    fn start_fits(&mut self) -> Duration {
        for season in
            self.seasons.values_mut().filter(|season| season.time_to_next_fit() == Some(Duration::ZERO))
        {
            let (fit, season, handle, began) =
                (season.begin_fit(), season.contest.season, self.site.steward.clone(), Instant::now());
            thread::spawn(move || {
                handle.send(Event::Fitted { season, ratings: fit.run(), took: began.elapsed() })
            });
        }
        self.seasons.values().filter_map(Season::time_to_next_fit).min().unwrap_or(Duration::MAX)
    }

    fn take_ratings(&mut self, season: i64, ratings: Vec<(i64, Rated)>, took: Duration) {
        if let Some(season) = self.seasons.get_mut(&season) {
            season.end_fit(ratings, took);
            publish(&self.site, season);
        }
    }
}

fn publish(site: &Site, season: &Season) {
    let unsettled = site.boards.publish(season).unsettled;
    site.metrics.unsettled.get_or_create(&[("contest", season.contest.id.clone())]).set(unsettled as i64);
}
