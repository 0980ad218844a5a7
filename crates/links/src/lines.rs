use std::io;

use rustix::buffer::spare_capacity;
use rustix::fd::{AsFd, BorrowedFd, OwnedFd};
use rustix::io::Errno;

/// Splits a pipe into lines, in bounded memory whatever it sends.
pub struct Lines {
    pipe: Option<OwnedFd>,
    buffer: Vec<u8>,
    taken: usize,
    limit: usize,
    /// The start of this line was handed over as too long, and the rest is being dropped.
    skipping: bool,
}

pub struct Line<'a> {
    pub bytes: &'a [u8],
    /// `bytes` is only the start.
    pub too_long: bool,
}

impl Lines {
    /// The size of a pipe, so that one read takes all that was written before it.
    const READ_BYTES: usize = 64 << 10;

    pub fn new(pipe: OwnedFd, limit: usize) -> Self {
        Self { pipe: Some(pipe), buffer: Vec::new(), taken: 0, limit, skipping: false }
    }

    /// `None` once it has closed.
    pub fn pipe(&self) -> Option<BorrowedFd<'_>> {
        self.pipe.as_ref().map(AsFd::as_fd)
    }

    /// Reads once, from a pipe that is ready. Take every line before calling it again.
    pub fn fill(&mut self) -> io::Result<()> {
        let Some(pipe) = &self.pipe else { return Ok(()) };
        self.buffer.drain(..std::mem::take(&mut self.taken));
        self.buffer.reserve(Self::READ_BYTES);
        match rustix::io::read(pipe, spare_capacity(&mut self.buffer)) {
            Ok(0) => self.pipe = None,
            Ok(_) | Err(Errno::INTR | Errno::AGAIN) => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    pub fn next(&mut self) -> Option<Line<'_>> {
        loop {
            let (start, rest) = (self.taken, self.unfinished());
            let end = memchr::memchr(b'\n', rest);
            let length = end.unwrap_or(rest.len());
            let too_long = length > self.limit;
            if rest.is_empty() || (end.is_none() && !too_long && !self.skipping && self.pipe.is_some()) {
                return None;
            }
            self.taken += length + usize::from(end.is_some());
            if !std::mem::replace(&mut self.skipping, end.is_none()) {
                return Some(Line { bytes: &self.buffer[start..start + length], too_long });
            }
        }
    }

    pub fn unfinished(&self) -> &[u8] {
        &self.buffer[self.taken..]
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn lines_of(writes: &[&str]) -> Vec<String> {
        let (reader, writer) = io::pipe().unwrap();
        let (mut lines, mut writer, mut seen) = (Lines::new(reader.into(), 4), Some(writer), Vec::new());
        for write in writes.iter().map(Some).chain([None]) {
            match write {
                Some(text) => writer.as_mut().unwrap().write_all(text.as_bytes()).unwrap(),
                None => writer = None,
            }
            lines.fill().unwrap();
            while let Some(Line { bytes, too_long }) = lines.next() {
                seen.push(if too_long {
                    "too long".into()
                } else {
                    String::from_utf8_lossy(bytes).into_owned()
                });
            }
        }
        seen
    }

    #[test]
    fn lines_are_joined_across_reads_and_the_last_needs_no_newline() {
        assert_eq!(lines_of(&["a\nb", "cde", "\n\nf"]), ["a", "bcde", "", "f"]);
    }

    #[test]
    fn a_long_line_is_reported_once_and_the_next_is_whole() {
        assert_eq!(lines_of(&["12345", "6", "78901", "2\nok\n12345\n"]), ["too long", "ok", "too long"]);
    }
}
