//! The bytes of a replay: checksummed sections of compressed JSON.

use std::io::Read;

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::Xxh3Default;
use zstd::zstd_safe;

use super::limits::{MAX_EXPANSION, MAX_REPLAY_BYTES, MAX_SECTION_BYTES, MAX_SECTION_VALUES, check_values};
use super::{ReplayError, columns};

pub const MAGIC: &[u8; 8] = b"BOTYARD\0";
pub const FORMAT: u32 = 1;

const HEAD_BYTES: usize = 13;
const ZSTD_LEVEL: i32 = 6;
const ZSTD_SKIPPABLE_FRAME: u32 = 0x184d_2a50;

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
    stored: Vec<u8>,
}

impl Section {
    pub fn pack(kind: Kind, index: u32, content: &impl Serialize) -> Self {
        let json = serde_json::to_vec(content).expect("a replay is plain data");
        let packed = columns::split(&json);
        let mut stored =
            zstd::bulk::compress(&packed, ZSTD_LEVEL).expect("compressing in memory cannot fail");
        let expanded_bytes = json.len().max(packed.len());
        // However dull a match is, its replay keeps to the limit on expansion.
        let padding = expanded_bytes.div_ceil(MAX_EXPANSION).saturating_sub(stored.len());
        if padding > 0 {
            stored.extend([ZSTD_SKIPPABLE_FRAME, padding as u32].into_iter().flat_map(u32::to_le_bytes));
            stored.resize(stored.len() + padding, 0);
        }
        Self { kind, index, expanded_bytes: expanded_bytes as u32, stored }
    }

    pub fn unpack<T: DeserializeOwned>(&self) -> Result<T, ReplayError> {
        serde_json::from_slice(&self.expand()?).map_err(|error| self.unreadable(error))
    }

    /// Its JSON.
    pub fn expand(&self) -> Result<Vec<u8>, ReplayError> {
        let (frame, most) = (self.frame(), self.expanded_bytes as usize);
        // The viewer's decoder takes as much memory as a frame asks for.
        match zstd_safe::get_frame_content_size(frame) {
            Ok(Some(size)) if size <= most as u64 => {}
            Ok(Some(_)) => return Err(self.unreadable("it expands past the length that it states")),
            _ => return Err(self.unreadable("it is not a zstd frame that gives its content's size")),
        }
        let packed = zstd::bulk::decompress(frame, most).map_err(|error| self.unreadable(error))?;
        let json = columns::join(packed, most).map_err(|error| self.unreadable(error))?;
        check_values(&json, MAX_SECTION_VALUES).map_err(|error| self.unreadable(error))?;
        Ok(json)
    }

    /// Its compressed content, without any padding.
    pub fn frame(&self) -> &[u8] {
        zstd_safe::find_frame_compressed_size(&self.stored).map_or(&self.stored, |end| &self.stored[..end])
    }

    fn unreadable(&self, problem: impl std::fmt::Display) -> ReplayError {
        ReplayError::Damaged(format!("its {:?} section {} cannot be read: {problem}", self.kind, self.index))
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
        } else if (expanded_bytes as usize).div_ceil(MAX_EXPANSION) > stored_bytes as usize {
            return Err(damaged(&format!("expands to over {MAX_EXPANSION} times its size")));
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
        assert!(error(&[huge(1 << 20)]).ends_with("expands to over 256 times its size"));
        let padded = Section {
            stored: vec![0; MAX_SECTION_BYTES as usize / MAX_EXPANSION],
            ..huge(MAX_SECTION_BYTES)
        };
        assert!(error(&vec![padded; 17]).ends_with("it expands past 1 GiB"));
    }

    #[test]
    fn whatever_was_written_can_be_read_however_well_it_compresses() {
        let text = " ".repeat(1 << 20);
        let sections = read(&write([Section::pack(Kind::Block, 0, &text)].iter())[..]).unwrap();
        assert_eq!(sections[0].unpack::<String>().unwrap(), text);
        assert!(sections[0].frame().len() < 200);
    }

    #[test]
    fn a_section_of_countless_values_is_refused_unparsed() {
        let error =
            Section::pack(Kind::Block, 0, &vec![[(); 0]; MAX_SECTION_VALUES / 2 + 1]).expand().unwrap_err();
        assert!(error.to_string().ends_with("it holds more than 8000000 values"));
    }

    #[test]
    fn a_frame_must_give_its_size() {
        let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
        encoder.include_contentsize(false).unwrap();
        std::io::Write::write_all(&mut encoder, b"null").unwrap();
        let stored = encoder.finish().unwrap();
        let error = Section { stored, ..Section::pack(Kind::Block, 0, &()) }.expand().unwrap_err();
        assert!(error.to_string().ends_with("a zstd frame that gives its content's size"));
    }
}
