//! Plays a league's fixtures as jobs, and hands over their results in order, in flat memory.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use botyard_league::{Court, Deliver, LeagueError};

use crate::{Fixture, Job, Outcome, Player, Recording, Rulebook, Venue};

const MOST_MATCHES_IN_A_JOB: u64 = 256;
/// How far play may run ahead of a slow job, whose results are needed first, for each job that is played at once.
const MOST_AHEAD: u64 = 2048;
/// A venue's width may grow while no result comes.
const LOOK_AGAIN: Duration = Duration::from_millis(500);

/// Results do not depend on the venue.
pub struct JobCourt<'a> {
    pub venue: &'a dyn Venue,
    pub rulebook: Arc<Rulebook>,
    /// One for each of the league's entrants.
    pub players: &'a [Player],
    /// How long a job should take, so that quick matches do not drown in messages.
    pub job_time: Duration,
    /// For a match whose replay the league would keep.
    pub recording: &'a dyn Fn(&botyard_league::Fixture) -> Recording,
    /// Is told of each job's matches as they are played.
    pub progress: &'a dyn Fn(&[Outcome]),
}

impl Court for JobCourt<'_> {
    fn run(
        &mut self,
        count: u64,
        fixture: &dyn Fn(u64) -> botyard_league::Fixture,
        deliver: Deliver,
    ) -> Result<(), LeagueError> {
        let (sender, arrivals) = mpsc::channel();
        let (mut unsent, mut in_flight, mut size, mut delivered) = (0..count, 0, 1, 0);
        let (mut arrived, mut ended) = (BTreeMap::new(), None);
        while in_flight > 0 || ended.is_none() && !unsent.is_empty() {
            let width = self.venue.width().max(1) as u64;
            while ended.is_none()
                && !unsent.is_empty()
                && in_flight < 2 * width
                && unsent.start - delivered < MOST_AHEAD * width
            {
                let share = take(&mut unsent, size, width);
                let (first, fixtures, sender) =
                    (share.start, Vec::from_iter(share.map(fixture)), sender.clone());
                self.venue.push(
                    self.job(&fixtures),
                    Box::new(move |outcomes| drop(sender.send((first, fixtures, outcomes)))),
                );
                in_flight += 1;
            }
            let Ok((first, fixtures, outcomes)) = arrivals.recv_timeout(LOOK_AGAIN) else { continue };
            in_flight -= 1;
            if let Ok(outcomes) = &outcomes {
                let each =
                    outcomes.iter().map(|outcome| outcome.time).sum::<Duration>() / outcomes.len() as u32;
                size = (self.job_time.div_duration_f64(each) as u64)
                    .clamp(1, MOST_MATCHES_IN_A_JOB.min(4 * size));
                (self.progress)(outcomes);
            }
            arrived.insert(first, (fixtures, outcomes));
            // After the end, jobs in flight are only waited for, so that no bot outlives the run.
            while ended.is_none()
                && let Some((fixtures, outcomes)) = arrived.remove(&delivered)
            {
                delivered += fixtures.len() as u64;
                let outcomes = outcomes.map_err(|failure| LeagueError::Refused(failure.cause));
                ended = match outcomes.and_then(|outcomes| hand_over(fixtures, outcomes, deliver)) {
                    Ok(ControlFlow::Continue(())) => None,
                    last => Some(last.map(drop)),
                };
            }
        }
        ended.unwrap_or(Ok(()))
    }
}

/// Toward the end shares shrink, so that no core waits for another's last job.
fn take(unsent: &mut Range<u64>, size: u64, width: u64) -> Range<u64> {
    let first = unsent.start;
    unsent.start += size.min((unsent.end - first).div_ceil(2 * width));
    first..unsent.start
}

fn hand_over(
    fixtures: Vec<botyard_league::Fixture>,
    outcomes: Vec<Outcome>,
    deliver: Deliver,
) -> Result<ControlFlow<()>, LeagueError> {
    for (fixture, Outcome { result, replay, .. }) in fixtures.into_iter().zip(outcomes) {
        if let Some(path) = fixture.replay_to.as_ref().filter(|_| !replay.is_empty()) {
            std::fs::write(path, replay).map_err(LeagueError::at(path))?;
        }
        if deliver(fixture, result)?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
    Ok(ControlFlow::Continue(()))
}

impl JobCourt<'_> {
    /// It names only the bots that play in it.
    fn job(&self, fixtures: &[botyard_league::Fixture]) -> Job {
        let (mut places, mut players) = (BTreeMap::new(), Vec::new());
        let mut place = |&entrant: &usize| {
            *places.entry(entrant).or_insert_with(|| {
                players.push(self.players[entrant].clone());
                players.len() - 1
            })
        };
        let fixtures = Vec::from_iter(fixtures.iter().map(|fixture| Fixture {
            players: fixture.entrants.iter().map(&mut place).collect(),
            seed: fixture.seed,
            map: fixture.map,
            params: fixture.params.clone(),
            recording: if fixture.replay_to.is_some() { (self.recording)(fixture) } else { Recording::None },
        }));
        Job { rulebook: self.rulebook.clone(), players, fixtures }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::num::NonZeroUsize;
    use std::sync::Mutex;

    use botyard_core::Seed;
    use botyard_league::Seeding;
    use botyard_runner::{Options, Settings};

    use super::*;
    use crate::{Bot, Crew, OnDone};

    /// Holds the first job back until no other has come for a while.
    struct Tardy(Crew, Mutex<Option<mpsc::Sender<()>>>);

    impl Venue for Tardy {
        fn push(&self, job: Job, on_done: OnDone) {
            let mut others = self.1.lock().unwrap();
            if let Some(others) = &*others {
                let _ = others.send(());
                return self.0.push(job, on_done);
            }
            let (sender, others_came) = mpsc::channel();
            *others = Some(sender);
            std::thread::spawn(move || {
                while others_came.recv_timeout(Duration::from_secs(1)).is_ok() {}
                on_done(job.play(None));
            });
        }

        fn width(&self) -> usize {
            2
        }

        fn waiting(&self) -> usize {
            0
        }
    }

    fn run(
        count: u64,
        odd_one_out: (u64, usize),
        deliver: &mut dyn FnMut(u64, Seed) -> ControlFlow<()>,
    ) -> Result<(), LeagueError> {
        let game = botyard_catalog::game("artillery").unwrap();
        let settings =
            Settings { assignments: vec!["rounds=1".into(), "max_turns=2".into()], ..Settings::default() };
        let rulebook =
            Arc::new(Rulebook::new(game, vec![game.arena(&settings).unwrap()], Options::default()));
        let players = ["idle", "random", "nobody"].map(|name| Player {
            name: name.into(),
            bot: Bot::House(name.into()),
            params: Default::default(),
        });
        let (venue, played) =
            (Tardy(Crew::new(None, NonZeroUsize::new(2).unwrap()), Mutex::default()), Cell::new(0));
        let (recording, progress) = (&|_: &_| Recording::None, &|outcomes: &[Outcome]| {
            played.set(played.get() + outcomes.len() as u64)
        });
        let mut court = JobCourt {
            venue: &venue,
            rulebook,
            players: &players,
            job_time: Duration::from_millis(5),
            recording,
            progress,
        };
        let seeding = Seeding { seed: Seed(1), maps: &[None] };
        let fixture = |index| {
            seeding.fixture(index, 0, &[0, if index == odd_one_out.0 { odd_one_out.1 } else { 1 }], 0)
        };
        court.run(count, &fixture, &mut |_, result| Ok(deliver(played.get(), result.seed)))
    }

    #[test]
    fn results_come_in_order_and_few_wait_behind_a_slow_job() {
        let mut delivered = 0;
        let deliver = &mut |played, seed| {
            assert!(
                seed == Seed(1).nth(delivered)
                    && played - delivered <= 2 * MOST_AHEAD + MOST_MATCHES_IN_A_JOB
            );
            delivered += 1;
            if delivered == 10_000 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        run(u64::MAX / 2, (0, 1), deliver).unwrap();
        assert_eq!(delivered, 10_000);
    }

    #[test]
    fn a_bot_that_cannot_be_run_ends_the_run() {
        let error = run(u64::MAX / 2, (77, 2), &mut |_, _| ControlFlow::Continue(())).unwrap_err();
        assert!(error.to_string().starts_with("could not run nobody"), "{error}");
    }
}
