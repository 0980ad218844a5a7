use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

/// A TCP connection that takes every write at once, and allows one read for each wait. That spares the
/// system call which would only find nothing, and keeps a flood from holding its reader.
pub struct Stream {
    tcp: TcpStream,
    unsent: Vec<u8>,
    readable: bool,
    closing: bool,
}

impl Stream {
    pub fn new(tcp: TcpStream) -> io::Result<Self> {
        tcp.set_nodelay(true)?;
        tcp.set_nonblocking(true)?;
        Ok(Self { tcp, unsent: Vec::new(), readable: false, closing: false })
    }

    pub fn queue(&mut self, parts: &[&[u8]]) {
        parts.iter().for_each(|part| self.unsent.extend_from_slice(part));
    }

    pub fn unsent(&self) -> usize {
        self.unsent.len()
    }

    /// Sends as much as the peer will take now.
    pub fn push(&mut self) {
        if !self.unsent.is_empty() {
            match self.tcp.write(&self.unsent) {
                Ok(written) => drop(self.unsent.drain(..written)),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                // The peer has gone, and reading will say so after its last messages.
                Err(_) => self.unsent.clear(),
            }
        }
        if self.closing && self.unsent.is_empty() {
            let _ = self.tcp.shutdown(Shutdown::Write);
        }
    }

    pub fn wait(&mut self, time: Option<Duration>) -> io::Result<bool> {
        let wanted = if self.unsent.is_empty() { PollFlags::IN } else { PollFlags::IN | PollFlags::OUT };
        let mut watched = [PollFd::new(&self.tcp, wanted)];
        let time = time.and_then(|time| Timespec::try_from(time).ok());
        rustix::io::retry_on_intr(|| poll(&mut watched, time.as_ref()))?;
        let ready = watched[0].revents();
        if ready.contains(PollFlags::OUT) {
            self.push();
        }
        self.readable = !(ready - PollFlags::OUT).is_empty();
        Ok(self.readable)
    }

    pub fn close_when_sent(&mut self) {
        self.closing = true;
        self.push();
    }

    pub fn drain(&mut self, until: Instant) {
        while let Some(left) = until.checked_duration_since(Instant::now()) {
            match self.wait(Some(left)) {
                Ok(true) if matches!(self.tcp.read(&mut [0; 4096]), Ok(1..)) => {}
                Ok(false) => {}
                _ => return,
            }
        }
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if std::mem::take(&mut self.readable) {
            self.tcp.read(buffer)
        } else {
            Err(io::ErrorKind::WouldBlock.into())
        }
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.queue(&[bytes]);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.push();
        Ok(())
    }
}
