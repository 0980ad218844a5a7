//! Times are seconds since 1970 everywhere but in words for people.

use jiff::Timestamp;

pub fn now() -> i64 {
    Timestamp::now().as_second()
}

pub fn utc(time: i64) -> String {
    Timestamp::from_second(time).unwrap_or_default().to_string()
}
