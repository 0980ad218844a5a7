use std::io;
use std::net::TcpStream;

use botyard_core::{FaultKind, Outbox};
use botyard_runner::Channel;
use tungstenite::http::Uri;

use super::{BOT_PATH, Socket};

/// A brief can hold a whole board.
const MESSAGE_BYTES: usize = 16 << 20;

/// The client's end of a connection to a host.
pub struct HostChannel(Socket);

impl HostChannel {
    pub fn lines(host: &str, port: u16) -> io::Result<Self> {
        Socket::lines(dial(host, port)?, MESSAGE_BYTES).map(Self)
    }

    /// Asks for a seat that speaks the JSON protocol.
    pub fn web(host: &str, port: u16, name: &str, game: &str) -> io::Result<Self> {
        let query = form_urlencoded::Serializer::new(String::new())
            .extend_pairs([("name", name), ("game", game)])
            .finish();
        let uri = Uri::try_from(format!("ws://{host}:{port}{BOT_PATH}?{query}")).map_err(io::Error::other)?;
        Socket::knock(dial(host, port)?, &uri, MESSAGE_BYTES).map(Self)
    }
}

fn dial(host: &str, port: u16) -> io::Result<TcpStream> {
    TcpStream::connect((host.trim_matches(['[', ']']), port))
}

impl Channel for HostChannel {
    fn send(&mut self, outbox: &Outbox) -> io::Result<()> {
        self.0.send(outbox);
        Ok(())
    }

    fn receive(&mut self) -> io::Result<Option<&[u8]>> {
        loop {
            match self.0.message() {
                Ok(Some(_)) => return Ok(Some(&self.0.current)),
                Ok(None) => drop(self.0.wait(None)?),
                Err(fault) if fault.kind == FaultKind::Crash => return Ok(None),
                Err(fault) => return Err(io::Error::other(fault.detail)),
            }
        }
    }
}

impl Drop for HostChannel {
    fn drop(&mut self) {
        self.0.close();
    }
}
