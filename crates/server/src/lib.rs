//! Serves the viewer. Async stays in this crate, and matches run on plain threads.

mod demo;

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};

use axum::Router;
use axum::body::Bytes;
use axum::extract::Request;
use axum::http::{StatusCode, header, uri::Authority};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use botyard_runner::replay::Replay;

pub use demo::Demo;

pub enum Show {
    Replay(Box<Replay>),
    Demo(Demo),
}

/// A bound port. Binding comes first, so that a port in use is found before any match is played.
pub struct Viewer {
    listener: TcpListener,
    pub address: SocketAddr,
}

impl Viewer {
    pub fn bind(host: &str, port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((host, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { address: listener.local_addr()?, listener })
    }

    /// Where a browser on this machine finds it.
    pub fn url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        format!("http://{address}/")
    }

    /// Runs until the process is stopped.
    pub fn serve(self, show: Show) -> io::Result<()> {
        let mut routes = match show {
            Show::Demo(demo) => demo.routes(),
            Show::Replay(replay) => {
                let page = Html(Bytes::from(botyard_web::page(&replay.for_viewer(), None)));
                Router::new().route("/", get(page))
            }
        };
        if self.address.ip().is_loopback() {
            routes = routes.layer(middleware::from_fn(refuse_foreign_names));
        }
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime
            .block_on(async { axum::serve(tokio::net::TcpListener::from_std(self.listener)?, routes).await })
    }
}

/// A web site can point its own name at 127.0.0.1, and would then be allowed to read a replay's logs.
async fn refuse_foreign_names(request: Request, next: Next) -> Response {
    let authority =
        request.headers().get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let is_local =
        |host: &str| host == "localhost" || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    if authority.is_some_and(|authority| is_local(authority.host())) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, "This viewer answers only as localhost. Use --listen to share it.\n")
            .into_response()
    }
}
