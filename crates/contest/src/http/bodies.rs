//! What an operation takes and gives. Each kind reads or writes itself, and describes itself for OpenAPI.

use axum::body::Bytes;
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use botyard_jobs::MAX_UPLOAD_BYTES;
use schemars::{JsonSchema, SchemaGenerator};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::store::to_json;
use crate::{Refusal, Result};

pub const JSON: &str = "application/json";
const BINARY: &str = "application/octet-stream";

/// The parameters of an operation that has none.
#[derive(Deserialize, JsonSchema)]
pub struct Nothing {}

pub struct Json<T>(pub T);

pub struct Upload {
    pub content: Vec<u8>,
    /// When its last byte came. That is what a deadline goes by.
    pub received: i64,
}

pub trait Input: Sized {
    const MOST_BYTES: usize;

    fn read(request: &mut Parts, body: Bytes, received: i64) -> Result<Self>;

    /// OpenAPI's `content`.
    fn describe(_: &mut SchemaGenerator) -> Option<Value> {
        None
    }
}

impl Input for () {
    const MOST_BYTES: usize = 1 << 10;

    fn read(_: &mut Parts, _: Bytes, _: i64) -> Result<Self> {
        Ok(())
    }
}

impl<T: DeserializeOwned + JsonSchema> Input for Json<T> {
    const MOST_BYTES: usize = 1 << 20;

    fn read(_: &mut Parts, body: Bytes, _: i64) -> Result<Self> {
        let reader = &mut serde_json::Deserializer::from_slice(&body);
        let value = serde_path_to_error::deserialize(&mut *reader).map_err(not_as_wanted)?;
        reader.end().map(|()| Self(value)).map_err(not_as_wanted)
    }

    fn describe(schemas: &mut SchemaGenerator) -> Option<Value> {
        Some(json!({ JSON: { "schema": schemas.subschema_for::<T>() } }))
    }
}

fn not_as_wanted(error: impl ToString) -> Refusal {
    Refusal::bad(format!(
        "the body is not the JSON that this takes: {}",
        botyard_core::text::shorten(&error.to_string(), 300)
    ))
}

impl Input for Upload {
    const MOST_BYTES: usize = MAX_UPLOAD_BYTES;

    fn read(_: &mut Parts, body: Bytes, received: i64) -> Result<Self> {
        Ok(Self { content: body.into(), received })
    }

    fn describe(_: &mut SchemaGenerator) -> Option<Value> {
        Some(json!({ BINARY: { "schema": { "type": "string", "format": "binary" } } }))
    }
}

pub trait Output {
    const STATUS: StatusCode = StatusCode::OK;

    fn write(self, request: &HeaderMap) -> Response;

    /// OpenAPI's `content`.
    fn describe(_: &mut SchemaGenerator) -> Value {
        json!({})
    }
}

impl Output for () {
    const STATUS: StatusCode = StatusCode::NO_CONTENT;

    fn write(self, _: &HeaderMap) -> Response {
        Self::STATUS.into_response()
    }
}

impl<T: Serialize + JsonSchema> Output for Json<T> {
    fn write(self, _: &HeaderMap) -> Response {
        ([(header::CONTENT_TYPE, JSON)], to_json(&self.0)).into_response()
    }

    fn describe(schemas: &mut SchemaGenerator) -> Value {
        json!({ JSON: { "schema": schemas.subschema_for::<T>() } })
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Session {
    /// For `Authorization: Bearer TOKEN`. A page gets a cookie instead.
    pub token: Option<String>,
    #[serde(skip)]
    pub cookie: Option<String>,
}

impl Output for Session {
    fn write(mut self, request: &HeaderMap) -> Response {
        (self.cookie.take().map(|cookie| [(header::SET_COOKIE, cookie)]), Json(self).write(request))
            .into_response()
    }

    fn describe(schemas: &mut SchemaGenerator) -> Value {
        <Json<Self> as Output>::describe(schemas)
    }
}

/// A file to save. Its name is ours, never a user's text.
pub struct Download {
    pub name: String,
    pub content: Vec<u8>,
}

impl Output for Download {
    fn write(self, _: &HeaderMap) -> Response {
        let disposition = format!("attachment; filename=\"{}\"", self.name);
        ([(header::CONTENT_TYPE, BINARY.into()), (header::CONTENT_DISPOSITION, disposition)], self.content)
            .into_response()
    }

    fn describe(_: &mut SchemaGenerator) -> Value {
        json!({ BINARY: {} })
    }
}

/// The viewer with a replay in it.
pub struct ViewerPage(pub String);

impl Output for ViewerPage {
    /// The page carries a policy of its own, which cannot say who may frame it.
    fn write(self, _: &HeaderMap) -> Response {
        ([(header::CONTENT_SECURITY_POLICY, "frame-ancestors 'self'")], Html(self.0)).into_response()
    }

    fn describe(_: &mut SchemaGenerator) -> Value {
        json!({ "text/html": {} })
    }
}

/// Public content that is written and compressed once, however many ask for it.
#[derive(Clone)]
pub struct Prepared {
    content_type: HeaderValue,
    plain: Bytes,
    gzipped: Bytes,
    tag: HeaderValue,
}

impl Prepared {
    pub fn new(content_type: &'static str, content: impl Into<Bytes>) -> Self {
        let plain = content.into();
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::new(4));
        std::io::Write::write_all(&mut gzip, &plain).expect("memory takes any write");
        Self {
            content_type: HeaderValue::from_static(content_type),
            gzipped: gzip.finish().expect("memory takes any write").into(),
            tag: format!("W/\"{}\"", &blake3::hash(&plain).to_hex()[..24]).parse().expect("it is hex"),
            plain,
        }
    }

    pub fn write(&self, request: &HeaderMap) -> Response {
        let mut response = if request.get(header::IF_NONE_MATCH) == Some(&self.tag) {
            StatusCode::NOT_MODIFIED.into_response()
        } else if takes_gzip(request) {
            ([(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"))], self.gzipped.clone())
                .into_response()
        } else {
            self.plain.clone().into_response()
        };
        let headers = response.headers_mut();
        headers.insert(header::CONTENT_TYPE, self.content_type.clone());
        headers.insert(header::ETAG, self.tag.clone());
        headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
        headers.insert(header::VARY, HeaderValue::from_static("accept-encoding"));
        response
    }
}

fn takes_gzip(request: &HeaderMap) -> bool {
    let codings = request.get(header::ACCEPT_ENCODING).and_then(|codings| codings.to_str().ok());
    codings.is_some_and(|codings| codings.split(',').any(|coding| coding.trim() == "gzip"))
}
