//! The live viewer's page, and its WebSocket.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use serde::Deserialize;
use tokio::sync::broadcast::error::RecvError;

use super::feed::Feeds;

/// A spectator that takes longer over one message is dropped.
const SEND_TIME: Duration = Duration::from_secs(10);
/// Spectators have nothing to say.
const INCOMING_BYTES: usize = 1024;

#[derive(Deserialize)]
struct Pass {
    key: Option<String>,
}

pub fn routes(feeds: Arc<Feeds>) -> Router {
    Router::new()
        .route("/", get(Html(Bytes::from(botyard_web::live_page()))))
        .route("/monitor", get(admit))
        .with_state(feeds)
}

async fn admit(
    State(feeds): State<Arc<Feeds>>,
    Query(Pass { key }): Query<Pass>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if botyard_links::is_foreign_origin(&headers) {
        return (StatusCode::FORBIDDEN, "A page of another site cannot watch.\n").into_response();
    }
    let Some(place) = feeds.take_place() else {
        return (StatusCode::SERVICE_UNAVAILABLE, "There is no room for more spectators.\n").into_response();
    };
    let upgrade = upgrade
        .read_buffer_size(INCOMING_BYTES)
        .max_frame_size(INCOMING_BYTES)
        .max_message_size(INCOMING_BYTES);
    upgrade.on_upgrade(async move |socket| {
        watch(socket, &feeds, key.as_deref()).await;
        drop(place);
    })
}

async fn watch(mut socket: WebSocket, feeds: &Feeds, key: Option<&str>) -> Option<()> {
    let (story, mut news) = feeds.join(key);
    for message in story {
        send(&mut socket, Message::Text(message)).await?;
    }
    loop {
        tokio::select! {
            message = news.recv() => match message {
                Ok(text) => send(&mut socket, Message::Text(text)).await?,
                Err(RecvError::Closed) => {
                    let goodbye = CloseFrame { code: close_code::NORMAL, reason: "".into() };
                    return send(&mut socket, Message::Close(Some(goodbye))).await;
                }
                Err(RecvError::Lagged(_)) => return None,
            },
            // The library's own answers would pile up for one who pings and never reads.
            heard = socket.recv() => if let Message::Ping(data) = heard?.ok()? {
                send(&mut socket, Message::Pong(data)).await?;
            },
        }
    }
}

async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    tokio::time::timeout(SEND_TIME, socket.send(message)).await.ok()?.ok()
}
