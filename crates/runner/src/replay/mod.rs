//! Replays, which docs/replays.md specifies. Only verifying and rehearsing need a game's engine.

mod camera;
mod columns;
mod container;
mod export;
mod limits;
mod logs;
mod recorder;
mod records;
mod rehearse;
mod story;
mod verify;

use std::io::{self, Read};

use botyard_core::{Page, Seat, Team};

pub(crate) use self::camera::Camera;
pub use self::container::{FORMAT, MAGIC};
use self::container::{Kind, Section};
pub use self::export::ForViewer;
pub use self::logs::{IMPORTED, Imported};
pub(crate) use self::recorder::Recorder;
pub use self::records::{
    BeatRecord, Block, Header, InputRecord, Mark, MarkKind, Opaque, Opening, SeatRecord, StepRecord, opaque,
};
pub use self::rehearse::{Comparison, Deed, Difference, RehearsalError, Rerun};
pub(crate) use self::rehearse::{fork, rerun};
pub use self::story::{Blows, Deliveries, Moment, Story};
pub use self::verify::VerifyError;
pub(crate) use self::verify::verify;
use crate::MatchResult;

/// A recorded match. Its steps and notes stay compressed until they are read.
#[derive(Clone, Debug)]
pub struct Replay {
    pub header: Header,
    blocks: Vec<Section>,
    notes: Vec<Section>,
}

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("this is not a Botyard replay")]
    NotAReplay,
    #[error(
        "this replay has format {0}, and this Botyard reads format {FORMAT}: it is damaged, or needs a newer Botyard"
    )]
    UnknownFormat(u32),
    #[error("the replay is truncated: it stops at byte {0}, before its end mark")]
    Truncated(u64),
    #[error("the replay is damaged: {0}")]
    Damaged(String),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Replay {
    pub fn read(reader: impl Read) -> Result<Self, ReplayError> {
        let mut sections = container::read(reader)?.into_iter().peekable();
        let mut run_of =
            |kind| std::iter::from_fn(|| sections.next_if(|section| section.kind == kind)).collect();
        let (headers, blocks, notes): (Vec<_>, Vec<_>, _) =
            (run_of(Kind::Header), run_of(Kind::Block), run_of(Kind::Notes));
        let ([header], [_, ..], None) = (&headers[..], &blocks[..], sections.next()) else {
            return Err(ReplayError::Damaged("its sections are missing or out of order".into()));
        };
        let replay = Self { header: header.unpack()?, blocks, notes };
        replay.check_shape().map_err(|problem| ReplayError::Damaged(problem.into()))?;
        Ok(replay)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let header = Section::pack(Kind::Header, 0, &self.header);
        container::write([&header].into_iter().chain(&self.blocks).chain(&self.notes))
    }

    /// The replay as anyone may see it: with no logs, drawings or details of faults.
    pub fn into_public(self) -> Self {
        Self { notes: Vec::new(), ..self }
    }

    /// Leaves only the logs and drawings of the bots that `is_kept`, which are counted in the order of their seats.
    pub fn keep_notes_of(&mut self, is_kept: impl Fn(Team) -> bool) {
        self.notes.retain(|notes| is_kept(self.header.seats[notes.index as Seat].team));
    }

    /// No rule knows a bot's name, so the replay still verifies.
    pub fn rename(&mut self, name: impl Fn(Team) -> String) {
        self.header.result.bots.iter_mut().enumerate().for_each(|(team, bot)| bot.name = name(team));
        self.header.seats.iter_mut().for_each(|seat| seat.name = name(seat.team));
    }

    /// Each block, with the number of its first step.
    pub fn blocks(&self) -> impl Iterator<Item = Result<(u32, Block), ReplayError>> {
        let ends = self.blocks.iter().skip(1).map(|next| next.index).chain([self.header.result.steps]);
        self.blocks.iter().zip(ends).map(|(section, end)| {
            let block: Block = section.unpack()?;
            if section.index as usize + block.steps.len() != end as usize {
                return Err(ReplayError::Damaged(format!("steps are missing after step {}", section.index)));
            }
            Ok((section.index, block))
        })
    }

    pub fn notes(&self, seat: Seat) -> Result<Vec<Page>, ReplayError> {
        self.notes
            .iter()
            .find(|section| section.index as usize == seat)
            .map_or(Ok(Vec::new()), Section::unpack)
    }

    /// The result, with the details of first faults where the notes still have them.
    pub fn result(&self) -> Result<MatchResult, ReplayError> {
        let mut result = self.header.result.clone();
        for first in result.bots.iter_mut().filter_map(|bot| bot.first_fault.as_mut()) {
            first.detail =
                self.notes(first.seat)?.into_iter().find_map(|page| page.fault).map(|fault| fault.detail);
        }
        Ok(result)
    }

    /// What later code takes for granted about a file that anyone could have written.
    fn check_shape(&self) -> Result<(), &'static str> {
        let Header { seats, result, openings, .. } = &self.header;
        if seats.is_empty() || seats.len() > botyard_core::SeatSet::CAPACITY {
            return Err("it has an impossible number of seats");
        }
        if seats.iter().any(|seat| seat.team >= result.bots.len()) {
            return Err("a seat belongs to no bot");
        }
        let mut named = openings
            .iter()
            .map(|opening| opening.seat)
            .chain(self.notes.iter().map(|notes| notes.index as Seat));
        if named.any(|seat| seat >= seats.len()) {
            return Err("it speaks of a seat that it does not have");
        }
        if self.blocks[0].index != 0 || !self.blocks.is_sorted_by(|a, b| a.index < b.index) {
            return Err("its steps are out of order");
        }
        Ok(())
    }
}
