//! An assembled program.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::Path;

use botyard_core::text;

use crate::assemble::{Symbols, assemble};
use crate::isa::Instruction;
use crate::sources::{self, Folder, SourceFile, Sources, Span};
use crate::{Diagnostic, Diagnostics};

#[derive(Debug)]
pub struct Program {
    pub(crate) instructions: Vec<Instruction>,
    /// Where each instruction was written.
    pub(crate) spans: Vec<Span>,
    /// The first values of memory.
    pub(crate) data: Vec<f32>,
    /// The labels that are used as values, so that a jump through a register may reach them.
    pub(crate) taken_labels: BTreeSet<usize>,
    pub(crate) symbols: Symbols,
    pub(crate) files: Vec<SourceFile>,
    pub warnings: Diagnostics,
}

/// Where an instruction was written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place<'a> {
    pub file: &'a str,
    pub line: u32,
    pub source: &'a str,
}

impl Program {
    /// The folder that holds the file is the bot's. A folder stands for its `bot.asm`.
    pub fn from_path(path: &Path) -> Result<Self, Diagnostics> {
        let path = if path.is_dir() { path.join("bot.asm") } else { path.into() };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let unreadable = |error| refusal(&path.to_string_lossy(), error);
        let bytes = File::open(&path).and_then(sources::read).map_err(unreadable)?;
        let folder = std::path::absolute(&path).and_then(|path| fs::canonicalize(path.with_file_name("")));
        Self::new(&name, &bytes, Folder::OnDisk(folder.map_err(unreadable)?))
    }

    /// `includes` holds the names and sources of the files beside it.
    pub fn from_text(name: &str, source: &str, includes: &[(&str, &str)]) -> Result<Self, Diagnostics> {
        Self::new(name, source.as_bytes(), Folder::InMemory(includes))
    }

    fn new(name: &str, bytes: &[u8], folder: Folder) -> Result<Self, Diagnostics> {
        let mut sources = Sources::new(folder);
        sources.add(name.into(), bytes).map_err(|problem| refusal(name, problem))?;
        assemble(sources)
    }

    pub fn instruction_count(&self) -> usize {
        self.instructions.len()
    }

    pub fn data_count(&self) -> usize {
        self.data.len()
    }

    /// `None` past the last instruction.
    pub(crate) fn place(&self, pc: usize) -> Option<Place<'_>> {
        let span = self.spans.get(pc)?;
        let file = &self.files[span.file];
        Some(Place { file: &file.name, line: span.line, source: &file.text[span.start..span.end] })
    }
}

impl Place<'_> {
    /// Short enough to be repeated on every step.
    pub fn excerpt(&self) -> String {
        text::shorten(self.source, 80).replace('\t', " ")
    }
}

fn refusal(name: &str, problem: impl std::fmt::Display) -> Diagnostics {
    Diagnostics(vec![Diagnostic::of_file(name, format!("cannot read {name}: {problem}"))])
}
