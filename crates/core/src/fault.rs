use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    Timeout,
    Malformed,
    Crash,
    /// A metered bot ran out of work or memory.
    Budget,
}

impl fmt::Display for FaultKind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// A bot's failure to give an action. It is a result, never an error of the host.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    pub detail: String,
}

impl Fault {
    const MAX_DETAIL_BYTES: usize = 2000;

    pub fn new(kind: FaultKind, detail: impl AsRef<str>) -> Self {
        Self { kind, detail: text::shorten(detail.as_ref(), Self::MAX_DETAIL_BYTES).into_owned() }
    }

    /// A reply that could not be understood, with the offending bytes.
    pub fn malformed(reason: impl fmt::Display, reply: &[u8]) -> Self {
        let reason = reason.to_string();
        let detail = format!("{}; the reply was: {}", text::shorten(&reason, 300), text::excerpt(reply));
        Self::new(FaultKind::Malformed, detail)
    }

    pub fn too_large(limit: usize, reply: &[u8]) -> Self {
        Self::malformed(format_args!("a reply may have at most {} KiB", limit >> 10), reply)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", self.kind, self.detail)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StepFault {
    pub step: u32,
    #[serde(flatten)]
    pub fault: Fault,
}
