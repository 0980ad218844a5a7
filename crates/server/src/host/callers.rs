//! Connections to the web port that are neither a bot's nor a spectator's yet. Idle ones must not use up the
//! host's files, or keep anybody out.

use std::collections::VecDeque;
use std::time::Duration;

use tokio::task::JoinHandle;
use tokio::time::{Instant, timeout, timeout_at};

const MAX_CALLERS: usize = 128;
const CALL_TIME: Duration = Duration::from_secs(30);
/// What a caller is sure of when others are waiting, so that a crowd that comes at once is served in turn.
const SHORTEST_CALL: Duration = Duration::from_secs(1);

/// Oldest first, each with the time that it came.
#[derive(Default)]
pub struct Callers(VecDeque<(Instant, JoinHandle<()>)>);

impl Callers {
    /// Starts a call, once there is room for it.
    pub async fn take(&mut self, call: impl Future<Output = ()> + Send + 'static) {
        self.0.retain(|(_, call)| !call.is_finished());
        if self.0.len() >= MAX_CALLERS
            && let Some((since, mut oldest)) = self.0.pop_front()
        {
            let _ = timeout_at(since + SHORTEST_CALL, &mut oldest).await;
            oldest.abort();
        }
        let call = tokio::spawn(async { timeout(CALL_TIME, call).await.unwrap_or(()) });
        self.0.push_back((Instant::now(), call));
    }
}
