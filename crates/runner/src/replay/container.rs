//! The bytes of a replay: checksummed sections of compressed JSON.

use std::io::Read;

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::Xxh3Default;

use super::{ReplayError, columns};

pub const MAGIC: &[u8; 8] = b"BOTYARD\0";
pub const FORMAT: u32 = 1;

const MAX_SECTION_BYTES: u32 = 64 << 20;
const MAX_REPLAY_BYTES: u64 = 1 << 30;
const HEAD_BYTES: usize = 13;
const ZSTD_LEVEL: i32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Kind {
    Header = b'H',
    Block = b'B',
    Notes = b'N',
    End = b'E',
}

#[derive(Clone, Debug)]
pub struct Section {
    pub kind: Kind,
    pub index: u32,
    expanded_bytes: u32,
    pub stored: Vec<u8>,
}

impl Section {
    pub fn pack(kind: Kind, index: u32, content: &impl Serialize) -> Self {
        let json = serde_json::to_vec(content).expect("a replay is plain data");
        let packed = columns::split(&json);
        let stored = zstd::bulk::compress(&packed, ZSTD_LEVEL).expect("compressing in memory cannot fail");
        Self { kind, index, expanded_bytes: json.len().max(packed.len()) as u32, stored }
    }

    pub fn unpack<T: DeserializeOwned>(&self) -> Result<T, ReplayError> {
        let damaged = |problem: &dyn std::fmt::Display| {
            ReplayError::Damaged(format!(
                "its {:?} section {} cannot be read: {problem}",
                self.kind, self.index
            ))
        };
        let packed = zstd::bulk::decompress(&self.stored, self.expanded_bytes as usize)
            .map_err(|error| damaged(&error))?;
        let json = columns::join(packed, self.expanded_bytes as usize).map_err(|error| damaged(&error))?;
        serde_json::from_slice(&json).map_err(|error| damaged(&error))
    }

    fn head(&self) -> Vec<u8> {
        let numbers = [self.index, self.expanded_bytes, self.stored.len() as u32];
        [self.kind as u8].into_iter().chain(numbers.into_iter().flat_map(u32::to_le_bytes)).collect()
    }

    fn checksum(&self) -> [u8; 8] {
        let mut hasher = Xxh3Default::new();
        hasher.update(&self.head());
        hasher.update(&self.stored);
        hasher.digest().to_le_bytes()
    }
}

pub fn write<'a>(sections: impl Iterator<Item = &'a Section>) -> Vec<u8> {
    let mut bytes = [&MAGIC[..], &FORMAT.to_le_bytes()].concat();
    let mut append = |section: &Section| {
        bytes.extend(section.head());
        bytes.extend(&section.stored);
        bytes.extend(section.checksum());
    };
    sections.for_each(&mut append);
    append(&Section::pack(Kind::End, 0, &()));
    bytes
}

/// Every section before the end mark.
pub fn read(reader: impl Read) -> Result<Vec<Section>, ReplayError> {
    let mut input = Input { reader, offset: 0 };
    let magic = input.up_to(MAGIC.len())?;
    if magic.is_empty() || !MAGIC.starts_with(&magic) {
        return Err(ReplayError::NotAReplay);
    }
    match number(&input.exactly(4)?) {
        FORMAT => {}
        other => return Err(ReplayError::UnknownFormat(other)),
    }
    let (mut sections, mut total_bytes) = (Vec::new(), 0);
    loop {
        let section = input.section()?;
        // Each section also takes room of its own, so a file of countless empty ones is refused too.
        total_bytes += u64::from(section.expanded_bytes).max(section.stored.len() as u64).max(1 << 10);
        if total_bytes > MAX_REPLAY_BYTES {
            return Err(ReplayError::Damaged(format!("it expands past {} GiB", MAX_REPLAY_BYTES >> 30)));
        }
        if section.kind != Kind::End {
            sections.push(section);
        } else if input.up_to(1)?.is_empty() {
            return Ok(sections);
        } else {
            return Err(ReplayError::Damaged("there are bytes after its end mark".into()));
        }
    }
}

struct Input<R> {
    reader: R,
    offset: u64,
}

impl<R: Read> Input<R> {
    fn section(&mut self) -> Result<Section, ReplayError> {
        let start = self.offset;
        let damaged = |problem: &str| ReplayError::Damaged(format!("the section at byte {start} {problem}"));
        let head = self.exactly(HEAD_BYTES)?;
        let kind = [Kind::Header, Kind::Block, Kind::Notes, Kind::End]
            .into_iter()
            .find(|&kind| kind as u8 == head[0]);
        let kind = kind.ok_or_else(|| damaged("is of no known kind"))?;
        let [index, expanded_bytes, stored_bytes] = [1, 5, 9].map(|at| number(&head[at..]));
        if expanded_bytes.max(stored_bytes) > MAX_SECTION_BYTES {
            return Err(damaged(&format!("is larger than {} MiB", MAX_SECTION_BYTES >> 20)));
        }
        let section = Section { kind, index, expanded_bytes, stored: self.exactly(stored_bytes as usize)? };
        if self.exactly(8)? != section.checksum() {
            return Err(damaged("does not match its checksum"));
        }
        Ok(section)
    }

    fn exactly(&mut self, count: usize) -> Result<Vec<u8>, ReplayError> {
        let bytes = self.up_to(count)?;
        if bytes.len() == count { Ok(bytes) } else { Err(ReplayError::Truncated(self.offset)) }
    }

    fn up_to(&mut self, count: usize) -> Result<Vec<u8>, ReplayError> {
        let mut bytes = Vec::new();
        self.offset += self.reader.by_ref().take(count as u64).read_to_end(&mut bytes)? as u64;
        Ok(bytes)
    }
}

fn number(bytes: &[u8]) -> u32 {
    u32::from_le_bytes(*bytes.first_chunk().expect("the caller read four bytes"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_section_cannot_expand_past_the_size_it_states() {
        let mut bomb = Section::pack(Kind::Block, 0, &" ".repeat(10 << 20));
        bomb.expanded_bytes = 100;
        assert!(matches!(bomb.unpack::<String>(), Err(ReplayError::Damaged(_))));
    }

    #[test]
    fn a_small_file_that_would_expand_enormously_is_refused_unexpanded() {
        let huge = |expanded_bytes| Section { expanded_bytes, ..Section::pack(Kind::Block, 0, &()) };
        let error = |sections: &[Section]| read(&write(sections.iter())[..]).unwrap_err().to_string();
        assert!(error(&[huge(u32::MAX)]).ends_with("is larger than 64 MiB"));
        assert!(error(&vec![huge(MAX_SECTION_BYTES); 17]).ends_with("it expands past 1 GiB"));
    }
}
