//! Serves the viewer, and hosts matches for bots that dial in. Async stays in this crate, and matches run on plain threads.

mod demo;
pub mod host;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};

use axum::Router;
use axum::body::Bytes;
use axum::extract::Request;
use axum::http::StatusCode;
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
        let routes = match show {
            Show::Demo(demo) => demo.routes(),
            Show::Replay(replay) => {
                let page = Html(Bytes::from(botyard_web::page(&replay.for_viewer(), None)));
                Router::new().route("/", get(page))
            }
        };
        let routes = self.guard(routes);
        runtime()?
            .block_on(async { axum::serve(tokio::net::TcpListener::from_std(self.listener)?, routes).await })
    }

    fn guard(&self, routes: Router) -> Router {
        if self.address.ip().is_loopback() {
            routes.layer(middleware::from_fn(refuse_foreign_names))
        } else {
            routes
        }
    }
}

fn runtime() -> io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()
}

/// Otherwise a web site could read a replay's logs.
async fn refuse_foreign_names(request: Request, next: Next) -> Response {
    if botyard_links::is_local_name(request.headers()) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, "This viewer answers only as localhost. Use --listen to share it.\n")
            .into_response()
    }
}
