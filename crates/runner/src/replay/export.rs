//! A replay in the forms that other programs and people read.

use std::collections::BTreeMap;
use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use botyard_core::{Page, Seat};
use serde::Serialize;
use serde_json::{Value, json};

use super::container::Section;
use super::records::Opaque;
use super::{FORMAT, Header, Replay, ReplayError, StepRecord};

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Line<'a> {
    Header {
        format: u32,
        #[serde(flatten)]
        header: &'a Header,
    },
    Step {
        step: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        keyframe: Option<Opaque>,
        #[serde(flatten)]
        record: StepRecord,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        notes: Vec<SeatPage>,
    },
}

#[derive(Serialize)]
struct SeatPage {
    seat: Seat,
    #[serde(flatten)]
    page: Page,
}

/// What the viewer loads.
#[derive(Serialize)]
pub struct ForViewer<'a> {
    header: &'a Header,
    blocks: Vec<Value>,
    pub notes: Vec<Value>,
}

impl Replay {
    pub fn write_json_lines(&self, mut out: impl Write) -> Result<(), ReplayError> {
        let mut write = |line: Line| {
            serde_json::to_writer(&mut out, &line)?;
            out.write_all(b"\n")
        };
        let mut notes = BTreeMap::<u32, Vec<SeatPage>>::new();
        for seat in 0..self.header.seats.len() {
            for page in self.notes(seat)? {
                notes.entry(page.step).or_default().push(SeatPage { seat, page });
            }
        }
        write(Line::Header { format: FORMAT, header: &self.header })?;
        for block in self.blocks() {
            let (first_step, block) = block?;
            let mut keyframe = Some(block.keyframe);
            for (step, record) in (first_step..).zip(block.steps) {
                let notes = notes.remove(&step).unwrap_or_default();
                write(Line::Step { step, keyframe: keyframe.take(), record, notes })?;
            }
        }
        Ok(out.flush()?)
    }

    /// The viewer expands sections as they come. For a file that anyone could have written, first call
    /// [`Self::check_sizes`].
    pub fn for_viewer(&self) -> ForViewer<'_> {
        let encode = |sections: &[Section]| -> Vec<Value> {
            let encode = |section: &Section| json!({ "index": section.index, "data": BASE64_STANDARD.encode(section.frame()) });
            sections.iter().map(encode).collect()
        };
        ForViewer { header: &self.header, blocks: encode(&self.blocks), notes: encode(&self.notes) }
    }

    /// Whether each section keeps to the size that it states, and to the limits.
    pub fn check_sizes(&self) -> Result<(), ReplayError> {
        self.blocks.iter().chain(&self.notes).try_for_each(|section| section.expand().map(drop))
    }

    /// Each seat's log with its faults and corrections, as lines of `STEP: text`.
    pub fn logs(&self) -> Result<Vec<String>, ReplayError> {
        let mut entries = vec![Vec::new(); self.header.seats.len()];
        for (seat, entries) in entries.iter_mut().enumerate() {
            for Page { step, log, fault, .. } in self.notes(seat)? {
                entries.extend(log.into_iter().map(|line| (step, line)));
                entries.extend(fault.map(|fault| (step, format!("[fault] {fault}"))));
            }
        }
        let mut correct = |seat: Seat, step: u32, cause: &str| {
            if let Some(entries) = entries.get_mut(seat) {
                entries.push((step, format!("[correction] {cause}")));
            }
        };
        for opening in &self.header.openings {
            opening.corrections.iter().for_each(|cause| correct(opening.seat, 0, cause));
        }
        for block in self.blocks() {
            let (first_step, block) = block?;
            for (step, record) in (first_step..).zip(block.steps) {
                record
                    .corrections
                    .iter()
                    .for_each(|correction| correct(correction.seat, step, &correction.cause));
            }
        }
        Ok(entries.into_iter().map(numbered_lines).collect())
    }
}

fn numbered_lines(mut entries: Vec<(u32, String)>) -> String {
    entries.sort_by_key(|&(step, _)| step);
    entries
        .iter()
        .flat_map(|(step, text)| text.split('\n').map(move |line| format!("{step}: {line}\n")))
        .collect()
}
