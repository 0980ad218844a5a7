//! An operation is a plain function of the site, its caller, its parameters and its body. Its types say who may
//! call it and what goes in the OpenAPI document, so neither can drift from the code.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{FromRequestParts, RawPathParams, Request};
use axum::http::request::Parts;
use axum::http::{Method, StatusCode, header};
use axum::response::Response;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::access::Access;
use super::bodies::{Input, Output};
use super::{Caller, Visitor};
use crate::clock::now;
use crate::submissions::Arrival;
use crate::{Refusal, Result, Site};

const BODY_TIME: Duration = Duration::from_secs(300);
/// An admin sends whole maps.
const ADMIN_BODY_BYTES: usize = 64 << 20;

pub struct Route {
    pub method: Method,
    pub path: &'static str,
    pub summary: &'static str,
    pub who: &'static str,
    pub status: StatusCode,
    pub parameters: fn(&mut SchemaGenerator) -> Schema,
    pub input: fn(&mut SchemaGenerator) -> Option<Value>,
    pub output: fn(&mut SchemaGenerator) -> Value,
    effort: Effort,
    most_bytes: usize,
    check: fn(Caller) -> Result<()>,
    run: Box<Operation>,
}

type Operation = dyn Fn(&Site, Call) -> Result<Response> + Send + Sync;

/// What a call costs the server, which decides how it is limited.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// It is answered from memory, without asking who calls.
    None,
    Light,
    Password,
    Submission,
    Trial,
}

struct Call {
    visitor: Visitor,
    request: Parts,
    /// Those of the path and then those of the query, as a query.
    parameters: String,
    body: Bytes,
    received: i64,
}

impl Route {
    /// `line` is a method and a path.
    pub fn new<A, P, I, O>(
        line: &'static str,
        operation: fn(&Site, A, P, I) -> Result<O>,
        summary: &'static str,
    ) -> Self
    where
        A: Access + 'static,
        P: DeserializeOwned + JsonSchema + 'static,
        I: Input + 'static,
        O: Output + 'static,
    {
        let (method, path) = line.split_once(' ').expect("a route has a method and a path");
        let run = move |site: &Site, Call { visitor, mut request, parameters, body, received }| {
            let parameters = serde_urlencoded::from_str(&parameters).map_err(bad_parameter)?;
            let input = I::read(&mut request, body, received)?;
            Ok(operation(site, A::of(visitor), parameters, input)?.write(&request.headers))
        };
        Self {
            method: method.parse().expect("it is a method"),
            path,
            summary,
            who: A::WHO,
            status: O::STATUS,
            parameters: P::json_schema,
            input: I::describe,
            output: O::describe,
            effort: Effort::Light,
            most_bytes: I::MOST_BYTES,
            check: A::check,
            run: Box::new(run),
        }
    }

    pub fn costing(self, effort: Effort) -> Self {
        Self { effort, ..self }
    }

    /// Nothing of the body is read until the caller has been admitted.
    pub async fn answer(self: Arc<Self>, site: Arc<Site>, request: Request) -> Result<Response> {
        let (mut request, body) = request.into_parts();
        let path = RawPathParams::from_request_parts(&mut request, &()).await.map_err(bad_parameter)?;
        let path = serde_urlencoded::to_string(Vec::from_iter(&path)).map_err(bad_parameter)?;
        let parameters = format!("{path}&{}", request.uri.query().unwrap_or_default());
        let address = request.extensions.get::<SocketAddr>().expect("the listener adds it").ip();
        let mut call =
            Call { visitor: Visitor::unnamed(address), request, parameters, body: Bytes::new(), received: 0 };
        if self.effort == Effort::None {
            return (self.run)(&site, call);
        }

        let (route, shared) = (self.clone(), site.clone());
        if self.method == Method::GET {
            return off_thread(move || (route.run)(&shared, route.admit(&shared, call)?)).await;
        }
        call = off_thread(move || route.admit(&shared, call)).await?;
        let most = if call.visitor.caller == Caller::Admin { ADMIN_BODY_BYTES } else { self.most_bytes };
        call.body = read_body(&call.request, body, most).await?;
        call.received = now();
        let (shared, received) = (site.clone(), call.received);
        let arrival = match self.effort {
            Effort::Submission => Some(off_thread(move || Arrival::note(shared, received)).await?),
            _ => None,
        };
        // Waiting here takes no thread, so pages are still served while a crowd submits.
        let turn = match self.effort {
            Effort::Password => site.hashing.clone().acquire_owned().await.ok(),
            Effort::Submission | Effort::Trial => site.checking.clone().acquire_owned().await.ok(),
            Effort::None | Effort::Light => None,
        };
        off_thread(move || ((self.run)(&site, call), turn, arrival).0).await
    }

    fn admit(&self, site: &Site, call: Call) -> Result<Call> {
        let changes_things = self.method != Method::GET;
        let (headers, address) = (&call.request.headers, call.visitor.address);
        let visitor = site.store.read(|db| Visitor::identify(db, headers, address, changes_things))?;
        (self.check)(visitor.caller)?;
        match (visitor.caller, self.effort) {
            (Caller::Member(member), Effort::Submission) => site.limits.uploads.spend(member.team)?,
            (Caller::Member(member), Effort::Trial) => site.limits.trials.spend(member.person)?,
            (Caller::Member(member), _) if changes_things => site.limits.changes.spend(member.person)?,
            _ => {}
        }
        Ok(Call { visitor, ..call })
    }
}

async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Refusal::of_host)?
}

async fn read_body(request: &Parts, body: axum::body::Body, most: usize) -> Result<Bytes> {
    let too_large = || {
        let most = if most < 1 << 20 { format!("{most} bytes") } else { format!("{} MiB", most >> 20) };
        Refusal::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("the request was cut short, or is larger than {most}"),
        )
    };
    let length =
        request.headers.get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
    if length.is_some_and(|length: usize| length > most) {
        return Err(too_large());
    }
    let read = tokio::time::timeout(BODY_TIME, axum::body::to_bytes(body, most)).await;
    read.map_err(|_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request came too slowly"))?
        .map_err(|_| too_large())
}

fn bad_parameter(error: impl ToString) -> Refusal {
    Refusal::bad(format!(
        "a parameter in the URL is wrong: {}",
        botyard_core::text::shorten(&error.to_string(), 300)
    ))
}
