//! The API and the pages, over HTTP.

mod access;
mod bodies;
mod listener;
mod openapi;
mod route;
mod routes;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::extract::Request;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodFilter, get, on};
use serde_json::json;

pub use self::access::{Admin, Caller, Member, Visitor};
pub use self::bodies::{Download, Input, JSON, Json, Nothing, Output, Prepared, Session, Upload, ViewerPage};
pub use self::listener::{Stream, listen};
use self::route::Route;
use crate::{Refusal, Site};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; \
                      connect-src 'self'; frame-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'self'";

fn router(site: &Arc<Site>) -> Router {
    let routes = routes::all();
    let document = Prepared::new(JSON, openapi::document(&routes).to_string());
    let metered = site.clone();
    let metrics = move || async move {
        (
            [(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")],
            metered.metrics.text(),
        )
    };
    let mut router =
        Router::new().route("/healthz", get(|| async { "ok\n" })).route("/metrics", get(metrics)).route(
            "/api/openapi.json",
            get(move |request: Request| async move { document.write(request.headers()) }),
        );
    for route in routes {
        let (path, method) =
            (route.path, MethodFilter::try_from(route.method.clone()).expect("it is a usual method"));
        let (route, site) = (Arc::new(route), site.clone());
        router = router.route(path, on(method, move |request: Request| route.answer(site, request)));
    }
    let wrong_method =
        || async { Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "this address takes another method") };
    router.method_not_allowed_fallback(wrong_method).fallback(page)
}

/// The pages are one program, which reads its own address.
async fn page(request: Request) -> Response {
    static FILES: LazyLock<BTreeMap<&str, Prepared>> = LazyLock::new(|| {
        let files = botyard_web::SITE.iter();
        files.map(|file| (file.path, Prepared::new(file.content_type, file.content))).collect()
    });
    let path = request.uri().path();
    let is_page = !path.starts_with("/api/") && !path.contains('.');
    match FILES.get(if is_page { "/index.html" } else { path }) {
        Some(file) if matches!(*request.method(), Method::GET | Method::HEAD) => {
            file.write(request.headers())
        }
        _ => Refusal::missing("there is nothing at this address; /api/openapi.json lists the API")
            .into_response(),
    }
}

/// Applies to every response.
fn guard(response: &mut Response) {
    let defaults = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    for (name, value) in defaults {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
}

impl IntoResponse for Refusal {
    fn into_response(mut self) -> Response {
        if self.status.is_server_error() {
            tracing::error!(cause = self.message, "a request failed");
        }
        if self.status == StatusCode::INTERNAL_SERVER_ERROR {
            self.message = "the server failed; its log has the cause".into();
        }
        let retry = self.retry_after.map(|time| [(header::RETRY_AFTER, time.as_secs())]);
        let challenge =
            (self.status == StatusCode::UNAUTHORIZED).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        let body = json!({ "error": self.message }).to_string();
        (self.status, retry, challenge, [(header::CONTENT_TYPE, JSON)], body).into_response()
    }
}
