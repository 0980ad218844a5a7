//! Queues jobs, and takes the first report of each.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use async_nats::jetstream::Message;
use futures_util::StreamExt;
use tokio::runtime::Runtime;
use tokio::time::sleep;

use super::message::{Order, Report, reports_subject};
use super::{Address, JOBS, KEPT_FOR, Nats, REPORTS, RETRY_TIME, hash_of, jobs_subject, runtime};
use crate::{Bot, Failure, Fetch, Job, OnDone, Rulebook, Venue};

const SURVEY_TIME: Duration = Duration::from_millis(500);
/// If the queues are empty for this long while we wait for jobs, NATS has lost them.
const LOST_AFTER: Duration = Duration::from_secs(20);
const LONELY_AFTER: Duration = Duration::from_secs(5);

/// The workers on one NATS account.
pub struct Cluster {
    shared: Arc<Shared>,
    runtime: Option<Runtime>,
}

struct Shared {
    nats: Nats,
    id: String,
    fetch: Fetch,
    tickets: AtomicU64,
    width: AtomicUsize,
    open: Mutex<BTreeMap<u64, (Arc<Job>, OnDone)>>,
    /// When each object was last stored. Its lock also keeps two jobs from storing one object at once.
    stored: tokio::sync::Mutex<BTreeMap<String, Instant>>,
    rulebooks: Mutex<Vec<(Weak<Rulebook>, String)>>,
}

impl Cluster {
    /// `fetch` gives the bundles that jobs name.
    pub fn connect(address: &Address, fetch: Fetch) -> Result<Self> {
        let runtime = runtime()?;
        let (nats, id) =
            (runtime.block_on(Nats::connect(address))?, format!("{:032x}", botyard_runner::random_bits()));
        let (tickets, width, open, stored, rulebooks) = Default::default();
        let shared = Arc::new(Shared { nats, id, fetch, tickets, width, open, stored, rulebooks });
        runtime.spawn(shared.clone().take_reports());
        runtime.spawn(shared.clone().survey());
        Ok(Self { shared, runtime: Some(runtime) })
    }
}

impl Venue for Cluster {
    fn push(&self, job: Job, on_done: OnDone) {
        let (ticket, job) = (self.shared.tickets.fetch_add(1, Ordering::Relaxed), Arc::new(job));
        self.shared.open().insert(ticket, (job.clone(), on_done));
        self.runtime
            .as_ref()
            .expect("it is there until the end")
            .spawn(self.shared.clone().queue(ticket, job));
    }

    fn width(&self) -> usize {
        self.shared.width.load(Ordering::Relaxed).max(1)
    }

    fn waiting(&self) -> usize {
        self.shared.open().len().saturating_sub(self.width())
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

enum Trouble {
    /// Trying again would not help.
    OfJob(Failure),
    OfNats(anyhow::Error),
}

impl Shared {
    fn open(&self) -> MutexGuard<'_, BTreeMap<u64, (Arc<Job>, OnDone)>> {
        self.open.lock().expect("nothing panics under this lock")
    }

    fn close(&self, ticket: u64, outcomes: crate::Outcomes) {
        let Some((job, on_done)) = self.open().remove(&ticket) else { return };
        let answers = |outcomes: &[crate::Outcome]| {
            let given = outcomes.iter().map(|outcome| (outcome.result.seed, outcome.result.bots.len()));
            given.eq(job.fixtures.iter().map(|fixture| (fixture.seed, fixture.players.len())))
        };
        on_done(match outcomes {
            Ok(outcomes) if !answers(&outcomes) => {
                Err(Failure::of_host("a worker reported other matches than it was given"))
            }
            Err(failure) => Err(Failure {
                player: failure.player.filter(|&player| player < job.players.len()),
                ..failure
            }),
            played => played,
        });
    }

    /// A job that is queued twice is played twice, and counts once.
    async fn queue(self: Arc<Self>, ticket: u64, job: Arc<Job>) {
        loop {
            match self.try_to_queue(ticket, &job).await {
                Ok(()) => return,
                Err(Trouble::OfJob(failure)) => return self.close(ticket, Err(failure)),
                Err(Trouble::OfNats(error)) => {
                    tracing::warn!(cause = format!("{error:#}"), "cannot queue a job yet")
                }
            }
            sleep(RETRY_TIME).await;
        }
    }

    async fn try_to_queue(&self, ticket: u64, job: &Job) -> Result<(), Trouble> {
        let rulebook = self.name_of(&job.rulebook);
        self.store(&rulebook, || serde_json::to_vec(&job.rulebook).map_err(Failure::of_host)).await?;
        for (index, player) in job.players.iter().enumerate() {
            if let Bot::Bundle(hash) = &player.bot {
                self.store(hash, || {
                    (self.fetch)(hash).map_err(|cause| Failure { player: Some(index), cause })
                })
                .await?;
            }
        }
        let (coordinator, players, fixtures) = (self.id.clone(), job.players.clone(), job.fixtures.clone());
        let order = serde_json::to_vec(&Order { coordinator, ticket, rulebook, players, fixtures });
        let order = order.map_err(|_| {
            Trouble::OfJob(Failure::of_host("a bot that is only on this machine cannot be queued"))
        })?;
        self.nats
            .publish(jobs_subject(&job.rulebook.game, job.rulebook.rules), order)
            .await
            .map_err(Trouble::OfNats)
    }

    fn name_of(&self, rulebook: &Arc<Rulebook>) -> String {
        let mut known = self.rulebooks.lock().expect("nothing panics under this lock");
        known.retain(|(rulebook, _)| rulebook.strong_count() > 0);
        match known.iter().find(|(known, _)| known.as_ptr() == Arc::as_ptr(rulebook)) {
            Some((_, name)) => name.clone(),
            None => known
                .push_mut((
                    Arc::downgrade(rulebook),
                    hash_of(&serde_json::to_vec(rulebook).unwrap_or_default()),
                ))
                .1
                .clone(),
        }
    }

    /// Objects expire, so one that is in use is stored again in good time.
    async fn store(
        &self,
        name: &str,
        content: impl FnOnce() -> Result<Vec<u8>, Failure>,
    ) -> Result<(), Trouble> {
        let mut stored = self.stored.lock().await;
        if stored.get(name).is_none_or(|at| at.elapsed() > KEPT_FOR / 3) {
            self.nats.put(name, &content().map_err(Trouble::OfJob)?).await.map_err(Trouble::OfNats)?;
            stored.insert(name.into(), Instant::now());
        }
        Ok(())
    }

    async fn take_reports(self: Arc<Self>) {
        loop {
            let listen = async {
                let consumer = self.nats.consumer(REPORTS, &reports_subject(&self.id), KEPT_FOR).await?;
                let mut reports = consumer.stream().heartbeat(2 * RETRY_TIME).messages().await?;
                loop {
                    tokio::spawn(
                        self.clone()
                            .take_report(reports.next().await.ok_or_else(|| anyhow!("the stream ended"))??),
                    );
                }
            };
            let Err(error): Result<std::convert::Infallible> = listen.await;
            tracing::warn!(cause = format!("{error:#}"), "cannot hear from workers for now");
            sleep(RETRY_TIME).await;
        }
    }

    /// One that cannot be fetched now is not acknowledged, and so comes again.
    async fn take_report(self: Arc<Self>, message: Message) {
        let Ok(report) = serde_json::from_slice::<Report>(&message.payload) else {
            return drop(message.ack().await);
        };
        let (ticket, object) = (report.ticket, report.object());
        if self.open().contains_key(&ticket) {
            match report.outcomes(&self.nats).await {
                Ok(outcomes) => self.close(ticket, outcomes),
                Err(error) if message.info().is_ok_and(|info| info.delivered > 5) => {
                    self.close(ticket, Err(Failure::of_host(format!("{error:#}"))))
                }
                Err(error) => {
                    return tracing::warn!(cause = format!("{error:#}"), "cannot read a report yet");
                }
            }
        }
        let _ = message.ack().await;
        if let Some(object) = object {
            // It would expire in any case.
            let _ = self.nats.objects.delete(object).await;
        }
    }

    /// Learns from the consumers how many jobs the workers can take.
    async fn survey(self: Arc<Self>) {
        let (mut queues_held_jobs, mut worker_seen) = (Instant::now(), Some(Instant::now()));
        loop {
            sleep(SURVEY_TIME).await;
            let mut subjects = Vec::from_iter(
                self.open().values().map(|(job, _)| jobs_subject(&job.rulebook.game, job.rulebook.rules)),
            );
            subjects.sort();
            subjects.dedup();
            let (mut takers, mut queued) = (0, 0);
            for subject in &subjects {
                match self
                    .nats
                    .consumer(JOBS, subject, Duration::ZERO)
                    .await
                    .map(|consumer| consumer.cached_info().clone())
                {
                    Ok(info) => {
                        (takers, queued) = (
                            takers + info.num_waiting + info.num_ack_pending,
                            queued + info.num_pending + info.num_ack_pending as u64,
                        )
                    }
                    Err(_) => queued += u64::from(Nats::provide(&self.nats.jetstream).await.is_err()),
                }
            }
            if subjects.is_empty() || takers > 0 {
                worker_seen = Some(Instant::now());
            } else if worker_seen.take_if(|seen| seen.elapsed() > LONELY_AFTER).is_some() {
                tracing::warn!(
                    subjects = subjects.join(" "),
                    "jobs are waiting, and no `botyard worker` of this version takes them"
                );
            }
            if !subjects.is_empty() {
                self.width.store(takers, Ordering::Relaxed);
            }
            if subjects.is_empty() || queued > 0 {
                queues_held_jobs = Instant::now();
            } else if queues_held_jobs.elapsed() > LOST_AFTER {
                queues_held_jobs = Instant::now();
                self.stored.lock().await.clear();
                self.open().iter().for_each(|(&ticket, (job, _))| {
                    drop(tokio::spawn(self.clone().queue(ticket, job.clone())))
                });
            }
        }
    }
}
