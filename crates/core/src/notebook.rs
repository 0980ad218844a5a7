use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::scene::Sketch;
use crate::{Fault, text};

/// What one bot writes beside its actions. It is private to the bot's author, and bounded.
#[derive(Debug, Default)]
pub struct Notebook {
    keep: Keep,
    step: u32,
    pages: Vec<Page>,
    log: Quota,
    drawings: Quota,
    traces: Quota,
    fault_bytes: usize,
    work: u64,
    slips: Vec<String>,
}

/// How much of a [`Notebook`] anyone will read. The rest is dropped, and costs nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Keep {
    #[default]
    Nothing,
    Notes,
    NotesAndTraces,
}

/// Where a bot's program stood at the end of a step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trace {
    pub file: String,
    /// Counts from 1.
    pub line: u32,
    pub source: String,
    /// Names and values, such as registers. Values are text, because JSON has no NaN.
    pub values: Vec<(String, String)>,
}

/// One step of a [`Notebook`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Page {
    pub step: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub log: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub draw: Vec<Sketch>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fault: Option<Fault>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trace: Option<Box<Trace>>,
}

impl Notebook {
    pub const LOG_LINE_BYTES: usize = 4 << 10;
    const STEP_SLIPS: usize = 16;
    const FAULT_BYTES: usize = 1 << 20;
    const LOG: Allowed = Allowed { what: "log", step_bytes: 32 << 10, match_bytes: 1 << 20 };
    const DRAWINGS: Allowed = Allowed { what: "drawings", step_bytes: 64 << 10, match_bytes: 4 << 20 };
    const TRACES: Allowed = Allowed { what: "trace", step_bytes: 8 << 10, match_bytes: 16 << 20 };

    pub fn new(keep: Keep) -> Self {
        Self { keep, ..Self::default() }
    }

    pub fn keep_notes(&mut self) {
        self.keep = self.keep.max(Keep::Notes);
    }

    /// Lets a bot skip preparing what nobody will read. It must never change the bot's action.
    #[inline]
    pub fn is_kept(&self) -> bool {
        self.keep >= Keep::Notes
    }

    #[inline]
    pub fn is_traced(&self) -> bool {
        self.keep == Keep::NotesAndTraces
    }

    #[inline]
    pub fn turn_to(&mut self, step: u32) {
        if step != self.step {
            self.step = step;
            self.log.in_step = 0;
            self.drawings.in_step = 0;
            self.traces.in_step = 0;
        }
    }

    pub fn log(&mut self, text: &str) {
        if !self.is_kept() {
            return;
        }
        for line in text.strip_suffix('\n').unwrap_or(text).split('\n') {
            let line = text::shorten(line.trim_end_matches('\r'), Self::LOG_LINE_BYTES);
            // An empty line takes room too.
            match self.log.spend(line.len() + 8, &Self::LOG) {
                Ok(()) => self.page().log.push(line.into_owned()),
                Err(notice) => self.mark_cut(notice),
            }
        }
    }

    pub fn draw(&mut self, sketch: Sketch) {
        if !self.is_kept() {
            return;
        }
        match self.drawings.spend(sketch.weight(), &Self::DRAWINGS) {
            Ok(()) => self.page().draw.push(sketch),
            Err(notice) => self.mark_cut(notice),
        }
    }

    pub fn trace(&mut self, trace: Trace) {
        if !self.is_traced() {
            return;
        }
        let values = trace.values.iter().map(|(name, value)| name.len() + value.len() + 8);
        match self.traces.spend(trace.file.len() + trace.source.len() + values.sum::<usize>(), &Self::TRACES)
        {
            Ok(()) => self.page().trace = Some(trace.into()),
            Err(notice) => self.mark_cut(notice),
        }
    }

    pub fn fault(&mut self, fault: &Fault) {
        if self.is_kept() {
            self.fault_bytes += fault.detail.len();
            let detail = if self.fault_bytes > Self::FAULT_BYTES { "[details cut]" } else { &fault.detail };
            // Start-up shares step 0's page, and its fault is the cause of the step's.
            self.page().fault.get_or_insert(Fault { kind: fault.kind, detail: detail.into() });
        }
    }

    /// Declares counted work. A game may make thinking take time.
    #[inline]
    pub fn add_work(&mut self, work: u64) {
        self.work = self.work.saturating_add(work);
    }

    #[inline]
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// Notes a part of a reply that was ignored. The runner counts it as a correction.
    pub fn slip(&mut self, cause: String) {
        match self.slips.len().cmp(&Self::STEP_SLIPS) {
            Ordering::Less => self.slips.push(cause),
            Ordering::Equal => self.slips.push("there were more corrections in this step".into()),
            Ordering::Greater => {}
        }
    }

    #[inline]
    pub fn has_slips(&self) -> bool {
        !self.slips.is_empty()
    }

    #[inline]
    pub fn take_slips(&mut self) -> Vec<String> {
        std::mem::take(&mut self.slips)
    }

    /// For when no referee counts them.
    pub fn log_slips(&mut self) {
        self.take_slips().iter().for_each(|slip| self.log(&format!("[correction] {slip}")));
    }

    /// The pages so far, for a reader that passes them on as they come.
    pub fn take_pages(&mut self) -> Vec<Page> {
        std::mem::take(&mut self.pages)
    }

    pub fn into_pages(self) -> Vec<Page> {
        self.pages
    }

    fn mark_cut(&mut self, notice: Option<String>) {
        if let Some(notice) = notice {
            self.page().log.push(notice);
        }
    }

    fn page(&mut self) -> &mut Page {
        if self.pages.last().is_none_or(|page| page.step != self.step) {
            self.pages.push(Page { step: self.step, ..Page::default() });
        }
        self.pages.last_mut().expect("just pushed")
    }
}

struct Allowed {
    what: &'static str,
    /// Keeps one noisy step from using up the whole match's room.
    step_bytes: usize,
    match_bytes: usize,
}

#[derive(Debug, Default)]
struct Quota {
    in_step: usize,
    in_match: usize,
}

impl Quota {
    /// The refusal that crosses a limit comes with a notice, and later ones do not.
    fn spend(&mut self, bytes: usize, allowed: &Allowed) -> Result<(), Option<String>> {
        let Allowed { what, step_bytes, match_bytes } = *allowed;
        if self.in_step > step_bytes || self.in_match > match_bytes {
            return Err(None);
        }
        self.in_step += bytes;
        self.in_match += bytes;
        if self.in_match > match_bytes {
            Err(Some(format!("[{what} cut: over {} MiB in this match]", match_bytes >> 20)))
        } else if self.in_step > step_bytes {
            Err(Some(format!("[{what} cut: over {} KiB in this step]", step_bytes >> 10)))
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_is_cut_and_the_next_step_is_kept() {
        let mut notebook = Notebook::new(Keep::Notes);
        notebook.log(&"spam\n".repeat(100_000));
        notebook.turn_to(1);
        notebook.log("one\r\ntwo\n");
        let pages = notebook.into_pages();
        assert!(pages[0].log.len() < 3000);
        assert_eq!(pages[0].log.last().unwrap(), "[log cut: over 32 KiB in this step]");
        assert_eq!(pages[1].log, ["one", "two"]);
    }

    #[test]
    fn an_endless_log_stops_growing() {
        let mut notebook = Notebook::new(Keep::Notes);
        for step in 0..5000 {
            notebook.turn_to(step);
            notebook.log(&"x".repeat(10_000));
        }
        let lines: Vec<String> = notebook.into_pages().into_iter().flat_map(|page| page.log).collect();
        assert!(lines.concat().len() < 1 << 20);
        assert_eq!(lines.last().unwrap(), "[log cut: over 1 MiB in this match]");
    }
}
