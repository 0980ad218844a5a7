pub mod about;
pub mod connect;
pub mod fight;
pub mod host;
pub mod replay;
pub mod tournament;
pub mod watch;
