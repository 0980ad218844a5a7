pub mod about;
pub mod fight;
pub mod replay;
pub mod tournament;
pub mod watch;
