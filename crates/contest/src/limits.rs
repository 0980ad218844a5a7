//! Rate limits. None counts by address alone, because a whole classroom may share one.

use std::num::NonZeroU32;
use std::time::Duration;

use axum::http::StatusCode;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::{Refusal, Result};

pub struct Limits {
    pub sign_ins: Limit,
    pub joins: Limit,
    pub wrong_codes: Limit,
    pub uploads: Limit,
    pub trials: Limit,
    pub changes: Limit,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            sign_ins: Limit::new("attempts to sign in under this name", 10, 10_000),
            joins: Limit::new("people joining", 2000, 1000),
            wrong_codes: Limit::new("wrong codes", 100, 1000),
            uploads: Limit::new("submissions from your team", 30, 20_000),
            trials: Limit::new("trial matches and challenges", 30, 2000),
            changes: Limit::new("changes", 120, 250),
        }
    }
}

pub struct Limit {
    of_what: &'static str,
    limiter: DefaultKeyedRateLimiter<String>,
}

impl Limit {
    /// Allows `burst` at once, and then one every so many milliseconds.
    fn new(of_what: &'static str, burst: u32, milliseconds: u64) -> Self {
        let quota = Quota::with_period(Duration::from_millis(milliseconds)).expect("it is not 0");
        Self {
            of_what,
            limiter: RateLimiter::keyed(quota.allow_burst(NonZeroU32::new(burst).expect("it is not 0"))),
        }
    }

    pub fn spend(&self, key: impl ToString) -> Result<()> {
        self.limiter.check_key(&key.to_string()).map_err(|until| {
            let seconds = until.wait_time_from(self.limiter.clock().now()).as_secs() + 1;
            let message = format!("too many {}; try again in {seconds} s", self.of_what);
            let retry_after = Some(Duration::from_secs(seconds));
            Refusal { retry_after, ..Refusal::new(StatusCode::TOO_MANY_REQUESTS, message) }
        })
    }
}

impl Limits {
    /// Only sign-ins have keys that a stranger can make up.
    pub fn forget_the_quiet(&self) {
        self.sign_ins.limiter.retain_recent();
    }
}
