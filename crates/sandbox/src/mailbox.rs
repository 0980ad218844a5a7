//! What a link and its running bot share. They take turns, so its lock is never waited for.

use std::collections::VecDeque;

use botyard_core::Notebook;

pub struct Mailbox {
    /// Lines that the bot has not read.
    pub input: VecDeque<u8>,
    pub input_closed: bool,
    pub output: Output,
    pub meter: Meter,
    /// The simulated time of the step that the bot is being asked about.
    pub step_nanoseconds: u64,
    /// Why the bot last gave way. wasmtime itself gives no reason, and stops it only for fuel.
    pub pause: Option<Pause>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    WantsInput,
    OutOfFuel,
    OutputIsFull,
}

impl Mailbox {
    pub fn new(reply_bytes: usize) -> Self {
        Self {
            input: VecDeque::new(),
            input_closed: false,
            output: Output::new(reply_bytes),
            meter: Meter::default(),
            step_nanoseconds: 0,
            pause: None,
        }
    }
}

/// Readings of a counter of fuel that runs for the bot's whole life.
#[derive(Default)]
pub struct Meter {
    /// As of the bot's last call to the host.
    pub used: u64,
    /// The reading at which it must pause.
    pub limit: u64,
    pub budget: u64,
    /// It is finishing an earlier step, and its budget starts again when it reads the next message.
    pub is_late: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Log,
    Reply,
    /// Only its start is kept.
    OverlongReply,
}

/// Splits the bot's two streams into lines, in the order written and in bounded memory.
pub struct Output {
    reply_bytes: usize,
    unfinished: [Vec<u8>; 2],
    text: Vec<u8>,
    lines: Vec<(LineKind, usize)>,
}

impl Output {
    const FULL_BYTES: usize = 256 << 10;
    const FULL_LINES: usize = 1 << 10;

    fn new(reply_bytes: usize) -> Self {
        Self { reply_bytes, unfinished: Default::default(), text: Vec::new(), lines: Vec::new() }
    }

    pub fn write(&mut self, stream: Stream, mut bytes: &[u8]) {
        while let Some(end) = memchr::memchr(b'\n', bytes) {
            self.extend(stream, &bytes[..end]);
            self.end_line(stream);
            bytes = &bytes[end + 1..];
        }
        self.extend(stream, bytes);
    }

    fn extend(&mut self, stream: Stream, bytes: &[u8]) {
        let line = &mut self.unfinished[stream as usize];
        let room = self.reply_bytes.max(Notebook::LOG_LINE_BYTES) + 1 - line.len();
        line.extend_from_slice(&bytes[..bytes.len().min(room)]);
    }

    fn end_line(&mut self, stream: Stream) {
        let line = &mut self.unfinished[stream as usize];
        if stream == Stream::Stdout && line.is_empty() {
            return;
        }
        let kind = match stream == Stream::Stdout && line.starts_with(b"{") {
            false => LineKind::Log,
            true if line.len() > self.reply_bytes => LineKind::OverlongReply,
            true => LineKind::Reply,
        };
        self.text.append(line);
        self.lines.push((kind, self.text.len()));
    }

    /// The last line of a stream needs no newline.
    pub fn close(&mut self) {
        for stream in [Stream::Stdout, Stream::Stderr] {
            if !self.unfinished(stream).is_empty() {
                self.end_line(stream);
            }
        }
    }

    pub fn unfinished(&self, stream: Stream) -> &[u8] {
        &self.unfinished[stream as usize]
    }

    pub fn is_full(&self) -> bool {
        self.text.len() > Self::FULL_BYTES || self.lines.len() > Self::FULL_LINES
    }

    pub fn drain(&mut self, mut take: impl FnMut(LineKind, &[u8])) {
        let mut start = 0;
        for (kind, end) in self.lines.drain(..) {
            take(kind, &self.text[start..end]);
            start = end;
        }
        self.text.clear();
    }
}
