//! Bots on the far end of a TCP connection or a WebSocket.

mod channel;
mod dial;
mod handshake;
mod link;
mod seat;
mod stream;

use std::collections::VecDeque;
use std::io;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use botyard_core::{Fault, FaultKind, Outbox};
use tungstenite::error::{CapacityError, ProtocolError};
use tungstenite::protocol::frame::{CloseFrame, coding::CloseCode};
use tungstenite::{Bytes, Error, Message, WebSocket};

pub use self::channel::HostChannel;
pub use self::dial::Dial;
pub use self::handshake::{BOT_PATH, Knock, is_foreign_origin, is_local_name};
pub use self::link::SocketLink;
pub use self::seat::{SeatError, ServerSeat};
use self::stream::Stream;
use crate::lines::Lines;

/// Messages in either framing. It never blocks but in `wait`, and holds a bounded amount whatever the peer does.
pub struct Socket {
    frames: Frames,
    limit: usize,
    /// Messages that `tend` read ahead.
    inbox: VecDeque<Bytes>,
    current: Bytes,
    /// Why nothing more will come, once the messages before it have been taken.
    broken: Option<Fault>,
}

enum Frames {
    Lines(Stream, Lines),
    Web(Box<WebSocket<Stream>>, Pings),
}

/// Each ping costs a write, so a flood of them could hold up a tick.
struct Pings {
    since: Instant,
    count: u32,
}

impl Pings {
    const MOST_IN_A_SECOND: u32 = 100;

    fn one_is_too_many(&mut self) -> bool {
        if self.since.elapsed() > Duration::from_secs(1) {
            (self.since, self.count) = (Instant::now(), 0);
        }
        self.count += 1;
        self.count > Self::MOST_IN_A_SECOND
    }
}

impl Socket {
    /// tungstenite clears its whole buffer before each read, so it is a small one.
    const READ_BYTES: usize = 4096;
    const MAX_READ_AHEAD: usize = 64;
    const MAX_UNSENT_BYTES: usize = 16 << 20;

    /// `limit` is the most bytes that a message may have.
    pub fn lines(tcp: TcpStream, limit: usize) -> io::Result<Self> {
        let lines = Lines::new(tcp.try_clone()?.into(), limit);
        Ok(Self::of(Frames::Lines(Stream::new(tcp)?, lines), limit))
    }

    fn web(web: WebSocket<Stream>, limit: usize) -> Self {
        Self::of(Frames::Web(web.into(), Pings { since: Instant::now(), count: 0 }), limit)
    }

    fn of(frames: Frames, limit: usize) -> Self {
        Self { frames, limit, inbox: VecDeque::new(), current: Bytes::new(), broken: None }
    }

    pub fn send(&mut self, outbox: &Outbox) {
        for message in outbox.messages() {
            match &mut self.frames {
                Frames::Lines(stream, _) => stream.queue(&[message, b"\n"]),
                // This fails only on a closed connection, which reading reports.
                Frames::Web(web, _) => drop(web.write(Message::text(&*String::from_utf8_lossy(message)))),
            }
        }
        self.flush();
    }

    /// The next message that has been read. `None` means that it is time to [`wait`](Self::wait).
    pub fn message(&mut self) -> Result<Option<&[u8]>, Fault> {
        match (self.inbox.pop_front().or_else(|| self.decode()), &self.broken) {
            (Some(message), _) => {
                self.current = message;
                Ok(Some(&self.current))
            }
            (None, Some(fault)) => Err(fault.clone()),
            (None, None) => Ok(None),
        }
    }

    /// Waits until the peer has sent more or has taken more, and reads once. Returns whether it read.
    pub fn wait(&mut self, time: Option<Duration>) -> io::Result<bool> {
        let readable = self.stream().wait(time)?;
        if let (true, Frames::Lines(_, lines)) = (readable, &mut self.frames)
            && let Err(error) = lines.fill()
        {
            self.broken.get_or_insert(hung_up(Some(error)));
        }
        Ok(readable)
    }

    /// Answers keep-alives for a peer whose turn it is not. False once the peer has gone.
    pub fn tend(&mut self) -> bool {
        self.read_ahead();
        if self.inbox.len() < Self::MAX_READ_AHEAD && self.wait(Some(Duration::ZERO)).is_ok() {
            self.read_ahead();
        }
        self.flush();
        self.broken.is_none()
    }

    /// Says goodbye without waiting.
    pub fn close(&mut self) {
        if let Frames::Web(web, _) = &mut self.frames {
            let _ = web.close(Some(CloseFrame { code: CloseCode::Normal, reason: "".into() }));
        }
        self.flush();
        self.stream().close_when_sent();
    }

    /// Waits for the peer to hang up too. Closing with its data unread would reset the connection, and might
    /// cost it our last message.
    pub fn linger(&mut self, until: Instant) {
        self.stream().drain(until);
    }

    fn read_ahead(&mut self) {
        while self.inbox.len() < Self::MAX_READ_AHEAD
            && let Some(message) = self.decode()
        {
            self.inbox.push_back(message);
        }
    }

    fn decode(&mut self) -> Option<Bytes> {
        if self.broken.is_some() {
            return None;
        }
        let decoded = match &mut self.frames {
            Frames::Lines(_, lines) => next_line(lines, self.limit),
            Frames::Web(web, pings) => next_frame(web, pings, self.limit),
        };
        decoded.unwrap_or_else(|fault| {
            self.broken = Some(fault);
            None
        })
    }

    fn flush(&mut self) {
        match &mut self.frames {
            Frames::Lines(stream, _) => stream.push(),
            Frames::Web(web, _) => drop(web.flush()),
        }
        if self.stream().unsent() > Self::MAX_UNSENT_BYTES {
            self.broken.get_or_insert(Fault::new(FaultKind::Crash, "it does not read its messages"));
        }
    }

    fn stream(&mut self) -> &mut Stream {
        match &mut self.frames {
            Frames::Lines(stream, _) => stream,
            Frames::Web(web, _) => web.get_mut(),
        }
    }
}

fn next_line(lines: &mut Lines, limit: usize) -> Result<Option<Bytes>, Fault> {
    let closed = lines.pipe().is_none();
    match lines.next() {
        Some(line) if line.too_long => Err(Fault::too_large(limit, line.bytes)),
        Some(line) => Ok(Some(Bytes::copy_from_slice(line.bytes.strip_suffix(b"\r").unwrap_or(line.bytes)))),
        None if closed => Err(hung_up(None)),
        None => Ok(None),
    }
}

fn next_frame(web: &mut WebSocket<Stream>, pings: &mut Pings, limit: usize) -> Result<Option<Bytes>, Fault> {
    let malformed = |why: String| Err(Fault::new(FaultKind::Malformed, why));
    loop {
        return match web.read() {
            Ok(Message::Text(text)) => Ok(Some(text.into())),
            Ok(Message::Binary(_)) => malformed("it sent a binary frame, and messages are text".into()),
            Ok(Message::Close(_))
            | Err(Error::ConnectionClosed | Error::Protocol(ProtocolError::ResetWithoutClosingHandshake)) => {
                Err(hung_up(None))
            }
            Ok(_) if pings.one_is_too_many() => {
                malformed(format!("it sent over {} pings in a second", Pings::MOST_IN_A_SECOND))
            }
            Ok(_) => continue,
            Err(Error::Io(error)) if error.kind() == io::ErrorKind::WouldBlock => Ok(None),
            Err(Error::Io(error)) => Err(hung_up(Some(error))),
            Err(Error::Capacity(CapacityError::MessageTooLong { size, .. })) => malformed(format!(
                "it sent a frame of {size} bytes, and one may have at most {} KiB",
                limit >> 10
            )),
            Err(error) => malformed(error.to_string()),
        };
    }
}

fn hung_up(error: Option<io::Error>) -> Fault {
    Fault::new(
        FaultKind::Crash,
        error.map_or("it disconnected".into(), |error| format!("it disconnected: {error}")),
    )
}
