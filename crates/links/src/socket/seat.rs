//! A remote bot's end of a seat on a contest server, which may be behind TLS.

use std::io;
use std::net::TcpStream;
use std::time::Duration;

use botyard_core::Outbox;
use botyard_runner::Channel;
use tungstenite::client::{ClientRequestBuilder, connect_with_config};
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Error, Message, Utf8Bytes, WebSocket};

/// The server hangs up on a waiting seat long before this, and an opponent's turn is shorter too.
const LONGEST_SILENCE: Duration = Duration::from_secs(600);

pub struct ServerSeat {
    socket: WebSocket<MaybeTlsStream<TcpStream>>,
    latest: Utf8Bytes,
}

pub enum SeatError {
    /// With the status and the body.
    Refused(u16, Vec<u8>),
    Unreachable(String),
}

impl ServerSeat {
    /// `url` begins with `ws://` or `wss://`.
    pub fn take(url: &str, token: &str) -> Result<Self, SeatError> {
        let uri = url.parse().map_err(|error| SeatError::Unreachable(format!("{error}")))?;
        let request = ClientRequestBuilder::new(uri).with_header("authorization", format!("Bearer {token}"));
        let (socket, _) = connect_with_config(request, None, 0).map_err(|error| match error {
            Error::Http(response) => {
                SeatError::Refused(response.status().as_u16(), response.into_body().unwrap_or_default())
            }
            error => SeatError::Unreachable(error.to_string()),
        })?;
        let tcp = match socket.get_ref() {
            MaybeTlsStream::Rustls(tls) => Some(tls.get_ref()),
            MaybeTlsStream::Plain(tcp) => Some(tcp),
            _ => None,
        };
        let timed = tcp.map_or(Ok(()), |tcp| tcp.set_read_timeout(Some(LONGEST_SILENCE)));
        timed.map_err(|error| SeatError::Unreachable(error.to_string()))?;
        Ok(Self { socket, latest: Utf8Bytes::default() })
    }
}

impl Channel for ServerSeat {
    fn send(&mut self, outbox: &Outbox) -> io::Result<()> {
        let mut messages = outbox.messages().map(|message| Message::text(&*String::from_utf8_lossy(message)));
        messages.try_for_each(|message| self.socket.send(message)).map_err(io::Error::other)
    }

    fn receive(&mut self) -> io::Result<Option<&[u8]>> {
        self.latest = loop {
            match self.socket.read() {
                Ok(Message::Text(text)) => break text,
                Ok(Message::Close(_)) | Err(Error::ConnectionClosed) => return Ok(None),
                Ok(_) => {}
                // A read with a timeout is not restarted after a signal, even one that is ignored.
                Err(Error::Io(error)) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(io::Error::other(error)),
            }
        };
        Ok(Some(self.latest.as_bytes()))
    }
}
