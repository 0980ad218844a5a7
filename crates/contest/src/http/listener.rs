//! Takes connections until told to stop. It drives hyper itself, so that a remote bot's socket can be taken back from it.

use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::http::{Method, Request};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

use crate::Site;

pub type Stream = TokioIo<TcpStream>;

/// For a request's head, and so also for a connection that is kept alive.
const IDLE_TIME: Duration = Duration::from_secs(75);
/// For the requests in hand at shutdown. Checking a submission takes less.
const PARTING_TIME: Duration = Duration::from_secs(20);

pub async fn listen(listener: TcpListener, site: Arc<Site>, stop: impl Future<Output = ()>) {
    let (router, mut stop) = (super::router(&site), pin!(stop));
    let (stopping, open_connections) = watch::channel(());
    loop {
        tokio::select! {
            () = &mut stop => break,
            accepted = listener.accept() => match accepted {
                Ok((tcp, peer)) => drop(tokio::spawn(serve(tcp, peer, router.clone(), site.clone(), open_connections.clone()))),
                Err(error) => {
                    tracing::error!(%error, "cannot take a connection");
                    tokio::time::sleep(Duration::from_millis(200)).await;
                }
            },
        }
    }
    drop((listener, open_connections));
    stopping.send_replace(());
    let _ = tokio::time::timeout(PARTING_TIME, stopping.closed()).await;
}

async fn serve(
    tcp: TcpStream,
    peer: SocketAddr,
    router: Router,
    site: Arc<Site>,
    mut stopping: watch::Receiver<()>,
) {
    // Only speed depends on it.
    let _ = tcp.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = service_fn(|mut request: Request<Incoming>| {
        request.extensions_mut().insert(peer);
        // Reads are too many to log, and are counted instead.
        let change = (request.method() != Method::GET)
            .then(|| (request.method().clone(), request.uri().clone(), Instant::now()));
        let (answer, site) = (router.call(request), &site);
        async move {
            answer.await.map(|mut response| {
                let status = response.status().as_u16();
                site.metrics.requests.get_or_create(&[("status", status)]).inc();
                if let Some((method, uri, began)) = change {
                    let (path, milliseconds) = (uri.path(), began.elapsed().as_millis() as u64);
                    tracing::info!(%method, path, status, milliseconds, peer = %peer.ip(), "request");
                }
                super::guard(&mut response);
                response
            })
        }
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(IDLE_TIME);
    let mut connection = pin!(http.serve_connection(TokioIo::new(tcp), service).with_upgrades());
    // A connection's failure is its client's affair.
    tokio::select! {
        _ = &mut connection => {}
        _ = stopping.changed() => {
            connection.as_mut().graceful_shutdown();
            let _ = connection.await;
        }
    }
}
