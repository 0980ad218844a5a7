//! A bot that is a web server: one POST for each message.

mod cork;
mod resolver;

use std::io::{self, Read};
use std::net::IpAddr;
use std::time::{Duration, Instant};

use botyard_core::{Fault, FaultKind, Notebook, Outbox, text};
use botyard_runner::{Connector, Hear, Link, LinkError, Speaks, Stage, Terms, Traits};
use ureq::config::Config;
use ureq::http::Uri;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::unversioned::transport::{Connector as _, DefaultConnector};
use ureq::{Agent, Proxy};

use self::cork::Cork;
use self::resolver::CachedResolver;

/// Below the idle time at which common servers close a connection (gunicorn's is 2 s), so that a turn is
/// never lost to a connection that closes as we write.
const MAX_IDLE: Duration = Duration::from_secs(1);

/// Its connections are kept alive from match to match.
#[derive(Clone, Debug)]
pub struct Http {
    agent: Agent,
    uri: Uri,
}

impl Http {
    pub fn new(url: &str) -> Result<Self, String> {
        let uri: Uri = url.parse().map_err(|error| format!("not a valid URL: {error}"))?;
        let host = uri.host().filter(|host| !host.is_empty()).ok_or("the URL has no host")?;
        let address = uri.authority().map_or("", |authority| authority.as_str());
        if uri.port().is_none() && !address.ends_with(host) {
            return Err("the URL's port is not a number from 0 to 65535".into());
        }
        let is_loopback = host == "localhost"
            || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        let config = Config::builder()
            .proxy(if is_loopback { None } else { Proxy::try_from_env() })
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .accept("")
            .max_redirects(0)
            .http_status_as_error(false)
            .max_idle_age(MAX_IDLE)
            .max_idle_connections(usize::MAX)
            .max_idle_connections_per_host(usize::MAX)
            .user_agent(concat!("botyard/", env!("CARGO_PKG_VERSION")))
            .build();
        Ok(Self {
            agent: Agent::with_parts(config, DefaultConnector::new().chain(Cork), CachedResolver::default()),
            uri,
        })
    }

    /// It follows no redirect, and takes any status as an answer.
    pub fn agent(&self) -> &Agent {
        &self.agent
    }
}

impl Connector for Http {
    fn connect(&self, terms: &Terms) -> io::Result<Box<dyn Link>> {
        Ok(Box::new(HttpLink { http: self.clone(), terms: *terms, reply: Vec::new() }))
    }

    fn traits(&self) -> Traits {
        Traits { speaks: Speaks::Http, ..Traits::default() }
    }
}

struct HttpLink {
    http: Http,
    terms: Terms,
    reply: Vec<u8>,
}

impl Link for HttpLink {
    fn ask(
        &mut self,
        stage: Stage,
        outbox: &Outbox,
        notebook: &mut Notebook,
        hear: Hear,
    ) -> Result<(), LinkError> {
        let deadline = self.terms.deadlines.of(stage);
        for message in outbox.messages() {
            let sent = Instant::now();
            let status = self.request(message, deadline).map_err(|error| explain(error, deadline))?;
            notebook.add_work(self.terms.work_for(sent.elapsed()));
            if status.is_redirection() {
                return Err(Fault::new(
                    FaultKind::Crash,
                    format!("HTTP {status}, and redirects are not followed"),
                )
                .into());
            }
            if !status.is_success() {
                return Err(Fault::new(
                    FaultKind::Crash,
                    format!("HTTP {status}: {}", text::excerpt(&self.reply)),
                )
                .into());
            }
            if self.reply.len() > self.terms.limits.reply_bytes {
                return Err(Fault::too_large(self.terms.limits.reply_bytes, &self.reply).into());
            }
            if hear(&self.reply, notebook) {
                return Ok(());
            }
        }
        Err(Fault::malformed(format_args!("expected the answer for {stage}"), &self.reply).into())
    }

    fn finish(&mut self, outbox: &Outbox, _: &mut Notebook) {
        for message in outbox.messages() {
            // The match is over, so the bot's answer changes nothing.
            let _ = self.request(message, self.terms.deadlines.turn);
        }
    }
}

impl HttpLink {
    /// Reads at most one byte more than a reply may have.
    fn request(
        &mut self,
        message: &[u8],
        deadline: Option<Duration>,
    ) -> Result<ureq::http::StatusCode, ureq::Error> {
        let request = self.http.agent.post(&self.http.uri).config().timeout_global(deadline).build();
        let mut response = request.content_type("application/json").send(message)?;
        self.reply.clear();
        response
            .body_mut()
            .as_reader()
            .take(self.terms.limits.reply_bytes as u64 + 1)
            .read_to_end(&mut self.reply)?;
        Ok(response.status())
    }
}

fn explain(error: ureq::Error, deadline: Option<Duration>) -> LinkError {
    match (error, deadline) {
        (ureq::Error::Io(error), _) if botyard_system::is_shortage(&error) => error.into(),
        (ureq::Error::Timeout(_), Some(deadline)) => {
            Fault::new(FaultKind::Timeout, format!("no reply within {} ms", deadline.as_millis())).into()
        }
        (ureq::Error::Io(error), _) => {
            Fault::new(FaultKind::Crash, format!("the connection failed: {error}")).into()
        }
        (error @ (ureq::Error::Protocol(_) | ureq::Error::LargeResponseHeader(..)), _) => {
            Fault::new(FaultKind::Malformed, format!("the reply is not valid HTTP: {error}")).into()
        }
        (error, _) => Fault::new(FaultKind::Crash, format!("the request failed: {error}")).into(),
    }
}
