//! Replays, as files and as the JSON inside their sections, which no fuzzer would reach through the checksums.

use std::io;

use botyard_runner::replay::{FORMAT, MAGIC, Replay};
use memchr::memmem;
use xxhash_rust::xxh3::xxh3_64;

use crate::script::Script;
use crate::subject::SUBJECTS;

const NEXT_SECTION: &[u8] = b"\n--";

/// A file, or a list of sections: each one's kind, its index as one byte, and its content before compression.
pub fn feed(input: &[u8]) -> Option<()> {
    let replay = Replay::read(&if input.starts_with(MAGIC) { input.into() } else { pack(input) }[..]).ok()?;
    let readings = [
        replay.check_sizes().is_ok(),
        replay.result().is_ok(),
        replay.story().is_ok(),
        replay.logs().is_ok(),
        replay.write_json_lines(io::sink()).is_ok(),
    ];
    serde_json::to_writer(io::sink(), &replay.for_viewer()).expect("whatever opens can go in a page");
    let game = botyard_catalog::game(&replay.header.game).ok()?;
    game.log_formats().iter().for_each(|format| drop(replay.to_log(format)));
    game.verify(&replay).ok().filter(|()| !readings.contains(&false))
}

pub fn samples() -> Vec<Vec<u8>> {
    let mut samples = Vec::new();
    for replay in SUBJECTS.iter().map(Script::sample_replay) {
        let file = replay.to_bytes();
        samples.extend([as_json(&replay), unpack(&file), file]);
    }
    samples
}

fn pack(mut sections: &[u8]) -> Vec<u8> {
    let mut file = [&MAGIC[..], &FORMAT.to_le_bytes()].concat();
    while let Some((&[kind, index], rest)) = sections.split_first_chunk() {
        let Some(end) = memmem::find(rest, NEXT_SECTION) else { break };
        let (start, stored) = (file.len(), zstd::bulk::compress(&rest[..end], -5).unwrap());
        // Content grows when its columns are put back.
        let numbers = [index.into(), 4 * end as u32, stored.len() as u32];
        file.extend([kind].into_iter().chain(numbers.into_iter().flat_map(u32::to_le_bytes)).chain(stored));
        file.extend(xxh3_64(&file[start..]).to_le_bytes());
        sections = &rest[end + NEXT_SECTION.len()..];
    }
    file
}

fn unpack(file: &[u8]) -> Vec<u8> {
    let (mut rest, mut sections) = (&file[MAGIC.len() + 4..], Vec::new());
    while let Some((head, body)) = rest.split_first_chunk::<13>() {
        let (stored, checksum_and_rest) =
            body.split_at(u32::from_le_bytes(*head.last_chunk().unwrap()) as usize);
        sections.extend([&head[..2], &zstd::decode_all(stored).unwrap(), NEXT_SECTION].concat());
        rest = &checksum_and_rest[8..];
    }
    sections
}

/// With every number in its place, where it is easiest to change.
fn as_json(replay: &Replay) -> Vec<u8> {
    let (_, block) = replay.blocks().next().unwrap().unwrap();
    let sections = [
        (b'H', serde_json::to_vec(&replay.header)),
        (b'B', serde_json::to_vec(&block)),
        (b'N', serde_json::to_vec(&replay.notes(0).unwrap())),
        (b'E', serde_json::to_vec(&())),
    ];
    sections
        .into_iter()
        .flat_map(|(kind, json)| [&[kind, 0], &json.unwrap()[..], NEXT_SECTION].concat())
        .collect()
}
