use std::process::ExitStatus;

use botyard_system::{Tree, Usage};
use rustix::fd::BorrowedFd;

/// Whatever runs at the far end of a bot's pipes. Dropping it ends the bot.
pub trait Body: Send {
    /// Becomes readable once the bot has exited.
    fn ended(&self) -> BorrowedFd<'_>;

    fn usage(&self) -> Option<Usage>;

    /// Whether it has left a process behind.
    fn has_strays(&self) -> bool;

    /// Kills whatever is left. Gives the bot's status if it had exited by itself.
    fn end(&mut self) -> Option<ExitStatus>;
}

impl Body for Tree {
    fn ended(&self) -> BorrowedFd<'_> {
        self.ended()
    }

    fn usage(&self) -> Option<Usage> {
        self.usage()
    }

    fn has_strays(&self) -> bool {
        self.has_strays()
    }

    fn end(&mut self) -> Option<ExitStatus> {
        self.end()
    }
}
