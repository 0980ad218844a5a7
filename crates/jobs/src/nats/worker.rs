//! Plays what coordinators have queued.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use async_nats::jetstream::{AckKind, Message};
use botyard_runner::AnyGame;
use botyard_system::StopSignals;
use futures_util::StreamExt;
use lru::LruCache;
use tokio::sync::{Semaphore, oneshot};
use tokio::time::sleep;

use super::message::{Order, Report, reports_subject};
use super::{ACK_WAIT, Address, JOBS, Nats, RETRY_TIME, hash_of, jobs_subject, runtime};
use crate::crew::{LINGERERS_FOR_EACH_POST, PATIENCE};
use crate::{Crew, Failure, Job, Outcomes, Rulebook, Shelf, Venue};

/// A job that has failed this often is set aside.
const FAILURES: i64 = 3;
/// So is one that has been delivered this often, since it may be what keeps killing its workers.
const DELIVERIES: i64 = 8;
const PULL_TIME: Duration = Duration::from_secs(2);
const RULEBOOKS_KEPT: NonZeroUsize = NonZeroUsize::new(32).unwrap();

struct Worker {
    nats: Nats,
    crew: Crew,
    free_posts: Semaphore,
    room_to_linger: Semaphore,
    rulebooks: Mutex<LruCache<String, Arc<Rulebook>>>,
}

/// Returns after Ctrl-C or SIGTERM. The jobs in hand then go to other workers, as they would after a crash.
pub fn work(
    address: &Address,
    games: &[&dyn AnyGame],
    posts: NonZeroUsize,
    on_ready: impl FnOnce(),
) -> Result<()> {
    let (runtime, folder) = (runtime()?, tempfile::Builder::new().prefix("botyard-worker-").tempdir()?);
    let nats = runtime.block_on(Nats::connect(address))?;
    let (source, handle) = (nats.clone(), runtime.handle().clone());
    let fetch = move |hash: &str| handle.block_on(source.get(hash)).map_err(|error| format!("{error:#}"));
    let crew = Crew::new(Some(Arc::new(Shelf::new(folder.path().join("bots"), Arc::new(fetch))?)), posts);
    let (free_posts, rulebooks) = (Semaphore::new(posts.get()), Mutex::new(LruCache::new(RULEBOOKS_KEPT)));
    let worker = Arc::new(Worker {
        room_to_linger: Semaphore::new(LINGERERS_FOR_EACH_POST * posts.get()),
        nats,
        crew,
        free_posts,
        rulebooks,
    });
    for info in games.iter().map(|game| game.info()) {
        runtime.spawn(worker.clone().pull(jobs_subject(info.id, info.rules)));
    }
    runtime.spawn(async move {
        loop {
            sleep(PATIENCE / 4).await;
            worker.crew.relieve_the_slow();
        }
    });
    let stopped = runtime.block_on(async {
        let signals = StopSignals::catch()?;
        on_ready();
        signals.arrival().await;
        Ok(())
    });
    runtime.shutdown_background();
    stopped
}

impl Worker {
    /// It holds one job more than it is playing, so that no core waits for the network.
    async fn pull(self: Arc<Self>, subject: String) {
        loop {
            let listen = async {
                let consumer = self.nats.consumer(JOBS, &subject, Duration::ZERO).await?;
                loop {
                    let mut batch = consumer.batch().max_messages(1).expires(PULL_TIME).messages().await?;
                    if let Some(message) =
                        batch.next().await.transpose().map_err(anyhow::Error::from_boxed)?
                    {
                        let (begun, has_begun) = oneshot::channel();
                        tokio::spawn(self.clone().see_through(message, begun));
                        let _ = has_begun.await;
                    }
                }
            };
            let Err(error): Result<std::convert::Infallible> = listen.await;
            tracing::warn!(subject, cause = format!("{error:#}"), "cannot pull jobs for now");
            sleep(RETRY_TIME).await;
            let _ = Nats::provide(&self.nats.jetstream).await;
        }
    }

    /// `begun` is dropped once the job has a core.
    async fn see_through(self: Arc<Self>, message: Message, begun: oneshot::Sender<()>) {
        let keep_hold = async {
            loop {
                sleep(ACK_WAIT / 4).await;
                let _ = message.ack_with(AckKind::Progress).await;
            }
        };
        let settled = tokio::select! {
            settled = self.settle(&message, begun) => settled,
            never = keep_hold => never,
        };
        let answer = settled.unwrap_or_else(|error| {
            tracing::warn!(cause = format!("{error:#}"), "a job goes back to the queue");
            AckKind::Nak(Some(RETRY_TIME))
        });
        let _ = message.ack_with(answer).await;
    }

    async fn settle(&self, message: &Message, begun: oneshot::Sender<()>) -> Result<AckKind> {
        let delivered = message.info().map_or(1, |info| info.delivered);
        let order: Order = match serde_json::from_slice(&message.payload) {
            Ok(order) => order,
            Err(error) => return self.set_aside(message, &format!("it is not a job: {error}")).await,
        };
        let (ticket, reports) = (order.ticket, reports_subject(&order.coordinator));
        let mut outcomes = match delivered {
            ..DELIVERIES => self.play(order, begun).await,
            _ => Err(Failure::of_host("no worker that took it finished it")),
        };
        if let Err(failure) = &mut outcomes {
            ensure!(delivered >= FAILURES, "{}", failure.cause);
            self.set_aside(message, &failure.cause).await?;
            failure.cause = format!("a job was set aside after {delivered} tries: {}", failure.cause);
        }
        self.nats.publish(reports, Report::write(&self.nats, ticket, outcomes).await?).await?;
        Ok(AckKind::Ack)
    }

    async fn play(
        &self,
        Order { rulebook, players, fixtures, .. }: Order,
        begun: oneshot::Sender<()>,
    ) -> Outcomes {
        let rulebook =
            self.rulebook(&rulebook).await.map_err(|error| Failure::of_host(format!("{error:#}")))?;
        let (post, (done, mut outcomes)) = (self.free_posts.acquire().await, oneshot::channel());
        self.crew
            .push(Job { rulebook, players, fixtures }, Box::new(move |outcomes| drop(done.send(outcomes))));
        drop(begun);
        let may_linger = async {
            sleep(PATIENCE + PATIENCE / 10).await;
            self.room_to_linger.acquire().await
        };
        let _room = tokio::select! {
            outcomes = &mut outcomes => return outcomes.map_err(Failure::of_host)?,
            room = may_linger => room,
        };
        drop(post);
        outcomes.await.map_err(Failure::of_host)?
    }

    async fn rulebook(&self, name: &str) -> Result<Arc<Rulebook>> {
        let kept = || self.rulebooks.lock().expect("nothing panics under this lock");
        if let Some(rulebook) = kept().get(name) {
            return Ok(rulebook.clone());
        }
        let content = self.nats.get(name).await?;
        ensure!(hash_of(&content) == name, "the object {name} is not what its name says");
        let rulebook: Arc<Rulebook> =
            serde_json::from_slice(&content).context("the job's rulebook cannot be read")?;
        kept().put(name.into(), rulebook.clone());
        Ok(rulebook)
    }

    async fn set_aside(&self, message: &Message, cause: &str) -> Result<AckKind> {
        tracing::error!(cause, "a job is set aside");
        let record = serde_json::json!({ "cause": cause, "job": botyard_core::text::shorten(&String::from_utf8_lossy(&message.payload), 256 << 10) });
        self.nats.publish(message.subject.replacen("jobs", "aside", 1), record.to_string().into()).await?;
        Ok(AckKind::Ack)
    }
}
