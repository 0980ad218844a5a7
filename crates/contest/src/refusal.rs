use std::fmt::Display;
use std::io;
use std::path::Path;
use std::time::Duration;

use axum::http::StatusCode;
use rusqlite::{ErrorCode, ffi};

pub type Result<T, E = Refusal> = std::result::Result<T, E>;

/// Why something was not done, in words for whoever asked.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    pub(crate) status: StatusCode,
    pub(crate) message: String,
    pub(crate) retry_after: Option<Duration>,
}

impl Refusal {
    pub(crate) fn new(status: StatusCode, message: impl Display) -> Self {
        Self { status, message: message.to_string(), retry_after: None }
    }

    pub(crate) fn bad(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub(crate) fn unknown_caller(message: impl Display) -> Self {
        Self::new(StatusCode::UNAUTHORIZED, message)
    }

    pub(crate) fn forbidden(message: impl Display) -> Self {
        Self::new(StatusCode::FORBIDDEN, message)
    }

    pub(crate) fn missing(message: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, message)
    }

    pub(crate) fn conflict(message: impl Display) -> Self {
        Self::new(StatusCode::CONFLICT, message)
    }

    pub(crate) fn disk_full() -> Self {
        let message =
            "the server's disk is full or cannot be written, so nothing was stored; tell the organiser";
        Self::new(StatusCode::INSUFFICIENT_STORAGE, message)
    }

    /// Our doing. The log gets the message, and a caller over HTTP does not.
    pub(crate) fn of_host(message: impl Display) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, message)
    }

    pub(crate) fn of_file(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
                Self::disk_full()
            }
            _ => Self::of_host(format!("cannot use {}: {error}", path.display())),
        }
    }
}

impl From<rusqlite::Error> for Refusal {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error() {
            Some(error) if error.code == ErrorCode::DiskFull => Self::disk_full(),
            Some(error)
                if [ffi::SQLITE_IOERR_WRITE, ffi::SQLITE_IOERR_SHMSIZE].contains(&error.extended_code) =>
            {
                Self::disk_full()
            }
            _ => Self::of_host(error),
        }
    }
}
