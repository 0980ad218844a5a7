//! Jobs on many machines. JetStream has the queue, the redelivery and the files, and we add no protocol to it.
//!
//! | name | holds |
//! |---|---|
//! | stream `BOTYARD_JOBS` | a work queue, with a subject and a consumer for each game and rules version |
//! | stream `BOTYARD_REPORTS` | a work queue of results, with a subject and a consumer for each coordinator |
//! | stream `BOTYARD_ASIDE` | the jobs that kept failing |
//! | bucket `BOTYARD` | bots, rulebooks and replays, by the hash of their content |

mod coordinator;
mod message;
mod worker;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use async_nats::jetstream::consumer::{AckPolicy, PullConsumer, pull};
use async_nats::jetstream::object_store::{self, ObjectStore};
use async_nats::jetstream::stream::{self, RetentionPolicy};
use async_nats::{ConnectOptions, ServerAddr, jetstream};
use tokio::io::AsyncReadExt;
use tokio::runtime::Runtime;

pub use self::coordinator::Cluster;
pub use self::worker::work;

/// How long a job should take. Each costs about a millisecond of messages.
pub const JOB_TIME: Duration = Duration::from_millis(400);

const JOBS: &str = "BOTYARD_JOBS";
const REPORTS: &str = "BOTYARD_REPORTS";
const ASIDE: &str = "BOTYARD_ASIDE";
const BUCKET: &str = "BOTYARD";
/// A job goes to another worker once its own has said nothing for this long.
const ACK_WAIT: Duration = Duration::from_secs(12);
const KEPT_FOR: Duration = Duration::from_secs(3 * 86_400);
const RETRY_TIME: Duration = Duration::from_secs(1);
const MOST_OBJECT_BYTES: u64 = 1 << 30;

#[derive(Clone, Default)]
pub struct Address {
    /// One server or several, with commas between. It may hold `USER:PASSWORD@` or `TOKEN@`.
    pub url: String,
    pub credentials: Option<PathBuf>,
    pub authority: Option<PathBuf>,
    /// A certificate and its key.
    pub identity: Option<(PathBuf, PathBuf)>,
}

#[derive(Clone)]
struct Nats {
    jetstream: jetstream::Context,
    objects: ObjectStore,
}

fn runtime() -> Result<Runtime> {
    Ok(tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?)
}

impl Nats {
    /// A server that is away at first is an error. One that goes away later is waited for.
    async fn connect(address: &Address) -> Result<Self> {
        let servers =
            address.url.split(',').map(|url| url.trim().parse()).collect::<Result<Vec<ServerAddr>, _>>();
        let servers = servers.ok().context("--nats is not a URL such as nats://HOST:4222")?;
        let unescaped =
            |text: &str| percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned();
        let mut options = match (servers[0].username().map(unescaped), servers[0].password().map(unescaped)) {
            (Some(user), Some(password)) => ConnectOptions::with_user_and_password(user, password),
            (Some(token), None) => ConnectOptions::with_token(token),
            (None, _) => ConnectOptions::new(),
        };
        if let Some(file) = &address.credentials {
            options = options
                .credentials_file(file)
                .await
                .with_context(|| format!("cannot read {}", file.display()))?;
        }
        if let Some(file) = &address.authority {
            options = options.add_root_certificates(file.clone()).require_tls(true);
        }
        if let Some((certificate, key)) = address.identity.clone() {
            options = options.add_client_certificate(certificate, key).require_tls(true);
        }
        let options =
            options.name("botyard").event_callback(|event| async move { tracing::info!(%event, "NATS") });
        let place = format!("NATS at {}:{}", servers[0].host(), servers[0].port());
        let client = options
            .connect(servers)
            .await
            .map_err(|error| anyhow::anyhow!("cannot connect to {place}: {error}"))?;
        let jetstream = jetstream::new(client);
        let objects = Self::provide(&jetstream)
            .await
            .with_context(|| format!("cannot use JetStream on {place}; start it with -js"))?;
        Ok(Self { jetstream, objects })
    }

    /// What exists is left as it is, so that an operator can give it replicas or limits.
    async fn provide(jetstream: &jetstream::Context) -> Result<ObjectStore> {
        let streams = [
            (JOBS, "jobs", RetentionPolicy::WorkQueue),
            (REPORTS, "reports", RetentionPolicy::WorkQueue),
            (ASIDE, "aside", RetentionPolicy::Limits),
        ];
        for (name, topic, retention) in streams {
            let subjects = vec![format!("botyard.{topic}.>")];
            jetstream
                .get_or_create_stream(stream::Config {
                    name: name.into(),
                    subjects,
                    retention,
                    max_age: KEPT_FOR,
                    ..Default::default()
                })
                .await?;
        }
        match jetstream.get_object_store(BUCKET).await {
            Ok(objects) => Ok(objects),
            Err(_) => Ok(jetstream
                .create_object_store(object_store::Config {
                    bucket: BUCKET.into(),
                    max_age: KEPT_FOR,
                    ..Default::default()
                })
                .await?),
        }
    }

    /// Of `botyard.TOPIC.NAME`. One that nobody has used for `inactive_threshold` is removed, and 0 is never.
    async fn consumer(
        &self,
        stream: &str,
        subject: &str,
        inactive_threshold: Duration,
    ) -> Result<PullConsumer> {
        let name = subject.replace('.', "-");
        let config = pull::Config {
            durable_name: Some(name.clone()),
            filter_subject: subject.into(),
            ack_policy: AckPolicy::Explicit,
            ack_wait: ACK_WAIT,
            max_ack_pending: 100_000,
            max_waiting: 10_000,
            inactive_threshold,
            ..Default::default()
        };
        Ok(self.jetstream.get_stream_no_info(stream).await?.get_or_create_consumer(&name, config).await?)
    }

    async fn publish(&self, subject: String, payload: Vec<u8>) -> Result<()> {
        self.jetstream.publish(subject, payload.into()).await?.await?;
        Ok(())
    }

    async fn put(&self, name: &str, mut content: &[u8]) -> Result<()> {
        self.objects.put(name, &mut content).await?;
        Ok(())
    }

    async fn get(&self, name: &str) -> Result<Vec<u8>> {
        let read = async {
            let (object, mut content) = (self.objects.get(name).await?, Vec::new());
            ensure!(object.info().size as u64 <= MOST_OBJECT_BYTES, "it is too large");
            object.take(MOST_OBJECT_BYTES).read_to_end(&mut content).await?;
            Ok(content)
        };
        // A read that a restart of NATS cuts short would wait for ever.
        let read = tokio::time::timeout(10 * ACK_WAIT, read).await.map_err(anyhow::Error::from).flatten();
        read.with_context(|| format!("cannot fetch {name} from NATS"))
    }
}

fn jobs_subject(game: &str, rules: u32) -> String {
    format!("botyard.jobs.{game}.{rules}")
}

fn hash_of(content: &[u8]) -> String {
    blake3::hash(content).to_string()
}
